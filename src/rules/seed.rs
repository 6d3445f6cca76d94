//! Seeds, and the secret that a race mixes in.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use derive_more::{Display, Into};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::random::fnv1a;

const MAX_SEED_BYTES: usize = 100;

/// A seed as it was typed, trimmed.
#[derive(
    Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema, Display, Into,
)]
#[serde(into = "String", try_from = "Written")]
#[schemars(with = "String")]
pub struct Seed(String);

impl Seed {
    /// A fresh seed that is easy to read out, such as `RIM-0042-TOVA`.
    pub fn roll() -> Result<Self> {
        const CONSONANTS: &[u8] = b"BDGKLMNPRSTVZ";
        const VOWELS: &[u8] = b"AEIOU";
        let mut stream = crate::random::Key::new(os_word()?, 0).stream();
        let number = stream.below(10_000);
        let mut word = |letters: usize| -> String {
            let alphabets = [CONSONANTS, VOWELS].into_iter().cycle().take(letters);
            alphabets
                .filter_map(|alphabet| stream.pick(alphabet).copied().map(char::from))
                .collect()
        };
        Ok(Self(format!("{}-{number:04}-{}", word(3), word(4))))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// A decimal or `0x` number as it is; any other text hashed.
    pub fn value(&self) -> u64 {
        self.number().unwrap_or_else(|| fnv1a(self.0.as_bytes()))
    }

    /// The same seed, with a number written in plain decimal.
    pub(crate) fn canonical(&self) -> Self {
        self.number().map_or_else(|| self.clone(), |number| Self(number.to_string()))
    }

    fn number(&self) -> Option<u64> {
        let (digits, radix) = match self.0.split_at_checked(2) {
            Some(("0x" | "0X", hex)) => (hex, 16),
            _ => (self.text(), 10),
        };
        u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
    }
}

impl FromStr for Seed {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        // A seed that looks the same must be the same, whatever page or system it was copied from.
        let plain_space = |letter: char| {
            if letter.is_whitespace() && !letter.is_control() { ' ' } else { letter }
        };
        let text: String = text.trim().nfc().map(plain_space).collect();
        ensure!(!text.is_empty(), "the seed is empty; give a word or a number");
        ensure!(
            text.len() <= MAX_SEED_BYTES,
            "the seed is over {MAX_SEED_BYTES} bytes; give a shorter one"
        );
        ensure!(
            !text.contains(char::is_control),
            "the seed {text:?} holds a control character; give one line of plain text"
        );
        Ok(Self(text))
    }
}

#[derive(Deserialize, Display)]
#[serde(untagged, expecting = "a seed: text or a whole number")]
enum Written {
    Number(u64),
    Text(String),
}

impl TryFrom<Written> for Seed {
    type Error = anyhow::Error;

    fn try_from(written: Written) -> Result<Self> {
        written.to_string().parse()
    }
}

/// What makes a race's game impossible to regenerate from its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(into = "String", try_from = "String")]
#[schemars(with = "String")]
pub struct Secret(pub u128);

impl Secret {
    pub fn roll() -> Result<Self> {
        Ok(Self(u128::from(os_word()?) << 64 | u128::from(os_word()?)))
    }
}

impl From<Secret> for String {
    fn from(secret: Secret) -> Self {
        format!("{:032x}", secret.0)
    }
}

impl TryFrom<String> for Secret {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        u128::from_str_radix(&text, 16).map(Self).context("a race's secret is 32 hex digits")
    }
}

fn os_word() -> Result<u64> {
    getrandom::u64().map_err(|error| anyhow::anyhow!("the system gave no random number: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> u64 {
        text.parse::<Seed>().unwrap().value()
    }

    #[test]
    fn numbers_are_used_as_they_are_and_text_is_hashed() {
        assert_eq!(value(" 42\n"), 42);
        assert_eq!(value("0x2A"), 42);
        assert_eq!(value("a"), 0xAF63_DC4C_8601_EC8C);
        assert_eq!(value("foobar"), 0x8594_4171_F739_67E8);
        assert_ne!(value("+42"), 42);
    }

    #[test]
    fn a_rolled_seed_reads_back_as_itself() {
        let seed = Seed::roll().unwrap();
        assert_eq!(seed.text().parse::<Seed>().unwrap(), seed);
    }
}
