//! `--fixes`: mends the game's own bugs. See `docs/fixes.md`.

use anyhow::Result;

use super::code;
use super::limits::element::{POISON, STATUS};
use super::records::SpellRecord;
use super::rom::{Address, Rom};
use crate::games::link::Linker;
use crate::model::World;
use crate::plan::Plan;

const SPELLS: &str = "ff1/fixes/spells";
const OBJECTS: [&str; 4] = ["ff1/fixes/blows", SPELLS, "ff1/fixes/rounds", "ff1/fixes/party"];

/// The code that spells.asm cuts off, which makes room in the battle bank, and its CRC-32.
const UNUSED_CODE: [(Address, u16); 2] = [(Address(0x0C_B69F), 41), (Address(0x0C_B731), 38)];
const UNUSED_CODE_CRC: u32 = 0x8587_0409;
/// Holds `RTS` in a ROM that has the fixes.
const UNUSED_CODE_ENTRY: Address = Address(0x0C_B69E);
const RETURN: u8 = 0x60;

/// Ailments, and the element that the game's own enemies give a blow that causes them.
/// Death has none.
const TOUCH_ELEMENTS: [(u8, u8); 2] = [(STONE_OR_POISON, POISON), (LESSER_AILMENTS, STATUS)];
const STONE_OR_POISON: u8 = 0x06;
const LESSER_AILMENTS: u8 = 0xF8;

/// Adds the objects of `patches/ff1/fixes/`, if the plan has fixes on.
pub fn add(rom: Rom, base: &World, plan: &Plan, linker: &mut Linker) -> Result<()> {
    if !plan.settings.fixes {
        return Ok(());
    }
    code::reclaim(rom, linker, SPELLS, &UNUSED_CODE, UNUSED_CODE_CRC)?;
    for object in OBJECTS {
        linker.add(object)?;
    }
    if plan.world.spells == base.spells {
        linker.add("ff1/fixes/spell_records")?;
    }
    Ok(())
}

/// Does to the records of a ROM without the fixes what spell_records.asm would.
pub fn mend_spells(rom: Rom, records: &mut [SpellRecord]) {
    const LOK2: usize = 0x17;
    const HEL2: usize = 0x23;
    if rom.byte(UNUSED_CODE_ENTRY) == RETURN {
        return;
    }
    if records[LOK2].routine == 0x10 {
        records[LOK2].routine = 0x0E;
    }
    if records[HEL2].amount == 48 {
        records[HEL2].amount = 24;
    }
}

/// The element that armour must resist to ward off the ailments `touch` of a generated enemy.
pub fn touch_element(touch: u8) -> u8 {
    let mut elements = TOUCH_ELEMENTS.into_iter();
    elements.find(|(ailments, _)| touch & ailments != 0).map_or(0, |(_, element)| element)
}
