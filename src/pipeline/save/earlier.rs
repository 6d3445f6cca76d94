//! What becomes of the spoilers that earlier runs left under an output's stem.
//!
//! A spoiler holds no path. It is tied to its game by the result hash, which every spoiler format
//! prints and every patched image and patch holds in its run block.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, bail, ensure};
use memchr::memmem;

use super::Destination;
use crate::image::Image;
use crate::output::{Format, Replace, Transaction, folder_of, is_same_file, resolved};
use crate::pipeline::{Run, RunBlock, SpoilerFormat};
use crate::plan::ResultHash;
use crate::spoiler::{self, Spoiler};
use crate::text;

/// rgpatch writes no patch near this size.
const MAX_PATCH_BYTES: u64 = 64 << 20;

/// The extensions of the files in an output's folder. They are listed when first needed, and once
/// for a whole batch.
#[derive(Default)]
pub(crate) struct Extensions(OnceLock<BTreeSet<OsString>>);

impl Extensions {
    /// A file beside `out`, with its stem, that holds the game `result`.
    fn other_holder(&self, out: &Path, result: ResultHash) -> Option<PathBuf> {
        let extensions = self.0.get_or_init(|| {
            let entries = fs::read_dir(folder_of(out)).into_iter().flatten().flatten();
            entries.map(|entry| entry.path().extension().unwrap_or_default().to_owned()).collect()
        });
        // A cue sheet is only another way to open the disc beside it.
        let extensions = extensions.iter().filter(|it| !it.eq_ignore_ascii_case("cue"));
        let mut others = extensions.map(|extension| out.with_extension(extension));
        others.find(|other| !is_same_file(other, out) && holds_game(other, result))
    }
}

/// Whether `path` is an image or a patch of the game with this result hash.
pub(crate) fn holds_game(path: &Path, result: ResultHash) -> bool {
    let holds = || -> Result<bool> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.by_ref().take(8).read_to_end(&mut bytes)?;
        if Format::of_patch(&bytes).is_none() {
            return Ok(RunBlock::find(&Image::open(path)?)?.is_some_and(|it| it.result == result));
        }
        // Our patches are not compressed, so a disc need not be written out to read its run block.
        // A record may end inside the hash, which leaves one half of it whole.
        file.take(MAX_PATCH_BYTES).read_to_end(&mut bytes)?;
        Ok(result.0.chunks(8).any(|half| memmem::find(&bytes, half).is_some()))
    };
    path.is_file() && holds().unwrap_or(false)
}

/// A spoiler that is on the disk.
pub(super) struct Earlier {
    path: PathBuf,
    format: SpoilerFormat,
    text: String,
    result: ResultHash,
}

impl Earlier {
    fn read(path: PathBuf, format: SpoilerFormat) -> Option<Self> {
        let text = path.is_file().then(|| text::read(&path, spoiler::MAX_BYTES))?.ok()?;
        let words = text.split_once("result")?.1.split(|it: char| !it.is_ascii_alphanumeric());
        let result =
            words.filter(|word| word.len() == 32).find_map(|it| it.to_owned().try_into().ok())?;
        Some(Self { path, format, text, result })
    }

    fn is_unedited(&self) -> bool {
        spoiler::is_unedited(self.text.as_bytes())
    }

    fn holds_secret(&self) -> bool {
        !self.is_unedited() && Spoiler::from_json(&self.text).is_ok_and(|it| it.rules.race)
    }
}

impl Destination {
    fn has_spoiler_dir_apart(&self) -> bool {
        let beside = || resolved(folder_of(&self.path)).ok();
        self.spoiler_dir.as_ref().is_some_and(|folder| resolved(folder).ok() != beside())
    }

    /// Whether a spoiler lies beside the output, though none is asked for there.
    pub(crate) fn has_unwanted_spoiler(&self) -> bool {
        SpoilerFormat::ALL.iter().any(|&format| format.beside(&self.path).is_file())
            && self.hides_spoilers()
    }

    fn hides_spoilers(&self) -> bool {
        self.spoiler_alone().is_none() && (self.spoilers.is_empty() || self.has_spoiler_dir_apart())
    }

    /// Whether the file that the output replaces is the game `result`, or its only form.
    fn replaces(&self, result: ResultHash) -> bool {
        match self.spoiler_alone() {
            Some(format) => {
                Earlier::read(self.path.clone(), format).is_some_and(|it| it.result == result)
            }
            None => holds_game(&self.path, result),
        }
    }

    /// The spoilers under the output's stem: where the new ones go, and beside the output.
    pub(super) fn earlier_spoilers(&self) -> Vec<Earlier> {
        let read = |&format: &SpoilerFormat| {
            let (ours, beside) = (self.spoiler_path(format), format.beside(&self.path));
            let beside = (beside != ours && !is_same_file(&beside, &ours)).then_some(beside);
            [ours].into_iter().chain(beside).filter_map(move |path| Earlier::read(path, format))
        };
        SpoilerFormat::ALL.iter().flat_map(read).collect()
    }

    fn overwrites(&self, earlier: &Earlier) -> bool {
        self.spoilers.contains(&earlier.format) && earlier.path == self.spoiler_path(earlier.format)
    }

    /// Refuses to replace a race's secret, or to give a new race the name of a game that may be
    /// one: players would then hold a game that is no longer the organiser's.
    pub(super) fn protect_races(&self, earlier: &[Earlier], run: &Run) -> Result<()> {
        let result = run.spoiler.result();
        if self.force {
            return Ok(());
        }
        let mut replaced = earlier.iter().filter(|it| it.result != result && self.overwrites(it));
        if let Some(race) = replaced.find(|it| it.holds_secret()) {
            bail!(
                "{} is the spoiler of another race, and the only copy of its secret; choose another output name",
                race.path.display()
            );
        }
        // Only the spoiler of a game that is no race has a seal.
        let is_ordinary = || earlier.iter().any(|it| it.is_unedited() && self.replaces(it.result));
        ensure!(
            !self.starts_race(run) || !self.path.exists() || self.replaces(result) || is_ordinary(),
            "{} is another game, which players may already hold; choose another output name for the new race, or delete that file",
            self.path.display()
        );
        Ok(())
    }

    /// Refuses to replace the spoiler of a game that still exists, and has `transaction` remove the
    /// spoilers that this run makes wrong or unwanted.
    pub(super) fn make_way(
        &self,
        run: &Run,
        extensions: &Extensions,
        transaction: &mut Transaction,
    ) -> Result<()> {
        let all = self.earlier_spoilers();
        self.protect_races(&all, run)?;
        for earlier in all {
            let Earlier { path, format, result, .. } = &earlier;
            let is_same_game = *result == run.spoiler.result();
            let other_holder = || extensions.other_holder(&self.path, *result);
            if !self.overwrites(&earlier) {
                let goes = if is_same_game {
                    !self.race_spoiler_is_kept
                        && *path == format.beside(&self.path)
                        && self.hides_spoilers()
                        && (self.spoilers.contains(format) || other_holder().is_none())
                } else {
                    self.replaces(*result) && other_holder().is_none()
                };
                if goes && earlier.is_unedited() {
                    transaction.remove(earlier.path);
                }
            } else if is_same_game {
                continue;
            } else if earlier.holds_secret() {
                // Not even --force destroys a secret.
                let aside = format!("{}.spoiler.json", &result.to_string()[..8]);
                let aside = path.with_extension("").with_extension(aside);
                transaction.add(&aside, &earlier.text, Replace::Never)?;
            } else if !self.force && earlier.is_unedited() {
                let shown = path.display();
                if let Some(game) = other_holder() {
                    bail!(
                        "{shown} is the spoiler of another game, {}; choose another output name, or delete that game",
                        game.display()
                    );
                }
                ensure!(
                    !self.has_spoiler_dir_apart() || self.replaces(*result),
                    "{shown} is the spoiler of a game in another folder; give each output folder its own --spoiler-dir, or delete the spoiler if its game is gone"
                );
            }
        }
        Ok(())
    }
}

impl Run {
    /// Spoilers that earlier runs left beside `out`, now that `written` has been: those of other
    /// games, and all of them if this run put none there.
    pub fn stale_spoilers(&self, out: &Path, written: &[PathBuf]) -> Vec<PathBuf> {
        let wrote = |format: &SpoilerFormat| written.contains(&format.beside(out));
        let wrote_any = SpoilerFormat::ALL.iter().any(wrote);
        let wrote_game = !written.is_empty() && SpoilerFormat::of(out).is_none();
        let left = SpoilerFormat::ALL.iter().filter(|format| wrote_game && !wrote(format));
        left.filter_map(|&format| Earlier::read(format.beside(out), format))
            .filter(|it| !wrote_any || it.result != self.spoiler.result())
            .map(|it| it.path)
            .collect()
    }
}
