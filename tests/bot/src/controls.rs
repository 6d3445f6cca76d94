//! All that the bot can do to the game: look at it, hold buttons, and press Reset.

use machines::{
    ff1::{Class, FinalFantasy, cursor_shown, ram},
    nes::{Fast, Nes, Pad, Run},
};

/// A practised thumb makes about seven presses a second.
pub const PRESS_FRAMES: u64 = 8;
/// The interrupt that ends a frame has pushed this much.
const INTERRUPT_LEN: u16 = 3;
/// What the ending's caller has pushed.
const ENDING_RETURN: u16 = 0xC942;

/// The machine that is played. Nothing here lends it mutably, so the rest of the crate cannot write
/// to its RAM or put a saved state in its place.
pub struct Controls(Fast);

/// What the game is waiting at, told from the return addresses on its stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Map,
    Orders,
    MainMenu,
    Caster,
    Spells,
    Items,
    Target,
    /// A message that waits for a button, in the menu or in a shop.
    Prompt,
    GearActions,
    GearSlots,
    Shop,
    Title,
    Ending,
    /// Anything else: a fade, a line of dialogue, a round of battle.
    Busy,
}

impl Controls {
    /// Powers on and starts a new game.
    pub fn new_game(rom: &[u8], party: [Class; 4]) -> Run<Self> {
        let mut nes = Fast::new(rom);
        nes.new_game(party)?;
        Ok(Self(nes))
    }

    /// Presses Reset and loads the save, or else starts anew.
    pub fn resume(&mut self, saved: bool, party: [Class; 4]) -> Run {
        self.0.reset();
        self.0.wait(60)?;
        self.0.tap(Pad::A)?;
        if !saved {
            self.0.choose_party(party)?;
        }
        self.0.wait_for_map()
    }

    pub fn view(&self) -> &Fast {
        &self.0
    }

    pub fn frame(&mut self, pad: Pad) -> Run {
        self.0.frame(pad)
    }

    /// The stack above the interrupt and the call that waits for it.
    pub fn stack(&self) -> std::ops::Range<u16> {
        0x101 + u16::from(self.0.cpu.sp) + INTERRUPT_LEN + 2..0x200
    }

    pub fn screen(&self) -> Screen {
        let nes = &self.0;
        let top = self.stack().start;
        match (nes.peek_word(top - 2), nes.peek_word(top), nes.bank_at(0x8000)) {
            (0xC0D9 | 0xC8B8, ..) => Screen::Map,
            (0xB65F, 0xADE8..0xAE02, 0x0E) => Screen::MainMenu,
            (0xB65F, 0xAE71..0xAE8F, 0x0E) => Screen::Caster,
            (0xB65F, 0xAEC0..0xAED7, 0x0E) => Screen::Spells,
            (0xB65F, 0xB148..0xB15F, 0x0E) => Screen::Items,
            (0xB65F, 0xB3A0..0xB3E4, 0x0E) => Screen::Target,
            (0xB65F | 0xA74B, _, 0x0E) => Screen::Prompt,
            (0xBCFB, 0xBAF1..0xBB08, 0x0E) => Screen::GearActions,
            (0xBCFB, _, 0x0E) => Screen::GearSlots,
            (0xA732, _, 0x0E) => Screen::Shop,
            // The game clears its heroes when it starts over.
            _ if nes.peek_word(ram::hero(0) + 0x0C) == 0 => Screen::Title,
            _ if cursor_shown(nes) => Screen::Orders,
            (.., 0x0D) if self.stack().any(|at| nes.peek_word(at) == ENDING_RETURN) => {
                Screen::Ending
            }
            _ => Screen::Busy,
        }
    }
}
