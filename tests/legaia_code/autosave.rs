//! Ironman's save on entering a world map.

use std::process::Command;

use machines::psx::reg::{A0, A1, RA};
use machines::psx::{Card, Console, Cpu, Flaw, Ram, address};

use crate::cards::{Save, hero};
use crate::disc::{Disc, FIELD, notes};
use crate::ironman::{
    IRONMAN, NEW, OLD, OPEN, assert_survives_power_cuts, card, loadable, prefix, save_with,
};
use crate::support::{Folder, path_from};

pub const BEFORE_MOVING: u32 = 0x801D_16F4;
pub const MOVE_PLAYER: u32 = 0x801D_01B0;
pub const SHOW_CAPTION: u32 = 0x8003_C764;
pub const MAY_SAVE: u32 = 0x8007_B6A8;
pub const SCENE: u32 = address::STATE + 0x408;
pub const TRANSIENT_FLAGS: u32 = 0x1F80_0394;
const PLAYER: u32 = 0x8008_6000;
const STATE_BYTES: usize = 0x1A18;
pub const SAVED: [&str; 2] = ["Saving...", "Saved"];
pub const NOT_SAVED: [&str; 2] = ["Saving...", "Not saved: check card"];

/// A game that has never been saved, so it has no header: Noa and Vahn, with [`NEW`] gold.
pub fn start_game(ram: &mut Ram) {
    let state = save_with(NEW).with(0, &[0; 4]).with(0x454, &[2, 0, 0, 0, 1, 0, 0xFF]);
    ram.write(
        address::STATE,
        &state.with(hero(1) + 0x104, &[9, 1, 8, 0, 7, 0, 6, 0]).0[..STATE_BYTES],
    );
    ram.write(0x8007_C364, &PLAYER.to_le_bytes());
    ram.write(PLAYER + 0x14, &[0x40, 0x12, 0xEE, 0xEE, 0xC0, 0x23]);
}

/// The player is free for some frames. Returns the captions that were shown.
fn walk(console: &mut Console, scene: &str, frames: usize) -> Vec<String> {
    console.ram.write(SCENE, format!("{scene:\0<8}").as_bytes());
    console.ram.write(MAY_SAVE, &[scene.starts_with("map").into()]);
    let mut captions = Vec::new();
    for _ in 0..frames {
        let mut cpu = Cpu::new(BEFORE_MOVING);
        let (arguments, mut moves) = ([cpu.regs[A0], cpu.regs[A1]], 0);
        console.run_with_stubs(
            &mut cpu,
            BEFORE_MOVING + 8,
            &[SHOW_CAPTION, MOVE_PLAYER],
            |ram, cpu| {
                if cpu.pc == SHOW_CAPTION {
                    captions.push(ram.string(cpu.regs[A0]));
                    assert_eq!(cpu.regs[A1], 0, "no script owns it");
                } else {
                    assert_eq!([cpu.regs[A0], cpu.regs[A1]], arguments);
                    moves += 1;
                }
            },
        );
        assert_eq!((moves, cpu.regs[RA], console.open_files()), (1, BEFORE_MOVING + 8, 0));
    }
    captions
}

/// In a town, with this card in the first port.
fn in_town(disc: &Disc, card: Option<Card>) -> Console {
    let mut console = disc.console(&[FIELD]);
    start_game(&mut console.ram);
    console.cards[0] = card;
    assert_eq!(walk(&mut console, "town01", 40), [""; 0]);
    console
}

fn saved_card(disc: &Disc) -> Card {
    let mut console = in_town(disc, Some(card(disc, [0, 9])));
    assert_eq!(walk(&mut console, "map01", 40), SAVED);
    console.cards[0].take().unwrap()
}

#[test]
fn the_save_holds_the_state_with_what_the_save_screen_would_add() {
    let disc = Disc::patched(IRONMAN);
    let mut console = in_town(&disc, None);
    console.ram.write(SCENE, b"map01\0\0\0");
    let mut state = console.ram.read(address::STATE, STATE_BYTES).to_vec();
    state.resize(8192, 0);
    let expected = Save(state)
        .with(0, b"SC\x11\x01\x82\x6B\x82\x64\x82\x66\x82\x60\x82\x68\x82\x60")
        .with(0x60, &[0x5F, 0x0B])
        .with(0x428, &[0x40, 0x12, 0, 0, 0xC0, 0x23, 0, 0])
        .with(0x224, &(125u32 * 60).to_le_bytes())
        .with(0x228, &[2, 0, 0, 0, 1, 0, 0xFF, 0, 41, 40])
        .with(0x234, &[6, 0, 0, 0, 0, 0, 0, 0, 8, 0, 1, 0])
        .with(0x244, &[7, 0, 0, 0, 0, 0, 0, 0, 9, 1, 0xFF, 0x0F])
        .with(0x254, b"Noa\0\0\0\0\0\0\0\0\0Val");
    let card = saved_card(&disc);
    assert!(card.file(&format!("{}01", prefix(&disc))) == Some(&expected.0[..]));
}

#[test]
fn it_replaces_the_runs_other_saves_and_a_power_cut_never_leaves_none() {
    let disc = Disc::patched(IRONMAN);
    let (saved, prefix) = (saved_card(&disc), prefix(&disc));
    assert_eq!(loadable(&prefix, &saved), [(1, NEW)]);
    assert_eq!(saved.names(), card(&disc, [1]).names());
    assert_survives_power_cuts(&prefix, &saved);

    // The next autosave clears away whatever the cut left.
    for cut in saved.cut_short().into_iter().step_by(16) {
        let mut console = in_town(&disc, Some(cut));
        assert_eq!(walk(&mut console, "map01", 20), SAVED);
        let card = console.cards[0].take().unwrap();
        assert_eq!((loadable(&prefix, &card).len(), card.names().len()), (1, 4));
    }
}

#[test]
fn with_no_card_or_a_full_or_bad_one_the_player_is_told_and_nothing_is_lost() {
    let disc = Disc::patched(IRONMAN);
    let prefix = prefix(&disc);
    assert_eq!(walk(&mut in_town(&disc, None), "map01", 40), NOT_SAVED);

    let mut full = in_town(&disc, Some(card(&disc, 0..12)));
    assert_eq!(walk(&mut full, "map01", 40), NOT_SAVED);
    assert!(full.cards[0] == Some(card(&disc, 0..12)));

    for flaw in [Flaw::Spoils(0), Flaw::Spoils(63), Flaw::PulledAfter(1), Flaw::PulledAfter(65)] {
        let mut console = in_town(&disc, Some(card(&disc, [2])));
        console.cards[0].as_mut().unwrap().flaw = Some(flaw);
        assert_eq!(walk(&mut console, "map01", 40), NOT_SAVED, "{flaw:?}");
        assert_eq!(loadable(&prefix, console.cards[0].as_ref().unwrap()), [(2, OLD)]);
    }

    // The free block holds a sound save, which a card that drops its writes hands back.
    let mut console = in_town(&disc, Some(saved_card(&disc)));
    console.cards[0].as_mut().unwrap().flaw = Some(Flaw::KeepsOldContent);
    assert_eq!(walk(&mut console, "map01", 40), NOT_SAVED);
    assert_eq!(loadable(&prefix, console.cards[0].as_ref().unwrap()), [(1, NEW)]);
}

#[test]
fn it_saves_once_for_each_entry_and_only_when_the_save_command_would() {
    let disc = Disc::patched(IRONMAN);
    let console = &mut disc.console(&[FIELD]);
    start_game(&mut console.ram);
    console.cards[0] = Some(card(&disc, []));
    assert_eq!(walk(console, "map01", 40), [""; 0], "just loaded");
    assert_eq!(walk(console, "map02", 40), SAVED);

    // A battle loads the overlay again.
    console.ram.write(FIELD.1, &disc.archive.read_all(FIELD.0).unwrap());
    assert_eq!(walk(console, "map02", 40), [""; 0]);
    assert_eq!(walk(console, "deene", 1), [""; 0]);
    console.ram.write(TRANSIENT_FLAGS, &0x0800_0000u32.to_le_bytes());
    assert_eq!(walk(console, "map02", 40), [""; 0], "the menu is locked");
    console.ram.write(TRANSIENT_FLAGS, &0xF7FF_FFFFu32.to_le_bytes());
    assert_eq!(walk(console, "map02", 40), SAVED);
}

#[test]
fn it_goes_to_the_card_that_was_last_loaded_from() {
    let disc = Disc::patched(IRONMAN);
    let mut console = in_town(&disc, Some(card(&disc, [])));
    console.cards[1] = Some(card(&disc, [0]));
    console.ram.write(0x8010_0000, format!("bu10:{}00\0", prefix(&disc)).as_bytes());
    console.run(&mut Console::calling(OPEN, 0x8010_0000, 0x8001), &[Console::CALLER]);
    console.call_bios(0x36, [2, 0, 0]);
    assert_eq!(walk(&mut console, "map03", 40), SAVED);
    let saves = console.cards.map(|card| loadable(&prefix(&disc), &card.unwrap()));
    assert_eq!(saves, [vec![], vec![(1, NEW)]]);
}

#[test]
fn the_summary_says_where_it_saves_and_inspect_lists_the_save() {
    let (disc, run) = Disc::with_run(IRONMAN);
    assert!(notes(&run).contains("ironman: saves by itself only on entering a world map"));
    let folder = Folder::new();
    folder.write("card", saved_card(&disc).bytes());
    assert!(folder.ok("inspect card").contains("Noa level 41, Val level 40; 222 gold; Sol; 2:05"));
}

/// Asserts that legend-of-legaia-re's `save-tool` finds the run's save number 1, and its party.
pub fn assert_save_tool_reads(prefix: &str, card: &Card) {
    let folder = Folder::new();
    folder.write("card.mcr", card.bytes());
    let tool = |command: &str, options: &[&str]| {
        let mut tool = Command::new(path_from("RGPATCH_LEGAIA_SAVE_TOOL"));
        let output = tool.arg(command).arg(folder.path("card.mcr")).args(options).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let name = format!("{prefix}01");
    assert!(tool("saves", &[]).contains(&name));
    let file = card.file(&name).unwrap();
    let block = card.bytes().chunks(8192).position(|block| block == file).unwrap().to_string();
    let party = tool("party", &["--block", &block, "--offset", "0x5C8", "--count", "3"]);
    assert!(party.contains("265") && party.contains("4095"), "Noa's and Vahn's HP: {party}");
}

#[test]
#[ignore = "needs RGPATCH_LEGAIA_SAVE_TOOL"]
fn upstreams_save_tool_reads_an_autosave() {
    let disc = Disc::patched(IRONMAN);
    assert_save_tool_reads(&prefix(&disc), &saved_card(&disc));
}
