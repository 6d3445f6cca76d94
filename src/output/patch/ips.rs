//! IPS, with its run-length records and the truncation extension.

use anyhow::{Result, ensure};

use super::input::Input;
use super::records::{self, Data, PatchRecord};
use super::target::Store;
use super::{Fault, stamp};
use crate::image::Image;
use crate::output::Changes;

pub(in crate::output) const MAGIC: &[u8] = b"PATCH";
pub(super) const EMPTY: &[u8] = b"PATCHEOF";
/// Offsets have 24 bits.
pub(in crate::output) const MAX_IMAGE_LEN: u64 = 1 << 24;
/// The offset that spells `EOF`.
const END: u64 = 0x45_4F46;
/// IPS has no header, so the stamp is a first record that the second overwrites.
pub(super) const STAMP_AT: usize = MAGIC.len() + 5;

pub(in crate::output) fn encode(image: &Image, changes: &Changes) -> Result<Vec<u8>> {
    if changes.is_identity() {
        return Ok(EMPTY.to_vec());
    }
    let patched = changes.over(image.bytes());
    let start = patched.read(0, stamp::LEN)?;
    let mut records = records::of(changes, usize::from(u16::MAX) - 1);
    if records.first().is_none_or(|first| first.at > 0 || first.bytes().len() < stamp::LEN) {
        records.insert(0, PatchRecord { at: 0, data: Data::Bytes(&start) });
    }
    let longer;
    if let Some(record) = records.iter_mut().find(|record| record.at == END) {
        longer = patched.read(END - 1, record.bytes().len() + 1)?;
        *record = PatchRecord { at: END - 1, data: Data::Bytes(&longer) };
    }
    let mut out = MAGIC.to_vec();
    let room = PatchRecord { at: 0, data: Data::Bytes(&[0; stamp::LEN]) };
    for record in [&room].into_iter().chain(&records) {
        let bytes = record.bytes();
        out.extend(&record.at.to_be_bytes()[5..]);
        out.extend((bytes.len() as u16).to_be_bytes());
        out.extend_from_slice(&bytes);
    }
    out.extend(b"EOF");
    Ok(stamp::write(out, records::base_check(image, &records)?))
}

pub(super) fn apply(patch: &[u8], base: &Image, out: &mut dyn Store) -> Result<()> {
    ensure!(base.size() <= MAX_IMAGE_LEN, Fault::WrongBase);
    let mut input = Input(&patch[MAGIC.len()..]);
    let records = records::collect(|| {
        let at = input.big(3)?;
        if at == END {
            return Ok(None);
        }
        let data = match input.big(2)? {
            0 => {
                let count @ 1.. = input.big(2)? as u16 else { return Err(Fault::Damaged) };
                Data::Repeat(input.byte()?, count)
            }
            len => Data::Bytes(input.take(len)?),
        };
        Ok(Some(PatchRecord { at, data }))
    })?;
    let cut = if input.is_empty() { None } else { Some(input.big(3)?) };
    ensure!(input.is_empty(), Fault::Damaged);
    let records = &records[usize::from(stamp::find(patch).is_some()).min(records.len())..];
    records::apply(patch, records, cut, true, base, out)
}
