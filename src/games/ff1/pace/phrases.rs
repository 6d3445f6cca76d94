//! Encodes the phrases that `patches/ff1/pace/field/details.asm` says.

use anyhow::{Context, Result};

use crate::games::ff1::rom::Rom;
use crate::games::ff1::text::LetterPairs;
use crate::games::link::Blob;

// As in details.asm.
const IF: u8 = 0;
const CHOICE: u8 = 1;
const LIST: u8 = 2;
const NUMBER: u8 = 3;
const NAME: u8 = 4;
const PHRASES_TO_A_BOOKMARK: u8 = 8;

/// A byte that the game works out about an item, by its place in details.inc.
#[derive(Clone, Copy)]
pub struct Field(u8);

impl Field {
    pub const ITEM: Self = Self(8);
    /// Goods, a weapon, armour or a spell, from 0.
    pub const KIND: Self = Self(9);
    pub const USERS_NOW: Self = Self(10);
    pub const USERS_LATER: Self = Self(11);
    /// Bit 0 is set if there are users now, and bit 1 if there are later.
    pub const USERS: Self = Self(12);
    pub const MOST_HEALED: Self = Self(13);
    pub const ZERO: Self = Self(14);
    pub const AMOUNT: Self = Self(15);
    pub const TOTAL: Self = Self(16);
    /// Zero when a text that overflowed its box is tried again.
    pub const ROOMY: Self = Self(19);

    pub const fn record(byte: u8) -> Self {
        Self(byte)
    }
}

/// The number of a phrase, or of the first of several.
#[derive(Clone, Copy)]
pub struct Phrase(pub u8);

#[derive(Clone, Copy)]
pub enum Part<'a> {
    /// `_` is a space that keeps two words on one line.
    Words(&'a str),
    /// Said unless the field is zero.
    If(Field, &'a [Part<'a>]),
    Say(Phrase),
    /// The field picks one of several phrases.
    Choice(Field, Phrase),
    /// Each bit of the field picks one of eight phrases; a ninth stands for them all.
    List(Field, Phrase),
    /// The field, doubled so many times.
    Number(Field, u8),
    /// The name of the item that is the field plus this.
    Name(Field, u8),
}

pub struct Phrases {
    pairs: LetterPairs,
    bytes: Vec<u8>,
    /// Offsets that spare the game a search from the start, which would make the music drag.
    bookmarks: Vec<u8>,
    count: u8,
}

impl Phrases {
    /// Texts are shortened with the letter pairs of `rom`.
    pub fn new(rom: Rom) -> Self {
        Self { pairs: LetterPairs::read(rom), bytes: Vec::new(), bookmarks: Vec::new(), count: 0 }
    }

    pub fn add(&mut self, parts: &[Part]) -> Result<Phrase> {
        if self.count.is_multiple_of(PHRASES_TO_A_BOOKMARK) {
            self.bookmarks.extend((self.bytes.len() as u16).to_le_bytes());
        }
        self.counted(parts)?;
        self.count = self.count.checked_add(1).context("there are too many phrases")?;
        Ok(Phrase(self.count - 1))
    }

    /// Adds phrases in a row, for [`Part::Choice`] and [`Part::List`].
    pub fn add_all(&mut self, phrases: &[&[Part]]) -> Result<Phrase> {
        let first = Phrase(self.count);
        phrases.iter().try_for_each(|parts| self.add(parts).map(drop))?;
        Ok(first)
    }

    /// Adds each of the words between the commas of `names`, in a row.
    pub fn add_names(&mut self, names: &str) -> Result<Phrase> {
        let first = Phrase(self.count);
        names.split(", ").try_for_each(|name| self.add(&[Part::Words(name)]).map(drop))?;
        Ok(first)
    }

    pub fn blob(&self) -> Blob {
        Blob::new("phrases").bytes(&self.bytes).table("phrase_bookmarks", &self.bookmarks)
    }

    /// Writes `parts` after a byte that holds their length.
    fn counted(&mut self, parts: &[Part]) -> Result<()> {
        let length_at = self.bytes.len();
        self.bytes.push(0);
        for part in parts {
            match *part {
                Part::Words(words) => self.bytes.extend(self.pairs.encode(words)?),
                Part::If(field, parts) => {
                    self.bytes.extend([IF, field.0]);
                    self.counted(parts)?;
                }
                Part::Say(phrase) => self.bytes.extend([CHOICE, Field::ZERO.0, phrase.0]),
                Part::Choice(field, first) => self.bytes.extend([CHOICE, field.0, first.0]),
                Part::List(field, first) => self.bytes.extend([LIST, field.0, first.0]),
                Part::Number(field, doublings) => self.bytes.extend([NUMBER, field.0, doublings]),
                Part::Name(field, first) => self.bytes.extend([NAME, field.0, first]),
            }
        }
        let length = self.bytes.len() - length_at - 1;
        self.bytes[length_at] = length.try_into().context("a phrase is too long")?;
        Ok(())
    }
}
