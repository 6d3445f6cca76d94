//! A scene's script file, the MAN: three partitions of script records, then six sections.

use std::io::Cursor;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use binrw::{BinRead, binrw};

use crate::binary::encode;

pub const SECTIONS: usize = 6;

/// The records of a MAN come in three kinds, each with its own header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Partition {
    Objects,
    /// Record 0 is the scene's entry script.
    Actors,
    /// Cutscenes and doors.
    Events,
}

impl Partition {
    pub const ALL: [Self; 3] = [Self::Objects, Self::Actors, Self::Events];

    /// Where the first instruction of `record` is, if its header is whole.
    pub fn header_len(self, record: &[u8]) -> Option<usize> {
        let list = |at: usize, width: usize| Some(at + 1 + width * usize::from(*record.get(at)?));
        let name_end = list(0, 2)?;
        let len = match self {
            Self::Objects => name_end + 1,
            Self::Actors => name_end + 4,
            Self::Events => list(list(list(name_end, 1)?, 2)?, 2)?,
        };
        (len <= record.len()).then_some(len)
    }
}

/// A 24-bit offset or length.
#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct U24([u8; 3]);

impl U24 {
    pub fn new(value: usize) -> Result<Self> {
        let [low, middle, high, over] = u32::try_from(value)?.to_le_bytes();
        ensure!(over == 0, "{value} does not fit in 24 bits");
        Ok(Self([low, middle, high]))
    }

    pub fn get(self) -> usize {
        let [low, middle, high] = self.0;
        u32::from_le_bytes([low, middle, high, 0]) as usize
    }
}

/// The start of a MAN. Offsets count from the end of this header.
#[binrw]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ManHeader {
    pub flags: u16,
    pub floor_heights: [i16; 16],
    #[br(temp)]
    #[bw(try_calc = i16::try_from(objects.len()))]
    object_count: i16,
    #[br(temp)]
    #[bw(try_calc = i16::try_from(actors.len()))]
    actor_count: i16,
    #[br(temp)]
    #[bw(try_calc = i16::try_from(events.len()))]
    event_count: i16,
    pub sections: U24,
    #[br(count = object_count)]
    pub objects: Vec<U24>,
    #[br(count = actor_count)]
    pub actors: Vec<U24>,
    #[br(count = event_count)]
    pub events: Vec<U24>,
}

impl ManHeader {
    pub fn offsets(&self, partition: Partition) -> &[U24] {
        match partition {
            Partition::Objects => &self.objects,
            Partition::Actors => &self.actors,
            Partition::Events => &self.events,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ManRecord {
    pub partition: Partition,
    /// Its place in its partition.
    pub index: usize,
    /// Header and script. A record has no length: it ends where the next of any partition starts.
    pub bytes: Range<usize>,
    /// The instructions; empty if the header is cut short.
    pub script: Range<usize>,
}

/// Where the parts of a MAN are. Every range lies inside the bytes that were parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Man {
    pub header: ManHeader,
    /// The length of the header, from which its offsets count.
    pub base: usize,
    /// In table order, which is how opcode `44` numbers them.
    pub records: Vec<ManRecord>,
    /// The bodies; section 0 holds the encounters.
    pub sections: [Range<usize>; SECTIONS],
}

impl Man {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut cursor = Cursor::new(bytes);
        let header =
            ManHeader::read_le(&mut cursor).ok().context("the record table is cut short")?;
        let base = cursor.position() as usize;
        let records_end = base + header.sections.get();

        let mut sections = [const { 0..0 }; SECTIONS];
        let mut at = records_end;
        for (number, section) in sections.iter_mut().enumerate() {
            cursor.set_position(at as u64);
            let len = U24::read_le(&mut cursor).ok().map(U24::get);
            let start = cursor.position() as usize;
            at = len
                .map(|len| start + len)
                .filter(|&end| end <= bytes.len())
                .with_context(|| format!("section {number} runs past the end"))?;
            *section = start..at;
        }

        let table = || {
            Partition::ALL.into_iter().flat_map(|partition| {
                let offsets = header.offsets(partition).iter().enumerate();
                offsets.map(move |(index, offset)| {
                    (partition, index, records_end.min(base + offset.get()))
                })
            })
        };
        let mut starts: Vec<_> = table().map(|(.., start)| start).collect();
        starts.sort_unstable();
        let records = table()
            .map(|(partition, index, start)| {
                let next = starts.get(starts.partition_point(|&other| other <= start));
                let end = next.copied().unwrap_or(records_end);
                let script =
                    partition.header_len(&bytes[start..end]).map_or(end, |len| start + len);
                ManRecord { partition, index, bytes: start..end, script: script..end }
            })
            .collect();
        Ok(Self { header, base, records, sections })
    }

    pub fn partition(&self, partition: Partition) -> impl Iterator<Item = &ManRecord> {
        self.records.iter().filter(move |record| record.partition == partition)
    }
}

/// The parts of a new MAN.
#[derive(Clone, Debug, Default)]
pub struct ManBuilder {
    /// Whole records, headers included, by partition.
    pub records: [Vec<Vec<u8>>; 3],
    pub sections: [Vec<u8>; SECTIONS],
    /// World maps keep more data after the last section.
    pub trailer: Vec<u8>,
}

impl ManBuilder {
    pub fn build(&self) -> Result<Vec<u8>> {
        let mut header = ManHeader::default();
        let mut body: Vec<u8> = Vec::new();
        let tables = [&mut header.objects, &mut header.actors, &mut header.events];
        for (table, records) in tables.into_iter().zip(&self.records) {
            for record in records {
                table.push(U24::new(body.len())?);
                body.extend(record);
            }
        }
        header.sections = U24::new(body.len())?;
        let sections =
            self.sections.iter().map(|section| Ok((U24::new(section.len())?, section.clone())));
        encode(&(header, body, sections.collect::<Result<Vec<_>>>()?, self.trailer.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn three_records() -> Vec<u8> {
        let object = vec![1, 0xAA, 0xBB, 9, 0x21];
        let actor = vec![0, 1, 2, 3, 4, 0x24, 0x21];
        let event = vec![0, 1, 7, 1, 0x77, 0x0D, 0, 0x25];
        let mut builder =
            ManBuilder { records: [vec![object], vec![actor], vec![event]], ..Default::default() };
        builder.sections[2] = b"Place".to_vec();
        builder.build().unwrap()
    }

    #[test]
    fn each_partition_has_its_own_header() {
        let bytes = three_records();
        let man = Man::parse(&bytes).unwrap();
        let scripts: Vec<_> =
            man.records.iter().map(|record| &bytes[record.script.clone()]).collect();
        assert_eq!(scripts, [&[0x21][..], &[0x24, 0x21], &[0x25]]);
        assert_eq!(man.base, 0x2B + 3 * 3);
        assert_eq!(&bytes[man.sections[2].clone()], b"Place");
    }

    #[test]
    fn every_truncation_is_refused() {
        let bytes = three_records();
        assert!((0..bytes.len()).all(|len| Man::parse(&bytes[..len]).is_err()));
    }
}
