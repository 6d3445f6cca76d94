//! Takes a floor of the image apart. Its open ground will be drawn anew. All that the story
//! depends on is cut out in pieces, which move whole: rooms, stairs, people, and each gate with
//! what lies behind it.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::manners::{FRONT, MASONRY, Manner, ROOM_FOOT, ROOM_WALLS, SIDES, Walls};
use super::squares::{Bounds, Point, Squares, index, point};
use crate::games::ff1::maps::{BATTLE, CHEST, DOOR, LOCKED_DOOR, RANDOM_BATTLE, SPECIAL};
use crate::games::ff1::terrain::floor_tile::*;
use crate::games::ff1::terrain::{Floor, MapObject, Properties};
use crate::games::ff1::{places, story};
use crate::model::Square;

/// A piece that is wider or higher than this leaves no room to draw in.
const LARGEST_PIECE: i32 = 40;
/// Two chambers and a passage take this many steps, however short the image's walk is.
const SHORTEST_LIMIT: u32 = 20;

/// Its squares are where the image has them.
pub struct Piece {
    /// With its walls.
    pub squares: Squares,
    pub bounds: Bounds,
    /// Without them.
    pub inside: Squares,
    /// Where a party can stand and walk on.
    pub open: Squares,
    pub is_walled: bool,
    /// Whether all the ways into it are doors in its lowest wall.
    pub opens_south: bool,
    pub goal: Option<Goal>,
}

/// Where a walk through the floor ends.
pub struct Goal {
    pub squares: Squares,
    /// In the image.
    pub steps: u32,
}

impl Goal {
    pub fn allowed_steps(&self) -> RangeInclusive<u32> {
        (self.steps * 6).div_ceil(10)..=(self.steps * 12 / 10).max(SHORTEST_LIMIT)
    }
}

/// A part of a floor that no walk leads out of.
pub struct Wing {
    /// Where the image has it.
    pub squares: Squares,
    pub arrival: Point,
    /// The piece that holds the arrival.
    pub start: Piece,
    /// Goals first, the farthest first of all. Then the largest first.
    pub others: Vec<Piece>,
    /// The tile of each trap in the open.
    pub traps: Vec<u8>,
}

pub struct Pieces {
    pub floor: Floor,
    pub objects: Vec<MapObject>,
    pub arrivals: Vec<Square>,
    pub manner: Manner,
    pub wings: Vec<Wing>,
    /// The tile that hurts, if the open ground has one.
    pub lava: Option<u8>,
}

fn is_solid([first, _]: Properties) -> bool {
    first & SPECIAL == CHEST || first & (SPECIAL | BLOCKS) == BLOCKS
}

fn trap([first, second]: Properties) -> Option<u8> {
    (first & SPECIAL == BATTLE && second < RANDOM_BATTLE).then_some(second)
}

/// `manner` if the floor's tileset has its tiles. If not, plain rock, from the floor's own tiles.
fn suited(manner: Manner, floor: &Floor) -> Option<Manner> {
    let properties = |tile: u8| floor.properties[usize::from(tile)];
    let is_ground = |tile: u8| properties(tile)[0] == BATTLE && trap(properties(tile)).is_none();
    let is_wall = |tile: u8| properties(tile)[0] == BLOCKS;
    let has_walls = match manner.walls {
        Walls::Built => SIDES.into_iter().flatten().chain([FRONT]).all(is_wall),
        Walls::Rock(tile) => is_wall(tile),
    };
    let is_open = is_ground(manner.ground) || properties(manner.ground)[0] == 0;
    if has_walls && is_open && manner.pillar.is_none_or(is_wall) {
        return Some(manner);
    }
    let ground = floor.tiles.iter().copied().find(|&tile| is_ground(tile))?;
    let void = floor.tiles.iter().copied().find(|&tile| is_wall(tile))?;
    Some(Manner { walls: Walls::Rock(void), ground, void, pillar: None, ..manner })
}

/// A floor's squares by kind.
struct Survey {
    solid: Squares,
    chests: Squares,
    signs: Squares,
    doors: Squares,
    doorsteps: Squares,
    teleports: Squares,
    /// The teleports that do not lead back.
    onward: Squares,
    traps: Squares,
    /// Those on which something happens, other than a battle, a hurt or a door.
    special: Squares,
    /// Whatever is no part of a building.
    furniture: Squares,
    ground: Squares,
    room_walls: Squares,
    /// The lowest rows of rooms.
    feet: Squares,
    gates: Squares,
    people: Squares,
    standing: Squares,
    arrivals: Squares,
}

impl Survey {
    fn new(floor: &Floor, objects: &[MapObject], arrivals: &[Square], ground: u8) -> Self {
        let with = |test: &dyn Fn(Properties) -> bool| {
            Squares::of_tiles(&floor.tiles, |tile| test(floor.properties[usize::from(tile)]))
        };
        let under = |test: &dyn Fn(&MapObject) -> bool| -> Squares {
            objects.iter().filter(|it| test(it)).map(|it| point(it.square)).collect()
        };
        let is_gate = |it: Properties| {
            matches!(it[0] & SPECIAL, NEEDS_CROWN | NEEDS_CUBE | NEEDS_ORBS)
                || trap(it).is_some_and(|own| places::STORY_FIGHTS.iter().any(|it| it.0 == own))
        };
        Self {
            solid: with(&is_solid),
            chests: with(&|it| it[0] & SPECIAL == CHEST),
            signs: with(&|it| it[0] == BLOCKS && it[1] != 0),
            doors: with(&|it| matches!(it[0] & SPECIAL, DOOR | LOCKED_DOOR)),
            doorsteps: with(&|it| it[0] & SPECIAL == CLOSES_ROOM),
            teleports: with(&|it| it[0] & TELEPORT != 0),
            onward: with(&|it| it[0] & TELEPORT >= STAIRS),
            traps: with(&|it| trap(it).is_some()),
            special: with(&|it| it[0] & SPECIAL > HURTS),
            furniture: Squares::of_tiles(&floor.tiles, |tile| {
                !ROOM_WALLS.contains(&tile) && !MASONRY.contains(&tile)
            }),
            ground: Squares::of_tiles(&floor.tiles, |tile| tile == ground),
            room_walls: Squares::of_tiles(&floor.tiles, |tile| ROOM_WALLS.contains(&tile)),
            feet: Squares::of_tiles(&floor.tiles, |tile| ROOM_FOOT.contains(&tile)),
            gates: with(&is_gate) | under(&|own| story::BLOCKERS.iter().any(|it| it.0 == own.id)),
            people: under(&|_| true),
            standing: under(&|it| it.stands),
            arrivals: arrivals.iter().copied().map(point).collect(),
        }
    }

    fn piece(&self, squares: Squares, inside: Squares, whole: Squares) -> Piece {
        Piece {
            squares,
            bounds: squares.bounds(),
            inside,
            open: (squares & whole) - self.teleports,
            is_walled: false,
            opens_south: false,
            goal: None,
        }
    }

    /// `part` and its walls, unless there is nothing in it.
    fn walled(&self, part: Squares, yard: Squares, whole: Squares) -> Option<Piece> {
        // A room may have corners that nobody gets to, as behind a chest.
        let indoors = self.furniture | self.chests | (self.room_walls - self.solid);
        let inside = part.flood(&(indoors - whole));
        let things = self.chests | self.teleports | self.traps | self.special;
        if !inside.meets(&(things | self.people | self.arrivals)) {
            return None;
        }
        let doorsteps = (part & self.doors).moved((0, 1)) & self.doorsteps & yard;
        // A corner is the piece's own if it is a room's, or that of open ground behind a gate.
        let corners = (inside.grown(1) & self.room_walls) | (part & self.ground).grown(1);
        let walls = (inside.spread() | corners) & self.solid;
        let fronts = (walls & self.feet).moved((0, 1)) & self.solid;
        let piece = self.piece(inside | walls | fronts | doorsteps, inside, whole);
        let is_south = |at: Point| doorsteps.has(at) && at.1 == piece.bounds.bottom;
        let opens_south = (part.spread() & yard).points().all(is_south);
        Some(Piece { is_walled: true, opens_south, ..piece })
    }

    /// The things that stand on the open ground, with whatever adorns them.
    fn in_the_open(&self, yard: Squares, whole: Squares) -> impl Iterator<Item = Piece> {
        let on_it = (self.teleports | self.special | self.standing | self.arrivals) & yard;
        let beside_it = (self.chests | self.signs) & yard.spread();
        let things = (on_it | beside_it).flood(&(self.signs & self.furniture));
        things.parts().map(move |part| self.piece(part, part, whole))
    }

    fn wing(&self, floor: &Floor, arrival: Point, whole: Squares, yard: Squares) -> Option<Wing> {
        let walled = (whole - yard).parts().filter_map(|part| self.walled(part, yard, whole));
        let mut others: Vec<_> = walled.chain(self.in_the_open(yard, whole)).collect();
        let is_small = |(width, height): Point| width.max(height) <= LARGEST_PIECE;
        if !others.iter().all(|piece| is_small(piece.bounds.size())) {
            return None;
        }
        let start = others.remove(others.iter().position(|piece| piece.inside.has(arrival))?);
        let (from, open) = (Squares::from_iter([arrival]), whole - self.teleports);
        let goal = |squares: Squares| {
            let steps = (!squares.is_empty()).then(|| from.steps_to(&squares, &open))??;
            Some(Goal { squares, steps })
        };
        others.iter_mut().for_each(|piece| piece.goal = goal(piece.inside & self.onward));
        if others.iter().all(|piece| piece.goal.is_none()) {
            // Nothing leads on, so the walk is to the farthest thing.
            let goals = others.iter_mut().filter_map(|piece| Some((goal(piece.inside)?, piece)));
            if let Some((goal, piece)) = goals.max_by_key(|(goal, _)| goal.steps) {
                piece.goal = Some(goal);
            }
        }
        others.sort_by_key(|it| Reverse((it.goal.as_ref().map(|it| it.steps), it.squares.count())));
        let traps = (self.traps & yard).points().map(|at| floor.tiles[index(at)]).collect();
        Some(Wing { squares: whole, arrival, start, others, traps })
    }
}

impl Pieces {
    /// `None` for a floor that does not come apart.
    pub fn cut(
        floor: Floor,
        objects: Vec<MapObject>,
        arrivals: Vec<Square>,
        manner: Manner,
    ) -> Option<Self> {
        let manner = suited(manner, &floor)?;
        let survey = Survey::new(&floor, &objects, &arrivals, manner.ground);
        let ground = survey.ground;
        let passable = Squares::ALL - survey.solid;
        let (mut wings, mut reached, mut yards) = (Vec::new(), Squares::NONE, Squares::NONE);
        for arrival in arrivals.iter().copied().map(point) {
            if reached.has(arrival) {
                continue;
            }
            let whole = Squares::from_iter([arrival]).flood(&passable);
            // The yard is the stretch of open ground that is drawn anew.
            let stretches = (whole - survey.doors - survey.gates).parts();
            let yard = stretches.max_by_key(|&it| (it & ground).count())?;
            if !yard.meets(&ground) {
                return None;
            }
            wings.push(survey.wing(&floor, arrival, whole, yard)?);
            (reached, yards) = (reached | whole, yards | yard);
        }
        let mut tiles = yards.points().map(|at| floor.tiles[index(at)]);
        let lava = tiles.find(|&tile| floor.properties[usize::from(tile)][0] == HURTS);
        (!wings.is_empty()).then_some(Self { floor, objects, arrivals, manner, wings, lava })
    }
}
