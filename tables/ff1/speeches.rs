//! The lines of dialogue that a changed route replaces, and what they say instead. `@` stands for
//! the gift. Each must fit the bytes of the line that it replaces, and a row holds 24 letters.

/// A giver's lines, by dialogue id.
pub struct Speech {
    pub object: u8,
    /// Said while the party lacks what is asked for.
    pub waiting: u8,
    pub giving: u8,
    pub later: u8,
    /// The new text of `giving`.
    pub text: &'static str,
}

const fn speech(object: u8, [waiting, giving, later]: [u8; 3], text: &'static str) -> Speech {
    Speech { object, waiting, giving, later, text }
}

pub const GIVERS: [Speech; 13] = [
    speech(0x01, [0x01, 0x02, 0x18], "The realm is with you.\n\nYou received @"),
    speech(0x04, [0x08, 0x09, 0x0A], "Ye win!\n\nYou received @"),
    speech(0x06, [0x10, 0x0E, 0x0F], "Awake at last!\n\nYou received @"),
    speech(
        0x07,
        [0x11, 0x12, 0x11],
        "Fools! I am Astos, and\nthe CROWN will be mine!\n\nYou snatched @",
    ),
    speech(0x08, [0x13, 0x14, 0x13], "TNT! Let us trade.\n\nYou received @"),
    speech(0x09, [0x15, 0x16, 0x18], "ADAMANT! Let us trade.\n\nYou received @"),
    speech(0x0A, [0x17, 0x19, 0x1A], "My CRYSTAL! Here, then.\n\nYou received @"),
    speech(0x0D, [0x18, 0x1E, 0x18], "I kept this for you.\n\nYou received @"),
    speech(0x11, [0x28, 0x27, 0x28], "Delivery complete.\n\nYou received @"),
    speech(0x12, [0x07, 0x06, 0x07], "For my rescuers.\n\nYou received @"),
    speech(0x13, [0x24, 0x23, 0x24], "Free at last!\n\nYou received @"),
    speech(0x15, [0x2C, 0x2B, 0x2C], "This was foretold.\n\nYou received @"),
    speech(0xBB, [0xD0, 0xCD, 0xCE], "Welcome, friends.\n\nYou received @"),
];

/// The line in which the black orb says what it asks for.
pub const BLACK_ORB_ASKS: u8 = 0x22;
/// What it says when it has its shards.
pub const SHARDS_TAKEN: (u8, &str) =
    (0x21, "The black ORB takes in\nthe SHARDS. The way to\nthe past is open.");

/// What follows the ship's name, with the doors in their places and shuffled. `#` is a door.
pub const SHIP_WAITS: [&str; 2] = ["\nIt waits near\n#.", "\nIt waits by the old door\nof #."];

/// The townspeople who give hints, from Coneria to Onrac. The first is a dancer, and the others
/// take her picture.
pub const DANCERS: [u8; 7] = [0x35, 0x43, 0x4D, 0x6C, 0x83, 0xAE, 0x9E];
/// The first one's own line, which becomes the hint.
pub const HINT_LINE: u8 = 0x47;
/// What comes before a hint's place, door, target and item, with the doors in their places and
/// shuffled.
pub const HINT_OPENINGS: [[&str; 4]; 2] = [
    ["Go to ", "\nGo in by the door of\n", "\nSeek ", "\nYou will get @"],
    ["Go to ", "\nGo in by the old door of\n", "\nSeek ", "\nYou will get @"],
];
pub const ASK_AGAIN: &str = "\n\nAsk again to hear more.";
/// The names that take no "the".
pub const PROPER_NAMES: [&str; 13] = [
    "Astos", "Bahamut", "Bikke", "Chaos", "Dr. Unne", "Garland", "Kary", "Kraken", "Lich",
    "Matoya", "Nerrick", "Sarda", "Tiamat",
];
