//! The two kinds of entry that carry a scene's MAN.
//!
//! A bundle is a table of packed assets, each with room up to the next. A stream is a chain of
//! unpacked chunks.

use anyhow::Result;
use binrw::binrw;

use super::archive::{Archive, SECTOR};
use super::layout::Entry;
use super::lzs::LzsStream;
use super::man::{Man, U24};
use super::packed::Room;
use crate::binary::decode;

pub const MAN_TYPE: u8 = 3;
const LAST_TYPE: u8 = 0x14;
const MAX_ASSETS: u32 = 32;
const MAX_CHUNKS: usize = 64;
/// Several times the largest scene's; the console has 2 MiB for everything.
const MAX_MAN_BYTES: usize = 512 * 1024;

/// Starts a chunk, or describes an asset.
#[binrw]
#[derive(Clone, Copy, Debug)]
pub struct Tag {
    /// Unpacked.
    pub size: U24,
    #[br(assert(kind <= LAST_TYPE))]
    pub kind: u8,
}

impl Tag {
    pub const LEN: usize = 4;

    fn is_man(self) -> bool {
        self.kind == MAN_TYPE && self.size.get() <= MAX_MAN_BYTES
    }
}

#[binrw]
#[derive(Clone, Copy, Debug)]
pub struct Asset {
    pub tag: Tag,
    pub offset: u32,
}

#[binrw]
#[br(assert(assets[0].offset as usize == Bundle::table_len(assets.len())))]
#[derive(Clone, Debug)]
pub struct Bundle {
    #[br(temp, assert((1..=MAX_ASSETS).contains(&count)))]
    #[bw(calc = assets.len() as u32)]
    count: u32,
    pub unpacked_total: u32,
    #[br(count = count)]
    pub assets: Vec<Asset>,
}

impl Bundle {
    pub fn table_len(assets: usize) -> usize {
        8 + 8 * assets
    }
}

/// A scene's MAN, as an entry holds it.
#[derive(Debug)]
pub enum Stored {
    Packed(LzsStream),
    Plain(Vec<u8>),
}

impl Stored {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Packed(stream) => stream.plain(),
            Self::Plain(bytes) => bytes,
        }
    }
}

/// The MAN that `entry` carries. Almost any bytes unpack, so only one that parses counts.
pub fn find(archive: &Archive, entry: Entry) -> Result<Option<(Room, Stored, Man)>> {
    let size = archive.size(entry);
    if size == 0 {
        return Ok(None);
    }
    let first = archive.read(entry, 0, SECTOR)?;
    let found = match decode(&first) {
        Ok(bundle) => in_bundle(archive, entry, &bundle)?,
        Err(_) => in_stream(archive, entry, &first)?,
    };
    Ok(found
        .and_then(|(room, stored)| Man::parse(stored.bytes()).ok().map(|man| (room, stored, man))))
}

fn in_bundle(archive: &Archive, entry: Entry, bundle: &Bundle) -> Result<Option<(Room, Stored)>> {
    let Some(man) = bundle.assets.iter().find(|asset| asset.tag.is_man()) else { return Ok(None) };
    let offset = man.offset as usize;
    let later =
        bundle.assets.iter().map(|asset| asset.offset as usize).filter(|&other| other > offset);
    let end = later.fold(archive.size(entry), usize::min);
    let room = Room { entry, offset, len: end.saturating_sub(offset) };
    let size = man.tag.size.get();
    let mut stream = LzsStream::new(size);
    stream.reserve(size);
    // Twice the size asks for all of a stream at once, unless it did not pack at all.
    room.unpack(archive, &mut stream, 2 * size)?;
    Ok(stream.is_complete().then_some((room, Stored::Packed(stream))))
}

fn in_stream(archive: &Archive, entry: Entry, first: &[u8]) -> Result<Option<(Room, Stored)>> {
    let size = archive.size(entry);
    let mut at = 0;
    for _ in 0..MAX_CHUNKS {
        let tag = match first.get(at..at + Tag::LEN) {
            Some(bytes) => decode::<Tag>(bytes),
            None if at + Tag::LEN <= size => decode(&archive.read(entry, at, Tag::LEN)?),
            None => break,
        };
        let Ok(tag) = tag else { break };
        let room = Room { entry, offset: at + Tag::LEN, len: tag.size.get() };
        if room.len == 0 || room.offset + room.len > size {
            break;
        }
        if tag.is_man() {
            return Ok(Some((room, Stored::Plain(archive.read(entry, room.offset, room.len)?))));
        }
        // The game steps by whole words, rounding down.
        at = room.offset + room.len / 4 * 4;
    }
    Ok(None)
}
