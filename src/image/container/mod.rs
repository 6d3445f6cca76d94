//! Gets from the file that a player names to the bare image inside it.

mod chd;
pub mod cue;
mod ecm;
mod sniff;
mod zip;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sniff::Container;

use super::source::Bytes;
use super::{Cartridge, Disc, Folder, Medium};

/// Opens `path`, and adds every file that it reads to `paths`.
pub(super) fn open(folder: &dyn Folder, path: &Path, paths: &mut Vec<PathBuf>) -> Result<Medium> {
    paths.push(path.to_owned());
    let bytes = Bytes::open(folder, path)?;
    if Container::of(&bytes)? != Container::Cue {
        return unpack(folder, bytes);
    }
    let track = cue::track_path(folder, path, &bytes)?;
    paths.push(track.clone());
    let bare = Bytes::open(folder, &track).and_then(|bytes| unpack(folder, bytes));
    bare.with_context(|| format!("its track {}", track.display()))
}

/// The deepest real nesting is a packed disc in a zip. A zip never yields a zip, and nothing else
/// may yield anything packed, so this ends.
pub(super) fn unpack(folder: &dyn Folder, bytes: Bytes) -> Result<Medium> {
    let disc = |bytes| {
        ensure!(
            Container::of(&bytes)? == Container::Disc,
            "what it unpacks to is not a raw CD image; give the game's .bin"
        );
        Disc::open(bytes).map(Medium::Disc)
    };
    match Container::of(&bytes)? {
        Container::Disc => Disc::open(bytes).map(Medium::Disc),
        Container::Rom | Container::MaybeRom => Cartridge::open(bytes).map(Medium::Cartridge),
        Container::Chd => disc(chd::open(bytes)?),
        Container::Ecm => disc(ecm::unpack(folder, &bytes)?),
        Container::Zip => {
            let (name, entry) = zip::unpack(folder, &bytes)?;
            unpack(folder, entry).with_context(|| format!("its entry {name:?}"))
        }
        Container::Cue => {
            bail!("a cue sheet stands where the disc's data should be; give the .bin")
        }
        Container::Refused(why) => bail!(why),
        Container::Unknown => bail!(
            "this is not a disc image or a whole NES ROM; give a .bin, .cue, .chd, .ecm, .nes or .zip"
        ),
    }
}
