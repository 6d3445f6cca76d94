//! Turns a layout into tiles, and finds the places of the floor's objects and arrivals.

use super::layout::{Layout, Placed};
use super::manners::{FRONT, SIDES, Shape, Walls};
use super::pieces::{Piece, Pieces};
use super::shapes::between;
use super::squares::{Point, Squares, index, point};
use crate::games::ff1::maps::MAP_AREA;
use crate::games::ff1::terrain::{Floor, MapObject, pack};
use crate::model::Square;
use crate::random::{Key, Stream};

/// Layouts tried for one floor. After the first few they are frugal.
const LAYOUTS: u32 = 400;
const LAVISH_LAYOUTS: u32 = 4;
/// After this many, its rooms are as small as can be.
const ROOMY_LAYOUTS: u32 = 6;
/// After this many, a floor may take all the bytes that are left, and need not be shapely.
const THRIFTY_LAYOUTS: u32 = 32;
/// A floor that has this many bytes leaves the rest to others.
const AMPLE_BYTES: usize = 900;
const LOOP_TRIES: u32 = 20;
/// Squares from the party to the edge of the screen.
const SIGHT: u32 = 8;
const MOST_LOOPS: usize = 4;
/// Of one kind, on the open ground of one wing.
const MOST_TRAPS: usize = 5;

pub struct Painting {
    pub packed: Vec<u8>,
    pub objects: Vec<Square>,
    pub arrivals: Vec<Square>,
}

/// A new floor in its `own` bytes and, if it needs them, those that other floors have `saved`.
/// `joins` judges whether its tiles may meet.
pub fn floor(
    pieces: &Pieces,
    key: Key,
    (own, saved): (usize, usize),
    joins: impl Fn(&[u8]) -> bool,
) -> Option<Painting> {
    (0..LAYOUTS).find_map(|attempt| {
        let (key, is_frugal) = (key.at(attempt), attempt >= LAVISH_LAYOUTS);
        let draws = &mut key.named("layout").stream();
        let Pieces { wings, manner, .. } = pieces;
        let is_cramped = attempt >= ROOMY_LAYOUTS;
        let furnishings = wings.iter().map(|wing| wing.furnish(*manner, is_cramped, draws));
        let furnishings = Vec::from_iter(furnishings);
        let layout = Layout::grow(manner.shape, wings, &furnishings, is_frugal, draws)?;
        let painted = |layout: &Layout, bytes: usize| {
            paint(pieces, layout, &mut key.named("paint").stream(), bytes, &joins)
        };
        let mut by_loops = vec![layout.with_rings(draws)];
        for _ in 0..LOOP_TRIES {
            if by_loops.len() <= MOST_LOOPS {
                by_loops.extend(by_loops.last()?.with_loop(draws));
            }
        }
        // The first loop is worth a share of the savings. Only the last resort takes them all.
        let bytes = |loops: usize| match loops {
            0 if attempt >= THRIFTY_LAYOUTS => own + saved,
            0 | 1 => own + saved / 4,
            _ => own.min(AMPLE_BYTES),
        };
        let fullest_first = by_loops.iter().enumerate().rev();
        fullest_first
            .filter(|(_, layout)| match attempt {
                ..THRIFTY_LAYOUTS => layout.is_shapely(),
                _ => layout.longest_dead_end() <= 1,
            })
            .find_map(|(loops, layout)| painted(layout, bytes(loops)))
    })
}

fn paint(
    pieces: &Pieces,
    layout: &Layout,
    draws: &mut Stream,
    bytes: usize,
    joins: impl Fn(&[u8]) -> bool,
) -> Option<Painting> {
    let manner = pieces.manner;
    let mut arrivals = placed(layout, |piece| &piece.arrivals);
    arrivals.sort_unstable();
    let arrivals = Vec::from_iter(arrivals.into_iter().map(|(_, at)| Floor::square(at)));
    // The twin of a second wing is ground that nobody reaches.
    let reached = Squares::from_iter(arrivals.iter().copied().map(point));
    let reached = reached.flood(&(layout.walkable() | layout.ground));
    let ground = (layout.ground & reached) - layout.covered;

    let mut tiles = vec![manner.void; MAP_AREA];
    let mut fill =
        |squares: Squares, tile: u8| squares.points().for_each(|at| tiles[index(at)] = tile);
    fill(ground, manner.ground);
    pieces.lava.into_iter().for_each(|tile| fill(lava(layout, draws) & ground, tile));
    // What stands on these, a square apart, is never in the way.
    let mut spare = ground.interior();
    let pillars =
        manner.pillar.map_or(Squares::NONE, |_| pillars(layout, manner.shape, draws) & spare);
    manner.pillar.into_iter().for_each(|tile| fill(pillars, tile));
    spare = spare - pillars.grown(1);
    let mut spot_in = |wing: Option<usize>| {
        let nodes = layout.nodes.iter().filter(|node| wing.is_none_or(|it| it == node.wing));
        let spots = nodes.fold(Squares::NONE, |all, node| all | node.ground) & spare;
        let spot = spots.points().nth(draws.below(spots.count()) as usize)?;
        spare = spare - Squares::block((spot.0 - 1, spot.1 - 1), (3, 3));
        Some(spot)
    };
    for (number, wing) in pieces.wings.iter().enumerate() {
        let mut traps = wing.traps.clone();
        traps.sort_unstable();
        for kind in traps.chunk_by(|a, b| a == b) {
            tiles[index(spot_in(Some(number))?)] = kind[0];
            let more = (1..kind.len().min(MOST_TRAPS)).filter_map(|_| spot_in(Some(number)));
            more.for_each(|at| tiles[index(at)] = kind[0]);
        }
    }
    build_walls(&mut tiles, manner.walls, layout.ground & reached, layout.covered);
    for placed in &layout.placed {
        for &((x, y), tile) in &placed.piece.tiles {
            tiles[index((x + placed.offset.0, y + placed.offset.1))] = tile;
        }
    }
    let packed = Some(pack(&tiles)).filter(|it| it.len() <= bytes && joins(&tiles))?;

    let housed = placed(layout, |piece| &piece.objects);
    let out_of_sight = Squares::ALL - (layout.ground | layout.covered).grown(SIGHT);
    let mut objects = Vec::new();
    for (number, object) in pieces.objects.iter().enumerate() {
        let MapObject { square, stands, is_indoors, .. } = *object;
        let wing = pieces.wings.iter().position(|wing| wing.squares.has(point(square)));
        // The image, too, keeps objects in the void that nobody meets. The first row is all void.
        let unmet = out_of_sight.points().nth(number).unwrap_or((number as i32, 0));
        let unmet = Floor::square(index(unmet));
        objects.push(match wing {
            None => unmet,
            Some(_) if stands || is_indoors => {
                housed.iter().find(|it| it.0 == number).map_or(unmet, |it| Floor::square(it.1))
            }
            Some(_) => match spot_in(wing) {
                Some(spot) => Floor::square(index(spot)),
                None if has_like_before(pieces, number) => unmet,
                None => return None,
            },
        });
    }
    let walkable = layout.walkable() - pillars;
    let entered = Squares::from_iter(arrivals.iter().copied().map(point)).flood(&walkable).spread();
    let is_met = |it: &Placed| it.piece.target.moved(it.offset).meets(&entered);
    let is_sound = layout.placed.iter().all(is_met) && layout.has_fair_walks(&walkable);
    is_sound.then_some(Painting { packed, objects, arrivals })
}

/// The numbers in one list of each piece, with the squares that the layout has moved them to.
fn placed(layout: &Layout, list: impl Fn(&Piece) -> &[(usize, Point)]) -> Vec<(usize, usize)> {
    let moved = layout.placed.iter().flat_map(|&Placed { piece, offset, .. }| {
        list(piece)
            .iter()
            .map(move |&(number, (x, y))| (number, index((x + offset.0, y + offset.1))))
    });
    moved.collect()
}

/// Whether an earlier wanderer of the same wing is the same as this one, as bats are.
fn has_like_before(pieces: &Pieces, number: usize) -> bool {
    let kind = |it: &MapObject| {
        let wing = pieces.wings.iter().position(|wing| wing.squares.has(point(it.square)));
        (it.id, it.stands, it.is_indoors, wing)
    };
    pieces.objects[..number].iter().any(|it| kind(it) == kind(&pieces.objects[number]))
}

/// Pools in the chambers, and passages that are flooded from end to end.
fn lava(layout: &Layout, draws: &mut Stream) -> Squares {
    let mut lava = Squares::NONE;
    for passage in &layout.passages {
        if draws.chance(400) {
            lava = lava | passage.spread();
        }
    }
    for node in layout.nodes.iter().filter(|node| node.is_empty) {
        let corner = (node.hub.0 + between(draws, -5, 1), node.hub.1 + between(draws, -3, 1));
        let size = (between(draws, 3, 6), between(draws, 1, 3));
        lava = lava | (Squares::block(corner, size).spread() & node.ground);
    }
    lava
}

/// Rows of them in a hall, and a boulder here and there in a cave.
fn pillars(layout: &Layout, shape: Shape, draws: &mut Stream) -> Squares {
    let mut all = Squares::NONE;
    for node in layout.nodes.iter().filter(|node| node.is_empty) {
        let (x, y) = node.hub;
        let own: Squares = match shape {
            Shape::Cave => {
                [(x + between(draws, -2, 2), y + between(draws, -1, 1))].into_iter().collect()
            }
            _ => {
                let is_pillar = |at: &Point| (at.0 - x).abs() % 4 == 2 && (at.1 - y).abs() % 2 == 1;
                node.ground.interior().points().filter(is_pillar).collect()
            }
        };
        // One alone would look like an accident in a hall.
        if shape == Shape::Cave || own.count() > 1 {
            all = all | own;
        }
    }
    all
}

/// Walls on every square that touches `ground`, but for those that a piece covers.
fn build_walls(tiles: &mut [u8], walls: Walls, ground: Squares, covered: Squares) {
    for (x, y) in (ground.grown(1) - ground - covered).points() {
        let is_beside = |side: i32| ground.has((x + side, y)) || ground.has((x + side, y + 1));
        let side = [1, -1].into_iter().position(is_beside).filter(|_| !ground.has((x, y + 1)));
        tiles[index((x, y))] = match (walls, side) {
            (Walls::Rock(tile), _) => tile,
            (Walls::Built, None) => FRONT,
            (Walls::Built, Some(side)) => {
                let runs_on = SIDES[side].contains(&tiles[index((x, y - 1))]);
                SIDES[side][usize::from(runs_on)]
            }
        };
    }
}
