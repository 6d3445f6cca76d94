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

/// What the black orb says in a shard hunt, with enough shards and without. `#` is the number.
pub const BLACK_ORB: [(u8, &str); 2] = [
    (0x21, "The black ORB takes in\nthe SHARDS. The way to\nthe past is open."),
    (0x22, "The black ORB wants\nSHARDS, # in all."),
];

/// What follows the ship's name, with the doors in their places and shuffled. `#` is a door.
pub const SHIP_WAITS: [&str; 2] = ["\nIt waits near\n#.", "\nIt waits by the old door\nof #."];
