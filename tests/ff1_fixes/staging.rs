//! Setting a battle up by pokes, and playing single rounds of it by pad.

use std::sync::LazyLock;

use machines::ff1::{Bot, FinalFantasy, Order, Turn, ram};
use machines::nes::{Fast, Nes};

use crate::play::started;

/// A battle that nobody can run from and that has no ambush: its formation and its enemy.
#[derive(Clone, Copy)]
pub struct Foes(pub u8, u16);

pub const GARLAND: Foes = Foes(0x7F, 0x69);
pub const NINE_PIRATES: Foes = Foes(0x7E, 0x0F);
pub const GARLANDS_SEAT: u8 = 2;
pub const GARLANDS_RECORD: u16 = ram::enemy(GARLANDS_SEAT);

/// Bytes of an enemy's record.
#[derive(Clone, Copy)]
pub enum Stat {
    Hp = 4,
    HpHigh = 5,
    Script = 7,
    Evade = 8,
    Absorb = 9,
    Hits = 10,
    HitRate = 11,
    TouchElement = 14,
    Touch = 15,
    Family = 16,
    MagicDefence = 17,
    Weaknesses = 18,
    Resists = 19,
}

pub const PACES: [&str; 2] = ["retail", "fast"];

pub const FIRE: u8 = 0x04;
pub const LOCK: u8 = 0x06;
pub const TMPR: u8 = 0x0E;
pub const XFER: u8 = 0x3B;
pub const FIRE_ELEMENT: u8 = 0x10;
pub const EQUIPPED: u8 = 0x80;

const ENEMY_TABLE: u16 = 0x8520;
const FIRST_SCRIPT: u16 = 0x9020;
pub const ROUND_BEGINS: u16 = 0xA169;

/// What `play` sees with fixes off and with them on, from a sturdy party on the overworld.
pub fn off_and_on<T>(pace: &str, play: impl Fn(&mut Fast) -> T) -> [T; 2] {
    static GAMES: LazyLock<[[Fast; 2]; 2]> = LazyLock::new(|| {
        let game = |pace, fixes| sturdy_party(&format!("pace = '{pace}'; fixes = {fixes}"));
        PACES.map(|pace| [game(pace, false), game(pace, true)])
    });
    println!("at the {pace} pace");
    GAMES[usize::from(pace == PACES[1])].clone().map(|mut nes| play(&mut nes))
}

pub fn sturdy_party(rules: &str) -> Fast {
    let mut nes = started(rules).1;
    for slot in 0..4 {
        nes.edit_hero(slot, |hero| (hero.hp, hero.max_hp) = (900, 900));
    }
    nes
}

pub trait Stage: Sized {
    /// Changes the enemy in this machine's copy of the ROM.
    fn edit(&mut self, foes: Foes, stats: &[(Stat, u8)]) -> &mut Self;
    /// Makes the enemy cast one spell on all but one turn in 129.
    fn make_caster(&mut self, foes: Foes, spell: u8) -> &mut Self;
    /// Makes `spell` the first of its level, with nine charges.
    fn teach(&mut self, hero: usize, spell: u8) -> &mut Self;
    fn meet(&mut self, foes: Foes) -> &mut Self;
    /// Gives the orders of a round, and stops as it begins.
    fn order(&mut self, decide: impl FnMut(&Turn) -> Order) -> &mut Self;
    /// Plays the round that has begun, up to the next orders or the result.
    fn finish(&mut self) -> &mut Self;
    /// A copy for each of `count` places in the table of random numbers.
    fn rolls(&self, count: usize) -> impl Iterator<Item = Self>;

    /// Plays a round in which the first hero follows `order` and the others fail to run.
    fn round(&mut self, order: Order) -> &mut Self {
        self.order(alone(order)).finish()
    }

    fn cast(&mut self, spell: u8) -> &mut Self {
        self.round(Order::Cast { spell, target: 0 })
    }
}

pub fn alone(order: Order) -> impl Fn(&Turn) -> Order {
    move |turn| if turn.hero == 0 { order } else { Order::Run }
}

impl Stage for Fast {
    fn edit(&mut self, foes: Foes, stats: &[(Stat, u8)]) -> &mut Self {
        for &(stat, value) in stats {
            self.load(ram::BATTLE_BANK, ENEMY_TABLE + 20 * foes.1 + stat as u16, &[value]);
        }
        self
    }

    fn make_caster(&mut self, foes: Foes, spell: u8) -> &mut Self {
        self.load(ram::BATTLE_BANK, FIRST_SCRIPT, &[128, 0, spell, 0xFF]);
        self.edit(foes, &[(Stat::Script, 0)])
    }

    fn teach(&mut self, hero: usize, spell: u8) -> &mut Self {
        let level = usize::from(spell / 8);
        self.edit_hero(hero, |hero| {
            hero.spells[4 * level] = spell % 8 + 1;
            (hero.charges[level], hero.max_charges[level]) = (9, 9);
        });
        self
    }

    fn meet(&mut self, foes: Foes) -> &mut Self {
        self.force_battle(foes.0);
        self.wait_for_commands().unwrap();
        self
    }

    fn order(&mut self, decide: impl FnMut(&Turn) -> Order) -> &mut Self {
        Bot::default().give_orders(self, decide).unwrap();
        self.step_until(60, |nes| nes.is_at(ram::BATTLE_BANK, ROUND_BEGINS)).unwrap();
        self
    }

    fn finish(&mut self) -> &mut Self {
        self.wait(1).unwrap();
        let over =
            |nes: &Self| nes.peek(ram::BATTLE_RESULT) != 0 || nes.peek(ram::DRAW_FLAGS) & 0x10 != 0;
        self.wait_until("the end of the round", 20_000, over).unwrap();
        self
    }

    fn rolls(&self, count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |roll| {
            let mut nes = self.clone();
            nes.poke(ram::BATTLE_RNG, (roll * 256 / count) as u8);
            nes
        })
    }
}
