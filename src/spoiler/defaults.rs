//! What the rules that a run left out meant when it was made.
//!
//! In memory, a rule that is left out has this release's default. A stored file says what that
//! default was, so that a new part or a new default changes no run that was made before it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{DefaultValue, GameId, Rule, Rules};
use crate::{games, text};

const KEEP: &str = "keep";

/// What each rule that `rules` leaves out stood for, spelled as for its flag. A rule that is in
/// neither was at rest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Defaults(BTreeMap<String, String>);

impl Defaults {
    /// What this release takes the gaps in `rules` to mean.
    pub fn of(rules: &Rules, game: GameId) -> Self {
        let mut defaults = BTreeMap::new();
        if let Ok(back_end) = games::back_end(game) {
            // A race has a seed even where its rules are stored without one.
            if rules.parts.is_none() && (rules.seed.is_some() || rules.race) {
                defaults.insert(Rule::Parts.to_string(), back_end.features.parts.iter().join(","));
            }
            if rules.new_game_plus.as_ref().is_some_and(|carry| carry.keep.is_none()) {
                defaults.insert(KEEP.to_owned(), back_end.features.keeps.iter().join(","));
            }
        }
        let varies = |rule: Rule| matches!(rule.declaration().default, DefaultValue::SeededOr(..));
        for &rule in Rule::ALL.iter().filter(|&&rule| varies(rule) && rules.get(rule).is_empty()) {
            defaults.extend(rules.default_of(rule, game).map(|it| (rule.to_string(), it.into())));
        }
        Self(defaults)
    }

    /// Writes into `rules` each of these defaults that this release no longer has.
    pub fn pin(&self, rules: &mut Rules, game: GameId) -> Result<()> {
        for name in self.0.keys().filter(|name| *name != KEEP) {
            name.parse::<Rule>().context("defaults")?;
        }
        for (name, today) in Self::of(rules, game).0 {
            let rule = name.parse::<Rule>().ok();
            let then = self.0.get(&name).map(String::as_str).or_else(|| rule?.at_rest());
            let Some(then) = then.filter(|&then| then != today) else { continue };
            let pinned = match (rule, &mut rules.new_game_plus) {
                (None, Some(carry)) => text::list(then).map(|keep| carry.keep = Some(keep)),
                _ => rule.map_or(Ok(()), |rule| rules.set(rule, then)),
            };
            pinned.with_context(|| format!("defaults.{name}"))?;
        }
        Ok(())
    }
}
