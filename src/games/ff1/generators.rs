//! Final Fantasy's own passes, in the order that they run.

use std::sync::Arc;

use anyhow::Result;

use super::rom::Rom;
use super::survey::Survey;
use super::{contracts, dungeons, enemizer, formations, spells};
use crate::model::World;
use crate::passes::{OwnPasses, elites};
use crate::rules::{Rules, Settings};
use crate::script::Program;

pub fn passes(
    rom: Rom,
    base: &World,
    rules: &Rules,
    settings: &Settings,
    program: &Program,
) -> Result<OwnPasses> {
    let mut own = OwnPasses::default();
    if settings.enemizer || settings.formations {
        let survey = Arc::new(Survey::new(base, settings, None)?);
        if settings.enemizer {
            own.before_parts.push(enemizer::pass(base, survey.clone()));
        }
        if settings.formations {
            own.before_parts.push(formations::pass(base, survey, settings.intensity));
        }
    }
    own.before_parts.extend(spells::pass(base, settings, program)?);
    if settings.dungeons {
        own.before_parts.push(dungeons::pass(rom)?);
    }
    own.after_parts.extend(elites::pass(base, settings, enemizer::mark_elites));
    if let Some(contracts) = contracts::generate::pass(base, rules, settings, program)? {
        own.before_scaling.push(contracts);
        own.shows_text = true;
    }
    Ok(own)
}
