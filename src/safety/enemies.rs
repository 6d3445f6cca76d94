//! Rules about enemies.

use super::Checker;
use crate::model::{Attacks, Enemy, EnemyId, EnemyRole, Stat};
use crate::rules::{Dial, Hook, Knob};

/// Scales are compared in millionths, so that only the plan's own rounding needs slack.
const UNIT: u128 = 1_000_000;

fn only_hp_differs(old: &Enemy, new: &Enemy) -> bool {
    let mut rest = new.clone();
    rest.stats[Stat::Hp] = old.stats[Stat::Hp];
    rest == *old
}

impl Checker<'_> {
    pub(super) fn enemies(&mut self) {
        let Self { base, world, settings, .. } = *self;
        for (id, old, new) in world.enemies.changed_from(&base.enemies) {
            self.enemy_limits(id, old, new);
            let name = &old.name;
            match base.safety.enemy(id) {
                None => {}
                Some(EnemyRole::Sparring) => {
                    let message =
                        format_args!("{name} must not change: the tutorial cannot end otherwise");
                    self.require(
                        settings.carried.is_some() && only_hp_differs(old, new),
                        "sparring-partner",
                        id,
                        message,
                    );
                }
                Some(EnemyRole::TimedBoss) if !settings.has(Hook::NoBossTimer) => {
                    let fighting_stats = old
                        .stats
                        .iter()
                        .filter(|(stat, _)| !matches!(stat, Stat::Exp | Stat::Gold));
                    let no_tougher =
                        fighting_stats.into_iter().all(|(stat, &value)| new.stats[stat] <= value);
                    let message =
                        format_args!("{name} must fall within a round limit, so no stat may rise");
                    self.require(no_tougher, "timed-boss", id, message);
                }
                Some(role) => self.only_scaled(id, role, old, new),
            }
        }
        for (id, enemy) in world.enemies.iter().filter(|_| settings.carried.is_some()) {
            let message =
                format_args!("{} needs the most HP, or a carried hero could kill him", enemy.name);
            self.require(
                base.safety.enemy(id) != Some(EnemyRole::Sparring)
                    || enemy.stats[Stat::Hp] == base.limits.most_hp(),
                "sparring-partner",
                id,
                message,
            );
        }
    }

    fn enemy_limits(&mut self, id: EnemyId, old: &Enemy, new: &Enemy) {
        let name = &new.name;
        for limit in &self.base.limits.stats {
            let (value, label, max) = (new.stats[limit.stat], limit.label, limit.max);
            let least = u32::from(limit.stat == Stat::Hp);
            let fits = (least..=max).contains(&value) || value == old.stats[limit.stat];
            let message =
                format_args!("{name}'s {label} is {value}; it must be from {least} to {max}");
            self.require(fits, "stat-limit", id, message);
        }
        if let Attacks::Budget { budget, costs } = &new.attacks {
            let affordable = costs
                .iter()
                .all(|&cost| cost != 0 && cost != u8::MAX && u16::from(cost) <= *budget);
            let message = format_args!(
                "each attack of {name} must cost from 1 to its budget of {budget}, and under 255"
            );
            self.require(affordable, "attack-cost", id, message);
        }
    }

    /// A story enemy's stats are the image's own times the difficulty, and nothing else.
    fn only_scaled(&mut self, id: EnemyId, role: EnemyRole, old: &Enemy, new: &Enemy) {
        let settings = self.settings;
        let times = |factor: u128, thousandths: u32| factor * u128::from(thousandths) / 1000;
        let mut factor = times(UNIT, settings.scale(Knob::EnemyStats).0);
        let mut per_level = 12;
        if role != EnemyRole::Tutorial {
            factor = times(factor, settings.dial(Dial::BossStats).0);
            per_level = 20;
        }
        if let Some(carried) = settings.carried {
            let growth = 250 * u32::from(carried.cycle)
                + per_level * (u32::from(carried.top_level.max(1)) - 1);
            factor = times(factor, 1000 + growth.min(4000));
        }
        for limit in self
            .base
            .limits
            .stats
            .iter()
            .filter(|limit| !matches!(limit.stat, Stat::Exp | Stat::Gold))
        {
            let (was, is) = (old.stats[limit.stat], new.stats[limit.stat]);
            let mut exact = u128::from(was) * if limit.scaled { factor } else { UNIT };
            if let (Stat::Attack, Attacks::Hits(hits_before), Attacks::Hits(hits_after)) =
                (limit.stat, &old.attacks, &new.attacks)
            {
                let per_turn = times(
                    exact * u128::from(*hits_before.max(&1)),
                    settings.scale(Knob::AttackCount).0,
                );
                exact = per_turn / u128::from(*hits_after.max(&1));
            }
            let expected = ((exact + UNIT / 2) / UNIT).min(limit.max.max(was).into());
            // Scales are multiplied in thousandths, so each product can be out by one of them.
            let slack = if limit.scaled { 1 + (u128::from(was) + expected) / 100 } else { 0 };
            let message = format_args!(
                "{} is part of the story and only follows the difficulty: its {} must be {expected}, not {is}",
                old.name, limit.label
            );
            self.require(expected.abs_diff(is.into()) <= slack, "story-stats", id, message);
        }
    }
}
