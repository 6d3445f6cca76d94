//! The 64 spells: where the ROM keeps them, `--shuffle spell-levels` and `--spellbook`.

mod book;
mod casters;
mod forms;
mod generate;
mod looks;
mod notes;
mod shuffle;
pub(super) mod store;

use anyhow::{Result, ensure};

use super::survey::Survey;
use crate::model::World;
use crate::passes::Pass;
use crate::rules::{Settings, Shuffle};
use crate::script::Program;
pub(super) use notes::notes;

/// The level of a party that has come to use each level of spells.
const PARTY_LEVELS: [u32; 8] = [2, 5, 8, 11, 15, 19, 23, 28];
/// How many levels sooner a generated book may teach a cure, revival or a way out.
const MOST_LEVELS_SOONER: usize = 2;

/// It must run after the enemizer and the formations, whose enemies it judges spells against.
pub(super) fn pass(
    base: &World,
    settings: &Settings,
    program: &Program,
) -> Result<Option<Box<dyn Pass>>> {
    if !settings.spellbook && !settings.shuffles(Shuffle::SpellLevels) {
        return Ok(None);
    }
    ensure!(
        !base.spells.is_empty(),
        "this hack has spells of its own making, which rgpatch cannot move or replace; leave out --spellbook and --shuffle spell-levels"
    );
    // A mode teaches a spell by its place in the book, and counts on revival being where it was.
    let essentials_move = program.mode.is_none();
    Ok(Some(if settings.spellbook {
        let survey = Survey::new(base, settings, Some(PARTY_LEVELS.to_vec()))?;
        let sooner = if essentials_move { MOST_LEVELS_SOONER } else { 0 };
        Box::new(generate::Spellbook { survey, sooner })
    } else {
        shuffle::pass(essentials_move)
    }))
}
