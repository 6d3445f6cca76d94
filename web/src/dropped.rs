//! The files that a player drops or picks at once, and what each is.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rgpatch::image::{Fill, Folder, Source};
use rgpatch::output::{Format, Patch};
use rgpatch::pipeline::SpoilerFormat;
use rgpatch::rules::share_code::Shared;
use rgpatch::spoiler::Spoiler;
use rgpatch::{Rules, form};

use crate::host::{BlobReader, BlobWriter};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    /// Also any file of no known kind, which the library then explains.
    Game,
    Patch,
    Spoiler,
    Rules,
    Save,
}

/// Something other than the form that says which game to make.
pub enum Recipe {
    Code(Box<Shared>),
    Rules(PathBuf, Box<Rules>),
    /// Those that were chosen for another copy of the game.
    Earlier(Box<Rules>),
    /// A patch, a spoiler or rules that could not be read. Patch waits until it is discarded.
    Unreadable,
    Patch(PathBuf, Patch),
    Spoiler(PathBuf, Box<Spoiler>),
}

pub struct Dropped(Vec<(FileKind, BlobReader)>);

fn extension(file: &BlobReader) -> String {
    file.path().extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn kind(file: &BlobReader) -> Result<FileKind> {
    let mut start = Vec::new();
    let read = file.stream().take(8).read_to_end(&mut start);
    read.with_context(|| format!("cannot use {}", file.path().display()))?;
    Ok(match &*extension(file) {
        _ if Format::of_patch(&start).is_some() => FileKind::Patch,
        "toml" => FileKind::Rules,
        other if other.parse::<SpoilerFormat>().is_ok() => FileKind::Spoiler,
        _ if form::is_save_file(file.stream()) => FileKind::Save,
        _ => FileKind::Game,
    })
}

/// The one file among `files`, if there is any.
fn only<'a>(
    what: &str,
    mut files: impl Iterator<Item = &'a BlobReader>,
) -> Result<Option<&'a BlobReader>> {
    match (files.next(), files.next()) {
        (Some(first), Some(second)) => bail!(
            "both {} and {} were given as {what}; give one at a time",
            first.path().display(),
            second.path().display()
        ),
        (first, _) => Ok(first),
    }
}

impl Dropped {
    pub fn sort(files: Vec<BlobReader>) -> Result<Self> {
        files.into_iter().map(|file| Ok((kind(&file)?, file))).collect::<Result<_>>().map(Self)
    }

    pub fn of_kind(&self, wanted: FileKind) -> impl Iterator<Item = &BlobReader> {
        self.0.iter().filter(move |(kind, _)| *kind == wanted).map(|(_, file)| file)
    }

    /// The file to open: a cue sheet, which names its own track, or else the only image.
    pub fn game(&self) -> Result<Option<PathBuf>> {
        let sheets = self.of_kind(FileKind::Game).filter(|file| extension(file) == "cue");
        let file = match only("the game", sheets)? {
            None => only("the game", self.of_kind(FileKind::Game))?,
            sheet => sheet,
        };
        Ok(file.map(BlobReader::path))
    }

    pub fn recipe(&self) -> Result<Option<Recipe>> {
        let files =
            [FileKind::Patch, FileKind::Spoiler, FileKind::Rules].map(|it| self.of_kind(it));
        let Some(file) = only("the patch, spoiler or rules", files.into_iter().flatten())? else {
            return Ok(None);
        };
        let path = file.path();
        Ok(Some(match kind(file)? {
            FileKind::Patch => Recipe::Patch(file.path(), Patch::open_in(self, &path)?),
            FileKind::Rules => {
                Recipe::Rules(file.path(), Rules::read_from(&path, file.stream())?.into())
            }
            _ => Recipe::Spoiler(file.path(), Spoiler::read_from(&path, file.stream())?.into()),
        }))
    }

    fn find(&self, path: &Path) -> Option<&BlobReader> {
        self.0.iter().map(|(_, file)| file).find(|file| file.path() == path)
    }
}

impl Folder for Dropped {
    fn open(&self, path: &Path) -> Result<Box<dyn Source>> {
        Ok(Box::new(self.find(path).context("it is not among the files given")?.clone()))
    }

    fn has_file(&self, path: &Path) -> bool {
        self.find(path).is_some()
    }

    fn names_in(&self, _: &Path) -> Result<Vec<OsString>> {
        Ok(self.0.iter().map(|(_, file)| file.path().into()).collect())
    }

    /// Into a blob, which the browser may move to disk and can slice for the output.
    fn spool(&self, fill: Fill<'_>) -> Result<Box<dyn Source>> {
        let writer = BlobWriter::new();
        fill(&mut |bytes| {
            writer.write(bytes);
            Ok(())
        })?;
        Ok(Box::new(writer.finish()))
    }
}
