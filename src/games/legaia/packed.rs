//! An LZS stream in its place in the archive.

use anyhow::Result;

use super::archive::{Archive, SECTOR};
use super::layout::Entry;
use super::lzs::{Editable, LzsStream, Splice};
use crate::output::Edits;

/// The bytes of an entry that one stream or chunk may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub entry: Entry,
    pub offset: usize,
    pub len: usize,
}

impl Room {
    /// Reads on until `stream` has unpacked `wanted` bytes, or all that it can.
    pub fn unpack(&self, archive: &Archive, stream: &mut LzsStream, wanted: usize) -> Result<()> {
        while stream.plain().len() < wanted && !stream.is_complete() && stream.fed() < self.len {
            // Guessing low costs one more read; guessing high unpacks what nobody needs.
            let guess = ((wanted - stream.plain().len()) / 8 * 5).clamp(1, self.len);
            let from = self.offset + stream.fed();
            let to = (from + guess).next_multiple_of(SECTOR).min(self.offset + self.len);
            stream.feed(archive.read(self.entry, from, to - from)?);
        }
        Ok(())
    }

    /// The edits that splice `new` over the start of a stream; `None` if it does not fit. The rest
    /// of the stream is read only if the edit needs it.
    pub fn splice(
        &self,
        archive: &Archive,
        start: &Editable,
        new: &[u8],
        owner: &'static str,
    ) -> Result<Option<Edits>> {
        let mut splice = start.splice(new, self.len);
        if splice == Splice::NeedsRest {
            let mut stream = start.stream().clone();
            self.unpack(archive, &mut stream, usize::MAX)?;
            let whole = [new, &stream.plain()[new.len()..]].concat();
            let old = start.stream().plain();
            let changed = (0..new.len()).filter(|&at| old[at] != new[at]);
            splice = Editable::new(stream, changed).splice(&whole, self.len);
        }
        let Splice::Done(parts) = splice else { return Ok(None) };
        let mut edits = Edits::new();
        for part in parts {
            edits.write(archive.address(self.entry, self.offset + part.at), part.bytes, owner)?;
        }
        Ok(Some(edits))
    }
}
