//! Passages that give a floor more than one way round.

use super::Layout;
use crate::games::ff1::dungeons::shapes;
use crate::random::Stream;

/// A loop joins chambers whose hubs are at most this many steps apart.
const LONGEST_LINK: i32 = 24;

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
        ends.find_map(|end| layout.with_link([from, end], draws))
    }

    /// The mirror image of the way to a goal leads nowhere. Where it can, this joins the two.
    pub fn with_rings(mut self, draws: &mut Stream) -> Self {
        for node in 0..self.nodes.len() {
            if self.nodes[node].is_twin && self.is_dead_end(node) {
                self = self.with_link([node - 1, node], draws).unwrap_or(self);
            }
        }
        self
    }

    /// Whether two empty chambers in a row lead nowhere.
    pub fn has_long_dead_end(&self) -> bool {
        (0..self.nodes.len()).filter(|&node| self.is_dead_end(node)).any(|node| {
            let before = &self.nodes[self.nodes[node].neighbours.trailing_zeros() as usize];
            before.is_empty && before.neighbours.count_ones() == 2
        })
    }

    fn is_dead_end(&self, node: usize) -> bool {
        self.nodes[node].is_empty
            && self.nodes[node].neighbours.count_ones() == 1
            && self.is_drawn(node)
    }

    /// The twin of a wing that never comes to the axis is joined to nothing, and is left out.
    fn is_drawn(&self, node: usize) -> bool {
        let own = || self.nodes.iter().filter(|it| it.wing == self.nodes[node].wing);
        own().filter(|it| it.is_twin).count() * 2 < own().count()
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
