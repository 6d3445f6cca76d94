//! Grows a floor chamber by chamber: the way to each goal, side paths to the other pieces, then
//! loops. A chamber is added only where it touches nothing else.

mod chambers;
mod loops;

use super::manners::Shape;
use super::pieces::{Furnishing, Goal, Piece, Wing};
use super::squares::{Bounds, Point, Squares};
use crate::random::Stream;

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
            let first = (0..TRIES).find_map(|_| layout.fit(wing, None, &[start], draws))?;
            layout.add(first);
            let mut waiting = Vec::from_iter(others.iter().map(|(piece, goal)| (&**piece, *goal)));
            while let Some(&(piece, goal)) = waiting.first() {
                let is_narrow = |it: &Piece| it.bounds.size().0 <= WIDEST_TWIN;
                let twin = waiting[1..].iter().find(|it| it.1.is_none() && is_narrow(it.0));
                let twin = twin.filter(|_| shape.is_symmetric() && is_narrow(piece));
                let pieces: Vec<_> = [piece].into_iter().chain(twin.map(|it| it.0)).collect();
                match goal {
                    Some(goal) => layout = layout.with_way_to(wing, goal, &pieces, draws)?,
                    None => (0..TRIES).find_map(|_| layout.add_side_path(wing, &pieces, draws))?,
                }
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
            if let Some(chamber) = self.fit(wing, Some(parent), &[], draws) {
                self.add(chamber);
                parent = self.newest();
                steps = self.steps_to(wing, &self.nodes[parent].ground, &self.walkable())?;
                if steps > *goal.allowed_steps().end() {
                    break;
                }
            }
        }
        None
    }

    /// With `None`, nothing was added.
    fn add_side_path(
        &mut self,
        wing: usize,
        pieces: &[&'a Piece],
        draws: &mut Stream,
    ) -> Option<()> {
        let parent = *draws.pick(&self.parents(wing))?;
        let last = if self.is_frugal || !draws.chance(250) {
            self.fit(wing, Some(parent), pieces, draws)?
        } else {
            let longer = self.with_chamber(wing, Some(parent), &[], draws)?;
            let last = longer.fit(wing, Some(longer.newest()), pieces, draws)?;
            *self = longer;
            last
        };
        self.add(last);
        Some(())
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
}
