//! Which seeds a batch makes, and what each one's files are called.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use sha2::{Digest, Sha256};

use super::seeds_file;
use crate::output::suits_windows;
use crate::rules::Seed;
use crate::text;

pub(super) const MAX_SEEDS: u64 = 1_000_000;
const MAX_FILE_BYTES: u64 = 32 << 20;

#[derive(Clone, Debug)]
pub struct Seeds {
    given: Given,
    /// Lines of a file that were passed over as headings, comments or repeats.
    pub skipped_lines: usize,
}

#[derive(Clone, Debug)]
enum Given {
    Range(RangeInclusive<u64>),
    List(Vec<BatchSeed>),
}

/// One seed as it was written, which may not be a valid one.
#[derive(Clone, Debug)]
pub(super) struct BatchSeed {
    pub text: String,
    /// What its files' names start with.
    pub stem: String,
    /// In the seeds file.
    pub line: Option<usize>,
}

impl BatchSeed {
    pub fn seed(&self) -> Result<Seed> {
        self.text.parse().map_err(|error: Error| match self.line {
            Some(line) => error.context(format!("line {line}")),
            None => error,
        })
    }
}

impl Seeds {
    /// Reads a list or a spreadsheet's table of seeds. Comments and repeats are passed over.
    pub fn read(path: &Path) -> Result<Self> {
        Self::from_lines(&text::read(path, MAX_FILE_BYTES)?)
            .with_context(|| format!("cannot use the seeds file {}", path.display()))
    }

    pub fn from_lines(lines: &str) -> Result<Self> {
        let (mut seen, mut stems) = (HashSet::new(), HashSet::new());
        let (cells, mut skipped_lines) = seeds_file::read(lines)?;
        let mut list = Vec::new();
        for (line, text) in cells {
            // One that is not a seed stays as it is, to fail in its turn.
            let text = &text.parse::<Seed>().map_or(text, String::from);
            if !seen.insert(text.clone()) {
                skipped_lines += 1;
                continue;
            }
            // Some file systems are blind to letter case.
            let is_free = is_portable(text) && stems.insert(text.to_ascii_lowercase());
            let stem = if is_free { text.to_owned() } else { escaped(text) };
            list.push(BatchSeed { text: text.to_owned(), stem, line: Some(line) });
        }
        ensure!(!list.is_empty(), "it holds no seed; write one on each line");
        Ok(Self { given: Given::List(list), skipped_lines })
    }

    pub(super) fn len(&self) -> usize {
        match &self.given {
            Given::Range(range) => (range.end() - range.start()) as usize + 1,
            Given::List(list) => list.len(),
        }
    }

    pub(super) fn get(&self, index: usize) -> BatchSeed {
        match &self.given {
            Given::Range(range) => {
                let text = (range.start() + index as u64).to_string();
                BatchSeed { stem: text.clone(), text, line: None }
            }
            Given::List(list) => list[index].clone(),
        }
    }
}

impl FromStr for Seeds {
    type Err = Error;

    /// `FIRST..LAST`, both included, or one number.
    fn from_str(text: &str) -> Result<Self> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let number = |text: &str| text.trim().parse::<u64>().ok();
        let (first, last) =
            number(first).zip(number(last.strip_prefix('=').unwrap_or(last))).context(
                "write a range of numbers such as 1..1000, or put other seeds in a --seeds-file",
            )?;
        ensure!(first <= last, "the range runs backwards; write {last}..{first}");
        ensure!(
            last - first < MAX_SEEDS,
            "a batch makes at most {MAX_SEEDS} seeds; split the range"
        );
        Ok(Self { given: Given::Range(first..=last), skipped_lines: 0 })
    }
}

/// Whether every file system takes `text` as the start of a name, and no other file has it.
fn is_portable(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let is_ours = lower == "manifest" || (lower.starts_with("manifest-") && lower.contains("-of-"));
    text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_. ".contains(letter))
        && suits_windows(text)
        && !(is_ours || lower.ends_with(".spoiler"))
}

/// What can be kept of `text`, then `~`, which no portable name has, and a hash of all of it.
fn escaped(text: &str) -> String {
    let kept = text
        .chars()
        .take(32)
        .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' });
    let hash = data_encoding::HEXLOWER.encode(&Sha256::digest(text)[..8]);
    format!("{}~{hash}", kept.collect::<String>())
}

/// One of several jobs that share a batch's seeds out between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    number: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// How many of `total` seeds are this shard's.
    pub(super) fn share_of(self, total: usize) -> usize {
        (self.number - 1..total).step_by(self.count).len()
    }

    /// The index among all seeds of this shard's `nth`.
    pub(super) fn index(self, nth: usize) -> usize {
        self.number - 1 + nth * self.count
    }

    /// Whether the seed at `index` among all is this shard's.
    pub(super) fn has(self, index: usize) -> bool {
        index % self.count == self.number - 1
    }

    /// Each shard has its own, so that their folders can be merged.
    pub(super) fn manifest_name(self) -> String {
        match self {
            Self::WHOLE => "manifest.json".to_owned(),
            Self { number, count } => format!("manifest-{number}-of-{count}.json"),
        }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split_once('/').and_then(|(number, count)| {
            Some(Self { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? })
        });
        let shard = parts.filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.context("write I/N with I from 1 to N, such as 1/4")
    }
}
