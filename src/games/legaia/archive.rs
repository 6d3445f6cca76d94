//! `PROT.DAT`, which holds nearly all of the game, and `CDNAME.TXT`, which names its parts.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use binrw::binrw;

use super::layout::{Entry, LAYOUT};
use crate::binary::decode;
use crate::image::{Disc, DiscFile};

pub const SECTOR: usize = 2048;
pub const TABLE_SECTORS: usize = 3;
/// The game and `CDNAME.TXT` count two boot entries before [`Entry`] 0.
pub const BOOT_ENTRIES: u16 = 2;
const MAX_NAMES_BYTES: u64 = 64 * 1024;

/// The first sectors of the archive.
#[binrw]
#[derive(Clone, Debug)]
pub struct ArchiveTable {
    #[brw(pad_before = 4)]
    #[br(temp)]
    #[bw(calc = starts.len() as u32 - 1)]
    count: u32,
    /// The first sector of each entry, boot entries included, and then the end of the last.
    #[br(count = u64::from(count) + 1)]
    pub starts: Vec<u32>,
}

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Archive {
    disc: Disc,
    file: DiscFile,
    starts: Arc<[u32]>,
}

impl Archive {
    pub fn open(disc: &Disc) -> Result<Self> {
        let file = disc.file(&LAYOUT.files.archive)?;
        let bytes = disc.read(&file, 0, TABLE_SECTORS * SECTOR)?;
        let starts = Self::parse_table(&bytes, file.size())?;
        Ok(Self { disc: disc.clone(), file, starts: starts.into() })
    }

    /// The sector at which each [`Entry`] starts, and then the end of the last.
    pub fn parse_table(bytes: &[u8], archive_size: u64) -> Result<Vec<u32>> {
        let ArchiveTable { mut starts } = decode(bytes)
            .ok()
            .context("the table of PROT.DAT lists more entries than it has room for")?;
        let found = starts.len().saturating_sub(usize::from(BOOT_ENTRIES) + 1);
        let expected = LAYOUT.entries.count;
        ensure!(
            found == usize::from(expected),
            "PROT.DAT has {found} entries, expected {expected}"
        );
        ensure!(starts.is_sorted(), "the entries of PROT.DAT are out of order");
        let end = starts.last().map_or(0, |&end| u64::from(end) * SECTOR as u64);
        ensure!(
            end <= archive_size,
            "the entries of PROT.DAT end at byte {end}, but it has {archive_size}"
        );
        Ok(starts.split_off(BOOT_ENTRIES.into()))
    }

    /// The first sector of each entry, and then the end of the last.
    pub fn starts(&self) -> &[u32] {
        &self.starts
    }

    /// The size in bytes, a whole number of sectors; 0 for an entry past the last.
    pub fn size(&self, entry: Entry) -> usize {
        match self.starts.get(entry.0.into()..) {
            Some([start, end, ..]) => (end - start) as usize * SECTOR,
            _ => 0,
        }
    }

    pub fn read(&self, entry: Entry, offset: usize, len: usize) -> Result<Vec<u8>> {
        let size = self.size(entry);
        ensure!(
            size > 0 && offset.checked_add(len).is_some_and(|end| end <= size),
            "{entry} of PROT.DAT has {size} bytes, too few to read {len} at offset {offset}"
        );
        self.disc.read(&self.file, self.file_offset(entry, offset), len)
    }

    pub fn read_all(&self, entry: Entry) -> Result<Vec<u8>> {
        self.read(entry, 0, self.size(entry))
    }

    /// Where byte `offset` of an entry lies in edit space.
    pub fn address(&self, entry: Entry, offset: usize) -> u64 {
        self.file.address(self.file_offset(entry, offset))
    }

    fn file_offset(&self, entry: Entry, offset: usize) -> u64 {
        u64::from(self.starts[usize::from(entry.0)]) * SECTOR as u64 + offset as u64
    }
}

/// The name of each block of entries, with its number as the game counts.
#[derive(Clone, Debug, Default)]
pub struct BlockNames(Vec<(u16, Arc<str>)>);

impl BlockNames {
    pub fn open(disc: &Disc) -> Result<Self> {
        let file = disc.file(&LAYOUT.files.names)?;
        ensure!(file.size() <= MAX_NAMES_BYTES, "{} is far larger than the game's", file.path());
        Ok(Self::parse(&String::from_utf8_lossy(&disc.read_all(&file)?)))
    }

    pub fn parse(text: &str) -> Self {
        let define = |line: &str| {
            let mut words = line.strip_prefix("#define")?.split_ascii_whitespace();
            let name = words.next()?;
            Some((words.next()?.parse().ok()?, name.into()))
        };
        let mut blocks: Vec<_> = text.lines().filter_map(define).collect();
        blocks.sort_by_key(|&(number, _)| number);
        Self(blocks)
    }

    /// The block that holds an entry.
    pub fn of(&self, entry: Entry) -> Option<&Arc<str>> {
        let after =
            self.0.partition_point(|(number, _)| number.saturating_sub(BOOT_ENTRIES) <= entry.0);
        self.0[..after].last().map(|(_, name)| name)
    }

    /// The number by which scripts and saves name a block.
    pub fn number(&self, name: &str) -> Option<u16> {
        self.0.iter().find(|(_, known)| **known == *name).map(|&(number, _)| number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_starts_two_entries_before_its_number() {
        let names = BlockNames::parse(
            "#define init_data 0\r\n#define town01 3\r\n#define town0b 12\r\n\x1A",
        );
        let name = |entry| &**names.of(Entry(entry)).unwrap();
        assert_eq!(
            [name(0), name(1), name(9), name(10)],
            ["init_data", "town01", "town01", "town0b"]
        );
        assert_eq!(names.number("town0b"), Some(12));
    }
}
