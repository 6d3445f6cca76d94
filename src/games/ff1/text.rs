//! The game's character set.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use memchr::memchr_iter;

use super::at;
use super::rom::Rom;

pub const END: u8 = 0x00;
/// In dialogue: the name of the item that was just found.
const FOUND_ITEM: u8 = 0x02;
pub const NEWLINE: u8 = 0x05;
const FIRST_PAIR: u8 = 0x1A;
const PAIRS: usize = 80;
/// A blank tile that lines are not broken at.
const FIXED_SPACE: u8 = 0xC1;
/// Only the menus load this tile.
pub const SLASH: u8 = 0x7A;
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
    text.chars().map(|letter| needed(glyph(letter), letter, text)).collect()
}

/// The `code` of a letter of `text`, which the font must have.
pub fn needed(code: Option<u8>, letter: char, text: &str) -> Result<u8> {
    code.with_context(|| format!("Final Fantasy's font has no {letter:?}, which {text:?} needs"))
}

/// The pairs of letters that dialogue and menus can write as one code: all first letters, and all second.
pub struct LetterPairs([Vec<u8>; 2]);

impl LetterPairs {
    pub fn read(rom: Rom) -> Self {
        Self(at::LETTER_PAIRS.map(|table| rom.bytes(table, PAIRS).to_vec()))
    }

    /// The codes of `words`, without a terminator. `_` is a space that keeps two words on one
    /// line, and `@` is the item that was just found.
    pub fn encode(&self, words: &str) -> Result<Vec<u8>> {
        let [firsts, seconds] = &self.0;
        let (mut codes, mut unpaired) = (Vec::with_capacity(words.len()), None);
        for letter in words.chars() {
            let code = match letter {
                '\n' => NEWLINE,
                '_' => FIXED_SPACE,
                '@' => FOUND_ITEM,
                _ => glyph(letter).with_context(|| format!("the font has no {letter:?}"))?,
            };
            let pair =
                unpaired.and_then(|it| memchr_iter(it, firsts).find(|&at| seconds[at] == code));
            match pair {
                Some(pair) => {
                    codes.pop();
                    codes.push(FIRST_PAIR + pair as u8);
                }
                None => codes.push(code),
            }
            unpaired = pair.is_none().then_some(code);
        }
        Ok(codes)
    }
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
