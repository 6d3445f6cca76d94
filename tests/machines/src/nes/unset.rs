//! Finds the instructions that read RAM which nothing has written since the machine started.

use std::collections::BTreeSet;

use super::{BATTERY_LEN, BATTERY_START, board::RAM_LEN, cpu::Bus};

const RAM_END: usize = BATTERY_START as usize + BATTERY_LEN;

/// An instruction that read a byte of RAM before anything had set it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnsetRead {
    pub bank: u8,
    pub pc: u16,
    pub address: u16,
}

#[derive(Clone)]
pub(super) struct Watch {
    set: Vec<bool>,
    pub reads: BTreeSet<UnsetRead>,
}

impl Watch {
    pub fn new() -> Self {
        let mut watch = Self { set: vec![true; RAM_END], reads: BTreeSet::new() };
        watch.forget_writes();
        watch
    }

    /// After Reset too: what the last game left behind is as good as random.
    pub fn forget_writes(&mut self) {
        self.set[..RAM_LEN].fill(false);
        self.set[BATTERY_START.into()..].fill(false);
    }

    /// An interrupt pushes three bytes.
    pub fn note_interrupt(&mut self, sp: u8) {
        for depth in 0..3 {
            self.set[0x100 + usize::from(sp.wrapping_sub(depth))] = true;
        }
    }
}

/// The bus as the instruction at `bank:pc` uses it.
pub(super) struct Watched<'a, B> {
    pub bus: &'a mut B,
    pub watch: &'a mut Watch,
    pub bank: u8,
    pub pc: u16,
}

impl<B: Bus> Bus for Watched<'_, B> {
    fn read(&mut self, address: u16) -> u8 {
        if self.watch.set.get(usize::from(address)) == Some(&false) {
            self.watch.reads.insert(UnsetRead { bank: self.bank, pc: self.pc, address });
        }
        self.bus.read(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        if let Some(set) = self.watch.set.get_mut(usize::from(address)) {
            *set = true;
        }
        self.bus.write(address, value);
    }
}
