//! Weapons and armour, numbered from 1 through both, with 0 for none.

use anyhow::{Context, Result};

use super::screen::DETAIL;
use super::text;
use super::writer::{CampaignWriter, padded};
use crate::games::ff1::at;
use crate::games::ff1::contracts::campaign::Piece;
use crate::games::ff1::read::item_name;
use crate::games::ff1::records::{
    ArmourRecord, FIRST_SPELL, FIRST_WEAPON, GEAR_COUNT, STARTING_CLASSES, WeaponRecord,
};
use crate::games::ff1::text::encode;
use crate::games::link::Blob;
use crate::model::{GearSlot, ItemId};

/// As a member holds them.
pub const SLOTS: [GearSlot; 5] =
    [GearSlot::Weapon, GearSlot::Body, GearSlot::Shield, GearSlot::Head, GearSlot::Hands];
const CARD_LEN: usize = 160;
const NAME_LEN: usize = 8;
const ALL_CLASSES: u16 = (1 << (2 * STARTING_CLASSES)) - 1;

#[derive(Clone, Copy, Default)]
struct Ware {
    item: u8,
    slot: u8,
    /// A weapon's damage and hit, or armour's absorb and weight.
    power: u8,
    extra: u8,
    resists: u8,
    /// From 1.
    spell: u8,
    users: u16,
}

impl Ware {
    /// What "Best gear" goes by.
    fn merit(&self) -> i32 {
        let (power, extra) = (i32::from(self.power), i32::from(self.extra));
        let casts = i32::from(self.spell != 0);
        match self.slot {
            0 => 8 * power + 3 * extra + 16 * casts,
            _ => 8 * power - extra + 8 * self.resists.count_ones() as i32 + 16 * casts,
        }
    }
}

impl CampaignWriter<'_> {
    /// The number and the slot of a piece of gear.
    pub(super) fn gear_number(&self, piece: &Piece) -> Result<(u8, usize)> {
        let slot = self
            .item(piece)?
            .gear
            .and_then(|gear| SLOTS.iter().position(|slot| *slot == gear.slot));
        let slot = slot.with_context(|| format!("{} is neither a weapon nor armour", piece.1))?;
        Ok((piece.0 as u8 - FIRST_WEAPON + 1, slot))
    }

    /// With the empty entry first.
    fn wares(&self) -> Result<Vec<Ware>> {
        let weapons: [WeaponRecord; GEAR_COUNT] = self.rom.read(at::WEAPONS)?;
        let armour: [ArmourRecord; GEAR_COUNT] = self.rom.read(at::ARMOUR)?;
        let weapons = weapons.map(|it| (it.damage, it.hit, 0, it.spell));
        let armour = armour.map(|it| (it.absorb, it.evade_penalty, it.resistances, it.spell));
        let mut wares = vec![Ware::default()];
        for (item, (power, extra, resists, spell)) in
            (FIRST_WEAPON..).zip(weapons.into_iter().chain(armour))
        {
            let gear = self.world.items[ItemId::from(item)].gear.context("gear with no slot")?;
            let slot = SLOTS.iter().position(|slot| *slot == gear.slot).unwrap_or_default() as u8;
            wares.push(Ware { item, slot, power, extra, resists, spell, users: gear.wearers });
        }
        Ok(wares)
    }

    pub(super) fn gear_tables(&self) -> Result<Blob> {
        let wares = self.wares()?;
        let column = |field: fn(&Ware) -> u8| wares.iter().map(field).collect::<Vec<_>>();
        let mut order: Vec<u8> = (1..wares.len() as u8).collect();
        order.sort_by_key(|&number| -wares[usize::from(number)].merit());
        let names: Vec<_> =
            wares[1..].iter().flat_map(|ware| self.tiles_of(ware.item, NAME_LEN)).collect();
        Ok(Blob::new("contracts_gear_order")
            .bytes(order)
            .label("contracts_gear_slot")
            .bytes(column(|ware| ware.slot))
            .label("contracts_gear_power")
            .bytes(column(|ware| ware.power))
            .label("contracts_gear_extra")
            .bytes(column(|ware| ware.extra))
            .label("contracts_gear_resists")
            .bytes(column(|ware| ware.resists))
            .label("contracts_gear_users")
            .bytes(column(|ware| ware.users as u8))
            .label("contracts_gear_promoted_users")
            .bytes(column(|ware| (ware.users >> STARTING_CLASSES) as u8))
            .label("contracts_gear_names")
            .bytes(encode(&format!("{:NAME_LEN$}", "-"))?)
            .bytes(names))
    }

    /// What the lower window says of each.
    pub(super) fn gear_cards(&self) -> Result<Blob> {
        let mut cards = Blob::new("contracts_gear_cards");
        for ware in self.wares()? {
            let card =
                if ware.item == 0 { self.words.fill("no-card", &[])? } else { self.card(&ware)? };
            cards = cards.bytes(padded(
                text::plain(&card, DETAIL)?,
                CARD_LEN,
                "the description of a piece of gear",
            )?);
        }
        Ok(cards)
    }

    fn card(&self, ware: &Ware) -> Result<String> {
        let words = &self.words;
        let listed = |key, mask: u16, all, whole| -> Result<String> {
            let names = words.list(key)?.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
            let names: Vec<_> = names.map(|(_, name)| name.as_str()).collect();
            if mask == all { words.fill(whole, &[]) } else { Ok(names.join(" ")) }
        };
        let mut lines = vec![match ware.slot {
            0 => words.fill("weapon-card", &[("damage", &ware.power), ("hit", &ware.extra)])?,
            _ => words.fill("armour-card", &[("absorb", &ware.power), ("weight", &ware.extra)])?,
        }];
        if ware.resists != 0 {
            let elements = listed("elements", ware.resists.into(), u8::MAX.into(), "everything")?;
            lines.push(words.fill("card-resists", &[("elements", &elements)])?);
        }
        if let Some(spell) =
            ware.spell.checked_sub(1).and_then(|spell| spell.checked_add(FIRST_SPELL))
        {
            lines.push(words.fill("card-casts", &[("spell", &item_name(self.rom, spell))])?);
        }
        let classes = listed("classes", ware.users, ALL_CLASSES, "everyone")?;
        lines.push(words.fill("card-users", &[("classes", &classes)])?);
        Ok(lines.join("\n"))
    }
}
