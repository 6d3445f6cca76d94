//! The solver: it proves that the ending can be reached from every state that a party can get into.
//!
//! There are far too many such states to visit, so it first tries induction: the start is
//! winnable, and no single step spoils a winnable state. Only if some step is in doubt does it
//! visit every state, which either finds the dead end or shows that there is none.

mod induction;
mod playthrough;
mod puzzle;
mod rules;
mod search;

use crate::model::{Logic, Site, Step, World};
use playthrough::Levels;
use puzzle::Puzzle;

/// How a route was shown to be sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    Induction,
    Search,
}

/// Why a route is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The checker rule that it breaks.
    pub rule: &'static str,
    /// A gift that has to do with it.
    pub site: Option<Site>,
    pub message: String,
}

/// Judges the gifts, doors and vehicles of `world` by `logic`.
pub fn solve(logic: &Logic, world: &World) -> Result<Proof, Flaw> {
    let puzzle = Puzzle::new(logic, world)?;
    let overmatched = playthrough::finish(&puzzle, Levels::Count).err();
    if overmatched.is_some() {
        playthrough::finish(&puzzle, Levels::DoNotCount)?;
    }
    let proof = match induction::doubt(&puzzle) {
        None => Proof::Induction,
        Some(doubt) => search::every_state(&puzzle, &doubt).map(|()| Proof::Search)?,
    };
    overmatched.map_or(Ok(proof), Err)
}

/// A way through: steps of which none can be left out, and then the other key items and events.
/// It is empty if there is none.
pub fn route(logic: &Logic, world: &World) -> Vec<Step> {
    Puzzle::new(logic, world).map_or_else(|_| Vec::new(), |puzzle| playthrough::steps(&puzzle))
}
