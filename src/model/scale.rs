//! Multipliers in thousandths, so that every machine rounds alike.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

/// A multiplier, in thousandths.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(into = "f64", try_from = "Written")]
#[schemars(with = "f64")]
pub struct Scale(pub u32);

impl Scale {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1000);

    /// `value` scaled and rounded to nearest. Only a zero scale turns a value into zero.
    pub fn apply(self, value: u32) -> u32 {
        let rounded = (u64::from(value) * u64::from(self.0) + 500) / 1000;
        let floor = u32::from(value != 0 && self.0 != 0);
        u32::try_from(rounded).unwrap_or(u32::MAX).max(floor)
    }

    /// The scale `numerator / denominator`, rounded down.
    pub fn ratio(numerator: u64, denominator: u64) -> Self {
        Self(u32::try_from(numerator * 1000 / denominator.max(1)).unwrap_or(u32::MAX))
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self::ONE
    }
}

impl std::ops::Mul for Scale {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.apply(other.0))
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

impl FromStr for Scale {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text.trim()).with_context(|| {
            format!("{text:?} is not a scale; write it as 1.5, 1.5x or 150%, in steps of 0.001")
        })
    }
}

fn parse(text: &str) -> Option<Scale> {
    let (number, places) = match text.strip_suffix('%') {
        Some(percent) => (percent, 1),
        None => (text.strip_suffix(['x', 'X', '×']).unwrap_or(text), 3),
    };
    let number = number.trim_end();
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let has_digits = !(whole.is_empty() && fraction.is_empty());
    let fraction = fraction.trim_end_matches('0');
    if !has_digits || !is_digits(whole) || !is_digits(fraction) || fraction.len() > places {
        return None;
    }
    format!("{whole}{fraction:0<places$}").parse().ok().map(Scale)
}

impl From<Scale> for f64 {
    fn from(scale: Scale) -> Self {
        Self::from(scale.0) / 1000.0
    }
}

/// A scale as a file holds it.
#[derive(Deserialize, derive_more::Display)]
#[serde(untagged, expecting = "a scale such as 1.5, \"1.5x\" or \"150%\"")]
enum Written {
    Number(f64),
    Text(String),
}

impl TryFrom<Written> for Scale {
    type Error = anyhow::Error;

    fn try_from(written: Written) -> Result<Self> {
        written.to_string().parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_scale() {
        for text in ["1.5", "1.50000", "1.5x", "1.5X", "150%", " 150 % ", "150.0%"] {
            assert_eq!(text.parse::<Scale>().unwrap(), Scale(1500), "{text}");
        }
        assert_eq!(".5".parse::<Scale>().unwrap(), Scale(500));
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", ".", "x", "-1", "+1", "1,5", "1e3", "NaN", "0.0001", "99999999999"] {
            assert!(text.parse::<Scale>().is_err(), "{text}");
        }
    }

    #[test]
    fn scaling_rounds_to_nearest_and_neither_wraps_nor_vanishes() {
        assert_eq!(Scale(1350).apply(10), 14);
        assert_eq!(Scale(100).apply(1), 1);
        assert_eq!(Scale(1800).apply(0), 0);
        assert_eq!(Scale::ZERO.apply(7), 0);
        assert_eq!(Scale(2000).apply(u32::MAX), u32::MAX);
    }

    #[test]
    fn every_scale_survives_json() {
        for scale in (0..20_000).map(Scale) {
            let json = serde_json::to_string(&scale).unwrap();
            assert_eq!(serde_json::from_str::<Scale>(&json).unwrap(), scale);
        }
    }
}
