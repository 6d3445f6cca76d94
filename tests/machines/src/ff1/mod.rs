//! Playing Final Fantasy on either NES machine.

mod battle;
mod bot;
pub mod ram;
mod state;
pub mod tactics;
mod text;

pub use battle::{Battle, Command, Fighter, Order, Outcome, Potion, cursor_shown};
pub use bot::{Bot, Report};
pub use state::{Class, Enemy, Fixes, Hero, Spell};
pub use tactics::Turn;
pub use text::{decode, screen_text, shows};

use crate::nes::{Freeze, Nes, Pad, Run};

/// The party that the game proposes.
pub const DEFAULT_PARTY: [Class; 4] =
    [Class::Fighter, Class::Thief, Class::BlackBelt, Class::RedMage];

const NAME_LEN: usize = 4;
const FASTEST_MESSAGES: u8 = 7;

/// What a test can do with Final Fantasy. Methods that write to RAM say so.
pub trait FinalFantasy: Nes + Sized {
    /// From power-on, skips the story and stops on the title screen.
    fn to_title(&mut self) -> Run {
        self.wait(60)?;
        self.tap(Pad::START)?;
        self.wait(30)
    }

    /// On the title screen, sets the fastest message speed with the pad.
    fn fastest_messages(&mut self) -> Run {
        for _ in self.peek(ram::MESSAGE_SPEED)..FASTEST_MESSAGES {
            self.tap(Pad::RIGHT)?;
        }
        Ok(())
    }

    /// On the party screen, picks the classes and confirms. A locked class is left as it is.
    fn choose_party(&mut self, classes: [Class; 4]) -> Run {
        for (slot, class) in (0..).zip(classes) {
            for _ in 0..Class::ALL.len() {
                if self.peek(ram::PARTY_SCREEN + slot * 0x10) != class as u8 {
                    self.tap(Pad::RIGHT)?;
                }
            }
            // One press opens the name screen and one leaves it.
            (0..NAME_LEN + 2).try_for_each(|_| self.tap(Pad::A))?;
        }
        self.tap(Pad::A)
    }

    /// From power-on to the end of the party screen, by pad alone, with the fastest messages.
    fn start_new_game(&mut self, classes: [Class; 4]) -> Run {
        self.to_title()?;
        self.fastest_messages()?;
        self.tap(Pad::DOWN)?;
        self.tap(Pad::A)?;
        self.choose_party(classes)
    }

    /// [`Self::start_new_game`], then waits for the map.
    fn new_game(&mut self, classes: [Class; 4]) -> Run {
        self.start_new_game(classes)?;
        self.wait_for_map()
    }

    /// From power-on, picks Continue, with the fastest messages.
    fn continue_game(&mut self) -> Run {
        self.to_title()?;
        self.fastest_messages()?;
        self.tap(Pad::A)
    }

    /// Waits until the party can walk.
    fn wait_for_map(&mut self) -> Run {
        let (mut last, mut streak) = (self.peek(ram::MAP_FRAMES), 0);
        self.wait_until("the map", 2000, |nes| {
            let now = nes.peek(ram::MAP_FRAMES);
            streak = if now == last.wrapping_add(1) { streak + 1 } else { 0 };
            last = now;
            streak >= 8
        })
    }

    /// Holds `direction` until a step begins, or for four frames if none does.
    fn begin_step(&mut self, direction: Pad) -> Run {
        for _ in 0..4 {
            self.frame(direction)?;
            if self.peek(ram::STEP_SPEED) != 0 {
                break;
            }
        }
        Ok(())
    }

    /// Takes one step at any pace, and stops on the frame that ends it.
    fn walk(&mut self, direction: Pad) -> Run {
        self.begin_step(direction)?;
        self.wait_until("the end of a step", 60, |nes| nes.peek(ram::STEP_SPEED) == 0)
    }

    /// Pokes a battle into starting where the party stands, indoors or out.
    fn force_battle(&mut self, formation: u8) {
        self.poke(ram::FORMATION, formation);
        if self.peek(ram::MAP_FLAGS) & 1 == 0 {
            self.poke(ram::TILE_ACTION + 1, 0x40);
        } else {
            self.poke(ram::TILE_ACTION, 0x20);
        }
    }

    /// Waits for the first command menu of a battle.
    fn wait_for_commands(&mut self) -> Run {
        self.wait_until("the battle menu", 20_000, battle::cursor_shown)
    }

    /// Plays the battle that is starting or under way as well as the bot can, by pad alone.
    fn fight(&mut self) -> Run<Report> {
        self.fight_with(Turn::best)
    }

    /// Plays it with the order that `decide` gives for each hero. Returns once the screen has
    /// faded out; on a map, follow with [`Self::wait_for_map`].
    fn fight_with(&mut self, mut decide: impl FnMut(&Turn) -> Order) -> Run<Report> {
        const LIMIT: u64 = 1_000_000;
        let mut bot = Bot::default();
        for _ in 0..LIMIT {
            let pad = bot.pad(self, &mut decide);
            if let Some(report) = bot.report() {
                return Ok(report);
            }
            self.frame(pad)?;
        }
        Err(Freeze::Timeout { waiting_for: "the end of the battle".to_owned(), frames: LIMIT })
    }

    fn hero(&self, slot: usize) -> Hero {
        Hero::read(self, slot)
    }

    fn party(&self) -> [Hero; 4] {
        std::array::from_fn(|slot| self.hero(slot))
    }

    /// Pokes a hero. Outside battle only.
    fn edit_hero(&mut self, slot: usize, edit: impl FnOnce(&mut Hero)) {
        let mut hero = self.hero(slot);
        edit(&mut hero);
        hero.write(self, slot);
    }

    /// Pokes every hero healthy and all but unbeatable.
    fn make_party_strong(&mut self) {
        for slot in 0..4 {
            self.edit_hero(slot, |hero| {
                (hero.ailments, hero.hp, hero.max_hp, hero.hit) = (0, 999, 999, 200);
                (hero.damage, hero.absorb, hero.evade) = (255, 255, 255);
                (hero.resists, hero.magic_defence) = (255, 255);
            });
        }
    }

    /// The enemies still in the battle.
    fn enemies(&self) -> Vec<Enemy> {
        (0..ram::ENEMY_SLOTS).filter_map(|slot| Enemy::read(self, slot)).collect()
    }

    /// Pokes an enemy's HP.
    fn set_enemy_hp(&mut self, slot: u8, hp: u16) {
        self.poke_bytes(ram::enemy(slot) + ram::ENEMY_HP, &hp.to_le_bytes());
    }

    fn gold(&self) -> u32 {
        self.peek_number(ram::GOLD, 3)
    }

    /// Pokes the party's gold.
    fn set_gold(&mut self, gold: u32) {
        self.poke_bytes(ram::GOLD, &gold.to_le_bytes()[..3]);
    }

    /// How many the party has of a key item or a consumable.
    fn item_count(&self, item: u8) -> u8 {
        self.peek(ram::ITEMS + u16::from(item))
    }
}

impl<N: Nes> FinalFantasy for N {}
