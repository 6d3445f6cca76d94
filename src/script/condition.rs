//! `requires`: conditions that are settled when the game is patched.

use anyhow::{Context, Result, bail};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::Request;
use crate::text::unknown;

/// The facts about a run that rows can require.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunFlags {
    /// The preset is `hard` or `nightmare`.
    pub hard: bool,
    pub ironman: bool,
    pub hardcore: bool,
    pub randomizer: bool,
    /// Zero on a first run.
    pub ng_plus_cycle: u32,
}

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
pub(super) struct Facts(Vec<(String, u32)>);

impl Facts {
    pub(super) fn of(request: &Request<'_>) -> Self {
        let flags = request.flags;
        let run = [
            ("run.hard", flags.hard.into()),
            ("run.ironman", (flags.ironman || flags.hardcore).into()),
            ("run.hardcore", flags.hardcore.into()),
            ("run.randomizer", flags.randomizer.into()),
            ("run.ng_plus", (flags.ng_plus_cycle > 0).into()),
            ("run.ng_plus_cycle", flags.ng_plus_cycle),
            ("run.story", (request.mode == super::STORY).into()),
            ("run.contracts", (request.mode == "contracts").into()),
        ];
        let run = run.map(|(name, value)| (name.to_owned(), value));
        let games =
            super::library::games().map(|id| (format!("game.{id}"), (id == request.game).into()));
        let modifiers = request.modifiers.iter();
        let modifiers = modifiers.map(|(id, on)| (format!("modifier.{id}"), (*on).into()));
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

    /// A caller that lists no modifiers has none on, and no names to check against.
    fn knows_modifiers(&self) -> bool {
        self.0.iter().any(|(name, _)| name.starts_with("modifier."))
    }

    fn value(&self, name: &str) -> Result<u32> {
        let name = name.trim();
        let found = self.0.iter().find(|(known, _)| known == name);
        if found.is_none() && name.starts_with("modifier.") && !self.knows_modifiers() {
            return Ok(0);
        }
        let names = self.0.iter().map(|(known, _)| known.as_str());
        found.map(|(_, value)| *value).ok_or_else(|| unknown("condition", name, names))
    }
}
