//! The whole console, emulated by tetanes.

use tetanes_core::{input::JoypadBtn, prelude::*, video::VideoFilter};

use super::{
    BANK_LEN, BATTERY_LEN, BATTERY_START, Fill, Freeze, HEADER_LEN, Nes, Pad, Picture, PowerOn,
    Run, without_header,
};

const BUTTONS: [(Pad, JoypadBtn); 8] = [
    (Pad::A, JoypadBtn::A),
    (Pad::B, JoypadBtn::B),
    (Pad::SELECT, JoypadBtn::Select),
    (Pad::START, JoypadBtn::Start),
    (Pad::UP, JoypadBtn::Up),
    (Pad::DOWN, JoypadBtn::Down),
    (Pad::LEFT, JoypadBtn::Left),
    (Pad::RIGHT, JoypadBtn::Right),
];
const MMC1_WITH_BATTERY: u8 = 0x12;

/// A NES with real timing and a real picture, at about a thousand frames a second.
pub struct Console {
    deck: ControlDeck,
    file: Vec<u8>,
    /// tetanes lends battery RAM only through `&mut`, so a copy is kept for `peek`.
    battery: Vec<u8>,
    frames: u64,
    work_ram_fill: Fill,
}

impl Console {
    /// Powers on with a ROM and the default fills. A header, if there is one, is used as it is.
    pub fn new(rom: &[u8]) -> Self {
        Self::with_ram(rom, PowerOn::default())
    }

    pub fn with_ram(rom: &[u8], fills: PowerOn) -> Self {
        let mut file = Vec::new();
        if without_header(rom).len() == rom.len() {
            file.extend(b"NES\x1A");
            file.extend([(rom.len() / BANK_LEN) as u8, 0, MMC1_WITH_BATTERY]);
            file.resize(HEADER_LEN, 0);
        }
        file.extend(rom);
        let mut deck = power_on(&file, fills.work_ram);
        let mut battery = deck.sram().to_vec();
        fills.battery.battery(&mut battery[..BATTERY_LEN]);
        deck.set_sram(&battery);
        Self { battery, deck, file, frames: 0, work_ram_fill: fills.work_ram }
    }
}

fn power_on(mut file: &[u8], fill: Fill) -> ControlDeck {
    let config = Config::default()
        .with_sram_dir(None)
        .with_ram_state(RamState::AllZeros)
        .with_filter(VideoFilter::Pixellate)
        .with_headless_mode(HeadlessMode::NO_AUDIO);
    let mut deck = ControlDeck::with_config(config);
    deck.load_rom("game", &mut file).expect("a ROM that tetanes can load");
    fill.work_ram(&mut deck.wram_mut()[..]);
    deck
}

impl Clone for Console {
    fn clone(&self) -> Self {
        let mut state = Vec::new();
        self.deck.serialize_state(&mut state).expect("a running deck");
        let mut deck = power_on(&self.file, self.work_ram_fill);
        deck.deserialize_state(&state).expect("the same ROM");
        Self { deck, file: self.file.clone(), battery: self.battery.clone(), ..*self }
    }
}

impl Nes for Console {
    fn frame(&mut self, pad: Pad) -> Run {
        for (bit, button) in BUTTONS {
            self.deck.joypad_mut(Player::One).set_button(button, pad.0 & bit.0 != 0);
        }
        let clocked = self.deck.clock_frame();
        self.frames += 1;
        self.battery[..BATTERY_LEN].copy_from_slice(&self.deck.sram()[..BATTERY_LEN]);
        clocked.map(drop).map_err(|error| Freeze::Emulator(error.to_string()))
    }

    fn frames(&self) -> u64 {
        self.frames
    }

    fn peek(&self, address: u16) -> u8 {
        match address.checked_sub(BATTERY_START) {
            Some(at) => self.battery[usize::from(at)],
            None => self.deck.wram()[usize::from(address)],
        }
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.poke_bytes(address, &[value]);
    }

    fn poke_bytes(&mut self, address: u16, bytes: &[u8]) {
        if let Some(at) = address.checked_sub(BATTERY_START) {
            self.battery[usize::from(at)..][..bytes.len()].copy_from_slice(bytes);
            self.deck.set_sram(&self.battery);
        } else {
            self.deck.wram_mut()[usize::from(address)..][..bytes.len()].copy_from_slice(bytes);
        }
    }

    fn prg(&self) -> &[u8] {
        without_header(&self.file)
    }

    fn power_cycle(&mut self) {
        self.deck = power_on(&self.file, self.work_ram_fill);
        self.deck.set_sram(&self.battery);
    }

    fn reset(&mut self) {
        self.deck.reset(ResetKind::Soft);
    }

    fn picture(&mut self) -> Picture {
        let pixels = self.deck.frame_buffer().as_chunks().0.iter();
        Picture::screen(pixels.map(|&[red, green, blue, _]| [red, green, blue]))
    }
}
