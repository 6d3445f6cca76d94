//! Final Fantasy at the fast pace, patched through the real pipeline and then played.

mod battle;
mod battle_orders;
#[path = "../ff1/play.rs"]
mod play;
#[path = "../support/mod.rs"]
mod support;
mod targets;
mod walking;
