//! Item descriptions: the amounts that they state, and a run's check words.

use std::collections::BTreeMap;

use anyhow::Result;

use super::exe::Exe;
use super::items::{Tables, Tier, text};
use super::layout::{Address, MEANINGS};
use crate::model::World;
use crate::output::Edits;
use crate::plan::ResultHash;
use crate::text::capitalised;

const LINE_BREAK: u8 = b'|';
const OWNER: &str = "an item description";

/// The descriptions that state a healing amount which `new` changes.
#[derive(Debug, Default)]
pub struct Descriptions {
    rewritten: BTreeMap<Address, Vec<u8>>,
    /// Items whose description has no room for the new amount.
    pub stale: Vec<u8>,
}

impl Descriptions {
    pub fn new(exe: &Exe, tables: &Tables, tiers: &[Tier], base: &World, new: &World) -> Self {
        let mut descriptions = Self::default();
        for (id, old, new) in new.remedies.changed_from(&base.remedies) {
            for &item in &tiers[usize::from(id.0)].items {
                let address = tables.items[usize::from(item)].description;
                let Some(text) = text(exe, address) else { continue };
                let Some(restated) = restate(text, old.amount, new.amount) else { continue };
                if restated.len() < room(exe, address, text.len()) {
                    descriptions.rewritten.insert(address, restated);
                } else {
                    descriptions.stale.push(item);
                }
            }
        }
        descriptions
    }

    /// Writes the descriptions, and points `tables` at the one with the check words.
    pub fn write(
        &self,
        exe: &Exe,
        result: ResultHash,
        tables: &mut Tables,
        edits: &mut Edits,
    ) -> Result<()> {
        for (&address, text) in &self.rewritten {
            edits.write(exe.edit_address(address)?, [text, &[0][..]].concat(), OWNER)?;
        }
        if let Some(old) = carrier_text(exe, tables) {
            let home = &MEANINGS.check_words;
            let description = &mut tables.items[usize::from(home.item)].description;
            let first_line = first_line(self.rewritten.get(description).map_or(old, Vec::as_slice));
            // Capitals are wide, and three words of them would overrun the window.
            let words = result.words().map(|word| capitalised(&word.to_ascii_lowercase()));
            let text = [first_line, &[LINE_BREAK], words.join(" ").as_bytes(), &[0]].concat();
            edits.write(exe.edit_address(home.address)?, text, "the check words")?;
            *description = home.address;
        }
        Ok(())
    }
}

/// The description that the check words are added to, if the disc has room for them.
pub fn carrier_text<'a>(exe: &'a Exe, tables: &Tables) -> Option<&'a [u8]> {
    /// Three words, two spaces, the line break, the terminator, and a longer amount.
    const ADDED_BYTES: usize = 3 * 6 + 2 + 1 + 1 + 3;
    let home = &MEANINGS.check_words;
    let is_free = exe.bytes(home.address, home.bytes).ok()?.iter().all(|&byte| byte == 0);
    let text = text(exe, tables.items[usize::from(home.item)].description)?;
    (is_free && first_line(text).len() + ADDED_BYTES <= home.bytes).then_some(text)
}

fn first_line(text: &[u8]) -> &[u8] {
    text.split(|&byte| byte == LINE_BREAK).next().unwrap_or(text)
}

/// `text` with the number `old` replaced, if it states it.
fn restate(text: &[u8], old: u32, new: u32) -> Option<Vec<u8>> {
    let (old, new) = (old.to_string(), new.to_string());
    let mut runs: Vec<_> = text.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
    *runs.iter_mut().find(|run| **run == old.as_bytes())? = new.as_bytes();
    Some(runs.concat())
}

/// The bytes that a string of `len` may use: its own, and the zeros that pad it to a whole word.
fn room(exe: &Exe, address: Address, len: usize) -> usize {
    let start = address.0 as usize;
    let padded = (start + len + 1).next_multiple_of(size_of::<u32>()) - start;
    let is_padded = start.is_multiple_of(size_of::<u32>())
        && exe.bytes(address, padded).is_ok_and(|bytes| bytes[len..].iter().all(|&byte| byte == 0));
    if is_padded { padded } else { len + 1 }
}

#[cfg(test)]
mod tests {
    use super::restate;

    #[test]
    fn only_the_whole_number_is_restated() {
        assert_eq!(restate(b"2000 or 200HP", 200, 75).unwrap(), b"2000 or 75HP");
        assert_eq!(restate(b"1200HP", 200, 75), None);
    }
}
