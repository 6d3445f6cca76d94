//! The spoilers of earlier runs, and of runs at the same time, that share an output's stem.

use rgpatch::rules::GameId;

use crate::assert_has;
use crate::support::Folder;

#[test]
fn the_spoiler_of_a_game_that_still_exists_is_never_replaced() {
    let cartridge = ["w.rom", "w", "w.bps", "w.PPF", "w.ips", "w.xdelta"];
    for (game, firsts) in [(GameId::Ff1, &cartridge[..]), (GameId::Legaia, &["w.bin", "w.ppf"])] {
        for &first in firsts {
            let folder = Folder::with_sample(game);
            folder.ok(&format!("--seed 1 --spoiler all in {first}"));
            let before = folder.contents();
            let second = if first == "w.bps" { "w.ppf" } else { "w.bps" };
            for options in ["", "--dry-run --spoiler txt", "--spoiler html"] {
                let message = folder.refused(&format!("--seed 2 {options} in {second}"));
                assert_has(&message, &[&format!("spoiler of another game, {first};")]);
            }
            assert!(folder.contents() == before, "{first}");
            // The same game in two forms has one spoiler, which neither may take from the other.
            folder.ok(&format!("--seed 1 in {second}"));
            folder.refused(&format!("--seed 2 in {second}"));
            std::fs::remove_file(folder.path(first)).unwrap();
            folder.ok(&format!("--seed 2 in {second}"));
            assert_eq!(folder.parsed("w.spoiler.json")["rules"]["seed"], "2");
        }
    }
}

#[test]
fn two_batches_do_not_share_a_spoilers_name() {
    let folder = Folder::with_sample(GameId::Ff1);
    let batch = "batch --seeds 1..2 --format bps --spoiler-dir spoilers in";
    folder.ok(&format!("{batch} --out first"));
    let spoiler = folder.read("spoilers/1.spoiler.json");
    let printed = folder.exits(1, &format!("{batch} --out second --preset hard"));
    assert_has(&printed, &["a game in another folder", "its own --spoiler-dir"]);
    assert!(folder.read("spoilers/1.spoiler.json") == spoiler);
    assert!(!folder.text("second/manifest.json").contains("spoilers/"));
    folder.ok(&format!("{batch} --out first --preset hard"));
    assert!(folder.read("spoilers/1.spoiler.json") != spoiler);
}

#[test]
fn a_rerun_without_spoilers_takes_them_out_of_the_hand_out_folder() {
    let folder = Folder::with_sample(GameId::Ff1);
    let batch = "batch --seeds 1..2 --format bps --out many in";
    for options in [
        "--spoiler-dir kept",
        "--spoiler-dir kept",
        "--spoiler none",
        "--spoiler none --preset hard",
    ] {
        folder.ok(batch);
        folder.ok("--seed 1 --spoiler html in many/1.bps");
        folder.ok(&format!("{batch} {options}"));
        assert_eq!(folder.names_in("many"), ["1.bps", "2.bps", "manifest.json"], "{options}");
    }
    assert_eq!(folder.names_in("kept").len(), 4);
    for options in ["--spoiler none", "--spoiler-dir kept", "--race --spoiler-dir secret"] {
        folder.ok("--seed 1 in one/a.nes");
        folder.ok(&format!("--seed 1 {options} in one/a.nes"));
        assert_eq!(folder.names_in("one"), ["a.nes"], "{options}");
    }
}

#[test]
fn a_spoiler_goes_with_its_game_unless_it_is_still_of_use() {
    let folder = Folder::with_sample(GameId::Ff1);
    let exists = |name| folder.path(name).exists();
    folder.ok("--seed 1 --spoiler html in a.nes");
    assert!(!folder.ok("--seed 1 in a.nes").contains("earlier run") && exists("a.spoiler.html"));
    folder.ok("--seed 2 in a.nes");
    assert!(!exists("a.spoiler.html"));
    let before = folder.contents();
    for command in [
        "--seed 2 --spoiler none in a.bps",
        "--seed 3 --spoiler none in a.bps",
        "--seed 2 in a.html",
        "apply a.spoiler.json --spoiler none in a.nes",
    ] {
        folder.ok(command);
        assert!(before.iter().all(|(name, bytes)| folder.read(name) == *bytes), "{command}");
    }
    folder.write("a.spoiler.txt", folder.text("a.spoiler.txt") + "my notes");
    let printed = folder.ok("--rules a.spoiler.json --seed 4 --spoiler none in a.nes");
    assert_has(&printed, &["a.spoiler.json is a spoiler of an earlier run", "a.spoiler.txt is"]);
}

/// Runs the commands at the same time, and counts those that succeed.
fn at_once(folder: &Folder, commands: [String; 3]) -> usize {
    let outputs = std::thread::scope(|scope| {
        let threads = commands.each_ref().map(|line| scope.spawn(|| folder.output(line)));
        threads.map(|thread| thread.join().unwrap())
    });
    outputs.iter().filter(|output| output.status.success()).count()
}

#[test]
fn runs_at_the_same_time_take_turns() {
    let folder = Folder::with_sample(GameId::Ff1);
    let files = |seed: &str| {
        let names = folder.names_in(seed);
        names.iter().map(|name| folder.read(&format!("{seed}/{name}"))).collect::<Vec<_>>()
    };
    let seeds = ["1", "2", "3"];
    let alone = seeds.map(|seed| {
        folder.ok(&format!("--seed {seed} in {seed}/g.nes"));
        files(seed)
    });
    let formats = ["bps", "ips", "nes"];
    for round in 0..30 {
        let one_seed = formats.map(|format| format!("--seed 1 in a{round}/g.{format}"));
        assert_eq!(at_once(&folder, one_seed), 3);
        assert_eq!(folder.names_in(&format!("a{round}")).len(), 5);

        let one_name = seeds.map(|seed| format!("--seed {seed} in b{round}/g.nes"));
        // Elsewhere an unfinished file has a name, so a second run for it is told to wait.
        let made = at_once(&folder, one_name);
        assert!(made == 3 || (made > 0 && !cfg!(target_os = "linux")));
        assert!(alone.contains(&files(&format!("b{round}"))), "the files are of several games");

        let rivals = formats.map(|format| format!("--seed {format} in c{round}/g.{format}"));
        assert_eq!(at_once(&folder, rivals), 1);
    }
}
