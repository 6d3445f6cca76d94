//! PlayStation Patch Format 3.0.

use std::io::{Cursor, Write};

use anyhow::{Result, ensure};
use binrw::{BinWrite, binrw};

use super::input::Input;
use super::records::{self, Data, PatchRecord};
use super::target::Store;
use super::{Fault, stamp};
use crate::image::{Image, Medium};
use crate::output::Changes;

pub(in crate::output) const MAGIC: &[u8] = b"PPF";
const DESCRIPTION: &[u8] = b"Made by rgpatch ";
pub(super) const STAMP_AT: usize = 6 + DESCRIPTION.len();
const BLOCK_LEN: usize = 1024;
/// Where the block check lies in a BIN image and in a PrimoDVD (GI) image.
const BLOCK_AT: [u64; 2] = [0x9320, 0x80A0];

#[binrw]
#[brw(little, magic = b"PPF30\x02")]
struct PpfHeader {
    description: [u8; 50],
    image_type: u8,
    has_block: u8,
    #[brw(pad_after = 1)]
    has_undo: u8,
}

#[binrw]
#[brw(little)]
struct RecordHeader {
    at: u64,
    len: u8,
}

pub(in crate::output) fn encode(
    image: &Image,
    changes: &Changes,
    block_check: bool,
) -> Result<Vec<u8>> {
    // The block is a disc's volume descriptor. From a ROM it would be a piece of the game.
    let has_block = block_check && matches!(image.medium(), Medium::Disc(_));
    let mut description = [b' '; 50];
    description[..DESCRIPTION.len()].copy_from_slice(DESCRIPTION);
    let mut out = Cursor::new(Vec::new());
    PpfHeader { description, image_type: 0, has_block: has_block.into(), has_undo: 0 }
        .write(&mut out)?;
    if has_block {
        image.bytes().read(BLOCK_AT[0], BLOCK_LEN)?.write(&mut out)?;
    }
    let records = records::of(changes, u8::MAX.into());
    for record in &records {
        let bytes = record.bytes();
        RecordHeader { at: record.at, len: bytes.len() as u8 }.write(&mut out)?;
        out.write_all(&bytes)?;
    }
    Ok(stamp::write(out.into_inner(), records::base_check(image, &records)?))
}

pub(super) fn apply(patch: &[u8], base: &Image, out: &mut dyn Store) -> Result<()> {
    ensure!(
        !patch.starts_with(b"PPF10") && !patch.starts_with(b"PPF20"),
        Fault::Unsupported(
            "this patch is PPF 1.0 or 2.0, and rgpatch applies 3.0; apply it with PPF-O-Matic"
                .into()
        )
    );
    let mut input = Input(without_file_id(patch));
    let header: PpfHeader = input.parse()?;
    let block_at = *BLOCK_AT.get(usize::from(header.image_type)).ok_or(Fault::Damaged)?;
    let fits =
        header.has_block == 0 || base.bytes().has(block_at, input.take(BLOCK_LEN as u64)?)?;
    let records = records::collect(|| {
        if input.is_empty() {
            return Ok(None);
        }
        let RecordHeader { at, len } = input.parse()?;
        let bytes = input.take(len.into())?;
        let data = if header.has_undo == 0 {
            Data::Bytes(bytes)
        } else {
            Data::Undoable(bytes, input.take(len.into())?)
        };
        Ok(Some(PatchRecord { at, data }))
    })?;
    records::apply(patch, &records, None, fits, base, out)
}

/// Drops the optional closing text, which is followed by its length.
fn without_file_id(patch: &[u8]) -> &[u8] {
    let strip = || {
        let (rest, len) = patch.split_last_chunk()?;
        let rest = rest.strip_suffix(b"@END_FILE_ID.DIZ")?;
        rest[..rest.len().checked_sub(u16::from_le_bytes(*len).into())?]
            .strip_suffix(b"@BEGIN_FILE_ID.DIZ")
    };
    strip().unwrap_or(patch)
}
