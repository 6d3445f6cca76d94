//! Each shape of data that is known to have broken a patcher of this game.

use std::collections::BTreeSet;

use rgpatch::Run;
use rgpatch::games::legaia::carrier::{self, Stored};
use rgpatch::games::legaia::layout::Entry;
use rgpatch::games::legaia::man::Partition;
use rgpatch::games::legaia::script::{self, op};
use rgpatch::image::sector::RAW_LEN;
use rgpatch::model::{
    Attacks, Chest, EnemyId, EnemyRole, Formation, ItemId, ItemRole, PlaceId, Shop, Stat, Trigger,
    World,
};

use crate::disc::{archive, base, disc, man, monster_block, place, sample};
use crate::support::{patched_bytes, run};

const BREAD: ItemId = ItemId(0xB2);

fn runs() -> impl Iterator<Item = Run> {
    (1..=12)
        .map(|seed| run(sample(), &format!("seed = {seed}; preset = 'nightmare'; loot = 'any'")))
}

fn rows<'a>(world: &'a World, label: &str) -> Vec<&'a Formation> {
    world.formations.values().filter(|row| row.place == Some(place(label))).collect()
}

fn shops<'a>(world: &'a World, label: &str) -> Vec<&'a Shop> {
    world.shops.values().filter(|shop| shop.place == Some(place(label))).collect()
}

fn chests(world: &World, place: PlaceId) -> Vec<&Chest> {
    world.chests.values().filter(|chest| chest.place == place).collect()
}

#[test]
fn entries_are_numbered_two_below_the_games_names() {
    assert_eq!(archive(sample().image()).starts().len(), 1233 + 1);
    assert_eq!(["town01", "map01", "rikuroa"].map(place), [4, 86, 157].map(PlaceId));
}

#[test]
fn filler_monster_slots_are_neither_read_nor_written() {
    assert_eq!(
        base().enemies.iter().map(|(id, _)| id.0).collect::<Vec<_>>(),
        Vec::from_iter(1..=186)
    );
    let fillers = |image| archive(image).read(Entry(867), 186 * 0x14000, 8 * 0x14000).unwrap();
    let patched = sample().image().patched(&runs().next().unwrap().changes);
    assert!(fillers(&patched) == fillers(sample().image()));
}

#[test]
fn a_boss_at_the_hp_limit_is_capped_and_the_sparring_partner_is_left_alone() {
    let run = runs().next().unwrap();
    let patched = sample().image().patched(&run.changes);
    assert_eq!(monster_block(&patched, 186)[0x0C..0x0E], [0xFF, 0xFF]);
    assert!(
        run.plan.world.enemies[EnemyId(186)].stats[Stat::Attack]
            > base().enemies[EnemyId(186)].stats[Stat::Attack]
    );
    assert_eq!(monster_block(&patched, 79), monster_block(sample().image(), 79));
}

#[test]
fn attacks_that_a_monster_cannot_afford_or_never_picks_keep_their_cost() {
    let Attacks::Budget { costs, .. } = &base().enemies[EnemyId(7)].attacks else { panic!() };
    assert_eq!(costs.len(), 1);
    let patched = sample().image().patched(&run(sample(), "tweaks = { attack-count = 4 }").changes);
    let (old, new) = (monster_block(sample().image(), 7), monster_block(&patched, 7));
    assert_eq!(old.iter().zip(&new).filter(|(old, new)| old != new).count(), 1);
}

#[test]
fn two_monsters_of_one_scene_that_overrun_the_heap_are_never_paired() {
    let budget = base().limits.heap_budget.unwrap();
    let heap =
        |species: &[EnemyId]| species.iter().map(|&id| base().enemies[id].heap_cost).sum::<u32>();
    let random = rows(base(), "map02").into_iter().filter(|row| row.trigger.is_none());
    let mut species = Vec::from_iter(random.flat_map(Formation::species).collect::<BTreeSet<_>>());
    species.sort_by_key(|&id| std::cmp::Reverse(heap(&[id])));
    assert!(heap(&species[..2]) > budget, "the sample has no such pair");
    for run in runs() {
        assert!(
            run.plan
                .world
                .formations
                .values()
                .all(|row| row.trigger.is_some() || heap(&row.species()) <= budget)
        );
    }
}

#[test]
fn bundles_of_five_six_and_seven_assets_and_streams_are_all_patched() {
    let (old, run) = (archive(sample().image()), runs().next().unwrap());
    let patched = sample().image().patched(&run.changes);
    for (label, assets) in
        [("bubu1", Some(5)), ("dohaty", Some(6)), ("garmel", Some(7)), ("rikuroa", None)]
    {
        let entry = Entry(place(label).0);
        match carrier::find(&old, entry).unwrap().unwrap() {
            (room, Stored::Packed(stream), _) => {
                assert_eq!(Some(old.read(entry, 0, 1).unwrap()[0]), assets);
                assert_eq!(stream.packed().len(), room.len, "{label} has slack");
            }
            (_, Stored::Plain(_), _) => assert_eq!(assets, None),
        }
        assert_ne!(man(&patched, place(label)).0, man(sample().image(), place(label)).0, "{label}");
    }
    assert_eq!(old.read(Entry(156), 0, 1).unwrap(), [4]);
    assert!(base().places.get(PlaceId(156)).is_none());
}

#[test]
fn both_carriers_of_a_scene_get_the_same_gifts() {
    let world = runs().next().unwrap().plan.world;
    let items = |world, entry| {
        chests(world, PlaceId(entry)).iter().map(|chest| chest.item).collect::<Vec<_>>()
    };
    assert_ne!(items(&world, 69), items(base(), 69));
    assert_eq!(items(&world, 69), items(&world, 70));
}

#[test]
fn story_fights_are_never_redrawn_however_they_are_marked() {
    let is_story = |label| {
        rows(base(), label)
            .iter()
            .map(|row| row.trigger == Some(Trigger::Story))
            .collect::<Vec<_>>()
    };
    // Gimard lies in a live range; the rest lie only under a region of rate 0. None has the flag.
    assert_eq!(is_story("town01"), [false, false, true, true, true, true, true]);
    assert!(rows(base(), "town01").iter().all(|row| !row.no_escape));
    // Row 1 is rolled, and a script starts it too.
    assert_eq!(is_story("keikoku")[..3], [false, true, false]);
    // No list has this boss.
    assert_eq!(base().safety.enemy(EnemyId(168)), Some(EnemyRole::Boss));
    for run in runs() {
        let mut changed = run.plan.world.formations.changed_from(&base().formations);
        assert!(changed.all(|(_, old, new)| old.trigger.is_none() && !new.species().contains(&EnemyId(10))));
        assert!(run.plan.world.rates.values().all(|rate| rate.values.last() == Some(&0)));
    }
}

#[test]
fn bytes_of_text_and_headers_that_look_like_gives_are_not_gives() {
    let (bytes, _) = man(sample().image(), place("map01"));
    let has = |pattern: &[u8]| bytes.windows(pattern.len()).any(|window| window == pattern);
    assert!(has(b"\xC1\x00, 9w") && has(&[0, op::GIVE_ITEM]));
    assert!(chests(base(), place("map01")).is_empty());
}

#[test]
fn dialogue_names_the_item_that_is_really_given() {
    let patched = sample().image().patched(&runs().next().unwrap().changes);
    let mut checked = 0;
    for (place, _) in base().places.iter() {
        let (bytes, man) = man(&patched, place);
        for record in man.partition(Partition::Actors) {
            let operands = |opcode| {
                script::walk(&bytes, record.script.clone())
                    .filter(move |it| it.opcode == opcode)
                    .map(|it| it.operands)
            };
            let given: BTreeSet<_> = operands(op::GIVE_ITEM).map(|operands| operands[0]).collect();
            let tokens = bytes[record.script.clone()]
                .windows(4)
                .filter(|it| it[..2] == [b' ', op::ITEM_NAME] && it[3] == b'!');
            let named: BTreeSet<_> = tokens.map(|it| it[2]).collect();
            if !named.is_empty() && !given.is_empty() {
                assert_eq!(given, named);
                checked += 1;
            }
        }
    }
    assert!(checked > 50);
}

#[test]
fn gifts_that_cannot_safely_change_say_why() {
    let mut reasons: Vec<_> =
        chests(base(), place("keikoku")).iter().filter_map(|chest| chest.fixed).collect();
    reasons.sort_unstable();
    let expected =
        ["after a choice", "dialogue", "dialogue", "charges", "charges", "could not be read"];
    assert_eq!(reasons.len(), expected.len(), "{reasons:?}");
    assert!(
        reasons.iter().zip(expected).all(|(reason, part)| reason.contains(part)),
        "{reasons:?}"
    );
    assert_eq!(
        base().chests.values().filter(|chest| chest.fixed.is_some()).count(),
        expected.len()
    );
}

#[test]
fn shops_are_found_behind_menus_at_any_length_and_keep_their_fillers() {
    let shape = |label| {
        shops(base(), label)
            .iter()
            .map(|shop| (shop.stock.len(), shop.visible))
            .collect::<BTreeSet<_>>()
    };
    assert_eq!(shape("town01"), [].into());
    assert!(shape("town0b").contains(&(10, 7)));
    assert_eq!(shape("town0c"), [(17, 14), (7, 5)].into());
    assert_eq!(shape("koin4"), [(1, 1)].into());
    let run = runs().next().unwrap();
    let (bytes, _) = man(&sample().image().patched(&run.changes), place("town0c"));
    assert!(bytes.windows(10).any(|it| it == b"\x01Back Room"));
    assert_ne!(shops(&run.plan.world, "town0c"), shops(base(), "town0c"));
}

#[test]
fn priced_items_that_scripts_need_stay_where_they_are() {
    // One is taken, and the other is looked for past a byte at which a walk stops.
    let errands = [ItemId(0xD0), ItemId(0xD1)];
    assert!(errands.iter().all(|&id| base().items[id].price > 0 && base().safety.item(id) == Some(ItemRole::Kept)));
    let sources = |world: &World| {
        let stock = world.shops.values().flat_map(|shop| shop.stock.clone());
        let prizes = world
            .enemies
            .values()
            .flat_map(|enemy| [enemy.drop, enemy.steal])
            .flatten()
            .map(|prize| prize.item);
        let all =
            stock.chain(prizes).chain(world.chests.values().map(|chest| chest.item)).enumerate();
        all.filter(|(_, id)| errands.contains(id) || *id == BREAD || base().items[*id].price == 0)
            .collect::<Vec<_>>()
    };
    for run in runs() {
        assert_eq!(sources(&run.plan.world), sources(base()));
        assert_eq!(shops(&run.plan.world, "koin4")[0].stock, [BREAD]);
        assert_eq!(run.plan.world.items[BREAD].price, 6000);
    }
}

#[test]
fn audio_and_video_sectors_are_copied_exactly() {
    let (old, new) =
        (sample().image().to_vec().unwrap(), patched_bytes(sample(), &runs().next().unwrap()));
    let form2 = |image: &[u8]| {
        image
            .chunks(RAW_LEN)
            .filter(|raw| raw[18] & 0x20 != 0)
            .flatten()
            .copied()
            .collect::<Vec<_>>()
    };
    assert!(!form2(&old).is_empty() && form2(&old) == form2(&new));
    let patched = rgpatch::image::Image::from_bytes(new).unwrap();
    assert_eq!(disc(&patched).damaged_sectors().unwrap(), [0u32; 0]);
}
