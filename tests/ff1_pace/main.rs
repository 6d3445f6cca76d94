//! Final Fantasy at the fast pace, patched through the real pipeline and then played.

mod battle;
mod battle_orders;
mod bystanders;
mod details;
mod places;
#[path = "../ff1/play.rs"]
mod play;
mod shops;
mod summary;
#[path = "../support/mod.rs"]
mod support;
mod targets;
mod transitions;
mod walking;
