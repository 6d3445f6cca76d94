//! Chests and shops by place, and every source of each item.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use maud::{Markup, html};

use super::HtmlPage;
use super::markup::{fact, group, row, was};
use crate::model::{ItemId, ItemKind, Shop, ShopId, World};
use crate::spoiler::Value;
use crate::spoiler::names::IdKind;

/// An item as a player knows it. Gold is its amount, which a run may have scaled.
pub(super) fn shown(world: &World, id: ItemId) -> Value {
    match world.items.get(id) {
        Some(item) if item.kind == ItemKind::Gold => format!("{} G", item.price).into(),
        Some(item) => Value::from(&*item.name),
        None => format!("#{id}").into(),
    }
}

fn by_place<'a, T>(rows: impl Iterator<Item = (&'a str, T)>) -> IndexMap<&'a str, Vec<T>> {
    let mut places = IndexMap::<_, Vec<_>>::new();
    rows.for_each(|(place, row)| places.entry(place).or_default().push(row));
    places.sort_by_cached_key(|place, _| place.to_lowercase());
    places
}

/// `name` with its place in front, unless it has it already.
fn located(place: &str, name: &str) -> String {
    if name.contains(place) { name.to_owned() } else { format!("{place}: {name}") }
}

impl HtmlPage<'_> {
    fn shop_title(&self, shop: &Shop) -> String {
        shop.place.map_or(shop.name.to_string(), |_| located(self.place(shop.place), &shop.name))
    }

    /// What a shop's slot costs, and whether every player sees it.
    fn terms(&self, id: ShopId, slot: usize) -> String {
        let shop = &self.world.shops[id];
        // The slot of a key item keeps that item's price, whatever is put there.
        let own = self.base.shops.get(id).and_then(|shop| shop.stock.get(slot));
        let own = own.filter(|&&item| self.base.items[item].kind == ItemKind::Key);
        let priced = own.copied().unwrap_or(shop.stock[slot]);
        let price = self.world.items.get(priced).map_or(0, |item| item.price);
        format!("{price} G{}", if slot < shop.visible { "" } else { ", hidden at first" })
    }

    fn item(&self, now: ItemId, before: Option<ItemId>) -> Markup {
        was(&shown(self.world, now), before.map(|item| shown(self.base, item)).as_ref())
    }

    pub(super) fn chests(&self) -> Markup {
        let chests = self.world.chests.iter().map(|row| (self.place(Some(row.1.place)), row));
        html! {
            @for (place, chests) in by_place(chests) {
                (group(place, html! {
                    @for (id, chest) in chests {
                        @let before = self.base.chests.get(id).map(|chest| chest.item);
                        (row(&chest.name, self.item(chest.item, before)))
                    }
                }))
            }
        }
    }

    pub(super) fn shops(&self) -> Markup {
        let shops = self.world.shops.iter().map(|row| (self.place(row.1.place), row));
        html! {
            @for (id, shop) in by_place(shops).into_values().flatten() {
                @let before = self.base.shops.get(id).map_or(&[][..], |shop| &shop.stock);
                (group(&self.shop_title(shop), html! {
                    @for (slot, &item) in shop.stock.iter().enumerate() {
                        div.hit.row.ware {
                            span { (self.item(item, before.get(slot).copied())) }
                            span.soft { (self.terms(id, slot)) }
                        }
                    }
                }))
            }
        }
    }

    pub(super) fn whereabouts(&self) -> Markup {
        let world = self.world;
        let mut sources = BTreeMap::<ItemId, Vec<(&str, String)>>::new();
        let mut add = |item, kind, source| sources.entry(item).or_default().push((kind, source));
        for outfit in world.outfits.values() {
            let hero = self.after.name(IdKind::Hero, outfit.hero.0);
            outfit
                .item
                .into_iter()
                .for_each(|item| add(item, "worn", format!("by {hero} at the start")));
        }
        for chest in world.chests.values() {
            add(chest.item, "found", located(self.place(Some(chest.place)), &chest.name));
        }
        for giver in world.givers.values() {
            let source = located(self.place(Some(giver.place)), &giver.name);
            giver.item.into_iter().for_each(|item| add(item, "given", source.clone()));
        }
        for (id, shop) in world.shops.iter() {
            for (slot, &item) in shop.stock.iter().enumerate() {
                add(item, "sold", format!("{}, {}", self.shop_title(shop), self.terms(id, slot)));
            }
        }
        for enemy in world.enemies.values() {
            for (kind, prize) in [("dropped", enemy.drop), ("stolen", enemy.steal)] {
                prize
                    .into_iter()
                    .for_each(|it| add(it.item, kind, format!("{}, {}%", enemy.name, it.percent)));
            }
        }
        // That an item is nowhere is an answer too.
        let wares = world
            .items
            .iter()
            .filter(|(_, item)| item.kind != ItemKind::Gold && !item.name.is_empty());
        let mut wares: Vec<_> = wares.collect();
        wares.sort_by_cached_key(|(_, item)| item.name.to_lowercase());
        html! {
            @for (id, item) in wares {
                details.hit {
                    summary { (item.name) }
                    div.aside {
                        @if let Some(sources) = sources.get(&id) {
                            dl { @for (kind, source) in sources { (fact(kind, source)) } }
                        } @else {
                            p {
                                "In no chest, shop or battle that rgpatch reads. "
                                "If the story gives it, it still does."
                            }
                        }
                    }
                }
            }
        }
    }
}
