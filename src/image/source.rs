//! Random access to the bytes of an unpacked image, wherever they are kept.

use std::any::Any;
use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::sector::RAW_LEN;

/// The largest file that is read, packed or unpacked. A 99-minute CD fits.
pub(crate) const MAX_LEN: u64 = 1 << 30;
/// Bytes moved at a time: whole sectors, few system calls, and inside the processor's cache.
pub(crate) const CHUNK: usize = 64 * RAW_LEN;
/// One thread's share of a pass over an image: just under 8 MiB.
pub(crate) const SPAN: u64 = 55 * CHUNK as u64;

/// Anything that can serve the bytes of a file: a vector, or a reader of your own that fetches
/// slices on demand. Give one to [`Image::from_source`](super::Image::from_source).
pub trait Source: Any + Send + Sync {
    /// The file's length in bytes, which must not change.
    fn size(&self) -> u64;

    /// Fills `buffer` with the bytes from `offset` on. rgpatch never asks for any past the end.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()>;
}

/// A shared [`Source`] whose reads are checked against its size.
#[derive(Clone)]
pub(crate) struct Bytes(Arc<dyn Source>);

impl Bytes {
    pub(crate) fn new(source: impl Source) -> Self {
        Self(Arc::new(source))
    }

    pub(crate) fn len(&self) -> u64 {
        self.0.size()
    }

    /// The source, if it is of this type.
    pub(super) fn source<T: Source>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// The source of this type that ends with these bytes, and where they start in it.
    pub(crate) fn place_in<T: Source>(&self) -> Option<(&T, u64)> {
        match self.source::<Tail>() {
            Some(Tail { whole, start }) => whole.source().zip(Some(*start)),
            None => self.source().zip(Some(0)),
        }
    }

    /// All but the first `start` bytes.
    pub(super) fn skip(self, start: u64) -> Self {
        if start == 0 { self } else { Self::new(Tail { whole: self, start }) }
    }

    /// A cursor of its own over the bytes.
    pub(crate) fn reader(&self) -> BytesReader {
        BytesReader { bytes: self.clone(), at: 0 }
    }

    pub(crate) fn holds(&self, offset: u64, len: u64) -> bool {
        offset.checked_add(len).is_some_and(|end| end <= self.len())
    }

    fn check(&self, offset: u64, len: usize) -> Result<()> {
        ensure!(
            self.holds(offset, len as u64),
            "the file is truncated: it has {} bytes, too few to read {len} at offset {offset}",
            self.len()
        );
        Ok(())
    }

    pub(crate) fn read_into(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.check(offset, buffer.len())?;
        self.0.read_at(offset, buffer)
    }

    pub(crate) fn read(&self, offset: u64, len: usize) -> Result<Vec<u8>> {
        self.check(offset, len)?;
        let mut buffer = vec![0; len];
        self.0.read_at(offset, &mut buffer)?;
        Ok(buffer)
    }

    pub(crate) fn to_vec(&self) -> Result<Vec<u8>> {
        self.read(0, usize::try_from(self.len())?)
    }

    /// Refuses a file that is larger than any image.
    pub(super) fn within_limit(self) -> Result<Self> {
        ensure!(
            self.len() <= MAX_LEN,
            "it is larger than the limit of {} MiB, which no CD is; check that it is the file you meant",
            MAX_LEN >> 20
        );
        Ok(self)
    }

    /// Hands `range` to `each` in order, a chunk and its offset at a time.
    pub(crate) fn stream(
        &self,
        range: Range<u64>,
        mut each: impl FnMut(u64, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let len_at = |at: u64| (range.end - at).min(CHUNK as u64) as usize;
        let mut buffer = vec![0; len_at(range.start)];
        for at in range.clone().step_by(CHUNK) {
            let chunk = &mut buffer[..len_at(at)];
            self.read_into(at, chunk)?;
            each(at, chunk)?;
        }
        Ok(())
    }

    /// The whole length, cut up for all cores.
    pub(crate) fn spans(&self) -> impl IndexedParallelIterator<Item = Range<u64>> + use<> {
        spans(self.len()).collect::<Vec<_>>().into_par_iter()
    }

    /// Whether `expected` stands at `offset`.
    pub(crate) fn has(&self, offset: u64, expected: &[u8]) -> Result<bool> {
        Ok(self.holds(offset, expected.len() as u64)
            && self.read(offset, expected.len())? == expected)
    }
}

/// Refuses an archive whose content is larger than any image.
pub(super) fn check_unpacked_len(len: u64) -> Result<()> {
    ensure!(
        len <= MAX_LEN,
        "it unpacks to more than the limit of {} MiB, which no CD does; check that it is the file you meant",
        MAX_LEN >> 20
    );
    Ok(())
}

/// Cuts `0..len` into [`SPAN`]s.
pub(crate) fn spans(len: u64) -> impl Iterator<Item = Range<u64>> {
    (0..len).step_by(SPAN as usize).map(move |start| start..len.min(start + SPAN))
}

impl From<Box<dyn Source>> for Bytes {
    fn from(source: Box<dyn Source>) -> Self {
        Self(source.into())
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.len())
    }
}

impl Source for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        buffer.copy_from_slice(&self[offset as usize..][..buffer.len()]);
        Ok(())
    }
}

impl<T: Source + ?Sized> Source for Arc<T> {
    fn size(&self) -> u64 {
        T::size(self)
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        T::read_at(self, offset, buffer)
    }
}

struct Tail {
    whole: Bytes,
    start: u64,
}

impl Source for Tail {
    fn size(&self) -> u64 {
        self.whole.len() - self.start
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.whole.read_into(self.start + offset, buffer)
    }
}

/// [`Bytes`] for the libraries that want a stream.
pub(crate) struct BytesReader {
    bytes: Bytes,
    at: u64,
}

impl Read for BytesReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.bytes.len().saturating_sub(self.at).min(buffer.len() as u64);
        if len > 0 {
            self.bytes.read_into(self.at, &mut buffer[..len as usize]).map_err(io::Error::other)?;
        }
        self.at += len;
        Ok(len as usize)
    }
}

impl Seek for BytesReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::End(step) => self.bytes.len().checked_add_signed(step),
            SeekFrom::Current(step) => self.at.checked_add_signed(step),
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}
