//! Unpacking, a piece at a time, so that a reader can stop once it has what it needs.

use super::token::{GROUP_TOKENS, MAX_COPY, Mark, RING, Token, source_byte};

/// The fast loop moves fixed-size blocks, so it looks this far past a group's start.
const INPUT_REACH: usize = 32;
const COPY_BLOCK: usize = 24;
const OUTPUT_REACH: usize = GROUP_TOKENS * MAX_COPY + 32;
/// A group is remembered about this often, in unpacked bytes.
const MARK_SPACING: usize = 512;

/// A stream, or the start of one, with what it unpacks to.
#[derive(Clone, Debug)]
pub struct LzsStream {
    pub(super) packed: Vec<u8>,
    plain: Vec<u8>,
    size: usize,
    marks: Vec<Mark>,
    /// The first group that is not unpacked yet, or the end of the stream.
    pub(super) next: Mark,
}

/// Unpacks `size` bytes; `None` if the stream ends first.
pub fn decompress(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut stream = LzsStream::new(size);
    stream.feed(packed.to_vec());
    stream.is_complete().then_some(stream.plain)
}

impl LzsStream {
    /// A stream that will unpack to `size` bytes.
    pub fn new(size: usize) -> Self {
        let start = Mark::default();
        Self { packed: Vec::new(), plain: Vec::new(), size, marks: vec![start], next: start }
    }

    /// What is unpacked so far.
    pub fn plain(&self) -> &[u8] {
        &self.plain
    }

    /// The packed bytes that [`Self::plain`] came from.
    pub fn packed(&self) -> &[u8] {
        &self.packed[..self.next.packed]
    }

    /// How many bytes have been fed.
    pub fn fed(&self) -> usize {
        self.packed.len()
    }

    pub fn is_complete(&self) -> bool {
        self.next.plain == self.size
    }

    /// Makes room to unpack `wanted` bytes, and somewhat more, without moving any.
    pub fn reserve(&mut self, wanted: usize) {
        let plain = self.size.min(wanted.saturating_add(4 * RING));
        self.plain.reserve_exact(plain.saturating_sub(self.plain.len()));
        if !self.packed.is_empty() {
            self.packed.reserve_exact((plain / 4 * 3).saturating_sub(self.packed.len()));
        }
    }

    /// Takes the next packed bytes and unpacks every whole group among them.
    pub fn feed(&mut self, bytes: Vec<u8>) {
        if self.packed.is_empty() {
            self.packed = bytes;
        } else {
            self.packed.reserve_exact(bytes.len());
            self.packed.extend_from_slice(&bytes);
        }
        while !self.is_complete() {
            // Growing by the input at hand keeps a false size from costing memory.
            let room = (self.packed.len() - self.next.packed) * 3 / 2 + 2 * OUTPUT_REACH;
            let len = self.size.min(self.next.plain + room);
            self.plain.resize(len.max(self.plain.len()), 0);
            self.unpack_fast();
            let out_of_room = self.plain.len() < self.size.min(self.next.plain + OUTPUT_REACH);
            if !out_of_room && self.unpack_group().is_none() {
                break;
            }
        }
        self.plain.truncate(self.next.plain);
    }

    /// A group that starts at or shortly before the unpacked offset `at`.
    pub(super) fn mark_before(&self, at: usize) -> Mark {
        self.marks[self.marks.partition_point(|mark| mark.plain <= at) - 1]
    }

    /// Calls `visit` with each copy of the group at `mark` and where it starts, and returns the
    /// mark of the next group.
    #[inline]
    pub(super) fn copies(&self, mark: Mark, mut visit: impl FnMut(Mark, Token)) -> Mark {
        let mut flags = u32::from(self.packed[mark.packed]);
        let mut at = Mark { packed: mark.packed + 1, ..mark };
        let mut left = GROUP_TOKENS;
        loop {
            let literals = flags.trailing_ones() as usize;
            at.packed += literals;
            at.plain += literals;
            left -= literals;
            if at.plain >= self.next.plain {
                return self.next;
            }
            if left == 0 {
                return at;
            }
            let bytes = [self.packed[at.packed], self.packed[at.packed + 1]];
            let copy = Token::read_copy(bytes, at.plain);
            visit(at, copy);
            at.packed += 2;
            at.plain += usize::from(copy.len);
            flags >>= literals + 1;
            left -= 1;
        }
    }

    /// Unpacks groups for as long as both buffers leave room to overshoot.
    fn unpack_fast(&mut self) {
        let Mark { mut packed, plain: mut at } = self.next;
        let mut mark_due = self.marks.last().map_or(0, |mark| mark.plain) + MARK_SPACING;
        let plain = self.plain.as_mut_slice();
        while at + OUTPUT_REACH <= plain.len()
            && let Some(input) = self.packed[packed..].first_chunk::<INPUT_REACH>()
        {
            if at >= mark_due {
                self.marks.push(Mark { packed, plain: at });
                mark_due = at + MARK_SPACING;
            }
            // The set bits are the copies, and one past the end of the group.
            let mut copies = u32::from(!input[0]) | 1 << GROUP_TOKENS;
            let mut read = 1;
            loop {
                let literals = copies.trailing_zeros() as usize;
                plain[at..at + GROUP_TOKENS].copy_from_slice(&input[read..read + GROUP_TOKENS]);
                at += literals;
                read += literals;
                copies >>= literals + 1;
                if copies == 0 {
                    break;
                }
                let copy = Token::read_copy([input[read], input[read + 1]], at);
                let (len, distance) = (usize::from(copy.len), usize::from(copy.distance));
                if distance >= len && distance <= at {
                    plain.copy_within(at - distance..at - distance + COPY_BLOCK, at);
                } else {
                    copy_bytewise(plain, at, len, distance);
                }
                at += len;
                read += 2;
            }
            packed += read;
        }
        self.next = Mark { packed, plain: at };
    }

    /// Unpacks one group; `None` if its input has not all arrived.
    fn unpack_group(&mut self) -> Option<()> {
        let Mark { mut packed, plain: mut at } = self.next;
        let flags = *self.packed.get(packed)?;
        packed += 1;
        for token in 0..GROUP_TOKENS {
            if at == self.size {
                break;
            }
            if flags >> token & 1 == 1 {
                self.plain[at] = *self.packed.get(packed)?;
                packed += 1;
                at += 1;
            } else {
                let copy = Token::read_copy(*self.packed[packed..].first_chunk()?, at);
                let len = usize::from(copy.len).min(self.size - at);
                copy_bytewise(&mut self.plain, at, len, copy.distance.into());
                packed += 2;
                at += len;
            }
        }
        self.next = Mark { packed, plain: at };
        Some(())
    }
}

#[inline]
fn copy_bytewise(plain: &mut [u8], at: usize, len: usize, distance: usize) {
    for to in at..at + len {
        plain[to] = source_byte(plain, to, distance);
    }
}
