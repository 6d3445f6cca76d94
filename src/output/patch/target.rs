//! Where a patched image goes while a patch is applied.

use anyhow::{Result, ensure};

use super::Fault;
use crate::image::checksums::Running;
use crate::image::source::{Bytes, CHUNK, MAX_LEN};
use crate::image::{Cartridge, Image, Medium};

/// A file or pages in memory, empty at first.
pub(in crate::output) trait Store {
    fn load(&mut self, base: &Bytes) -> Result<()>;
    fn write(&mut self, at: u64, bytes: &[u8]) -> Result<()>;
    fn read(&self, at: u64, buffer: &mut [u8]) -> Result<()>;
    fn cut(&mut self, len: u64) -> Result<()>;
}

/// Refuses a result that no image of this medium could be.
pub(super) fn check_len(base: &Image, len: u64) -> Result<(), Fault> {
    match base.medium() {
        _ if len > MAX_LEN => Err(Fault::Unsupported(format!(
            "the patch's result is larger than the limit of {} MiB; it is damaged or for another console",
            MAX_LEN >> 20
        ))),
        Medium::Cartridge(_) if len > Cartridge::MAX_LEN => Err(Fault::WrongBase),
        _ => Ok(()),
    }
}

/// Builds the result from front to back, under a running checksum.
pub(super) struct TargetWriter<'a, Sum> {
    store: &'a mut dyn Store,
    stored: u64,
    buffer: Vec<u8>,
    sum: Sum,
}

impl<'a, Sum: Running> TargetWriter<'a, Sum> {
    pub(super) fn new(store: &'a mut dyn Store) -> Self {
        Self { store, stored: 0, buffer: Vec::new(), sum: Sum::start() }
    }

    pub(super) fn len(&self) -> u64 {
        self.stored + self.buffer.len() as u64
    }

    pub(super) fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.extend(bytes.len() as u64, |_, done, part| {
            part.copy_from_slice(&bytes[done as usize..][..part.len()]);
            Ok(())
        })
    }

    pub(super) fn fill(&mut self, byte: u8, len: u64) -> Result<()> {
        self.extend(len, |_, _, part| {
            part.fill(byte);
            Ok(())
        })
    }

    pub(super) fn copy_base(&mut self, base: &Bytes, from: u64, len: u64) -> Result<()> {
        ensure!(base.holds(from, len), Fault::WrongBase);
        self.extend(len, |_, done, part| base.read_into(from + done, part))
    }

    /// Repeats earlier output. The copy may run into the bytes that it writes.
    pub(super) fn copy_back(&mut self, from: u64, mut len: u64) -> Result<()> {
        ensure!(from < self.len(), Fault::Damaged);
        while len > 0 {
            // Each step adds a whole period, so the same start then offers twice as much.
            let step = len.min(self.len() - from);
            self.extend(step, |earlier, done, part| earlier.read(from + done, part))?;
            len -= step;
        }
        Ok(())
    }

    /// Stores what is buffered, and gives the checksum of all since the last call.
    pub(super) fn take_sum(&mut self) -> Result<u32> {
        self.flush()?;
        Ok(std::mem::replace(&mut self.sum, Sum::start()).value())
    }

    fn flush(&mut self) -> Result<()> {
        self.sum.feed(&self.buffer);
        self.store.write(self.stored, &self.buffer)?;
        self.stored = self.len();
        self.buffer.clear();
        Ok(())
    }

    /// Adds `len` bytes in parts. `produce` gets the output so far and how many it has made.
    fn extend(
        &mut self,
        len: u64,
        produce: impl Fn(Earlier, u64, &mut [u8]) -> Result<()>,
    ) -> Result<()> {
        let mut done = 0;
        while done < len {
            let held = self.buffer.len();
            let step = (len - done).min((CHUNK - held) as u64);
            self.buffer.resize(held + step as usize, 0);
            let (buffer, part) = self.buffer.split_at_mut(held);
            produce(Earlier { store: self.store, stored: self.stored, buffer }, done, part)?;
            done += step;
            if self.buffer.len() == CHUNK {
                self.flush()?;
            }
        }
        Ok(())
    }
}

/// The output so far: part stored, part buffered.
struct Earlier<'a> {
    store: &'a dyn Store,
    stored: u64,
    buffer: &'a [u8],
}

impl Earlier<'_> {
    fn read(&self, at: u64, out: &mut [u8]) -> Result<()> {
        let (old, recent) =
            out.split_at_mut(self.stored.saturating_sub(at).min(out.len() as u64) as usize);
        self.store.read(at.min(self.stored), old)?;
        recent.copy_from_slice(
            &self.buffer[at.saturating_sub(self.stored) as usize..][..recent.len()],
        );
        Ok(())
    }
}
