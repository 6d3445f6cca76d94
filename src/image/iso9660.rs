//! The ISO 9660 (ECMA-119) structures that locate files.
//!
//! A PlayStation disc has its descriptor in sector 16 and each file in one plain extent.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use binrw::binrw;

use super::sector::DATA_LEN;
use crate::binary::decode;

pub(super) const DESCRIPTOR_LBA: u32 = 16;
pub(super) const DIRECTORY_FLAG: u8 = 0x02;
/// Marks a resource fork, which has the name of its file.
const ASSOCIATED_FLAG: u8 = 0x04;
/// The standard's own limit on nesting.
const MAX_DEPTH: usize = 8;
const MAX_ENTRIES: usize = 20_000;
const MAX_DIRECTORY_BYTES: usize = 8 << 20;

/// A number stored in both byte orders. Like the console, we believe the little-endian half.
#[binrw]
#[derive(Clone, Copy, Debug)]
pub(super) struct Both32 {
    pub value: u32,
    #[br(temp)]
    #[bw(big, calc = *value)]
    _mirror: u32,
}

#[binrw]
#[derive(Clone, Copy, Debug)]
pub(super) struct Both16 {
    pub value: u16,
    #[br(temp)]
    #[bw(big, calc = *value)]
    _mirror: u16,
}

/// A directory record, up to the end of its name.
#[binrw]
#[derive(Clone, Debug)]
pub(super) struct DirectoryRecord {
    pub len: u8,
    /// Sectors of extended attributes that come before the file's data.
    pub attribute_sectors: u8,
    pub lba: Both32,
    pub size: Both32,
    pub date: [u8; 7],
    #[brw(pad_after = 2)]
    pub flags: u8,
    pub volume_number: Both16,
    #[br(temp)]
    #[bw(calc = name.len() as u8)]
    name_len: u8,
    #[br(count = name_len)]
    pub name: Vec<u8>,
}

/// The primary volume descriptor, up to the end of its root record.
#[binrw]
#[brw(magic = b"\x01CD001\x01\x00")]
#[derive(Debug)]
pub(super) struct Descriptor {
    pub system_id: [u8; 32],
    #[brw(pad_after = 8)]
    pub volume_id: [u8; 32],
    #[brw(pad_after = 32)]
    pub sectors: Both32,
    pub set_size: Both16,
    pub volume_number: Both16,
    pub block_size: Both16,
    pub path_table_size: Both32,
    #[brw(pad_after = 4)]
    pub little_path_table: u32,
    #[brw(big, pad_after = 4)]
    pub big_path_table: u32,
    pub root: DirectoryRecord,
}

/// A file's place on a disc.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiscFile {
    path: String,
    lba: u32,
    size: u32,
}

impl DiscFile {
    /// The path from the root, as in `XA/XA1.XA`.
    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn lba(&self) -> u32 {
        self.lba
    }

    /// The size in bytes that the directory declares.
    pub fn size(&self) -> u64 {
        self.size.into()
    }

    /// Where byte `offset` of this file lies in edit space.
    pub fn address(&self, offset: u64) -> u64 {
        u64::from(self.lba) * DATA_LEN as u64 + offset
    }

    pub(super) fn end_lba(&self) -> u64 {
        self.address(self.size()).div_ceil(DATA_LEN as u64)
    }
}

/// Reads a disc's user data, by address and length.
type ReadData<'a> = &'a dyn Fn(u64, usize) -> Result<Vec<u8>>;

/// What the file system says about a disc.
#[derive(Debug, Default)]
pub(super) struct Volume {
    pub sectors: u32,
    pub files: Vec<DiscFile>,
}

impl Volume {
    pub(super) fn read(read_data: ReadData) -> Result<Self> {
        let data = read_data(u64::from(DESCRIPTOR_LBA) * DATA_LEN as u64, DATA_LEN)?;
        let descriptor: Descriptor = decode(&data).ok().context(
            "the disc has no ISO 9660 file system; give the data track (track 1) of the game's disc",
        )?;
        let block_size = descriptor.block_size.value;
        ensure!(
            usize::from(block_size) == DATA_LEN,
            "the file system has {block_size}-byte blocks, which no PlayStation disc has"
        );
        let mut walk =
            Walk { read_data, files: Vec::new(), seen: BTreeSet::new(), entries: 0, bytes: 0 };
        walk.directory(&descriptor.root.place(String::new()), 1)?;
        walk.files.sort_by_key(|file| file.lba);
        Ok(Self { sectors: descriptor.sectors.value, files: walk.files })
    }
}

impl DirectoryRecord {
    fn place(&self, path: String) -> DiscFile {
        let lba = self.lba.value.saturating_add(self.attribute_sectors.into());
        DiscFile { path, lba, size: self.size.value }
    }
}

struct Walk<'a> {
    read_data: ReadData<'a>,
    files: Vec<DiscFile>,
    seen: BTreeSet<u32>,
    entries: usize,
    bytes: usize,
}

impl Walk<'_> {
    fn directory(&mut self, directory: &DiscFile, depth: usize) -> Result<()> {
        let damaged =
            || format!("the disc's directory /{} is damaged; dump the disc again", directory.path);
        ensure!(self.seen.insert(directory.lba), damaged());
        ensure!(
            depth <= MAX_DEPTH,
            "the disc nests directories deeper than the limit of {MAX_DEPTH}"
        );
        self.bytes = self.bytes.saturating_add(directory.size as usize);
        ensure!(
            self.bytes <= MAX_DIRECTORY_BYTES,
            "the disc's directories are larger than the limit of {} MiB",
            MAX_DIRECTORY_BYTES >> 20
        );
        // A record never crosses a sector's end; zeros fill the gap.
        let records = (self.read_data)(directory.address(0), directory.size as usize)?;
        for mut rest in records.chunks(DATA_LEN) {
            while let Some(&len @ 1..) = rest.first() {
                let (bytes, after) = rest.split_at_checked(len.into()).with_context(damaged)?;
                rest = after;
                let record = decode(bytes).ok().with_context(damaged)?;
                self.entry(&record, &directory.path, depth)?;
            }
        }
        Ok(())
    }

    fn entry(&mut self, record: &DirectoryRecord, parent: &str, depth: usize) -> Result<()> {
        // The names 0 and 1 are the directory itself and its parent.
        if matches!(record.name[..], [0 | 1]) || record.flags & ASSOCIATED_FLAG != 0 {
            return Ok(());
        }
        self.entries += 1;
        ensure!(
            self.entries <= MAX_ENTRIES,
            "the disc has more files than the limit of {MAX_ENTRIES}"
        );
        // Names end up in messages, so control characters must not pass.
        let name = record.name.escape_ascii().to_string();
        let name = name.split(';').next().unwrap_or_default().trim_end_matches('.');
        if record.flags & DIRECTORY_FLAG == 0 {
            self.files.push(record.place(format!("{parent}{name}")));
            return Ok(());
        }
        self.directory(&record.place(format!("{parent}{name}/")), depth + 1)
    }
}
