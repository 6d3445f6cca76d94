//! `rgpatch diff`.

use rgpatch::plan::{Note, NoteKind};
use rgpatch::rules::{GameId, Pack};
use rgpatch::spoiler::Diff;
use serde_json::{Value, json};

use crate::assert_has;
use crate::support::{Folder, rgpatch, run, sample_patcher};

/// Two spoilers of a sample run, with these sections in place of its own.
fn pair(a: Value, b: Value) -> Folder {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--seed 1 in run.bps");
    folder.edit("run.spoiler.json", "a", |json| json["sections"] = a);
    folder.edit("run.spoiler.json", "b", |json| json["sections"] = b);
    folder
}

fn change(
    id: u16,
    name: &str,
    field: &str,
    before: impl Into<Value>,
    after: impl Into<Value>,
) -> Value {
    json!({"id": id, "name": name, "changes": {field: {"before": before.into(), "after": after.into()}}})
}

#[test]
fn colours_are_its_own_and_never_a_spoilers() {
    let entry = |after| json!({"chests": [change(3, "A\u{1b}[2J", "it\u{7}em", "Cap", after)]});
    let folder = pair(entry("Ring\u{1b}[5m"), entry("Tent"));
    let printed = |force| {
        let mut diff = rgpatch();
        diff.current_dir(folder.path("")).args(["diff", "a", "b"]).env_remove("NO_COLOR");
        if force {
            diff.env("CLICOLOR_FORCE", "1");
        }
        String::from_utf8(diff.output().unwrap().stdout).unwrap()
    };
    assert_eq!(printed(false), "Chests\n  A\u{FFFD}[2J  it\u{FFFD}em Ring\u{FFFD}[5m -> Tent\n");
    let line = "it\u{FFFD}em \u{1b}[31mRing\u{FFFD}[5m\u{1b}[0m -> \u{1b}[32mTent\u{1b}[0m\n";
    assert_has(&printed(true), &[line]);
}

#[test]
fn it_compares_the_games_and_not_the_files() {
    let folder = pair(
        json!({
            "chests": [change(3, "Cave chest 3", "item", "Cap", "Ring"), change(4, "Cave chest 4", "item", "Cap", "Axe")],
            "enemies": [change(9, "Ogre", "HP", 100, 120)],
        }),
        json!({
            "enemies": [change(119, "Lich", "HP", 400, 540), {"name": "ogre", "changes": {"hp": {"after": 120}}}],
            "chests": [change(3, "Cave chest 3", "item", "Cap", "Tent")],
        }),
    );
    let chests = "Chests\n  Cave chest 3  item Ring -> Tent\n  Cave chest 4  item Axe -> Cap\n";
    assert_eq!(folder.exits(1, "diff a b"), format!("Enemies\n  Lich  HP 400 -> 540\n\n{chests}"));
    assert_eq!(folder.exits(1, "diff a b --only Chests"), chests);
    assert_eq!(folder.ok("diff a b --only shops,rules"), "");
    assert_eq!(folder.ok("diff a a"), "");
    assert_has(&folder.refused("diff a b --only chest"), &["did you mean `chests`"]);
    let stat = folder.exits(1, "diff a b --stat");
    assert_eq!(
        stat.lines().map(|line| line.split_whitespace().take(2).collect()).collect::<Vec<String>>(),
        ["enemies1", "chests2"]
    );

    let parsed = |flags| {
        serde_json::from_str::<Value>(&folder.exits(1, &format!("diff a b --json {flags}")))
            .unwrap()
    };
    let lich = json!([{"id": 119, "name": "Lich", "field": "HP", "a": 400, "b": 540}]);
    assert_eq!(
        parsed("--only enemies"),
        json!({"same": false, "remarks": [], "sections": {"enemies": lich}})
    );
    assert_eq!(parsed("--stat")["sections"]["chests"], json!({"entries": 2, "fields": 2}));
}

#[test]
fn rules_come_first_and_spellings_do_not_count() {
    let folder = Folder::with_sample(GameId::Legaia);
    folder.ok("--seed 42 in a.ppf");
    folder.ok("--seed 0x2A --preset Normal in same.ppf");
    folder.ok("--seed 42 --preset hard --ironman in b.ppf");
    assert_eq!(folder.ok("diff a.spoiler.json same.spoiler.json"), "");
    let printed = folder.exits(1, "diff a.spoiler.json b.spoiler.json");
    assert!(
        printed.starts_with("Rules\n  preset  normal -> hard\n  ironman  off -> on\n"),
        "{printed}"
    );
    assert_has(&printed, &["\nSettings\n  enemy-stats  1 -> 1.35\n", "\nEnemies\n", "\nRows\n"]);
    assert!(!printed.contains("\nChests\n"));
}

#[test]
fn it_crosses_logic_versions_but_not_games() {
    let folder = pair(json!({}), json!({"weather": [change(0, "Sea\u{1B}[2J", "wind", 1, 2)]}));
    folder.edit("b", "later", |json| json["logic"] = 99.into());
    assert_has(&folder.ok("diff b later"), &["logic versions differ"]);
    let printed = folder.exits(1, "diff a later --only weather");
    assert_has(&printed, &["Weather\n", "wind 1 -> 2"]);
    assert!(!printed.contains('\u{1B}'));
    folder.edit("a", "legaia", |json| json["game"] = "legaia".into());
    assert_has(&folder.refused("diff a legaia"), &["Final Fantasy", "Legend of Legaia"]);
    assert_has(&folder.refused("diff a missing"), &["missing"]);
}

#[test]
fn each_line_of_a_text_spoiler_stands_alone() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--seed 1 --parts chests in a.bps");
    folder.ok("--seed 1 --parts chests,stats in b.bps");
    let (a, b) = (folder.text("a.spoiler.txt"), folder.text("b.spoiler.txt"));
    let json = folder.parsed("b.spoiler.json");
    for chest in json["sections"]["chests"].as_array().unwrap() {
        let [name, before, after] = [
            &chest["name"],
            &chest["changes"]["item"]["before"],
            &chest["changes"]["item"]["after"],
        ]
        .map(|text| text.as_str().unwrap());
        let line = format!("\n  {name}  item {before} -> {after}\n");
        assert!(a.contains(&line) && b.contains(&line), "{line}");
    }
}

#[test]
fn no_text_of_a_pack_can_steer_the_terminal() {
    const STEERING: &str = "\u{1B}[2J\u{9B}5m\u{7}\r";
    let plain = run(sample_patcher(GameId::Ff1), "mode = 'boss-rush'").spoiler;
    let mut odd = plain.clone();
    odd.program.stages[0].name += STEERING;
    odd.program.text.insert(format!("key{STEERING}"), format!("words{STEERING}"));
    odd.notes.push(Note::new(NoteKind::Skipped, STEERING, STEERING));
    odd.rules.packs.push(Pack { name: STEERING.into(), files: Default::default() });
    let diff = Diff::new(&plain, &odd).unwrap();
    for text in [odd.to_text(), diff.to_text(), diff.to_stat()] {
        assert!(text.chars().all(|letter| letter == '\n' || !letter.is_control()), "{text:?}");
    }
    assert_has(&odd.to_text(), &["says words\u{FFFD}[2J"]);
}

#[test]
fn a_file_past_a_limit_is_refused_and_one_within_them_gives_output_in_proportion() {
    let fields: serde_json::Map<_, _> =
        (0..50_000).map(|field| (field.to_string(), json!({"after": 1}))).collect();
    let entry = json!({"name": "x".repeat(1 << 20), "changes": fields});
    let folder = pair(json!({}), json!({"chests": [entry]}));
    let printed = folder.exits(1, "diff a b");
    assert_eq!(printed.lines().count(), 1 + 50_000);
    assert!(printed.len() < 4 * folder.read("b").len());

    folder.edit("a", "many", |json| json["program"] = vec![0; 200_000].into());
    assert_has(&folder.refused("diff a many"), &["many", "limit of 200000 values"]);
    folder.edit("a", "large", |json| json["words"] = "x".repeat(12 << 20).into());
    assert_has(&folder.refused("diff large a"), &["large", "limit of 12582912 bytes"]);
}

#[test]
fn a_repeated_key_is_refused_with_its_line() {
    let folder = pair(json!({}), json!({"chests": [], "shops": []}));
    folder.write("b", folder.text("b").replace("\"shops\": []", "\"chests\": []"));
    assert_has(&folder.refused("diff a b"), &["\"chests\"", "twice", "line"]);
}
