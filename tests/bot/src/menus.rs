//! Working the menu and the shops, by watching the cursor.

use machines::{
    ff1::FinalFantasy,
    nes::{Nes, Pad},
};

use crate::{
    controls::{PRESS_FRAMES, Screen},
    outfit::{Outfit, Rack, WORN},
    player::{Play, Player},
    records::{self, FIRST_SPELL},
    shopping::Purchase,
};

const CURSOR: u16 = 0x62;
const CHOICES: u16 = 0x63;
const GEAR_ACTION: u16 = 0x64;
/// The items or pieces that a screen lists.
const LIST: u16 = 0x300;
/// More than any entry of any menu needs.
const MOST_PRESSES: u32 = 40;

/// The main menu's lines.
const ITEM: u8 = 0;
const MAGIC: u8 = 1;
const WEAPON: u8 = 2;

#[derive(Clone, Copy)]
enum GearAction {
    Equip,
    Trade,
    Drop,
}

impl Player {
    fn wait_for_input(&mut self) -> Play {
        for _ in 0..1000 {
            if self.screen() != Screen::Busy {
                return Ok(());
            }
            self.frame(Pad::NONE)?;
        }
        Err(self.stuck("a menu did not come"))
    }

    /// Presses and lets go, and waits until the game takes another press.
    pub fn press(&mut self, pad: Pad) -> Play {
        let next = self.nes().frames() + PRESS_FRAMES;
        self.frame(pad)?;
        self.wait_for_input()?;
        self.frame(Pad::NONE)?;
        while self.nes().frames() < next {
            self.frame(Pad::NONE)?;
        }
        self.wait_for_input()
    }

    /// Moves a cursor to `goal` with the buttons that `towards` gives, and confirms.
    fn pick(&mut self, screen: Screen, goal: u8, towards: impl Fn(u8, u8) -> Pad) -> Play {
        let cursor = if screen == Screen::GearActions { GEAR_ACTION } else { CURSOR };
        for _ in 0..MOST_PRESSES {
            let (at, choices) = (self.nes().peek(cursor), self.nes().peek(CHOICES));
            if self.screen() != screen {
                break;
            } else if at == goal {
                return self.press(Pad::A);
            }
            self.press(towards(at, choices))?;
        }
        Err(self.stuck(&format!("entry {goal} of {screen:?} was out of reach")))
    }

    fn pick_line(&mut self, screen: Screen, goal: u8) -> Play {
        self.pick(screen, goal, |at, lines| {
            if (goal + lines - at) % lines > lines / 2 { Pad::UP } else { Pad::DOWN }
        })
    }

    /// On a screen of two columns.
    fn pick_cell(&mut self, screen: Screen, goal: u8) -> Play {
        self.pick(screen, goal, |at, _| match () {
            () if (at ^ goal) & 1 != 0 => Pad::RIGHT,
            () if goal.wrapping_sub(at) % 16 > 8 => Pad::UP,
            () => Pad::DOWN,
        })
    }

    /// Backs out, or opens the menu, until `goal` is on screen.
    fn back_to(&mut self, goal: Screen) -> Play {
        for _ in 0..MOST_PRESSES {
            match self.screen() {
                screen if screen == goal => return Ok(()),
                Screen::Map => self.press(Pad::START)?,
                _ => self.press(Pad::B)?,
            }
        }
        Err(self.stuck(&format!("{goal:?} was out of reach")))
    }

    pub fn close_menu(&mut self) -> Play {
        self.back_to(Screen::Map)
    }

    /// Aims at a hero if the game asks, and says yes to the rest.
    fn confirm(&mut self, target: u8) -> Play {
        if self.screen() == Screen::Target {
            self.pick(
                Screen::Target,
                target,
                |_, _| if target == 3 { Pad::LEFT } else { Pad::RIGHT },
            )?;
        }
        for _ in 0..MOST_PRESSES {
            if self.screen() == Screen::Prompt {
                self.press(Pad::A)?;
            }
        }
        Ok(())
    }

    /// Leaves the menu open.
    pub fn use_item(&mut self, item: u8, target: u8) -> Play {
        if self.screen() != Screen::Items {
            self.back_to(Screen::MainMenu)?;
            self.pick_line(Screen::MainMenu, ITEM)?;
        }
        let Some(goal) = (0..24).find(|&at| self.nes().peek(LIST + u16::from(at)) == item) else {
            return Err(self.stuck(&format!("item {item:02X} was not in the bag")));
        };
        self.pick(Screen::Items, goal, |at, items| match () {
            () if at > goal || (at == 0 && items - goal <= goal / 3 + goal % 3) => Pad::LEFT,
            () if goal - at >= 3 => Pad::DOWN,
            () => Pad::RIGHT,
        })?;
        self.confirm(target)
    }

    /// `goal` is the spell's place in the caster's list. Leaves the menu open.
    pub fn cast(&mut self, caster: u8, goal: u8, target: u8) -> Play {
        const CASTER: u16 = 0x66;
        if self.screen() != Screen::Spells || self.nes().peek(CASTER) != caster {
            self.back_to(Screen::MainMenu)?;
            self.pick_line(Screen::MainMenu, MAGIC)?;
            self.pick_cell(Screen::Caster, caster)?;
        }
        self.pick(Screen::Spells, goal, |at, _| {
            if at / 4 == goal / 4 || at % 4 != 0 { Pad::RIGHT } else { Pad::DOWN }
        })?;
        self.confirm(target)
    }

    /// Trades, drops and equips until each rack is at its best and has a free slot.
    pub fn dress(&mut self) -> Play {
        for rack in Rack::BOTH {
            let party = self.nes().party();
            let outfit = Outfit::with_room(self.nes(), &party, rack);
            if !outfit.is_worn(&party, rack) {
                self.back_to(Screen::MainMenu)?;
                self.pick_line(Screen::MainMenu, WEAPON + rack as u8)?;
                self.arrange(&outfit)?;
                self.back_to(Screen::MainMenu)?;
            }
        }
        Ok(())
    }

    fn arrange(&mut self, outfit: &Outfit) -> Play {
        let held = |player: &Self, slot: u8| player.nes().peek(LIST + u16::from(slot));
        let mut wanted = [0_u8; 16];
        let pieces = (0_u8..)
            .zip(&outfit.slots)
            .flat_map(|(hero, slots)| slots.iter().map(move |&piece| (hero, piece)));
        let mut trades = Vec::new();
        let find = |player: &Self, wanted: &[u8; 16], slots: std::ops::Range<u8>, piece: u8| {
            slots
                .into_iter()
                .find(|&at| wanted[usize::from(at)] == 0 && (held(player, at) ^ piece) & !WORN == 0)
        };
        for (hero, piece) in pieces {
            match find(self, &wanted, hero * 4..hero * 4 + 4, piece) {
                Some(at) => wanted[usize::from(at)] = piece,
                None => trades.push((hero, piece)),
            }
        }

        let mut doing = None;
        let mut act = |player: &mut Self, action: GearAction, slots: &[u8]| -> Play {
            if doing.replace(action as u8) != Some(action as u8) {
                player.back_to(Screen::GearActions)?;
                player.pick(Screen::GearActions, action as u8, |_, _| Pad::RIGHT)?;
            }
            slots.iter().try_for_each(|&slot| player.pick_cell(Screen::GearSlots, slot))
        };
        for (hero, piece) in trades {
            let to = (hero * 4..hero * 4 + 4).find(|&at| wanted[usize::from(at)] == 0);
            let (Some(from), Some(to)) = (find(self, &wanted, 0..16, piece), to) else {
                return Err(self.stuck("a piece of gear was missing"));
            };
            if from != to {
                act(self, GearAction::Trade, &[from, to])?;
            }
            wanted[usize::from(to)] = piece;
        }
        for (slot, piece) in (0..).zip(wanted) {
            if piece == 0 && held(self, slot) != 0 {
                act(self, GearAction::Drop, &[slot, slot])?;
            }
        }
        for (slot, piece) in (0..).zip(wanted) {
            if held(self, slot) != piece {
                act(self, GearAction::Equip, &[slot])?;
            }
        }
        Ok(())
    }

    fn pick_lines(&mut self, lines: &[u8]) -> Play {
        lines.iter().try_for_each(|&line| self.pick_line(Screen::Shop, line))
    }

    /// In a shop that has just opened, makes the purchases and leaves.
    pub fn buy(&mut self, shop: u8, mut purchases: &[Purchase]) -> Play {
        const BUY: u8 = 0;
        const BUY_TEN: u8 = 1;
        const YES: u8 = 0;
        self.wait_for_input()?;
        self.press(Pad::NONE)?;
        let stock = records::stock(self.nes(), shop);
        let line =
            |item| (0..).zip(&stock).find(|&(_, &sold)| sold == item).map_or(0, |found| found.0);
        while let Some(&purchase) = purchases.first() {
            let mut count = 1;
            match purchase {
                Purchase::Revival => self.pick_lines(&[0, YES])?,
                Purchase::Rest => {
                    self.pick_lines(&[YES, YES])?;
                    self.note_save();
                }
                Purchase::Spell { hero, spell } => {
                    self.pick_lines(&[hero, line(FIRST_SPELL + spell), YES])?
                }
                Purchase::Gear(item) => {
                    let party = self.nes().party();
                    let has_room =
                        |&hero: &u8| Rack::of(item).slots(&party[usize::from(hero)]).contains(&0);
                    let Some(hero) = (0..4).find(has_room) else { break };
                    self.pick_lines(&[BUY, line(item), YES, hero])?;
                }
                Purchase::Item(item) => {
                    let sells_ten = self.nes().peek(CHOICES) == 3;
                    let wanted =
                        purchases.iter().take(10).take_while(|&&next| next == purchase).count();
                    let rich = self.nes().gold() > 50 * records::price(self.nes(), item);
                    if sells_ten && (wanted == 10 || (wanted > 2 && rich)) {
                        count = wanted;
                    }
                    self.pick_lines(&[if count > 1 { BUY_TEN } else { BUY }, line(item), YES])?;
                }
            }
            self.confirm(0)?;
            purchases = &purchases[count..];
        }
        self.close_menu()
    }
}
