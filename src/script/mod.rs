//! The row language in which modes and run rules are written; see `docs/rows.md`.
//!
//! This module knows no game's bytes. It loads data files, checks them and yields a [`Program`],
//! which each game's back end compiles in its own way.

mod check;
mod compose;
mod condition;
mod file;
mod names;
mod program;
mod row;
#[cfg(test)]
mod tests;
mod text;

pub use compose::program;
pub use condition::Comparison;
pub use names::{Name, Names};
pub use program::{Event, Program, Stage};
pub use row::{Argument, Choice, Outcome, Row, Tally};
pub use text::{Piece, pieces};
