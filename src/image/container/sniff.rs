//! Tells a file's kind from its first bytes.

use anyhow::Result;

use super::cue;
use crate::image::Cartridge;
use crate::image::sector::{DATA_LEN, RAW_LEN, SYNC};
use crate::image::source::Bytes;

/// Enough to reach the volume descriptor in every sector size.
pub(super) const HEAD_LEN: usize = 17 * RAW_LEN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Container {
    Disc,
    Rom,
    /// Has no mark of any kind, and the size of a ROM without a header.
    MaybeRom,
    Cue,
    Chd,
    Ecm,
    Zip,
    /// A known kind that cannot be used, with the cause and the cure.
    Refused(&'static str),
    Unknown,
}

use Container::Refused;

const PATCH: Container =
    Refused("this is a patch, not a game image; use `rgpatch apply PATCH IN OUT`");
const COMPRESSED: Container =
    Refused("this is a gzip, xz or Zstandard archive; extract it and give the image inside");
const DISK_SYSTEM: Container =
    Refused("this is a Famicom Disk System image; give a cartridge dump (.nes)");

/// Marks at the very start of a file.
const MAGICS: &[(&[u8], Container)] = &[
    (&SYNC, Container::Disc),
    (b"NES\x1A", Container::Rom),
    (b"MComprHD", Container::Chd),
    (b"ECM\0", Container::Ecm),
    (b"PK\x03\x04", Container::Zip),
    (b"PK\x05\x06", Container::Zip),
    (
        b"PK\x07\x08",
        Refused("this is one part of a split zip; extract it and give the image inside"),
    ),
    (b"7z\xBC\xAF\x27\x1C", Refused("this is a 7z archive; extract it and give the image inside")),
    (b"Rar!\x1A\x07", Refused("this is a rar archive; extract it and give the image inside")),
    (b"\x1F\x8B\x08", COMPRESSED),
    (b"\xFD7zXZ\0", COMPRESSED),
    (b"\x28\xB5\x2F\xFD", COMPRESSED),
    (
        b"\0PBP",
        Refused(
            "this is a PSP package (.pbp); give the .bin and .cue that it was made from, or extract them with PSX2PSP",
        ),
    ),
    (b"[CloneCD]", Refused("this is a CloneCD index (.ccd); give the .img beside it")),
    (b"MEDIA DESCRIPTOR", Refused("this is an Alcohol index (.mds); give the .mdf beside it")),
    (b"UNIF", Refused("this is a UNIF ROM; give an iNES dump (.nes)")),
    (b"FDS\x1A", DISK_SYSTEM),
    (b"\x01*NINTENDO-HVC*", DISK_SYSTEM),
    (b"PPF30", PATCH),
    (b"BPS1", PATCH),
    (b"PATCH", PATCH),
    (b"\xD6\xC3\xC4", PATCH),
];

/// Marks further in, by which the other sector sizes are known.
const DEEP_MAGICS: &[(usize, &[u8], Container)] = &[
    (
        16 * DATA_LEN,
        b"\x01CD001",
        Refused(
            "this is a 2048-byte .iso, which has lost the disc's audio and video sectors; dump the disc again as a raw .bin and .cue (2352-byte sectors)",
        ),
    ),
    (
        16 * 2336 + 8,
        b"\x01CD001",
        Refused(
            "this image has 2336-byte sectors; dump the disc again as a raw .bin and .cue (2352-byte sectors)",
        ),
    ),
    (
        RAW_LEN + 96,
        &SYNC,
        Refused(
            "this image has subchannel data (2448-byte sectors); convert it to a .bin and .cue with 2352-byte sectors",
        ),
    ),
];

impl Container {
    pub(super) fn of(bytes: &Bytes) -> Result<Self> {
        let head = bytes.read(0, bytes.len().min(HEAD_LEN as u64) as usize)?;
        Ok(Self::sniff(&head, bytes.len()))
    }

    /// `head` is the start of a file of `len` bytes.
    pub(super) fn sniff(head: &[u8], len: u64) -> Self {
        let has =
            |at: usize, magic: &[u8]| head.get(at..).is_some_and(|rest| rest.starts_with(magic));
        let outer = MAGICS.iter().find(|(magic, _)| has(0, magic)).map(|found| found.1);
        let deep = DEEP_MAGICS.iter().find(|(at, magic, _)| has(*at, magic)).map(|found| found.2);
        match (outer, deep) {
            (None | Some(Self::Disc), Some(kind)) | (Some(kind), _) => kind,
            _ if len == 0 => Refused("the file is empty; copy or download it again"),
            _ if cue::is_sheet(head) => Self::Cue,
            _ if starts_with_blank_pregap(head, len) => Self::Disc,
            _ if Cartridge::is_bare_size(len) => Self::MaybeRom,
            _ => Self::Unknown,
        }
    }
}

/// Some tools store a pregap as zeros, without even the sectors' headers.
fn starts_with_blank_pregap(head: &[u8], len: u64) -> bool {
    len > HEAD_LEN as u64
        && len.is_multiple_of(RAW_LEN as u64)
        && head.iter().all(|&byte| byte == 0)
}
