//! Heroes, enemies and spells as the running game holds them.

use super::ram;
use crate::nes::Nes;

/// A starting class. Promotion adds six to its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Fighter,
    Thief,
    BlackBelt,
    RedMage,
    WhiteMage,
    BlackMage,
}

impl Class {
    pub const ALL: [Self; 6] = [
        Self::Fighter,
        Self::Thief,
        Self::BlackBelt,
        Self::RedMage,
        Self::WhiteMage,
        Self::BlackMage,
    ];
}

/// A field of a record in RAM.
trait Field {
    fn read(nes: &impl Nes, at: u16) -> Self;
    fn bytes(&self) -> Vec<u8>;
}

impl Field for u8 {
    fn read(nes: &impl Nes, at: u16) -> Self {
        nes.peek(at)
    }

    fn bytes(&self) -> Vec<u8> {
        vec![*self]
    }
}

impl Field for u16 {
    fn read(nes: &impl Nes, at: u16) -> Self {
        nes.peek_word(at)
    }

    fn bytes(&self) -> Vec<u8> {
        self.to_le_bytes().to_vec()
    }
}

/// The game's large numbers have three bytes.
impl Field for u32 {
    fn read(nes: &impl Nes, at: u16) -> Self {
        nes.peek_number(at, 3)
    }

    fn bytes(&self) -> Vec<u8> {
        self.to_le_bytes()[..3].to_vec()
    }
}

impl<const N: usize> Field for [u8; N] {
    fn read(nes: &impl Nes, at: u16) -> Self {
        std::array::from_fn(|i| nes.peek(at + i as u16))
    }

    fn bytes(&self) -> Vec<u8> {
        self.to_vec()
    }
}

macro_rules! hero {
    ($($(#[$doc:meta])* $field:ident: $kind:ty = $page:ident + $offset:literal,)*) => {
        /// A member of the party.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Hero {
            $($(#[$doc])* pub $field: $kind,)*
        }

        impl Hero {
            pub(super) fn read(nes: &impl Nes, slot: usize) -> Self {
                Self { $($field: Field::read(nes, ram::$page(slot) + $offset),)* }
            }

            pub(super) fn write(&self, nes: &mut impl Nes, slot: usize) {
                $(nes.poke_bytes(ram::$page(slot) + $offset, &self.$field.bytes());)*
            }
        }
    };
}

hero! {
    class: u8 = hero + 0x00,
    /// On a map 0 well, 1 dead, 2 stone, 3 poisoned; in battle a bit mask.
    ailments: u8 = hero + 0x01,
    name: [u8; 4] = hero + 0x02,
    exp: u32 = hero + 0x07,
    hp: u16 = hero + 0x0A,
    max_hp: u16 = hero + 0x0C,
    /// Strength, agility, intelligence, vitality, luck.
    stats: [u8; 5] = hero + 0x10,
    /// Numbered from 1; bit 7 is set when equipped.
    weapons: [u8; 4] = hero + 0x18,
    armour: [u8; 4] = hero + 0x1C,
    damage: u8 = hero + 0x20,
    hit: u8 = hero + 0x21,
    absorb: u8 = hero + 0x22,
    evade: u8 = hero + 0x23,
    resists: u8 = hero + 0x24,
    magic_defence: u8 = hero + 0x25,
    /// One less than the level on a map; the level itself in battle.
    level: u8 = hero + 0x26,
    /// Four bytes a spell level, three in use: 1 to 8 on a map, the spell's number plus 1 in battle.
    spells: [u8; 32] = hero_magic + 0x00,
    charges: [u8; 8] = hero_magic + 0x20,
    max_charges: [u8; 8] = hero_magic + 0x28,
}

impl Hero {
    /// Whether the hero is neither dead nor stone. In battle only.
    pub fn standing(&self) -> bool {
        self.ailments & 3 == 0
    }
}

/// The retail bugs that a ROM has mended, of those that bear on a choice of order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixes {
    /// TMPR and SABR raise a hero's damage.
    pub damage_spells: bool,
    /// LOCK and LOK2 can land.
    pub evade_spells: bool,
    /// An enemy's resistances are in RAM, where XFER can strip them.
    pub enemy_resists: bool,
    /// A weak enemy can stay asleep.
    pub sleep: bool,
}

impl Fixes {
    pub fn read(nes: &impl Nes) -> Self {
        let differs = |address, retail| nes.rom(ram::BATTLE_BANK, address) != retail;
        Self {
            damage_spells: differs(0xB79E, 0x72),
            evade_spells: differs(0xBA4E, 0x4C),
            enemy_resists: differs(0xAFD7, 0x07),
            sleep: differs(0xB1EA, 0x01),
        }
    }
}

/// An enemy in battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enemy {
    pub slot: u8,
    pub id: u8,
    pub hp: u16,
    pub max_hp: u16,
    pub exp: u16,
    pub gold: u16,
    pub ailments: u8,
    pub morale: u8,
    pub absorb: u8,
    pub evade: u8,
    pub damage: u8,
    pub hits: u8,
    pub hit_rate: u8,
    pub has_script: bool,
    pub touch: u8,
    pub family: u8,
    pub magic_defence: u8,
    pub weaknesses: u8,
    pub resists: u8,
}

impl Enemy {
    pub(super) fn read(nes: &impl Nes, slot: u8) -> Option<Self> {
        let id = nes.peek(ram::ENEMY_IDS + u16::from(slot));
        let live = ram::enemy(slot);
        let record = nes.peek_word(live);
        // A hook may point an enemy at a record in RAM.
        let fixed = |offset: usize| match record.wrapping_add(offset as u16) {
            at @ (..0x800 | 0x6000..0x8000) => nes.peek(at),
            at => nes.rom(ram::BATTLE_BANK, at),
        };
        let fresh = (id != 0xFF).then(|| Self::of_record(id, std::array::from_fn(fixed)))?;
        Some(Self {
            slot,
            hp: nes.peek_word(live + ram::ENEMY_HP),
            exp: nes.peek_word(live + 13),
            gold: nes.peek_word(live + 15),
            ailments: nes.peek(live + 6),
            morale: nes.peek(live + 9),
            absorb: nes.peek(live + 4),
            evade: nes.peek(live + 10),
            damage: nes.peek(live + 11),
            resists: if Fixes::read(nes).enemy_resists {
                nes.peek(live + 12)
            } else {
                fresh.resists
            },
            ..fresh
        })
    }

    /// An enemy as it would enter a battle, in the first slot.
    pub fn of_record(id: u8, record: [u8; 20]) -> Self {
        let word = |at: usize| u16::from_le_bytes([record[at], record[at + 1]]);
        Self {
            slot: 0,
            id,
            hp: word(4),
            max_hp: word(4),
            exp: word(0),
            gold: word(2),
            ailments: 0,
            morale: record[6],
            absorb: record[9],
            evade: record[8],
            damage: record[12],
            hits: record[10],
            hit_rate: record[11],
            has_script: record[7] != 0xFF,
            touch: record[15],
            family: record[16],
            magic_defence: record[17],
            weaknesses: record[18],
            resists: record[19],
        }
    }
}

/// A spell's record in the ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spell {
    pub number: u8,
    pub accuracy: u8,
    pub power: u8,
    pub element: u8,
    pub aim: u8,
    pub routine: u8,
}

impl Spell {
    /// The HEAL potion has a spell's record.
    pub(super) const HEAL_POTION: u8 = 0x40;

    pub fn read(nes: &impl Nes, number: u8) -> Self {
        let [accuracy, power, element, aim, routine] = std::array::from_fn(|i| {
            nes.rom(ram::BATTLE_BANK, ram::SPELL_TABLE + u16::from(number) * 8 + i as u16)
        });
        Self { number, accuracy, power, element, aim, routine }
    }
}
