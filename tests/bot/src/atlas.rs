//! The maps of the ROM that is played.

use std::fmt;

use machines::{
    ff1::ram,
    nes::{Fast, Nes, Pad},
};

pub const MAPS: u8 = 61;
const FLOOR_SIDE: usize = 64;
const PEOPLE_A_MAP: u16 = 15;
const LIVE_PEOPLE: u16 = 0x6F00;
const STANDS_STILL: u8 = 0x40;
/// The party is this many squares from the screen's corner.
const CENTRE: u8 = 7;

pub const DIRECTIONS: [Pad; 4] = [Pad::UP, Pad::DOWN, Pad::LEFT, Pad::RIGHT];

/// A square of an indoor map, or of the overworld.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub map: Option<u8>,
    pub x: u8,
    pub y: u8,
}

impl Place {
    pub fn outdoors(x: u8, y: u8) -> Self {
        Self { map: None, x, y }
    }

    pub fn indoors(map: u8, x: u8, y: u8) -> Self {
        Self { map: Some(map), x: x % 64, y: y % 64 }
    }

    /// From a scroll position that the game keeps in RAM.
    pub fn scrolled(map: Option<u8>, x: u8, y: u8) -> Self {
        Self { map, x, y }.moved(CENTRE, CENTRE)
    }

    /// Where the party is on the overworld, or where it left it.
    pub fn on_overworld(nes: &Fast) -> Self {
        Self::scrolled(None, nes.peek(0x27), nes.peek(0x28))
    }

    pub fn of_party(nes: &Fast) -> Self {
        if nes.peek(ram::MAP_FLAGS) & 1 == 0 {
            return Self::on_overworld(nes);
        }
        Self::scrolled(Some(nes.peek(ram::MAP)), nes.peek(0x29), nes.peek(0x2A))
    }

    pub fn towards(self, direction: Pad) -> Self {
        match direction {
            Pad::UP => self.moved(0, u8::MAX),
            Pad::DOWN => self.moved(0, 1),
            Pad::LEFT => self.moved(u8::MAX, 0),
            _ => self.moved(1, 0),
        }
    }

    /// The way to a square that is next to this one.
    pub fn direction_of(self, other: Self) -> Option<Pad> {
        DIRECTIONS.into_iter().find(|&direction| self.towards(direction) == other)
    }

    fn moved(self, right: u8, down: u8) -> Self {
        let (x, y) = (self.x.wrapping_add(right), self.y.wrapping_add(down));
        self.map.map_or(Self::outdoors(x, y), |map| Self::indoors(map, x, y))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.map {
            Some(map) => write!(f, "map {map:02X} ({}, {})", self.x, self.y),
            None => write!(f, "overworld ({}, {})", self.x, self.y),
        }
    }
}

/// What stepping on an indoor square does, besides a teleport.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Floor {
    Plain,
    Wall,
    Shop(u8),
    Chest(u8),
    Encounters,
    Trap(u8),
    Harmful,
    /// Passable if the story allows; holds the tile's first property byte.
    Gate(u8),
    /// The item works here, on the plate nearby.
    UseItem(u8),
    /// Holds the orb's item id.
    Altar(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Teleport {
    Back,
    Stairs(Place),
    Exit(u8),
}

/// Somebody or something that stands on a map.
#[derive(Clone, Copy, Debug)]
pub struct Person {
    pub id: u8,
    pub place: Place,
    pub still: bool,
}

impl Person {
    /// Those of the map that the party is on, where they are now.
    pub fn present(nes: &Fast) -> Vec<Self> {
        let Some(map) = Place::of_party(nes).map else { return Vec::new() };
        let person = |slot: u16| {
            let [id, flags, x, y] = [0, 1, 2, 3].map(|at| nes.peek(LIVE_PEOPLE + slot * 16 + at));
            let still = flags & STANDS_STILL != 0;
            (id != 0).then_some(Self { id, place: Place::indoors(map, x, y), still })
        };
        (0..PEOPLE_A_MAP).filter_map(person).collect()
    }
}

pub struct Atlas {
    /// The two property bytes of each square.
    overworld: Vec<[u8; 2]>,
    floors: Vec<(Floor, Option<Teleport>)>,
    pub entrances: Vec<Place>,
    /// Everyone, visible or not, where their map first puts them.
    pub people: Vec<Person>,
}

impl Atlas {
    pub fn read(nes: &Fast) -> Self {
        let prg = nes.prg();
        let word = |at: usize| usize::from(u16::from_le_bytes([prg[at], prg[at + 1]]));
        let properties =
            |table: usize, tile: u8| [0, 1].map(|at| prg[table + usize::from(tile) * 2 + at]);
        let arrival = |table: usize, len: usize, id: usize| {
            Place::indoors(prg[table + 2 * len + id], prg[table + id], prg[table + len + id])
        };
        let rows =
            (0..256).flat_map(|y| unpack(&prg[0x4000 + word(0x4000 + 2 * y) % 0x4000..], 256));
        let mut floors = Vec::new();
        let mut people = Vec::new();
        for map in 0..MAPS {
            let index = usize::from(map);
            let tileset = 0x800 + usize::from(prg[0x2CC0 + index]) * 0x100;
            let tiles =
                unpack(&prg[0x10000 + word(0x10000 + 2 * index)..], FLOOR_SIDE * FLOOR_SIDE);
            floors.extend(tiles.into_iter().map(|tile| {
                let [kind, id] = properties(tileset, tile);
                let teleport = match kind >> 6 {
                    0 => None,
                    1 => Some(Teleport::Back),
                    2 => Some(Teleport::Stairs(arrival(0x2D00, 0x40, id.into()))),
                    _ => Some(Teleport::Exit(id)),
                };
                (floor(kind, id), teleport)
            }));
            let records = prg[0x3400 + 48 * index..].as_chunks().0.iter().take(PEOPLE_A_MAP.into());
            people.extend(records.filter(|record| record[0] != 0).map(|&[id, x, y]| Person {
                id,
                place: Place::indoors(map, x, y),
                still: x & STANDS_STILL != 0,
            }));
        }
        Self {
            overworld: rows.map(|tile| properties(0, tile)).collect(),
            floors,
            entrances: (0..0x20).map(|id| arrival(0x2C00, 0x20, id)).collect(),
            people,
        }
    }

    pub fn terrain(&self, place: Place) -> [u8; 2] {
        self.overworld[usize::from(place.y) << 8 | usize::from(place.x)]
    }

    pub fn square(&self, place: Place) -> (Floor, Option<Teleport>) {
        place.map.map_or((Floor::Plain, None), |map| {
            let row = usize::from(map) * FLOOR_SIDE + usize::from(place.y);
            self.floors[row * FLOOR_SIDE + usize::from(place.x)]
        })
    }
}

fn floor(kind: u8, id: u8) -> Floor {
    const ROD: u8 = 0x0A;
    const LUTE: u8 = 0x01;
    match kind & 0x1E {
        0x00 if kind & 1 != 0 => Floor::Wall,
        0x02 if id != 0 => Floor::Shop(id),
        0x04 | 0x0E | 0x10 | 0x12 => Floor::Gate(kind & 0x1E),
        0x08 => Floor::Chest(id),
        0x0A if id >= 0x80 => Floor::Encounters,
        0x0A => Floor::Trap(id),
        0x0C => Floor::Harmful,
        0x14 => Floor::UseItem(ROD),
        0x16 => Floor::UseItem(LUTE),
        0x18 => Floor::Altar(0x15),
        altar @ 0x1A.. => Floor::Altar(0x12 + (altar - 0x1A) / 2),
        _ => Floor::Plain,
    }
}

/// The first `len` tiles of a run-length packed map or row.
fn unpack(packed: &[u8], len: usize) -> Vec<u8> {
    let mut tiles = Vec::with_capacity(len);
    let mut bytes = packed.iter().copied();
    while let Some(byte) = bytes.next().filter(|&byte| byte != 0xFF && tiles.len() < len) {
        let count = if byte < 0x80 { 0 } else { bytes.next().unwrap_or(1).wrapping_sub(1) };
        tiles.extend(std::iter::repeat_n(byte & 0x7F, usize::from(count) + 1));
    }
    tiles.resize(len, 0);
    tiles
}
