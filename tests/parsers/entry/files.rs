//! Containers and patches.

use std::sync::LazyLock;

use anyhow::Result;
use rgpatch::image::{Cartridge, Content, DiscBuilder, Image, Medium, cue, sector};
use rgpatch::output::{Changes, Edits, Format, Patch};

use super::{Parser, packing};

pub const FILES: &[Parser] = &[
    Parser { name: "iso9660", run: file_system, seeds: file_systems },
    Parser {
        name: "cue",
        run: |sheet| cue::track_name(sheet).map(drop),
        seeds: || {
            vec![
                packing::cue("C:\\a b.bin").into(),
                "\u{FEFF}file a.bin binary\r\ntrack 1 x".into(),
            ]
        },
    },
    Parser { name: "ecm", run: open, seeds: || vec![packing::ecm(&DISC)] },
    Parser {
        name: "zip",
        run: open,
        seeds: || {
            vec![
                packing::zip(&[("a.txt", b"a"), ("a.nes", &rom())]),
                packing::zip(&[("a.bin", &DISC)]),
            ]
        },
    },
    Parser {
        name: "ines",
        run: |header| open(&[header, &[0; 16 << 10]].concat()),
        seeds: || {
            vec![rom()[..16].to_vec(), b"NES\x1A\x38\0\x16\x08\0\x0F\x70\x07\0\0\0\x01".to_vec()]
        },
    },
    Parser { name: "ppf", run: apply, seeds: || patches(Format::Ppf) },
    Parser { name: "ips", run: apply, seeds: || patches(Format::Ips) },
    Parser { name: "bps", run: apply, seeds: || patches(Format::Bps) },
    Parser { name: "xdelta", run: apply, seeds: || patches(Format::Xdelta) },
];

static DISC: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut disc = DiscBuilder::new("SEED");
    disc.file_at("A.BIN", 25, Content::bytes([1; 3000])).file_at(
        "B/C/D.BIN",
        27,
        Content::bytes([2]),
    );
    disc.build().unwrap()
});

fn rom() -> Vec<u8> {
    [&Cartridge::clean_header(16 << 10)[..], &[0; 16 << 10]].concat()
}

fn open(bytes: &[u8]) -> Result<()> {
    let image = Image::from_bytes(bytes.to_vec())?;
    if let Medium::Disc(disc) = image.medium() {
        disc.files().iter().try_for_each(|file| disc.read_all(file).map(drop))?;
    }
    Ok(())
}

/// The volume descriptor and the three directories. The input holds the start of each.
const FILE_SYSTEM: [usize; 4] = [16, 22, 23, 24];
const PART_LEN: usize = 256;

fn file_system(parts: &[u8]) -> Result<()> {
    let mut disc = DISC.clone();
    for (lba, part) in FILE_SYSTEM.into_iter().zip(parts.chunks(PART_LEN)) {
        let raw = &mut disc.as_chunks_mut().0[lba];
        raw[24..][..part.len()].copy_from_slice(part);
        sector::seal(raw);
    }
    open(&disc)
}

fn file_systems() -> Vec<Vec<u8>> {
    vec![FILE_SYSTEM.map(|lba| &DISC[lba * sector::RAW_LEN + 24..][..PART_LEN]).concat()]
}

static BASES: LazyLock<[Image; 2]> =
    LazyLock::new(|| [rom(), DISC.clone()].map(|bytes| Image::from_bytes(bytes).unwrap()));

fn apply(patch: &[u8]) -> Result<()> {
    let mut patch = patch.to_vec();
    if patch.starts_with(b"BPS1")
        && let Some((body, crc)) = patch.split_last_chunk_mut()
    {
        *crc = crc_fast::crc32_iso_hdlc(body).to_le_bytes();
    }
    let patch = Patch::from_bytes(patch)?;
    let on_rom = patch.apply(&BASES[0]);
    match patch.format() {
        // Their results may reach the limit for a disc, which is slow and no fault.
        Format::Bps | Format::Xdelta => on_rom.map(drop),
        _ => patch.apply(&BASES[1]).or(on_rom).map(drop),
    }
}

/// Ours, the same without the stamp, and what only other tools write.
fn patches(format: Format) -> Vec<Vec<u8>> {
    let mut edits = Edits::new();
    edits.grow(32 << 10);
    edits.write(5, b"seed", "seed").unwrap();
    let ours = format.encode(&BASES[0], &Changes::new(&BASES[0], &edits).unwrap()).unwrap();
    let mut plain = ours.clone();
    if let Some(at) = plain.windows(4).position(|bytes| bytes == b"rgp1") {
        plain[at] = b' ';
    }
    let theirs = match format {
        Format::Ips => b"PATCH\0\0\x20\0\0\0\x05xEOF\0\x01\0".to_vec(),
        Format::Ppf => {
            let record = b"\x1E\0\0\0\0\0\0\0\x01x\0@BEGIN_FILE_ID.DIZa@END_FILE_ID.DIZ\x01\0";
            [&b"PPF30\x02"[..], &[b' '; 50], &[0, 1, 1, 0], &DISC[0x9320..][..1024], record]
                .concat()
        }
        Format::Xdelta => data_encoding::BASE64.decode(XDELTA3_LZMA).unwrap(),
        _ => return vec![ours],
    };
    vec![ours, plain, theirs]
}

/// What `xdelta3 -e -A -S lzma` makes of an iNES header and the numbers from 1 to 150, one a line.
const XDELTA3_LZMA: &[u8] = b"1sPEAAECBIJNg3wHgWM2KcY5TBGDQP03elhaAAAA/xLZQQIAIQEMAAAAj5hBnOABvwDCXQAnEUaoxWq5PrRpJbIKGFtvrfKn4PIseVmBKlBrkmWoXrviiQ9oM9dF5UayAKJUjyMCoKIfFdpDXkbdllEk0IhxjUVyXIp0kVb1Q9oPMAxIjR0pYm1SvUInbPhuuBNo95JuI6OyydsuZ5T8K+bhZQuFxhRUC08FsiFeELZTir6PdMINJheXvFaH8zjxuFVZo8MQ0psmhdWqo7rCBZxkxCO97h3C6/d4jFUVRbsTCLvlVyNCUHGpcxlW89ximuu79Q/SABz9N3pYWgAAAP8S2UECACEBDAAAAI+YQZzgABsAFl0AA//9lWXtMwMv9eiqqwrzD66f8RPXwA39N3pYWgAAAP8S2UECACEBDAAAAI+YQZwBAAwgIiUoKy4xNDc6Jiks";
