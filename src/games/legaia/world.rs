//! Puts a disc's tables, monsters and scenes together as a [`World`].

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::encounters::SEATS;
use super::items::{Tables, prize};
use super::layout::MEANINGS;
use super::monsters::Monster;
use super::places::LinkedScene;
use super::scene::Scene;
use crate::model::{
    EncounterStyle, Enemy, EnemyId, EnemyRole, GearSlot, HeroId, Item, ItemId, ItemRole, Limits,
    Name, Outfit, OutfitId, Protection, SafetyLists, Stat, StatLimit, Table, Vocabulary, World,
};

/// Battle setup remembers only one species besides the first.
const MAX_SPECIES: u8 = 2;
/// What the first hero can be given at the start, in the order of the outfit ids.
pub const OUTFIT_SLOTS: [GearSlot; 2] = [GearSlot::Weapon, GearSlot::Body];

fn limits() -> Limits {
    const WORD: u32 = u16::MAX as u32;
    let fighting = |stat, label, max| StatLimit { stat, label, max, scaled: true, varied: true };
    let reward = |stat, label| StatLimit { stat, label, max: WORD, scaled: false, varied: false };
    Limits {
        stats: vec![
            fighting(Stat::Hp, "HP", WORD),
            fighting(Stat::Mp, "MP", WORD),
            // Battle setup raises ATK and INT by up to a quarter and doubles both defences, in 16 bits.
            fighting(Stat::Attack, "ATK", WORD * 4 / 5),
            fighting(Stat::Defence, "UDF", WORD / 2),
            fighting(Stat::LowerDefence, "LDF", WORD / 2),
            fighting(Stat::Intelligence, "INT", WORD * 4 / 5),
            // The turn order wraps from a third of a word up.
            fighting(Stat::Speed, "SPD", WORD / 3 - 1),
            reward(Stat::Exp, "EXP"),
            reward(Stat::Gold, "gold"),
        ],
        encounters: EncounterStyle::OwnRows,
        max_seats: SEATS as u8,
        max_species: MAX_SPECIES,
        heap_budget: None,
        heap_ceiling: Some(MEANINGS.heap_ceiling),
        reward_sum: None,
        least_price: 1,
        max_price: WORD,
        treasure_moves: false,
        party_size: 0,
        vocabulary: Vocabulary {
            elements: MEANINGS.elements.iter().map(|element| element.name.clone()).collect(),
            ..Vocabulary::default()
        },
    }
}

/// A monster with its drop and its steal.
pub fn enemy(
    monster: &Monster,
    block: &[u8],
    tables: &Tables,
    items: &Table<ItemId, Item>,
) -> Result<Enemy> {
    let (enemy, record) = monster.enemy(block)?;
    let steal = tables.steals[usize::from(monster.id)];
    Ok(Enemy {
        drop: prize(record.drop_item, record.drop_percent, items),
        steal: prize(steal.item, steal.percent, items),
        ..enemy
    })
}

pub fn build(
    tables: &Tables,
    items: Table<ItemId, Item>,
    monsters: &[Monster],
    scenes: Vec<Scene>,
) -> Result<(World, Vec<LinkedScene>)> {
    let safety = SafetyLists::parse(include_str!("../../../tables/legaia/safety.toml"))?;
    let mut world = World::new(limits(), safety);
    for monster in monsters {
        world.enemies.insert(monster.id.into(), enemy(monster, monster.block(), tables, &items)?);
    }
    world.items = items;
    world.heroes = Arc::new((0u16..).map(HeroId).zip(MEANINGS.heroes.iter().cloned()).collect());
    let outfits = OUTFIT_SLOTS.map(|slot| Outfit { hero: HeroId(0), slot, item: None });
    world.outfits = (0u16..).map(OutfitId).zip(outfits).collect();

    let blocks = scenes.chunk_by(|a, b| a.label == b.label);
    let places = blocks.flat_map(|block| {
        block
            .iter()
            .map(|scene| (LinkedScene::place_id(scene), LinkedScene::place(scene, block.len() > 1)))
    });
    world.places = Arc::new(places.collect());
    let scenes = scenes
        .into_iter()
        .map(|scene| LinkedScene::new(scene, &mut world))
        .collect::<Result<Vec<_>>>()?;

    // The battle heap is unchecked, so no row may need more than one that the game itself rolls.
    let random = world.formations.values().filter(|formation| formation.trigger.is_none());
    let costs = random.map(|row| {
        row.species().iter().map(|&id| world.enemies[id].heap_cost).fold(0, u32::saturating_add)
    });
    Arc::make_mut(&mut world.limits).heap_budget = Some(costs.max().unwrap_or(0));

    let mut safety = SafetyLists::clone(&world.safety);
    protect_enemies(&world, &mut safety);
    protect_items(&world, tables, &scenes, &mut safety);
    world.safety = Arc::new(safety);
    Ok((world, scenes))
}

/// The list of bosses is known to be short of some, so the rows decide for the rest.
fn protect_enemies(world: &World, safety: &mut SafetyLists) {
    let in_rows = |story: bool| -> BTreeSet<EnemyId> {
        let rows =
            world.formations.values().filter(|formation| formation.trigger.is_some() == story);
        rows.flat_map(|formation| formation.groups.iter().map(|group| group.enemy)).collect()
    };
    let (random, story) = (in_rows(false), in_rows(true));
    let boss = Protection { role: EnemyRole::Boss, reason: "only story fights have it".into() };
    let unused =
        Protection { role: EnemyRole::Tutorial, reason: "no scene's battle table has it".into() };
    for (id, _) in world.enemies.iter().filter(|(id, _)| !random.contains(id)) {
        safety
            .enemies
            .entry(id)
            .or_insert_with(|| if story.contains(&id) { &boss } else { &unused }.clone());
    }
}

fn protect_items(world: &World, tables: &Tables, scenes: &[LinkedScene], safety: &mut SafetyLists) {
    let wanted: BTreeSet<u8> =
        scenes.iter().flat_map(|linked| &linked.scene.survey.wanted).copied().collect();
    let taken = Name::from("a script takes it or looks for it");
    for (id, _) in world.items.iter() {
        let by_effect = tables.effect_of(id.0 as u8).and_then(|effect| {
            MEANINGS
                .item_roles
                .iter()
                .find(|rule| rule.class == effect.class && effect.tier <= rule.max_tier)
        });
        let protection = match by_effect {
            _ if wanted.contains(&(id.0 as u8)) => {
                Protection { role: ItemRole::Kept, reason: taken.clone() }
            }
            Some(rule) => Protection { role: rule.role, reason: rule.reason.clone() },
            None => continue,
        };
        safety.items.entry(id).or_insert(protection);
    }
}
