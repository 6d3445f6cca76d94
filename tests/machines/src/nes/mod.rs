//! Two NES machines behind one interface.
//!
//! [`Fast`] runs the CPU alone and is what sweeps use. [`Console`] is the tetanes emulator, with
//! real video timing, and is the judge of what a player would see.

mod board;
mod console;
mod cpu;
mod fast;
mod fill;
mod picture;
mod unset;
mod video;

use std::{error::Error, fmt, ops::BitOr};

pub use console::Console;
pub use cpu::Registers;
pub use fast::Fast;
pub use fill::{Fill, PowerOn};
pub use picture::Picture;
pub use unset::UnsetRead;

/// Where battery RAM starts in the CPU's address space.
pub const BATTERY_START: u16 = 0x6000;
/// Bytes of battery RAM.
pub const BATTERY_LEN: usize = 0x2000;

const HEADER_LEN: usize = 16;
const BANK_LEN: usize = 0x4000;

/// The buttons held on the first pad, in the order that the pad reports them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad(pub u8);

impl Pad {
    pub const NONE: Self = Self(0);
    pub const A: Self = Self(1);
    pub const B: Self = Self(1 << 1);
    pub const SELECT: Self = Self(1 << 2);
    pub const START: Self = Self(1 << 3);
    pub const UP: Self = Self(1 << 4);
    pub const DOWN: Self = Self(1 << 5);
    pub const LEFT: Self = Self(1 << 6);
    pub const RIGHT: Self = Self(1 << 7);
}

impl BitOr for Pad {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The game stopped making progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Freeze {
    /// A `BRK` or an undocumented opcode: the CPU ran into data.
    BadOpcode { bank: u8, pc: u16, opcode: u8 },
    /// The CPU stopped waiting for frames.
    Spinning { bank: u8, pc: u16 },
    /// Frames went by, but what was waited for did not happen.
    Timeout { waiting_for: String, frames: u64 },
    /// tetanes gave up.
    Emulator(String),
}

impl fmt::Display for Freeze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadOpcode { bank, pc, opcode } => {
                write!(f, "opcode {opcode:02X} at {bank:02X}:{pc:04X}")
            }
            Self::Spinning { bank, pc } => write!(f, "endless loop at {bank:02X}:{pc:04X}"),
            Self::Timeout { waiting_for, frames } => {
                write!(f, "waited {frames} frames for {waiting_for}")
            }
            Self::Emulator(message) => f.write_str(message),
        }
    }
}

impl Error for Freeze {}

/// The result of running a machine.
pub type Run<T = ()> = Result<T, Freeze>;

/// A NES with an MMC1 cartridge in it.
pub trait Nes {
    /// Runs one frame with `pad` held.
    fn frame(&mut self, pad: Pad) -> Run;
    /// Frames run so far, across power cycles.
    fn frames(&self) -> u64;
    /// A byte of work RAM (below `$0800`) or battery RAM (`$6000` to `$7FFF`).
    fn peek(&self, address: u16) -> u8;
    /// Writes a byte of work RAM or battery RAM.
    fn poke(&mut self, address: u16, value: u8);
    /// The cartridge's ROM, without its header.
    fn prg(&self) -> &[u8];
    /// Cuts the power and restores it. Only battery RAM survives; work RAM gets its [`Fill`].
    fn power_cycle(&mut self);
    /// Presses Reset. Work RAM survives too.
    fn reset(&mut self);
    /// What is on the screen.
    fn picture(&mut self) -> Picture;

    /// A little-endian number of `len` bytes.
    fn peek_number(&self, address: u16, len: u16) -> u32 {
        (0..len).fold(0, |number, i| number | u32::from(self.peek(address + i)) << (8 * i))
    }

    /// A little-endian word.
    fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address + 1)])
    }

    fn peek_bytes(&self, address: u16, len: usize) -> Vec<u8> {
        (address..).take(len).map(|at| self.peek(at)).collect()
    }

    fn poke_bytes(&mut self, address: u16, bytes: &[u8]) {
        for (at, &byte) in (address..).zip(bytes) {
            self.poke(at, byte);
        }
    }

    /// A byte of ROM by bank and CPU address.
    fn rom(&self, bank: u8, address: u16) -> u8 {
        self.prg()[prg_offset(bank, address)]
    }

    /// Battery RAM, as an emulator's `.sav` file holds it.
    fn battery(&self) -> Vec<u8> {
        self.peek_bytes(BATTERY_START, BATTERY_LEN)
    }

    fn set_battery(&mut self, save: &[u8]) {
        self.poke_bytes(BATTERY_START, save);
    }

    fn hold(&mut self, pad: Pad, frames: u32) -> Run {
        (0..frames).try_for_each(|_| self.frame(pad))
    }

    fn wait(&mut self, frames: u32) -> Run {
        self.hold(Pad::NONE, frames)
    }

    /// Presses and releases, slowly enough for any menu to see both.
    fn tap(&mut self, pad: Pad) -> Run {
        self.hold(pad, 4)?;
        self.wait(12)
    }

    /// Waits, with nothing pressed, until `done` holds. `what` names it in the error.
    fn wait_until(&mut self, what: &str, limit: u64, mut done: impl FnMut(&Self) -> bool) -> Run {
        let deadline = self.frames() + limit;
        while !done(self) {
            if self.frames() >= deadline {
                return Err(Freeze::Timeout { waiting_for: what.to_owned(), frames: limit });
            }
            self.frame(Pad::NONE)?;
        }
        Ok(())
    }
}

fn prg_offset(bank: u8, address: u16) -> usize {
    usize::from(bank) * BANK_LEN + usize::from(address) % BANK_LEN
}

/// The ROM in a file that may or may not have an iNES header.
fn without_header(file: &[u8]) -> &[u8] {
    if file.starts_with(b"NES\x1A") { &file[HEADER_LEN..] } else { file }
}
