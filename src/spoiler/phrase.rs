//! A name or another short text in a spoiler.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::put::Put;

/// Fills a phrase to 32 bytes, and holds all but the longest names of battles.
const SHORT: usize = 30;

/// Text that is mostly short enough to need no allocation. A batch makes millions.
#[derive(Clone, PartialEq, Eq, JsonSchema)]
#[schemars(inline, with = "String", description = "")]
pub struct Phrase(Text);

/// Short text is padded with spaces, so that it is checked and copied with no branch on its length.
/// A spoiler holds thousands, and those branches cannot be predicted.
#[derive(Clone, PartialEq, Eq)]
enum Text {
    Short { len: u8, padded: [u8; SHORT] },
    Long(Box<str>),
}

impl Phrase {
    /// Each part is whole UTF-8 text.
    #[inline(always)]
    pub(super) fn joined<const N: usize>(parts: [&[u8]; N]) -> Self {
        let (mut len, mut padded) = (0, [b' '; SHORT]);
        if parts.iter().map(|part| part.len()).sum::<usize>() > SHORT {
            return Self(Text::Long(String::from_utf8_lossy(&parts.concat()).into()));
        }
        for part in parts {
            padded[len..][..part.len()].copy_from_slice(part);
            len += part.len();
        }
        Self(Text::Short { len: len as u8, padded })
    }

    pub(super) fn utf8(&self) -> &[u8] {
        match &self.0 {
            Text::Short { len, padded } => &padded[..usize::from(*len)],
            Text::Long(text) => text.as_bytes(),
        }
    }

    #[inline]
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        match &self.0 {
            Text::Short { len, padded } => out.put_start(padded, usize::from(*len)),
            Text::Long(text) => out.extend_from_slice(text.as_bytes()),
        }
    }

    /// Whether any byte passes `test`, which a space must fail.
    #[inline(always)]
    pub(super) fn holds(&self, test: impl Fn(u8) -> bool) -> bool {
        // In this form, each of two overlapping halves is a few vector instructions.
        let any = |half: &[u8; 16]| half.map(|byte| u8::from(test(byte))) != [0; 16];
        match &self.0 {
            Text::Short { padded, .. } => {
                padded.first_chunk().is_some_and(any) | padded.last_chunk().is_some_and(any)
            }
            Text::Long(text) => text.bytes().any(&test),
        }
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

impl std::ops::Deref for Phrase {
    type Target = str;

    fn deref(&self) -> &str {
        str::from_utf8(self.utf8()).expect("it was made from text")
    }
}

impl Default for Phrase {
    fn default() -> Self {
        Self::joined([])
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        Self::joined([text.as_bytes()])
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        if text.len() > SHORT { Self(Text::Long(text.into())) } else { text.as_str().into() }
    }
}

impl Ord for Phrase {
    fn cmp(&self, other: &Self) -> Ordering {
        self.utf8().cmp(other.utf8())
    }
}

impl PartialOrd for Phrase {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Phrase {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.utf8().hash(state);
    }
}

impl fmt::Debug for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl Serialize for Phrase {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Phrase {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}

/// `text` with nothing in it that could steer a terminal.
pub(super) fn printable(text: &str) -> Cow<'_, str> {
    match text.contains(char::is_control) {
        true => text.replace(char::is_control, "\u{FFFD}").into(),
        false => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_of_any_length_is_its_text() {
        for len in 0..2 * SHORT {
            for last in ["", " ", "é", "\""] {
                let start = "x".repeat(len);
                let text = format!("{start}{last}");
                let phrase = Phrase::joined([start.as_bytes(), last.as_bytes()]);
                assert_eq!(&*phrase, text);
                assert_eq!(
                    [Phrase::from(&*text), text.clone().into()],
                    [(); 2].map(|()| phrase.clone())
                );
                assert_eq!(phrase.cmp(&Phrase::from(start.clone())), text.cmp(&start));
                assert_eq!(phrase.holds(|byte| byte == b'"'), last == "\"");
                let mut out = b"<".to_vec();
                phrase.write(&mut out);
                assert_eq!(out, format!("<{text}").as_bytes());
            }
        }
    }
}
