//! The sample ROM holds none of the game's code. This gives it stand-ins for the few routines
//! that modes call, so that their code runs with no game.

use machines::nes::{Fast, Nes, Pad};

const FIXED: u8 = 0x0F;
const BANK_LEN: usize = 0x4000;
const LDA: u8 = 0xA9;
const LDY: u8 = 0xA0;
const ADC: u8 = 0x69;
const LDA_AT: u8 = 0xB1;
const STA_AT: u8 = 0x91;
const STA: u8 = 0x8D;
const LSR: u8 = 0x4A;
const SEC: u8 = 0x38;
const CLC: u8 = 0x18;
const PLA: u8 = 0x68;
const JMP: u8 = 0x4C;
const RTS: u8 = 0x60;
const LDA_FROM: u8 = 0xAD;
const ROL: u8 = 0x26;

/// Starting stats, clearing zero page, the overworld, sprites, music, palettes, gold,
/// art, gear bonuses and the two menu sounds.
const IDLE: [(u8, u16); 17] = [
    (FIXED, 0xC76D),
    (FIXED, 0xC454),
    (FIXED, 0xC6FD),
    (FIXED, 0xC43C),
    (FIXED, 0xEC95),
    (FIXED, 0xEBFD),
    (FIXED, 0xC689),
    (FIXED, 0xEC24),
    (FIXED, 0xD850),
    (FIXED, 0xDDEA),
    (FIXED, 0xE900),
    (FIXED, 0xE906),
    (FIXED, 0xED92),
    (FIXED, 0xEE1B),
    (FIXED, 0xECB9),
    (0x0E, 0xAD84),
    (0x0E, 0xAD9D),
];

pub const PARTY_MADE: u16 = 0xC0B4;
pub const PLAY_BEGINS: u16 = 0xC0B7;
pub const OVERWORLD_ENTERED: u16 = 0xC0CB;
pub const BOOT: u16 = 0xC012;
pub const TITLE: u16 = 0xC074;
pub const BATTLE: u16 = 0xF200;

pub fn machine(rom: &[u8]) -> Fast {
    let mut nes = Fast::new(rom);
    for (bank, address) in IDLE {
        nes.load(bank, address, &[RTS]);
    }
    // The game's boot code sets the live pages.
    nes.poke_bytes(0x6000, &[0; 0x400]);
    // Reset maps bank 6 and records that, and the tests start after it.
    nes.select_bank(6);
    nes.poke(0x0101, 6);
    // The mapper takes a bank number one bit at a time.
    nes.load(FIXED, 0xFE1A, &[[STA, 0xF9, 0xFF, LSR].repeat(5), vec![RTS]].concat());
    // Waiting for a frame: the interrupt returns to the waiter's caller.
    nes.load(FIXED, 0xFE00, &[JMP, 0xB6, 0xFE]);
    nes.load(FIXED, 0xFEB6, &[LDA, 0x88, STA, 0x00, 0x20, JMP, 0xBB, 0xFE]);
    nes.load(FIXED, 0xFEA1, &[PLA, PLA, PLA, RTS]);
    nes.load(FIXED, 0xFFFA, &[0x9C, 0xFE]);
    // The pad is latched, and then gives a button at each read.
    let latch = [1, 0].map(|level| [LDA, level, STA, 0x16, 0x40]).concat();
    let buttons = [LDA_FROM, 0x16, 0x40, LSR, ROL, 0x20].repeat(8);
    nes.load(FIXED, 0xD7C2, &[latch, buttons, vec![RTS]].concat());
    // The game finds fault with every save, and so never takes one for its own.
    nes.load(FIXED, 0xC888, &[SEC, RTS]);
    // A level-up that adds only the level.
    nes.load(0x0B, 0x9C14, &[LDY, 0x26, LDA_AT, 0x86, CLC, ADC, 1, STA_AT, 0x86, RTS]);
    battles_end_in(&mut nes, 2);
    if nes.prg().len() > 16 * BANK_LEN {
        let fixed = nes.prg()[15 * BANK_LEN..][..BANK_LEN].to_vec();
        nes.load(0x1F, 0xC000, &fixed);
    }
    nes
}

/// Makes every battle end at once: 1 is a wipe and 2 a win.
pub fn battles_end_in(nes: &mut Fast, result: u8) {
    nes.load(FIXED, BATTLE, &[LDA, result, STA, 0x86, 0x6B, CLC, RTS]);
}

pub fn jump_to(nes: &mut Fast, site: u16) {
    nes.cpu.pc = site;
}

/// Runs the hooked call at `site`.
pub fn pass(nes: &mut Fast, site: u16) {
    jump_to(nes, site);
    nes.step_until(600, |nes| nes.cpu.pc == site + 3).unwrap();
}

/// Taps a button, once the screen has settled.
pub fn press(nes: &mut Fast, pad: Pad) {
    nes.wait(40).unwrap();
    nes.hold(pad, 2).unwrap();
    nes.wait(40).unwrap();
}

/// Makes the title screen return at once, with CONTINUE picked.
pub fn continue_is_picked(nes: &mut Fast) {
    nes.select_bank(0x0E);
    nes.poke(0x0101, 0x0E);
    nes.load(0x0E, 0xA156, &[CLC, RTS]);
}
