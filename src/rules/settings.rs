//! What the rules come to on one game.

use std::collections::{BTreeMap, BTreeSet};

use super::{Dial, GameId, Hook, Keep, Knob, Loot, ModifierState, Pace, Part, Setting};
use crate::model::Scale;

/// The rules that a game can honour.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    pub game: GameId,
    pub knobs: &'static [Knob],
    pub parts: &'static [Part],
    pub hooks: &'static [Hook],
    pub dials: &'static [Dial],
    pub keeps: &'static [Keep],
    /// Whether enemies' spell lists can be redrawn.
    pub boss_scripts: bool,
}

/// What a carried save means for the new run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Carried {
    /// The new run's cycle: the save's plus one.
    pub cycle: u8,
    /// The highest level in the party as it starts, so 1 if levels are not kept.
    pub top_level: u8,
}

/// Rules with presets, modifiers and defaults worked out. Nothing here depends on the seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub game: GameId,
    /// Every knob that the game has.
    pub knobs: BTreeMap<Knob, Setting>,
    pub dials: BTreeMap<Dial, Scale>,
    pub hooks: BTreeMap<Hook, Scale>,
    pub parts: BTreeSet<Part>,
    pub loot: Loot,
    pub enemizer: bool,
    pub formations: bool,
    pub intensity: Scale,
    pub boss_scripts: bool,
    /// `run.hard`: the preset is `hard`, `nightmare`, or a pack's that says so.
    pub hard: bool,
    pub ironman: bool,
    pub hardcore: bool,
    pub pace: Pace,
    pub fixes: bool,
    pub carried: Option<Carried>,
    pub modifiers: ModifierState,
    /// Files of active modifiers that hold script rows, as (name for messages, text).
    pub modifier_rows: Vec<(String, String)>,
}

impl Settings {
    /// Settings that change nothing.
    pub fn retail(game: GameId) -> Self {
        Self {
            game,
            knobs: BTreeMap::new(),
            dials: BTreeMap::new(),
            hooks: BTreeMap::new(),
            parts: BTreeSet::new(),
            loot: Loot::Near,
            enemizer: false,
            formations: false,
            intensity: Scale::ONE,
            boss_scripts: false,
            hard: false,
            ironman: false,
            hardcore: false,
            pace: Pace::Retail,
            fixes: false,
            carried: None,
            modifiers: ModifierState::default(),
            modifier_rows: Vec::new(),
        }
    }

    pub fn scale(&self, knob: Knob) -> Scale {
        match self.knobs.get(&knob) {
            Some(&Setting::Scale(scale)) => scale,
            _ => Scale::ONE,
        }
    }

    pub fn gate(&self, knob: Knob) -> bool {
        self.knobs.get(&knob) == Some(&Setting::Gate(true))
    }

    pub fn dial(&self, dial: Dial) -> Scale {
        let rest = if dial == Dial::EliteChance { Scale::ZERO } else { Scale::ONE };
        self.dials.get(&dial).copied().unwrap_or(rest)
    }

    pub fn has(&self, hook: Hook) -> bool {
        self.hooks.contains_key(&hook)
    }

    pub fn draws_items(&self) -> bool {
        [Part::Drops, Part::Steals, Part::Shops, Part::Chests]
            .iter()
            .any(|part| self.parts.contains(part))
    }

    /// `run.randomizer`: whether anything of the story's content is redrawn.
    pub fn randomizes(&self) -> bool {
        !self.parts.is_empty() || self.formations
    }
}
