//! Files as sources of bytes. Nothing else under `image` opens a file or creates one.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::{SpooledData, SpooledTempFile};

use super::folder::{Fill, Folder};
use super::source::{Bytes, CHUNK, Source};

/// More than this is unpacked into a temporary file, where the system has files.
const MAX_SPOOLED_IN_MEMORY: usize =
    if cfg!(target_family = "wasm") { usize::MAX } else { 8 << 20 };

struct FileSource {
    file: File,
    len: u64,
}

impl Source for FileSource {
    fn size(&self) -> u64 {
        self.len
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        #[cfg(target_family = "wasm")]
        anyhow::bail!("this system has no files to read {} bytes at {offset} from", buffer.len());
        #[cfg(not(target_family = "wasm"))]
        positioned_io::ReadAt::read_exact_at(&self.file, offset, buffer)
            .context("cannot read the input")
    }
}

pub(crate) fn open(path: &Path) -> Result<Bytes> {
    Bytes::open(&Disk, path)
}

/// The file that holds exactly these bytes, if one does, so that the kernel can copy it.
pub(crate) fn holding(bytes: &Bytes) -> Option<&File> {
    bytes.source::<FileSource>().map(|source| &source.file)
}

/// The system's own files.
pub(crate) struct Disk;

impl Folder for Disk {
    fn open(&self, path: &Path) -> Result<Box<dyn Source>> {
        // Asked before opening, which would wait forever on a pipe.
        let metadata = path.metadata()?;
        ensure!(metadata.is_file(), "it is a folder, a pipe or a device; give a file");
        Ok(Box::new(FileSource { file: File::open(path)?, len: metadata.len() }))
    }

    fn has_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn names_in(&self, folder: &Path) -> Result<Vec<OsString>> {
        Ok(folder.join(".").read_dir()?.flatten().map(|entry| entry.file_name()).collect())
    }

    /// Keeps a disc in a nameless temporary file, which the system removes however the run ends,
    /// and anything small in memory.
    fn spool(&self, fill: Fill<'_>) -> Result<Box<dyn Source>> {
        let no_room = || {
            format!(
                "cannot unpack into {}; free some space there, or point TMPDIR (TEMP on Windows) elsewhere",
                std::env::temp_dir().display()
            )
        };
        let mut out = BufWriter::with_capacity(CHUNK, SpooledTempFile::new(MAX_SPOOLED_IN_MEMORY));
        fill(&mut |bytes| out.write_all(bytes).with_context(no_room))?;
        let spooled = out.into_inner().map_err(|error| error.into_error()).with_context(no_room)?;
        Ok(match spooled.into_inner() {
            SpooledData::InMemory(cursor) => Box::new(cursor.into_inner()),
            SpooledData::OnDisk(file) => Box::new(FileSource { len: file.metadata()?.len(), file }),
        })
    }
}
