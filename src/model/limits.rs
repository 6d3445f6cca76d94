//! What a game's engine can hold.

use super::{Name, Stat};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The stats that the game has, EXP and gold too, in the order that spoilers show.
    pub stats: Vec<StatLimit>,
    pub encounters: EncounterStyle,
    pub max_seats: u8,
    pub max_species: u8,
    /// Most that the heap costs of a battle's species may add up to.
    pub heap_budget: Option<u32>,
    /// Most EXP, and most gold, that one battle can add up without wrapping.
    pub reward_sum: Option<u32>,
    pub max_price: u32,
    /// Heroes in a party that the player picks; 0 where the story picks.
    pub party_size: u8,
    pub vocabulary: Vocabulary,
    /// `None` where an enemy brings its own picture and name, and a battle stands alone.
    pub records: Option<RecordLimits>,
    /// `tables/<game>/enemizer.toml` as JSON, parsed only when a rule needs it.
    pub enemizer_table: &'static str,
}

impl Limits {
    pub fn most_hp(&self) -> u32 {
        self.stats.iter().find(|limit| limit.stat == Stat::Hp).map_or(0, |limit| limit.max)
    }
}

/// The limits of a game that stores battles two to a record, drawn from one page of pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecordLimits {
    /// Formation `n` is a record's A side, and `n + records` its B side.
    pub records: u16,
    /// A record's slots. The A side can use them all.
    pub slots: u8,
    /// How many of the first slots the B side can use.
    pub b_slots: u8,
    pub palettes_per_record: u8,
    pub palettes: u8,
    /// Pictures below this can stand in any battle; the rest fill the screen.
    pub pictures: u8,
    pub small_seats: u8,
    pub large_seats: u8,
    /// Small and large seats, in a record that has both sizes.
    pub mixed_seats: (u8, u8),
    pub name_letters: u8,
    /// Room for all enemy names. One shorter than `name_letters` also needs a terminator.
    pub name_bytes: u16,
    pub script_spells: u8,
    pub script_skills: u8,
    /// Spells that do nothing in battle, and so lose the caster's turn.
    pub idle_spells: &'static [u8],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatLimit {
    pub stat: Stat,
    /// The game's own word for it.
    pub label: &'static str,
    pub max: u32,
    /// Whether `enemy-stats` multiplies it.
    pub scaled: bool,
    /// Whether the randomizer's `stats` part moves it.
    pub varied: bool,
}

/// Which half of the link between areas and formations can be rewritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EncounterStyle {
    /// Each place owns its formations, and areas' slots are fixed.
    OwnRows,
    /// All areas share one table of formations, and each slot can name any of them.
    SharedTable,
}

/// Names for the numbers in an enemy's record, by number or by bit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Vocabulary {
    pub elements: Vec<Name>,
    pub ailments: Vec<Name>,
    pub families: Vec<Name>,
    pub spells: Vec<Name>,
    pub skills: Vec<Name>,
}
