//! The shape of a campaign: `patches/contracts/campaign.toml`, and what packs change in it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::campaign::{MOST_CONTRACTS, MOST_MARKETS, MOST_REFRESHES, NAME_LETTERS, TOP_LEVEL};
use super::rule::Command;
use super::words::{SHAPE_FILE, pack_files};
use crate::model::{Name, Scale};
use crate::rules::Pack;
use crate::script;
use crate::text::built_in;
use crate::text::unknown;

const FORMAT: u8 = 1;
const LONGEST_COUNTDOWN: u8 = 20;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Shape {
    format: u8,
    pub rounds: u8,
    pub refreshes: u8,
    pub first_level: u8,
    pub levels_per_region: u8,
    pub head_start: u8,
    pub most_head_start: u8,
    pub promotion_level: u8,
    pub one_chapter: u8,
    pub artifact_chance: Scale,
    pub spells: Vec<script::Name>,
    pub recruits: Vec<Name>,
    pub economy: Economy,
    pub risks: [Risk; 3],
    pub regions: Vec<RegionShape>,
    pub clauses: BTreeMap<Name, Clause>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Economy {
    pub coin: [u16; 2],
    pub exp_to_level: [u16; 2],
    pub purse: [u16; 2],
    pub recruit: Scale,
    pub refresh: Scale,
    pub rest: Scale,
    pub potion: Scale,
    pub weapon_or_body: Scale,
    pub other_armour: Scale,
    pub obeying: Scale,
    pub credit: Scale,
    pub credit_cap: Scale,
    pub boss_exp: Scale,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Risk {
    pub danger: Scale,
    pub coin: Scale,
    pub exp: Scale,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RegionShape {
    pub name: Name,
    pub backdrop: u8,
    /// Multiplies the danger of its routes.
    #[serde(default)]
    pub danger: Scale,
    /// Whether enemies that need water may be met.
    #[serde(default)]
    pub water: bool,
    pub clauses: Vec<Name>,
    pub bosses: Vec<Boss>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Boss {
    pub battle: script::Name,
    pub clause: Option<Name>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Clause {
    /// The least and the most. Absent: every round, or for a deadline what the battle should take.
    pub every: Option<[u8; 2]>,
    #[serde(default)]
    pub tests: Vec<ClauseTest>,
    pub toll: Option<Scale>,
    pub penalty: Option<Scale>,
}

/// A [`Test`](super::Test), with its place, command or amount still to be settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ClauseTest {
    AllStand,
    AllHealthy,
    Holds,
    Repeat,
    OneChanges,
    AllChange,
    OneUnused,
    Unused(Command),
    Used(Command),
    /// A share of the first enemy's HP.
    Harm(Scale),
}

impl Shape {
    pub fn load(packs: &[Pack]) -> Result<Self> {
        let built_in = built_in!("patches/contracts/campaign.toml");
        let mut files = pack_files(packs).filter(|(stem, _)| stem == SHAPE_FILE);
        let Some((_, file)) = files.next() else { return built_in.parse() };
        if let Some((_, other)) = files.next() {
            anyhow::bail!("{} and {} both shape the campaign; use one", file.name, other.name);
        }
        let mut table: toml::Table = built_in.load();
        for (key, new) in file.parse::<toml::Table>()? {
            match (table.get_mut(&key), new) {
                (Some(toml::Value::Table(old)), toml::Value::Table(new)) => old.extend(new),
                (_, new) => drop(table.insert(key, new)),
            }
        }
        let read = || -> Result<Self> {
            let shape: Self = table.try_into()?;
            shape.check()?;
            Ok(shape)
        };
        read().context(file.name)
    }

    pub fn clause(&self, id: &str) -> Result<&Clause> {
        self.clauses
            .get(id)
            .ok_or_else(|| unknown("clause", id, self.clauses.keys().map(|id| &**id)))
    }

    fn check(&self) -> Result<()> {
        ensure!(
            self.format == FORMAT,
            "format {} is not known; write format = {FORMAT}",
            self.format
        );
        let contracts: usize = self.regions.iter().map(|region| region.bosses.len()).sum();
        ensure!(
            (1..=MOST_CONTRACTS).contains(&contracts),
            "{contracts} bosses make {contracts} Contracts; give 1 to {MOST_CONTRACTS}"
        );
        let markets = contracts * (usize::from(self.rounds) + 1);
        ensure!(
            markets <= MOST_MARKETS,
            "{markets} Markets and Musters are over {MOST_MARKETS}; lower `rounds`"
        );
        ensure!(
            usize::from(self.refreshes) <= MOST_REFRESHES,
            "`refreshes` is at most {MOST_REFRESHES}"
        );
        let top = usize::from(self.first_level)
            + usize::from(self.levels_per_region) * self.regions.len();
        ensure!(
            self.first_level > 0 && top <= TOP_LEVEL.into(),
            "levels would run from {} to {top}; keep them within 1 to {TOP_LEVEL}",
            self.first_level
        );
        ensure!(self.one_chapter > 0, "`one-chapter` must keep at least one Contract");
        ensure!(self.recruits.len() >= 3, "give at least three names under `recruits`");
        for name in &self.recruits {
            ensure!(
                (1..=NAME_LETTERS).contains(&name.chars().count()),
                "a recruit's name has 1 to {NAME_LETTERS} letters, unlike {name:?}"
            );
        }
        for RegionShape { name, clauses, bosses, .. } in &self.regions {
            ensure!(
                !clauses.is_empty() && !bosses.is_empty(),
                "give {name} at least one clause and one boss"
            );
            for id in clauses.iter().chain(bosses.iter().flat_map(|boss| &boss.clause)) {
                self.clause(id)?;
            }
        }
        self.clauses
            .iter()
            .try_for_each(|(id, clause)| clause.check().with_context(|| format!("clause {id}")))
    }
}

impl Clause {
    fn check(&self) -> Result<()> {
        let [least, most] = self.every.unwrap_or([1, 1]);
        ensure!(
            1 <= least && least <= most && most <= LONGEST_COUNTDOWN,
            "write `every` as [least, most], within 1 to {LONGEST_COUNTDOWN}"
        );
        ensure!(self.tests.len() <= 2, "give it two tests at most");
        ensure!(
            self.toll.is_none() || self.tests == [ClauseTest::Holds],
            "a toll falls on the hero who holds a place, so it needs tests = [\"holds\"]"
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_shape_passes_the_checks_that_packs_must() {
        Shape::load(&[]).unwrap().check().unwrap();
    }
}
