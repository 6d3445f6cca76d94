//! Who asks for what and gives what, which the game holds as code, and names for its doors and
//! events, which it does not hold at all.

use crate::model::VehicleId;

pub const SHIP: VehicleId = VehicleId(0);

/// Object, name, map and gift. Gifts 12 to 14 are the bridge, the ship and the canal.
pub const GIVERS: [(u8, &str, u8, u8); 13] = [
    (0x01, "King", 0x18, 0x12),
    (0x04, "Bikke", 0x01, 0x13),
    (0x06, "Elf Prince", 0x09, 0x05),
    (0x07, "Astos", 0x0A, 0x03),
    (0x08, "Nerrick", 0x13, 0x14),
    (0x09, "Smith", 0x13, 0x42),
    (0x0A, "Matoya", 0x14, 0x04),
    (0x0D, "Sarda", 0x15, 0x0A),
    (0x11, "Robot", 0x12, 0x0E),
    (0x12, "Princess", 0x18, 0x01),
    (0x13, "Fairy", 0x05, 0x10),
    (0x15, "Sage", 0x04, 0x11),
    (0xBB, "Lefeinian", 0x07, 0x0C),
];

/// By entrance id.
pub const ENTRANCES: [&str; 30] = [
    "Cardia north",
    "Coneria",
    "Pravoka",
    "Elfland",
    "Melmond",
    "Crescent Lake",
    "Gaia",
    "Onrac",
    "Lefein",
    "Coneria Castle",
    "Elfland Castle",
    "Northwest Castle",
    "Castle of Ordeals",
    "Temple of Fiends",
    "Earth Cave",
    "Gurgu Volcano",
    "Ice Cave",
    "Cardia west",
    "Bahamut's Cave",
    "Waterfall",
    "Dwarf Cave",
    "Matoya's Cave",
    "Sarda's Cave",
    "Marsh Cave",
    "Mirage Tower",
    "Titan's Tunnel east",
    "Titan's Tunnel west",
    "Cardia south",
    "Cardia middle",
    "Cardia east",
];

/// The door that stays, and why.
pub const FIXED_DOOR: (u8, &str) = (1, "a new party needs Coneria's shops and inn");
/// Coneria's item shop and the SOFT potion, which only Elfland and Onrac sell.
pub const HOME_CURE: (u8, u8) = (0x3D, 0x1B);
/// For each exit, the entrance of its dungeon. The first two are the ends of Titan's Tunnel.
pub const EXIT_DOORS: [u8; 9] = [25, 26, 16, 12, 9, 14, 15, 7, 24];
/// The maps of the last dungeon, which has no way out.
pub const FINALE: std::ops::RangeInclusive<u8> = 0x34..=0x3B;

/// Facts of the story, each a number. An item's fact is its id, and 0 is no fact.
pub mod fact {
    pub const LUTE: u8 = 0x01;
    pub const CROWN: u8 = 0x02;
    pub const CRYSTAL: u8 = 0x03;
    pub const HERB: u8 = 0x04;
    pub const KEY: u8 = 0x05;
    pub const TNT: u8 = 0x06;
    pub const ADAMANT: u8 = 0x07;
    pub const SLAB: u8 = 0x08;
    pub const RUBY: u8 = 0x09;
    pub const ROD: u8 = 0x0A;
    pub const FLOATER: u8 = 0x0B;
    pub const CHIME: u8 = 0x0C;
    pub const TAIL: u8 = 0x0D;
    pub const CUBE: u8 = 0x0E;
    pub const OXYALE: u8 = 0x10;
    pub use crate::games::ff1::gifts::{BOTTLE, BRIDGE, CANAL, CANOE, SHARD, SHIP};

    // From here on, in the order of `EVENTS`.
    pub const GARLAND: u8 = 0x16;
    pub const RESCUE: u8 = 0x17;
    pub const DOCTOR: u8 = 0x18;
    pub const UNNE: u8 = 0x19;
    pub const VAMPIRE: u8 = 0x1A;
    pub const TITAN: u8 = 0x1B;
    pub const FIENDS: [u8; 4] = [0x1C, 0x1D, 0x1E, 0x1F];
    /// Earth, fire, water and air.
    pub const ORBS: [u8; 4] = [0x20, 0x21, 0x22, 0x23];
    pub const AIRSHIP: u8 = 0x24;
}

/// An event's number is that of the object to talk to. These others are no object's.
pub const FIRST_ALTAR: u16 = 0x100;
pub const AIRSHIP_RISES: u16 = 0x104;

/// By fact, from Garland's on: the event's number and name.
pub const EVENTS: [(u16, &str); 16] = [
    (0x02, "Garland"),
    (RESCUED.0 as u16, "Rescue"),
    (0x05, "Elf doctor"),
    (0x0B, "Dr. Unne"),
    (0x0C, "Vampire"),
    (0x14, "Titan"),
    (0x1B, "Lich"),
    (0x1C, "Kary"),
    (0x1D, "Kraken"),
    (0x1E, "Tiamat"),
    (FIRST_ALTAR, "Earth altar"),
    (FIRST_ALTAR + 1, "Fire altar"),
    (FIRST_ALTAR + 2, "Water altar"),
    (FIRST_ALTAR + 3, "Air altar"),
    (AIRSHIP_RISES, "Airship"),
    (0x0E, "Bahamut"),
];

/// The Princess in the temple, and the staircase by which she takes the party home.
pub const RESCUED: (u8, u8) = (0x03, 0x3F);
/// The object whose fight ends the game.
pub const CHAOS: u8 = 0x18;
pub const BLACK_ORB: u8 = 0xCA;

/// Object, the fact that it asks for, and whether that is then used up.
pub const ASKS: [(u8, u8, bool); 15] = [
    (0x01, fact::RESCUE, false),
    (0x05, fact::HERB, true),
    (0x06, fact::DOCTOR, false),
    (0x07, fact::CROWN, false),
    (0x08, fact::TNT, true),
    (0x09, fact::ADAMANT, true),
    (0x0A, fact::CRYSTAL, true),
    (0x0B, fact::SLAB, true),
    (0x0D, fact::VAMPIRE, false),
    (0x0E, fact::TAIL, true),
    (0x12, fact::RESCUE, false),
    (0x13, fact::BOTTLE, true),
    (0x14, fact::RUBY, true),
    (0x15, fact::ORBS[0], false),
    (0xBB, fact::UNNE, false),
];
/// The King, Sarda and the Sage, who ask nothing in an open world.
pub const GENEROUS: [u8; 3] = [0x01, 0x0D, 0x15];

/// Object, and the formation that talking to it starts.
pub const DUELS: [(u8, u8); 9] = [
    (0x02, 0x7F),
    (0x04, 0x7E),
    (0x07, 0x7D),
    (0x0C, 0x7C),
    (0x1B, 0x7A),
    (0x1C, 0x79),
    (0x1D, 0x78),
    (0x1E, 0x77),
    (CHAOS, 0x7B),
];

/// An object that stands in the way, and the fact that removes it.
pub const BLOCKERS: [(u8, u8); 11] = [
    (0x02, fact::GARLAND),
    (RESCUED.0, fact::RESCUE),
    (0x0C, fact::VAMPIRE),
    (0x10, fact::OXYALE),
    (0x14, fact::TITAN),
    (0x16, fact::ROD),
    (0x17, fact::LUTE),
    (0x1B, fact::FIENDS[0]),
    (0x1C, fact::FIENDS[1]),
    (0x1D, fact::FIENDS[2]),
    (0x1E, fact::FIENDS[3]),
];
