//! `rgpatch trial`, the check for owners of the disc.

use rgpatch::games::legaia::layout::{Address, Entry};
use rgpatch::output::{Changes, Edits};
use rgpatch::rules::GameId;

use crate::disc::{altered, archive, base, exe, place, sample};
use crate::support::{Folder, run};

#[test]
fn the_report_covers_every_trial_and_holds_no_game_data() {
    let folder = Folder::with_sample(GameId::Legaia);
    let (before, report) = (folder.names(), folder.ok("trial in"));
    assert_eq!(report.lines().filter(|line| line.starts_with("  passed")).count(), 7, "{report}");
    assert!(report.contains("Nothing failed") && report.lines().count() < 30, "{report}");
    assert!(report.contains("  differs  ") && !report.contains("retail has"), "{report}");
    assert!(base().items.values().all(|item| !report.contains(&*item.name)));
    assert_eq!(folder.names(), before);
}

#[test]
fn a_disc_that_differs_fails_the_trials_that_need_that_part() {
    // The set-flag routine, which only modes hook.
    let at = exe(sample().image()).edit_address(Address(0x8003_CE08)).unwrap();
    let hack = altered(|_, edits| edits.write(at, vec![1], "a hack"));
    let folder = Folder::new();
    folder.write("hack", hack.to_vec().unwrap());
    let output = folder.output("trial hack");
    let report = String::from_utf8(output.stdout).unwrap();
    let failed: Vec<_> =
        report.lines().filter_map(|line| line.strip_prefix("  failed   ")).collect();
    assert_eq!(failed, ["hook services", "mode = 'boss-rush'; ironman = true"], "{report}");
    assert!(!output.status.success() && report.contains("paste this into a bug report"));
}

#[test]
fn a_stray_byte_in_a_packed_block_or_a_scene_is_found() {
    let run = run(sample(), "seed = 1; preset = 'hard'");
    let patched = sample().image().patched(&run.changes);
    let compare =
        |image| sample().game().compare_packed(&image, &run.plan).map_err(|it| it.to_string());
    let stream = Entry(place("rikuroa").0);
    for (entry, offset, expected) in [(Entry(867), 700, "monster 1 "), (stream, 900, "entry 157")] {
        let (archive, mut edits) = (archive(&patched), Edits::new());
        let flipped: Vec<_> =
            archive.read(entry, offset, 2).unwrap().iter().map(|it| it ^ 1).collect();
        edits.write(archive.address(entry, offset), flipped, "a fault").unwrap();
        let error = compare(patched.patched(&Changes::new(&patched, &edits).unwrap())).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
    assert_eq!(compare(patched), Ok(()));
}
