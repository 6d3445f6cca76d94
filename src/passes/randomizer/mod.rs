//! The randomizer: one pass for each part. Each judges by the image's own values, never by
//! another part's result, so turning one on leaves the others as they were.

mod chests;
mod gear;
mod lineups;
mod pool;
mod prizes;
mod shops;
mod slots;
mod spells;
mod stats;

use anyhow::Result;

use super::{Context, Pass};
use crate::model::{EncounterStyle, World};
use crate::rules::{Loot, Part, Settings};
use pool::Pool;

pub(super) fn passes(base: &World, settings: &Settings) -> Vec<Box<dyn Pass>> {
    let pool = || Pool::new(base, settings.loot);
    let pass = |part: &Part| -> Box<dyn Pass> {
        match (part, base.limits.encounters) {
            (Part::Encounters, EncounterStyle::OwnRows) => lineups::pass(base),
            (Part::Encounters, EncounterStyle::SharedTable) => slots::pass(base),
            (Part::Stats, _) => Box::new(stats::vary),
            (Part::Drops, _) => prizes::pass("drops", |enemy| &mut enemy.drop, pool()),
            (Part::Steals, _) => prizes::pass("steals", |enemy| &mut enemy.steal, pool()),
            (Part::Shops, _) => shops::pass(base, pool()),
            (Part::Chests, _) => chests::pass(base, pool()),
            (Part::Gear, _) => gear::pass(base, &Pool::new(base, Loot::Any)),
        }
    };
    let mut passes: Vec<_> = settings.parts.iter().map(pass).collect();
    if settings.formations || settings.parts.contains(&Part::Encounters) {
        passes.push(Box::new(shuffle_rolls));
    }
    passes
}

/// With the game's own order, a player who has learnt its step counts knows when each battle comes.
fn shuffle_rolls(world: &mut World, context: &mut Context<'_>) -> Result<()> {
    for (id, table) in world.roll_tables.iter_mut() {
        context.key.named("rolls").at(id.0).stream().shuffle(&mut table.rolls);
    }
    Ok(())
}
