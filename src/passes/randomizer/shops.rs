//! Shop stock.

use anyhow::Result;

use super::pool::{Pool, Ware};
use super::spells::SpellShelves;
use crate::model::{Holds, ItemId, ItemRole, Shop, World};
use crate::passes::{Context, Pass, ScenePart};
use crate::random::Key;
use crate::rules::Loot;

/// How many wares beyond its own prices a shop may reach for.
const DEARER: usize = 4;

pub(super) struct Shops {
    pool: Pool,
    spells: SpellShelves,
}

impl Pass for Shops {
    fn run(&self, world: &mut World, context: &mut Context<'_>) -> Result<()> {
        for (_, shop) in world.shops.iter_mut() {
            let Some(key) = context.place_key(shop.place, ScenePart::Shops) else { continue };
            // By stock, not by site: a town's shop recurs in each story variant of the town.
            let key = shop.stock.iter().fold(key.named("shops"), |key, item| key.at(item.0));
            let mut stock = self.restock(shop, key, context.base);
            if is_only_reordered(shop, &stock) {
                stock = self.reach_up(shop, key, context.base);
            }
            for &item in stock.iter().filter(|item| !shop.stock.contains(item)) {
                if let Some(ItemRole::Worth(worth)) = world.safety.item(item) {
                    world.items[item].price = worth;
                }
            }
            shop.stock = stock;
        }
        self.spells.trade(world, context.key.named("spells"));
        for (id, shop) in world.shops.iter_mut() {
            let original = &context.base.shops[id];
            if is_only_reordered(original, &shop.stock) {
                shop.stock.clone_from(&original.stock);
            }
        }
        Ok(())
    }
}

/// Whether `stock` shows and hides the same wares as `shop`, which no player would call a change.
fn is_only_reordered(shop: &Shop, stock: &[ItemId]) -> bool {
    let shown = shop.visible.min(stock.len());
    let same = |a: &[ItemId], b: &[ItemId]| a.iter().all(|item| b.contains(item));
    let parts = [(&shop.stock[..shown], &stock[..shown]), (&shop.stock[shown..], &stock[shown..])];
    parts.into_iter().all(|(old, new)| same(old, new) && same(new, old))
}

fn is_pinned(base: &World, shop: &Shop, slot: usize) -> bool {
    match base.safety.item(shop.stock[slot]) {
        Some(ItemRole::Kept | ItemRole::KeptAtPrice) => true,
        Some(ItemRole::Essential | ItemRole::Staple) => slot < shop.visible,
        Some(ItemRole::Worth(_) | ItemRole::Treasure) | None => false,
    }
}

/// Whether `ware` serves everyone whom `original` does, so that each town can still equip a party.
fn is_like(base: &World, ware: &Ware, original: &Ware) -> bool {
    let gear = base.items[ware.id].gear.zip(base.items[original.id].gear);
    ware.kind == original.kind
        && gear.is_none_or(|(new, old)| new.slot == old.slot && old.suited() & !new.suited() == 0)
}

impl Shops {
    pub fn new(base: &World, pool: Pool) -> Self {
        Self { pool, spells: SpellShelves::new(base, |shop, slot| !is_pinned(base, shop, slot)) }
    }

    /// Where prices leave a shop of gear no choice, as in the first town, it trades a piece or two
    /// for the next dearer ones. Whoever it could equip before, the rest of its stock still can.
    fn reach_up(&self, shop: &Shop, key: Key, base: &World) -> Vec<ItemId> {
        let (mut stock, mut stream) = (shop.stock.clone(), key.named("dearer").stream());
        let worths = stock.iter().filter_map(|&id| self.pool.get(id)).map(|ware| ware.worth);
        let dearest = worths.max().unwrap_or(0);
        let is_dearer = |it: &&Ware| it.worth > dearest && shop.holds == Holds::Only(it.kind);
        let mut dearer: Vec<_> = self.pool.wares().iter().filter(is_dearer).take(DEARER).collect();
        stream.shuffle(&mut dearer);
        dearer.truncate(stream.between(1, 2) as usize);
        let wearers = |slots: &[usize]| {
            let gear = slots.iter().filter_map(|&slot| base.items[shop.stock[slot]].gear);
            gear.fold(0, |all, gear| all | gear.wearers)
        };
        let mut kept: Vec<usize> = (0..stock.len()).collect();
        stream.shuffle(&mut kept);
        let everyone = wearers(&kept);
        for slot in kept.clone() {
            let rest: Vec<_> = kept.iter().copied().filter(|&other| other != slot).collect();
            let is_spare = everyone != 0 && wearers(&rest) == everyone;
            if let Some(ware) = dearer.pop_if(|_| is_spare && !is_pinned(base, shop, slot)) {
                (stock[slot], kept) = (ware.id, rest);
            }
        }
        stock
    }

    fn restock(&self, shop: &Shop, key: Key, base: &World) -> Vec<ItemId> {
        let pool = &self.pool;
        let open_ware =
            |slot: usize| pool.get(shop.stock[slot]).filter(|_| !is_pinned(base, shop, slot));
        let slots = 0..shop.stock.len();
        let mut taken: Vec<_> = slots
            .clone()
            .filter(|&slot| open_ware(slot).is_none())
            .map(|slot| shop.stock[slot])
            .collect();
        let mut stock = shop.stock.clone();
        for (slot, original) in slots.filter_map(|slot| Some((slot, open_ware(slot)?))) {
            let suits = |ware: &&Ware| {
                let kind_suits = match shop.holds {
                    Holds::Only(kind) => ware.kind == kind,
                    Holds::Anything => pool.loot == Loot::Any || is_like(base, ware, original),
                };
                kind_suits && !taken.contains(&ware.id)
            };
            let choices: Vec<_> = pool.choices(original).iter().filter(suits).collect();
            let drawn = key.at(slot as u64).stream().pick(&choices).copied();
            let nearest = || {
                pool.wares()
                    .iter()
                    .filter(suits)
                    .min_by_key(|ware| ware.worth.abs_diff(original.worth))
            };
            let Some(ware) = drawn.or_else(nearest) else { return shop.stock.clone() };
            taken.push(ware.id);
            stock[slot] = ware.id;
        }
        stock
    }
}
