//! Boss Rush, ironman and the row interpreter on Final Fantasy.

mod boss_rush;
mod compiler;
mod interpreter;
mod ironman;
mod packs;
mod play;
mod power_cuts;
mod power_on;
mod resets;
mod screens;
#[path = "../support/mod.rs"]
mod support;
