//! NES cartridge dumps: iNES, NES 2.0, dirty headers and no header at all.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};
use binrw::binrw;

use super::source::Bytes;
use crate::binary::{decode, encode};

const PRG_UNIT: usize = 16 << 10;
const CHR_UNIT: usize = 8 << 10;
const TRAINER_LEN: usize = 512;

const VERTICAL: u8 = 0x01;
const BATTERY: u8 = 0x02;
const TRAINER: u8 = 0x04;
const MMC1: u8 = 0x10;
/// From byte 7: NES 2.0, 8 KiB each of battery RAM and graphics RAM, standard controllers.
const NES2_BATTERY_BOARD: &[u8; 9] = &[0x08, 0, 0, 0x70, 0x07, 0, 0, 0, 0x01];

#[binrw]
#[brw(little, magic = b"NES\x1A")]
#[derive(Default)]
struct InesHeader {
    prg_units: u8,
    chr_units: u8,
    flags6: u8,
    flags7: u8,
    mapper_high: u8,
    sizes_high: u8,
    rest: [u8; 6],
}

impl InesHeader {
    fn sizes(&self) -> (u64, u64) {
        // Only NES 2.0 gives byte 9 this meaning; older headers may hold a ripper's name there.
        let high = if self.flags7 & 0x0C == 0x08 { self.sizes_high } else { 0 };
        (
            rom_size(self.prg_units, high & 0x0F, PRG_UNIT),
            rom_size(self.chr_units, high >> 4, CHR_UNIT),
        )
    }
}

fn rom_size(low: u8, high: u8, unit: usize) -> u64 {
    match high {
        // NES 2.0's exponent and multiplier notation.
        0x0F => (1u64 << (low >> 2)).saturating_mul(u64::from(low & 3) * 2 + 1),
        _ => u64::from(u16::from_le_bytes([low, high])) * unit as u64,
    }
}

/// A cartridge dump, held in memory. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Cartridge {
    bytes: Bytes,
    file: Arc<Vec<u8>>,
    prg: Range<usize>,
    chr_len: usize,
}

impl Cartridge {
    /// The length of an iNES header.
    pub const HEADER_LEN: usize = 16;
    /// Far above any licensed cartridge.
    pub(crate) const MAX_LEN: u64 = 8 << 20;

    pub(super) fn open(bytes: Bytes) -> Result<Self> {
        ensure!(
            bytes.len() <= Self::MAX_LEN,
            "the file is larger than the limit of {} MiB for a cartridge",
            Self::MAX_LEN >> 20
        );
        let file = Arc::new(bytes.to_vec()?);
        let (prg, chr_len) = layout(&file)?;
        Ok(Self { bytes: Bytes::new(file.clone()), file, prg, chr_len })
    }

    /// The program ROM, without any header. Offsets into it are the cartridge's edit space.
    pub fn prg(&self) -> &[u8] {
        &self.file[self.prg.clone()]
    }

    /// The size of the graphics ROM; zero for a board with graphics RAM.
    pub fn chr_len(&self) -> usize {
        self.chr_len
    }

    /// The header of every patched ROM: iNES, MMC1, graphics RAM, battery RAM.
    ///
    /// Emulators mend a bad header by the program's checksum, which a patch changes, so
    /// nothing of the input's header is trusted.
    pub fn clean_header(prg_len: usize) -> [u8; Self::HEADER_LEN] {
        let prg_units = (prg_len / PRG_UNIT) as u8;
        let header = InesHeader { prg_units, flags6: MMC1 | BATTERY, ..InesHeader::default() };
        encode(&header).ok().and_then(|it| it.try_into().ok()).expect("a header has 16 bytes")
    }

    /// Whether a dump without a header could have this size.
    pub(super) fn is_bare_size(len: u64) -> bool {
        len.is_power_of_two() && (PRG_UNIT as u64..=Self::MAX_LEN).contains(&len)
    }

    /// Whether the file is a 16-byte header and the ROMs, and nothing else.
    pub(crate) fn is_usual_form(&self) -> bool {
        self.prg.start == Self::HEADER_LEN && self.prg.end + self.chr_len == self.file.len()
    }

    /// This file's header less any dirt and trainer, or the clean one if it has none.
    fn tidy_header(&self) -> [u8; Self::HEADER_LEN] {
        let Some(mut header) = self.file[..self.prg.start].first_chunk().copied() else {
            return Self::clean_header(self.prg.len());
        };
        if header[7] & 0x0C != 0x08 && header[12..] != [0; 4] {
            header[7..].fill(0);
        }
        header[6] &= !TRAINER;
        header
    }

    /// The program and graphics ROMs: the dump without a header.
    pub(crate) fn roms(&self) -> &[u8] {
        &self.file[self.prg.start..self.prg.end + self.chr_len]
    }

    /// The same dump as a tidy 16-byte header and the ROMs.
    pub(crate) fn usual_form(&self) -> Vec<u8> {
        [&self.tidy_header(), self.roms()].concat()
    }

    /// The same dump as the files that a patch's maker is likely to have had.
    pub(crate) fn likely_forms(&self) -> impl Iterator<Item = Vec<u8>> {
        let clean = Self::clean_header(self.prg.len());
        let header =
            |flags6: u8, from_byte_7: &[u8; 9]| [&clean[..6], &[flags6], from_byte_7].concat();
        let mut headers = vec![self.tidy_header().to_vec(), Vec::new()];
        for flags6 in [MMC1 | BATTERY, MMC1 | BATTERY | VERTICAL, MMC1, MMC1 | VERTICAL] {
            headers.extend(
                [&[0; 9], NES2_BATTERY_BOARD, b"DiskDude!"].map(|tail| header(flags6, tail)),
            );
        }
        headers.push([header(MMC1 | BATTERY | TRAINER, &[0; 9]), vec![0; TRAINER_LEN]].concat());
        headers.into_iter().map(|header| [&header, self.roms()].concat())
    }

    /// Whether a file starts as an iNES header does.
    pub(crate) fn has_header(file: &[u8]) -> bool {
        decode::<InesHeader>(file).is_ok()
    }

    /// `roms`, a patched form of [`Self::roms`], under this dump's header. `None` if no header can
    /// declare their size.
    pub(crate) fn with_header(&self, roms: &[u8]) -> Option<Vec<u8>> {
        let prg_len = roms.len().checked_sub(self.chr_len)?;
        let mut header = self.tidy_header();
        header[4] = u8::try_from(prg_len / PRG_UNIT).ok()?;
        (prg_len > 0 && prg_len.is_multiple_of(PRG_UNIT)).then(|| [&header, roms].concat())
    }

    /// Where the program ROM starts in the file.
    pub(crate) fn prg_start(&self) -> usize {
        self.prg.start
    }

    pub(super) fn bytes(&self) -> &Bytes {
        &self.bytes
    }
}

/// Finds the program ROM and the size of the graphics ROM.
fn layout(file: &[u8]) -> Result<(Range<usize>, usize)> {
    let Ok(header) = decode::<InesHeader>(file) else {
        ensure!(
            Cartridge::is_bare_size(file.len() as u64),
            "the ROM is truncated inside its header; copy or dump it again"
        );
        return Ok((0..file.len(), 0));
    };
    let body = file.len() - Cartridge::HEADER_LEN;
    let (prg, chr) = header.sizes();
    let declared = prg.saturating_add(chr);
    // A dirty header can claim a trainer or graphics ROM that the file does not have.
    if prg == body as u64 && prg > 0 {
        return Ok((Cartridge::HEADER_LEN..file.len(), 0));
    }
    ensure!(prg > 0, "the ROM's header declares no program; dump the cartridge again");
    ensure!(
        declared <= body as u64,
        "the ROM is truncated: its header declares {declared} bytes and {body} follow it; copy or dump it again"
    );
    let has_trainer = header.flags6 & TRAINER != 0 && body - declared as usize >= TRAINER_LEN;
    let start = Cartridge::HEADER_LEN + if has_trainer { TRAINER_LEN } else { 0 };
    Ok((start..start + prg as usize, chr as usize))
}
