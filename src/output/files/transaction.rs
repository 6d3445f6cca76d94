//! The files of one run, which appear together or not at all.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::copy;
use super::head_start::HeadStart;
use super::output_path::{OutputPath, write_error};
use super::replace;
use super::staged::{self, Staged, Turn};
use crate::image::{Image, Medium, cue};
use crate::output::patch::{self, Patch};
use crate::output::{Changes, Format, seal};

/// Larger files are not read to see whether they are side files or patches of ours.
const MAX_INSPECTED_LEN: u64 = 64 << 20;

/// When an existing file may be replaced without `force`. One with the same bytes always may.
#[derive(Clone)]
pub enum Replace {
    Never,
    /// If its bytes pass this test of being an unedited rgpatch file.
    If(fn(&[u8]) -> bool),
    /// If it is exactly what some run made of this image.
    IfMadeFrom(Image),
}

impl Replace {
    fn main(image: &Image, format: Format) -> Self {
        match format {
            Format::Image => Self::IfMadeFrom(image.clone()),
            _ => Self::If(patch::is_ours),
        }
    }

    fn allows(&self, path: &Path) -> bool {
        match self {
            Self::Never => false,
            Self::If(test) => passes(path, test),
            Self::IfMadeFrom(image) => seal::examine(image, path) == seal::Found::Unedited,
        }
    }
}

struct Output {
    target: OutputPath,
    staged: Staged,
    replace: Replace,
}

impl Output {
    fn new(target: OutputPath, replace: Replace) -> Result<Self> {
        Ok(Self { staged: target.stage()?, target, replace })
    }

    fn fill(self, write: impl FnOnce(&fs::File) -> Result<()>) -> Result<Self> {
        match write(&self.staged.file) {
            Ok(()) => Ok(self),
            Err(error) if error.is::<patch::Fault>() => Err(error),
            Err(error) => Err(write_error(&self.target.shown, error)),
        }
    }

    /// Judges the file that has this name now, unless it is the one that was judged before.
    fn judge_again(&self) -> Result<()> {
        let Self { target, staged, replace } = self;
        let is_same = || anyhow::Ok(crc(&fs::File::open(&target.real)?)? == crc(&staged.file)?);
        let may_go = !target.holds_unjudged_file()
            || replace.allows(&target.real)
            || is_same().unwrap_or(false);
        ensure!(may_go, target.occupied());
        Ok(())
    }
}

/// Collects a run's files out of sight. Dropping it leaves the folders' files as they were.
pub struct Transaction {
    inputs: Vec<PathBuf>,
    force: bool,
    is_dry_run: bool,
    taken: Vec<String>,
    sides: Vec<Output>,
    main: Option<Output>,
    to_remove: Vec<PathBuf>,
    turns: Vec<Turn>,
}

/// The main output, between [`Transaction::begin`] and [`Transaction::finish`].
pub struct Pending {
    head_start: HeadStart,
    output: Output,
    image: Image,
    format: Format,
}

impl Transaction {
    /// `inputs` are the files that the run reads, which not even `force` lets it replace.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>, force: bool) -> Self {
        Self {
            inputs: inputs.into_iter().map(|path| path.as_ref().to_owned()).collect(),
            force,
            is_dry_run: false,
            taken: Vec::new(),
            sides: Vec::new(),
            main: None,
            to_remove: Vec::new(),
            turns: Vec::new(),
        }
    }

    /// One in which [`Self::add`] and [`Self::apply`] only ask whether they may write.
    pub fn dry_run(inputs: impl IntoIterator<Item = impl AsRef<Path>>, force: bool) -> Self {
        Self { is_dry_run: true, ..Self::new(inputs, force) }
    }

    /// Adds a small file, such as a spoiler or a save.
    pub fn add(&mut self, path: &Path, bytes: impl AsRef<[u8]>, replace: Replace) -> Result<()> {
        let bytes = bytes.as_ref();
        let target =
            self.claim(path, |path| replace.allows(path) || passes(path, |old| old == bytes))?;
        if !self.is_dry_run {
            let output = Output::new(target, replace)?;
            self.sides.push(output.fill(|mut file| Ok(file.write_all(bytes)?))?);
        }
        Ok(())
    }

    /// Adds a main output that is too large to hold in memory, such as a sample disc.
    pub fn add_streamed(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        // Whether a file that is there has the same bytes is known only afterwards.
        let target = self.claim(path, |_| true)?.unjudged();
        self.main = Some(Output::new(target, Replace::Never)?.fill(|file| {
            let mut out = BufWriter::with_capacity(1 << 20, file);
            write(&mut out)?;
            Ok(out.flush()?)
        })?);
        Ok(())
    }

    /// Removes a file once the others have their names, unless it is an input or read-only.
    pub(crate) fn remove(&mut self, path: PathBuf) {
        let is_free = OutputPath::new(&path, &self.inputs).is_ok_and(|it| !it.is_read_only());
        if is_free && !self.is_dry_run {
            self.to_remove.push(path);
        }
    }

    /// Opens the main output, and adds a disc's cue sheet.
    ///
    /// Call it before planning: another thread meanwhile copies or hashes the disc.
    pub fn begin(&mut self, image: &Image, path: &Path, format: Format) -> Result<Pending> {
        let output = Output::new(self.claim_main(image, path)?, Replace::main(image, format))?;
        self.add_any_cue(image, path)?;
        let head_start = HeadStart::begin(image, format, &output.staged.file)?;
        Ok(Pending { head_start, output, image: image.clone(), format })
    }

    /// Refuses the main output if a run that wrote it would.
    pub fn check_main(&mut self, image: &Image, path: &Path, changes: &Changes) -> Result<()> {
        let target = self.claim_main(image, path)?;
        let may_go = self.force || !target.holds_unjudged_file() || changes.is_identity();
        ensure!(may_go, target.occupied());
        self.add_any_cue(image, path)
    }

    /// Completes the main output.
    pub fn finish(&mut self, pending: Pending, changes: &Changes) -> Result<()> {
        let Pending { mut head_start, output, image, format } = pending;
        self.main = Some(output.fill(|file| {
            head_start.wait()?;
            if format != Format::Image || matches!(image.medium(), Medium::Cartridge(_)) {
                return copy::write_at(file, 0, &format.encode(&image, changes)?);
            }
            // The disc has been copied by now.
            let patched = changes.over(image.bytes());
            changes.clusters().try_for_each(|range| {
                patched.stream(range, |at, chunk| copy::write_at(file, at, chunk))
            })
        })?);
        Ok(())
    }

    /// Adds the image that `patch` makes of `image`, and a disc's cue sheet.
    pub fn apply(&mut self, image: &Image, patch: &Patch, path: &Path) -> Result<()> {
        ensure!(
            Format::from_path(path) == Format::Image,
            "applying a patch gives an image, and {} names a patch; end the name in .bin or .nes",
            path.display()
        );
        self.inputs.extend(patch.path.clone());
        let target = self.claim_main(image, path)?;
        if self.is_dry_run {
            ensure!(self.force || !target.holds_unjudged_file(), target.occupied());
            return self.add_any_cue(image, path);
        }
        let output = Output::new(target, Replace::main(image, Format::Image))?;
        self.add_any_cue(image, path)?;
        self.main = Some(output.fill(|file| copy::patched(image, patch, file))?);
        Ok(())
    }

    /// Waits until no other run is changing files with the stem of one of `paths` or of an output,
    /// and keeps other runs waiting until this transaction ends. Only the first call counts.
    pub(crate) fn take_turn<'a>(
        &mut self,
        paths: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<()> {
        if self.is_dry_run || !self.turns.is_empty() {
            return Ok(());
        }
        let outputs = self.sides.iter().chain(&self.main);
        let mut locks: BTreeSet<_> = outputs.map(|it| Turn::lock_for(&it.staged.path)).collect();
        for path in paths {
            let target = OutputPath::new(path, &self.inputs)?;
            target.make_folder()?;
            locks.insert(Turn::lock_for(&target.real));
        }
        // Every run takes its locks in the same order, so no two wait for each other.
        self.turns = locks.into_iter().map(Turn::take).collect();
        Ok(())
    }

    /// Gives every file its name, and lists them. If one fails, the older files are put back.
    pub fn commit(mut self) -> Result<Vec<PathBuf>> {
        self.take_turn([])?;
        // Replacing the main output is the one slow step. With it last, a kill can hardly split the
        // set, and leaves no new game without its spoiler.
        let mut outputs: Vec<_> = self.sides.drain(..).chain(self.main.take()).collect();
        if !self.force {
            outputs.iter().try_for_each(Output::judge_again)?;
        }
        let _placing = staged::hold_interrupts();
        let mut placed = Vec::new();
        let count = outputs.len();
        let outcome = outputs.iter_mut().try_for_each(|Output { target, staged, .. }| {
            let replaces = target.real.symlink_metadata().is_ok();
            let backup =
                (replaces && placed.len() + 1 < count).then(|| staged::hidden(&staged.path, "old"));
            let result = backup
                .iter()
                .try_for_each(|backup| replace::back_up(&staged.path, backup))
                .and_then(|()| staged.place(replaces));
            match (&result, backup) {
                (Ok(()), backup) => placed.push((staged.path.clone(), backup)),
                (Err(_), Some(backup)) => drop(replace::remove(&backup)),
                (Err(_), None) => {}
            }
            result.map_err(|error| write_error(&target.shown, error.into()))
        });
        // This closes the files. Windows may refuse to put an older file back over an open one.
        let shown = outputs.into_iter().map(|output| output.target.shown).collect();
        for (path, backup) in placed {
            let _ = match (&outcome, backup) {
                (Ok(()), None) => Ok(()),
                (Ok(()), Some(backup)) => replace::remove(&backup),
                (Err(_), Some(backup)) => replace::rename(&backup, &path),
                (Err(_), None) => replace::remove(&path),
            };
        }
        outcome?;
        for path in &self.to_remove {
            let _ = replace::remove(path);
        }
        Ok(shown)
    }

    fn claim(
        &mut self,
        path: &Path,
        may_replace: impl FnOnce(&Path) -> bool,
    ) -> Result<OutputPath> {
        let target = OutputPath::new(path, &self.inputs)?;
        // Some file systems are blind to letter case.
        let key = target.real.to_string_lossy().to_lowercase();
        ensure!(
            !self.taken.contains(&key),
            "two outputs would both be {}; choose another output name",
            path.display()
        );
        self.taken.push(key);
        let may_go =
            !target.exists() || self.force || (!target.is_read_only() && may_replace(&target.real));
        ensure!(may_go, target.occupied());
        Ok(target)
    }

    /// A plain copy of the input may be the player's backup. It is left unjudged, so that only
    /// the same bytes replace it.
    fn claim_main(&mut self, image: &Image, path: &Path) -> Result<OutputPath> {
        let format = Format::from_path(path);
        format.check(image)?;
        self.inputs.extend_from_slice(image.paths());
        if format != Format::Image {
            return self.claim(path, |path| passes(path, patch::is_ours));
        }
        let mut found = seal::Found::Other;
        let target = self.claim(path, |path| {
            found = seal::examine(image, path);
            found != seal::Found::Other
        })?;
        Ok(if found == seal::Found::PlainCopy { target.unjudged() } else { target })
    }

    /// Call it once the image is open, so that a bad folder is blamed on the name that the user gave.
    fn add_any_cue(&mut self, image: &Image, image_path: &Path) -> Result<()> {
        let is_disc = matches!(image.medium(), Medium::Disc(_));
        if !is_disc || Format::from_path(image_path) != Format::Image {
            return Ok(());
        }
        ensure!(
            !image_path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cue")),
            "{} names a cue sheet; end the output's name in .bin, and its cue sheet is written beside it",
            image_path.display()
        );
        let name = image_path.file_name().and_then(|name| name.to_str());
        let sheet = cue::sheet(name.context(
            "a cue sheet cannot hold a name that is not Unicode; choose another output name",
        )?)?;
        self.add(&image_path.with_extension("cue"), sheet, Replace::Never)
    }
}

fn passes(path: &Path, test: impl FnOnce(&[u8]) -> bool) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.len() <= MAX_INSPECTED_LEN)
        && fs::read(path).is_ok_and(|old| test(&old))
}

fn crc(mut file: &fs::File) -> Result<u64> {
    let mut digest = crc_fast::Digest::new(crc_fast::CrcAlgorithm::Crc64Nvme);
    file.rewind()?;
    std::io::copy(&mut file, &mut digest)?;
    Ok(digest.finalize())
}
