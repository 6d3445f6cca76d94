//! The fast pace outside battle.

use anyhow::Result;

use crate::games::ff1::code;
use crate::games::ff1::rom::{Address, Rom};
use crate::games::link::Program;

const TRANSITIONS: &str = "ff1/pace/field/transitions";
/// The cycling of colours, on either side of the entry point that now leads to a fade.
const COLOUR_CYCLING: [(Address, u16); 2] = [(Address(0x0F_D918), 46), (Address(0x0F_D949), 261)];
const COLOUR_CYCLING_CRC: u32 = 0x2A3A_6B3A;

pub fn add(rom: Rom, program: &mut Program) -> Result<()> {
    program.add(TRANSITIONS)?;
    code::reclaim(rom, program, TRANSITIONS, &COLOUR_CYCLING, COLOUR_CYCLING_CRC)?;
    program.add("ff1/pace/field/walking")
}
