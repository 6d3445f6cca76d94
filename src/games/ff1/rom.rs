//! Addresses in the cartridge, and typed reads and writes at them.

use anyhow::{Context, Result};

use crate::binary::{Decode, Encode, decode, encode};
use crate::output::Edits;

pub const BANK_LEN: usize = 0x4000;
/// The program ROM of the retail game.
pub const ROM_LEN: usize = 16 * BANK_LEN;
/// The bank that is always mapped, at $C000.
pub const FIXED_BANK: u8 = 0x0F;

/// A bank in bits 16 to 23 and a CPU address below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
#[display("{:02X}:{:04X}", self.bank(), self.cpu())]
pub struct Address(pub u32);

impl Address {
    pub const fn new(bank: u8, cpu: u16) -> Self {
        Self((bank as u32) << 16 | cpu as u32)
    }

    pub const fn bank(self) -> u8 {
        (self.0 >> 16) as u8
    }

    pub const fn cpu(self) -> u16 {
        self.0 as u16
    }

    /// The offset in the program ROM.
    pub const fn offset(self) -> usize {
        self.bank() as usize * BANK_LEN + self.0 as usize % BANK_LEN
    }

    /// What a pointer stored in this bank points at.
    pub const fn with_cpu(self, cpu: u16) -> Self {
        Self::new(self.bank(), cpu)
    }
}

impl std::ops::Add<usize> for Address {
    type Output = Self;

    fn add(self, bytes: usize) -> Self {
        Self(self.0 + bytes as u32)
    }
}

/// A program ROM of at least [`ROM_LEN`] bytes.
#[derive(Clone, Copy)]
pub struct Rom<'a>(pub &'a [u8]);

impl<'a> Rom<'a> {
    /// From `at` to the end of the ROM.
    pub fn from(self, at: Address) -> &'a [u8] {
        self.0.get(at.offset()..).unwrap_or_default()
    }

    /// Up to `len` bytes; fewer only past the end of the ROM.
    pub fn bytes(self, at: Address, len: usize) -> &'a [u8] {
        let rest = self.from(at);
        &rest[..len.min(rest.len())]
    }

    pub fn byte(self, at: Address) -> u8 {
        self.0[at.offset()]
    }

    /// What entry `index` of a table of pointers leads to, in the table's own bank.
    pub fn follow(self, table: Address, index: usize) -> Address {
        table.with_cpu(u16::from_le_bytes([0, 1].map(|byte| self.byte(table + (2 * index + byte)))))
    }

    /// A record, or an array of them.
    pub fn read<T: Decode>(self, at: Address) -> Result<T> {
        decode(self.from(at)).with_context(|| format!("reading the table at {at}"))
    }

    /// Writes `new` from the first byte that differs from the ROM's to the last, so that a table
    /// is one edit, and an unchanged one is none.
    pub fn patch(
        self,
        edits: &mut Edits,
        at: Address,
        new: &[u8],
        owner: &'static str,
    ) -> Result<()> {
        let old = self.bytes(at, new.len());
        let mut changed = (0..new.len()).filter(|&index| old.get(index) != Some(&new[index]));
        let Some(first) = changed.next() else { return Ok(()) };
        let last = changed.next_back().unwrap_or(first);
        edits.write((at.offset() + first) as u64, &new[first..=last], owner)
    }

    /// [`Self::patch`] with a record, or an array of them.
    pub fn write(
        self,
        edits: &mut Edits,
        at: Address,
        value: &impl Encode,
        owner: &'static str,
    ) -> Result<()> {
        self.patch(edits, at, &encode(value)?, owner)
    }
}
