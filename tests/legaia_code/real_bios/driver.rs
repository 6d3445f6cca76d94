//! A disc of our own that calls a patched sample's hooks as the game would, and an emulator run of it.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use machines::psx::reg::{A0, S0, S1, SP, T0, T1, V0};
use machines::psx::{Card, Ram};
use rgpatch::image::{Content, DiscBuilder};

use crate::support::{Folder, path_from};

/// The disc loads this much of RAM: the executable, the state, then the driver and its data.
const LOADED: std::ops::Range<u32> = 0x8001_0000..0x8009_4000;
const CODE: u32 = 0x8008_7000;
const DATA: u32 = 0x8008_E000;
/// Words that the driver notes down. It writes them to the second card when it has finished.
const REPORT: u32 = DATA - 0x80;
const LAST_WORD: u32 = 0x600D_F00D;
const COUNTDOWN: u32 = REPORT - 4;
const STACK: u32 = 0x801F_FF00;

const BIOS_A: u32 = 0xA0;
const BIOS_B: u32 = 0xB0;
const T2: usize = 10;
const S7: usize = 23;
const LUI: u32 = 0x0F;
const ORI: u32 = 0x0D;
const ADDIU: u32 = 0x09;
const BNE: u32 = 0x05;
const LW: u32 = 0x23;
const SW: u32 = 0x2B;
const STAY: [u32; 2] = [0x1000_FFFF, 0];
const RETURN: [u32; 2] = [0x03E0_0008, 0];
const JUMP_TO_S7: [u32; 2] = [0x02E0_0008, 0];
const JUMP_TO_T2: [u32; 2] = [0x0140_0008, 0];
const CALL_T2: [u32; 2] = [0x0140_F809, 0];

#[derive(Clone, Copy)]
pub enum Argument {
    Number(u32),
    /// What [`Driver::keep`] put in a register.
    Kept(usize),
}
use Argument::{Kept, Number};

pub const FILE: usize = S0;
pub const EVENT: usize = S1;

fn instruction(opcode: u32, source: usize, target: usize, operand: u32) -> u32 {
    opcode << 26 | (source as u32) << 21 | (target as u32) << 16 | operand & 0xFFFF
}

fn set(register: usize, value: u32) -> [u32; 2] {
    [instruction(LUI, 0, register, value >> 16), instruction(ORI, register, register, value)]
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub struct Driver {
    pub ram: Ram,
    code: Vec<u32>,
    next_data: u32,
    notes: u32,
}

impl Driver {
    pub fn new(ram: Ram) -> Self {
        let mut driver = Self { ram, code: Vec::new(), next_data: DATA, notes: 0 };
        driver.start_cards();
        driver
    }

    /// Starts the BIOS's card driver, as the game does at boot.
    fn start_cards(&mut self) -> &mut Self {
        self.bios(0x4A, &[Number(0)]).bios(0x4B, &[]).call_table(BIOS_A, 0x70, &[])
    }

    pub fn data(&mut self, bytes: &[u8]) -> u32 {
        let address = self.next_data;
        self.ram.write(address, bytes);
        self.next_data += (bytes.len() as u32 + 1).next_multiple_of(4);
        assert!(self.next_data <= LOADED.end);
        address
    }

    /// Copies bytes to their place, which may be that of code.
    pub fn put(&mut self, address: u32, bytes: &[u8]) -> &mut Self {
        let arguments = [address, self.data(bytes), bytes.len() as u32].map(Number);
        self.call_table(BIOS_A, 0x2A, &arguments).call_table(BIOS_A, 0x44, &[])
    }

    /// Stands in for a routine of the game, and keeps its first argument in the word at `log`.
    pub fn stub(&mut self, routine: u32, log: u32) -> &mut Self {
        let store = [instruction(SW, T0, A0, 0)];
        self.put(routine, &bytes(&[&set(T0, log)[..], &store, &RETURN].concat()))
    }

    /// Makes the call instruction at `site` come back to the driver.
    pub fn end_after(&mut self, site: u32) -> &mut Self {
        self.put(site + 4, &bytes(&[&[0][..], &JUMP_TO_S7].concat()))
    }

    pub fn call(&mut self, address: u32, arguments: &[Argument]) -> &mut Self {
        for (register, argument) in (A0..).zip(arguments) {
            match *argument {
                Number(value) => self.code.extend(set(register, value)),
                Kept(kept) => self.code.push(instruction(ORI, kept, register, 0)),
            }
        }
        let after = CODE + 4 * (self.code.len() as u32 + 6);
        self.code.extend([set(S7, after), set(T2, address), CALL_T2].concat());
        self
    }

    pub fn bios(&mut self, number: u32, arguments: &[Argument]) -> &mut Self {
        self.call_table(BIOS_B, number, arguments)
    }

    fn call_table(&mut self, table: u32, number: u32, arguments: &[Argument]) -> &mut Self {
        self.code.extend(set(T1, number));
        self.call(table, arguments)
    }

    /// Keeps the last call's result.
    pub fn keep(&mut self, register: usize) -> &mut Self {
        self.code.push(instruction(ORI, V0, register, 0));
        self
    }

    /// Adds the word at `address` to the report.
    pub fn note(&mut self, address: u32) -> &mut Self {
        self.code.extend(set(T0, address));
        self.code.push(instruction(LW, T0, T1, 0));
        self.code.extend(set(T0, REPORT + 4 * self.notes));
        self.code.push(instruction(SW, T0, T1, 0));
        self.notes += 1;
        self
    }

    /// Does `steps` until a card has answered `answers` times. The interrupt then never returns to
    /// them, which leaves the card as a power cut would.
    pub fn cut_short(&mut self, answers: u32, steps: impl FnOnce(&mut Self)) -> &mut Self {
        let handler = self.data(&[0; 52]);
        self.put(COUNTDOWN, &answers.to_le_bytes());
        self.bios(0x08, &[0xF000_0011, 4, 0x1000, handler].map(Number)).keep(EVENT);
        self.bios(0x0C, &[Kept(EVENT)]);
        steps(self);
        // If the steps end first, the run never reports.
        self.code.extend(STAY);
        let count_down = [
            &set(T0, COUNTDOWN)[..],
            &[instruction(LW, T0, T1, 0), 0, instruction(ADDIU, T1, T1, u32::MAX)],
            &[instruction(BNE, T1, 0, 5), instruction(SW, T0, T1, 0)],
            &set(T2, CODE + 4 * self.code.len() as u32),
            &JUMP_TO_T2,
            &RETURN,
        ];
        self.ram.write(handler, &bytes(&count_down.concat()));
        self.code.extend(set(SP, STACK));
        self.start_cards()
    }

    fn disc(&mut self) -> Vec<u8> {
        self.ram.write(REPORT + 0x7C, &LAST_WORD.to_le_bytes());
        let path = Number(self.data(b"bu10:REPORT"));
        self.bios(0x32, &[path, Number(0x1_0202)]).keep(FILE);
        self.bios(0x35, &[Kept(FILE), Number(REPORT), Number(0x80)]);
        self.code.extend(STAY);
        assert!(CODE + 4 * self.code.len() as u32 <= COUNTDOWN);
        self.ram.write(CODE, &bytes(&self.code));

        let size = LOADED.end - LOADED.start;
        let header = [0, 0, CODE, 0, LOADED.start, size, 0, 0, 0, 0, STACK];
        let mut exe = [&b"PS-X EXE"[..], &bytes(&header)].concat();
        exe.resize(0x800, 0);
        exe.extend(self.ram.read(LOADED.start, size as usize));
        let boot = "BOOT = cdrom:\\TEST.EXE;1\r\nTCB = 4\r\nEVENT = 10\r\nSTACK = 801FFF00\r\n";
        let mut disc = DiscBuilder::new("RGPATCH_TEST");
        disc.file("SYSTEM.CNF", Content::bytes(boot)).file("TEST.EXE", Content::bytes(exe));
        disc.pad_to(1000).build().unwrap()
    }

    /// Boots the disc with `card` in the first port. Returns the words noted, and that card.
    pub fn run(&mut self, card: Option<Card>) -> (Vec<u32>, Option<Card>) {
        let folder = Folder::new();
        folder.write("test.bin", self.disc());
        folder.write(
            "test.cue",
            "FILE \"test.bin\" BINARY\nTRACK 01 MODE2/2352\nINDEX 01 00:00:00\n",
        );
        card.iter().for_each(|card| folder.write("test.0.mcr", card.bytes()));
        folder.write("test.1.mcr", Card::with([]).bytes());
        let mut emulator = Emulator::start(&folder, card.is_some());
        let read =
            |name| Some(folder.read(name)).filter(|it| it.len() == 16 * 8192).map(Card::from_bytes);

        // The emulator stores a card a moment after its last write, so the first is there by then.
        for _ in 0..3000 {
            let second = read("test.1.mcr");
            let report = second.as_ref().and_then(|card| card.file("REPORT")).unwrap_or(&[0; 0x80]);
            let words: Vec<_> =
                report.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect();
            if words[0x1F] == LAST_WORD {
                return (
                    words[..self.notes as usize].to_vec(),
                    card.and_then(|_| read("test.0.mcr")),
                );
            }
            assert!(emulator.0.try_wait().unwrap().is_none(), "{}", folder.text("log"));
            std::thread::sleep(Duration::from_millis(100));
        }
        panic!("the test disc never finished:\n{}", folder.text("log"));
    }
}

/// Mednafen, without a window or sound, and with all its files in one folder.
struct Emulator(Child);

impl Emulator {
    fn start(folder: &Folder, has_card: bool) -> Self {
        let settings = format!(
            "-force_module psx -sound 0 -nothrottle 1 -video.driver softfb -psx.xscale 0.25 \
             -psx.yscale 0.25 -psx.bios_sanity 0 -psx.region_autodetect 0 -psx.region_default na \
             -filesys.path_sav . -filesys.fname_sav %f.%x -psx.input.port1.memcard {}",
            u8::from(has_card)
        );
        let mut command = Command::new(path_from("RGPATCH_MEDNAFEN"));
        command.args(settings.split(' ')).arg("-psx.bios_na");
        command
            .arg(path_from("RGPATCH_PSX_BIOS").canonicalize().unwrap())
            .arg(folder.path("test.cue"));
        command.env("MEDNAFEN_HOME", folder.path(".")).env("SDL_VIDEODRIVER", "dummy");
        let log = std::fs::File::create(folder.path("log")).unwrap();
        Self(
            command
                .stdin(Stdio::null())
                .stderr(log.try_clone().unwrap())
                .stdout(log)
                .spawn()
                .unwrap(),
        )
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
