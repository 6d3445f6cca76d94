//! Changes to an enemy's numbers that the difficulty and both games' enemizers share.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::model::{Attacks, Enemy, EnemyId, Scale, Stat, World};

/// An attack costing 255 is one that is never picked.
const MAX_ATTACK_COST: u16 = 254;

/// Stats by name, each with a percentage of its own value.
#[derive(Default, Deserialize)]
#[serde(try_from = "BTreeMap<String, u32>")]
pub struct Percentages(Vec<(Stat, Scale)>);

impl TryFrom<BTreeMap<String, u32>> for Percentages {
    type Error = strum::ParseError;

    fn try_from(by_name: BTreeMap<String, u32>) -> Result<Self, Self::Error> {
        let scales = by_name.iter().map(|(stat, percent)| Ok((stat.parse()?, Scale(percent * 10))));
        scales.collect::<Result<_, _>>().map(Self)
    }
}

impl Percentages {
    pub fn apply(&self, enemy: &mut Enemy) {
        for &(stat, scale) in &self.0 {
            enemy.stats[stat] = scale.apply(enemy.stats[stat]);
        }
    }
}

/// Brings the stats that a draw took past the game's limits back to them.
pub fn keep_in_limits(enemy: &mut Enemy, id: EnemyId, base: &World) {
    for limit in &base.limits.stats {
        let most = limit.max.max(base.enemies[id].stats[limit.stat]);
        enemy.stats[limit.stat] = enemy.stats[limit.stat].min(most);
    }
}

/// Returns the part of `scale` that whole hits could not express.
pub fn scale_attacks(attacks: &mut Attacks, scale: Scale) -> Scale {
    if scale == Scale::ONE {
        return Scale::ONE;
    }
    match attacks {
        Attacks::Hits(hits) => {
            // The game counts no hits as one.
            let thousandths = u64::from((*hits).max(1)) * u64::from(scale.0);
            *hits = u8::try_from(thousandths / 1000).unwrap_or(u8::MAX).max(1);
            Scale::ratio(thousandths, u64::from(*hits) * 1000)
        }
        Attacks::Budget { budget, costs } => {
            let dearest = u32::from((*budget).clamp(1, MAX_ATTACK_COST));
            for cost in costs {
                let divided = (u32::from(*cost) * 1000 + scale.0 / 2) / scale.0.max(1);
                *cost = divided.clamp(1, dearest) as u8;
            }
            Scale::ONE
        }
    }
}
