//! Which of a race's games a hand-out folder has held, and what the new ones are called.
//!
//! A race belongs to its hand-out folder. A seed keeps its secret only if that folder holds its
//! game or lists it in the manifest. Any other seed is a new game, under a number that neither the
//! hand-out folder nor the spoiler folder has used.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::manifest::{self, Header, Record};
use super::{Batch, GAME_EXTENSIONS};
use crate::pipeline::SpoilerFormat;
use crate::pipeline::save::holds_game;
use crate::plan::ResultHash;
use crate::spoiler::Spoiler;

const PREFIX: &str = "race-";

pub(super) struct Race {
    /// One for each of the shard's seeds.
    pub heats: Vec<Heat>,
    /// The manifest's games of other seeds, by number. Players hold them, so they stay listed.
    pub others: BTreeMap<usize, Record>,
}

/// One game of a race.
#[derive(Clone, Copy)]
pub(super) struct Heat {
    pub number: usize,
    /// Its result hash, if an earlier run made it.
    pub issued: Option<ResultHash>,
}

/// A race's files are numbered, since their names must not give a seed away.
pub(super) fn name(number: usize) -> String {
    format!("{PREFIX}{number}")
}

fn number(name: &str) -> Option<usize> {
    name.strip_prefix(PREFIX)?.split('.').next()?.parse().ok().filter(|&number| number > 0)
}

fn numbered_files(folder: &Path) -> impl Iterator<Item = (usize, PathBuf)> + use<> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some((number(entry.file_name().to_str()?)?, entry.path())))
}

impl Race {
    /// The race that `batch` starts or resumes, if it is one. `code` is its share code.
    pub fn find(
        batch: &Batch,
        manifest: &Path,
        header: &Header,
        code: &str,
    ) -> Result<Option<Self>> {
        let (folder, force) = (&batch.destination.path, batch.destination.force);
        let shown = folder.display();
        let mut listed = manifest::earlier_games(manifest).take_while(|it| it.seed.is_none());
        let Some(spoiler_dir) = batch.destination.spoiler_dir.as_ref().filter(|_| batch.rules.race)
        else {
            ensure!(
                force || listed.next().is_none(),
                "{shown} holds a race; add --race to resume it, or give this batch another --out"
            );
            return Ok(None);
        };
        let mut listed: BTreeMap<_, _> =
            listed.filter_map(|record| Some((number(&record.name)?, record))).collect();
        let mut held: BTreeMap<_, _> = listed.keys().map(|&number| (number, Vec::new())).collect();
        for (number, path) in numbered_files(folder) {
            if GAME_EXTENSIONS.iter().any(|it| path.extension() == Some(it.as_ref())) {
                held.entry(number).or_default().push(path);
            }
        }
        let mut used: BTreeSet<_> = numbered_files(spoiler_dir).map(|(number, _)| number).collect();
        if force {
            used.retain(|number| !held.contains_key(number));
            held.clear();
            listed.clear();
        }

        let mut issued = HashMap::new();
        for (&number, games) in &held {
            let path =
                batch.destination(&name(number), header.format).spoiler_path(SpoilerFormat::Json);
            let record = listed.get(&number);
            let spoiler = Spoiler::read(&path).ok().filter(|spoiler| {
                record.is_some_and(|record| record.result == spoiler.result().to_string())
                    || games.iter().any(|game| holds_game(game, spoiler.result()))
            });
            let Some(spoiler) = spoiler else {
                // Another shard's spoilers may be on another machine.
                if record.is_none() && !batch.shard.has(number - 1) {
                    continue;
                }
                bail!(
                    "{shown} holds a race, and {} is not the spoiler of its game {}; give the --spoiler-dir that the race was made with, or another --out for a new race",
                    path.display(),
                    name(number)
                );
            };
            ensure!(
                spoiler.logic == header.logic,
                "{shown} holds a race of rgpatch {}, whose seeds give other games than this release's; `rgpatch apply` rebuilds each from its spoiler, and a new race needs another --out",
                spoiler.release
            );
            ensure!(
                spoiler.code == code,
                "{shown} holds a race under other rules; add --rules {} to resume it, or give another --out for a new race",
                path.display()
            );
            let heat = Heat { number, issued: Some(spoiler.result()) };
            issued.extend(spoiler.rules.seed.map(|seed| (String::from(seed), heat)));
        }
        ensure!(
            listed.is_empty() || !manifest::is_of_other_image(manifest, header),
            "{shown} holds a race that was made from another image; give that image to resume it, or another --out for a new race"
        );

        // Each shard numbers from its own share, so shards never take each other's names.
        let numbers = (0..).map(|nth| batch.shard.index(nth) + 1);
        let mut free = numbers.filter(|it| !used.contains(it) && !held.contains_key(it));
        let mut heats = Vec::new();
        for nth in 0..batch.count() {
            let earlier = issued.get(&batch.seeds.get(batch.shard.index(nth)).text).copied();
            let heat = earlier.or_else(|| Some(Heat { number: free.next()?, issued: None }));
            heats.push(heat.expect("numbers do not run out"));
            listed.remove(&heats[nth].number);
        }
        Ok(Some(Self { heats, others: listed }))
    }

    /// The names with the lowest and the highest number.
    pub fn ends(&self) -> Option<[String; 2]> {
        let numbers = || self.heats.iter().map(|heat| heat.number);
        Some([numbers().min()?, numbers().max()?].map(name))
    }
}
