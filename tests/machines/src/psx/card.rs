//! A memory card, byte for byte, as the BIOS's file calls treat it.

use std::collections::BTreeSet;

pub const BLOCK: usize = 8192;
const FRAME: usize = 128;
const BLOCKS: usize = 16;
const USED: u8 = 0x51;
const FREE: u8 = 0xA0;
const ERASED: u8 = 0xA1;
const NAME: std::ops::Range<usize> = 10..30;

/// Only files of one block are modelled.
#[derive(Clone, PartialEq, Eq)]
pub struct Card {
    bytes: Vec<u8>,
    /// Each frame that was written, with what it held before.
    undo: Vec<(usize, Vec<u8>)>,
    pub flaw: Option<Flaw>,
}

/// Ways in which a card can fail. Both of the first two report success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The directory is written, but no file's content is.
    KeepsOldContent,
    /// This frame of any file gets a wrong bit.
    Spoils(usize),
    /// It is pulled out after this many frames have been written.
    PulledAfter(usize),
}

impl Card {
    /// A formatted card with these files, whose contents are padded with zeros.
    pub fn with<'a>(files: impl IntoIterator<Item = (String, &'a [u8])>) -> Self {
        let mut card = Self::from_bytes(vec![0; BLOCKS * BLOCK]);
        card.put_sealed(0, b"MC");
        (1..BLOCKS).for_each(|block| card.put_entry(block, FREE, ""));
        // The list of bad frames, which has none.
        (BLOCKS..BLOCKS + 20).for_each(|frame| card.put_sealed(frame, &[0xFF; 4]));
        for (name, content) in files {
            let block = card.create(&name).expect("the files fit");
            card.bytes[block * BLOCK..][..content.len()].copy_from_slice(content);
        }
        card.undo.clear();
        card
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self { bytes, undo: Vec::new(), flaw: None }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn names(&self) -> BTreeSet<String> {
        (1..BLOCKS).filter_map(|block| self.name(block)).collect()
    }

    pub fn file(&self, name: &str) -> Option<&[u8]> {
        Some(&self.bytes[self.find(name)? * BLOCK..][..BLOCK])
    }

    /// What a power cut would have left before each write so far, the latest first.
    pub fn cut_short(&self) -> Vec<Self> {
        let mut bytes = self.bytes.clone();
        let step_back = |(frame, old): &(usize, Vec<u8>)| {
            bytes[frame * FRAME..][..FRAME].copy_from_slice(old);
            Self::from_bytes(bytes.clone())
        };
        self.undo.iter().rev().map(step_back).collect()
    }

    pub(super) fn is_in(&self) -> bool {
        !matches!(self.flaw, Some(Flaw::PulledAfter(frames)) if self.undo.len() >= frames)
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        (1..BLOCKS).find(|&block| self.name(block).as_deref() == Some(name))
    }

    /// The block keeps its old content.
    pub(super) fn create(&mut self, name: &str) -> Option<usize> {
        let block = (1..BLOCKS).find(|&block| self.name(block).is_none());
        let block = block.filter(|_| self.find(name).is_none())?;
        self.put_entry(block, USED, name);
        Some(block)
    }

    pub(super) fn erase(&mut self, name: &str) -> Option<()> {
        self.put_entry(self.find(name)?, ERASED, name);
        Some(())
    }

    pub(super) fn rename(&mut self, old: &str, new: &str) -> Option<()> {
        self.put_entry(self.find(old).filter(|_| self.find(new).is_none())?, USED, new);
        Some(())
    }

    /// Writes whole frames of a file's content, from a byte of the card on.
    pub(super) fn write(&mut self, at: usize, content: &[u8]) -> Option<()> {
        assert!(at.is_multiple_of(FRAME) && content.len().is_multiple_of(FRAME), "part of a frame");
        for (frame, content) in (at / FRAME..).zip(content.chunks(FRAME)) {
            let mut content = content.to_vec();
            match self.flaw {
                _ if !self.is_in() => return None,
                Some(Flaw::KeepsOldContent) => continue,
                Some(Flaw::Spoils(bad)) if bad == frame % (BLOCK / FRAME) => content[9] ^= 4,
                _ => {}
            }
            self.put(frame, &content);
        }
        Some(())
    }

    fn name(&self, block: usize) -> Option<String> {
        let entry = &self.bytes[block * FRAME..];
        let letters = entry[NAME].iter().take_while(|&&letter| letter != 0);
        (entry[0] == USED).then(|| letters.map(|&letter| char::from(letter)).collect())
    }

    fn put_entry(&mut self, block: usize, state: u8, name: &str) {
        assert!(name.len() <= NAME.len(), "{name} is too long a name");
        let size = if state == FREE { 0 } else { 0x20 };
        let head = [state, 0, 0, 0, 0, size, 0, 0, 0xFF, 0xFF];
        self.put_sealed(block, &[&head, name.as_bytes()].concat());
    }

    fn put_sealed(&mut self, frame: usize, content: &[u8]) {
        let mut content = content.to_vec();
        content.resize(FRAME - 1, 0);
        content.push(content.iter().fold(0, |sum, byte| sum ^ byte));
        self.put(frame, &content);
    }

    fn put(&mut self, frame: usize, content: &[u8]) {
        let bytes = &mut self.bytes[frame * FRAME..][..FRAME];
        self.undo.push((frame, bytes.to_vec()));
        bytes.copy_from_slice(content);
    }
}
