//! What the rules come to on one game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::spelling::Spelling;
use super::{
    Dial, GameId, Hook, Keep, Knob, Loot, ModifierState, Pace, Part, Rule, Rules, Setting, Shuffle,
};
use crate::model::Scale;
use crate::text::TomlFile;

/// The knobs, parts and so on that a game can honour. The table of rules says which rules it has.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    pub game: GameId,
    pub knobs: &'static [Knob],
    pub parts: &'static [Part],
    pub hooks: &'static [Hook],
    pub dials: &'static [Dial],
    pub keeps: &'static [Keep],
    /// The game's own features, if a failed self-check has left this image with fewer.
    pub intact: Option<&'static Features>,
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
    pub shuffle: BTreeSet<Shuffle>,
    pub loot: Loot,
    pub enemizer: bool,
    pub formations: bool,
    pub intensity: Scale,
    pub boss_scripts: bool,
    pub spellbook: bool,
    pub dungeons: bool,
    /// `run.hard`: the preset is `hard`, `nightmare`, or a pack's that says so.
    pub hard: bool,
    pub ironman: bool,
    pub hardcore: bool,
    pub pace: Pace,
    pub fixes: bool,
    pub carried: Option<Carried>,
    pub modifiers: ModifierState,
    /// The files of active modifiers that hold script rows.
    pub modifier_rows: Vec<Arc<TomlFile>>,
}

impl Rules {
    /// The settings that follow from the rules alone, with no preset, pack or game data. A run
    /// block is read back through this too, so the checker sees every rule that is taken here.
    pub(crate) fn switches(&self, game: GameId) -> Settings {
        fn or_default<T: Spelling + Default>(given: Option<T>, default: Option<&str>) -> T {
            given.or_else(|| T::parse(default?).ok()).unwrap_or_default()
        }
        // Every rule is named, so that a new one does not compile until it is dealt with.
        #[rustfmt::skip]
        let Self {
            loot, enemizer, formations, intensity, boss_scripts, ironman, hardcore, pace, fixes,
            ref shuffle, spellbook, dungeons,
            seed: _, parts: _, preset: _, tweaks: _, mode: _, language: _, new_game_plus: _,
            modifiers: _, packs: _, race: _, secret: _,
        } = *self;
        Settings {
            game,
            knobs: BTreeMap::new(),
            dials: BTreeMap::new(),
            hooks: BTreeMap::new(),
            parts: BTreeSet::new(),
            shuffle: shuffle.clone(),
            loot,
            enemizer,
            formations: formations || enemizer,
            intensity,
            boss_scripts,
            spellbook,
            dungeons,
            hard: false,
            ironman: ironman || hardcore,
            hardcore,
            pace: or_default(pace, self.default_of(Rule::Pace, game)),
            fixes: or_default(fixes, self.default_of(Rule::Fixes, game)),
            carried: None,
            modifiers: ModifierState::default(),
            modifier_rows: Vec::new(),
        }
    }
}

impl Settings {
    /// Settings that change nothing.
    pub fn retail(game: GameId) -> Self {
        Rules::default().switches(game)
    }

    /// The names of the switches that are on and that reach the game as code. The result hash
    /// takes them in this order, so a new one goes last.
    pub(crate) fn marks(&self) -> impl Iterator<Item = &'static str> {
        // Every setting is named, so that a new one cannot be left out of the hash by accident.
        #[rustfmt::skip]
        let Self {
            hard, ironman, hardcore, pace, fixes,
            ref shuffle,
            // These act only through the world, which is hashed.
            parts: _, loot: _, enemizer: _, formations: _, intensity: _, boss_scripts: _,
            spellbook: _,
            // This acts through an attachment, which is hashed too.
            dungeons: _,
            // These are hashed with their values, or through the save and the program.
            game: _, knobs: _, dials: _, hooks: _, modifiers: _, carried: _, modifier_rows: _,
        } = *self;
        let marks = [
            ("hard", hard),
            ("ironman", ironman),
            ("hardcore", hardcore),
            ("randomizer", self.randomizes()),
            ("fast-pace", pace == Pace::Fast),
            ("fixes", fixes),
        ];
        let shuffles = shuffle.iter().map(|it| it.name());
        marks.into_iter().filter_map(|(name, is_on)| is_on.then_some(name)).chain(shuffles)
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

    pub fn shuffles(&self, shuffle: Shuffle) -> bool {
        self.shuffle.contains(&shuffle)
    }

    /// Whether the way through the story differs from the image's, so that the solver must judge it.
    pub fn changes_route(&self) -> bool {
        [Shuffle::KeyItems, Shuffle::Entrances].into_iter().any(|it| self.shuffles(it))
            || [Hook::OpenWorld, Hook::ShardHunt, Hook::ShortFinale]
                .into_iter()
                .any(|it| self.has(it))
    }

    pub fn draws_items(&self) -> bool {
        [Part::Drops, Part::Steals, Part::Shops, Part::Chests]
            .iter()
            .any(|part| self.parts.contains(part))
    }

    /// `run.randomizer`: whether anything of the story's content is redrawn.
    pub fn randomizes(&self) -> bool {
        !self.parts.is_empty()
            || !self.shuffle.is_empty()
            || self.formations
            || self.spellbook
            || self.dungeons
    }
}
