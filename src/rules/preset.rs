//! Presets: named values for the knobs. Built-in ones are in `tables/presets/`.

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use serde::Deserialize;

use super::knobs::Knobs;
use super::pack::{Pack, PackFolder, checked_id};
use crate::text::{self, built_in};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    pub id: String,
    #[serde(default)]
    pub description: String,
    /// Whether script rows see `run.hard`.
    #[serde(default)]
    pub hard: bool,
    /// A knob that is left out stays at retail.
    #[serde(default)]
    pub knobs: Knobs,
}

impl Preset {
    /// The built-in presets, mildest first, then the packs'.
    pub fn all(packs: &[Pack]) -> Result<Vec<Self>> {
        let built_in = [
            built_in!("tables/presets/easy.toml"),
            built_in!("tables/presets/normal.toml"),
            built_in!("tables/presets/hard.toml"),
            built_in!("tables/presets/nightmare.toml"),
        ];
        let mut presets = IndexMap::new();
        for file in built_in.into_iter().chain(PackFolder::Presets.files(packs)) {
            let preset: Self = file.parse()?;
            let id = checked_id(&file, &preset.id)?;
            ensure!(
                presets.insert(id.clone(), Self { id: id.clone(), ..preset }).is_none(),
                "{}: there is already a preset `{id}`; give this one another id",
                file.name
            );
        }
        Ok(presets.into_values().collect())
    }

    pub fn find(name: &str, packs: &[Pack]) -> Result<Self> {
        let presets = Self::all(packs)?;
        let id = text::fold(name);
        let found = presets.iter().find(|preset| preset.id == id).cloned();
        found.ok_or_else(|| text::unknown("preset", name, presets.iter().map(|preset| &*preset.id)))
    }
}
