//! The fast pace outside battle.

use anyhow::Result;

use super::{details, summary};
use crate::games::ff1::code;
use crate::games::ff1::rom::{Address, Rom};
use crate::games::link::Linker;
use crate::plan::Plan;
use crate::rules::Pace;
use crate::script::Row;

const TRANSITIONS: &str = "ff1/pace/field/transitions";
/// The cycling of colours, on either side of the entry point that now leads to a fade.
const COLOUR_CYCLING: [(Address, u16); 2] = [(Address(0x0F_D918), 46), (Address(0x0F_D949), 261)];
const COLOUR_CYCLING_CRC: u32 = 0x2A3A_6B3A;

pub fn add(rom: Rom, plan: &Plan, linker: &mut Linker) -> Result<()> {
    let fast = plan.settings.pace == Pace::Fast;
    summary::place_check_words(fast, linker);
    let has_mode_shop = plan.program.rows().any(|row| matches!(row, Row::Shop { .. }));
    if has_mode_shop {
        linker.add(if fast { "ff1/pace/field/mode_shop" } else { "ff1/modes/shop" })?;
    }
    if !fast {
        return Ok(());
    }
    linker.add(TRANSITIONS)?;
    code::reclaim(rom, linker, TRANSITIONS, &COLOUR_CYCLING, COLOUR_CYCLING_CRC)?;
    summary::add(rom, plan, linker)?;
    // No mode enters a map.
    let has_maps = plan.program.mode.is_none();
    if has_maps {
        linker.add("ff1/pace/field/walking")?;
        linker.add("ff1/pace/field/shops")?;
    }
    if has_maps || has_mode_shop {
        details::add(rom, plan, linker)?;
    }
    Ok(())
}
