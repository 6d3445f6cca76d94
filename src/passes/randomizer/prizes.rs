//! Drops and steals. The item changes and its chance stays.

use anyhow::Result;

use super::pool::Pool;
use crate::model::{Enemy, EnemyRole, Prize, World};
use crate::passes::{Context, Pass};

pub(super) struct Prizes {
    name: &'static str,
    prize_of: fn(&mut Enemy) -> &mut Option<Prize>,
    pool: Pool,
}

impl Prizes {
    pub fn drops(pool: Pool) -> Self {
        Self { name: "drops", prize_of: |enemy| &mut enemy.drop, pool }
    }

    pub fn steals(pool: Pool) -> Self {
        Self { name: "steals", prize_of: |enemy| &mut enemy.steal, pool }
    }
}

impl Pass for Prizes {
    fn run(&self, world: &mut World, context: &mut Context<'_>) -> Result<()> {
        let key = context.key.named(self.name);
        for (id, enemy) in world.enemies.iter_mut() {
            if world.safety.enemy(id) != Some(EnemyRole::Sparring)
                && let Some(prize) = (self.prize_of)(enemy)
            {
                prize.item = self.pool.replace(prize.item, key.at(id.0).stream());
            }
        }
        Ok(())
    }
}
