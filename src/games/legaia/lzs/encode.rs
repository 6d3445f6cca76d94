//! Packing: a match finder, and the shortest parse that it allows.

use super::token::{GROUP_TOKENS, MAX_COPY, MAX_DISTANCE, MIN_COPY, RING, Token};

const LITERAL_BITS: u32 = 9;
const COPY_BITS: u32 = 17;
const HASH_BITS: u32 = 14;
const HASH_AHEAD: usize = 256;
/// Holds a ring's worth of history and the block that is hashed ahead.
const CHAIN_RING: usize = 2 * RING;

/// Packs `plain` as tightly as the format allows.
pub fn compress(plain: &[u8]) -> Vec<u8> {
    let mut parse = ShortestParse::new(plain, 0);
    parse.advance_to(plain.len());
    emit(plain, 0, &parse.tokens())
}

/// Packs `plain` by always taking the longest copy, as the classic LZSS encoder does. The result
/// is a little longer than that of [`compress`], which makes it the model of a retail stream.
pub fn compress_greedy(plain: &[u8]) -> Vec<u8> {
    let mut finder = Finder::new(plain, 0);
    let mut tokens = Vec::new();
    let mut at = 0;
    while at < plain.len() {
        let token = finder.longest(at, Token::LITERAL);
        tokens.push(token);
        at += usize::from(token.len);
    }
    emit(plain, 0, &tokens)
}

/// Writes the groups for `tokens`, the first of which produces `plain[at]`.
pub(super) fn emit(plain: &[u8], mut at: usize, tokens: &[Token]) -> Vec<u8> {
    let mut packed = Vec::with_capacity(tokens.len() * 2 + tokens.len() / GROUP_TOKENS + 1);
    for group in tokens.chunks(GROUP_TOKENS) {
        // Literals and copies alternate at random, so both are written without a branch.
        let (mut bytes, mut len) = ([0; 1 + 2 * GROUP_TOKENS], 1);
        for (bit, token) in group.iter().enumerate() {
            let [low, high] = token.copy_bytes(at);
            bytes[0] |= u8::from(!token.is_copy()) << bit;
            bytes[len] = std::hint::select_unpredictable(token.is_copy(), low, plain[at]);
            bytes[len + 1] = high;
            len += 1 + usize::from(token.is_copy());
            at += usize::from(token.len);
        }
        packed.extend_from_slice(&bytes[..len]);
    }
    packed
}

/// Chains of the earlier places at which each three bytes may have occurred.
struct Finder<'a> {
    plain: &'a [u8],
    /// The low 16 bits of the latest position of each hash. A stale one only costs a comparison.
    latest: Box<[u16; 1 << HASH_BITS]>,
    /// For each recent position, how far back the last one with its hash is.
    gaps: Box<[u16; CHAIN_RING]>,
    hashed: usize,
}

impl<'a> Finder<'a> {
    fn new(plain: &'a [u8], start: usize) -> Self {
        let hashed = start.saturating_sub(MAX_DISTANCE);
        let out_of_reach = hashed.wrapping_sub(RING) as u16;
        Self { plain, latest: Box::new([out_of_reach; _]), gaps: Box::new([0; _]), hashed }
    }

    /// Hashing a block at a time keeps the loop free of branches.
    fn hash_ahead_of(&mut self, at: usize) {
        let end = self.plain.len().min(at + HASH_AHEAD);
        for bytes in self.plain[self.hashed..end].windows(MIN_COPY) {
            let word = u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]);
            let hash = (word.wrapping_mul(0x9E37_79B1) >> (32 - HASH_BITS)) as usize;
            let position = self.hashed as u16;
            let gap = position.wrapping_sub(std::mem::replace(&mut self.latest[hash], position));
            self.gaps[self.hashed % CHAIN_RING] = if gap == 0 { u16::MAX } else { gap };
            self.hashed += 1;
        }
    }

    /// The nearest of the longest copies at `at`, or `known` if none is longer. Positions must rise.
    #[inline(always)]
    fn longest(&mut self, at: usize, known: Token) -> Token {
        let plain = self.plain;
        let wanted = &plain[at..plain.len().min(at + MAX_COPY)];
        if self.hashed < at + MAX_COPY {
            self.hash_ahead_of(at);
        }
        let mut best = known;
        if at + MAX_COPY <= MAX_DISTANCE && wanted.starts_with(&[0; MIN_COPY]) {
            let zeros = wanted.iter().take_while(|&&byte| byte == 0).count();
            if zeros > best.len.into() {
                best = Token { len: zeros as u8, distance: (at + MAX_COPY) as u16 };
            }
        }
        let reach = at.min(MAX_DISTANCE);
        let mut to_beat = usize::from(best.len).max(MIN_COPY - 1);
        'longer: while to_beat < wanted.len() {
            // A longer copy holds the three bytes that end just past the best one, and their chain
            // is far shorter than that of its first three, above all in a run of zeros.
            let tail = at + to_beat + 1 - MIN_COPY;
            let mut distance = usize::from(self.gaps[tail % CHAIN_RING]);
            while distance <= reach {
                let len = common_prefix(&plain[at - distance..], wanted);
                if len > to_beat {
                    (best, to_beat) = (Token { len: len as u8, distance: distance as u16 }, len);
                    continue 'longer;
                }
                distance += usize::from(self.gaps[(tail - distance) % CHAIN_RING]);
            }
            break;
        }
        best
    }
}

#[inline]
fn common_prefix(source: &[u8], wanted: &[u8]) -> usize {
    let mut same = 0;
    if let (Some(&a), Some(&b)) = (source.first_chunk(), wanted.first_chunk()) {
        same = (u128::from_le_bytes(a) ^ u128::from_le_bytes(b)).trailing_zeros() as usize / 8;
        if same < size_of::<u128>() {
            return same;
        }
    }
    same + source[same..].iter().zip(&wanted[same..]).take_while(|(a, b)| a == b).count()
}

/// The cheapest way found to reach one position.
#[derive(Clone, Copy)]
struct Arrival {
    bits: u32,
    tokens: u32,
    last: Token,
}

/// A shortest-path parse that grows forwards, so that it can stop wherever it first fits.
pub(super) struct ShortestParse<'a> {
    finder: Finder<'a>,
    /// The tokens up to `start`, and how many of them are copies.
    settled: (Vec<Token>, usize),
    start: usize,
    /// Steps up to this offset from `start` are final.
    reached: usize,
    steps: Vec<Arrival>,
    previous: Token,
}

impl<'a> ShortestParse<'a> {
    pub(super) fn new(plain: &'a [u8], start: usize) -> Self {
        let origin = Arrival { bits: 0, tokens: 0, last: Token::LITERAL };
        Self {
            finder: Finder::new(plain, start),
            settled: (Vec::new(), 0),
            start,
            reached: 0,
            steps: vec![origin],
            previous: Token::LITERAL,
        }
    }

    pub(super) fn advance_to(&mut self, end: usize) {
        let end = end - self.start;
        self.steps.resize(end + MAX_COPY + 1, Arrival { bits: u32::MAX, ..self.steps[0] });
        for offset in self.reached..end {
            // The rest of the last position's copy is a copy here, which spares most of the search.
            let rest = match self.previous {
                Token { len, distance } if usize::from(len) > MIN_COPY => {
                    Token { len: len - 1, distance }
                }
                _ => Token::LITERAL,
            };
            let longest = self.finder.longest(self.start + offset, rest);
            self.previous = longest;
            // The rest of a copy gains nothing from a start that cost no less than the copy's own.
            let is_covered = longest.is_copy()
                && longest == rest
                && self.steps[offset].bits >= self.steps[offset - 1].bits;

            let steps = &mut self.steps[offset..=offset + MAX_COPY];
            let (bits, tokens) = (steps[0].bits, steps[0].tokens + 1);
            if bits + LITERAL_BITS < steps[1].bits {
                steps[1] = Arrival { bits: bits + LITERAL_BITS, tokens, last: Token::LITERAL };
            }
            if is_covered {
                continue;
            }
            for len in MIN_COPY as u8..longest.len + 1 {
                let step = &mut steps[usize::from(len)];
                if bits + COPY_BITS < step.bits {
                    *step =
                        Arrival { bits: bits + COPY_BITS, tokens, last: Token { len, ..longest } };
                }
            }
        }
        self.reached = end;
    }

    /// Whether a copy can start at `at`, which is at most a group ahead of the parse.
    pub(super) fn can_copy_at(&mut self, at: usize) -> bool {
        self.finder.longest(at, Token::LITERAL).is_copy()
    }

    /// Goes on to `end` with the given tokens in place of a search.
    pub(super) fn keep(&mut self, tokens: &[Token], end: usize) {
        if self.reached > 0 {
            self.settled.1 = self.counts().1;
            let mut settled = std::mem::take(&mut self.settled.0);
            self.append_open(&mut settled);
            self.settled.0 = settled;
            self.steps.truncate(1);
            (self.reached, self.previous) = (0, Token::LITERAL);
        }
        self.settled.0.extend_from_slice(tokens);
        self.settled.1 += tokens.iter().filter(|token| token.is_copy()).count();
        self.start = end;
    }

    /// How many tokens the parse has so far, and how many of them are copies.
    pub(super) fn counts(&self) -> (usize, usize) {
        let Arrival { bits, tokens, .. } = self.steps[self.reached];
        let copies = (bits - tokens * LITERAL_BITS) / (COPY_BITS - LITERAL_BITS);
        (self.settled.0.len() + tokens as usize, self.settled.1 + copies as usize)
    }

    pub(super) fn tokens(&self) -> Vec<Token> {
        let mut tokens = Vec::with_capacity(self.counts().0);
        tokens.extend_from_slice(&self.settled.0);
        self.append_open(&mut tokens);
        tokens
    }

    /// Appends the best path from `start` to where the search has reached.
    fn append_open(&self, tokens: &mut Vec<Token>) {
        let first = tokens.len();
        let mut offset = self.reached;
        while offset > 0 {
            let token = self.steps[offset].last;
            tokens.push(token);
            offset -= usize::from(token.len);
        }
        tokens[first..].reverse();
    }
}
