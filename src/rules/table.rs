//! Every rule, declared once. The flags, rules files, share codes, help, `inspect` and the rules
//! screen all come from the table at the end of this file.
//!
//! To add a rule, add its entry. The compiler then asks for it in `settings.rs`, which carries it
//! to the passes, the result hash and the run block.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::knobs::{Knobs, Setting};
use super::names::{GameId, Keep, Loot, Pace, Part, Shuffle};
use super::new_game_plus::NewGamePlus;
use super::pack::Pack;
use super::seed::{Secret, Seed};
use super::spelling::Spelling;
use crate::model::Scale;
use crate::text::{Choices, fold, named_enum};

pub const DEFAULT_PRESET: &str = "normal";
pub const DEFAULT_MODE: &str = "story";
pub const DEFAULT_LANGUAGE: &str = "en";

/// What the table says of a rule. Its name and description are on [`Rule`].
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub kind: RuleKind,
    pub group: RuleGroup,
    /// The games on which it may be turned on.
    pub games: &'static [GameId],
    pub default: DefaultValue,
    /// Whether turning it on calls for a seed.
    pub draws: bool,
    pub(super) code: CodeSlot,
}

/// What a rule's value is, and so how a flag, a form and a share code take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    /// `on` or `off`.
    Switch,
    OneOf(Choices),
    /// Names with commas between them, or `none`.
    AnyOf(Choices),
    Scale,
    /// The id of something that a pack can add to. It holds what help shows for the value.
    Id(&'static str),
    Seed,
    /// Any number of `KNOB=VALUE`.
    Tweaks,
    /// Any number of `ID=VALUE`.
    Modifiers,
    /// This and the next come from files, which a front end reads itself.
    Save,
    Packs,
    Secret,
}

impl RuleKind {
    /// Whether each use of the flag adds to the earlier ones.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Tweaks | Self::Modifiers | Self::Packs)
    }

    /// The names among which a value is picked, if the table lists them.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Switch => &["off", "on"],
            Self::OneOf(choices) | Self::AnyOf(choices) => choices.names,
            _ => &[],
        }
    }
}

/// The heading under which a rule is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
pub enum RuleGroup {
    Randomizer,
    Difficulty,
    Enemies,
    Modes,
    Comfort,
    #[strum(serialize = "More rules")]
    More,
}

impl RuleGroup {
    pub fn title(self) -> &'static str {
        self.into()
    }
}

/// What a rule is when it is not given, spelled as for its flag.
#[derive(Clone, Copy, Debug)]
pub enum DefaultValue {
    Unset,
    Always(&'static str),
    /// The first in a run that has a seed or a mode other than the story, and else the second.
    SeededOr(&'static str, &'static str),
}

/// Where a share code holds a rule. Stored codes depend on these numbers: add, but never renumber.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CodeSlot {
    /// In records with this tag. The code itself uses 2, 4 and 13.
    Tag(u8),
    /// In this bit of the record of switches, for a rule of two values whose default is the first.
    Bit(u8),
    Never,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

macro_rules! declare_rules {
    ($(#[doc = $help:literal] $rule:ident, $field:ident: $type:ty, { $($columns:tt)* })*) => {
        /// A request for a game. The default is retail. This is also the shape of a rules file.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
        pub struct Rules {
            $(#[doc = $help] #[serde(skip_serializing_if = "is_default")] pub $field: $type,)*
        }

        named_enum! {
            /// One field of [`Rules`]. Its name is its flag's.
            Rule, "rule" { $($rule = $help,)* }
        }

        impl Rule {
            pub fn declaration(self) -> Declaration {
                use {CodeSlot::*, DefaultValue::*, RuleGroup::*, RuleKind::*};
                match self { $(Self::$rule => Declaration { $($columns)* },)* }
            }
        }

        impl Rules {
            /// The value given for `rule`, spelled as for its flag, once for each use of the flag.
            pub fn get(&self, rule: Rule) -> Vec<String> {
                match rule {
                    $(Rule::$rule if !is_default(&self.$field) => self.$field.spell(),)*
                    _ => Vec::new(),
                }
            }

            /// Does what giving the rule's flag with `text` does.
            pub fn set(&mut self, rule: Rule, text: &str) -> Result<()> {
                match rule {
                    _ if matches!(rule.declaration().default, DefaultValue::Always(it) if it == fold(text)) => {
                        self.clear(rule)
                    }
                    $(Rule::$rule => self.$field.add(Spelling::parse(text)?),)*
                }
                Ok(())
            }

            /// Leaves `rule` to its default.
            pub fn clear(&mut self, rule: Rule) {
                match rule { $(Rule::$rule => self.$field = Default::default(),)* }
            }
        }
    };
}

const BOTH: &[GameId] = GameId::ALL;
const FF1: &[GameId] = &[GameId::Ff1];

declare_rules! {
    /// Turn the randomizer on; any text or number
    Seed, seed: Option<Seed>,
    { kind: Seed, group: Randomizer, games: BOTH, default: Unset, draws: false, code: Tag(1) }

    /// What to randomize
    Parts, parts: Option<BTreeSet<Part>>,
    { kind: AnyOf(Part::CHOICES), group: Randomizer, games: BOTH, default: Always("all"), draws: true, code: Tag(3) }

    /// Change the route or the rules of play
    Shuffle, shuffle: BTreeSet<Shuffle>,
    { kind: AnyOf(Shuffle::CHOICES), group: Randomizer, games: BOTH, default: Always("none"), draws: true, code: Tag(16) }

    /// Draw items near the original's price, or any that is sellable
    Loot, loot: Loot,
    { kind: OneOf(Loot::CHOICES), group: Randomizer, games: BOTH, default: Always("near"), draws: true, code: Bit(0) }

    /// Generate the spells of heroes, enemies and gear
    Spellbook, spellbook: bool,
    { kind: Switch, group: Randomizer, games: FF1, default: Always("off"), draws: true, code: Bit(7) }

    /// Generate the floors of the dungeons
    Dungeons, dungeons: bool,
    { kind: Switch, group: Randomizer, games: FF1, default: Always("off"), draws: true, code: Bit(8) }

    /// The difficulty: easy, normal, hard, nightmare, or a pack's
    Preset, preset: Option<String>,
    { kind: Id("easy|normal|hard|nightmare"), group: Difficulty, games: BOTH, default: Always(DEFAULT_PRESET), draws: false, code: Tag(5) }

    /// Multiply one of the preset's scales (exp=2) or set a gate (no-escape=off)
    Tweak, tweaks: Knobs,
    { kind: Tweaks, group: Difficulty, games: BOTH, default: Unset, draws: false, code: Tag(6) }

    /// Generate enemies, and formations for them
    Enemizer, enemizer: bool,
    { kind: Switch, group: Enemies, games: BOTH, default: Always("off"), draws: true, code: Bit(1) }

    /// Put the game's own enemies in generated formations
    Formations, formations: bool,
    { kind: Switch, group: Enemies, games: BOTH, default: Always("off"), draws: true, code: Bit(2) }

    /// Scale the strength that generated formations aim for
    Intensity, intensity: Scale,
    { kind: Scale, group: Enemies, games: BOTH, default: Always("1"), draws: false, code: Tag(7) }

    /// Redraw bosses' spells, within their tier
    BossScripts, boss_scripts: bool,
    { kind: Switch, group: Enemies, games: FF1, default: Always("off"), draws: true, code: Bit(3) }

    /// What to play: story, boss-rush, contracts, or a pack's
    Mode, mode: Option<String>,
    { kind: Id("story|boss-rush|contracts"), group: Modes, games: BOTH, default: Always(DEFAULT_MODE), draws: false, code: Tag(8) }

    /// The language of the text that modes put in the game
    Language, language: Option<String>,
    { kind: Id("CODE"), group: Modes, games: BOTH, default: Always(DEFAULT_LANGUAGE), draws: false, code: Tag(9) }

    /// One save for the run, erased when the party is wiped out
    Ironman, ironman: bool,
    { kind: Switch, group: Modes, games: BOTH, default: Always("off"), draws: false, code: Bit(4) }

    /// Ironman, and no items in battle
    Hardcore, hardcore: bool,
    { kind: Switch, group: Modes, games: BOTH, default: Always("off"), draws: false, code: Bit(5) }

    /// How quick battles, walking and menus are
    Pace, pace: Option<Pace>,
    { kind: OneOf(Pace::CHOICES), group: Comfort, games: FF1, default: SeededOr("fast", "retail"), draws: false, code: Tag(14) }

    /// Mend the game's own bugs
    Fixes, fixes: Option<bool>,
    { kind: Switch, group: Comfort, games: BOTH, default: SeededOr("on", "off"), draws: false, code: Tag(15) }

    /// Carry a save from a memory card or a battery file into a new run
    NewGamePlus, new_game_plus: Option<NewGamePlus>,
    { kind: Save, group: Modes, games: BOTH, default: Unset, draws: false, code: Tag(12) }

    /// Turn a modifier on, or set a scalar
    Modifier, modifiers: BTreeMap<String, Setting>,
    { kind: Modifiers, group: More, games: BOTH, default: Unset, draws: false, code: Tag(10) }

    /// Add a folder of modifiers, presets, modes and bosses
    Pack, packs: Vec<Pack>,
    { kind: Packs, group: More, games: BOTH, default: Unset, draws: false, code: Tag(11) }

    /// Mix in a secret, so that players cannot regenerate the game, and keep the spoiler apart
    Race, race: bool,
    { kind: Switch, group: Randomizer, games: BOTH, default: Always("off"), draws: true, code: Bit(6) }

    /// A race's secret, which only the organiser's spoiler holds
    Secret, secret: Option<Secret>,
    { kind: Secret, group: Randomizer, games: BOTH, default: Unset, draws: false, code: Never }
}

impl Rule {
    /// The value at which the rule changes nothing, if it has one.
    pub fn at_rest(self) -> Option<&'static str> {
        match self.declaration().default {
            DefaultValue::Unset => None,
            DefaultValue::Always(value) | DefaultValue::SeededOr(_, value) => Some(value),
        }
    }
}

impl Rules {
    pub const INTENSITIES: std::ops::RangeInclusive<Scale> = Scale(100)..=Scale(10_000);

    pub fn preset(&self) -> &str {
        self.preset.as_deref().unwrap_or(DEFAULT_PRESET)
    }

    pub fn mode(&self) -> &str {
        self.mode.as_deref().unwrap_or(DEFAULT_MODE)
    }

    pub fn language(&self) -> &str {
        self.language.as_deref().unwrap_or(DEFAULT_LANGUAGE)
    }

    /// Whether the run has a seed or a mode. A race has a seed even where its rules show none.
    pub(super) fn is_seeded(&self) -> bool {
        self.seed.is_some() || self.race || fold(self.mode()) != DEFAULT_MODE
    }

    /// What `rule` is in this run on `game` if it is not given.
    pub fn default_of(&self, rule: Rule, game: GameId) -> Option<&'static str> {
        let Declaration { default, games, .. } = rule.declaration();
        match default {
            DefaultValue::SeededOr(value, _) if self.is_seeded() && games.contains(&game) => {
                Some(value)
            }
            _ => rule.at_rest(),
        }
    }

    /// Whether `rule` is given a value that asks for something.
    pub(super) fn turns_on(&self, rule: Rule) -> bool {
        self.get(rule).iter().any(|value| value != "none" && Some(&**value) != rule.at_rest())
    }

    /// Whether a save is carried, and `thing` with it.
    pub fn carries(&self, thing: Keep) -> bool {
        self.new_game_plus.as_ref().is_some_and(|carry| carry.keeps(thing))
    }

    /// The rules as players may see them: a race's have neither seed nor secret.
    #[must_use]
    pub fn public(&self) -> Self {
        Self { seed: self.seed.clone().filter(|_| !self.race), secret: None, ..self.clone() }
    }
}
