//! The CPU-only machine.

use std::sync::Arc;

use super::{
    BANK_LEN, Freeze, Nes, Pad, Picture, PowerOn, Run, UnsetRead,
    board::Board,
    cpu::{Bus, Registers, Step},
    prg_offset,
    unset::{Watch, Watched},
    video::{COLUMNS, ROWS},
    without_header,
};

/// Retail Final Fantasy never runs more than 84,000 instructions between two frames.
const FROZEN_AFTER: u32 = 1_000_000;
/// Where [`Fast::call`] has a routine return to: no memory is there.
const CALLER: u16 = 0x5000;

/// A NES without timing. A frame ends when the game jumps to itself with the NMI enabled, which is
/// how Final Fantasy waits for one. A clone is a save state, and costs about 20 KiB.
#[derive(Clone)]
pub struct Fast {
    pub cpu: Registers,
    board: Board,
    frames: u64,
    /// Instructions since the last frame.
    busy: u32,
    watch: Option<Box<Watch>>,
}

impl Fast {
    /// Powers on with a ROM, headered or not, and the default fills.
    pub fn new(rom: &[u8]) -> Self {
        Self::with_ram(rom, PowerOn::default())
    }

    pub fn with_ram(rom: &[u8], power_on: PowerOn) -> Self {
        let mut nes = Self {
            cpu: Registers::default(),
            board: Board::new(without_header(rom), power_on),
            frames: 0,
            busy: 0,
            watch: None,
        };
        nes.reset();
        nes
    }

    /// A machine with an empty ROM of 16 or 32 banks, for [`Self::load`] and [`Self::call`].
    pub fn bare(banks: usize) -> Self {
        Self::new(&vec![0; banks * BANK_LEN])
    }

    /// Puts code or data into the ROM.
    pub fn load(&mut self, bank: u8, address: u16, bytes: &[u8]) {
        let rom = Arc::make_mut(&mut self.board.rom);
        rom[prg_offset(bank, address)..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Switches `bank` in at `$8000`.
    pub fn select_bank(&mut self, bank: u8) {
        self.board.select(bank);
    }

    /// The bank that the CPU sees at `address`.
    pub fn bank_at(&self, address: u16) -> u8 {
        self.board.bank_at(address)
    }

    /// Whether the next instruction is the one at `bank:address`.
    pub fn is_at(&self, bank: u8, address: u16) -> bool {
        self.cpu.pc == address && self.bank_at(address) == bank
    }

    /// Sets the buttons held during [`Self::step`], [`Self::step_until`] and [`Self::call`].
    pub fn set_pad(&mut self, pad: Pad) {
        self.board.pad = pad;
    }

    /// Runs one instruction, and says whether it ended a frame.
    pub fn step(&mut self) -> Run<bool> {
        self.run(1)
    }

    /// Runs instructions until `done` holds before one, for at most `frames` frames.
    pub fn step_until(&mut self, frames: u64, mut done: impl FnMut(&Self) -> bool) -> Run {
        let deadline = self.frames + frames;
        while !done(self) {
            if self.step()? && self.frames > deadline {
                return Err(Freeze::Timeout { waiting_for: "an instruction".to_owned(), frames });
            }
        }
        Ok(())
    }

    /// Runs the subroutine at `address` until it returns, for at most a minute of frames.
    pub fn call(&mut self, address: u16) -> Run {
        let resume = self.cpu.pc;
        self.cpu.push_word(&mut self.board, CALLER - 1);
        (self.cpu.pc, self.busy) = (address, 0);
        self.step_until(3600, |nes| nes.cpu.pc == CALLER)?;
        self.cpu.pc = resume;
        Ok(())
    }

    /// The background tiles on screen, by row and column.
    pub fn tiles(&self) -> [[u8; COLUMNS]; ROWS] {
        std::array::from_fn(|row| std::array::from_fn(|column| self.board.video.tile(column, row)))
    }

    /// Battery RAM without a copy, for tests that look at it after every instruction.
    pub fn battery_ram(&self) -> &[u8] {
        &self.board.battery
    }

    /// Whether the background is being shown.
    pub fn screen_on(&self) -> bool {
        self.board.video.background_on()
    }

    /// From here on, notes each read of RAM that nothing has set. Call it before the first frame.
    pub fn watch_unset_reads(&mut self) {
        self.watch = Some(Box::new(Watch::new()));
    }

    /// Those of the noted reads that code made which the ROM `original` does not have.
    pub fn unset_reads_by_new_code(&self, original: &[u8]) -> Vec<UnsetRead> {
        let original = without_header(original);
        let is_new = |read: &UnsetRead| {
            let bank = if read.pc >= 0xC000 { 0x0F } else { read.bank };
            let at = prg_offset(bank, read.pc);
            read.pc < 0x8000 || original.get(at..at + 2) != self.prg().get(at..at + 2)
        };
        let watch = self.watch.as_ref().expect("a call of watch_unset_reads");
        watch.reads.iter().copied().filter(is_new).collect()
    }

    /// [`Self::run`]'s loop, kept apart so that it costs other machines nothing.
    #[inline(never)]
    fn run_watched(board: &mut Board, watch: &mut Watch, cpu: &mut Registers, budget: u32) -> Step {
        for _ in 0..budget {
            let (bank, pc) = (board.bank_at(cpu.pc), cpu.pc);
            match cpu.step(&mut Watched { bus: board, watch, bank, pc }) {
                Step::Ran => {}
                Step::Idle => {
                    watch.note_interrupt(cpu.sp);
                    return Step::Idle;
                }
                bad => return bad,
            }
        }
        Step::Ran
    }

    /// Runs at most `budget` instructions, and says whether it stopped at the end of a frame.
    fn run(&mut self, budget: u32) -> Run<bool> {
        let mut last = Step::Ran;
        if let Some(watch) = &mut self.watch {
            last = Self::run_watched(&mut self.board, watch, &mut self.cpu, budget);
        } else {
            // A local copy can stay in the host's registers.
            let mut cpu = self.cpu;
            for _ in 0..budget {
                last = cpu.step(&mut self.board);
                if !matches!(last, Step::Ran) {
                    break;
                }
            }
            self.cpu = cpu;
        }
        self.busy = self.busy.saturating_add(budget);
        let (bank, pc) = (self.bank_at(self.cpu.pc), self.cpu.pc);
        match last {
            Step::Idle if self.board.video.nmi_enabled() => {
                self.cpu.nmi(&mut self.board);
                self.frames += 1;
                self.busy = 0;
                Ok(true)
            }
            Step::Ran if self.busy < FROZEN_AFTER => Ok(false),
            Step::Ran | Step::Idle => Err(Freeze::Spinning { bank, pc }),
            Step::BadOpcode(opcode) => Err(Freeze::BadOpcode { bank, pc, opcode }),
        }
    }
}

impl Nes for Fast {
    fn frame(&mut self, pad: Pad) -> Run {
        self.set_pad(pad);
        self.run(FROZEN_AFTER).map(drop)
    }

    fn frames(&self) -> u64 {
        self.frames
    }

    #[inline]
    fn peek(&self, address: u16) -> u8 {
        self.board.peek(address)
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.board.write(address, value);
    }

    fn prg(&self) -> &[u8] {
        &self.board.rom[..self.board.rom_len]
    }

    fn power_cycle(&mut self) {
        self.board.lose_power();
        self.cpu = Registers::default();
        self.reset();
    }

    fn reset(&mut self) {
        self.busy = 0;
        if let Some(watch) = &mut self.watch {
            watch.forget_writes();
        }
        self.cpu.reset(&mut self.board);
    }

    /// Drawn from video memory as it stands, so it shows no mid-frame effect and no glitch.
    fn picture(&mut self) -> Picture {
        self.board.video.picture()
    }

    fn battery(&self) -> Vec<u8> {
        self.board.battery.to_vec()
    }
}
