//! The shape that every part of a spoiler has.

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Value {
    Nothing,
    Flag(bool),
    Number(u32),
    Text(Phrase),
    List(Vec<Value>),
}

impl Value {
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

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        Self::Number(number)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self::List(values.into_iter().map(Into::into).collect())
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from 0 to {}, a name, true, false, null or a list", u32::MAX)
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_bool<E>(self, on: bool) -> Result<Value, E> {
        Ok(Value::Flag(on))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        let refuse = |_| E::invalid_value(de::Unexpected::Unsigned(number), &self);
        u32::try_from(number).map(Value::Number).map_err(refuse)
    }

    /// Some tools write every number with a fraction.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        let whole = number as u32;
        let exact = (f64::from(whole) == number).then_some(Value::Number(whole));
        exact.ok_or_else(|| E::invalid_value(de::Unexpected::Float(number), &self))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, values: A) -> Result<Value, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(values)).map(Value::List)
    }
}

/// A JSON object that keeps its order.
#[derive(Clone, Debug, PartialEq, Eq)]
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

impl<T: JsonSchema> JsonSchema for Pairs<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("Pairs_of_{}", T::schema_name()).into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        std::collections::BTreeMap::<String, T>::json_schema(generator)
    }
}
