//! The one formula of Region and round, from which offer level, coin, EXP and prices follow.

use super::campaign::{MOST_COIN, TOP_LEVEL};
use super::shape::Shape;
use crate::model::Scale;
use crate::rules::{Knob, Settings};

/// The level, in thousandths, by which a head start has grown from half to the whole.
const FULL_START: u32 = 16_000;

/// The story answers a hard preset with more battles. Here they are counted out, so heroes start
/// this many levels ahead instead.
fn head_start(shape: &Shape, settings: &Settings) -> Scale {
    let pressure = settings.scale(Knob::EnemyStats) * settings.scale(Knob::AttackCount);
    let levels = pressure.0.saturating_sub(Scale::ONE.0).saturating_mul(shape.head_start.into());
    Scale(levels).min(Scale::ratio(shape.most_head_start.into(), 1))
}

/// The numbers of one round.
#[derive(Clone, Copy)]
pub(crate) struct Formula<'a> {
    shape: &'a Shape,
    settings: &'a Settings,
    /// In thousandths, as is what a round adds to it.
    level: Scale,
    step: Scale,
    /// The level that enemies are chosen for.
    foes: u8,
}

impl<'a> Formula<'a> {
    /// `region` and `round` count from 0, the round through all the Region's Contracts and Musters.
    pub fn new(shape: &'a Shape, settings: &'a Settings, region: usize, round: usize) -> Self {
        let rounds = (shape.regions[region].bosses.len() * (usize::from(shape.rounds) + 1)) as u64;
        let gain = u64::from(shape.levels_per_region);
        let in_rounds =
            (u64::from(shape.first_level) + gain * region as u64) * rounds + gain * round as u64;
        let plain = |in_rounds| Scale::ratio(in_rounds, rounds);
        let ahead = head_start(shape, settings);
        let level = |plain: Scale| {
            let due = Scale::ratio(plain.0.min(FULL_START).into(), (2 * FULL_START).into());
            Scale(plain.0 + (ahead * Scale(Scale::ONE.0 / 2 + due.0)).0)
        };
        let (now, next) = (level(plain(in_rounds)), level(plain(in_rounds + gain)));
        Self {
            shape,
            settings,
            level: now.min(Scale::ratio(TOP_LEVEL.into(), 1)),
            step: Scale(next.0 - now.0),
            foes: (plain(in_rounds).0 / Scale::ONE.0) as u8,
        }
    }

    pub fn foes_level(self) -> u8 {
        self.foes
    }

    /// The formula as it stands when it reaches `level`.
    pub fn at_level(self, level: u8) -> Self {
        Self { level: Scale::ratio(level.into(), 1), ..self }
    }

    pub fn level(self) -> u8 {
        (self.level.0 / Scale::ONE.0) as u8
    }

    /// A share of the round's coin, as a reward.
    pub fn coin(self, share: Scale) -> u16 {
        self.amount(self.shape.economy.coin, share * self.settings.scale(Knob::Gold))
    }

    /// A share of the round's coin, as a price.
    pub fn price(self, share: Scale) -> u16 {
        self.amount(self.shape.economy.coin, share * self.settings.scale(Knob::ShopPrices))
    }

    /// A share of the EXP that keeps a hero at the offer level.
    pub fn exp(self, share: Scale) -> u16 {
        self.amount(
            self.shape.economy.exp_to_level,
            share * self.step * self.settings.scale(Knob::Exp),
        )
    }

    pub fn purse(self) -> u16 {
        self.amount(self.shape.economy.purse, Scale::ONE)
    }

    fn amount(self, [base, gain]: [u16; 2], scale: Scale) -> u16 {
        scale.apply(u32::from(base) + self.level.apply(gain.into())).min(MOST_COIN.into()) as u16
    }
}

impl Shape {
    /// What the first clear of Contract `number` of Region `region` pays, both from 1.
    pub(crate) fn renown(region: u16, number: u16) -> u16 {
        8 + 2 * region + 4 * number
    }
}
