//! Lines of dialogue, replaced where they stand.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::maps::{CHEST, SPECIAL, TILE_KINDS};
use super::rom::{Address, Rom};
use super::text::{self, LetterPairs};
use super::{at, code};
use crate::games::link::Linker;
use crate::output::Edits;

pub const LINE_COUNT: usize = 256;
pub const TALK_ARGUMENT_COUNT: usize = 4;
const OBJECT_COUNT: usize = 208;
const TILESET_COUNT: usize = 8;
/// With none of these bits in its first byte, a tile's second byte is a line, unless it is a chest.
const SILENT_TILE: u8 = 0xC2;
/// The linker's name for the bank of all dialogue and item names.
pub const SPACE: &str = "0A";

pub struct Dialogue<'a> {
    rom: Rom<'a>,
    pointers: [u16; LINE_COUNT],
    pub pairs: LetterPairs,
}

impl<'a> Dialogue<'a> {
    pub fn read(rom: Rom<'a>) -> Result<Self> {
        Ok(Self { rom, pointers: rom.read(at::DIALOGUE_POINTERS)?, pairs: LetterPairs::read(rom) })
    }

    /// Writes `words` over a line, and offers the rest of its bytes to the linker.
    pub fn replace(
        &self,
        id: u8,
        words: &str,
        edits: &mut Edits,
        linker: &mut Linker,
    ) -> Result<()> {
        let mut line = self.pairs.encode(words)?;
        line.push(text::END);
        let (start, len) = self.bytes_of(id);
        ensure!(
            line.len() <= len,
            "this hack's line of dialogue {id:02X} has no room for a new one; use the retail ROM, or {}",
            super::gifts::WAY_AROUND
        );
        self.rom.patch(edits, start, &line, "dialogue")?;
        linker.reclaim(code::region(start + line.len(), (len - line.len()) as u16));
        Ok(())
    }

    /// Offers the linker the lines that only `objects` say, who are to say something else.
    pub fn reclaim_lines_of(&self, objects: &[u8], linker: &mut Linker) {
        let arguments = self.rom.bytes(at::TALK_ARGUMENTS, OBJECT_COUNT * TALK_ARGUMENT_COUNT);
        let (mut theirs, mut others) = (BTreeSet::new(), BTreeSet::new());
        for (object, values) in (0..).zip(arguments.chunks(TALK_ARGUMENT_COUNT)) {
            // A townsperson's first argument is no line.
            if objects.contains(&object) { &mut theirs } else { &mut others }.extend(&values[1..]);
        }
        let tiles = self.rom.bytes(at::MAP_TILES, TILESET_COUNT * TILE_KINDS * 2).chunks(2);
        let speaks = |tile: &&[u8]| tile[0] & SILENT_TILE == 0 && tile[0] & SPECIAL != CHEST;
        others.extend(tiles.filter(speaks).map(|tile| tile[1]));
        for &id in theirs.difference(&others) {
            let (start, len) = self.bytes_of(id);
            linker.reclaim(code::region(start, len as u16));
        }
    }

    /// Where a line starts, and how many bytes are its alone.
    fn bytes_of(&self, id: u8) -> (Address, usize) {
        let pointer = self.pointers[usize::from(id)];
        let start = at::DIALOGUE_POINTERS.with_cpu(pointer);
        let rest = self.rom.bytes(start, at::SPARE_DIALOGUE.0.cpu().saturating_sub(pointer).into());
        let len = rest.iter().position(|&code| code == text::END).map_or(0, |end| end + 1);
        let within = |other: &&u16| usize::from(other.wrapping_sub(pointer)) < len;
        let is_own =
            pointer >= at::DIALOGUE.cpu() && self.pointers.iter().filter(within).count() == 1;
        (start, if is_own { len } else { 0 })
    }
}
