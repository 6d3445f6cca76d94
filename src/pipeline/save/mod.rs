//! Saving a run: the image or patch, and the files that go beside it.

mod earlier;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub(super) use earlier::{Extensions, holds_game};

use super::{Patcher, Run, SpoilerFormat};
use crate::image::Image;
use crate::output::{Format, Pending, Replace, Transaction, folder_of, resolved};
use crate::spoiler;

/// Where a run's files go. None of this changes a byte of the game.
#[derive(Clone, Debug)]
pub struct Destination {
    /// Its extension picks the format: a patch's, a spoiler's, or else an image.
    pub path: PathBuf,
    pub spoilers: BTreeSet<SpoilerFormat>,
    /// By default, beside `path`.
    pub spoiler_dir: Option<PathBuf>,
    /// Whether to replace files that rgpatch did not write, or that were edited since.
    pub force: bool,
    /// Whether a PPF carries the block check, which some appliers misread.
    pub block_check: bool,
    /// Files that the rules were read from. Like the image, they are never replaced.
    pub inputs: Vec<PathBuf>,
    /// Whether the run was rebuilt from a spoiler, so that a race's secret is safe already.
    pub race_spoiler_is_kept: bool,
}

/// A destination whose image is being copied while the run is planned.
pub struct Saving<'a> {
    destination: &'a Destination,
    transaction: Transaction,
    /// Absent in a dry run, and for a spoiler alone.
    pending: Option<Pending>,
}

impl Destination {
    /// `path`, with the JSON and text spoilers beside it.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let spoilers = BTreeSet::from([SpoilerFormat::Json, SpoilerFormat::Txt]);
        Self {
            path: path.into(),
            spoilers,
            spoiler_dir: None,
            force: false,
            block_check: true,
            inputs: Vec::new(),
            race_spoiler_is_kept: false,
        }
    }

    /// Writes all of a run's files or none, and lists them.
    pub fn save(&self, patcher: &Patcher, run: &Run) -> Result<Vec<PathBuf>> {
        self.begin(patcher.image())?.finish(patcher, run)
    }

    /// Refuses what [`Self::save`] would refuse to write over, and writes nothing.
    pub fn check(&self, patcher: &Patcher, run: &Run) -> Result<()> {
        self.start(patcher.image(), true)?.finish(patcher, run).map(drop)
    }

    /// Starts the work that needs no plan, on another thread.
    pub fn begin(&self, image: &Image) -> Result<Saving<'_>> {
        self.start(image, false)
    }

    pub(crate) fn start(&self, image: &Image, is_dry_run: bool) -> Result<Saving<'_>> {
        let inputs = self.inputs.iter().chain(image.paths());
        let mut transaction = match is_dry_run {
            true => Transaction::dry_run(inputs, self.force),
            false => Transaction::new(inputs, self.force),
        };
        let format = match Format::from_path(&self.path) {
            Format::Ppf if !self.block_check => Format::PlainPpf,
            format => format,
        };
        let writes_game = !is_dry_run && self.spoiler_alone().is_none();
        let pending =
            writes_game.then(|| transaction.begin(image, &self.path, format)).transpose()?;
        Ok(Saving { destination: self, transaction, pending })
    }

    /// The output's format, if its name asks for a spoiler and no game.
    pub(crate) fn spoiler_alone(&self) -> Option<SpoilerFormat> {
        SpoilerFormat::of(&self.path)
    }

    /// The path and text of each spoiler that `run` gets here.
    pub(crate) fn spoiler_files(
        &self,
        patcher: &Patcher,
        run: &Run,
    ) -> Result<Vec<(PathBuf, String)>> {
        let alone = self.spoiler_alone();
        let sides = self.spoilers.iter().filter(|&&format| Some(format) != alone);
        let sides = sides.map(|&format| (self.spoiler_path(format), format));
        let files = sides.chain(alone.map(|format| (self.path.clone(), format)));
        files.map(|(path, format)| Ok((path, run.spoiler_as(format, patcher)?))).collect()
    }

    pub(super) fn starts_race(&self, run: &Run) -> bool {
        run.plan.rules.race && !self.race_spoiler_is_kept
    }

    pub fn spoiler_path(&self, format: SpoilerFormat) -> PathBuf {
        let beside = format.beside(&self.path);
        match (&self.spoiler_dir, beside.file_name()) {
            (Some(folder), Some(name)) => folder.join(name),
            _ => beside,
        }
    }

    /// Refuses to put a race's spoiler among the players' files, or to lose it.
    pub fn check_for_race(&self) -> Result<()> {
        ensure!(
            self.spoiler_alone().is_none(),
            "a race's output is for the players, so it cannot be a spoiler; write a patch or an image"
        );
        let folder = self
            .spoiler_dir
            .as_deref()
            .context("--race needs --spoiler-dir DIR, a folder for the organiser alone")?;
        let players = folder_of(&self.path);
        let (inner, outer) = (resolved(folder)?, resolved(players)?);
        // The current folder is where the organiser works; any other may be handed out whole.
        let is_apart =
            !inner.starts_with(&outer) || (inner != outer && outer == resolved(Path::new("."))?);
        ensure!(
            is_apart,
            "a race's spoiler must not lie among the players' files; give --spoiler-dir another folder than {}, and none inside it",
            players.display()
        );
        ensure!(
            self.spoilers.contains(&SpoilerFormat::Json),
            "only the JSON spoiler can reproduce a race's game; add json to --spoiler"
        );
        Ok(())
    }
}

impl Saving<'_> {
    pub fn finish(self, patcher: &Patcher, run: &Run) -> Result<Vec<PathBuf>> {
        let spoilers = self.destination.spoiler_files(patcher, run)?;
        self.finish_with(patcher, run, &spoilers, &Extensions::default())
    }

    pub(crate) fn finish_with(
        self,
        patcher: &Patcher,
        run: &Run,
        spoilers: &[(PathBuf, String)],
        extensions: &Extensions,
    ) -> Result<Vec<PathBuf>> {
        let Self { destination, mut transaction, pending } = self;
        let is_game = destination.spoiler_alone().is_none();
        if destination.starts_race(run) {
            destination.check_for_race()?;
            // Taking a turn would create a mistyped spoiler folder.
            destination.protect_races(&destination.earlier_spoilers(), run)?;
        }
        match pending {
            Some(pending) => transaction.finish(pending, &run.changes)?,
            None if is_game => {
                transaction.check_main(patcher.image(), &destination.path, &run.changes)?;
            }
            None => {}
        }
        transaction.take_turn(spoilers.iter().map(|(path, _)| path))?;
        destination.make_way(run, extensions, &mut transaction)?;
        for (path, text) in spoilers {
            transaction.add(path, text, Replace::If(spoiler::is_unedited))?;
        }
        if let Some(save) = run.save.as_ref().filter(|_| is_game) {
            let path = destination.path.with_extension(save.extension);
            transaction.add(&path, &save.bytes, Replace::Never)?;
        }
        transaction.commit()
    }
}
