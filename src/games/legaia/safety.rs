//! The checker rules that only this game has.

use crate::model::{ItemId, ItemRole};
use crate::rules::Loot;
use crate::safety::{Check, Checker};

pub const CHECKS: &[Check] = &[
    Check::since(2, staples),
    Check::since(2, treasure),
    Check::since(2, own_weapons),
    Check::since(2, heap_ceiling),
    Check::since(2, super::shuffles::check).and_every_edit(),
];

fn staples(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    for (id, ..) in world.shops.changed_from(&base.shops) {
        checker.stays_visible(id, ItemRole::Staple, "staple-stock");
    }
}

/// A shop or a monster is a source without end.
fn treasure(checker: &mut Checker) {
    let Checker { base, world, settings, .. } = *checker;
    let is_treasure = |item: &ItemId| {
        settings.loot == Loot::Near && base.safety.item(*item) == Some(ItemRole::Treasure)
    };
    for (id, old, new) in world.shops.changed_from(&base.shops) {
        let gains = new.stock.iter().any(|item| is_treasure(item) && !old.stock.contains(item));
        let message = format_args!("{} cannot sell what raises a stat for good", old.name);
        checker.require(!gains, "endless-treasure", id, message);
    }
    for (id, old, new) in world.enemies.changed_from(&base.enemies) {
        let mut prizes = [(old.drop, new.drop), (old.steal, new.steal)].into_iter();
        let gains = prizes.any(|(was, is)| was != is && is.is_some_and(|it| is_treasure(&it.item)));
        let message = format_args!("{} cannot gain a prize that raises a stat for good", old.name);
        checker.require(!gains, "endless-treasure", id, message);
    }
}

fn own_weapons(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    for (id, _, outfit) in world.outfits.changed_from(&base.outfits) {
        let gear = outfit.item.and_then(|item| base.items[item].gear);
        let message = format_args!("a hero cannot start with another hero's kind of weapon");
        checker.require(gear.is_none_or(|it| it.suits(outfit.hero)), "own-weapon", id, message);
    }
}

fn heap_ceiling(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    let ceiling = u64::from(base.limits.heap_ceiling.unwrap_or(u32::MAX));
    for (id, _, formation) in world.formations.changed_from(&base.formations) {
        let cost = checker.heap_cost(formation);
        let message = format_args!("it needs {cost} bytes of battle memory; {ceiling} are proven");
        checker.require(cost <= ceiling, "heap-ceiling", id, message);
    }
}
