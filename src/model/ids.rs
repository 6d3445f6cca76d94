//! Names and ids. Where the game has an id of its own for a thing, the number is the game's.

/// A name as the game shows it. Shared, because a world is cloned for every seed.
pub type Name = std::sync::Arc<str>;

/// A key of a [`Table`](super::Table).
pub trait Id: Copy + Ord + std::fmt::Display + From<u16> + Into<u16> {
    /// The field of the [`World`](super::World) that it indexes.
    const TABLE: &'static str;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident in $table:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[derive(derive_more::Display, derive_more::From, derive_more::Into)]
        #[from(u8, u16)]
        pub struct $name(pub u16);

        impl Id for $name {
            const TABLE: &'static str = stringify!($table);
        }
    )*};
}

ids! {
    AffinityId in affinities,
    AreaId in areas,
    ArtId in arts,
    CasinoPrizeId in casino_prizes,
    ChestId in chests,
    EnemyId in enemies,
    EntranceId in entrances,
    FeeId in fees,
    FormationId in formations,
    GiverId in givers,
    /// A character (Legaia) or a class (Final Fantasy).
    HeroId in heroes,
    ItemId in items,
    OutfitId in outfits,
    PlaceId in places,
    RateId in rates,
    RemedyId in remedies,
    ScriptId in enemy_scripts,
    ShopId in shops,
    SpellCostId in spell_costs,
    VehicleId in vehicles,
}
