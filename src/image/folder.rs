//! Where a player's files are: on the disk, or wherever a program without one keeps them.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::source::{Bytes, Source, check_unpacked_len};

/// Hands some bytes, a part at a time, to the function that it is given.
pub type Fill<'a> = &'a mut dyn FnMut(&mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>;

/// The files among which [`Image::open_in`](super::Image::open_in) finds an image.
pub trait Folder {
    fn open(&self, path: &Path) -> Result<Box<dyn Source>>;

    fn has_file(&self, path: &Path) -> bool;

    /// The names among which a cue sheet's track is sought, when it is not where the sheet says.
    fn names_in(&self, folder: &Path) -> Result<Vec<OsString>>;

    /// Keeps what `fill` unpacks from an archive, which may be a whole disc.
    fn spool(&self, fill: Fill<'_>) -> Result<Box<dyn Source>>;
}

impl Bytes {
    pub(crate) fn open(folder: &dyn Folder, path: &Path) -> Result<Self> {
        Self::from(folder.open(path)?).within_limit()
    }

    /// [`Folder::spool`], up to the size of the largest image.
    pub(super) fn spool(folder: &dyn Folder, fill: Fill<'_>) -> Result<Self> {
        let mut len = 0;
        let spooled = folder.spool(&mut |write| {
            fill(&mut |bytes| {
                len += bytes.len() as u64;
                check_unpacked_len(len)?;
                write(bytes)
            })
        });
        spooled.map(Self::from)
    }
}
