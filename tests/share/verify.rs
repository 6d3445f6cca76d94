//! `rgpatch verify`.

use rgpatch::games::Game;
use rgpatch::image::Medium;
use rgpatch::model::ItemKind;
use rgpatch::output::{Changes, Edits};
use rgpatch::plan::{ResultHash, Stamp};
use rgpatch::rules::GameId;
use serde_json::Value;

use crate::assert_has;
use crate::support::{Folder, path_from, run, sample, sample_patcher};

fn failed(folder: &Folder, arguments: &str) -> Vec<String> {
    let report: Value =
        serde_json::from_str(&folder.exits(1, &format!("verify --json {arguments}"))).unwrap();
    let checks =
        report["checks"].as_array().unwrap().iter().filter(|check| check["passed"] == false);
    checks.map(|check| check["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn what_rgpatch_writes_passes_and_another_runs_spoiler_does_not() {
    for &game in GameId::ALL {
        let folder = Folder::with_sample(game);
        folder.ok("verify in in");
        for rules in [
            "--mode boss-rush --ironman",
            "--enemizer --modifier elite-chance=0.5",
            "--preset nightmare",
        ] {
            folder.ok(&format!("--seed 1 {rules} in a.bin"));
            folder.ok("verify in a.bin");
            assert_has(&folder.ok("verify in a.bin --spoiler a.spoiler.json"), &["very bytes"]);
        }
        folder.ok("--seed 2 --preset nightmare in b.bin");
        assert_eq!(failed(&folder, "in a.bin b.spoiler.json"), ["spoiler"]);
        assert_has(&folder.exits(1, "verify in a.bin b.spoiler.json"), &["differs", " -> "]);
        folder.ok("--seed 1 --preset nightmare --tweak no-escape=off in c.bin");
        assert_has(&folder.exits(1, "verify in a.bin c.spoiler.json"), &["other rules"]);
        assert_has(&folder.refused("verify a.bin in"), &["already patched"]);
    }
}

#[test]
fn one_changed_byte_is_found() {
    for (game, expected) in [
        (GameId::Legaia, &["sectors", "bytes", "spoiler"][..]),
        (GameId::Ff1, &["bytes", "spoiler"]),
    ] {
        let folder = Folder::with_sample(game);
        folder.ok("--seed 1 in a.bin");
        let mut bytes = folder.read("a.bin");
        bytes[2352 + 100] ^= 1;
        folder.write("a.bin", bytes);
        assert_eq!(failed(&folder, "in a.bin a.spoiler.json"), expected);
    }
}

#[test]
fn a_lost_key_item_is_found_in_the_bytes() {
    let (folder, patcher) = (Folder::with_sample(GameId::Ff1), sample_patcher(GameId::Ff1));
    let game: &dyn Game = patcher.game();
    let mut plan = run(patcher, "seed = 1").plan;
    let kind = |item| game.world().items[item].kind;
    let weapon =
        plan.world.chests.values().find(|chest| kind(chest.item) == ItemKind::Weapon).unwrap().item;
    plan.world
        .chests
        .iter_mut()
        .find(|(_, chest)| kind(chest.item) == ItemKind::Key)
        .unwrap()
        .1
        .item = weapon;
    // The back end alone, with no checker in front of it.
    let written = game
        .write(&plan, &[], &Stamp { result: ResultHash([0; 16]), run_block: Vec::new() })
        .unwrap();
    let changes = Changes::new(patcher.image(), &written.edits).unwrap();
    folder.write("a.nes", patcher.image().patched(&changes).to_vec().unwrap());
    assert_has(&folder.exits(1, "verify in a.nes"), &["FAILED safety", "chests "]);
}

#[test]
fn a_rom_header_does_not_count_and_another_game_is_named() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--seed 1 in a.nes");
    folder.write("bare.nes", &folder.read("a.nes")[16..]);
    folder.ok("verify in bare.nes a.spoiler.json");
    std::fs::copy(sample(GameId::Legaia), folder.path("disc")).unwrap();
    assert_has(&folder.refused("verify disc a.nes"), &["Legend of Legaia", "Final Fantasy"]);
}

/// `in` is the original, and `hack` differs from it in a way that no run changes.
fn assert_told_apart(folder: &Folder) {
    let made = |image: &str| folder.json(&format!("--seed 1 --json {image} from-{image}.bin"));
    let (ours, theirs) = (made("in"), made("hack"));
    assert_ne!(ours["words"], theirs["words"]);
    folder.ok("verify hack from-hack.bin from-hack.spoiler.json");
    assert_eq!(failed(folder, "in from-hack.bin"), ["bytes"]);
    assert_eq!(failed(folder, "hack from-in.bin"), ["bytes"]);
    assert_has(&folder.exits(1, "verify in from-hack.bin"), &["another original"]);

    // A spoiler gives the words of the game that comes out, and is not blamed for the difference.
    let moved = folder.json("apply --json from-in.spoiler.json hack moved.bin");
    assert_eq!((&moved["words"], &moved["edited"]), (&theirs["words"], &false.into()));
    folder.ok("verify hack moved.bin from-in.spoiler.json");
}

fn assert_a_rom_hack_is_another_game(mut rom: Vec<u8>) {
    let folder = Folder::new();
    folder.write("in", &rom);
    folder.write("bare", &rom[16..]);
    rom[0x3051] ^= 1;
    folder.write("hack", rom);
    assert_told_apart(&folder);
    folder.ok("--seed 1 bare from-bare.bin");
    folder.assert_same("from-in.spoiler.json", "from-bare.spoiler.json");
    folder.ok("verify bare from-in.bin from-in.spoiler.json");
}

#[test]
fn a_hack_of_the_sample_rom_has_other_check_words() {
    assert_a_rom_hack_is_another_game(std::fs::read(sample(GameId::Ff1)).unwrap());
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_hack_of_the_retail_rom_has_other_check_words() {
    assert_a_rom_hack_is_another_game(std::fs::read(path_from("RGPATCH_FF1_ROM")).unwrap());
}

#[test]
fn a_hack_of_a_disc_has_other_check_words() {
    let (folder, image) =
        (Folder::with_sample(GameId::Legaia), sample_patcher(GameId::Legaia).image());
    let Medium::Disc(disc) = image.medium() else { unreachable!() };
    let mut edits = Edits::new();
    // A byte of the executable's header that nothing reads.
    edits.write(disc.file("SCUS_942.54").unwrap().address(0x700), [1], "a hack").unwrap();
    folder.write("hack", image.patched(&Changes::new(image, &edits).unwrap()).to_vec().unwrap());
    assert_told_apart(&folder);
}
