//! The game's character set.

use std::sync::LazyLock;

use anyhow::{Context, Result};

pub const END: u8 = 0x00;
pub const SPACE: u8 = 0xFF;
/// Codes below this are commands and letter pairs.
pub const FIRST_GLYPH: u8 = 0x80;

/// Runs of consecutive codes, by the first code.
const GLYPHS: [(u8, &str); 4] = [
    (FIRST_GLYPH, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz',."),
    (0xC2, "-"),
    (0xC4, "!?"),
    (SPACE, " "),
];

/// The small pictures that end an item's name.
const ICONS: [(u8, &str); 13] = [
    (0xD4, "sword"),
    (0xD5, "hammer"),
    (0xD6, "knife"),
    (0xD7, "axe"),
    (0xD8, "staff"),
    (0xD9, "nunchucks"),
    (0xDA, "armour"),
    (0xDB, "shield"),
    (0xDC, "helmet"),
    (0xDD, "gauntlets"),
    (0xDE, "bracelet"),
    (0xDF, "shirt"),
    (0xE1, "potion"),
];

pub fn glyph(letter: char) -> Option<u8> {
    // A campaign's texts run to tens of thousands of letters.
    static BY_LETTER: LazyLock<[Option<u8>; 128]> = LazyLock::new(|| {
        let mut codes = [None; _];
        for (first, run) in GLYPHS {
            (first..=u8::MAX)
                .zip(run.bytes())
                .for_each(|(code, at)| codes[usize::from(at)] = Some(code));
        }
        codes
    });
    *BY_LETTER.get(letter as usize)?
}

/// The codes of `text`, without a terminator.
pub fn encode(text: &str) -> Result<Vec<u8>> {
    text.chars()
        .map(|letter| {
            glyph(letter).with_context(|| {
                format!("Final Fantasy's font has no {letter:?}, which {text:?} needs")
            })
        })
        .collect()
}

/// The text up to the first terminator, with icons spelled out and padding dropped.
pub fn decode(codes: &[u8]) -> String {
    let mut text = String::new();
    for &code in codes.iter().take_while(|code| **code != END) {
        if let Some((_, icon)) = ICONS.iter().find(|(known, _)| *known == code) {
            text.truncate(text.trim_end().len());
            text.extend([" ", icon]);
            continue;
        }
        let letter = GLYPHS
            .iter()
            .find_map(|(first, run)| run.as_bytes().get(usize::from(code.checked_sub(*first)?)));
        text.push(letter.map_or('?', |&letter| letter.into()));
    }
    text.truncate(text.trim_end().len());
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_round_trips_and_icons_are_words() {
        assert_eq!(encode("Az9 .-!?").unwrap(), [0x8A, 0xBD, 0x89, 0xFF, 0xC0, 0xC2, 0xC4, 0xC5]);
        assert_eq!(decode(&encode("R.GOYLE's 2  ").unwrap()), "R.GOYLE's 2");
        assert_eq!(decode(&[0x8A, 0xFF, 0xFF, 0xD4, 0xFF, END, 0x8B]), "A sword");
        assert!(encode("ñ").is_err());
    }
}
