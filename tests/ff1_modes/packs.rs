//! Rows from packs, played on the retail ROM.

use machines::ff1::{DEFAULT_PARTY, FinalFantasy, ram};
use machines::nes::{Fast, Nes, Pad};
use rgpatch::Rules;
use rgpatch::rules::Pack;

use crate::ironman::{IMPS, walk_into_town};
use crate::play::{BOSS_RUSH, HEAL, Play, begin, patch, with_pack};
use crate::power_cuts::give_orders;
use crate::support::{self, retail_ff1};

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_example_packs_boss_follows_chaos() {
    let (pack, _) =
        Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pack").as_ref()).unwrap();
    let rules = Rules { packs: vec![pack], ..support::rules(BOSS_RUSH) };
    let mut nes = begin(&patch(retail_ff1(), rules).unwrap(), DEFAULT_PARTY);
    nes.win_stages(14);
    assert_eq!(nes.see("Phantom").value("Battle"), "15 of 15");
    nes.go_on().wait_for_commands().unwrap();
    assert_eq!((nes.enemies()[0].id, nes.hero(0).level), (0x33, 40));
    nes.win();
    assert_eq!(nes.see("VICTORY").value("Won"), "15 of 15");
}

const ARENA: &str = r#"
id = "arena"
name = "Arena"
game = "ff1"
vars = ["wins"]

[on]
new-game = [
  { do = "raise-party", level = 9 },
  { do = "teach", spells = ["warp", "exit"] },
  { do = "menu", text = "hall", choices = [
    { text = "fight", call = "fight" },
    { text = "party", call = "party" },
  ] },
]

[routines]
party = [{ do = "promote" }, { do = "raise-party", level = 40 }, { do = "teach", spells = ["warp", "exit"] }, { do = "party-menu" }]
fight = [
  { do = "battle", against = 0 },
  { do = "add", var = "wins", amount = 1 },
  { do = "autosave" },
  { do = "if", var = "wins", is = ">=", value = 3, call = "champion" },
]
champion = [{ do = "end", outcome = "victory", text = "champion" }]

[text.en]
hall = "Wins {wins}"
fight = "Fight"
party = "Party"
champion = "After {wins} wins and with {gold} gold, the party is the champion of the arena."
"#;

fn arena() -> Fast {
    let rules = with_pack("mode = 'arena'", &[("modes/arena.toml", ARENA)]);
    let mut nes = Fast::new(&patch(retail_ff1(), rules).unwrap());
    nes.start_new_game(DEFAULT_PARTY).unwrap();
    nes
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_packs_mode_loops_counts_and_resumes_inside_a_routine() {
    let mut nes = arena();
    for wins in 0..3 {
        assert_eq!(nes.see("Fight").value("Wins"), wins.to_string());
        nes.pick(0).win();
        if wins == 1 {
            nes.see("Fight").resume();
        }
    }
    nes.see("After 3 wins").see("arena.");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn warp_and_exit_cannot_leave_a_mode() {
    let mut nes = arena();
    nes.see("Fight")
        .pick(1)
        .see("ITEM")
        .pick(1)
        .press(Pad::DOWN)
        .press(Pad::RIGHT)
        .press(Pad::A)
        .see("WARP");
    let charges = nes.hero(3).charges;
    nes.press(Pad::A).see("WARP").pick(1).see("EXIT");
    assert_eq!(nes.hero(3).charges, charges);
    nes.press(Pad::B).see("ITEM").press(Pad::B).see("Fight");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_modifiers_rows_run_in_the_story() {
    let bounty = r#"
        id = "bounty"
        name = "Bounty"
        on.new-game = [{ do = "say", text = "hello" }, { do = "raise-party", level = 5 }]
        on.scene-entry = [{ do = "give", item = "heal" }]
        on.battle-end = [{ do = "say", text = "paid" }, { do = "pay", gold = 1000 }]
        text.en = { hello = "Good hunting!", paid = "A bounty is paid." }
    "#;
    let rules = with_pack("modifiers.bounty = true", &[("bounty.toml", bounty)]);
    let mut nes = Fast::new(&patch(retail_ff1(), rules).unwrap());
    nes.start_new_game(DEFAULT_PARTY).unwrap();
    nes.see("Good hunting").press(Pad::A).wait_for_map().unwrap();
    walk_into_town(&mut nes);
    assert_eq!((nes.item_count(HEAL), nes.hero(0).level), (2, 4));
    let map = nes.peek(ram::MAP);
    nes.force_battle(IMPS);
    nes.win();
    nes.see("A bounty is paid").press(Pad::A).wait_for_map().unwrap();
    assert!(nes.gold() > 1400 && !nes.has_save());
    assert_eq!(nes.peek(ram::MAP), map);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn under_ironman_a_reset_neither_undoes_nor_repeats_a_modifiers_rows() {
    const VARS: u16 = 0x60D9;
    let tally = r#"
        id = "tally"
        name = "Tally"
        vars = ["battles", "scenes", "rounds"]
        on.battle-end = [{ do = "add", var = "battles", amount = 1 }, { do = "goto", routine = "bounty" }]
        on.scene-entry = [{ do = "add", var = "scenes", amount = 1 }]
        on.battle-round = [{ do = "add", var = "rounds", amount = 1 }]
        routines.bounty = [{ do = "pay", gold = 1000 }]
    "#;
    let start = |mode: &str| {
        let rules = format!("mode = '{mode}'; ironman = true; modifiers.tally = true");
        patch(retail_ff1(), with_pack(&rules, &[("tally.toml", tally)])).unwrap()
    };
    let state = |nes: &Fast| (nes.peek_bytes(VARS, 3), nes.gold());
    let fight_with_resets = |nes: &mut Fast, scenes: u8| {
        nes.wait_for_commands().unwrap();
        assert_eq!(state(nes.resume_battle()).0, [0, scenes, 1]);
        give_orders(nes);
        for _ in 0..2 {
            nes.step_until(600, |nes| nes.is_at(0x0C, 0xA169)).unwrap();
            assert_eq!(state(nes).0, [0, scenes, 2]);
            nes.resume_until(0xA169);
        }
        nes.resume_battle().win();
    };

    let mut nes = Fast::new(&start("story"));
    nes.new_game(DEFAULT_PARTY).unwrap();
    nes.resume().wait_for_map().unwrap();
    walk_into_town(&mut nes);
    nes.force_battle(IMPS);
    fight_with_resets(&mut nes, 2);
    nes.wait_for_map().unwrap();
    let won = state(&nes);
    assert!(won.0[..2] == [1, 2] && won.1 > 1400, "{won:?}");
    nes.resume().wait_for_map().unwrap();
    assert_eq!(state(&nes), won);

    let mut rush = begin(&start("boss-rush"), DEFAULT_PARTY);
    fight_with_resets(&mut rush, 1);
    // The first save after the battle, ahead of the intermission's own.
    rush.step_until(600, |nes| nes.peek(0x64B5) == 0).unwrap();
    let mut reset = rush.clone();
    assert_eq!(state(reset.resume().see("Next battle")), state(rush.see("Next battle")));
}
