//! Chests and gifts.

use super::pool::{Pool, Ware};
use crate::model::{ChestId, World};
use crate::passes::trade::Trades;
use crate::passes::{Context, Pass, ScenePart};

pub(super) fn pass(base: &World, pool: Pool) -> Box<dyn Pass> {
    let open = base.chests.iter().filter(|(_, chest)| chest.fixed.is_none());
    let chests: Vec<_> = open.filter_map(|(id, it)| Some((id, *pool.get(it.item)?))).collect();
    let takes_treasure = |(_, own): &(ChestId, Ware), (_, other): &(ChestId, Ware)| {
        base.limits.treasure_moves && own.is_treasure && own.is_near(other)
    };
    let trades = Trades::new(&chests, |(id, _)| id.0, takes_treasure);
    let (ids, originals): (Vec<ChestId>, Vec<Ware>) = chests.into_iter().unzip();
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        let mut held = originals.clone();
        let key = context.key.named("treasure");
        trades.shuffle(&mut held, key, |held, at| held[at].is_near(&originals[at]));
        for (&id, ware) in ids.iter().zip(held) {
            let chest = &mut world.chests[id];
            if ware.is_treasure {
                chest.item = ware.id;
            } else if let Some(key) = context.place_key(Some(chest.place), ScenePart::Chests) {
                // By scene and item, not by site: a gift given on several script branches stays one gift.
                let key =
                    key.named("chests").named(&world.places[chest.place].key).at(chest.item.0);
                chest.item = pool.replace(chest.item, key.stream());
            }
        }
        Ok(())
    })
}
