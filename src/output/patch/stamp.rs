//! Sixteen bytes of text that give our PPF, IPS and xdelta patches the checks that BPS has.
//!
//! After the mark come a CRC-32 of the rest of the patch and a check of the base image.

use std::ops::Range;

use data_encoding::BASE64URL_NOPAD;

use super::{ips, ppf, vcdiff};
use crate::image::checksums::{Crc32, Running};
use crate::output::Format;

pub(super) const LEN: usize = 16;
/// The digit is the version.
const MARK: &[u8] = b"rgp1:";

pub(super) struct PatchStamp {
    pub intact: bool,
    pub base_check: u32,
}

fn place(patch: &[u8]) -> Option<Range<usize>> {
    let at = match Format::of_patch(patch)? {
        Format::Ppf => ppf::STAMP_AT,
        Format::Ips => ips::STAMP_AT,
        Format::Xdelta => vcdiff::STAMP_AT,
        _ => return None,
    };
    (at + LEN <= patch.len()).then_some(at..at + LEN)
}

fn text(patch: &[u8], place: &Range<usize>, base_check: u32) -> Vec<u8> {
    let mut crc = Crc32::start();
    for part in [&patch[..place.start], &base_check.to_le_bytes(), &patch[place.end..]] {
        crc.feed(part);
    }
    let checks = [crc.value().to_le_bytes(), base_check.to_le_bytes()];
    [MARK, BASE64URL_NOPAD.encode(checks.as_flattened()).as_bytes()].concat()
}

/// Fills the room that a finished patch has left for its stamp.
pub(super) fn write(mut patch: Vec<u8>, base_check: u32) -> Vec<u8> {
    let place = place(&patch).expect("the writer left room for a stamp");
    let text = text(&patch, &place, base_check);
    patch[place].copy_from_slice(&text);
    patch
}

pub(super) fn find(patch: &[u8]) -> Option<PatchStamp> {
    let place = place(patch)?;
    let checks =
        BASE64URL_NOPAD.decode(patch[place.clone()].strip_prefix(MARK)?).unwrap_or_default();
    let base_check = checks.last_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes));
    Some(PatchStamp { intact: patch[place.clone()] == text(patch, &place, base_check), base_check })
}
