//! The default code table (RFC 3284, 5.6) and the address caches (5.1).

use super::{Fault, Input, read_number};

const NEAR: usize = 4;
const SAME: usize = 3;

// Codes whose size follows in the instruction section. This copy has an absolute address.
pub(super) const RUN_CODE: u8 = 0;
pub(super) const ADD_CODE: u8 = 1;
pub(super) const COPY_CODE: u8 = 19;

#[derive(Clone, Copy)]
pub(super) enum Operation {
    Run,
    Add,
    /// With its address mode.
    Copy(u8),
}

/// The one or two instructions of a code, with their sizes. Size 0 means that it follows.
pub(super) fn of_code(code: u8) -> [Option<(Operation, u8)>; 2] {
    let pair = |add, mode, copy| [Some((Operation::Add, add)), Some((Operation::Copy(mode), copy))];
    match code {
        RUN_CODE => [Some((Operation::Run, 0)), None],
        ADD_CODE..COPY_CODE => [Some((Operation::Add, code - ADD_CODE)), None],
        COPY_CODE..163 => {
            let (mode, size) = ((code - COPY_CODE) / 16, (code - COPY_CODE) % 16);
            [Some((Operation::Copy(mode), if size == 0 { 0 } else { size + 3 })), None]
        }
        163..235 => pair((code - 163) % 12 / 3 + 1, (code - 163) / 12, (code - 163) % 3 + 4),
        235..247 => pair((code - 235) % 4 + 1, (code - 235) / 4 + 6, 4),
        247.. => [Some((Operation::Copy(code - 247), 4)), Some((Operation::Add, 1))],
    }
}

pub(super) struct Addresses<'a> {
    input: Input<'a>,
    near: [u64; NEAR],
    next: usize,
    same: [u64; SAME * 256],
}

impl<'a> Addresses<'a> {
    pub(super) fn new(input: Input<'a>) -> Self {
        Self { input, near: [0; NEAR], next: 0, same: [0; SAME * 256] }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.input.is_empty()
    }

    /// The next copy's address, which must lie before `here`.
    pub(super) fn read(&mut self, mode: u8, here: u64) -> Result<u64, Fault> {
        let address = match usize::from(mode) {
            0 => read_number(&mut self.input)?,
            1 => here.wrapping_sub(read_number(&mut self.input)?),
            mode if mode < 2 + NEAR => self.near[mode - 2] + read_number(&mut self.input)?,
            mode => self.same[(mode - 2 - NEAR) * 256 + usize::from(self.input.byte()?)],
        };
        self.near[self.next] = address;
        self.next = (self.next + 1) % NEAR;
        self.same[(address % (SAME * 256) as u64) as usize] = address;
        if address < here { Ok(address) } else { Err(Fault::Damaged) }
    }
}
