//! Legaia's hooks, modes and saves. Each test patches the sample disc, then runs the bytes on it.

mod autosave;
mod boss_rush;
mod cards;
mod disc;
mod field_vm;
mod fixes;
mod guards;
mod hooks;
mod ironman;
mod new_game_plus;
mod real_bios;
mod real_values;
mod records;
mod rows;
#[path = "../support/mod.rs"]
mod support;
