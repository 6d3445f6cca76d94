//! Spoilers, the share codes inside them, and a patch with its run block.

use rgpatch::rules::GameId;
use serde_json::Value;

use crate::support::Folder;
use crate::{fixture, with_retail_ff1};

/// Copies each spoiler of `set` into the folder as `old.json` in turn.
fn each_spoiler(folder: &Folder, set: &str, check: impl Fn(&str, &Value)) {
    let files = std::fs::read_dir(fixture(set)).unwrap();
    let names = files.map(|file| format!("{set}/{}", file.unwrap().file_name().display()));
    let names: Vec<_> = names.filter(|name| name.ends_with(".json")).collect();
    assert!(names.len() >= 6, "{set}");
    for name in names {
        folder.add_fixture(&name, "old.json");
        check(&name, &serde_json::from_slice(&folder.read("old.json")).unwrap());
    }
}

fn assert_rebuilds(folder: &Folder, set: &str) {
    each_spoiler(folder, set, |name, old| {
        let rebuilt = folder.json("apply --json --force --spoiler-dir kept old.json in out/a.bps");
        assert_eq!(rebuilt["result"], old["result"], "{name}");
        assert_eq!(rebuilt["words"], old["words"], "{name}");
        assert_eq!(rebuilt["edited"], false, "{name}");
        folder.ok("diff old.json kept/a.spoiler.json");
        // The spoiler that a rebuild writes is as good as the one that it came from.
        let again = folder.json("apply --json --force kept/a.spoiler.json in out/b.bps");
        assert_eq!((&again["result"], &again["edited"]), (&old["result"], &false.into()), "{name}");
    });
}

#[test]
fn spoilers_of_the_samples_rebuild_with_their_result_hashes() {
    for &game in GameId::ALL {
        assert_rebuilds(&Folder::with_sample(game), game.name());
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn spoilers_of_the_retail_rom_rebuild_with_their_result_hashes() {
    assert_rebuilds(&with_retail_ff1(), "retail-ff1");
}

#[test]
fn spoilers_and_codes_give_their_rules_to_a_new_seed() {
    for &game in GameId::ALL {
        let folder = Folder::with_sample(game);
        each_spoiler(&folder, game.name(), |name, old| {
            let rules = old["rules"].as_object().unwrap();
            // A code holds only the checksum of a pack or a carried save.
            let is_whole = !rules.contains_key("packs") && !rules.contains_key("new-game-plus");
            let code = old["code"].as_str().filter(|_| is_whole);
            if rules.contains_key("race") {
                return;
            }
            for source in ["old.json"].into_iter().chain(code) {
                folder.ok(&format!("--rules {source} --seed 5 --force in new.bps"));
                let new: Value = serde_json::from_slice(&folder.read("new.spoiler.json")).unwrap();
                assert_eq!(new["rules"]["seed"], "5", "{name}");
                for (key, value) in rules.iter().filter(|(key, _)| *key != "seed") {
                    let kept = &new["rules"][key];
                    match value.as_object() {
                        Some(fields) => fields.iter().for_each(|(field, value)| {
                            assert_eq!(&kept[field], value, "{name}: {key}.{field}");
                        }),
                        None => assert_eq!(kept, value, "{name}: {key}"),
                    }
                }
            }
        });
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_patched_rom_still_tells_its_run_and_passes_verify() {
    let folder = with_retail_ff1();
    folder.add_fixture("retail-ff1/ironman.bps", "old.bps");
    folder.add_fixture("retail-ff1/ironman.json", "old.json");
    let old: Value = serde_json::from_slice(&folder.read("old.json")).unwrap();
    folder.ok("apply old.bps in old.nes");
    let run = &folder.json("inspect --json old.nes")["run"];
    assert_eq!(run["result"], old["result"]);
    assert_eq!(run["summary"], "Normal / Ironman / Seed 11");
    folder.ok("verify in old.nes old.json");
}
