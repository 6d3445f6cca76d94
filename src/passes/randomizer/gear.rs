//! The starting weapon and armour.

use anyhow::Result;

use super::pool::Pool;
use crate::model::{ItemId, Outfit, OutfitId, Table, World};
use crate::passes::{Context, Pass};

/// A stronger weapon could kill a sparring partner and lock the tutorial.
const WEAKEST_FEW: usize = 3;
/// Times the cheapest of them. A feeble staff can still cast spells, or sell for a fortune.
const DEAREST: u32 = 20;

/// What each outfit may hold.
pub(super) struct StartingGear(Table<OutfitId, Vec<ItemId>>);

impl StartingGear {
    pub fn new(base: &World, pool: &Pool) -> Self {
        Self(base.outfits.iter().map(|(id, outfit)| (id, choices(base, pool, outfit))).collect())
    }
}

fn choices(base: &World, pool: &Pool, outfit: &Outfit) -> Vec<ItemId> {
    let wearable = pool.wares().iter().filter_map(|ware| {
        let gear = base.items[ware.id].gear?;
        (gear.slot == outfit.slot && gear.fits(outfit.hero))
            .then_some((gear.power, ware.worth, ware.id))
    });
    let mut weakest: Vec<_> = wearable.collect();
    weakest.sort_unstable();
    weakest.truncate(WEAKEST_FEW);
    let cheapest = weakest.iter().map(|&(_, worth, _)| worth).min().unwrap_or(0);
    weakest.retain(|&(_, worth, _)| worth <= cheapest * DEAREST);
    weakest.into_iter().map(|(_, _, item)| item).collect()
}

impl Pass for StartingGear {
    fn run(&self, world: &mut World, context: &mut Context<'_>) -> Result<()> {
        for (id, choices) in self.0.iter() {
            if let Some(&item) = context.key.named("gear").at(id.0).stream().pick(choices) {
                world.outfits[id].item = Some(item);
            }
        }
        Ok(())
    }
}
