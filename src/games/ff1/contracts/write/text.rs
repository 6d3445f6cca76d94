//! Lays texts out, and encodes them for `text.inc`.

use anyhow::{Context, Result, ensure};

use super::heroes;
use super::screen::{DETAIL, ENTRY, MESSAGE, NAME, Room, TITLE};
use super::writer::CampaignWriter;
use crate::games::ff1::contracts::words::Words;
use crate::games::ff1::text::{self, END, SPACE};
use crate::games::link::Blob;
use crate::script::{Piece, pieces};

const NEWLINE: u8 = 1;
const FIELD: u8 = 2;
const FLOWING: u8 = 0x80;
/// Glyphs that only the menus load.
const MENU_GLYPHS: [(char, u8); 2] = [('/', 0x7A), ('%', 0xE0)];

/// The texts that the code names, by the room that each has.
const INTERFACE: [(Room, &str); 14] = [
    (Room(9, 2), "purse"),
    (Room(13, 2), "fighter"),
    (Room(11, 1), "hub"),
    (Room(8, 1), "standings charges artifact-held"),
    (Room(24, 4), "sheet"),
    (Room(28, 4), "record reports"),
    (Room(28, 5), "closed closed-again recovery ironman-end"),
    (Room(28, 2), "was-obeyed was-unbroken was-broken"),
    (Room(28, 10), "farewells"),
    (NAME, "artifact-names"),
    (MESSAGE, "countdown held broken"),
    (
        TITLE,
        "sure recruits equipment hand-out company move stash artifacts board records farewell-titles \
         outcomes artifact-won levelled lost",
    ),
    (
        ENTRY,
        "no-yes recruit hired offer sold wearer no-wearer member empty member-actions pick take-off",
    ),
    (
        DETAIL,
        "hub-help muster poor gone full nobody refreshed no-refresh rested no-rest no-potion disband \
         dismiss last-member artifact-help locked new-company",
    ),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell<'a> {
    Tile(u8),
    Field { name: &'a str, width: u8, flows: bool },
}

impl Cell<'_> {
    fn width(self) -> usize {
        match self {
            Self::Tile(_) => 1,
            Self::Field { width, .. } => width.into(),
        }
    }
}

fn width(cells: &[Cell]) -> usize {
    cells.iter().map(|cell| cell.width()).sum()
}

fn cells(line: &str) -> Result<Vec<Cell<'_>>> {
    let mut cells = Vec::with_capacity(line.len());
    for piece in pieces(line)? {
        match piece {
            Piece::Words(words) => {
                for letter in words.chars() {
                    let special = MENU_GLYPHS.iter().find(|(known, _)| *known == letter);
                    let tile = special.map(|&(_, tile)| tile).or_else(|| text::glyph(letter));
                    cells.push(Cell::Tile(
                        tile.with_context(|| format!("Final Fantasy's font has no {letter:?}"))?,
                    ));
                }
            }
            Piece::Value(field) => {
                let sized = field
                    .split_once([':', '~'])
                    .and_then(|(name, width)| Some((name, width.parse().ok()?)));
                let (name, width) = sized
                    .with_context(|| format!("{{{field}}} needs a width, as in {{coin:4}}"))?;
                cells.push(Cell::Field { name, width, flows: field.contains('~') });
            }
        }
    }
    Ok(cells)
}

/// The lines of `text`, wrapped at spaces.
fn lay_out(text: &str, Room(columns, most_lines): Room) -> Result<Vec<Vec<Cell<'_>>>> {
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let cells = cells(paragraph)?;
        let (mut start, mut end, mut used) = (0, 0, 0);
        for (index, word) in cells.split(|cell| *cell == Cell::Tile(SPACE)).enumerate() {
            let space = usize::from(index > 0);
            used += space + width(word);
            if index > 0 && used > columns {
                lines.push(cells[start..end].to_vec());
                (start, used) = (end + space, width(word));
            }
            end += space + word.len();
        }
        lines.push(cells[start..].to_vec());
    }
    ensure!(
        lines.len() <= most_lines && lines.iter().all(|line| width(line) <= columns),
        "{text:?} does not fit {most_lines} lines of {columns} letters; shorten it"
    );
    Ok(lines)
}

/// A text with no field in it, and its terminator.
pub fn plain(text: &str, room: Room) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(text.len() + 1);
    for line in lay_out(text, room)? {
        for cell in line {
            let Cell::Tile(tile) = cell else {
                anyhow::bail!("{text:?} cannot hold a field with a width")
            };
            bytes.push(tile);
        }
        bytes.push(NEWLINE);
    }
    bytes.pop();
    bytes.push(END);
    Ok(bytes)
}

/// A text may show only the fields that the built-in one shows, and no narrower: a field
/// reads what its own screen has loaded, and prints all its digits.
fn check_fields(lines: &[Vec<Cell>], built_in: &str) -> Result<()> {
    let allowed = cells(&built_in.replace('\n', " ")).map(|cells| {
        let field = |cell: &Cell| match *cell {
            Cell::Field { name, width, .. } => Some((name.to_owned(), width)),
            Cell::Tile(_) => None,
        };
        cells.iter().filter_map(field).collect::<Vec<_>>()
    })?;
    for cell in lines.iter().flatten() {
        if let Cell::Field { name, width, .. } = *cell {
            let fits = allowed.iter().any(|(known, least)| known == name && *least <= width);
            ensure!(
                fits,
                "it cannot show {{{name}}} in {width} columns; see the same text in English"
            );
        }
    }
    Ok(())
}

fn append(mut blob: Blob, lines: &[Vec<Cell>]) -> Blob {
    for (index, line) in lines.iter().enumerate() {
        if index > 0 {
            blob = blob.bytes([NEWLINE]);
        }
        for cell in line {
            blob = match *cell {
                Cell::Tile(tile) => blob.bytes([tile]),
                Cell::Field { name, width, flows } => blob
                    .bytes([FIELD, width | if flows { FLOWING } else { 0 }])
                    .word(format!("field_{name}")),
            };
        }
    }
    blob.bytes([END])
}

impl CampaignWriter<'_> {
    /// Each text under the label `words_<key>`; those of a list follow one another.
    pub(super) fn interface(&self) -> Result<Blob> {
        let mut blob = Blob::new("contracts_words");
        for (room, keys) in INTERFACE {
            for key in keys.split_whitespace() {
                blob = blob.label(format!("words_{}", key.replace('-', "_")));
                for (index, text) in self.words.list(key)?.iter().enumerate() {
                    let context = || format!("text `{key}`");
                    let amount = heroes::ARTIFACTS.get(index).map_or(0, |&(_, amount)| amount);
                    let fill =
                        |text| Words::fill_in(text, &[("amount", &amount)]).with_context(context);
                    let text = fill(text)?;
                    let lines = lay_out(&text, room).with_context(context)?;
                    if let Some(original) = self.words.replaced(key) {
                        check_fields(&lines, &fill(&original[index])?).with_context(context)?;
                    }
                    blob = append(blob, &lines);
                }
            }
        }
        Ok(blob)
    }
}
