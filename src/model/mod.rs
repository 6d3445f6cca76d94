//! A game in game-neutral terms. Passes read and change a [`World`]; they never see bytes.
//!
//! What differs between games is data here ([`Limits`], [`SafetyLists`]), never a branch in a pass.

mod battles;
mod enemy;
#[macro_use]
mod ids;
mod items;
mod limits;
mod logic;
mod passage;
mod play_rules;
mod safety_lists;
mod scale;
mod spells;
mod table;

use std::sync::Arc;

pub use battles::*;
pub use enemy::*;
pub use ids::*;
pub use items::*;
pub use limits::*;
pub use logic::*;
pub use passage::*;
pub use play_rules::*;
pub use safety_lists::*;
pub use scale::Scale;
pub use spells::*;
pub use table::Table;

/// Everything that a run can read or change in one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct World {
    pub limits: Arc<Limits>,
    pub safety: Arc<SafetyLists>,
    pub places: Arc<Table<PlaceId, Place>>,
    pub heroes: Arc<Table<HeroId, Name>>,
    pub spells: Table<SpellId, Spell>,
    pub gear_spells: Table<GearSpellId, GearSpell>,
    pub enemies: Table<EnemyId, Enemy>,
    pub enemy_scripts: Table<ScriptId, EnemyScript>,
    pub formations: Table<FormationId, Formation>,
    pub areas: Table<AreaId, Area>,
    pub rates: Table<RateId, Rate>,
    pub items: Table<ItemId, Item>,
    pub shops: Table<ShopId, Shop>,
    pub fees: Table<FeeId, Fee>,
    pub chests: Table<ChestId, Chest>,
    pub givers: Table<GiverId, Giver>,
    pub entrances: Table<EntranceId, Entrance>,
    pub vehicles: Table<VehicleId, Vehicle>,
    pub arts: Table<ArtId, Art>,
    pub gear_stats: Table<ItemId, GearStats>,
    pub spell_costs: Table<SpellCostId, SpellCost>,
    pub affinities: Table<AffinityId, Affinity>,
    pub casino_prizes: Table<CasinoPrizeId, CasinoPrize>,
    pub outfits: Table<OutfitId, Outfit>,
    pub remedies: Table<RemedyId, Remedy>,
    pub roll_tables: Table<RollTableId, RollTable>,
    /// The heroes that a new game must start with, in order. Empty leaves it to the game.
    pub party: Vec<HeroId>,
}

/// A scene or a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub name: Name,
    /// What draws are keyed by. Carriers of one scene share it, so that they get the same gifts.
    pub key: Name,
}

ids! { RollTableId in roll_tables, }

/// A list that the game walks through in place of rolling dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RollTable {
    pub name: Name,
    pub rolls: Vec<u8>,
}

impl World {
    /// A world with nothing in it yet.
    pub fn new(limits: Limits, safety: SafetyLists) -> Self {
        Self { limits: Arc::new(limits), safety: Arc::new(safety), ..Self::default() }
    }
}
