//! `shard-hunt` and `short-finale`, the two dead ends that are closed, and what New Game+ leaves behind.

use machines::ff1::{DEFAULT_PARTY, FinalFantasy, Outcome, ram, screen_text, shows};
use machines::nes::{Fast, Nes, Pad};
use rgpatch::rules::NewGamePlus;

use crate::party::*;
use crate::play::{give, save_in_a_tent, screenshot, started, taps};
use crate::support::{patched_bytes, retail_ff1, rules};

const TEMPLE: u8 = 0x0C;
const KEY: u8 = 0x05;
const BLACK_ORB: u8 = 0xCA;
const IN_ROOM: u16 = 0x0D;

fn before_the_black_orb(rules: &str) -> Fast {
    let (_, mut nes) = started(rules);
    nes.poke(FLAGS + 3, 0); // the Princess has left
    visit(&mut nes, TEMPLE, BLACK_ORB);
    nes.poke(IN_ROOM, 0x81);
    nes
}

fn step_north(nes: &mut Fast) -> u8 {
    nes.walk(Pad::UP).unwrap();
    nes.wait(30).unwrap();
    nes.wait_for_map().unwrap();
    nes.peek(ram::MAP)
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn enough_shards_and_no_orbs_open_the_last_dungeon() {
    for pace in PACES {
        let mut nes = before_the_black_orb(&format!("seed = 1; {pace}; modifiers.shard-hunt = 12"));
        [LUTE, KEY, 0x12, 0x13, 0x14, 0x15].into_iter().for_each(|item| give(&mut nes, item, 1));
        for (shards, count) in [(0, " 0/12"), (11, "11/12")] {
            nes.poke(SHARDS, shards);
            assert!(talk(&mut nes).contains("Bring 12 SHARDS") && is_present(&nes, BLACK_ORB));
            taps(&mut nes, &[Pad::START, Pad::NONE]);
            screenshot(&mut nes, &format!("shards-{}", &pace[8..12]));
            assert!(shows(&nes, count) && shows(&nes, "SHARDS"), "{}", screen_text(&nes));
            taps(&mut nes, &[Pad::B]);
            nes.wait_for_map().unwrap();
        }
        (0x12..=0x15).for_each(|orb| give(&mut nes, orb, 0));
        nes.poke(SHARDS, 12);
        assert!(talk(&mut nes).contains("is open") && !is_present(&nes, BLACK_ORB));
        nes.poke(SHARDS, 11);
        assert_eq!(step_north(&mut nes), TEMPLE);
        nes.poke(SHARDS, 13);
        assert_eq!(step_north(&mut nes), 0x34);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_short_finale_is_the_plate_and_then_chaos() {
    let new_floors = (1..=3).map(|seed| format!("seed = {seed}; dungeons = true"));
    for rules in PACES.map(String::from).into_iter().chain(new_floors) {
        let mut nes = before_the_black_orb(&format!("{rules}; modifiers.short-finale = true"));
        nes.make_party_strong();
        [LUTE, 0x12, 0x13, 0x14, 0x15].into_iter().for_each(|item| give(&mut nes, item, 1));
        talk(&mut nes);
        assert_eq!(step_north(&mut nes), 0x36);
        screenshot(&mut nes, "finale-plate");
        assert!((0..5).all(|_| step_north(&mut nes) == 0x36), "the plate is in the way");
        taps(&mut nes, &[Pad::START, Pad::NONE, Pad::A, Pad::A, Pad::NONE, Pad::NONE, Pad::A]);
        taps(&mut nes, &[Pad::B, Pad::B]);
        nes.wait_for_map().unwrap();
        assert_eq!(step_north(&mut nes), 0x3B);
        screenshot(&mut nes, "finale-chaos");
        for _ in 0..2 {
            talk(&mut nes);
            step_north(&mut nes);
        }
        talk(&mut nes);
        nes.wait_for_commands().unwrap();
        assert_eq!(nes.peek(ram::FORMATION), 0x7B);
        assert_eq!(nes.fight().unwrap().outcome, Outcome::Won);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_save_keeps_the_story_and_new_game_plus_starts_it_over() {
    let text = format!("{KEY_ITEMS}; modifiers.shard-hunt = 5");
    let (_, mut nes) = started(&text);
    let story = |nes: &Fast| {
        let parts = [(0x6000, 0x10), (0x6012, 1), (0x6021, 0x15), (SHARDS, 3), (FLAGS, 0x100)];
        parts.map(|(address, len)| nes.peek_bytes(address, len))
    };
    let fresh = story(&nes);
    (0..0x100).for_each(|object| nes.poke(FLAGS + object, 0x0F));
    [0x6000, 0x6008, 0x6012, SHARDS].into_iter().for_each(|address| nes.poke(address, 1));
    nes.set_gold(7777);
    let save = save_in_a_tent(&mut nes);
    let played = story(&nes);
    nes.power_cycle();
    nes.continue_game().unwrap();
    nes.wait_for_map().unwrap();
    assert_eq!(story(&nes), played);

    let mut rules = rules(&text);
    rules.new_game_plus = Some(NewGamePlus { save: save[0x400..0x800].to_vec(), keep: None });
    let run = retail_ff1().job(rules).unwrap().run().unwrap();
    let mut nes = Fast::new(&patched_bytes(retail_ff1(), &run));
    nes.set_battery(&save);
    nes.new_game(DEFAULT_PARTY).unwrap();
    assert_eq!((nes.gold(), story(&nes)), (7777, fresh));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_black_orb_lets_nobody_in_who_could_not_finish() {
    let cases = [
        (KEY_ITEMS, "Bring four lit ORBS, the LUTE and the KEY.", &[LUTE, KEY][..]),
        ("modifiers.short-finale = true", "Bring four lit ORBS and the LUTE.", &[LUTE]),
    ];
    for (rules, line, tools) in cases {
        let mut ready = before_the_black_orb(rules);
        let needed = [tools, &[0x12, 0x13, 0x14, 0x15]].concat();
        needed.iter().for_each(|&item| give(&mut ready, item, 1));
        for item in needed {
            let mut nes = ready.clone();
            give(&mut nes, item, 0);
            assert_eq!((&*talk(&mut nes), is_present(&nes, BLACK_ORB)), (line, true));
        }
        talk(&mut ready);
        assert!(!is_present(&ready, BLACK_ORB));
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_canal_can_be_walked_over_and_once_dug_sailed_through() {
    const CANAL: (u8, u8) = (102, 164);
    const SHIP: u8 = 4;
    let (_, outside) = started(&format!("{KEY_ITEMS}; tweaks.encounter-rate = 0"));
    for is_dug in [false, true] {
        for (vehicle, from, pad, to) in
            [(1, (102, 163), Pad::DOWN, (102, 165)), (SHIP, (103, 164), Pad::LEFT, (101, 164))]
        {
            let mut nes = outside.clone();
            nes.poke(0x600C, u8::from(!is_dug));
            [0x42, 0x46].into_iter().for_each(|address| nes.poke(address, vehicle));
            stand_outdoors(&mut nes, from);
            screenshot(&mut nes, &format!("canal-{is_dug}-{vehicle}"));
            nes.walk(pad).unwrap();
            let passes = is_dug || vehicle != SHIP;
            assert_eq!(position(&nes, WORLD_POSITION), if passes { CANAL } else { from });
            nes.walk(pad).unwrap();
            assert_eq!(position(&nes, WORLD_POSITION), if passes { to } else { from });
        }
    }
}
