//! The bytes that a run wants changed, and who asked for each.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use super::seal;

/// Sparse writes in edit space: offsets into a cartridge's program ROM, or `LBA x 2048 + offset`
/// on a disc. No byte is written twice.
#[derive(Clone, Debug, Default)]
pub struct Edits {
    writes: BTreeMap<u64, OwnedWrite>,
    grown_len: Option<u64>,
    pub(super) seal: Option<u64>,
}

#[derive(Clone, Debug)]
struct OwnedWrite {
    bytes: Vec<u8>,
    owner: &'static str,
}

impl Edits {
    /// The bytes that [`Edits::seal_at`] takes.
    pub const SEAL_LEN: usize = seal::BLANK.len();

    pub fn new() -> Self {
        Self::default()
    }

    /// Records a write. `owner` names the feature in the error if two writes meet.
    pub fn write(&mut self, at: u64, bytes: impl AsRef<[u8]>, owner: &'static str) -> Result<()> {
        self.insert(at, OwnedWrite { bytes: bytes.as_ref().to_vec(), owner })
    }

    /// Sets aside free bytes for the digest by which a later run knows this image to be unedited,
    /// and so may replace it.
    pub fn seal_at(&mut self, at: u64) -> Result<()> {
        ensure!(self.seal.replace(at).is_none(), "the image is sealed twice");
        self.write(at, seal::BLANK, "the seal")
    }

    /// Takes over the writes and the growth of `other`.
    pub fn merge(&mut self, mut other: Edits) -> Result<()> {
        ensure!(self.seal.and(other.seal).is_none(), "the image is sealed twice");
        self.seal = self.seal.or(other.seal);
        self.grown_len = self.grown_len.max(other.grown_len);
        if self.writes.is_empty() {
            std::mem::swap(&mut self.writes, &mut other.writes);
        }
        other.writes.into_iter().try_for_each(|(at, write)| self.insert(at, write))
    }

    /// Extends a cartridge's program ROM with zeros to at least `new_len` bytes.
    pub fn grow(&mut self, new_len: u64) {
        self.grown_len = self.grown_len.max(Some(new_len));
    }

    /// The length asked of [`Edits::grow`], if any.
    pub fn grown_len(&self) -> Option<u64> {
        self.grown_len
    }

    pub fn is_empty(&self) -> bool {
        self.writes.is_empty() && self.grown_len.is_none()
    }

    /// Each write's address, bytes and owner, by rising address.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &[u8], &'static str)> {
        self.writes.iter().map(|(&at, write)| (at, &write.bytes[..], write.owner))
    }

    /// Lays the writes over `buffer`, which holds the original bytes from `at` on.
    pub fn apply_to(&self, at: u64, buffer: &mut [u8]) {
        let before = self.writes.range(..at).next_back();
        for (&start, write) in
            before.into_iter().chain(self.writes.range(at..at + buffer.len() as u64))
        {
            overlay(buffer, at, &write.bytes, start);
        }
    }

    fn insert(&mut self, at: u64, write: OwnedWrite) -> Result<()> {
        if write.bytes.is_empty() {
            return Ok(());
        }
        let end =
            at.checked_add(write.bytes.len() as u64).context("an edit lies outside any image")?;
        if let Some((&start, other)) = self.writes.range(..end).next_back()
            && start + other.bytes.len() as u64 > at
        {
            bail!("{} and {} both edit the byte at {:#x}", other.owner, write.owner, start.max(at));
        }
        self.writes.insert(at, write);
        Ok(())
    }
}

/// Copies the part of `bytes` (placed at `bytes_at`) that falls in `buffer` (placed at `buffer_at`).
pub(super) fn overlay(buffer: &mut [u8], buffer_at: u64, bytes: &[u8], bytes_at: u64) {
    let start = buffer_at.max(bytes_at);
    let end = (buffer_at + buffer.len() as u64).min(bytes_at + bytes.len() as u64);
    if start < end {
        let len = (end - start) as usize;
        buffer[(start - buffer_at) as usize..][..len]
            .copy_from_slice(&bytes[(start - bytes_at) as usize..][..len]);
    }
}
