//! Which ROMs are taken, and that what is written reads back.

use rgpatch::Patcher;
use rgpatch::games::Verdict;
use rgpatch::games::link::objects_of;
use rgpatch::image::Image;
use rgpatch::rules::GameId;

use crate::support::{Folder, retail_ff1, rules, run, sample, sample_patcher};

const HEADER: usize = 16;

fn offset(address: u32) -> usize {
    HEADER + (address >> 16) as usize * 0x4000 + (address & 0x3FFF) as usize
}

fn sample_with(edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut rom = std::fs::read(sample(GameId::Ff1)).unwrap();
    edit(&mut rom);
    rom
}

fn reads_back(patcher: &Patcher) {
    for text in [
        "seed = 1; preset = 'nightmare'; loot = 'any'",
        "seed = 2; preset = 'easy'; modifiers = { random-heroes = true, short-days = true, boss-awakens = 9 }",
        "seed = 3; enemizer = true; boss-scripts = true; tweaks = { exp = 100, healing = 100, encounter-rate = 100 }",
    ] {
        let run = run(patcher, text);
        let read = patcher.game().read_back(&patcher.image().patched(&run.changes)).unwrap();
        assert!(read == run.plan.world && read != *patcher.world(), "{text}");
    }
}

#[test]
fn the_sample_reads_back_as_planned() {
    reads_back(sample_patcher(GameId::Ff1));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_retail_rom_reads_back_as_planned_and_passes_every_check() {
    reads_back(retail_ff1());
    let game = retail_ff1().game();
    let failed: Vec<_> =
        game.self_checks().into_iter().filter(|check| check.outcome != Verdict::Passed).collect();
    assert!(game.is_retail() && failed.is_empty(), "{failed:#?}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_retail_pace_without_fixes_leaves_the_retail_rom_as_it_is() {
    let (_, rom) = crate::play::patched("pace = 'retail'; fixes = false");
    assert!(rom == retail_ff1().image().to_vec().unwrap());
}

#[test]
fn the_sample_has_every_guard_and_a_look_for_every_enemy() {
    let game = sample_patcher(GameId::Ff1).game();
    assert!(!game.is_retail());
    assert!(game.self_checks().iter().all(|check| check.outcome != Verdict::Failed));
    assert!(game.world().enemies.values().all(|enemy| enemy.look.is_some()));
}

#[test]
fn other_roms_are_refused_by_name() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--seed 1 in patched.nes");
    let moved_treasure = sample_with(|rom| {
        rom[offset(0x0F_FFE3)..][..13].copy_from_slice(b"FINAL FANTASY");
        rom[offset(0x0F_DD81)] += 1;
    });
    let enlarged = |mark: &'static [u8]| {
        sample_with(|rom| {
            rom[4] = 32;
            rom.extend(mark);
            rom.resize(HEADER + (512 << 10), 0);
        })
    };
    for (rom, cause) in [
        (folder.read("patched.nes"), "already"),
        (sample_with(|rom| rom.truncate(200_000)), "truncated"),
        (sample_with(|rom| *rom = rom[HEADER..][..128 << 10].to_vec()), "truncated"),
        (enlarged(b"FFRInfo|Seed: 1"), "Final Fantasy Randomizer"),
        (enlarged(b"FINAL FANTASY"), "enlarged"),
        (moved_treasure, "tables elsewhere"),
        (sample_with(|rom| rom[HEADER..].fill(0xEA)), "another game"),
        (sample_with(|rom| rom[offset(0x04_8000)] += 1), "map 0"),
        (sample_with(|rom| rom[offset(0x0B_8402)] = 0x80), "no such enemy"),
        (with_crc32(sample_with(|_| {}), 0x466E_FDC2), "Japanese"),
        (with_crc32(sample_with(|_| {}), 0xF71E_7EDD), "Japanese"),
    ] {
        folder.write("other.nes", rom);
        let message = folder.refused("--seed 1 other.nes out.nes");
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

/// Sets the last four bytes so that the program has this CRC-32.
fn with_crc32(mut rom: Vec<u8>, wanted: u32) -> Vec<u8> {
    let end = rom.len() - 4;
    let so_far = crc_fast::checksum(crc_fast::CrcAlgorithm::Crc32IsoHdlc, &rom[HEADER..end]) as u32;
    let unwound =
        (0..32).fold(
            !wanted,
            |crc, _| if crc >> 31 == 1 { (crc ^ 0xEDB8_8320) << 1 | 1 } else { crc << 1 },
        );
    rom[end..].copy_from_slice(&(unwound ^ !so_far).to_le_bytes());
    rom
}

#[test]
fn a_changed_hook_site_refuses_only_the_rule_that_needs_it() {
    let folder = Folder::new();
    for (object, asked, cure) in [
        ("ff1/no_escape", "--preset nightmare", "--tweak no-escape=off"),
        ("ff1/smart_monsters", "--preset hard", "--tweak smart-monsters=off"),
    ] {
        let guard = objects_of("ff1")
            .find(|found| found.name == object)
            .unwrap()
            .all_guards()
            .next()
            .unwrap();
        folder.write("hack.nes", sample_with(|rom| rom[offset(guard.address)] ^= 0xFF));
        let message = folder.refused(&format!("{asked} hack.nes out.nes"));
        assert!(message.contains(cure), "{message}");
        folder.ok(&format!("{asked} {cure} --dry-run hack.nes out.nes"));
    }
}

#[test]
fn a_hacks_own_bytes_in_free_space_and_on_the_title_screen_are_left_alone() {
    let (maps_end, title) = (offset(0x06_AC9A), offset(0x0E_A1AD));
    let hack = sample_with(|rom| {
        rom[maps_end..][..1000].fill(0x42);
        rom[title] = 0x4C;
    });
    let patcher = Patcher::new(Image::from_bytes(hack.clone()).unwrap()).unwrap();
    let run = run(&patcher, "seed = 1; preset = 'nightmare'");
    let patched = crate::support::patched_bytes(&patcher, &run);
    assert!(
        patched[maps_end..][..1000] == hack[maps_end..][..1000]
            && patched[title..][..5] == hack[title..][..5]
    );
    assert!(run.plan.notes.iter().any(|note| note.subject == "check words"));
}

#[test]
fn no_damaged_rom_panics() {
    let clean = sample_with(|_| {});
    let mut random = rgpatch::random::Key::new(1, 0).stream();
    // The banks that hold tables, pointers and maps.
    let tables = [
        0x00_8000, 0x00_ACC0, 0x00_B000, 0x01_8000, 0x04_8000, 0x0A_B600, 0x0B_8000, 0x0B_8400,
        0x0B_94E0, 0x0C_8000, 0x0C_8520, 0x0C_9020, 0x0D_BC00, 0x0E_8300,
    ];
    let mut taken = 0;
    for round in 0..140 {
        let mut rom = clean.clone();
        for _ in 0..3 {
            rom[offset(tables[round % tables.len()]) + random.below(0x200) as usize] =
                random.below(256) as u8;
        }
        if let Ok(patcher) = Patcher::new(Image::from_bytes(rom).unwrap()) {
            taken += usize::from(
                patcher.job(rules("seed = 1; preset = 'hard'")).and_then(|job| job.run()).is_ok(),
            );
        }
    }
    assert!((40..140).contains(&taken), "{taken}");
}

#[test]
fn a_hack_that_fills_the_fixed_bank_still_takes_the_rules_that_need_no_code() {
    let folder = Folder::new();
    folder.write("hack.nes", sample_with(|rom| rom[offset(0x0F_FFD0)] = 0x60));
    folder.ok("--seed 1 --parts stats,chests --preset easy hack.nes out.nes");
    let message = folder.refused("--preset hard hack.nes other.nes");
    assert!(
        message.contains("0F:FFCD are taken") && message.contains("--tweak smart-monsters=off"),
        "{message}"
    );
    folder.ok("--preset hard --tweak smart-monsters=off hack.nes other.nes");
}
