//! What RAM holds before anything writes to it. A console promises nothing, and emulators differ.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::LazyLock;

use super::BATTERY_START;

/// Picks the fill of both work RAM and a new battery: `00`, `FF`, `random`, or `random:SEED`.
const VARIABLE: &str = "RGPATCH_RAM";
/// Final Fantasy never sets its places in its tables of random numbers. They start at zero under
/// every fill, so that a test meets the same battles whatever else RAM holds.
const DICE: [u16; 4] = [0xF5, 0xF6, 0xF7, 0x688A];
/// The bots watch this byte for a battle's cursor, even before the first battle has set it.
const CURSOR_FLAG: u16 = crate::ff1::ram::DRAW_FLAGS;
/// The game takes this value here for a sign that Reset was pressed, and then sets less up.
const WARM_START: (u16, u8) = (0xF9, 0x4D);

/// The contents of a memory at power-on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Byte(u8),
    Random { seed: u64 },
}

/// The fills of one machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PowerOn {
    /// Comes back at every power cycle.
    pub work_ram: Fill,
    /// Of a cartridge that has never been played.
    pub battery: Fill,
}

impl Fill {
    pub const ALL: [Self; 3] = [Self::Byte(0), Self::Byte(0xFF), Self::Random { seed: 1 }];

    fn parse(text: &str) -> Option<Self> {
        match text.split_once(':') {
            Some(("random", seed)) => Some(Self::Random { seed: seed.parse().ok()? }),
            None if text == "random" => Some(Self::Random { seed: 1 }),
            _ => u8::from_str_radix(text, 16).ok().map(Self::Byte),
        }
    }

    pub(super) fn work_ram(self, ram: &mut [u8]) {
        self.apply(0, ram);
    }

    pub(super) fn battery(self, ram: &mut [u8]) {
        self.apply(BATTERY_START, ram);
    }

    fn apply(self, start: u16, ram: &mut [u8]) {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        for (address, byte) in (start..).zip(ram) {
            *byte = match self {
                Self::Byte(value) => value,
                Self::Random { seed } => hasher.hash_one((seed, address)) as u8,
            };
            if DICE.contains(&address) || address == CURSOR_FLAG || (address, *byte) == WARM_START {
                *byte = 0;
            }
        }
    }
}

impl From<Fill> for PowerOn {
    fn from(fill: Fill) -> Self {
        Self { work_ram: fill, battery: fill }
    }
}

/// What `RGPATCH_RAM` asks for. Without it, work RAM is random and the battery blank.
impl Default for PowerOn {
    fn default() -> Self {
        static CHOSEN: LazyLock<PowerOn> = LazyLock::new(|| match std::env::var(VARIABLE) {
            Ok(text) => Fill::parse(&text)
                .unwrap_or_else(|| panic!("{VARIABLE} takes 00, FF, random or random:SEED"))
                .into(),
            Err(_) => PowerOn { work_ram: Fill::Random { seed: 0 }, battery: Fill::Byte(0) },
        });
        *CHOSEN
    }
}
