//! Every new screen, on the emulator that has the real console's timing.

use machines::ff1::{DEFAULT_PARTY, FinalFantasy, Order};
use machines::nes::{Console, Fast, Nes, Pad, Picture};

use crate::play::{BOSS_RUSH, Line, Play, boss_rush, rom};

/// Saves the pictures as one sheet, for a person to look at.
pub fn keep(name: &str, pictures: &[Picture]) {
    let path = format!("{}/ff1-modes-{name}.png", env!("CARGO_TARGET_TMPDIR"));
    Picture::sheet(pictures, 4).save_png(path).unwrap();
}

/// Picks a line, with time for the screen to change.
fn pick(nes: &mut impl Nes, line: usize) {
    (0..line).for_each(|_| nes.tap(Pad::DOWN).unwrap());
    nes.tap(Pad::A).unwrap();
    nes.wait(60).unwrap();
}

/// The pictures on the way from the title screen of a saved run to its end.
fn tour(nes: &mut impl Nes) -> Vec<Picture> {
    let mut pictures = Vec::new();
    nes.to_title().unwrap();
    for line in [1, 0, 0, 1, 2, 0, 2, 1, 3] {
        pick(nes, line);
        pictures.push(nes.picture());
    }
    nes.tap(Pad::B).unwrap();
    nes.wait(60).unwrap();
    for line in [4, 1] {
        pick(nes, line);
        pictures.push(nes.picture());
    }
    pictures
}

/// Where a picture is brighter than a window's ground. The machines' palettes differ a little.
fn shapes(picture: &Picture) -> Vec<bool> {
    picture.pixels.iter().map(|pixel| pixel.iter().all(|&channel| channel > 200)).collect()
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_screens_are_drawn_within_the_consoles_vertical_blank() {
    for language in ["en", "es"] {
        let rom = rom(&format!("{BOSS_RUSH}; language = '{language}'"));
        let mut player = Fast::new(&rom);
        player.start_new_game(DEFAULT_PARTY).unwrap();
        player.wait(60).unwrap();
        let welcome = player.picture();
        player.press(Pad::A).win();
        player.wait(60).unwrap();

        let (mut fast, mut console) = (Fast::new(&rom), Console::new(&rom));
        fast.set_battery(&player.battery());
        console.set_battery(&player.battery());
        let (untimed, timed) = (tour(&mut fast), tour(&mut console));
        for (index, (untimed, timed)) in untimed.iter().zip(&timed).enumerate() {
            assert!(shapes(timed).contains(&true), "screen {index} is blank");
            assert!(shapes(untimed) == shapes(timed), "screen {index} differs in {language}");
        }
        keep(language, &[timed, vec![welcome]].concat());
    }
}

/// The counter sits in the frame interrupt, which the game leaves off while it is busy.
#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_clock_is_within_one_percent_on_a_timed_console() {
    for (pace, least) in [("retail", 1000), ("fast", 500)] {
        let (counted, fought) =
            clocked(&rom(&format!("{BOSS_RUSH}; ironman = true; pace = '{pace}'")));
        println!("at the {pace} pace the clock counted {counted} of {fought} frames");
        assert!(fought > least && counted.abs_diff(fought) * 100 < fought);
    }
}

/// The frames that the clock counts in the first battle, and those that pass.
fn clocked(rom: &[u8]) -> (u64, u64) {
    let mut nes = Console::new(rom);
    nes.start_new_game(DEFAULT_PARTY).unwrap();
    nes.wait(60).unwrap();
    nes.tap(Pad::A).unwrap();
    let clock = |nes: &Console| u64::from(nes.peek_number(crate::resets::RUNNING_CLOCK, 3));
    let mut bot = machines::ff1::Bot::default();
    let (mut first, mut last) = (None, 0);
    while bot.report().is_none() {
        let (pad, before) = (bot.pad(&nes, &mut machines::ff1::Turn::attack), clock(&nes));
        nes.frame(pad).unwrap();
        if clock(&nes) != before {
            last = nes.frames();
            first.get_or_insert(last - 1);
        }
    }
    (clock(&nes), last - first.unwrap())
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn each_boss_has_a_backdrop_and_each_ending_its_screen() {
    let mut nes = boss_rush("", DEFAULT_PARTY);
    let mut pictures = Vec::new();
    for stage in 0..14 {
        if stage > 0 {
            nes.go_on();
        }
        nes.wait_for_commands().unwrap();
        pictures.push(nes.picture());
        if stage == 5 {
            let mut lost = nes.clone();
            lost.fight_with(|_| Order::Run).unwrap();
            pictures.push(lost.see("Beaten by Kary").picture());
        }
        nes.win();
    }
    pictures.push(nes.see("VICTORY").picture());
    keep("stages", &pictures);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn ailments_a_resumed_battle_a_refusal_and_another_games_save_are_shown() {
    let mut nes = boss_rush("hardcore = true", DEFAULT_PARTY);
    nes.win();
    nes.see("Next battle");
    for (slot, ailments, hp) in [(1, 1, 0), (2, 2, 70), (3, 3, 9)] {
        nes.edit_hero(slot, |hero| (hero.ailments, hero.hp) = (ailments, hp));
    }
    nes.intermission(Line::Shop).see("Leave").press(Pad::B);
    let mut pictures = vec![nes.see("Fallen").see("Stone").see("Poison").picture()];

    pictures.push(nes.intermission(Line::NextBattle).see("Fight on").picture());
    nes.pick(1);
    let mut bot = machines::ff1::Bot::default();
    while nes.enemies().len() != 5 || bot.outcome().is_some() {
        let pad = bot.pad(&nes, &mut machines::ff1::Turn::attack);
        nes.frame(pad).unwrap();
        assert!(nes.frames() < 100_000);
    }
    nes.wait_for_commands().unwrap();
    let before = (nes.tiles()[..18].to_vec(), nes.enemies());
    nes.resume_battle();
    assert_eq!((nes.tiles()[..18].to_vec(), nes.enemies()), before);
    pictures.push(nes.picture());
    pictures.push(nes.wait(20).map(|()| nes.pick(2).see("Nothing").picture()).unwrap());

    for language in ["en", "es"] {
        let mut other = Fast::new(&rom(&format!("{BOSS_RUSH}; language = '{language}'")));
        other.set_battery(&nes.battery());
        pictures.push(other.resume().see("NEW GAME").picture());
    }
    keep("states", &pictures);
}
