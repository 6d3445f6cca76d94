//! `--fixes`: mends the game's own bugs. See `docs/fixes.md`.

use anyhow::Result;

use super::code;
use super::rom::{Address, Rom};
use crate::games::link::Program;
use crate::plan::Plan;

const SPELLS: &str = "ff1/fixes/spells";
const OBJECTS: [&str; 4] = ["ff1/fixes/blows", SPELLS, "ff1/fixes/rounds", "ff1/fixes/party"];

/// The code that spells.asm cuts off, which makes room in the battle bank, and its CRC-32.
const UNUSED_CODE: [(Address, u16); 2] = [(Address(0x0C_B69F), 41), (Address(0x0C_B731), 38)];
const UNUSED_CODE_CRC: u32 = 0x8587_0409;

/// Ailments, and the element that the game's own enemies give a blow that causes them.
/// Death has none.
const TOUCH_ELEMENTS: [(u8, u8); 2] = [(STONE_OR_POISON, POISON), (LESSER_AILMENTS, STATUS)];
const STONE_OR_POISON: u8 = 0x06;
const LESSER_AILMENTS: u8 = 0xF8;
const STATUS: u8 = 0x01;
const POISON: u8 = 0x02;

/// Adds the objects of `patches/ff1/fixes/`, if the plan has fixes on.
pub fn add(rom: Rom, plan: &Plan, program: &mut Program) -> Result<()> {
    if !plan.settings.fixes {
        return Ok(());
    }
    code::reclaim(rom, program, SPELLS, &UNUSED_CODE, UNUSED_CODE_CRC)?;
    for object in OBJECTS {
        program.add(object)?;
    }
    Ok(())
}

/// The element that armour must resist to ward off the ailments `touch` of a generated enemy.
pub fn touch_element(touch: u8) -> u8 {
    let mut elements = TOUCH_ELEMENTS.into_iter();
    elements.find(|(ailments, _)| touch & ailments != 0).map_or(0, |(_, element)| element)
}
