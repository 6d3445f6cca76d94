//! The overworld and the floors, unpacked square by square, with what each square does.

use anyhow::{Context, Result, ensure};

use self::overworld_tile::NO_WALKING;
use super::at;
use super::maps::{self, END_OF_TILES, MAP_AREA, OVERWORLD_SIDE, REPEATED, TILE_KINDS};
use super::rom::Rom;
use crate::model::{EntranceId, RegionIndex, Square};

/// A tile's two property bytes.
pub type Properties = [u8; 2];

/// An overworld tile's first property byte.
pub mod overworld_tile {
    pub const NO_WALKING: u8 = 0x01;
    pub const NO_CANOE: u8 = 0x02;
    pub const NO_SHIP: u8 = 0x04;
    pub const NO_LANDING: u8 = 0x08;
    pub const DOCK: u8 = 0x20;
    /// The mask of the three values below.
    pub const SPECIAL: u8 = 0xC0;
    pub const NEEDS_CHIME: u8 = 0x40;
    pub const CARAVAN: u8 = 0x80;
    /// Where the FLOATER works.
    pub const DESERT: u8 = 0xC0;
}

/// A floor tile's first property byte, apart from the specials that `maps` has.
pub mod floor_tile {
    /// Stops the party only on a tile with no special.
    pub const BLOCKS: u8 = 0x01;
    /// The step under a door.
    pub const CLOSES_ROOM: u8 = 0x06;
    pub const HURTS: u8 = 0x0C;
    pub const NEEDS_CROWN: u8 = 0x0E;
    pub const NEEDS_CUBE: u8 = 0x10;
    pub const NEEDS_ORBS: u8 = 0x12;
    /// Fire, water and air follow, two apart.
    pub const EARTH_ALTAR: u8 = 0x18;
    /// The mask of the three values below.
    pub const TELEPORT: u8 = 0xC0;
    pub const BACK: u8 = 0x40;
    pub const STAIRS: u8 = 0x80;
    pub const EXIT: u8 = 0xC0;
}

pub const FLOOR_SIDE: usize = 64;
/// Set in an overworld tile's second byte, with the entrance's id below.
pub const ENTRANCE: u8 = 0x80;
const ENTRANCE_ID: u8 = 0x3F;

/// A square map that wraps at its edges.
#[derive(PartialEq)]
pub struct Grid<const SIDE: usize> {
    /// Row by row.
    pub tiles: Vec<u8>,
    pub properties: [Properties; TILE_KINDS],
}

pub type Overworld = Grid<OVERWORLD_SIDE>;
pub type Floor = Grid<FLOOR_SIDE>;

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

pub fn unpack_into(tiles: &mut [u8], packed: &[u8]) -> bool {
    maps::unpack(packed, tiles.len(), |tile, at, count| tiles[at..at + count].fill(tile as u8))
}

/// A floor, or a row of the overworld, as the game stores it. The last tile cannot form a run.
pub fn pack(tiles: &[u8]) -> Vec<u8> {
    let runs = tiles.chunk_by(|a, b| a == b && a | REPEATED != END_OF_TILES);
    let mut bytes = Vec::new();
    for run in runs.flat_map(|run| run.chunks(256)) {
        match *run {
            [tile] => bytes.push(tile),
            // A count of zero means 256.
            _ => bytes.extend([run[0] | REPEATED, run.len() as u8]),
        }
    }
    bytes.push(END_OF_TILES);
    bytes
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

/// A person or a thing that a floor places.
#[derive(Clone, Copy, PartialEq)]
pub struct MapObject {
    pub id: u8,
    pub square: Square,
    pub stands: bool,
    pub is_indoors: bool,
    /// In a new game.
    pub is_shown: bool,
}

impl MapObject {
    /// Bytes from one floor's list to the next. The game loads all but its last entry.
    pub const LIST_LEN: usize = 48;
    /// Set in an object's x.
    pub const STANDS: u8 = 0x40;
    const INDOORS: u8 = 0x80;

    pub fn all(rom: Rom, map: u8) -> Vec<Self> {
        let list =
            rom.bytes(at::MAP_OBJECTS + Self::LIST_LEN * usize::from(map), Self::LIST_LEN - 3);
        let object = |&[id, x, y]: &[u8; 3]| Self {
            id,
            square: Square { x: x % FLOOR_SIDE as u8, y: y % FLOOR_SIDE as u8 },
            stands: x & Self::STANDS != 0,
            is_indoors: x & Self::INDOORS != 0,
            is_shown: rom.byte(at::OBJECT_FLAGS + id.into()) & 1 == 1,
        };
        list.as_chunks().0.iter().map(object).filter(|object| object.id != 0).collect()
    }
}

/// By tile, a number that is the same for all tiles that a flood may run across together.
pub type Classes = [u8; 256];
/// The class that no flood enters or reports.
pub const WALL: u8 = 0;

/// A map's squares by class, and the region that a flood has given each.
pub struct Tracts {
    classes: Vec<u8>,
    /// One more than the region's index, or 0.
    regions: Vec<u32>,
}

/// Squares of one class that touch. Both lists are nearest first.
pub struct Tract {
    pub squares: Vec<usize>,
    /// Each square of the tract that touches another class, and that other square.
    pub edges: Vec<(usize, usize)>,
}

impl Tracts {
    pub fn new<const SIDE: usize>(grid: &Grid<SIDE>, classes: Classes) -> Self {
        let classes = grid.tiles.iter().map(|&tile| classes[usize::from(tile)]).collect();
        Self { classes, regions: vec![0; SIDE * SIDE] }
    }

    pub fn class(&self, square: usize) -> u8 {
        self.classes[square]
    }

    pub fn reclass(&mut self, square: usize, class: u8) {
        self.classes[square] = class;
    }

    pub fn region(&self, square: usize) -> Option<RegionIndex> {
        (self.regions[square] as usize).checked_sub(1)
    }

    /// Gives `region` to the tract around `start`.
    pub fn fill<const SIDE: usize>(&mut self, start: usize, region: RegionIndex) -> Tract {
        let (class, label) = (self.classes[start], region as u32 + 1);
        let mut tract = Tract { squares: vec![start], edges: Vec::new() };
        self.regions[start] = label;
        let mut next = 0;
        while let Some(&square) = tract.squares.get(next) {
            next += 1;
            for side in Grid::<SIDE>::around(square) {
                match self.classes[side] {
                    WALL => {}
                    other if other != class => tract.edges.push((square, side)),
                    _ if self.regions[side] != 0 => {}
                    _ => {
                        self.regions[side] = label;
                        tract.squares.push(side);
                    }
                }
            }
        }
        tract
    }
}
