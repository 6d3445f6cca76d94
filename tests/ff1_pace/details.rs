//! What shops and chests say of an item.

use machines::ff1::{DEFAULT_PARTY, FinalFantasy, ram, screen_text};
use machines::nes::{Console, Fast, Nes, Pad};

use crate::places::{FAST, PEOPLE, outdoors};
use crate::play::{
    HEAL, TENT, enter, give, on_one_line, open_shop, patched, squares, started, talk_to, taps,
};
use crate::shops::stock;
use crate::support::power_on::under_each_fill;

const FIRST_WEAPON: u8 = 0x1C;
const FIRST_ARMOUR: u8 = 0x44;
const FIRST_GOLD: u8 = 0x6C;
const FIRST_SPELL: u8 = 0xB0;
const DWARF_CAVE: u8 = 0x13;
const NAMES: [&str; 4] = ["WWWW", "XXXX", "YYYY", "ZZZZ"];

/// The default party, with names that tell its heroes apart.
fn named_party(rules: &str) -> Fast {
    let (_, mut nes) = started(&format!("{FAST}; {rules}"));
    for slot in 0..4 {
        nes.poke_bytes(ram::hero(slot) + 2, &[0xA0 + slot as u8; 4]);
    }
    nes
}

fn details_box(nes: &Fast) -> String {
    on_one_line(screen_text(nes).lines().skip(17).take(10).map(|line| &line[2..19]))
}

/// What a shop of the right kind says of `item`.
fn in_a_shop(outside: &Fast, item: u8) -> String {
    let kinds = [(FIRST_SPELL, 21), (FIRST_ARMOUR, 11), (FIRST_WEAPON, 1), (0, 61)];
    let (_, shop) = kinds.into_iter().find(|(first, _)| item >= *first).unwrap();
    let mut nes = outside.clone();
    stock(&mut nes, shop, item);
    open_shop(&mut nes, shop);
    taps(&mut nes, &[Pad::A]);
    details_box(&nes)
}

/// Opens a chest that holds `item`, and gives what the dialogue box says.
fn in_a_chest(nes: &mut Fast, item: u8) -> String {
    let chest = squares(nes, |[kind, _]| kind & 0x1E == 0x08)[0];
    nes.load(0, 0xB100, &[item; 256]);
    talk_to(nes, chest)
}

fn by_the_chests(mut nes: Fast) -> Fast {
    let mut scout = nes.clone();
    enter(&mut scout, DWARF_CAVE, (0, 0));
    let (x, y) = squares(&scout, |[kind, _]| kind & 0x1E == 0x08)[0];
    enter(&mut nes, DWARF_CAVE, (x, y + 1));
    nes
}

/// The last sentence about `item`, worked out from the ROM's tables of bans.
fn users(nes: &Fast, item: u8) -> String {
    let may_use = |class: u8| match item.checked_sub(FIRST_SPELL) {
        Some(spell) => {
            nes.rom(0x0E, 0xAD18 + u16::from(8 * class + spell / 8)) & 0x80 >> (spell % 8) == 0
        }
        None => {
            let at = 0xBF50 + 2 * u16::from(item - FIRST_WEAPON);
            u16::from_le_bytes([nes.rom(0x0E, at), nes.rom(0x0E, at + 1)]) & 0x800 >> class == 0
        }
    };
    let those = |wanted: &dyn Fn(u8) -> bool| {
        let slots = (0..4).filter(|&slot| wanted(nes.peek(ram::hero(slot))));
        slots.map(|slot| NAMES[slot]).collect::<Vec<_>>().join(", ")
    };
    let now = those(&may_use);
    let later = those(&|class| !may_use(class) && may_use(class % 6 + 6));
    match (now.is_empty(), later.is_empty()) {
        (true, true) => "Usable by nobody in the party".to_owned(),
        (false, true) => format!("Usable by {now}"),
        (true, false) => format!("Usable by {later} once promoted"),
        (false, false) => format!("Usable by {now}, and by {later} once promoted"),
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_piece_and_spell_is_told_in_full_with_its_users() {
    for classes in [[0, 1, 2, 3], [3, 4, 5, 1], [6, 9, 10, 11]] {
        let mut outside = named_party("fixes = true");
        (0..4).for_each(|slot| outside.poke(ram::hero(slot), classes[slot]));
        let cave = by_the_chests(outside.clone());
        for item in (FIRST_WEAPON..FIRST_GOLD).chain(FIRST_SPELL..0xF0) {
            let said = in_a_shop(&outside, item);
            println!("{item:02X} {said}");
            assert!(said.ends_with(&users(&outside, item)), "{item:02X}: {said}");
            assert!(!said.contains("no effect"), "{item:02X}: {said}");
            if item < FIRST_GOLD {
                let (at, word) = match item.checked_sub(FIRST_ARMOUR) {
                    Some(armour) => (ram::ARMOUR_TABLE + 4 * u16::from(armour), "Absorb"),
                    None => (ram::WEAPON_TABLE + 8 * u16::from(item - FIRST_WEAPON), "Damage"),
                };
                let figure = outside.rom(ram::BATTLE_BANK, at + 1);
                assert!(said.starts_with(&format!("{word} {figure}")), "{item:02X}: {said}");
                let found = in_a_chest(&mut cave.clone(), item);
                assert!(found.starts_with("You found") && found.ends_with(&said), "{found}");
            }
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_words_are_true_with_and_without_the_fixes() {
    let [broken, fixed] = [false, true].map(|fixes| named_party(&format!("fixes = {fixes}")));
    let fire = "Deals 10-40 damage to one foe Element - fire";
    let shirt = "Absorb 24, evade -2 Resists death, fire Casts INV2 as a battle item";
    let life = "Revives one ally with 1 HP, outside battle";
    for (item, without, with) in [
        (0xB4, fire, fire),
        (0x52, shirt, shirt),
        (0xD1, life, life),
        (0xB6, "Has no effect", "May lower evade by 20 for one foe"),
        (0xBE, "Has no effect", "Raises damage by 14 for one ally"),
        (0xC7, "Raises evade by 20 for all foes", "May lower evade by 20 for all foes"),
        (0xD3, "Restores 48-96 HP for the party", "Restores 24-48 HP for the party"),
        (0x30, "Damage 29, hit 25", "Damage 29, hit 25 Strikes with ice"),
    ] {
        for (outside, words) in [(&broken, without), (&fixed, with)] {
            assert_eq!(in_a_shop(outside, item), format!("{words} {}", users(outside, item)));
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_words_follow_the_record_and_the_rules() {
    let mut nes = named_party("preset = 'hard'; modifiers = { no-revive = true }");
    nes.load(ram::BATTLE_BANK, ram::SPELL_TABLE, &[0, 0x24, 0x60, 0x01, 0x03]);
    let said = in_a_shop(&nes, FIRST_SPELL);
    let changed = "May inflict poison, sleep on all foes Element - ice, lightning";
    assert!(said.starts_with(changed), "{said}");
    assert!(in_a_shop(&nes, 0xD1).starts_with("Has no effect"));

    give(&mut nes, TENT, 12);
    let (tent, said) = (nes.rom(0x0E, 0xB28D), in_a_shop(&nes, TENT));
    assert_ne!(tent, 30);
    assert!(said.starts_with(&format!("Restores {tent} HP")) && said.ends_with("You have 12"));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_details_follow_the_cursor_and_leave_with_the_list() {
    let mut nes = named_party("");
    open_shop(&mut nes, 1);
    taps(&mut nes, &[Pad::A]);
    let first = details_box(&nes);
    taps(&mut nes, &[Pad::DOWN]);
    assert_ne!(details_box(&nes), first);
    taps(&mut nes, &[Pad::UP]);
    assert_eq!(details_box(&nes), first);
    taps(&mut nes, &[Pad::B]);
    assert_eq!(details_box(&nes), "Buy Sell Exit");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_full_bag_names_what_did_not_fit_and_the_chest_keeps_it() {
    const MASMUNE: u8 = 0x43;
    let mut nes = by_the_chests(named_party(""));
    (0..4).for_each(|slot| nes.poke_bytes(ram::hero(slot) + 0x18, &[1; 4]));
    give(&mut nes, HEAL, 99);
    let mut with_potions = nes.clone();
    let said = in_a_chest(&mut nes, MASMUNE);
    assert!(said.starts_with("No room for Masmune Damage 56"), "{said}");
    nes.poke(ram::hero(2) + 0x18, 0);
    assert!(in_a_chest(&mut nes, MASMUNE).starts_with("You found Masmune"));

    let said = in_a_chest(&mut with_potions, HEAL);
    assert!(said.starts_with("No room for HEAL") && said.ends_with("You have 99"), "{said}");
    give(&mut with_potions, HEAL, 98);
    in_a_chest(&mut with_potions, HEAL);
    assert_eq!(with_potions.item_count(HEAL), 99);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_shop_a_chest_and_the_menu_work_in_either_size_of_rom_whatever_ram_holds() {
    for (rules, len) in [("seed = 1; fixes = true", 256 << 10), ("ironman = true", 512 << 10)] {
        let (_, rom) = patched(&format!("{FAST}; {rules}"));
        assert_eq!(rom.len() - 16, len);
        let (spell, chest, bought) = under_each_fill(&rom, |nes| {
            nes.new_game(DEFAULT_PARTY).unwrap();
            taps(nes, &[Pad::START, Pad::B]);
            stock(nes, 21, FIRST_SPELL);
            open_shop(nes, 21);
            taps(nes, &[Pad::A]);
            let spell = details_box(nes);
            taps(nes, &[Pad::B, Pad::B]);
            stock(nes, 61, HEAL);
            open_shop(nes, 61);
            taps(nes, &[Pad::DOWN, Pad::A, Pad::A, Pad::A, Pad::B]);
            *nes = by_the_chests(nes.clone());
            (spell, in_a_chest(nes, FIRST_WEAPON), nes.item_count(HEAL))
        });
        assert!(spell.starts_with("Restores 16-32 HP for one ally"), "{spell}");
        assert!(chest.contains("Damage 12"), "{chest}");
        assert_eq!(bought, 6);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_smith_names_the_sword_that_does_not_fit_and_keeps_the_adamant_for_later() {
    const SMITH: u8 = 0x09;
    const ADAMANT: u8 = 0x07;
    let mut nes = named_party("");
    let people = by_the_chests(nes.clone()).peek_bytes(PEOPLE, 0xF0);
    let smith = people.chunks(16).find(|person| person[0] == SMITH).unwrap();
    (0..4).for_each(|slot| nes.poke_bytes(ram::hero(slot) + 0x18, &[1; 4]));
    give(&mut nes, ADAMANT, 1);
    enter(&mut nes, DWARF_CAVE, (smith[2], smith[3] + 1));
    let said = talk_to(&mut nes, (smith[2], smith[3]));
    assert!(said.starts_with("No room for Xcalber Damage 45"), "{said}");
    assert_eq!(nes.item_count(ADAMANT), 1);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn browsing_a_shop_does_not_slow_its_music() {
    /// Each channel's place in its score, and what is left of its note.
    const MUSIC: [u16; 6] = [0xB0, 0xB5, 0xC0, 0xC5, 0xD0, 0xD5];
    const LATE_WEAPON_SHOP: u8 = 5;
    let mut shop = outdoors(&patched(&format!("{FAST}; fixes = true")).1);
    shop.poke_bytes(0x50, &[1, LATE_WEAPON_SHOP]);
    taps(&mut shop, &[Pad::NONE, Pad::A]);
    let music_after = |mut nes: Console, pad: Pad| {
        (0..8).for_each(|_| nes.tap(pad).unwrap());
        MUSIC.map(|at| nes.peek(at))
    };
    assert_eq!(music_after(shop.clone(), Pad::DOWN), music_after(shop, Pad::NONE));
}
