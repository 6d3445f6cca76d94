//! Passes: pure functions on the model. These know no game and do no I/O. A game's own generators
//! are passes too, and live in its folder.

mod difficulty;
pub(crate) mod elites;
mod heroes;
pub(crate) mod measures;
mod pass;
mod protections;
mod randomizer;
mod refit;
pub(crate) mod route;
pub(crate) mod search;
pub(crate) mod stat_changes;
pub(crate) mod trade;

pub(crate) use pass::OwnPasses;
pub use pass::{Context, Pass};
pub(crate) use protections::protected;
pub(crate) use refit::Refits;
pub use refit::ScenePart;

use crate::model::World;
use crate::rules::Settings;

/// Every pass of a job, in two runs. A library user's passes go between them.
pub(crate) fn in_order(
    base: &World,
    settings: &Settings,
    own: OwnPasses,
) -> [Vec<Box<dyn Pass>>; 2] {
    let (mut drawing, mut finishing) = (own.before_parts, own.before_scaling);
    drawing.extend(randomizer::passes(base, settings));
    drawing.extend(own.after_parts);
    drawing.push(Box::new(heroes::deal));
    finishing.push(Box::new(difficulty::apply));
    [drawing, finishing]
}
