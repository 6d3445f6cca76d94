//! The values that knobs take.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::Knob;
use crate::model::Scale;

/// What a knob is set to.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema, Display,
)]
#[serde(untagged, try_from = "Written")]
#[schemars(!try_from)]
pub enum Setting {
    #[display("{}", if *_0 { "on" } else { "off" })]
    Gate(bool),
    Scale(Scale),
}

impl FromStr for Setting {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.trim().to_lowercase().as_str() {
            "on" | "true" | "yes" => Self::Gate(true),
            "off" | "false" | "no" => Self::Gate(false),
            _ => Self::Scale(text.parse()?),
        })
    }
}

#[derive(Deserialize, Display)]
#[serde(untagged, expecting = "a scale such as 1.5, or \"on\" or \"off\"")]
enum Written {
    Gate(bool),
    Number(f64),
    Text(String),
}

impl TryFrom<Written> for Setting {
    type Error = anyhow::Error;

    fn try_from(written: Written) -> Result<Self> {
        written.to_string().parse()
    }
}

impl Knob {
    /// The scales that the knob takes, or `None` for a gate.
    pub fn range(self) -> Option<RangeInclusive<Scale>> {
        match self {
            Self::SmartMonsters | Self::NoEscape => None,
            Self::Exp | Self::Gold | Self::EncounterRate => Some(Scale::ZERO..=Scale(100_000)),
            _ => Some(Scale(10)..=Scale(100_000)),
        }
    }

    /// The value at which the knob changes nothing.
    pub fn retail(self) -> Setting {
        self.range().map_or(Setting::Gate(false), |_| Setting::Scale(Scale::ONE))
    }

    /// Refuses a value of the wrong kind or out of range.
    pub fn check(self, setting: Setting) -> Result<()> {
        match (self.range(), setting) {
            (None, Setting::Gate(_)) => {}
            (None, Setting::Scale(_)) => {
                bail!("{self} is on or off, not a number; write {self}=on")
            }
            (Some(_), Setting::Gate(_)) => {
                bail!("{self} is a scale, not on or off; write {self}=1.5")
            }
            (Some(range), Setting::Scale(scale)) => ensure!(
                range.contains(&scale),
                "{self}={scale} is out of range; give a scale from {} to {}",
                range.start(),
                range.end()
            ),
        }
        Ok(())
    }
}

impl Setting {
    /// This value after `tweak`: a scale multiplies, a gate overrides.
    #[must_use]
    pub fn tweaked(self, tweak: Self) -> Self {
        match (self, tweak) {
            (Self::Scale(scale), Self::Scale(factor)) => Self::Scale(scale * factor),
            _ => tweak,
        }
    }
}

/// Values for some knobs, each of its knob's kind and in its range.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "BTreeMap<Knob, Setting>")]
pub struct Knobs(pub(super) BTreeMap<Knob, Setting>);

impl Knobs {
    pub fn set(&mut self, knob: Knob, setting: Setting) -> Result<()> {
        knob.check(setting)?;
        self.0.insert(knob, setting);
        Ok(())
    }

    pub fn remove(&mut self, knob: Knob) {
        self.0.remove(&knob);
    }

    pub fn get(&self, knob: Knob) -> Option<Setting> {
        self.0.get(&knob).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Knob, Setting)> + '_ {
        self.0.iter().map(|(&knob, &setting)| (knob, setting))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl TryFrom<BTreeMap<Knob, Setting>> for Knobs {
    type Error = anyhow::Error;

    fn try_from(values: BTreeMap<Knob, Setting>) -> Result<Self> {
        values.iter().try_for_each(|(knob, &setting)| knob.check(setting))?;
        Ok(Self(values))
    }
}
