//! `requires`: conditions that are settled when the game is patched.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::rules::{DEFAULT_MODE, GameId, Settings};
use crate::text::unknown;

/// A test of one number against another.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumString,
)]
pub enum Comparison {
    #[serde(rename = "==")]
    #[strum(serialize = "==")]
    Equal,
    #[serde(rename = "!=")]
    #[strum(serialize = "!=")]
    NotEqual,
    #[serde(rename = "<")]
    #[strum(serialize = "<")]
    Below,
    #[serde(rename = "<=")]
    #[strum(serialize = "<=")]
    AtMost,
    #[serde(rename = ">")]
    #[strum(serialize = ">")]
    Above,
    #[serde(rename = ">=")]
    #[strum(serialize = ">=")]
    AtLeast,
}

impl Comparison {
    /// Whether a left side that orders so against the right side passes.
    pub fn accepts(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Below => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Above => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

/// The value of every name that a condition can use; a flag is 0 or 1.
pub(super) struct RunFacts(BTreeMap<String, u32>);

impl RunFacts {
    pub(super) fn of(mode: &str, settings: &Settings) -> Self {
        let cycle = settings.carried.map_or(0, |carried| carried.cycle.into());
        let run = [
            ("hard", settings.hard.into()),
            ("ironman", settings.ironman.into()),
            ("hardcore", settings.hardcore.into()),
            ("randomizer", settings.randomizes().into()),
            ("ng_plus", (cycle > 0).into()),
            ("ng_plus_cycle", cycle),
            ("story", (mode == DEFAULT_MODE).into()),
            ("contracts", (mode == "contracts").into()),
        ];
        let run = run.map(|(name, value)| (format!("run.{name}"), value));
        let games =
            GameId::ALL.iter().map(|&id| (format!("game.{id}"), (id == settings.game).into()));
        let modifiers = settings.modifiers.slots().iter().map(|slot| {
            // A pack's clone of a built-in modifier turns on its hook, and must count as that modifier.
            let is_on = slot.active || settings.hooks.keys().any(|hook| hook.name() == slot.id);
            (format!("modifier.{}", slot.id), is_on.into())
        });
        Self(run.into_iter().chain(games).chain(modifiers).collect())
    }

    /// Whether every condition holds. All are checked, so that a typo shows in any run.
    pub(super) fn all_hold(&self, conditions: &[String]) -> Result<bool> {
        for condition in conditions.iter().filter(|text| text.contains("game.")) {
            // What follows may name a modifier that only the other game has.
            if !self.holds(condition)? {
                return Ok(false);
            }
        }
        conditions.iter().try_fold(true, |all, text| Ok(self.holds(text)? && all))
    }

    fn holds(&self, condition: &str) -> Result<bool> {
        let condition = condition.trim();
        let is_operator = |c| "=!<>".contains(c);
        if let Some(name) = condition.strip_prefix('!') {
            return Ok(self.value(name)? == 0);
        }
        let Some(at) = condition.find(is_operator) else {
            return Ok(self.value(condition)? != 0);
        };
        let (name, test) = condition.split_at(at);
        let number = test.trim_start_matches(is_operator);
        let Ok(comparison) = test[..test.len() - number.len()].parse::<Comparison>() else {
            bail!("`{condition}` has no valid comparison; use ==, !=, <, <=, > or >=");
        };
        let number = number.trim().parse::<u32>();
        let number = number.with_context(|| format!("`{condition}` must end in a whole number"))?;
        Ok(comparison.accepts(self.value(name)?.cmp(&number)))
    }

    fn value(&self, name: &str) -> Result<u32> {
        let (name, names) = (name.trim(), self.0.keys().map(String::as_str));
        self.0.get(name).copied().ok_or_else(|| unknown("condition", name, names))
    }
}
