//! Script records for the sample's scenes.

use super::invent::Dice;
use crate::games::legaia::man::Partition;
use crate::games::legaia::script::op;

const ENTRY_MARKER: u8 = 0x25;
const NEXT_PAGE: u8 = 0x24;
const SET_FLAG: u8 = 0x52;
const TEST_FLAG: u8 = 0x72;
const MOVE_ACTOR: u8 = 0x51;
const HERO_NAME: u8 = 0xC1;
/// Not an instruction: a walk ends here.
const UNKNOWN: u8 = 0x05;

/// One record, built instruction by instruction.
pub struct SampleScript<'a> {
    bytes: Vec<u8>,
    dice: &'a mut Dice,
}

impl<'a> SampleScript<'a> {
    pub fn new(partition: Partition, dice: &'a mut Dice) -> Self {
        let letters = dice.byte(2, 5);
        let mut bytes = vec![letters];
        bytes.extend((0..letters).flat_map(|_| [0x82, dice.byte(0xA0, 0xB8)]));
        match partition {
            Partition::Objects => bytes.push(0),
            // A position that looks like a give is only a position.
            Partition::Actors => {
                bytes.extend([dice.byte(1, 20), 0, op::GIVE_ITEM, dice.byte(0x77, 0x7F)])
            }
            Partition::Events => bytes.extend([0, 1, dice.byte(0, 255), 2, 0]),
        }
        Self { bytes, dice }.op(&[ENTRY_MARKER])
    }

    pub fn op(mut self, bytes: &[u8]) -> Self {
        self.bytes.extend(bytes);
        self
    }

    pub fn text(self, parts: &[&[u8]]) -> Self {
        self.op(&[op::TEXT]).op(&parts.concat()).op(&[0])
    }

    /// Dialogue with some stage business between its boxes, about `len` bytes of it.
    pub fn chatter(mut self, len: usize) -> Self {
        let end = self.bytes.len() + len;
        while self.bytes.len() < end {
            for _ in 0..self.dice.between(1, 3) {
                let line = self.dice.line();
                // A hero's name has a zero for its argument, and a 9 is the opcode of a give.
                let lead: &[u8] =
                    if self.dice.one_in(8) { &[HERO_NAME, 0, b',', b' ', b'9', b'w'] } else { &[] };
                self = self.text(&[lead, line.as_bytes()]);
            }
            let (x, z, flag) =
                (self.dice.byte(20, 100), self.dice.byte(20, 100), self.dice.byte(0, 255));
            self = match self.dice.between(0, 4) {
                0 => self.op(&[op::WAIT, x / 10 * 10, 0]),
                1 => self.op(&[op::COMMAND, MOVE_ACTOR, x, z, 0, 2]),
                2 => self.op(&[TEST_FLAG, flag, 2, 0]),
                3 => self.op(&[SET_FLAG, flag]),
                _ => self.op(&[NEXT_PAGE]),
            };
        }
        self
    }

    pub fn announce(self, item: u8) -> Self {
        self.text(&[&[HERO_NAME, 0], b" finds one ", &[op::ITEM_NAME, item], b"!"])
    }

    pub fn give(self, item: u8) -> Self {
        self.op(&[op::GIVE_ITEM, item])
    }

    pub fn chest(self, item: u8) -> Self {
        let flag = self.dice.byte(0, 255);
        self.op(&[TEST_FLAG, flag, 2, 0, op::WAIT, 10, 0])
            .announce(item)
            .give(item)
            .op(&[SET_FLAG, flag])
    }

    pub fn take(self, item: u8) -> Self {
        self.op(&[op::COMMAND, op::ITEM_COMMANDS[0], item])
    }

    pub fn look_for(self, item: u8) -> Self {
        self.op(&[op::COMMAND, op::ITEM_COMMANDS[1], item, 2, 0])
    }

    pub fn charge(self, gold: i32) -> Self {
        self.op(&[op::ADD_GOLD]).op(&(-gold).to_le_bytes()[..3])
    }

    /// A yes-or-no choice whose answers both lead to the next instruction.
    pub fn menu(self) -> Self {
        self.text(&[b"Well?"]).op(&[op::FIRST_MENU, 13, 0, 11, 0]).text(&[b"Yes"]).text(&[b"No"])
    }

    pub fn shop(self, ids: &[u8], title: &str) -> Self {
        self.menu().op(&[op::SCREEN, 0, 0, ids.len() as u8]).op(ids).op(title.as_bytes()).op(&[0])
    }

    pub fn battle(self, row: u8) -> Self {
        self.op(&[op::MUSIC, 2, 0, 7, op::BATTLE, 0xFF, row])
    }

    pub fn field_music(self) -> Self {
        self.op(&[op::MUSIC]).op(&2010u16.to_le_bytes()).op(&[1])
    }

    pub fn start_record(self, index: usize) -> Self {
        self.op(&[op::START_RECORD, index as u8])
    }

    pub fn door(self, name: &str, number: u16) -> Self {
        let place = [self.dice.byte(10, 100), self.dice.byte(10, 100), self.dice.byte(0, 7)];
        self.op(&[op::CHANGE_SCENE])
            .op(&number.to_le_bytes())
            .op(&[name.len() as u8])
            .op(name.as_bytes())
            .op(&place)
    }

    pub fn unreadable(self) -> Self {
        self.op(&[UNKNOWN])
    }

    /// Parks the record, as finished scripts do.
    pub fn end(self) -> Vec<u8> {
        self.op(&[op::STOP, op::JUMP]).op(&(-2i16).to_le_bytes()).bytes
    }
}
