//! `--dungeons`: the floors themselves, their checker, their spoilers, and the game's view of them.

#[path = "../ff1/play.rs"]
mod play;
#[path = "../support/mod.rs"]
mod support;

mod breaches;
mod floors;
mod maps;
mod spoilers;

const DUNGEONS: &str = "dungeons = true";
