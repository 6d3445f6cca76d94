//! Discs that are not Legend of Legaia (USA), or not whole, are refused by name.

use rgpatch::Patcher;
use rgpatch::games::legaia::layout::{Address, Entry};
use rgpatch::image::Image;

use crate::disc::{altered, archive, assert_holds_plan, base, disc, exe, place, sample};
use crate::support::{rules, run};

fn refusal(image: Image) -> String {
    format!("{:#}", Patcher::new(image).err().expect("it was accepted"))
}

fn with_start_of(file: &str, offset: u64, bytes: &[u8]) -> Image {
    altered(|image, edits| edits.write(disc(image).file(file)?.address(offset), bytes, "a test"))
}

#[test]
fn other_releases_and_games_are_named() {
    for (boot, expected) in [
        ("BOOT = cdrom:\\SCES_017.52;1", "European"),
        ("boot=cdrom:sces_019.45;1   ", "German"),
        ("BOOT = cdrom:\\SCPS_100.59;1", "Japanese"),
        ("BOOT = cdrom:\\SCUS_943.66;1", "demo"),
        ("BOOT = cdrom:\\SLUS_000.67;1", "another PlayStation game (it boots SLUS_000.67)"),
        ("NOTHING", "not a PlayStation game"),
    ] {
        let message = refusal(with_start_of("SYSTEM.CNF", 0, boot.as_bytes()));
        assert!(message.contains(expected) && message.contains("SCUS-94254"), "{message}");
    }
}

#[test]
fn a_failed_structure_check_says_what_was_found() {
    let no_items = altered(|image, edits| {
        edits.write(exe(image).edit_address(Address(0x8007_4368))?, [0; 3072], "a test")
    });
    for (image, expected) in [
        (with_start_of("PROT.DAT", 4, &1200u32.to_le_bytes()), "has 1198 entries, expected 1233"),
        (with_start_of("PROT.DAT", 4, &[0xFF; 4]), "more entries than it has room for"),
        (with_start_of("PROT.DAT", 400, &[0; 4]), "out of order"),
        (with_start_of("SCUS_942.54", 0, b"MZ"), "not a PlayStation executable"),
        (no_items, "only 0 items"),
    ] {
        let message = refusal(image);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_patched_disc_is_not_patched_again() {
    let patched = sample().image().patched(&run(sample(), "seed = 1").changes);
    assert!(refusal(patched).contains("already patched"));
}

#[test]
fn a_hack_with_a_scene_or_a_monster_that_does_not_parse_is_patched_around_them() {
    let scene = place("map03");
    let patcher = Patcher::new(altered(|image, edits| {
        let archive = archive(image);
        edits.write(archive.address(Entry(scene.0), 64), [0xFF; 1500], "a hack")?;
        edits.write(archive.address(Entry(867), 29 * 0x14000), [0; 4], "a hack")
    }))
    .unwrap();
    let world = patcher.world();
    assert!(world.places.get(scene).is_none());
    assert_eq!(
        (world.places.len() + 1, world.enemies.len() + 1),
        (base().places.len(), base().enemies.len())
    );
    assert_holds_plan(&patcher, &run(&patcher, "seed = 1; preset = 'hard'"));
}

#[test]
fn damaged_scenes_monsters_and_tables_never_cause_a_panic_or_a_stray_write() {
    let rounds = std::env::var("RGPATCH_SWEEP").map_or(4, |count| count.parse().unwrap());
    let mut accepted = 0;
    for round in 0..rounds {
        let mut draws = rgpatch::random::Key::new(round, 0).stream();
        let image = altered(|image, edits| {
            let archive = archive(image);
            let scenes = base().places.iter().map(|(place, _)| {
                (archive.address(Entry(place.0), 0), archive.size(Entry(place.0)))
            });
            let monsters = (0..186)
                .step_by(5)
                .map(|slot| (archive.address(Entry(867), slot * 0x14000 + 4), 200));
            // An item's kind, row and price. A moved name may land on a description, and then
            // rightly changes with it.
            let tables = (1..256).step_by(7).map(|item| {
                (exe(image).edit_address(Address(0x8007_4368 + item * 12)).unwrap(), 4)
            });
            for (start, len) in scenes.chain(monsters).chain(tables) {
                edits.write(
                    start + u64::from(draws.below(len as u32)),
                    [draws.below(256) as u8],
                    "damage",
                )?;
            }
            Ok(())
        });
        let patcher = Patcher::new(image).unwrap();
        // Damage may leave no safe plan. A plan that is accepted must be written faithfully.
        if let Ok(run) = patcher.job(rules("seed = 1; preset = 'hard'")).and_then(|job| job.run()) {
            assert_holds_plan(&patcher, &run);
            accepted += 1;
        }
    }
    assert!(accepted > rounds / 2, "only {accepted} of {rounds} discs were patched");
}
