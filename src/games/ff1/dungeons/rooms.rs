//! Buildings that are drawn anew for each seed: treasure rooms, and shrines around guarded stairs.

use itertools::iproduct;

use super::manners::{DOORSTEP, FRONT, Manner, ROOM};
use super::pieces::Piece;
use super::shapes::between;
use super::squares::{Point, Squares};
use crate::random::Stream;

/// The tiles of a room, apart from its walls.
#[derive(Clone, Copy)]
pub struct Fittings {
    pub door: u8,
    /// Just inside the door. It may be a trap.
    pub threshold: u8,
    pub floor: u8,
}

pub struct Room {
    pub fittings: Fittings,
    /// Each with the trap that a party must step on to open it.
    pub chests: Vec<(u8, Option<u8>)>,
    /// Other traps, which can be walked around.
    pub traps: Vec<u8>,
    /// By their numbers in the floor's list of objects.
    pub people: Vec<usize>,
}

/// A ring of pillars around a staircase.
pub struct Shrine {
    pub stairs: u8,
    pub pillar: u8,
    /// The tile in the ring's only gap: a fight, or plain ground.
    pub mouth: u8,
    /// A room that stands before the gap, to be passed through.
    pub gatehouse: Option<Fittings>,
}

/// A building's tiles, of which later ones cover earlier ones, and where it can be walked over.
struct Sketch {
    tiles: Vec<(Point, u8)>,
    open: Squares,
}

impl Sketch {
    const BLANK: Self = Self { tiles: Vec::new(), open: Squares::NONE };

    fn put(&mut self, at: Point, tile: u8, is_open: bool) {
        self.tiles.push((at, tile));
        self.open.set(at, is_open);
    }

    fn fill(&mut self, (x, y): Point, (width, height): Point, tile: u8, is_open: bool) {
        iproduct!(x..x + width, y..y + height).for_each(|at| self.put(at, tile, is_open));
    }

    /// Walls, from the corner of the sketch on, around a floor of this size. A row to walk in and
    /// the front come under it.
    fn room(&mut self, (width, height): Point, doors: &[i32], fittings: Fittings) {
        let [top, [west, _, east], foot] = ROOM;
        let rows = [(0, 1, top), (1, height, [west, fittings.floor, east]), (height + 1, 1, foot)];
        for (y, rows, [west, middle, east]) in rows {
            self.fill((0, y), (1, rows), west, false);
            self.fill((1, y), (width, rows), middle, y > 0);
            self.fill((width + 1, y), (1, rows), east, false);
        }
        self.fill((0, height + 2), (width + 2, 1), FRONT, false);
        for &x in doors {
            let way_in = [fittings.threshold, fittings.door, DOORSTEP];
            (height + 1..).zip(way_in).for_each(|(y, tile)| self.put((x, y), tile, true));
        }
    }

    fn piece(self, target: Point, opens_south: bool) -> Piece {
        let squares = Squares::from_iter(self.tiles.iter().map(|it| it.0));
        Piece {
            squares,
            bounds: squares.bounds(),
            open: self.open,
            target: Squares::from_iter([target]),
            tiles: self.tiles,
            objects: Vec::new(),
            arrivals: Vec::new(),
            is_walled: true,
            opens_south,
        }
    }
}

impl Room {
    /// The chests stand in a row, and each has a clear column from there to the door's row. Other
    /// traps and people keep out of those columns. With `is_cramped` the room is as small as can be.
    pub fn build(&self, manner: Manner, is_cramped: bool, draws: &mut Stream) -> Piece {
        let mut extent = |least, most| if is_cramped { least } else { between(draws, least, most) };
        let (count, is_symmetric) = (self.chests.len() as i32, manner.shape.is_symmetric());
        let pitch = if count <= 3 { extent(1, 2) } else { 1 };
        let row_len = (count - 1).max(0) * pitch + 1;
        let guests = self.traps.len().max(self.people.len()) as i32;
        let least = i32::from(row_len < 3 || guests > 0);
        let west = extent(least, least + 1);
        let east = if is_symmetric { west } else { extent(least, 2) };
        let row = 1 + extent(0, west.min(1));
        let size @ (width, height) = (west + row_len + east, row + extent(1, 2).max(guests));
        let door = if is_symmetric { (width + 1) / 2 } else { between(draws, 1, width) };
        let mut sketch = Sketch::BLANK;
        sketch.room(size, &[door], self.fittings);

        let mut chests = self.chests.clone();
        draws.shuffle(&mut chests);
        let places = || (0..count).map(|number| (1 + west + number * pitch, row));
        let floor = Squares::block((1, 1), size);
        for (at, (_, guard)) in places().zip(&chests) {
            let sides = (Squares::from_iter([at]).spread() & floor).points();
            sides
                .filter_map(|at| guard.zip(Some(at)))
                .for_each(|(trap, at)| sketch.put(at, trap, true));
        }
        places().zip(&chests).for_each(|(at, &(chest, _))| sketch.put(at, chest, false));

        let spots = Squares::block((1, row + 1), (width, height - row)).points();
        let mut spots = Vec::from_iter(spots.filter(|spot| places().all(|(x, _)| x != spot.0)));
        draws.shuffle(&mut spots);
        spots.iter().zip(&self.traps).for_each(|(&at, &trap)| sketch.put(at, trap, true));
        let objects = self.people.iter().copied().zip(spots.into_iter().rev()).collect();
        Piece { objects, ..sketch.piece((door, height + 2), true) }
    }
}

impl Shrine {
    pub fn build(&self, manner: Manner, draws: &mut Stream) -> Piece {
        let (half, depth) = (between(draws, 1, 2), between(draws, 1, 2));
        let (mut sketch, mut top, axis) = (Sketch::BLANK, 0, half + 2);
        if let Some(fittings) = self.gatehouse {
            // The two outer doors are beside the ring, and the middle one opens into it.
            let height = between(draws, 1, 2);
            sketch.fill((axis - 1, height + 3), (3, 1), self.pillar, false);
            sketch.room((2 * axis - 1, height), &[1, axis, 2 * axis - 1], fittings);
            top = height + 4;
        }
        sketch.fill((axis - half, top), (2 * half + 1, depth + 2), self.pillar, false);
        sketch.fill((axis - half + 1, top + 1), (2 * half - 1, depth), manner.ground, true);
        let (mouth, stairs) = match self.gatehouse.is_some() || draws.chance(300) {
            true => (top, top + depth),
            false => (top + depth + 1, top + 1),
        };
        sketch.put((axis, mouth), self.mouth, true);
        sketch.put((axis, stairs), self.stairs, false);
        sketch.piece((axis, stairs), false)
    }
}
