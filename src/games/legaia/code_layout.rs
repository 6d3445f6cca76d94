//! `tables/legaia/code.toml`: where the game keeps what hooks, modes and saves work with.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::layout::{Address, Entry, TableAt};
use crate::text::built_in;

pub static CODE_LAYOUT: LazyLock<CodeLayout> =
    LazyLock::new(|| built_in!("tables/legaia/code.toml").load());

#[derive(Debug, Deserialize)]
pub struct CodeLayout {
    pub free: Vec<Span>,
    pub unused_routine: UnusedRoutine,
    pub free_in_field: Span,
    pub free_in_menu: Span,
    pub opening: Opening,
    pub arenas: Vec<KnownArena>,
    pub boss_music: u8,
    pub overlays: BTreeMap<String, Overlay>,
    pub flags: Flags,
    pub heroes: Heroes,
    pub start: Start,
    pub effects: Effects,
    pub item_ban: ItemBan,
    pub saves: Saves,
    pub fortress: Fortress,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Span {
    pub address: Address,
    pub len: u32,
}

#[derive(Debug, Deserialize)]
pub struct UnusedRoutine {
    #[serde(flatten)]
    pub span: Span,
    pub starts: [u32; 2],
}

#[derive(Debug, Deserialize)]
pub struct Opening {
    pub scene: String,
    pub position: [u32; 2],
}

#[derive(Debug, Deserialize)]
pub struct KnownArena {
    pub boss: String,
    pub monster: u8,
    pub scene: String,
    pub row: u8,
    pub music: u8,
    pub tile: Option<[u8; 2]>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Overlay {
    pub entry: Entry,
    pub address: Address,
}

/// One of the 4,096 story flags.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Flag(pub u16);

#[derive(Debug, Deserialize)]
pub struct Flags {
    pub survive_wipe: Flag,
    pub won_battle: Flag,
    pub start_director: Flag,
    pub call: Flag,
    pub never: Flag,
    pub cycle: Flag,
}

#[derive(Debug, Deserialize)]
pub struct Heroes {
    pub growth: TableAt,
    pub curves: TableAt,
    pub curve_total: u32,
    pub first_thresholds: [u32; 4],
    pub weapon_slots: [usize; 3],
}

#[derive(Debug, Deserialize)]
pub struct Start {
    pub gold: u32,
    pub item: [u8; 2],
    pub volumes: [u32; 2],
    pub buttons: [u32; 4],
}

#[derive(Debug, Deserialize)]
pub struct Effects {
    pub rows: usize,
    pub revives: u8,
    pub lost_grail: u8,
    pub no_passive: u8,
    pub first_book: u8,
}

#[derive(Debug, Deserialize)]
pub struct ItemBan {
    pub tests: Vec<Span>,
    pub tested: Address,
    pub bit: u16,
    pub first_monster: Address,
    pub sparring_partner: u16,
}

#[derive(Debug, Deserialize)]
pub struct Saves {
    pub prefix_at: Address,
    pub product: String,
    pub japanese_product: String,
    pub retail_tag: String,
    pub title_digits: [(usize, u8); 2],
}

#[derive(Debug, Deserialize)]
pub struct Fortress {
    pub scenes: Vec<String>,
    pub stale_flag: u16,
    pub later_flag: u16,
    pub quiet_region: [u8; 12],
}
