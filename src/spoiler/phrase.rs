//! A name or another short text in a spoiler.

use compact_str::CompactString;
use derive_more::{Deref, Display, From};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

/// Text that is mostly short enough to need no allocation. A batch makes millions.
#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Deserialize,
    JsonSchema,
    Deref,
    Display,
    From,
)]
#[deref(forward)]
#[from(&str, String)]
#[serde(from = "String")]
#[schemars(inline, with = "String", description = "")]
pub struct Phrase(CompactString);

impl Phrase {
    pub(super) fn joined(parts: &[&str]) -> Self {
        Self(parts.iter().copied().collect())
    }

    /// Its start, for a title that every line of an entry repeats. No game's name is as long.
    pub(super) fn clipped(&self) -> &str {
        &self[..self.floor_char_boundary(200)]
    }

    /// Whether someone who typed `typed` meant this, whatever their editor made of case, spaces
    /// and apostrophes.
    pub(super) fn is_like(&self, typed: &str) -> bool {
        let plain = |letter: char| match letter {
            '‘' | '’' => '\'',
            _ if letter.is_whitespace() => ' ',
            _ => letter.to_ascii_lowercase(),
        };
        self.trim().chars().map(plain).eq(typed.trim().chars().map(plain))
    }
}

impl Serialize for Phrase {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

/// `text` on one line, with nothing in it that could steer a terminal.
pub(super) fn printable(text: &str) -> String {
    crate::text::printable(text).replace(['\n', '\t'], " ")
}
