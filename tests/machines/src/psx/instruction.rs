//! What each field-script instruction means, for those that modes use. It is written from the public
//! description of the format, and shares no code with the patcher.

use super::{Ram, address};

/// What an instruction asks of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    BattleMusic(u8),
    Give(u8),
    Pay(i32),
    Join(u8),
    Fight {
        row: u8,
    },
    Enter(String),
    /// With the three hidden ids.
    Shop(Vec<u8>),
    Wait(u16),
    Heal(u8),
    SetCounter(u8, i16),
    AddToCounter(u8, i16),
    SetFlag(u16),
    ClearFlag(u16),
    GameOver,
}

/// Carries out the instruction at an offset of a script file, short of its act. Gives that act, and
/// the offset of the instruction to run next.
pub type Interpreter = dyn Fn(&Ram, &[u8], usize) -> (Option<Act>, usize);

pub(super) fn is_set(ram: &Ram, flag: u16) -> bool {
    ram.byte(address::FLAGS + u32::from(flag / 8)) & 0x80 >> (flag % 8) != 0
}

pub(super) fn counter(ram: &Ram, index: u8) -> i16 {
    assert!(index < 4, "only four counters are known");
    ram.half(address::COUNTERS + 2 * u32::from(index)) as i16
}

pub(super) fn half(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

/// Where the jump whose distance is at `field` leads.
pub(super) fn target(bytes: &[u8], field: usize) -> usize {
    let target = field.checked_add_signed((half(bytes, field) as i16).into());
    target.expect("a jump stays in the script")
}

/// Our own [`Interpreter`]. Anything that it does not know is a panic.
pub(super) fn interpret(ram: &Ram, man: &[u8], pc: usize) -> (Option<Act>, usize) {
    let code = &man[pc..];
    let flag = || u16::from_be_bytes([code[0] & 0x0F, code[1]]);
    let branch =
        |taken, field| (None, if taken { target(man, pc + field) } else { pc + field + 2 });
    let (act, len) = match *code {
        [0x26, ..] => return branch(true, 1),
        [0x35, music, 0, 7, ..] => (Act::BattleMusic(music), 4),
        [0x39, item, ..] => (Act::Give(item), 2),
        [0x3A, low, middle, high, ..] => {
            (Act::Pay(i32::from_le_bytes([0, low, middle, high]) >> 8), 4)
        }
        [0x3C, hero, ..] => (Act::Join(hero), 2),
        [0x3E, 0xFF, row, ..] => (Act::Fight { row }, 3),
        [0x3F, _, _, len, ref rest @ ..] => {
            let scene = String::from_utf8(rest[..len.into()].to_vec()).unwrap();
            (Act::Enter(scene), 7 + usize::from(len))
        }
        [0x49, 0, 0, count, ref rest @ ..] => {
            let (ids, title) = rest.split_at(count.into());
            let title = title.iter().position(|&byte| byte == 0).unwrap();
            (Act::Shop(ids.to_vec()), 4 + ids.len() + title + 1)
        }
        [0x4A, ..] => (Act::Wait(half(code, 1)), 3),
        [0x4C, 0x12, 0x80, 0x80, 0x80, ..] => return (None, pc + 7),
        [0x4C, 0x82, hero, ..] => (Act::Heal(hero), 3),
        [0x4C, 0xCA, index, ..] => (Act::SetCounter(index, half(code, 3) as i16), 5),
        [0x4C, 0xCB, index, ..] => (Act::AddToCounter(index, half(code, 3) as i16), 5),
        [0x4C, 0xCC, index, ..] => (Act::AddToCounter(index, -(half(code, 3) as i16)), 5),
        [0x4C, 0xEA, ..] => (Act::GameOver, 2),
        [0x4E, hero, mode, ..] => {
            let value: i32 = match mode >> 4 {
                2 => ram.byte(address::hero(hero) + 0x130).into(),
                source => counter(ram, source - 5).into(),
            };
            let limit = half(code, 3).into();
            return branch([value < limit, value > limit][usize::from(mode & 0x0F)], 5);
        }
        [0x50..=0x5F, ..] => (Act::SetFlag(flag()), 2),
        [0x60..=0x6F, ..] => (Act::ClearFlag(flag()), 2),
        [0x70..=0x7F, ..] => return branch(is_set(ram, flag()), 2),
        _ => panic!("{:02X?} at {pc:X} is not modelled", &code[..4]),
    };
    (Some(act), pc + len)
}
