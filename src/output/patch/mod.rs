//! Writes and applies PPF 3.0, BPS, IPS and xdelta (VCDIFF) patches.

pub(super) mod bps;
mod input;
pub(super) mod ips;
mod pieces;
pub(super) mod ppf;
mod records;
mod sparse;
mod stamp;
mod target;
pub(super) mod vcdiff;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub(super) use target::Store;

use super::changes::ByteRun;
use super::{Changes, Format};
use crate::image::source::Bytes;
use crate::image::{Cartridge, Folder, Image, Medium, file};

/// A patch is held in memory.
const MAX_LEN: u64 = 256 << 20;

/// Why a patch was not applied. Find it in an error with `downcast_ref`.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display, derive_more::Error)]
pub enum Fault {
    #[display(
        "wrong base image: the patch was made for another one; give the unmodified game that its maker used"
    )]
    WrongBase,
    #[display("the image is already patched with this patch; play it as it is")]
    AlreadyPatched,
    #[display("the patch is damaged or truncated; download it again")]
    Damaged,
    /// Another tool's xdelta has no checksum of its own that could tell which.
    #[display(
        "wrong base image, most likely: the result fails the patch's checksum; give the unmodified game that its maker used, and if that fails download the patch again"
    )]
    WrongBaseOrDamaged,
    /// The patch uses a feature that rgpatch lacks, or leaves its base in doubt. Holds the cause
    /// and the cure.
    Unsupported(#[error(ignore)] String),
}

/// A patch file, from rgpatch or any other tool.
#[derive(Debug)]
pub struct Patch {
    pub(super) path: Option<PathBuf>,
    format: Format,
    bytes: Vec<u8>,
}

impl Patch {
    /// Reads a patch, telling its format by content.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_in(&file::Disk, path)
    }

    /// As [`Patch::open`], among files that need not be on a disk.
    pub fn open_in(folder: &dyn Folder, path: &Path) -> Result<Self> {
        let open = || {
            let file = Bytes::open(folder, path)?;
            ensure!(
                file.len() <= MAX_LEN,
                "it is larger than the limit of {} MiB for a patch",
                MAX_LEN >> 20
            );
            Self::from_bytes(file.to_vec()?)
        };
        let patch = open().with_context(|| format!("cannot use {}", path.display()))?;
        Ok(Self { path: Some(path.to_owned()), ..patch })
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        let format =
            Format::of_patch(&bytes).context("this is not a PPF, BPS, IPS or xdelta patch")?;
        ensure!(stamp::find(&bytes).is_none_or(|stamp| stamp.intact), Fault::Damaged);
        Ok(Self { path: None, format, bytes })
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// What the patch does to `image`. Of a disc, only what differs is held in memory.
    pub fn changes(&self, image: &Image) -> Result<Changes> {
        if let Medium::Disc(_) = image.medium() {
            return self.changes_as_it_is(image);
        }
        let whole = ByteRun { at: 0, bytes: self.apply(image)? };
        Ok(Changes { len: whole.end(), kept: 0..0, kept_at: 0, runs: [whole].into() })
    }

    /// The patched file in memory. For cartridges and small sample discs only; a real disc goes
    /// through [`super::Transaction::apply`].
    pub fn apply(&self, image: &Image) -> Result<Vec<u8>> {
        let Medium::Cartridge(cartridge) = image.medium() else {
            return self.apply_in_memory(image);
        };
        let result = match self.format {
            Format::Bps | Format::Xdelta => self.apply_to_makers_form(image, cartridge)?,
            _ if stamp::find(&self.bytes).is_some() => self.apply_to_rom(cartridge.usual_form())?,
            _ => self.apply_unchecked(image, cartridge)?,
        };
        if Cartridge::has_header(&result) {
            return Ok(result);
        }
        // Emulators know a ROM without a header only by its checksum, which the patch has changed.
        Ok(cartridge.with_header(&result).ok_or(Fault::WrongBase)?)
    }

    /// Tries the ROM under each likely header, until the patch's checksums accept one.
    fn apply_to_makers_form(&self, image: &Image, cartridge: &Cartridge) -> Result<Vec<u8>> {
        let is_mismatch = |outcome: &Result<_>| {
            let fault = outcome.as_ref().err().and_then(|error| error.downcast_ref());
            matches!(fault, Some(Fault::WrongBase | Fault::WrongBaseOrDamaged))
        };
        let as_it_is = self.apply_in_memory(image);
        if !is_mismatch(&as_it_is) {
            return as_it_is;
        }
        let mut others = cartridge.likely_forms().map(|form| self.apply_to_rom(form));
        others.find(|outcome| !is_mismatch(outcome)).unwrap_or(as_it_is)
    }

    /// Another tool's IPS or PPF does not say whether its offsets count a header. What it writes
    /// over the first 16 bytes can tell; otherwise it is applied to the file as it is.
    fn apply_unchecked(&self, image: &Image, cartridge: &Cartridge) -> Result<Vec<u8>> {
        let usual = cartridge.usual_form();
        let result = match cartridge.prg_start() {
            Cartridge::HEADER_LEN => self.apply_in_memory(image)?,
            _ => self.apply_to_rom(usual.clone())?,
        };
        if !Cartridge::has_header(&result) {
            return self.apply_to_rom(cartridge.roms().to_vec());
        }
        let edits_header = !result.starts_with(&usual[..Cartridge::HEADER_LEN]);
        ensure!(
            cartridge.prg_start() > 0 || edits_header,
            Fault::Unsupported(format!(
                "this ROM has no header, and the {} patch does not say whether its offsets count one; most do, so give the ROM with its 16-byte header, or use Flips if the patch's notes ask for a ROM without one",
                self.format
            ))
        );
        Ok(result)
    }

    fn apply_to_rom(&self, file: Vec<u8>) -> Result<Vec<u8>> {
        self.apply_in_memory(&Image::from_bytes(file).map_err(|_| Fault::WrongBase)?)
    }

    fn apply_in_memory(&self, base: &Image) -> Result<Vec<u8>> {
        self.changes_as_it_is(base)?.over(base.bytes()).to_vec()
    }

    fn changes_as_it_is(&self, base: &Image) -> Result<Changes> {
        let mut store = sparse::Sparse::over(base.bytes());
        self.apply_to(base, &mut store).map(|()| store.into_changes())
    }

    pub(super) fn apply_to(&self, base: &Image, out: &mut dyn Store) -> Result<()> {
        match self.format {
            Format::Ppf | Format::PlainPpf => ppf::apply(&self.bytes, base, out),
            Format::Ips => ips::apply(&self.bytes, base, out),
            Format::Bps => bps::apply(&self.bytes, base, out),
            Format::Xdelta => vcdiff::apply(&self.bytes, base, out),
            Format::Image => bail!("an image is not a patch"),
        }
    }
}

/// Whether these bytes are a patch exactly as rgpatch wrote it.
pub(super) fn is_ours(bytes: &[u8]) -> bool {
    bytes == ips::EMPTY
        || bps::is_ours(bytes)
        || stamp::find(bytes).is_some_and(|stamp| stamp.intact)
}
