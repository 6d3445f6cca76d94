//! Where Final Fantasy keeps its tables. `patches/ff1/tables.asm` guards the code that reads
//! them, so a hack that has moved one is refused.

use super::rom::Address;

/// 128 records.
pub const ENEMIES: Address = Address(0x0C_8520);
/// 128 pointers into the same bank.
pub const ENEMY_NAME_POINTERS: Address = Address(0x0B_94E0);
/// 880 bytes.
pub const ENEMY_NAMES: Address = Address(0x0B_95E0);
/// 44 records.
pub const SCRIPTS: Address = Address(0x0C_9020);
/// 26 pointers into the same bank.
pub const SKILL_NAME_POINTERS: Address = Address(0x0A_B600);
/// 256 pointers into the same bank: items, gold amounts, spells, then classes.
pub const ITEM_NAME_POINTERS: Address = Address(0x0A_B700);
pub const ITEM_NAMES: Address = Address(0x0A_B900);
/// 128 records.
pub const FORMATIONS: Address = Address(0x0B_8400);
/// 16 pages of 128 tiles, which run on into the next bank.
pub const BATTLE_PATTERNS: Address = Address(0x07_8000);
/// 64 palettes of 4 colours.
pub const BATTLE_PALETTES: Address = Address(0x0C_8F20);
/// Where the tiles of the four fiends go.
pub const FIEND_LAYOUTS: Address = Address(0x0B_92E0);
/// Where Chaos's tiles go.
pub const CHAOS_LAYOUT: Address = Address(0x0B_9420);
/// 128 lists of 8 formation ids.
pub const DOMAINS: Address = Address(0x0B_8000);
/// 64 slot numbers; a battle picks one entry evenly.
pub const SLOT_ODDS: Address = Address(0x0F_C58C);
/// One byte a map, out of 256 a step.
pub const MAP_RATES: Address = Address(0x0B_8C01);
/// Operands in code; the rate table's first entry has no effect.
pub const LAND_RATE: Address = Address(0x0F_C4FE);
pub const SEA_RATE: Address = Address(0x0F_C506);

/// 128 pairs of property bytes.
pub const OVERWORLD_TILES: Address = Address(0x00_8000);
/// Four lists of 128: the patterns in each tile's corners.
pub const OVERWORLD_CORNERS: Address = Address(0x00_8100);
/// Each tile's palette, in bits 0 and 1.
pub const OVERWORLD_ATTRIBUTES: Address = Address(0x00_8300);
pub const OVERWORLD_PATTERNS: Address = Address(0x02_8000);
/// The overworld's 16 background colours.
pub const OVERWORLD_PALETTE: Address = Address(0x00_8380);
/// 256 pointers into the same bank, one a row.
pub const OVERWORLD_ROWS: Address = Address(0x01_8000);
/// 8 tilesets of 128 pairs of property bytes.
pub const MAP_TILES: Address = Address(0x00_8800);
/// For each tileset: its tiles' palettes, the four lists of their corners, and its patterns.
pub const MAP_ATTRIBUTES: Address = Address(0x00_8400);
pub const MAP_CORNERS: Address = Address(0x00_9000);
pub const MAP_PATTERNS: Address = Address(0x03_8000);
/// For each map, 16 colours outside rooms, 16 of sprites, and 16 inside rooms.
pub const MAP_PALETTES: Address = Address(0x00_A000);
pub const MAP_TILESETS: Address = Address(0x00_ACC0);
/// One offset from this address a map. The maps run on into the next banks.
pub const MAP_POINTERS: Address = Address(0x04_8000);

/// 256 item ids.
pub const TREASURE: Address = Address(0x00_B100);
/// 71 pointers into the same bank.
pub const SHOP_POINTERS: Address = Address(0x0E_8300);
pub const SHOP_LISTS: Address = Address(0x0E_838E);
/// 240 words.
pub const PRICES: Address = Address(0x0D_BC00);
pub const WEAPONS: Address = Address(0x0C_8000);
pub const ARMOUR: Address = Address(0x0C_8140);
/// 40 words each; bit `0x800 >> class` forbids the class.
pub const WEAPON_BANS: Address = Address(0x0E_BF50);
pub const ARMOUR_BANS: Address = Address(0x0E_BFA0);
/// 64 records, and then those of potions and skills.
pub const SPELLS: Address = Address(0x0C_81E0);
/// A byte a spell.
pub const SPELL_MESSAGES: Address = Address(0x0C_84C0);
/// Operands in code: the items that the magic menu can cast, 7 bytes apart, and the spell that a
/// confused enemy casts.
pub const MENU_SPELLS: Address = Address(0x0E_AEFA);
pub const CONFUSED_SPELL: Address = Address(0x0C_B21E);
/// 12 classes of 8 spell levels; bit 7 forbids the level's first spell.
pub const SPELL_BANS: Address = Address(0x0E_AD18);
/// 40 bytes: body, shield, head or hands.
pub const ARMOUR_SLOTS: Address = Address(0x0E_BCD1);

/// 256 pointers into the same bank.
pub const DIALOGUE_POINTERS: Address = Address(0x0A_8000);
pub const DIALOGUE: Address = Address(0x0A_8200);
/// Start, length and retail CRC-32 of what is left over after the last line.
pub const SPARE_DIALOGUE: (Address, u16, u32) = (Address(0x0A_B486), 378, 0x8C47_6E8A);
/// The two halves of each of 80 codes that stand for a pair of letters.
pub const LETTER_PAIRS: [Address; 2] = [Address(0x0F_F0A0), Address(0x0F_F050)];
/// For each of 208 objects, a pointer into the same bank.
pub const TALK_ROUTINES: Address = Address(0x0E_90D3);
/// For each object, four bytes for its routine.
pub const TALK_ARGUMENTS: Address = Address(0x0E_95D5);
/// The x, the y and the map at which each of 64 staircases arrives.
pub const STAIRS: [Address; 3] = [Address(0x00_AD00), Address(0x00_AD40), Address(0x00_AD80)];
/// The same for each of 32 entrances.
pub const ENTRANCES: [Address; 3] = [Address(0x00_AC00), Address(0x00_AC20), Address(0x00_AC40)];
/// A list for each map.
pub const MAP_OBJECTS: Address = Address(0x00_B400);
/// For each object in a new game, bit 0 shows it.
pub const OBJECT_FLAGS: Address = Address(0x00_AF00);
/// The x and the y at which each of 16 exits reaches the overworld.
pub const EXITS: [Address; 2] = [Address(0x00_AC60), Address(0x00_AC70)];
/// For each object, its picture on the map.
pub const OBJECT_PICTURES: Address = Address(0x00_AE00);
/// A battle backdrop for each overworld tile.
pub const BACKDROPS: Address = Address(0x00_B300);

/// This and the next three are in the state of a new game.
pub const BRIDGE_IS_UP: Address = Address(0x00_B008);
pub const BRIDGE_SCENE: Address = Address(0x00_B016);
/// Where the ship appears.
pub const SHIP_START: Address = Address(0x00_B001);
/// The x and the y of each on the overworld.
pub const AIRSHIP_START: Address = Address(0x00_B005);
pub const BRIDGE: Address = Address(0x00_B009);
pub const CANAL: Address = Address(0x00_B00D);
/// Where a new game starts, less 7.
pub const START_POSITION: Address = Address(0x00_B010);
/// 6 records.
pub const CLASSES: Address = Address(0x00_B040);
/// 6 classes of 49 levels: which stats grow, and which spell levels gain a charge.
pub const LEVEL_UPS: Address = Address(0x0B_9094);
/// What a level adds, for each of 12 classes.
pub const HIT_GAINS: Address = Address(0x0B_9DDC);
pub const MAGIC_DEFENCE_GAINS: Address = Address(0x0B_9DE8);
/// The class that the party screen proposes for the first hero; the others follow 16 apart.
pub const PROPOSED_CLASSES: Address = Address(0x0E_A0AE);
/// What a press on the party screen adds to the class. At zero the classes are locked.
pub const CLASS_STEP: Address = Address(0x0E_9D3A);

/// What healing items restore: operands in code, but for the potion's spell record.
pub const REMEDIES: [(Address, u8, &str); 5] = [
    (Address(0x0E_B322), 0x19, " on the map"),
    (Address(0x0C_83E1), 0x19, " in battle (1 to 2 times this)"),
    (Address(0x0E_B28D), 0x16, ""),
    (Address(0x0E_B2AA), 0x17, ""),
    (Address(0x0E_B2C7), 0x18, ""),
];

/// The maker's label, in ASCII.
pub const TITLE: Address = Address(0x0F_FFE3);

/// The lists of 256 rolls, each with the `LDA list,X` that reads it. The first decides on which
/// step a battle comes and which one it is; the second, all that happens in a battle.
pub const ROLL_TABLES: [(Address, Address, &str); 2] = [
    (Address(0x0F_F100), Address(0x0F_C588), "Steps"),
    (Address(0x0F_FCF1), Address(0x0F_FCED), "Battles"),
];
