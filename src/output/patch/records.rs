//! What PPF and IPS share: a list of writes over a copy of the base.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::target::{self, Store};
use super::{Fault, stamp};
use crate::image::checksums::{Crc32, Running};
use crate::image::sector::RAW_LEN;
use crate::image::source::MAX_LEN;
use crate::image::{Image, Medium};
use crate::output::Changes;
use crate::output::edits::overlay;

const MAX_RECORDS: usize = 4_000_000;

pub(super) struct PatchRecord<'a> {
    pub at: u64,
    pub data: Data<'a>,
}

pub(super) enum Data<'a> {
    Bytes(&'a [u8]),
    /// New bytes, and the bytes that they replace.
    Undoable(&'a [u8], &'a [u8]),
    Repeat(u8, u16),
}

impl PatchRecord<'_> {
    pub(super) fn bytes(&self) -> Cow<'_, [u8]> {
        match self.data {
            Data::Bytes(bytes) | Data::Undoable(bytes, _) => bytes.into(),
            Data::Repeat(byte, count) => vec![byte; count.into()].into(),
        }
    }

    fn len(&self) -> u64 {
        match self.data {
            Data::Bytes(bytes) | Data::Undoable(bytes, _) => bytes.len() as u64,
            Data::Repeat(_, count) => count.into(),
        }
    }

    fn end(&self) -> u64 {
        self.at.saturating_add(self.len())
    }
}

/// The changes as records of at most `max_len` bytes.
pub(super) fn of(changes: &Changes, max_len: usize) -> Vec<PatchRecord<'_>> {
    let mut records = Vec::new();
    for (at, bytes) in changes.runs() {
        let parts = (at..).step_by(max_len).zip(bytes.chunks(max_len));
        records.extend(parts.map(|(at, part)| PatchRecord { at, data: Data::Bytes(part) }));
    }
    // A file grows only as far as its last record reaches.
    let reach = records.last().map_or(0, PatchRecord::end).max(changes.kept_end());
    if reach < changes.len {
        records.push(PatchRecord { at: changes.len - 1, data: Data::Bytes(&[0]) });
    }
    records
}

/// Collects records until `next` has none.
pub(super) fn collect<'a>(
    mut next: impl FnMut() -> Result<Option<PatchRecord<'a>>, Fault>,
) -> Result<Vec<PatchRecord<'a>>, Fault> {
    let (mut records, mut total) = (Vec::new(), 0);
    while let Some(record) = next()? {
        total += record.len();
        records.push(record);
        if records.len() > MAX_RECORDS || total > MAX_LEN {
            let limit = format!("{MAX_RECORDS} records or {} MiB of writes", MAX_LEN >> 20);
            return Err(Fault::Unsupported(format!(
                "the patch is past the limit of {limit}; ask for it as BPS or xdelta"
            )));
        }
    }
    Ok(records)
}

/// A CRC-32 of a ROM's program, whatever its header, or of the sectors that the records touch.
pub(super) fn base_check(base: &Image, records: &[PatchRecord]) -> Result<u32> {
    const SECTOR: u64 = RAW_LEN as u64;
    let mut crc = Crc32::start();
    match base.medium() {
        Medium::Cartridge(cartridge) => crc.feed(cartridge.prg()),
        Medium::Disc(_) => {
            let sectors =
                records.iter().flat_map(|record| record.at / SECTOR..record.end().div_ceil(SECTOR));
            let touched = Vec::from_iter(sectors.dedup().sorted_unstable().dedup());
            for run in touched.chunk_by(|lba, next| lba + 1 == *next) {
                let (at, len) = (run[0] * SECTOR, run.len() as u64 * SECTOR);
                ensure!(base.bytes().holds(at, len), Fault::WrongBase);
                base.bytes().stream(at..at + len, |_, chunk| {
                    crc.feed(chunk);
                    Ok(())
                })?;
            }
        }
    }
    Ok(crc.value())
}

/// Checks the base as far as the patch allows, writes, and drops what lies past `max_len`.
/// `fits` is the format's own verdict on the base.
pub(super) fn apply(
    patch: &[u8],
    records: &[PatchRecord],
    max_len: Option<u64>,
    fits: bool,
    base: &Image,
    out: &mut dyn Store,
) -> Result<()> {
    let bytes = base.bytes();
    let mut len = bytes.len();
    for record in records {
        target::check_len(base, record.end())?;
        // A ROM may grow by a leap; a disc only at its end.
        ensure!(
            record.at <= len || matches!(base.medium(), Medium::Cartridge(_)),
            Fault::WrongBase
        );
        len = len.max(record.end());
    }
    let cut = max_len.filter(|&max_len| max_len < len);
    let mut already_patched = !records.is_empty() && cut.is_none();
    let mut undo_fits = true;
    for record in records {
        already_patched = already_patched && bytes.has(record.at, &record.bytes())?;
        if let Data::Undoable(_, old) = record.data {
            undo_fits = undo_fits && (record.end() > bytes.len() || bytes.has(record.at, old)?);
        }
    }
    let stamp_fits = match stamp::find(patch) {
        Some(stamp) => Some(stamp.base_check == base_check(base, records)?),
        None => None,
    };
    ensure!(!already_patched || stamp_fits == Some(true), Fault::AlreadyPatched);
    ensure!(fits && undo_fits && stamp_fits != Some(false), Fault::WrongBase);
    out.load(bytes)?;
    write(records, bytes.len(), out)?;
    cut.map_or(Ok(()), |len| out.cut(len))
}

/// Writes over the `len` bytes that `out` holds. A disc's patch has tens of thousands of short
/// records, so those that follow each other into one window share a write.
fn write(records: &[PatchRecord], len: u64, out: &mut dyn Store) -> Result<()> {
    const WINDOW: u64 = 16 << 10;
    let mut window = Vec::new();
    let share = |a: &PatchRecord, b: &PatchRecord| {
        a.at / WINDOW == b.at / WINDOW && a.end().max(b.end()) <= len
    };
    for group in records.chunk_by(share) {
        if let [record] = group {
            out.write(record.at, &record.bytes())?;
            continue;
        }
        let start = group.iter().map(|record| record.at).min().unwrap_or(0);
        let end = group.iter().map(PatchRecord::end).max().unwrap_or(0);
        window.resize((end - start) as usize, 0);
        out.read(start, &mut window)?;
        group.iter().for_each(|record| overlay(&mut window, start, &record.bytes(), record.at));
        out.write(start, &window)?;
    }
    Ok(())
}
