//! What a player finds in shops, chests and drops, over many seeds. `RGPATCH_SWEEP` says how many.

use std::collections::{BTreeMap, BTreeSet};

use rgpatch::model::{GearSlot, HeroId, ItemId, World};

use super::disc::RealDisc;
use crate::support::rules;

const SLOTS: [GearSlot; 4] = [GearSlot::Weapon, GearSlot::Body, GearSlot::Head, GearSlot::Feet];

/// All that each town sells.
fn towns(world: &World) -> BTreeMap<&str, BTreeSet<ItemId>> {
    let mut towns: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for shop in world.shops.values() {
        towns.entry(&*shop.name).or_default().extend(&shop.stock);
    }
    towns
}

/// The lowest price and the most power of the wares that suit a hero's slot.
fn offer(
    base: &World,
    wares: &BTreeSet<ItemId>,
    hero: HeroId,
    slot: GearSlot,
) -> Option<(u32, u32)> {
    let gear = wares.iter().filter_map(|&id| Some((base.items[id].price, base.items[id].gear?)));
    let suiting = gear.filter(|(_, gear)| gear.slot == slot && gear.suits(hero));
    suiting.map(|(price, gear)| (price, gear.power)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// Every chest, drop and steal.
fn finds(world: &World) -> Vec<ItemId> {
    let prizes = world.enemies.values().flat_map(|enemy| [enemy.drop, enemy.steal]).flatten();
    world.chests.values().map(|chest| chest.item).chain(prizes.map(|prize| prize.item)).collect()
}

#[test]
#[ignore = "needs RGPATCH_LEGAIA_GAMEDATA"]
fn each_town_equips_and_heals_the_party_and_no_find_breaks_the_economy() {
    let real = RealDisc::new(false);
    let base = real.patcher.world();
    let (retail_towns, retail_finds) = (towns(base), finds(base));
    assert_eq!((base.shops.len(), retail_towns.len()), (32, 16));
    let ware = |id: &ItemId| &real.wares[&(id.0 as u8)];
    let heals = |id: &&ItemId| (0x76..=0x80).contains(&id.0);
    let lasts = |id: &&ItemId| ware(id).category == "permanent_stat";
    let price = |id: &ItemId| base.items[*id].price;
    let is_priced = |id: &&ItemId| price(id) > 0;

    let seeds: u32 = std::env::var("RGPATCH_SWEEP").map_or(1000, |count| count.parse().unwrap());
    let job =
        real.patcher.job(rules("seed = 0; parts = ['shops', 'chests', 'drops', 'steals', 'gear']"));
    let job = job.unwrap();
    let (mut weapons, mut worths, mut new_wares) = (BTreeSet::new(), Vec::new(), 0);
    for seed in 1..=seeds {
        let world = job.run_seed(seed.to_string().parse().unwrap()).unwrap().plan.world;
        for (town, wares) in towns(&world) {
            let (retail, place) = (&retail_towns[town], format!("{town}, seed {seed}"));
            assert!(
                retail.iter().filter(heals).all(|id| wares.contains(id)),
                "{place} lost a remedy"
            );
            assert_eq!(wares.iter().find(lasts), None, "{place} sells a Water");
            new_wares += wares.difference(retail).count();
            for (hero, slot) in (0..3).map(HeroId).flat_map(|hero| SLOTS.map(|slot| (hero, slot))) {
                let Some((old_price, old_power)) = offer(base, retail, hero, slot) else {
                    continue;
                };
                let new = offer(base, &wares, hero, slot);
                let serves = |(price, power)| price <= 2 * old_price && 2 * power >= old_power;
                assert!(
                    new.is_some_and(serves),
                    "{place}, hero {hero}'s {slot}: {new:?} for {old_price}, {old_power}"
                );
            }
        }

        let found = finds(&world);
        let waters = |finds: &[ItemId]| finds.iter().filter(is_priced).filter(lasts).count();
        assert_eq!(waters(&found), waters(&retail_finds), "seed {seed}");
        assert!(found.iter().zip(&retail_finds).all(|(new, old)| price(new) <= 2 * price(old)));
        let worth = |finds: &[ItemId]| finds.iter().map(price).sum::<u32>();
        worths.push(100 * u64::from(worth(&found)) / u64::from(worth(&retail_finds)));

        let weapon = world.outfits.values().find(|it| it.slot == GearSlot::Weapon).unwrap().item;
        assert_eq!(ware(&weapon.unwrap()).equip, "Vahn");
        weapons.insert(&*ware(&weapon.unwrap()).name);
    }
    let (least, most) = (*worths.iter().min().unwrap(), *worths.iter().max().unwrap());
    println!(
        "{seeds} seeds: finds are worth {least}% to {most}% of retail; Vahn starts with {weapons:?}"
    );
    let sold: usize = retail_towns.values().map(BTreeSet::len).sum();
    println!("{} of the towns' {sold} wares are new, on average", new_wares / seeds as usize);
    assert!(75 <= least && most <= 150 && weapons.len() > 1);
}
