//! The pictures of a route's enemies, as `draw_stage` in routes.inc reads them.

use super::writer::CampaignWriter;
use crate::games::ff1::at;
use crate::games::ff1::pictures::{Mosaic, POSITIONS};
use crate::games::ff1::records::FormationRecord;
use crate::model::Look;

const PALETTE_LEN: usize = 4;
const ATTRIBUTES: usize = 16;
/// The screen's second palette on the left of the first eight rows, and its third on the right.
const SIDE_BY_SIDE: [u8; 4] = [0x55, 0x55, 0xAA, 0xAA];
const WINDOW_PALETTE: u8 = 0xFF;
/// The middle of each of the two places, and the row on which both stand.
const MIDDLES: [usize; 2] = [5, 12];
const GROUND: usize = 8;
/// Where the windows start beneath a picture that fills the screen.
const BENEATH_A_MOSAIC: u8 = 18;

pub struct Stage {
    pub bytes: Vec<u8>,
    /// The first row that is left for windows.
    pub free_row: u8,
}

/// Adds each run of tiles that count up. Tile 0 is empty.
fn add_row(bytes: &mut Vec<u8>, mut column: usize, row: usize, tiles: &[u8]) {
    for run in tiles.chunk_by(|left, right| *left != 0 && left.checked_add(1) == Some(*right)) {
        if run[0] != 0 {
            bytes.extend([run.len() as u8, column as u8, row as u8, run[0]]);
        }
        column += run.len();
    }
}

impl CampaignWriter<'_> {
    pub(super) fn stage(&self, record: &FormationRecord, looks: &[Look]) -> Stage {
        let mosaic = (record.layout() >= FormationRecord::FIEND).then(|| Mosaic::of(record));
        let palettes = match mosaic {
            Some(_) => record.palettes,
            None => [0, looks.len() - 1].map(|at| looks[at].palette),
        };
        let colours = |id: u8| {
            self.rom.bytes(at::BATTLE_PALETTES + PALETTE_LEN * usize::from(id), PALETTE_LEN)
        };
        let mut bytes = palettes.map(colours).concat();
        let free_row = if let Some(Mosaic { at, columns, rows, corner }) = mosaic {
            bytes.extend(self.rom.bytes(at + columns * rows, ATTRIBUTES));
            for (row, tiles) in self.rom.bytes(at, columns * rows).chunks(columns).enumerate() {
                add_row(&mut bytes, corner.0, corner.1 + row, tiles);
            }
            BENEATH_A_MOSAIC
        } else {
            bytes.extend(
                [SIDE_BY_SIDE, SIDE_BY_SIDE, [WINDOW_PALETTE; 4], [WINDOW_PALETTE; 4]].concat(),
            );
            for (look, middle) in looks.iter().zip(MIDDLES) {
                let (first, side) = POSITIONS[usize::from(look.picture) % POSITIONS.len()];
                let run = |row| [side, middle - side / 2, GROUND - side + row, first + row * side];
                bytes.extend((0..side).flat_map(run).map(|byte| byte as u8));
            }
            GROUND as u8
        };
        bytes.push(0);
        Stage { bytes, free_row }
    }
}
