//! Rules about items: where they are found, and what they cost.

use super::Checker;
use crate::model::{Holds, Id, ItemId, ItemKind, ItemRole, Outfit, OutfitId, Shop, ShopId, Site};

impl Checker<'_> {
    pub(super) fn items(&mut self) {
        let Self { base, world, .. } = *self;
        for (id, old, new) in world.chests.changed_from(&base.chests) {
            let message =
                format_args!("{} must stay as it is: {}", old.name, old.fixed.unwrap_or_default());
            self.require(old.fixed.is_none(), "fixed-gift", id, message);
            if !self.may_move(Site::Chest(id)) {
                self.swap(id, Some(old.item), Some(new.item));
            }
        }
        for (id, old, new) in world.enemies.changed_from(&base.enemies) {
            for (was, is) in [(old.drop, new.drop), (old.steal, new.steal)] {
                let same_chance = was.map(|prize| prize.percent) == is.map(|prize| prize.percent);
                let message = format_args!(
                    "the chances of {}'s drop and steal must stay as they are",
                    new.name
                );
                self.require(same_chance, "prize-chance", id, message);
                self.swap(id, was.map(|prize| prize.item), is.map(|prize| prize.item));
            }
        }
        for (id, old, new) in world.shops.changed_from(&base.shops) {
            if !self.may_move(Site::Shop(id)) {
                self.shop(id, old, new);
            }
        }
        for (id, old, new) in world.outfits.changed_from(&base.outfits) {
            self.swap(id, old.item, new.item);
            self.starting_gear(id, old, new.item);
        }
        self.prices();
    }

    /// Whether the item is ordinary merchandise, which nothing in the story can depend on.
    fn is_free_to_move(&self, id: ItemId) -> bool {
        let item = &self.base.items[id];
        let is_listed =
            matches!(self.base.safety.item(id), Some(ItemRole::Kept | ItemRole::KeptAtPrice));
        !(is_listed
            || item.price == 0
            || matches!(item.kind, ItemKind::Key | ItemKind::Gold | ItemKind::Spell { .. }))
    }

    fn swap(&mut self, id: impl Id, was: Option<ItemId>, is: Option<ItemId>) {
        if was == is {
            return;
        }
        let items = &self.base.items;
        if let Some(was) = was {
            let message = format_args!("{} must stay here", items[was].name);
            self.require(self.is_free_to_move(was), "kept-item-moved", id, message);
        }
        if let Some(is) = is {
            let message =
                format_args!("{} is not sellable, so it cannot be put here", items[is].name);
            self.require(self.is_free_to_move(is), "kept-item-drawn", id, message);
        }
    }

    fn shop(&mut self, id: ShopId, old: &Shop, new: &Shop) {
        let Self { base, world, .. } = *self;
        let shop = &old.name;
        self.stays_visible(id, ItemRole::Essential, "essential-stock");
        for (&was, &is) in old.stock.iter().zip(&new.stock).filter(|(was, is)| was != is) {
            let item = &world.items[is];
            let name = &item.name;
            let copies = new.stock.iter().filter(|&&other| other == is).count();
            let message = format_args!("{shop} lists {name} more than once");
            self.require(copies == 1, "repeated-stock", id, message);
            if let ItemKind::Spell { school, level } = base.items[was].kind {
                let still_sold = world.shops.values().any(|shop| shop.stock.contains(&was));
                let message =
                    format_args!("spells only trade places, within their school and by one level");
                let is_near = matches!(item.kind, ItemKind::Spell { school: own, level: its }
                    if own == school && its.abs_diff(level) <= 1);
                self.require(is_near && still_sold, "spell-stock", id, message);
                continue;
            }
            self.swap(id, Some(was), Some(is));
            let message = format_args!(
                "{shop} cannot sell {name}: it would be stored as another kind of thing"
            );
            self.require(
                old.holds == Holds::Anything || old.holds == Holds::Only(item.kind),
                "shop-kind",
                id,
                message,
            );
            let has_token_price = matches!(base.safety.item(is), Some(ItemRole::Worth(_)))
                && item.price <= base.items[is].price;
            let message = format_args!("{name} needs a real price before it is sold");
            self.require(!has_token_price || old.stock.contains(&is), "token-price", id, message);
        }
    }

    /// Whatever has `role` stays among the slots that every player sees.
    pub(crate) fn stays_visible(&mut self, id: ShopId, role: ItemRole, rule: &'static str) {
        let (old, new) = (&self.base.shops[id], &self.world.shops[id]);
        let (base, seen) = (self.base, old.visible.min(old.stock.len()));
        for &item in old.stock[..seen].iter().filter(|&&it| base.safety.item(it) == Some(role)) {
            let message =
                format_args!("{} must keep {} in a visible slot", old.name, base.items[item].name);
            self.require(new.stock[..seen].contains(&item), rule, id, message);
        }
    }

    fn starting_gear(&mut self, id: OutfitId, outfit: &Outfit, item: Option<ItemId>) {
        let Some(item) = item else { return };
        let items = &self.base.items;
        let power = |id: ItemId| {
            items[id]
                .gear
                .filter(|gear| gear.slot == outfit.slot && gear.fits(outfit.hero))
                .map(|gear| gear.power)
        };
        let suits = |id: ItemId| items[id].gear.is_some_and(|gear| gear.suits(outfit.hero));
        let is_weak = power(item).is_some_and(|own| {
            let weaker = items.iter().filter(|&(id, _)| {
                power(id).is_some_and(|other| other < own) && suits(id) && self.is_free_to_move(id)
            });
            weaker.count() < 3
        });
        let message = format_args!(
            "{} is not among the three weakest that this hero can wear there",
            items[item].name
        );
        self.require(is_weak, "starting-gear", id, message);
    }

    fn prices(&mut self) {
        let Self { base, world, .. } = *self;
        let max = base.limits.max_price;
        for (id, old, new) in world.items.changed_from(&base.items) {
            let name = &old.name;
            if base.safety.item(id) == Some(ItemRole::KeptAtPrice) {
                let (least, most) = (base.limits.least_price.min(old.price), old.price);
                let message = format_args!("the price of {name} must be from {least} to {most}");
                self.require((least..=most).contains(&new.price), "fixed-price", id, message);
                continue;
            }
            let is_fixed = old.price == 0 || matches!(old.kind, ItemKind::Gold | ItemKind::Key);
            let message = format_args!("the price of {name} must stay {}", old.price);
            self.require(!is_fixed || new.price == old.price, "fixed-price", id, message);
            let message = format_args!("the price of {name} must be from 1 to {max}");
            self.require((1..=max).contains(&new.price), "amount-limit", id, message);
        }
        for (id, _, fee) in world.fees.changed_from(&base.fees) {
            let message = format_args!("{} can charge {max} at most", fee.name);
            self.require(fee.price <= max, "amount-limit", id, message);
        }
        for (id, old, new) in world.remedies.changed_from(&base.remedies) {
            let message = format_args!("{} must restore from 1 to {}", old.name, old.max);
            self.require((1..=old.max).contains(&new.amount), "amount-limit", id, message);
        }
    }
}
