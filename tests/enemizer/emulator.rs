//! Generated battles, played.

use std::ops::RangeInclusive;

use machines::ff1::{FinalFantasy, ram};
use machines::nes::Nes;
use rayon::prelude::*;
use rgpatch::model::{Enemy, EnemyId, Stat, World};

use crate::measure::{mean, reachable, share};
use crate::support::{patched_bytes, retail_ff1, run};
use crate::{party, play};

fn game(rules: &str) -> (Vec<u8>, World) {
    let run = run(retail_ff1(), &format!("parts = []; {rules}"));
    (patched_bytes(retail_ff1(), &run), run.plan.world)
}

/// The trips of all zones of all `seeds`.
fn trips(rules: &str, seeds: RangeInclusive<u64>, counts: [usize; 2]) -> Vec<play::Trip> {
    let trips = seeds.into_par_iter().flat_map_iter(|seed| {
        let (rom, world) = game(&format!("seed = {seed}; {rules}"));
        play::trips(&rom, retail_ff1().world(), &world, counts, seed).into_iter().flatten()
    });
    trips.collect()
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_battle_is_as_planned_and_ends() {
    let (rom, world) =
        game("seed = 1; enemizer = true; boss-scripts = true; modifiers.elite-chance = 0.2");
    let (battles, faults) = play::fight_everything(&rom, &world);
    assert!(battles > 200 && faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_game_draws_each_enemy_with_its_own_picture_and_palette() {
    /// For each seat: the place on the page in bits 7 and 6, and the palette in bit 0.
    const SEAT_LOOKS: u16 = 0x6BC0;
    /// The game's copy of the record: layout and page first, the palettes at 10.
    const RECORD: u16 = 0x6D84;
    for rules in ["seed = 2; enemizer = true", "seed = 3; formations = true"] {
        let (rom, world) = game(rules);
        let mut start = play::on_the_map(&rom, party::CLASSES);
        start.make_party_strong();
        for id in reachable(&world) {
            let nes = play::meet(&start, &world, id, 0).unwrap();
            for seat in 0..u16::from(ram::ENEMY_SLOTS) {
                let Some(enemy) = world.enemies.get(nes.peek(ram::ENEMY_IDS + seat).into()) else {
                    continue;
                };
                let (look, drawn) = (enemy.look.unwrap(), nes.peek(SEAT_LOOKS + seat));
                let picture = nes.peek(RECORD) % 16 * 4 + (drawn >> 6);
                let palette = nes.peek(RECORD + 10 + u16::from(drawn & 1));
                let fills_the_screen = look.picture >= 52;
                assert!(
                    fills_the_screen || (picture, palette) == (look.picture, look.palette),
                    "{id}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_plain_new_party_wins_the_starting_fight_as_in_retail() {
    let roms = [retail_ff1().image().to_vec().unwrap(), game("seed = 4; enemizer = true").0];
    let [retail, new] = roms.map(|rom| share(play::starting_fights(&rom, (0..=255).step_by(4))));
    assert!(retail > 0.8 && (new - retail).abs() < 0.1, "{retail} {new}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn an_on_level_party_suffers_about_as_in_retail_and_more_at_high_intensity() {
    let [retail, even, high] =
        ["", "enemizer = true", "enemizer = true; intensity = 3"].map(|rules| {
            let trips = trips(rules, 1..=8, [2, 2]);
            let trips = trips.iter();
            (mean(trips.clone().map(|trip| trip.hurt)), share(trips.map(|trip| trip.wiped)))
        });
    let figures = format!("{retail:?} {even:?} {high:?}");
    assert!((even.0 - retail.0).abs() < 0.1 && (even.1 - retail.1).abs() < 0.1, "{figures}");
    assert!(high.0 > retail.0 + 0.1, "{figures}");
}

/// The late zones are pooled: `examples/enemizer_figures.rs` plays enough trips to judge each one.
#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn late_areas_wipe_a_party_about_as_often_as_in_retail() {
    let [retail, generated] = ["", "enemizer = true"]
        .map(|rules| share(trips(rules, 501..=525, [0, 10]).iter().map(|trip| trip.wiped)));
    println!("{retail:.3} of retail's trips and {generated:.3} of generated ones were wiped");
    assert!(retail > 0.05 && (generated - retail).abs() <= play::WIPE_TOLERANCE);
}

/// The first enemy that `wanted` picks, as the running game seats it.
fn seated(rules: &str, wanted: impl Fn(&Enemy) -> bool) -> Option<machines::ff1::Enemy> {
    let (rom, world) = game(rules);
    let mut start = play::on_the_map(&rom, party::CLASSES);
    start.make_party_strong();
    let (battle, enemy) = reachable(&world).into_iter().find_map(|battle| {
        let mut groups = world.formations[battle].groups.iter();
        let sure = groups.find(|group| group.min > 0 && wanted(&world.enemies[group.enemy]))?;
        Some((battle, sure.enemy))
    })?;
    let nes = play::meet(&start, &world, battle, 0).unwrap();
    Some(nes.enemies().into_iter().find(|seat| u16::from(seat.id) == enemy.0).unwrap())
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_elite_modifiers_reach_the_battle() {
    for (more, hp_halves, exp_halves) in [
        ("", 3, 3),
        ("modifiers.elite-difficulty = 2", 6, 3),
        ("modifiers.difficulty-xp = 2", 3, 6),
    ] {
        let rules = format!("seed = 1; modifiers.elite-chance = 0.2; {more}");
        let met = seated(&rules, |enemy| enemy.elite).unwrap();
        let plain = retail_ff1().world().enemies[EnemyId::from(met.id)].stats;
        let expected = [plain[Stat::Hp] * hp_halves, plain[Stat::Exp] * exp_halves];
        assert_eq!([met.max_hp, met.exp].map(u32::from), expected.map(|halves| halves.div_ceil(2)));
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn rare_perk_chance_reaches_the_battle() {
    const DEATH_TOUCH: u8 = 1;
    let touches = [0, 3].map(|times| {
        let rules = format!("seed = 1; enemizer = true; modifiers.rare-perk-chance = {times}");
        seated(&rules, |enemy| enemy.traits.touch == DEATH_TOUCH).map(|met| met.touch)
    });
    assert_eq!(touches, [None, Some(DEATH_TOUCH)]);
}
