//! Chambers and passages, in each manner of drawing.

use super::manners::Shape;
use super::pieces::Piece;
use super::squares::{AXIS, Point, Squares};
use crate::random::Stream;

/// Where a chamber is drawn, before it is moved to its place.
pub const MIDDLE: Point = (AXIS, AXIS);

pub fn between(draws: &mut Stream, low: i32, high: i32) -> i32 {
    low + draws.below((high - low + 1).max(1) as u32) as i32
}

impl Shape {
    pub fn is_symmetric(self) -> bool {
        matches!(self, Self::Temple | Self::Tower)
    }
}

/// Passages lead to [`MIDDLE`].
pub struct Chamber {
    pub ground: Squares,
    /// How far its piece moves from where the image has it.
    pub offset: Point,
}

fn centred((width, height): Point) -> Squares {
    Squares::block((MIDDLE.0 - width / 2, MIDDLE.1 - height / 2), (width, height))
}

/// The offset that puts the middle of `piece` on `hub`.
pub fn centring(piece: &Piece, hub: Point) -> Point {
    let (width, height) = piece.bounds.size();
    (hub.0 - width / 2 - piece.bounds.left, hub.1 - height / 2 - piece.bounds.top)
}

/// Ground that covers at least a block of this size.
fn outline(shape: Shape, (width, height): Point, draws: &mut Stream) -> Squares {
    match shape {
        Shape::Hewn => centred((width, height)),
        Shape::Temple => centred((width | 1, height | 1)),
        Shape::Tower => {
            let (width, height) = (width | 1, height | 1);
            let wings = centred((width + 2, (height - 2).max(3)));
            centred((width, height)) | wings | centred(((width - 2).max(3), height + 2))
        }
        Shape::Cave => {
            let core = centred((width, height));
            let at = core.bounds();
            let (wide, high) = (between(draws, 2, width - 1), between(draws, 2, height - 1));
            let across =
                (at.left - between(draws, 0, 2), at.top + between(draws, 0, height - high));
            let down = (at.left + between(draws, 0, width - wide), at.top - between(draws, 0, 1));
            core | Squares::block(across, (width + between(draws, 2, 3), high))
                | Squares::block(down, (wide, height + between(draws, 1, 2)))
        }
    }
}

pub fn empty_chamber(shape: Shape, draws: &mut Stream) -> Chamber {
    let (least, most) = match shape {
        Shape::Cave => ((3, 3), (7, 4)),
        Shape::Hewn => ((4, 3), (9, 6)),
        Shape::Temple => ((6, 3), (10, 6)),
        Shape::Tower => ((3, 3), (7, 4)),
    };
    let size = (between(draws, least.0, most.0), between(draws, least.1, most.1));
    Chamber { ground: outline(shape, size, draws), offset: (0, 0) }
}

/// Ground on every side of the first piece. The others would fit as well.
pub fn chamber_around(shape: Shape, pieces: &[&Piece], draws: &mut Stream) -> Chamber {
    let offset = centring(pieces[0], MIDDLE);
    if shape == Shape::Tower && pieces.iter().any(|piece| piece.is_walled) {
        // A tower's hall follows the walls of its room.
        let centred = pieces.iter().map(|piece| piece.squares.moved(centring(piece, MIDDLE)));
        let rooms = centred.fold(Squares::NONE, |all, room| all | room | room.mirrored());
        return Chamber { ground: rooms.grown(1).spread(), offset };
    }
    let mut size = (0, 0);
    for piece in pieces {
        let (width, height) = piece.bounds.size();
        let margin =
            if piece.is_walled || shape == Shape::Tower { 2 } else { between(draws, 3, 4) };
        size = (size.0.max(width + margin), size.1.max(height + margin));
    }
    Chamber { ground: outline(shape, size, draws), offset }
}

/// Ground before a room whose front is the chamber's north wall.
pub fn chamber_before(room: &Piece, draws: &mut Stream) -> Chamber {
    let (width, _) = room.bounds.size();
    let (west, east) = (between(draws, -1, 2).max(0), between(draws, -1, 2).max(0));
    let (left, top) = (MIDDLE.0 - width / 2, MIDDLE.1 - 1);
    let size = (west + width + east, between(draws, 3, 4));
    let offset = (left - room.bounds.left, top - room.bounds.bottom);
    Chamber { ground: Squares::block((left - west, top), size), offset }
}

/// It is at least two squares wide, so that nobody who wanders can plug it.
pub fn passage(shape: Shape, mut from: Point, to: Point, draws: &mut Stream) -> Squares {
    let width = if shape.is_symmetric() || draws.chance(250) { 3 } else { 2 };
    let (mut squares, mut is_across) = (Squares::NONE, draws.chance(500));
    while from != to {
        let longest = if shape == Shape::Cave { between(draws, 2, 4) } else { i32::MAX };
        let towards = |from: i32, to: i32| from + (to - from).clamp(-longest, longest);
        let next = match is_across {
            true => (towards(from.0, to.0), from.1),
            false => (from.0, towards(from.1, to.1)),
        };
        let corner = (from.0.min(next.0) - 1, from.1.min(next.1) - 1);
        let size = ((from.0 - next.0).abs() + width, (from.1 - next.1).abs() + width);
        (squares, from, is_across) = (squares | Squares::block(corner, size), next, !is_across);
    }
    squares
}
