//! The shape that every part of a spoiler has.

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use super::Phrase;
use super::phrase::printable;

/// The name of a section or a field.
pub type Label = Cow<'static, str>;

/// The things of one kind that changed, in id order.
pub type Section = Vec<Entry>;

/// One enemy, chest, shop or other thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// Its number within the section. An entry written by hand may give its name alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<u16>,
    /// Its name in the unpatched game.
    #[serde(default)]
    pub name: Phrase,
    /// By field.
    pub changes: Pairs<Change>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// Optional in an entry written by hand.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub before: Option<Value>,
    // With a function of its own, a missing field is an error rather than a null.
    #[serde(deserialize_with = "Value::deserialize")]
    pub after: Value,
}

/// Keeps `null`, which is a value here, apart from an absent field.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

/// What a field holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, derive_more::From)]
#[serde(untagged)]
pub enum Value {
    Nothing,
    Flag(bool),
    #[from]
    Number(u32),
    #[from(&str, String)]
    Text(Phrase),
    List(Vec<Value>),
}

impl Value {
    fn of(json: &Json) -> Result<Self, String> {
        // Some tools write every number with a fraction.
        let whole = json.as_f64().filter(|&number| f64::from(number as u32) == number);
        match json {
            Json::Null => Ok(Self::Nothing),
            Json::Bool(on) => Ok(Self::Flag(*on)),
            Json::String(text) => Ok(text.as_str().into()),
            Json::Array(values) => values.iter().map(Self::of).collect(),
            Json::Number(_) | Json::Object(_) => {
                whole.map(|it| Self::Number(it as u32)).ok_or_else(|| {
                    format!(
                        "give a whole number from 0 to {}, a name, true, false, null or a list",
                        u32::MAX
                    )
                })
            }
        }
    }

    /// As people read it, with any control characters still in it.
    pub(super) fn write(&self, out: &mut impl fmt::Write) -> fmt::Result {
        match self {
            Self::Flag(on) => out.write_str(if *on { "yes" } else { "no" }),
            Self::Number(number) => out.write_str(itoa::Buffer::new().format(*number)),
            Self::Text(text) => out.write_str(text),
            Self::List(values) if !values.is_empty() => {
                values[0].write(out)?;
                values[1..].iter().try_for_each(|value| out.write_str(", ").and(value.write(out)))
            }
            Self::Nothing | Self::List(_) => out.write_str("none"),
        }
    }
}

/// Safe to show in a terminal.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text)?;
        f.pad(&printable(&text))
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self::List(values.into_iter().map(Into::into).collect())
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::of(&Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// A JSON object that keeps its order.
#[derive(Clone, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(inline, with = "std::collections::BTreeMap<String, T>", description = "")]
pub struct Pairs<T>(pub Vec<(Label, T)>);

impl<T> Pairs<T> {
    pub fn get(&self, key: &str) -> Option<&T> {
        self.iter().find(|(label, _)| *label == key).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(label, value)| (label.as_ref(), value))
    }
}

impl<T: Serialize> Serialize for Pairs<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pairs<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        IndexMap::<Label, T>::deserialize(deserializer).map(|map| Self(map.into_iter().collect()))
    }
}
