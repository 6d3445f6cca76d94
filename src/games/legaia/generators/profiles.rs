//! Varies species that keep their model: element, stat profile and pace, with rewards to match.

use anyhow::Result;
use itertools::Itertools;
use serde::Deserialize;

use crate::model::{Attacks, Enemy, Scale, Stat, World};
use crate::passes::stat_changes::{Percentages, keep_in_limits, scale_attacks};
use crate::passes::{Context, Pass};
use crate::text::built_in;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Profiles {
    profiles: Vec<Profile>,
    paces: Vec<u32>,
    /// Those that the image's ordinary enemies have.
    #[serde(skip)]
    elements: Vec<u8>,
}

#[derive(Deserialize)]
struct Profile {
    #[serde(default)]
    stats: Percentages,
}

impl Profiles {
    pub fn new(base: &World) -> Result<Self> {
        let ordinary = base.enemies.iter().filter(|(id, _)| base.safety.enemy(*id).is_none());
        let elements = ordinary.filter_map(|(_, enemy)| enemy.element).sorted().dedup().collect();
        Ok(Self { elements, ..built_in!("tables/legaia/enemizer.toml").parse()? })
    }
}

impl Pass for Profiles {
    fn run(&self, world: &mut World, context: &mut Context<'_>) -> Result<()> {
        let (base, key) = (context.base, context.key.named("enemizer"));
        let ordinary = world.enemies.iter_mut().filter(|(id, _)| base.safety.enemy(*id).is_none());
        for (id, enemy) in ordinary {
            let (own, mut stream) = (&base.enemies[id], key.at(id.0).stream());
            enemy.element = own.element.and(stream.pick(&self.elements).copied());
            if let Some(profile) = stream.pick(&self.profiles) {
                profile.stats.apply(enemy);
            }
            if let Some(percent) = stream.pick(&self.paces) {
                scale_attacks(&mut enemy.attacks, Scale(percent * 10));
            }
            // Whole strikes decide, not the pace asked for: a cheaper attack may add none.
            let pace = Scale::ratio(strikes(enemy), strikes(own));
            let per_strike = Scale::ratio(2000, 1000 + u64::from(pace.0));
            enemy.stats[Stat::Attack] = per_strike.apply(enemy.stats[Stat::Attack]);
            let reward = reward_scale(own, enemy, pace);
            for stat in [Stat::Exp, Stat::Gold] {
                enemy.stats[stat] = reward.apply(enemy.stats[stat]);
            }
            keep_in_limits(enemy, id, base);
        }
        Ok(())
    }
}

/// Strikes in a turn, added up over its attacks.
fn strikes(enemy: &Enemy) -> u64 {
    let strikes = match &enemy.attacks {
        Attacks::Hits(hits) => u64::from(*hits),
        Attacks::Budget { budget, costs } => {
            costs.iter().map(|&cost| u64::from(budget / u16::from(cost.max(1)))).sum()
        }
    };
    strikes.max(1)
}

/// The square root of the change in how long it lasts times how hard it hits.
fn reward_scale(own: &Enemy, new: &Enemy, pace: Scale) -> Scale {
    let change = |stats: &[Stat]| {
        let sum =
            |enemy: &Enemy| stats.iter().map(|&stat| u64::from(enemy.stats[stat])).sum::<u64>();
        Scale::ratio(sum(new).max(1), sum(own))
    };
    let guard = change(&[Stat::Defence, Stat::LowerDefence]);
    let might = change(&[Stat::Hp]) * guard * change(&[Stat::Attack]) * pace;
    Scale((u64::from(might.0) * 1000).isqrt() as u32)
}
