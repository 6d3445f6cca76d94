//! What must not change, and why. Read from `tables/<game>/safety.toml`:
//!
//! ```toml
//! [[enemies]]
//! ids = [79]
//! role = "sparring"
//! reason = "the script handles neither his defeat nor the party's"
//! ```

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Deserializer};

use super::{EnemyId, FormationId, ItemId, Name};

/// A back end adds to these what it finds in the image, such as the items that scripts take.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SafetyLists {
    #[serde(deserialize_with = "by_id")]
    pub enemies: BTreeMap<EnemyId, Protection<EnemyRole>>,
    #[serde(deserialize_with = "by_id")]
    pub formations: BTreeMap<FormationId, Protection<FormationRole>>,
    #[serde(deserialize_with = "by_id")]
    pub items: BTreeMap<ItemId, Protection<ItemRole>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Protection<Role> {
    pub role: Role,
    pub reason: Name,
}

/// Every listed enemy keeps its stats under the randomizer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EnemyRole {
    /// Nothing about it ever changes.
    Sparring,
    /// Never added to a random fight.
    Tutorial,
    /// Never added to a random fight, and scaled as a boss.
    Boss,
    /// A boss that must fall within a number of rounds: never made tougher while the limit stands.
    TimedBoss,
    /// Fought in the story, and an ordinary random enemy too.
    Guardian,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FormationRole {
    /// Must stay winnable by a new party: the randomizer leaves the areas that start the game.
    Starter,
    /// No area may roll it.
    Barred,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ItemRole {
    /// Stays wherever it is found, and enters no pool.
    Kept,
    /// Kept, and the story needs it bought. Its price falls when battles pay too little, and
    /// changes in no other way.
    KeptAtPrice,
    /// Stays in every visible shop slot that had it. It may also be drawn.
    Essential,
    /// Kept on sale as an essential is, though a game can be finished without it.
    Staple,
    /// Too good to be sold or farmed. Under `near` loot it is never drawn.
    Treasure,
    /// Its price is a token one. Draws judge it by this worth, and a shop charges that.
    Worth(u32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry<K, Role> {
    ids: Vec<K>,
    role: Role,
    reason: Name,
}

impl SafetyLists {
    pub fn parse(toml: &str) -> Result<Self> {
        Ok(toml::from_str(toml)?)
    }

    pub fn enemy(&self, id: EnemyId) -> Option<EnemyRole> {
        self.enemies.get(&id).map(|protection| protection.role)
    }

    pub fn formation(&self, id: FormationId) -> Option<FormationRole> {
        self.formations.get(&id).map(|protection| protection.role)
    }

    pub fn item(&self, id: ItemId) -> Option<ItemRole> {
        self.items.get(&id).map(|protection| protection.role)
    }
}

fn by_id<'de, D: Deserializer<'de>, K: Ord + Deserialize<'de>, Role: Copy + Deserialize<'de>>(
    entries: D,
) -> Result<BTreeMap<K, Protection<Role>>, D::Error> {
    let protections =
        Vec::deserialize(entries)?.into_iter().flat_map(|Entry { ids, role, reason }| {
            ids.into_iter().map(move |id| (id, Protection { role, reason: reason.clone() }))
        });
    Ok(protections.collect())
}
