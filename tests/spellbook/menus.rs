//! A changed book outside battle: the magic menu, the shops, the modes and New Game+.

use std::collections::BTreeSet;

use machines::ff1::{FinalFantasy, ram, screen_text};
use machines::nes::{Fast, Nes, Pad};
use rgpatch::model::{MenuUse, SpellId};

use crate::play::{enter, on_one_line, open_shop, screenshot, started, taps};
use crate::staging::Stage;
use crate::{BOOK, SHUFFLE, find, name};

const CONERIA: u8 = 0;
const FRAME_COUNT: u16 = 0xF0;
const DEAD: u8 = 1;
const STONE: u8 = 2;
const POISONED: u8 = 3;

/// The first hero learns only `spell`, opens the magic menu, and has the cursor on it.
fn with_spell_in_hand(start: &Fast, spell: SpellId) -> Fast {
    let mut nes = start.clone();
    taps(nes.teach(0, spell.0 as u8), &[Pad::START, Pad::DOWN, Pad::A, Pad::A]);
    nes
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_menu_casts_each_of_its_spells_with_the_amounts_shown() {
    let books = (1..=5).map(|seed| (seed, BOOK)).chain([(1, SHUFFLE), (2, SHUFFLE)]);
    for (seed, book) in books {
        let (run, mut start) = started(&format!("seed = {seed}; {book}"));
        let world = &run.plan.world;
        (0..4).for_each(|slot| start.edit_hero(slot, |hero| (hero.hp, hero.max_hp) = (100, 900)));
        enter(&mut start, CONERIA, (16, 20));
        let in_menu = world.spells.iter().filter_map(|(id, it)| Some((id, it.power, it.in_menu?)));
        assert_eq!(in_menu.clone().count(), 13);
        for (id, power, menu_use) in in_menu {
            let (power, name) = (u16::from(power), name(world, id));
            let (ailment, hp) = match menu_use {
                MenuUse::CurePoison => (POISONED, 100),
                MenuUse::CureStone => (STONE, 100),
                MenuUse::Revive | MenuUse::ReviveFully => (DEAD, 0),
                _ => (0, 100),
            };
            let mut ready = with_spell_in_hand(&start, id);
            ready.edit_hero(1, |hero| (hero.ailments, hero.hp) = (ailment, hp));
            let least_and_most = match menu_use {
                MenuUse::HealOne | MenuUse::HealParty => (100 + power, 100 + (2 * power).min(255)),
                MenuUse::Restore | MenuUse::ReviveFully => (900, 900),
                MenuUse::Revive => (1, 1),
                _ => (100, 100),
            };
            let rolls = if power == 0 { 1 } else { 6 };
            let mut seen = BTreeSet::new();
            for roll in 0..rolls {
                let mut nes = ready.clone();
                nes.poke(FRAME_COUNT, roll * 47);
                match menu_use {
                    MenuUse::LeaveFloor | MenuUse::LeaveDungeon => {
                        taps(&mut nes, &[Pad::A, Pad::A]);
                        nes.wait_for_map().unwrap();
                        assert_eq!(nes.peek(ram::MAP_FLAGS) & 1, 0, "{name} left nobody outdoors");
                    }
                    MenuUse::HealParty => taps(&mut nes, &[Pad::A, Pad::A]),
                    _ => taps(&mut nes, &[Pad::A, Pad::RIGHT, Pad::A]),
                }
                let [first, second, ..] = nes.party();
                assert_eq!(
                    (first.charges[usize::from(id.0 / 8)], second.ailments),
                    (8, 0),
                    "{name}"
                );
                assert_eq!(first.hp == 100, menu_use != MenuUse::HealParty, "{name}");
                assert!(
                    (least_and_most.0..=least_and_most.1).contains(&second.hp),
                    "{name}: {second:?}"
                );
                seen.insert(second.hp);
            }
            assert_eq!(seen.len() > 1, rolls > 1, "{name} gives {seen:?}");
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_shop_names_prices_and_describes_a_generated_spell() {
    let (run, mut nes) = started(&format!("seed = 1; {BOOK}; parts = []"));
    let world = &run.plan.world;
    let heal = &world.spells[find(world, |spell| spell.in_menu == Some(MenuUse::HealOne))];
    let (id, shop) = world.shops.iter().find(|(_, shop)| shop.stock[0] == heal.item).unwrap();
    enter(&mut nes, CONERIA, (16, 20));
    open_shop(&mut nes, id.0);
    taps(&mut nes, &[Pad::A, Pad::NONE]);
    screenshot(&mut nes, "spellbook-shop");
    let screen = on_one_line(screen_text(&nes).lines());
    for item in shop.stock.iter().map(|&item| &world.items[item]) {
        assert!(
            screen.contains(&*item.name) && screen.contains(&item.price.to_string()),
            "{screen}"
        );
    }
    assert!(screen.contains(&format!("{}-{}", heal.power, 2 * heal.power)), "{screen}");
}
