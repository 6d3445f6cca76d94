//! Rules about formations and the areas that roll them.

use super::Checker;
use crate::model::{
    EncounterStyle, EnemyId, Formation, FormationId, FormationRole, Stat, Trigger, World,
};

/// The sum of `measure` over the most enemies that a battle can hold.
fn fullest(formation: &Formation, measure: impl Fn(EnemyId) -> u64) -> u64 {
    formation.groups.iter().map(|group| measure(group.enemy) * u64::from(group.max)).sum()
}

impl<'a> Checker<'a> {
    pub(super) fn battles(&mut self) {
        let Self { base, world, settings, .. } = *self;
        for (id, old, new) in world.formations.changed_from(&base.formations) {
            let is_scripted = old.trigger == Some(Trigger::Story)
                || (old.trigger.is_some() && !settings.formations);
            let same_enemies = old.groups == new.groups;
            let kept = same_enemies && old.no_escape == new.no_escape;
            let message = format_args!(
                "this fight is scripted or holds a story enemy, so it must stay as it is"
            );
            self.require(
                kept || !(is_scripted || self.story_enemy_in(old).is_some()),
                "scripted-fight",
                id,
                message,
            );
            if !same_enemies {
                let intruder = self.story_enemy_in(new);
                let message = format_args!(
                    "{} belongs to the story and cannot join another fight",
                    intruder.unwrap_or_default()
                );
                self.require(intruder.is_none(), "story-enemy-at-random", id, message);
                let mut slots = world.areas.values().flat_map(|area| &area.slots);
                let is_spare = new.groups.is_empty()
                    && old.trigger.is_none()
                    && !slots.any(|slot| slot.formation == id);
                if !is_spare {
                    self.formation_limits(id, new);
                }
            }
        }
        self.areas();
        self.reward_sums();
        if base.limits.encounters == EncounterStyle::OwnRows {
            self.row_strength();
        }
        for (id, old, new) in world.rates.changed_from(&base.rates) {
            let woke = old.values.iter().zip(&new.values).any(|(&was, &is)| was == 0 && is != 0);
            let message = format_args!(
                "a rate of 0 in {} must stay 0: such ground lists boss fights",
                old.name
            );
            self.require(!woke, "quiet-ground", id, message);
        }
    }

    fn formation_limits(&mut self, id: FormationId, formation: &Formation) {
        let limits = &self.base.limits;
        let fewest: u32 = formation.groups.iter().map(|group| u32::from(group.min)).sum();
        let in_order = formation
            .groups
            .iter()
            .all(|group| group.min <= group.max && group.max <= limits.max_seats);
        let seats = limits.max_seats;
        let message = format_args!(
            "a battle must always seat from 1 to {seats} enemies, and no group's least may pass its most"
        );
        self.require(in_order && (1..=seats.into()).contains(&fewest), "seats", id, message);
        let most = limits.max_species;
        let message = format_args!("a battle holds {most} species at most");
        self.require(
            formation.groups.len() <= most.into() || formation.species().len() <= most.into(),
            "species",
            id,
            message,
        );
        if let Some(budget) = limits.heap_budget {
            let cost = self.heap_cost(formation);
            let message = format_args!(
                "its species need {cost} bytes of battle memory and {budget} are safe"
            );
            self.require(cost <= budget.into(), "heap", id, message);
        }
    }

    /// The battle memory that a formation's species take.
    pub(crate) fn heap_cost(&self, formation: &Formation) -> u64 {
        formation.species().iter().map(|&id| u64::from(self.base.enemies[id].heap_cost)).sum()
    }

    fn areas(&mut self) {
        let Self { base, world, settings, .. } = *self;
        for (id, old, new) in world.areas.changed_from(&base.areas) {
            let name = &old.name;
            let message =
                format_args!("{name} is where a new party starts, so it must keep its battles");
            self.require(!old.is_start || settings.formations, "starting-area", id, message);
            for (was, is) in old.slots.iter().zip(&new.slots).filter(|(was, is)| was != is) {
                let (number, formation) = (is.formation, &world.formations[is.formation]);
                let is_barred = base.safety.formation(number) == Some(FormationRole::Barred)
                    || formation.groups.is_empty();
                let message = format_args!("formation {number} must never be rolled");
                self.require(!is_barred, "barred-formation", id, message);
                let moved = self
                    .story_enemy_in(formation)
                    .or(self.story_enemy_in(&base.formations[was.formation]));
                let message = format_args!(
                    "{} must be met only, and always, where the game put it",
                    moved.unwrap_or_default()
                );
                self.require(moved.is_none(), "story-enemy-at-random", id, message);
            }
        }
    }

    pub(super) fn ways_of_escape(&mut self) {
        let Self { base, world, .. } = *self;
        for (id, old) in base.areas.iter() {
            let weight = |world: &World, only_trapped: bool| -> u32 {
                let slots = world.areas[id].slots.iter();
                let slots =
                    slots.filter(|it| world.formations[it.formation].no_escape || !only_trapped);
                slots.map(|slot| u32::from(slot.weight)).sum()
            };
            let (gain, all) =
                (weight(world, true).saturating_sub(weight(base, true)), weight(base, false));
            let message = format_args!(
                "{} gains {gain} in {all} battles that cannot be fled, and a tenth is the most",
                old.name
            );
            self.require(gain * 10 <= all, "escape-odds", id, message);
        }
    }

    fn reward_sums(&mut self) {
        let Self { base, world, .. } = *self;
        let Some(limit) = base.limits.reward_sum else { return };
        for (id, formation) in world.formations.iter() {
            for stat in [Stat::Exp, Stat::Gold] {
                let sum = |world: &World, formation| {
                    fullest(formation, |enemy| world.enemies[enemy].stats[stat].into())
                };
                let is = sum(world, formation);
                let message = format_args!(
                    "it can pay {is} {}, and the game's sum wraps past {limit}",
                    <&str>::from(stat)
                );
                self.require(
                    is <= limit.into() || is == sum(base, &base.formations[id]),
                    "reward-sum",
                    id,
                    message,
                );
            }
        }
    }

    /// No redrawn row is stronger, by the image's own stats, than the strongest of a region that rolls it,
    /// times any intensity above 1.
    fn row_strength(&mut self) {
        let Self { base, world, settings, .. } = *self;
        let allowance = u128::from(settings.intensity.0.max(1000));
        let stat = |enemy, stat| u64::from(base.enemies[enemy].stats[stat]);
        let strength = |battle| fullest(battle, |it| stat(it, Stat::Attack) * stat(it, Stat::Hp));
        for area in base.areas.values() {
            let strongest =
                area.slots.iter().map(|slot| strength(&base.formations[slot.formation])).max();
            for slot in &area.slots {
                let fits = u128::from(strength(&world.formations[slot.formation])) * 1000
                    <= u128::from(strongest.unwrap_or(0)) * allowance;
                let message = format_args!("it is stronger than any battle that {} had", area.name);
                self.require(fits, "row-strength", slot.formation, message);
            }
        }
    }

    fn story_enemy_in(&self, formation: &Formation) -> Option<&'a str> {
        formation.groups.iter().find_map(|group| self.story_enemies.get(group.enemy).copied())
    }
}
