//! What the CPU of the fast machine is wired to: RAM, the MMC1, the pad and the video ports.

use std::sync::Arc;

use super::{BANK_LEN, BATTERY_LEN, Fill, Pad, PowerOn, cpu::Bus, video::Video};

pub(super) const RAM_LEN: usize = 0x800;
const LARGEST_ROM: usize = 32 * BANK_LEN;
const SPRITE_DMA: u16 = 0x4014;
const PAD_PORT: u16 = 0x4016;
/// The MMC1's shift register when empty: the marker bit leaves it on the fifth write.
const SHIFT_EMPTY: u8 = 0x10;
const FIX_LAST_BANK: u8 = 0x0C;

#[derive(Clone)]
pub(super) struct Board {
    pub ram: [u8; RAM_LEN],
    pub battery: [u8; BATTERY_LEN],
    /// Always of the largest size, so that a masked index needs no bounds check.
    pub rom: Arc<[u8; LARGEST_ROM]>,
    pub rom_len: usize,
    pub video: Video,
    pub pad: Pad,
    pad_shift: u8,
    work_ram_fill: Fill,
    /// Where in the ROM `$8000` and `$C000` point.
    windows: [usize; 2],
    shift: u8,
    control: u8,
    /// On a 512 KiB board, bit 4 of the CHR register picks the half of the ROM.
    half: u8,
    bank: u8,
}

impl Board {
    pub fn new(prg: &[u8], power_on: PowerOn) -> Self {
        assert!(
            [LARGEST_ROM / 2, LARGEST_ROM].contains(&prg.len()),
            "an MMC1 ROM of 256 or 512 KiB, not {} bytes",
            prg.len()
        );
        let mut rom = prg.to_vec();
        rom.resize(LARGEST_ROM, 0);
        let mut board = Self {
            ram: [0; RAM_LEN],
            battery: [0; BATTERY_LEN],
            rom: Arc::<[u8]>::from(rom).try_into().expect("just resized"),
            rom_len: prg.len(),
            video: Video::default(),
            pad: Pad::NONE,
            pad_shift: 0,
            work_ram_fill: power_on.work_ram,
            windows: [0; 2],
            shift: SHIFT_EMPTY,
            control: FIX_LAST_BANK,
            half: 0,
            bank: 0,
        };
        power_on.battery.battery(&mut board.battery);
        board.lose_power();
        board
    }

    /// Forgets everything that has no battery.
    pub fn lose_power(&mut self) {
        self.work_ram_fill.work_ram(&mut self.ram);
        self.video = Video::default();
        (self.shift, self.control) = (SHIFT_EMPTY, FIX_LAST_BANK);
        self.select(0);
    }

    pub fn select(&mut self, bank: u8) {
        (self.half, self.bank) = (bank & 0x10, bank & 0x0F);
        self.map();
    }

    pub fn bank_at(&self, address: u16) -> u8 {
        (self.windows[usize::from(address >> 14 & 1)] / BANK_LEN) as u8
    }

    fn map(&mut self) {
        let banks = match self.control >> 2 & 3 {
            3 => [self.bank, 0x0F],
            2 => [0, self.bank],
            _ => [self.bank & !1, self.bank | 1],
        };
        self.windows = banks.map(|bank| usize::from(bank | self.half) * BANK_LEN % self.rom_len);
    }

    fn write_mapper(&mut self, address: u16, value: u8) {
        if value >= 0x80 {
            self.control |= FIX_LAST_BANK;
        } else {
            let full = self.shift & 1 != 0;
            self.shift = self.shift >> 1 | (value & 1) << 4;
            if !full {
                return;
            }
            match address >> 13 & 3 {
                0 => self.control = self.shift,
                1 => self.half = self.shift & 0x10,
                2 => {}
                _ => self.bank = self.shift & 0x0F,
            }
        }
        self.shift = SHIFT_EMPTY;
        self.map();
    }

    /// Reads memory without touching any port.
    #[inline(always)]
    pub fn peek(&self, address: u16) -> u8 {
        let at = usize::from(address);
        match address {
            0x8000.. => self.rom[(self.windows[at >> 14 & 1] | (at % BANK_LEN)) % LARGEST_ROM],
            ..0x2000 => self.ram[at % RAM_LEN],
            _ => self.battery[at % BATTERY_LEN],
        }
    }

    #[inline(never)]
    fn read_port(&mut self, address: u16) -> u8 {
        match address {
            ..0x4000 => self.video.read(address),
            PAD_PORT => {
                let bit = self.pad_shift & 1;
                self.pad_shift = self.pad_shift >> 1 | 0x80;
                bit
            }
            _ => 0,
        }
    }

    #[inline(never)]
    fn write_port(&mut self, address: u16, value: u8) {
        match address {
            0x8000.. => self.write_mapper(address, value),
            ..0x4000 => self.video.write(address, value),
            SPRITE_DMA => {
                let page = usize::from(value) * 0x100 % RAM_LEN;
                self.video.sprites.copy_from_slice(&self.ram[page..][..0x100]);
            }
            PAD_PORT => self.pad_shift = self.pad.0,
            _ => {}
        }
    }
}

impl Bus for Board {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        match address {
            ..0x2000 | 0x6000.. => self.peek(address),
            _ => self.read_port(address),
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        match address {
            ..0x2000 => self.ram[usize::from(address) % RAM_LEN] = value,
            0x6000..0x8000 => self.battery[usize::from(address) % BATTERY_LEN] = value,
            _ => self.write_port(address, value),
        }
    }
}
