//! How each floor of a dungeon is drawn, and the part that each tile of its tileset plays.

use std::ops::RangeInclusive;

/// The walls of a room, in every tileset.
pub const ROOM_WALLS: RangeInclusive<u8> = 0x00..=0x08;
/// The same, row by row.
pub const ROOM: [[u8; 3]; 3] = [[0x00, 0x01, 0x02], [0x03, 0x04, 0x05], [0x06, 0x07, 0x08]];
/// The lowest row of a room. A front stands under each of these.
pub const ROOM_FOOT: RangeInclusive<u8> = 0x06..=0x08;
/// Outer walls, doors, rock and the void, in every tileset.
pub const MASONRY: RangeInclusive<u8> = 0x30..=0x3F;
/// Of those, rock, pillars and the void.
pub const BEYOND: RangeInclusive<u8> = 0x38..=0x3F;
/// The square under a door.
pub const DOORSTEP: u8 = 0x3A;
/// A wall that runs from east to west.
pub const FRONT: u8 = 0x30;
/// A wall to the west of the ground, then one to the east: its top end, and the rest of it.
pub const SIDES: [[u8; 2]; 2] = [[0x34, 0x32], [0x35, 0x33]];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Ragged chambers and winding passages.
    Cave,
    /// Square chambers and passages that turn at right angles.
    Hewn,
    /// Square halls, the same on both sides of an axis.
    Temple,
    /// Halls with cut corners, the same on both sides of an axis.
    Tower,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Walls {
    /// Fronts, sides and corners.
    Built,
    /// One tile all round.
    Rock(u8),
}

#[derive(Clone, Copy)]
pub struct Manner {
    pub shape: Shape,
    pub walls: Walls,
    pub ground: u8,
    /// What lies beyond the walls.
    pub void: u8,
    pub pillar: Option<u8>,
}

const fn manner(shape: Shape, walls: Walls, ground: u8, void: u8, pillar: Option<u8>) -> Manner {
    Manner { shape, walls, ground, void, pillar }
}

const MARSH: Manner = manner(Shape::Cave, Walls::Rock(0x39), 0x40, 0x3F, Some(0x39));
const CRYPT: Manner = Manner { shape: Shape::Hewn, ..MARSH };
const CAVERN: Manner = manner(Shape::Cave, Walls::Rock(0x3E), 0x41, 0x38, Some(0x3E));
const MINE: Manner = manner(Shape::Hewn, Walls::Built, 0x41, 0x38, None);
const GROTTO: Manner = manner(Shape::Cave, Walls::Rock(0x3D), 0x49, 0x3C, Some(0x3D));
const GLACIER: Manner = manner(Shape::Hewn, Walls::Built, 0x49, 0x3C, Some(0x3D));
const FALLS: Manner = manner(Shape::Cave, Walls::Built, 0x49, 0x3C, None);
const SEA: Manner = manner(Shape::Hewn, Walls::Rock(0x3C), 0x55, 0x3C, Some(0x38));
/// The mermaids' floor has no battles.
const VILLAGE: Manner = Manner { ground: 0x31, ..SEA };
const MIRAGE: Manner = manner(Shape::Tower, Walls::Built, 0x40, 0x3F, Some(0x39));
const SKY: Manner = manner(Shape::Tower, Walls::Built, 0x4B, 0x39, None);

/// Platforms and bridges with nothing around them.
const CLOUDS: Manner = Manner { shape: Shape::Cave, walls: Walls::Rock(0x39), ..SKY };
const BRIDGES: Manner = Manner { walls: Walls::Rock(0x39), ..SKY };
const CELLARS: Manner = past(0x3F);
/// Chaos's floor has no battles.
const SANCTUM: Manner = Manner { shape: Shape::Tower, ground: 0x31, ..CELLARS };

const fn past(void: u8) -> Manner {
    manner(Shape::Temple, Walls::Built, 0x5C, void, Some(0x38))
}

/// By map.
#[rustfmt::skip]
pub const GENERATED: &[(u8, Manner)] = &[
    (0x16, MARSH), (0x1B, MARSH), (0x1C, CRYPT),
    (0x0D, CAVERN), (0x1D, MINE), (0x1E, MINE), (0x1F, MINE), (0x20, MINE),
    (0x0E, CAVERN), (0x21, MINE), (0x22, CAVERN), (0x23, MINE), (0x24, MINE),
    (0x0F, GLACIER), (0x25, GLACIER), (0x26, GROTTO),
    (0x12, FALLS),
    (0x2E, VILLAGE), (0x2D, SEA), (0x2C, SEA), (0x2B, SEA), (0x2A, SEA),
    (0x17, MIRAGE), (0x28, MIRAGE), (0x29, MIRAGE),
    (0x2F, SKY), (0x30, SKY), (0x31, CLOUDS), (0x32, SKY), (0x33, BRIDGES),
    (0x34, past(0x3C)), (0x35, past(0x3D)), (0x36, past(0x3D)),
    (0x37, CELLARS), (0x38, CELLARS), (0x39, CELLARS), (0x3A, CELLARS), (0x3B, SANCTUM),
];
