//! Memory cards, and Legaia's saves on them.

pub(super) mod card;
mod state;

use anyhow::Result;
use itertools::Itertools;

pub use state::{Hero, HeroStats, MAX_STACK, PARTY, SaveSummary, Stack, State, gear_index};

use super::code_layout::CODE_LAYOUT;
use crate::games::SaveSlot;

/// Legaia's saves on a card, or `None` if `file` is no memory card.
///
/// A save's slot is its number in the game's list. Ironman runs each have a list of their own, so
/// if two saves share a number, all go by their block on the card.
pub fn list(file: &[u8]) -> Result<Option<Vec<SaveSlot>>> {
    let Some(files) = card::files(file)? else { return Ok(None) };
    let ours: Vec<_> =
        files.iter().filter_map(|file| Some((list_number(&file.name)?, file))).collect();
    let by_block = !ours.iter().map(|(number, _)| number).all_unique();
    let slots = ours.iter().map(|&(number, file)| {
        let state = State::from_block(file.block);
        SaveSlot {
            slot: if by_block { file.block_number } else { number },
            summary: state.as_ref().map_or_else(|_| file.name.clone(), State::describe),
            cycle: state.as_ref().map_or(0, State::cycle),
            damage: state.err().map(|error| error.to_string()),
            bytes: file.block.to_vec(),
        }
    });
    Ok(Some(slots.sorted_by_key(|slot| slot.slot).collect()))
}

/// From 1, for a name such as `BASCUS-94254PRO-00`.
fn list_number(name: &str) -> Option<u8> {
    let (_tag, digits) = name.strip_prefix(&CODE_LAYOUT.saves.product)?.split_once('-')?;
    digits.parse::<u8>().ok()?.checked_add(1)
}
