//! Ironman and hardcore.

use std::collections::BTreeSet;

use machines::psx::reg::{A0, A1, RA, V0, V1};
use machines::psx::{Card, Console, Cpu, Flaw, Prompt};

use crate::cards::{BLOCK, GOLD, Save};
use crate::disc::{BATTLE, Disc, MENU, read_on};

pub const IRONMAN: &str = "ironman = true";
/// The executable's stubs for the BIOS's calls.
pub const OPEN: u32 = 0x8005_6698;
pub const CLOSE: u32 = 0x8005_66D8;
pub const ERASE: u32 = 0x8005_6718;
pub const CREATE: u32 = 0x1_0200;
pub const WRITE_LATER: u32 = 0x8002;
pub const WRITE_CALL: u32 = 0x35;
/// Where the save screen puts a save together.
pub const COMPOSED: u32 = 0x801E_7120;
pub const WIPE: u32 = 0x8003_B5EC;
pub const STOP_SOUND: u32 = 0x8002_66E0;
const PATH: u32 = 0x8010_0000;
const STRANGERS: [&str; 3] = ["BASCUS-94254PRO-00", "BASCUS-94254ZZ9-03", "BASLUS-00000OTHER"];
/// The gold of the saves that a test's card starts with.
pub const OLD: u32 = 111;
pub const NEW: u32 = 222;

pub fn prefix(disc: &Disc) -> String {
    disc.console(&[MENU]).ram.string(0x801E_F03C)
}

pub fn save_with(gold: u32) -> Save {
    Save::late_game().with(GOLD, &gold.to_le_bytes())
}

/// A card with other people's files and these saves of the run.
pub fn card(disc: &Disc, saves: impl IntoIterator<Item = u8>) -> Card {
    let (prefix, save) = (prefix(disc), save_with(OLD));
    let own = saves.into_iter().map(|number| format!("{prefix}{number:02}"));
    Card::with(own.chain(STRANGERS.map(String::from)).map(|name| (name, &save.0[..])))
}

/// The number and the gold of each of the run's saves that the game would load. Other people's
/// files must be as they were.
pub fn loadable(prefix: &str, card: &Card) -> Vec<(u8, u32)> {
    assert!(STRANGERS.iter().all(|name| card.file(name) == Some(&save_with(OLD).0[..])));
    let load = |number: u8| {
        let file = card.file(&format!("{prefix}{number:02}"))?;
        let is_sound = file.starts_with(b"SC") && Save(file.to_vec()).with(0, &[]).0 == file;
        is_sound.then(|| (number, u32::from_le_bytes(*file[GOLD..].first_chunk().unwrap())))
    };
    (0..15).filter_map(load).collect()
}

/// Whenever the power had gone, the card would have held the old save or the new one.
pub fn assert_survives_power_cuts(prefix: &str, card: &Card) {
    let cuts = card.cut_short();
    assert!(cuts.len() > BLOCK / 128);
    for (writes_before_the_end, cut) in cuts.iter().enumerate() {
        let saves = loadable(prefix, cut);
        assert!(saves.iter().any(|(_, gold)| [OLD, NEW].contains(gold)), "{writes_before_the_end}");
    }
}

fn call(console: &mut Console, stub: u32, a0: u32, a1: u32) -> u32 {
    let mut cpu = Console::calling(stub, a0, a1);
    console.run(&mut cpu, &[Console::CALLER]);
    cpu.regs[V0]
}

/// What the save screen may do before it writes a slot.
#[derive(Clone, Copy, PartialEq)]
enum First {
    EraseAndCreate,
    Create,
    Nothing,
}

/// Saves to slot `number` of the second card as the save screen does; false if a file did not open.
fn save_by_hand(console: &mut Console, prefix: &str, number: u8, first: First) -> bool {
    console.ram.write(PATH, format!("bu10:{prefix}{number:02}\0").as_bytes());
    console.ram.write(COMPOSED, &save_with(NEW).0);
    if first == First::EraseAndCreate {
        call(console, ERASE, PATH, 0);
    }
    let creation = (first != First::Nothing).then_some(CREATE);
    for mode in creation.into_iter().chain([WRITE_LATER]) {
        let file = call(console, OPEN, PATH, mode);
        if file == u32::MAX {
            return false;
        }
        if mode == WRITE_LATER {
            console.call_bios(WRITE_CALL, [file, COMPOSED, BLOCK as u32]);
        }
        assert_eq!(call(console, CLOSE, file, 0), file);
    }
    assert_eq!(console.open_files(), 0);
    true
}

fn names(card: Option<&Card>) -> Option<BTreeSet<String>> {
    card.map(Card::names)
}

#[test]
fn each_run_has_its_own_prefix_in_every_copy() {
    let tag = |rules| {
        let ram = Disc::patched(rules).console(&[MENU]).ram;
        let (own, japanese) = (ram.string(0x801E_F03C), ram.string(0x801E_F054));
        assert_eq!((&own[..12], own.len(), &own[12..]), ("BASCUS-94254", 16, &japanese[12..]));
        own[12..].to_owned()
    };
    assert_eq!(tag("seed = 1"), "PRO-");
    let runs = ["", IRONMAN, "ironman = true; seed = 1", "ironman = true; seed = 2"];
    assert_eq!(BTreeSet::from(runs.map(tag)).len(), 4);
}

#[test]
fn a_wipe_erases_the_runs_saves_and_no_others() {
    let disc = Disc::patched(IRONMAN);
    for second in [true, false] {
        let mut console = disc.console(&[]);
        console.cards = [Some(card(&disc, 3..15)), second.then(|| card(&disc, [0, 1, 2]))];
        let mut cpu = Cpu::new(WIPE);
        cpu.regs[16] = 0x8008_0000;
        let arguments = [cpu.regs[A0], cpu.regs[A1]];
        console.run(&mut cpu, &[STOP_SOUND]);
        assert_eq!(([cpu.regs[A0], cpu.regs[A1]], cpu.regs[RA]), (arguments, WIPE + 8));
        let bare = names(Some(&card(&disc, [])));
        let left = console.cards.each_ref().map(|card| names(card.as_ref()));
        assert_eq!(left, [bare.clone(), bare.filter(|_| second)]);
    }
}

#[test]
fn a_save_by_hand_replaces_the_last_on_its_own_card_and_never_leaves_none() {
    let disc = Disc::patched(IRONMAN);
    let prefix = prefix(&disc);
    for (number, first) in [(5, First::Create), (0, First::EraseAndCreate), (0, First::Nothing)] {
        let mut console = disc.console(&[MENU]);
        console.cards = [Some(card(&disc, [1])), Some(card(&disc, [0]))];
        assert!(save_by_hand(&mut console, &prefix, number, first));
        let [other, used] = console.cards.map(Option::unwrap);
        assert_eq!(loadable(&prefix, &other), [(1, OLD)]);
        assert_eq!(loadable(&prefix, &used), [(number, NEW)]);
        assert_eq!(used.names(), card(&disc, [number]).names());
        assert_survives_power_cuts(&prefix, &used);
    }
}

#[test]
fn a_save_by_hand_that_fails_leaves_the_last() {
    let disc = Disc::patched(IRONMAN);
    let prefix = prefix(&disc);
    for flaw in [Flaw::Spoils(0), Flaw::Spoils(63), Flaw::KeepsOldContent, Flaw::PulledAfter(30)] {
        let mut console = disc.console(&[MENU]);
        console.cards[1].insert(card(&disc, [4])).flaw = Some(flaw);
        save_by_hand(&mut console, &prefix, 4, First::EraseAndCreate);
        assert_eq!(loadable(&prefix, console.cards[1].as_ref().unwrap()), [(0, OLD)], "{flaw:?}");
    }

    let mut console = disc.console(&[MENU]);
    console.cards[1] = Some(card(&disc, 3..15));
    assert!(!save_by_hand(&mut console, &prefix, 4, First::EraseAndCreate), "the card is full");
    assert_eq!(loadable(&prefix, console.cards[1].as_ref().unwrap()).len(), 12);
}

#[test]
fn loading_writes_nothing_and_needs_no_overlay() {
    let disc = Disc::patched(IRONMAN);
    let mut console = disc.console(&[]);
    console.cards[0] = Some(card(&disc, [3, 14]));
    console.ram.write(PATH, format!("bu00:{}03\0", prefix(&disc)).as_bytes());
    let file = call(&mut console, OPEN, PATH, 0x8001);
    assert_eq!((file, call(&mut console, CLOSE, file, 0)), (2, 2));
    assert!(console.cards[0] == Some(card(&disc, [3, 14])));
}

#[test]
fn a_lost_boss_rush_erases_too_and_a_won_battle_does_not() {
    let disc = Disc::patched("ironman = true; mode = 'boss-rush'");
    let saves = |cards: &[Option<Card>]| loadable(&prefix(&disc), cards[0].as_ref().unwrap());
    let mut field = disc.field();
    field.console.cards[0] = Some(card(&disc, [0]));
    field.new_game();
    field.end_battle(true, 60);
    field.choose(0);
    assert_eq!(saves(&field.console.cards), [(0, OLD)]);
    let end = field.end_battle(false, 60);
    assert_eq!(read_on(&mut field, end).1, Prompt::Title);
    assert_eq!(saves(&field.console.cards), []);
}

#[test]
fn hardcore_refuses_items_in_every_fight_but_the_tutorial() {
    let refuses = |rules, monster| {
        let mut console = Disc::patched(rules).console(&[BATTLE]);
        console.ram.write(0x8007_BD0C, &[monster, 1, 2, 3]);
        [(0x801D_1370, V0), (0x801D_12C0, V1)].map(|(start, result)| {
            let mut cpu = Cpu::new(start);
            cpu.regs[V0] = 0x8008_0000;
            console.run(&mut cpu, &[start + 12]);
            cpu.regs[result] != 0
        })
    };
    assert_eq!(refuses(IRONMAN, 10), [false; 2]);
    assert_eq!(refuses("hardcore = true", 10), [true; 2]);
    assert_eq!(refuses("hardcore = true", 0x4F), [false; 2]);
}
