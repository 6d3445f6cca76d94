//! Texts and the values that they show.

use anyhow::{Context, Result};

/// Values that every mode's texts can show, beside its variables.
pub(super) const VALUES: [&str; 13] = [
    "boss",
    "stage",
    "stages",
    "won",
    "clock",
    "gold",
    "runs",
    "clears",
    "most-stages",
    "fastest",
    "split",
    "best-split",
    "inn",
];

/// A part of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// Shown as it stands; `\n` ends a line.
    Words(&'a str),
    /// `{name}`: a variable, or a value that the game keeps.
    Value(&'a str),
}

/// Splits a text at its `{values}`.
pub fn pieces(text: &str) -> Result<Vec<Piece<'_>>> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some((words, after)) = rest.split_once('{') {
        let (value, after) = after.split_once('}').context("a `{` in this text is never closed")?;
        pieces.extend([Piece::Words(words), Piece::Value(value)]);
        rest = after;
    }
    pieces.push(Piece::Words(rest));
    pieces.retain(|piece| *piece != Piece::Words(""));
    Ok(pieces)
}
