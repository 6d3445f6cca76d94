//! Game images as players have them: CD images and cartridge dumps, bare or packed.
//!
//! Nothing here knows a game. A disc is read on demand and never held in memory.

mod builder;
mod cartridge;
pub(crate) mod checksums;
mod container;
mod disc;
mod ecc;
pub(crate) mod file;
mod folder;
mod iso9660;
pub(crate) mod save_file;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod sector;
#[cfg(not(feature = "internals"))]
pub(crate) mod sector;
pub(crate) mod source;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use checksums::Checksums;
pub use folder::{Fill, Folder};
use source::Bytes;
pub use source::Source;

internal! {
    use builder::{Content, DiscBuilder};
    use cartridge::Cartridge;
    use container::cue;
    use disc::Disc;
    use iso9660::DiscFile;
}

/// What an image holds.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub enum Medium {
    Disc(Disc),
    Cartridge(Cartridge),
}

/// An unpacked game image, open for reading. Cheap to clone and to share between threads.
#[derive(Clone, Debug)]
pub struct Image {
    medium: Medium,
    paths: Arc<[PathBuf]>,
    checksums: Arc<Checksums>,
}

impl Image {
    /// Opens an image, telling its container by content.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_in(&file::Disk, path)
    }

    /// As [`Image::open`], among files that need not be on a disk.
    pub fn open_in(folder: &dyn Folder, path: &Path) -> Result<Self> {
        let mut paths = Vec::new();
        let medium = container::open(folder, path, &mut paths);
        Ok(Self::new(medium.with_context(|| format!("cannot use {}", path.display()))?, paths))
    }

    /// An image from the bytes of a file: anything that [`Image::open`] takes but a cue sheet.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::from_source(bytes)
    }

    /// As [`Image::from_bytes`], but a bare disc or a CHD is read only where a run needs it.
    pub fn from_source(source: impl Source) -> Result<Self> {
        let bytes = Bytes::new(source).within_limit()?;
        Ok(Self::new(container::unpack(&file::Disk, bytes)?, Vec::new()))
    }

    fn new(medium: Medium, paths: Vec<PathBuf>) -> Self {
        Self { medium, paths: paths.into(), checksums: Arc::default() }
    }

    #[doc(hidden)]
    pub fn medium(&self) -> &Medium {
        &self.medium
    }

    /// What the name of such an image ends in, without the dot.
    pub fn extension(&self) -> &'static str {
        match self.medium {
            Medium::Disc(_) => "bin",
            Medium::Cartridge(_) => "nes",
        }
    }

    /// The cue sheet that goes beside this image in a file called `name`, if it is a disc.
    pub fn cue_sheet(&self, name: &str) -> Result<Option<String>> {
        matches!(self.medium, Medium::Disc(_)).then(|| cue::sheet(name)).transpose()
    }

    /// The files that this image was read from, which no output may replace.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// The size of the unpacked image file in bytes.
    pub fn size(&self) -> u64 {
        self.bytes().len()
    }

    /// The whole unpacked file. For cartridges and small sample discs only.
    pub fn to_vec(&self) -> Result<Vec<u8>> {
        self.bytes().to_vec()
    }

    /// The same image over a patched form of its bytes.
    pub(crate) fn with_bytes(&self, bytes: Bytes) -> Self {
        let medium = match &self.medium {
            Medium::Disc(disc) => Medium::Disc(disc.with_bytes(bytes)),
            Medium::Cartridge(_) => Medium::Cartridge(
                Cartridge::open(bytes).expect("changes keep a cartridge whole and in memory"),
            ),
        };
        Self { medium, paths: self.paths.clone(), checksums: Arc::default() }
    }

    /// The SHA-256 of the whole unpacked file, in hex.
    pub fn sha256(&self) -> Result<String> {
        use sha2::Digest;
        let mut hasher = sha2::Sha256::new();
        self.bytes().stream(0..self.size(), |_, chunk| {
            hasher.update(chunk);
            Ok(())
        })?;
        Ok(data_encoding::HEXLOWER.encode(&hasher.finalize()))
    }

    pub(crate) fn bytes(&self) -> &Bytes {
        match &self.medium {
            Medium::Disc(disc) => disc.bytes(),
            Medium::Cartridge(cartridge) => cartridge.bytes(),
        }
    }
}
