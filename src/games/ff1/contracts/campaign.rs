//! Everything that one seed's campaign holds. The game itself rolls none of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rule::Rule;
use crate::model::GearSlot;
use crate::model::Name;

/// The id of the mode.
pub const MODE: &str = "contracts";
pub const TOP_LEVEL: u8 = 50;
/// Of a purse, and so of any price.
pub const MOST_COIN: u16 = 9999;
pub const MOST_CONTRACTS: usize = 12;
pub const MOST_MARKETS: usize = 156;
pub const MOST_REFRESHES: usize = 3;
/// Of gear in one set, with its spares.
pub const MOST_PIECES: usize = 8;
pub const FIGHTERS: u8 = 4;
pub const NAME_LETTERS: usize = 4;
/// As a member holds them.
pub const SLOTS: [GearSlot; 5] =
    [GearSlot::Weapon, GearSlot::Body, GearSlot::Shield, GearSlot::Head, GearSlot::Hands];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Campaign {
    /// Heroes of this level and above have their advanced class.
    pub promotion_level: u8,
    /// The EXP from one level to the next: a base, and a gain for each level.
    pub exp_to_level: [u16; 2],
    /// Of each spell level, a caster knows the first three of these that its class can learn.
    pub spells: Vec<Piece>,
    pub contracts: Vec<Contract>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Contract {
    /// The Region's id.
    pub region: Name,
    /// Within its Region, from 1.
    pub number: u8,
    /// The map tile whose battles have this backdrop.
    pub backdrop: u8,
    /// What its first clear pays.
    pub renown: u16,
    /// What a company founded here starts with: coin, and the gear of each class.
    pub purse: u16,
    pub kits: Vec<Vec<Piece>>,
    /// The last is the Boss Muster.
    pub markets: Vec<Market>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Market {
    /// Of its recruits.
    pub level: u8,
    pub recruit_price: u16,
    pub refresh_price: u16,
    pub rest_price: u16,
    pub potion_price: u16,
    /// What a defeat grants for each of the fallen, and the most that a company can hold.
    pub credit: u16,
    pub credit_cap: u16,
    /// What is on offer at first, and after each refresh.
    pub stock: Vec<Stock>,
    /// By risk. A Muster has only its boss.
    pub routes: Vec<Route>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stock {
    pub recruits: [Recruit; 3],
    /// The game passes over each piece that would help nobody in the company.
    pub equipment: [Offer; 4],
    /// What takes the place of those, in turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spares: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recruit {
    pub name: Name,
    /// The starting class, by the game's name for it.
    pub class: Name,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub gear: Piece,
    pub price: u16,
}

/// An item, a spell or an enemy: the game's id and the game's name, which must agree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Piece(pub u16, pub Name);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Route {
    pub enemies: Vec<Foes>,
    /// Only a boss may have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
    pub coin: u16,
    /// More coin, for obeying the rule.
    pub bonus: u16,
    pub exp: u16,
    /// A route pays it for obeying the rule; a boss, always.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub artifact: Option<Artifact>,
    /// Where in the game's table of rolls the battle starts.
    pub rolls: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Foes {
    pub enemy: Piece,
    pub count: u8,
}

/// A passive that lasts as long as the company. Several of a kind add up.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Artifact {
    Whetstone,
    HawkEye,
    IronSkin,
    MistCloak,
    WardStone,
    DeepPurse,
    WarTome,
    Salve,
}

impl Campaign {
    /// Every Market and Muster in order, with its Contract and its round, from 1.
    pub fn markets(&self) -> impl Iterator<Item = (&Contract, usize, &Market)> {
        self.contracts.iter().flat_map(|contract| {
            (1..).zip(&contract.markets).map(move |(round, market)| (contract, round, market))
        })
    }
}

impl Market {
    pub fn is_muster(&self) -> bool {
        self.routes.len() == 1
    }
}

impl Stock {
    /// Every piece that may be offered, in the order that the game tries them.
    pub fn offers(&self) -> impl Iterator<Item = &Offer> {
        self.equipment.iter().chain(&self.spares)
    }
}
