//! A batch's manifest, and the journal that it is made from.
//!
//! Both are a header line and then one line a seed, so either tells a later run what is done.
//! Seeds enter the journal as they finish; the manifest lists them in order. Neither is ever in
//! memory.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use crc_fast::{CrcAlgorithm, Digest};
use serde::{Deserialize, Serialize};

use super::Tally;
use crate::output::{Occupied, Transaction};
use crate::random::fnv1a;
use crate::rules::GameId;

const FORMAT_VERSION: u16 = 1;
/// A line holds a share code, and nothing else that is long.
const MAX_LINE_BYTES: u64 = 128 << 10;

/// What all of a batch's seeds have in common, apart from the rules, which are in each code.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Header<'a> {
    pub release: &'a str,
    pub logic: u16,
    pub game: GameId,
    pub image_crc32: String,
    pub format: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_block_check: bool,
    pub spoilers: Vec<&'a str>,
}

/// One seed of a batch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// What its files' names start with.
    pub name: String,
    /// Absent in a race.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub code: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub result: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub words: String,
    /// The CRC-64/XZ of each file, by its name.
    #[serde(skip_serializing_if = "indexmap::IndexMap::is_empty")]
    pub files: indexmap::IndexMap<String, String>,
    /// Why it was not made. The manifest is handed out, so there it names no path and no race's seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// Not CRC-32: a BPS patch ends in its own, so that is the same for all of them.
const FILE_CRC: CrcAlgorithm = CrcAlgorithm::Crc64Xz;

pub(super) fn checksum(bytes: &[u8]) -> String {
    format!("{:016x}", crc_fast::checksum(FILE_CRC, bytes))
}

pub(super) fn checksum_of(path: &Path) -> Result<String> {
    let mut crc = Digest::new(FILE_CRC);
    std::io::copy(&mut BufReader::with_capacity(64 << 10, File::open(path)?), &mut crc)?;
    Ok(format!("{:016x}", crc.finalize()))
}

pub(super) struct Journal {
    manifest: PathBuf,
    header: String,
    /// Locked, so that two batches never share a manifest.
    file: File,
    len: u64,
    /// Where earlier runs' latest line for each name starts, by the name's hash.
    earlier: HashMap<u64, u64>,
    /// The place in the manifest of each of this run's seeds, and where its line starts.
    lines: Vec<(usize, u64)>,
    /// The games that the old manifest lists and this run has not, by their names' hashes.
    unlisted: HashMap<u64, u64>,
    /// Whether a game that the old manifest lists has been replaced by another.
    is_outdated: bool,
}

impl Record {
    fn name_hash(&self) -> u64 {
        fnv1a(self.name.as_bytes())
    }

    fn game_hash(&self) -> u64 {
        fnv1a(self.code.as_bytes()) ^ fnv1a(self.result.as_bytes())
    }
}

/// The games that a manifest or a journal lists as made.
fn read(path: &Path) -> impl Iterator<Item = Record> + use<> {
    let mut reader = File::open(path).ok().map(BufReader::new);
    let lines = std::iter::from_fn(move || next_line(reader.as_mut()?));
    lines.filter_map(|line| parse(&line)).filter(|record| record.error.is_none())
}

/// The games that earlier runs made for this manifest, finished or not.
pub(super) fn earlier_games(manifest: &Path) -> impl Iterator<Item = Record> + use<> {
    read(manifest).chain(read(&journal_of(manifest)))
}

/// Whether an earlier run for this manifest had another image than `header`'s.
pub(super) fn is_of_other_image(manifest: &Path, header: &Header) -> bool {
    let headers = [manifest.to_owned(), journal_of(manifest)].into_iter();
    let mut headers =
        headers.filter_map(|path| next_line(&mut BufReader::new(File::open(path).ok()?)));
    headers.any(|line| !String::from_utf8_lossy(&line).contains(&header.image_crc32))
}

fn journal_of(manifest: &Path) -> PathBuf {
    manifest
        .with_file_name(format!(".{}.journal", manifest.file_name().unwrap_or_default().display()))
}

fn next_line(reader: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    reader.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
    line.ends_with(b"\n").then_some(line)
}

fn parse(line: &[u8]) -> Option<Record> {
    let line = line.trim_ascii_end();
    serde_json::from_slice(line.strip_suffix(b",").unwrap_or(line)).ok()
}

fn last_line(seal: &Digest) -> String {
    format!("],\"seal\":\"{:016x}\"}}\n", seal.finalize())
}

/// Whether the file is a manifest exactly as rgpatch wrote it.
fn is_unedited(path: &Path) -> bool {
    let Ok(mut reader) = File::open(path).map(BufReader::new) else { return false };
    let mut seal = Digest::new(CrcAlgorithm::Crc64Nvme);
    while let Some(line) = next_line(&mut reader) {
        if line.starts_with(b"]") {
            let is_all = reader.fill_buf().is_ok_and(<[u8]>::is_empty);
            return is_all && line == last_line(&seal).as_bytes();
        }
        seal.update(&line);
    }
    false
}

impl Journal {
    /// Refuses to replace a file that is not a manifest of ours.
    pub fn check(manifest: &Path, force: bool) -> Result<()> {
        let cause =
            format!("{} exists and is not a manifest as rgpatch wrote it", manifest.display());
        ensure!(
            force
                || manifest.symlink_metadata().is_err()
                || (manifest.is_file() && is_unedited(manifest)),
            Occupied { cause }
        );
        Ok(())
    }

    /// Takes up what an earlier run with the same header left, unless `force` says to start anew.
    pub fn open(manifest: PathBuf, header: &Header, force: bool) -> Result<Self> {
        let shown = manifest.display();
        let fields = serde_json::to_string(header)?;
        let header = format!(
            "{{\"rgpatch-manifest\":{FORMAT_VERSION},{},\"seeds\":[\n",
            &fields[1..fields.len() - 1]
        );
        let path = journal_of(&manifest);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.with_context(|| {
            format!("cannot write {}; choose a folder that can be written to", path.display())
        })?;
        ensure!(
            !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)),
            "another batch is writing {shown}; wait for it, or give this one its own --shard"
        );
        let unlisted = read(&manifest).map(|it| (it.name_hash(), it.game_hash())).collect();
        let mut journal = Self {
            manifest,
            header,
            file,
            len: 0,
            earlier: HashMap::new(),
            lines: Vec::new(),
            unlisted,
            is_outdated: false,
        };
        if force || !journal.index()? {
            journal.file.set_len(0)?;
            journal.file.rewind()?;
            let old = File::open(&journal.manifest).ok().filter(|_| !force);
            old.map(|mut old| std::io::copy(&mut old, &mut journal.file)).transpose()?;
            if !journal.index()? {
                journal.append(journal.header.clone().as_bytes())?;
            }
        }
        // A kill may have left half a line.
        journal.file.set_len(journal.len)?;
        Ok(journal)
    }

    /// Notes where the lines that the file holds start. False if it is another batch's.
    fn index(&mut self) -> Result<bool> {
        self.file.rewind()?;
        let mut reader = BufReader::new(&self.file);
        if next_line(&mut reader).as_deref() != Some(self.header.as_bytes()) {
            return Ok(false);
        }
        self.len = self.header.len() as u64;
        while let Some((line, record)) =
            next_line(&mut reader).and_then(|line| Some((line.len(), parse(&line)?)))
        {
            self.earlier.insert(record.name_hash(), self.len);
            self.len += line as u64;
        }
        Ok(true)
    }

    fn append(&mut self, line: &[u8]) -> Result<()> {
        let written =
            self.file.seek(SeekFrom::Start(self.len)).and_then(|_| self.file.write_all(line));
        written.with_context(|| format!("cannot write {}", self.manifest.display()))?;
        self.len += line.len() as u64;
        Ok(())
    }

    fn line_at(&self, start: u64) -> Option<Vec<u8>> {
        (&self.file).seek(SeekFrom::Start(start)).ok()?;
        next_line(&mut BufReader::with_capacity(1 << 10, &self.file))
    }

    /// What an earlier run made under this name.
    pub fn earlier(&self, name: &str) -> Option<Record> {
        parse(&self.line_at(*self.earlier.get(&fnv1a(name.as_bytes()))?)?)
    }

    /// Records a seed. The manifest lists the seeds by rising `place`.
    pub fn add(&mut self, place: usize, record: &Record) -> Result<()> {
        self.lines.push((place, self.len));
        let listed = self.unlisted.remove(&record.name_hash()).filter(|_| record.error.is_none());
        self.is_outdated |= listed.is_some_and(|game| game != record.game_hash());
        self.append((serde_json::to_string(record)? + "\n").as_bytes())
    }

    /// Puts the manifest in its place, whole, and removes the journal. A run in which a seed failed
    /// leaves the old manifest as it is, unless that now gives a game's check words wrongly.
    pub fn finish(mut self, tally: &mut Tally) -> Result<()> {
        if tally.failed == 0 || self.is_outdated || !self.manifest.exists() {
            self.lines.sort_unstable();
            let mut transaction = Transaction::new([] as [&Path; 0], true);
            transaction.add_streamed(&self.manifest, |out| self.write_manifest(out))?;
            tally.manifest = transaction.commit()?.pop();
            tally.unlisted = self.unlisted.len();
        }
        let _ = fs::remove_file(journal_of(&self.manifest));
        Ok(())
    }

    fn write_manifest(&self, out: &mut dyn Write) -> Result<()> {
        let mut seal = Digest::new(CrcAlgorithm::Crc64Nvme);
        let mut write = |line: &[u8]| {
            seal.update(line);
            out.write_all(line)
        };
        write(self.header.as_bytes())?;
        for (number, &(_, start)) in (1..).zip(&self.lines) {
            let mut line = self.line_at(start).context("the journal was changed meanwhile")?;
            if number < self.lines.len() {
                line.insert(line.len() - 1, b',');
            }
            write(&line)?;
        }
        Ok(out.write_all(last_line(&seal).as_bytes())?)
    }
}
