//! The game's binary records.

use binrw::binrw;

pub const ENEMY_COUNT: usize = 128;
pub const FORMATION_RECORDS: usize = 128;
pub const SCRIPT_COUNT: usize = 44;
pub const DOMAIN_SLOTS: usize = 8;
pub const DOMAIN_COUNT: usize = 128;
pub const CHEST_COUNT: usize = 256;
/// Of weapons, and of armour.
pub const GEAR_COUNT: usize = 40;
pub const STARTING_CLASSES: usize = 6;

/// Ends a script's list, and stands for no script.
pub const NONE: u8 = 0xFF;

// Where each kind of item starts.
pub const FIRST_GOODS: u8 = 0x16;
pub const FIRST_WEAPON: u8 = 0x1C;
pub const FIRST_ARMOUR: u8 = 0x44;
pub const FIRST_GOLD: u8 = 0x6C;
pub const FIRST_SPELL: u8 = 0xB0;
/// Class names follow the items.
pub const ITEM_COUNT: usize = 0xF0;

/// A hero's gear is numbered from 1, with this bit set while it is worn.
pub const EQUIPPED: u8 = 0x80;

#[binrw]
#[derive(Clone, Copy, Debug, Default)]
pub struct EnemyRecord {
    pub exp: u16,
    pub gold: u16,
    pub hp: u16,
    pub morale: u8,
    pub script: u8,
    pub evade: u8,
    pub absorb: u8,
    pub hits: u8,
    pub hit_rate: u8,
    pub damage: u8,
    pub critical: u8,
    /// The element of `touch`. The game reads it only with fixes on.
    pub touch_element: u8,
    pub touch: u8,
    pub families: u8,
    pub magic_defence: u8,
    pub weaknesses: u8,
    pub resistances: u8,
}

#[binrw]
#[derive(Clone, Copy, Debug, Default)]
pub struct ScriptRecord {
    pub spell_chance: u8,
    pub skill_chance: u8,
    pub spells: [u8; 8],
    pub spells_end: u8,
    pub skills: [u8; 4],
    pub skills_end: u8,
}

/// Two battles: an A side of up to four species and a B side of the first two.
#[binrw]
#[derive(Clone, Copy, Debug, Default)]
pub struct FormationRecord {
    /// The layout in the high nibble and the pattern page in the low.
    pub layout_and_page: u8,
    /// Two bits a slot, slot 0 lowest.
    pub pictures: u8,
    pub enemies: [u8; 4],
    /// The least in the high nibble and the most in the low.
    pub a_counts: [u8; 4],
    pub palettes: [u8; 2],
    pub surprise: u8,
    /// Bits 7 to 4: slots 0 to 3 use the second palette. Bit 0: no running.
    pub flags: u8,
    pub b_counts: [u8; 2],
}

impl FormationRecord {
    pub const NINE_SMALL: u8 = 0;
    pub const FOUR_LARGE: u8 = 1;
    pub const MIXED: u8 = 2;
    /// This layout and the next seat the first enemy alone, whatever the counts.
    pub const FIEND: u8 = 3;
    pub const CHAOS: u8 = 4;
    pub const NO_ESCAPE: u8 = 1;

    pub fn layout(&self) -> u8 {
        self.layout_and_page >> 4
    }

    pub fn picture(&self, slot: usize) -> u8 {
        (self.layout_and_page & 0x0F) * 4 + (self.pictures >> (2 * slot) & 3)
    }

    pub fn palette(&self, slot: usize) -> u8 {
        self.palettes[usize::from(self.flags >> (7 - slot) & 1)]
    }

    /// Slot, least and most of each group that a side seats.
    pub fn seats(&self, b_side: bool) -> impl Iterator<Item = (usize, u8, u8)> {
        let counts: &[u8] = match (self.layout() >= Self::FIEND, b_side) {
            (true, _) => &[0x11],
            (_, true) => &self.b_counts,
            (_, false) => &self.a_counts,
        };
        let seats = counts.iter().enumerate().map(|(slot, count)| (slot, count >> 4, count & 0x0F));
        seats.filter(|(_, _, most)| *most > 0)
    }
}

#[binrw]
#[derive(Clone, Copy, Debug, Default)]
pub struct WeaponRecord {
    pub hit: u8,
    pub damage: u8,
    pub critical: u8,
    /// The spell that it casts, from 1.
    pub spell: u8,
    pub element: u8,
    pub families: u8,
    pub picture: u8,
    pub colour: u8,
}

#[binrw]
#[derive(Clone, Copy, Debug, Default)]
pub struct ArmourRecord {
    pub evade_penalty: u8,
    pub absorb: u8,
    pub resistances: u8,
    pub spell: u8,
}

#[binrw]
#[derive(Clone, Copy, Debug, Default)]
pub struct SpellRecord {
    pub accuracy: u8,
    /// A power, or a mask of ailments or elements, as the routine takes it.
    pub amount: u8,
    pub element: u8,
    pub target: u8,
    pub routine: u8,
    pub picture: u8,
    pub colour: u8,
    pub unused: u8,
}

#[binrw]
#[derive(Clone, Copy, Debug, Default)]
pub struct ClassRecord {
    pub class: u8,
    pub hp: u8,
    /// Strength, agility, intelligence, vitality, luck.
    pub stats: [u8; 5],
    pub damage: u8,
    pub hit: u8,
    pub evade: u8,
    pub magic_defence: u8,
    pub unused: [u8; 3],
    /// Unused by the game: the weapon and armour for `patches/ff1/starting_gear.asm`.
    pub outfit: [u8; 2],
}

/// What a shop sells, which its number decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShopKind {
    Weapon,
    Armour,
    WhiteMagic,
    BlackMagic,
    Clinic,
    Inn,
    Item,
}

impl ShopKind {
    /// The one shop that is entered from the overworld, and the last.
    pub const CARAVAN: u8 = 70;
    /// A shorter list ends with a zero.
    pub const LONGEST_LIST: usize = 5;

    pub fn of(shop: u8) -> Option<Self> {
        use ShopKind::*;
        let kinds = [Weapon, Armour, WhiteMagic, BlackMagic, Clinic, Inn, Item];
        kinds.get(usize::from(shop.checked_sub(1)? / 10)).copied()
    }
}
