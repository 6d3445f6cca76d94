//! The executable's tables: items, equipment, effects, healing amounts and steals.

use anyhow::{Context, Result, ensure};
use binrw::binrw;

use super::exe::Exe;
use super::layout::{Address, LAYOUT, MEANINGS, TableAt};
use crate::binary::{Encode, encode};
use crate::model::{
    Gear, GearSlot, Item, ItemId, ItemKind, Name, Prize, Remedy, RemedyId, Table, World,
};
use crate::output::Edits;

pub const EQUIPMENT: u8 = 1;
/// An effect's flags for use in the field and in battle.
pub const USABLE: u8 = 0x06;
const SLOT_MASK: u8 = 0x60;
const RA_SERU: u8 = 0x01;
const MAX_TEXT_BYTES: usize = 128;
/// In a name: the next byte picks an icon or a colour.
const ESCAPE: u8 = 0xCE;

#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ItemRow {
    pub kind: u8,
    /// In the equipment table or the effect table, by kind.
    pub row: u8,
    pub price: u16,
    pub name: Address,
    pub description: Address,
}

#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EquipmentRow {
    pub intelligence: u8,
    pub attack: u8,
    pub upper_defence: u8,
    pub lower_defence: u8,
    pub speed: u8,
    pub passive: u8,
    pub wearers: u8,
    pub slot: u8,
}

#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EffectRow {
    pub class: u8,
    pub tier: u8,
    pub flags: u8,
    pub passive: u8,
}

/// The reverse of a drop's order.
#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StealRow {
    pub percent: u8,
    pub item: u8,
}

impl EquipmentRow {
    /// The slots, by the value of bits 5 and 6.
    pub const SLOTS: [GearSlot; 4] =
        [GearSlot::Body, GearSlot::Head, GearSlot::Weapon, GearSlot::Feet];

    /// `None` for a Ra-Seru, which only the story equips.
    fn gear(&self, item: u8) -> Option<Gear> {
        let slot = Self::SLOTS[usize::from((self.slot & SLOT_MASK) >> 5)];
        let power = match slot {
            GearSlot::Weapon => self.attack.into(),
            _ => u32::from(self.upper_defence) + u32::from(self.lower_defence),
        };
        let wearers = u16::from(self.wearers);
        let owns = |ranges: &Vec<[u8; 2]>| {
            ranges.iter().any(|[first, last]| (first..=last).contains(&&item))
        };
        // What only one hero can wield is that hero's kind.
        let owner = MEANINGS.own_weapons.iter().position(owns).filter(|_| wearers.count_ones() > 1);
        let strangers = owner.map_or(0, |hero| wearers & !(1 << hero));
        (self.slot & RA_SERU == 0).then_some(Gear { slot, wearers, strangers, power })
    }
}

/// One tier of one of the two tables of healing amounts.
#[derive(Clone, Debug)]
pub struct Tier {
    /// 0 for HP, 1 for MP.
    table: usize,
    tier: usize,
    /// The items that restore this much.
    pub items: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Tables {
    pub items: Vec<ItemRow>,
    pub equipment: Vec<EquipmentRow>,
    effects: Vec<EffectRow>,
    /// HP, then MP, by tier.
    pub restored: [Vec<u16>; 2],
    pub steals: Vec<StealRow>,
}

impl Tables {
    pub fn read(exe: &Exe) -> Result<Self> {
        let at = &LAYOUT.exe;
        Ok(Self {
            items: exe.table(at.items)?,
            equipment: exe.table(at.equipment)?,
            effects: exe.table(at.effects)?,
            restored: [exe.table(at.hp_restored)?, exe.table(at.mp_restored)?],
            steals: exe.table(at.steals)?,
        })
    }

    /// Every item that has a name.
    pub fn model(&self, exe: &Exe) -> Table<ItemId, Item> {
        let item = |(id, row): (u8, &ItemRow)| {
            let name = name_at(exe, row.name)?;
            let gear = self.equipment_of(id).and_then(|row| row.gear(id));
            let kind = match gear {
                Some(Gear { slot: GearSlot::Weapon, .. }) => ItemKind::Weapon,
                Some(_) => ItemKind::Armour,
                None if row.price == 0 || row.kind == EQUIPMENT => ItemKind::Key,
                None => ItemKind::Goods,
            };
            Some((id.into(), Item { name, kind, price: row.price.into(), gear }))
        };
        // Id 0 means "no item" wherever one is named.
        (0..=u8::MAX).zip(&self.items).skip(1).filter_map(item).collect()
    }

    pub fn equipment_of(&self, id: u8) -> Option<&EquipmentRow> {
        let item = &self.items[usize::from(id)];
        (item.kind == EQUIPMENT).then(|| &self.equipment[usize::from(item.row)])
    }

    /// What using the item does. Key items have a class too, but cannot be used.
    pub fn effect_of(&self, id: u8) -> Option<&EffectRow> {
        let item = &self.items[usize::from(id)];
        Some(&self.effects[usize::from(item.row)])
            .filter(|effect| item.kind != EQUIPMENT && effect.flags & USABLE != 0)
    }

    /// The tiers that restore something less than everything, in the order of their remedy ids.
    pub fn tiers(&self, items: &Table<ItemId, Item>) -> Vec<Tier> {
        let mut tiers = Vec::new();
        for (table, classes) in
            [&MEANINGS.restores_hp, &MEANINGS.restores_mp].into_iter().enumerate()
        {
            for (tier, amount) in self.restored[table].iter().enumerate() {
                let has_tier = |effect: &EffectRow| {
                    classes.contains(&effect.class) && usize::from(effect.tier) == tier
                };
                let named = items.iter().map(|(id, _)| id.0 as u8);
                let items = named.filter(|&id| self.effect_of(id).is_some_and(has_tier)).collect();
                if (1..MEANINGS.full_heal).contains(amount) {
                    tiers.push(Tier { table, tier, items });
                }
            }
        }
        tiers
    }

    pub fn remedies(&self, tiers: &[Tier], items: &Table<ItemId, Item>) -> Table<RemedyId, Remedy> {
        let remedy = |tier: &Tier| {
            let names: Vec<_> =
                tier.items.iter().map(|&id| &*items[ItemId::from(id)].name).collect();
            let unit = ["HP", "MP"][tier.table];
            let name = if names.is_empty() {
                format!("{unit} tier {}", tier.tier)
            } else {
                format!("{} ({unit})", names.join(", "))
            };
            Remedy {
                name: name.into(),
                amount: self.restored[tier.table][tier.tier].into(),
                max: MEANINGS.full_heal.into(),
            }
        };
        (0u16..).map(RemedyId).zip(tiers.iter().map(remedy)).collect()
    }

    /// These tables with the prices, healing amounts and steals of `new`.
    pub fn encode(&self, tiers: &[Tier], base: &World, new: &World) -> Result<Self> {
        let mut tables = self.clone();
        for (id, old, item) in new.items.changed_from(&base.items) {
            ensure!(
                *item == Item { price: item.price, ..old.clone() },
                "only the price of {} can change",
                old.name
            );
            ensure!(
                (old.price == 0) == (item.price == 0),
                "{} cannot gain or lose its price, which marks quest items",
                old.name
            );
            let price = u16::try_from(item.price).ok();
            tables.items[usize::from(id.0)].price =
                price.with_context(|| format!("the price of {} is over {}", old.name, u16::MAX))?;
        }
        for (id, old, remedy) in new.remedies.changed_from(&base.remedies) {
            ensure!(
                (1..=old.max).contains(&remedy.amount),
                "{} must restore from 1 to {}",
                old.name,
                old.max
            );
            let tier = &tiers[usize::from(id.0)];
            tables.restored[tier.table][tier.tier] = remedy.amount as u16;
        }
        for (id, old, enemy) in new.enemies.changed_from(&base.enemies) {
            if enemy.steal != old.steal {
                let [item, percent] = prize_bytes(enemy.steal, base)
                    .with_context(|| format!("the steal of {}", old.name))?;
                tables.steals[usize::from(id.0)] = StealRow { percent, item };
            }
        }
        Ok(tables)
    }

    /// Writes the rows of `new` that differ from these.
    pub fn write_changes(&self, new: &Self, exe: &Exe, edits: &mut Edits) -> Result<()> {
        let at = &LAYOUT.exe;
        write_rows(exe, at.items, &self.items, &new.items, "the item table", edits)?;
        write_rows(exe, at.hp_restored, &self.restored[0], &new.restored[0], "healing", edits)?;
        write_rows(exe, at.mp_restored, &self.restored[1], &new.restored[1], "healing", edits)?;
        write_rows(exe, at.steals, &self.steals, &new.steals, "steals", edits)
    }
}

/// Writes the rows of a table that differ.
pub fn write_rows<Row: PartialEq + Encode>(
    exe: &Exe,
    table: TableAt,
    old: &[Row],
    new: &[Row],
    owner: &'static str,
    edits: &mut Edits,
) -> Result<()> {
    let start = exe.edit_address(table.address)?;
    for (index, (_, row)) in (0..).zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new) {
        let bytes = encode(row)?;
        edits.write(start + index * bytes.len() as u64, bytes, owner)?;
    }
    Ok(())
}

/// A drop or a steal. One that names no real item is left out, and so left alone.
pub fn prize(item: u8, percent: u8, items: &Table<ItemId, Item>) -> Option<Prize> {
    (percent > 0 && items.get(item.into()).is_some()).then(|| Prize { item: item.into(), percent })
}

/// A prize's item and percent.
pub fn prize_bytes(prize: Option<Prize>, base: &World) -> Result<[u8; 2]> {
    let Some(Prize { item, percent }) = prize else { return Ok([0; 2]) };
    ensure!(base.items.get(item).is_some(), "there is no item {item}");
    ensure!(percent > 0, "a chance must be at least 1 percent");
    Ok([item.0 as u8, percent])
}

/// The string at `address`, without its terminator.
pub fn text(exe: &Exe, address: Address) -> Option<&[u8]> {
    let bytes = exe.from(address).ok()?;
    let mut len = 0;
    while *bytes.get(len).filter(|_| len < MAX_TEXT_BYTES)? != 0 {
        len += if bytes[len] == ESCAPE { 2 } else { 1 };
    }
    Some(&bytes[..len])
}

/// The name at `address`, without its icon.
pub fn name_at(exe: &Exe, address: Address) -> Option<Name> {
    let text = text(exe, address)?;
    let mut name = String::new();
    let mut bytes = text.iter();
    while let Some(&byte) = bytes.next() {
        match byte {
            ESCAPE => _ = bytes.next(),
            b' '..=b'~' => name.push(byte.into()),
            _ => {}
        }
    }
    Some(name.trim()).filter(|name| !name.is_empty()).map(Name::from)
}
