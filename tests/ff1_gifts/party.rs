//! What the party owns, and ways to put it before people and doors.

use machines::ff1::{DEFAULT_PARTY, FinalFantasy, ram};
use machines::nes::{Console, Fast, Nes, Pad};

use crate::play::{enter, talk_to, taps};

pub const PACES: [&str; 2] = ["pace = 'fast'", "pace = 'retail'; fixes = false"];
pub const KEY_ITEMS: &str = "seed = 1; shuffle = ['key-items']";

pub const FLAGS: u16 = 0x6200;
pub const SHARDS: u16 = 0x60A4;
pub const WORLD_POSITION: u16 = 0x27;
pub const INDOOR_POSITION: u16 = 0x29;
const PEOPLE: u16 = 0x6F00;

pub const LUTE: u8 = 0x01;
pub const SWORD: u8 = 0x42;
pub const HELMET: u8 = 0x5F;
pub const GOLD: u8 = 0x80;
/// One of each kind: a key item, the canoe, bridge, ship and canal, a shard, a potion, a weapon,
/// armour and gold.
pub const GIFTS: [u8; 10] = [LUTE, 0x11, 0x12, 0x13, 0x14, 0x15, 0x19, SWORD, HELMET, GOLD];

/// How much the party has of a gift.
pub fn owned(nes: &impl Nes, gift: u8) -> u32 {
    let gear = |offset: u16, number: u8| {
        let bags = (0..4).flat_map(|slot| nes.peek_bytes(ram::hero(slot) + offset, 4));
        bags.filter(|held| held & 0x7F == number).count() as u32
    };
    match gift {
        0x11 => nes.peek(0x6012).into(),
        0x12 => nes.peek(0x6008).into(),
        0x13 => nes.peek(0x6000).into(),
        0x14 => (1 - nes.peek(0x600C)).into(),
        0x15 => nes.peek(SHARDS).into(),
        ..0x1C => nes.item_count(gift).into(),
        0x1C..0x44 => gear(0x18, gift - 0x1B),
        0x44..0x6C => gear(0x1C, gift - 0x43),
        _ => nes.gold(),
    }
}

/// What one gift adds to [`owned`].
pub fn worth(nes: &impl Nes, gift: u8) -> u32 {
    let price = |byte: u16| nes.rom(0x0D, 0xBC00 + 2 * u16::from(gift) + byte);
    if gift < 0x6C { 1 } else { u16::from_le_bytes([price(0), price(1)]).into() }
}

pub fn lit_orbs(nes: &Fast) -> Vec<u8> {
    nes.peek_bytes(ram::ITEMS + 0x12, 4)
}

pub fn fill_the_bags(nes: &mut Fast, number: u8) {
    (0..4).for_each(|slot| nes.poke_bytes(ram::hero(slot) + 0x18, &[number; 8]));
}

pub fn position(nes: &Fast, address: u16) -> (u8, u8) {
    let mask = if address == INDOOR_POSITION { 63 } else { 255 };
    let along = |axis: u16| nes.peek(address + axis).wrapping_add(7) & mask;
    (along(0), along(1))
}

/// Stands on a square of the overworld. Leaving the menu draws the map there.
pub fn stand_outdoors(nes: &mut Fast, (x, y): (u8, u8)) {
    nes.poke_bytes(WORLD_POSITION, &[x.wrapping_sub(7), y.wrapping_sub(7)]);
    taps(nes, &[Pad::START, Pad::NONE, Pad::B]);
    nes.wait_for_map().unwrap();
}

/// Enters a map just south of where an object starts.
pub fn visit(nes: &mut Fast, map: u8, object: u8) {
    let list = 0xB400 + 48 * u16::from(map);
    let entry = (0..15).map(|slot| list + 3 * slot).find(|&at| nes.rom(0, at) == object).unwrap();
    let (x, y) = (nes.rom(0, entry + 1), nes.rom(0, entry + 2));
    nes.load(0, entry + 1, &[x | 0x40]); // so that it stands still
    enter(nes, map, (x & 63, y + 1));
}

/// A new game with real video timing. Entrance n leads to just south of person n, who is given as
/// object and map and is made to stand still.
pub fn on_the_console(mut rom: Vec<u8>, people: &[(u8, u8)]) -> Console {
    for (entrance, &(object, map)) in people.iter().enumerate() {
        let mut list = (0x3410 + 48 * usize::from(map)..).step_by(3).take(15);
        let entry = list.find(|&at| rom[at] == object).unwrap();
        rom[entry + 1] |= 0x40;
        let arrival = [rom[entry + 1] & 63, rom[entry + 2] + 1, map];
        (0..3).for_each(|table| rom[0x2C10 + 0x20 * table + entrance] = arrival[table]);
    }
    let mut nes = Console::new(&rom);
    nes.new_game(DEFAULT_PARTY).unwrap();
    nes
}

pub fn go_in(nes: &mut Console, entrance: u8) {
    nes.poke(ram::TILE_ACTION + 1, 0x80 + entrance);
    nes.wait(10).unwrap();
    nes.wait_for_map().unwrap();
}

pub fn is_present(nes: &Fast, object: u8) -> bool {
    (0..15).any(|slot| nes.peek(PEOPLE + 16 * slot) == object)
}

/// Talks to whoever is just north of the party.
pub fn talk(nes: &mut Fast) -> String {
    let (x, y) = position(nes, INDOOR_POSITION);
    talk_to(nes, (x, y - 1))
}

/// The name as a screen is read: an icon is not a letter.
pub fn shown_name(run: &rgpatch::Run, gift: u8) -> String {
    let name = &run.plan.world.items[gift.into()].name;
    name.split(' ').next().unwrap().to_owned()
}
