//! The commands that the manual and the example workflow show.

use crate::support::Folder;

fn follow(page: &str) -> Folder {
    follow_in(Folder::new(), page)
}

fn follow_in(folder: Folder, page: &str) -> Folder {
    let blocks = page.split("```sh").skip(1).filter_map(|rest| rest.split("```").next());
    for command in blocks.flat_map(str::lines).filter(|line| !line.trim().is_empty()) {
        folder.ok(&command.strip_prefix("rgpatch ").unwrap().replace("1..100", "6..8"));
    }
    folder
}

#[test]
fn the_batch_page_can_be_followed() {
    let folder = follow(include_str!("../../docs/batch.md"));
    assert_eq!(
        folder.names_in("heats"),
        ["manifest.json", "race-1.bps", "race-2.bps", "race-3.bps"]
    );
}

#[test]
fn the_players_page_can_be_followed() {
    let folder = Folder::new();
    folder.ok("sample ff1 ff1.nes");
    let folder = follow_in(folder, include_str!("../../docs/playing.md"));
    assert_eq!(folder.names_in("players"), ["heat.bps"]);
    folder.ok("verify ff1.nes heat.nes organiser/heat.spoiler.json");
}

#[test]
fn the_spoilers_page_can_be_followed() {
    follow(include_str!("../../docs/spoilers.md")).assert_same("a.nes", "again.nes");
}

#[test]
fn the_workflows_commands_make_a_shard() {
    let workflow = include_str!("../../examples/github-actions/seeds.yml").replace("\r\n", "\n");
    let folder = Folder::new();
    folder.write("rules.toml", "preset = \"hard\"\n");
    let values = [
        ("$RULES", "rules.toml"),
        ("$SEEDS", "1..8"),
        ("$SHARD", "2/4"),
        ("$RUNNER_TEMP/", ""),
        ("\"", ""),
    ];
    for command in
        workflow.replace("\\\n", "").lines().filter_map(|line| line.trim().strip_prefix("rgpatch "))
    {
        folder.ok(&values
            .iter()
            .fold(command.to_owned(), |line, (name, value)| line.replace(name, value)));
    }
    assert!(
        folder.path("seeds/6.bps").exists() && folder.path("seeds/manifest-2-of-4.json").exists()
    );
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_hand_made_entry_on_the_spoilers_page_works() {
    let example = include_str!("../../docs/spoilers.md").split("```json").nth(1).unwrap();
    let sections = format!("{{{}}}", example.split("```").next().unwrap());
    let folder = Folder::new();
    std::fs::copy(crate::support::path_from("RGPATCH_FF1_ROM"), folder.path("in")).unwrap();
    folder.ok("--seed 1 in a.nes");
    folder.edit("a.spoiler.json", "mine.json", |json| {
        json["sections"] = serde_json::from_str(&sections).unwrap()
    });
    folder.ok("apply mine.json in b.nes");
    crate::assert_has(&folder.text("b.spoiler.txt"), &["WOLF  HP 20 -> 90"]);
}
