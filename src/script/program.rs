//! Everything that a run's rows come to, with conditions settled and one language chosen.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::Display;

use super::{Name, Row};

/// A moment in the game to which rows can be bound.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Event {
    /// The party has been made. A mode's rows start here and never hand over to the story.
    NewGame,
    /// A stage has been won and another follows.
    BetweenStages,
    /// A map or a stage has been entered.
    SceneEntry,
    /// A battle has begun, or the orders for one of its rounds have been given.
    BattleRound,
    /// The player picks an item in battle.
    BattleItem,
    /// A battle has ended with the party alive.
    BattleEnd,
    /// The whole party has fallen.
    Wipe,
}

/// One fight of a mode, with what comes before and after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Stage {
    pub name: String,
    pub rows: Vec<Row>,
}

impl Stage {
    /// The level to which this stage raises the party.
    pub fn level(&self) -> Option<u8> {
        self.rows.iter().find_map(|row| match row {
            Row::RaiseParty { level } => Some(*level),
            _ => None,
        })
    }

    /// This stage's first battle.
    pub fn battle(&self) -> Option<&Name> {
        self.rows.iter().find_map(|row| match row {
            Row::Battle { against } => Some(against),
            _ => None,
        })
    }
}

/// The rows of a run: its mode, its run rules and its modifiers, merged.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Program {
    /// The id of the mode that replaces the story, if one does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    /// The rows of each event: the run rules' first, then the modifiers', then the mode's.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub on: BTreeMap<Event, Vec<Row>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<Stage>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub routines: BTreeMap<String, Vec<Row>>,
    /// Byte variables, which start at zero and are saved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vars: Vec<String>,
    /// Each text by its key, in the run's language.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub text: BTreeMap<String, String>,
    /// What was left out, and why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Program {
    /// Whether the game plays as it would with no rows at all.
    pub fn is_empty(&self) -> bool {
        self.on.is_empty()
    }

    /// The rows bound to `event`.
    pub fn rows_on(&self, event: Event) -> &[Row] {
        self.on.get(&event).map_or(&[], Vec::as_slice)
    }

    /// Every row, under a title that names the event, stage or routine that holds it.
    pub fn sections(&self) -> impl Iterator<Item = (String, &Vec<Row>)> {
        let events = self.on.iter().map(|(event, rows)| (format!("on {event}"), rows));
        let stages = (1..).zip(&self.stages);
        let stages = stages.map(|(n, stage)| (format!("stage {n}: {}", stage.name), &stage.rows));
        let routines = self.routines.iter().map(|(name, rows)| (format!("routine {name}"), rows));
        events.chain(stages).chain(routines)
    }

    /// Every row, in the order of [`Self::sections`].
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        let stages = self.stages.iter().map(|stage| &stage.rows);
        self.on.values().chain(stages).chain(self.routines.values()).flatten()
    }
}
