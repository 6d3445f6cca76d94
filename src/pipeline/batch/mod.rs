//! Many seeds from one reading of the image, on all cores. Each is what a run of its own gives.

mod manifest;
mod race;
mod seeds;
mod seeds_file;

use std::iter::repeat_with;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Error, Result, anyhow, ensure};
use serde::Serialize;

pub use manifest::Record;
pub use seeds::{Seeds, Shard};

use super::save::Extensions;
use super::{Destination, Job, Patcher, Run, SpoilerFormat};
use crate::output::{Format, Occupied, check_folder, is_same_file};
use crate::plan::ResultHash;
use crate::rules::{LOGIC_VERSION, Rules, share_code};
use crate::spoiler::Spoiler;
use crate::text;
use manifest::{Header, Journal, checksum, checksum_of};
use race::Race;
use seeds::BatchSeed;

const GAME_EXTENSIONS: &[&str] = &["ppf", "bps", "ips", "xdelta", "bin", "img", "nes"];

#[derive(Clone, Debug)]
pub struct Batch {
    /// Each seed takes the place of theirs.
    pub rules: Rules,
    pub seeds: Seeds,
    pub shard: Shard,
    /// Of each seed's main file: a patch's, an image's, or a spoiler's for spoilers alone.
    pub extension: String,
    /// Its path is the folder. With `force`, nothing of an earlier run is kept.
    pub destination: Destination,
    /// By default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Whether to plan and check each seed, and write nothing.
    pub dry_run: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Tally {
    pub made: usize,
    /// Found whole from an earlier run.
    pub kept: usize,
    pub failed: usize,
    /// Seeds that the folder's earlier manifest listed and the new one does not. Their files stay.
    pub unlisted: usize,
    /// Earlier runs' spoilers that lie beside the new files and could not safely be removed.
    pub stale_spoilers: usize,
    /// Absent if it was not written: in a dry run, and in a rerun that failed.
    pub manifest: Option<PathBuf>,
    /// The names of a race's first and last game.
    #[serde(skip)]
    pub race: Option<[String; 2]>,
}

impl Batch {
    /// How many seeds are this shard's.
    pub fn count(&self) -> usize {
        self.shard.share_of(self.seeds.len())
    }

    /// Makes every seed that is not there yet, telling `done` of each from the thread that made
    /// it. A seed that fails is counted; an error means that the batch as a whole cannot be made.
    pub fn run(&self, patcher: &Patcher, done: impl Fn(&Record) + Sync) -> Result<Tally> {
        let mut maker = Maker::new(self, patcher)?;
        let journal = maker.claim_folders().map_err(|error| self.with_cure(error))?;
        let state = Mutex::new((Tally::default(), journal));
        let locked = || state.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |nth| {
            let slot = maker.slot(nth);
            let earlier = locked().1.as_ref().and_then(|it| it.earlier(&slot.named.stem));
            let kept = earlier.filter(|record| maker.is_whole(&slot, record));
            let is_kept = kept.is_some();
            let [listed, told] = match kept.map_or_else(|| maker.make(&slot), Ok) {
                Ok(record) => [record.clone(), record],
                Err(error) => maker.failure(&slot.named, error),
            };
            done(&told);
            let (tally, journal) = &mut *locked();
            match (is_kept, &told.error) {
                (true, _) => tally.kept += 1,
                (false, None) => tally.made += 1,
                (false, Some(_)) => tally.failed += 1,
            }
            journal.as_mut().map_or(Ok(()), |journal| journal.add(slot.place, &listed))
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or(cores, usize::from).min(4 * cores);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        // One loop a thread holds one seed a thread in memory, whatever a seed runs in parallel.
        let (next, count) = (AtomicUsize::new(0), self.count());
        let queue = || repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&nth| nth < count);
        pool.broadcast(|_| queue().try_for_each(work)).into_iter().collect::<Result<()>>()?;

        let (mut tally, journal) = state.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(journal) = journal {
            journal.finish(&mut tally)?;
        }
        let race = maker.race.and_then(|race| race.ends());
        Ok(Tally { stale_spoilers: maker.stale_spoilers.into_inner(), race, ..tally })
    }

    /// `--force` starts a race anew, so it is no cure for one file that is in the way.
    fn with_cure(&self, error: Error) -> Error {
        match error.downcast_ref() {
            Some(Occupied { cause }) if self.rules.race => {
                anyhow!("{cause}; move it away and run this command again")
            }
            _ => error,
        }
    }

    fn destination(&self, stem: &str, extension: &str) -> Destination {
        let path = self.destination.path.join(format!("{stem}.{extension}"));
        Destination { path, ..self.destination.clone() }
    }
}

/// One seed, and where it goes.
struct SeedSlot {
    named: BatchSeed,
    /// Its rank in the manifest.
    place: usize,
    destination: Destination,
    /// The result hash of a race's game that this folder has held before.
    issued: Option<ResultHash>,
}

/// What every seed of a batch shares.
struct Maker<'a> {
    batch: &'a Batch,
    patcher: &'a Patcher,
    job: Job<'a>,
    extension: String,
    race: Option<Race>,
    extensions: Extensions,
    stale_spoilers: AtomicUsize,
}

/// Marks an error as one of writing files, which names the organiser's paths.
const NOT_SAVED: &str = "its files could not be written";

impl<'a> Maker<'a> {
    fn new(batch: &'a Batch, patcher: &'a Patcher) -> Result<Self> {
        let extension = text::fold(&batch.extension).trim_start_matches('.').to_owned();
        let spoilers = SpoilerFormat::ALL.iter().map(|format| format.name());
        let formats = GAME_EXTENSIONS.iter().copied().chain(spoilers);
        if formats.clone().all(|format| format != extension) {
            return Err(text::unknown("format", &batch.extension, formats));
        }
        Format::from_extension(&extension).check(patcher.image())?;
        let job = patcher.job(Rules { seed: Some("0".parse()?), ..batch.rules.clone() })?;
        if batch.rules.race {
            batch.destination("race", &extension).check_for_race()?;
        }
        let (extensions, stale_spoilers) = Default::default();
        Ok(Self { batch, patcher, job, extension, race: None, extensions, stale_spoilers })
    }

    /// Refuses folders that this batch must not use. Then, unless this is a dry run, makes them and
    /// opens the journal.
    fn claim_folders(&mut self) -> Result<Option<Journal>> {
        let Destination { path: folder, spoilers, spoiler_dir, force, inputs, block_check, .. } =
            &self.batch.destination;
        let image = self.patcher.image();
        let manifest = folder.join(self.batch.shard.manifest_name());
        ensure!(
            !inputs.iter().chain(image.paths()).any(|input| is_same_file(input, &manifest)),
            "{} is an input, which rgpatch never writes to; choose another folder",
            manifest.display()
        );
        Journal::check(&manifest, *force)?;
        let header = Header {
            release: env!("CARGO_PKG_VERSION"),
            logic: LOGIC_VERSION,
            game: self.job.settings().game,
            image_crc32: format!("{:08x}", image.crc32()?),
            format: &self.extension,
            no_block_check: !block_check && self.extension == "ppf",
            spoilers: spoilers.iter().map(|format| format.name()).collect(),
        };
        let code = share_code::encode(header.game, self.job.rules());
        self.race = Race::find(self.batch, &manifest, &header, &code)?;
        for folder in spoiler_dir.iter().filter(|_| !spoilers.is_empty()).chain([folder]) {
            let outcome = match self.batch.dry_run {
                true => check_folder(folder),
                false => std::fs::create_dir_all(folder)
                    .and_then(|()| tempfile::tempfile_in(folder).map(drop)),
            };
            outcome.with_context(|| {
                format!("cannot write in the folder {}; choose another", folder.display())
            })?;
        }
        if self.batch.dry_run {
            return Ok(None);
        }
        Format::from_extension(&self.extension).prepare(image)?;
        let mut journal = Journal::open(manifest, &header, *force)?;
        for (&number, record) in self.race.iter().flat_map(|race| &race.others) {
            journal.add(number, record)?;
        }
        Ok(Some(journal))
    }

    /// This shard's `nth` seed.
    fn slot(&self, nth: usize) -> SeedSlot {
        let mut named = self.batch.seeds.get(self.batch.shard.index(nth));
        let heat = self.race.as_ref().map(|race| &race.heats[nth]);
        if let Some(heat) = heat {
            named.stem = race::name(heat.number);
        }
        SeedSlot {
            place: heat.map_or(nth, |heat| heat.number),
            destination: self.batch.destination(&named.stem, &self.extension),
            issued: heat.and_then(|heat| heat.issued),
            named,
        }
    }

    fn blank(&self, named: &BatchSeed) -> Record {
        let seed = (!self.batch.rules.race).then(|| named.text.chars().take(200).collect());
        Record { name: named.stem.clone(), seed, ..Record::default() }
    }

    /// The record of a failure for the manifest, which is handed out, and the one for the organiser.
    fn failure(&self, named: &BatchSeed, error: Error) -> [Record; 2] {
        let public = match error.to_string() {
            _ if self.batch.rules.race => "it could not be made".to_owned(),
            cause if cause == NOT_SAVED => cause,
            _ => format!("{error:#}"),
        };
        [public, format!("{:#}", self.batch.with_cure(error))]
            .map(|error| Record { error: Some(error), ..self.blank(named) })
    }

    /// Whether `record` is of this seed and these rules, and its files are as they were written.
    fn is_whole(&self, slot: &SeedSlot, record: &Record) -> bool {
        let SeedSlot { named, destination, issued, .. } = slot;
        let is_intact = |(name, crc): (&String, &String)| {
            let mut spoilers = destination.spoilers.iter().map(|&it| destination.spoiler_path(it));
            let path = spoilers.find(|path| path.ends_with(name));
            checksum_of(&path.unwrap_or_else(|| destination.path.with_file_name(name)))
                .is_ok_and(|now| now == *crc)
        };
        let has_code = |seed| {
            let rules = Rules { seed: Some(seed), ..self.job.rules().clone() };
            share_code::encode(self.job.settings().game, &rules) == record.code
        };
        // A race's code has no seed, so only its result tells.
        named.seed().is_ok_and(has_code)
            && (self.race.is_none() || issued.is_some_and(|it| it.to_string() == record.result))
            && record.files.iter().all(is_intact)
            && !destination.has_unwanted_spoiler()
    }

    fn make(&self, slot: &SeedSlot) -> Result<Record> {
        let attempt = || {
            let (run, destination) = match slot.issued {
                Some(_) => self.reissue(&slot.destination)?,
                None => (self.job.run_seed(slot.named.seed()?)?, slot.destination.clone()),
            };
            Ok(Record {
                files: self.save(&run, &destination, slot).context(NOT_SAVED)?,
                result: run.spoiler.result().to_string(),
                code: run.spoiler.code,
                words: run.spoiler.words,
                ..self.blank(&slot.named)
            })
        };
        // One seed must not take thousands of others with it.
        catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(|_| {
            Err(anyhow!("rgpatch met a fault of its own; please report this seed"))
        })
    }

    /// A race's game from the organiser's spoiler, and a destination that leaves alone the spoilers
    /// that are there.
    fn reissue(&self, destination: &Destination) -> Result<(Run, Destination)> {
        let path = destination.spoiler_path(SpoilerFormat::Json);
        let spoiler = Spoiler::read(&path)?;
        let run = self.patcher.rebuild(&spoiler)?;
        ensure!(
            run.spoiler.result() == spoiler.result(),
            "{} no longer gives the game that was handed out; undo any edit to it, and give the image that the race was made from",
            path.display()
        );
        let mut missing = Destination { race_spoiler_is_kept: true, ..destination.clone() };
        missing.spoilers.retain(|&format| !destination.spoiler_path(format).exists());
        Ok((run, missing))
    }

    /// Gives the checksum of each of the slot's files, by name.
    fn save(
        &self,
        run: &Run,
        destination: &Destination,
        slot: &SeedSlot,
    ) -> Result<indexmap::IndexMap<String, String>> {
        let spoilers = destination.spoiler_files(self.patcher, run)?;
        let saving = destination.start(self.patcher.image(), self.batch.dry_run)?;
        let written = saving.finish_with(self.patcher, run, &spoilers, &self.extensions)?;
        self.stale_spoilers
            .fetch_add(run.stale_spoilers(&destination.path, &written).len(), Relaxed);
        let file = |path: &Path| {
            let sum = match spoilers.iter().find(|(spoiler, _)| spoiler == path) {
                Some((_, text)) => checksum(text.as_bytes()),
                None => checksum_of(path)?,
            };
            Ok((path.file_name().unwrap_or_default().display().to_string(), sum))
        };
        if self.race.is_none() || self.batch.dry_run {
            return written.iter().map(|path| file(path)).collect();
        }
        // A race may have kept some of its spoilers, or have set an earlier race's aside.
        let wanted = slot.destination.spoilers.iter().map(|&it| destination.spoiler_path(it));
        let public = written.into_iter().filter(|path| path.parent() == destination.path.parent());
        wanted.chain(public).map(|path| file(&path)).collect()
    }
}
