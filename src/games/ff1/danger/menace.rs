//! What a spell does to the party when an enemy casts it, judged from its record alone.

use crate::games::ff1::limits::ailment::*;
use crate::model::{Spell, SpellEffect};

/// What is left of a spell's chance to land, out of 200, against a hero of the middle game.
const CHANCE_ON_A_HERO: u32 = 80;
/// What each ailment costs a hero, in percent of their HP. Confusion does nothing to one.
const AILMENT_SHARES: [(u8, u32); 5] =
    [(POISONED, 8), (DARK, 5), (STUN, 30), (SLEEP, 18), (MUTE, 8)];

#[derive(Clone, Copy)]
pub struct Menace {
    kind: Kind,
    /// Only amounts of one kind compare.
    amount: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// No armour halves an attack that has no element, which tells once it reaches everyone.
    Wound {
        whole_side: bool,
        pierces: bool,
    },
    Slay {
        whole_side: bool,
    },
    Hinder,
    Mend,
    Strengthen,
    /// An enemy that cast it would lose its turn.
    Idle,
}

impl Menace {
    pub fn of(spell: &Spell) -> Self {
        let (power, whole_side) = (u32::from(spell.power), spell.target.is_whole_side());
        let lands = match spell.effect {
            SpellEffect::InflictWeak => 170,
            _ => (CHANCE_ON_A_HERO + u32::from(spell.accuracy)).min(200),
        };
        let reach = if whole_side { 3 } else { 1 };
        let hinder = |share: u32| (Kind::Hinder, share * lands * reach);
        let strengthen = |share: u32| (Kind::Strengthen, share * reach);
        let (kind, amount) = match spell.effect {
            SpellEffect::Damage => {
                (Kind::Wound { whole_side, pierces: whole_side && spell.element == 0 }, power)
            }
            SpellEffect::Inflict | SpellEffect::InflictWeak => match spell.ailments {
                ailments if ailments & (DEAD | STONE) != 0 => (Kind::Slay { whole_side }, lands),
                ailments => hinder(
                    AILMENT_SHARES.iter().filter(|it| it.0 & ailments != 0).map(|it| it.1).sum(),
                ),
            },
            SpellEffect::Slow => hinder(10),
            SpellEffect::EvadeDown => hinder(power / 5),
            SpellEffect::StripResistances => hinder(15),
            SpellEffect::Heal => (Kind::Mend, power * reach),
            SpellEffect::Restore => (Kind::Mend, 2000),
            SpellEffect::AbsorbUp | SpellEffect::DamageUp => strengthen(power * 4),
            SpellEffect::EvadeUp => strengthen(power),
            SpellEffect::Haste => strengthen(150),
            SpellEffect::Ward => strengthen(10 * spell.wards.count_ones()),
            SpellEffect::Nothing
            | SpellEffect::DamageUndead
            | SpellEffect::Scare
            | SpellEffect::Cure => (Kind::Idle, 0),
        };
        Self { kind: if amount == 0 { Kind::Idle } else { kind }, amount }
    }

    pub fn is_within(self, other: Self, percent: u32) -> bool {
        self.kind == other.kind
            && self.kind != Kind::Idle
            && self.amount.abs_diff(other.amount) * 100 <= other.amount * percent
    }

    /// Orders the spells that could stand in for `other`. Where none is of its kind, one that only
    /// helps the caster does, since that cannot surprise the party.
    pub fn distance(self, other: Self) -> (bool, bool, u32) {
        let (low, high) = (self.amount.min(other.amount), self.amount.max(other.amount));
        let is_alike = self.kind == other.kind && self.kind != Kind::Idle;
        (!is_alike, self.kind != Kind::Strengthen, high * 100 / low.max(1))
    }
}
