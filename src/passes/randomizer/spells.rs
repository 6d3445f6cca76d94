//! Spells trade shops within their school. Each may be sold one level earlier or later.

use std::ops::Range;

use crate::model::{ItemId, ItemKind, Shop, ShopId, World};
use crate::passes::trade::Trades;
use crate::random::Key;

/// A slot of a shop that sells a spell.
struct Shelf {
    shop: ShopId,
    slot: usize,
    school: u8,
    original: Scroll,
    /// The shelves of its shop, and how many of them may hold another level.
    fellows: Range<usize>,
    most_strays: usize,
}

#[derive(Clone, Copy)]
struct Scroll {
    id: ItemId,
    level: u8,
}

pub(super) struct SpellShelves {
    shelves: Vec<Shelf>,
    trades: Trades,
}

impl SpellShelves {
    pub fn new(base: &World, is_open: impl Fn(&Shop, usize) -> bool) -> Self {
        let stock = || base.shops.values().flat_map(|shop| &shop.stock);
        let mut shelves = Vec::new();
        for (id, shop) in base.shops.iter() {
            let first = shelves.len();
            for (slot, &item) in shop.stock.iter().enumerate() {
                // A spell that a hack sells twice could land twice in one shop.
                if let ItemKind::Spell { school, level } = base.items[item].kind
                    && is_open(shop, slot)
                    && stock().filter(|&&other| other == item).count() == 1
                {
                    // Half of a shop keeps its level, so that each town has spells for its visitors.
                    let (original, most_strays) =
                        (Scroll { id: item, level }, shop.stock.len() / 2);
                    shelves.push(Shelf {
                        shop: id,
                        slot,
                        school,
                        original,
                        fellows: 0..0,
                        most_strays,
                    });
                }
            }
            let fellows = first..shelves.len();
            shelves[first..].iter_mut().for_each(|shelf| shelf.fellows = fellows.clone());
        }
        let are_partners = |own: &Shelf, other: &Shelf| {
            other.shop != own.shop && other.school == own.school && own.takes(other.original)
        };
        Self { trades: Trades::new(&shelves, |it| it.original.id.0, are_partners), shelves }
    }

    pub fn trade(&self, world: &mut World, key: Key) {
        let mut held: Vec<_> = self.shelves.iter().map(|shelf| shelf.original).collect();
        self.trades.shuffle(&mut held, key, |held, at| {
            let shelf = &self.shelves[at];
            let fellows = held[shelf.fellows.clone()].iter();
            let strays = fellows.filter(|spell| spell.level != shelf.original.level).count();
            shelf.takes(held[at]) && strays <= shelf.most_strays
        });
        for (shelf, spell) in self.shelves.iter().zip(held) {
            world.shops[shelf.shop].stock[shelf.slot] = spell.id;
        }
    }
}

impl Shelf {
    fn takes(&self, spell: Scroll) -> bool {
        self.original.level.abs_diff(spell.level) <= 1
    }
}
