//! Small images with no game on them, and random edits to them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use rgpatch::image::{Cartridge, Content, DiscBuilder, Image, Medium};
use rgpatch::output::{Changes, Edits, Format};

pub const PRG_LEN: usize = 256 << 10;
pub const PATCH_FORMATS: [Format; 5] =
    [Format::Ppf, Format::PlainPpf, Format::Bps, Format::Ips, Format::Xdelta];

pub fn noise(seed: u64, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    Pcg32::new(seed, 1).fill_bytes(&mut bytes);
    bytes
}

/// A disc whose `DATA.BIN` has `sectors` sectors.
pub fn disc_bytes(seed: u64, sectors: usize) -> Vec<u8> {
    DiscBuilder::new("FIXTURE")
        .file("DATA.BIN", Content::bytes(noise(seed, sectors * 2048)))
        .file("XA/SONG.XA", Content::form2(4, |index, data| data.fill(index as u8 + 1)))
        .build()
        .unwrap()
}

pub fn image(bytes: Vec<u8>) -> Image {
    Image::from_bytes(bytes).unwrap()
}

/// One program under every header that players have, the clean one first.
pub fn rom_forms(prg: &[u8]) -> Vec<(&'static str, Vec<u8>)> {
    let clean = Cartridge::clean_header(prg.len());
    let with = |from_byte_6: &[u8; 10]| [&clean[..6], from_byte_6, prg].concat();
    vec![
        ("ines", [&clean, prg].concat()),
        ("other-mirroring", with(b"\x13\0\0\0\0\0\0\0\0\0")),
        ("no-battery", with(b"\x10\0\0\0\0\0\0\0\0\0")),
        ("nes2", with(b"\x12\x08\0\0\x70\x07\0\0\0\x01")),
        ("diskdude", with(b"\x12DiskDude!")),
        ("false-trainer", with(b"\x16\0\0\0\0\0\0\0\0\0")),
        ("headerless", prg.to_vec()),
        ("titled", [&clean, prg, &[b'T'; 128]].concat()),
        ("trainer", [&clean[..6], &[0x16], &clean[7..], &[1; 512], prg].concat()),
    ]
}

/// Sealed edits of all lengths. On odd seeds a ROM grows and repeats its last bank.
pub fn changes(image: &Image, seed: u64) -> Changes {
    let mut edits = Edits::new();
    let (start, len) = match image.medium() {
        Medium::Disc(disc) => {
            let file = disc.file("DATA.BIN").unwrap();
            (file.address(0), file.size())
        }
        Medium::Cartridge(cartridge) => {
            let prg = cartridge.prg();
            if seed % 2 == 1 {
                edits.grow(2 * prg.len() as u64);
                let at = (prg.len() + prg.len() / 2) as u64;
                edits.write(at, &prg[prg.len() / 2..][..16 << 10], "mirror").unwrap();
            }
            (0, prg.len() as u64)
        }
    };
    edits.seal_at(start + 100).unwrap();
    let mut random = Pcg32::new(seed, 2);
    for longest in [1, 3, 20, 300, 5000].repeat(4) {
        let bytes = noise(random.next_u64(), 1 + random.next_u32() as usize % longest);
        // A write that meets an earlier one is left out.
        let _ = edits.write(start + random.next_u64() % (len - 5000), bytes, "noise");
    }
    Changes::new(image, &edits).unwrap()
}

pub fn output(image: &Image, changes: &Changes) -> Vec<u8> {
    Format::Image.encode(image, changes).unwrap()
}

/// Every file in a folder, hidden ones too, with a checksum of its content.
pub fn listing(folder: &Path) -> BTreeMap<String, u32> {
    let entry = |entry: std::io::Result<fs::DirEntry>| {
        let entry = entry.unwrap();
        let crc = crc_fast::crc32_iso_hdlc(&fs::read(entry.path()).unwrap_or_default());
        (entry.file_name().into_string().unwrap(), crc)
    };
    folder.read_dir().unwrap().map(entry).collect()
}

/// Runs an outside tool in `folder`, which must succeed.
pub fn tool(folder: &Path, program: &str, arguments: &str) {
    let mut command = std::process::Command::new(program);
    let outcome = command.current_dir(folder).args(arguments.split(' ')).output().expect(program);
    assert!(outcome.status.success(), "{program} {arguments}: {outcome:?}");
}
