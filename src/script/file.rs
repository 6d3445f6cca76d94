//! The shapes of the data files, as written.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::{Spanned, Table, Value};

use super::{Event, Name, Row};
use crate::rules::GameId;
use crate::text::with_hint;

/// A file's `format`, which is one that this release reads.
#[derive(Default, Deserialize)]
#[serde(try_from = "u32")]
struct KnownFormat;

impl TryFrom<u32> for KnownFormat {
    type Error = anyhow::Error;

    fn try_from(format: u32) -> Result<Self> {
        ensure!(format <= 1, "format {format} is newer than this rgpatch reads; update rgpatch");
        Ok(Self)
    }
}

/// A row before it is typed, so that an error can give its line.
pub(super) type RawRow = Spanned<Table>;

/// Conditions, all of which must hold.
#[derive(Default, Deserialize)]
#[serde(untagged, expecting = "expected a condition in quotes, or a list of them")]
pub(super) enum Conditions {
    #[default]
    #[serde(skip)]
    None,
    One(String),
    Many(Vec<String>),
}

impl Conditions {
    pub(super) fn as_slice(&self) -> &[String] {
        match self {
            Self::None => &[],
            Self::One(condition) => std::slice::from_ref(condition),
            Self::Many(conditions) => conditions,
        }
    }
}

/// A mode or a run rule.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ScriptFile {
    format: KnownFormat,
    // The mode reads these; here they are only allowed.
    id: IgnoredAny,
    name: IgnoredAny,
    description: IgnoredAny,
    game: IgnoredAny,
    seeded: IgnoredAny,
    ignores: IgnoredAny,
    pub kinds: Option<Spanned<Vec<String>>>,
    pub vars: Vec<String>,
    pub on: BTreeMap<Event, Vec<RawRow>>,
    pub stage: Vec<Spanned<RawStage>>,
    pub routines: BTreeMap<String, Vec<RawRow>>,
    /// By language, then by key.
    pub text: BTreeMap<String, BTreeMap<String, Spanned<String>>>,
}

/// The part of a modifier's definition that holds rows. Its other keys are not ours to judge.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ModifierFile {
    vars: Vec<String>,
    on: BTreeMap<Event, Vec<RawRow>>,
    routines: BTreeMap<String, Vec<RawRow>>,
    text: BTreeMap<String, BTreeMap<String, Spanned<String>>>,
}

impl From<ModifierFile> for ScriptFile {
    fn from(ModifierFile { vars, on, routines, text }: ModifierFile) -> Self {
        Self { vars, on, routines, text, ..Self::default() }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct RawStage {
    pub name: String,
    #[serde(default)]
    pub requires: Conditions,
    /// When these hold, no stage follows this one.
    pub last_if: Option<Conditions>,
    pub rows: Vec<RawRow>,
}

/// A pack's extra Boss Rush boss.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "some keys are here only to be allowed")]
pub(super) struct BossFile {
    format: Option<KnownFormat>,
    id: Option<IgnoredAny>,
    description: Option<IgnoredAny>,
    pub name: String,
    pub game: GameId,
    pub battle: Spanned<Name>,
    pub level: Spanned<u8>,
    pub purse: Option<Spanned<u32>>,
    /// Run between the raise and the battle.
    #[serde(default)]
    pub rows: Vec<RawRow>,
}

/// Types a row, and returns it with its conditions. A kind among `kinds` becomes a custom row.
pub(super) fn read_row(mut table: Table, kinds: &[String]) -> Result<(Row, Conditions)> {
    let requires = table.remove("requires").map(Value::try_into).transpose();
    let requires =
        requires.map_err(|error| anyhow!(with_hint(error.message())))?.unwrap_or_default();
    let kind = table.get("do").and_then(Value::as_str).map(str::to_owned);
    ensure!(kind.is_some(), "a row must name its kind, as in `do = \"rest\"`");
    if let Some(kind) = kind.clone().filter(|kind| kinds.contains(kind)) {
        table.insert("do".to_owned(), "custom".into());
        table.insert("kind".to_owned(), kind.into());
        table.entry("args").or_insert(Value::Array(Vec::new()));
    } else if kind.as_deref() == Some("custom") {
        bail!("`custom` is no kind of row; a built-in mode names its own kinds under `kinds`");
    }
    let row = table.try_into().map_err(|error| anyhow!(with_hint(error.message())))?;
    Ok((row, requires))
}
