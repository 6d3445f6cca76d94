//! The one save in a battery file.

use std::ops::Range;

use anyhow::{Result, ensure};
use binrw::binrw;

use super::limits::PARTY_SIZE;
use super::records::{EQUIPPED, GEAR_COUNT, STARTING_CLASSES};
use super::text;
use crate::binary::decode;
use crate::games::SaveSlot;

/// The cartridge has 8 KiB; some emulators and flash carts pad the file.
const BATTERY_FILE_LENS: [usize; 4] = [8 << 10, 16 << 10, 32 << 10, 64 << 10];
/// The save follows the live state, of which it is a copy.
const SAVE_IN_BATTERY: Range<usize> = 0x400..0x800;
const MARK: [u8; 2] = [0x55, 0xAA];

const CLASS_NAMES: [&str; 2 * STARTING_CLASSES] = [
    "Fighter",
    "Thief",
    "Black Belt",
    "Red Mage",
    "White Mage",
    "Black Mage",
    "Knight",
    "Ninja",
    "Master",
    "Red Wizard",
    "White Wizard",
    "Black Wizard",
];

/// The game's state as $6000-$63FF holds it, without the story's progress.
#[binrw]
#[derive(Clone, Debug)]
pub struct Save {
    #[brw(pad_before = 0x1C)]
    pub gold: [u8; 3],
    /// Counts of TENT to SOFT.
    #[brw(pad_before = 0x17)]
    pub goods: [u8; 6],
    /// Ours, and zero in a retail save.
    #[brw(pad_before = 0x64)]
    pub cycle: u8,
    #[brw(pad_before = 0x5D)]
    pub mark: [u8; 2],
    pub heroes: [Hero; PARTY_SIZE],
    #[brw(pad_before = 0x100)]
    pub magic: [Magic; PARTY_SIZE],
}

#[binrw]
#[derive(Clone, Debug)]
pub struct Hero {
    pub class: u8,
    pub ailment: u8,
    #[brw(pad_after = 1)]
    pub name: [u8; 4],
    pub exp: [u8; 3],
    pub hp: u16,
    #[brw(pad_after = 2)]
    pub max_hp: u16,
    #[brw(pad_after = 1)]
    pub stats: [u8; 5],
    pub exp_to_next: u16,
    pub weapons: [u8; 4],
    pub armour: [u8; 4],
    pub damage: u8,
    pub hit: u8,
    pub absorb: u8,
    pub evade: u8,
    pub resistances: u8,
    pub magic_defence: u8,
    #[brw(pad_after = 0x19)]
    pub level_less_one: u8,
}

#[binrw]
#[derive(Clone, Debug)]
pub struct Magic {
    /// Four bytes a level, each 0 or a spell from 1 to 8.
    pub spells: [u8; 32],
    pub charges: [u8; 8],
    #[brw(pad_after = 0x10)]
    pub max_charges: [u8; 8],
}

impl Save {
    /// Refuses what the game would refuse, and values that it could not have saved.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() == SAVE_IN_BATTERY.len(), "it is not a Final Fantasy save");
        let save: Self = decode(bytes)?;
        ensure!(save.mark == MARK, "it is blank or erased; save at an inn first");
        ensure!(
            checksum(bytes) == 0xFF,
            "its checksum is wrong, so the game would not load it either"
        );
        let gear_exists = |number: &u8| {
            *number == 0 || (1..=GEAR_COUNT).contains(&usize::from(number & !EQUIPPED))
        };
        for (number, (hero, magic)) in (1..).zip(save.heroes.iter().zip(&save.magic)) {
            let sound = usize::from(hero.class) < CLASS_NAMES.len()
                && hero.level_less_one < 50
                && (1..=999).contains(&hero.max_hp)
                && hero.weapons.iter().chain(&hero.armour).all(gear_exists)
                && hero.name.iter().all(|letter| *letter >= text::FIRST_GLYPH)
                && magic.spells.iter().all(|spell| *spell <= 8)
                && magic.max_charges.iter().all(|charges| *charges <= 9);
            ensure!(
                sound,
                "hero {number} has values that the game cannot reach; it may be a hack's save"
            );
        }
        // The game's own cap lets a little through.
        let sound = save.gold() < 0x10_0000 && save.goods.iter().all(|count| *count <= 99);
        ensure!(
            sound,
            "its gold or items are past what the game can hold; it may be a hack's save"
        );
        Ok(save)
    }

    /// A save whose every field is made of `byte`.
    pub fn filled_with(byte: u8) -> Result<Self> {
        decode(&[byte; SAVE_IN_BATTERY.end - SAVE_IN_BATTERY.start])
    }

    pub fn gold(&self) -> u32 {
        let [low, middle, high] = self.gold;
        u32::from_le_bytes([low, middle, high, 0])
    }

    fn summary(&self) -> String {
        let heroes = self.heroes.each_ref().map(|hero| {
            format!(
                "{} ({} {})",
                text::decode(&hero.name),
                CLASS_NAMES[usize::from(hero.class)],
                hero.level_less_one + 1
            )
        });
        format!("{}; {} gold", heroes.join(", "), self.gold())
    }
}

/// The game's sum: a byte of each page in turn, with the carry chained.
fn checksum(bytes: &[u8]) -> u8 {
    let column = |index: usize| bytes[index..].iter().step_by(0x100);
    (0..0x100)
        .flat_map(column)
        .fold(0_u16, |sum, &byte| (sum & 0xFF) + (sum >> 8) + u16::from(byte)) as u8
}

/// The save of a battery file, or `None` for a file of another size.
pub fn list(file: &[u8]) -> Result<Option<Vec<SaveSlot>>> {
    if !BATTERY_FILE_LENS.contains(&file.len()) {
        return Ok(None);
    }
    let bytes = file[SAVE_IN_BATTERY].to_vec();
    let (summary, cycle, damage) = match Save::parse(&bytes) {
        Ok(save) => (save.summary(), save.cycle, None),
        Err(error) => ("no party".to_owned(), 0, Some(error.to_string())),
    };
    Ok(Some(vec![SaveSlot { slot: 1, summary, cycle, damage, bytes }]))
}
