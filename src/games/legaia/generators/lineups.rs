//! Refills the rows that a scene owns. Each of the scene's species gets a stand-in of its
//! strength from anywhere in the game, and each row is rebuilt from the stand-ins.

use std::collections::BTreeMap;

use anyhow::Result;
use indexmap::IndexSet;
use itertools::Itertools;

use crate::model::{EnemyId, FormationId, Group, PlaceId, Scale, Table, World};
use crate::passes::measures::{ceilings, might, strength};
use crate::passes::search::{DOUBLE, Noise, around, log};
use crate::passes::{Context, Pass, ScenePart};
use crate::random::Stream;

/// A stand-in is one of this many species on either side of the wanted strength.
const REACH: usize = 6;
/// And within this of it, unless none is.
const TOLERANCE: i32 = DOUBLE;

pub(super) struct StandIns {
    intensity: Scale,
    /// Every species of a random row, weakest first.
    pool: Vec<Species>,
    scenes: BTreeMap<Option<PlaceId>, SceneGoal>,
}

#[derive(Clone, Copy)]
struct Species {
    id: EnemyId,
    might: u64,
    heap_cost: u32,
}

#[derive(Default)]
struct SceneGoal {
    species: IndexSet<EnemyId>,
    rows: Vec<FormationGoal>,
}

struct FormationGoal {
    id: FormationId,
    /// The [`log`] of the strength to aim for.
    goal: i32,
    ceiling: u64,
    seats: u8,
    /// The fullest row of the emptiest region that rolls it: a lone hero is not mobbed.
    most_seats: u8,
}

fn scaled(value: u64, scale: Scale) -> u64 {
    value.saturating_mul(scale.0.into()) / 1000
}

impl StandIns {
    pub fn new(base: &World, intensity: Scale) -> Self {
        let seats =
            |id: FormationId| base.formations[id].groups.iter().map(|it| it.max).sum::<u8>();
        let mut crowds: Table<FormationId, u8> = Table::default();
        for area in base.areas.values() {
            let rows = area.slots.iter().map(|slot| slot.formation);
            let fullest = rows.clone().map(seats).max().unwrap_or(0);
            for id in rows {
                crowds.insert(id, crowds.get(id).map_or(fullest, |&other| other.min(fullest)));
            }
        }
        let mut scenes: BTreeMap<_, SceneGoal> = BTreeMap::new();
        for (id, &ceiling) in ceilings(base).iter() {
            let formation = &base.formations[id];
            let scene = scenes.entry(formation.place).or_default();
            scene.species.extend(formation.species());
            scene.rows.push(FormationGoal {
                id,
                goal: log(scaled(strength(base, formation), intensity)),
                ceiling: scaled(ceiling, intensity.max(Scale::ONE)),
                seats: seats(id),
                most_seats: (crowds[id] + u8::from(intensity > Scale::ONE))
                    .min(base.limits.max_seats),
            });
        }
        let species =
            |&id| Species { id, might: might(base, id), heap_cost: base.enemies[id].heap_cost };
        let all = scenes.values().flat_map(|scene| &scene.species).unique();
        let pool = all.map(species).sorted_by_key(|it| (it.might, it.id)).collect();
        Self { intensity, pool, scenes }
    }

    /// A species near `wanted` in strength, new to `cast` if there is one.
    fn stand_in(&self, wanted: u64, cast: &[Species], stream: &mut Stream) -> Option<Species> {
        let middle = self.pool.partition_point(|monster| monster.might < wanted);
        let near = around(&self.pool, middle, REACH, |_| true).map(|(_, monster)| monster);
        let noise = Noise::new(stream);
        let cost = |monster: &&Species| {
            let miss = ((log(monster.might) - log(wanted)).abs() - TOLERANCE).max(0);
            (
                miss,
                cast.iter().any(|member| member.id == monster.id),
                noise.of(monster.id.0, 1 << 14),
            )
        };
        near.min_by_key(cost).copied()
    }
}

impl Pass for StandIns {
    fn run(&self, world: &mut World, context: &mut Context<'_>) -> Result<()> {
        let base = context.base;
        for (&place, scene) in &self.scenes {
            let Some(key) = context.place_key(place, ScenePart::Encounters) else { continue };
            let key = key.named("formations");
            // A scene's story variants share a key, and so keep the same cast.
            let cast_key = place.map_or(key, |place| key.named(&base.places[place].key));
            let mut cast = Vec::with_capacity(scene.species.len());
            for &own in &scene.species {
                let wanted = scaled(might(base, own), self.intensity);
                cast.extend(self.stand_in(wanted, &cast, &mut cast_key.at(own.0).stream()));
            }
            for row in &scene.rows {
                let noise = Noise::new(&mut key.at(row.id.0).stream());
                let lineup = best_lineup(base, row, &cast, noise).or_else(|| {
                    // No stand-in is weak enough for this row, so it draws on the whole game.
                    let end = self.pool.partition_point(|monster| monster.might <= row.ceiling);
                    best_lineup(base, row, &self.pool[end.saturating_sub(REACH)..end], noise)
                });
                if let Some(lineup) = lineup {
                    world.formations[row.id].groups =
                        lineup.into_iter().filter(|it| it.max > 0).collect();
                }
            }
        }
        Ok(())
    }
}

/// Of all that one or two of `cast` can make within the limits, one near the row's goal.
fn best_lineup(
    base: &World,
    row: &FormationGoal,
    cast: &[Species],
    noise: Noise,
) -> Option<[Group; 2]> {
    let budget = base.limits.heap_room();
    let mut best = None;
    let mut least = i32::MAX;
    for (index, first) in cast.iter().enumerate() {
        for second in &cast[index..] {
            let is_pair = first.id != second.id;
            let heap = first.heap_cost.saturating_add(if is_pair { second.heap_cost } else { 0 });
            let taste = noise.of(first.id.0.wrapping_mul(257).wrapping_add(second.id.0), DOUBLE);
            if heap > budget || (is_pair && base.limits.max_species < 2) || taste >= least {
                continue;
            }
            for seats in 1..=row.most_seats {
                for seconds in if is_pair { 1..seats } else { 0..1 } {
                    let firsts = seats - seconds;
                    let strength =
                        first.might * u64::from(firsts) + second.might * u64::from(seconds);
                    let cost = (log(strength) - row.goal).abs() * 2
                        + i32::from(seats.abs_diff(row.seats)) * DOUBLE / 4
                        + taste;
                    if strength <= row.ceiling && cost < least {
                        least = cost;
                        best = Some([
                            Group::exactly(first.id, firsts),
                            Group::exactly(second.id, seconds),
                        ]);
                    }
                }
            }
        }
    }
    best
}
