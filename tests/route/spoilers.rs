//! The route in each form of spoiler, and shuffled games through the command line.

use rgpatch::rules::GameId;
use serde_json::Value;

use crate::support::Folder;

fn shuffled() -> (Folder, Value) {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--seed 3 --shuffle key-items,entrances --spoiler json,txt,html in out.nes");
    let spoiler = serde_json::from_slice(&folder.read("out.spoiler.json")).unwrap();
    (folder, spoiler)
}

#[test]
fn each_step_needs_only_what_earlier_steps_gave_and_the_needed_ones_end_with_chaos() {
    let (folder, spoiler) = shuffled();
    let (route, mut held) = (spoiler["route"].as_array().unwrap(), Vec::new());
    let (text, page) = (folder.text("out.spoiler.txt"), folder.text("out.spoiler.html"));
    for (number, step) in (1..).zip(route) {
        assert!(step["needs"].as_array().unwrap().iter().all(|it| held.contains(&it)), "{step}");
        held.extend([&step["task"], &step["gives"]]);
        assert!(text.contains(&format!("{number:>2}. {}", step["task"].as_str().unwrap())));
    }
    let needed = route.iter().take_while(|step| step["needed"] == true).count();
    assert_eq!(route[needed - 1]["task"], "Chaos");
    assert!(route[needed..].iter().all(|step| step["needed"] == false));
    assert_eq!(page.matches("<svg class=\"map\"").count(), route.len());
    assert!(page.contains(".map{background-image:url(data:image/png"));
    assert!(page.contains(&format!("<details class=\"hit\"><summary>Step {needed}</summary>")));
}

#[test]
fn its_spoiler_and_its_share_code_give_the_same_game_which_passes_verify() {
    let (folder, spoiler) = shuffled();
    folder.ok("verify in out.nes out.spoiler.json");
    folder.ok("apply out.spoiler.json in rebuilt.nes");
    folder.ok(&format!("--rules {} in shared.nes", spoiler["code"].as_str().unwrap()));
    assert!(folder.read("rebuilt.nes") == folder.read("out.nes"));
    assert!(folder.read("shared.nes") == folder.read("out.nes"));
}

#[test]
fn the_solver_judges_an_edited_spoiler_and_an_edited_image() {
    let (folder, mut spoiler) = shuffled();
    // The image's own gifts, with the canoe in the place of the bridge.
    spoiler["sections"] = serde_json::json!({"givers": [
        {"name": "King", "changes": {"item": {"after": 0x11}}},
        {"name": "Sage", "changes": {"item": {"after": "BRIDGE"}}},
    ]});
    folder.write("edited.json", spoiler.to_string());
    let refusal = folder.exits(1, "apply edited.json in edited.nes");
    assert!(
        refusal.contains("no-way-through") && refusal.contains("sections.givers[1]"),
        "{refusal}"
    );

    // The ship's x, in the state of a new game.
    let mut image = folder.read("out.nes");
    image[0x3011] += 5;
    folder.write("adrift.nes", image);
    assert!(folder.exits(1, "verify in adrift.nes").contains("vehicle-start"));
}

#[test]
fn a_hack_with_no_way_through_keeps_its_route_and_takes_other_rules() {
    let folder = Folder::with_sample(GameId::Ff1);
    // The bridge's x, in the state of a new game, and then the objects of the King's floor.
    for (at, cause) in [(0x3019, "out of reach"), (0x3410 + 48 * 24, "no way leads to King")] {
        let mut hack = folder.read("in");
        hack[at] = 0;
        folder.write("hack.nes", hack);
        let refusal = folder.refused("--seed 1 --shuffle entrances hack.nes shuffled.nes");
        assert!(refusal.contains(cause) && refusal.contains("leave the route"), "{refusal}");
        folder.ok("--seed 1 --force hack.nes plain.nes");
    }
}
