//! The sample's monster archive.

use std::io::Cursor;

use anyhow::{Result, ensure};
use binrw::BinWrite;
use rayon::prelude::*;

use super::exe;
use super::invent::Dice;
use super::recipe::Recipe;
use crate::games::legaia::layout::MEANINGS;
use crate::games::legaia::lzs::compress_greedy;
use crate::games::legaia::monsters::{ACTION_COST, MonsterRecord, NEVER, RECORD_BYTES, SLOT_BYTES};

const SLOTS: usize = 194;
const MONSTERS: u8 = 186;
const SERU: usize = 63;
const GIMARD: u8 = 10;
const ACTION_HEAD: usize = 0x8C;
/// Id, name, HP and MP of the monsters that a self-check, a safety list or a mode knows.
const KNOWN: [(u8, &str, u16, u16); 15] = [
    (4, "", 76, 15),
    (7, "", 69, 24),
    (GIMARD, "Gimard", 99, 20),
    (61, "", 188, 88),
    (62, "", 288, 288),
    (63, "", 888, 888),
    (73, "Caruban", 1000, 100),
    (75, "Zeto", 5000, 300),
    (76, "Songi", 1500, 200),
    (79, "Tetsu", 999, 999),
    (138, "Dohati", 17_000, 600),
    (139, "Xain", 12_000, 500),
    (180, "Cort", 50_000, 999),
    (182, "Koru", 20_000, 999),
    (186, "Cort $3", u16::MAX, 999),
];

/// The monsters that random battles use, weakest first.
pub fn ordinary() -> Vec<u8> {
    (1..162)
        .filter(|id| !matches!(id, 10 | 19 | 20 | 61..=63 | 73 | 75..=79 | 125 | 136 | 138 | 139))
        .collect()
}

/// Two of these together need more memory than any row that the sample has.
pub fn is_heavy(id: u8) -> bool {
    id % 4 == 1
}

pub fn archive(recipe: Recipe) -> Result<Vec<u8>> {
    let wares = exe::wares();
    let mut archive = vec![0; SLOTS * SLOT_BYTES];
    archive.par_chunks_mut(SLOT_BYTES).zip(1..u8::MAX).try_for_each(|(slot, id)| {
        let mut dice = Dice::new(recipe.key.named("monster").at(id));
        let bytes = if id <= MONSTERS {
            let block = block(recipe, id, &wares, &mut dice)?;
            [&(block.len() as u32).to_le_bytes()[..], &compress_greedy(&block)].concat()
        } else {
            // Filler slots: empty, an absurd size, or a likely size with no monster behind it.
            let mut junk = [0, u32::MAX, 0x8000][usize::from(id % 3)].to_le_bytes().to_vec();
            junk.extend([0xFF; 200]);
            junk
        };
        ensure!(bytes.len() <= slot.len(), "sample monster {id} does not fit its slot");
        slot[..bytes.len()].copy_from_slice(&bytes);
        Ok(())
    })?;
    Ok(archive)
}

fn record(id: u8, wares: &[u8], dice: &mut Dice) -> MonsterRecord {
    let level = usize::from(id);
    let boss = if ordinary().contains(&id) || id < 64 { 1 } else { 5 };
    let mut about =
        |mean: usize| dice.between(mean * 85 / 100, mean * 115 / 100).min(u16::MAX.into()) as u16;
    let defence = about(10 + level * 3 / 2);
    let mut record = MonsterRecord {
        hp: about((60 + level * 6 + level * level / 8) * boss),
        mp: about(10 + level * 2),
        attack: about(14 + level * 2),
        upper_defence: defence,
        lower_defence: if id.is_multiple_of(3) { defence } else { about(10 + level * 3 / 2) },
        intelligence: about(8 + level),
        speed: about(12 + level),
        gold: about((40 + level * level / 4) * boss),
        exp: about((30 + level * level / 3) * boss),
        agility: dice.pick(&[60, 72, 80, 96, 120]),
        animation_group: dice.byte(0, 25),
        element: dice.byte(0, 7),
        size_class: dice.byte(14, 48),
        wide_texture: (id % 5 == 3).into(),
        spells: [dice.byte(0, 40), 0, 0],
        action_count: dice.byte(8, 12),
        ..MonsterRecord::default()
    };
    if !id.is_multiple_of(13) {
        // Some bosses drop a quest item.
        record.drop_item = if boss > 1 && id.is_multiple_of(2) {
            *exe::KEY_ITEMS.start()
        } else {
            exe::ware_at(wares, level * 5, dice)
        };
        record.drop_percent = if boss > 1 { 100 } else { dice.pick(&[5, 10, 10, 20]) };
    }
    if id.is_multiple_of(2) && level <= 2 * SERU {
        (record.seru, record.capture_percent, record.element) =
            (1 + id % 21, dice.byte(1, 80), record.element % 7);
    }
    if let Some(&(_, _, hp, mp)) = KNOWN.iter().find(|known| known.0 == id) {
        (record.hp, record.mp) = (hp, mp);
    }
    match id {
        GIMARD => MonsterRecord {
            agility: 60,
            element: 2,
            gold: 60,
            drop_item: 0x77,
            drop_percent: 10,
            action_count: 9,
            ..record
        },
        75 => MonsterRecord { gold: 8000, exp: 9000, ..record },
        _ => record,
    }
}

/// The tag and cost of each action: moves and reactions, then attacks, then a last reaction.
fn actions(id: u8, record: &MonsterRecord, dice: &mut Dice) -> Vec<(u8, u8)> {
    let attacks = match id {
        GIMARD => vec![28, 32],
        // One attack that it can never afford, and one that it never picks.
        _ if id.is_multiple_of(7) => vec![dice.byte(20, 60), 200, NEVER],
        _ => (0..dice.between(2, 4)).map(|_| dice.byte(18, 60)).collect(),
    };
    let others = (0..record.action_count - 1 - attacks.len() as u8).map(|tag| (tag, NEVER));
    others.chain((0x0D..).step_by(2).zip(attacks)).chain([(0x20, 0)]).collect()
}

fn block(recipe: Recipe, id: u8, wares: &[u8], dice: &mut Dice) -> Result<Vec<u8>> {
    let mut record = record(id, wares, dice);
    let actions = actions(id, &record, dice);
    let known = KNOWN.iter().find(|known| known.0 == id && !known.1.is_empty());
    let mut name = known.map_or_else(|| dice.name(), |known| known.1.to_owned());
    if record.seru != 0 {
        name = format!("^{} {name}", MEANINGS.elements[usize::from(record.element)].badge);
    }
    let heap =
        if is_heavy(id) { dice.between(68_000, 76_000) } else { dice.between(30_000, 56_000) };
    let art = recipe.size(heap / 40, heap - actions.len() * ACTION_HEAD);

    let mut block = vec![0; RECORD_BYTES + size_of::<u32>() * actions.len()];
    record.name_at = block.len() as u32;
    block.extend(name.bytes());
    block.resize((block.len() + 1).next_multiple_of(4), 0);
    record.model_at = block.len() as u32;
    dice.art(&mut block, art / 4);
    let mut offsets = Vec::new();
    for &(tag, cost) in &actions {
        let at = block.len().next_multiple_of(4);
        offsets.push(at as u32);
        block.resize(at + ACTION_HEAD, 0);
        block[at] = tag;
        // Without anything around it, a cost would never be the source or the end of a copy.
        block[at + ACTION_COST..][..4].copy_from_slice(&[cost, 0, dice.byte(0, 1), tag / 4]);
        block[at + 0x14 + dice.between(0, 24)] = dice.byte(1, 99);
        dice.art(&mut block, art * 3 / 4 / actions.len());
    }
    // The small sample claims the full size, so that both have the same pairs over budget.
    record.textures_at = recipe.size(heap, block.len()) as u32;
    dice.art(&mut block, recipe.size(64, if record.wide_texture == 1 { 0x81E0 } else { 0x41E0 }));
    (record, offsets).write_le(&mut Cursor::new(&mut block[..]))?;
    Ok(block)
}
