//! Discs, ROMs and edits through the library.

use rgpatch::image::{Cartridge, Content, Disc, DiscBuilder, Image, Medium};
use rgpatch::output::{Changes, Edits};

use crate::fixtures::{PRG_LEN, changes, disc_bytes, image, noise, output, rom_forms};

fn disc(image: &Image) -> &Disc {
    let Medium::Disc(disc) = image.medium() else { panic!("not a disc") };
    disc
}

#[test]
fn a_built_disc_reads_back_and_every_sector_is_sound() {
    let data = noise(1, 70 * 2048 + 5);
    let built = DiscBuilder::new("NAME")
        .file_at("A/B/DEEP.BIN", 242, Content::bytes(&data))
        .file("EMPTY", Content::bytes([]))
        .file("A/SONG.XA", Content::form2(3, |_, data| data.fill(7)))
        .pad_to(400)
        .build();
    let image = image(built.unwrap());
    let disc = disc(&image);
    let file = disc.file("a/b/deep.bin").unwrap();
    assert_eq!((disc.sectors(), disc.files().len()), (400, 3));
    assert_eq!(file.address(1), 242 * 2048 + 1);
    assert!(disc.read_all(&file).unwrap() == data);
    assert_eq!(disc.read(&file, 2047, 2050).unwrap(), data[2047..4097]);
    assert!(disc.read(&file, file.size(), 1).is_err());
    assert!(disc.read_all(&disc.file("EMPTY").unwrap()).unwrap().is_empty());
    assert!(disc.read_all(&disc.file("A/SONG.XA").unwrap()).is_err());
    assert!(disc.damaged_sectors().unwrap().is_empty());
}

#[test]
fn edits_across_sectors_read_back_with_fresh_checksums() {
    let original = image(disc_bytes(1, 8));
    let file = disc(&original).file("DATA.BIN").unwrap();
    let mut edits = Edits::new();
    edits.write(file.address(2040), noise(2, 2100), "test").unwrap();
    let patched = original.patched(&Changes::new(&original, &edits).unwrap());
    let mut expected = noise(1, 8 * 2048);
    expected[2040..4140].copy_from_slice(&noise(2, 2100));
    assert!(disc(&patched).read_all(&file).unwrap() == expected);
    assert!(disc(&patched).damaged_sectors().unwrap().is_empty());
}

#[test]
fn damage_is_found_and_never_sealed_over() {
    let mut bytes = disc_bytes(1, 8);
    // User data, parity, an address, and Form 2 data.
    for (lba, at) in [(33, 100), (34, 2300), (35, 14), (41, 2200)] {
        bytes[lba * 2352 + at] ^= 1;
    }
    let image = image(bytes);
    assert_eq!(disc(&image).damaged_sectors().unwrap(), [33, 34, 35, 41]);
    let mut edits = Edits::new();
    edits.write(33 * 2048, [0], "test").unwrap();
    let error = Changes::new(&image, &edits).unwrap_err().to_string();
    assert!(error.contains("sector 33, in DATA.BIN"), "{error}");
}

#[test]
fn two_edits_to_one_byte_name_both_owners() {
    for (at, len, collides) in
        [(6, 4, false), (7, 4, true), (0, 99, true), (13, 1, true), (14, 1, false)]
    {
        let (mut first, mut second) = (Edits::new(), Edits::new());
        first.write(10, [0; 4], "shops").unwrap();
        second.write(at, vec![0; len], "chests").unwrap();
        let message = first.merge(second).err().map(|error| error.to_string());
        let expected = format!("shops and chests both edit the byte at {:#x}", at.max(10));
        assert_eq!(message, collides.then_some(expected));
    }
}

#[test]
fn every_header_is_kept_by_the_identity_and_cleaned_by_an_edit() {
    let forms = rom_forms(&noise(1, PRG_LEN));
    for seed in [0, 1] {
        let clean = image(forms[0].1.clone());
        let expected = output(&clean, &changes(&clean, seed));
        assert_eq!(expected[..8], [b'N', b'E', b'S', 0x1A, 16 << seed, 0, 0x12, 0]);
        assert_eq!(expected.len(), Cartridge::HEADER_LEN + (PRG_LEN << seed));
        for (name, bytes) in &forms {
            let rom = image(bytes.clone());
            assert!(output(&rom, &Changes::new(&rom, &Edits::new()).unwrap()) == *bytes, "{name}");
            assert!(output(&rom, &changes(&rom, seed)) == expected, "{name}");
        }
    }
}

#[test]
fn nes2_sizes_may_use_the_exponent_notation() {
    let header = [b'N', b'E', b'S', 0x1A, 18 << 2, 0, 0x12, 0x08, 0, 0x0F, 0, 0, 0, 0, 0, 0];
    let rom = image([&header, &noise(1, PRG_LEN)[..]].concat());
    assert!(matches!(rom.medium(), Medium::Cartridge(rom) if rom.prg() == noise(1, PRG_LEN)));
}
