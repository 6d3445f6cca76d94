//! A disc whose code is not what we expect is refused, and `inspect` shows where.

use rgpatch::Patcher;
use rgpatch::games::Verdict;
use rgpatch::games::legaia::carrier;
use rgpatch::games::legaia::layout::{Address, Entry};
use rgpatch::games::link::objects_of;
use rgpatch::output::Edits;

use crate::disc::{BATTLE, Disc, FIELD, FLUTE, MENU, notes, sample, sample_after};
use crate::support::{self, rules};

fn address(space: &str, address: u32) -> u64 {
    let disc = Disc::of(sample().image());
    let (entry, start) = match space {
        "exe" => return disc.exe.edit_address(Address(address)).unwrap(),
        "battle" => BATTLE,
        "field" => FIELD,
        "menu" => MENU,
        _ => FLUTE,
    };
    disc.archive.address(entry, (address - start) as usize)
}

fn sample_with(at: u64, bytes: &[u8]) -> Patcher {
    let mut edits = Edits::new();
    edits.write(at, bytes, "a hack").unwrap();
    sample_after(&edits)
}

fn refusal(patcher: &Patcher, text: &str) -> String {
    let run = patcher.job(rules(text)).and_then(|job| job.run());
    format!("{:#}", run.err().unwrap_or_else(|| panic!("{text} was not refused")))
}

fn failed_checks(patcher: &Patcher) -> Vec<String> {
    let checks = patcher.game().self_checks().into_iter();
    checks.filter(|check| check.outcome == Verdict::Failed).map(|check| check.name).collect()
}

#[test]
fn every_hook_with_a_guard_names_its_source() {
    for object in objects_of("legaia").filter(|object| object.all_guards().next().is_some()) {
        let path = format!("{}/patches/{}.asm", env!("CARGO_MANIFEST_DIR"), object.name);
        assert!(
            std::fs::read_to_string(&path).unwrap().contains("; Source of the guards:"),
            "{path}"
        );
    }
}

#[test]
fn every_guard_is_compared_and_its_refusal_names_the_cure() {
    assert_eq!(failed_checks(sample()), [""; 0]);
    for object in objects_of("legaia") {
        let name = object.name.trim_start_matches("legaia/").replace('_', "-");
        for guard in object.all_guards() {
            let (asked, cure) = match name.as_str() {
                "ap-gain" => ("tweaks = { ap-gain = 2 }", "--tweak ap-gain=1"),
                "no-escape" => ("tweaks = { no-escape = 'on' }", "--tweak no-escape=off"),
                "smart-monsters" => ("tweaks = { smart-monsters = 'on' }", "smart-monsters=off"),
                "no-boss-timer" => ("modifiers = { no-boss-timer = true }", "no-boss-timer"),
                "new-game" => ("seed = 1; parts = ['gear']", "`gear` out of --parts"),
                "fix-approach" | "fix-conkram" => ("seed = 1", "stays, as this disc differs"),
                "autosave" | "one-save" | "erase-on-wipe" => {
                    ("ironman = true", "leave out --ironman")
                }
                "services" => ("mode = 'boss-rush'", "leave out --mode"),
                other => panic!("no test asks for {other}"),
            };
            let last_word = guard.address + guard.bytes.len() as u32 - 4;
            let hack = sample_with(address(guard.space, last_word), &[0xEF, 0xBE, 0xAD, 0xDE]);
            assert_eq!(failed_checks(&hack), [format!("hook {name}")]);
            if name.starts_with("fix-") {
                // The fixes are a default, so the run goes on without this one.
                let run = support::run(&hack, asked);
                let patched = Disc::of(&hack.image().patched(&run.changes));
                let left = |disc: &Disc| {
                    let ram = disc.console(&[BATTLE]).ram;
                    let sites = object.all_guards();
                    sites
                        .map(|it| ram.read(it.address, it.bytes.len()).to_vec())
                        .collect::<Vec<_>>()
                };
                assert_eq!(left(&patched), left(&Disc::of(hack.image())));
                assert!(notes(&run).contains(cure), "{}", notes(&run));
                continue;
            }
            let message = refusal(&hack, asked);
            let site = format!("{}:{last_word:08X} is DEADBEEF", guard.space);
            assert!(message.contains(&site) && message.contains(cure), "{message}");
        }
    }
}

#[test]
fn the_tweak_that_a_refusal_names_gets_past_it() {
    let hack = sample_with(address("battle", 0x801E_5D84), &[0x30]);
    for (preset, tweak) in [("easy", "0.8"), ("nightmare", "1.333")] {
        let message = refusal(&hack, &format!("preset = '{preset}'"));
        assert!(message.ends_with(&format!("--tweak ap-gain={tweak}")), "{message}");
        support::run(&hack, &format!("preset = '{preset}'; tweaks = {{ ap-gain = {tweak} }}"));
    }
}

#[test]
fn code_goes_round_padding_that_is_in_use_or_is_refused() {
    let hack = sample_with(address("exe", 0x8007_AEFF), &[1]);
    assert_eq!(failed_checks(&hack), ["room for hooks"]);
    let run = support::run(&hack, "tweaks = { smart-monsters = 'on' }");
    let patched = Disc::of(&hack.image().patched(&run.changes));
    assert_eq!(patched.exe.bytes(Address(0x8007_AB38), 967).unwrap(), [0; 967]);
    let message = refusal(&hack, "mode = 'boss-rush'");
    assert!(message.contains("too little unused space") && message.contains("--mode"), "{message}");
}

#[test]
fn every_hook_fits_at_once() {
    let rules = "seed = 1; preset = 'nightmare'; mode = 'boss-rush'; hardcore = true; \
                 modifiers = { no-boss-timer = true, no-revive = true }";
    let mut field = Disc::patched(rules).field();
    assert!(matches!(field.new_game(), machines::psx::Prompt::Battle { .. }));
    support::run(sample(), &rules.replace("mode = 'boss-rush'; ", ""));
}

#[test]
fn the_erase_never_goes_in_without_the_prefix() {
    let hack = sample_with(address("menu", 0x801E_F03C), b"X");
    assert!(refusal(&hack, "ironman = true").contains("does not hold BASCUS-94254PRO-"));
    assert_eq!(failed_checks(&hack), ["save prefix"]);
}

#[test]
fn hardcore_refuses_an_item_test_of_another_shape() {
    // The mask's operand, then its target register.
    for (at, byte) in [(0x801D_1379, 2), (0x801D_137A, 0x45)] {
        let hack = sample_with(address("battle", at), &[byte]);
        assert!(refusal(&hack, "hardcore = true").contains("use --ironman in its place"));
        assert_eq!(failed_checks(&hack), ["hook hardcore"]);
        support::run(&hack, "ironman = true");
    }
}

#[test]
fn a_stage_whose_row_holds_another_monster_is_refused() {
    let disc = Disc::of(sample().image());
    let (room, _, man) = carrier::find(&disc.archive, Entry(157)).unwrap().unwrap();
    let first_seat = room.offset + man.sections[0].start + 4 + 8 * 17 + 4;
    let hack = sample_with(disc.archive.address(room.entry, first_seat), &[4]);
    let message = refusal(&hack, "mode = 'boss-rush'");
    assert!(message.contains("row 17 of scene rikuroa does not hold Caruban"), "{message}");
    assert_eq!(failed_checks(&hack), ["stage Caruban", "boss-rush scripts"]);
}

#[test]
#[ignore = "needs RGPATCH_LEGAIA_BIN"]
fn a_retail_disc_takes_every_hook_and_stage() {
    let retail = Patcher::open(support::path_from("RGPATCH_LEGAIA_BIN")).unwrap();
    assert_eq!(failed_checks(&retail), [""; 0]);
    let run = support::run(
        &retail,
        "seed = 1; preset = 'nightmare'; mode = 'boss-rush'; hardcore = true",
    );
    let mut field = Disc::of(&retail.image().patched(&run.changes)).field();
    assert!(matches!(field.new_game(), machines::psx::Prompt::Battle { row: 2, .. }));
}
