//! The whole sets of rules that a form can start from.

use anyhow::Result;

use crate::pipeline::Patcher;
use crate::rules::{Mode, Rule, RuleSet, Rules};

/// A built-in rules file, or a mode with every other rule at its default.
pub struct Start {
    pub id: String,
    pub description: String,
    /// In their normal form.
    pub(super) rules: Rules,
}

impl Start {
    /// Those that this image takes, rules files first. `seeded` holds only a seed and packs.
    pub(super) fn all(patcher: &Patcher, seeded: &Rules) -> Result<Vec<Self>> {
        let (game, mut starts) = (patcher.features().game, Vec::new());
        let mut add = |id: &str, description: &str, rules| {
            if let Ok(job) = patcher.job(rules) {
                let rules = job.rules().clone();
                starts.push(Self { id: id.into(), description: description.into(), rules });
            }
        };
        for set in RuleSet::all(game) {
            let Rules { seed, packs, .. } = seeded.clone();
            add(set.id, set.description, Rules { seed, packs, ..set.rules()? });
        }
        for mode in Mode::all(game, &seeded.packs)? {
            let mut rules = seeded.clone();
            rules.set(Rule::Mode, &mode.id)?;
            add(&mode.id, &mode.description, rules);
        }
        Ok(starts)
    }

    /// These rules, with what `other` says of the seed and of a race.
    pub(super) fn seeded_as(&self, other: &Rules) -> Rules {
        let seed = other.seed.clone().or_else(|| self.rules.seed.clone());
        Rules { seed, race: other.race, ..self.rules.clone() }
    }
}
