//! Who gives what, and the names of the overworld's doors. The game holds the first as code, and
//! the second not at all.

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
