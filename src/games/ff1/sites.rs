//! The shape of the world: which areas, shops and chests exist, and what they are called.
//! It comes from the unpatched image alone; `read` fills in the values that a run can change.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use super::maps::{self, FIRST_MAP_DOMAIN, GRID_SIDE, Map, NORTH_RIVERS, SEA, SOUTH_RIVERS};
use super::read::{self, LAND_RATE, OUTFIT_SLOTS, OVERWORLD, SEA_RATE, item_name};
use super::records::*;
use super::rom::Rom;
use super::{at, gifts, limits, places, story};
use crate::model::*;

/// The world of an unpatched ROM.
pub fn world(rom: Rom) -> Result<World> {
    let safety = SafetyLists::parse(include_str!("../../../tables/ff1/safety.toml"))?;
    let spells = (FIRST_SPELL..ITEM_COUNT as u8).map(|id| item_name(rom, id).into());
    let skills =
        (0..limits::SKILL_COUNT).map(|id| read::name(rom, at::SKILL_NAME_POINTERS, id).into());
    let mut world = World::new(limits::limits(spells.collect(), skills.collect()), safety);
    let maps = maps::survey(rom)?;
    let names =
        places::MAPS.iter().map(|(name, floor)| Name::from(format!("{name} {floor}").trim_end()));
    let places = names.chain(["Overworld".into()]).map(|name| Place { key: name.clone(), name });
    world.places = Arc::new((0..).map(PlaceId).zip(places).collect());
    world.heroes = Arc::new(
        (0..STARTING_CLASSES)
            .map(|class| (HeroId(class as u16), class_name(rom, class as u8)))
            .collect(),
    );

    add_items(rom, &mut world)?;
    add_formations(&maps, &mut world);
    add_areas(rom, &maps, &mut world)?;
    add_chests(&maps, &mut world);
    add_passages(rom, &mut world)?;
    add_shops(rom, &maps, &mut world)?;
    for hero in (0..STARTING_CLASSES as u16).map(HeroId) {
        for (slot, _) in OUTFIT_SLOTS {
            world.outfits.push(Outfit { hero, slot, item: None });
        }
    }
    for (_, item, place) in at::REMEDIES {
        let name = format!("{}{place}", item_name(rom, item)).into();
        world.remedies.push(Remedy { name, amount: 0, max: u8::MAX.into() });
    }
    read::values(rom, &mut world)?;
    Ok(world)
}

pub fn class_name(rom: Rom, class: u8) -> Name {
    item_name(rom, ITEM_COUNT as u8 + class).into()
}

fn add_items(rom: Rom, world: &mut World) -> Result<()> {
    let weapons: [WeaponRecord; GEAR_COUNT] = rom.read(at::WEAPONS)?;
    let armour: [ArmourRecord; GEAR_COUNT] = rom.read(at::ARMOUR)?;
    let weapon_bans: [u16; GEAR_COUNT] = rom.read(at::WEAPON_BANS)?;
    let armour_bans: [u16; GEAR_COUNT] = rom.read(at::ARMOUR_BANS)?;
    // The game counts classes down from bit 11.
    let wearers = |bans: u16| (!bans << 4).reverse_bits();
    for id in 1..ITEM_COUNT as u8 {
        let (kind, gear) = match id {
            ..FIRST_GOODS => (ItemKind::Key, None),
            FIRST_GOODS..FIRST_WEAPON => (ItemKind::Goods, None),
            FIRST_WEAPON..FIRST_ARMOUR => {
                let index = usize::from(id - FIRST_WEAPON);
                let (wearers, power) = (wearers(weapon_bans[index]), weapons[index].damage.into());
                (
                    ItemKind::Weapon,
                    Some(Gear { slot: GearSlot::Weapon, wearers, strangers: 0, power }),
                )
            }
            FIRST_ARMOUR..FIRST_GOLD => {
                let index = usize::from(id - FIRST_ARMOUR);
                let slots = [GearSlot::Body, GearSlot::Shield, GearSlot::Head, GearSlot::Hands];
                let slot = slots[usize::from(rom.byte(at::ARMOUR_SLOTS + index)) % slots.len()];
                let (wearers, power) = (wearers(armour_bans[index]), armour[index].absorb.into());
                (ItemKind::Armour, Some(Gear { slot, wearers, strangers: 0, power }))
            }
            FIRST_GOLD..FIRST_SPELL => (ItemKind::Gold, None),
            // Each level has four white spells and then four black.
            FIRST_SPELL.. => (
                ItemKind::Spell {
                    school: (id - FIRST_SPELL) / 4 % 2,
                    level: (id - FIRST_SPELL) / 8 + 1,
                },
                None,
            ),
        };
        // The orbs are pictures without a name, and lend their ids to other gifts.
        let gift = gifts::NAMES.iter().find(|(gift, _)| *gift == id);
        let name = Some(gift.map_or_else(|| item_name(rom, id), |(_, name)| (*name).to_owned()))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| format!("Key item {id}"));
        world.items.insert(id.into(), Item { name: name.into(), kind, price: 0, gear });
    }
    Ok(())
}

fn add_formations(maps: &[Map], world: &mut World) {
    world.formations = (0..=u8::MAX).map(|id| (id.into(), Formation::default())).collect();
    let traps = (0..)
        .zip(maps)
        .flat_map(|(place, map)| map.traps.iter().map(move |&id| (id, place, Trigger::Trap)));
    let story = places::STORY_FIGHTS.into_iter().map(|(id, place, _)| (id, place, Trigger::Story));
    for (id, place, trigger) in story.chain(traps) {
        let formation = &mut world.formations[FormationId::from(id)];
        formation.trigger.get_or_insert(trigger);
        formation.place.get_or_insert(place.into());
    }
}

fn add_areas(rom: Rom, maps: &[Map], world: &mut World) -> Result<()> {
    let mut weights = [0; DOMAIN_SLOTS];
    for slot in rom.read::<[u8; 64]>(at::SLOT_ODDS)? {
        weights[usize::from(slot) % DOMAIN_SLOTS] += 1;
    }
    let slots = weights.map(|weight| Slot { formation: FormationId(0), weight }).to_vec();
    let [x, y] =
        rom.read::<[u8; 2]>(at::START_POSITION)?.map(|scroll| usize::from(scroll.wrapping_add(7)));
    let rolled = maps::overworld_domains(rom)?;
    for domain in (0..=SEA).filter(|&domain| rolled[usize::from(domain)]) {
        let (name, terrain, neighbours) = match domain {
            NORTH_RIVERS => ("Northern rivers".into(), Terrain::River, vec![SOUTH_RIVERS]),
            SOUTH_RIVERS => ("Southern rivers".into(), Terrain::River, vec![NORTH_RIVERS]),
            SEA => ("The sea".into(), Terrain::Sea, Vec::new()),
            _ => {
                let cell = |domain: u8| (domain % GRID_SIDE, domain / GRID_SIDE);
                let (column, row) = cell(domain);
                let touches = |other: &u8| {
                    *other != domain
                        && cell(*other).0.abs_diff(column) <= 1
                        && cell(*other).1.abs_diff(row) <= 1
                };
                let name = format!("Overworld {}{}", char::from(b'A' + column), row + 1);
                (name, Terrain::Land, (0..NORTH_RIVERS).filter(touches).collect())
            }
        };
        let neighbours = neighbours.into_iter().filter(|&other| rolled[usize::from(other)]);
        let area = Area {
            name: name.into(),
            place: Some(OVERWORLD),
            terrain,
            slots: slots.clone(),
            neighbours: neighbours.map(AreaId::from).collect(),
            is_start: domain == maps::land_domain(x, y),
        };
        world.areas.insert(domain.into(), area);
    }

    let floors = || {
        (0..)
            .zip(maps)
            .filter(|(id, map)| map.rolls_battles && FIRST_MAP_DOMAIN + id > SEA)
            .map(|(id, _)| id)
    };
    for id in floors() {
        let dungeon = |id: u8| places::MAPS[usize::from(id)].0;
        let others = floors().filter(|&other| other != id && dungeon(other) == dungeon(id));
        let (name, place) = (world.places[PlaceId::from(id)].name.clone(), Some(id.into()));
        let area = Area {
            name: name.clone(),
            place,
            terrain: Terrain::Dungeon,
            slots: slots.clone(),
            neighbours: others.map(|other| (FIRST_MAP_DOMAIN + other).into()).collect(),
            is_start: false,
        };
        world.areas.insert((FIRST_MAP_DOMAIN + id).into(), area);
        world.rates.insert(id.into(), Rate { name, place, values: Vec::new() });
    }
    for (id, name) in [(LAND_RATE, "Land and rivers"), (SEA_RATE, "The sea")] {
        world
            .rates
            .insert(id, Rate { name: name.into(), place: Some(OVERWORLD), values: Vec::new() });
    }
    Ok(())
}

fn add_chests(maps: &[Map], world: &mut World) {
    for (place, map) in (0..).map(PlaceId).zip(maps) {
        // A chest that stands on several floors is one chest.
        let new: Vec<_> = map
            .chests
            .iter()
            .map(|&id| ChestId::from(id))
            .filter(|&id| world.chests.get(id).is_none())
            .collect();
        for (number, id) in (1..).zip(new) {
            let name = format!("{} chest {number}", world.places[place].name).into();
            world.chests.insert(id, Chest { name, place, item: ItemId(0), fixed: None });
        }
    }
}

fn add_passages(rom: Rom, world: &mut World) -> Result<()> {
    for (object, name, map, item) in story::GIVERS {
        let giver = Giver { name: name.into(), place: map.into(), item: Some(item.into()) };
        world.givers.insert(object.into(), giver);
    }
    for (id, name) in (0..).map(EntranceId).zip(story::ENTRANCES) {
        world.entrances.insert(id, Entrance { name: name.into(), leads_to: id });
    }
    let [x, y] = rom.read(at::SHIP_START)?;
    world.vehicles.insert(story::SHIP, Vehicle { name: "Ship".into(), start: Square { x, y } });
    Ok(())
}

fn add_shops(rom: Rom, maps: &[Map], world: &mut World) -> Result<()> {
    let doors = (0..)
        .map(PlaceId)
        .zip(maps)
        .flat_map(|(place, map)| map.shops.iter().map(move |&id| (id, place)));
    let doors: BTreeMap<u8, PlaceId> = doors.chain([(ShopKind::CARAVAN, OVERWORLD)]).collect();
    let mut taken: Vec<Range<usize>> = Vec::new();
    for (id, place) in doors {
        let Some(kind) = ShopKind::of(id) else { continue };
        let (list, stock) = (read::shop_list(rom, id)?, read::stock(rom, id)?);
        let is_fee = matches!(kind, ShopKind::Clinic | ShopKind::Inn);
        // A hack's shops may share bytes. Only the first can then be edited; the rest follow it.
        let bytes = list.offset()..list.offset() + if is_fee { 2 } else { stock.len() };
        if taken.iter().any(|other| other.start < bytes.end && bytes.start < other.end) {
            continue;
        }
        taken.push(bytes);
        let town = &world.places[place].name;
        if is_fee {
            let name = format!("{town} {}", if kind == ShopKind::Inn { "inn" } else { "clinic" });
            world.fees.insert(id.into(), Fee { name: name.into(), price: 0 });
            continue;
        }
        let first = stock.first().and_then(|&item| world.items.get(item)).map(|item| item.kind);
        let (name, holds) = match (kind, first) {
            (ShopKind::Weapon, _) => (format!("{town} weapon shop"), ItemKind::Weapon),
            (ShopKind::Armour, _) => (format!("{town} armour shop"), ItemKind::Armour),
            (ShopKind::Item, _) if id == ShopKind::CARAVAN => {
                ("Caravan".to_owned(), ItemKind::Goods)
            }
            (ShopKind::Item, _) => (format!("{town} item shop"), ItemKind::Goods),
            (_, Some(spell @ ItemKind::Spell { level, .. })) => {
                let school = if kind == ShopKind::WhiteMagic { "white" } else { "black" };
                (format!("{town} level {level} {school} magic shop"), spell)
            }
            _ => continue,
        };
        let shop = Shop {
            name: name.into(),
            place: Some(place),
            holds: Holds::Only(holds),
            visible: ShopKind::LONGEST_LIST,
            stock,
        };
        world.shops.insert(id.into(), shop);
    }
    Ok(())
}
