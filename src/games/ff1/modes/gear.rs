//! The tables from which `gear.asm` tells who can use what, and which of two pieces is better.

use anyhow::Result;

use crate::games::ff1::at;
use crate::games::ff1::limits::SPELL_COUNT;
use crate::games::ff1::records::{ArmourRecord, GEAR_COUNT, STARTING_CLASSES, WeaponRecord};
use crate::games::ff1::rom::Rom;
use crate::games::ff1::spells::store::{Bans, learners};
use crate::games::link::Blob;
use crate::model::World;

/// After the four slots of armour.
const WEAPON_SLOT: u8 = 4;

pub fn tables(rom: Rom, world: &World) -> Result<Blob> {
    let weapons: [WeaponRecord; GEAR_COUNT] = rom.read(at::WEAPONS)?;
    let armour: [ArmourRecord; GEAR_COUNT] = rom.read(at::ARMOUR)?;
    let spell_bans: Bans = rom.read(at::SPELL_BANS)?;

    let users = |first_class: usize| -> Vec<u8> {
        let gear = world.items.values().filter_map(|item| item.gear);
        let wearers =
            gear.map(|gear| (gear.wearers >> first_class) as u8 % (1 << STARTING_CLASSES));
        let classes = &spell_bans[first_class..][..STARTING_CLASSES];
        wearers.chain((0..SPELL_COUNT as u16).map(|id| learners(classes, id.into()))).collect()
    };
    Ok(Blob::new("gear_slots")
        .bytes([WEAPON_SLOT; GEAR_COUNT])
        .bytes(rom.bytes(at::ARMOUR_SLOTS, GEAR_COUNT))
        .table("gear_scores", weapons.map(weapon_score))
        .bytes(armour.map(armour_score))
        .table("base_users", users(0))
        .table("promoted_users", users(STARTING_CLASSES)))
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
