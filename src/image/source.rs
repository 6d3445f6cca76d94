//! Random access to the bytes of an unpacked image, wherever they are kept.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use positioned_io::ReadAt;
use rayon::prelude::*;

use super::sector::RAW_LEN;

/// The largest file that is read, packed or unpacked. A 99-minute CD fits.
pub(crate) const MAX_LEN: u64 = 1 << 30;
/// Bytes moved at a time: whole sectors, few system calls, and inside the processor's cache.
pub(crate) const CHUNK: usize = 64 * RAW_LEN;
/// One thread's share of a pass over an image: just under 8 MiB.
pub(crate) const SPAN: u64 = 55 * CHUNK as u64;

/// One way of keeping bytes. Callers go through [`Bytes`], which checks the range.
pub(crate) trait Source: Send + Sync {
    fn len(&self) -> u64;

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()>;

    /// The file that holds exactly these bytes, if one does, so that the kernel can copy it.
    fn file(&self) -> Option<&File> {
        None
    }
}

/// A shared, read-only run of bytes.
#[derive(Clone)]
pub(crate) struct Bytes(Arc<dyn Source>);

impl Bytes {
    pub(crate) fn new(source: impl Source + 'static) -> Self {
        Self(Arc::new(source))
    }

    pub(crate) fn len(&self) -> u64 {
        self.0.len()
    }

    pub(crate) fn file(&self) -> Option<&File> {
        self.0.file()
    }

    /// All but the first `start` bytes.
    pub(super) fn skip(self, start: u64) -> Self {
        if start == 0 { self } else { Self::new(Tail { whole: self, start }) }
    }

    /// A cursor of its own over the bytes.
    pub(crate) fn reader(&self) -> Reader {
        Reader { bytes: self.clone(), at: 0 }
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

/// Cuts `0..len` into [`SPAN`]s.
pub(crate) fn spans(len: u64) -> impl Iterator<Item = Range<u64>> {
    (0..len).step_by(SPAN as usize).map(move |start| start..len.min(start + SPAN))
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.len())
    }
}

impl Source for Arc<Vec<u8>> {
    fn len(&self) -> u64 {
        Vec::len(self) as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        buffer.copy_from_slice(&self[offset as usize..][..buffer.len()]);
        Ok(())
    }
}

struct Tail {
    whole: Bytes,
    start: u64,
}

impl Source for Tail {
    fn len(&self) -> u64 {
        self.whole.len() - self.start
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.whole.read_into(self.start + offset, buffer)
    }
}

/// A plain file.
pub(crate) struct FileSource {
    file: File,
    len: u64,
}

impl FileSource {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        // Asked before opening, which would wait forever on a pipe.
        let metadata = path.metadata()?;
        ensure!(metadata.is_file(), "it is a folder, a pipe or a device; give a file");
        ensure!(
            metadata.len() <= MAX_LEN,
            "it is larger than the limit of {} MiB, which no CD is; check that it is the file you meant",
            MAX_LEN >> 20
        );
        Ok(Self::new(File::open(path)?, metadata.len()))
    }

    pub(super) fn new(file: File, len: u64) -> Self {
        Self { file, len }
    }
}

impl Source for FileSource {
    fn len(&self) -> u64 {
        self.len
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.file.read_exact_at(offset, buffer).context("cannot read the input")
    }

    fn file(&self) -> Option<&File> {
        Some(&self.file)
    }
}

/// [`Bytes`] for the libraries that want a stream.
pub(crate) struct Reader {
    bytes: Bytes,
    at: u64,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.bytes.len().saturating_sub(self.at).min(buffer.len() as u64);
        if len > 0 {
            self.bytes.read_into(self.at, &mut buffer[..len as usize]).map_err(io::Error::other)?;
        }
        self.at += len;
        Ok(len as usize)
    }
}

impl Seek for Reader {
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
