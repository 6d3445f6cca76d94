//! The windows that every Contracts screen is drawn in, and what they have room for.

use crate::games::ff1::text::SPACE;
use crate::games::link::Blob;

/// Columns and lines.
#[derive(Clone, Copy)]
pub struct Room(pub usize, pub usize);

pub const TITLE: Room = Room(28, 1);
pub const ENTRY: Room = Room(26, 1);
pub const ROUTE: Room = Room(26, 3);
pub const DETAIL: Room = Room(28, 7);
/// The battle's own message box.
pub const MESSAGE: Room = Room(22, 1);
pub const NAME: Room = Room(12, 1);

const COLUMNS: usize = 32;
const ROWS: usize = 30;
/// Left, top, right and bottom of the purse, the list and the lower window.
const WINDOWS: [[usize; 4]; 3] = [[20, 2, 30, 5], [1, 6, 30, 19], [1, 20, 30, 28]];
const BORDER: [[u8; 3]; 3] = [[0xF7, 0xF8, 0xF9], [0xFA, SPACE, 0xFB], [0xFC, 0xFD, 0xFE]];
const BACKDROP_COLUMNS: std::ops::Range<usize> = 2..20;
const BACKDROP_ROWS: std::ops::Range<usize> = 2..6;

/// A name table with its attributes. The backdrop has the first palette and all else the last.
pub fn windows() -> Blob {
    let mut tiles = [0; COLUMNS * ROWS];
    let mut attributes = [0xFF_u8; 64];
    for [left, top, right, bottom] in WINDOWS {
        let part = |at, first, last| usize::from(at > first) + usize::from(at == last);
        for (row, column) in
            (top..=bottom).flat_map(|row| (left..=right).map(move |column| (row, column)))
        {
            tiles[row * COLUMNS + column] =
                BORDER[part(row, top, bottom)][part(column, left, right)];
        }
    }
    for (line, row) in BACKDROP_ROWS.enumerate() {
        for (across, column) in BACKDROP_COLUMNS.enumerate() {
            tiles[row * COLUMNS + column] = (1 + line * 4 + across % 4) as u8;
            attributes[row / 4 * 8 + column / 4] &= !(3 << ((row & 2) * 2 + (column & 2)));
        }
    }
    Blob::new("contracts_windows").bytes(tiles).bytes(attributes)
}
