//! Rules that keep the enemizer, generated formations and elites away from special fights.

use super::Checker;
use crate::model::{Attacks, Enemy, Formation, FormationId, FormationRole, Stat, Trigger};

impl Checker<'_> {
    pub(super) fn special_fights(&mut self) {
        let Self { base, world, .. } = *self;
        for (id, old, new) in world.formations.changed_from(&base.formations) {
            if self.is_starter(id) {
                let is_as_easy = old.groups == new.groups
                    && new.no_escape <= old.no_escape
                    && new.surprise <= old.surprise;
                let message =
                    format_args!("a new party's first fight must be no harder to win or flee");
                self.require(is_as_easy, "starting-fight", id, message);
            }
            let message = format_args!("a fight that a tile starts keeps its way of escape");
            let is_trap = old.trigger == Some(Trigger::Trap);
            self.require(!is_trap || old.no_escape == new.no_escape, "trap-escape", id, message);
        }
        self.starting_areas();
        self.bosses();
        for (id, formation) in world.formations.iter() {
            if base.formations[id].trigger == Some(Trigger::Story) || self.is_starter(id) {
                self.holds_no_elite(formation);
            }
        }
    }

    fn is_starter(&self, id: FormationId) -> bool {
        self.base.safety.formation(id) == Some(FormationRole::Starter)
    }

    fn starting_areas(&mut self) {
        let Self { base, world, settings, .. } = *self;
        for (id, old) in base.areas.iter().filter(|(_, area)| area.is_start) {
            for (was, is) in old.slots.iter().zip(&world.areas[id].slots) {
                let message = format_args!("{} must keep the first fight in its slots", old.name);
                let is_kept = !self.is_starter(was.formation) || was == is;
                self.require(is_kept, "starting-area", id, message);
                self.holds_no_elite(&world.formations[is.formation]);
            }
        }
        let starters = base.safety.formations.keys().filter(|&&id| self.is_starter(id));
        let starters = starters.filter_map(|&id| base.formations.get(id));
        for id in starters.flat_map(Formation::species).collect::<Vec<_>>() {
            let (old, new) = (&base.enemies[id], &world.enemies[id]);
            let is_plain = new.traits.touch == old.traits.touch && new.script == old.script;
            let message = format_args!(
                "{} is a new party's first foe, so it gains no touch or spells",
                new.name
            );
            self.require(is_plain, "starting-fight", id, message);
            let per_turn = |enemy: &Enemy| match enemy.attacks {
                Attacks::Hits(hits) => {
                    u64::from(enemy.stats[Stat::Attack]) * u64::from(hits.max(1))
                }
                Attacks::Budget { .. } => enemy.stats[Stat::Attack].into(),
            };
            // The `stats` part may add a quarter.
            let most = per_turn(old) * 5 / 4;
            let is_new_party = settings.carried.is_none_or(|carried| carried.top_level == 1);
            let message = format_args!(
                "{} is a new party's first foe, so it may deal {most} a turn at most",
                new.name
            );
            self.require(!is_new_party || per_turn(new) <= most, "starting-fight", id, message);
        }
    }

    fn bosses(&mut self) {
        let Self { base, world, settings, .. } = *self;
        for &id in base.safety.enemies.keys() {
            let (Some(old), Some(new)) = (base.enemies.get(id), world.enemies.get(id)) else {
                continue;
            };
            let name = &old.name;
            let is_itself = (old.traits, old.element, old.script, old.elite)
                == (new.traits, new.element, new.script, new.elite);
            let message =
                format_args!("{name} is part of the story and keeps its traits and script");
            self.require(is_itself, "story-traits", id, message);
            let Some(script) = old.script else { continue };
            if let (Some(was), Some(is)) =
                (base.enemy_scripts.get(script), world.enemy_scripts.get(script))
            {
                // Where the spells themselves change, the game's own rules judge a boss's new ones.
                let spells_may_change = settings.boss_scripts || world.spells != base.spells;
                let is_allowed = was == is || (spells_may_change && was.skills == is.skills);
                let message =
                    format_args!("{name} keeps its skills, and its spells without --boss-scripts");
                self.require(is_allowed, "boss-script", script, message);
            }
        }
    }

    fn holds_no_elite(&mut self, formation: &Formation) {
        for group in &formation.groups {
            let enemy = &self.world.enemies[group.enemy];
            let message = format_args!(
                "{} is met at the start or in the story, so it cannot be elite",
                enemy.name
            );
            self.require(!enemy.elite, "elite", group.enemy, message);
        }
    }
}
