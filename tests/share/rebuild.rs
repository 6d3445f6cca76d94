//! The spoiler is the plan: it alone rebuilds the same bytes.

use rgpatch::Patcher;
use rgpatch::rules::GameId;
use rgpatch::spoiler::{Spoiler, is_unedited};

use crate::support::{Folder, retail_ff1, run, sample_patcher};
use crate::{assert_has, utf16};

const ANY_GAME: &[&str] = &[
    "",
    "preset = 'easy'",
    "seed = 1; preset = 'nightmare'; loot = 'any'",
    "seed = 2; formations = true; intensity = 1.5",
    "seed = 3; enemizer = true; preset = 'hard'; modifiers = { elite-chance = 0.3, shop-costs = 2 }",
    "seed = 4; hardcore = true; modifiers = { no-revive = true }",
    "seed = 5; mode = 'boss-rush'",
    "seed = 6; race = true",
];
const FF1_ALONE: &[&str] = &[
    "seed = 7; enemizer = true; boss-scripts = true; modifiers = { random-heroes = true }",
    "seed = 8; mode = 'contracts'; language = 'es'; enemizer = true",
];

/// Fails when a pass changes a field of the model that the spoiler does not record.
fn assert_rebuilds(patcher: &Patcher, all_rules: &[&str]) {
    for rules in all_rules {
        let made = run(patcher, rules);
        let spoiler = Spoiler::from_json(&made.spoiler.to_json()).unwrap();
        assert!(spoiler == made.spoiler, "{rules}");
        let rebuilt =
            patcher.rebuild(&spoiler).unwrap_or_else(|error| panic!("{rules}: {error:#}"));
        assert!(rebuilt.plan.world == made.plan.world, "{rules}");
        assert!(!rebuilt.plan.edited, "{rules}");
        assert!(rebuilt.changes.runs().eq(made.changes.runs()), "{rules}");
        assert!(rebuilt.spoiler.to_json() == made.spoiler.to_json(), "{rules}");
    }
}

#[test]
fn every_kind_of_run_rebuilds_from_its_spoiler() {
    assert_rebuilds(sample_patcher(GameId::Legaia), ANY_GAME);
    assert_rebuilds(sample_patcher(GameId::Ff1), &[ANY_GAME, FF1_ALONE].concat());
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_kind_of_run_rebuilds_on_the_retail_rom() {
    assert_rebuilds(retail_ff1(), &[ANY_GAME, FF1_ALONE].concat());
}

#[test]
fn apply_gives_the_same_files_from_a_spoiler_or_a_patch() {
    for &game in GameId::ALL {
        let folder = Folder::with_sample(game);
        let words = folder.json("--seed X --preset hard --json in a.bin")["words"].take();
        folder.ok("apply a.spoiler.json in b.bin");
        for extension in ["bin", "spoiler.json", "spoiler.txt"] {
            folder.assert_same(&format!("a.{extension}"), &format!("b.{extension}"));
        }
        for format in ["ppf", "bps", "xdelta"] {
            folder.ok(&format!("apply a.spoiler.json in p.{format}"));
            assert_eq!(folder.json(&format!("apply p.{format} in c.bin --json"))["words"], words);
            folder.assert_same("a.bin", "c.bin");
            assert_has(
                &folder.refused(&format!("apply p.{format} c.bin d.bin")),
                &["already patched"],
            );
        }
        let before = folder.names();
        assert_has(&folder.ok("apply p.bps in d.bin --dry-run"), &["fits"]);
        folder.ok("apply a.spoiler.json in d.bin --dry-run");
        assert_eq!(folder.names(), before);
    }
}

#[test]
fn a_spoiler_that_was_only_saved_again_is_not_edited() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--seed X --preset hard in a.nes");
    folder.edit("a.spoiler.json", "sorted.json", serde_json::Value::sort_all_objects);
    folder.write("windows.json", utf16(&folder.text("a.spoiler.json")));
    folder
        .write("curly.json", folder.text("a.spoiler.json").replace("'s weapon", "’s\u{A0}weapon"));
    folder.edit("curly.json", "curly.json", |json| json["$schema"] = "spoiler.schema.json".into());
    for name in ["sorted", "windows", "curly"] {
        assert_eq!(folder.json(&format!("apply {name}.json in b.nes --json"))["edited"], false);
        folder.assert_same("a.nes", "b.nes");
        assert_eq!(folder.ok(&format!("diff a.spoiler.json {name}.json")), "");
    }
}

#[test]
fn any_text_survives_the_json() {
    let mut spoiler = run(sample_patcher(GameId::Ff1), "seed = 1; parts = ['gear']").spoiler;
    spoiler.sections.0[0].1[0].name = "\"Río\"\t\\ 火".into();
    assert!(Spoiler::from_json(&spoiler.to_json()).unwrap() == spoiler);
}

#[test]
fn a_spoiler_holds_its_pack() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.write("pack/mine.toml", crate::codes::PACK);
    folder.ok("--seed 1 --pack pack --modifier mine in a.nes");
    std::fs::remove_dir_all(folder.path("pack")).unwrap();
    folder.ok("apply a.spoiler.json in b.nes");
    folder.assert_same("a.nes", "b.nes");
}

#[test]
fn only_an_unedited_spoiler_is_replaced() {
    let folder = Folder::with_sample(GameId::Ff1);
    let command = |seed| format!("--seed {seed} --spoiler json,txt,html in a.nes");
    folder.ok(&command(1));
    folder.ok(&command(2));
    for name in ["a.spoiler.json", "a.spoiler.txt", "a.spoiler.html"] {
        let text = folder.text(name);
        assert!(is_unedited(text.as_bytes()));
        for edited in [text.replacen('1', "2", 1), format!("{text}my notes\n")] {
            folder.write(name, &edited);
            assert_has(&folder.refused(&command(3)), &[name, "--force"]);
            assert_eq!(folder.text(name), edited);
        }
        folder.write(name, text);
    }
}

#[test]
fn other_files_are_refused_by_name() {
    let folder = Folder::with_sample(GameId::Ff1);
    std::fs::copy(crate::support::sample(GameId::Legaia), folder.path("disc")).unwrap();
    folder.ok("--seed 1 in a.nes");
    folder.edit("a.spoiler.json", "newer.json", |json| {
        json["rgpatch-spoiler"] = 99.into();
        json["novelty"] = 1.into();
    });
    folder.write("rules.json", r#"{"seed": 1}"#);
    folder.write("cut.json", &folder.read("a.spoiler.json")[..900]);
    folder.write("deep.json", format!("{{\"x\":{}", "[".repeat(100_000)));
    for (arguments, cause) in [
        ("a.spoiler.json disc", "is for Final Fantasy"),
        ("a.spoiler.json a.nes", "already patched"),
        ("a.spoiler.txt in", ".spoiler.json"),
        ("in a.spoiler.json", "not a PPF"),
        ("newer.json in", "update rgpatch"),
        ("rules.json in", "rgpatch-spoiler"),
        ("cut.json in", "line"),
        ("deep.json in", "line 1"),
    ] {
        assert_has(&folder.refused(&format!("apply {arguments} out.nes")), &[cause]);
    }
}
