//! Floors spoilt by hand, which the checker must refuse.

use rgpatch::Patcher;
use rgpatch::rules::GameId;
use rgpatch::spoiler::Spoiler;
use serde_json::{Value, json};

use crate::support::{patched_bytes, retail_ff1, run, sample_patcher};
use crate::{DUNGEONS, maps};

struct Seed {
    patcher: &'static Patcher,
    rom: Vec<u8>,
    json: Value,
}

impl Seed {
    fn of(patcher: &'static Patcher) -> Self {
        let run = run(patcher, &format!("seed = 1; {DUNGEONS}"));
        let json = serde_json::from_str(&run.spoiler.to_json()).unwrap();
        Self { patcher, rom: patched_bytes(patcher, &run), json }
    }

    fn refuses(&self, map: u8, words: &str, edit: impl FnOnce(&mut Value)) {
        let mut json = self.json.clone();
        let floors = json["floors"].as_array_mut().unwrap();
        edit(floors.iter_mut().find(|it| it["map"] == map).unwrap());
        let spoiler = Spoiler::from_json(&json.to_string());
        let error = spoiler.and_then(|it| self.patcher.rebuild(&it)).err().expect(words);
        assert!(format!("{error:#}").contains(words), "{words}: {error:#}");
    }

    /// `change` is given each tile and its properties.
    fn refuses_tiles(&self, map: u8, words: &str, change: impl Fn(u8, [u8; 2]) -> u8) {
        let tiles = maps::tiles(&self.rom, map).into_iter();
        let tiles: Vec<_> =
            tiles.map(|it| change(it, maps::properties(&self.rom, map, it))).collect();
        let runs = tiles.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(255));
        let hex = runs.map(|run| match run {
            [tile] => format!("{tile:02x}"),
            _ => format!("{:02x}{:02x}", run[0] | 0x80, run.len()),
        });
        let hex = hex.collect::<String>() + "ff";
        self.refuses(map, words, |floor| floor["tiles"] = hex.into());
    }
}

#[test]
fn a_floor_that_lost_something_or_cannot_be_read_is_refused() {
    let seed = Seed::of(sample_patcher(GameId::Ff1));
    let map = seed.json["floors"][0]["map"].as_u64().unwrap() as u8;
    let wall = maps::tiles(&seed.rom, map)[0];
    for (kind, words) in [(0x09, "chest"), (0x40, "(floor-reach)")] {
        seed.refuses_tiles(map, words, |tile, it| if it[0] | 1 == kind | 1 { wall } else { tile });
    }
    seed.refuses(map, "(floor-reach)", |floor| floor["arrivals"][0] = json!({"x": 0, "y": 0}));
    seed.refuses(map, "below 64", |floor| floor["arrivals"][0]["x"] = 64.into());
    seed.refuses(map, "arrivals", |floor| floor["arrivals"] = json!([]));
    seed.refuses(map, "do not unpack", |floor| floor["tiles"] = "00ff".into());
    seed.refuses(map, "do not unpack", |floor| floor["tiles"] = "zz".into());
    seed.refuses(map, "drawn anew", |floor| floor["map"] = 200.into());
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn an_open_gate_a_gap_or_a_plug_is_refused() {
    let seed = Seed::of(retail_ff1());
    let swap = |old: u8, new: u8| move |tile: u8, _| if tile == old { new } else { tile };
    // Marsh Cave: locks become doors, doorsteps ground, rocks void, and a room's front ground.
    seed.refuses_tiles(0x1C, "(floor-gates)", swap(0x3B, 0x36));
    seed.refuses_tiles(0x1C, "no step under it", swap(0x3A, 0x40));
    seed.refuses_tiles(0x16, "(floor-walls)", swap(0x39, 0x3F));
    seed.refuses_tiles(0x16, "(floor-rooms)", swap(0x30, 0x40));
    seed.refuses(0x16, "bytes more", |floor| floor["tiles"] = "393f".repeat(2048).into());
    // Earth Cave: the Vampire steps aside. Then a bat starts before a door of the Marsh Cave.
    seed.refuses(0x1E, "(floor-gates)", |floor| {
        let [x, y] = ["x", "y"].map(|it| floor["objects"][0][it].as_u64().unwrap());
        floor["objects"][0] = json!({"x": x + 1, "y": y - 1});
    });
    let step = maps::tiles(&seed.rom, 0x16).iter().position(|&tile| tile == 0x3A).unwrap();
    seed.refuses(0x16, "cannot be reached", |floor| {
        floor["objects"][0] = json!({"x": step % 64, "y": step / 64});
    });
}
