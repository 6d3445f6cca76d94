//! `--pace fast`: less waiting, and the comforts that go with it. See `docs/pace.md`.

mod battle;
mod field;

use anyhow::Result;

use super::rom::Rom;
use crate::games::link::Program;
use crate::plan::Plan;
use crate::rules::Pace;

/// Adds the objects of `patches/ff1/pace/` that the plan needs.
pub fn add(rom: Rom, plan: &Plan, program: &mut Program) -> Result<()> {
    battle::add(rom, &plan.settings, program)?;
    if plan.settings.pace == Pace::Retail {
        return Ok(());
    }
    field::add(rom, program)
}
