//! The shape of `tables/ff1/enemizer.toml`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Deserializer};

use super::change::{Change, Families};
use crate::games::ff1::limits::PICTURES;
use crate::model::{EnemyId, Scale};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemizerData {
    pub bestiary: Bestiary,
    pub danger: Danger,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bestiary {
    pub aquatic_family: Families,
    pub caster_family: Families,
    pub settled_family: Families,
    pub small_bosses: Vec<EnemyId>,
    pub small_boss_kind: String,
    pub never_gains_spells: Vec<EnemyId>,
    pub lists: Vec<SpellList>,
    pub strongest_list: SpellList,
    pub palettes: Vec<u8>,
    pub kinds: BTreeMap<String, Change>,
    pub classes: Vec<Class>,
    pub variants: Vec<Variant>,
    pub rare_perks: Vec<Change>,
    pub minor_perks: Vec<Change>,
}

/// The script of one of the image's enemies, and the least level that may share it.
#[derive(Clone, Copy, Deserialize)]
pub struct SpellList {
    pub like: EnemyId,
    pub level: u32,
}

/// What a picture makes of the enemy that has it.
#[derive(Deserialize)]
pub struct Class {
    #[serde(deserialize_with = "words")]
    pub names: Vec<String>,
    pub kind: String,
    #[serde(default)]
    pub habitat: Habitat,
    pub ambush: Option<u8>,
    #[serde(flatten)]
    pub change: Change,
}

fn words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(String::deserialize(deserializer)?.split_ascii_whitespace().map(str::to_owned).collect())
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Habitat {
    #[default]
    Land,
    /// Land or water.
    Shore,
    Water,
}

#[derive(Deserialize)]
pub struct Variant {
    pub prefix: String,
    pub kinds: Vec<String>,
    pub palettes: Vec<u8>,
    #[serde(flatten)]
    pub change: Change,
}

/// What a party is like at each level, and what harms it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Danger {
    pub exp_per_level_squared: u32,
    pub zones: Vec<u32>,
    /// From each level on, the percentage of the image's danger that areas aim for.
    aims: Vec<(u32, u32)>,
    pub hp: Growth,
    pub absorb: Growth,
    pub evasion: Growth,
    pub damage: Growth,
    pub party_hits: Growth,
    pub ailments: BTreeMap<String, u32>,
    pub deadly_touch_level: u32,
    pub spells: Vec<Effect>,
    /// Harm that `--fixes` changes. These count before `spells`.
    fixed_spells: Vec<Effect>,
    pub skills: Vec<Effect>,
    /// Whether the game's bugs are fixed.
    #[serde(skip)]
    pub fixes: bool,
}

/// A value at level 0 and its gain for each level, in tenths.
#[derive(Clone, Copy, Deserialize)]
pub struct Growth(u32, u32);

impl Growth {
    pub fn at(self, level: u32) -> u32 {
        (self.0 + self.1 * level) / 10
    }
}

/// Spells or skills of one tier that do about the same harm.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub tier: u8,
    pub ids: Vec<u8>,
    /// The least level of party that should face it.
    #[serde(default)]
    pub level: u32,
    #[serde(default)]
    pub hp: u32,
    #[serde(default)]
    pub share: u32,
}

impl Danger {
    pub fn spell(&self, id: u8) -> Option<&Effect> {
        let fixed = self.fixed_spells.iter().filter(|_| self.fixes);
        fixed.chain(&self.spells).find(|effect| effect.ids.contains(&id))
    }

    pub fn skill(&self, id: u8) -> Option<&Effect> {
        self.skills.iter().find(|effect| effect.ids.contains(&id))
    }

    pub fn aim(&self, level: u32) -> Scale {
        let aim = self.aims.iter().rfind(|&&(from, _)| from <= level);
        aim.map_or(Scale::ONE, |&(_, percent)| Scale(percent * 10))
    }

    /// The level at which a party meets battles that pay `exp`.
    pub fn level_for(&self, exp: u64) -> u32 {
        let top = self.zones.last().copied().unwrap_or(1);
        let level = (exp / u64::from(self.exp_per_level_squared)).isqrt();
        level.clamp(1, top.into()) as u32
    }

    /// The index of the zone nearest to `level`.
    pub fn zone_for(&self, level: u32) -> usize {
        (0..self.zones.len()).min_by_key(|&zone| self.zones[zone].abs_diff(level)).unwrap_or(0)
    }
}

impl EnemizerData {
    pub fn load() -> Result<Self> {
        let json = include_str!(concat!(env!("OUT_DIR"), "/ff1-enemizer.json"));
        let mut data: Self = serde_json::from_str(json)?;
        for class in &mut data.bestiary.classes {
            let kind = data.bestiary.kinds.get(&class.kind);
            class.change.inherit(kind.with_context(|| format!("no kind {}", class.kind))?);
        }
        let classes = data.bestiary.classes.len();
        ensure!(classes == usize::from(PICTURES), "{classes} classes for {PICTURES} pictures");
        Ok(data)
    }
}
