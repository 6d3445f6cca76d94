//! What a new floor must hold: the pieces that the story depends on, wing by wing.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::manners::Manner;
use super::rooms::{Room, Shrine};
use super::squares::{Bounds, Point, Squares};
use crate::games::ff1::terrain::MapObject;
use crate::random::Stream;

/// Two chambers and a passage take this many steps, however short the image's walk is.
const SHORTEST_LIMIT: u32 = 20;

/// Tiles that stay together, wherever a layout puts them.
#[derive(Clone)]
pub struct Piece {
    pub tiles: Vec<(Point, u8)>,
    /// The squares of those tiles.
    pub squares: Squares,
    pub bounds: Bounds,
    /// Where a party can stand and walk on.
    pub open: Squares,
    /// Where a walk to it ends.
    pub target: Squares,
    /// Each by its number in the floor's list.
    pub objects: Vec<(usize, Point)>,
    pub arrivals: Vec<(usize, Point)>,
    pub is_walled: bool,
    /// Whether all the ways into it are doors in its lowest wall.
    pub opens_south: bool,
}

pub enum Content {
    /// Cut out of the image's floor.
    Kept(Box<Piece>),
    Room(Room),
    Shrine(Shrine),
}

/// How many steps lead to a piece in the image, if the new walk is measured against that.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Goal(pub u32);

impl Goal {
    pub fn allowed_steps(self) -> RangeInclusive<u32> {
        (self.0 * 6).div_ceil(10)..=(self.0 * 12 / 10).max(SHORTEST_LIMIT)
    }
}

/// A part of a floor that no walk leads out of.
pub struct Wing {
    /// Where the image has it.
    pub squares: Squares,
    pub arrival: Point,
    /// The piece that holds the arrival.
    pub start: Piece,
    pub others: Vec<(Content, Option<Goal>)>,
    /// The tile of each trap in the open.
    pub traps: Vec<u8>,
}

/// A wing's pieces other than its start: the farthest goal first, and then the largest piece.
pub type Furnishing<'a> = Vec<(Cow<'a, Piece>, Option<Goal>)>;

impl Wing {
    pub fn furnish(&self, manner: Manner, is_cramped: bool, draws: &mut Stream) -> Furnishing<'_> {
        let mut pieces = Vec::from_iter(self.others.iter().map(|(content, goal)| {
            let piece = match content {
                Content::Kept(piece) => Cow::Borrowed(&**piece),
                Content::Room(room) => Cow::Owned(room.build(manner, is_cramped, draws)),
                Content::Shrine(shrine) => Cow::Owned(shrine.build(manner, draws)),
            };
            (piece, *goal)
        }));
        pieces.sort_by_cached_key(|(piece, goal)| Reverse((*goal, piece.squares.count())));
        pieces
    }
}

pub struct Pieces {
    pub objects: Vec<MapObject>,
    pub manner: Manner,
    pub wings: Vec<Wing>,
    /// The tile that hurts, if the open ground has one.
    pub lava: Option<u8>,
}
