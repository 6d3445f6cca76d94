//! Breaks a text into the lines of a window, in the codes that `patches/ff1/modes/print.asm` reads.

use anyhow::{Context, Result, bail, ensure};

use super::text::{self, END, SPACE};
use crate::games::link::Blob;
use crate::script::{Piece, pieces};

// As in print.asm.
const NEXT_ROW: u8 = 1;
const VALUE: u8 = 2;
const NEXT_LINE: u8 = 3;
/// Glyphs that only the menus load.
const MENU_GLYPHS: [(char, u8); 2] = [('/', 0x7A), ('%', 0xE0)];

/// The columns and the lines that a window has for a text.
#[derive(Clone, Copy)]
pub struct Room(pub usize, pub usize);

impl Room {
    /// As in the game's own windows, a blank row lies between each two lines.
    const fn rows(self) -> usize {
        2 * self.1 - 1
    }
}

/// Something that is printed by a routine, while the game runs.
pub struct Value {
    pub routine: String,
    pub argument: u8,
    /// The columns to leave for it.
    pub width: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Tile(u8),
    /// An index in the text's values.
    Value(u16),
}

pub struct Text {
    lines: Vec<Vec<Cell>>,
    values: Vec<Value>,
    /// Whether its lines have no blank row between them.
    is_tight: bool,
}

impl Text {
    /// Wraps `words` at spaces to fit `columns`. `value` says how to print each `{name}`.
    pub fn new(words: &str, columns: usize, value: impl Fn(&str) -> Result<Value>) -> Result<Self> {
        let mut text = Self { lines: Vec::new(), values: Vec::new(), is_tight: false };
        for paragraph in words.lines() {
            let cells = text.cells(paragraph, &value)?;
            let mut rest = &cells[..];
            loop {
                let fitting = text.break_at(rest, columns);
                ensure!(
                    fitting > 0 || rest.is_empty(),
                    "a word of {paragraph:?} is wider than its window's {columns} letters"
                );
                text.lines.push(rest[..fitting].to_vec());
                let spaces = rest[fitting..].iter().take_while(|cell| **cell == Cell::Tile(SPACE));
                rest = &rest[fitting + spaces.count()..];
                if rest.is_empty() {
                    break;
                }
            }
        }
        while text.lines.pop_if(|line| line.is_empty()).is_some() {}
        Ok(text)
    }

    /// A text that shows no value, fitted to `room`.
    pub fn plain(words: &str, room: Room) -> Result<Self> {
        Self::fitted(words, room, |name| bail!("`{{{name}}}` cannot be shown here"))
    }

    /// A text that is too long for `room` gives up its blank rows before it is refused.
    pub fn fitted(words: &str, room: Room, value: impl Fn(&str) -> Result<Value>) -> Result<Self> {
        let mut text = Self::new(words, room.0, value)?;
        text.is_tight = !text.fits(room);
        ensure!(
            text.fits(room),
            "{words:?} does not fit {} lines of {} letters; shorten it",
            room.rows(),
            room.0
        );
        Ok(text)
    }

    pub fn fits(&self, room: Room) -> bool {
        self.height() <= room.rows()
    }

    /// In rows.
    pub fn height(&self) -> usize {
        let Some((_, above)) = self.lines.split_last() else { return 0 };
        1 + above.iter().map(|line| 1 + usize::from(self.is_spaced(line))).sum::<usize>()
    }

    pub fn shows_values(&self) -> bool {
        !self.values.is_empty()
    }

    /// The bytes of a [`Self::plain`] text.
    pub fn bytes(&self) -> Vec<u8> {
        self.encode(|_, _| {})
    }

    pub fn append_to(&self, blob: Blob) -> Blob {
        let mut calls = Vec::new();
        let bytes = self.encode(|at, value| calls.push((at, value)));
        let (blob, written) = calls.into_iter().fold((blob, 0), |(blob, from), (at, value)| {
            let call = blob.bytes(&bytes[from..at]).bytes([VALUE]).word(&value.routine);
            (call.bank(&value.routine).bytes([value.argument]), at)
        });
        blob.bytes(&bytes[written..])
    }

    /// All but the values, each of which goes to `call` with its place among the bytes.
    fn encode<'a>(&'a self, mut call: impl FnMut(usize, &'a Value)) -> Vec<u8> {
        let mut bytes = Vec::new();
        for line in &self.lines {
            for cell in line {
                match *cell {
                    Cell::Tile(tile) => bytes.push(tile),
                    Cell::Value(index) => call(bytes.len(), &self.values[usize::from(index)]),
                }
            }
            bytes.push(if self.is_spaced(line) { NEXT_LINE } else { NEXT_ROW });
        }
        bytes.pop();
        bytes.push(END);
        bytes
    }

    fn is_spaced(&self, line: &[Cell]) -> bool {
        !self.is_tight && !line.is_empty()
    }

    fn cells(&mut self, words: &str, value: impl Fn(&str) -> Result<Value>) -> Result<Vec<Cell>> {
        let mut cells = Vec::with_capacity(words.len());
        for piece in pieces(words)? {
            match piece {
                Piece::Words(run) => {
                    for letter in run.chars() {
                        cells.push(Cell::Tile(text::needed(tile(letter), letter, words)?));
                    }
                }
                Piece::Value(name) => {
                    let index = self.values.len().try_into().context("it shows too many values")?;
                    cells.push(Cell::Value(index));
                    self.values.push(value(name)?);
                }
            }
        }
        Ok(cells)
    }

    /// How many cells go on the first line; zero if its first word is too wide.
    fn break_at(&self, cells: &[Cell], columns: usize) -> usize {
        let widths = cells.iter().scan(0, |used, cell| {
            *used += match *cell {
                Cell::Tile(_) => 1,
                Cell::Value(index) => self.values[usize::from(index)].width,
            };
            Some(*used)
        });
        let fitting = widths.take_while(|&used| used <= columns).count();
        if fitting == cells.len() {
            return fitting;
        }
        cells[..=fitting].iter().rposition(|cell| *cell == Cell::Tile(SPACE)).unwrap_or(0)
    }
}

fn tile(letter: char) -> Option<u8> {
    text::glyph(letter).or_else(|| Some(MENU_GLYPHS.iter().find(|(own, _)| *own == letter)?.1))
}
