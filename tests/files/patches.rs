//! Patches written and applied by the library.

use anyhow::Result;
use rgpatch::image::{Cartridge, Image};
use rgpatch::output::{Changes, Edits, Format, Patch, PatchFault};

use crate::fixtures::{
    PATCH_FORMATS, PRG_LEN, changes, disc_bytes, image, noise, output, rom_forms,
};

fn apply(patch: &[u8], base: &Image) -> Result<Vec<u8>> {
    Patch::from_bytes(patch.to_vec())?.apply(base)
}

fn fault(patch: &[u8], base: &Image) -> Option<PatchFault> {
    apply(patch, base).err()?.downcast().ok()
}

fn bases(seed: u64) -> [Image; 2] {
    [image(disc_bytes(seed, 40)), image(rom_forms(&noise(seed, PRG_LEN)).remove(0).1)]
}

#[test]
fn every_format_gives_the_image_and_tells_the_three_faults_apart() {
    for seed in 0..4 {
        for (base, other) in bases(seed).iter().zip(bases(seed + 1)) {
            let changes = changes(base, seed);
            let expected = output(base, &changes);
            let patched = image(expected.clone());
            for format in PATCH_FORMATS {
                let patch = format.encode(base, &changes).unwrap();
                assert!(apply(&patch, base).unwrap() == expected, "{format} {seed}");
                assert_eq!(
                    fault(&patch, &patched),
                    Some(PatchFault::AlreadyPatched),
                    "{format} {seed}"
                );
                assert_eq!(fault(&patch, &other), Some(PatchFault::WrongBase), "{format} {seed}");
                for at in (40..patch.len()).step_by(patch.len() / 9) {
                    let mut flipped = patch.clone();
                    flipped[at] ^= 4;
                    for damaged in [&flipped, &patch[..at]] {
                        assert_eq!(
                            fault(damaged, base),
                            Some(PatchFault::Damaged),
                            "{format} {at}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_patch_for_the_other_medium_is_a_wrong_base() {
    let [disc, rom] = bases(0);
    for (maker, player) in [(&disc, &rom), (&rom, &disc)] {
        for format in PATCH_FORMATS {
            let patch = format.encode(maker, &changes(maker, 0)).unwrap();
            assert_eq!(fault(&patch, player), Some(PatchFault::WrongBase), "{format}");
        }
    }
}

#[test]
fn the_identity_patch_applies() {
    for base in bases(0) {
        let identity = Changes::new(&base, &Edits::new()).unwrap();
        for format in PATCH_FORMATS {
            let patch = format.encode(&base, &identity).unwrap();
            assert!(apply(&patch, &base).unwrap() == base.to_vec().unwrap(), "{format}");
        }
    }
}

#[test]
fn the_makers_header_and_the_players_may_differ() {
    let roms: Vec<_> = rom_forms(&noise(1, PRG_LEN))
        .into_iter()
        .map(|(name, bytes)| (name, image(bytes)))
        .collect();
    let expected = output(&roms[0].1, &changes(&roms[0].1, 1));
    for (maker, made_on) in &roms {
        for format in [Format::Ppf, Format::Bps, Format::Ips, Format::Xdelta] {
            let patch = format.encode(made_on, &changes(made_on, 1)).unwrap();
            for (player, base) in &roms {
                let result = apply(&patch, base).is_ok_and(|result| result == expected);
                assert!(result, "{format} from {maker} to {player}");
            }
        }
    }
}

#[test]
fn a_bank_that_a_grown_rom_repeats_stays_out_of_bps_and_xdelta() {
    let [_, rom] = bases(0);
    let mut edits = Edits::new();
    edits.grow(2 * PRG_LEN as u64);
    edits
        .write(2 * PRG_LEN as u64 - 0x4000, &noise(0, PRG_LEN)[PRG_LEN - 0x4000..], "test")
        .unwrap();
    for format in [Format::Bps, Format::Xdelta] {
        assert!(format.encode(&rom, &Changes::new(&rom, &edits).unwrap()).unwrap().len() < 200);
    }
}

#[test]
fn ips_steps_around_the_offset_that_spells_eof_and_refuses_what_it_cannot_address() {
    const EOF: u64 = 0x45_4F46;
    let bytes = disc_bytes(1, 1950);
    let mut edits = Edits::new();
    edits.write(EOF / 2352 * 2048 + EOF % 2352 - 24, [!bytes[EOF as usize]], "test").unwrap();
    let disc = image(bytes.clone());
    let changes = Changes::new(&disc, &edits).unwrap();
    assert_eq!(changes.runs().next().unwrap().0, EOF);
    assert!(
        apply(&Format::Ips.encode(&disc, &changes).unwrap(), &disc).unwrap()
            == output(&disc, &changes)
    );

    let large = image([bytes, vec![0; 5200 * 2352]].concat());
    assert!(Format::Ips.check(&large).unwrap_err().to_string().contains("cannot address"));
}

#[test]
fn ips_runs_and_truncation_and_ppf_undo_and_file_id_are_understood() {
    let [disc, rom] = bases(0);
    let mut expected = rom.to_vec().unwrap()[..0x100].to_vec();
    expected[0x20..0x25].fill(b'x');
    assert_eq!(apply(b"PATCH\0\0\x20\0\0\0\x05xEOF\0\x01\0", &rom).unwrap(), expected);

    assert_eq!(fault(b"PATCH\0\0\x20\0\0\0\0xEOF", &rom), Some(PatchFault::Damaged));

    let ppf = |undo: u8| {
        let header = [&b"PPF30\x02"[..], &[b' '; 50], &[0, 0, 1, 0]].concat();
        let record = [&30u64.to_le_bytes()[..], &[1, b'x', undo]].concat();
        [header, record, b"@BEGIN_FILE_ID.DIZhello@END_FILE_ID.DIZ\x05\0".to_vec()].concat()
    };
    let mut expected = disc.to_vec().unwrap();
    expected[30] = b'x';
    assert!(apply(&ppf(0), &disc).unwrap() == expected);
    assert_eq!(fault(&ppf(1), &disc), Some(PatchFault::WrongBase));
}

#[test]
fn an_xdelta_that_reads_its_base_without_a_checksum_is_refused() {
    // One window, which copies the base's first 16 bytes.
    let patch = b"\xD6\xC3\xC4\0\0\x01\x10\0\x07\x10\0\0\x01\x01\x20\0";
    for base in bases(0) {
        let refusal = fault(patch, &base).unwrap().to_string();
        assert!(refusal.contains("no checksums") && refusal.contains("xdelta3 -d"), "{refusal}");
    }
}

#[test]
fn a_ppfs_records_apply_in_their_order_wherever_they_lie() {
    for seed in 0..20 {
        let [disc, _] = bases(seed);
        let mut expected = disc.to_vec().unwrap();
        let mut patch = [&b"PPF30\x02"[..], &[b' '; 50], &[0; 4]].concat();
        let mut at = 0;
        for draw in noise(seed, 3 * 400).chunks(3) {
            // Mostly short steps either way, so that records overlap; at times a leap, or the end.
            at = match draw[0] {
                0..4 => expected.len() - usize::from(draw[1] % 8),
                4..16 => usize::from(draw[1]) * expected.len() / 256,
                step => (at + usize::from(step)).saturating_sub(120).min(expected.len()),
            };
            let bytes = noise(seed + at as u64, usize::from(draw[2]).max(1));
            patch.extend([&(at as u64).to_le_bytes()[..], &[bytes.len() as u8], &bytes].concat());
            expected.resize(expected.len().max(at + bytes.len()), 0);
            expected[at..][..bytes.len()].copy_from_slice(&bytes);
        }
        assert!(apply(&patch, &disc).unwrap() == expected, "seed {seed}");
    }
}

#[test]
fn a_ppf_holds_the_standard_block_check_and_it_is_obeyed() {
    let [disc, _] = bases(0);
    let mut patch = Format::Ppf.encode(&disc, &changes(&disc, 0)).unwrap();
    assert_eq!(patch[56..60], [0, 1, 0, 0]);
    assert_eq!(patch[60..1084], disc.to_vec().unwrap()[0x9320..][..1024]);
    // Without our stamp it is another tool's patch, and only the block tells the base.
    patch[6..56].fill(b' ');
    assert!(apply(&patch, &disc).is_ok());
    assert_eq!(fault(&patch, &image(disc_bytes(0, 41))), Some(PatchFault::WrongBase));
}

/// Each was written by release 0.1.0 and sets PRG byte 5 of a zeroed 16 KiB ROM to 7.
#[test]
fn patches_of_the_first_release_still_apply() {
    let frozen = [
        "UFBGMzACTWFkZSBieSByZ3BhdGNoIHJncDE6ZGVoYjNZYlNWS3MgICAgICAgICAgICAgICAgICAAAAAAAAAAAAAAAAAQTkVTGgEAEgAAAAAAAAAAABUAAAAAAAAAAQc=",
        "QlBTMQD/EP+9PD94bWwgdmVyc2lvbj0iMS4wIiBlbmNvZGluZz0iVVRGLTgiPz48cGF0Y2ggdG9vbD0icmdwYXRjaCIvPr1ORVMaAQASAAAAAAAAAAAAkoCBB2Z+goKG0lSrJt18HrjI6q4=",
        "UEFUQ0gAAAAAEHJncDE6TW9pbmdvYlNWS3MAAAAAEE5FUxoBABIAAAAAAAAAAAAAABUAAQdFT0Y=",
        "1sPEAAQQcmdwMTphNlFGUkFBQUFBQQWBgAAAJ4GAEAARCQLTjgEbTkVTGgEAEgAAAAAAAAAAAAcBEBMFAQET/3oABg==",
    ];
    let mut expected = [&Cartridge::clean_header(16 << 10)[..], &[0; 16 << 10]].concat();
    expected[Cartridge::HEADER_LEN + 5] = 7;
    for patch in frozen.map(|text| data_encoding::BASE64.decode(text.as_bytes()).unwrap()) {
        assert!(apply(&patch, &image(vec![0; 16 << 10])).unwrap() == expected);
        assert_eq!(fault(&patch, &image(vec![1; 16 << 10])), Some(PatchFault::WrongBase));
    }
}
