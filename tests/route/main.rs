//! Shuffled routes: the logic read from an image, placement, the solver and the spoiler's route.

mod brute_force;
mod edits;
mod placement;
mod play;
mod retail;
mod spoilers;
#[path = "../support/mod.rs"]
mod support;
mod toy;
mod traps;
