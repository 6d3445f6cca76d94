//! The console's 2 MiB of RAM, which remembers what the CPU stored to.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Fault;

const BASE: u32 = 0x8000_0000;
const SIZE: u32 = 2 << 20;
/// The processor's own kilobyte, which is kept after the rest.
const SCRATCHPAD: Range<u32> = 0x1F80_0000..0x1F80_0400;

#[derive(Clone)]
pub struct Ram {
    bytes: Vec<u8>,
    /// Every address outside the stack that an instruction has written.
    pub stored: BTreeSet<u32>,
}

impl Default for Ram {
    fn default() -> Self {
        Self { bytes: vec![0; SIZE as usize + SCRATCHPAD.len()], stored: BTreeSet::new() }
    }
}

impl Ram {
    pub const STACK: Range<u32> = 0x801F_F600..0x801F_FF00;

    pub fn read(&self, address: u32, len: usize) -> &[u8] {
        &self.bytes[index(address)..][..len]
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        self.bytes[index(address)..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn byte(&self, address: u32) -> u8 {
        self.read(address, 1)[0]
    }

    pub fn half(&self, address: u32) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address + 1)])
    }

    pub fn word(&self, address: u32) -> u32 {
        u32::from(self.half(address)) | u32::from(self.half(address + 2)) << 16
    }

    pub fn string(&self, address: u32) -> String {
        (address..).map(|at| char::from(self.byte(at))).take_while(|&c| c != '\0').collect()
    }

    pub(super) fn load(&self, address: u32, width: u32) -> Result<u32, Fault> {
        check(address, width)?;
        let bytes = self.read(address, width as usize);
        Ok(bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte)))
    }

    pub(super) fn store(&mut self, address: u32, width: u32, value: u32) -> Result<(), Fault> {
        check(address, width)?;
        self.write(address, &value.to_le_bytes()[..width as usize]);
        if !Self::STACK.contains(&address) {
            self.stored.extend(address..address + width);
        }
        Ok(())
    }
}

fn check(address: u32, width: u32) -> Result<(), Fault> {
    let is_good = address.is_multiple_of(width)
        && ((BASE..BASE + SIZE).contains(&address) || SCRATCHPAD.contains(&address));
    is_good.then_some(()).ok_or(Fault::BadAddress(address))
}

fn index(address: u32) -> usize {
    let is_scratch = SCRATCHPAD.contains(&address);
    (if is_scratch { address - SCRATCHPAD.start + SIZE } else { address - BASE }) as usize
}
