//! The starting weapon and armour.

use itertools::Itertools;

use super::pool::Pool;
use crate::model::{ItemId, Outfit, World};
use crate::passes::{Context, Pass};

/// A stronger weapon could kill a sparring partner and lock the tutorial.
const WEAKEST_FEW: usize = 3;
/// Times the cheapest of them. A feeble staff can still cast spells, or sell for a fortune.
const DEAREST: u32 = 20;

fn choices(base: &World, pool: &Pool, outfit: &Outfit) -> Vec<ItemId> {
    let wearable = pool.wares().iter().filter_map(|ware| {
        let gear = base.items[ware.id].gear?;
        (gear.slot == outfit.slot && gear.suits(outfit.hero))
            .then_some((gear.power, ware.worth, ware.id))
    });
    let mut weakest = wearable.k_smallest(WEAKEST_FEW).collect_vec();
    let cheapest = weakest.iter().map(|&(_, worth, _)| worth).min().unwrap_or(0);
    weakest.retain(|&(_, worth, _)| worth <= cheapest * DEAREST);
    weakest.into_iter().map(|(_, _, item)| item).collect()
}

pub(super) fn pass(base: &World, pool: &Pool) -> Box<dyn Pass> {
    let outfits: Vec<_> =
        base.outfits.iter().map(|(id, it)| (id, choices(base, pool, it))).collect();
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        for (id, choices) in &outfits {
            if let Some(&item) = context.key.named("gear").at(id.0).stream().pick(choices) {
                world.outfits[*id].item = Some(item);
            }
        }
        Ok(())
    })
}
