//! The kinds of spell that each school can hold. Their ranges, aims and odds are model-labelled.

use std::ops::RangeInclusive;

use crate::games::ff1::limits::ailment::*;
use crate::games::ff1::limits::element::*;
use crate::model::Spell;
use crate::model::SpellEffect::{self, *};
use crate::model::SpellTarget::{self, *};

/// The power of a plain attack at each level. Every range of strength grows with it.
pub const LADDER: [u32; 8] = [10, 20, 30, 40, 50, 60, 72, 100];

/// A kind of spell, with its element and its strength still open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Form {
    pub effect: SpellEffect,
    pub target: SpellTarget,
    pub ailments: u8,
    /// The elements that it may have or, for a ward, guard against.
    pub elements: &'static [u8],
    pub strength: Strength,
    /// The first and the last level that may teach it, from 1.
    levels: (usize, usize),
    /// The worth that it aims for, in percent of the level's plain attack.
    pub aim: u32,
    /// How often it is drawn to fill a shelf.
    pub weight: u32,
}

/// What is tuned until a spell is worth its level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strength {
    Fixed,
    /// The power, and beside it the usual accuracy.
    Power(Span, u8),
    Accuracy(Span),
}

/// A base, and the least and the most percent of the [`LADDER`] that is added to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Span(u32, u32, u32);

impl Span {
    /// Five values from the least to the most.
    pub fn steps(self, level: usize) -> [u8; 5] {
        let Self(base, least, most) = self;
        [0, 1, 2, 3, 4].map(|step| {
            let percent = least + (most - least) * step / 4;
            (base + (LADDER[level] * percent + 50) / 100).min(u8::MAX.into()) as u8
        })
    }
}

impl Form {
    /// From 0.
    pub fn levels(&self) -> RangeInclusive<usize> {
        self.levels.0 - 1..=self.levels.1 - 1
    }

    pub fn describes(&self, spell: &Spell) -> bool {
        (self.effect, self.target, self.ailments) == (spell.effect, spell.target, spell.ailments)
    }

    const fn of(self, elements: &'static [u8]) -> Self {
        Self { elements, ..self }
    }

    const fn with(self, ailments: u8) -> Self {
        Self { ailments, ..self }
    }

    const fn at(self, first: usize, last: usize) -> Self {
        Self { levels: (first, last), ..self }
    }

    const fn odds(self, weight: u32) -> Self {
        Self { weight, ..self }
    }
}

const fn form(effect: SpellEffect, target: SpellTarget, strength: Strength, aim: u32) -> Form {
    Form { effect, target, ailments: 0, elements: &[0], strength, levels: (1, 8), aim, weight: 4 }
}

const fn power(base: u32, least: u32, most: u32) -> Strength {
    Strength::Power(Span(base, least, most), 0)
}

const fn attack(base: u32, least: u32, most: u32, accuracy: u8) -> Strength {
    Strength::Power(Span(base, least, most), accuracy)
}

const fn hex(target: SpellTarget, ailments: u8, aim: u32) -> Form {
    form(Inflict, target, CHANCE, aim).with(ailments)
}

const CHANCE: Strength = Strength::Accuracy(Span(8, 0, 100));
const GOOD_CHANCE: Strength = Strength::Accuracy(Span(32, 0, 120));
const FIXED: Strength = Strength::Fixed;

/// Enemies are weak to these and armour resists them, so they come up more often.
const COMMON: &[u8] = &[FIRE, ICE, LIGHTNING];
const HARMFUL: &[u8] =
    &[FIRE, ICE, LIGHTNING, FIRE, ICE, LIGHTNING, FIRE, ICE, LIGHTNING, EARTH, POISON, TIME, DEATH];
const BINDING: &[u8] = &[STATUS, ICE, LIGHTNING, TIME, EARTH, POISON];
const DEADLY: &[u8] = &[DEATH, POISON, EARTH, TIME, LIGHTNING, FIRE];
const PAIRS: &[u8] = &[
    FIRE | ICE,
    FIRE | LIGHTNING,
    ICE | LIGHTNING,
    STATUS | POISON,
    STATUS | DEATH,
    FIRE | POISON,
    ICE | STATUS,
    DEATH | TIME,
];
const EVERY: &[u8] = &[u8::MAX];

pub const HEAL_ONE: Form = form(Heal, OneAlly, power(6, 100, 140), 90);
pub const HEAL_PARTY: Form = form(Heal, AllAllies, power(0, 48, 68), 85);

const SMITE: Form = form(DamageUndead, AllFoes, attack(8, 90, 130, 24), 70).odds(10);
const SPARK: Form = form(Damage, OneFoe, attack(0, 90, 120, 24), 100).of(HARMFUL).at(1, 2).odds(14);
const STORM: Form = form(Damage, AllFoes, attack(0, 88, 112, 24), 100).of(HARMFUL).at(3, 8).odds(5);

/// By school: what every book holds if its enemies allow, each at one of its levels. Heroes need
/// an attack at every level, and enemies need a match for each spell of their scripts.
pub const STAPLES: [&[Form]; 2] = [
    &[form(Damage, AllFoes, attack(0, 68, 86, 104), 98).at(8, 8), SMITE.at(1, 3)],
    &[
        SPARK.of(COMMON).at(1, 1),
        SPARK.of(COMMON).at(2, 2),
        STORM.of(COMMON).at(3, 3),
        STORM.of(COMMON).at(4, 4),
        STORM.at(5, 5),
        STORM.at(6, 6),
        STORM.at(7, 7),
        form(Damage, AllFoes, attack(0, 90, 110, 104), 122).at(8, 8),
        form(Haste, OneAlly, FIXED, 30).at(3, 4),
        hex(OneFoe, STUN, 45).of(BINDING).at(2, 4),
        hex(OneFoe, DEAD, 50).of(DEADLY).at(4, 6),
        hex(AllFoes, DEAD, 90).of(DEADLY).at(5, 7),
    ],
];

/// By school: what fills the rest of the shelves.
pub const FORMS: [&[Form]; 2] = [
    &[
        SMITE,
        form(DamageUndead, OneFoe, attack(12, 180, 260, 48), 60).odds(2),
        form(Damage, OneFoe, attack(0, 70, 110, 64), 45).at(2, 7).odds(6),
        form(AbsorbUp, OneAlly, power(5, 40, 70), 22),
        form(AbsorbUp, Caster, power(10, 80, 140), 25).at(1, 4).odds(1),
        form(AbsorbUp, AllAllies, power(3, 12, 28), 35).at(2, 8).odds(6),
        form(EvadeUp, OneAlly, power(32, 20, 70), 26),
        form(EvadeUp, Caster, power(64, 40, 120), 18).at(1, 4).odds(3),
        form(EvadeUp, AllAllies, power(16, 20, 45), 34).at(3, 8).odds(6),
        form(Ward, AllAllies, FIXED, 15).of(COMMON).at(1, 4).odds(6),
        form(Ward, AllAllies, FIXED, 25).of(PAIRS).at(3, 7).odds(10),
        form(Ward, OneAlly, FIXED, 20).of(EVERY).at(4, 7),
        form(Ward, AllAllies, FIXED, 50).of(EVERY).at(8, 8),
        form(Cure, AllAllies, FIXED, 15).with(DARK | STUN | SLEEP | MUTE).at(2, 6),
        form(Inflict, AllFoes, GOOD_CHANCE, 30).with(MUTE).of(&[STATUS, TIME, 0]).at(2, 8),
        form(Inflict, AllFoes, GOOD_CHANCE, 35).with(DARK).of(&[LIGHTNING, FIRE, 0]).at(1, 6),
        hex(OneFoe, STUN, 40).of(&[TIME, 0]).at(3, 8),
        form(Scare, AllFoes, attack(30, 10, 40, 48), 40).of(&[STATUS, 0]).at(2, 7),
        form(StripResistances, OneFoe, Strength::Accuracy(Span(80, 0, 80)), 15).at(4, 8).odds(2),
        form(StripResistances, AllFoes, Strength::Accuracy(Span(48, 0, 60)), 25).at(6, 8),
    ],
    &[
        SPARK,
        STORM,
        form(Damage, AllFoes, attack(0, 45, 65, 24), 100).of(HARMFUL).at(1, 2).odds(5),
        form(Damage, OneFoe, attack(0, 130, 190, 40), 57).of(HARMFUL).at(3, 8).odds(8),
        hex(OneFoe, DEAD, 50).of(DEADLY).at(4, 8).odds(2),
        hex(OneFoe, STONE, 50).of(&[POISON, EARTH, ICE]).at(4, 8).odds(3),
        hex(AllFoes, DEAD, 90).of(DEADLY).at(5, 8).odds(3),
        hex(AllFoes, STONE, 90).of(&[POISON, EARTH, ICE]).at(6, 8).odds(3),
        hex(OneFoe, STUN, 45).of(BINDING).at(2, 5).odds(2),
        hex(AllFoes, STUN, 75).of(BINDING).at(4, 8).odds(6),
        hex(AllFoes, SLEEP, 60).of(&[STATUS, POISON, ICE, TIME]).at(1, 4).odds(6),
        hex(OneFoe, CONFUSE, 40).of(&[STATUS, POISON, FIRE]).at(2, 4).odds(2),
        hex(AllFoes, CONFUSE, 70).of(&[STATUS, POISON, FIRE, LIGHTNING]).at(4, 8),
        hex(AllFoes, DARK | MUTE, 45).of(&[STATUS, DEATH, POISON]).at(2, 7),
        form(InflictWeak, OneFoe, FIXED, 50).with(STUN).of(BINDING).at(5, 7).odds(3),
        form(InflictWeak, OneFoe, FIXED, 60).with(DEAD).of(DEADLY).at(7, 8),
        form(Slow, AllFoes, GOOD_CHANCE, 35).of(&[STATUS, TIME, ICE, EARTH]).at(1, 7),
        form(EvadeDown, AllFoes, attack(24, 40, 100, 64), 25).at(1, 5).odds(3),
        form(DamageUp, OneAlly, power(8, 15, 32), 28).odds(5),
        form(DamageUp, Caster, power(12, 30, 60), 25).at(1, 4).odds(2),
        form(DamageUp, AllAllies, power(3, 8, 16), 36).at(4, 8),
        form(Haste, Caster, FIXED, 15).at(1, 2).odds(3),
        form(Haste, AllAllies, FIXED, 50).at(8, 8),
    ],
];
