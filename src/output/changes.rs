//! Edits as they fall in the output file: with fresh EDC and ECC, or under a clean header.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::edits::{Edits, overlay};
use super::seal::Digest;
use crate::image::sector::{self, DATA_LEN, Raw};
use crate::image::source::{Bytes, Source};
use crate::image::{Cartridge, Disc, Image, Medium};

/// Unchanged stretches shorter than this stay inside a run: a new record would cost more.
const MIN_GAP: usize = 6;

/// New bytes at an offset in the output file.
#[derive(Debug)]
pub(super) struct ByteRun {
    pub at: u64,
    pub bytes: Vec<u8>,
}

impl ByteRun {
    pub(super) fn end(&self) -> u64 {
        self.at + self.bytes.len() as u64
    }
}

/// The output file, described against the input. Cheap to clone.
///
/// The output is zeros, under the kept part of the input, under the runs.
#[derive(Clone, Debug)]
pub struct Changes {
    pub(super) len: u64,
    /// The part of the input that the output keeps.
    pub(super) kept: Range<u64>,
    /// Where that part starts in the output. It moves when a ROM gains a header.
    pub(super) kept_at: u64,
    /// By rising offset, never overlapping.
    pub(super) runs: Arc<[ByteRun]>,
}

impl Changes {
    /// Works out what `edits` do to the image's file. No edits means the identity.
    #[doc(hidden)]
    pub fn new(image: &Image, edits: &Edits) -> Result<Self> {
        match image.medium() {
            _ if edits.is_empty() => Ok(Self::in_place(image, Vec::new())),
            Medium::Disc(disc) => Ok(Self::in_place(image, disc_runs(disc, edits)?)),
            Medium::Cartridge(cartridge) => Self::of_cartridge(cartridge, edits),
        }
    }

    /// Each run's offset in the output file and its new bytes, by rising offset.
    pub fn runs(&self) -> impl Iterator<Item = (u64, &[u8])> {
        self.runs.iter().map(|run| (run.at, &run.bytes[..]))
    }

    /// Whether the output is the input.
    pub fn is_identity(&self) -> bool {
        self.runs.is_empty()
    }

    /// Whether the output is the input under the runs: nothing moves, and nothing is added.
    pub(super) fn is_in_place(&self, input: &Bytes) -> bool {
        self.len == input.len() && self.kept_at == self.kept.start && self.kept_end() == self.len
    }

    /// Where the kept part of the input ends in the output.
    pub(super) fn kept_end(&self) -> u64 {
        self.kept_at + (self.kept.end - self.kept.start)
    }

    /// The runs joined into stretches that are each worth one system call.
    pub(super) fn clusters(&self) -> impl Iterator<Item = Range<u64>> {
        let groups = self.runs.chunk_by(|run, next| next.at - run.end() < DATA_LEN as u64);
        groups.map(|runs| runs[0].at..runs[runs.len() - 1].end())
    }

    /// Hands over each stretch that is changed in place: its offset, its old bytes and its new ones.
    pub(super) fn compare(
        &self,
        input: &Bytes,
        mut each: impl FnMut(u64, &[u8], &[u8]),
    ) -> Result<()> {
        self.clusters().try_for_each(|range| {
            input.stream(range, |at, before| {
                let mut after = before.to_vec();
                self.lay_runs(at, &mut after);
                each(at, before, &after);
                Ok(())
            })
        })
    }

    fn lay_runs(&self, at: u64, buffer: &mut [u8]) {
        let end = at + buffer.len() as u64;
        let first = self.runs.partition_point(|run| run.end() <= at);
        for run in self.runs[first..].iter().take_while(|run| run.at < end) {
            overlay(buffer, at, &run.bytes, run.at);
        }
    }

    /// The output's bytes, given the input's.
    pub(crate) fn over(&self, input: &Bytes) -> Bytes {
        Bytes::new(Overlay { input: input.clone(), changes: self.clone() })
    }

    fn in_place(image: &Image, runs: Vec<ByteRun>) -> Self {
        Self { len: image.size(), kept: 0..image.size(), kept_at: 0, runs: runs.into() }
    }

    fn of_cartridge(cartridge: &Cartridge, edits: &Edits) -> Result<Self> {
        const HEADER: u64 = Cartridge::HEADER_LEN as u64;
        const MMC1_MAX: u64 = 512 << 10;
        let prg = cartridge.prg();
        let len = edits.grown_len().unwrap_or(0).max(prg.len() as u64);
        ensure!(
            cartridge.chr_len() == 0
                && len.is_power_of_two()
                && (16 << 10..=MMC1_MAX).contains(&len),
            "only a ROM that fits an MMC1 board with graphics RAM can be patched"
        );
        let mut before = Cow::from(prg);
        if len > prg.len() as u64 {
            before.to_mut().resize(len as usize, 0);
        }
        let mut after = before.to_vec();
        edits.apply_to(0, &mut after);
        if let Some(at) = edits.seal.filter(|at| at + Edits::SEAL_LEN as u64 <= len) {
            let mut digest = Digest::default();
            digest.add(0, &after);
            digest.fill(&mut after[at as usize..]);
        }
        let mut runs = vec![ByteRun { at: 0, bytes: Cartridge::clean_header(len as usize).into() }];
        for (at, bytes, owner) in edits.iter() {
            let end = at + bytes.len() as u64;
            ensure!(end <= len, "{owner} writes at {at:#x}, past the end of the ROM");
            let range = at as usize..end as usize;
            push_differences(&mut runs, HEADER + at, &before[range.clone()], &after[range]);
        }
        let start = cartridge.prg_start() as u64;
        Ok(Self {
            len: HEADER + len,
            kept: start..start + prg.len() as u64,
            kept_at: HEADER,
            runs: runs.into(),
        })
    }
}

impl Image {
    /// The image as it will be once `changes` are written, without writing anything.
    pub fn patched(&self, changes: &Changes) -> Self {
        self.with_bytes(changes.over(self.bytes()))
    }
}

fn disc_runs(disc: &Disc, edits: &Edits) -> Result<Vec<ByteRun>> {
    const SECTOR: u64 = DATA_LEN as u64;
    ensure!(edits.grown_len().is_none(), "a disc cannot grow");
    let mut spans: Vec<Range<u32>> = Vec::new();
    for (at, bytes, owner) in edits.iter() {
        let end = (at + bytes.len() as u64).div_ceil(SECTOR);
        ensure!(
            end <= disc.sectors().into(),
            "{owner} writes at {at:#x}, past the end of the disc"
        );
        let span = (at / SECTOR) as u32..end as u32;
        match spans.last_mut() {
            Some(last) if span.start <= last.end => last.end = span.end,
            _ => spans.push(span),
        }
    }
    let finish = |runs: &mut Vec<ByteRun>, lba, before: &Raw, mut after: Raw| {
        sector::seal(&mut after);
        push_differences(runs, sector::offset(lba), before, &after);
    };
    let edit_span = |span: Range<u32>| {
        // The sector with the seal waits for the digest of all the others.
        let (mut runs, mut digest, mut holds_seal) = (Vec::new(), Digest::default(), None);
        disc.visit(span.start, span.end, |lba, before| {
            // Fresh checksums on a damaged sector would hide the damage.
            disc.check_data_sector(lba, before)?;
            let mut after = *before;
            edits.apply_to(u64::from(lba) * SECTOR, &mut after[sector::FORM1_DATA]);
            if after != *before {
                digest.add(lba, &after[sector::FORM1_DATA]);
                match edits.seal.filter(|at| at / SECTOR == u64::from(lba)) {
                    Some(at) => {
                        holds_seal = Some(Box::new((lba, (at % SECTOR) as usize, *before, after)))
                    }
                    None => finish(&mut runs, lba, before, after),
                }
            }
            Ok(())
        })?;
        Ok((runs, digest, holds_seal))
    };
    let (mut runs, mut digest, mut holds_seal) = (Vec::new(), Digest::default(), None);
    for edited in spans.into_par_iter().map(edit_span).collect::<Vec<Result<_>>>() {
        let (span_runs, span_digest, span_seal) = edited?;
        runs.extend(span_runs);
        digest = digest.merged(span_digest);
        holds_seal = holds_seal.or(span_seal);
    }
    if let Some((lba, offset, before, mut after)) = holds_seal.map(|sector| *sector) {
        ensure!(offset + Edits::SEAL_LEN <= DATA_LEN, "the seal crosses the end of a sector");
        digest.fill(&mut after[sector::FORM1_DATA][offset..]);
        let later = runs.split_off(runs.partition_point(|run| run.at < sector::offset(lba)));
        finish(&mut runs, lba, &before, after);
        runs.extend(later);
    }
    Ok(runs)
}

/// Appends the stretches where `after`, which lies at `at`, differs from `before`.
fn push_differences(runs: &mut Vec<ByteRun>, at: u64, before: &[u8], after: &[u8]) {
    // The eight bytes from `index`, as a word that is zero in each byte that is the same.
    let differences =
        |index: usize| match (before[index..].first_chunk(), after[index..].first_chunk()) {
            (Some(&old), Some(&new)) => u64::from_le_bytes(old) ^ u64::from_le_bytes(new),
            _ => (index..after.len())
                .rfold(0, |word, at| word << 8 | u64::from(before[at] ^ after[at])),
        };
    let mut end = 0;
    while let Some(word) = (end..after.len()).step_by(8).find(|&word| differences(word) != 0) {
        let start = word + differences(word).trailing_zeros() as usize / 8;
        end = start + 1;
        while let Some(bit) = (differences(end) & ((1 << (8 * MIN_GAP)) - 1)).checked_ilog2() {
            end += bit as usize / 8 + 1;
        }
        let (at, bytes) = (at + start as u64, &after[start..end]);
        match runs.last_mut() {
            Some(run) if run.end() == at => run.bytes.extend_from_slice(bytes),
            _ => runs.push(ByteRun { at, bytes: bytes.to_vec() }),
        }
    }
}

struct Overlay {
    input: Bytes,
    changes: Changes,
}

impl Source for Overlay {
    fn size(&self) -> u64 {
        self.changes.len
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let Changes { kept, kept_at, .. } = &self.changes;
        let end = offset + buffer.len() as u64;
        let from = (*kept_at).clamp(offset, end);
        let to = self.changes.kept_end().clamp(from, end);
        let (head, rest) = buffer.split_at_mut((from - offset) as usize);
        let (middle, tail) = rest.split_at_mut((to - from) as usize);
        head.fill(0);
        tail.fill(0);
        if !middle.is_empty() {
            self.input.read_into(kept.start + (from - kept_at), middle)?;
        }
        self.changes.lay_runs(offset, buffer);
        Ok(())
    }
}
