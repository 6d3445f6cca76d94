//! A model of Legend of Legaia's field: scenes, their scripts, dialogue, and the way to battles.
//!
//! Setting a story flag calls the executable's routine in the interpreter, as the game does, so a
//! script drives the real hooks.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Console;
use super::instruction::{Act, Interpreter, counter, half, interpret, is_set, target};

pub mod address {
    pub const STATE: u32 = 0x8008_4140;
    pub const PLAY_CLOCK: u32 = STATE + 0x430;
    pub const GOLD: u32 = STATE + 0x45C;
    pub const FLAGS: u32 = STATE + 0x1618;
    pub const COUNTERS: u32 = 0x801C_6460;
    pub const NEW_HEROES: u32 = 0x8007_8C4C;
    pub const SET_FLAG: u32 = 0x8003_CE08;

    pub const fn hero(index: u8) -> u32 {
        STATE + 0x5C8 + 0x414 * index as u32
    }
}

const SURVIVE_WIPE: u16 = 0;
const WON_BATTLE: u16 = 1;
const MAX_INSTRUCTIONS: usize = 100_000;

/// What the game is waiting on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// A box of one to three lines.
    Say(Vec<String>),
    Menu {
        question: String,
        choices: Vec<String>,
    },
    /// The ids that the player sees.
    Shop(Vec<u8>),
    Battle {
        scene: String,
        row: u8,
        monsters: Vec<u8>,
        music: u8,
    },
    Title,
}

/// Each scene's number and unpacked MAN, by name.
pub type Scenes = BTreeMap<String, (u16, Vec<u8>)>;

/// A clone is a save state.
#[derive(Clone)]
pub struct Field {
    pub console: Console,
    /// Ours, unless a test brings another.
    pub interpreter: Rc<Interpreter>,
    pub party: Vec<u8>,
    /// What scripts have given, in order.
    pub gifts: Vec<u8>,
    scenes: Rc<Scenes>,
    scene: String,
    music: u8,
    pc: usize,
    /// Where each choice of the open menu leads.
    choices: Vec<usize>,
}

impl Field {
    pub fn new(console: Console, scenes: Scenes) -> Self {
        Self {
            console,
            interpreter: Rc::new(interpret),
            party: Vec::new(),
            gifts: Vec::new(),
            scenes: Rc::new(scenes),
            scene: String::new(),
            music: 0,
            pc: 0,
            choices: Vec::new(),
        }
    }

    pub fn new_game(&mut self) -> Prompt {
        let mut state = vec![0; 0x1A18];
        state[0x45C..][..2].copy_from_slice(&500u16.to_le_bytes());
        for hero in 0..3 {
            let row = self.console.ram.read(address::NEW_HEROES + 26 * u32::from(hero), 16);
            let (hp, mp, fighting) = (&row[..2], &row[2..4], &row[4..]);
            let stats = [hp, hp, mp, mp, &[100, 0, 0, 0], fighting, hp, mp, &[100, 0], fighting];
            let record = &mut state[(address::hero(hero) - address::STATE) as usize..];
            record[0x104..0x12E].copy_from_slice(&stats.concat());
            record[0x130] = 1;
        }
        self.continue_from(&state, "opdeene")
    }

    pub fn continue_from(&mut self, state: &[u8], scene: &str) -> Prompt {
        self.console.ram.write(address::STATE, state);
        (self.party, self.gifts) = (vec![0], Vec::new());
        self.enter(scene.to_owned());
        self.go_on()
    }

    pub fn choose(&mut self, choice: usize) -> Prompt {
        self.pc = self.choices[choice];
        self.go_on()
    }

    /// Ends the battle after `frames`. The scene loads again.
    pub fn end_battle(&mut self, won: bool, frames: u32) -> Prompt {
        self.pass(frames);
        if !won && !self.flag(SURVIVE_WIPE) {
            return Prompt::Title;
        }
        self.put_flag(SURVIVE_WIPE, false);
        if won {
            self.put_flag(WON_BATTLE, true);
        }
        self.enter(self.scene.clone());
        self.go_on()
    }

    /// Lets time go by.
    pub fn pass(&mut self, frames: u32) {
        let now = self.console.ram.word(address::PLAY_CLOCK) + frames;
        self.console.ram.write(address::PLAY_CLOCK, &now.to_le_bytes());
    }

    /// Closes the box or the shop, and runs to the next prompt.
    pub fn go_on(&mut self) -> Prompt {
        let scenes = self.scenes.clone();
        for _ in 0..MAX_INSTRUCTIONS {
            let man = &scenes[&self.scene].1;
            if man[self.pc] == 0x1F {
                return self.dialogue(&man[self.pc..]);
            }
            if let Some(prompt) = self.step(man) {
                return prompt;
            }
        }
        panic!("the script of {} never stops", self.scene)
    }

    /// Runs the entry script up to the scene's own part. It must start exactly one cutscene, and
    /// after it no door, tile or actor may start another.
    fn enter(&mut self, scene: String) {
        let scenes = self.scenes.clone();
        let man = &scenes[&scene].1;
        (self.scene, self.music) = (scene, 0);
        self.console.ram.write(address::COUNTERS, &[0x5A; 8]);
        let [objects, actors, events] = counts(man);
        let entry = record(man, objects);
        let mut at = entry + 1 + 2 * usize::from(man[entry]) + 4;
        assert!(matches!(man[at], 0x24 | 0x25), "the entry script would not run during the load");
        let mut started = Vec::new();
        at += 1;
        while !matches!(man[at], 0x24 | 0x25) {
            if man[at] == 0x44 {
                let index = usize::from(man[at + 1]);
                assert!(index >= objects + actors, "44 must name a cutscene");
                started.extend(self.admit(man, index));
            } else {
                self.pc = at;
                assert_eq!((self.step(man), self.pc), (None, at + 2));
            }
            at += 2;
        }
        assert_eq!(started.len(), 1, "scripts started in {}", self.scene);
        self.pc = started[0];
        let mut cutscenes = objects + actors..objects + actors + events;
        assert!(cutscenes.all(|index| self.admit(man, index).is_none()));
    }

    /// The first instruction of a cutscene, if its flags let it start.
    fn admit(&self, man: &[u8], index: usize) -> Option<usize> {
        let mut at = record(man, index);
        let [_, _, forbidden, required] = [2, 1, 2, 2].map(|width| {
            let list = &man[at + 1..][..width * usize::from(man[at])];
            at += 1 + list.len();
            list
        });
        let is_set = |flag: &[u8]| self.flag(half(flag, 0));
        (!forbidden.chunks(2).any(is_set) && required.chunks(2).all(is_set)).then_some(at)
    }

    fn flag(&self, flag: u16) -> bool {
        is_set(&self.console.ram, flag)
    }

    fn put_flag(&mut self, flag: u16, on: bool) {
        let (at, bit) = (address::FLAGS + u32::from(flag / 8), 0x80 >> (flag % 8));
        let others = self.console.ram.byte(at) & !bit;
        self.console.ram.write(at, &[if on { others | bit } else { others }]);
    }

    /// The sample disc has only the routine's first words, so the model does the rest of it.
    fn set_flag(&mut self, flag: u16) {
        let mut cpu = Console::calling(address::SET_FLAG, flag.into(), 0);
        if self.console.run(&mut cpu, &[Console::CALLER, address::SET_FLAG + 16]) != Console::CALLER
        {
            let [a0, a1, ra] = [4, 5, 31].map(|register| cpu.regs[register]);
            assert_eq!([a0, a1, ra], [flag.into(), address::STATE + a0 / 8, Console::CALLER]);
            self.put_flag(flag, true);
        }
    }

    fn set_counter(&mut self, index: u8, value: i16) {
        assert!(index < 4, "only four counters are known");
        self.console.ram.write(address::COUNTERS + 2 * u32::from(index), &value.to_le_bytes());
    }

    /// Runs one instruction. It may leave the game waiting.
    fn step(&mut self, man: &[u8]) -> Option<Prompt> {
        let at = self.pc;
        let (act, next) = (self.interpreter)(&self.console.ram, man, at);
        self.pc = next;
        let ram = &mut self.console.ram;
        match act? {
            Act::BattleMusic(music) => self.music = music,
            Act::Give(item) => self.gifts.push(item),
            Act::Pay(gold) => {
                let gold = (ram.word(address::GOLD) as i32 + gold).clamp(0, 9_999_999);
                ram.write(address::GOLD, &gold.to_le_bytes());
            }
            Act::Join(hero) if self.party.contains(&hero) => {}
            Act::Join(hero) => self.party.push(hero),
            Act::Fight { row } => return Some(self.battle(row)),
            Act::Enter(scene) => {
                assert_eq!(half(man, at + 1), self.scenes[&scene].0, "the number of {scene}");
                self.enter(scene);
            }
            Act::Shop(ids) => return Some(Prompt::Shop(ids[..ids.len() - 3].to_vec())),
            Act::Wait(frames) => self.pass(frames.into()),
            Act::Heal(hero) => {
                for pool in [0x104, 0x108].map(|offset| address::hero(hero) + offset) {
                    ram.write(pool + 2, &ram.half(pool).to_le_bytes());
                }
            }
            Act::SetCounter(index, value) => self.set_counter(index, value),
            Act::AddToCounter(index, amount) => {
                let sum = counter(ram, index).wrapping_add(amount);
                self.set_counter(index, sum);
            }
            Act::SetFlag(flag) => self.set_flag(flag),
            Act::ClearFlag(flag) => self.put_flag(flag, false),
            Act::GameOver => return Some(Prompt::Title),
        }
        None
    }

    fn battle(&self, row: u8) -> Prompt {
        let man = &self.scenes[&self.scene].1;
        let section = base(man) + three_bytes(man, 0x28) + 3;
        assert!(row < man[section + 3], "{} has no row {row}", self.scene);
        let seats = &man[section + 4 + 8 * usize::from(row) + 3..];
        let monsters = seats[1..][..seats[0].into()].to_vec();
        Prompt::Battle { scene: self.scene.clone(), row, monsters, music: self.music }
    }

    fn dialogue(&mut self, code: &[u8]) -> Prompt {
        let (mut at, mut lines) = (0, Vec::new());
        while code[at] == 0x1F {
            lines.push(self.line(code, &mut at));
        }
        assert!(lines.len() <= 3, "a box holds three lines: {lines:?}");
        let opener @ 0x27..=0x29 = code[at] else {
            self.pc += at;
            return Prompt::Say(lines);
        };
        let count = usize::from(opener - 0x25);
        let fields = (0..count).map(|choice| at + 1 + 2 * choice);
        self.choices = fields.map(|field| self.pc + target(code, field)).collect();
        at += 1 + 2 * count;
        let choices = (0..count).map(|_| self.line(code, &mut at)).collect();
        self.pc += at;
        Prompt::Menu { question: lines.join("\n"), choices }
    }

    fn line(&self, code: &[u8], at: &mut usize) -> String {
        assert_eq!(code[*at], 0x1F, "a line must start here");
        let mut line = String::new();
        *at += 1;
        loop {
            *at += 1;
            match code[*at - 1..] {
                [0, ..] => break,
                [0xCE, token @ 0x0B..=0x0E, ..] => {
                    line += &counter(&self.console.ram, token - 0x0B).to_string()
                }
                [letter @ b' '..=b'~', ..] if !b"^|".contains(&letter) => line.push(letter.into()),
                _ => panic!("{:02X} in the line {line:?}", code[*at - 1]),
            }
            *at += usize::from(code[*at - 1] >= 0xC0);
        }
        assert!(line.trim_end().len() <= 32, "{line:?} is too wide for the box");
        line
    }
}

fn three_bytes(bytes: &[u8], at: usize) -> usize {
    usize::from(half(bytes, at)) | usize::from(bytes[at + 2]) << 16
}

fn counts(man: &[u8]) -> [usize; 3] {
    [0x22, 0x24, 0x26].map(|at| half(man, at).into())
}

fn base(man: &[u8]) -> usize {
    0x2B + 3 * counts(man).iter().sum::<usize>()
}

fn record(man: &[u8], index: usize) -> usize {
    base(man) + three_bytes(man, 0x2B + 3 * index)
}
