//! The names that rows give to a game's battles and items.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::GameId;
use crate::text::{built_in, unknown};

/// A battle, item or spell: its name in the game's `names.toml`, or the game's own id for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, derive_more::Display)]
#[serde(untagged, expecting = "expected a name in quotes or an id from 0 to 255")]
pub enum Name {
    Text(String),
    #[display("{_0:#04X}")]
    Id(u8),
}

/// One game's vocabulary and limits, from `patches/modes/<game>/names.toml`.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Names {
    pub max_level: u8,
    pub max_gold: u32,
    /// The most choices that a menu, and the most goods that a shop, can show.
    pub max_choices: usize,
    pub max_stock: usize,
    battles: BTreeMap<String, u8>,
    items: BTreeMap<String, u8>,
    #[serde(default)]
    gear: BTreeMap<String, u8>,
    #[serde(default)]
    spells: BTreeMap<String, u8>,
}

impl Names {
    pub fn of(game: GameId) -> &'static Self {
        static FF1: LazyLock<Names> =
            LazyLock::new(|| built_in!("patches/modes/ff1/names.toml").load());
        static LEGAIA: LazyLock<Names> =
            LazyLock::new(|| built_in!("patches/modes/legaia/names.toml").load());
        match game {
            GameId::Ff1 => &FF1,
            GameId::Legaia => &LEGAIA,
        }
    }

    /// Any id passes here: only the back end knows which battles exist.
    pub fn battle(&self, name: &Name) -> Result<u8> {
        find("battle", &self.battles, name)
    }

    /// A consumable.
    pub fn item(&self, name: &Name) -> Result<u8> {
        find_listed("item", &self.items, name)
    }

    /// A weapon or a piece of armour.
    pub fn gear(&self, name: &Name) -> Result<u8> {
        find_listed("piece of gear", &self.gear, name)
    }

    pub fn spell(&self, name: &Name) -> Result<u8> {
        find_listed("spell", &self.spells, name)
    }
}

fn find(what: &str, table: &BTreeMap<String, u8>, name: &Name) -> Result<u8> {
    match name {
        Name::Id(id) => Ok(*id),
        Name::Text(text) => {
            let found = table.get(&text.to_lowercase()).copied();
            found.ok_or_else(|| unknown(what, text, table.keys().map(String::as_str)))
        }
    }
}

/// Refuses ids outside the table too, so that no row can hand out a key item.
fn find_listed(what: &str, table: &BTreeMap<String, u8>, name: &Name) -> Result<u8> {
    let id = find(what, table, name)?;
    ensure!(table.values().any(|&listed| listed == id), "no {what} has the id {name}");
    Ok(id)
}
