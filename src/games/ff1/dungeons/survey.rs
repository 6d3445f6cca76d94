//! What lies where on a floor of the image, and what can be walked to.

use super::manners::{MASONRY, Manner, ROOM_FOOT, ROOM_WALLS};
use super::squares::{Point, Squares, index, point};
use crate::games::ff1::maps::{BATTLE, CHEST, DOOR, LOCKED_DOOR, RANDOM_BATTLE, SPECIAL};
use crate::games::ff1::terrain::floor_tile::*;
use crate::games::ff1::terrain::{Floor, MapObject, Properties};
use crate::games::ff1::{places, story};
use crate::model::Square;

fn is_solid([first, _]: Properties) -> bool {
    first & SPECIAL == CHEST || first & (SPECIAL | BLOCKS) == BLOCKS
}

pub fn trap([first, second]: Properties) -> Option<u8> {
    (first & SPECIAL == BATTLE && second < RANDOM_BATTLE).then_some(second)
}

/// A floor's squares by kind.
pub struct Survey<'a> {
    pub floor: &'a Floor,
    pub objects: &'a [MapObject],
    pub arrival_list: &'a [Square],
    pub manner: Manner,
    pub solid: Squares,
    pub chests: Squares,
    pub signs: Squares,
    pub doors: Squares,
    pub locks: Squares,
    pub doorsteps: Squares,
    /// What lies behind a door, up to the next.
    pub indoors: Squares,
    pub teleports: Squares,
    /// The teleports that do not lead back.
    pub onward: Squares,
    pub traps: Squares,
    /// Those on which something happens, other than a battle, a hurt or a door.
    pub special: Squares,
    /// Whatever is no part of a building.
    pub furniture: Squares,
    pub ground: Squares,
    pub room_walls: Squares,
    /// The lowest rows of rooms.
    pub feet: Squares,
    /// Story fights, guards, and tiles that ask for an item.
    pub gates: Squares,
    pub people: Squares,
    pub standing: Squares,
    pub arrivals: Squares,
}

/// What can be walked to from one arrival.
pub struct Reach {
    pub whole: Squares,
    pub without_key: Squares,
    pub without_gates: Squares,
    /// The open ground that takes neither.
    pub yard: Squares,
}

impl<'a> Survey<'a> {
    pub fn new(
        floor: &'a Floor,
        objects: &'a [MapObject],
        list: &'a [Square],
        manner: Manner,
    ) -> Self {
        let by_tile = Squares::by_tile(&floor.tiles);
        let of = |test: &dyn Fn(u8) -> bool| {
            by_tile.iter().filter(|it| test(it.0)).fold(Squares::NONE, |all, it| all | it.1)
        };
        let with = |test: &dyn Fn(Properties) -> bool| {
            of(&|tile| test(floor.properties[usize::from(tile)]))
        };
        let under = |test: &dyn Fn(&MapObject) -> bool| -> Squares {
            objects.iter().filter(|it| test(it)).map(|it| point(it.square)).collect()
        };
        let is_gate = |it: Properties| {
            matches!(it[0] & SPECIAL, NEEDS_CROWN | NEEDS_CUBE | NEEDS_ORBS)
                || trap(it).is_some_and(|own| places::STORY_FIGHTS.iter().any(|it| it.0 == own))
        };
        let solid = with(&is_solid);
        let doors = with(&|it| matches!(it[0] & SPECIAL, DOOR | LOCKED_DOOR));
        Self {
            floor,
            objects,
            arrival_list: list,
            manner,
            solid,
            chests: with(&|it| it[0] & SPECIAL == CHEST),
            signs: with(&|it| it[0] == BLOCKS && it[1] != 0),
            doors,
            locks: with(&|it| it[0] & SPECIAL == LOCKED_DOOR),
            doorsteps: with(&|it| it[0] & SPECIAL == CLOSES_ROOM),
            indoors: (doors.moved((0, -1)) - solid).flood(&(Squares::ALL - solid - doors)),
            teleports: with(&|it| it[0] & TELEPORT != 0),
            onward: with(&|it| it[0] & TELEPORT >= STAIRS),
            traps: with(&|it| trap(it).is_some()),
            special: with(&|it| it[0] & SPECIAL > HURTS),
            furniture: of(&|tile| !ROOM_WALLS.contains(&tile) && !MASONRY.contains(&tile)),
            ground: of(&|tile| tile == manner.ground),
            room_walls: of(&|tile| ROOM_WALLS.contains(&tile)),
            feet: of(&|tile| ROOM_FOOT.contains(&tile)),
            gates: with(&is_gate) | under(&|own| story::BLOCKERS.iter().any(|it| it.0 == own.id)),
            people: under(&|_| true),
            standing: under(&|it| it.stands),
            arrivals: list.iter().copied().map(point).collect(),
        }
    }

    pub fn tile(&self, at: Point) -> u8 {
        self.floor.tiles[index(at)]
    }

    pub fn first_tile(&self, squares: Squares) -> Option<u8> {
        squares.points().next().map(|at| self.tile(at))
    }

    pub fn reach(&self, arrival: Point) -> Reach {
        let flood = |shut: Squares| {
            Squares::from_iter([arrival]).flood(&(Squares::ALL - self.solid - shut))
        };
        let yard = |shut: Squares| flood(shut) - self.indoors - self.doors;
        let free = yard(self.locks | self.gates);
        Reach {
            whole: flood(Squares::NONE),
            without_key: flood(self.locks),
            without_gates: flood(self.gates),
            // A party that arrives in a locked room takes the key to the ground around it.
            yard: if free.is_empty() { yard(self.gates) } else { free },
        }
    }
}
