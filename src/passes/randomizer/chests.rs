//! Chests and gifts.

use super::pool::Pool;
use crate::model::World;
use crate::passes::{Context, Pass, ScenePart};

pub(super) fn pass(pool: Pool) -> Box<dyn Pass> {
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        for (_, chest) in world.chests.iter_mut().filter(|(_, chest)| chest.fixed.is_none()) {
            if let Some(key) = context.place_key(Some(chest.place), ScenePart::Chests) {
                // By scene and item, not by site: a gift given on several script branches stays one gift.
                let key =
                    key.named("chests").named(&world.places[chest.place].key).at(chest.item.0);
                chest.item = pool.replace(chest.item, key.stream());
            }
        }
        Ok(())
    })
}
