//! What the parts of the sample share.

use crate::games::legaia::archive::SECTOR;
use crate::random::Key;

/// An entry: its bytes, then noise on a full-size disc or zeros on a small one.
#[derive(Clone, Default)]
pub struct SampleEntry {
    pub bytes: Vec<u8>,
    pub sectors: usize,
}

impl SampleEntry {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { sectors: bytes.len().div_ceil(SECTOR), bytes }
    }
}

/// What a sample is drawn from.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub key: Key,
    pub full_size: bool,
}

impl Recipe {
    pub fn size<T>(self, small: T, full: T) -> T {
        if self.full_size { full } else { small }
    }
}
