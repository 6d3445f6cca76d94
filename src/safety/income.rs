//! The rule that the party can always earn what the story makes it buy.

use super::Checker;
use crate::model::{Area, ItemRole, PlaceId, Stat, Table, World};

/// How many times as many steps as in the image a required purchase may take to earn.
const MOST_EFFORT: u128 = 5;

/// What half of all areas pay for a step at least. That is more areas than a purchase can unlock.
/// Gold that can be had only once is left out, as it can be spent on something else.
fn median_income(world: &World) -> u128 {
    let mut rates: Table<PlaceId, u8> = Table::default();
    for (place, rate) in world.rates.values().filter_map(|rate| Some((rate.place?, rate))) {
        let own = rate.values.iter().copied().max().unwrap_or(0);
        rates.insert(place, rates.get(place).map_or(own, |&other| other.min(own)));
    }
    let income = |area: &Area| {
        let (mut gold, mut weights) = (0, 0);
        for slot in &area.slots {
            weights += u128::from(slot.weight);
            for group in &world.formations[slot.formation].groups {
                let each = u64::from(world.enemies[group.enemy].stats[Stat::Gold]);
                gold += u128::from(u64::from(slot.weight) * group.halves() * each);
            }
        }
        let rate = area.place.and_then(|place| rates.get(place)).copied().unwrap_or(0);
        gold * u128::from(rate) * 1000 / weights.max(1)
    };
    let mut incomes: Vec<_> = world.areas.values().map(income).collect();
    incomes.sort_unstable();
    incomes.get(incomes.len() / 2).copied().unwrap_or(0)
}

pub(super) fn required_purchases(checker: &mut Checker) {
    let Checker { base, world, .. } = *checker;
    let (was, is) = (median_income(base), median_income(world));
    for (&id, _) in base.safety.items.iter().filter(|(_, it)| it.role == ItemRole::KeptAtPrice) {
        let (Some(old), Some(new)) = (base.items.get(id), world.items.get(id)) else { continue };
        let Some(most) = (u128::from(old.price) * is * MOST_EFFORT).checked_div(was) else {
            return;
        };
        let most = most.max(base.limits.least_price.into());
        let message = format_args!(
            "the story needs {}, and battles pay too little to earn it; lower its price to {most}, or raise the enemies' gold or the encounter rates",
            old.name
        );
        checker.require(u128::from(new.price) <= most, "required-purchase", id, message);
    }
}
