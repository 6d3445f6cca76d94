//! The overworld and the floors, unpacked square by square, with what each square does.

use anyhow::{Context, Result, ensure};

use super::at;
use super::maps::{self, MAP_AREA, OVERWORLD_SIDE, TILE_KINDS};
use super::rom::Rom;
use crate::model::{EntranceId, Square};

/// A tile's two property bytes.
pub type Properties = [u8; 2];

// An overworld tile's first property byte.
pub const NO_WALKING: u8 = 0x01;
/// Set in its second byte, with the entrance's id below.
pub const ENTRANCE: u8 = 0x80;
const ENTRANCE_ID: u8 = 0x3F;

/// A square map that wraps at its edges.
pub struct Grid<const SIDE: usize> {
    /// Row by row.
    pub tiles: Vec<u8>,
    pub properties: [Properties; TILE_KINDS],
}

pub type Overworld = Grid<OVERWORLD_SIDE>;
pub type Floor = Grid<64>;

impl<const SIDE: usize> Grid<SIDE> {
    pub fn square(index: usize) -> Square {
        Square { x: (index % SIDE) as u8, y: (index / SIDE) as u8 }
    }

    pub fn index(square: Square) -> usize {
        usize::from(square.y) % SIDE * SIDE + usize::from(square.x) % SIDE
    }

    /// The squares to the left, to the right, above and below.
    pub fn around(index: usize) -> [usize; 4] {
        let (row, area) = (index - index % SIDE, SIDE * SIDE);
        let sideways = |step: usize| row + (index + step) % SIDE;
        [sideways(SIDE - 1), sideways(1), (index + area - SIDE) % area, (index + SIDE) % area]
    }

    pub fn at(&self, index: usize) -> Properties {
        self.properties[usize::from(self.tiles[index])]
    }
}

/// The entrance that an overworld tile leads to.
pub fn entrance_of([_, second]: Properties) -> Option<EntranceId> {
    (second & ENTRANCE != 0).then_some((second & ENTRANCE_ID).into())
}

fn unpack_into(tiles: &mut [u8], packed: &[u8]) -> bool {
    maps::unpack(packed, tiles.len(), |tile, at, count| tiles[at..at + count].fill(tile as u8))
}

impl Overworld {
    pub fn read(rom: Rom) -> Result<Self> {
        let rows: [u16; OVERWORLD_SIDE] = rom.read(at::OVERWORLD_ROWS)?;
        let mut tiles = vec![0; OVERWORLD_SIDE * OVERWORLD_SIDE];
        for (y, (row, pointer)) in tiles.chunks_mut(OVERWORLD_SIDE).zip(rows).enumerate() {
            let packed = rom.from(at::OVERWORLD_ROWS.with_cpu(pointer));
            ensure!(unpack_into(row, packed), "row {y} of the overworld does not unpack");
        }
        Ok(Self { tiles, properties: rom.read(at::OVERWORLD_TILES)? })
    }

    pub fn entrance(&self, index: usize) -> Option<EntranceId> {
        entrance_of(self.at(index))
    }

    /// A square of this door from which a party can walk away.
    pub fn door(&self, id: EntranceId) -> Option<Square> {
        let is_open = |at: usize| self.at(at)[0] & NO_WALKING == 0 && self.entrance(at).is_none();
        let squares = (0..self.tiles.len()).filter(|&at| self.entrance(at) == Some(id));
        squares.max_by_key(|&at| Self::around(at).into_iter().any(is_open)).map(Self::square)
    }
}

impl Floor {
    pub fn read(rom: Rom, map: u8) -> Result<Self> {
        let pointer: u16 = rom.read(at::MAP_POINTERS + 2 * usize::from(map))?;
        let tileset = usize::from(rom.byte(at::MAP_TILESETS + map.into()));
        let table = rom.bytes(at::MAP_TILES + tileset * 2 * TILE_KINDS, 2 * TILE_KINDS);
        let mut tiles = vec![0; MAP_AREA];
        let is_whole = unpack_into(&mut tiles, &rom.from(at::MAP_POINTERS)[pointer.into()..]);
        let properties = table.as_chunks().0.try_into().ok().filter(|_| is_whole);
        Ok(Self {
            tiles,
            properties: properties.with_context(|| format!("map {map} does not unpack"))?,
        })
    }
}
