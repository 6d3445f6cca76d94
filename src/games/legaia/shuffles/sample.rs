//! The sample disc's five tables, with invented values.

use anyhow::Result;

use super::PLACES;
use super::arts::{
    ArtRow, BattleFileHead, DIRECTIONS, HEAD_BYTES, LAST_ROW, MOVE_BYTES, MOVES_AT, numbers,
};
use super::tables::{PrizeRow, SpellRow};
use crate::binary::encode;
use crate::games::legaia::code::sample::Planted;
use crate::games::legaia::code::{BATTLE, EXE, MENU};
use crate::games::legaia::layout::{Address, Entry};
use crate::games::legaia::lzs::compress_greedy;

const STRINGS: u32 = 0x8001_6000;
/// Each hero's Miracle Art, Hyper Art, then ordinary arts. Heroes share some inputs, and one of
/// Gala's arts starts with another.
const INPUTS: [&str; 3] = [
    "LLRRUUDDL RRUD LULU DRDL UULR RDRU UDU LDL DDR RUL",
    "UDLRUDLRU LLDR LULU RDDU URRL DULD UDU RLR DLU",
    "DDUULLRRD UURL LDLU LDL RURD DRRU ULLD DUD RRU LRD",
];
const MARKER: [u8; 2] = [0xFF, 0x06];

struct Strings(Vec<u8>);

impl Strings {
    /// Like the game's linker, it keeps one copy of each.
    fn add(&mut self, bytes: &[u8]) -> Address {
        let bytes = [bytes, &[0]].concat();
        let at = memchr::memmem::find(&self.0, &bytes).unwrap_or_else(|| {
            self.0.extend(&bytes);
            self.0.len() - bytes.len()
        });
        Address(STRINGS + at as u32)
    }
}

/// Where each table goes, and its bytes.
pub fn stamps() -> Result<Vec<Planted>> {
    let mut strings = Strings(Vec::new());
    let mut arts = Vec::new();
    for (hero, list) in (0..).zip(INPUTS) {
        for (number, inputs) in (0..).zip(list.split(' ')) {
            let arrow = |&number: &u8| DIRECTIONS.get(usize::from(number).wrapping_sub(1));
            let signs: Vec<_> =
                numbers(inputs).iter().map(|it| arrow(it).map_or(MARKER, |it| it.1)).collect();
            arts.push(ArtRow {
                hero,
                number,
                ap: inputs.len() as u8 * if number < 2 { 10 } else { 6 },
                arrows: strings.add(&[&[signs.len() as u8], signs.as_flattened()].concat()),
                name: strings.add(format!("Art {number}").as_bytes()),
                ..ArtRow::default()
            });
        }
    }
    arts.push(ArtRow { hero: LAST_ROW, number: LAST_ROW, ..ArtRow::default() });

    let mut spells = vec![SpellRow::default(); PLACES.spells.table.rows];
    for (number, spell) in (1..).zip(&mut spells[PLACES.spells.first.into()..]) {
        (spell.mp, spell.name) =
            (4 + 7 * number, strings.add(format!("Spell {number}").as_bytes()));
    }
    let spells = spells.split_off(PLACES.spells.first.into());
    let spells_at = PLACES.spells.table.address.0 + u32::from(PLACES.spells.first) * 12;

    let percent = |cell: u8| match (cell / 8, cell % 8) {
        (7, _) | (_, 7) => 100,
        (own, target) if own == target => 95,
        (own, target) => 100 + 5 * u8::from(own ^ 1 == target),
    };
    let gifts = (0..24).map(|cell| 40 + cell * 3 % 7 * 10).collect();

    // A one-off prize, the story's bread and a key item among ordinary wares.
    let mut prizes = vec![PrizeRow::default(); PLACES.casino.table.rows];
    let counters =
        [&[0xE0, 0xD8, 0xC9, 0x81, 0x80, 0x78, 0x99][..], &[0xF0, 0xE4, 0x79, 0xB2, 0x8A, 0xA5]];
    for (rows, items) in prizes.chunks_mut(PLACES.casino.rows_of_counter).zip(counters) {
        for (line, (row, &item)) in (0..).zip(rows.iter_mut().zip(items)) {
            *row = PrizeRow {
                item,
                won_flag: if item == 0xF0 { 0x36 } else { 0 },
                coins: 1600 >> line,
            };
        }
    }

    Ok(vec![
        (EXE, PLACES.arts.table.address, encode(&arts)?),
        (EXE, Address(spells_at), encode(&spells)?),
        (EXE, Address(STRINGS), strings.0),
        (BATTLE, PLACES.elements.against, (0..64).map(percent).collect()),
        (BATTLE, PLACES.elements.cast_by, gifts),
        (MENU, PLACES.casino.table.address, encode(&prizes)?),
    ])
}

/// Each hero's battle file, with `filler` around its moves and no byte to spare.
pub fn battle_files(mut filler: impl FnMut(&mut Vec<u8>)) -> Result<Vec<(Entry, Vec<u8>)>> {
    let file = |(hero, list): (u16, &str)| {
        let mut plain = vec![0; MOVES_AT + 4];
        filler(&mut plain);
        let count_at = plain.len() as u32;
        plain[MOVES_AT..][..4].copy_from_slice(&count_at.to_le_bytes());
        // A plain blow comes first, and the last art has two strengths.
        let moves: Vec<_> =
            [""].into_iter().chain(list.split(' ')).chain(list.rsplit(' ').next()).collect();
        plain.extend((moves.len() as u32).to_le_bytes());
        for (power, inputs) in (0x0C..).zip(moves) {
            let mut record = numbers(inputs);
            record.resize(MOVE_BYTES, 0);
            record[0x24] = power;
            plain.extend(record);
        }
        filler(&mut plain);
        let packed = compress_greedy(&plain);
        let packed_end = (HEAD_BYTES + packed.len()) as u32;
        let head = BattleFileHead { packed_end, palettes: [0; 2], size: plain.len() as u32 };
        Ok((Entry(PLACES.arts.first_battle_file + hero), encode(&(head, packed))?))
    };
    (0..).zip(INPUTS).map(file).collect()
}
