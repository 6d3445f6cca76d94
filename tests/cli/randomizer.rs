//! The rules of each part that the checker does not already judge.

use std::collections::{BTreeMap, BTreeSet};

use rgpatch::model::{ItemKind, Terrain, World};
use rgpatch::rules::GameId::{self, Ff1, Legaia};

use crate::support::{run, sample_patcher};

fn worlds(game: GameId, rules: &str) -> (&'static World, World) {
    (sample_patcher(game).world(), run(sample_patcher(game), rules).plan.world)
}

#[test]
fn stats_stay_within_their_range_and_reach_both_ends() {
    for &game in GameId::ALL {
        let (base, world) = worlds(game, "seed = 1; parts = ['stats']");
        let mut ratios = BTreeSet::new();
        for (id, old, new) in world.enemies.changed_from(&base.enemies) {
            assert_eq!(base.safety.enemy(id), None);
            ratios.extend(
                old.stats
                    .iter()
                    .filter_map(|(stat, &was)| (new.stats[stat] * 1000).checked_div(was)),
            );
        }
        assert!(
            (800..820).contains(ratios.first().unwrap())
                && (1230..=1250).contains(ratios.last().unwrap()),
            "{ratios:?}"
        );
    }
}

#[test]
fn loot_is_near_the_price_unless_it_is_any() {
    for &game in GameId::ALL {
        for (loot, expected) in [("near", true), ("any", false)] {
            let (base, world) =
                worlds(game, &format!("seed = 1; parts = ['chests']; loot = '{loot}'"));
            let swaps =
                world.chests.changed_from(&base.chests).map(|(_, old, new)| [old.item, new.item]);
            let mut prices = swaps
                .filter(|items| items.iter().all(|&item| base.safety.item(item).is_none()))
                .map(|items| items.map(|item| base.items[item].price));
            assert_eq!(
                prices.all(|[was, is]| was.max(is) <= 2 * was.min(is)),
                expected,
                "{game} {loot}"
            );
        }
    }
}

#[test]
fn a_near_shop_sells_the_same_kinds_of_thing() {
    for &game in GameId::ALL {
        let (base, world) = worlds(game, "seed = 1; parts = ['shops']");
        let kinds = |stock: &[_]| -> Vec<ItemKind> {
            let any_level = |kind| match kind {
                ItemKind::Spell { school, .. } => ItemKind::Spell { school, level: 0 },
                other => other,
            };
            stock.iter().map(|&item| any_level(base.items[item].kind)).collect()
        };
        assert!(world.shops != base.shops);
        for (_, old, new) in world.shops.changed_from(&base.shops) {
            assert_eq!(kinds(&old.stock), kinds(&new.stock), "{}", old.name);
        }
    }
}

#[test]
fn one_item_in_one_scene_becomes_one_item() {
    let (base, world) = worlds(Legaia, "seed = 1; parts = ['chests']; loot = 'any'");
    let mut drawn = BTreeMap::new();
    let mut repeats = 0;
    for (id, old) in base.chests.iter().filter(|(_, chest)| chest.fixed.is_none()) {
        if let Some(earlier) = drawn.insert((old.place, old.item), world.chests[id].item) {
            assert_eq!(earlier, world.chests[id].item);
            repeats += 1;
        }
    }
    assert!(repeats > 0);
}

#[test]
fn a_row_keeps_its_seats_and_takes_its_own_scenes_random_monsters() {
    let (base, world) = worlds(Legaia, "seed = 1; parts = ['encounters']");
    let rolled = base
        .areas
        .values()
        .flat_map(|area| &area.slots)
        .map(|slot| &base.formations[slot.formation]);
    let locals: BTreeSet<_> =
        rolled.flat_map(|row| row.groups.iter().map(|group| (row.place, group.enemy))).collect();
    assert!(world.formations != base.formations);
    for (_, old, new) in world.formations.changed_from(&base.formations) {
        let [was, is] = [old, new].map(|row| row.groups.iter().map(|group| group.max).sum::<u8>());
        assert_eq!(was, is);
        assert!(new.groups.iter().all(|group| locals.contains(&(old.place, group.enemy))));
    }
}

#[test]
fn a_domain_takes_battles_from_its_own_surroundings() {
    let (base, world) = worlds(Ff1, "seed = 1; parts = ['encounters']");
    let mut borrowed_in_dungeons = 0;
    for (_, old, new) in world.areas.changed_from(&base.areas) {
        let has = |area: &rgpatch::model::Area, formation| {
            area.slots.iter().any(|slot| slot.formation == formation)
        };
        for slot in new.slots.iter().filter(|slot| !has(old, slot.formation)) {
            let mut around = old.neighbours.iter().map(|&id| &base.areas[id]);
            assert!(
                around.any(|area| area.terrain == old.terrain && has(area, slot.formation)),
                "{}",
                old.name
            );
            borrowed_in_dungeons += u32::from(old.terrain == Terrain::Dungeon);
        }
    }
    assert!(borrowed_in_dungeons > 0);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn no_class_starts_with_treasure() {
    for seed in 0..20 {
        let world = run(crate::support::retail_ff1(), &format!("seed = {seed}; parts = ['gear']"))
            .plan
            .world;
        for outfit in world.outfits.values() {
            let item = &world.items[outfit.item.unwrap()];
            assert!(item.price <= 200, "{}", item.name);
        }
    }
}
