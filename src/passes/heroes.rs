//! Deals the party's classes.

use anyhow::Result;

use super::Context;
use crate::model::World;
use crate::rules::Hook;

pub(super) fn deal(world: &mut World, context: &mut Context<'_>) -> Result<()> {
    let all_same = context.settings.has(Hook::AllSameHeroes);
    if all_same || context.settings.has(Hook::RandomHeroes) {
        let heroes: Vec<_> = world.heroes.iter().map(|(id, _)| id).collect();
        let key = context.key.named("heroes");
        let deal =
            |seat: u8| key.at(if all_same { 0 } else { seat }).stream().pick(&heroes).copied();
        world.party = (0..world.limits.party_size).filter_map(deal).collect();
    }
    Ok(())
}
