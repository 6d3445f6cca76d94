//! A stored run keeps its meaning when a later release gains a part, a rule or a default.

use rgpatch::pipeline::RunBlock;
use rgpatch::rules::{GameId, Keep, Pace, Part, Rules};
use rgpatch::spoiler::Spoiler;
use serde_json::{Value, json};

use crate::assert_has;
use crate::support::{Folder, run, sample_patcher};

const CARRIED: &str = include_str!("../released/0.2.1/ff1/new-game-plus.json");

/// Gear and gold stand in for a part and a thing to keep that came after the file was written.
#[test]
fn a_part_that_was_added_since_stays_out_of_a_stored_run() {
    let patcher = sample_patcher(GameId::Ff1);
    let mut rules = Spoiler::from_json(CARRIED).unwrap().rules;
    rules.seed = Some("1".parse().unwrap());
    rules.parts = Some([Part::Encounters, Part::Stats, Part::Shops, Part::Chests].into());
    let keep = [Keep::Levels, Keep::Equipment, Keep::Items, Keep::Magic];
    rules.new_game_plus.as_mut().unwrap().keep = Some(keep.into());
    let made = patcher.job(rules).unwrap().run().unwrap();

    // As a release that had nothing else would have written it.
    let mut stored: Value = serde_json::from_str(&made.spoiler.to_json()).unwrap();
    stored["rules"].as_object_mut().unwrap().remove("parts").unwrap();
    stored["rules"]["new-game-plus"].as_object_mut().unwrap().remove("keep").unwrap();
    stored["defaults"]["parts"] = "encounters,stats,shops,chests".into();
    stored["defaults"]["keep"] = "levels,equipment,items,magic".into();

    let read = Spoiler::from_json(&stored.to_string()).unwrap();
    assert_eq!(read.rules, made.plan.rules);
    let rebuilt = patcher.rebuild(&read).unwrap();
    assert!(!rebuilt.plan.edited && rebuilt.changes.runs().eq(made.changes.runs()));
}

#[test]
fn a_new_spoiler_says_what_it_leaves_out() {
    let patcher = sample_patcher(GameId::Ff1);
    let mut carry = Spoiler::from_json(CARRIED).unwrap().rules.new_game_plus.unwrap();
    carry.keep = None;
    let rules = Rules { seed: "1".parse().ok(), new_game_plus: Some(carry), ..Rules::default() };
    let made = patcher.job(rules).unwrap().run().unwrap();
    let stored: Value = serde_json::from_str(&made.spoiler.to_json()).unwrap();
    let settings = made.plan.settings;
    let expected = json!({
        "parts": settings.parts.iter().map(|it| it.name()).collect::<Vec<_>>().join(","),
        "keep": "levels,equipment,items,magic,gold",
        "pace": settings.pace,
        "fixes": if settings.fixes { "on" } else { "off" },
    });
    assert_eq!(stored["defaults"], expected);
}

#[test]
fn a_run_keeps_its_pace_and_fixes_whatever_the_defaults_become() {
    let patcher = sample_patcher(GameId::Ff1);
    for (pace, fixes) in [("fast", "on"), ("retail", "off")] {
        let made = run(patcher, &format!("seed = 1; pace = '{pace}'; fixes = {}", fixes == "on"));
        let mut stored: Value = serde_json::from_str(&made.spoiler.to_json()).unwrap();
        stored["rules"] = json!({"seed": "1"});
        stored["defaults"] = json!({"pace": pace, "fixes": fixes});
        let rebuilt = patcher.rebuild(&Spoiler::from_json(&stored.to_string()).unwrap()).unwrap();
        assert_eq!(rebuilt.plan.settings, made.plan.settings);
        assert_eq!(rebuilt.spoiler.result(), made.spoiler.result());
    }
}

#[test]
fn format_1_has_the_retail_pace_and_bugs_and_its_image_keeps_its_logic_version() {
    let patcher = sample_patcher(GameId::Ff1);
    let mut stored = Spoiler::from_json(include_str!("../released/0.2.1/ff1/story.json")).unwrap();
    stored.logic = 0;
    let rebuilt = patcher.rebuild(&stored).unwrap();
    let found = RunBlock::find(&patcher.image().patched(&rebuilt.changes)).unwrap().unwrap();
    assert_eq!((found.logic_version, found.result), (0, stored.result()));

    let body = br#"{"game":"ff1","rules":{"seed":"1"},"parts":["shops"]}"#;
    let header = [&b"RGPATCH\x01\x01\0"[..], &[0; 16], &[body.len() as u8, 0]].concat();
    let old = RunBlock::from_bytes(&[&header[..], body, &[0, 0]].concat()).unwrap();
    for settings in [rebuilt.plan.settings, found.settings, old.settings] {
        assert_eq!((settings.pace, settings.fixes), (Pace::Retail, false));
    }
}

#[test]
fn a_slip_in_an_old_spoiler_or_in_the_defaults_is_refused_with_its_path() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.write("old.json", CARRIED);
    folder.edit("old.json", "old.json", |json| json["sections"]["fees"] = json!([{"id": "x"}]));
    assert_has(&folder.refused("apply old.json in a.nes"), &["sections.fees[0].id"]);
    folder.ok("--seed 1 in a.nes");
    for (name, expected) in [("parts", "defaults.parts"), ("weather", "no rule \"weather\"")] {
        folder.edit("a.spoiler.json", "mine.json", |json| json["defaults"][name] = "rain".into());
        assert_has(&folder.refused("apply mine.json in b.nes"), &[expected]);
    }
}
