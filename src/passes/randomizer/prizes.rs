//! Drops and steals. The item changes and its chance stays.

use super::pool::Pool;
use crate::model::{Enemy, EnemyRole, Prize, World};
use crate::passes::{Context, Pass};

type PrizeOf = fn(&mut Enemy) -> &mut Option<Prize>;

pub(super) fn pass(name: &'static str, prize_of: PrizeOf, pool: Pool) -> Box<dyn Pass> {
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        let key = context.key.named(name);
        for (id, enemy) in world.enemies.iter_mut() {
            if world.safety.enemy(id) != Some(EnemyRole::Sparring)
                && let Some(prize) = prize_of(enemy)
                && !pool.get(prize.item).is_some_and(|ware| ware.is_treasure)
            {
                prize.item = pool.replace(prize.item, key.at(id.0).stream());
            }
        }
        Ok(())
    })
}
