//! Writes the enemies' names. They share one pool, so a change to any lays out all again.

use anyhow::{Context, Result, ensure};

use super::records::ENEMY_COUNT;
use super::rom::Rom;
use super::{at, limits, text};
use crate::binary::encode;
use crate::model::World;
use crate::output::Edits;

const LETTERS: usize = limits::NAME_LETTERS as usize;

pub fn write(rom: Rom, base: &World, world: &World, edits: &mut Edits) -> Result<()> {
    if world.enemies.iter().all(|(id, enemy)| enemy.name == base.enemies[id].name) {
        return Ok(());
    }
    let mut pointers: [u16; ENEMY_COUNT] = rom.read(at::ENEMY_NAME_POINTERS)?;
    let mut names = Vec::with_capacity(ENEMY_COUNT);
    for (id, enemy) in world.enemies.iter() {
        let (index, name) = (usize::from(id.0), &enemy.name);
        let mut codes = if *name == base.enemies[id].name {
            // As stored, since a hack's name may hold tiles that have no letter.
            let stored = rom.bytes(at::ENEMY_NAMES.with_cpu(pointers[index]), LETTERS);
            let codes = stored.split(|&code| code == text::END).next().unwrap_or_default();
            let padding = codes.iter().rev().take_while(|&&code| code == text::SPACE).count();
            codes[..codes.len() - padding].to_vec()
        } else {
            let codes = text::encode(name).with_context(|| format!("naming enemy {id}"))?;
            ensure!(
                (1..=LETTERS).contains(&codes.len()) && !name.ends_with(' '),
                "the name {name:?} must have 1 to {LETTERS} letters, and no space at its end"
            );
            codes
        };
        // The game stops after the last letter that it has room for.
        if codes.len() < LETTERS {
            codes.push(text::END);
        }
        codes.reverse();
        names.push((codes, index));
    }
    // Spelled backwards and sorted, a name comes right after a longer one that it ends.
    names.sort_unstable_by(|a, b| b.cmp(a));
    let mut pool = Vec::with_capacity(limits::NAME_BYTES.into());
    let mut last: &[u8] = &[];
    for (backwards, index) in &names {
        if !last.starts_with(backwards) {
            pool.extend(backwards.iter().rev());
            last = backwards;
        }
        pointers[*index] = (at::ENEMY_NAMES + (pool.len() - backwards.len())).cpu();
    }
    let (needed, room) = (pool.len(), limits::NAME_BYTES);
    ensure!(needed <= room.into(), "enemy names need {needed} bytes and have {room}; shorten some");
    edits.write(at::ENEMY_NAME_POINTERS.offset() as u64, encode(&pointers)?, "enemy names")?;
    edits.write(at::ENEMY_NAMES.offset() as u64, pool, "enemy names")
}
