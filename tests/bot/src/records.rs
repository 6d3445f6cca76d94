//! The ROM's tables of items, spells, shops and battles.

use machines::{
    ff1::{Enemy, Hero, Spell, ram},
    nes::{Fast, Nes},
};

pub const FLOATER: u8 = 0x0B;
pub const BOTTLE: u8 = 0x0F;
pub const TENT: u8 = 0x16;
pub const CABIN: u8 = 0x17;
pub const HOUSE: u8 = 0x18;
pub const HEAL: u8 = 0x19;
pub const PURE: u8 = 0x1A;
pub const SOFT: u8 = 0x1B;
pub const FIRST_WEAPON: u8 = 0x1C;
pub const FIRST_ARMOUR: u8 = 0x44;
pub const FIRST_GOLD: u8 = 0x6C;
pub const FIRST_SPELL: u8 = 0xB0;
pub const CARAVAN: u8 = 70;

/// A hero's ailment on a map.
pub const DEAD: u8 = 1;
pub const STONE: u8 = 2;
pub const POISONED: u8 = 3;

const MENU_BANK: u8 = 0x0E;
const FORMATION_BANK: u8 = 0x0B;

fn bytes<const N: usize>(nes: &Fast, bank: u8, table: u16, index: u8) -> [u8; N] {
    std::array::from_fn(|at| nes.rom(bank, table + u16::from(index) * N as u16 + at as u16))
}

fn word(nes: &Fast, bank: u8, table: u16, index: u8) -> u16 {
    u16::from_le_bytes(bytes(nes, bank, table, index))
}

pub fn standing(hero: &Hero) -> bool {
    !matches!(hero.ailments, DEAD | STONE)
}

pub fn price(nes: &Fast, item: u8) -> u32 {
    word(nes, 0x0D, 0xBC00, item).into()
}

/// The EXP between a level, counted from 0, and the next.
pub fn level_step(nes: &Fast, level: u8) -> f32 {
    let total = |level| {
        let [low, middle, high] = bytes(nes, FORMATION_BANK, 0x9000, level);
        u32::from_le_bytes([low, middle, high, 0])
    };
    let level = level.min(48);
    (total(level) - level.checked_sub(1).map_or(0, total)) as f32
}

/// What a HEAL potion restores on a map.
pub fn potion_hp(nes: &Fast) -> f32 {
    nes.rom(MENU_BANK, 0xB322).into()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shop {
    Gear,
    Magic,
    Clinic,
    Inn,
    Items,
}

impl Shop {
    pub fn of(id: u8) -> Self {
        match id {
            ..=20 => Self::Gear,
            21..=40 => Self::Magic,
            41..=50 => Self::Clinic,
            51..=60 => Self::Inn,
            _ => Self::Items,
        }
    }
}

pub fn stock(nes: &Fast, shop: u8) -> Vec<u8> {
    let list: [u8; 5] = bytes(nes, MENU_BANK, word(nes, MENU_BANK, 0x8300, shop), 0);
    list.into_iter().take_while(|&item| item != 0).collect()
}

/// What an inn or a clinic charges.
pub fn fee(nes: &Fast, shop: u8) -> u32 {
    word(nes, MENU_BANK, word(nes, MENU_BANK, 0x8300, shop), 0).into()
}

/// A weapon or a piece of armour.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gear {
    pub hit: u8,
    pub damage: u8,
    pub weight: u8,
    pub absorb: u8,
    pub resists: u8,
    /// A hero wears one piece on each part of the body.
    pub part: u8,
    pub casts: Option<Spell>,
    barred_classes: u16,
}

impl Gear {
    pub fn read(nes: &Fast, item: u8) -> Self {
        let casts = |spell: u8| spell.checked_sub(1).map(|number| Spell::read(nes, number));
        let barred_classes = word(nes, MENU_BANK, 0xBF50, item - FIRST_WEAPON);
        let gear = Self { barred_classes, ..Self::default() };
        if let Some(index) = item.checked_sub(FIRST_ARMOUR) {
            let [weight, absorb, resists, spell] =
                bytes(nes, ram::BATTLE_BANK, ram::ARMOUR_TABLE, index);
            let [part] = bytes(nes, MENU_BANK, 0xBCD1, index);
            return Self { weight, absorb, resists, part, casts: casts(spell), ..gear };
        }
        let [hit, damage, _, spell, ..] =
            bytes::<8>(nes, ram::BATTLE_BANK, ram::WEAPON_TABLE, item - FIRST_WEAPON);
        Self { hit, damage, casts: casts(spell), ..gear }
    }

    pub fn fits(&self, hero: &Hero) -> bool {
        self.barred_classes & 0x800 >> hero.class == 0
    }
}

/// The spells that a hero knows, each with its place in the menu. On a map only.
pub fn known_spells(hero: &Hero) -> impl Iterator<Item = (u8, u8)> {
    let known = (0..).zip(hero.spells).filter(|&(at, spell)| at % 4 < 3 && spell != 0);
    known.map(|(at, spell)| (at, at / 4 * 8 + spell - 1))
}

pub fn may_learn(nes: &Fast, hero: &Hero, spell: u8) -> bool {
    let barred: [u8; 8] = bytes(nes, MENU_BANK, 0xAD18, hero.class);
    barred[usize::from(spell / 8)] & 0x80 >> (spell % 8) == 0
}

/// What a spell does from the menu, which pays no heed to its record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuUse {
    Heal(f32),
    HealAll(f32),
    Cure(u8),
    Warp,
    Exit,
}

impl MenuUse {
    /// In the order in which the menu compares a spell with its operands.
    const ALL: [Self; 13] = [
        Self::Heal(24.0),
        Self::Heal(48.0),
        Self::Heal(96.0),
        Self::Heal(300.0),
        Self::HealAll(20.0),
        Self::HealAll(80.0),
        Self::HealAll(40.0),
        Self::Cure(POISONED),
        Self::Cure(DEAD),
        Self::Cure(DEAD),
        Self::Warp,
        Self::Cure(STONE),
        Self::Exit,
    ];

    pub fn of(nes: &Fast, spell: u8) -> Option<Self> {
        let names_it = |at| bytes::<7>(nes, MENU_BANK, 0xAEFA, at)[0] == FIRST_SPELL + spell;
        let (_, effect) = (0..).zip(Self::ALL).find(|&(at, _)| names_it(at))?;
        (effect != Self::Cure(DEAD) || dead_can_rise(nes)).then_some(effect)
    }
}

/// An enemy's record, with what its script casts.
#[derive(Clone, Debug)]
pub struct Foe {
    pub enemy: Enemy,
    pub critical_rate: u8,
    /// Each spell or skill, and the share of turns that go to it.
    pub casts: Vec<(f32, Spell)>,
}

impl Foe {
    pub fn read(nes: &Fast, id: u8) -> Self {
        const FIRST_SKILL: u8 = 0x42;
        let record: [u8; 20] = bytes(nes, ram::BATTLE_BANK, 0x8520, id);
        let mut casts = Vec::new();
        if record[7] != 0xFF {
            let script: [u8; 16] = bytes(nes, ram::BATTLE_BANK, 0x9020, record[7]);
            let spells = f32::from(script[0]) / 129.0;
            let skills = (1.0 - spells) * f32::from(script[1]) / 129.0;
            for (share, list, first) in
                [(spells, &script[2..10], 0), (skills, &script[11..15], FIRST_SKILL)]
            {
                let list: Vec<_> = list.iter().take_while(|&&number| number != 0xFF).collect();
                // A script is cast in order, and few battles see the end of it.
                let weights = std::iter::successors(Some(1.0), |weight| Some(weight * 0.7));
                let all: f32 = weights.clone().take(list.len()).sum();
                let cast = |(weight, &number): (f32, &u8)| {
                    (share * weight / all, Spell::read(nes, first + number))
                };
                casts.extend(weights.zip(list).map(cast));
            }
        }
        Self { enemy: Enemy::of_record(id, record), critical_rate: record[13], casts }
    }
}

/// One side of a formation, with rather more of each enemy than the mean.
#[derive(Clone, Debug)]
pub struct Formation {
    pub foes: Vec<Foe>,
    pub surprise: u8,
    pub may_run: bool,
}

impl Formation {
    pub fn read(nes: &Fast, id: u8) -> Self {
        let record: [u8; 16] = bytes(nes, FORMATION_BANK, 0x8400, id & 0x7F);
        let counts = if id < 0x80 { &record[6..10] } else { &record[14..] };
        let seats = [9, 4, 8].get(usize::from(record[0] >> 4)).copied().unwrap_or(1);
        let groups = counts.iter().zip(&record[2..]).filter(|group| *group.0 != 0);
        let foes = groups.flat_map(|(&count, &enemy)| {
            let likely = ((count >> 4) + 2 * (count & 15) + 1) / 3;
            std::iter::repeat_n(Foe::read(nes, enemy & 0x7F), likely.max(1).into())
        });
        Self {
            foes: foes.take(seats).collect(),
            surprise: record[12],
            may_run: record[13] & 1 == 0,
        }
    }
}

/// The formations of a domain, each with its share of the battles there.
pub fn domain(nes: &Fast, id: u8) -> impl Iterator<Item = (u8, f32)> {
    let shares = [12.0, 12.0, 12.0, 12.0, 6.0, 6.0, 3.0, 1.0].map(|slots| slots / 64.0);
    bytes::<8>(nes, FORMATION_BANK, 0x8000, id).into_iter().zip(shares)
}

/// The chance of a battle at each step in a domain.
pub fn encounter_rate(nes: &Fast, domain: u8) -> f32 {
    let out_of_256 = match domain {
        ..0x42 => nes.rom(0x0F, 0xC4FE),
        0x42 => nes.rom(0x0F, 0xC506),
        _ => nes.rom(FORMATION_BANK, 0x8C01 + u16::from(domain - 0x40)),
    };
    f32::from(out_of_256) / 256.0
}

/// False under `no-revive`.
pub fn dead_can_rise(nes: &Fast) -> bool {
    nes.rom(MENU_BANK, 0xB029) == 0x20
}

/// False under `no-escape`.
pub fn running_works(nes: &Fast) -> bool {
    nes.rom(ram::BATTLE_BANK, 0xA3E0) != 0x4C
}
