//! Under ironman, a reset gains nothing and loses nothing that matters.

use machines::ff1::{Bot, DEFAULT_PARTY, Enemy, FinalFantasy, Hero, Order, Turn, ram};
use machines::nes::{Fast, Nes, Pad};

use crate::ironman::{IMPS, walk_into_town};
use crate::play::{Play, at_both_paces, boss_rush, story};

const POSITION: u16 = 0x27;
const FLAGS: u16 = 0x6200;
const FIRST_REWARD: u16 = 0x6BE0;
pub const SAVED_CLOCK: u16 = 0x60D2;
pub const RUNNING_CLOCK: u16 = 0x7FF0;
const WARP_TILE: u8 = 0x40;
const STAIRS_TILE: u8 = 0x80;

/// The EXP and gold of each seat, whether or not its enemy is still there.
fn payout(nes: &Fast) -> Vec<Vec<u8>> {
    (0..9).map(|seat| nes.peek_bytes(FIRST_REWARD + 20 * seat, 4)).collect()
}

/// Runs to the next prompt for orders, or to the battle's result.
fn after_the_round(nes: &mut Fast) -> ([Hero; 4], Vec<Enemy>, [u8; 2], Vec<Vec<u8>>) {
    nes.set_pad(Pad::NONE);
    nes.step_until(20_000, |nes| nes.is_at(0x0C, 0x9455)).unwrap();
    let state = [ram::BATTLE_RNG, ram::BATTLE_RESULT].map(|address| nes.peek(address));
    (nes.party(), nes.enemies(), state, payout(nes))
}

/// Plays a battle, and in each round resets a copy of the machine. Returns the count of rounds.
fn reset_in_every_round(nes: &mut Fast, mut decide: impl FnMut(&Turn) -> Order) -> u32 {
    let mut bot = Bot::default();
    let mut rounds = 0;
    while bot.report().is_none() && rounds < 12 {
        let pad = bot.pad(nes, &mut decide);
        nes.set_pad(pad);
        while !nes.step().unwrap() {
            if !nes.is_at(0x0C, 0xA169) {
                continue;
            }
            rounds += 1;
            let mut seen = nes.clone();
            let expected = after_the_round(&mut seen);
            assert_eq!(after_the_round(seen.resume()), expected, "round {rounds}");
            assert_eq!(after_the_round(seen.resume()), expected, "round {rounds}, again");
        }
    }
    rounds
}

fn a_reset_replays_the_round_and_it_goes_the_same_way(ironman: &str) {
    let stride = if std::env::var_os("RGPATCH_SWEEP").is_some() { 1 } else { 23 };
    let mut start = story(&format!("{ironman}; preset = 'hard'"));
    for slot in 0..4 {
        start.edit_hero(slot, |hero| {
            (hero.hp, hero.max_hp, hero.damage, hero.hit) = (700, 700, 40, 40)
        });
    }
    start.edit_hero(3, |hero| (hero.spells[0], hero.spells[1], hero.spells[8]) = (3, 6, 5));
    start.edit_hero(3, |hero| hero.charges = [9; 8]);
    let mut rounds = 0;
    for formation in (0..=0xFB).step_by(stride) {
        let mut nes = start.clone();
        nes.force_battle(formation);
        let tries_to_run = |turn: &Turn| turn.round.is_multiple_of(3) && turn.hero >= 2;
        rounds += reset_in_every_round(&mut nes, |turn| {
            if tries_to_run(turn) { Order::Run } else { turn.best() }
        });
    }
    println!("{rounds} rounds replayed");
    assert!(rounds > 25);
}

fn so_it_does_in_boss_rush(ironman: &str) {
    let mut nes = boss_rush(ironman, DEFAULT_PARTY);
    for _ in 0..3 {
        assert!(reset_in_every_round(&mut nes, Turn::best) > 0);
        let gold = nes.see("Next battle").gold();
        assert_eq!(nes.resume().see("Next battle").gold(), gold, "the purse is paid once");
        nes.go_on();
    }
}

fn a_reset_meets_the_same_encounter_and_keeps_what_was_won(ironman: &str) {
    let mut nes = story(ironman);
    nes.make_party_strong();
    let next_encounter = |nes: &mut Fast| {
        let mut steps =
            [Pad::LEFT; 3].into_iter().chain([Pad::LEFT, Pad::RIGHT].into_iter().cycle());
        let walked =
            steps.position(|pad| nes.walk(pad).is_ok() && nes.peek(ram::TILE_ACTION + 1) != 0);
        (walked, nes.peek(ram::FORMATION), nes.peek_bytes(POSITION, 2))
    };
    let mut reset = nes.clone();
    let met = next_encounter(&mut nes);
    reset.power_cycle();
    reset.poke_bytes(0xF5, &[0x33, 0x80, 0x77]);
    reset.continue_game().unwrap();
    reset.wait_for_map().unwrap();
    assert_eq!(next_encounter(&mut reset), met);

    // The screen is still flashing.
    nes.wait(10).unwrap();
    nes.clone().resume_battle();
    nes.win();
    nes.wait_for_map().unwrap();
    let won = (nes.party(), nes.gold(), met.2);
    assert!(won.1 > 400);
    nes.resume().wait_for_map().unwrap();
    assert_eq!((nes.party(), nes.gold(), nes.peek_bytes(POSITION, 2)), won);
}

/// Takes the tile that the game would: `action` and its argument.
fn take(nes: &mut Fast, action: u8, argument: u8) -> Vec<u8> {
    nes.poke_bytes(ram::TILE_ACTION, &[action, argument]);
    nes.wait(20).unwrap();
    nes.wait_for_map().unwrap();
    whereabouts(nes)
}

fn whereabouts(nes: &Fast) -> Vec<u8> {
    match nes.peek(ram::MAP_FLAGS) & 1 {
        0 => nes.peek_bytes(POSITION, 2),
        _ => [nes.peek_bytes(POSITION, 4), nes.peek_bytes(ram::MAP, 2)].concat(),
    }
}

/// Each place on the way back to the overworld.
fn way_out(nes: &mut Fast) -> Vec<Vec<u8>> {
    let mut places = vec![whereabouts(nes)];
    while nes.peek(ram::MAP_FLAGS) & 1 == 1 {
        places.push(take(nes, WARP_TILE, 0));
    }
    places
}

fn a_reset_is_no_way_out_of_a_dungeon(ironman: &str) {
    const MARSH_CAVE: u8 = 0x80 | 0x17;
    let mut nes = story(ironman);
    nes.make_party_strong();
    take(&mut nes, 0, MARSH_CAVE);
    for stairs in 2..6 {
        take(&mut nes, STAIRS_TILE, stairs);
    }
    let expected = way_out(&mut nes.clone());
    assert_eq!(expected.len(), 6);
    nes.resume().wait_for_map().unwrap();
    assert_eq!(way_out(&mut nes.clone()), expected);

    nes.force_battle(IMPS);
    nes.wait_for_commands().unwrap();
    nes.resume_battle().win();
    nes.wait_for_map().unwrap();
    assert_eq!(way_out(&mut nes.clone()), expected);

    // The longest history that the game keeps, as teleports in a circle make it.
    (0..45).for_each(|stairs| drop(take(&mut nes, STAIRS_TILE, stairs)));
    let expected = way_out(&mut nes.clone());
    assert!(expected.len() > 15);
    nes.force_battle(IMPS);
    nes.win();
    nes.wait_for_map().unwrap();
    nes.resume().wait_for_map().unwrap();
    assert_eq!(way_out(&mut nes), expected);
}

fn a_reset_neither_skips_nor_deletes_a_boss_that_vanishes_before_its_fight(ironman: &str) {
    const TEMPLE_OF_FIENDS: u8 = 0x80 | 0x0D;
    const GARLAND: u16 = 2;
    let mut nes = story(ironman);
    nes.make_party_strong();
    take(&mut nes, 0, TEMPLE_OF_FIENDS);
    // Straight up the hall, through the door, to Garland.
    while nes.peek(FLAGS + GARLAND) & 1 == 1 {
        nes.walk(Pad::UP).unwrap();
        if nes.peek(ram::TILE_ACTION) & 0x20 != 0 {
            nes.win();
            nes.wait_for_map().unwrap();
        }
        nes.press(Pad::A).wait(60).unwrap();
        if nes.peek(FLAGS + GARLAND) & 1 == 1 {
            nes.press(Pad::A).wait(60).unwrap();
        }
        assert!(nes.frames() < 50_000, "Garland was not reached");
    }
    let mut talking = nes.clone();
    talking.resume().wait_for_map().unwrap();
    assert_eq!(talking.peek(FLAGS + GARLAND) & 1, 1, "he is there again");

    nes.press(Pad::A).wait_for_commands().unwrap();
    nes.resume_battle();
    assert_eq!(nes.enemies()[0].id, 0x69);
    nes.win();
    nes.wait_for_map().unwrap();
    nes.resume().wait_for_map().unwrap();
    assert_eq!((nes.peek(FLAGS + GARLAND) & 1, nes.peek(ram::MAP)), (0, 12));
}

fn a_town_looks_the_same_after_a_reset(ironman: &str) {
    let mut nes = story(ironman);
    walk_into_town(&mut nes);
    nes.force_battle(IMPS);
    nes.make_party_strong();
    nes.win();
    nes.wait_for_map().unwrap();
    let tiles = nes.tiles();
    nes.resume().wait_for_map().unwrap();
    assert_eq!(nes.tiles(), tiles);
}

fn a_reset_at_sea_or_at_an_inn_stays_there(ironman: &str) {
    const VEHICLE: u16 = 0x42;
    const NEXT_VEHICLE: u16 = 0x46;
    const SHIP: u8 = 4;
    const SHOP: u16 = 0x50;
    let mut nes = story(ironman);
    nes.make_party_strong();
    let mut sailor = nes.clone();
    sailor.poke_bytes(POSITION, &[10, 200]);
    sailor.poke(NEXT_VEHICLE, SHIP);
    sailor.wait(2).unwrap();
    sailor.force_battle(IMPS);
    sailor.wait_for_commands().unwrap();
    sailor.resume_battle().win();
    sailor.wait_for_map().unwrap();
    sailor.resume().wait_for_map().unwrap();
    assert_eq!((sailor.peek(VEHICLE), whereabouts(&sailor)), (SHIP, vec![10, 200]));

    walk_into_town(&mut nes);
    let expected = way_out(&mut nes.clone());
    nes.poke_bytes(SHOP, &[1, 51]);
    nes.wait(120).unwrap();
    for _ in 0..2 {
        nes.press(Pad::A).wait(200).unwrap();
    }
    nes.resume().wait_for_map().unwrap();
    assert_eq!((nes.gold(), way_out(&mut nes)), (400 - 30, expected));
}

fn enemies_that_fled_pay_nothing_after_a_reset(ironman: &str) {
    const TIMID_IMPS: u8 = 0x80;
    let mut nes = story(ironman);
    nes.make_party_strong();
    nes.edit_hero(0, |hero| hero.level = 24);
    nes.force_battle(TIMID_IMPS);
    nes.wait_for_commands().unwrap();
    nes.enemies().iter().for_each(|enemy| nes.set_enemy_hp(enemy.slot, 3000));
    let paying = |nes: &Fast| payout(nes).iter().filter(|reward| **reward != [0; 4]).count();
    let at_first = paying(&nes);
    let mut bot = Bot::default();
    let mut resets = Vec::new();
    while bot.report().is_none() {
        let pad = bot.pad(&nes, &mut Turn::attack);
        nes.set_pad(pad);
        while !nes.step().unwrap() {
            if nes.is_at(0x0C, 0xA169) && paying(&nes) < at_first {
                resets.push(nes.clone());
            }
        }
    }
    assert!(!resets.is_empty(), "no round began after an enemy had fled");
    for mut reset in resets {
        assert_eq!(after_the_round(reset.clone().resume()), after_the_round(&mut reset));
    }
}

fn a_reset_does_not_rewind_the_clock(ironman: &str) {
    let clock = |nes: &Fast| nes.peek_number(SAVED_CLOCK, 3);
    let mut nes = boss_rush(ironman, DEFAULT_PARTY);
    nes.wait_for_commands().unwrap();
    // Ahead of the first orders, and then of later ones.
    for _ in 0..2 {
        nes.wait(1000).unwrap();
        let before = nes.peek_number(RUNNING_CLOCK, 3);
        assert!(before >= clock(&nes) + 1000);
        nes.power_cycle();
        nes.to_title().unwrap();
        nes.resume_until(0x9327);
        assert_eq!(clock(&nes), before);
        nes.wait(100).unwrap();
        crate::power_cuts::give_orders(&mut nes);
        nes.step_until(60, |nes| nes.is_at(0x0C, 0xA169)).unwrap();
        nes.set_pad(Pad::NONE);
    }

    let fought = nes.peek_number(RUNNING_CLOCK, 3);
    nes.resume_battle().win();
    assert!(clock(nes.see("Next battle")) > fought);

    // The next run owes nothing to this one.
    nes.power_cycle();
    nes.replace_save(DEFAULT_PARTY);
    nes.see("BOSS RUSH").set_pad(Pad::A);
    nes.step_until(600, |nes| nes.is_at(0x0C, 0x9306)).unwrap();
    nes.resume_until(0x9327);
    assert_eq!(clock(&nes), 0);
}

at_both_paces!(
    a_reset_replays_the_round_and_it_goes_the_same_way,
    so_it_does_in_boss_rush,
    a_reset_meets_the_same_encounter_and_keeps_what_was_won,
    a_reset_is_no_way_out_of_a_dungeon,
    a_reset_neither_skips_nor_deletes_a_boss_that_vanishes_before_its_fight,
    a_town_looks_the_same_after_a_reset,
    a_reset_at_sea_or_at_an_inn_stays_there,
    enemies_that_fled_pay_nothing_after_a_reset,
    a_reset_does_not_rewind_the_clock,
);
