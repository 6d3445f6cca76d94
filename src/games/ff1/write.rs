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

pub fn edits(rom: Rom, base: &World, plan: &Plan, route: &[Step], stamp: &Stamp) -> Result<Edits> {
    let mut edits = Edits::new();
    write_tables::write(rom, base, plan, &mut edits)?;
    for write in [write_formations::write, write_names::write, write_scripts::write] {
        write(rom, base, &plan.world, &mut edits)?;
    }
    dungeons::store::write(rom, plan, &mut edits)?;

    let mut linker = Linker::new();
    let with_book = spells::store::write(rom, base, &plan.world, &mut edits, &mut linker)?;
    hooks::add(rom, base, plan, stamp, &mut linker)?;
    gifts::add(rom, base, plan, route, &mut edits, &mut linker)?;
    pace::add(rom, plan, &mut linker)?;
    fixes::add(rom, base, plan, &mut linker)?;
    modes::add(Rom(&with_book), plan, stamp, &mut linker)?;
    contracts::write::add(Rom(&with_book), plan, &mut linker)?;

    // The run block and the seal end the main free range.
    let reserved = u16::try_from(stamp.run_block.len() + Edits::SEAL_LEN)
        .context("the run block is too large")?;
    let (start, len) = free_space::MAIN;
    let block = (start + usize::from(len.saturating_sub(reserved))).offset();
    edits.write(block as u64, &stamp.run_block, "the run block")?;
    edits.seal_at((block + stamp.run_block.len()) as u64)?;

    code::link(rom, linker, reserved, &mut edits).map_err(|error| {
        match error.downcast_ref::<GuardMismatch>() {
            Some(mismatch) => anyhow::anyhow!("{mismatch}; {}", hooks::way_around(mismatch.owner)),
            None => error,
        }
    })?;
    Ok(edits)
}
