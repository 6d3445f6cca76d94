//! Reads the values that a run can change, from an image before or after patching.

use anyhow::{Result, ensure};

use super::limits::PARTY_SIZE;
use super::records::*;
use super::rom::{Address, Rom};
use super::{at, limits, places, spells, text};
use crate::model::*;

pub const OVERWORLD: PlaceId = PlaceId(places::MAPS.len() as u16);
/// A map's rate has the map's id.
pub const LAND_RATE: RateId = RateId(OVERWORLD.0);
pub const SEA_RATE: RateId = RateId(OVERWORLD.0 + 1);
/// A class's outfits are in this order.
pub const OUTFIT_SLOTS: [(GearSlot, u8); 2] =
    [(GearSlot::Weapon, FIRST_WEAPON), (GearSlot::Body, FIRST_ARMOUR)];
/// The party screen's record for one hero.
pub const PROPOSAL_LEN: usize = 16;

/// Fills in `world`, whose sites are those of the unpatched image.
pub fn values(rom: Rom, world: &mut World) -> Result<()> {
    bestiary(rom, world)?;
    formations(rom, world)?;
    spells::store::read(rom, world)?;
    for (id, area) in world.areas.iter_mut() {
        for (slot, &formation) in area.slots.iter_mut().zip(rom.from(domain(id))) {
            slot.formation = formation.into();
        }
    }
    for (id, entry) in world.rates.iter_mut() {
        entry.values = vec![rom.byte(rate(id))];
    }
    let prices: [u16; ITEM_COUNT] = rom.read(at::PRICES)?;
    for (id, item) in world.items.iter_mut() {
        item.price = prices[usize::from(id.0)].into();
    }
    for (id, shop) in world.shops.iter_mut() {
        shop.stock = stock(rom, id.0 as u8)?;
        ensure!(
            shop.stock.iter().all(|&item| world.items.get(item).is_some()),
            "{} sells something that is no item",
            shop.name
        );
    }
    for (id, fee) in world.fees.iter_mut() {
        fee.price = rom.read::<u16>(shop_list(rom, id.0 as u8)?)?.into();
    }
    for (id, chest) in world.chests.iter_mut() {
        chest.item = rom.byte(at::TREASURE + id.0.into()).into();
        ensure!(world.items.get(chest.item).is_some(), "{} holds no item", chest.name);
    }
    for ((_, remedy), (address, ..)) in world.remedies.iter_mut().zip(at::REMEDIES) {
        remedy.amount = rom.byte(address).into();
    }
    // A hack that rolls in its own way may keep something else there.
    for (id, (table, reader, name)) in (0..).map(RollTableId).zip(at::ROLL_TABLES) {
        if world.roll_tables.get(id).is_some() || rom.bytes(reader, 3) == load_from(table) {
            let rolls = rom.bytes(table, 256).to_vec();
            world.roll_tables.insert(id, RollTable { name: name.into(), rolls });
        }
    }
    Ok(())
}

/// The instruction `LDA table,X`.
pub fn load_from(table: Address) -> [u8; 3] {
    let [low, high] = table.cpu().to_le_bytes();
    [0xBD, low, high]
}

/// Fills in what only a patched image can hold: starting gear and locked classes.
pub fn additions(original: Rom, patched: Rom, world: &mut World) -> Result<()> {
    let [old, new] =
        [original, patched].map(|it| it.read::<[ClassRecord; STARTING_CLASSES]>(at::CLASSES));
    let [old, new] = [old?, new?].map(|classes| classes.into_iter().flat_map(|class| class.outfit));
    let numbers = old.zip(new).zip(OUTFIT_SLOTS.iter().cycle());
    for ((_, outfit), ((was, is), (_, first))) in world.outfits.iter_mut().zip(numbers) {
        let index = (is & !EQUIPPED).checked_sub(1).filter(|_| is != was);
        outfit.item = index.map(|index| (first + index).into());
    }
    if patched.byte(at::CLASS_STEP) != original.byte(at::CLASS_STEP) {
        world.party = (0..PARTY_SIZE)
            .map(|hero| patched.byte(at::PROPOSED_CLASSES + hero * PROPOSAL_LEN).into())
            .collect();
    }
    Ok(())
}

fn bestiary(rom: Rom, world: &mut World) -> Result<()> {
    let list = |list: &[u8]| list.iter().copied().take_while(|entry| *entry != NONE).collect();
    let scripts =
        rom.read::<[ScriptRecord; SCRIPT_COUNT]>(at::SCRIPTS)?.map(|record| EnemyScript {
            spell_chance: record.spell_chance,
            skill_chance: record.skill_chance,
            spells: list(&record.spells),
            skills: list(&record.skills),
        });
    world.enemy_scripts = (0..).map(ScriptId).zip(scripts).collect();
    for (id, record) in rom.read::<[EnemyRecord; ENEMY_COUNT]>(at::ENEMIES)?.into_iter().enumerate()
    {
        ensure!(
            record.script == NONE || usize::from(record.script) < SCRIPT_COUNT,
            "enemy {id} has no such script"
        );
        let mut enemy = Enemy {
            name: name(rom, at::ENEMY_NAME_POINTERS, id).into(),
            attacks: Attacks::Hits(record.hits),
            traits: Traits {
                touch: record.touch,
                families: record.families,
                weaknesses: record.weaknesses,
                resistances: record.resistances,
            },
            script: (record.script != NONE).then_some(record.script.into()),
            ..Enemy::default()
        };
        enemy.stats[Stat::Hp] = record.hp.into();
        enemy.stats[Stat::Attack] = record.damage.into();
        enemy.stats[Stat::Accuracy] = record.hit_rate.into();
        enemy.stats[Stat::Critical] = record.critical.into();
        enemy.stats[Stat::Defence] = record.absorb.into();
        enemy.stats[Stat::MagicDefence] = record.magic_defence.into();
        enemy.stats[Stat::Evasion] = record.evade.into();
        enemy.stats[Stat::Morale] = record.morale.into();
        enemy.stats[Stat::Exp] = record.exp.into();
        enemy.stats[Stat::Gold] = record.gold.into();
        world.enemies.insert(EnemyId(id as u16), enemy);
    }
    Ok(())
}

/// Also gives each enemy its look, which only the formations that seat it record.
fn formations(rom: Rom, world: &mut World) -> Result<()> {
    let records: [FormationRecord; FORMATION_RECORDS] = rom.read(at::FORMATIONS)?;
    for (id, formation) in world.formations.iter_mut() {
        let record = &records[usize::from(id.0) % FORMATION_RECORDS];
        formation.no_escape = record.flags & FormationRecord::NO_ESCAPE != 0;
        formation.surprise = record.surprise;
        formation.groups.clear();
        for (slot, min, max) in record.seats(usize::from(id.0) >= FORMATION_RECORDS) {
            let enemy = record.enemies[slot].into();
            ensure!(world.enemies.get(enemy).is_some(), "formation {id} seats no such enemy");
            let look = Look { picture: record.picture(slot), palette: record.palette(slot) };
            world.enemies[enemy].look.get_or_insert(look);
            formation.groups.push(Group { enemy, min, max });
        }
    }
    Ok(())
}

/// Entry `index` of a table of pointers to names. The game shows eight letters at most.
pub fn name(rom: Rom, pointers: Address, index: usize) -> String {
    text::decode(rom.bytes(rom.follow(pointers, index), limits::NAME_LETTERS.into()))
}

pub fn item_name(rom: Rom, id: u8) -> String {
    name(rom, at::ITEM_NAME_POINTERS, id.into())
}

pub fn domain(id: AreaId) -> Address {
    at::DOMAINS + usize::from(id.0) * DOMAIN_SLOTS
}

pub fn rate(id: RateId) -> Address {
    match id {
        LAND_RATE => at::LAND_RATE,
        SEA_RATE => at::SEA_RATE,
        RateId(map) => at::MAP_RATES + map.into(),
    }
}

/// Where a shop keeps its stock, or an inn or a clinic its price.
pub fn shop_list(rom: Rom, id: u8) -> Result<Address> {
    let list = rom.follow(at::SHOP_POINTERS, id.into());
    ensure!((0x8000..0xC000).contains(&list.cpu()), "the list of shop {id} is outside its bank");
    Ok(list)
}

/// Where a shop's list can start so as to hold one more ware: in the unused byte after the price
/// of an inn. `None` if a hack has filled the list, or has put other lists there.
pub fn longer_list(rom: Rom, id: u8) -> Option<Address> {
    const PADDED_PRICE: u32 = 3;
    let (list, len) = (shop_list(rom, id).ok()?.0, stock(rom, id).ok()?.len());
    let near = list - ShopKind::LONGEST_LIST as u32..=list + len as u32;
    let mut neighbours = (0..=ShopKind::CARAVAN)
        .map(|other| (other, rom.follow(at::SHOP_POINTERS, other.into()).0))
        .filter(|(other, start)| *other != id && near.contains(start));
    let follows_an_inn = neighbours.next().is_some_and(|(other, start)| {
        ShopKind::of(other) == Some(ShopKind::Inn) && start + PADDED_PRICE == list
    });
    (follows_an_inn && neighbours.next().is_none() && len < ShopKind::LONGEST_LIST)
        .then(|| Address(list - 1))
}

pub fn stock(rom: Rom, id: u8) -> Result<Vec<ItemId>> {
    let list = rom.bytes(shop_list(rom, id)?, ShopKind::LONGEST_LIST);
    Ok(list.iter().take_while(|item| **item != 0).map(|&item| item.into()).collect())
}
