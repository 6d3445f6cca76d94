//! The floors in spoilers.

use rgpatch::games::Landmark;
use rgpatch::rules::GameId;

use crate::DUNGEONS;
use crate::support::{Folder, retail_ff1, run};

#[test]
fn they_are_rebuilt_compared_and_drawn() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("in a.nes --seed 1 --dungeons --spoiler json,txt,html");
    folder.ok("apply a.spoiler.json in again.nes");
    assert!(folder.read("again.nes") == folder.read("a.nes"));
    folder.ok("verify in a.nes a.spoiler.json");

    folder.ok("in b.nes --seed 2 --dungeons");
    let diff = folder.output("diff a.spoiler.json b.spoiler.json --only floors").stdout;
    assert!(String::from_utf8(diff).unwrap().contains("layout"));

    let page = folder.text("a.spoiler.html");
    let floors = page.split(r#"<details id="floors">"#).nth(1).unwrap();
    assert!(floors.contains("<pattern") && floors.contains("Chest: ") && floors.contains("To "));
    assert!(folder.text("a.spoiler.txt").contains("arrivals"));
}

#[test]
fn verify_floods_them_without_a_spoiler() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("in a.nes --seed 1 --dungeons --modifier short-finale");
    folder.ok("verify in a.nes");
    folder.ok("in mode.nes --seed 1 --dungeons --mode boss-rush");
    folder.ok("verify in mode.nes");
    assert!(!folder.ok("inspect mode.nes").contains("Dungeons"));
    assert!(folder.ok("inspect a.nes").contains("Dungeons"));
    // Every staircase now arrives in the first row, which is void.
    let mut rom = folder.read("a.nes");
    rom[16 + 0x2D40..][..64].fill(0);
    folder.write("b.nes", rom);
    let report = folder.exits(1, "verify in b.nes");
    assert!(report.contains("FAILED safety") && report.contains("(floor-"), "{report}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_short_finale_s_stairs_are_named_for_where_they_lead() {
    let stairs_to_chaos = |more: &str| {
        let run = run(retail_ff1(), &format!("seed = 1; {DUNGEONS}{more}"));
        let floors = retail_ff1().game().floor_pictures(&run.plan);
        let floor = floors.into_iter().find(|it| it.name == "Past Temple 3F").unwrap();
        floor.landmarks.iter().any(|it| it.1 == Landmark::Named("To Past Temple B5".into()))
    };
    assert!(stairs_to_chaos("; modifiers.short-finale = true") && !stairs_to_chaos(""));
}
