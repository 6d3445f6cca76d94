//! A patched image, kept as the pages in which it differs from its base.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;

use super::target::Store;
use crate::image::source::Bytes;
use crate::output::Changes;
use crate::output::changes::ByteRun;
use crate::output::edits::overlay;

const PAGE: u64 = 4096;

pub(super) struct Sparse {
    base: Bytes,
    len: u64,
    /// By offset. Past its end, the base counts as zeros.
    pages: BTreeMap<u64, Vec<u8>>,
}

impl Sparse {
    pub(super) fn over(base: &Bytes) -> Self {
        Self { base: base.clone(), len: 0, pages: BTreeMap::new() }
    }

    pub(super) fn into_changes(self) -> Changes {
        let Self { base, len, pages } = self;
        let runs = pages.into_iter().filter(|(at, _)| *at < len).map(|(at, mut bytes)| {
            bytes.truncate(PAGE.min(len - at) as usize);
            ByteRun { at, bytes }
        });
        Changes { len, kept: 0..len.min(base.len()), kept_at: 0, runs: runs.collect() }
    }
}

/// From the start of the first page that some bytes touch, to their end.
fn paged(at: u64, len: usize) -> Range<u64> {
    at - at % PAGE..at + len as u64
}

impl Store for Sparse {
    fn load(&mut self, base: &Bytes) -> Result<()> {
        *self = Self { len: base.len(), ..Self::over(base) };
        Ok(())
    }

    fn write(&mut self, at: u64, bytes: &[u8]) -> Result<()> {
        let Range { start, end } = paged(at, bytes.len());
        let mut before = vec![0; (end.next_multiple_of(PAGE) - start) as usize];
        self.read(start, &mut before)?;
        let mut after = before.clone();
        overlay(&mut after, start, bytes, at);
        let pages = before.chunks(PAGE as usize).zip(after.chunks(PAGE as usize));
        for (at, (old, new)) in (start..).step_by(PAGE as usize).zip(pages) {
            if old != new {
                self.pages.insert(at, new.to_vec());
            }
        }
        self.len = self.len.max(end);
        Ok(())
    }

    fn read(&self, at: u64, buffer: &mut [u8]) -> Result<()> {
        let held = self.base.len().saturating_sub(at).min(buffer.len() as u64);
        let (inside, past) = buffer.split_at_mut(held as usize);
        past.fill(0);
        if held > 0 {
            self.base.read_into(at, inside)?;
        }
        for (&page_at, page) in self.pages.range(paged(at, buffer.len())) {
            overlay(buffer, at, page, page_at);
        }
        Ok(())
    }

    fn cut(&mut self, len: u64) -> Result<()> {
        self.len = len;
        Ok(())
    }
}
