//! Each part of the randomizer, seen acting in the game.

use machines::ff1::{Class, FinalFantasy, shows};
use machines::nes::{Console, Fast, Nes, Pad};
use rgpatch::model::{AreaId, HeroId, Holds, ItemId, ItemKind};

use crate::play::*;
use crate::support::retail_ff1;

const RULES: &str = "seed = 'Chaos'; preset = 'hard'";

/// Whether the first hero or the party's bag has `item`.
fn owns(nes: &Fast, item: ItemId, kind: ItemKind) -> bool {
    let (hero, id) = (nes.hero(0), item.0 as u8);
    match kind {
        ItemKind::Weapon => hero.weapons.contains(&(id - 0x1B)),
        ItemKind::Armour => hero.armour.contains(&(id - 0x43)),
        ItemKind::Spell { level, .. } => {
            hero.spells[usize::from(level - 1) * 4] == (id - 0xB0) % 8 + 1
        }
        _ => nes.item_count(id) == 1,
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_game_boots_with_real_video_timing_and_shows_the_check_words() {
    let (run, rom) = patched(RULES);
    let mut nes = Fast::new(&rom);
    nes.to_title().unwrap();
    assert!(shows(&nes, &run.spoiler.result().words().join(" ")));

    let mut console = Console::new(&rom);
    console.to_title().unwrap();
    screenshot(&mut console, "title");
    console.power_cycle();
    console.new_game(machines::ff1::DEFAULT_PARTY).unwrap();
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_chest_gives_what_the_spoiler_says() {
    let (run, overworld) = started(RULES);
    let world = &run.plan.world;
    assert!(world.chests.changed_from(&retail_ff1().world().chests).count() > 80);
    let mut floor = (None, overworld.clone());
    for (id, chest) in world.chests.iter() {
        if floor.0 != Some(chest.place) {
            floor = (Some(chest.place), overworld.clone());
            enter(&mut floor.1, chest.place.0 as u8, (0, 0));
        }
        let mut nes = floor.1.clone();
        let square =
            squares(&nes, |[kind, number]| kind & 0x1E == 0x08 && u16::from(number) == id.0)[0];
        face(&mut nes, square);
        let before = nes.gold();
        taps(&mut nes, &[Pad::A]);
        let item = &world.items[chest.item];
        match item.kind {
            ItemKind::Gold => {
                assert_eq!(format!("{} G", nes.gold() - before), *item.name, "{}", chest.name)
            }
            kind => assert!(owns(&nes, chest.item, kind), "{}: {}", chest.name, item.name),
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_shop_sells_the_spoilers_stock_at_its_price() {
    const PURSE: u32 = 100_000;
    let (run, mut town) = started(RULES);
    let (world, base) = (&run.plan.world, retail_ff1().world());
    assert!(world.shops.changed_from(&base.shops).count() > 20);
    enter(&mut town, 0, (16, 23));
    town.set_gold(PURSE);
    for (id, shop) in world.shops.iter() {
        let mut counter = town.clone();
        if let Holds::Only(ItemKind::Spell { school, .. }) = shop.holds {
            counter.edit_hero(0, |hero| hero.class = 10 + school);
        }
        open_shop(&mut counter, id.0);
        taps(&mut counter, &[Pad::A]);
        for (slot, &id) in shop.stock.iter().enumerate() {
            let (mut nes, item) = (counter.clone(), &world.items[id]);
            (0..slot).for_each(|_| nes.tap(Pad::DOWN).unwrap());
            taps(&mut nes, &[Pad::A, Pad::A, Pad::A]);
            assert_eq!(PURSE - nes.gold(), item.price, "{}: {}", shop.name, item.name);
            assert!(owns(&nes, id, item.kind), "{}: {}", shop.name, item.name);
        }
    }
    for (id, fee) in world.fees.iter() {
        let mut nes = town.clone();
        nes.edit_hero(3, |hero| (hero.ailments, hero.hp) = (1, 0));
        open_shop(&mut nes, id.0);
        taps(&mut nes, &[Pad::A, Pad::A]);
        assert_eq!(
            (PURSE - nes.gold(), fee.price),
            (fee.price, (base.fees[id].price * 5).div_ceil(4)),
            "{}",
            fee.name
        );
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn with_no_gold_from_battles_an_empty_purse_buys_the_bottle() {
    const CARAVAN: u16 = 70;
    const BOTTLE: u8 = 0x0F;
    let (_, mut nes) = started("tweaks.gold = 0");
    enter(&mut nes, 0, (16, 23));
    nes.set_gold(0);
    open_shop(&mut nes, CARAVAN);
    taps(&mut nes, &[Pad::A; 4]);
    assert_eq!((nes.item_count(BOTTLE), nes.gold()), (1, 0));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn walking_meets_the_battles_that_the_spoiler_lists() {
    let (run, overworld) = started("seed = 'Chaos'; tweaks.encounter-rate = 20");
    for map in [13, 22, 42, 55] {
        let area = AreaId(0x40 + u16::from(map));
        let listed = |world: &rgpatch::model::World| {
            let mut ids: Vec<_> =
                world.areas[area].slots.iter().map(|slot| slot.formation.0 as u8).collect();
            ids.sort_unstable();
            ids.dedup();
            ids
        };
        let mut nes = overworld.clone();
        enter_dungeon(&mut nes, map);
        let mut met = pace(&mut nes, 420);
        met.sort_unstable();
        met.dedup();
        assert_eq!(met, listed(&run.plan.world), "map {map}");
        assert_ne!(met, listed(retail_ff1().world()), "map {map}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn retails_step_counts_do_not_carry_over_to_new_encounters() {
    const MARSH_CAVE: u8 = 22;
    let steps_with_battles = |rules| {
        let (_, mut nes) = started(rules);
        enter_dungeon(&mut nes, MARSH_CAVE);
        let meets = |count: &usize| step(&mut nes, [Pad::LEFT, Pad::RIGHT][count % 2]).is_some();
        (0..100).filter(meets).collect::<Vec<_>>()
    };
    let retail = steps_with_battles("pace = 'fast'");
    assert_eq!(steps_with_battles("seed = 1; parts = ['chests']"), retail);
    let [one, two] = ["seed = 1", "seed = 2"].map(steps_with_battles);
    assert!(one != retail && two != retail && one != two, "{retail:?} {one:?} {two:?}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn each_class_starts_in_its_gear_with_the_stats_that_the_menus_would_give() {
    let (run, rom) = patched(RULES);
    let world = &run.plan.world;
    for first in [0, 2] {
        let classes: [Class; 4] = Class::ALL[first..][..4].try_into().unwrap();
        let mut nes = Fast::new(&rom);
        nes.new_game(classes).unwrap();
        let party = nes.party();
        for hero in &party {
            let outfit =
                world.outfits.values().filter(|outfit| outfit.hero == HeroId::from(hero.class));
            let items: Vec<_> = outfit.map(|outfit| outfit.item.unwrap()).collect();
            assert_eq!(
                [hero.weapons[0], hero.armour[0]],
                [(items[0].0 - 0x1B) as u8 | 0x80, (items[1].0 - 0x43) as u8 | 0x80]
            );
            let power = |item: ItemId| world.items[item].gear.unwrap().power;
            // Half the strength, which the game rounds either way.
            let unarmed = u32::from(hero.damage) - power(items[0]);
            assert!((2 * unarmed).abs_diff(hero.stats[0].into()) <= 1);
            assert_eq!(u32::from(hero.absorb), power(items[1]));
        }
        visit_the_equipment_screens(&mut nes);
        assert_eq!(
            nes.party().map(|hero| (hero.damage, hero.hit, hero.absorb, hero.evade)),
            party.map(|hero| (hero.damage, hero.hit, hero.absorb, hero.evade))
        );
    }
}
