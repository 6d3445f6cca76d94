//! Runs jobs in the working folder and collects their figures.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail};

use crate::jobs::Job;

#[derive(Clone, Default)]
pub struct Figures {
    seconds: Vec<f64>,
    pub peak_bytes: Option<u64>,
    pub largest_output: u64,
    pub error: Option<String>,
}

impl Figures {
    pub fn median(&self) -> f64 {
        let mut seconds = self.seconds.clone();
        seconds.sort_by(f64::total_cmp);
        seconds.get(seconds.len() / 2).copied().unwrap_or(f64::NAN)
    }
}

pub struct Bench<'a> {
    folder: &'a Path,
    rgpatch: PathBuf,
    peer: Option<PathBuf>,
    has_gnu_time: bool,
}

impl<'a> Bench<'a> {
    pub fn new(folder: &'a Path, rgpatch: PathBuf, peer: Option<PathBuf>) -> Self {
        let has_gnu_time =
            Command::new("time").arg("--version").output().is_ok_and(|it| it.status.success());
        Self { folder, rgpatch, peer, has_gnu_time }
    }

    /// Runs a line that makes an input.
    pub fn prepare(&self, line: &str) -> Result<()> {
        self.run(&self.words(line, 1)?).map(drop).with_context(|| line.to_owned())
    }

    /// Waits for the inputs to reach the disk, so that their writing is not timed.
    pub fn settle(&self) -> Result<()> {
        for entry in fs::read_dir(self.folder)? {
            let path = entry?.path();
            if path.is_file() {
                fs::File::options().append(true).open(path)?.sync_all()?;
            }
        }
        Ok(())
    }

    /// The first round also measures memory, in runs of their own, which warm the cache too.
    pub fn round(&self, jobs: &[Job], figures: &mut [Figures], is_first: bool) -> Result<()> {
        let out = self.folder.join("out");
        for (job, figures) in jobs.iter().zip(figures) {
            let runs = job.repeats.max(is_first.into()) + u32::from(is_first);
            for run in 0..runs {
                fs::create_dir(&out)?;
                let words = self.words(&job.line, job.seeds)?;
                let outcome = if is_first && run == 0 {
                    self.peak(words).map(|peak| figures.peak_bytes = peak)
                } else {
                    self.run(&words).map(|seconds| figures.seconds.push(seconds))
                };
                if let Err(error) = outcome {
                    figures.error = Some(format!("{error:#}"));
                }
                figures.largest_output = figures.largest_output.max(self.put_away(&out)?);
            }
        }
        Ok(())
    }

    /// Empties a run's files and gives the largest size. They are deleted only at the end: ext4 can
    /// take longer over a new file after many deletions than `cp` takes over a ROM.
    fn put_away(&self, out: &Path) -> Result<u64> {
        let mut largest = 0;
        for entry in fs::read_dir(out)? {
            let file = fs::File::options().write(true).open(entry?.path())?;
            largest = largest.max(file.metadata()?.len());
            file.set_len(0)?;
        }
        let done = self.folder.join("done");
        fs::create_dir_all(&done)?;
        fs::rename(out, done.join(getrandom::u64()?.to_string()))?;
        Ok(largest)
    }

    fn words(&self, line: &str, seeds: u32) -> Result<Vec<OsString>> {
        let seed = u64::from(getrandom::u32()?);
        let word = |word| match (word, &self.peer) {
            ("rgpatch", _) => self.rgpatch.clone().into(),
            ("legaia-patcher", Some(peer)) => peer.clone().into(),
            ("{seed}", _) => seed.to_string().into(),
            ("{seeds}", _) => format!("{seed}..{}", seed + u64::from(seeds) - 1).into(),
            _ => OsString::from(word),
        };
        Ok(line.split_whitespace().map(word).collect())
    }

    /// The seconds from a command's start to its exit.
    fn run(&self, words: &[OsString]) -> Result<f64> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(self.folder).stdout(Stdio::null());
        let started = Instant::now();
        let output =
            command.output().with_context(|| format!("cannot run {}", words[0].display()))?;
        let seconds = started.elapsed().as_secs_f64();
        let found_differences = words.contains(&"diff".into()) && output.status.code() == Some(1);
        if !output.status.success() && !found_differences {
            bail!(
                "{}",
                String::from_utf8_lossy(&output.stderr).lines().last().unwrap_or("no message")
            );
        }
        Ok(seconds)
    }

    fn peak(&self, mut words: Vec<OsString>) -> Result<Option<u64>> {
        const REPORT: &str = "out/peak";
        if !self.has_gnu_time {
            return self.run(&words).map(|_| None);
        }
        words.splice(
            0..0,
            ["time", "--quiet", "--format=%M", "--output", REPORT].map(OsString::from),
        );
        self.run(&words)?;
        let kibibytes: u64 = fs::read_to_string(self.folder.join(REPORT))?.trim().parse()?;
        Ok(Some(kibibytes * 1024))
    }
}
