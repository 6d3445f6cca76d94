//! The kinds of row.

use std::fmt;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr};

use super::{Comparison, Name};

/// One step of a mode or a run rule. In a file, `do` names the kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, IntoStaticStr)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
#[strum(serialize_all = "kebab-case")]
pub enum Row {
    /// Plays every stage in order, with the `between-stages` rows between each two.
    Stages {},
    /// Fights with no way to run. A win goes on to the next row; a loss fires `wipe`.
    Battle { against: Name },
    /// Raises each hero below `level` to it, silently.
    RaiseParty { level: u8 },
    /// Gives each hero their advanced class.
    Promote {},
    /// Each hero puts on every listed piece that they can use and that beats what they wear.
    Equip { gear: Vec<Name> },
    /// Gives each hero the best gear for each slot whose retail price is at most `worth`.
    Outfit { worth: u32 },
    /// Each hero learns every listed spell that they can use and have room for.
    Teach { spells: Vec<Name> },
    /// Puts items in the party's bag.
    Give {
        item: Name,
        #[serde(default = "one")]
        count: u8,
    },
    /// Adds gold.
    Pay { gold: u32 },
    /// Restores the whole party, the fallen included.
    Rest {},
    /// A `rest` that costs `price`, and twice as much for each one already paid for.
    Inn { price: u16 },
    /// If a hero is dead or stone, shows `text` and offers to go back to the menu before it.
    WarnFallen { text: String },
    /// Sells `stock` at the game's prices until the player leaves.
    Shop { stock: Vec<Name> },
    /// Opens the game's own party menu.
    PartyMenu {},
    /// Shows a text until the player presses a button.
    Say { text: String },
    /// Offers choices, the cursor on the first. It comes back after a choice's routine, and is
    /// left by a choice that has none.
    Menu { text: String, choices: Vec<Choice> },
    /// Counts something in the records that outlive the run.
    Record { what: Tally },
    /// Ends the run, shows `text` and returns to the title screen.
    End { outcome: Outcome, text: String },
    /// Saves without asking.
    Autosave {},
    /// Ties saves to this run: they carry its id, and no other save is loaded or erased.
    OwnSave {},
    /// Erases this run's save.
    EraseSave {},
    /// Cancels what the event is about.
    Refuse {},
    /// Runs a routine, then goes on.
    Call { routine: String },
    /// Runs a routine in place of the remaining rows.
    Goto { routine: String },
    /// Sets a variable.
    Set { var: String, to: u8 },
    /// Adds to a variable, which stays within 0 to 255.
    Add { var: String, amount: i16 },
    /// Runs a routine when a variable passes a test, then goes on.
    If { var: String, is: Comparison, value: u8, call: String },
    /// A kind that a built-in mode declares under `kinds` and its back end implements.
    Custom { kind: String, args: Vec<Argument> },
}

fn one() -> u8 {
    1
}

/// A line of a menu.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub text: String,
    /// The routine to run; without one, the choice leaves the menu.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
}

/// What a `record` row counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Tally {
    /// One more run begun.
    Run,
    /// The stages won so far, if that is the most yet.
    Stages,
    /// One more clear, and its time if that is the fastest yet.
    Clear,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Outcome {
    Victory,
    Defeat,
    GaveUp,
}

/// An operand of a custom row, written `{ byte = 3 }`, `{ text = "title" }` and so on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Argument {
    Byte(u8),
    Word(u16),
    Text(String),
    Routine(String),
    Var(String),
}

impl Row {
    /// The name that `do` gives this row.
    pub fn kind(&self) -> &str {
        match self {
            Self::Custom { kind, .. } => kind,
            other => <&'static str>::from(other),
        }
    }

    /// The routines that this row can run.
    pub fn routines(&self) -> Vec<&String> {
        match self {
            Self::Call { routine } | Self::Goto { routine } => vec![routine],
            Self::If { call, .. } => vec![call],
            Self::Menu { choices, .. } => choices.iter().filter_map(|c| c.call.as_ref()).collect(),
            _ => self.arguments(|argument| match argument {
                Argument::Routine(name) => Some(name),
                _ => None,
            }),
        }
    }

    /// The keys of the texts that this row shows.
    pub fn texts(&self) -> Vec<&String> {
        match self {
            Self::Say { text } | Self::WarnFallen { text } | Self::End { text, .. } => vec![text],
            Self::Menu { text, choices } => {
                let labels = choices.iter().map(|choice| &choice.text);
                [text].into_iter().chain(labels).collect()
            }
            _ => self.arguments(|argument| match argument {
                Argument::Text(key) => Some(key),
                _ => None,
            }),
        }
    }

    /// The variables that this row reads or writes.
    pub fn vars(&self) -> Vec<&String> {
        match self {
            Self::Set { var, .. } | Self::Add { var, .. } | Self::If { var, .. } => vec![var],
            _ => self.arguments(|argument| match argument {
                Argument::Var(name) => Some(name),
                _ => None,
            }),
        }
    }

    fn arguments(&self, pick: fn(&Argument) -> Option<&String>) -> Vec<&String> {
        match self {
            Self::Custom { args, .. } => args.iter().filter_map(pick).collect(),
            _ => Vec::new(),
        }
    }
}

/// The row as one line of a spoiler.
impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind())?;
        match self {
            Self::Battle { against } => write!(f, " against {against}"),
            Self::RaiseParty { level } => write!(f, " to level {level}"),
            Self::Equip { gear: names }
            | Self::Teach { spells: names }
            | Self::Shop { stock: names } => write!(f, " {}", names.iter().join(", ")),
            Self::Outfit { worth } => write!(f, " with gear worth up to {worth} gold"),
            Self::Give { item, count } => write!(f, " {item} x{count}"),
            Self::Pay { gold } => write!(f, " {gold} gold"),
            Self::Inn { price } => write!(f, " from {price} gold"),
            Self::Say { text } | Self::WarnFallen { text } => write!(f, " {text}"),
            Self::Menu { text, choices } => write!(f, " {text}: {}", choices.iter().join(", ")),
            Self::Record { what } => write!(f, " {what}"),
            Self::End { outcome, .. } => write!(f, " in {outcome}"),
            Self::Call { routine } | Self::Goto { routine } => write!(f, " {routine}"),
            Self::Set { var, to } => write!(f, " {var} to {to}"),
            Self::Add { var, amount } => write!(f, " {amount} to {var}"),
            Self::If { var, is, value, call } => write!(f, " {var} {is} {value}, call {call}"),
            Self::Custom { args, .. } if !args.is_empty() => {
                write!(f, " {}", args.iter().join(", "))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.call {
            Some(routine) => write!(f, "{} (call {routine})", self.text),
            None => write!(f, "{} (leave)", self.text),
        }
    }
}
