//! A species in the making.

use crate::games::ff1::survey::{Change, Freedom, Habitat, Survey, Variant};
use crate::model::{Attacks, Enemy, EnemyId, Look, Scale, Stat, Traits, World};
use crate::passes::stat_changes::keep_in_limits;
use crate::random::Stream;

/// The level by which a class has all its hits.
const FULL_HITS_LEVEL: u32 = 16;
const VARIED: [Stat; 4] = [Stat::Hp, Stat::Exp, Stat::Gold, Stat::Attack];
const VARIANCE: u32 = 40;
/// Evasion is taken from the chance to hit, so a class may not multiply it without end.
const MOST_EVASION: u32 = 150;

pub(super) struct Draft<'a> {
    pub id: EnemyId,
    pub level: u32,
    pub freedom: Freedom,
    pub look: Look,
    pub enemy: Enemy,
    pub extra_hits: u8,
    pub graze: bool,
    pub caster: bool,
    pub variant: Option<&'a Variant>,
    pub has_rare_perk: bool,
    pub stream: Stream,
}

impl Draft<'_> {
    /// Whether its stats and traits are redrawn, and not only how it looks.
    pub fn is_new(&self) -> bool {
        self.freedom == Freedom::Everything
    }

    pub fn take(&mut self, change: &Change, base: &World) {
        change.stats.apply(&mut self.enemy);
        self.enemy.traits = change.traits(self.enemy.traits, base);
        self.extra_hits = if change.graze {
            change.hits.max(self.extra_hits)
        } else {
            self.extra_hits + change.hits
        };
        self.graze |= change.graze;
        self.caster |= change.caster;
    }

    pub fn take_class(&mut self, base: &World, survey: &Survey) {
        let class = survey.class(self.look);
        self.enemy.traits = Traits::default();
        self.take(&class.change, base);
        let grown = u32::from(self.extra_hits) * self.level.min(FULL_HITS_LEVEL);
        self.extra_hits = grown.div_ceil(FULL_HITS_LEVEL) as u8;
        if class.habitat != Habitat::Land {
            self.enemy.traits.families |= survey.bestiary.aquatic_family.bits;
        }
    }

    pub fn finish(&mut self, base: &World, survey: &Survey) {
        let enemy = &mut self.enemy;
        for stat in VARIED {
            let variance = Scale(self.stream.between(1000 - VARIANCE, 1000 + VARIANCE));
            enemy.stats[stat] = variance.apply(enemy.stats[stat]);
        }
        let damage = enemy.stats[Stat::Attack];
        let shared = damage.saturating_sub(damage / 15 * u32::from(self.extra_hits));
        enemy.stats[Stat::Attack] = if self.graze { 1 } else { shared.max(1) };
        enemy.stats[Stat::Evasion] = enemy.stats[Stat::Evasion].min(MOST_EVASION);
        enemy.attacks = Attacks::Hits(1 + self.extra_hits);
        if enemy.script.is_some() {
            enemy.traits.families |= survey.bestiary.caster_family.bits;
        }
        keep_in_limits(enemy, self.id, base);
    }
}
