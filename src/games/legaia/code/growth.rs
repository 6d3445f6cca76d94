//! What a hero has at a level, from the disc's own growth tables.

use anyhow::{Context, Result};
use binrw::binrw;

use super::memory::Code;
use crate::games::legaia::code_layout::CODE_LAYOUT;
use crate::games::legaia::layout::LAYOUT;
use crate::games::legaia::saves::{HeroStats, State};
use crate::model::HeroId;

pub const LEVEL_STEPS: usize = 98;

#[binrw]
#[derive(Clone, Copy)]
pub struct StatGrowth {
    pub start: u16,
    /// At level 99.
    pub end: u16,
    pub jitter: u8,
    pub curve: u8,
}

/// HP, MP, then the six fighting stats.
#[binrw]
pub struct Growth(#[brw(pad_after = 12)] pub [StatGrowth; 8]);

pub struct Grown {
    pub exp: u32,
    pub next_level_exp: u32,
    pub stats: HeroStats,
}

impl Code<'_> {
    /// The game's own gains, less their random spread, whose mean is zero.
    pub(super) fn grown(&self, hero: HeroId, level: u8) -> Result<Grown> {
        let tables = &CODE_LAYOUT.heroes;
        let index = usize::from(hero.0);
        let growth: Vec<Growth> = self.exe.table(tables.growth)?;
        let curves: Vec<[u8; LEVEL_STEPS]> = self.exe.table(tables.curves)?;
        let steps = usize::from(level.saturating_sub(1));
        let mut stats = State::new_game(self.exe)?.heroes[index].base;
        let values = [&mut stats.hp, &mut stats.mp].into_iter().chain(&mut stats.fighting);
        for (value, stat) in values.zip(growth[index].0) {
            let curve = curves.get(usize::from(stat.curve));
            let curve = curve.context("this disc's growth table names a curve that it lacks")?;
            let span = u32::from(stat.end.saturating_sub(stat.start));
            let gain = |&share: &u8| (span * u32::from(share) / tables.curve_total).max(1);
            let total = u32::from(*value) + curve.iter().take(steps).map(gain).sum::<u32>();
            *value = total.min(stat.end.max(*value).into()) as u16;
        }
        let exp_steps: Vec<u16> = self.exe.table(LAYOUT.exe.exp_steps)?;
        let next_level_exp = threshold(&exp_steps, steps + 1);
        // Halfway through the level, which clears Noa's and Gala's slightly shifted thresholds.
        Ok(Grown {
            exp: threshold(&exp_steps, steps).midpoint(next_level_exp),
            next_level_exp,
            stats,
        })
    }
}

/// The EXP at which a hero has gained `levels` levels.
fn threshold(steps: &[u16], levels: usize) -> u32 {
    let sum: u64 = steps.iter().take(levels).map(|&step| u64::from(step)).sum();
    let exp = if levels < 17 { sum * 9_999_999 / 82_174 } else { sum * 121 };
    exp as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thresholds_are_the_retail_ones() {
        let steps: Vec<u16> = (1..=98).map(|n| n * n / 4 + 1).collect();
        assert_eq!([1, 2, 3, 4, 5].map(|n| threshold(&steps, n)), [121, 365, 730, 1338, 2190]);
        assert_eq!(threshold(&steps, 34).midpoint(threshold(&steps, 35)), 436_144);
    }
}
