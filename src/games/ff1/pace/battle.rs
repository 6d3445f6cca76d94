//! Battles at the fast pace: `patches/ff1/pace/battle/`.

use anyhow::Result;

use super::super::code;
use super::super::rom::{Address, Rom};
use crate::games::link::Linker;
use crate::rules::{Knob, Pace, Settings};

const BATTLE: &str = "ff1/pace/battle/battle";

/// The routines that nothing reaches once [`BATTLE`] is in: first and last address.
const REPLACED: [(u32, u16); 14] = [
    // Reading the pad after a battle, and showing one level.
    (0x0B_9A06, 0x9A21),
    (0x0B_9D72, 0x9DDB),
    // Reading the pad, and repeating a held button in each menu.
    (0x0C_97C7, 0x97E8),
    (0x0C_9B7A, 0x9B96),
    (0x0C_9C5B, 0x9C77),
    (0x0C_9D4C, 0x9D67),
    // A hero's walk.
    (0x0C_9E1F, 0x9E42),
    // Sorting the party, around its entry.
    (0x0C_AC23, 0xAC95),
    (0x0C_AC97, 0xACE0),
    // Erasing a fiend.
    (0x0C_BC46, 0xBC81),
    // The pauses of the screen's shaking.
    (0x0F_F460, 0xF470),
    // Sending, drawing and undrawing boxes.
    (0x0F_F4AA, 0xF543),
    (0x0F_F64B, 0xF68F),
    // The command box.
    (0x0F_F703, 0xF71B),
];
const REPLACED_CRC32: u32 = 0x4B52_F836;

/// Adds the fast battles, and the one mend of theirs that `--fixes` has too.
pub fn add(rom: Rom, settings: &Settings, linker: &mut Linker) -> Result<()> {
    let fast = settings.pace == Pace::Fast;
    linker.define("battles_are_fast", fast);
    // Even at the fast pace, a hero can bring a level in hand from an older save.
    if fast || settings.fixes {
        linker.add("ff1/pace/battle/exp_to_next")?;
    }
    if fast {
        let ranges = REPLACED.map(|(first, last)| (Address(first), last - first as u16 + 1));
        code::reclaim(rom, linker, BATTLE, &ranges, REPLACED_CRC32)?;
        linker.add(BATTLE)?;
        linker.define("no_escape", settings.gate(Knob::NoEscape));
    }
    Ok(())
}
