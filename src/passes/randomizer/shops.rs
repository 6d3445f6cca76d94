//! Shop stock.

use std::collections::BTreeMap;

use anyhow::Result;

use super::pool::{Pool, Ware};
use crate::model::{Holds, ItemId, ItemKind, ItemRole, Shop, ShopId, World};
use crate::passes::{Context, Pass, ScenePart};
use crate::random::Key;
use crate::rules::Loot;

pub(super) struct Shops {
    pool: Pool,
    /// By school and level: the slots whose spells trade places.
    spell_slots: SpellSlots,
}

type SpellSlots = BTreeMap<(u8, u8), Vec<(ShopId, usize)>>;

impl Pass for Shops {
    fn run(&self, world: &mut World, context: &mut Context<'_>) -> Result<()> {
        for (_, shop) in world.shops.iter_mut() {
            let Some(key) = context.place_key(shop.place, ScenePart::Shops) else { continue };
            // By stock, not by site: a town's shop recurs in each story variant of the town.
            let key = shop.stock.iter().fold(key.named("shops"), |key, item| key.at(item.0));
            let stock = self.restock(shop, key, context.base);
            for &item in stock.iter().filter(|item| !shop.stock.contains(item)) {
                if let Some(ItemRole::Worth(worth)) = world.safety.item(item) {
                    world.items[item].price = worth;
                }
            }
            shop.stock = stock;
        }
        self.move_spells(world, context);
        Ok(())
    }
}

fn is_pinned(base: &World, shop: &Shop, slot: usize) -> bool {
    match base.safety.item(shop.stock[slot]) {
        Some(ItemRole::Kept | ItemRole::KeptAtPrice) => true,
        Some(ItemRole::Essential) => slot < shop.visible,
        Some(ItemRole::Worth(_)) | None => false,
    }
}

impl Shops {
    pub fn new(base: &World, pool: Pool) -> Self {
        Self { pool, spell_slots: spell_slots(base) }
    }

    /// Shuffles the spells of each school and level among the slots that sell them.
    fn move_spells(&self, world: &mut World, context: &Context<'_>) {
        for (&(school, level), slots) in &self.spell_slots {
            let mut spells = stock_of(context.base, slots);
            context.key.named("spells").at(school).at(level).stream().shuffle(&mut spells);
            for (&(shop, slot), spell) in slots.iter().zip(spells) {
                world.shops[shop].stock[slot] = spell;
            }
        }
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
                    // Like for like, so that the first towns can still equip a party.
                    Holds::Anything => pool.loot == Loot::Any || ware.kind == original.kind,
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

fn spell_slots(base: &World) -> SpellSlots {
    let mut classes = SpellSlots::new();
    for (id, shop) in base.shops.iter() {
        for (slot, &item) in shop.stock.iter().enumerate() {
            if let ItemKind::Spell { school, level } = base.items[item].kind
                && !is_pinned(base, shop, slot)
            {
                classes.entry((school, level)).or_default().push((id, slot));
            }
        }
    }
    // A spell that a hack sells twice could land twice in one shop.
    classes.retain(|_, slots| {
        let spells = stock_of(base, slots);
        (1..spells.len()).all(|index| !spells[..index].contains(&spells[index]))
    });
    classes
}

fn stock_of(base: &World, slots: &[(ShopId, usize)]) -> Vec<ItemId> {
    slots.iter().map(|&(shop, slot)| base.shops[shop].stock[slot]).collect()
}
