//! The texts that the game's code names, and the fields that it fills in.

use anyhow::{Context, Result, ensure};

use super::heroes;
use super::rooms::{ENTRY, MESSAGE, NAME, TITLE, lines};
use super::writer::{CampaignWriter, listed};
use crate::games::ff1::contracts::words::Words;
use crate::games::ff1::layout::{Room, Text, Value};
use crate::games::link::{Blob, Linker};
use crate::script::{Piece, pieces};

/// By the room that each has.
const INTERFACE: [(Room, &str); 17] = [
    (Room(8, 1), "standings charges artifact-held level-up"),
    (Room(9, 1), "coin more scouted rounds-left"),
    (Room(11, 1), "hub"),
    (Room(12, 1), "health"),
    (Room(16, 1), "survivor"),
    (Room(20, 1), "fallen"),
    (Room(25, 3), "stats"),
    (NAME, "artifact-names"),
    (MESSAGE, "held broken"),
    (
        TITLE,
        "recruits equipment selling wearers company move stash artifacts board records \
         farewell-titles outcomes artifact-won",
    ),
    (
        ENTRY,
        "no-yes recruit hired credit offer sold sell for-sale for-stash unusable damage-change \
         absorb-change member empty member-actions pick take-off",
    ),
    (lines(2), "was-obeyed was-unbroken was-broken last-defeat"),
    (lines(3), "record reports closed closed-again"),
    (
        lines(4),
        "hub-help more-help muster poor gone full nobody refreshed no-refresh rested no-rest \
         no-potion last-member artifact-help locked new-company",
    ),
    (lines(4), "hire buy sell-one disband dismiss"),
    (lines(7), "sell-help no-offers empty-stash"),
    (lines(8), "farewells"),
];

/// The name and the width of `{name:4}` or `{name~4}`.
fn sized(field: &str) -> Result<(&str, u8)> {
    let parts = field.split_once([':', '~']);
    let parts = parts.and_then(|(name, width)| Some((name, width.parse().ok()?)));
    parts.with_context(|| format!("{{{field}}} needs a width, as in {{coin:4}}"))
}

/// A text may show only the fields that the built-in one shows, and no narrower: a field
/// reads what its own screen has loaded, and prints all its digits.
fn value(field: &str, built_in: &str) -> Result<Value> {
    let (name, width) = sized(field)?;
    let is_alike = |piece: &Piece| match piece {
        Piece::Value(own) => sized(own).is_ok_and(|(own, least)| own == name && least <= width),
        Piece::Words(_) => false,
    };
    ensure!(
        pieces(built_in)?.iter().any(is_alike),
        "it cannot show {{{name}}} in {width} columns; see the same text in English"
    );
    let argument = if field.contains('~') { 0 } else { width };
    Ok(Value { routine: format!("field_{name}"), argument, width: width.into() })
}

impl CampaignWriter<'_> {
    /// Numbers the texts from 1, each under the symbol `words_<key>`; those of a list follow one
    /// another. Those with fields stay in the code's bank, from which they print faster.
    pub(super) fn add_interface(&self, linker: &mut Linker) -> Result<()> {
        let mut texts = Vec::new();
        for (room, keys) in INTERFACE {
            for key in keys.split_whitespace() {
                linker.define(format!("words_{}", key.replace('-', "_")), texts.len() as i64 + 1);
                let own = self.words.list(key)?;
                let built_in = self.words.replaced(key).unwrap_or(own);
                for (index, (words, built_in)) in own.iter().zip(built_in).enumerate() {
                    let amount = heroes::ARTIFACTS.get(index).map_or(0, |&(_, amount)| amount);
                    let text = Words::fill_in(words, &[("amount", &amount)]).and_then(|words| {
                        Text::fitted(&words, room, |field| value(field, built_in))
                    });
                    texts.push(text.with_context(|| format!("text `{key}`"))?);
                }
            }
        }
        let label = |index| format!("contracts text {index}");
        let numbered = std::iter::once(None).chain((0..texts.len()).map(|at| Some(label(at))));
        let (mut near, mut far) = (listed("contracts_words", numbered), Blob::new("plain words"));
        for (index, text) in texts.iter().enumerate() {
            if text.shows_values() {
                near = text.append_to(near.label(label(index)));
            } else {
                far = text.append_to(far.label(label(index)));
            }
        }
        linker.data(near);
        linker.data(far);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_built_in_text_needs_its_lines_to_touch() {
        for language in ["en", "es"] {
            let words = Words::load(language, &[]).unwrap();
            for (room, keys) in INTERFACE {
                for own in keys.split_whitespace().flat_map(|key| words.list(key).unwrap()) {
                    let filled = Words::fill_in(own, &[("amount", &12)]).unwrap();
                    let text = Text::new(&filled, room.0, |field| value(field, own)).unwrap();
                    assert!(text.fits(room), "{own}");
                }
            }
        }
    }
}
