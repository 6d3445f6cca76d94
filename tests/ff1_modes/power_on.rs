//! Nothing depends on what RAM holds at power-on, or on what a reset leaves in it.

use machines::ff1::{DEFAULT_PARTY, FinalFantasy};
use machines::nes::{Fast, Nes, Pad};

use crate::boss_rush::timed_win;
use crate::ironman::{IMPS, walk_into_town};
use crate::play::{BOSS_RUSH, IRONMAN, Line, Play, rom};
use crate::power_cuts::give_orders;
use crate::resets::{RUNNING_CLOCK, SAVED_CLOCK};
use crate::support::power_on::under_each_fill;

/// The rules that link the most code.
const FAST_AND_FIXED: &str = "pace = 'fast'; fixes = true";

/// Interrupts the game, idles on the title screen and picks CONTINUE.
fn idle_and_continue(nes: &mut Fast, interrupt: fn(&mut Fast)) {
    interrupt(nes);
    nes.wait(60).unwrap();
    if !machines::ff1::shows(nes, "CONTINUE") {
        nes.tap(Pad::START).unwrap();
    }
    nes.see("CONTINUE").wait(600).unwrap();
    nes.fastest_messages().unwrap();
    nes.hold(Pad::A, 4).unwrap();
    nes.set_pad(Pad::NONE);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_boss_rush_clock_does_not_count_the_title_screen() {
    let rom = rom(&format!("{BOSS_RUSH}; {IRONMAN}; {FAST_AND_FIXED}"));
    for interrupt in [Fast::reset, Fast::power_cycle] {
        under_each_fill(&rom, |nes| {
            nes.start_new_game(DEFAULT_PARTY).unwrap();
            nes.see("BOSS RUSH").press(Pad::A).wait_for_commands().unwrap();
            nes.wait(500).unwrap();
            let fought = u64::from(nes.peek_number(RUNNING_CLOCK, 3));
            assert!((500..600).contains(&fought), "{fought}");
            idle_and_continue(nes, interrupt);
            let fought = fought + timed_win(nes);
            let recorded = nes.see("Next battle").peek_number(SAVED_CLOCK, 3);
            assert_eq!(u64::from(recorded), fought);
            recorded
        });
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn boss_rush_is_the_same_from_a_new_cartridge_to_its_records() {
    let (first, last, _) =
        under_each_fill(&rom(&format!("{BOSS_RUSH}; {FAST_AND_FIXED}")), |nes| {
            let records = |nes: &Fast| ["Runs", "Clears", "Most won"].map(|label| nes.value(label));
            nes.start_new_game(DEFAULT_PARTY).unwrap();
            let first = records(nes.see("BOSS RUSH"));
            nes.press(Pad::A).win();
            nes.intermission(Line::Shop).see("What do you need").pick(0).see("Anything else");
            nes.press(Pad::B).intermission(Line::PartyMenu).see("ITEM").press(Pad::B);
            idle_and_continue(nes, Fast::reset);
            nes.go_on().win();
            nes.intermission(Line::GiveUp).see("End this run").pick(1).see("You gave up");
            (first, records(nes), (nes.party(), nes.gold(), nes.value("Time")))
        });
    assert_eq!(
        (first, last),
        (["1", "0", "0"].map(String::from), ["1", "0", "2"].map(String::from))
    );
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_story_is_the_same_with_ironman_and_every_hook() {
    let rules = "seed = 3; preset = 'nightmare'; hardcore = true; \
        modifiers = { day-night = true, boss-awakens = 2, no-revive = true, one-chapter = true }";
    under_each_fill(&rom(&format!("{FAST_AND_FIXED}; {rules}")), |nes| {
        nes.new_game(DEFAULT_PARTY).unwrap();
        nes.make_party_strong();
        walk_into_town(nes);
        idle_and_continue(nes, Fast::reset);
        nes.wait_for_map().unwrap();
        nes.force_battle(IMPS);
        nes.wait_for_commands().unwrap();
        give_orders(nes);
        nes.step_until(600, |nes| nes.is_at(0x0C, 0xA169)).unwrap();
        nes.resume_until(0xA169).win();
        nes.wait_for_map().unwrap();
        let won = (nes.party(), nes.gold());
        nes.power_cycle();
        nes.replace_save(DEFAULT_PARTY);
        nes.wait_for_map().unwrap();
        (won, nes.party())
    });
}
