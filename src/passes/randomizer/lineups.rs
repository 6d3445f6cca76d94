//! Encounters where each scene owns its rows: a row's seats are redrawn from the scene's monsters.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::Result;

use crate::model::{EnemyId, FormationId, Group, PlaceId, World};
use crate::passes::measures::{ceilings, might, strength};
use crate::passes::{Context, Pass, ScenePart};

/// One way to fill a row: `first_seats` of one species, and the rest of another.
#[derive(Clone, Copy)]
struct Lineup {
    strength: u64,
    first: EnemyId,
    first_seats: u8,
    second: EnemyId,
}

struct OpenFormation {
    id: FormationId,
    seats: u8,
    /// Its part of [`Lineups::lineups`].
    choices: Range<usize>,
}

pub(super) struct Lineups {
    rows: Vec<OpenFormation>,
    /// A run for each scene and seat count, weakest first.
    lineups: Vec<Lineup>,
}

impl Lineups {
    pub fn new(base: &World) -> Self {
        let ceilings = ceilings(base);
        let mut species: BTreeMap<Option<PlaceId>, BTreeSet<EnemyId>> = BTreeMap::new();
        for (id, _) in ceilings.iter() {
            let formation = &base.formations[id];
            species.entry(formation.place).or_default().extend(formation.species());
        }
        let mut pass = Self { rows: Vec::new(), lineups: Vec::new() };
        let mut runs = BTreeMap::new();
        for (id, &ceiling) in ceilings.iter() {
            let formation = &base.formations[id];
            let seats = formation.groups.iter().map(|group| group.max).sum();
            let run = runs
                .entry((formation.place, seats))
                .or_insert_with(|| pass.add_lineups(base, &species[&formation.place], seats))
                .clone();
            // The floor keeps a kingdom's first monsters out of its last regions, and their EXP up.
            let floor = strength(base, formation) / 2;
            let lineups = &pass.lineups[run.clone()];
            let first = lineups.partition_point(|lineup| lineup.strength < floor);
            let end = lineups.partition_point(|lineup| lineup.strength <= ceiling);
            pass.rows.push(OpenFormation {
                id,
                seats,
                choices: run.start + first..run.start + end,
            });
        }
        pass
    }

    fn add_lineups(
        &mut self,
        base: &World,
        species: &BTreeSet<EnemyId>,
        seats: u8,
    ) -> Range<usize> {
        let start = self.lineups.len();
        let budget = base.limits.heap_room();
        for &first in species {
            for &second in species.range(first..) {
                let cost = |id: EnemyId| base.enemies[id].heap_cost;
                let (splits, heap) = if first == second {
                    (seats..seats + 1, cost(first))
                } else {
                    (1..seats, cost(first).saturating_add(cost(second)))
                };
                self.lineups.extend(splits.filter(|_| heap <= budget).map(|first_seats| {
                    let strength = u64::from(first_seats) * might(base, first)
                        + u64::from(seats - first_seats) * might(base, second);
                    Lineup { strength, first, first_seats, second }
                }));
            }
        }
        self.lineups[start..].sort_by_key(|lineup| lineup.strength);
        start..self.lineups.len()
    }
}

impl Pass for Lineups {
    fn run(&self, world: &mut World, context: &mut Context<'_>) -> Result<()> {
        for row in &self.rows {
            let formation = &mut world.formations[row.id];
            let Some(key) = context.place_key(formation.place, ScenePart::Encounters) else {
                continue;
            };
            if let Some(lineup) = key
                .named("encounters")
                .at(row.id.0)
                .stream()
                .pick(&self.lineups[row.choices.clone()])
            {
                let groups = [
                    (lineup.first, lineup.first_seats),
                    (lineup.second, row.seats - lineup.first_seats),
                ];
                let seated = groups.into_iter().filter(|&(_, seats)| seats > 0);
                formation.groups.clear();
                formation.groups.extend(seated.map(|(enemy, seats)| Group {
                    enemy,
                    min: seats,
                    max: seats,
                }));
            }
        }
        Ok(())
    }
}
