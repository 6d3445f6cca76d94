//! What the generator writes.

use std::collections::BTreeSet;

use machines::ff1::FinalFantasy;
use machines::nes::{Nes, Pad};
use rgpatch::image::Image;
use rgpatch::rules::GameId;
use rgpatch::{Patcher, Run};

use crate::support::{patched_bytes, retail_ff1, run, sample_patcher};
use crate::{DUNGEONS, maps, play};

/// Where the game unpacks a map.
const MAP_IN_RAM: u16 = 0x7000;

fn new_maps(run: &Run) -> Vec<u8> {
    let json: serde_json::Value = serde_json::from_str(&run.spoiler.to_json()).unwrap();
    json["floors"].as_array().unwrap().iter().map(|it| it["map"].as_u64().unwrap() as u8).collect()
}

/// How many floors each seed drew.
fn only_listed_maps_change_and_walks_keep_their_length(
    patcher: &Patcher,
    seeds: u32,
) -> Vec<usize> {
    let old = patched_bytes(patcher, &run(patcher, ""));
    let count = |seed: u32| {
        let run = run(patcher, &format!("seed = {seed}; {DUNGEONS}"));
        let (new, listed) = (patched_bytes(patcher, &run), new_maps(&run));
        assert_eq!(new.len(), old.len());
        for map in 0..61 {
            let is_new = maps::tiles(&new, map) != maps::tiles(&old, map);
            assert_eq!(is_new, listed.contains(&map), "seed {seed}, map {map}");
        }
        for &map in &listed {
            let (now, then) = (maps::walks(&new, map), maps::walks(&old, map));
            assert_eq!(now.len(), then.len(), "seed {seed}, map {map}");
            for ((_, now), (_, then)) in now.into_iter().zip(then) {
                let is_fair = 10 * now >= 6 * then && (10 * now <= 12 * then || now <= 20);
                assert!(is_fair, "seed {seed}, map {map}: {now} steps for {then}");
            }
        }
        listed.len()
    };
    (0..seeds).map(count).collect()
}

#[test]
fn the_sample_gets_new_floors_with_fair_walks() {
    let counts =
        only_listed_maps_change_and_walks_keep_their_length(sample_patcher(GameId::Ff1), 2);
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_retail_rom_gets_38_new_floors_with_fair_walks() {
    assert_eq!(only_listed_maps_change_and_walks_keep_their_length(retail_ff1(), 12), [38; 12]);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_fullest_floor_fits_when_its_first_rooms_are_too_large() {
    // In these seeds the mermaids' fifteen rooms fit only at their smallest.
    for seed in [101_822, 110_072, 112_531] {
        assert_eq!(new_maps(&run(retail_ff1(), &format!("seed = {seed}; {DUNGEONS}"))).len(), 38);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn walls_meet_only_as_they_do_in_the_retail_rom() {
    // A wall's tiles have the same numbers in every tileset.
    let is_wall = |tile: u8| matches!(tile, 0..=3 | 5 | 6 | 8 | 0x30 | 0x32..=0x35);
    let joins = |rom: &[u8], maps: &[u8]| {
        let mut all = BTreeSet::new();
        for tiles in maps.iter().map(|&map| maps::tiles(rom, map)) {
            for (at, step) in (0..4032).flat_map(|at| [(at, 1), (at, 64)]) {
                let pair = [tiles[at], tiles[at + step]];
                all.extend(pair.into_iter().all(is_wall).then_some((step, pair)));
            }
        }
        all
    };
    let old = patched_bytes(retail_ff1(), &run(retail_ff1(), ""));
    for seed in 0..12 {
        let run = run(retail_ff1(), &format!("seed = {seed}; {DUNGEONS}"));
        let (new, maps) = (patched_bytes(retail_ff1(), &run), new_maps(&run));
        let unseen = &joins(&new, &maps) - &joins(&old, &maps);
        assert!(unseen.is_empty(), "seed {seed}: {unseen:x?}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn no_empty_dead_end_is_more_than_a_chamber_and_its_passage() {
    // The largest empty chamber is 11 by 7, and the longest passage to one is 9 by 3.
    const MOST_SQUARES: usize = 11 * 7 + 9 * 3;
    let mut long = Vec::new();
    for seed in 70..100 {
        let run = run(retail_ff1(), &format!("seed = {seed}; {DUNGEONS}"));
        let rom = patched_bytes(retail_ff1(), &run);
        let ends =
            new_maps(&run).into_iter().map(|it| (seed, it, maps::largest_empty_dead_end(&rom, it)));
        long.extend(ends.filter(|&(.., squares)| squares > MOST_SQUARES));
    }
    assert!(long.is_empty(), "by seed and map: {long:?}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn traps_guard_the_same_chests() {
    let old = patched_bytes(retail_ff1(), &run(retail_ff1(), ""));
    for seed in 0..12 {
        let run = run(retail_ff1(), &format!("seed = {seed}; {DUNGEONS}"));
        let new = patched_bytes(retail_ff1(), &run);
        for map in new_maps(&run) {
            let [now, then] = [&new, &old].map(|rom| maps::unguarded_chests(rom, map));
            assert_eq!(now, then, "seed {seed}, map {map}");
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_hack_s_floor_that_is_entered_inside_a_wall_stays() {
    let mut rom = patched_bytes(retail_ff1(), &run(retail_ff1(), ""));
    // The last staircase that leads to the Ice Cave's second floor now arrives in a room's wall.
    let stairs = (0..64).rfind(|id| rom[16 + 0x2D80 + id] == 0x25).unwrap();
    let wall = maps::tiles(&rom, 0x25).iter().position(|&tile| tile == 0x01).unwrap();
    (rom[16 + 0x2D00 + stairs], rom[16 + 0x2D40 + stairs]) = ((wall % 64) as u8, (wall / 64) as u8);
    let hack = Patcher::new(Image::from_bytes(rom).unwrap()).unwrap();
    let maps = new_maps(&run(&hack, &format!("seed = 1; {DUNGEONS}")));
    assert!(maps.len() == 37 && !maps.contains(&0x25));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn treasure_rooms_differ_from_seed_to_seed() {
    // Which chests of the volcano's treasury stand side by side.
    let neighbours = |seed: u32| {
        let run = run(retail_ff1(), &format!("seed = {seed}; {DUNGEONS}"));
        let rom = patched_bytes(retail_ff1(), &run);
        let tiles = maps::tiles(&rom, 0x21);
        let chest = |at: usize| maps::properties(&rom, 0x21, tiles[at]);
        let is_chest = |at: usize| chest(at)[0] & 0x1E == 8;
        let pairs = (0..4095).filter(|&at| is_chest(at) && is_chest(at + 1));
        BTreeSet::from_iter(pairs.map(|at| (chest(at)[1], chest(at + 1)[1])))
    };
    assert_eq!(BTreeSet::from_iter((0..4).map(neighbours)).len(), 4);
}

#[test]
fn the_floors_move_nothing_else_and_nothing_moves_them() {
    let patcher = sample_patcher(GameId::Ff1);
    let route = "seed = 3; shuffle = ['key-items', 'entrances']; modifiers.short-finale = true";
    let both = run(patcher, &format!("{route}; {DUNGEONS}"));
    assert!(both.plan.world == run(patcher, route).plan.world);
    assert!(
        both.plan.attachments == run(patcher, &format!("seed = 3; {DUNGEONS}")).plan.attachments
    );
}

#[test]
fn a_mode_skips_them() {
    let run =
        run(sample_patcher(GameId::Ff1), &format!("seed = 1; mode = 'boss-rush'; {DUNGEONS}"));
    assert!(run.plan.attachments.iter().next().is_none());
    assert!(run.plan.notes.iter().any(|note| note.subject == "dungeons"));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_game_unpacks_every_floor_as_it_was_written() {
    let (run, outside) = play::started(&format!("seed = 1; {DUNGEONS}"));
    let rom = patched_bytes(retail_ff1(), &run);
    for map in 0..61 {
        let (mut nes, at) = (outside.clone(), maps::arrivals(&rom, map)[0]);
        play::enter(&mut nes, map, ((at % 64) as u8, (at / 64) as u8));
        assert!(nes.peek_bytes(MAP_IN_RAM, 4096) == maps::tiles(&rom, map), "map {map}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_party_walks_in_and_out_of_a_room_on_every_floor() {
    const IN_ROOM: u16 = 0x0D;
    let (run, outside) = play::started(&format!("seed = 2; {DUNGEONS}; tweaks.encounter-rate = 0"));
    let (rom, mut visits) = (patched_bytes(retail_ff1(), &run), 0);
    for map in new_maps(&run) {
        let tiles = maps::tiles(&rom, map);
        let is_door = |&tile: &u8| maps::properties(&rom, map, tile)[0] & 0x1E == 2;
        let Some(door) = tiles.iter().position(is_door) else { continue };
        let mut nes = outside.clone();
        play::enter(&mut nes, map, ((door % 64) as u8, (door / 64 + 1) as u8));
        for (pad, is_inside) in [(Pad::UP, true), (Pad::DOWN, false)] {
            nes.walk(pad).unwrap();
            nes.wait(30).unwrap();
            assert_eq!(nes.peek(IN_ROOM) != 0, is_inside, "map {map}");
            play::screenshot(&mut nes, &format!("room-{map:02x}-{is_inside}"));
        }
        visits += 1;
    }
    assert!(visits > 0);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_route_names_squares_of_the_new_floors() {
    let run = run(retail_ff1(), &format!("seed = 1; {DUNGEONS}; modifiers.open-world = true"));
    let rom = patched_bytes(retail_ff1(), &run);
    // The CROWN's chest, and the earth altar.
    for (place, map, specials) in [("Marsh Cave B3", 0x1C, 0x08), ("Earth Cave B5", 0x20, 0x18)] {
        let tiles = maps::tiles(&rom, map);
        let mut steps = run.spoiler.route.iter().filter(|step| &*step.place == place);
        assert!(steps.any(|step| {
            let tile = tiles[64 * usize::from(step.square.y) + usize::from(step.square.x)];
            maps::properties(&rom, map, tile)[0] & 0x1E == specials
        }));
    }
}
