//! `--pace fast`: less waiting, and the comforts that go with it. See `docs/pace.md`.

mod battle;
mod details;
mod field;
mod phrases;
mod summary;

use anyhow::Result;

use super::rom::Rom;
use crate::games::link::Linker;
use crate::plan::Plan;

/// Adds the objects of `patches/ff1/pace/` that the plan needs.
pub fn add(rom: Rom, plan: &Plan, linker: &mut Linker) -> Result<()> {
    battle::add(rom, &plan.settings, linker)?;
    field::add(rom, plan, linker)
}
