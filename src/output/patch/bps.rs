//! BPS.

use anyhow::{Result, ensure};
use binrw::BinRead;
use crc_fast::crc32_iso_hdlc as crc32;

use super::Fault;
use super::input::Input;
use super::pieces::{self, Piece};
use super::target::{self, Store, TargetWriter};
use crate::image::checksums::{Crc32, Running, shift_crc32};
use crate::image::{Image, Medium};
use crate::output::Changes;

pub(in crate::output) const MAGIC: &[u8] = b"BPS1";
const METADATA: &[u8] = b"<?xml version=\"1.0\" encoding=\"UTF-8\"?><patch tool=\"rgpatch\"/>";

const SOURCE_READ: u64 = 0;
const TARGET_READ: u64 = 1;
const SOURCE_COPY: u64 = 2;
const TARGET_COPY: u64 = 3;

#[derive(BinRead)]
#[br(little)]
struct Footer {
    source_crc: u32,
    target_crc: u32,
    patch_crc: u32,
}

fn write_number(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 & 0x7F);
        value = (value >> 7) - 1;
    }
    out.push(value as u8 | 0x80);
}

fn read_number(input: &mut Input) -> Result<u64, Fault> {
    let mut value = 0;
    // Eight bytes hold far more than any size that is allowed.
    for shift in (0..56).step_by(7) {
        let byte = input.byte()?;
        value += u64::from(byte & 0x7F) << shift;
        if byte & 0x80 != 0 {
            return Ok(value);
        }
        value += 1 << (shift + 7);
    }
    Err(Fault::Damaged)
}

struct ActionWriter(Vec<u8>);

impl ActionWriter {
    fn action(&mut self, kind: u64, len: u64) {
        write_number(&mut self.0, (len - 1) << 2 | kind);
    }

    fn literal(&mut self, bytes: &[u8]) {
        self.action(TARGET_READ, bytes.len() as u64);
        self.0.extend_from_slice(bytes);
    }

    fn copy(&mut self, kind: u64, cursor: &mut u64, from: u64, len: u64) {
        self.action(kind, len);
        write_number(&mut self.0, from.abs_diff(*cursor) << 1 | u64::from(from < *cursor));
        *cursor = from + len;
    }
}

pub(in crate::output) fn encode(image: &Image, changes: &Changes) -> Result<Vec<u8>> {
    let mut out = MAGIC.to_vec();
    for number in [image.size(), changes.len, METADATA.len() as u64] {
        write_number(&mut out, number);
    }
    out.extend(METADATA);
    let mut writer = ActionWriter(out);
    let (mut at, mut source_cursor, mut target_cursor) = (0, 0, 0);
    for piece in pieces::of(image, changes) {
        match piece {
            Piece::Copy { from, len } if from == at => writer.action(SOURCE_READ, len),
            Piece::Copy { from, len } => writer.copy(SOURCE_COPY, &mut source_cursor, from, len),
            Piece::Literal(bytes) => writer.literal(bytes),
            Piece::Zeros(len) => {
                writer.literal(&[0]);
                if len > 1 {
                    writer.copy(TARGET_COPY, &mut target_cursor, at, len - 1);
                }
            }
        }
        at += piece.len();
    }
    let mut out = writer.0;
    out.extend(image.crc32()?.to_le_bytes());
    out.extend(target_crc(image, changes)?.to_le_bytes());
    out.extend(crc32(&out).to_le_bytes());
    Ok(out)
}

/// A CRC is linear, so the new one follows from its old one and the changed stretches.
fn target_crc(image: &Image, changes: &Changes) -> Result<u32> {
    if !changes.is_in_place(image.bytes()) {
        return Crc32::of(&changes.over(image.bytes()), 0..changes.len);
    }
    let mut crc = image.crc32()?;
    changes.compare(image.bytes(), |at, before, after| {
        crc ^= shift_crc32(crc32(before) ^ crc32(after), changes.len - at - after.len() as u64);
    })?;
    Ok(crc)
}

struct Parsed<'a> {
    source_len: u64,
    target_len: u64,
    metadata: &'a [u8],
    actions: Input<'a>,
    footer: Footer,
}

fn parse(patch: &[u8]) -> Result<Parsed<'_>, Fault> {
    let (body, footer) = patch.split_last_chunk::<12>().ok_or(Fault::Damaged)?;
    let footer: Footer = Input(footer).parse()?;
    if crc32(&patch[..patch.len() - 4]) != footer.patch_crc {
        return Err(Fault::Damaged);
    }
    let mut input = Input(body.strip_prefix(MAGIC).ok_or(Fault::Damaged)?);
    let (source_len, target_len) = (read_number(&mut input)?, read_number(&mut input)?);
    let metadata_len = read_number(&mut input)?;
    Ok(Parsed {
        source_len,
        target_len,
        metadata: input.take(metadata_len)?,
        actions: input,
        footer,
    })
}

pub(super) fn is_ours(patch: &[u8]) -> bool {
    parse(patch).is_ok_and(|parsed| parsed.metadata == METADATA)
}

pub(super) fn apply(patch: &[u8], base: &Image, out: &mut dyn Store) -> Result<()> {
    let parsed = parse(patch)?;
    target::check_len(base, parsed.target_len)?;
    let is = |len, crc| anyhow::Ok(base.size() == len && base.crc32()? == crc);
    if is(parsed.source_len, parsed.footer.source_crc)? {
        return run(&parsed, base, out);
    }
    ensure!(!is(parsed.target_len, parsed.footer.target_crc)?, Fault::AlreadyPatched);
    // A ROM with another header may still give the right result, which the target's CRC proves.
    let is_rom = matches!(base.medium(), Medium::Cartridge(_));
    ensure!(is_rom && run(&parsed, base, out).is_ok(), Fault::WrongBase);
    Ok(())
}

fn run(parsed: &Parsed, base: &Image, out: &mut dyn Store) -> Result<()> {
    let mut input = parsed.actions;
    let mut target = TargetWriter::<Crc32>::new(out);
    let mut cursors = [0u64; 2];
    while !input.is_empty() {
        let action = read_number(&mut input)?;
        let (kind, len) = (action & 3, (action >> 2) + 1);
        ensure!(len <= parsed.target_len - target.len(), Fault::Damaged);
        let mut from = target.len();
        if kind >= SOURCE_COPY {
            let cursor = &mut cursors[(kind - SOURCE_COPY) as usize];
            let step = read_number(&mut input)?;
            let moved = if step & 1 == 0 {
                cursor.checked_add(step >> 1)
            } else {
                cursor.checked_sub(step >> 1)
            };
            from = moved.ok_or(Fault::Damaged)?;
            *cursor = from + len;
        }
        match kind {
            TARGET_READ => target.push(input.take(len)?)?,
            TARGET_COPY => target.copy_back(from, len)?,
            _ => {
                ensure!(from + len <= parsed.source_len, Fault::Damaged);
                target.copy_base(base.bytes(), from, len)?;
            }
        }
    }
    ensure!(
        target.len() == parsed.target_len && target.take_sum()? == parsed.footer.target_crc,
        Fault::Damaged
    );
    Ok(())
}
