//! The randomizer: one pass for each part. Each judges by the image's own values, never by
//! another part's result, so turning one on leaves the others as they were.

mod chests;
mod gear;
mod lineups;
mod pool;
mod prizes;
mod shops;
mod slots;
mod stats;

use super::Pass;
use crate::model::{EncounterStyle, World};
use crate::rules::{Part, Settings};
use pool::Pool;

pub(super) fn passes(base: &World, settings: &Settings) -> Vec<Box<dyn Pass>> {
    let pool = || Pool::new(base, settings.loot);
    let pass = |part: &Part| -> Box<dyn Pass> {
        match (part, base.limits.encounters) {
            (Part::Encounters, EncounterStyle::OwnRows) => Box::new(lineups::Lineups::new(base)),
            (Part::Encounters, EncounterStyle::SharedTable) => slots::pass(base),
            (Part::Stats, _) => Box::new(stats::vary),
            (Part::Drops, _) => prizes::pass("drops", |enemy| &mut enemy.drop, pool()),
            (Part::Steals, _) => prizes::pass("steals", |enemy| &mut enemy.steal, pool()),
            (Part::Shops, _) => Box::new(shops::Shops::new(base, pool())),
            (Part::Chests, _) => chests::pass(pool()),
            (Part::Gear, _) => gear::pass(base, &pool()),
        }
    };
    settings.parts.iter().map(pass).collect()
}
