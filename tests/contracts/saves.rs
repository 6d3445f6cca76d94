//! Power cuts, damaged copies and rollbacks.

use std::ops::Range;

use machines::ff1::{Bot, FinalFantasy, Turn};
use machines::nes::{BATTERY_START, Nes, Pad};
use rayon::prelude::*;

use crate::company::{Company, Phase};
use crate::player::{Hub, Player};
use crate::upkeep::{BRIEF, RICH, WAIT};

const ACTIVE: u16 = 0x6400;
const BACKUP: u16 = 0x7000;
const COPY_LEN: usize = 0x400;
const ROUND: u16 = 0x6330;
/// What booting reads of battery RAM: the live pages and the save, a battle's snapshot and the
/// backup. The rest is scratch, which [`resumed`] fills with noise.
const KEPT: [Range<usize>; 3] = [0..0x800, 0xE00..0xF00, 0x1000..0x1400];
/// While the live pages are marked, a save is under way, and booting finishes its snapshot from
/// the battle's own RAM.
const LIVE_MARK: (usize, u8) = (0xFE, 0x55);
const BATTLE: Range<usize> = 0x800..0xD00;

/// What a player has: the company, and in a battle everyone's HP.
type Standing = (Company, Vec<u16>);

fn standing(player: &Player) -> Standing {
    let company = player.company();
    let heroes = player.nes.party().map(|hero| hero.hp);
    let hp = heroes.into_iter().chain(player.nes.enemies().iter().map(|enemy| enemy.hp)).collect();
    let hp = if company.phase == Phase::Battle { hp } else { Vec::new() };
    (company, hp)
}

fn kept(battery: &[u8]) -> Vec<u8> {
    KEPT.map(|range| &battery[range]).concat()
}

fn resumed(player: &Player, battery: &[u8]) -> Standing {
    let mut player = player.clone();
    let is_saving = battery[LIVE_MARK.0] == LIVE_MARK.1;
    let noise = |(at, &byte): (usize, &u8)| {
        let is_read =
            KEPT.iter().any(|range| range.contains(&at)) || is_saving && BATTLE.contains(&at);
        if is_read { byte } else { at as u8 | 0x21 }
    };
    player.nes.set_battery(&battery.iter().enumerate().map(noise).collect::<Vec<_>>());
    player.reboot();
    standing(&player)
}

/// Runs `step` an instruction at a time with the buttons of `pad`, until `done` holds at a frame.
/// A cut after any instruction must resume as a cut before the first or after the last.
fn cut_everywhere(
    name: &str,
    player: &mut Player,
    mut pad: impl FnMut(&Player) -> Pad,
    mut done: impl FnMut(&Player) -> bool,
) {
    let mut batteries = vec![player.nes.battery()];
    let (mut last, mut instructions) = (kept(&batteries[0]), 0);
    while !done(player) {
        let held = pad(player);
        player.nes.set_pad(held);
        loop {
            let frame_ended = player.nes.step().unwrap();
            instructions += 1;
            // Instructions that leave these bytes alone all resume alike.
            let battery = player.nes.battery_ram();
            if KEPT
                .iter()
                .scan(0, |at, range| Some((std::mem::replace(at, *at + range.len()), range)))
                .any(|(at, range)| battery[range.clone()] != last[at..][..range.len()])
            {
                last = kept(battery);
                batteries.push(battery.to_vec());
            }
            if frame_ended {
                break;
            }
        }
    }
    let states: Vec<_> = batteries.par_iter().map(|battery| resumed(player, battery)).collect();
    let (before, after) = (&states[0], &states[states.len() - 1]);
    let turn = states.iter().position(|state| state != before).unwrap_or(states.len());
    for (cut, state) in states.iter().enumerate().skip(turn) {
        assert_eq!(state, after, "{name}, cut {cut}");
    }
    assert!(batteries.len() > 10, "{name} wrote nothing");
    let side = if before == after { "resumes alike throughout" } else { "turns once" };
    println!("{name}: {instructions} instructions, {} different batteries, {side}", states.len());
}

/// Cuts the step that pressing A makes, up to the next screen.
fn cut_a_press(name: &str, player: &mut Player) {
    let (revision, mut left) = (player.company().revision, false);
    player.nes.wait(2).unwrap();
    cut_everywhere(
        name,
        player,
        |player| if player.is_listening() { Pad::A } else { Pad::NONE },
        |player| {
            left |= !player.is_listening();
            left && player.is_listening()
        },
    );
    assert!(player.company().revision > revision, "{name} is no step");
    assert_eq!(resumed(player, &player.nes.battery()), standing(player), "{name}");
}

/// Fights until the last blow, then cuts what follows, up to the report.
fn cut_the_settlement(
    name: &str,
    player: &mut Player,
    mut decide: impl FnMut(&Turn) -> machines::ff1::Order,
) {
    let mut bot = Bot::default();
    while bot.outcome().is_none() {
        let pad = bot.pad(&player.nes, &mut decide);
        player.nes.frame(pad).unwrap();
    }
    cut_everywhere(name, player, |player| bot.pad(&player.nes, &mut decide), Player::is_listening);
    assert_eq!(resumed(player, &player.nes.battery()), standing(player), "{name}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_power_cut_in_any_market_step_leaves_it_done_or_not_done() {
    let player = &mut Player::start("seed = 2", RICH);
    player.set_out(1);
    player.fight(|turn| if turn.round < 3 { WAIT } else { turn.best() });
    cut_a_press("leaving a victory's report", player);
    for entry in [Hub::Rest, Hub::Potion, Hub::Refresh] {
        player.point_at(entry as usize);
        cut_a_press(&format!("{entry:?}"), player);
    }
    player.open(Hub::Recruits);
    player.press(Pad::A);
    cut_a_press("hiring", player);
    player.back();
    player.buy(0, None);
    player.open(Hub::Equipment);
    player.pick(1);
    player.pick(5);
    cut_a_press("buying", player);
    player.pick(player.offers().len());
    player.press(Pad::A);
    cut_a_press("selling", player);
    player.back();
    player.back();
    player.open(Hub::Company);
    player.pick(0);
    player.pick(1);
    cut_a_press("changing gear", player);
    player.point_at(6);
    cut_a_press("best gear", player);
    player.pick(0);
    player.point_at(4);
    cut_a_press("moving", player);
    player.pick(4);
    player.pick(7);
    player.point_at(1);
    cut_a_press("dismissing", player);
    player.back();
    player.open(Hub::Disband);
    player.point_at(1);
    cut_a_press("disbanding", player);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_power_cut_in_a_battle_cannot_undo_a_round_a_defeat_or_a_victory() {
    let player = &mut Player::start("seed = 3", RICH);
    player.open(Hub::SetOut);
    player.pick(2);
    player.nes.wait(2).unwrap();
    let start = player.nes.frames();
    cut_everywhere("setting out", player, |_| Pad::A, |player| player.nes.frames() > start + 60);
    let (mut bot, mut frames_into_round) = (Bot::default(), 0);
    let round = |player: &Player| player.nes.peek(ROUND);
    cut_everywhere(
        "a round",
        &mut player.clone(),
        |player| bot.pad(&player.nes, &mut Turn::best),
        |player| {
            frames_into_round += u32::from(round(player) > 0);
            frames_into_round > 200
        },
    );
    cut_the_settlement("a victory", &mut player.clone(), Turn::best);
    cut_the_settlement("a defeat", player, |_| WAIT);
    cut_a_press("recovering", player);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_power_cut_writes_a_record_and_signs_a_contract_once_or_not_at_all() {
    let player = &mut Player::start("seed = 1", BRIEF);
    player.play_until(|player| {
        (player.company().phase, player.company().market) == (Phase::Debrief, 1)
    });
    cut_a_press("writing the Record", player);
    assert_eq!((player.company().cleared, player.company().renown), (1, 14));
    cut_a_press("opening the next Contract", player);
    player.found_another();
    cut_a_press("signing with a new company", player);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_same_orders_have_the_same_result_however_long_they_take() {
    let mut player = Player::start("seed = 6", "");
    player.set_out(2);
    let mut dawdler = player.clone();
    dawdler.nes.wait(37).unwrap();
    dawdler.reboot();
    dawdler.nes.wait(11).unwrap();
    assert_eq!(player.fight(Turn::best).orders, dawdler.fight(Turn::best).orders);
    assert_eq!(player.company(), dawdler.company());
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn damage_to_either_copy_or_an_older_one_in_its_place_changes_nothing() {
    let mut player = Player::start("seed = 3", RICH);
    let older = player.nes.peek_bytes(ACTIVE, COPY_LEN);
    player.set_out(2);
    player.fight(|_| WAIT);
    let (battery, now) = (player.nes.battery(), standing(&player));
    for copy in [ACTIVE, BACKUP].map(|address| usize::from(address - BATTERY_START)) {
        (0..COPY_LEN).into_par_iter().for_each(|at| {
            let mut damaged = battery.clone();
            damaged[copy + at] ^= 1 << (at % 8);
            assert_eq!(resumed(&player, &damaged), now, "byte {at:X} of the copy at {copy:X}");
        });
        let mut rolled_back = battery.clone();
        rolled_back[copy..][..COPY_LEN].copy_from_slice(&older);
        assert_eq!(resumed(&player, &rolled_back), now, "the copy at {copy:X} rolled back");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn an_older_copy_cannot_undo_a_round() {
    let mut player = Player::start("seed = 3", RICH);
    player.set_out(2);
    let mut bot = Bot::default();
    for round in 1..=2 {
        let older = player.nes.peek_bytes(ACTIVE, COPY_LEN);
        while player.nes.peek(ROUND) < round {
            let pad = bot.pad(&player.nes, &mut |_: &Turn| WAIT);
            player.nes.frame(pad).unwrap();
        }
        let battery = player.nes.battery();
        let now = resumed(&player, &battery);
        for copy in [ACTIVE, BACKUP].map(|address| usize::from(address - BATTERY_START)) {
            let mut rolled_back = battery.clone();
            rolled_back[copy..][..COPY_LEN].copy_from_slice(&older);
            assert_eq!(resumed(&player, &rolled_back), now, "round {round}, copy at {copy:X}");
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn another_seeds_save_is_neither_loaded_nor_inherited() {
    let mut first = Player::start("seed = 1", BRIEF);
    first.play_until(|player| player.company().cleared == 1);
    let mut other = Player::power_on("seed = 2", BRIEF, machines::nes::Fast::new);
    other.nes.set_battery(&first.nes.battery());
    other.nes.continue_game().unwrap();
    other.nes.wait(100).unwrap();
    other.sees("not from this run");
    assert_eq!(other.nes.peek_bytes(ACTIVE, COPY_LEN), first.nes.peek_bytes(ACTIVE, COPY_LEN));
    other.found_another();
    other.sees("Renown 0 a 1 Open");
}

/// Version 1, field by field. Never change its fields: players' saves hold these bytes.
#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_company_saved_in_version_1_still_opens() {
    let name = [0x8B, 0xB2, 0xFF, 0xFF];
    let (white_mage, level, exp, wounds, silver_hammer, cloth) = (5, 12, 77, 9, 18, 41);
    let fields: [(u16, &[u8]); 10] = [
        (0x6004, &[1, 14, 0]),  // cleared, Renown
        (0x6008, &[15, 33, 0]), // Market, credit
        (0x601C, &[210, 4]),    // coin
        (0x6022, &[2]),         // Iron Skins
        (0x6039, &[7]),         // potions
        (0x6052, &[3]),         // wooden staffs in the stash
        (0x6127, &name),        // the first Record
        (0x612B, &[1, 4, 11, 9]),
        (
            0x6200,
            &[&[white_mage][..], &name, &[level, exp, 0, wounds, 0, silver_hammer, cloth]].concat(),
        ),
        (0x620F, &[2]), // first-level charges spent
    ];
    let mut player = Player::start("seed = 1", "rounds = 12");
    assert_eq!(player.nes.peek(0x6000), 1);
    fields.iter().for_each(|(address, bytes)| player.nes.poke_bytes(*address, bytes));
    player.swap(1, 9);
    player.reboot();
    player.sees("Greenmarch 2 Round 3/12");
    player.sees("Coin 1234");
    player.open(Hub::Recruits);
    player.sees("Credit 33");
    player.back();
    player.point_at(Hub::Potion as usize);
    player.sees("You carry 7");
    player.open(Hub::Artifacts);
    player.sees("2 Iron Skin");
    player.back();
    player.back();
    player.open(Hub::Records);
    player.point_at(0);
    player.sees("Renown 14");
    player.sees("Closed by Bo Defeats 1 Fallen 4 Obeyed 11 Risk 9");
    player.back();
    player.back();
    let (hp, max_hp) = player.health()[0];
    assert_eq!(max_hp - hp, u32::from(wounds));
    player.open(Hub::Company);
    player.pick(0);
    player.sees("Bo Wh.MAGE L12");
    player.sees("Weapon Silver Body Cloth");
    player.sees("EXP 77/700");
    player.pick(1);
    player.sees("Wooden x3");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_contract_with_a_power_cut_in_every_round_goes_as_one_without() {
    let shape = "first-level = 24; regions = [{ name = 'a', backdrop = 0, danger = 2,\
        clauses = ['valve', 'alternate', 'swift', 'repeat'], bosses = [{ battle = 'tiamat', clause = 'undertow' }] }]";
    let mut player = Player::start("seed = 8", shape);
    while player.company().phase == Phase::Market {
        let risk = player.prepare();
        player.set_out(risk);
        let mut cut = player.clone();
        let report = player.fight(Turn::best);
        while cut.company().phase == Phase::Battle {
            let (mut bot, round) = (Bot::default(), cut.nes.peek(ROUND));
            while cut.nes.peek(ROUND) == round {
                let pad = bot.pad(&cut.nes, &mut Turn::best);
                cut.nes.frame(pad).unwrap();
            }
            cut.nes.wait(40 * u32::from(round % 4)).unwrap();
            cut.reboot();
        }
        assert_eq!(cut.company(), player.company(), "{report:?}");
        player.press(Pad::A);
    }
    assert_eq!(player.company().phase, Phase::Closed);
}
