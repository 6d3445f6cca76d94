//! Grows a floor chamber by chamber: the way to each goal, side paths to the other pieces, then
//! loops. A chamber is added only where it touches nothing else.

mod loops;

use super::manners::Shape;
use super::pieces::{Furnishing, Goal, Piece, Wing};
use super::shapes::{self, MIDDLE, between};
use super::squares::{AXIS, Bounds, Point, SIDE, Squares};
use crate::random::Stream;

/// Squares at each edge of the floor that are left for walls and the void.
const RIM: i32 = 2;
/// Places tried for one chamber beside another.
const PROBES: u32 = 8;
/// Chambers tried on the way to one goal, and parents tried for one side path.
const TRIES: u32 = 24;
/// A piece that is wider than this does not share its size with a twin.
const WIDEST_TWIN: i32 = 13;

#[derive(Clone, Copy)]
pub struct Node {
    pub ground: Squares,
    pub hub: Point,
    pub wing: usize,
    pub is_empty: bool,
    /// With its piece.
    bounds: Bounds,
    /// The mirror image of another. Nothing grows from it.
    is_twin: bool,
    /// A bit for each node that a passage leads to. No more than 128 fit on a floor.
    neighbours: u128,
}

#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub piece: &'a Piece,
    pub offset: Point,
    goal: Option<Goal>,
    wing: usize,
}

#[derive(Clone)]
pub struct Layout<'a> {
    shape: Shape,
    wings: &'a [Wing],
    /// Whether to save bytes and space at the cost of variety.
    is_frugal: bool,
    /// It runs on under the pieces that stand in it.
    pub ground: Squares,
    by_wing: Vec<Squares>,
    /// The squares of the pieces, and those of them that can be walked over.
    pub covered: Squares,
    open: Squares,
    pub nodes: Vec<Node>,
    pub passages: Vec<Squares>,
    pub placed: Vec<Placed<'a>>,
}

impl<'a> Layout<'a> {
    /// `None` if it runs out of space.
    pub fn grow(
        shape: Shape,
        wings: &'a [Wing],
        furnishings: &'a [Furnishing<'a>],
        is_frugal: bool,
        draws: &mut Stream,
    ) -> Option<Self> {
        let (ground, covered, open) = (Squares::NONE, Squares::NONE, Squares::NONE);
        let (nodes, passages, placed) = (Vec::new(), Vec::new(), Vec::new());
        let by_wing = vec![Squares::NONE; wings.len()];
        let mut layout = Self {
            shape,
            wings,
            is_frugal,
            ground,
            by_wing,
            covered,
            open,
            nodes,
            passages,
            placed,
        };
        for (wing, (Wing { start, .. }, others)) in wings.iter().zip(furnishings).enumerate() {
            layout = (0..TRIES).find_map(|_| layout.with_chamber(wing, None, &[start], draws))?;
            let mut waiting = Vec::from_iter(others.iter().map(|(piece, goal)| (&**piece, *goal)));
            while let Some(&(piece, goal)) = waiting.first() {
                let is_narrow = |it: &Piece| it.bounds.size().0 <= WIDEST_TWIN;
                let twin = waiting[1..].iter().find(|it| it.1.is_none() && is_narrow(it.0));
                let twin = twin.filter(|_| shape.is_symmetric() && is_narrow(piece));
                let pieces: Vec<_> = [piece].into_iter().chain(twin.map(|it| it.0)).collect();
                layout = match goal {
                    Some(goal) => layout.with_way_to(wing, goal, &pieces, draws)?,
                    None => (0..TRIES).find_map(|_| layout.with_side_path(wing, &pieces, draws))?,
                };
                waiting.retain(|it| !layout.placed.iter().any(|own| std::ptr::eq(own.piece, it.0)));
            }
        }
        Some(layout)
    }

    pub fn walkable(&self) -> Squares {
        (self.ground - self.covered) | self.open
    }

    fn steps_to(&self, wing: usize, goal: &Squares, walkable: &Squares) -> Option<u32> {
        let start = self.placed.iter().find(|it| it.wing == wing)?;
        Squares::from_iter([self.wings[wing].arrival]).moved(start.offset).steps_to(goal, walkable)
    }

    fn walk(&self, placed: &Placed, walkable: &Squares) -> Option<u32> {
        self.steps_to(placed.wing, &placed.piece.target.moved(placed.offset), walkable)
    }

    /// Whether the walk to each goal is of a length that is allowed.
    pub fn has_fair_walks(&self, walkable: &Squares) -> bool {
        let mut goals = self.placed.iter().filter_map(|it| Some((it, it.goal?)));
        goals.all(|(placed, goal)| {
            self.walk(placed, walkable).is_some_and(|steps| goal.allowed_steps().contains(&steps))
        })
    }

    fn parents(&self, wing: usize) -> Vec<usize> {
        let can_grow = |&it: &usize| self.nodes[it].wing == wing && !self.nodes[it].is_twin;
        (0..self.nodes.len()).filter(can_grow).collect()
    }

    fn newest(&self) -> usize {
        self.nodes.iter().rposition(|node| !node.is_twin).unwrap_or(0)
    }

    /// Adds empty chambers, one after another, until the goal is far enough away.
    fn with_way_to(
        mut self,
        wing: usize,
        goal: Goal,
        pieces: &[&'a Piece],
        draws: &mut Stream,
    ) -> Option<Self> {
        // More than the least that is allowed, so that a loop may cut it short.
        let least = goal.0 * draws.between(if self.is_frugal { 61 } else { 72 }, 95) / 100;
        let least = least.max(*goal.allowed_steps().start());
        let (width, height) = pieces[0].bounds.size();
        let last_leg = (width + height + 20) as u32;
        let walkable = self.walkable();
        let distance = |node: usize| self.steps_to(wing, &self.nodes[node].ground, &walkable);
        let parents = self.parents(wing).into_iter().filter_map(|it| Some((distance(it)?, it)));
        let near = parents.filter(|&(steps, _)| steps <= least.saturating_sub(last_leg).max(1));
        let (mut steps, mut parent) =
            near.max().or(self.parents(wing).first().map(|&it| (0, it)))?;
        for _ in 0..TRIES {
            if steps + last_leg >= least
                && let Some(mut done) = self.with_chamber(wing, Some(parent), pieces, draws)
            {
                done.placed[self.placed.len()].goal = Some(goal);
                match done.walk(&done.placed[self.placed.len()], &done.walkable())? {
                    walk if walk > *goal.allowed_steps().end() => continue,
                    walk if walk >= least => return Some(done),
                    _ => {}
                }
            }
            if let Some(longer) = self.with_chamber(wing, Some(parent), &[], draws) {
                (parent, self) = (longer.newest(), longer);
                steps = self.steps_to(wing, &self.nodes[parent].ground, &self.walkable())?;
                if steps > *goal.allowed_steps().end() {
                    break;
                }
            }
        }
        None
    }

    fn with_side_path(
        &self,
        wing: usize,
        pieces: &[&'a Piece],
        draws: &mut Stream,
    ) -> Option<Self> {
        let parent = *draws.pick(&self.parents(wing))?;
        if self.is_frugal || !draws.chance(250) {
            return self.with_chamber(wing, Some(parent), pieces, draws);
        }
        let longer = self.with_chamber(wing, Some(parent), &[], draws)?;
        longer.with_chamber(wing, Some(longer.newest()), pieces, draws)
    }

    /// Whether a passage keeps clear of all but the chambers at its `ends`.
    fn is_clear(&self, wing: usize, passage: Squares, ends: Squares) -> bool {
        let mouths = ends.grown(2);
        !passage.meets(&self.covered)
            && !(passage - mouths).grown(2).meets(&(self.ground - mouths))
            && !passage.grown(2).meets(&(self.ground - self.by_wing[wing]))
    }

    fn add_ground(&mut self, wing: usize, ground: Squares) {
        self.ground = self.ground | ground;
        self.by_wing[wing] = self.by_wing[wing] | ground;
    }

    /// The node that is the mirror image of `node`, or else `node`.
    fn twin_of(&self, node: usize) -> usize {
        match self.nodes.get(node + 1) {
            _ if self.nodes[node].is_twin => node - 1,
            Some(next) if next.is_twin => node + 1,
            _ => node,
        }
    }

    fn add_passage(&mut self, ends: [usize; 2], passage: Squares) {
        let twin = if self.shape.is_symmetric() { passage.mirrored() } else { Squares::NONE };
        self.add_ground(self.nodes[ends[0]].wing, passage | twin);
        self.passages.push(passage);
        for [a, b] in [ends, ends.map(|it| self.twin_of(it))] {
            self.nodes[a].neighbours |= 1 << b;
            self.nodes[b].neighbours |= 1 << a;
        }
    }

    fn add_node(&mut self, node: Node, piece: Option<(&'a Piece, Point)>) {
        self.add_ground(node.wing, node.ground);
        self.nodes.push(Node { is_empty: piece.is_none(), ..node });
        if let Some((piece, offset)) = piece {
            self.covered = self.covered | piece.squares.moved(offset);
            self.open = self.open | piece.open.moved(offset);
            self.placed.push(Placed { piece, offset, goal: None, wing: node.wing });
        }
    }

    /// A hub for a chamber that has these bounds about [`MIDDLE`].
    fn hub_beside(&self, parent: Option<&Node>, own: Bounds, draws: &mut Stream) -> Point {
        let Some(Node { hub, bounds, .. }) = parent else {
            let is_on_axis =
                self.shape.is_symmetric() && (self.nodes.is_empty() || draws.chance(500));
            let x = if is_on_axis { AXIS } else { between(draws, RIM, SIDE - RIM) };
            return (x, between(draws, RIM, SIDE - RIM));
        };
        let sway = match self.shape {
            Shape::Cave => 6,
            Shape::Hewn => 4,
            Shape::Temple | Shape::Tower => 0,
        };
        let aside = between(draws, -sway, sway);
        // A row of a floor is stored in runs, so a passage across it costs less than one down it.
        let across = between(draws, 4, if self.is_frugal { 6 } else { 9 });
        let down = between(draws, 4, if self.is_frugal { 4 } else { 6 });
        match draws.below(4) {
            0 => (bounds.left - across - own.right + MIDDLE.0, hub.1 + aside),
            1 => (bounds.right + across - own.left + MIDDLE.0, hub.1 + aside),
            2 => (hub.0 + aside, bounds.top - down - own.bottom + MIDDLE.1),
            _ => (hub.0 + aside, bounds.bottom + down - own.top + MIDDLE.1),
        }
    }

    /// Adds a chamber for the first of `pieces`. If it gets a twin, the second goes there.
    fn with_chamber(
        &self,
        wing: usize,
        parent: Option<usize>,
        pieces: &[&'a Piece],
        draws: &mut Stream,
    ) -> Option<Self> {
        let ends = parent.map(|it| [it, self.nodes.len()]);
        let (parent, is_symmetric) = (parent.map(|it| &self.nodes[it]), self.shape.is_symmetric());
        let chamber = match pieces {
            [] => shapes::empty_chamber(self.shape, draws),
            [room]
                if room.opens_south && !is_symmetric && (self.is_frugal || draws.chance(700)) =>
            {
                shapes::chamber_before(room, draws)
            }
            _ => shapes::chamber_around(self.shape, pieces, draws),
        };
        // A twin with nothing in it would be a dead end, or a hall too large to cross.
        let is_central = is_symmetric
            && wing == 0
            && matches!(pieces, [only] if only.is_walled || draws.chance(600));
        let covered = pieces.first().map_or(Squares::NONE, |it| it.squares.moved(chamber.offset));
        let (own, claim) = ((chamber.ground | covered).bounds(), chamber.ground.grown(1) | covered);
        let taken = (self.ground.grown(1) | self.covered).grown(1);
        (0..PROBES).find_map(|_| {
            let hub = self.hub_beside(parent, own, draws);
            let hub = if is_central { (AXIS, hub.1) } else { hub };
            let by = (hub.0 - MIDDLE.0, hub.1 - MIDDLE.1);
            let (left, right) = (own.left + by.0, own.right + by.0);
            let bounds = Bounds { left, right, top: own.top + by.1, bottom: own.bottom + by.1 };
            let has_twin = is_symmetric && hub.0 != AXIS;
            let east = if has_twin { AXIS - 1 } else { SIDE - RIM };
            let is_inside =
                left.min(bounds.top) >= RIM && right < east && bounds.bottom < SIDE - RIM;
            if !is_inside || claim.moved(by).meets(&taken) {
                return None;
            }
            let ground = chamber.ground.moved(by);
            let mut passage = Squares::NONE;
            if let Some(parent) = parent {
                passage =
                    shapes::passage(self.shape, parent.hub, hub, draws) - parent.ground - ground;
                if passage.meets(&covered.moved(by)) || !self.is_clear(wing, passage, parent.ground)
                {
                    return None;
                }
            }
            let mut layout = self.clone();
            let node =
                Node { ground, hub, wing, bounds, is_empty: true, is_twin: false, neighbours: 0 };
            let offset = (chamber.offset.0 + by.0, chamber.offset.1 + by.1);
            layout.add_node(node, pieces.first().map(|&piece| (piece, offset)));
            if has_twin {
                let hub = (2 * AXIS - hub.0, hub.1);
                let twin = Node { ground: ground.mirrored(), hub, is_twin: true, ..node };
                layout.add_node(twin, pieces.get(1).map(|&it| (it, shapes::centring(it, hub))));
            }
            ends.into_iter().for_each(|ends| layout.add_passage(ends, passage));
            Some(layout)
        })
    }
}
