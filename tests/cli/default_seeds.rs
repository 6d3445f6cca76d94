//! What a default Final Fantasy seed promises, over many seeds of the sample and the retail ROM.

use std::collections::{BTreeMap, BTreeSet};

use rgpatch::Patcher;
use rgpatch::model::{Area, Holds, ItemId, ItemKind, ItemRole, Shop, World};
use rgpatch::rules::GameId;

use crate::support::{retail_ff1, rules, sample_patcher};

/// Set `RGPATCH_SEEDS` to a range such as `5000..6000` to measure other seeds.
fn worlds(patcher: &Patcher, more: &str) -> Vec<World> {
    let range = std::env::var("RGPATCH_SEEDS").unwrap_or("1..41".into());
    let (first, end) = range.split_once("..").unwrap();
    let job = patcher.job(rules(&format!("seed = 0; {more}"))).unwrap();
    let world = |seed: u32| job.run_seed(seed.to_string().parse().unwrap()).unwrap().plan.world;
    (first.parse().unwrap()..end.parse().unwrap()).map(world).collect()
}

fn sold(world: &World) -> BTreeSet<ItemId> {
    world.shops.values().flat_map(wares).collect()
}

fn wares(shop: &Shop) -> BTreeSet<ItemId> {
    shop.stock.iter().copied().collect()
}

fn treasure_only_trades_chests(base: &World, worlds: &[World]) {
    let in_shops = sold(base);
    let is_treasure = |id: &ItemId| base.items[*id].gear.is_some() && !in_shops.contains(id);
    let hoard = |world: &World| {
        let mut items: Vec<_> =
            world.chests.values().map(|it| it.item).filter(is_treasure).collect();
        items.sort_unstable();
        items
    };
    let mut moved = 0;
    for world in worlds {
        assert_eq!(hoard(world), hoard(base));
        assert!(!sold(world).iter().any(is_treasure));
        moved +=
            world.chests.changed_from(&base.chests).filter(|it| is_treasure(&it.1.item)).count();
    }
    let pieces = hoard(base).len() * worlds.len();
    println!("{moved} of {pieces} pieces of treasure moved");
    assert!(moved * 2 > pieces);
}

fn spells_move_by_one_level_at_most(base: &World, worlds: &[World]) {
    let spells = |world: &World| -> Vec<ItemId> {
        let is_spell = |id: &ItemId| matches!(base.items[*id].kind, ItemKind::Spell { .. });
        sold(world).into_iter().filter(is_spell).collect()
    };
    let mut shifts = BTreeMap::new();
    for world in worlds {
        assert_eq!(spells(world), spells(base));
        for (id, shop) in world.shops.iter() {
            let Holds::Only(ItemKind::Spell { school, level }) = shop.holds else { continue };
            let mut strays = 0;
            for (slot, &spell) in shop.stock.iter().enumerate() {
                let ItemKind::Spell { school: its, level: own } = base.items[spell].kind else {
                    panic!("{} sells more than spells", shop.name)
                };
                assert_eq!(its, school);
                let is_essential = base.safety.item(spell) == Some(ItemRole::Essential);
                assert!(!is_essential || base.shops[id].stock[slot] == spell);
                *shifts.entry(i16::from(own) - i16::from(level)).or_insert(0) += 1;
                strays += usize::from(own != level);
            }
            assert!(strays * 2 <= shop.stock.len(), "{}", shop.name);
        }
    }
    println!("spells by their level less their shop's: {shifts:?}");
    assert_eq!(Vec::from_iter(shifts.keys().copied()), [-1, 0, 1]);
}

fn nothing_only_changes_order(base: &World, worlds: &[World]) {
    let odds = |area: &Area| {
        let slots = area.slots.iter().flat_map(|it| vec![it.formation; it.weight.into()]);
        let mut odds: Vec<_> = slots.collect();
        odds.sort_unstable();
        odds
    };
    for world in worlds {
        assert!(world.shops.changed_from(&base.shops).all(|(_, a, b)| wares(a) != wares(b)));
        assert!(world.areas.changed_from(&base.areas).all(|(_, a, b)| odds(a) != odds(b)));
    }
}

fn each_seed_has_its_own_order_of_rolls(base: &World, worlds: &[World]) {
    assert_eq!(base.roll_tables.len(), 2);
    for (id, table) in base.roll_tables.iter() {
        let orders = worlds.iter().map(|world| &world.roll_tables[id].rolls).chain([&table.rolls]);
        assert_eq!(orders.collect::<BTreeSet<_>>().len(), worlds.len() + 1);
    }
}

fn no_area_gains_over_ten_points_without_escape(base: &World, worlds: &[World]) {
    let points = |world: &World, area: &Area| {
        let weights = area.slots.iter().map(|it| (f64::from(it.weight), it.formation));
        let trapped = weights.clone().filter(|it| world.formations[it.1].no_escape);
        100.0 * trapped.map(|it| it.0).sum::<f64>() / weights.map(|it| it.0).sum::<f64>()
    };
    let gains = worlds.iter().flat_map(|world| {
        world.areas.iter().map(|(id, area)| points(world, area) - points(base, &base.areas[id]))
    });
    let worst = gains.fold(0.0, f64::max);
    println!("the most points of inescapable battles that an area gained: {worst:.1}");
    assert!(worst <= 10.0);
}

fn keeps_its_promises(patcher: &Patcher) -> Vec<World> {
    let (base, seeds) = (patcher.world(), worlds(patcher, "loot = 'near'"));
    treasure_only_trades_chests(base, &seeds);
    spells_move_by_one_level_at_most(base, &seeds);
    nothing_only_changes_order(base, &seeds);
    for seeds in [&seeds, &worlds(patcher, "enemizer = true")] {
        each_seed_has_its_own_order_of_rolls(base, seeds);
        no_area_gains_over_ten_points_without_escape(base, seeds);
    }
    seeds
}

#[test]
fn on_the_sample() {
    let patcher = sample_patcher(GameId::Ff1);
    keeps_its_promises(patcher);
    let without_encounters = crate::support::run(patcher, "seed = 1; parts = ['chests', 'stats']");
    assert!(without_encounters.plan.world.roll_tables == patcher.world().roll_tables);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn on_the_retail_rom_the_first_town_varies_too_and_still_arms_every_class() {
    let (base, seeds) = (retail_ff1().world(), keeps_its_promises(retail_ff1()));
    for (id, shop) in base.shops.iter().filter(|(_, shop)| shop.name.starts_with("Coneria")) {
        let stocks: BTreeSet<_> = seeds.iter().map(|world| wares(&world.shops[id])).collect();
        println!("{}: {} stocks", shop.name, stocks.len());
        match shop.holds {
            Holds::Only(ItemKind::Goods) => {}
            Holds::Only(ItemKind::Weapon) => {
                assert!(stocks.len() > 5 && !stocks.contains(&wares(shop)));
                for (stock, hero) in
                    stocks.iter().flat_map(|it| base.heroes.ids().map(move |hero| (it, hero)))
                {
                    let mut weapons = stock.iter().map(|&item| &base.items[item]);
                    assert!(weapons.any(|it| it.price <= 10 && it.gear.unwrap().fits(hero)));
                }
            }
            _ => assert!(stocks.len() > 5, "{}", shop.name),
        }
    }
}
