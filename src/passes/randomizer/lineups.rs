//! Encounters where each scene owns its rows: a row's seats are redrawn from the scene's monsters.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::model::{EnemyId, Group, PlaceId, World};
use crate::passes::measures::{ceilings, might, strength};
use crate::passes::{Context, Pass, ScenePart};

/// One way to fill a row: some seats of one species, and the rest of another.
struct Lineup {
    strength: u64,
    groups: [Group; 2],
}

pub(super) fn pass(base: &World) -> Box<dyn Pass> {
    let ceilings = ceilings(base);
    let mut species: BTreeMap<Option<PlaceId>, BTreeSet<EnemyId>> = BTreeMap::new();
    for formation in ceilings.ids().map(|id| &base.formations[id]) {
        species.entry(formation.place).or_default().extend(formation.species());
    }
    // The rows of a scene that have as many seats share one list.
    let (mut lists, mut rows) = (BTreeMap::new(), Vec::new());
    for (id, &ceiling) in ceilings.iter() {
        let formation = &base.formations[id];
        let seats = formation.groups.iter().map(|group| group.max).sum();
        let list = lists.entry((formation.place, seats));
        let list = list.or_insert_with(|| lineups(base, &species[&formation.place], seats));
        // The floor keeps a kingdom's first monsters out of its last regions, and their EXP up.
        let floor = strength(base, formation) / 2;
        let first = list.partition_point(|lineup| lineup.strength < floor);
        let end = list.partition_point(|lineup| lineup.strength <= ceiling);
        rows.push((id, list.clone(), first..end));
    }
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        for (id, list, choices) in &rows {
            let formation = &mut world.formations[*id];
            if let Some(key) = context.place_key(formation.place, ScenePart::Encounters)
                && let Some(lineup) =
                    key.named("encounters").at(id.0).stream().pick(&list[choices.clone()])
            {
                formation.groups = lineup.groups.into_iter().filter(|it| it.max > 0).collect();
            }
        }
        Ok(())
    })
}

/// All that fit the battle's memory, weakest first.
fn lineups(base: &World, species: &BTreeSet<EnemyId>, seats: u8) -> Arc<[Lineup]> {
    let (mut lineups, budget) = (Vec::new(), base.limits.heap_room());
    for &first in species {
        for &second in species.range(first..) {
            let cost = |id: EnemyId| base.enemies[id].heap_cost;
            let (splits, heap) = if first == second {
                (seats..seats + 1, cost(first))
            } else {
                (1..seats, cost(first).saturating_add(cost(second)))
            };
            for firsts in splits.filter(|_| heap <= budget) {
                let groups =
                    [Group::exactly(first, firsts), Group::exactly(second, seats - firsts)];
                let strength = groups.iter().map(|it| u64::from(it.max) * might(base, it.enemy));
                lineups.push(Lineup { strength: strength.sum(), groups });
            }
        }
    }
    lineups.sort_by_key(|lineup| lineup.strength);
    lineups.into()
}
