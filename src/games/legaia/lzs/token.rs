//! The ring, and the tokens that a stream is made of.

pub const RING: usize = 4096;
/// The ring position of the first unpacked byte.
const RING_START: usize = 0xFEE;
pub const MIN_COPY: usize = 3;
pub const MAX_COPY: usize = 18;
/// Older ring bytes are valid too, but the game's own streams never rely on them.
pub const MAX_DISTANCE: usize = RING - MAX_COPY;
pub const GROUP_TOKENS: usize = 8;

/// The start of a group of tokens, in the stream and in the unpacked data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub packed: usize,
    pub plain: usize,
}

/// One step of a parse: a literal if `len` is 1, else a copy from `distance` bytes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub len: u8,
    pub distance: u16,
}

impl Token {
    pub const LITERAL: Self = Self { len: 1, distance: 0 };

    pub fn is_copy(self) -> bool {
        self.len > 1
    }

    /// Reads the copy that produces the unpacked bytes from `at`.
    #[inline]
    pub fn read_copy([low, high]: [u8; 2], at: usize) -> Self {
        let ring = usize::from(low) | usize::from(high & 0xF0) << 4;
        Self {
            len: (high & 0x0F) + MIN_COPY as u8,
            distance: ((RING_START + RING - 1 + at - ring) % RING + 1) as u16,
        }
    }

    pub fn copy_bytes(self, at: usize) -> [u8; 2] {
        let ring = (RING_START + RING + at - usize::from(self.distance)) % RING;
        [ring as u8, (ring >> 4) as u8 & 0xF0 | self.len.wrapping_sub(MIN_COPY as u8)]
    }
}

/// The byte that a copy reads for position `at`. The ring starts out as zeros.
pub fn source_byte(plain: &[u8], at: usize, distance: usize) -> u8 {
    at.checked_sub(distance).map_or(0, |from| plain[from])
}
