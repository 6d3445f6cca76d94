//! The enemizer: a new bestiary. A game whose table has classes gets new species in its enemy
//! slots; any other keeps its species and varies them.

mod bestiary;
mod change;
mod looks;
mod names;
mod perks;
mod profiles;
mod spells;
mod survey;
mod table;

use std::sync::Arc;

use anyhow::{Context as _, Result};

use super::{Pass, elites, formations};
use crate::model::{Scale, World};
use crate::rules::{Dial, Settings};
pub(super) use names::name_cost;
pub(super) use survey::{Side, Survey, is_protected};
pub(super) use table::{Danger, Effects, Habitat, Table};

/// The passes that share a game's enemizer table.
#[derive(Default)]
pub(super) struct Generators {
    /// The enemizer and the formation generator, which go before the randomizer's parts.
    pub first: Vec<Box<dyn Pass>>,
    /// Elites are picked from the battles that every other pass leaves.
    pub last: Option<Box<dyn Pass>>,
}

pub(super) fn generators(base: &World, settings: &Settings) -> Result<Generators> {
    let has_elites = settings.dial(Dial::EliteChance) != Scale::ZERO;
    let mut passes = Generators::default();
    if !(settings.enemizer || settings.formations || has_elites) {
        return Ok(passes);
    }
    let mut table = Table::parse(&base.limits).context("the built-in enemizer table is faulty")?;
    if has_elites {
        passes.last = Some(Box::new(elites::Elites::new(base, table.elite_mark.clone())));
    }
    let survey = table.take_survey(base).map(Arc::new);
    if settings.enemizer {
        passes.first.push(match &survey {
            Some(survey) => Box::new(bestiary::NewSpecies::new(base, survey.clone())),
            None => Box::new(profiles::Profiles::new(base, table.profiles, table.paces)),
        });
    }
    if settings.formations {
        passes.first.push(formations::pass(base, settings.intensity, survey));
    }
    Ok(passes)
}
