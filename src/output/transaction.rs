//! The files of one run, which appear together or not at all.

use std::fs;
use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::destination::{Destination, write_error};
use super::head_start::HeadStart;
use super::patch::{self, Patch};
use super::staged::{self, Staged};
use super::{Changes, Format, copy, seal};
use crate::image::{Image, Medium, cue};

/// Larger files are not read to see whether they are side files or patches of ours.
const MAX_INSPECTED_LEN: u64 = 64 << 20;

/// When an existing file may be replaced without `force`. One with the same bytes always may.
#[derive(Clone, Copy)]
pub enum Replace<'a> {
    Never,
    /// If its bytes pass this test of being an unedited rgpatch file.
    If(&'a dyn Fn(&[u8]) -> bool),
}

struct Output {
    destination: Destination,
    staged: Staged,
}

impl Output {
    fn new(destination: Destination) -> Result<Self> {
        Ok(Self { staged: destination.stage()?, destination })
    }
}

/// Collects a run's files out of sight. Dropping it leaves the folders' files as they were.
pub struct Transaction {
    inputs: Vec<PathBuf>,
    force: bool,
    is_dry_run: bool,
    taken: Vec<String>,
    ready: Vec<Output>,
}

/// The main output, between [`Transaction::begin`] and [`Transaction::finish`].
pub struct Pending {
    head_start: HeadStart,
    output: Output,
    image: Image,
    format: Format,
    /// A plain copy of the input may be the player's backup: only the identity may replace it.
    over_plain_copy: bool,
}

impl Pending {
    /// Leaves a PPF's block check out, for the appliers that misread it.
    pub fn without_block_check(mut self) -> Self {
        if self.format == Format::Ppf {
            self.format = Format::PlainPpf;
        }
        self
    }
}

impl Transaction {
    /// `inputs` are the files that the run reads, which not even `force` lets it replace.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>, force: bool) -> Self {
        let inputs = inputs.into_iter().map(|path| path.as_ref().to_owned()).collect();
        Self { inputs, force, is_dry_run: false, taken: Vec::new(), ready: Vec::new() }
    }

    /// One in which [`Self::add`] and [`Self::apply`] only ask whether they may write.
    pub fn dry_run(inputs: impl IntoIterator<Item = impl AsRef<Path>>, force: bool) -> Self {
        Self { is_dry_run: true, ..Self::new(inputs, force) }
    }

    /// Adds a small file, such as a spoiler or a save.
    pub fn add(&mut self, path: &Path, bytes: impl AsRef<[u8]>, replace: Replace) -> Result<()> {
        let bytes = bytes.as_ref();
        let unedited =
            |old: &[u8]| matches!(replace, Replace::If(test) if test(old)) || old == bytes;
        let destination = self.claim(path, |path| passes(path, unedited))?;
        if self.is_dry_run {
            return Ok(());
        }
        self.fill(Output::new(destination)?, |mut file| Ok(file.write_all(bytes)?))
    }

    /// Adds a file that is too large to hold in memory, such as a sample disc.
    pub fn add_streamed(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        // Whether a file that is there has the same bytes is known only afterwards.
        let output = Output::new(self.claim(path, |_| true)?)?;
        let mut out = BufWriter::with_capacity(1 << 20, &*output.staged.file);
        write(&mut out)
            .and_then(|()| Ok(out.flush()?))
            .map_err(|error| write_error(path, error))?;
        drop(out);
        if output.destination.exists
            && !self.force
            && crc(&fs::File::open(&output.destination.real)?)? != crc(&output.staged.file)?
        {
            return Err(output.destination.occupied());
        }
        self.ready.push(output);
        Ok(())
    }

    /// Opens the main output in the format that its name asks for, and adds a disc's cue sheet.
    ///
    /// Call it before planning: another thread meanwhile copies or hashes the disc.
    pub fn begin(&mut self, image: &Image, path: &Path) -> Result<Pending> {
        let format = Format::from_path(path);
        let (destination, over_plain_copy) = self.claim_main(image, path)?;
        let output = Output::new(destination)?;
        self.add_any_cue(image, path)?;
        let head_start = HeadStart::begin(image, format, &output.staged.file)?;
        Ok(Pending { head_start, output, image: image.clone(), format, over_plain_copy })
    }

    /// Refuses the main output if [`Self::begin`] or [`Self::finish`] would.
    pub fn check_main(&mut self, image: &Image, path: &Path, changes: &Changes) -> Result<()> {
        let (destination, over_plain_copy) = self.claim_main(image, path)?;
        ensure!(!over_plain_copy || changes.is_identity(), destination.occupied());
        self.add_any_cue(image, path)
    }

    /// Completes the main output.
    pub fn finish(&mut self, pending: Pending, changes: &Changes) -> Result<()> {
        let Pending { mut head_start, output, image, format, over_plain_copy } = pending;
        if over_plain_copy && !changes.is_identity() {
            return Err(output.destination.occupied());
        }
        self.fill(output, |file| {
            head_start.wait()?;
            if format != Format::Image {
                return copy::write_at(file, 0, &format.encode(&image, changes)?);
            }
            // A disc has been copied by now.
            if let Medium::Cartridge(cartridge) = image.medium() {
                let kept = changes.kept.start as usize..changes.kept.end as usize;
                file.set_len(changes.len)?;
                copy::write_at(file, changes.kept_at, &cartridge.file()[kept])?;
            }
            let patched = changes.over(image.bytes());
            changes.clusters().try_for_each(|range| {
                patched.stream(range, |at, chunk| copy::write_at(file, at, chunk))
            })
        })
    }

    /// Adds the image that `patch` makes of `image`, and a disc's cue sheet.
    pub fn apply(&mut self, image: &Image, patch: &Patch, path: &Path) -> Result<()> {
        ensure!(
            Format::from_path(path) == Format::Image,
            "applying a patch gives an image, and {} names a patch; end the name in .bin or .nes",
            path.display()
        );
        self.inputs.extend(patch.path.clone());
        let (destination, over_plain_copy) = self.claim_main(image, path)?;
        ensure!(!over_plain_copy, destination.occupied());
        if self.is_dry_run {
            return self.add_any_cue(image, path);
        }
        let output = Output::new(destination)?;
        self.add_any_cue(image, path)?;
        let applied = patch.apply_to_file(image, &output.staged.file);
        applied.map_err(|error| {
            if error.is::<patch::Fault>() { error } else { write_error(path, error) }
        })?;
        self.ready.push(output);
        Ok(())
    }

    /// Gives every file its name, and lists them. If one fails, the older files are put back.
    pub fn commit(mut self) -> Result<Vec<PathBuf>> {
        let paths = self.ready.iter().map(|output| output.destination.shown.clone()).collect();
        // Replacing a large file is the one slow step. With it last, a kill can hardly split the set.
        self.ready.sort_by_cached_key(|output| {
            output.staged.file.metadata().map_or(0, |metadata| metadata.len())
        });
        let _placing = staged::hold_interrupts();
        let mut placed = Vec::new();
        let count = self.ready.len();
        let outcome = self.ready.iter_mut().try_for_each(|Output { destination, staged }| {
            let replaces = destination.real.symlink_metadata().is_ok();
            if replaces && !destination.exists && !self.force {
                return Err(destination.occupied());
            }
            let backup =
                (replaces && placed.len() + 1 < count).then(|| staged::hidden(&staged.path, "old"));
            let result = backup
                .iter()
                .try_for_each(|backup| back_up(&staged.path, backup))
                .and_then(|()| staged.place(replaces));
            match (&result, backup) {
                (Ok(()), backup) => placed.push((staged.path.clone(), backup)),
                (Err(_), Some(backup)) => drop(fs::remove_file(backup)),
                (Err(_), None) => {}
            }
            result.map_err(|error| write_error(&destination.shown, error.into()))
        });
        for (path, backup) in placed {
            let _ = match (&outcome, backup) {
                (Ok(()), None) => Ok(()),
                (Ok(()), Some(backup)) => fs::remove_file(backup),
                (Err(_), Some(backup)) => fs::rename(backup, path),
                (Err(_), None) => fs::remove_file(path),
            };
        }
        outcome.map(|()| paths)
    }

    fn claim(
        &mut self,
        path: &Path,
        may_replace: impl FnOnce(&Path) -> bool,
    ) -> Result<Destination> {
        let destination = Destination::new(path, &self.inputs)?;
        // Some file systems are blind to letter case.
        let key = destination.real.to_string_lossy().to_lowercase();
        ensure!(
            !self.taken.contains(&key),
            "two outputs would both be {}; choose another output name",
            path.display()
        );
        self.taken.push(key);
        if destination.exists
            && !self.force
            && (destination.is_read_only() || !may_replace(&destination.real))
        {
            return Err(destination.occupied());
        }
        Ok(destination)
    }

    /// Also says whether the file that is there now is a plain copy of the input.
    fn claim_main(&mut self, image: &Image, path: &Path) -> Result<(Destination, bool)> {
        let format = Format::from_path(path);
        format.check(image)?;
        self.inputs.extend_from_slice(image.paths());
        if format != Format::Image {
            return Ok((self.claim(path, |path| passes(path, patch::is_ours))?, false));
        }
        let mut found = seal::Found::Other;
        let destination = self.claim(path, |path| {
            found = seal::examine(image, path);
            found != seal::Found::Other
        })?;
        Ok((destination, found == seal::Found::PlainCopy))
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

    fn fill(&mut self, output: Output, write: impl FnOnce(&fs::File) -> Result<()>) -> Result<()> {
        write(&output.staged.file)
            .map_err(|error| write_error(&output.destination.shown, error))?;
        self.ready.push(output);
        Ok(())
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

fn back_up(path: &Path, backup: &Path) -> std::io::Result<()> {
    let _ = fs::remove_file(backup);
    // FAT has no hard links.
    fs::hard_link(path, backup).or_else(|_| fs::copy(path, backup).map(drop))
}
