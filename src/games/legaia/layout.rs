//! `tables/legaia/`: where things are on the disc, and what its numbers mean.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use derive_more::Display;
use serde::Deserialize;

use crate::model::{ItemRole, Name};
use crate::text::built_in;

pub static LAYOUT: LazyLock<Layout> =
    LazyLock::new(|| built_in!("tables/legaia/layout.toml").load());

pub(super) static MEANINGS: LazyLock<Meanings> =
    LazyLock::new(|| built_in!("tables/legaia/model.toml").load());

/// A file of the archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Display)]
#[display("entry {_0}")]
pub struct Entry(pub u16);

/// An address in the console's RAM.
#[binrw::binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Display)]
#[display("{_0:#010X}")]
pub struct Address(pub u32);

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct TableAt {
    pub address: Address,
    pub rows: usize,
}

#[derive(Debug, Deserialize)]
pub struct Layout {
    pub files: Files,
    pub entries: Entries,
    pub exe: ExeTables,
    /// What each boot file means.
    pub other_releases: BTreeMap<String, String>,
}

#[derive(Debug, Deserialize)]
pub struct Files {
    pub executable: String,
    pub archive: String,
    pub names: String,
    pub filler: String,
}

#[derive(Debug, Deserialize)]
pub struct Entries {
    pub count: u16,
    pub scenes_end: u16,
    pub monsters: Entry,
}

#[derive(Debug, Deserialize)]
pub struct ExeTables {
    pub items: TableAt,
    pub equipment: TableAt,
    pub effects: TableAt,
    pub hp_restored: TableAt,
    pub mp_restored: TableAt,
    pub exp_steps: TableAt,
    pub steals: TableAt,
    pub party: TableAt,
}

#[derive(Debug, Deserialize)]
pub(super) struct Meanings {
    pub heroes: Vec<Name>,
    pub own_weapons: Vec<Vec<[u8; 2]>>,
    pub heap_ceiling: u32,
    pub start_scenes: Vec<Name>,
    pub world_maps: Vec<Name>,
    pub story_monsters: Vec<u8>,
    pub elements: Vec<Element>,
    pub hidden_shop_slots: usize,
    pub restores_hp: Vec<u8>,
    pub restores_mp: Vec<u8>,
    pub full_heal: u16,
    pub item_roles: Vec<RoleByEffect>,
    pub check_words: CheckWords,
}

#[derive(Debug, Deserialize)]
pub(super) struct Element {
    pub name: Name,
    pub badge: char,
}

#[derive(Debug, Deserialize)]
pub(super) struct RoleByEffect {
    pub role: ItemRole,
    pub class: u8,
    pub max_tier: u8,
    pub reason: Name,
}

#[derive(Debug, Deserialize)]
pub(super) struct CheckWords {
    pub item: u8,
    pub address: Address,
    pub bytes: usize,
}
