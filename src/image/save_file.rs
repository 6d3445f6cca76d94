//! Save files that an emulator has compressed: RetroArch's RZIP, and gzip as Mednafen writes it.

use std::io::{self, Read};

use anyhow::{Context, Result, ensure};
use flate2::bufread::{MultiGzDecoder, ZlibDecoder};

const GZIP: &[u8] = b"\x1F\x8B\x08";
const RZIP: &[u8] = b"#RZIPv";
/// The version of RZIP whose chunks are zlib streams, and the mark that follows it.
const RZIP_ZLIB: &[u8] = b"\x01#";
const DAMAGED: &str =
    "it is a compressed save that is damaged or truncated; copy it from the emulator again";

/// What a save file holds, compressed or not. `None` if that is more than `limit` bytes.
pub(crate) fn unpack(file: Vec<u8>, limit: u64) -> Result<Option<Vec<u8>>> {
    let mut plain = Vec::new();
    if let Some(rest) = file.strip_prefix(RZIP) {
        ensure!(
            rest.len() < RZIP_ZLIB.len() || rest.starts_with(RZIP_ZLIB),
            "it is compressed by a newer method of RetroArch than rgpatch knows; turn off SaveRAM Compression in RetroArch's Saving settings, and save again"
        );
        return unpack_rzip(rest, limit).ok().context(DAMAGED);
    } else if file.starts_with(GZIP) {
        MultiGzDecoder::new(&file[..]).take(limit + 1).read_to_end(&mut plain).context(DAMAGED)?;
    } else {
        plain = file;
    }
    Ok((plain.len() as u64 <= limit).then_some(plain))
}

/// After the version come the chunks' unpacked size and the total, then each chunk after its length.
fn unpack_rzip(mut rest: &[u8], limit: u64) -> io::Result<Option<Vec<u8>>> {
    field::<6>(&mut rest)?;
    let total = u64::from_le_bytes(field(&mut rest)?);
    if total > limit {
        return Ok(None);
    }
    let mut plain = Vec::new();
    while (plain.len() as u64) < total {
        let len = u32::from_le_bytes(field(&mut rest)?) as usize;
        let chunk = rest.split_off(..len).ok_or(io::ErrorKind::UnexpectedEof)?;
        // Reading one byte too many reaches the stream's checksum.
        ZlibDecoder::new(chunk).take(total + 1 - plain.len() as u64).read_to_end(&mut plain)?;
    }
    (plain.len() as u64 == total).then_some(Some(plain)).ok_or(io::ErrorKind::InvalidData.into())
}

fn field<const LEN: usize>(rest: &mut &[u8]) -> io::Result<[u8; LEN]> {
    let mut bytes = [0; LEN];
    rest.read_exact(&mut bytes).map(|()| bytes)
}
