//! Modifier definitions: one small file each, in `patches/modifiers/` or in a pack.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::pack::checked_id;
use super::{Dial, Features, GameId, Hook, Knobs, Mode, ModifierSlot, Pack, PackFolder, Setting};
use crate::model::Scale;
use crate::text::{self, TomlFile};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/patches/modifiers");

/// How many definitions a chain of `base` and `effect` may pass through.
const MAX_CLONE_DEPTH: usize = 8;
/// A description is cut to this many characters, since each clone copies and lists it.
const MAX_DESCRIPTION: usize = 1000;

/// A named run mutator, with anything that it clones filled in.
#[derive(Clone, Debug, Default)]
pub struct Modifier {
    pub id: String,
    pub name: String,
    pub description: String,
    /// `None` for a toggle.
    pub scalar: Option<Scalar>,
    pub(super) behaviour: Behaviour,
    /// How many definitions its longest chain of `base` and `effect` passes through.
    depth: usize,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scalar {
    /// The value at which it is off.
    pub default: Scale,
    pub min: Scale,
    pub max: Scale,
    /// Values must be multiples of this.
    pub step: Option<Scale>,
}

impl Scalar {
    pub fn allows(&self, value: Scale) -> bool {
        (self.min..=self.max).contains(&value)
            && self.step.is_none_or(|step| value.0.is_multiple_of(step.0))
    }
}

/// All that `effect = "other"` takes from the other.
#[derive(Clone, Debug, Default)]
pub(super) struct Behaviour {
    pub effects: Effects,
    /// The file whose rows it runs.
    pub rows: Option<Arc<TomlFile>>,
    games: Option<BTreeSet<GameId>>,
    /// This and the next hold the keys of ids.
    conflicts: BTreeSet<u32>,
    /// Its own id and those that it took its behaviour from, so that clones conflict alike.
    lineage: BTreeSet<u32>,
}

/// A scalar's value multiplies each scale here, and is the value of each hook.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Effects {
    pub knobs: Knobs,
    pub dials: BTreeMap<Dial, Scale>,
    pub hooks: BTreeSet<Hook>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Definition {
    id: String,
    name: String,
    description: Option<String>,
    base: Option<Spanned<String>>,
    effect: Option<Spanned<String>>,
    games: Option<BTreeSet<GameId>>,
    #[serde(default)]
    conflicts: Vec<Spanned<String>>,
    scalar: Option<Scalar>,
    effects: Option<Effects>,
    /// This and the rest are checked by the row language, which reads the file again.
    on: Option<IgnoredAny>,
    #[serde(rename = "vars")]
    _vars: Option<IgnoredAny>,
    #[serde(rename = "routines")]
    _routines: Option<IgnoredAny>,
    #[serde(rename = "text")]
    _text: Option<IgnoredAny>,
}

/// Every definition by its id, with its file.
struct Written(BTreeMap<String, (Arc<TomlFile>, Definition)>);

impl Modifier {
    /// Every built-in and pack modifier, in id order.
    pub fn all(packs: &[Pack]) -> Result<Vec<Self>> {
        let built_in = BUILT_IN.files().filter_map(|file| {
            let name = format!("the built-in {}", file.path().display()).into();
            Some(TomlFile { name, text: file.contents_utf8()?.into() })
        });
        let mut written = Written(BTreeMap::new());
        let mut owners_of_keys = BTreeMap::new();
        for file in built_in.chain(PackFolder::Modifiers.files(packs)) {
            let definition: Definition = file.parse()?;
            let id = checked_id(&file, &definition.id)?;
            if let Some(other) = owners_of_keys.insert(ModifierSlot::key_of(&id), id.clone()) {
                let clash =
                    if other == id { "is also the id of" } else { "has the same CRC-32 key as" };
                let (name, first) = (&file.name, &written.0[&other].0.name);
                bail!("{name}: `{id}` {clash} `{other}` in {first}; give one another id");
            }
            written.0.insert(id, (file.into(), definition));
        }
        let mut built = BTreeMap::new();
        written.0.keys().map(|id| written.build(id, 0, &mut built)).collect()
    }

    /// The ids of the built-in modifiers, without reading their definitions.
    pub(crate) fn built_in_ids() -> impl Iterator<Item = &'static str> {
        BUILT_IN.files().filter_map(|file| file.path().file_stem()?.to_str())
    }

    /// Whether the game has everything that this modifier turns.
    pub fn suits(&self, features: &Features) -> bool {
        let Behaviour { effects, games, .. } = &self.behaviour;
        games.as_ref().is_none_or(|games| games.contains(&features.game))
            && effects.knobs.iter().all(|(knob, _)| features.knobs.contains(&knob))
            && effects.dials.keys().all(|dial| features.dials.contains(dial))
            && effects.hooks.iter().all(|hook| features.hooks.contains(hook))
    }

    /// Whether `mode` ignores all that it does.
    pub fn is_idle_in(&self, mode: &Mode) -> bool {
        let Behaviour { effects, rows, .. } = &self.behaviour;
        rows.is_none()
            && effects.knobs.iter().all(|(knob, _)| mode.ignores(knob.name()))
            && effects.dials.keys().all(|dial| mode.ignores(dial.name()))
            && effects.hooks.iter().all(|hook| mode.ignores(hook.name()))
    }

    pub(crate) fn conflicts_with(&self, other: &Self) -> bool {
        let names = |a: &Self, b: &Self| !a.behaviour.conflicts.is_disjoint(&b.behaviour.lineage);
        let opposite_gate = self.behaviour.effects.knobs.iter().any(|(knob, setting)| {
            matches!(setting, Setting::Gate(on) if other.behaviour.effects.knobs.get(knob) == Some(Setting::Gate(!on)))
        });
        names(self, other) || names(other, self) || opposite_gate
    }

    /// The modifier's state when the rules say `asked`, or nothing, of it.
    pub(super) fn slot(&self, asked: Option<Setting>) -> Result<ModifierSlot> {
        let id = &self.id;
        let rest = self.scalar.map_or(Scale::ZERO, |scalar| scalar.default);
        let value = match (self.scalar, asked) {
            (_, None | Some(Setting::Gate(false))) => rest,
            (None, Some(Setting::Gate(true))) => Scale::ONE,
            (None, Some(Setting::Scale(value @ (Scale::ZERO | Scale::ONE)))) => value,
            (None, Some(Setting::Scale(_))) => {
                bail!("{id} is on or off and takes no value; write --modifier {id}")
            }
            (Some(Scalar { min, max, .. }), Some(Setting::Gate(true))) => {
                bail!("{id} needs a value from {min} to {max}; write --modifier {id}=VALUE")
            }
            (Some(scalar @ Scalar { min, max, step, .. }), Some(Setting::Scale(value))) => {
                let step = step.unwrap_or(Scale(1));
                ensure!(
                    scalar.allows(value),
                    "{id}={value} is not allowed; give a value from {min} to {max}, in steps of {step}"
                );
                value
            }
        };
        Ok(ModifierSlot::new(id, value, value != rest))
    }
}

impl Written {
    /// `built` keeps each result, so that a modifier is built once however many clone it.
    fn build(
        &self,
        id: &str,
        depth: usize,
        built: &mut BTreeMap<String, Modifier>,
    ) -> Result<Modifier> {
        let (source, definition) = &self.0[id];
        let (file, known) = (&source.name, built.get(id));
        ensure!(
            depth + known.map_or(0, |known| known.depth) <= MAX_CLONE_DEPTH,
            "{file}: `{id}` clones itself, or is over {MAX_CLONE_DEPTH} clones deep; break the chain"
        );
        if let Some(known) = known {
            return Ok(known.clone());
        }
        let mut clone_of = |name| {
            let other = self.build(&self.lookup(source, name)?, depth + 1, built)?;
            anyhow::Ok(Modifier { depth: other.depth + 1, ..other })
        };
        let mut modifier =
            definition.base.as_ref().map(&mut clone_of).transpose()?.unwrap_or_default();
        if let Some(name) = &definition.effect {
            let has_both = definition.effects.is_some();
            ensure!(!has_both, "{file}: it has both `effect` and `[effects]`; keep one");
            let other = clone_of(name)?;
            modifier.behaviour = other.behaviour;
            modifier.depth = modifier.depth.max(other.depth);
            // A scalar's scales mean nothing without a value to multiply.
            modifier.scalar = modifier.scalar.or(other.scalar);
        }
        let Behaviour { effects, rows, games, conflicts, lineage } = &mut modifier.behaviour;
        *effects = definition.effects.as_ref().unwrap_or(effects).clone();
        *rows = definition.on.map(|_| source.clone()).or(rows.take());
        *games = definition.games.clone().or(games.take());
        // A hook brings the conflicts of the built-in modifier that is named for it.
        let hooks = definition.effects.iter().flat_map(|it| &it.hooks).map(|hook| hook.name());
        for (id, (source, definition)) in
            hooks.chain([id]).filter_map(|id| self.0.get_key_value(id))
        {
            lineage.insert(ModifierSlot::key_of(id));
            for name in &definition.conflicts {
                conflicts.insert(ModifierSlot::key_of(&self.lookup(source, name)?));
            }
        }
        ensure!(
            *effects != Effects::default() || rows.is_some(),
            "{file}: `{id}` does nothing; give it `[effects]`, rows under `[on]` or a `base`"
        );
        (modifier.id, modifier.name) = (id.to_owned(), definition.name.clone());
        if let Some(description) = &definition.description {
            modifier.description = description.chars().take(MAX_DESCRIPTION).collect();
        }
        modifier.scalar = definition.scalar.or(modifier.scalar);
        ensure!(
            modifier
                .scalar
                .is_none_or(|scalar| (scalar.min..=scalar.max).contains(&scalar.default)),
            "{file}: the scalar's default must lie between its min and max"
        );
        built.insert(id.to_owned(), modifier.clone());
        Ok(modifier)
    }

    fn lookup(&self, file: &TomlFile, name: &Spanned<String>) -> Result<String> {
        let id = Some(text::fold(name.get_ref())).filter(|id| self.0.contains_key(id));
        let ids = self.0.keys().map(String::as_str);
        file.at(name.span(), id.ok_or_else(|| text::unknown("modifier", name.get_ref(), ids)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_file_is_named_for_its_id() {
        let ids: Vec<_> =
            Modifier::all(&[]).unwrap().into_iter().map(|modifier| modifier.id).collect();
        let mut files: Vec<_> = Modifier::built_in_ids().collect();
        files.sort_unstable();
        assert_eq!(ids, files);
    }
}
