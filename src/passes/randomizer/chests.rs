//! Chests and gifts.

use super::pool::{Pool, Ware};
use crate::model::{ChestId, World};
use crate::passes::trade::{Site, trade};
use crate::passes::{Context, Pass, ScenePart};

pub(super) fn pass(base: &World, pool: Pool) -> Box<dyn Pass> {
    let open = base.chests.iter().filter(|(_, chest)| chest.fixed.is_none());
    let (ids, originals): (Vec<ChestId>, Vec<Ware>) =
        open.filter_map(|(id, chest)| Some((id, *pool.get(chest.item)?))).unzip();
    let site = |(id, own): (&ChestId, &Ware)| {
        let takes_treasure =
            |other: &Ware| base.limits.treasure_moves && own.is_treasure && own.is_near(other);
        let partners = (0..ids.len()).filter(|&other| takes_treasure(&originals[other]));
        Site { id: id.0.into(), partners: partners.collect() }
    };
    let sites: Vec<_> = ids.iter().zip(&originals).map(site).collect();
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        let mut held = originals.clone();
        let key = context.key.named("treasure");
        trade(&sites, &mut held, key, |held, at| held[at].is_near(&originals[at]));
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
