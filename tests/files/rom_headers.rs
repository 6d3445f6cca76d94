//! Other tools' patches for a ROM whose header is not the player's.

use rgpatch::image::Cartridge;
use rgpatch::output::{Patch, PatchFault};

use crate::fixtures::{PRG_LEN, image, noise, rom_forms};

fn apply(patch: &[u8], rom: &[u8]) -> Result<Vec<u8>, PatchFault> {
    let patch = Patch::from_bytes(patch.to_vec()).unwrap();
    patch.apply(&image(rom.to_vec())).map_err(|error| error.downcast().unwrap())
}

fn form(prg: &[u8], wanted: &str) -> Vec<u8> {
    rom_forms(prg).into_iter().find(|(name, _)| *name == wanted).unwrap().1
}

/// A BPS that spells out the first 32 bytes of `target` and its growth, and takes the rest from
/// `source`.
fn bps(source: &[u8], target: &[u8]) -> Vec<u8> {
    fn number(value: usize) -> Vec<u8> {
        match value {
            ..0x80 => vec![value as u8 | 0x80],
            _ => [vec![value as u8 & 0x7F], number((value >> 7) - 1)].concat(),
        }
    }
    let literal = |bytes: &[u8]| match bytes.len() {
        0 => Vec::new(),
        len => [&number((len - 1) << 2 | 1), bytes].concat(),
    };
    let crc = |bytes: &[u8]| crc_fast::crc32_iso_hdlc(bytes).to_le_bytes().to_vec();
    let head = [b"BPS1".to_vec(), number(source.len()), number(target.len()), number(0)];
    let rest = number((source.len() - 32 - 1) << 2);
    let actions = [literal(&target[..32]), rest, literal(&target[source.len()..])];
    let body = [head.concat(), actions.concat(), crc(source), crc(target)].concat();
    [body.clone(), crc(&body)].concat()
}

fn ips(records: &[(u32, &[u8])], after_the_end: &[u8]) -> Vec<u8> {
    let record = |&(at, bytes): &(u32, &[u8])| {
        [&at.to_be_bytes()[1..], &(bytes.len() as u16).to_be_bytes(), bytes].concat()
    };
    [b"PATCH", &records.iter().flat_map(record).collect::<Vec<_>>()[..], b"EOF", after_the_end]
        .concat()
}

#[test]
fn a_patch_for_a_rom_without_a_header_gives_a_rom_with_one() {
    let prg = noise(1, PRG_LEN);
    for growth in [0, PRG_LEN] {
        let target = [b"HACK", &prg[4..], &vec![7; growth]].concat();
        let last = [(target.len() as u32 - 1, &target[target.len() - 1..])];
        let grown = [b"HACK", &prg[4..], &vec![0; growth]].concat();
        for (name, rom) in rom_forms(&prg) {
            let from_bps = image(apply(&bps(&prg, &target), &rom).unwrap());
            let from_ips = apply(&ips(&[(0, b"HACK"), last[0]], b""), &rom).unwrap();
            let bytes = from_bps.to_vec().unwrap();
            assert_eq!(bytes[..5], Cartridge::clean_header(target.len())[..5], "{name}");
            assert_eq!(bytes[6] & 0xF4, 0x10, "{name}: MMC1 and no trainer");
            assert!(bytes[16..] == target, "{name}");
            assert_eq!(from_ips[..16], bytes[..16], "{name}");
            assert!(from_ips[16..from_ips.len() - 1] == grown[..grown.len() - 1], "{name}");
            assert_eq!(apply(&bps(&prg, &target), &bytes), Err(PatchFault::AlreadyPatched));
        }
    }
}

#[test]
fn a_patch_for_another_header_gives_what_its_maker_had() {
    let prg = noise(1, PRG_LEN);
    for maker in ["ines", "other-mirroring", "no-battery", "nes2", "diskdude"] {
        let source = form(&prg, maker);
        let target = [&source[..16], b"HACK", &source[20..]].concat();
        for (player, rom) in rom_forms(&prg) {
            let result = apply(&bps(&source, &target), &rom);
            assert!(result.as_ref() == Ok(&target), "{maker} to {player}");
        }
    }
}

#[test]
fn an_ips_changes_the_file_as_it_is() {
    let prg = noise(1, PRG_LEN);
    let clean = form(&prg, "ines");
    let header_fix = ips(&[(7, &[0; 9])], b"");
    assert!(apply(&header_fix, &form(&prg, "diskdude")) == Ok(clean.clone()));
    assert_eq!(apply(&header_fix, &clean), Err(PatchFault::AlreadyPatched));

    let hack = ips(&[(100, b"HACK")], b"");
    let hacked = |rom: &[u8]| [&rom[..100], b"HACK", &rom[104..]].concat();
    for name in ["ines", "nes2", "diskdude", "titled"] {
        assert!(apply(&hack, &form(&prg, name)) == Ok(hacked(&form(&prg, name))), "{name}");
    }
    assert!(apply(&hack, &form(&prg, "trainer")) == Ok(hacked(&clean)));
}

#[test]
fn an_ips_cuts_the_file_after_all_its_records() {
    let prg = noise(1, PRG_LEN);
    let clean = form(&prg, "ines");
    let cut = &(clean.len() as u32).to_be_bytes()[1..];
    // The record is in place already, so only the cut changes anything.
    let only_cuts = ips(&[(0, b"NES")], cut);
    assert!(apply(&only_cuts, &form(&prg, "titled")) == Ok(clean.clone()));
    let overshoots = ips(&[(clean.len() as u32 - 2, b"HACK")], cut);
    assert!(apply(&overshoots, &clean) == Ok([&clean[..clean.len() - 2], b"HA"].concat()));
}

#[test]
fn an_ips_is_not_guessed_onto_a_rom_without_a_header() {
    let prg = noise(1, PRG_LEN);
    let refusal = apply(&ips(&[(100, b"HACK")], b""), &prg).unwrap_err().to_string();
    assert!(refusal.contains("give the ROM with its 16-byte header"), "{refusal}");
    // A patch that sets the mirroring in a header shows that it counts one.
    let result = apply(&ips(&[(6, b"\x13"), (100, b"HACK")], b""), &prg).unwrap();
    assert!(result == form(&[&prg[..84], b"HACK", &prg[88..]].concat(), "other-mirroring"));
}
