//! Moves each stat of each ordinary enemy inside 0.8x to 1.25x.

use anyhow::Result;

use crate::model::World;
use crate::passes::Context;

pub(super) fn vary(world: &mut World, context: &mut Context<'_>) -> Result<()> {
    for limit in world.limits.stats.iter().filter(|limit| limit.varied) {
        let key = context.key.named("stats").named(limit.stat.into());
        for (id, enemy) in
            world.enemies.iter_mut().filter(|(id, _)| world.safety.enemy(*id).is_none())
        {
            let value = enemy.stats[limit.stat];
            // Both ends round inward, so a small stat cannot leave the range.
            let highest = (value * 5 / 4).min(limit.max.max(value));
            enemy.stats[limit.stat] =
                key.at(id.0).stream().between((value * 4).div_ceil(5), highest);
        }
    }
    Ok(())
}
