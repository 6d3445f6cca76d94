//! Checksums of a whole image, worked out on all cores and at most once.

use std::ops::Range;
use std::sync::OnceLock;

use anyhow::Result;
use crc_fast::{CrcAlgorithm, Digest};
use rayon::prelude::*;
use simd_adler32::Adler32;

use super::Image;
use super::source::{Bytes, spans};

/// A checksum that is fed in parts.
pub(crate) trait Running: Sized {
    fn start() -> Self;
    fn feed(&mut self, bytes: &[u8]);
    fn value(&self) -> u32;

    fn of(bytes: &Bytes, range: Range<u64>) -> Result<u32> {
        let mut sum = Self::start();
        bytes.stream(range, |_, chunk| {
            sum.feed(chunk);
            Ok(())
        })?;
        Ok(sum.value())
    }
}

pub(crate) struct Crc32(Digest);

impl Running for Crc32 {
    fn start() -> Self {
        Self(Digest::new(CrcAlgorithm::Crc32IsoHdlc))
    }

    fn feed(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn value(&self) -> u32 {
        self.0.finalize() as u32
    }
}

impl Running for Adler32 {
    fn start() -> Self {
        Self::new()
    }

    fn feed(&mut self, bytes: &[u8]) {
        self.write(bytes);
    }

    fn value(&self) -> u32 {
        self.finish()
    }
}

/// The product of two polynomials, modulo that of CRC-32, bits reflected.
const fn multiply(mut left: u32, mut right: u32) -> u32 {
    let mut product = 0;
    while left != 0 {
        product ^= right * (left >> 31);
        right = (right >> 1) ^ ((right & 1) * 0xEDB8_8320);
        left <<= 1;
    }
    product
}

/// What `crc` contributes once `len` more bytes follow: `crc(a + b) = shift(crc(a), |b|) ^ crc(b)`.
///
/// The library's own combine builds matrices on each call, too slow to run for every sector.
pub(crate) fn shift_crc32(crc: u32, len: u64) -> u32 {
    const POWERS: [u32; 64] = {
        let mut powers = [1 << (31 - 8); 64];
        let mut bit = 1;
        while bit < 64 {
            powers[bit] = multiply(powers[bit - 1], powers[bit - 1]);
            bit += 1;
        }
        powers
    };
    (0..64).filter(|bit| len >> bit & 1 != 0).fold(crc, |crc, bit| multiply(crc, POWERS[bit]))
}

/// One kind of checksum for each span of an image.
#[derive(Debug, Default)]
struct SpanSums(OnceLock<Vec<(Range<u64>, OnceLock<u32>)>>);

impl SpanSums {
    fn slots(&self, bytes: &Bytes) -> &[(Range<u64>, OnceLock<u32>)] {
        self.0.get_or_init(|| spans(bytes.len()).map(|span| (span, OnceLock::new())).collect())
    }

    /// Works out at most `limit` of the sums that are missing, and says whether none is left.
    fn fill<Sum: Running>(&self, bytes: &Bytes, limit: usize) -> Result<bool> {
        let missing = self.slots(bytes).iter().filter(|(_, sum)| sum.get().is_none());
        let missing = Vec::from_iter(missing);
        // No lock is held meanwhile: a pool thread that waits here may be handed another seed of a
        // batch, which would wait on the same lock forever.
        let fill = |(span, sum): &&(Range<u64>, OnceLock<u32>)| {
            Sum::of(bytes, span.clone()).map(|value| _ = sum.set(value))
        };
        match &missing[..limit.min(missing.len())] {
            // Starting the thread pool for one span would slow a cartridge's run.
            few @ ([] | [_]) => few.iter().try_for_each(fill)?,
            many => many.par_iter().try_for_each(fill)?,
        }
        Ok(missing.len() <= limit)
    }

    fn all<Sum: Running>(&self, bytes: &Bytes) -> Result<Vec<u32>> {
        self.fill::<Sum>(bytes, usize::MAX)?;
        Ok(self.slots(bytes).iter().filter_map(|(_, sum)| sum.get().copied()).collect())
    }

    fn whole_crc32(&self, bytes: &Bytes) -> Result<u32> {
        let parts = self.all::<Crc32>(bytes)?.into_iter().zip(spans(bytes.len()));
        Ok(parts.fold(0, |crc, (part, span)| shift_crc32(crc, span.end - span.start) ^ part))
    }
}

#[derive(Debug, Default)]
pub(super) struct Checksums {
    crc32: SpanSums,
    adler32: SpanSums,
}

impl Image {
    /// The CRC-32 of the whole unpacked file. Only the first call reads it.
    pub fn crc32(&self) -> Result<u32> {
        self.checksums.crc32.whole_crc32(self.bytes())
    }

    pub(crate) fn adler32_by_span(&self) -> Result<Vec<u32>> {
        self.checksums.adler32.all::<Adler32>(self.bytes())
    }

    /// Reads at most `spans` more for [`Self::crc32`], and says whether that needs no more.
    pub(crate) fn prepare_crc32(&self, spans: usize) -> Result<bool> {
        self.checksums.crc32.fill::<Crc32>(self.bytes(), spans)
    }

    /// As [`Self::prepare_crc32`], for [`Self::adler32_by_span`].
    pub(crate) fn prepare_adler32(&self, spans: usize) -> Result<bool> {
        self.checksums.adler32.fill::<Adler32>(self.bytes(), spans)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;
    use crate::image::source::{SPAN, Source};

    struct Counting(Vec<u8>, AtomicU64);

    impl Source for Counting {
        fn size(&self) -> u64 {
            self.0.size()
        }

        fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
            self.1.fetch_add(buffer.len() as u64, Ordering::Relaxed);
            self.0.read_at(offset, buffer)
        }
    }

    #[test]
    fn a_crc_that_was_begun_is_finished_without_reading_anything_twice() {
        let content = b"eleven long".repeat(SPAN as usize / 5);
        let source = Arc::new(Counting(content, AtomicU64::new(0)));
        let (bytes, sums) = (Bytes::new(source.clone()), SpanSums::default());
        let bytes_read = || source.1.load(Ordering::Relaxed);

        assert!(!sums.fill::<Crc32>(&bytes, 1).unwrap());
        assert_eq!(bytes_read(), SPAN);
        assert_eq!(sums.whole_crc32(&bytes).unwrap(), crc_fast::crc32_iso_hdlc(&source.0));
        assert!(sums.fill::<Crc32>(&bytes, 1).unwrap());
        assert_eq!(bytes_read(), bytes.len());
    }
}
