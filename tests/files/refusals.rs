//! Each file that cannot be used is refused with its cause and its cure.

use std::fs;

use rgpatch::image::{Content, DiscBuilder, Medium};
use rgpatch::rules::GameId;

use crate::fixtures::{PRG_LEN, disc_bytes, image, noise};
use crate::packing::{cooked, cue, ecm, zip};
use crate::support::{Folder, sample};

/// A file's bytes, and words of the cause and of the cure.
pub type Case = (Vec<u8>, &'static str, &'static str);

pub fn check(cases: impl IntoIterator<Item = Case>) {
    let folder = Folder::new();
    let mut wrong = Vec::new();
    for (bytes, cause, cure) in cases {
        folder.write("given", bytes);
        let message = folder.refused("--seed 1 given out.bin");
        if !["given", cause, cure].iter().all(|words| message.contains(words)) {
            wrong.push(format!("expected {cause:?} and {cure:?} in {message}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.concat());
}

fn flipped(mut bytes: Vec<u8>, at: usize) -> Vec<u8> {
    bytes[at] ^= 1;
    bytes
}

#[test]
fn other_containers() {
    let disc = disc_bytes(1, 8);
    let iso = cooked(&disc, 24..2072);
    let subchannel = disc.chunks(2352).flat_map(|sector| [sector, &[0; 96]].concat()).collect();
    let starting = |magic: &[u8]| [magic, &noise(1, 999)].concat();
    check([
        (iso.clone(), "2048-byte", "dump the disc again"),
        (zip(&[("game.iso", &iso)]), "2048-byte", "dump the disc again"),
        (cooked(&disc, 16..2352), "2336-byte", "dump the disc again"),
        (subchannel, "2448-byte", "convert it"),
        (starting(b"\0PBP"), ".pbp", "give the .bin"),
        (starting(b"7z\xBC\xAF\x27\x1C"), "7z", "extract"),
        (starting(b"Rar!\x1A\x07\0"), "rar", "extract"),
        (starting(b"Rar!\x1A\x07\x01\0"), "rar", "extract"),
        (starting(b"\x1F\x8B\x08"), "gzip", "extract"),
        (starting(b"[CloneCD]"), "CloneCD", "give the .img"),
        (starting(b"FDS\x1A"), "Disk System", ".nes"),
        (starting(b"BPS1"), "a patch", "rgpatch apply"),
        (starting(b""), "not a disc image", "give a .bin"),
        (Vec::new(), "empty", "again"),
    ]);
}

#[test]
fn archives_and_sheets_without_one_image() {
    let disc = disc_bytes(1, 8);
    let two_tracks = cue("a.bin") + "FILE \"b.bin\" BINARY\n  TRACK 02 AUDIO\n";
    check([
        (
            zip(&[("usa.bin", &disc), ("pal.bin", &disc)]),
            "\"usa.bin\", \"pal.bin\"",
            "extract the one",
        ),
        (zip(&[("readme.txt", b"Enjoy")]), "no disc image", "check that"),
        (zip(&[]), "no disc image", "check that"),
        (cue("gone.bin").into(), "\"gone.bin\", which is not beside it", "put that file there"),
        (cue("given").into(), "a cue sheet stands", "give the .bin"),
        (two_tracks.into(), "2 tracks", "another game"),
    ]);
}

#[test]
fn truncated_and_damaged_files() {
    let disc = fs::read(sample(GameId::Legaia)).unwrap();
    let rom = fs::read(sample(GameId::Ff1)).unwrap();
    let start_of = |name| match image(disc.clone()).medium() {
        Medium::Disc(disc) => disc.file(name).unwrap().lba() as usize * 2352,
        Medium::Cartridge(_) => unreachable!(),
    };
    let (packed, zipped) = (ecm(&disc_bytes(1, 8)), zip(&[("game.nes", &rom)]));
    check([
        (disc[..disc.len() - 1].to_vec(), "truncated", "again"),
        (disc[..2352].to_vec(), "truncated", "again"),
        (disc[..start_of("PROT.DAT") + 2352].to_vec(), "PROT.DAT runs past its end", "again"),
        (
            flipped(disc.clone(), start_of("PROT.DAT") + 99),
            "in PROT.DAT, fails its checksum",
            "dump the disc again",
        ),
        (
            flipped(disc.clone(), start_of("SCUS_942.54") + 9999),
            "in SCUS_942.54, fails",
            "dump the disc again",
        ),
        (flipped(disc.clone(), 16 * 2352 + 99), "in the file system, fails", "dump the disc again"),
        (rom[..rom.len() - 1].to_vec(), "truncated", "again"),
        (rom[..9].to_vec(), "truncated", "again"),
        (packed[..packed.len() - 1].to_vec(), "truncated", "again"),
        (flipped(packed, 9000), "damaged", "again"),
        (zipped[..zipped.len() / 2].to_vec(), "truncated", "again"),
        (flipped(zipped.clone(), zipped.len() / 2), "damaged", "again"),
    ]);
}

#[test]
fn other_discs() {
    let booting = |file: &str| {
        let config = format!("BOOT = cdrom:\\{file};1\r\nTCB = 4\r\n");
        let mut disc = DiscBuilder::new("OTHER");
        disc.file("SYSTEM.CNF", Content::bytes(config))
            .file(file, Content::bytes([0; 4096]))
            .build()
            .unwrap()
    };
    let mut mode1 = disc_bytes(1, 8);
    mode1.chunks_mut(2352).for_each(|sector| sector[15] = 1);
    check([
        (booting("SCES_017.52"), "PAL", "USA"),
        (booting("SCES_019.45"), "German", "USA"),
        (booting("SCPS_100.59"), "Japanese", "USA"),
        (booting("SCUS_943.66"), "demo", "USA"),
        (booting("SLUS_000.01"), "SLUS_000.01", "USA"),
        (disc_bytes(1, 8), "SYSTEM.CNF", "USA"),
        (mode1, "Mode 1", "give an image"),
    ]);
}

/// Sets the last four bytes so that the CRC-32 of `bytes` is `crc`.
fn with_crc32(mut bytes: Vec<u8>, crc: u32) -> Vec<u8> {
    let (body, tail) = bytes.split_last_chunk_mut().unwrap();
    let step_back = |state: u32, _| (state ^ (0xEDB8_8320 * (state >> 31))) << 1 | state >> 31;
    *tail = ((0..32).fold(!crc, step_back) ^ !crc_fast::crc32_iso_hdlc(body)).to_le_bytes();
    bytes
}

#[test]
fn other_roms() {
    let rom = fs::read(sample(GameId::Ff1)).unwrap();
    let with_graphics =
        [&b"NES\x1A\x02\x01\x01\0\0\0\0\0\0\0\0\0"[..], &noise(1, 40 << 10)].concat();
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--seed 1 in ours.nes");
    check([
        (with_crc32(rom[16..].to_vec(), 0x466E_FDC2), "Japan", "USA"),
        (with_crc32(rom[16..].to_vec(), 0xF71E_7EDD), "Japan", "USA"),
        ([&rom[..16], &noise(1, PRG_LEN)].concat(), "another game", "USA"),
        (with_graphics, "another game", "USA"),
        ([&b"FINAL FANTASY"[..], &rom[29..], &rom[16..]].concat(), "another randomizer", "USA"),
        ([&b"FFRInfo"[..], &rom[23..], &rom[16..]].concat(), "Final Fantasy Randomizer", "USA"),
        (folder.read("ours.nes"), "already patched", "original dump"),
    ]);
}
