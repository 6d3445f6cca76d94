//! The checker's rules about gifts, doors and vehicles.

use super::solve;
use crate::model::{ChestId, Facts, GiverId, Id, ItemId, ItemKind, Logic, ShopId, Site, World};
use crate::rules::{Hook, Shuffle};
use crate::safety::Checker;

/// The menu has two digits for them.
const MOST_SHARDS: usize = 99;

fn entry(site: Option<Site>) -> (&'static str, u16) {
    match site {
        Some(Site::Chest(id)) => (ChestId::TABLE, id.0),
        Some(Site::Giver(id)) => (GiverId::TABLE, id.0),
        Some(Site::Shop(id)) => (ShopId::TABLE, id.0),
        _ => ("route", 0),
    }
}

/// Every chest and giver, and the shops that sell a key item.
fn sites<'a>(world: &'a World, logic: &'a Logic) -> impl Iterator<Item = Site> + 'a {
    let shops = logic.tasks.iter().map(|task| task.site).filter(|it| matches!(it, Site::Shop(_)));
    world.chests.ids().map(Site::Chest).chain(world.givers.ids().map(Site::Giver)).chain(shops)
}

impl Checker<'_> {
    /// Whether the rules here judge the gift at `site`, in place of those that keep key items still.
    pub(in crate::safety) fn may_move(&self, site: Site) -> bool {
        let Some(logic) = self.logic else { return false };
        let is_shuffled = self.settings.shuffles(Shuffle::KeyItems);
        match site {
            Site::Chest(_) => is_shuffled || self.settings.has(Hook::ShardHunt),
            _ => is_shuffled && logic.tasks.iter().any(|task| task.site == site),
        }
    }

    pub(in crate::safety) fn route(&mut self) {
        let earlier = self.breaches.len();
        self.unasked_moves();
        let Some(logic) = self.logic else { return };
        self.gifts(logic);
        self.doors(logic);
        if self.breaches.len() == earlier
            && let Err(flaw) = solve(logic, self.world)
        {
            let (section, id) = entry(flaw.site);
            self.breach(flaw.rule, section, id, format_args!("{}", flaw.message));
        }
    }

    fn is_held_from_start(&self, item: Option<ItemId>) -> bool {
        let fact =
            self.logic.zip(item).and_then(|(logic, item)| Some((logic, logic.fact_of(item)?.0)));
        fact.is_some_and(|(logic, bit)| logic.start_facts.covers(Facts::one(bit)))
    }

    /// The game is patched for a changed route only if the rules ask for one.
    fn unasked_moves(&mut self) {
        let Self { base, world, settings, .. } = *self;
        let [items, doors] =
            [Shuffle::KeyItems, Shuffle::Entrances].map(|it| settings.shuffles(it));
        for (id, old, new) in world.givers.changed_from(&base.givers) {
            let is_spared = new.item.is_none() && self.is_held_from_start(old.item);
            let message =
                format_args!("{} gives something else only with --shuffle key-items", old.name);
            self.require(items || is_spared, "unasked-move", id, message);
        }
        for (id, old, _) in world.entrances.changed_from(&base.entrances) {
            let message = format_args!("{} moves only with --shuffle entrances", old.name);
            self.require(doors, "unasked-move", id, message);
        }
        for (id, old, _) in world.vehicles.changed_from(&base.vehicles) {
            let message = format_args!("{} starts elsewhere only with --shuffle", old.name);
            self.require(items || doors, "unasked-move", id, message);
        }
    }

    fn gifts(&mut self, logic: &Logic) {
        let Self { base, world, .. } = *self;
        let mut counts = vec![(0, 0, None); base.items.span()];
        for site in sites(base, logic) {
            let (was, is) = (base.gift(site), world.gift(site));
            was.into_iter().for_each(|item| counts[usize::from(item.0)].0 += 1);
            is.into_iter().for_each(|item| counts[usize::from(item.0)].1 += 1);
            if was == is {
                continue;
            }
            [was, is].into_iter().flatten().for_each(|it| counts[usize::from(it.0)].2 = Some(site));
            let Some(item) = is.map(|item| &base.items[item]) else { continue };
            let fits = match site {
                Site::Shop(_) => item.kind == ItemKind::Key,
                _ => !matches!(item.kind, ItemKind::Spell { .. }),
            };
            if !fits {
                let (section, id) = entry(Some(site));
                self.breach(
                    "gift-kind",
                    section,
                    id,
                    format_args!("{} cannot be had here", item.name),
                );
            }
        }
        for (id, item) in base.items.iter().filter(|(_, item)| item.kind == ItemKind::Key) {
            let (was, is, site) = counts[usize::from(id.0)];
            let is_shard =
                was == 0 && logic.fact_of(id).is_some() && self.settings.has(Hook::ShardHunt);
            let least = if self.is_held_from_start(Some(id)) { 0 } else { was };
            let most = if is_shard { MOST_SHARDS } else { was };
            if !(least..=most).contains(&is) {
                let ((section, id), name) = (entry(site), &item.name);
                let bound = if is < least {
                    format!("at least {least}")
                } else {
                    format!("at most {most}")
                };
                let message = format_args!("{name} is in {is} places, and must be in {bound}");
                self.breach("key-item-count", section, id, message);
            }
        }
    }

    fn doors(&mut self, logic: &Logic) {
        let Self { base, world, .. } = *self;
        for (id, old, new) in world.entrances.changed_from(&base.entrances) {
            let is_alone =
                world.entrances.values().filter(|it| it.leads_to == new.leads_to).count() == 1;
            let name = &base.entrances[new.leads_to].name;
            let message = format_args!("two doors lead to {name}; doors only trade places");
            self.require(is_alone, "entrance-twice", id, message);
            let door = logic.doors.iter().find(|door| door.id == id);
            if let Some(reason) = door.map_or(Some("no party can get to it"), |door| door.fixed) {
                let message = format_args!("the door of {} must stay as it is: {reason}", old.name);
                self.require(false, "fixed-entrance", id, message);
            }
        }
    }
}
