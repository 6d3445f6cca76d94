//! The kinds of file that a run can write.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Changes;
use super::patch::{bps, ips, ppf, vcdiff};
use crate::image::{Image, Medium};

/// A full image or one of the patch formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Format {
    #[strum(to_string = "image")]
    Image,
    #[strum(to_string = "PPF")]
    Ppf,
    /// PPF without the block check, for the appliers that misread it.
    #[strum(to_string = "PPF")]
    PlainPpf,
    #[strum(to_string = "BPS")]
    Bps,
    #[strum(to_string = "IPS")]
    Ips,
    #[strum(to_string = "xdelta")]
    Xdelta,
}

impl Format {
    /// The format that an extension (without its dot) asks for, in any letter case.
    pub fn from_extension(extension: &str) -> Self {
        match extension.to_ascii_lowercase().as_str() {
            "ppf" => Self::Ppf,
            "bps" => Self::Bps,
            "ips" => Self::Ips,
            "xdelta" => Self::Xdelta,
            _ => Self::Image,
        }
    }

    /// The format that an output's name asks for.
    pub fn from_path(path: &Path) -> Self {
        Self::from_extension(&path.extension().unwrap_or_default().to_string_lossy())
    }

    /// What to say of an output whose name promises an archive or a patch that it is not.
    pub fn misnomer(path: &Path) -> Option<String> {
        const NOT_WRITTEN: [&str; 11] =
            ["zip", "7z", "rar", "gz", "chd", "ecm", "pbp", "cue", "ups", "aps", "vcdiff"];
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        NOT_WRITTEN.contains(&&*extension).then(|| {
            format!(
                "{} is a bare image, not a .{extension} file; end the name in .bin or .nes, or for a patch in .ppf, .bps, .ips or .xdelta",
                path.display()
            )
        })
    }

    /// The format of the patch that starts with these bytes (five are enough), if it is one.
    pub fn of_patch(start: &[u8]) -> Option<Self> {
        let magics = [
            (ppf::MAGIC, Self::Ppf),
            (bps::MAGIC, Self::Bps),
            (ips::MAGIC, Self::Ips),
            (vcdiff::MAGIC, Self::Xdelta),
        ];
        magics.into_iter().find(|(magic, _)| start.starts_with(magic)).map(|(_, format)| format)
    }

    /// Refuses an image that this format cannot describe.
    pub fn check(self, image: &Image) -> Result<()> {
        ensure!(
            self != Self::Ips || image.size() <= ips::MAX_IMAGE_LEN,
            "IPS cannot address past {} MiB and this image has {} bytes; write a .ppf, .bps or .xdelta",
            ips::MAX_IMAGE_LEN >> 20,
            image.size()
        );
        Ok(())
    }

    /// What the maker of a patch for `image` should be told, if anything.
    pub fn caveat(self, image: &Image) -> Option<&'static str> {
        let unusual =
            matches!(image.medium(), Medium::Cartridge(cartridge) if !cartridge.is_usual_form());
        (unusual && matches!(self, Self::Ips | Self::Ppf | Self::PlainPpf)).then_some(
            "this patch is for the ROM with a 16-byte header and nothing else, which the input is not; `rgpatch apply` takes either, other patchers do not",
        )
    }

    /// Does the work on `image` that no seed changes, on all cores. Call it before a batch, or
    /// its first seeds each do that work.
    pub fn prepare(self, image: &Image) -> Result<()> {
        self.prepare_parts(image, usize::MAX).map(drop)
    }

    /// Does at most `parts` more of [`Self::prepare`], each of which reads about 8 MiB, and says
    /// whether all is done. It is for a program that must answer its user in between.
    pub fn prepare_parts(self, image: &Image, parts: usize) -> Result<bool> {
        match self {
            Self::Bps => image.prepare_crc32(parts),
            Self::Xdelta => image.prepare_adler32(parts),
            _ => Ok(true),
        }
    }

    /// The output file in memory. `Destination` writes a disc's image without holding it.
    pub fn encode(self, image: &Image, changes: &Changes) -> Result<Vec<u8>> {
        self.check(image)?;
        match self {
            Self::Image => changes.over(image.bytes()).to_vec(),
            Self::Ppf | Self::PlainPpf => ppf::encode(image, changes, self == Self::Ppf),
            Self::Bps => bps::encode(image, changes),
            Self::Ips => ips::encode(image, changes),
            Self::Xdelta => vcdiff::encode(image, changes),
        }
    }
}
