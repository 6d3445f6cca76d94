//! Rules as people give them: flags, files, codes and races.

use rgpatch::pipeline::RunBlock;
use rgpatch::rules::GameId::{Ff1, Legaia};
use rgpatch::rules::{Pace, Settings};

use crate::support::{Folder, run, sample_patcher};

#[test]
fn a_tweak_multiplies_a_scale_and_overrides_a_gate() {
    let folder = Folder::with_sample(Ff1);
    folder.ok("--preset nightmare --tweak EXP=200% --tweak No_Escape=off in out.nes");
    let spoiler: serde_json::Value =
        serde_json::from_slice(&folder.read("out.spoiler.json")).unwrap();
    let knobs = &spoiler["settings"]["knobs"];
    assert_eq!((&knobs["exp"], &knobs["smart-monsters"]), (&1.8.into(), &true.into()));
    assert!(knobs["no-escape"].is_null());
}

#[test]
fn what_a_game_lacks_is_skipped_by_default_and_refused_by_name() {
    let folder = Folder::with_sample(Ff1);
    let summary = folder.ok("--seed 1 --preset nightmare in out.nes");
    assert!(
        summary.contains("ap-gain, drops, steals: Final Fantasy does not have it"),
        "{summary}"
    );
    assert!(folder.text("out.spoiler.txt").contains("ap-gain"));
    for rule in ["--tweak ap-gain", "--parts drops", "--modifier no-boss-timer"] {
        let value = if rule.contains("tweak") { "=2" } else { "" };
        assert!(folder.refused(&format!("{rule}{value} in new.nes")).contains(rule));
    }
}

#[test]
fn a_rule_that_is_wrong_or_would_do_nothing_is_refused_with_its_cure() {
    let folder = Folder::with_sample(Ff1);
    for (rules, cure) in [
        ("--preset hrad", "did you mean `hard`"),
        ("--tweak enemy-stat=2", "did you mean `enemy-stats`"),
        ("--parts chest", "did you mean `chests`"),
        ("--modifier no-minimp", "did you mean `no-minimap`"),
        ("--mode bossrush", "did you mean `boss-rush`"),
        ("--tweak exp=1,5", "1.5x or 150%"),
        ("--tweak exp=on", "exp is a scale"),
        ("--tweak no-escape=2", "on or off"),
        ("--tweak enemy-stats=0", "out of range"),
        ("--intensity 2", "add --formations"),
        ("--loot any --parts stats", "draws items"),
        ("--seed --ironman", "--seed"),
        ("my", "quote a name"),
        ("--hardcore --ironman=off", "--hardcore=off"),
        ("--keep gold", "add --new-game-plus"),
        ("--modifier rare-perk-chance=2", "add --enemizer"),
        ("--modifier global-xp", "needs a value"),
        ("--language es", "language"),
        ("--rules missing.toml", "missing.toml"),
        ("--new-game-plus in", "not a memory card or a battery file"),
    ] {
        let message = folder.refused(&format!("{rules} in out.nes"));
        assert!(message.contains(cure), "{rules}: {message}");
    }
}

#[test]
fn a_rolled_seed_is_printed_and_gives_the_same_game_again() {
    let folder = Folder::with_sample(Ff1);
    let output = folder.output("--parts chests --quiet --json in a.nes");
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let seed = result["seed"].as_str().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains(seed));
    folder.ok(&format!("--parts chests --seed {seed} in b.nes"));
    assert!(folder.read("a.nes") == folder.read("b.nes"));
}

#[test]
fn files_spoilers_and_codes_give_the_same_game_as_flags() {
    let folder = Folder::with_sample(Ff1);
    let result = folder.json("--seed 7 --preset hard --tweak exp=2 --modifier no-minimap --modifier shop-costs=0.5 --json in flags.nes");
    let toml = "seed = 7\npreset = \"Hard\"\n\n[tweaks]\nexp = \"2x\"\n\n[modifiers]\nno-minimap = true\nshop-costs = 0.5\n";
    folder.write("plain.toml", toml);
    folder.write("notepad.toml", format!("\u{FEFF}{}", toml.replace('\n', "\r\n")));
    folder.write(
        "powershell.toml",
        Vec::from_iter(format!("\u{FEFF}{toml}").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    folder.write("rules.json", r#"{"seed":7,"preset":"hard","tweaks":{"exp":2},"modifiers":{"no-minimap":"on","shop-costs":"50%"}}"#);
    folder.write("other.toml", format!("ironman = true\n{}", toml.replace("Hard", "easy")));
    let code = result["code"].as_str().unwrap();
    for source in [
        "plain.toml",
        "notepad.toml",
        "powershell.toml",
        "rules.json",
        "flags.spoiler.json",
        code,
        "other.toml --preset hard --ironman=off",
    ] {
        folder.ok(&format!("--rules {source} in out.nes"));
        assert!(folder.read("out.nes") == folder.read("flags.nes"), "{source}");
    }
}

#[test]
fn a_mistake_in_a_rules_file_is_named_by_file_line_and_nearest_name() {
    let folder = Folder::with_sample(Ff1);
    for (line, nearest) in [
        ("enemiser = true", "`enemizer`"),
        ("parts = ['shop']", "`shops`"),
        ("tweaks.golds = 2", "`gold`"),
        ("preset = 'hrad'", "`hard`"),
        ("mode = 'bossrush'", "`boss-rush`"),
        ("modifiers.no-minimp = true", "`no-minimap`"),
    ] {
        folder.write("rules.toml", format!("# mine\r\nseed = 1\r\n{line}\r\n"));
        let message = folder.refused("--rules rules.toml in out.nes");
        assert!(
            message.contains("rules.toml, line 3")
                && message.contains(&format!("did you mean {nearest}")),
            "{message}"
        );
    }
}

#[test]
fn a_race_gives_players_nothing_to_regenerate_it_from() {
    let folder = Folder::with_sample(Legaia);
    for place in [
        "",
        "--spoiler-dir players",
        "--spoiler-dir x/../players/.",
        "--spoiler-dir organiser --spoiler txt",
    ] {
        folder.refused(&format!("--race --seed HUSH-HUSH {place} in players/a.bin"));
    }
    let printed =
        folder.ok("--race --seed HUSH-HUSH --spoiler-dir organiser --json in players/a.bin");
    let spoiler: serde_json::Value =
        serde_json::from_slice(&folder.read("organiser/a.spoiler.json")).unwrap();
    let public = [
        printed,
        folder.ok("inspect --json players/a.bin"),
        String::from_utf8_lossy(&folder.read("players/a.bin")).into_owned(),
    ];
    for private in ["HUSH-HUSH", spoiler["rules"]["secret"].as_str().unwrap()] {
        assert!(public.iter().all(|text| !text.contains(private)), "{private}");
    }
    folder.ok("--race --seed HUSH-HUSH --spoiler-dir organiser in players/b.bin");
    assert!(folder.read("players/a.bin") != folder.read("players/b.bin"));
    folder.ok("--rules organiser/a.spoiler.json --spoiler-dir organiser in players/c.bin");
    assert!(folder.read("players/a.bin") != folder.read("players/c.bin"));
    assert!(
        folder.refused("--race --spoiler-dir organiser in players/a.bin").contains("a.spoiler")
    );
}

#[test]
fn what_a_mode_has_no_use_for_is_dropped_and_listed() {
    let folder = Folder::with_sample(Ff1);
    let result = folder.json("--mode boss-rush --seed 1 --loot any --formations --modifier elite-chance=1 --json in out.nes");
    let notes = result["notes"].as_array().unwrap();
    for rule in ["chests", "formations", "elite-chance", "loot"] {
        assert!(
            notes.iter().any(|note| note["kind"] == "skipped" && note["subject"] == rule),
            "{rule}"
        );
    }
    assert!(result["changed"]["formations"].is_null() && result["changed"]["chests"].is_null());
}

#[test]
fn a_seed_or_a_mode_brings_the_fast_pace_and_the_fixes() {
    for (rules, is_fast, has_fixes) in [
        ("preset = 'hard'; ironman = true", false, false),
        ("mode = 'Story'", false, false),
        ("pace = 'fast'", true, false),
        ("fixes = true", false, true),
        ("seed = 1", true, true),
        ("mode = 'boss-rush'", true, true),
        ("boss-scripts = true", true, true),
        ("race = true", true, true),
        ("seed = 1; pace = 'retail'", false, true),
        ("seed = 1; fixes = false", true, false),
    ] {
        let patcher = sample_patcher(Ff1);
        let run = run(patcher, rules);
        let block = RunBlock::find(&patcher.image().patched(&run.changes)).unwrap();
        let stored = block.map_or(Settings::retail(Ff1), |block| block.settings);
        for settings in [run.plan.settings, stored] {
            assert_eq!(
                (settings.pace == Pace::Fast, settings.fixes),
                (is_fast, has_fixes),
                "{rules}"
            );
        }
    }
}

#[test]
fn each_pace_and_fixes_setting_is_a_game_of_its_own_that_its_code_gives_again() {
    let folder = Folder::with_sample(Ff1);
    let mut results = std::collections::BTreeSet::new();
    for flags in
        ["", "--pace fast --fixes", "--pace retail", "--fixes=off", "--pace retail --fixes=off"]
    {
        let made = folder.json(&format!("--seed 1 {flags} --json --dry-run in a.nes"));
        let code = made["code"].as_str().unwrap();
        assert_eq!(folder.json(&format!("--rules {code} --json --dry-run in a.nes")), made);
        let shown = folder.ok(&format!("inspect {code}"));
        assert_eq!(shown.contains("pace=fast"), !flags.contains("retail"), "{shown}");
        results.insert(made["result"].to_string());
    }
    assert_eq!(results.len(), 4);
}

#[test]
fn the_retail_pace_without_fixes_changes_nothing_and_legaia_has_no_other_pace() {
    for game in [Ff1, Legaia] {
        let folder = Folder::with_sample(game);
        folder.ok("--pace retail --fixes=off in out.bin");
        assert!(folder.read("out.bin") == folder.read("in"), "{game}");
    }
    let folder = Folder::with_sample(Legaia);
    let message = folder.refused("--seed 1 --pace fast in out.bin");
    assert!(message.contains("--pace cannot be used: Legend of Legaia"), "{message}");
    let summary = folder.ok("--seed 1 --dry-run in out.bin");
    assert!(!summary.contains("Skipped"), "{summary}");
}

#[test]
fn the_rules_of_logic_version_1_need_a_new_seed_if_they_had_one() {
    let folder = Folder::with_sample(Ff1);
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/0.2.1/ff1/");
    folder.write("old.json", std::fs::read(format!("{stored}story.json")).unwrap());
    let old: serde_json::Value = serde_json::from_slice(&folder.read("old.json")).unwrap();
    let result =
        |flags: &str| folder.json(&format!("{flags} --json --dry-run in a.nes"))["result"].take();
    folder.write("rules.json", old["rules"].to_string());
    for source in ["old.json", old["code"].as_str().unwrap()] {
        let message = folder.refused(&format!("--rules {source} in a.nes"));
        assert!(message.contains("logic version 1") && message.contains("new --seed"), "{message}");
        assert_eq!(
            result(&format!("--rules {source} --seed 5")),
            result("--rules rules.json --seed 5")
        );
    }
    // The code that 0.2.1 gave for `--mode boss-rush`.
    assert_eq!(
        result("--rules RG1-040GG-1KNG0-D58"),
        result("--mode boss-rush --pace retail --fixes=off")
    );
}
