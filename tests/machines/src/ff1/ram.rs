//! Where Final Fantasy keeps things.

/// Bit 0 is set indoors.
pub const MAP_FLAGS: u16 = 0x2D;
/// Pixels a frame during a step, and zero between steps.
pub const STEP_SPEED: u16 = 0x34;
/// Two bytes: what the tile under the party is about to do.
pub const TILE_ACTION: u16 = 0x44;
pub const MAP: u16 = 0x48;
pub const FORMATION: u16 = 0x6A;
/// Counts frames while the party is on a map.
pub const MAP_FRAMES: u16 = 0xF0;
pub const MESSAGE_SPEED: u16 = 0xFA;
/// The class of each hero on the party screen, 16 bytes apart.
pub const PARTY_SCREEN: u16 = 0x300;
pub const GOLD: u16 = 0x601C;
/// Counts, by item id.
pub const ITEMS: u16 = 0x6020;
pub const BATTLE_RNG: u16 = 0x688A;
/// Four bytes a hero; the first is zero until the hero has an order.
pub const ORDERS: u16 = 0x688F;
/// The buttons that a battle menu saw last.
pub const MENU_PAD: u16 = 0x6AA6;
pub const MENU_COLUMN: u16 = 0x6AAA;
pub const MENU_ROW: u16 = 0x6AAB;
/// Bit 4 is set while a battle cursor shows.
pub const DRAW_FLAGS: u16 = 0x6AD1;
/// The battle cursor's x and y, in pixels.
pub const CURSOR: u16 = 0x6AE3;
pub const MAGIC_PAGE: u16 = 0x6AF8;
pub const ORDERED_HERO: u16 = 0x6B7A;
pub const AIMED_ENEMY: u16 = 0x6B7B;
/// Zero during a round; stale before the first.
pub const BATTLE_RESULT: u16 = 0x6B86;
pub const BATTLE_PALETTES: u16 = 0x6B87;
/// HEAL and PURE potions not yet promised to a hero this round.
pub const BATTLE_POTIONS: u16 = 0x6BAF;
pub const ENEMY_IDS: u16 = 0x6BB7;
pub const ENEMY_SLOTS: u8 = 9;
pub const ENEMY_HP: u16 = 2;

/// The bank of the battle code and of its tables.
pub const BATTLE_BANK: u8 = 0x0C;
pub const WEAPON_TABLE: u16 = 0x8000;
pub const ARMOUR_TABLE: u16 = 0x8140;
pub const SPELL_TABLE: u16 = 0x81E0;

pub const fn hero(slot: usize) -> u16 {
    0x6100 + 0x40 * slot as u16
}

pub const fn hero_magic(slot: usize) -> u16 {
    0x6300 + 0x40 * slot as u16
}

/// The copy of a hero's stats that a battle works on.
pub const fn fighter(slot: usize) -> u16 {
    0x6800 + 0x12 * slot as u16
}

pub const fn enemy(slot: u8) -> u16 {
    0x6BD3 + 20 * slot as u16
}
