//! Finds a place for one more chamber, and adds it.

use super::{Layout, Node, Placed};
use crate::games::ff1::dungeons::manners::Shape;
use crate::games::ff1::dungeons::pieces::Piece;
use crate::games::ff1::dungeons::shapes::{self, MIDDLE, between};
use crate::games::ff1::dungeons::squares::{AXIS, Bounds, Point, SIDE, Squares};
use crate::random::Stream;

/// Squares at each edge of the floor that are left for walls and the void.
const RIM: i32 = 2;
/// Places tried for one chamber beside another.
const PROBES: u32 = 8;

/// A chamber that touches nothing but its passage.
pub(super) struct Fitted<'a> {
    node: Node,
    /// Its own, and its twin's.
    pieces: [Option<&'a Piece>; 2],
    /// Of its own piece.
    offset: Point,
    has_twin: bool,
    /// Its parent, and the passage from there.
    way_in: Option<(usize, Squares)>,
}

impl<'a> Layout<'a> {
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

    /// Finds a place for a chamber for the first of `pieces`. If it gets a twin, the second goes there.
    pub(super) fn fit(
        &self,
        wing: usize,
        parent: Option<usize>,
        pieces: &[&'a Piece],
        draws: &mut Stream,
    ) -> Option<Fitted<'a>> {
        let from = parent;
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
            if !is_inside || claim.would_meet(by, &taken) {
                return None;
            }
            let ground = chamber.ground.moved(by);
            let mut passage = Squares::NONE;
            if let Some(parent) = parent {
                passage =
                    shapes::passage(self.shape, parent.hub, hub, draws) - parent.ground - ground;
                if covered.would_meet(by, &passage) || !self.is_clear(wing, passage, parent.ground)
                {
                    return None;
                }
            }
            Some(Fitted {
                node: Node {
                    ground,
                    hub,
                    wing,
                    bounds,
                    is_empty: true,
                    is_twin: false,
                    neighbours: 0,
                },
                pieces: [0, 1].map(|it| pieces.get(it).copied()),
                offset: (chamber.offset.0 + by.0, chamber.offset.1 + by.1),
                has_twin,
                way_in: from.zip(Some(passage)),
            })
        })
    }

    pub(super) fn add(&mut self, Fitted { node, pieces, offset, has_twin, way_in }: Fitted<'a>) {
        let number = self.nodes.len();
        self.add_node(node, pieces[0].map(|piece| (piece, offset)));
        if has_twin {
            let hub = (2 * AXIS - node.hub.0, node.hub.1);
            let twin = Node { ground: node.ground.mirrored(), hub, is_twin: true, ..node };
            self.add_node(twin, pieces[1].map(|it| (it, shapes::centring(it, hub))));
        }
        if let Some((parent, passage)) = way_in {
            self.add_passage([parent, number], passage);
        }
    }

    /// A copy with one more chamber, for a caller that may not keep it.
    pub(super) fn with_chamber(
        &self,
        wing: usize,
        parent: Option<usize>,
        pieces: &[&'a Piece],
        draws: &mut Stream,
    ) -> Option<Self> {
        let (chamber, mut layout) = (self.fit(wing, parent, pieces, draws)?, self.clone());
        layout.add(chamber);
        Some(layout)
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
}
