//! What users and their tools keep: the schema, and spoilers of earlier releases.

use std::path::Path;
use std::sync::Arc;

use rgpatch::model::*;
use rgpatch::plan::Original;
use rgpatch::rules::GameId;
use rgpatch::spoiler::{Spoiler, is_unedited};

use crate::support::{retail_ff1, run, sample_patcher};

#[test]
fn the_published_schema_is_the_real_one() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/spoiler.schema.json");
    if std::env::var_os("RGPATCH_BLESS").is_some() {
        std::fs::write(&path, Spoiler::schema()).unwrap();
    }
    let published = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(
        published == Spoiler::schema(),
        "run this test with RGPATCH_BLESS=1 to update the schema"
    );
}

/// A small world of its own, so that no change to a sample image moves the fixture.
fn before() -> World {
    let mut limits = Limits::clone(&sample_patcher(GameId::Ff1).world().limits);
    limits.stats.retain(|limit| [Stat::Hp, Stat::Exp].contains(&limit.stat));
    let names = |names: [&str; 2]| names.map(Name::from).to_vec();
    limits.vocabulary = Vocabulary {
        elements: names(["fire", "ice"]),
        ailments: names(["stun", "sleep"]),
        families: names(["giant", "undead"]),
        spells: names(["Spark", "Storm"]),
        skills: names(["Gaze", "Roar"]),
    };
    let mut world = World::new(limits, SafetyLists::default());
    world.heroes = Arc::new([(HeroId(0), "Knight".into())].into_iter().collect());
    for name in ["Iron", "Iron", "Leaf"] {
        world.items.push(Item { name: name.into(), kind: ItemKind::Goods, price: 10, gear: None });
    }
    let look = Some(Look { picture: 0, palette: 0 });
    world.enemies.push(Enemy { name: "Rat".into(), look, ..Enemy::default() });
    let attacks = Attacks::Budget { budget: 60, costs: vec![20, 30] };
    world.enemies.push(Enemy { name: "Bat".into(), attacks, element: Some(0), ..Enemy::default() });
    world.enemy_scripts.push(EnemyScript::default());
    for enemy in [0, 1].map(EnemyId) {
        world.formations.push(Formation {
            groups: vec![Group { enemy, min: 1, max: 1 }],
            ..Formation::default()
        });
    }
    let slots = vec![Slot { formation: FormationId(0), weight: 3 }];
    world.areas.push(Area { name: "Field".into(), slots, ..Area::default() });
    world.rates.push(Rate { name: "Field".into(), place: None, values: vec![8] });
    let stock = vec![ItemId(0)];
    world.shops.push(Shop {
        name: "Stall".into(),
        place: None,
        holds: Holds::Anything,
        stock,
        visible: 1,
    });
    world.fees.push(Fee { name: "Inn".into(), price: 30 });
    world.chests.push(Chest {
        name: "Box".into(),
        place: PlaceId(0),
        item: ItemId(2),
        fixed: None,
    });
    world.outfits.push(Outfit { hero: HeroId(0), slot: GearSlot::Weapon, item: None });
    world.remedies.push(Remedy { name: "Leaf".into(), amount: 30, max: 255 });
    world
}

/// [`before`], with every field that a spoiler records changed.
fn after() -> World {
    let mut world = before();
    let (rat, bat) = (EnemyId(0), EnemyId(1));
    world.items[ItemId(2)] = Item { name: "Root".into(), price: 12, ..world.items[ItemId(2)] };
    world.enemies[rat] = Enemy {
        name: "FrRat".into(),
        attacks: Attacks::Hits(2),
        drop: Some(Prize { item: ItemId(1), percent: 10 }),
        steal: Some(Prize { item: ItemId(2), percent: 50 }),
        traits: Traits { touch: 1, families: 2, weaknesses: 3, resistances: 0x82 },
        script: Some(ScriptId(0)),
        look: Some(Look { picture: 5, palette: 6 }),
        elite: true,
        ..Enemy::default()
    };
    (world.enemies[rat].stats[Stat::Hp], world.enemies[rat].stats[Stat::Exp]) = (540, 7);
    world.enemies[bat].attacks = Attacks::Budget { budget: 70, costs: vec![15, 30] };
    world.enemies[bat].element = Some(1);
    world.enemy_scripts[ScriptId(0)] =
        EnemyScript { spell_chance: 64, skill_chance: 32, spells: vec![1, 0], skills: vec![1] };
    let groups = vec![Group { enemy: rat, min: 2, max: 4 }, Group { enemy: bat, min: 1, max: 1 }];
    world.formations[FormationId(1)] =
        Formation { groups, no_escape: true, surprise: 4, ..Formation::default() };
    world.areas[AreaId(0)].slots[0].formation = FormationId(1);
    world.rates[RateId(0)].values[0] = 10;
    world.shops[ShopId(0)].stock[0] = ItemId(1);
    world.fees[FeeId(0)].price = 45;
    world.chests[ChestId(0)].item = ItemId(0);
    world.outfits[OutfitId(0)].item = Some(ItemId(1));
    world.remedies[RemedyId(0)].amount = 15;
    world.party = vec![HeroId(0); 2];
    world
}

/// The fixtures are frozen. A change that fails this breaks the files that users have kept.
#[test]
fn a_stored_spoiler_keeps_its_content_and_its_hash() {
    let mut plan =
        run(sample_patcher(GameId::Ff1), "tweaks = { healing = 0.5, no-escape = true }").plan;
    plan.world = after();
    plan.notes.clear();
    plan.original = Original::Unrecorded;
    let stored = Spoiler::from_json(include_str!("fixtures/every-field.json")).unwrap();
    assert_eq!(stored.world(&before()).unwrap(), after());
    assert_eq!(Spoiler::new(&before(), &plan, false).result(), stored.result());
    plan.rules.seed = Some("another".parse().unwrap());
    assert_eq!(Spoiler::new(&before(), &plan, false).result(), stored.result());
    plan.settings.ironman = true;
    assert_ne!(Spoiler::new(&before(), &plan, false).result(), stored.result());
}

#[test]
fn a_stored_spoiler_with_rows_and_a_pack_opens() {
    let json = include_str!("fixtures/retail-ff1.json").replace("\r\n", "\n");
    let stored = Spoiler::from_json(&json).unwrap();
    assert!(stored.rules.ironman && stored.rules.packs.len() == 1);
    assert!(!stored.program.is_empty() && is_unedited(json.as_bytes()));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_stored_spoiler_rebuilds_the_retail_rom() {
    let stored = Spoiler::from_json(include_str!("fixtures/retail-ff1.json")).unwrap();
    let rebuilt = retail_ff1().rebuild(&stored).unwrap();
    assert_eq!((rebuilt.spoiler.result(), rebuilt.plan.edited), (stored.result(), false));
}

#[test]
fn a_spoiler_of_another_logic_version_rebuilds_with_its_own_settings() {
    let patcher = sample_patcher(GameId::Ff1);
    let made = run(patcher, "seed = 1; preset = 'nightmare'");
    // As if `hard` had once meant what `nightmare` means now.
    let mut stored = made.spoiler.clone();
    (stored.logic, stored.rules.preset) = (0, Some("hard".into()));
    let rebuilt = patcher.rebuild(&stored).unwrap();
    assert!(rebuilt.plan.world == made.plan.world && !rebuilt.plan.edited);
    assert_eq!((rebuilt.plan.settings.knobs, rebuilt.spoiler.logic), (made.plan.settings.knobs, 0));
}
