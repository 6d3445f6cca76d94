//! The power fails at every instruction of a save.

use std::collections::HashSet;

use machines::ff1::{Bot, DEFAULT_PARTY, FinalFantasy, Turn};
use machines::nes::{Fast, Nes, Pad};

use crate::ironman::IMPS;
use crate::play::{Play, SAVE, at_both_paces, boss_rush, story};

const BOOT_HOOK_DONE: u16 = 0xC017;
const SNAPSHOT: std::ops::Range<usize> = 0xE00..0xF00;
const BACKUP: std::ops::Range<usize> = 0x1000..0x1400;

/// What outlives a boot: the save, and the battle's snapshot and the backup if it has them.
fn kept(battery: &[u8], is_mode: bool) -> Vec<u8> {
    let backup = if is_mode { &battery[BACKUP] } else { &[] };
    [&battery[SAVE], &battery[SNAPSHOT], backup].concat()
}

/// The battery after each instruction that changes it, until `done`.
pub fn batteries_until(nes: &mut Fast, mut done: impl FnMut(&Fast) -> bool) -> Vec<Vec<u8>> {
    let mut batteries = vec![nes.battery()];
    let deadline = nes.frames() + 100;
    while !done(nes) {
        assert!(nes.frames() < deadline);
        nes.step().unwrap();
        let battery = nes.battery();
        if batteries.last() != Some(&battery) {
            batteries.push(battery);
        }
    }
    batteries
}

/// Boots with `battery`, up to where the game itself takes over. Returns each state on the way.
fn boot(nes: &Fast, battery: &[u8], watch: bool) -> Vec<Vec<u8>> {
    let mut nes = nes.clone();
    nes.set_battery(battery);
    nes.power_cycle();
    let booted = |nes: &Fast| nes.cpu.pc == BOOT_HOOK_DONE;
    if watch {
        return batteries_until(&mut nes, booted);
    }
    nes.step_until(10, booted).unwrap();
    vec![nes.battery()]
}

/// A cut at any instruction until `done` must leave the old save or the new one, and so must a
/// second cut while boot finishes the copy.
fn cut_everywhere(nes: &mut Fast, is_mode: bool, done: impl FnMut(&Fast) -> bool) {
    let batteries = batteries_until(nes, done);
    let (old, new) = (kept(&batteries[0], is_mode), kept(&nes.battery(), is_mode));
    assert_ne!(old, new, "nothing was saved");
    let after = |battery: &Vec<u8>| kept(&boot(nes, battery, false)[0], is_mode);
    let results: Vec<bool> = batteries
        .iter()
        .map(|battery| {
            let result = after(battery);
            assert!(result == old || result == new, "a cut left neither save");
            result == new
        })
        .collect();
    assert!(results.is_sorted(), "the save changes once, from old to new");
    let marked = &batteries[results.iter().position(|&is_new| is_new).unwrap()];
    assert_eq!(kept(marked, is_mode), old, "the copy has not begun");
    assert!(boot(nes, marked, true).iter().all(|battery| after(battery) == new));
}

fn on_entering_a_scene(ironman: &str) {
    let mut nes = story(ironman);
    nes.set_gold(777);
    nes.make_party_strong();
    nes.poke(machines::ff1::ram::TILE_ACTION + 1, 0x81);
    nes.step_until(300, |nes| nes.is_at(0x0F, 0xCFC0)).unwrap();
    cut_everywhere(&mut nes, false, |nes| nes.is_at(0x0F, 0xCF37));
    assert_eq!(nes.resume().gold(), 777);
}

/// Gives the orders of a round, and stops before they are saved.
pub fn give_orders(nes: &mut Fast) {
    Bot::default().give_orders(nes, Turn::attack).unwrap();
}

fn in_a_battle(ironman: &str) {
    let mut in_story = story(ironman);
    in_story.force_battle(IMPS);
    for (mut nes, is_mode) in [(in_story, false), (boss_rush(ironman, DEFAULT_PARTY), true)] {
        for _ in 0..2 {
            give_orders(&mut nes);
            cut_everywhere(&mut nes, is_mode, |nes| nes.is_at(0x0C, 0xA169));
        }
    }
}

fn while_a_save_is_loaded(ironman: &str) {
    let mut nes = story(ironman);
    let saved = nes.battery()[SAVE].to_vec();
    nes.power_cycle();
    nes.to_title().unwrap();
    nes.set_pad(Pad::A);
    nes.step_until(60, |nes| nes.is_at(0x0E, 0xA214)).unwrap();
    for battery in batteries_until(&mut nes, |nes| nes.is_at(0x0F, 0xC0BA)) {
        assert_eq!(boot(&nes, &battery, false)[0][SAVE], saved);
    }
}

fn while_a_clear_is_recorded_it_counts_exactly_once(ironman: &str) {
    let mut nes = boss_rush(&format!("{ironman}; modifiers.one-chapter = true"), DEFAULT_PARTY);
    nes.win_stages(4);
    nes.go_on().win();
    nes.set_pad(Pad::NONE);
    nes.step_until(60, |nes| nes.is_at(0x0C, 0x933A)).unwrap();
    // The save that follows the battle is covered above.
    nes.step_until(60, |nes| nes.peek(0x64B5) == 0 && nes.peek(0x60FE) == 0).unwrap();
    let frame = nes.frames();
    let batteries = batteries_until(&mut nes, |nes| nes.frames() > frame);
    let outside_live: HashSet<_> =
        batteries.iter().map(|battery| battery[SAVE.start..].to_vec()).collect();
    assert!(outside_live.len() > 10);
    for battery in batteries {
        let mut nes = nes.clone();
        nes.set_battery(&battery);
        if nes.has_save() {
            nes.resume().see("VICTORY");
        }
        nes.power_cycle();
        nes.start_new_game(DEFAULT_PARTY).unwrap();
        nes.see("BOSS RUSH");
        assert_eq!(["Runs", "Clears", "Most won"].map(|label| nes.value(label)), ["2", "1", "5"]);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_mode_falls_back_on_its_backup_when_the_save_is_damaged() {
    let mut nes = boss_rush("", DEFAULT_PARTY);
    nes.win();
    let gold = nes.see("Next battle").gold();
    for address in [0x641C, 0x64B0, 0x64FE, 0x650A, 0x67F0] {
        let mut nes = nes.clone();
        nes.poke(address, nes.peek(address) ^ 0x10);
        assert_eq!(nes.resume().see("Pirates").gold(), gold);
    }
}

at_both_paces!(
    on_entering_a_scene,
    in_a_battle,
    while_a_save_is_loaded,
    while_a_clear_is_recorded_it_counts_exactly_once,
);
