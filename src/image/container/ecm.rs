//! ECM: a CD image with its sectors' EDC and ECC left out.

use std::io::{BufReader, Read};

use anyhow::{Context, Result, bail, ensure};
use crc_fast::{CrcAlgorithm, Digest};

use crate::image::Folder;
use crate::image::sector::{self, RAW_LEN};
use crate::image::source::{Bytes, CHUNK};

const DAMAGED: &str = "the ECM file is damaged or truncated; copy or download it again";

enum EcmRecord {
    /// Bytes kept as they were.
    Literal(usize),
    Mode1,
    /// A number of Mode 2 sectors, from the subheader on, and the user bytes in each.
    Mode2(usize, usize),
    End,
}

fn read_record(input: &mut impl Read) -> Result<EcmRecord> {
    let mut next = || {
        let mut byte = [0];
        input.read_exact(&mut byte).ok().context(DAMAGED).map(|()| u64::from(byte[0]))
    };
    let mut byte = next()?;
    let kind = byte & 3;
    let (mut count, mut bits) = (byte >> 2 & 0x1F, 5);
    while byte & 0x80 != 0 {
        ensure!(bits < 32, DAMAGED);
        byte = next()?;
        count |= (byte & 0x7F) << bits;
        bits += 7;
    }
    let Some(count) = u32::try_from(count).ok().context(DAMAGED)?.checked_add(1) else {
        return Ok(EcmRecord::End);
    };
    Ok(match kind {
        0 => EcmRecord::Literal(count as usize),
        1 => EcmRecord::Mode1,
        2 => EcmRecord::Mode2(count as usize, sector::FORM1_DATA.len()),
        _ => EcmRecord::Mode2(count as usize, sector::FORM2_DATA.len()),
    })
}

pub(super) fn unpack(folder: &dyn Folder, packed: &Bytes) -> Result<Bytes> {
    let mut input = BufReader::with_capacity(CHUNK, packed.reader());
    input.read_exact(&mut [0; 4]).context(DAMAGED)?;
    Bytes::spool(folder, &mut |write| {
        let mut edc = Digest::new(CrcAlgorithm::Crc32CdRomEdc);
        let mut emit = |bytes: &[u8]| {
            edc.update(bytes);
            write(bytes)
        };
        let mut raw = [0; RAW_LEN];
        loop {
            match read_record(&mut input)? {
                EcmRecord::Literal(len) => {
                    for start in (0..len).step_by(RAW_LEN) {
                        let part = &mut raw[..RAW_LEN.min(len - start)];
                        input.read_exact(part).ok().context(DAMAGED)?;
                        emit(part)?;
                    }
                }
                EcmRecord::Mode1 => bail!(
                    "this is a Mode 1 CD, not a PlayStation disc (Mode 2); give an image of the game's disc"
                ),
                EcmRecord::Mode2(count, data_len) => {
                    let subheader = sector::SUBHEADER;
                    // Only the second copy of the subheader is stored.
                    let copy = subheader.start + subheader.len() / 2;
                    for _ in 0..count {
                        input
                            .read_exact(&mut raw[copy..subheader.end + data_len])
                            .ok()
                            .context(DAMAGED)?;
                        raw.copy_within(copy..subheader.end, subheader.start);
                        sector::seal_data(&mut raw, subheader.end + data_len);
                        emit(&raw[subheader.start..])?;
                    }
                }
                EcmRecord::End => break,
            }
        }
        let mut stored = [0; 4];
        input.read_exact(&mut stored).ok().context(DAMAGED)?;
        ensure!(u64::from(u32::from_le_bytes(stored)) == edc.finalize(), DAMAGED);
        Ok(())
    })
}
