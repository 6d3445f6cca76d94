//! Editing a stream without repacking it.
//!
//! A copy names an absolute ring position, so the rest of a stream stays valid when a part is
//! replaced by a whole number of groups of the same packed and unpacked length. An edited literal
//! is overwritten. From a group with a broken copy, a shortest-path parse runs until it has won
//! back the bytes that the edit cost, and is then padded to the old length exactly.

use super::decode::LzsStream;
use super::encode::{ShortestParse, emit};
use super::token::{GROUP_TOKENS, MAX_COPY, MIN_COPY, Mark, RING, Token, source_byte};

/// This much after an edit is always searched, which suffices if the old parse was a careless one.
const FIRST_SEARCH: usize = 128;
/// When a parse reaches the end of a stream without fitting, the next starts this much earlier.
const FIRST_RETREAT: usize = 256;

/// Bytes to write over a stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SplicePart {
    pub at: usize,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Splice {
    /// In order, and not overlapping.
    Done(Vec<SplicePart>),
    /// Even the shortest parse of the whole stream is over the budget.
    TooLong,
    /// Only the start of the stream is at hand, and the edit reaches past it.
    NeedsRest,
}

/// A stream that knows which of its groups an edit can affect.
#[derive(Clone, Debug)]
pub struct Editable {
    stream: LzsStream,
    /// The groups that produce or copy an editable byte.
    sensitive: Vec<Mark>,
    /// Whether the part at hand holds every such group.
    covered: bool,
}

impl Editable {
    /// How far past an edited byte a stream must be unpacked to hold every copy of it.
    pub const REACH: usize = RING + MAX_COPY;

    /// `editable` holds every unpacked offset that [`Self::splice`] may find changed.
    pub fn new(stream: LzsStream, editable: impl IntoIterator<Item = usize>) -> Self {
        let len = stream.plain().len();
        let mut editable: Vec<_> = editable.into_iter().collect();
        editable.sort_unstable();
        let covered =
            stream.is_complete() || editable.last().is_none_or(|at| at + Self::REACH <= len);
        editable.retain(|&at| at < len);
        let watched = Watched::new(len, &editable);

        let mut sensitive = Vec::new();
        let mut mark = Mark::default();
        let mut ahead = editable.as_slice();
        let mut scan_until = 0;
        while mark.plain < len {
            if mark.plain > scan_until {
                let Some(&next) = ahead.first() else { break };
                mark = std::cmp::max_by_key(mark, stream.mark_before(next), |mark| mark.plain);
                scan_until = next;
            }
            let mut affected = false;
            let end =
                stream.copies(mark, |at, copy| affected |= watched.is_read_by(at.plain, copy));
            while let [at, rest @ ..] = ahead
                && *at < end.plain
            {
                affected = true;
                scan_until = at + RING;
                ahead = rest;
            }
            if affected {
                sensitive.push(mark);
            }
            mark = end;
        }
        Self { stream, sensitive, covered }
    }

    pub fn stream(&self) -> &LzsStream {
        &self.stream
    }

    /// Finds the patches that make the stream unpack to `new` within `budget` packed bytes.
    pub fn splice(&self, new: &[u8], budget: usize) -> Splice {
        assert_eq!(new.len(), self.stream.plain().len(), "a splice keeps the unpacked size");
        if !self.covered {
            return Splice::NeedsRest;
        }
        let mut done: Vec<(Mark, SplicePart)> = Vec::new();
        let mut settled = 0;
        for &mark in &self.sensitive {
            if mark.plain < settled {
                continue;
            }
            let (end, bytes) = match self.overwrite_literals(mark, new) {
                Some(group) => group,
                None => match self.reparse(mark, new, budget) {
                    Some(groups) => groups,
                    None if self.stream.is_complete() => {
                        return self.retreat(done, mark, new, budget);
                    }
                    None => return Splice::NeedsRest,
                },
            };
            settled = end.plain;
            if bytes != self.stream.packed[mark.packed..end.packed] {
                done.push((mark, SplicePart { at: mark.packed, bytes }));
            }
        }
        Splice::Done(done.into_iter().map(|(_, patch)| patch).collect())
    }

    /// The group at `mark` with its literals taken from `new`, if all its copies still hold.
    fn overwrite_literals(&self, mark: Mark, new: &[u8]) -> Option<(Mark, Vec<u8>)> {
        let packed = &self.stream.packed;
        let mut bytes = Vec::with_capacity(1 + 2 * GROUP_TOKENS);
        bytes.push(packed[mark.packed]);
        let mut literals_from = mark.plain;
        let mut holds = true;
        let end = self.stream.copies(mark, |at, copy| {
            bytes.extend_from_slice(&new[literals_from..at.plain]);
            bytes.extend_from_slice(&packed[at.packed..at.packed + 2]);
            literals_from = new.len().min(at.plain + usize::from(copy.len));
            holds &= (at.plain..literals_from)
                .all(|to| new[to] == source_byte(new, to, copy.distance.into()));
        });
        bytes.extend_from_slice(&new[literals_from..end.plain]);
        holds.then_some((end, bytes))
    }

    /// Parses `new` from `start` to the first group boundary at which the result fits.
    ///
    /// The old parse took the longest copy at each step, so it can only be bettered where a copy
    /// could start on the last byte of one of its own. Other groups keep their tokens.
    fn reparse(&self, start: Mark, new: &[u8], budget: usize) -> Option<(Mark, Vec<u8>)> {
        let mut parse = ShortestParse::new(new, start.plain);
        let mut sensitive =
            &self.sensitive[self.sensitive.partition_point(|mark| mark.plain < start.plain)..];
        let mut search_until = start.plain + FIRST_SEARCH;
        // Each failed padding costs a pass over the parse, so they are spaced out.
        let mut next_try = start.plain;
        let mut end = start;
        loop {
            let group = end;
            let mut old = [Token::LITERAL; GROUP_TOKENS];
            let mut copies = 0;
            end = self.stream.copies(group, |at, copy| {
                old[at.packed - group.packed - 1 - copies] = copy;
                copies += 1;
                let last = at.plain + usize::from(copy.len) - 1;
                if last < new.len() && parse.can_copy_at(last) {
                    search_until = search_until.max(last + MIN_COPY);
                }
            });
            if end == self.stream.next {
                let bytes = self.stream.is_complete().then(|| finish(parse, start, new, budget))?;
                return bytes.map(|bytes| (end, bytes));
            }
            if sensitive.first() == Some(&group) {
                sensitive = &sensitive[1..];
                search_until = search_until.max(end.plain + MAX_COPY);
            }
            if group.plain >= search_until {
                parse.keep(&old, end.plain);
            } else {
                parse.advance_to(end.plain);
            }
            if end.plain >= next_try
                && let Some(padding) = Padding::to_length(parse.counts(), end.packed - start.packed)
            {
                if let Some(tokens) = padding.apply(&parse.tokens()) {
                    return Some((end, emit(new, start.plain, &tokens)));
                }
                next_try = end.plain + (end.plain - start.plain) / 16;
            }
        }
    }

    /// Repacks ever more of the stream's end, and at last all of it, until it fits.
    fn retreat(
        &self,
        mut done: Vec<(Mark, SplicePart)>,
        mut start: Mark,
        new: &[u8],
        budget: usize,
    ) -> Splice {
        let mut back = FIRST_RETREAT;
        while start.plain > 0 {
            start = self.stream.mark_before(start.plain.saturating_sub(back));
            back *= 4;
            while let Some((mark, _)) =
                done.pop_if(|(_, patch)| patch.at + patch.bytes.len() > start.packed)
            {
                start = std::cmp::min_by_key(start, mark, |mark| mark.plain);
            }
            if let Some(bytes) = finish(ShortestParse::new(new, start.plain), start, new, budget) {
                let tail = SplicePart { at: start.packed, bytes };
                return Splice::Done(
                    done.into_iter().map(|(_, patch)| patch).chain([tail]).collect(),
                );
            }
        }
        Splice::TooLong
    }
}

/// Runs `parse` to the end of the stream, where any length within the budget will do.
fn finish(mut parse: ShortestParse, start: Mark, new: &[u8], budget: usize) -> Option<Vec<u8>> {
    parse.advance_to(new.len());
    let (tokens, copies) = parse.counts();
    let len = tokens.div_ceil(GROUP_TOKENS) + tokens + copies;
    (start.packed + len <= budget).then(|| emit(new, start.plain, &parse.tokens()))
}

/// One bit for each unpacked byte, after a ring's worth for the zeros that precede them.
struct Watched(Vec<u8>);

impl Watched {
    fn new(len: usize, offsets: &[usize]) -> Self {
        let mut bits = vec![0; (RING + len) / 8 + size_of::<u32>()];
        for at in offsets {
            bits[(RING + at) / 8] |= 1 << (at % 8);
        }
        Self(bits)
    }

    #[inline]
    fn is_read_by(&self, at: usize, copy: Token) -> bool {
        let from = RING + at - usize::from(copy.distance);
        let word = self.0[from / 8..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
        word >> (from % 8) & ((1 << copy.len) - 1) != 0
    }
}

/// How to lengthen a parse so that it fills whole groups and a given number of bytes.
struct Padding {
    more_tokens: usize,
    /// Copies to split in two if positive, or to spell out as literals if negative.
    more_copies: isize,
}

impl Padding {
    fn to_length((tokens, copies): (usize, usize), len: usize) -> Option<Self> {
        // A group takes a flag byte, a byte for each token and one more for each copy.
        (tokens.div_ceil(GROUP_TOKENS)..=len / (GROUP_TOKENS + 1))
            .map(|groups| Self {
                more_tokens: groups * GROUP_TOKENS - tokens,
                more_copies: (len - groups * (GROUP_TOKENS + 1)) as isize - copies as isize,
            })
            .find(|padding| padding.more_copies <= padding.more_tokens as isize)
            .filter(|padding| {
                -padding.more_copies * (MIN_COPY as isize - 1) <= padding.more_tokens as isize
            })
    }

    fn apply(self, tokens: &[Token]) -> Option<Vec<Token>> {
        let mut splits = self.more_copies.max(0).unsigned_abs();
        let mut spell_outs = self.more_copies.min(0).unsigned_abs();
        let mut peels = self.more_tokens - splits - spell_outs * (MIN_COPY - 1);
        let shortest = MIN_COPY as u8;
        let mut padded = Vec::with_capacity(tokens.len() + self.more_tokens);
        for &(mut token) in tokens {
            while splits > 0 && token.len >= 2 * shortest {
                padded.push(Token { len: shortest, ..token });
                token.len -= shortest;
                splits -= 1;
            }
            while peels > 0 && token.len > shortest {
                padded.push(Token::LITERAL);
                token.len -= 1;
                peels -= 1;
            }
            if spell_outs > 0 && token.len == shortest {
                padded.extend([Token::LITERAL; MIN_COPY]);
                spell_outs -= 1;
            } else {
                padded.push(token);
            }
        }
        (splits + spell_outs + peels == 0).then_some(padded)
    }
}
