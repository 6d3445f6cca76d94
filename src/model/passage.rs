//! What a shuffle of the route moves: gifts, doors and vehicles.

use serde::{Deserialize, Serialize};

use super::{EntranceId, ItemId, Name, PlaceId};

/// Someone who hands over one thing, once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Giver {
    pub name: Name,
    pub place: PlaceId,
    pub item: Option<ItemId>,
}

/// A door of the overworld, named after what lies behind it in the unpatched game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrance {
    pub name: Name,
    /// The door whose town or dungeon now lies behind this one.
    pub leads_to: EntranceId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vehicle {
    pub name: Name,
    /// Where it appears on the overworld.
    pub start: Square,
}

/// A position on a map, counted from its top left.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
)]
pub struct Square {
    pub x: u8,
    pub y: u8,
}
