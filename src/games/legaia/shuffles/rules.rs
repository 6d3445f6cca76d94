//! The checker's rules for the shuffled tables.

use crate::model::{GearStats, ItemRole};
use crate::safety::Checker;

/// How far a shuffled stat or cost may stray, in times.
const MOST_STRAY: u32 = 2;

pub fn check(checker: &mut Checker) {
    arts(checker);
    gear_stats(checker);
    spell_costs(checker);
    affinities(checker);
    casino(checker);
}

fn arts(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    for (id, old, new) in world.arts.changed_from(&base.arts) {
        let (name, why) = (&old.name, old.fixed.unwrap_or_default());
        checker.require(
            old.fixed.is_none(),
            "fixed-art",
            id,
            format_args!("{name} must stay: {why}"),
        );

        let is_known =
            base.arts.values().any(|art| art.hero == old.hero && art.inputs == new.inputs);
        let message =
            format_args!("{name} must have the inputs of one of its hero's arts of its length");
        checker.require(
            is_known && new.inputs.len() == old.inputs.len(),
            "art-inputs",
            id,
            message,
        );

        for (_, other) in
            world.arts.iter().filter(|&(other, it)| other != id && it.hero == old.hero)
        {
            let shared = new.inputs.bytes().zip(other.inputs.bytes()).all(|(a, b)| a == b);
            let message =
                format_args!("{name} and {} start alike, so one hides the other", other.name);
            checker.require(!shared, "art-prefix", id, message);
        }
    }
}

fn gear_stats(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    let values =
        |it: &GearStats| [it.attack, it.upper_defence, it.lower_defence, it.speed, it.intelligence];
    for (id, old, new) in world.gear_stats.changed_from(&base.gear_stats) {
        let own = &base.items[id];
        let is_a_peers = base.gear_stats.iter().any(|(other, stats)| {
            let other = &base.items[other];
            values(stats) == values(new)
                && other.gear.map(|it| it.slot) == own.gear.map(|it| it.slot)
                && other.price.max(own.price) <= MOST_STRAY * other.price.min(own.price)
        });
        let message = format_args!(
            "{} must have the stats of a piece of its slot and near its price",
            old.name
        );
        checker.require(is_a_peers, "gear-stats", id, message);
    }
}

fn spell_costs(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    for (id, old, new) in world.spell_costs.changed_from(&base.spell_costs) {
        let most = MOST_STRAY * u32::from(old.mp);
        let message = format_args!("{} must cost from 1 to {most} MP", old.name);
        checker.require((1..=most).contains(&new.mp.into()), "spell-cost", id, message);
    }
}

/// No boss can shrug off all that the party has if nothing works worse than something already does.
fn affinities(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    let rows = || base.affinities.values();
    let least_against = rows().flat_map(|row| &row.against).min();
    let least_cast = rows().flat_map(|row| &row.cast_by).min();
    for (id, old, new) in world.affinities.changed_from(&base.affinities) {
        let holds =
            new.against.iter().min() >= least_against && new.cast_by.iter().min() >= least_cast;
        let message = format_args!("{} must work no worse than the game's worst pairing", old.name);
        checker.require(holds, "immunity", id, message);
    }
}

fn casino(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    for (id, old, new) in world.casino_prizes.changed_from(&base.casino_prizes) {
        let is_ware = [old.item, new.item].iter().all(|&item| {
            let role = base.safety.item(item);
            base.items[item].price > 0
                && !matches!(role, Some(ItemRole::Kept | ItemRole::KeptAtPrice))
        });
        let message = format_args!("{} holds or would hold a prize that must stay", old.name);
        checker.require(is_ware && !old.is_one_off, "kept-prize", id, message);
    }
}
