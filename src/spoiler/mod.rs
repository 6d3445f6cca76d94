//! The spoiler: a plan written down as what changed, in the game's own names.
//!
//! Everything below the header is [`Section`]s of [`Entry`]s, so the text, the page and the diff
//! know nothing of the model and read spoilers of any logic version. `fields` alone maps the model
//! to them, in both directions.

mod codecs;
mod defaults;
mod diff;
mod digest;
mod fields;
mod html;
mod json;
mod listings;
pub(crate) mod migrations;
mod names;
mod phrase;
mod record;
mod restore;
mod route;
mod seal;
mod section;
mod spells;
mod survey;
mod text;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use defaults::Defaults;
pub use diff::{Count, Diff, Difference};
pub(crate) use json::{MAX_BYTES, NotJson};
pub(crate) use names::NameLists;
pub use phrase::Phrase;
pub(crate) use restore::EntryPaths;
pub use route::RouteStep;
pub use section::{Change, Entry, Label, Pairs, Section, Value};

internal! {
    use seal::is_unedited;
}

use crate::games;
use crate::model::{Scale, World};
use crate::plan::{Attachments, Note, Original, Plan, ResultHash};
use crate::rules::{Dial, GameId, Hook, Knob, Rules, Setting, Settings, share_code};
use crate::script::Program;
use digest::ResultHasher;
use names::WorldNames;

const FORMAT_VERSION: u16 = migrations::SPOILER.format() as u16;

/// Everything that one run changed, and the rules that it followed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spoiler {
    /// The version of this format.
    #[serde(rename = "rgpatch-spoiler")]
    format: u16,
    /// The version of rgpatch that wrote it.
    pub release: String,
    /// Seeds yield the same games within one logic version.
    pub logic: u16,
    pub game: GameId,
    /// Whether the image was the retail build.
    pub retail: bool,
    #[serde(default)]
    pub original: Original,
    /// Whether the game comes from a spoiler that someone changed, so that no seed yields it.
    pub edited: bool,
    /// The share code. A race's holds neither seed nor secret.
    pub code: String,
    /// The hash of the content and settings. It says nothing of the seed.
    #[schemars(with = "String")]
    result: ResultHash,
    /// The result hash as words, for racers to compare.
    pub words: String,
    pub rules: Rules,
    #[serde(default)]
    defaults: Defaults,
    pub settings: InForce,
    /// What was protected, capped or skipped, and why.
    pub notes: Vec<Note>,
    /// The script rows of the mode, the run rules and the modifiers.
    #[serde(default, skip_serializing_if = "Program::is_empty")]
    #[doc(hidden)]
    pub program: Program,
    #[serde(flatten, deserialize_with = "games::read_attachments")]
    #[schemars(with = "games::StoredAttachments")]
    pub attachments: Attachments,
    /// The solver's way through a changed route. It follows from the sections, and is not read back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub route: Vec<RouteStep>,
    /// What changed, by kind of thing. A section with no entry is left out.
    pub sections: Pairs<Section>,
    /// A checksum of the file, by which rgpatch knows that it may replace it.
    #[serde(default, skip_serializing)]
    seal: String,
    /// Where an editor finds this schema. rgpatch does not read it.
    #[serde(default, skip_serializing, rename = "$schema")]
    schema: String,
}

/// What the preset, tweaks and modifiers came to. Whatever is absent is as in retail.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct InForce {
    pub knobs: BTreeMap<Knob, Setting>,
    pub dials: BTreeMap<Dial, Scale>,
    pub hooks: BTreeMap<Hook, Scale>,
}

impl InForce {
    /// Values at rest are left out, so that a knob added later changes no earlier hash.
    pub(crate) fn of(settings: &Settings) -> Self {
        let rest = Settings::retail(settings.game);
        let mut all = Self {
            knobs: settings.knobs.clone(),
            dials: settings.dials.clone(),
            hooks: settings.hooks.clone(),
        };
        all.knobs.retain(|knob, setting| *setting != knob.retail());
        all.dials.retain(|&dial, scale| *scale != rest.dial(dial));
        all
    }

    /// Each name with its value, as people read them.
    fn lines(&self) -> impl Iterator<Item = (&'static str, String)> {
        let hook = |scale: Scale| if scale == Scale::ONE { "on".into() } else { scale.to_string() };
        let knobs = self.knobs.iter().map(|(knob, setting)| (knob.name(), setting.to_string()));
        let dials = self.dials.iter().map(|(dial, scale)| (dial.name(), scale.to_string()));
        knobs.chain(dials).chain(self.hooks.iter().map(move |(h, &scale)| (h.name(), hook(scale))))
    }
}

impl Spoiler {
    /// Writes down how `plan` differs from `base`, the world of the unpatched image.
    pub fn new(base: &World, plan: &Plan, retail: bool) -> Self {
        Self::with_names(base, &NameLists::default(), plan, retail)
    }

    /// `names` keeps what `base` calls things from one seed to the next.
    pub(crate) fn with_names(base: &World, names: &NameLists, plan: &Plan, retail: bool) -> Self {
        let settings = InForce::of(&plan.settings);
        let mut digest = ResultHasher::of_rules(plan, &settings);
        let names = [WorldNames::cached(base, names), WorldNames::new(&plan.world)];
        let sections = record::compare(&names, &mut digest);
        let result = digest.finish();
        Self {
            format: FORMAT_VERSION,
            release: env!("CARGO_PKG_VERSION").to_owned(),
            logic: plan.logic,
            game: plan.settings.game,
            retail,
            original: plan.original.clone(),
            edited: plan.edited,
            code: share_code::encode(plan.settings.game, &plan.rules),
            result,
            words: result.words().join(" "),
            rules: plan.rules.clone(),
            defaults: Defaults::of(&plan.rules, plan.settings.game),
            settings,
            notes: plan.notes.clone(),
            route: Vec::new(),
            sections,
            program: plan.program.clone(),
            attachments: plan.attachments.clone(),
            seal: String::new(),
            schema: String::new(),
        }
    }

    /// How many entries each section has.
    pub(crate) fn counts(&self) -> impl Iterator<Item = (&str, usize)> {
        self.sections.iter().map(|(key, entries)| (key, entries.len()))
    }

    pub fn result(&self) -> ResultHash {
        self.result
    }
}
