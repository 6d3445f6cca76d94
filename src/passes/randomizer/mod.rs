//! The randomizer: one pass for each part. Each judges by the image's own values, never by
//! another part's result, so turning one on leaves the others as they were.

mod chests;
mod gear;
mod pool;
mod prizes;
mod rows;
mod shops;
mod slots;
mod stats;

use super::Pass;
use crate::model::{EncounterStyle, EnemyRole, Formation, World};
use crate::rules::{Part, Settings};
use pool::Pool;
pub(super) use rows::{ceilings, might, strength};

pub(super) fn passes(base: &World, settings: &Settings) -> Vec<Box<dyn Pass>> {
    let pool = || Pool::new(base, settings.loot);
    let pass = |part: &Part| -> Box<dyn Pass> {
        match (part, base.limits.encounters) {
            (Part::Encounters, EncounterStyle::OwnRows) => Box::new(rows::Rows::new(base)),
            (Part::Encounters, EncounterStyle::SharedTable) => Box::new(slots::Slots::new(base)),
            (Part::Stats, _) => Box::new(stats::Stats),
            (Part::Drops, _) => Box::new(prizes::Prizes::drops(pool())),
            (Part::Steals, _) => Box::new(prizes::Prizes::steals(pool())),
            (Part::Shops, _) => Box::new(shops::Shops::new(base, pool())),
            (Part::Chests, _) => Box::new(chests::Chests(pool())),
            (Part::Gear, _) => Box::new(gear::StartingGear::new(base, &pool())),
        }
    };
    settings.parts.iter().map(pass).collect()
}

/// Whether a battle holds an enemy that must be met only where the game put it.
fn holds_story_enemy(base: &World, formation: &Formation) -> bool {
    let roles = formation.groups.iter().filter_map(|group| base.safety.enemy(group.enemy));
    roles.into_iter().any(|role| role != EnemyRole::Guardian)
}
