//! Many seeds from one reading of the image, on all cores. Each is what a run of its own gives.

mod manifest;
mod seeds;

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;

pub use manifest::Record;
pub use seeds::{Seeds, Shard};

use crate::output::{Format, Transaction, check_folder};
use crate::pipeline::{Destination, Job, Patcher, Run, SpoilerFormat, Watch};
use crate::rules::{LOGIC_VERSION, Rules, share_code};
use crate::spoiler::Spoiler;
use crate::text;
use manifest::{Header, Journal, checksum, checksum_of};
use seeds::Named;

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
    /// Spoilers of other games that lie beside the new files, under their names.
    pub stale_spoilers: usize,
    pub manifest: Option<PathBuf>,
}

impl Batch {
    /// How many seeds are this shard's.
    pub fn count(&self) -> usize {
        self.shard.share_of(self.seeds.len())
    }

    /// Makes every seed that is not there yet, telling `done` of each from the thread that made
    /// it. A seed that fails is counted; an error means that the batch as a whole cannot be made.
    pub fn run(&self, patcher: &Patcher, done: impl Fn(&Record) + Sync) -> Result<Tally> {
        let maker = Maker::new(self, patcher)?;
        let manifest = maker.claim_folders()?;
        let journal = (!self.dry_run).then(|| maker.journal(manifest)).transpose()?.map(Mutex::new);
        let locked =
            || journal.as_ref().map(|it| it.lock().unwrap_or_else(PoisonError::into_inner));
        let [next, made, kept, failed] = [0; 4].map(AtomicUsize::new);
        let (count, cores) =
            (self.count(), std::thread::available_parallelism().map_or(1, usize::from));
        let work = || loop {
            let nth = next.fetch_add(1, Relaxed);
            if nth >= count {
                return anyhow::Ok(());
            }
            let named = maker.name(self.shard.index(nth));
            let earlier = locked().and_then(|journal| journal.earlier(&named.stem));
            let (record, counter) = match earlier.filter(|record| maker.is_whole(&named, record)) {
                Some(record) => (record, &kept),
                None => match maker.make(&named) {
                    Ok(record) => (record, &made),
                    Err(error) => (
                        Record { error: Some(format!("{error:#}")), ..maker.blank(&named) },
                        &failed,
                    ),
                },
            };
            counter.fetch_add(1, Relaxed);
            locked().map_or(Ok(()), |mut journal| journal.add(nth, &record))?;
            done(&record);
        };
        // One loop a thread holds one seed a thread in memory, whatever a seed runs in parallel.
        let threads = self.threads.map_or(cores, usize::from).min(4 * cores);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        pool.broadcast(|_| work()).into_iter().collect::<Result<()>>()?;
        let journal = journal.map(|it| it.into_inner().unwrap_or_else(PoisonError::into_inner));
        let unlisted = journal.as_ref().map_or(0, Journal::unlisted);
        let manifest = journal.map(Journal::finish).transpose()?;
        Ok(Tally {
            made: made.into_inner(),
            kept: kept.into_inner(),
            failed: failed.into_inner(),
            unlisted,
            stale_spoilers: maker.stale_spoilers.into_inner(),
            manifest,
        })
    }
}

/// What every seed of a batch shares.
struct Maker<'a> {
    batch: &'a Batch,
    patcher: &'a Patcher,
    job: Job<'a>,
    extension: String,
    /// The main file's format, if that is a spoiler.
    spoiler_only: Option<SpoilerFormat>,
    stale_spoilers: AtomicUsize,
}

impl<'a> Maker<'a> {
    fn new(batch: &'a Batch, patcher: &'a Patcher) -> Result<Self> {
        let extension = text::fold(&batch.extension).trim_start_matches('.').to_owned();
        let spoiler_only = extension.parse().ok();
        if spoiler_only.is_none() && !GAME_EXTENSIONS.contains(&&*extension) {
            let spoilers = SpoilerFormat::ALL.iter().map(|format| format.name());
            return Err(text::unknown(
                "format",
                &batch.extension,
                GAME_EXTENSIONS.iter().copied().chain(spoilers),
            ));
        }
        Format::from_extension(&extension).check(patcher.image())?;
        // Each game of a race has a secret of its own.
        let job =
            patcher.job(Rules { seed: Some("0".parse()?), secret: None, ..batch.rules.clone() })?;
        let maker = Self { batch, patcher, job, extension, spoiler_only, stale_spoilers: 0.into() };
        if batch.rules.race {
            ensure!(
                spoiler_only.is_none(),
                "a race's folder is for the players, so it cannot hold spoilers; give a patch or an image as the format"
            );
            maker.destination("race").check_for_race()?;
        }
        Ok(maker)
    }

    /// Makes the folders, unless this is a dry run, and gives the path that the manifest may take.
    fn claim_folders(&self) -> Result<PathBuf> {
        let Destination { path: folder, spoilers, spoiler_dir, force, inputs, .. } =
            &self.batch.destination;
        let image = self.patcher.image();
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
        let manifest = folder.join(self.batch.shard.manifest_name());
        let is_manifest = |input: &PathBuf| {
            input.is_file() && same_file::is_same_file(input, &manifest).unwrap_or(false)
        };
        ensure!(
            !inputs.iter().chain(image.paths()).any(is_manifest),
            "{} is an input, which rgpatch never writes to; choose another folder",
            manifest.display()
        );
        Journal::check(&manifest, *force).map(|()| manifest)
    }

    fn journal(&self, manifest: PathBuf) -> Result<Journal> {
        let Destination { spoilers, force, block_check, .. } = &self.batch.destination;
        let image = self.patcher.image();
        let header = Header {
            release: env!("CARGO_PKG_VERSION"),
            logic: LOGIC_VERSION,
            game: self.job.settings().game,
            image_crc32: format!("{:08x}", image.crc32()?),
            format: &self.extension,
            no_block_check: !block_check && self.extension == "ppf",
            spoilers: spoilers.iter().map(|format| format.name()).collect(),
        };
        Format::from_extension(&self.extension).prepare(image)?;
        Journal::open(manifest, &header, self.batch.count(), *force)
    }

    /// A race's files are numbered, since their names must not give a seed away.
    fn name(&self, index: usize) -> Named {
        let named = self.batch.seeds.get(index);
        if self.batch.rules.race {
            Named { stem: format!("race-{}", index + 1), ..named }
        } else {
            named
        }
    }

    fn destination(&self, stem: &str) -> Destination {
        let shared = &self.batch.destination;
        Destination {
            path: shared.path.join(format!("{stem}.{}", self.extension)),
            ..shared.clone()
        }
    }

    fn rules(&self, named: &Named) -> Result<Rules> {
        Ok(Rules { seed: Some(named.seed()?), ..self.job.rules().clone() })
    }

    fn blank(&self, named: &Named) -> Record {
        let seed = (!self.batch.rules.race).then(|| named.text.chars().take(200).collect());
        Record { name: named.stem.clone(), seed, ..Record::default() }
    }

    /// Whether `record` is of this seed and these rules, and its files are as they were written.
    fn is_whole(&self, named: &Named, record: &Record) -> bool {
        let destination = self.destination(&named.stem);
        let spoilers =
            || destination.spoilers.iter().map(|&format| destination.spoiler_path(format));
        let is_intact = |(name, crc): (&String, &String)| {
            let path = spoilers().find(|path| path.ends_with(name));
            checksum_of(&path.unwrap_or_else(|| destination.path.with_file_name(name)))
                .is_ok_and(|now| now == *crc)
        };
        let code =
            self.rules(named).map(|rules| share_code::encode(self.job.settings().game, &rules));
        // A race's code has no seed, so only its spoiler tells.
        let is_same_seed = !self.batch.rules.race || self.begun_race(named, &destination).is_some();
        code.is_ok_and(|code| code == record.code)
            && is_same_seed
            && record.files.iter().all(is_intact)
    }

    fn make(&self, named: &Named) -> Result<Record> {
        let attempt = || {
            let destination = self.destination(&named.stem);
            let run = match self.begun_race(named, &destination) {
                Some(rules) => self.patcher.job(rules)?.run()?,
                None => self.job.run_seed(named.seed()?)?,
            };
            let mut seen = Vec::new();
            let mut watch = |path: &Path, file: &[u8]| seen.push((path.to_owned(), checksum(file)));
            let paths = self.save(&run, &destination, &mut watch)?;
            self.stale_spoilers
                .fetch_add(run.stale_spoilers(&destination.path, &paths).len(), Relaxed);
            let file = |path: &Path| {
                let known =
                    seen.iter().find(|(seen, _)| seen == path).map(|(_, sum)| Ok(sum.clone()));
                let name = path.file_name().unwrap_or_default().display().to_string();
                Ok((name, known.unwrap_or_else(|| checksum_of(path))?))
            };
            Ok(Record {
                files: paths.iter().map(|path| file(path)).collect::<Result<_>>()?,
                result: run.spoiler.result().to_string(),
                code: run.spoiler.code,
                words: run.spoiler.words,
                ..self.blank(named)
            })
        };
        // One seed must not take thousands of others with it.
        catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(|_| {
            Err(anyhow!("rgpatch met a fault of its own; please report this seed"))
        })
    }

    /// The rules and secret of a race's game whose spoiler an earlier run left.
    fn begun_race(&self, named: &Named, destination: &Destination) -> Option<Rules> {
        let wanted = self.batch.rules.race && !destination.force;
        let earlier =
            wanted.then(|| Spoiler::read(&destination.spoiler_path(SpoilerFormat::Json)))?.ok()?;
        let rules = Rules { secret: earlier.rules.secret, ..self.rules(named).ok()? };
        (earlier.rules == rules).then_some(rules)
    }

    fn save(&self, run: &Run, destination: &Destination, watch: Watch) -> Result<Vec<PathBuf>> {
        let Batch { dry_run, .. } = *self.batch;
        let Some(main) = self.spoiler_only else {
            return match dry_run {
                true => destination.check(self.patcher, run).map(|()| Vec::new()),
                false => destination.save_watched(self.patcher, run, watch),
            };
        };
        let inputs = destination.inputs.iter().chain(self.patcher.image().paths());
        let mut transaction = match dry_run {
            true => Transaction::dry_run(inputs, destination.force),
            false => Transaction::new(inputs, destination.force),
        };
        let others = destination.spoilers.iter().filter(|&&format| format != main);
        let others = others.map(|&format| (format, destination.spoiler_path(format)));
        for (format, path) in [(main, destination.path.clone())].into_iter().chain(others) {
            run.add_spoiler(format, &path, self.patcher, &mut transaction, watch)?;
        }
        transaction.commit()
    }
}
