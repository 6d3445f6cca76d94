//! The tables from which `gear.asm` tells who can use what, and which of two pieces is better.

use anyhow::Result;

use crate::games::ff1::at;
use crate::games::ff1::limits::{SPELL_LEVELS, SPELLS_A_LEVEL};
use crate::games::ff1::records::{ArmourRecord, GEAR_COUNT, STARTING_CLASSES, WeaponRecord};
use crate::games::ff1::rom::Rom;
use crate::games::link::Blob;

/// After the four slots of armour.
const WEAPON_SLOT: u8 = 4;
/// The bit of the first class in a word of bans.
const FIRST_CLASS_BANNED: u16 = 0x800;

pub fn tables(rom: Rom) -> Result<Blob> {
    let weapons: [WeaponRecord; GEAR_COUNT] = rom.read(at::WEAPONS)?;
    let armour: [ArmourRecord; GEAR_COUNT] = rom.read(at::ARMOUR)?;
    let gear_bans: [[u16; GEAR_COUNT]; 2] =
        [rom.read(at::WEAPON_BANS)?, rom.read(at::ARMOUR_BANS)?];
    let spell_bans: [[u8; SPELL_LEVELS]; 2 * STARTING_CLASSES] = rom.read(at::SPELL_BANS)?;

    let allows = |piece: usize, class: usize| match gear_bans.as_flattened().get(piece) {
        Some(bans) => bans & (FIRST_CLASS_BANNED >> class) == 0,
        None => {
            let spell = piece - 2 * GEAR_COUNT;
            spell_bans[class][spell / SPELLS_A_LEVEL] & (0x80 >> (spell % SPELLS_A_LEVEL)) == 0
        }
    };
    let users = |first_class: usize| -> Vec<u8> {
        let pieces = 0..2 * GEAR_COUNT + SPELL_LEVELS * SPELLS_A_LEVEL;
        let bit = |piece, class| u8::from(allows(piece, first_class + class)) << class;
        pieces
            .map(|piece| (0..STARTING_CLASSES).map(|class| bit(piece, class)).sum::<u8>())
            .collect()
    };
    Ok(Blob::new("gear_slots")
        .bytes([WEAPON_SLOT; GEAR_COUNT])
        .bytes(rom.bytes(at::ARMOUR_SLOTS, GEAR_COUNT))
        .label("gear_scores")
        .bytes(weapons.map(weapon_score))
        .bytes(armour.map(armour_score))
        .label("base_users")
        .bytes(users(0))
        .label("promoted_users")
        .bytes(users(STARTING_CLASSES)))
}

fn weapon_score(weapon: WeaponRecord) -> u8 {
    weapon.damage.saturating_mul(2).saturating_add(weapon.hit / 2)
}

/// Resistances count enough that a Ribbon beats every helmet.
fn armour_score(armour: ArmourRecord) -> u8 {
    let resisted = armour.resistances.count_ones() as u8;
    armour
        .absorb
        .saturating_mul(2)
        .saturating_add(3 * resisted)
        .saturating_sub(armour.evade_penalty / 4)
}
