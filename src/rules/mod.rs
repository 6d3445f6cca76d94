//! What a run is asked to do. [`Rules`] is the request, for any game; [`Settings`] is what it
//! comes to on one game.

mod describe;
mod knobs;
mod modifier;
mod modifier_state;
mod names;
mod pack;
mod preset;
mod resolve;
mod seed;
mod settings;
pub mod share_code;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use knobs::{Knobs, Setting};
pub use modifier::{Modifier, Scalar};
pub use modifier_state::{ModifierSlot, ModifierState};
pub use names::*;
pub use pack::{Pack, PackFolder};
pub use preset::Preset;
pub use resolve::Resolved;
pub use seed::{Secret, Seed};
pub use settings::{Carried, Features, Settings};

use crate::model::Scale;

/// Raised by any change to what a seed yields. Spoilers, share codes and run blocks carry it.
pub const LOGIC_VERSION: u16 = 1;

pub const DEFAULT_PRESET: &str = "normal";
pub const DEFAULT_MODE: &str = "story";
pub const DEFAULT_LANGUAGE: &str = "en";

/// A request for a game. The default is retail. This is also the shape of a rules file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Rules {
    /// Turns the randomizer on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// Absent: with a seed, all that the game has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts: Option<BTreeSet<Part>>,
    #[serde(skip_serializing_if = "is_default")]
    pub loot: Loot,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preset: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub tweaks: Knobs,
    #[serde(skip_serializing_if = "is_default")]
    pub enemizer: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub formations: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub intensity: Scale,
    #[serde(skip_serializing_if = "is_default")]
    pub boss_scripts: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub ironman: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub hardcore: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    /// Whether the game's own bugs are mended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixes: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_game_plus: Option<NewGamePlus>,
    /// By id: on or off for a toggle, a number for a scalar.
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: BTreeMap<String, Setting>,
    #[serde(skip_serializing_if = "is_default")]
    pub packs: Vec<Pack>,
    /// Whether players' files must hold nothing that regenerates the game.
    #[serde(skip_serializing_if = "is_default")]
    pub race: bool,
    /// A race's secret. Only the organiser's spoiler holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<Secret>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// An id from a definition file, folded. Ids are typed in commands and stored in run blocks.
pub(crate) fn checked_id(file: &str, id: &str) -> anyhow::Result<String> {
    let folded = crate::text::fold(id);
    let is_plain = folded.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    anyhow::ensure!(
        is_plain && (1..=40).contains(&folded.len()) && !folded.starts_with('-'),
        "{file}: the id {id:?} must be 1 to 40 letters, digits and hyphens, such as `my-rule`"
    );
    Ok(folded)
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

/// A save to carry into a new run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGamePlus {
    /// The one save that was picked, as [`SaveSlot::bytes`](crate::games::SaveSlot), in base64.
    #[serde(with = "base64_bytes")]
    #[schemars(with = "String")]
    pub save: Vec<u8>,
    /// Absent: all that the game has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keep: Option<BTreeSet<Keep>>,
}

impl NewGamePlus {
    pub fn keeps(&self, thing: Keep) -> bool {
        self.keep.as_ref().is_none_or(|keep| keep.contains(&thing))
    }
}

mod base64_bytes {
    use data_encoding::BASE64;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        BASE64
            .decode(String::deserialize(deserializer)?.as_bytes())
            .map_err(serde::de::Error::custom)
    }
}
