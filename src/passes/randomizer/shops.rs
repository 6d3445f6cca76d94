//! Shop stock.

use super::pool::{Pool, Ware};
use super::spells::SpellShelves;
use crate::model::{Holds, ItemId, ItemRole, Shop, World};
use crate::passes::{Context, Pass, ScenePart};
use crate::random::Key;
use crate::rules::Loot;

/// How many wares beyond its own prices a shop may reach for.
const DEARER: usize = 4;

pub(super) fn pass(base: &World, pool: Pool) -> Box<dyn Pass> {
    let spells = SpellShelves::new(base, |shop, slot| !is_pinned(base, shop, slot));
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        for (_, shop) in world.shops.iter_mut() {
            let Some(key) = context.place_key(shop.place, ScenePart::Shops) else { continue };
            // By stock, not by site: a town's shop recurs in each story variant of the town.
            let key = shop.stock.iter().fold(key.named("shops"), |key, item| key.at(item.0));
            let mut stock = restock(&pool, shop, key, context.base);
            if is_only_reordered(shop, &stock) {
                stock = reach_up(&pool, shop, key, context.base);
            }
            for &item in stock.iter().filter(|item| !shop.stock.contains(item)) {
                if let Some(ItemRole::Worth(worth)) = world.safety.item(item) {
                    world.items[item].price = worth;
                }
            }
            shop.stock = stock;
        }
        spells.trade(world, context.key.named("spells"));
        for (id, shop) in world.shops.iter_mut() {
            let original = &context.base.shops[id];
            if is_only_reordered(original, &shop.stock) {
                shop.stock.clone_from(&original.stock);
            }
        }
        Ok(())
    })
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

/// Where prices leave a shop of gear no choice, as in the first town, it trades a piece or two
/// for the next dearer ones. Whoever it could equip before, the rest of its stock still can.
fn reach_up(pool: &Pool, shop: &Shop, key: Key, base: &World) -> Vec<ItemId> {
    let (mut stock, mut stream) = (shop.stock.clone(), key.named("dearer").stream());
    let worths = stock.iter().filter_map(|&id| pool.get(id)).map(|ware| ware.worth);
    let dearest = worths.max().unwrap_or(0);
    let is_dearer = |it: &&Ware| it.worth > dearest && shop.holds == Holds::Only(it.kind);
    let mut dearer: Vec<_> = pool.wares().iter().filter(is_dearer).take(DEARER).collect();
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

fn restock(pool: &Pool, shop: &Shop, key: Key, base: &World) -> Vec<ItemId> {
    let open_ware =
        |slot: usize| pool.get(shop.stock[slot]).filter(|_| !is_pinned(base, shop, slot));
    let slots = 0..shop.stock.len();
    let kept = slots.clone().filter(|&slot| open_ware(slot).is_none());
    let mut taken: Vec<_> = kept.map(|slot| shop.stock[slot]).collect();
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
        let gap = |ware: &&Ware| ware.worth.abs_diff(original.worth);
        let nearest = || pool.wares().iter().filter(suits).min_by_key(gap);
        let Some(ware) = drawn.or_else(nearest) else { return shop.stock.clone() };
        taken.push(ware.id);
        stock[slot] = ware.id;
    }
    stock
}
