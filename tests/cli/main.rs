//! The main job, on the sample images of both games.

mod checker;
mod commands;
mod default_seeds;
mod difficulty;
mod golden;
mod layers;
mod modifiers;
mod promises;
mod purchases;
mod randomizer;
mod readme;
mod rules;
#[path = "../support/mod.rs"]
mod support;
