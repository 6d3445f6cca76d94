//! No items in battle. The command ring's own refusal is turned on for all but the tutorial.

use anyhow::{Context, Result, bail};

use super::memory::{BATTLE, Code, words};
use crate::games::legaia::code_layout::{CODE_LAYOUT, Span};
use crate::games::legaia::layout::Address;
use crate::output::Edits;

/// An instruction with a 16-bit operand: it makes `target` from `source`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Immediate {
    pub opcode: u32,
    pub source: u32,
    pub target: u32,
    pub operand: u16,
}

pub const ANDI: u32 = 0x0C;
const XORI: u32 = 0x0E;
pub const LW: u32 = 0x23;
const LBU: u32 = 0x24;

impl Immediate {
    fn decode(word: u32) -> Self {
        let (source, target) = (word >> 21 & 31, word >> 16 & 31);
        Self { opcode: word >> 26, source, target, operand: word as u16 }
    }

    pub fn encode(self) -> [u8; 4] {
        let registers = self.source << 21 | self.target << 16;
        (self.opcode << 26 | registers | u32::from(self.operand)).to_le_bytes()
    }
}

impl Code<'_> {
    pub(super) fn write_item_ban(&self, edits: &mut Edits) -> Result<()> {
        let ban = &CODE_LAYOUT.item_ban;
        for &window in &ban.tests {
            let found = self.item_test(window);
            let [(load_at, load), (test_at, test)] =
                found.context("this disc cannot take --hardcore; use --ironman in its place")?;
            // Both variables lie within reach of the same base register.
            let load = Immediate { opcode: LBU, operand: ban.first_monster.0 as u16, ..load };
            let test = Immediate { opcode: XORI, operand: ban.sparring_partner, ..test };
            for (at, instruction) in [(load_at, load), (test_at, test)] {
                edits.write(self.edit_address(BATTLE, at)?, instruction.encode(), "hardcore")?;
            }
        }
        Ok(())
    }

    /// The only load of the tested word in `window`, and the mask that uses it up.
    pub(super) fn item_test(&self, window: Span) -> Result<[(Address, Immediate); 2]> {
        let ban = &CODE_LAYOUT.item_ban;
        let bytes = self.read(BATTLE, window.address, window.len as usize)?;
        let addresses = (window.address.0..).step_by(4).map(Address);
        let code: Vec<_> = addresses.zip(words(&bytes).map(Immediate::decode)).collect();
        let matching = |opcode, operand| -> Vec<_> {
            let all = code.iter().copied();
            all.filter(|(_, found)| (found.opcode, found.operand) == (opcode, operand)).collect()
        };
        match (&matching(LW, ban.tested.0 as u16)[..], &matching(ANDI, ban.bit)[..]) {
            (&[load], &[test])
                if load.0 < test.0 && [test.1.source, test.1.target] == [load.1.target; 2] =>
            {
                Ok([load, test])
            }
            _ => bail!("the code at {BATTLE}:{:08X} is not the test for items", window.address.0),
        }
    }
}
