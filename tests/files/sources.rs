//! Images that come from a caller's own reader.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail};
use rgpatch::Patcher;
use rgpatch::image::{Image, Source};
use rgpatch::output::Format;
use rgpatch::rules::GameId;

use crate::fixtures::disc_bytes;
use crate::support::{run, sample, sample_patcher};

/// Serves slices of a file, and counts them.
struct Slices {
    file: Vec<u8>,
    served: AtomicU64,
}

impl Source for Slices {
    fn size(&self) -> u64 {
        self.file.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.served.fetch_add(buffer.len() as u64, Ordering::Relaxed);
        self.file.read_at(offset, buffer)
    }
}

#[test]
fn a_reader_gives_the_same_patch_as_the_file() {
    for &game in GameId::ALL {
        let patch = |patcher: &Patcher| {
            let run = run(patcher, "seed = 1; parts = ['stats']");
            Format::Bps.encode(patcher.image(), &run.changes).unwrap()
        };
        let slices = Slices { file: std::fs::read(sample(game)).unwrap(), served: 0.into() };
        let patcher = Patcher::new(Image::from_source(slices).unwrap()).unwrap();
        assert!(patch(&patcher) == patch(sample_patcher(game)), "{game}");
    }
}

#[test]
fn opening_a_disc_reads_only_its_start() {
    let slices = Arc::new(Slices { file: disc_bytes(1, 1000), served: 0.into() });
    Image::from_source(slices.clone()).unwrap();
    assert!(slices.served.load(Ordering::Relaxed) < slices.size() / 10);
}

#[test]
fn a_readers_failure_is_passed_on_and_its_size_is_held_to_the_limit() {
    struct Unplugged(u64);
    impl Source for Unplugged {
        fn size(&self) -> u64 {
            self.0
        }

        fn read_at(&self, _: u64, _: &mut [u8]) -> Result<()> {
            bail!("the drive is gone")
        }
    }
    let error = |size| format!("{:#}", Image::from_source(Unplugged(size)).unwrap_err());
    assert!(error(1 << 20).contains("the drive is gone"));
    assert!(error(u64::MAX).contains("limit of 1024 MiB"));
}
