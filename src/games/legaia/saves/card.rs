//! PlayStation memory cards: 16 blocks, of which the first lists the others.

use anyhow::{Result, ensure};
use binrw::binrw;

use crate::binary::{decode, encode};

pub const BLOCK: usize = 8192;
const BLOCKS: usize = 16;
const FRAME: usize = 128;
const MAGIC: &[u8] = b"MC";
/// What comes before the card: nothing (`.mcr`, `.mcd`, `.srm`), or the header of a DexDrive
/// `.gme`, a Virtual Game Station `.mem` or a PSP `.vmp`.
const HEADER_SIZES: [usize; 4] = [0, 0xF40, 0x40, 0x80];
/// The frames that list bad sectors follow the directory.
const BAD_SECTOR_FRAMES: usize = 20;
const WRITE_TEST_FRAME: usize = 63;

const FIRST_BLOCK_OF_FILE: u32 = 0x51;
const FREE: u32 = 0xA0;
const NO_BAD_SECTOR: u32 = u32::MAX;
const NO_NEXT_BLOCK: u16 = u16::MAX;

#[binrw]
struct DirectoryFrame {
    state: u32,
    size: u32,
    next: u16,
    name: [u8; 20],
}

pub struct CardFile<'a> {
    pub name: String,
    /// From 1.
    pub block_number: u8,
    /// The file's first block; short if the card is.
    pub block: &'a [u8],
}

/// A frame's last byte is the XOR of the others.
fn sealed(content: &[u8]) -> [u8; FRAME] {
    let mut frame = [0; FRAME];
    frame[..content.len()].copy_from_slice(content);
    frame[FRAME - 1] = content.iter().fold(0, |sum, byte| sum ^ byte);
    frame
}

/// The files on a card, or `None` if these bytes are no card.
pub fn files(bytes: &[u8]) -> Result<Option<Vec<CardFile<'_>>>> {
    // Some tools leave the first frame unsealed, and some cut off the blocks that are not in use.
    let is_card = |card: &&[u8]| {
        card.starts_with(&sealed(MAGIC)) || card.starts_with(MAGIC) && card.len() == BLOCKS * BLOCK
    };
    let mut cards = HEADER_SIZES.iter().filter_map(|&header| bytes.get(header..));
    let Some(card) = cards.find(is_card) else { return Ok(None) };
    ensure!(card.len() >= BLOCK, "the memory card is cut short; copy it from the emulator again");
    let mut files = Vec::new();
    for number in 1..BLOCKS {
        let frame: DirectoryFrame = decode(&card[number * FRAME..])?;
        if frame.state == FIRST_BLOCK_OF_FILE {
            let name = frame.name.split(|&byte| byte == 0).next().unwrap_or_default();
            files.push(CardFile {
                name: name.escape_ascii().to_string(),
                block_number: number as u8,
                block: card.chunks(BLOCK).nth(number).unwrap_or_default(),
            });
        }
    }
    Ok(Some(files))
}

/// A freshly formatted raw card that holds one file of one block.
pub fn with_one_file(name: &str, block: &[u8]) -> Result<Vec<u8>> {
    let frame = |state, size, name: &str| -> Result<_> {
        let mut frame = DirectoryFrame { state, size, next: NO_NEXT_BLOCK, name: [0; 20] };
        frame.name[..name.len()].copy_from_slice(name.as_bytes());
        Ok(sealed(&encode(&frame)?))
    };
    let mut frames = vec![sealed(MAGIC), frame(FIRST_BLOCK_OF_FILE, BLOCK as u32, name)?];
    frames.resize(BLOCKS, frame(FREE, 0, "")?);
    frames.resize(BLOCKS + BAD_SECTOR_FRAMES, frame(NO_BAD_SECTOR, 0, "")?);
    frames.resize(WRITE_TEST_FRAME, [0; FRAME]);
    frames.push(sealed(MAGIC));
    let mut card = [frames.as_flattened(), block].concat();
    card.resize(BLOCKS * BLOCK, 0);
    Ok(card)
}
