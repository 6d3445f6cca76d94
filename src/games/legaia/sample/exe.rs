//! The sample's executable: its tables, at the game's addresses.

use std::io::Cursor;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use binrw::BinWrite;

use super::invent::Dice;
use super::recipe::Recipe;
use crate::binary::Encode;
use crate::games::legaia::exe::{ExeHeader, HEADER_LEN};
use crate::games::legaia::items::{EQUIPMENT, EffectRow, EquipmentRow, ItemRow, StealRow, USABLE};
use crate::games::legaia::layout::{Address, LAYOUT};

const HEADER: ExeHeader = ExeHeader { load_address: Address(0x8001_0000), size: 0x6B800 };
const STRINGS: Address = Address(0x8001_1000);
const GOODS: u8 = 2;
const NO_PASSIVE: u8 = 0x41;

pub const BREAD: u8 = 0xB2;
pub const KEY_ITEMS: RangeInclusive<u8> = 0xA4..=0xAA;
/// Priced, on no safety list, and yet needed: one script takes the first, another looks for the second.
pub const ERRAND_ITEMS: [u8; 2] = [0xD0, 0xD1];
const RA_SERU: RangeInclusive<u8> = 0x01..=0x19;
const ACCESSORIES: RangeInclusive<u8> = 0xC0..=0xFD;
const NAMELESS: [u8; 6] = [0x00, 0x12, 0x1A, 0x52, 0xB9, 0xFD];
const CHEST_ONLY_GEAR: [u8; 12] =
    [0x1B, 0x1F, 0x21, 0x38, 0x3E, 0x42, 0x4B, 0x51, 0x57, 0x5F, 0x64, 0x69];
/// Ids, noun, slot byte and the power of the best piece.
const GEAR: [(RangeInclusive<u8>, &str, u8, usize); 4] = [
    (0x1B..=0x33, "Blade", 0x40, 110),
    (0x34..=0x42, "Crown", 0x20, 40),
    (0x43..=0x57, "Mail", 0x00, 100),
    (0x58..=0x69, "Boots", 0x60, 50),
];
/// Id, name, price, effect class and tier.
const USABLES: [(u8, &str, u16, u8, u8); 18] = [
    (0x77, "Healing Leaf", 100, 0, 0),
    (0x78, "Healing Flower", 800, 0, 1),
    (0x79, "Healing Berry", 3000, 0, 2),
    (0x7A, "Healing Bloom", 600, 1, 0),
    (0x7B, "Healing Fruit", 2400, 1, 1),
    (0x7C, "Magic Leaf", 1000, 2, 0),
    (0x7D, "Magic Fruit", 5000, 2, 1),
    (0x7E, "Antidote", 40, 8, 0),
    (0x7F, "Medicine", 300, 3, 0),
    (0x80, "Phoenix", 1600, 4, 0),
    (0x81, "Fury Boost", 2000, 5, 0),
    (0x86, "Wisdom Water", 2000, 6, 5),
    (0x88, "Door of Light", 200, 128, 0),
    (0x89, "Door of Wind", 200, 129, 0),
    (0x8A, "Incense", 2000, 130, 0),
    (0x8F, "Fire Book I", 0, 11, 3),
    (0x99, "Spikefish Flute", 100, 127, 0),
    (BREAD, "Soru Bread", 6000, 0, 2),
];
const RESTORED: [[u16; 4]; 2] = [[200, 800, 9999, 0], [50, 200, 20, 0]];
/// The self-checks' monsters, with chance and item.
const KNOWN_STEALS: [(usize, u8, u8); 6] =
    [(1, 30, 0x7E), (3, 20, 0xF2), (9, 20, 0xF3), (13, 30, 0x8A), (91, 5, 0x86), (181, 100, 0xED)];
const PARTY: [([u16; 8], &[u8; 10]); 4] = [
    ([180, 20, 100, 24, 16, 12, 19, 9], b"Vahn\0\0\0\0\0\0"),
    ([150, 10, 120, 21, 13, 11, 30, 3], b"Noa\0\0\0\0\0\0\0"),
    ([210, 40, 80, 30, 43, 30, 15, 20], b"Gala\0\0\0\0\0\0"),
    ([400, 200, 200, 45, 20, 17, 45, 25], b"Terra\0\0\0\0\0"),
];

/// From 200 to about 55,000 as `rank` goes through `ranks`.
fn rising_price(rank: usize, ranks: usize) -> u16 {
    (200 + 5480 * rank.pow(3) / (ranks - 1).pow(3) * 10 + 20 * rank) as u16
}

/// How far through its slot's ids a piece of gear is, and how many they are.
fn rank(id: u8, ids: &RangeInclusive<u8>) -> (usize, usize) {
    (usize::from(id - ids.start()), ids.len())
}

fn price(id: u8) -> u16 {
    let gear = GEAR.iter().find(|(ids, ..)| ids.contains(&id));
    match (id, gear, USABLES.iter().find(|usable| usable.0 == id)) {
        (0x22, ..) => 180,
        (0x41, ..) => 21_000,
        (0x6B, ..) => 500,
        (_, _, Some(usable)) => usable.2,
        (_, Some((ids, ..)), _) if !CHEST_ONLY_GEAR.contains(&id) && !NAMELESS.contains(&id) => {
            let (rank, ranks) = rank(id, ids);
            rising_price(rank, ranks)
        }
        _ if ACCESSORIES.contains(&id) => {
            let (rank, ranks) = rank(id, &ACCESSORIES);
            rising_price(rank, ranks)
        }
        _ => 0,
    }
}

/// Everything that the sample's shops, chests and monsters hand out, cheapest first.
pub fn wares() -> Vec<u8> {
    let is_ware = |id: &u8| price(*id) > 0 && !NAMELESS.contains(id) && ![BREAD, 0x6B].contains(id);
    let mut wares: Vec<u8> = (1..=u8::MAX).filter(is_ware).collect();
    wares.sort_by_key(|&id| price(id));
    wares
}

/// A ware to suit a point in the story, given in thousandths.
pub fn ware_at(wares: &[u8], progress: usize, dice: &mut Dice) -> u8 {
    const SPREAD: usize = 36;
    wares[progress.min(999) * (wares.len() - SPREAD) / 1000 + dice.between(0, SPREAD)]
}

fn equipment(id: u8) -> Option<(EquipmentRow, &'static str)> {
    let plain = EquipmentRow { passive: 0x40, wearers: 7, ..EquipmentRow::default() };
    if RA_SERU.contains(&id) {
        return Some((EquipmentRow { slot: 0x41, attack: id, ..plain }, "Spirit"));
    }
    let (ids, noun, slot, best) = GEAR.into_iter().find(|(ids, ..)| ids.contains(&id))?;
    let (rank, ranks) = rank(id, &ids);
    let power = (4 + best * rank / ranks) as u8;
    let row = EquipmentRow { slot, wearers: [7, 7, 1, 2, 4][rank % 5], ..plain };
    let row = match id {
        0x22 => EquipmentRow { attack: 6, wearers: 7, ..row },
        0x27 => EquipmentRow { attack: 72, wearers: 1, ..row },
        0x43 => EquipmentRow { upper_defence: 8, lower_defence: 7, wearers: 1, ..row },
        _ if noun == "Blade" => EquipmentRow { attack: power, ..row },
        _ => EquipmentRow { upper_defence: power, lower_defence: power - power / 5, ..row },
    };
    Some((row, noun))
}

pub fn offset(address: Address) -> Result<usize> {
    HEADER.offset(address).context("a table lies outside the executable")
}

struct Builder {
    file: Cursor<Vec<u8>>,
    next_string: Address,
}

impl Builder {
    fn put(&mut self, address: Address, value: impl Encode) -> Result<()> {
        self.file.set_position(offset(address)? as u64);
        Ok(value.write_le(&mut self.file)?)
    }

    fn string(&mut self, text: &[u8]) -> Result<Address> {
        let address = self.next_string;
        self.put(address, text)?;
        self.next_string.0 += (text.len() as u32 + 1).next_multiple_of(4);
        Ok(address)
    }
}

pub fn build(recipe: Recipe) -> Result<Vec<u8>> {
    let mut exe = Builder {
        file: Cursor::new(vec![0; HEADER_LEN + HEADER.size as usize]),
        next_string: STRINGS,
    };
    HEADER.write_le(&mut exe.file)?;
    let mut dice = Dice::new(recipe.key.named("executable"));
    let (mut items, mut gear) = (Vec::new(), Vec::new());
    // Key items share a row whose class is that of a potion.
    let mut effects = vec![EffectRow { class: 0, tier: 0, flags: 0x80, passive: NO_PASSIVE }];
    for id in 0..=u8::MAX {
        let mut description = String::new();
        let (kind, row, name) = if let Some((row, noun)) = equipment(id) {
            gear.push(row);
            (EQUIPMENT, gear.len() - 1, format!("{} {noun}", dice.name()))
        } else if let Some(&(_, name, _, class, tier)) =
            USABLES.iter().find(|usable| usable.0 == id)
        {
            effects.push(EffectRow { class, tier, flags: 0x80 | USABLE, passive: NO_PASSIVE });
            description = match class {
                0 | 1 => format!("Gives back {}HP.", RESTORED[0][usize::from(tier)]),
                2 => format!("Gives back {}MP.", RESTORED[1][usize::from(tier)]),
                _ => dice.line(),
            };
            (GOODS, effects.len() - 1, name.to_owned())
        } else if ACCESSORIES.contains(&id) {
            effects.push(EffectRow {
                class: 0,
                tier: 0,
                flags: 0x80,
                passive: id - ACCESSORIES.start(),
            });
            (GOODS, effects.len() - 1, format!("{} Ring", dice.name()))
        } else {
            (GOODS, 0, format!("{} Token", dice.name()))
        };
        // Names start with an icon, whose number may be a letter.
        let name = if NAMELESS.contains(&id) {
            Vec::new()
        } else {
            [&[0xCE, b'A' + kind, b' '], name.as_bytes()].concat()
        };
        let (name, description) = (exe.string(&name)?, exe.string(description.as_bytes())?);
        items.push(ItemRow { kind, row: row as u8, price: price(id), name, description });
    }

    let wares = wares();
    let mut steals = vec![StealRow::default(); 190];
    for (id, steal) in steals.iter_mut().enumerate().filter(|(id, _)| id % 23 != 0) {
        *steal = StealRow {
            percent: dice.pick(&[5, 10, 20, 30]),
            item: ware_at(&wares, id * 5, &mut dice),
        };
    }
    for (id, percent, item) in KNOWN_STEALS {
        steals[id] = StealRow { percent, item };
    }

    let at = &LAYOUT.exe;
    exe.put(at.items.address, items)?;
    exe.put(at.equipment.address, gear)?;
    exe.put(at.effects.address, effects)?;
    exe.put(at.hp_restored.address, RESTORED[0])?;
    exe.put(at.mp_restored.address, RESTORED[1])?;
    exe.put(
        at.exp_steps.address,
        (1..=at.exp_steps.rows as u16).map(|level| level * level / 4 + 1).collect::<Vec<_>>(),
    )?;
    exe.put(at.steals.address, steals)?;
    exe.put(at.party.address, PARTY)?;
    Ok(exe.file.into_inner())
}
