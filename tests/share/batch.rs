//! `rgpatch batch`.

use std::collections::BTreeSet;
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use rgpatch::rules::GameId;
use serde_json::{Value, json};

use crate::assert_has;
use crate::support::Folder;

fn counts(report: &Value) -> [u64; 3] {
    ["made", "kept", "failed"].map(|count| report[count].as_u64().unwrap())
}

#[test]
fn each_seed_is_what_a_run_of_its_own_gives() {
    for (game, format) in [
        (GameId::Ff1, "bps"),
        (GameId::Ff1, "nes"),
        (GameId::Legaia, "ppf"),
        (GameId::Legaia, "bin"),
    ] {
        let folder = Folder::with_sample(game);
        let rules = "--preset hard --enemizer";
        folder.ok(&format!("batch {rules} --seeds 8..10 --format {format} --out many --jobs 3 in"));
        assert_eq!(folder.listed("many/manifest.json", "seed"), ["8", "9", "10"]);
        for (index, seed) in (8..=10).enumerate() {
            let report =
                folder.json(&format!("{rules} --seed {seed} --json in one/{seed}.{format}"));
            for field in ["code", "result", "words"] {
                assert_eq!(folder.listed("many/manifest.json", field)[index], report[field]);
            }
        }
        let names = folder.names_in("one");
        names
            .iter()
            .for_each(|name| folder.assert_same(&format!("one/{name}"), &format!("many/{name}")));
        assert_eq!(folder.names_in("many"), [names, vec!["manifest.json".into()]].concat());
    }
}

#[test]
fn its_spoilers_are_a_single_runs_whichever_are_asked_for() {
    let folder = Folder::with_sample(GameId::Ff1);
    let cases = [
        ("--parts none", ""),
        ("--parts chests", "--spoiler txt"),
        ("--mode boss-rush --modifier random-heroes", "--spoiler json"),
        ("--mode contracts", ""),
        ("--enemizer", "--spoiler json,txt,html"),
    ];
    for (case, (rules, spoilers)) in cases.iter().enumerate() {
        // With the page, the files are written from entries rather than as changes are found.
        folder.ok(&format!("{rules} --spoiler json,txt,html --seed 4 in all{case}/4.bps"));
        let rules = format!("{rules} {spoilers}");
        folder.ok(&format!("batch {rules} --seeds 4..4 --format bps --out many{case} in"));
        folder.ok(&format!("{rules} --seed 4 in one{case}/4.bps"));
        let names = folder.names_in(&format!("one{case}"));
        assert!(names.len() > 1, "{rules}");
        for name in names {
            folder.assert_same(&format!("one{case}/{name}"), &format!("many{case}/{name}"));
            folder.assert_same(&format!("one{case}/{name}"), &format!("all{case}/{name}"));
        }
    }
}

#[test]
fn a_dry_run_fails_where_the_real_one_would() {
    let folder = Folder::with_sample(GameId::Ff1);
    for taken in ["seeds/2.bps", "seeds/2.json", "listed/manifest.json"] {
        folder.write(taken, "somebody's");
    }
    for (code, rest) in [
        (1, "--format bps --out seeds"),
        (1, "--format json --out seeds"),
        (2, "--format bps --out listed"),
        (2, "--format bps --out in/seeds"),
    ] {
        let before = folder.names();
        folder.exits(code, &format!("batch --seeds 1..2 {rest} --dry-run in"));
        assert_eq!(folder.names(), before, "{rest}");
        assert!(!folder.path("seeds/1.json").exists());
        folder.exits(code, &format!("batch --seeds 2..2 {rest} in"));
    }
}

#[test]
fn the_json_format_writes_spoilers_alone_and_a_dry_run_nothing() {
    let folder = Folder::with_sample(GameId::Legaia);
    folder.ok("batch --seeds 1..2 --format JSON --out many in");
    assert_eq!(folder.names_in("many"), ["1.json", "2.json", "manifest.json"]);
    folder.ok("--seed 2 in 2.ppf");
    folder.assert_same("2.spoiler.json", "many/2.json");
    assert_eq!(
        counts(&folder.json("batch --seeds 1..2 --format ppf --out dry --dry-run --json in")),
        [2, 0, 0]
    );
    assert!(!folder.path("dry").exists());
}

#[test]
fn shards_add_up_to_the_whole() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.write("seeds", "a\nb\nA\nc\nd\n");
    let command = "batch --seeds-file seeds --format bps --spoiler none in";
    folder.ok(&format!("{command} --out whole"));
    for shard in 1..=3 {
        folder.ok(&format!("{command} --out parts --shard {shard}/3"));
    }
    let patches = |name| {
        folder.names_in(name).into_iter().filter(|it| it.ends_with(".bps")).collect::<Vec<_>>()
    };
    assert_eq!((patches("parts"), patches("whole").len()), (patches("whole"), 5));
    patches("whole")
        .iter()
        .for_each(|name| folder.assert_same(&format!("whole/{name}"), &format!("parts/{name}")));
    assert_eq!(folder.listed("parts/manifest-2-of-3.json", "seed"), ["b", "d"]);
    folder.ok(&format!("{command} --out parts --shard 9/9"));
    assert!(folder.listed("parts/manifest-9-of-9.json", "seed").is_empty());
}

#[test]
fn no_seed_leaves_the_folder_or_shares_a_file() {
    let seeds = [
        "RIM-0042",
        "rim-0042",
        "v1.2",
        "v1",
        "my seed",
        "../up",
        "/root",
        "a/b",
        "a\\b",
        "a_b",
        "C:x",
        "..",
        "-rf",
        "CON",
        "com1.x",
        "manifest",
        "v1.spoiler",
        "dot.",
        "é",
        "è",
        "\"quoted\"",
    ];
    let folder = Folder::with_sample(GameId::Ff1);
    folder
        .write("seeds", seeds.map(|seed| format!("\"{}\"", seed.replace('"', "\"\""))).join("\n"));
    folder.ok("batch --seeds-file seeds --format json --spoiler txt --out many in");
    assert_eq!(folder.names(), ["in", "many", "seeds"]);
    let names: BTreeSet<_> =
        folder.names_in("many").iter().map(|name| name.to_lowercase()).collect();
    assert_eq!(names.len(), 2 * seeds.len() + 1);
    assert!(
        names
            .iter()
            .all(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.~ ".contains(c)))
    );
    assert!(!names.contains("con.json") && !names.contains("com1.x.json"));
    let stems = folder.listed("many/manifest.json", "name");
    assert_eq!([&stems[0], &stems[2], &stems[4]], ["RIM-0042", "v1.2", "my seed"]);
    for (seed, stem) in seeds.iter().zip(stems) {
        assert_eq!(
            folder.parsed(&format!("many/{}.json", stem.as_str().unwrap()))["rules"]["seed"],
            *seed
        );
    }
}

#[test]
fn a_bad_seed_fails_the_batch_and_loses_nothing() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.write("seeds", format!("1\n{}\n2\n3\n", "x".repeat(101)));
    folder.write("many/2.bps", "my own file");
    let printed =
        folder.exits(1, "batch --seeds-file seeds --format bps --spoiler none --out many in");
    assert_has(&printed, &["line 2", "2.bps exists", "Made 2 of 4", "2 failed"]);
    assert_eq!(folder.text("many/2.bps"), "my own file");
    assert_eq!(folder.names_in("many"), ["1.bps", "2.bps", "3.bps", "manifest.json"]);
    let failed: Vec<_> =
        folder.listed("many/manifest.json", "error").iter().map(Value::is_string).collect();
    assert_eq!(failed, [false, true, true, false]);
    assert!(!folder.text("many/manifest.json").contains("many"));
}

#[test]
fn a_failed_rerun_rewrites_the_manifest_only_if_it_has_become_wrong() {
    let folder = Folder::with_sample(GameId::Ff1);
    let batch = "batch --format bps --out many in";
    folder.ok(&format!("{batch} --seeds 1..2"));
    let manifest = folder.read("many/manifest.json");
    folder.write("many/2.spoiler.txt", "my notes");
    for rerun in ["--seeds 1..3", "--seeds 2 --preset hard"] {
        assert_has(&folder.exits(1, &format!("{batch} {rerun}")), &["manifest stays"]);
        assert!(folder.read("many/manifest.json") == manifest, "{rerun}");
    }
    folder.exits(1, &format!("{batch} --seeds 1..2 --preset hard"));
    let words = folder.parsed("many/1.spoiler.json")["words"].take();
    assert_eq!(folder.listed("many/manifest.json", "words"), [words, Value::Null]);
}

#[test]
fn a_rerun_makes_only_what_is_missing_or_stale() {
    let folder = Folder::with_sample(GameId::Ff1);
    let batch = |more: &str| {
        counts(&folder.json(&format!("batch --format bps --out many --json in {more}")))
    };
    assert_eq!(batch("--seeds 1..4"), [4, 0, 0]);
    let manifest = folder.read("many/manifest.json");
    let file = || std::fs::File::options().write(true).open(folder.path("many/1.bps")).unwrap();
    file().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    std::fs::remove_file(folder.path("many/2.spoiler.txt")).unwrap();
    folder.ok("--seed 99 --spoiler none in many/3.bps");
    assert_eq!(batch("--seeds 1..4"), [2, 2, 0]);
    assert_eq!(folder.read("many/manifest.json"), manifest);
    assert_eq!(file().metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
    assert_eq!(batch("--seeds 3..5"), [1, 2, 0]);
    assert_eq!(batch("--seeds 3..5 --preset hard"), [3, 0, 0]);
    assert_eq!(batch("--seeds 3..5 --preset hard --force"), [3, 0, 0]);
    folder.ok("sample ff1 other --variant 1");
    let other = "batch --format bps --out many --json other --seeds 3..5 --preset hard";
    assert_eq!(counts(&folder.json(other)), [3, 0, 0]);
}

#[test]
fn a_killed_batch_resumes() {
    let folder = Folder::with_sample(GameId::Ff1);
    let arguments = |last, out| {
        format!("batch --seeds 1..{last} --format bps --spoiler none --out {out} --json in")
    };
    let mut command = Command::new(env!("CARGO_BIN_EXE_rgpatch"));
    command
        .current_dir(folder.path(""))
        .args(arguments(1_000_000, "many").split(' '))
        .stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    let journal = folder.path("many/.manifest.json.journal");
    while std::fs::read_to_string(&journal).map_or(0, |text| text.lines().count()) < 5 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(2));
    }
    let rival = folder.output(&arguments(3, "many"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_has(&String::from_utf8_lossy(&rival.stderr), &["another batch"]);
    assert!(!folder.path("many/manifest.json").exists());
    folder.write(
        "many/.manifest.json.journal",
        [std::fs::read(&journal).unwrap(), b"{\"name\":\"ha".into()].concat(),
    );

    let [made, kept, _] = counts(&folder.json(&arguments(100, "many")));
    assert!(kept >= 4 && made + kept == 100, "{made} {kept}");
    folder.ok(&arguments(100, "whole"));
    folder.assert_same("many/manifest.json", "whole/manifest.json");
    assert!(!journal.exists());
}

#[test]
fn a_batch_that_cannot_work_is_refused_before_any_file() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.write("empty", "\n# none\n");
    for (arguments, cause) in [
        ("--seeds 5..1 --format bps", "1..5"),
        ("--seeds 0..18446744073709551615 --format bps", "at most"),
        ("--seeds one --format bps", "--seeds-file"),
        ("--seeds-file empty --format bps", "no seed"),
        ("--seeds 1..2 --format bsp", "no format"),
        ("--seeds 1..2 --format ../x", "no format"),
        ("--seeds 1..2 --format bps --shard 0/2", "from 1 to N"),
        ("--seeds 1..2 --format bps --seed 1", "leave --seed out"),
        ("--seeds 1..2 --format bps --parts steals", "steals"),
    ] {
        assert_has(&folder.refused(&format!("batch {arguments} --out many in")), &[cause]);
    }
    folder.write("manifest.json", json!({"mine": true}).to_string());
    assert_has(
        &folder.refused("batch --seeds 1..2 --format bps --out . in"),
        &["manifest.json", "--force"],
    );
    assert_has(
        &folder.refused("batch --seeds-file manifest.json --force --format bps --out . in"),
        &["is an input"],
    );
}

#[test]
fn a_second_batch_says_what_it_leaves_behind() {
    let folder = Folder::with_sample(GameId::Ff1);
    let batch =
        |more: &str| folder.json(&format!("batch --format ppf --out many --json in {more}"));
    batch("--seeds 1..3");
    let report = batch("--seeds 3..4 --no-block-check");
    assert_eq!((counts(&report), &report["unlisted"]), ([2, 0, 0], &json!(2)));
    folder.write("many/4.spoiler.txt", folder.text("many/4.spoiler.txt") + "my notes");
    let report = batch("--seeds 3..4 --preset hard --spoiler json");
    assert_eq!([&report["unlisted"], &report["stale-spoilers"]], [0, 1]);
    let unusable = "batch --seeds 1..2 --format ppf --out other --spoiler-dir in/x in";
    assert_has(&folder.refused(unusable), &["cannot write in the folder"]);
}
