//! What the engine can hold.

use super::records::FORMATION_RECORDS;
use crate::model::{
    EncounterStyle, FormationId, Group, Limits, Look, Name, Stat, StatLimit, Vocabulary, World,
};

pub const PARTY_SIZE: usize = 4;
pub const SKILL_COUNT: usize = 26;

// The names of the bits of an enemy's traits, lowest first.
pub const ELEMENTS: &str = "status poison time death fire ice lightning earth";
pub const AILMENTS: &str = "dead stone poison dark stun sleep mute confuse";
pub const FAMILIES: &str = "magical dragon giant undead were water mage regenerates";

pub const UNDEAD: u8 = 0x08;

pub mod element {
    pub const STATUS: u8 = 0x01;
    pub const POISON: u8 = 0x02;
    pub const TIME: u8 = 0x04;
    pub const DEATH: u8 = 0x08;
    pub const FIRE: u8 = 0x10;
    pub const ICE: u8 = 0x20;
    pub const LIGHTNING: u8 = 0x40;
    pub const EARTH: u8 = 0x80;
}

pub mod ailment {
    pub const DEAD: u8 = 0x01;
    pub const STONE: u8 = 0x02;
    pub const POISONED: u8 = 0x04;
    pub const DARK: u8 = 0x08;
    pub const STUN: u8 = 0x10;
    pub const SLEEP: u8 = 0x20;
    pub const MUTE: u8 = 0x40;
    pub const CONFUSE: u8 = 0x80;
}

/// Battles are stored two to a record: an A side, whose id is the record's, and a B side.
pub const RECORDS: u16 = FORMATION_RECORDS as u16;
/// The A side can use all of a record's slots, and the B side only the first few.
pub const RECORD_SLOTS: u8 = 4;
pub const B_SLOTS: u8 = 2;
pub const RECORD_PALETTES: u8 = 2;
pub const PALETTES: u8 = 64;
/// Pictures below this can stand in any battle; the rest fill the screen.
pub const PICTURES: u8 = 52;
pub const MOST_SEATS: u8 = 9;
pub const NAME_LETTERS: u8 = 8;
/// Room for all enemy names. One shorter than [`NAME_LETTERS`] also needs a terminator.
pub const NAME_BYTES: u16 = 880;
pub const SCRIPT_SPELLS: u8 = 8;
pub const SCRIPT_SKILLS: u8 = 4;
pub const SPELL_LEVELS: usize = 8;
/// Four white and then four black.
pub const SPELLS_A_LEVEL: usize = 8;
pub const SPELL_COUNT: usize = SPELL_LEVELS * SPELLS_A_LEVEL;
/// By level of spells: a boss with less HP is behind a party that has that level.
pub const LEAST_BOSS_HP: [u32; SPELL_LEVELS] = [100, 160, 160, 160, 301, 301, 600, 600];

pub fn b_side(a_side: FormationId) -> FormationId {
    FormationId(a_side.0 + RECORDS)
}

/// Seats for small and for large enemies, in a record that has one size or both.
pub fn seats(is_mixed: bool) -> [u8; 2] {
    if is_mixed { [6, 2] } else { [MOST_SEATS, 4] }
}

/// Which of the [`seats`] a group takes.
pub fn size(world: &World, group: &Group) -> usize {
    world.enemies[group.enemy].look.is_some_and(Look::is_large).into()
}

pub fn seats_for<'a>(world: &World, groups: impl Iterator<Item = &'a Group> + Clone) -> [u8; 2] {
    seats([0, 1].into_iter().all(|wanted| groups.clone().any(|it| size(world, it) == wanted)))
}

pub fn limits(spells: Vec<Name>, skills: Vec<Name>) -> Limits {
    let stat = |stat, label, max, scaled, varied| StatLimit { stat, label, max, scaled, varied };
    let (byte, word) = (u8::MAX.into(), u16::MAX.into());
    let names = |list: &str| list.split(' ').map(Name::from).collect();
    Limits {
        // Absorb and evade subtract, so scaling them would make walls; low morale makes enemies flee.
        stats: vec![
            // Higher HP counts as negative, and then any spell kills.
            stat(Stat::Hp, "HP", i16::MAX as u32, true, true),
            stat(Stat::Attack, "damage", byte, true, true),
            stat(Stat::Accuracy, "hit rate", byte, true, true),
            stat(Stat::Critical, "critical rate", byte, false, true),
            stat(Stat::Defence, "absorb", byte, false, true),
            stat(Stat::MagicDefence, "magic defence", byte, false, true),
            stat(Stat::Evasion, "evade", byte, false, true),
            stat(Stat::Morale, "morale", byte, false, false),
            stat(Stat::Exp, "EXP", word, false, false),
            stat(Stat::Gold, "gold", word, false, false),
        ],
        encounters: EncounterStyle::SharedTable,
        max_seats: MOST_SEATS,
        max_species: RECORD_SLOTS,
        heap_budget: None,
        heap_ceiling: None,
        reward_sum: Some(word),
        least_price: 0,
        max_price: word,
        treasure_moves: true,
        party_size: PARTY_SIZE as u8,
        vocabulary: Vocabulary {
            elements: names(ELEMENTS),
            ailments: names(AILMENTS),
            families: names(FAMILIES),
            spells,
            skills,
        },
    }
}
