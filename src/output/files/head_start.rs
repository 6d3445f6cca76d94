//! Work on the main output that needs no plan, done on another thread while the run is planned.

use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::Result;

use super::copy;
use crate::image::{Image, Medium};
use crate::output::Format;

pub(super) struct HeadStart {
    thread: Option<JoinHandle<Result<()>>>,
    cancelled: Arc<AtomicBool>,
}

impl HeadStart {
    /// Copies or hashes a disc, as `format` needs. A cartridge is not worth a thread.
    pub(super) fn begin(image: &Image, format: Format, file: &Arc<File>) -> Result<Self> {
        let mut started = Self { thread: None, cancelled: Arc::default() };
        if matches!(image.medium(), Medium::Disc(_))
            && matches!(format, Format::Image | Format::Bps | Format::Xdelta)
        {
            let (image, file, cancelled) = (image.clone(), file.clone(), started.cancelled.clone());
            started.thread = Some(thread::Builder::new().spawn(move || match format {
                Format::Image => copy::copy(image.bytes(), &file, &cancelled),
                _ => prepare(&image, format, &cancelled),
            })?);
        }
        Ok(started)
    }

    pub(super) fn wait(&mut self) -> Result<()> {
        let join = |thread: JoinHandle<_>| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        self.thread.take().map_or(Ok(()), join)
    }
}

impl Drop for HeadStart {
    /// Waits only for the part in hand. Under Wine, a process that exits while a thread is at work
    /// can hang.
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

fn prepare(image: &Image, format: Format, cancelled: &AtomicBool) -> Result<()> {
    let parts = 4 * rayon::current_num_threads();
    while !cancelled.load(Ordering::Relaxed) && !format.prepare_parts(image, parts)? {}
    Ok(())
}
