//! The sellable pool: every item that may be drawn, and so every item that may be replaced.

use itertools::Itertools;

use crate::model::{Item, ItemId, ItemKind, ItemRole, Table, World};
use crate::random::Stream;
use crate::rules::Loot;

/// "Near" is from this many times cheaper to this many times dearer.
const NEAR: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Ware {
    pub id: ItemId,
    pub kind: ItemKind,
    pub worth: u32,
    /// Gear that no shop sells, or what is listed as treasure. It is never drawn, and at most
    /// moves between chests, so that no piece is lost.
    pub is_treasure: bool,
}

impl Ware {
    pub fn is_near(&self, other: &Self) -> bool {
        self.worth.max(other.worth) <= self.worth.min(other.worth) * NEAR
    }
}

pub(super) struct Pool {
    pub loot: Loot,
    by_id: Table<ItemId, Ware>,
    /// Without treasure.
    cheapest_first: Vec<Ware>,
}

impl Pool {
    pub fn new(base: &World, loot: Loot) -> Self {
        let ware = |(id, item): (ItemId, &Item)| {
            let worth = match base.safety.item(id) {
                Some(ItemRole::Kept | ItemRole::KeptAtPrice) => return None,
                Some(ItemRole::Worth(worth)) => worth,
                Some(ItemRole::Essential | ItemRole::Staple | ItemRole::Treasure) | None => {
                    item.price
                }
            };
            let is_ware =
                matches!(item.kind, ItemKind::Goods | ItemKind::Weapon | ItemKind::Armour);
            let is_unsold_gear = base.limits.treasure_moves
                && item.gear.is_some()
                && !base.shops.values().any(|shop| shop.stock.contains(&id));
            let is_treasure = loot == Loot::Near
                && (is_unsold_gear || base.safety.item(id) == Some(ItemRole::Treasure));
            (is_ware && item.price > 0)
                .then_some((id, Ware { id, kind: item.kind, worth, is_treasure }))
        };
        let by_id: Table<ItemId, Ware> = base.items.iter().filter_map(ware).collect();
        let drawable = by_id.values().copied().filter(|ware| !ware.is_treasure);
        let cheapest_first = drawable.sorted_by_key(|ware| ware.worth).collect();
        Self { loot, by_id, cheapest_first }
    }

    pub fn get(&self, id: ItemId) -> Option<&Ware> {
        self.by_id.get(id)
    }

    pub fn wares(&self) -> &[Ware] {
        &self.cheapest_first
    }

    /// What takes `original`'s place: itself if it is not sellable.
    pub fn replace(&self, original: ItemId, mut stream: Stream) -> ItemId {
        self.get(original)
            .and_then(|ware| stream.pick(self.choices(ware)))
            .map_or(original, |ware| ware.id)
    }

    /// The wares that the loot rule allows in `original`'s place.
    pub fn choices(&self, original: &Ware) -> &[Ware] {
        let wares = self.wares();
        if self.loot == Loot::Any {
            return wares;
        }
        let first = wares.partition_point(|ware| ware.worth * NEAR < original.worth);
        let end = wares.partition_point(|ware| ware.worth <= original.worth * NEAR);
        &wares[first..end]
    }
}
