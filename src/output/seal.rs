//! The seal by which an unedited rgpatch image is known.
//!
//! It is a digest of the blocks that a run changed, so writing it costs no pass over the image.
//! Only a run that is about to replace an image pays for checking it.

use std::path::Path;

use anyhow::{Result, ensure};
use crc_fast::CrcAlgorithm;
use rayon::prelude::*;

use crate::image::sector::{self, DATA_LEN, RAW_LEN};
use crate::image::source::Bytes;
use crate::image::{Cartridge, Image, Medium, file};

/// Not valid UTF-8, so no user's text can spell it. The last byte is the version.
const MAGIC: [u8; 8] = *b"\xFFrgseal\x01";
/// A seal whose digest is still to be filled in.
pub(super) const BLANK: [u8; 16] = *b"\xFFrgseal\x01\0\0\0\0\0\0\0\0";

/// A sum over blocks of edit space, in any order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Digest(u64);

impl Digest {
    pub(super) fn add(&mut self, index: u32, bytes: &[u8]) {
        let mut block = crc_fast::Digest::new(CrcAlgorithm::Crc64Nvme);
        block.update(&index.to_le_bytes());
        block.update(bytes);
        *self = self.merged(Self(block.finalize()));
    }

    /// The sum over the blocks of both.
    pub(super) fn merged(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    /// Completes the blank seal that `bytes` starts with.
    pub(super) fn fill(self, bytes: &mut [u8]) {
        bytes[MAGIC.len()..BLANK.len()].copy_from_slice(&self.0.to_le_bytes());
    }

    /// Adds a finished block. A seal in it counts as blank, and its stored digest is taken
    /// off, so that an unedited image sums to zero. Says whether there was a seal.
    fn audit(&mut self, index: u32, block: &mut [u8]) -> bool {
        let seal = memchr::memmem::find(block, &MAGIC).filter(|at| at + BLANK.len() <= block.len());
        if let Some(at) = seal {
            let stored =
                std::array::from_fn(|index| std::mem::take(&mut block[at + MAGIC.len() + index]));
            self.0 = self.0.wrapping_sub(u64::from_le_bytes(stored));
        }
        self.add(index, block);
        seal.is_some()
    }
}

/// What an existing file turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    /// Exactly what some run wrote. A disc is known as such only beside the disc it came from.
    Unedited,
    /// The same bytes as the input.
    PlainCopy,
    Other,
}

pub(super) fn examine(input: &Image, path: &Path) -> Found {
    let examine = || {
        let old = file::open(path)?;
        let (digest, sealed) = match input.medium() {
            Medium::Disc(_) => audit_disc(input.bytes(), &old)?,
            Medium::Cartridge(_)
                if old.len() == input.size() && old.has(0, &input.to_vec()?)? =>
            {
                Default::default()
            }
            Medium::Cartridge(_) => audit_cartridge(&old)?,
        };
        ensure!(digest == Digest::default(), "edited");
        Ok(if sealed { Found::Unedited } else { Found::PlainCopy })
    };
    examine().unwrap_or(Found::Other)
}

/// Whether `patched` holds exactly what some run made of `input`, under whatever ROM header.
pub(crate) fn is_sealed(input: &Image, patched: &Image) -> bool {
    let mut digest = Digest::default();
    let audit = match patched.medium() {
        Medium::Disc(_) => audit_disc(input.bytes(), patched.bytes()).ok(),
        Medium::Cartridge(cartridge) => {
            let sealed = digest.audit(0, &mut cartridge.prg().to_vec());
            Some((digest, sealed))
        }
    };
    audit == Some((Digest::default(), true))
}

fn audit_cartridge(old: &Bytes) -> Result<(Digest, bool)> {
    ensure!(old.len() <= Cartridge::MAX_LEN, "too large");
    let mut file = old.to_vec()?;
    let header = Cartridge::clean_header(file.len().saturating_sub(Cartridge::HEADER_LEN));
    ensure!(file.starts_with(&header), "another header");
    let mut digest = Digest::default();
    let sealed = digest.audit(0, &mut file[header.len()..]);
    Ok((digest, sealed))
}

fn audit_disc(input: &Bytes, old: &Bytes) -> Result<(Digest, bool)> {
    ensure!(input.len() == old.len(), "another size");
    let audit_span = |span| {
        let (mut digest, mut sealed) = (Digest::default(), false);
        let mut before = Vec::new();
        old.stream(span, |at, after| {
            before.resize(after.len(), 0);
            input.read_into(at, &mut before)?;
            let pairs = before.as_chunks::<RAW_LEN>().0.iter().zip(after.as_chunks().0);
            for (lba, (before, after)) in ((at / RAW_LEN as u64) as u32..).zip(pairs) {
                if before != after {
                    let mut expected = *before;
                    expected[sector::FORM1_DATA].copy_from_slice(&after[sector::FORM1_DATA]);
                    sector::seal(&mut expected);
                    ensure!(expected == *after, "changed outside the user data");
                    sealed |=
                        digest.audit(lba, &mut expected[sector::FORM1_DATA.start..][..DATA_LEN]);
                }
            }
            Ok(())
        })?;
        Ok((digest, sealed))
    };
    old.spans()
        .map(audit_span)
        .try_reduce(Default::default, |a, b| Ok((a.0.merged(b.0), a.1 | b.1)))
}
