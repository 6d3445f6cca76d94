//! Walks field scripts instruction by instruction.
//!
//! Text and operands hold bytes that look like opcodes, so an instruction is only known to be one
//! when a walk from the start of its record reaches it.

use std::ops::Range;

/// The opcodes that the patcher gives a meaning to.
pub mod op {
    pub const TEXT: u8 = 0x1F;
    pub const STOP: u8 = 0x21;
    pub const JUMP: u8 = 0x26;
    pub const FIRST_MENU: u8 = 0x27;
    pub const LAST_MENU: u8 = 0x2A;
    pub const MUSIC: u8 = 0x35;
    pub const GIVE_ITEM: u8 = 0x39;
    pub const ADD_GOLD: u8 = 0x3A;
    pub const BATTLE: u8 = 0x3E;
    pub const CHANGE_SCENE: u8 = 0x3F;
    pub const START_RECORD: u8 = 0x44;
    pub const SCREEN: u8 = 0x49;
    pub const WAIT: u8 = 0x4A;
    /// Its first operand selects one of many commands.
    pub const COMMAND: u8 = 0x4C;
    /// Commands whose next byte is an item that is taken or looked for.
    pub const ITEM_COMMANDS: [u8; 3] = [0x52, 0xDC, 0xDE];
    pub const ADD_COINS: u8 = 0xE5;
    pub const BALLOON: u8 = 0xE1;
    /// In text: prints the name of the item in the next byte.
    pub const ITEM_NAME: u8 = 0xC2;
    /// Set on an opcode that is followed by the actor to run it on.
    pub const TARGETED: u8 = 0x80;
}

const LAST_TERMINATOR: u8 = 0x1E;
const MAX_SHOP_IDS: usize = 20;
const SHOP_TITLE_LEN: std::ops::RangeInclusive<usize> = 2..=18;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction<'a> {
    /// Where the opcode is.
    pub at: usize,
    /// Without the [`op::TARGETED`] bit.
    pub opcode: u8,
    pub targeted: bool,
    pub operands: &'a [u8],
}

impl Instruction<'_> {
    pub fn operands_at(&self) -> usize {
        self.at + 1 + usize::from(self.targeted)
    }

    pub fn end(&self) -> usize {
        self.operands_at() + self.operands.len()
    }

    pub fn is_menu(&self) -> bool {
        (op::FIRST_MENU..=op::LAST_MENU).contains(&self.opcode)
    }

    /// The formation row that this instruction fights.
    pub fn battle_row(&self) -> Option<u8> {
        match (self.opcode, self.operands) {
            (op::BATTLE, &[_, row]) => Some(row),
            _ => None,
        }
    }

    /// The item that this instruction takes from the party or looks for.
    pub fn wanted_item(&self) -> Option<u8> {
        match (self.opcode, self.operands) {
            (op::COMMAND, [command, item, ..]) if op::ITEM_COMMANDS.contains(command) => {
                Some(*item)
            }
            _ => None,
        }
    }
}

/// The instructions of `man[script]`, up to the first byte that is not one.
pub fn walk(man: &[u8], script: Range<usize>) -> impl Iterator<Item = Instruction<'_>> {
    let man = &man[..script.end];
    std::iter::successors(decode(man, script.start), |last| decode(man, last.end()))
}

/// The instruction at `at`, if one is there and ends inside `bytes`.
pub fn decode(bytes: &[u8], at: usize) -> Option<Instruction<'_>> {
    let lead = *bytes.get(at)?;
    let (opcode, targeted) = (lead & !op::TARGETED, lead & op::TARGETED != 0);
    let rest = bytes.get(at + 1 + usize::from(targeted)..)?;
    let operands = rest.get(..operand_len(opcode, targeted, rest)?)?;
    Some(Instruction { at, opcode, targeted, operands })
}

fn operand_len(opcode: u8, targeted: bool, rest: &[u8]) -> Option<usize> {
    let byte = |index: usize| rest.get(index).map(|&byte| usize::from(byte));
    Some(match opcode {
        op::TEXT if !targeted => text_len(rest) + 1,
        0x27 | 0x2A if !targeted => 4,
        0x28 if !targeted => 6,
        0x29 if !targeted => 8,
        0x21 | 0x24 | 0x25 | 0x48 => 0,
        0x22 | 0x2B..=0x33 | op::GIVE_ITEM | 0x3C | 0x3D | 0x44 | 0x50..=0x6F => 1,
        0x23 | 0x26 | 0x37 | 0x38 | 0x3B | 0x41 | 0x4A => 2,
        0x35 | op::ADD_GOLD | 0x47 | 0x4F | 0x70..=0x7F => 3,
        0x36 | 0x42 => 4,
        0x4D => 6,
        0x34 => *[6, 12, 1, 2].get(byte(0)? >> 4)?,
        op::BATTLE => match byte(0)? {
            0..100 | 0xFF => 2,
            _ => 5,
        },
        op::CHANGE_SCENE => 6 + byte(2)?,
        0x40 => 1 + byte(0)?,
        0x43 => match byte(0)? {
            0x08 | 0x0E => 1,
            0x0C => 4,
            0x0D | 0x0F => 5,
            0x00..=0x02 => 7,
            0x03..=0x06 | 0x09..=0x0B | 0x14 => 9,
            0x11 => 11,
            0x12 | 0x13 | 0x15 => 13,
            0x07 => 16,
            0x10 => 20,
            _ => return None,
        },
        0x45 => match byte(0)? >> 6 {
            0 => 4 + 2 * ((byte(0)? << 8 | byte(1)?) & 0x3FF).count_ones() as usize,
            1 => 19,
            2 => 1,
            _ => 3,
        },
        0x46 if byte(0)? == 0x24 => 5,
        0x46 => 2,
        op::SCREEN => match byte(0)? {
            0 => match ShopRecord::parse(rest) {
                Some(shop) => shop.title.end + 1,
                None => 4 + byte(1)? + text_len(rest.get(2 + byte(1)?..)?),
            },
            1 | 3 | 7 => 2,
            6 | 8 | 9 | 0x0C | 0x0D => 4,
            2 | 4 => 6,
            5 => 13,
            _ => return None,
        },
        0x4B => 2 + 4 * byte(0)?,
        op::COMMAND => command_len(rest)?,
        0x4E if matches!(byte(1)? >> 4, 0xA | 0xB) => 8,
        0x4E => 6,
        _ => return None,
    })
}

fn command_len(rest: &[u8]) -> Option<usize> {
    Some(match *rest.first()? {
        0x00..=0x0F | 0x20..=0x3F | 0xF0..=0xFF => 1,
        0x53 | 0x54 | 0x87 | 0x9F | 0xC0 | 0xC1 | 0xC3 | 0xC8 | 0xC9 | 0xCD => 1,
        0xD7 | 0xDA | 0xE9 | 0xEA | 0xEC | 0xEE => 1,
        0x52 | 0x80 | 0x82 | 0x84 | 0xC2 | 0xCE | 0xD2 | 0xD6 | 0xDD | 0xDF => 2,
        0xE0 | 0xE3 | 0xED => 2,
        0x50 | 0x89 | 0x8C | 0xC4..=0xC7 | 0xCF | 0xD1 | 0xD9 => 3,
        0x85 | 0x8B | 0x8E | 0x8F | 0xA0..=0xAF | 0xCA..=0xCC | 0xDC | 0xDE | 0xE5 | 0xEB => 4,
        0x40..=0x44 | 0x46..=0x4D | 0x51 | 0x70 | 0x71 | 0x88 | 0x8D => 5,
        0xD0 | 0xD4 | 0xD5 | 0xE2 => 5,
        0x14 | 0xE4 | 0xE6 => 7,
        0x10..=0x1F | 0x72..=0x7F | 0x83 | 0xE7 => 6,
        0x81 | 0x90..=0x92 | 0xD8 => 8,
        0xE8 => 9,
        0x45 | 0x8A => 10,
        0xDB => 12,
        0x60 | 0xD3 => 13,
        0x86 => 14,
        0x61 => 15,
        0x9E => 33,
        op::BALLOON => 2 + run_len(&rest[1..], is_token),
        _ => return None,
    })
}

fn is_token(byte: u8) -> bool {
    byte & 0xF0 == 0xC0
}

/// Whether `byte` takes the next byte of a line as its argument, which may be zero.
pub fn takes_argument(byte: u8) -> bool {
    is_token(byte) || byte == b'^' || byte == 0xFF
}

/// The length of the text that starts `bytes`, without its terminator.
pub fn text_len(bytes: &[u8]) -> usize {
    run_len(bytes, takes_argument)
}

#[inline]
fn run_len(bytes: &[u8], takes_argument: impl Fn(u8) -> bool) -> usize {
    let mut len = 0;
    // Plain letters are by far the most common, and the first test settles them.
    while let Some(&byte) = bytes.get(len) {
        if byte.wrapping_sub(LAST_TERMINATOR + 1) < 0xC0 - (LAST_TERMINATOR + 1) && byte != b'^' {
            len += 1;
        } else if byte <= LAST_TERMINATOR {
            return len;
        } else {
            len += 1 + usize::from(takes_argument(byte));
        }
    }
    bytes.len()
}

/// The operands of a shop instruction: `00`, a counted run of other bytes, counted ids, a title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShopRecord {
    pub ids: Range<usize>,
    pub title: Range<usize>,
}

impl ShopRecord {
    /// Judges by shape alone. The ranges count from the start of `operands`.
    pub fn parse(operands: &[u8]) -> Option<Self> {
        let &[0, skipped, ..] = operands else { return None };
        let count_at = 2 + usize::from(skipped);
        let ids = count_at + 1..count_at + 1 + usize::from(*operands.get(count_at)?);
        if !(1..=MAX_SHOP_IDS).contains(&ids.len()) || operands.get(ids.clone())?.contains(&0) {
            return None;
        }
        let after = &operands[ids.end..];
        let len = after
            .iter()
            .take(SHOP_TITLE_LEN.end() + 1)
            .position(|byte| !(b' '..=b'~').contains(byte))?;
        let is_title =
            SHOP_TITLE_LEN.contains(&len) && after[0].is_ascii_alphabetic() && after[len] == 0;
        is_title.then(|| Self { title: ids.end..ids.end + len, ids })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opcodes(script: &[u8]) -> Vec<u8> {
        walk(script, 0..script.len()).map(|instruction| instruction.opcode).collect()
    }

    #[test]
    fn text_hides_opcodes_and_zero_arguments() {
        assert_eq!(opcodes(b"\x1F\xC1\x00 has 99^\x00\x00\x39\x77\x21"), [0x1F, 0x39, 0x21]);
    }

    #[test]
    fn a_walk_crosses_menus_and_shops() {
        let script = b"\x27\x04\x00\x08\x00\x1FYes\x00\x49\x00\x00\x02\x39\x03Shop\x00\x21";
        assert_eq!(opcodes(script), [0x27, 0x1F, 0x49, 0x21]);
    }

    #[test]
    fn a_targeted_opcode_has_one_more_byte() {
        let give = decode(b"\xB9\x05\x77", 0).unwrap();
        assert_eq!(
            (give.opcode, give.targeted, give.operands, give.end()),
            (0x39, true, &[0x77][..], 3)
        );
    }

    #[test]
    fn a_walk_stops_at_an_unknown_or_cut_instruction() {
        assert_eq!(opcodes(b"\x24\x4C\xB0\x39\x77"), [0x24]);
        assert_eq!(opcodes(b"\x24\x1Fno end"), [0x24]);
        assert_eq!(opcodes(b"\x24\x3A\x01"), [0x24]);
    }
}
