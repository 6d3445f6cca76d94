//! Contracts, a roguelike campaign; see `docs/contracts.md`.
//!
//! A shape is the data that a pack can change. The pass in `generate` turns it into a [`Campaign`],
//! which holds every Market of a seed and is attached to the plan. `write` puts that in the ROM.

mod campaign;
mod formula;
pub(super) mod generate;
mod listings;
mod rule;
mod shape;
mod words;
pub(super) mod write;

pub use campaign::{
    Artifact, Campaign, Contract, Foes, MODE, Market, Offer, Piece, Recruit, Route, Stock,
};
pub use rule::{Command, Rule, Test};
