//! Saving a run: the image or patch, and the files that go beside it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Patcher, Run};
use crate::image::Image;
use crate::output::{Pending, Replace, Transaction, folder_of, resolved};
use crate::spoiler;
use crate::text::named_enum;

named_enum! {
    SpoilerFormat, "spoiler format" {
        Json,
        Txt,
        Html,
    }
}

/// Where a run's files go. None of this changes a byte of the game.
#[derive(Clone, Debug)]
pub struct Destination {
    /// Its extension picks the format.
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
    /// Whether a race's spoiler exists already, so that the run need not write one.
    pub race_spoiler_is_kept: bool,
}

/// Sees each spoiler's path and bytes on their way out, which spares reading them back.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(&Path, &[u8]);

/// A destination whose image is being copied while the run is planned.
pub struct Saving<'a> {
    destination: &'a Destination,
    transaction: Transaction,
    pending: Pending,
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
        self.save_watched(patcher, run, &mut |_, _| ())
    }

    pub(crate) fn save_watched(
        &self,
        patcher: &Patcher,
        run: &Run,
        watch: Watch,
    ) -> Result<Vec<PathBuf>> {
        self.begin(patcher.image())?.finish_watched(patcher, run, watch)
    }

    /// Refuses what [`Self::save`] would refuse to write over, and writes nothing.
    pub fn check(&self, patcher: &Patcher, run: &Run) -> Result<()> {
        let mut transaction = Transaction::dry_run(&self.inputs, self.force);
        transaction.check_main(patcher.image(), &self.path, &run.changes)?;
        self.add_side_files(&mut transaction, patcher, run, &mut |_, _| ())
    }

    fn add_side_files(
        &self,
        transaction: &mut Transaction,
        patcher: &Patcher,
        run: &Run,
        watch: Watch,
    ) -> Result<()> {
        let needs_no_spoiler = self.race_spoiler_is_kept && self.spoilers.is_empty();
        if run.plan.rules.race && !needs_no_spoiler {
            self.check_for_race()?;
        }
        for &format in &self.spoilers {
            run.add_spoiler(format, &self.spoiler_path(format), patcher, transaction, watch)?;
        }
        if let Some(save) = &run.save {
            transaction.add(
                &self.path.with_extension(save.extension),
                &save.bytes,
                Replace::Never,
            )?;
        }
        Ok(())
    }

    /// Starts the work that needs no plan, on another thread.
    pub fn begin(&self, image: &Image) -> Result<Saving<'_>> {
        let mut transaction = Transaction::new(&self.inputs, self.force);
        let pending = transaction.begin(image, &self.path)?;
        let pending = if self.block_check { pending } else { pending.without_block_check() };
        Ok(Saving { destination: self, transaction, pending })
    }

    pub fn spoiler_path(&self, format: SpoilerFormat) -> PathBuf {
        let beside = self.path.with_extension(format!("spoiler.{format}"));
        match (&self.spoiler_dir, beside.file_name()) {
            (Some(folder), Some(name)) => folder.join(name),
            _ => beside,
        }
    }

    /// Refuses to put a race's spoiler among the players' files, or to lose it.
    pub fn check_for_race(&self) -> Result<()> {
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
        self.finish_watched(patcher, run, &mut |_, _| ())
    }

    fn finish_watched(self, patcher: &Patcher, run: &Run, watch: Watch) -> Result<Vec<PathBuf>> {
        let Self { destination, mut transaction, pending } = self;
        destination.add_side_files(&mut transaction, patcher, run, watch)?;
        transaction.finish(pending, &run.changes)?;
        transaction.commit()
    }
}

impl Run {
    /// Spoilers of other games that earlier runs left beside `out`, now that `written` has been.
    pub fn stale_spoilers(&self, out: &Path, written: &[PathBuf]) -> Vec<PathBuf> {
        let is_stale = |text: String| {
            spoiler::is_unedited(text.as_bytes())
                && !text.contains(&self.spoiler.result().to_string())
        };
        let beside =
            SpoilerFormat::ALL.iter().map(|format| out.with_extension(format!("spoiler.{format}")));
        let left =
            beside.filter(|path| !written.is_empty() && !written.contains(path) && path.is_file());
        left.filter(|path| crate::text::read(path, spoiler::MAX_BYTES).is_ok_and(is_stale))
            .collect()
    }

    pub(crate) fn add_spoiler(
        &self,
        format: SpoilerFormat,
        path: &Path,
        patcher: &Patcher,
        transaction: &mut Transaction,
        watch: Watch,
    ) -> Result<()> {
        let file = self.spoiler_as(format, patcher)?;
        watch(path, file.as_bytes());
        transaction.add(path, file, Replace::If(&spoiler::is_unedited))
    }

    pub fn spoiler_as(&self, format: SpoilerFormat, patcher: &Patcher) -> Result<String> {
        Ok(match format {
            SpoilerFormat::Json => self.spoiler.to_json(),
            SpoilerFormat::Txt => self.spoiler.to_text(),
            SpoilerFormat::Html => self.spoiler.to_html(patcher.game(), &self.plan)?,
        })
    }
}
