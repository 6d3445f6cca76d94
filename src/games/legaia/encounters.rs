//! Section 0 of a MAN: the scene's battles and the regions that roll them.

use std::ops::Range;

use anyhow::{Context, Result};
use binrw::binrw;

use crate::binary::{decode, encode};

pub const SEATS: usize = 4;
/// The flag of the condition that applies when no other does.
pub const DEFAULT_CONDITION: u16 = 0xFFFF;

#[binrw]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EncounterRow {
    /// Non-zero forbids escape and gives the monsters their boss stats.
    pub scripted: u8,
    pub unknown: [u8; 2],
    pub seats: u8,
    pub ids: [u8; SEATS],
}

impl EncounterRow {
    pub fn new(scripted: bool, monsters: &[u8]) -> Self {
        let mut row = Self { scripted: scripted.into(), ..Self::default() };
        row.seat(monsters);
        row
    }

    pub fn monsters(&self) -> &[u8] {
        self.ids.get(..self.seats.into()).unwrap_or_default()
    }

    /// Seats at most [`SEATS`] monsters. Seats that were and stay empty keep their bytes.
    pub fn seat(&mut self, monsters: &[u8]) {
        let used = self.monsters().len();
        self.ids[..used].fill(0);
        self.ids[..monsters.len()].copy_from_slice(monsters);
        self.seats = monsters.len() as u8;
    }
}

/// The first condition whose story flag is set selects its run of the regions.
#[binrw]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub flag: u16,
    pub regions: i16,
}

#[binrw]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EncounterRegion {
    pub tiles: [u8; 4],
    /// Each step takes this off the distance to the next battle; 0 never fires.
    pub rate: u8,
    pub unknown: u8,
    pub first_row: u8,
    pub row_count: u8,
    pub backdrop_and_warps: [u8; 4],
}

impl EncounterRegion {
    pub fn rows(&self) -> Range<usize> {
        let first = usize::from(self.first_row);
        first..first + usize::from(self.row_count)
    }
}

/// The magic is the three record sizes. A section with others is not understood, so not edited.
#[binrw]
#[brw(magic = b"\x08\x04\x0C")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Encounters {
    #[br(temp)]
    #[bw(try_calc = u8::try_from(rows.len()))]
    row_count: u8,
    #[br(count = row_count)]
    pub rows: Vec<EncounterRow>,
    #[br(temp)]
    #[bw(try_calc = u8::try_from(conditions.len()))]
    condition_count: u8,
    #[br(count = condition_count)]
    pub conditions: Vec<Condition>,
    #[br(temp)]
    #[bw(try_calc = u8::try_from(regions.len()))]
    region_count: u8,
    #[br(count = region_count)]
    pub regions: Vec<EncounterRegion>,
}

impl Encounters {
    pub fn parse(section: &[u8]) -> Result<Self> {
        decode(section).ok().context("the encounter section has an unknown shape")
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        encode(self)
    }

    /// Whether the conditions share out the regions exactly, with the default one last.
    pub fn conditions_add_up(&self) -> bool {
        let owned: i32 = self.conditions.iter().map(|condition| i32::from(condition.regions)).sum();
        let default =
            self.conditions.iter().position(|condition| condition.flag == DEFAULT_CONDITION);
        owned == self.regions.len() as i32 && default == self.conditions.len().checked_sub(1)
    }
}
