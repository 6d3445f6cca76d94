//! Takes a floor of the image apart. The open ground that a party reaches without a key or a fight
//! will be drawn anew, and so will plain rooms and guarded stairs. What the story has furnished is
//! cut out whole, with its walls and with all that it guards.

use super::manners::{FRONT, Manner, ROOM, SIDES, Walls};
use super::pieces::{Content, Goal, Piece, Pieces, Wing};
use super::rooms::{Fittings, Room, Shrine};
use super::squares::{Point, Squares, point};
use super::survey::{Reach, Survey, trap};
use crate::games::ff1::maps::BATTLE;
use crate::games::ff1::terrain::floor_tile::{BLOCKS, HURTS};
use crate::games::ff1::terrain::{Floor, MapObject};
use crate::model::Square;

/// A piece that is wider or higher than this leaves no room to draw in.
const LARGEST_PIECE: i32 = 40;
/// A room that is wider than this is built anew, even if that loses its furniture.
const WIDEST_ROOM: i32 = 20;
/// More chests than this are shared out among several rooms.
const MOST_CHESTS: usize = 6;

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

/// Something that a wing must hold, and the squares that a walk to it ends on in the image.
type Find = (Content, Squares);

impl Survey<'_> {
    /// `inside` is the part of `squares` that is no wall.
    fn kept(&self, squares: Squares, inside: Squares, reach: &Reach) -> Piece {
        let is_wall = |tile: u8| self.floor.properties[usize::from(tile)][0] == BLOCKS;
        // In the image, another wall may have run on from a room's front.
        let fronts = self.feet.moved((0, 1)) - squares.moved((0, -1));
        let tile = |at: Point| match self.tile(at) {
            tile if fronts.has(at) && is_wall(tile) && is_wall(FRONT) => FRONT,
            tile => tile,
        };
        let objects = self.objects.iter().enumerate().filter(|(_, it)| it.stands || it.is_indoors);
        let objects = objects.map(|(number, it)| (number, point(it.square)));
        let arrivals = self.arrival_list.iter().copied().map(point).enumerate();
        Piece {
            tiles: squares.points().map(|at| (at, tile(at))).collect(),
            squares,
            bounds: squares.bounds(),
            open: (squares & reach.whole) - self.teleports,
            target: if inside.meets(&self.onward) { inside & self.onward } else { inside },
            objects: objects.filter(|it| inside.has(it.1)).collect(),
            arrivals: arrivals.filter(|it| inside.has(it.1)).collect(),
            is_walled: false,
            opens_south: false,
        }
    }

    /// `part` with its chests and furniture, and any corners that nobody gets to behind them.
    fn contents(&self, part: Squares, reach: &Reach) -> Squares {
        part.flood(&((self.furniture | self.chests | (self.room_walls - self.solid)) - reach.whole))
    }

    /// `part` and its walls.
    fn walled(&self, part: Squares, reach: &Reach) -> Piece {
        let inside = self.contents(part, reach);
        let doorsteps = (part & self.doors).moved((0, 1)) & self.doorsteps & reach.yard;
        // A corner is the piece's own if it is a room's, or that of open ground behind a gate.
        let corners = (inside.grown(1) & self.room_walls) | (part & self.ground).grown(1);
        let walls = (inside.spread() | corners) & self.solid;
        let fronts = (walls & self.feet).moved((0, 1)) & self.solid;
        let piece = self.kept(inside | walls | fronts | doorsteps, inside, reach);
        let is_south = |at: Point| doorsteps.has(at) && at.1 == piece.bounds.bottom;
        let opens_south = (part.spread() & reach.yard).points().all(is_south);
        Piece { is_walled: true, opens_south, ..piece }
    }

    /// The things that stand on the open ground. A sign, such as a window, keeps its frame.
    fn in_the_open(&self, reach: &Reach) -> impl Iterator<Item = Piece> {
        let on_it = (self.teleports | self.special | self.standing | self.arrivals) & reach.yard;
        let signs = (self.signs & reach.yard.spread()).flood(&self.signs);
        let things = on_it | (self.chests & reach.yard.spread()) | (signs.grown(1) & self.solid);
        things.parts().map(move |part| self.kept(part, part, reach))
    }

    /// `None` if the room lacks a door or a plain floor to take them from.
    fn fittings(&self, room: Squares, reach: &Reach) -> Option<Fittings> {
        let doors =
            if room.meets(&reach.without_key) { self.doors - self.locks } else { self.locks };
        let thresholds = self.doors.moved((0, -1)) & room;
        let trapped = self.first_tile(thresholds).filter(|_| (thresholds - self.traps).is_empty());
        let plain = self.indoors - self.traps - self.special - self.teleports - self.feet;
        let plain = plain - self.doors.moved((0, -1));
        Some(Fittings {
            door: self.first_tile(doors & reach.whole)?,
            threshold: trapped.unwrap_or(ROOM[2][1]),
            floor: self.first_tile(room & plain).or(self.first_tile(reach.whole & plain))?,
        })
    }

    /// New rooms for what `room` holds. `None` if it cannot be built anew.
    fn rooms(&self, room: Squares, reach: &Reach) -> Option<Vec<Find>> {
        let (fittings, thresholds) =
            (self.fittings(room, reach)?, self.doors.moved((0, -1)) & room);
        let traps = (self.traps & room) - thresholds;
        // A trap in the lowest row is drawn with the wall under it.
        let is_in_wall =
            traps.meets(&(self.solid - self.furniture - self.room_walls).moved((0, -1)));
        if is_in_wall || !room.meets(&reach.without_gates) {
            return None;
        }
        let unguarded = thresholds.flood(&(room - traps)).spread();
        let chests = Vec::from_iter((self.chests & room.spread()).points().map(|at| {
            let guard = self.first_tile(Squares::from_iter([at]).spread() & traps);
            let guard = guard.or(self.first_tile(traps));
            (self.tile(at), guard.filter(|_| !unguarded.has(at)))
        }));
        let mut traps = Vec::from_iter(traps.points().map(|at| self.tile(at)));
        traps.retain(|&trap| chests.iter().all(|it| it.1 != Some(trap)));
        traps.sort_unstable();
        traps.dedup();
        let is_here = |it: &MapObject| it.is_indoors && room.has(point(it.square));
        let people = (0..self.objects.len()).filter(|&it| is_here(&self.objects[it])).collect();

        let size = chests.len().div_ceil(chests.len().div_ceil(MOST_CHESTS).max(1));
        let mut shares = chests.chunks(size.max(1)).map(Vec::from);
        let first = Room { fittings, chests: shares.next().unwrap_or_default(), traps, people };
        let others =
            shares.map(|chests| Room { fittings, chests, traps: Vec::new(), people: Vec::new() });
        let doors = self.doors & room.spread();
        Some([first].into_iter().chain(others).map(|it| (Content::Room(it), doors)).collect())
    }

    /// A shrine for the one staircase that `outdoors` holds, behind the same lock and fight.
    fn shrine(&self, part: Squares, outdoors: Squares, reach: &Reach) -> Option<Find> {
        let (stairs, fights) = (outdoors & self.teleports, outdoors & self.traps);
        let is_fought = !stairs.meets(&reach.without_gates);
        if stairs.count() != 1 || fights.count() != u32::from(is_fought) {
            return None;
        }
        let rooms = || (part & self.indoors).parts().find_map(|room| self.fittings(room, reach));
        let gatehouse = match stairs.meets(&reach.without_key) {
            true => None,
            false => Some(Fittings { door: self.first_tile(part & self.locks)?, ..rooms()? }),
        };
        let mouth = self.first_tile(fights).unwrap_or(self.manner.ground);
        let (pillar, tile) = (self.manner.pillar?, self.first_tile(stairs)?);
        Some((Content::Shrine(Shrine { stairs: tile, pillar, mouth, gatehouse }), stairs))
    }

    /// New buildings for all that `part` holds. `None` if it has to stay as it is.
    fn rebuilt(&self, part: Squares, reach: &Reach) -> Option<Vec<Find>> {
        let (indoors, outdoors) = (part & self.indoors, part - self.indoors - self.doors);
        let furniture = (self.furniture & self.solid & indoors.spread()) - self.chests;
        let is_furnished = !furniture.is_empty() || part.meets(&self.standing);
        if (is_furnished && part.bounds().size().0 <= WIDEST_ROOM)
            || part.meets(&(self.special | self.arrivals))
            || indoors.meets(&(self.teleports | self.gates))
            || outdoors.meets(&(self.people | self.chests.spread()))
        {
            return None;
        }
        let things = self.chests.spread() | self.traps | self.people;
        let rooms = indoors.parts().filter(|room| room.meets(&things));
        let mut finds = rooms.map(|room| self.rooms(room, reach)).collect::<Option<Vec<_>>>()?;
        if outdoors.meets(&(self.teleports | self.traps)) {
            finds.push(vec![self.shrine(part, outdoors, reach)?]);
        }
        Some(finds.into_iter().flatten().collect())
    }

    fn wing(&self, arrival: Point, reach: &Reach) -> Option<Wing> {
        let things = self.teleports | self.traps | self.special | self.people | self.arrivals;
        let (mut kept, mut finds) = (Vec::from_iter(self.in_the_open(reach)), Vec::new());
        // A room with nothing in it is left out.
        let parts = (reach.whole - reach.yard).parts();
        for part in parts.filter(|part| part.meets(&(things | self.chests.spread()))) {
            match self.rebuilt(part, reach) {
                Some(new) => finds.extend(new),
                None => kept.push(self.walled(part, reach)),
            }
        }
        let is_small = |(width, height): Point| width.max(height) <= LARGEST_PIECE;
        if !reach.yard.meets(&self.ground) || !kept.iter().all(|it| is_small(it.bounds.size())) {
            return None;
        }
        let is_start = |piece: &Piece| piece.arrivals.iter().any(|it| it.1 == arrival);
        let start = kept.remove(kept.iter().position(is_start)?);
        finds.extend(kept.into_iter().map(|it| (Content::Kept(it.clone().into()), it.target)));

        let (from, open) = (Squares::from_iter([arrival]), reach.whole - self.teleports);
        let leads_on = finds.iter().any(|it| it.1.meets(&self.onward));
        let mut others = Vec::from_iter(finds.into_iter().map(|(content, target)| {
            let is_measured = !leads_on || target.meets(&self.onward);
            (content, is_measured.then(|| from.steps_to(&target, &open)).flatten().map(Goal))
        }));
        if !leads_on {
            // The walk is then to the farthest thing.
            let farthest = (0..others.len()).max_by_key(|&it| others[it].1);
            (0..others.len()).filter(|&it| Some(it) != farthest).for_each(|it| others[it].1 = None);
        }
        let traps = (self.traps & reach.yard).points().map(|at| self.tile(at)).collect();
        Some(Wing { squares: reach.whole, arrival, start, others, traps })
    }
}

/// `None` for a floor that does not come apart.
pub fn cut(
    floor: &Floor,
    objects: Vec<MapObject>,
    arrivals: &[Square],
    manner: Manner,
) -> Option<Pieces> {
    let manner = suited(manner, floor)?;
    let survey = Survey::new(floor, &objects, arrivals, manner);
    let (mut wings, mut yards) = (Vec::<Wing>::new(), Squares::NONE);
    for arrival in arrivals.iter().copied().map(point) {
        if !wings.iter().any(|wing| wing.squares.has(arrival)) {
            let reach = survey.reach(arrival);
            wings.push(survey.wing(arrival, &reach)?);
            yards = yards | reach.yard;
        }
    }
    let mut tiles = yards.points().map(|at| survey.tile(at));
    let lava = tiles.find(|&tile| floor.properties[usize::from(tile)][0] == HURTS);
    // In a hack, a staircase may arrive in a wall or in a part that was left out.
    let kept = wings.iter().flat_map(|wing| {
        let others = wing.others.iter().filter_map(|it| match &it.0 {
            Content::Kept(piece) => Some(&**piece),
            _ => None,
        });
        others.chain([&wing.start])
    });
    let holds_arrivals = kept.map(|piece| piece.arrivals.len()).sum::<usize>() == arrivals.len();
    (holds_arrivals && !wings.is_empty()).then_some(Pieces { objects, manner, wings, lava })
}
