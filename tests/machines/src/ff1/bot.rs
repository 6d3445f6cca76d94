//! Turns orders into button presses, by watching the cursor. It never writes to the machine.

use super::{Battle, Command, Order, Outcome, Turn, battle::cursor_shown, ram};
use crate::nes::{Fast, Freeze, Nes, Pad, Run};

const BLACK: u8 = 0x0F;
/// Orders up to this one stand for a hero who cannot act.
const FALLEN_ORDER: u8 = 3;
/// A mode may leave a battle without the usual fade.
const LONGEST_AFTERMATH: u64 = 6000;
/// More presses than the farthest entry of any menu needs.
const MOST_PRESSES: u32 = 40;
/// Where the game has a round's orders, and no mode has yet seen them.
const ORDERS_GIVEN: u16 = 0x9452;

/// How a battle went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub outcome: Outcome,
    /// The rounds in which orders were given.
    pub rounds: u32,
    pub frames: u64,
    /// Every order that the game accepted: round (from 1), hero, order.
    pub orders: Vec<(u32, usize, Order)>,
}

/// Plays one battle, a frame at a time, for tests that watch or interrupt it.
#[derive(Clone, Debug, Default)]
pub struct Bot {
    frames: u64,
    round: u32,
    orders: Vec<(u32, usize, Order)>,
    entering: Option<Entry>,
    refused: Vec<Command>,
    /// Frames to let go of the pad for.
    rest: u8,
    round_seen: bool,
    decided: Option<(Outcome, u64)>,
    over: bool,
}

/// An order on its way through the menus.
#[derive(Clone, Copy, Debug)]
struct Entry {
    hero: usize,
    order: Order,
    left_commands: bool,
    presses: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Menu {
    Commands,
    Spells,
    Potions,
    Gear,
    Heroes,
    Enemies,
}

impl Menu {
    /// No two menus put the cursor in the same place.
    fn shown(nes: &impl Nes) -> Option<Self> {
        cursor_shown(nes).then(|| match (nes.peek(ram::CURSOR), nes.peek(ram::CURSOR + 1)) {
            (0x80.., ..0x90) => Self::Heroes,
            (_, ..0x90) => Self::Enemies,
            (0x60 | 0x90, _) => Self::Commands,
            (0x18, _) => Self::Potions,
            (0x10 | 0x58, _) => Self::Gear,
            _ => Self::Spells,
        })
    }
}

impl Bot {
    /// How the battle went, once it is over.
    pub fn report(&self) -> Option<Report> {
        let (outcome, _) = self.decided.filter(|_| self.over)?;
        Some(Report {
            outcome,
            rounds: self.round,
            frames: self.frames,
            orders: self.orders.clone(),
        })
    }

    /// The outcome, as soon as the last blow has fallen.
    pub fn outcome(&self) -> Option<Outcome> {
        self.decided.map(|(outcome, _)| outcome)
    }

    /// The buttons to hold for the next frame.
    pub fn pad(&mut self, nes: &impl Nes, decide: &mut impl FnMut(&Turn) -> Order) -> Pad {
        self.frames += 1;
        self.watch(nes);
        if self.rest > 0 {
            self.rest -= 1;
            return Pad::NONE;
        }
        let pad = match Menu::shown(nes) {
            // A menu acts on a change of buttons, so it must first see them released.
            Some(_) if nes.peek(ram::MENU_PAD) != 0 && self.decided.is_none() => return Pad::NONE,
            Some(menu) if self.decided.is_none() => self.work_menu(nes, menu, decide),
            // Any button dismisses a message, and this one does nothing in a menu at either pace.
            _ if self.decided.is_some() || self.entering.is_some() => Pad::SELECT,
            _ => return Pad::NONE,
        };
        self.rest = 2;
        pad
    }

    /// Gives the orders of a round, lets go of the pad, and stops before the round begins.
    pub fn give_orders(&mut self, nes: &mut Fast, mut decide: impl FnMut(&Turn) -> Order) -> Run {
        const LIMIT: u64 = 20_000;
        for _ in 0..LIMIT {
            let pad = self.pad(nes, &mut decide);
            nes.set_pad(pad);
            while !nes.step()? {
                if nes.is_at(ram::BATTLE_BANK, ORDERS_GIVEN) {
                    nes.set_pad(Pad::NONE);
                    return Ok(());
                }
            }
        }
        Err(Freeze::Timeout { waiting_for: "a round's orders".to_owned(), frames: LIMIT })
    }

    fn watch(&mut self, nes: &impl Nes) {
        if let Some(Entry { hero, order, left_commands: true, .. }) = self.entering
            && nes.peek(ram::ORDERS + 4 * hero as u16) != 0
        {
            self.orders.push((self.round, hero, order));
            self.entering = None;
        }
        if let Some((_, since)) = self.decided {
            let faded = (0..16).all(|i| nes.peek(ram::BATTLE_PALETTES + i) == BLACK);
            self.over = faded || self.frames - since > LONGEST_AFTERMATH;
            return;
        }
        let outcome = match nes.peek(ram::BATTLE_RESULT) {
            0 => return self.round_seen = true,
            _ if !self.round_seen => return,
            1 => Outcome::Wiped,
            3 => Outcome::Ran,
            _ => Outcome::Won,
        };
        self.decided = Some((outcome, self.frames));
    }

    fn work_menu(
        &mut self,
        nes: &impl Nes,
        menu: Menu,
        decide: &mut impl FnMut(&Turn) -> Order,
    ) -> Pad {
        let hero = usize::from(nes.peek(ram::ORDERED_HERO) & 3);
        if menu == Menu::Commands {
            if let Some(entry) = self.entering.take_if(|entry| entry.left_commands) {
                self.refused.push(entry.order.command());
            }
            if self.entering.is_none() {
                let order = self.next_order(nes, hero, decide);
                self.entering = Some(Entry { hero, order, left_commands: false, presses: 0 });
            }
        }
        let Some(entry) = &mut self.entering else {
            return Pad::B;
        };
        entry.presses += 1;
        let pad = press_for(nes, menu, entry).filter(|_| entry.presses < MOST_PRESSES);
        entry.left_commands |= pad == Some(Pad::A);
        pad.unwrap_or(Pad::B)
    }

    fn next_order(
        &mut self,
        nes: &impl Nes,
        hero: usize,
        decide: &mut impl FnMut(&Turn) -> Order,
    ) -> Order {
        // The game clears the orders when a round is over.
        let is_over = |&(round, last, _): &(u32, usize, Order)| {
            round == self.round
                && (last >= hero || nes.peek(ram::ORDERS + 4 * last as u16) <= FALLEN_ORDER)
        };
        if self.round == 0 || self.orders.last().is_some_and(is_over) {
            self.round += 1;
        }
        let turn = Turn {
            round: self.round,
            hero,
            battle: Battle::read(nes),
            orders: self.orders.clone(),
            refused: self.refused.clone(),
        };
        Some(decide(&turn))
            .filter(|order| !self.refused.contains(&order.command()))
            .unwrap_or_else(|| turn.attack())
    }
}

/// The next button towards the order, or none if this menu cannot lead to it.
fn press_for(nes: &impl Nes, menu: Menu, entry: &Entry) -> Option<Pad> {
    let (column, row) = (nes.peek(ram::MENU_COLUMN), nes.peek(ram::MENU_ROW) & 3);
    let towards = |at: (u8, u8), goal: (u8, u8)| match () {
        () if at.0 != goal.0 => Pad::RIGHT,
        () if at.1 < goal.1 => Pad::DOWN,
        () if at.1 > goal.1 => Pad::UP,
        () => Pad::A,
    };
    Some(match (menu, entry.order) {
        (Menu::Commands, Order::Run) => towards((column & 1, 0), (1, 0)),
        (Menu::Commands, order) => towards((column & 1, row), (0, order.command() as u8)),
        (Menu::Spells, Order::Cast { spell, .. }) => {
            let known = nes.peek_bytes(ram::hero_magic(entry.hero), 32);
            let at = known.iter().position(|&known| known == spell + 1)? as u8;
            let level = (nes.peek(ram::MAGIC_PAGE) & 1) * 4 + row;
            towards((column, level), (at % 4, at / 4))
        }
        (Menu::Potions, Order::Drink { potion, .. }) => towards((0, row & 1), (0, potion as u8)),
        (Menu::Gear, Order::Item { slot }) => towards((column & 1, row), (slot / 4, slot % 4)),
        (Menu::Heroes, Order::Cast { target, .. } | Order::Drink { target, .. }) => {
            towards((0, row), (0, target))
        }
        (Menu::Enemies, Order::Fight { target } | Order::Cast { target, .. }) => {
            let gone = nes.peek(ram::ENEMY_IDS + u16::from(target)) == 0xFF;
            if gone || nes.peek(ram::AIMED_ENEMY) == target { Pad::A } else { Pad::DOWN }
        }
        _ => return None,
    })
}
