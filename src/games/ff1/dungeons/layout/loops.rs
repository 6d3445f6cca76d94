//! Passages that give a floor more than one way round.

use super::{Layout, Node};
use crate::games::ff1::dungeons::shapes;
use crate::random::Stream;

/// A loop joins chambers whose hubs are at most this many steps apart.
const LONGEST_LINK: i32 = 24;
const FEWEST_CHAMBERS: usize = 5;

impl Layout<'_> {
    /// Joins two chambers, directly or by way of new ones.
    pub fn with_loop(&self, draws: &mut Stream) -> Option<Self> {
        let wing = draws.pick(&self.nodes)?.wing;
        let parent = *draws.pick(&self.parents(wing))?;
        let (mut longer, mut from) = (None, parent);
        for _ in 0..draws.below(3) {
            let layout =
                longer.as_ref().unwrap_or(self).with_chamber(wing, Some(from), &[], draws)?;
            (from, longer) = (layout.newest(), Some(layout));
        }
        let layout = longer.as_ref().unwrap_or(self);
        let hub = layout.nodes[from].hub;
        let is_near = |&end: &usize| {
            let end = &self.nodes[end];
            end.wing == wing
                && (end.hub.0 - hub.0).abs() + (end.hub.1 - hub.1).abs() <= LONGEST_LINK
        };
        let mut ends = (0..self.nodes.len()).filter(|&end| end != parent).filter(is_near);
        let looped = ends.find_map(|end| layout.with_link([from, end], draws))?;
        (looped.longest_dead_end() <= self.longest_dead_end()).then_some(looped)
    }

    /// The mirror image of the way to a goal leads nowhere. Where it can, this joins the two.
    pub fn with_rings(mut self, draws: &mut Stream) -> Self {
        for node in 0..self.nodes.len() {
            let Node { is_twin, is_empty, neighbours, .. } = self.nodes[node];
            if is_twin && is_empty && neighbours.count_ones() == 1 && self.drawn() >> node & 1 == 1
            {
                self = self.with_link([node - 1, node], draws).unwrap_or(self);
            }
        }
        self
    }

    /// Whether it is more than a way to its goal, and each of its side paths ends in something.
    pub fn is_shapely(&self) -> bool {
        self.nodes.len() >= FEWEST_CHAMBERS && self.longest_dead_end() == 0
    }

    /// The most chambers, all of them empty, that can only be entered through one other.
    pub fn longest_dead_end(&self) -> u32 {
        let drawn = self.drawn();
        let behind = |node: usize| drawn & !(1 << node) & !self.joined_to_pieces(!(1 << node));
        (0..self.nodes.len()).map(|node| behind(node).count_ones()).max().unwrap_or(0)
    }

    /// The twins of a wing that never meets its mirror image are left out.
    fn drawn(&self) -> u128 {
        self.joined_to_pieces(u128::MAX)
    }

    /// A bit for each node from which a piece can be reached over the nodes `within`.
    fn joined_to_pieces(&self, within: u128) -> u128 {
        let filled = self.nodes.iter().rfold(0, |all, it| all << 1 | u128::from(!it.is_empty));
        let (mut waiting, mut done) = (filled & within, 0);
        while waiting != 0 {
            let node = waiting.trailing_zeros();
            done |= 1 << node;
            waiting = (waiting | self.nodes[node as usize].neighbours & within) & !done;
        }
        done
    }

    /// `None` if the passage would touch anything else, or make a walk too short.
    fn with_link(&self, ends: [usize; 2], draws: &mut Stream) -> Option<Self> {
        let [from, to] = ends.map(|it| &self.nodes[it]);
        let chambers = from.ground | to.ground;
        let passage = shapes::passage(self.shape, from.hub, to.hub, draws) - chambers;
        // A passage that is there already would only be made wider.
        let middle = passage - chambers.grown(1);
        let is_new = !middle.is_empty() && !middle.grown(1).meets(&self.ground);
        if !is_new || !self.is_clear(from.wing, passage, chambers) {
            return None;
        }
        let mut layout = self.clone();
        layout.add_passage(ends, passage);
        layout.has_fair_walks(&layout.walkable()).then_some(layout)
    }
}
