//! Decides whether a run may write to a path.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::staged::Staged;
use crate::image::{cue, file};

/// A path that is no input, with links resolved.
pub(super) struct OutputPath {
    /// As the user wrote it.
    pub shown: PathBuf,
    pub real: PathBuf,
    /// The file that had this name when the run decided that it may replace it.
    judged: Option<Version>,
    has_folder: bool,
}

/// A file's length and time, which tell whether it has been replaced.
type Version = (u64, Option<SystemTime>);

fn version(path: &Path) -> Option<Version> {
    path.symlink_metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

/// The refusal to replace a file without `--force`.
#[derive(Debug, derive_more::Display, derive_more::Error)]
#[display("{cause}; choose another output name, or pass --force to replace it")]
pub(crate) struct Occupied {
    /// The file, and why it stays.
    pub cause: String,
}

impl OutputPath {
    pub(super) fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let shown = path.display();
        let names_folder = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        let name = path.file_name().filter(|_| !names_folder);
        let name =
            name.with_context(|| format!("{shown} names a folder; give the output a file name"))?;
        // A canonical path escapes Windows' own check, and would make a file that Explorer cannot open.
        ensure!(
            !cfg!(windows) || suits_windows(&name.to_string_lossy()),
            "Windows does not allow the name {shown}; choose one without double quotes, any of <>:|?* \
             or a dot or space at its end, and not a device's, such as con or nul"
        );
        let folder = folder_of(path);
        let has_folder = folder.is_dir();
        let real_folder = match has_folder {
            true => folder.canonicalize(),
            false => check_folder(folder).and_then(|()| resolved(folder)),
        };
        let mut real = real_folder.map_err(|error| write_error(path, error.into()))?.join(name);
        let mut judged = version(&real);
        if judged.is_some()
            && let Ok(metadata) = real.metadata()
        {
            ensure!(
                metadata.is_file(),
                "{shown} is a folder or a device; give the output a file name"
            );
            if let Some(input) = same_as(&real, inputs) {
                bail!(
                    "{shown} is the input {}, which rgpatch never writes to; choose another output name",
                    input.display()
                );
            }
            if let Some(input) = track_of(&real).and_then(|track| same_as(&track, inputs)) {
                bail!(
                    "{shown} is the cue sheet of the input {}, which rgpatch never writes to; choose another output name",
                    input.display()
                );
            }
            real = real.canonicalize()?;
            judged = version(&real);
        }
        Ok(Self { shown: path.to_owned(), real, judged, has_folder })
    }

    pub(super) fn exists(&self) -> bool {
        self.judged.is_some()
    }

    /// Leaves the decision about the existing file until the new one is complete.
    pub(super) fn unjudged(self) -> Self {
        Self { judged: None, ..self }
    }

    pub(super) fn holds_unjudged_file(&self) -> bool {
        version(&self.real).is_some_and(|now| Some(now) != self.judged)
    }

    pub(super) fn make_folder(&self) -> Result<()> {
        let made =
            if self.has_folder { Ok(()) } else { fs::create_dir_all(folder_of(&self.shown)) };
        made.map_err(|error| write_error(&self.shown, error.into()))
    }

    /// Opens the file that will take this name, creating the folder if it is missing.
    pub(super) fn stage(&self) -> Result<Staged> {
        self.make_folder()?;
        Staged::create(&self.real).map_err(|error| write_error(&self.shown, error.into()))
    }

    /// Whether the owner has marked the existing file to be kept.
    pub(super) fn is_read_only(&self) -> bool {
        self.real.metadata().is_ok_and(|metadata| metadata.permissions().readonly())
    }

    pub(super) fn occupied(&self) -> anyhow::Error {
        let why = if self.is_read_only() {
            "is read-only"
        } else {
            "is not a file that rgpatch can safely replace"
        };
        Occupied { cause: format!("{} exists and {why}", self.shown.display()) }.into()
    }
}

/// Whether Windows takes `name` as a file's.
pub(crate) fn suits_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let is_port = matches!(
        stem.as_bytes(),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    let is_device = is_port || ["con", "prn", "aux", "nul"].contains(&&*stem);
    let is_barred = |letter| letter < ' ' || "<>:\"|?*".contains(letter);
    !(is_device || name.contains(is_barred) || name.ends_with(['.', ' ']))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Refuses a folder that is not there and cannot be made, as something else is in its way.
pub(crate) fn check_folder(folder: &Path) -> io::Result<()> {
    match folder.ancestors().find(|path| path.symlink_metadata().is_ok()) {
        Some(nearest) if !nearest.is_dir() => Err(io::Error::new(
            io::ErrorKind::NotADirectory,
            format!("{} is not a folder; write elsewhere", nearest.display()),
        )),
        _ => Ok(()),
    }
}

/// A folder's one true name, whether or not it exists yet.
pub(crate) fn resolved(folder: &Path) -> io::Result<PathBuf> {
    let mut path = PathBuf::new();
    for part in std::path::absolute(folder)?.components() {
        if part == std::path::Component::ParentDir {
            path.pop();
        } else {
            path.push(part);
            path = path.canonicalize().unwrap_or(path);
        }
    }
    Ok(path)
}

/// A sheet that names an input belongs to it, even if the run was given the track itself.
fn track_of(path: &Path) -> Option<PathBuf> {
    path.extension().filter(|extension| extension.eq_ignore_ascii_case("cue"))?;
    cue::track_path(&file::Disk, path, &file::open(path).ok()?).ok()
}

/// The one of `inputs` that is the file at `path`, under whatever name.
fn same_as<'a>(path: &Path, inputs: &'a [PathBuf]) -> Option<&'a PathBuf> {
    inputs.iter().find(|input| is_same_file(path, input))
}

/// Whether two paths name one existing file.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    // Opening a pipe that has been read to its end would wait forever.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Names the file, and the cure for the usual causes.
pub(super) fn write_error(path: &Path, error: anyhow::Error) -> anyhow::Error {
    use io::ErrorKind::{
        FileTooLarge, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull,
    };
    let cure = match error.downcast_ref().map(io::Error::kind) {
        Some(StorageFull | QuotaExceeded | FileTooLarge) => {
            "the disk is full; free some space or write elsewhere"
        }
        Some(PermissionDenied | ReadOnlyFilesystem) => {
            "the folder is read-only or the file is in use; write elsewhere"
        }
        _ => return error.context(format!("cannot write {}", path.display())),
    };
    anyhow!("cannot write {}: {error}: {cure}", path.display())
}
