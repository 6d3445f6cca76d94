//! Floods a floor as it was written, and the image's own, and requires that the same things can be
//! reached in both: from each arrival, with each choice of its gates shut. The solver's logic is
//! read from the image's floors, so this is what makes it true of the new ones.

use std::collections::BTreeSet;

use crate::games::ff1::maps::{
    BATTLE, CHEST, DOOR, LOCKED_DOOR, MAP_AREA, RANDOM_BATTLE, SPECIAL, TILE_KINDS,
};
use crate::games::ff1::terrain::floor_tile::*;
use crate::games::ff1::terrain::{Floor, MapObject, Properties};
use crate::games::ff1::{places, story};
use crate::model::Square;

/// Every choice of gates is flooded. No floor of the game has more than three.
const MOST_GATES: usize = 8;

/// A rule's name, and how it is broken.
pub type Fault = (&'static str, String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Gate {
    Lock(u8),
    Guard(u8),
    Fight(u8),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    /// A tile that does something, and whether it is in a room.
    Tile(Properties, bool),
    Object(u8),
}

impl std::fmt::Display for Thing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let ([first, second], is_indoors) = match *self {
            Self::Object(id) => return write!(f, "object {id}"),
            Self::Tile(properties, is_indoors) => (properties, is_indoors),
        };
        match (first & TELEPORT, first & SPECIAL) {
            (BACK, _) => write!(f, "the way back"),
            (STAIRS, _) => write!(f, "staircase {second}"),
            (EXIT, _) => write!(f, "exit {second}"),
            (_, CHEST) => write!(f, "chest {second}"),
            (_, BATTLE) if second < RANDOM_BATTLE => write!(f, "the trap of formation {second}"),
            (_, BATTLE) => write!(f, "ground with battles"),
            (_, CLOSES_ROOM) => write!(f, "a doorstep"),
            (_, EARTH_ALTAR..) => write!(f, "the altar"),
            _ => write!(f, "a tile that asks for an item"),
        }?;
        f.write_str(if is_indoors { " in a room" } else { "" })
    }
}

struct Reach {
    things: BTreeSet<Thing>,
    tiles: [bool; TILE_KINDS],
    /// How many sides of the arrival do not lead to each other.
    sides: usize,
}

#[derive(PartialEq)]
pub struct Map {
    pub floor: Floor,
    objects: Vec<MapObject>,
    arrivals: Vec<Square>,
    is_indoors: Vec<bool>,
}

fn is_door([first, _]: Properties) -> bool {
    matches!(first & SPECIAL, DOOR | LOCKED_DOOR)
}

fn stops([first, _]: Properties) -> bool {
    match first & SPECIAL {
        0 => first & BLOCKS != 0,
        special => special == CHEST,
    }
}

fn gate_of([first, second]: Properties) -> Option<Gate> {
    match first & SPECIAL {
        lock @ (LOCKED_DOOR | NEEDS_CROWN | NEEDS_CUBE | NEEDS_ORBS) => Some(Gate::Lock(lock)),
        BATTLE if places::STORY_FIGHTS.iter().any(|it| it.0 == second) => Some(Gate::Fight(second)),
        _ => None,
    }
}

fn guard(object: &MapObject) -> Option<Gate> {
    story::BLOCKERS.iter().any(|it| it.0 == object.id).then_some(Gate::Guard(object.id))
}

impl Map {
    pub fn new(floor: Floor, objects: Vec<MapObject>, arrivals: Vec<Square>) -> Self {
        let (mut is_indoors, doors) = (vec![false; MAP_AREA], floor.properties.map(is_door));
        let squares = (0..MAP_AREA).filter(|&at| doors[usize::from(floor.tiles[at])]);
        let mut waiting: Vec<_> = squares.map(|at| Floor::around(at)[2]).collect();
        while let Some(at) = waiting.pop() {
            if !is_door(floor.at(at)) && !std::mem::replace(&mut is_indoors[at], true) {
                waiting.extend(Floor::around(at).into_iter().filter(|_| !stops(floor.at(at))));
            }
        }
        Self { floor, objects, arrivals, is_indoors }
    }

    fn gates(&self) -> BTreeSet<Gate> {
        let mut is_used = [false; TILE_KINDS];
        self.floor.tiles.iter().for_each(|&tile| is_used[usize::from(tile)] = true);
        let used = self.floor.properties.into_iter().zip(is_used).filter(|it| it.1);
        used.filter_map(|it| gate_of(it.0)).chain(self.objects.iter().filter_map(guard)).collect()
    }

    /// With `has_wanderers`, those in the open are walls where they start.
    fn reach(&self, arrival: Square, shut: &[Gate], has_wanderers: bool) -> Reach {
        let is_shut = |gate: Option<Gate>| gate.is_some_and(|gate| shut.contains(&gate));
        let is_barred = self.floor.properties.map(|it| stops(it) || is_shut(gate_of(it)));
        let (mut is_held, mut is_seen) = ([false; MAP_AREA], [false; MAP_AREA]);
        for object in &self.objects {
            is_held[Floor::index(object.square)] |= match guard(object) {
                None => object.stands || (has_wanderers && !object.is_indoors),
                gate => is_shut(gate),
            };
        }
        let can_enter = |at: usize| !is_held[at] && !is_barred[usize::from(self.floor.tiles[at])];
        let is_teleport = |at: usize| self.floor.at(at)[0] & TELEPORT != 0;
        let (mut sides, mut found) = (0, [[false; 2]; TILE_KINDS]);
        // Arriving on a teleport does not fire it.
        let start = Floor::index(arrival);
        let firsts = if is_teleport(start) { &Floor::around(start)[..] } else { &[start] };
        for &first in firsts {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            sides += usize::from(can_enter(first) && !is_teleport(first));
            let mut waiting = vec![first];
            while let Some(at) = waiting.pop() {
                if can_enter(at) || self.floor.at(at)[0] & SPECIAL == CHEST {
                    found[usize::from(self.floor.tiles[at])][usize::from(self.is_indoors[at])] =
                        true;
                }
                if can_enter(at) && !is_teleport(at) {
                    let unseen = |&it: &usize| !std::mem::replace(&mut is_seen[it], true);
                    waiting.extend(Floor::around(at).into_iter().filter(unseen));
                }
            }
        }
        let mut things = BTreeSet::new();
        for (tile @ [first, second], found) in self.floor.properties.into_iter().zip(found) {
            for is_indoors in [false, true].into_iter().filter(|&it| found[usize::from(it)]) {
                let matters = match first & SPECIAL {
                    _ if first & TELEPORT != 0 => true,
                    0 | DOOR | LOCKED_DOOR | HURTS => false,
                    // One in a room means that the room's wall has a gap.
                    CLOSES_ROOM => is_indoors,
                    BATTLE => second < RANDOM_BATTLE || !is_indoors,
                    _ => true,
                };
                things.extend(matters.then_some(Thing::Tile(tile, is_indoors)));
            }
        }
        for object in &self.objects {
            let at = Floor::index(object.square);
            let is_met = is_seen[at] && !stops(self.floor.at(at));
            // An object is drawn only while the party is on the same side of a door.
            let is_shown = object.stands || object.is_indoors == self.is_indoors[at];
            things.extend((is_met && is_shown).then_some(Thing::Object(object.id)));
        }
        Reach { things, tiles: found.map(|it| it.contains(&true)), sides }
    }

    /// The first way in which this floor does not play the part of `old`.
    pub fn fault(&self, old: &Self) -> Option<Fault> {
        if self == old {
            return None;
        }
        let gates = Vec::from_iter(&old.gates() | &self.gates());
        if gates.len() > MOST_GATES {
            return Some(("floor-gates", format!("it has more than {MOST_GATES} kinds of gate")));
        }
        let doors = self.floor.properties.map(is_door);
        let lacks_step =
            |at: usize| self.floor.at(Floor::around(at)[3])[0] & SPECIAL != CLOSES_ROOM;
        if let Some(at) =
            (0..MAP_AREA).find(|&at| doors[usize::from(self.floor.tiles[at])] && lacks_step(at))
        {
            let Square { x, y } = Floor::square(at);
            return Some(("floor-rooms", format!("the door at ({x}, {y}) has no step under it")));
        }
        let mut arrivals = self.arrivals.iter().zip(&old.arrivals);
        arrivals.find_map(|(&arrival @ Square { x, y }, &was)| {
            let (rule, fault) = self.fault_from(arrival, old, was, &gates)?;
            Some((rule, format!("from the arrival at ({x}, {y}), {fault}")))
        })
    }

    fn fault_from(
        &self,
        arrival: Square,
        old: &Self,
        was: Square,
        gates: &[Gate],
    ) -> Option<Fault> {
        let (at, old_at) = (Floor::index(arrival), Floor::index(was));
        if self.is_indoors[at] != old.is_indoors[old_at] {
            return Some(("floor-rooms", "the party is on the wrong side of a door".into()));
        }
        let is_taken = self.objects.iter().any(|it| it.square == arrival);
        let was_taken = old.objects.iter().any(|it| it.square == was);
        if self.floor.at(at) != old.floor.at(old_at) || (is_taken && !was_taken) {
            return Some(("floor-reach", "the party stands on something else".into()));
        }
        (0..1u32 << gates.len()).find_map(|choice| {
            let shut = (0..gates.len()).filter(|bit| choice >> bit & 1 == 1).map(|bit| gates[bit]);
            let shut = Vec::from_iter(shut);
            let (now, then) = (self.reach(arrival, &shut, true), old.reach(was, &shut, false));
            let rule = if shut.is_empty() { "floor-reach" } else { "floor-gates" };
            let when = if shut.is_empty() { "" } else { " while a gate is shut" };
            if let Some(lost) = then.things.difference(&now.things).next() {
                return Some((rule, format!("{lost} cannot be reached{when}")));
            }
            if let Some(gained) = now.things.difference(&then.things).next() {
                return Some((rule, format!("{gained} can be reached{when}, unlike in the image")));
            }
            if now.sides > then.sides {
                return Some((rule, "the arrival itself plugs a corridor".into()));
            }
            // The void has the properties of plain ground, so only its tile tells it apart.
            let is_new = |it: usize| now.tiles[it] && !then.tiles[it];
            let is_plain = |it: usize| self.floor.properties[it][0] != HURTS;
            let stray =
                (0..TILE_KINDS).find(|&it| shut.is_empty() && is_new(it) && is_plain(it))?;
            Some(("floor-walls", format!("a gap in the walls leads onto tile {stray}")))
        })
    }
}
