//! What a shuffle of the rules of play moves: inputs, bonuses, costs, affinities and prizes.

use super::{HeroId, ItemId, Name};

/// A move that a hero makes by entering directions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Art {
    pub name: Name,
    pub hero: HeroId,
    /// A letter for each direction: L, R, U or D.
    pub inputs: Name,
    /// Why it must keep its inputs.
    pub fixed: Option<&'static str>,
}

/// What a weapon or a piece of armour adds. [`Gear::power`](super::Gear) stays the unpatched one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GearStats {
    pub name: Name,
    pub intelligence: u8,
    pub attack: u8,
    pub upper_defence: u8,
    pub lower_defence: u8,
    pub speed: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpellCost {
    pub name: Name,
    pub mp: u8,
}

/// How well one element works, in percent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Affinity {
    pub name: Name,
    /// By the target's element.
    pub against: Vec<u8>,
    /// By the hero who casts its magic.
    pub cast_by: Vec<u8>,
}

/// One line of a counter's list. Its price in coins stays, and its item may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CasinoPrize {
    pub name: Name,
    pub counter: u8,
    pub coins: u32,
    pub item: ItemId,
    /// It can be won only once, and a story flag says whether it has been.
    pub is_one_off: bool,
}
