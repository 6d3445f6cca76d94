//! Writes the model back into the game's tables. A value that does not fit is refused.

use std::fmt::Display;

use anyhow::{Context, Result, bail, ensure};

use super::read::{self, OUTFIT_SLOTS, PROPOSAL_LEN};
use super::records::*;
use super::rom::Rom;
use super::{at, fixes};
use crate::model::{Attacks, Enemy, Stat, World};
use crate::output::Edits;
use crate::plan::Plan;

pub fn write(rom: Rom, base: &World, plan: &Plan, edits: &mut Edits) -> Result<()> {
    let world = &plan.world;
    let mut records: [EnemyRecord; ENEMY_COUNT] = rom.read(at::ENEMIES)?;
    for (id, old, enemy) in world.enemies.changed_from(&base.enemies) {
        let record = &mut records[usize::from(id.0)];
        *record = enemy_record(enemy, record).with_context(|| format!("writing {}", enemy.name))?;
        if plan.settings.fixes && enemy.traits.touch != old.traits.touch {
            record.touch_element = fixes::touch_element(record.touch);
        }
    }
    rom.write(edits, at::ENEMIES, &records, "enemies")?;

    let mut domains = rom.bytes(at::DOMAINS, DOMAIN_COUNT * DOMAIN_SLOTS).to_vec();
    for (id, _, area) in world.areas.changed_from(&base.areas) {
        let slots =
            bytes(area.slots.iter().map(|slot| slot.formation.0), DOMAIN_SLOTS, &area.name)?;
        domains[usize::from(id.0) * DOMAIN_SLOTS..][..DOMAIN_SLOTS].copy_from_slice(&slots);
    }
    rom.patch(edits, at::DOMAINS, &domains, "encounters")?;
    for (id, _, rate) in world.rates.changed_from(&base.rates) {
        let value = bytes(rate.values.iter().map(|&value| value.into()), 1, &rate.name)?;
        rom.patch(edits, read::rate(id), &value, "encounter rates")?;
    }
    let mut prices: [u16; ITEM_COUNT] = rom.read(at::PRICES)?;
    for (id, _, item) in world.items.changed_from(&base.items) {
        prices[usize::from(id.0)] = fit(item.price, &item.name)?;
    }
    rom.write(edits, at::PRICES, &prices, "prices")?;
    for (id, old, shop) in world.shops.changed_from(&base.shops) {
        let id: u8 = fit(id.0, &shop.name)?;
        let (mut list, mut room) = (read::shop_list(rom, id)?, old.stock.len());
        if shop.stock.len() > room
            && let Some(longer) = read::longer_list(rom, id)
        {
            (list, room) = (longer, room + 1);
            rom.write(edits, at::SHOP_POINTERS + 2 * usize::from(id), &list.cpu(), "shops")?;
        }
        let stock = bytes(shop.stock.iter().map(|item| item.0), room, &shop.name)?;
        rom.patch(edits, list, &stock, "shops")?;
    }
    for (id, _, fee) in world.fees.changed_from(&base.fees) {
        let price: u16 = fit(fee.price, &fee.name)?;
        rom.write(edits, read::shop_list(rom, fit(id.0, &fee.name)?)?, &price, "inns and clinics")?;
    }
    let mut treasure = rom.bytes(at::TREASURE, CHEST_COUNT).to_vec();
    for (id, _, chest) in world.chests.changed_from(&base.chests) {
        treasure[usize::from(id.0)] = fit(chest.item.0, &chest.name)?;
    }
    rom.patch(edits, at::TREASURE, &treasure, "chests")?;
    for (remedy, (address, ..)) in world.remedies.values().zip(at::REMEDIES) {
        rom.patch(edits, address, &[fit(remedy.amount, &remedy.name)?], "healing")?;
    }
    for (id, old, table) in world.roll_tables.changed_from(&base.roll_tables) {
        let rolls = bytes(table.rolls.iter().map(|&it| it.into()), old.rolls.len(), &table.name)?;
        rom.patch(edits, at::ROLL_TABLES[usize::from(id.0)].0, &rolls, "the tables of rolls")?;
    }
    outfits(rom, base, world, edits)?;
    party(rom, world, edits)
}

fn enemy_record(enemy: &Enemy, original: &EnemyRecord) -> Result<EnemyRecord> {
    let Attacks::Hits(hits) = enemy.attacks else { bail!("Final Fantasy counts attacks in hits") };
    ensure!(enemy.drop.or(enemy.steal).is_none(), "Final Fantasy has no drops or steals");
    let word = |stat: Stat| fit(enemy.stats[stat], <&str>::from(stat));
    let byte = |stat: Stat| fit(enemy.stats[stat], <&str>::from(stat));
    Ok(EnemyRecord {
        exp: word(Stat::Exp)?,
        gold: word(Stat::Gold)?,
        hp: word(Stat::Hp)?,
        morale: byte(Stat::Morale)?,
        script: enemy.script.map_or(Ok(NONE), |script| fit(script.0, "script"))?,
        evade: byte(Stat::Evasion)?,
        absorb: byte(Stat::Defence)?,
        hits,
        hit_rate: byte(Stat::Accuracy)?,
        damage: byte(Stat::Attack)?,
        critical: byte(Stat::Critical)?,
        touch_element: original.touch_element,
        touch: enemy.traits.touch,
        families: enemy.traits.families,
        magic_defence: byte(Stat::MagicDefence)?,
        weaknesses: enemy.traits.weaknesses,
        resistances: enemy.traits.resistances,
    })
}

fn outfits(rom: Rom, base: &World, world: &World, edits: &mut Edits) -> Result<()> {
    if world.outfits == base.outfits {
        return Ok(());
    }
    let mut classes: [ClassRecord; STARTING_CLASSES] = rom.read(at::CLASSES)?;
    let numbers = classes.iter_mut().flat_map(|class| class.outfit.iter_mut().zip(OUTFIT_SLOTS));
    for ((number, (slot, first)), outfit) in numbers.zip(world.outfits.values()) {
        *number = 0;
        if let Some(item) = outfit.item {
            let index =
                item.0.checked_sub(first.into()).filter(|&index| usize::from(index) < GEAR_COUNT);
            *number = (index.with_context(|| format!("item {item} is no {slot} gear"))? as u8 + 1)
                | EQUIPPED;
        }
    }
    rom.write(edits, at::CLASSES, &classes, "starting gear")
}

fn party(rom: Rom, world: &World, edits: &mut Edits) -> Result<()> {
    if world.party.is_empty() {
        return Ok(());
    }
    for (hero, class) in world.party.iter().enumerate() {
        rom.patch(
            edits,
            at::PROPOSED_CLASSES + hero * PROPOSAL_LEN,
            &[fit(class.0, "class")?],
            "dealt classes",
        )?;
    }
    rom.patch(edits, at::CLASS_STEP, &[0], "dealt classes")
}

/// Exactly `len` ids, each of one byte.
fn bytes(ids: impl Iterator<Item = u16>, len: usize, what: &str) -> Result<Vec<u8>> {
    let bytes: Vec<u8> = ids.map(|id| fit::<u8, _>(id, what)).collect::<Result<_>>()?;
    ensure!(bytes.len() == len, "{what} has room for exactly {len} entries");
    Ok(bytes)
}

fn fit<Field: TryFrom<Value>, Value: Copy + Display>(value: Value, what: &str) -> Result<Field> {
    Field::try_from(value)
        .ok()
        .with_context(|| format!("{what}: {value} is more than the game can store"))
}
