//! Golden seeds: what each mode, the modifiers, a pack and New Game+ yield.
//!
//! If a line of `golden/*-results.txt` changes, so does what players' seeds yield: raise
//! `LOGIC_VERSION`. The lines of `golden/*-images.txt` also move with any change to a hook.
//! `RGPATCH_BLESS=1` rewrites the files.

use std::fmt::Write;
use std::path::Path;

use rgpatch::rules::GameId;
use sha2::{Digest, Sha256};

use crate::support::{Folder, path_from};

const EITHER_GAME: [&str; 8] = [
    "--seed RIM-0042 --preset hard",
    "--seed 1 --preset nightmare --loot any",
    "--seed 2 --enemizer",
    "--mode boss-rush",
    "--mode boss-rush --seed 3 --hardcore",
    "--ironman --modifier no-revive --modifier shop-costs=0.5 --modifier global-xp=2",
    "--seed 4 --modifier elite-chance=0.2 --modifier boss-difficulty=1.5",
    "--rules carried.toml",
];
const LEGAIA_ONLY: [&str; 1] = ["--seed 7 --shuffle arts,gear-stats,spell-costs,elements,casino"];
const FF1_ONLY: [&str; 8] = [
    "--seed 3 --mode contracts",
    "--seed 5 --formations --boss-scripts",
    "--seed 6 --modifier day-night --modifier boss-awakens=2 --modifier random-heroes",
    "--seed 7 --rules league",
    "--seed 8 --rules sprint --shuffle key-items,entrances",
    "--seed 9 --spellbook --enemizer",
    "--seed 10 --shuffle spell-levels",
    "--seed 11 --rules roguelike",
];

fn assert_golden(name: &str, game: GameId, folder: &Folder) {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let stored = std::fs::read(tests.join(format!("released/0.2.1/{game}/new-game-plus.json")));
    let stored: serde_json::Value = serde_json::from_slice(&stored.unwrap()).unwrap();
    let save = &stored["rules"]["new-game-plus"]["save"];
    folder.write("carried.toml", format!("[new-game-plus]\nsave = {save}"));

    let (mut results, mut images) = (String::new(), String::new());
    let extra = if game == GameId::Ff1 { &FF1_ONLY[..] } else { &LEGAIA_ONLY };
    for flags in EITHER_GAME.iter().chain(extra) {
        let run = folder.json(&format!("{flags} --json --force --spoiler none in out.bin"));
        let image = data_encoding::HEXLOWER.encode(&Sha256::digest(folder.read("out.bin")));
        writeln!(results, "{} {flags}", run["result"].as_str().unwrap()).unwrap();
        writeln!(images, "{} {flags}", &image[..16]).unwrap();
    }
    let files = [("results", results), ("images", images)]
        .map(|(kind, found)| (tests.join(format!("cli/golden/{name}-{kind}.txt")), found));
    for (path, found) in files {
        if std::env::var_os("RGPATCH_BLESS").is_some() {
            std::fs::write(&path, &found).unwrap();
        }
        let pinned = std::fs::read_to_string(&path).unwrap();
        assert!(found == pinned, "{} is now:\n{found}", path.display());
    }
}

#[test]
fn the_legaia_sample() {
    assert_golden("legaia", GameId::Legaia, &Folder::with_sample(GameId::Legaia));
}

#[test]
fn the_final_fantasy_sample() {
    assert_golden("ff1", GameId::Ff1, &Folder::with_sample(GameId::Ff1));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn retail_final_fantasy() {
    let folder = Folder::new();
    folder.write("in", std::fs::read(path_from("RGPATCH_FF1_ROM")).unwrap());
    assert_golden("retail-ff1", GameId::Ff1, &folder);
}
