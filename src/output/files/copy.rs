//! Puts an image into a file: a copy, as cheaply as the system allows, or what a patch makes of it.

use std::fs::File;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use positioned_io::{ReadAt, WriteAt};
use rayon::prelude::*;

use crate::image::source::Bytes;
use crate::image::{Image, Medium, file};
use crate::output::patch::{Patch, Store};

/// Writes at an offset through a shared handle.
pub(super) fn write_at(file: &File, at: u64, bytes: &[u8]) -> Result<()> {
    struct Shared<'a>(&'a File);
    impl WriteAt for Shared<'_> {
        fn write_at(&mut self, at: u64, bytes: &[u8]) -> std::io::Result<usize> {
            #[cfg(unix)]
            return std::os::unix::fs::FileExt::write_at(self.0, bytes, at);
            #[cfg(windows)]
            return std::os::windows::fs::FileExt::seek_write(self.0, bytes, at);
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    Ok(Shared(file).write_all_at(at, bytes)?)
}

/// Fills the empty file `to` with what `patch` makes of `image`.
pub(super) fn patched(image: &Image, patch: &Patch, mut to: &File) -> Result<()> {
    match image.medium() {
        Medium::Cartridge(_) => write_at(to, 0, &patch.apply(image)?),
        Medium::Disc(_) => patch.apply_to(image, &mut to),
    }
}

impl Store for &File {
    fn load(&mut self, base: &Bytes) -> Result<()> {
        copy(base, self, &AtomicBool::new(false))
    }

    fn write(&mut self, at: u64, bytes: &[u8]) -> Result<()> {
        write_at(self, at, bytes)
    }

    fn read(&self, at: u64, buffer: &mut [u8]) -> Result<()> {
        Ok(self.read_exact_at(at, buffer)?)
    }

    fn cut(&mut self, len: u64) -> Result<()> {
        Ok(self.set_len(len)?)
    }
}

/// Fills the empty file `to`: by a reflink, else inside the kernel, else on all cores.
pub(super) fn copy(from: &Bytes, to: &File, cancelled: &AtomicBool) -> Result<()> {
    if let Some(file) = file::holding(from)
        && (reflink_copy::reflink_file(file, to).is_ok()
            || kernel_copy(file, to, from.len(), cancelled))
    {
        return Ok(());
    }
    from.spans().try_for_each(|span| {
        ensure!(!cancelled.load(Ordering::Relaxed), "cancelled");
        from.stream(span, |at, chunk| write_at(to, at, chunk))
    })
}

/// Says whether all was copied. After a failure the plain copy finds and names the cause.
#[cfg(target_os = "linux")]
fn kernel_copy(from: &File, to: &File, len: u64, cancelled: &AtomicBool) -> bool {
    const STEP: u64 = 32 << 20;
    // Reserving the space at once is faster than reserving it page by page.
    let _ = rustix::fs::fallocate(to, rustix::fs::FallocateFlags::empty(), 0, len);
    // Explicit offsets leave the input's cursor alone, which the threads of a batch share.
    let (mut read, mut written) = (0, 0);
    while read < len && !cancelled.load(Ordering::Relaxed) {
        let step = STEP.min(len - read) as usize;
        if !matches!(
            rustix::fs::copy_file_range(from, Some(&mut read), to, Some(&mut written), step),
            Ok(1..)
        ) {
            break;
        }
    }
    read == len
}

#[cfg(not(target_os = "linux"))]
fn kernel_copy(_: &File, _: &File, _: u64, _: &AtomicBool) -> bool {
    false
}
