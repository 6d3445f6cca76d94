//! What the rules may ask of this game.

use crate::rules::{Dial, Features, GameId, Hook, Keep, Knob, Part};

pub const FEATURES: Features = Features {
    game: GameId::Legaia,
    knobs: Knob::ALL,
    parts: Part::ALL,
    hooks: &[Hook::NoBossTimer, Hook::NoRevive, Hook::OneChapter],
    dials: &[Dial::BossStats, Dial::BossExp, Dial::EliteStats, Dial::EliteChance],
    keeps: Keep::ALL,
    intact: None,
};
