//! `--shuffle`: five tables of the rules of play, each changed in place.

mod arts;
mod draws;
mod rules;
pub(super) mod sample;
mod tables;

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use serde::Deserialize;

pub use draws::passes;
pub use rules::check;

use super::archive::Archive;
use super::exe::Exe;
use super::items::Tables;
use super::layout::{Address, TableAt};
use crate::games::SelfCheck;
use crate::model::World;
use crate::output::Edits;
use crate::text::built_in;

static PLACES: LazyLock<Places> = LazyLock::new(|| built_in!("tables/legaia/shuffles.toml").load());

#[derive(Deserialize)]
struct Places {
    arts: ArtsAt,
    spells: SpellsAt,
    elements: ElementsAt,
    casino: CasinoAt,
}

#[derive(Deserialize)]
struct ArtsAt {
    table: TableAt,
    first_battle_file: u16,
    tutorial_inputs: String,
    ap_per_input: usize,
}

#[derive(Deserialize)]
struct SpellsAt {
    table: TableAt,
    first: u16,
}

#[derive(Deserialize)]
struct ElementsAt {
    against: Address,
    cast_by: Address,
    plausible: [u8; 2],
}

#[derive(Deserialize)]
struct CasinoAt {
    table: TableAt,
    rows_of_counter: usize,
}

/// The parts of one disc that hold the tables.
#[derive(Clone, Copy)]
pub struct PlayTables<'a> {
    pub exe: &'a Exe,
    pub archive: &'a Archive,
    pub items: &'a Tables,
}

impl PlayTables<'_> {
    /// Fills the five tables of a world that has its items. One that is not sound stays empty.
    pub fn read(self, world: &mut World) {
        world.arts = self.arts().unwrap_or_default();
        world.gear_stats = self.gear_stats(world);
        world.spell_costs = self.spell_costs().unwrap_or_default();
        world.affinities = self.affinities().unwrap_or_default();
        world.casino_prizes = self.casino_prizes(world).unwrap_or_default();
    }

    /// Takes the tables of `patched`, a disc made from this one, into a copy of `base`.
    pub fn read_back(self, patched: Self, base: &World, world: &mut World) -> Result<()> {
        patched.read(world);
        ensure!(world.arts.len() == base.arts.len(), "the table of arts is no longer readable");
        // What is worked out from a table's values describes the unpatched disc.
        for (id, art) in world.arts.iter_mut() {
            art.fixed = base.arts.get(id).and_then(|old| old.fixed);
        }
        for (id, item) in world.items.iter_mut() {
            if let (Some(gear), true) = (&mut item.gear, base.gear_stats.get(id).is_some()) {
                gear.power = base.items[id].gear.map_or(gear.power, |old| old.power);
            }
        }
        self.compare_battle_files(patched, base, world)
    }

    pub fn write(self, base: &World, new: &World, edits: &mut Edits) -> Result<()> {
        self.write_arts(base, new, edits)?;
        self.write_tables(base, new, edits)
    }

    pub fn self_checks(self, world: &World) -> [SelfCheck; 4] {
        let rows = |count: usize| format!("{count} rows");
        [
            ("arts", self.arts().and_then(|_| self.check_battle_files(world))),
            ("spell-costs", self.spell_costs().map(|table| rows(table.len()))),
            ("elements", self.affinities().map(|table| rows(table.len()))),
            ("casino", self.casino_prizes(world).map(|table| rows(table.len()))),
        ]
        .map(|(name, found)| SelfCheck::of(format!("shuffle {name}"), found))
    }
}
