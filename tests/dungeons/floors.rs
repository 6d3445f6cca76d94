//! What the generator writes.

use machines::nes::Nes;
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
fn the_retail_rom_gets_29_new_floors_with_fair_walks() {
    assert_eq!(only_listed_maps_change_and_walks_keep_their_length(retail_ff1(), 12), [29; 12]);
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
