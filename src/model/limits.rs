//! What a game's engine can hold.

use super::{Name, Stat};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The stats that the game has, EXP and gold too, in the order that spoilers show.
    pub stats: Vec<StatLimit>,
    pub encounters: EncounterStyle,
    pub max_seats: u8,
    pub max_species: u8,
    /// Most that the heap costs of a battle's species may add up to.
    pub heap_budget: Option<u32>,
    /// The most that is known to work, in case the image's own battles overstate the budget.
    pub heap_ceiling: Option<u32>,
    /// Most EXP, and most gold, that one battle can add up without wrapping.
    pub reward_sum: Option<u32>,
    /// The least that a shop is known to be able to charge.
    pub least_price: u32,
    pub max_price: u32,
    /// Whether gear that no shop sells is treasure, and treasure can trade chests. It cannot where
    /// each place is redrawn on its own to fit a space.
    pub treasure_moves: bool,
    /// Heroes in a party that the player picks; 0 where the story picks.
    pub party_size: u8,
    pub vocabulary: Vocabulary,
}

impl Limits {
    /// The battle memory that a new battle may use.
    pub fn heap_room(&self) -> u32 {
        self.heap_budget.into_iter().chain(self.heap_ceiling).min().unwrap_or(u32::MAX)
    }

    pub fn most_hp(&self) -> u32 {
        self.stats.iter().find(|limit| limit.stat == Stat::Hp).map_or(0, |limit| limit.max)
    }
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EncounterStyle {
    /// Each place owns its formations, and areas' slots are fixed.
    #[default]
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
    /// As the image names them. Where the world has a spell, its item has its name.
    pub spells: Vec<Name>,
    pub skills: Vec<Name>,
}
