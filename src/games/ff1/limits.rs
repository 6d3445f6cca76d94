//! What the engine can hold.

use super::records::{FIRST_SPELL, FORMATION_RECORDS, ITEM_COUNT};
use super::rom::Rom;
use super::{at, read};
use crate::model::{EncounterStyle, Limits, Name, RecordLimits, Stat, StatLimit, Vocabulary};

pub const PARTY_SIZE: usize = 4;
pub const SKILL_COUNT: usize = 26;

pub const RECORDS: RecordLimits = RecordLimits {
    records: FORMATION_RECORDS as u16,
    slots: 4,
    b_slots: 2,
    palettes_per_record: 2,
    palettes: 64,
    pictures: 52,
    small_seats: 9,
    large_seats: 4,
    mixed_seats: (6, 2),
    name_letters: 8,
    name_bytes: 880,
    script_spells: 8,
    script_skills: 4,
    idle_spells: &[0x21, 0x26, 0x28, 0x29, 0x38],
};

pub fn limits(rom: Rom) -> Limits {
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
        max_seats: RECORDS.small_seats,
        max_species: RECORDS.slots,
        heap_budget: None,
        reward_sum: Some(word),
        max_price: word,
        party_size: PARTY_SIZE as u8,
        vocabulary: Vocabulary {
            elements: names("status poison time death fire ice lightning earth"),
            ailments: names("dead stone poison dark stun sleep mute confuse"),
            families: names("magical dragon giant undead were water mage regenerates"),
            spells: (FIRST_SPELL..ITEM_COUNT as u8)
                .map(|id| read::item_name(rom, id).into())
                .collect(),
            skills: (0..SKILL_COUNT)
                .map(|id| read::name(rom, at::SKILL_NAME_POINTERS, id).into())
                .collect(),
        },
        records: Some(RECORDS),
        enemizer_table: include_str!(concat!(env!("OUT_DIR"), "/ff1-enemizer.json")),
    }
}
