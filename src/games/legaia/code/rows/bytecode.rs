//! An assembler for the field-script instructions that modes use.

use anyhow::{Context, Result, ensure};

use crate::games::legaia::code_layout::Flag;
use crate::games::legaia::script::op;

/// The last operand of a [`op::MUSIC`] that picks the next battle's.
pub const FOR_BATTLE: u8 = 0x07;
const JOIN: u8 = 0x3C;
const COMPARE: u8 = 0x4E;
const SET_FLAG: u8 = 0x50;
const CLEAR_FLAG: u8 = 0x60;
const TEST_FLAG: u8 = 0x70;

// Under `op::COMMAND`.
const TINT: u8 = 0x12;
const HEAL: u8 = 0x82;
const SET_COUNTER: u8 = 0xCA;
const ADD_COUNTER: u8 = 0xCB;
const SUBTRACT_COUNTER: u8 = 0xCC;
const GAME_OVER: u8 = 0xEA;

const NO_TINT: u8 = 0x80;
const MAX_GOLD_STEP: u32 = 0x7F_FFFF;
/// A shop hides its last three ids, so these unsellable ones follow the stock.
const HIDDEN_STOCK: [u8; 3] = [1, 2, 3];
const SHOP_TITLE: &[u8] = b"Supplies\0";

#[derive(Clone, Copy, Debug)]
pub struct Label(usize);

/// One of the four halfwords that scripts can compare and print.
#[derive(Clone, Copy)]
pub struct Counter(pub u8);

#[derive(Clone, Copy)]
pub enum Quantity {
    Level { hero: u8 },
    Counter(Counter),
}

#[derive(Clone, Copy)]
pub enum Is {
    Below = 0,
    Above = 1,
}

/// Where a scene change leads.
#[derive(Clone, Copy)]
pub struct Door<'a> {
    pub number: u16,
    pub scene: &'a str,
    pub tile: [u8; 2],
    pub facing: u8,
}

#[derive(Default)]
pub struct Script {
    bytes: Vec<u8>,
    labels: Vec<Option<usize>>,
    jumps: Vec<(usize, Label)>,
}

impl Script {
    pub fn label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label.0] = Some(self.bytes.len());
    }

    pub fn is_placed(&self, label: Label) -> bool {
        self.labels[label.0].is_some()
    }

    /// A jump counts from its own field, and wraps.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        ensure!(
            i16::try_from(self.bytes.len()).is_ok(),
            "a scene's rows are too many for a script"
        );
        for (field, label) in self.jumps {
            let target = self.labels[label.0].context("a label was never placed")?;
            let distance = target.wrapping_sub(field) as u16;
            self.bytes[field..field + 2].copy_from_slice(&distance.to_le_bytes());
        }
        Ok(self.bytes)
    }

    fn put(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend(bytes);
        self
    }

    fn half(&mut self, value: u16) -> &mut Self {
        self.put(&value.to_le_bytes())
    }

    fn target(&mut self, label: Label) {
        self.jumps.push((self.bytes.len(), label));
        self.half(0);
    }

    fn flag(&mut self, opcode: u8, flag: Flag) -> &mut Self {
        let [high, low] = flag.0.to_be_bytes();
        self.put(&[opcode | high, low])
    }

    /// Repeats `body` for good, while the game carries out the instruction before it.
    fn idle(&mut self, body: &[u8]) {
        let again = self.label();
        self.place(again);
        self.put(body).jump(again);
    }

    pub fn jump(&mut self, to: Label) {
        self.put(&[op::JUMP]).target(to);
    }

    pub fn jump_if(&mut self, quantity: Quantity, is: Is, value: u16, to: Label) {
        let (hero, source) = match quantity {
            Quantity::Level { hero } => (hero, 2),
            Quantity::Counter(counter) => (0, 5 + counter.0),
        };
        self.put(&[COMPARE, hero, source << 4 | is as u8]).half(value).target(to);
    }

    pub fn jump_if_set(&mut self, flag: Flag, to: Label) {
        self.flag(TEST_FLAG, flag).target(to);
    }

    pub fn set_flag(&mut self, flag: Flag) {
        self.flag(SET_FLAG, flag);
    }

    pub fn clear_flag(&mut self, flag: Flag) {
        self.flag(CLEAR_FLAG, flag);
    }

    pub fn set_counter(&mut self, counter: Counter, value: u16) {
        self.put(&[op::COMMAND, SET_COUNTER, counter.0]).half(value);
    }

    pub fn add_to_counter(&mut self, counter: Counter, amount: i16) {
        let command = if amount < 0 { SUBTRACT_COUNTER } else { ADD_COUNTER };
        self.put(&[op::COMMAND, command, counter.0]).half(amount.unsigned_abs());
    }

    pub fn wait(&mut self, frames: u16) {
        self.put(&[op::WAIT]).half(frames);
    }

    /// Undoes a darkening that was meant for a cutscene.
    pub fn clear_tint(&mut self) {
        self.put(&[op::COMMAND, TINT, NO_TINT, NO_TINT, NO_TINT]).half(0);
    }

    /// `index` counts the records of all three partitions.
    pub fn start_record(&mut self, index: u8) {
        self.put(&[op::START_RECORD, index]);
    }

    pub fn join(&mut self, hero: u8) {
        self.put(&[JOIN, hero]);
    }

    pub fn heal(&mut self, hero: u8) {
        self.put(&[op::COMMAND, HEAL, hero]);
    }

    pub fn give(&mut self, item: u8) {
        self.put(&[op::GIVE_ITEM, item]);
    }

    /// The operand is signed, so a large purse takes two.
    pub fn pay(&mut self, gold: u32) {
        let first = gold.min(MAX_GOLD_STEP);
        for part in [first, (gold - first).min(MAX_GOLD_STEP)].into_iter().filter(|&part| part > 0)
        {
            self.put(&[op::ADD_GOLD]).put(&part.to_le_bytes()[..3]);
        }
    }

    pub fn shop(&mut self, stock: &[u8]) {
        let count = (stock.len() + HIDDEN_STOCK.len()) as u8;
        self.put(&[op::SCREEN, 0, 0, count]).put(stock).put(&HIDDEN_STOCK).put(SHOP_TITLE);
    }

    pub fn line(&mut self, text: &[u8]) {
        self.put(&[op::TEXT]).put(text).put(&[0]);
    }

    /// Two to four choices, straight after the line that asks.
    pub fn picker(&mut self, choices: &[(Vec<u8>, Label)]) {
        self.put(&[op::FIRST_MENU + choices.len() as u8 - 2]);
        choices.iter().for_each(|&(_, label)| self.target(label));
        choices.iter().for_each(|(text, _)| self.line(text));
    }

    /// The script ends here. The scene starts over when the battle is done.
    pub fn battle(&mut self, row: u8, music: u8) {
        self.put(&[op::MUSIC, music, 0, FOR_BATTLE, op::BATTLE, 0xFF, row]).park();
    }

    pub fn change_scene(&mut self, door: Door<'_>) {
        self.put(&[op::CHANGE_SCENE]).half(door.number).put(&[door.scene.len() as u8]);
        self.put(door.scene.as_bytes()).put(&door.tile).put(&[door.facing]).idle(&[]);
    }

    /// Goes to the title screen.
    pub fn game_over(&mut self) {
        self.put(&[op::COMMAND, GAME_OVER]).idle(&[]);
    }

    /// Ends the script and hands the pad back.
    pub fn park(&mut self) {
        self.idle(&[op::STOP]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assembled(write: impl FnOnce(&mut Script)) -> Vec<u8> {
        let mut script = Script::default();
        write(&mut script);
        script.finish().unwrap()
    }

    #[test]
    fn instructions_have_their_documented_bytes() {
        assert_eq!(assembled(Script::park), [0x21, 0x26, 0xFE, 0xFF]);
        assert_eq!(assembled(Script::game_over), [0x4C, 0xEA, 0x26, 0xFF, 0xFF]);
        assert_eq!(assembled(|script| script.pay(1500)), [0x3A, 0xDC, 0x05, 0x00]);
        assert_eq!(assembled(|script| script.set_flag(Flag(0x289))), [0x52, 0x89]);
    }

    #[test]
    fn a_large_purse_is_never_negative() {
        let bytes = assembled(|script| script.pay(9_999_999));
        assert_eq!(bytes, [0x3A, 0xFF, 0xFF, 0x7F, 0x3A, 0x80, 0x96, 0x18]);
    }
}
