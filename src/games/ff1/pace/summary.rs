//! Lays the run's summary line out for the title screen and the menu.

use anyhow::Result;

use crate::games::ff1::code::check_objects;
use crate::games::ff1::rom::Rom;
use crate::games::ff1::text::{self, END, NEWLINE, SLASH, SPACE};
use crate::games::link::{Blob, Linker};
use crate::plan::Plan;
use crate::rules::{Rules, Seed};

const TITLE: &str = "ff1/pace/field/title";

/// Inside the boxes of summary.asm.
const COLUMNS: usize = 28;
const MENU_LINES: usize = 2;
const TITLE_LINES: usize = 3;
/// The last row of the summary's box on the title screen.
const TITLE_BOTTOM: u8 = 5;

const SEPARATOR: &str = " / ";
const ELLIPSIS: u8 = 0xC3;
const QUESTION_MARK: u8 = 0xC5;

/// The title's check words stand a row lower when the summary is above them.
pub fn place_check_words(under_summary: bool, linker: &mut Linker) {
    let row = TITLE_BOTTOM + 1 + u8::from(under_summary);
    linker.define("check_words_row", row);
    linker.define("check_words_tile", 0x2000 + 32 * u16::from(row));
}

pub fn add(rom: Rom, plan: &Plan, linker: &mut Linker) -> Result<()> {
    let seed = plan.rules.seed.as_ref().map(Seed::canonical);
    let line = Rules { seed, ..plan.rules.clone() }.summary_line(&plan.settings);
    let lines = wrap(&line);
    // A hack's own title screen goes without it, as it does without the check words.
    if check_objects(rom, &[TITLE]).is_ok() {
        let on_title = &lines[..lines.len().min(TITLE_LINES)];
        let height = on_title.len() as u8 + 2;
        linker.define("title_summary_height", height);
        linker.define("title_summary_top", TITLE_BOTTOM + 1 - height);
        linker.data(Blob::new("title_summary").bytes(centred(on_title)));
        linker.add(TITLE)?;
    }
    // One line stands on the lower row, as in the game's own boxes of this height.
    let in_menu = match &lines[..] {
        [only] => centred(&[Vec::new(), only.clone()]),
        _ => centred(&lines[..lines.len().min(MENU_LINES)]),
    };
    linker.data(Blob::new("menu_summary").bytes(in_menu));
    linker.add("ff1/pace/field/summary")
}

/// Lines of tiles, broken between the summary's entries.
fn wrap(summary: &str) -> Vec<Vec<u8>> {
    let mut lines: Vec<Vec<u8>> = Vec::new();
    for entry in summary.split(SEPARATOR).map(tiles) {
        match lines.last_mut() {
            Some(line) if line.len() + SEPARATOR.len() + entry.len() <= COLUMNS => {
                line.extend([SPACE, SLASH, SPACE]);
                line.extend(entry);
            }
            _ => lines.push(entry),
        }
    }
    lines
}

/// One entry in the letters that the font has, cut to a line.
fn tiles(entry: &str) -> Vec<u8> {
    let entry = entry.replace(" (tweaked)", ", tweaked").replace("NG+", "New Game Plus ");
    let tile = |letter| if letter == '/' { Some(SLASH) } else { text::glyph(letter) };
    let mut tiles: Vec<_> =
        entry.chars().map(|letter| tile(letter).unwrap_or(QUESTION_MARK)).collect();
    if tiles.len() > COLUMNS {
        tiles.truncate(COLUMNS - 1);
        tiles.push(ELLIPSIS);
    }
    tiles
}

fn centred(lines: &[Vec<u8>]) -> Vec<u8> {
    let indented = lines.iter().map(|line| match line.len() {
        0 => Vec::new(),
        len => [&[SPACE; COLUMNS][..(COLUMNS - len) / 2], line].concat(),
    });
    let mut bytes = indented.collect::<Vec<_>>().join(&NEWLINE);
    bytes.push(END);
    bytes
}
