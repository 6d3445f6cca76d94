//! Turns a plan into edits: tables, new code, and the run block.

use anyhow::{Context, Result};

use super::code::{self, GuardMismatch};
use super::rom::Rom;
use super::{
    contracts, dungeons, fixes, free_space, gifts, hooks, modes, pace, spells, write_formations,
    write_names, write_scripts, write_tables,
};
use crate::games::link::Linker;
use crate::model::{Step, World};
use crate::output::Edits;
use crate::plan::{Plan, Stamp};

/// `hints` is the route that the game is to give hints from.
pub fn edits(
    rom: Rom,
    base: &World,
    plan: &Plan,
    hints: Option<&[Step]>,
    stamp: &Stamp,
) -> Result<Edits> {
    let mut edits = Edits::new();
    write_tables::write(rom, base, plan, &mut edits)?;
    for write in [write_formations::write, write_names::write, write_scripts::write] {
        write(rom, base, &plan.world, &mut edits)?;
    }
    dungeons::store::write(rom, plan, &mut edits)?;

    let mut program = Linker::new();
    let with_book = spells::store::write(rom, base, &plan.world, &mut edits, &mut program)?;
    hooks::add(rom, base, plan, stamp, &mut program)?;
    gifts::add(rom, base, plan, hints, &mut edits, &mut program)?;
    pace::add(rom, plan, &mut program)?;
    fixes::add(rom, base, plan, &mut program)?;
    modes::add(Rom(&with_book), plan, stamp, &mut program)?;
    contracts::write::add(Rom(&with_book), plan, &mut program)?;

    // The run block and the seal end the main free range.
    let reserved = u16::try_from(stamp.run_block.len() + Edits::SEAL_LEN)
        .context("the run block is too large")?;
    let (start, len) = free_space::MAIN;
    let block = (start + usize::from(len.saturating_sub(reserved))).offset();
    edits.write(block as u64, &stamp.run_block, "the run block")?;
    edits.seal_at((block + stamp.run_block.len()) as u64)?;

    code::link(rom, program, reserved, &mut edits).map_err(|error| {
        match error.downcast_ref::<GuardMismatch>() {
            Some(mismatch) => anyhow::anyhow!("{mismatch}; {}", hooks::way_around(mismatch.owner)),
            None => error,
        }
    })?;
    Ok(edits)
}
