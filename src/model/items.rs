//! Items, and where they come from.

use super::{HeroId, ItemId, Name, PlaceId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub name: Name,
    pub kind: ItemKind,
    /// 0 means that it cannot be bought or sold.
    pub price: u32,
    pub gear: Option<Gear>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKind {
    /// Usable items and accessories.
    Goods,
    Weapon,
    Armour,
    Spell {
        school: u8,
        level: u8,
    },
    /// An amount of gold. Its price is the amount.
    Gold,
    /// A key item, whatever its price.
    Key,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gear {
    pub slot: GearSlot,
    /// Bit n is set when hero n can wear it.
    pub wearers: u16,
    /// The wearers who are slower with it, because it is another hero's kind of weapon.
    pub strangers: u16,
    /// Attack for a weapon, defence for armour.
    pub power: u32,
}

impl Gear {
    pub fn fits(&self, hero: HeroId) -> bool {
        has_hero(self.wearers, hero)
    }

    /// The heroes whom it fits and does not slow, a bit for each.
    pub fn suited(&self) -> u16 {
        self.wearers & !self.strangers
    }

    pub fn suits(&self, hero: HeroId) -> bool {
        has_hero(self.suited(), hero)
    }
}

fn has_hero(heroes: u16, hero: HeroId) -> bool {
    heroes.checked_shr(hero.0.into()).is_some_and(|bits| bits & 1 == 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum GearSlot {
    Weapon,
    Body,
    Head,
    Shield,
    Hands,
    Feet,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shop {
    pub name: Name,
    pub place: Option<PlaceId>,
    pub holds: Holds,
    /// Without fillers. Its length changes only by [`Logic::home_cure`](super::Logic::home_cure).
    pub stock: Vec<ItemId>,
    /// How many of the first slots every player sees.
    pub visible: usize,
}

/// What a shop's code can sell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// Goods, weapons and armour.
    Anything,
    Only(ItemKind),
}

/// What an inn or a clinic charges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fee {
    pub name: Name,
    pub price: u32,
}

/// A chest or a gift.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chest {
    pub name: Name,
    pub place: PlaceId,
    pub item: ItemId,
    /// Why it must stay as it is, such as text that cannot be changed.
    pub fixed: Option<&'static str>,
}

/// What one hero wears in one slot at the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outfit {
    pub hero: HeroId,
    pub slot: GearSlot,
    pub item: Option<ItemId>,
}

/// How much a healing item restores. Full heals are not in the model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    pub name: Name,
    pub amount: u32,
    pub max: u32,
}
