//! A spoiler as the bytes of one file.

use crc_fast::{CrcAlgorithm, Digest};

use super::put::into_text;

/// In three parts, so that sections which are already written out need no copy.
#[derive(Default)]
pub(crate) struct File<'a> {
    pub(super) head: Vec<u8>,
    pub(super) middle: &'a [u8],
    pub(super) tail: Vec<u8>,
}

impl File<'_> {
    pub fn parts(&self) -> [&[u8]; 3] {
        [&self.head, self.middle, &self.tail]
    }

    pub fn crc(&self, algorithm: CrcAlgorithm) -> u64 {
        let mut crc = Digest::new(algorithm);
        self.parts().iter().for_each(|part| crc.update(part));
        crc.finalize()
    }

    pub fn into_text(mut self) -> String {
        self.head.extend_from_slice(self.middle);
        self.head.append(&mut self.tail);
        into_text(self.head)
    }
}
