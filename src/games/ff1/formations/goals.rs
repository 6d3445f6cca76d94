//! What each area and each trap should be like, judged from the image's own battles.

use std::hint::select_unpredictable;

use itertools::Itertools;

use crate::games::ff1::danger::{Needs, Roster, seated};
use crate::games::ff1::survey::{Side, Survey};
use crate::model::{AreaId, FormationId, FormationRole, Group, Scale, Table, Terrain, World};
use crate::passes::measures::{most_trapped, trapped};
use crate::passes::search::{DOUBLE, log};

/// Up to this level, a battle that cannot be fled is out of place.
const LAST_GENTLE_LEVEL: u32 = 6;

#[derive(Clone, Copy)]
pub struct Goal {
    pub zone: usize,
    /// The zone's level, or that of the worst caster that the image has here.
    pub level: u32,
    /// As [`Roster::exp`] and [`Roster::danger`] count them.
    pub exp: u64,
    pub danger: u64,
    pub ground: Ground,
}

/// In the order of the rows in [`Goal::cost`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Dry,
    /// Not water, but the image fills it mostly with aquatic enemies.
    Flooded,
    Water,
}

pub struct AreaGoal {
    pub id: AreaId,
    /// The weighted mean of the open slots.
    pub goal: Goal,
    pub log_exp: i32,
    /// The [`log`] of the most dangerous open slot. The worst battle decides the wipes.
    pub worst: i32,
    pub is_gentle: bool,
    /// The most weight that battles which cannot be fled may have: in all slots, and in the open ones.
    pub most_trapped: u64,
    pub most_trapped_open: u64,
    /// Indexes of the slots to fill, lightest first, with their weights.
    pub open_slots: Vec<(usize, u64)>,
}

pub struct Goals {
    /// Poorest first.
    pub areas: Vec<AreaGoal>,
    pub demand: Demand,
    pub traps: Table<FormationId, Goal>,
    /// The commonest surprise rate.
    pub usual_surprise: u8,
}

/// How far a battle is from what is wanted, given the logs of their ratios. Too much danger is
/// worse than too little.
pub fn misfit(exp_over: i32, danger_over: i32) -> i32 {
    (exp_over.abs() * 12 + danger_over.abs() * 5 + danger_over.max(0) * 3) >> 3
}

impl Goal {
    /// The cost of putting a battle here, or `None` when it cannot be.
    pub fn cost(&self, Needs { kind, least_level }: Needs) -> Option<i32> {
        // A table, as no branch here is predictable. A row for each ground; the columns are
        // neither, needs water, aquatic, both.
        const COSTS: [[Option<i32>; Needs::KINDS]; 3] = [
            [Some(0), None, Some(0), None],
            [Some(DOUBLE), Some(0), Some(0), Some(0)],
            [None, None, Some(0), Some(0)],
        ];
        let of_ground = COSTS[self.ground as usize][usize::from(kind)];
        select_unpredictable(least_level > self.level, None, of_ground)
    }
}

impl Goals {
    pub fn new(base: &World, survey: &Survey, intensity: Scale) -> Self {
        let roster = Roster::new(base, survey);
        let areas = base.areas.iter().filter_map(|(id, _)| area_goal(base, &roster, id, intensity));
        let areas = areas.sorted_by_key(|area| area.goal.exp).collect_vec();
        let traps = survey.open_records.iter().filter(|(_, side)| *side == Side::Trap);
        let traps = traps.map(|&(id, _)| {
            let groups = seated(base, id);
            (id, mean_goal(base, &roster, &[(1, groups)], Terrain::Dungeon))
        });
        let surprises = base.formations.values().map(|it| it.surprise).sorted_unstable();
        let usual = surprises.dedup_with_count().max_by_key(|&(count, _)| count);
        Self {
            demand: Demand::new(&areas),
            areas,
            traps: traps.collect(),
            usual_surprise: usual.map_or(0, |(_, surprise)| surprise),
        }
    }
}

fn area_goal(base: &World, roster: &Roster<'_>, id: AreaId, intensity: Scale) -> Option<AreaGoal> {
    let (area, survey) = (&base.areas[id], roster.survey);
    // The start keeps its easy fight, the ground next to it keeps it in up to half its slots, and
    // a story enemy keeps its one slot.
    let is_near_start = area.neighbours.iter().any(|&other| base.areas[other].is_start);
    let stays = |index: usize, formation: FormationId| {
        let is_home = area.is_start || (is_near_start && index < area.slots.len() / 2);
        let mut groups = base.formations[formation].groups.iter();
        (is_home && base.safety.formation(formation) == Some(FormationRole::Starter))
            || groups.any(|group| !survey.slots[group.enemy].roams)
    };
    let open = area.slots.iter().enumerate().filter(|(index, slot)| !stays(*index, slot.formation));
    let open_slots = open.map(|(index, it)| (index, u64::from(it.weight)));
    let open_slots = open_slots.sorted_by_key(|&(_, weight)| weight).collect_vec();
    let battle =
        |&(index, weight): &(usize, u64)| (weight, seated(base, area.slots[index].formation));
    let battles = open_slots.iter().map(battle).collect_vec();
    let mut goal = mean_goal(base, roster, &battles, area.terrain);
    let dangers = open_slots.iter().map(|&(index, weight)| {
        (weight, roster.danger_of(base, area.slots[index].formation, goal.zone))
    });
    let worst = dangers.clone().map(|(_, danger)| danger).max()?;
    let weights = open_slots.iter().map(|(_, weight)| weight).sum::<u64>().max(1);
    goal.danger = dangers.map(|(weight, danger)| weight * danger).sum::<u64>() / weights;
    let scaled = |value: u64, scale: u64| (u128::from(value) * u128::from(scale) / 1000) as u64;
    // Danger grows with about the square of a battle's size, and EXP in step with it.
    let intensity = u64::from(intensity.0.min(100_000));
    let aim = survey.danger.aim(survey.danger.level_for(goal.exp / 2));
    goal.exp = scaled(goal.exp, (intensity * 1000).isqrt());
    let intensity = scaled(intensity, aim.0.into());
    goal.danger = scaled(goal.danger, intensity);
    let most_trapped = most_trapped(base, area);
    let kept = area.slots.iter().enumerate().filter(|(index, slot)| stays(*index, slot.formation));
    Some(AreaGoal {
        id,
        goal,
        log_exp: log(goal.exp),
        worst: log(scaled(worst, intensity)),
        is_gentle: survey.danger.zones[goal.zone] <= LAST_GENTLE_LEVEL,
        most_trapped,
        most_trapped_open: most_trapped - trapped(base, kept.map(|(_, slot)| slot)),
        open_slots,
    })
}

fn mean_goal(
    base: &World,
    roster: &Roster<'_>,
    battles: &[(u64, Vec<Group>)],
    terrain: Terrain,
) -> Goal {
    let survey = roster.survey;
    let weights = battles.iter().map(|(weight, _)| weight).sum::<u64>().max(1);
    let mean = |measure: &dyn Fn(&[Group]) -> u64| {
        battles.iter().map(|(weight, groups)| weight * measure(groups)).sum::<u64>() / weights
    };
    let exp = mean(&|groups| roster.exp(groups));
    let zone = survey.danger.zone_for(survey.danger.level_for(exp / 2));
    let is_aquatic = |group: &Group| survey.is_aquatic(group.enemy, &base.enemies[group.enemy]);
    let ground = match terrain {
        Terrain::Sea | Terrain::River => Ground::Water,
        _ if mean(&|groups| 2 * u64::from(groups.iter().any(is_aquatic))) >= 1 => Ground::Flooded,
        _ => Ground::Dry,
    };
    let ids = battles.iter().flat_map(|(_, groups)| groups).map(|group| group.enemy);
    let natives = ids.filter_map(|id| roster.fighters.binary_search_by_key(&id, |it| it.id).ok());
    let level = natives
        .map(|index| roster.fighters[index].needs.least_level)
        .fold(survey.danger.zones[zone], u32::max);
    Goal { zone, level, exp, danger: mean(&|groups| roster.danger(groups, zone)), ground }
}

/// A battle supplies the areas whose EXP is within this of its own.
const REACH: u32 = DOUBLE as u32 * 5 / 8;

/// Which areas a battle could serve. It has a column for each thing that is asked of an area, so
/// that a battle is put to all of them with no branch.
pub struct Demand {
    log_exp: Vec<i32>,
    /// By [`Needs::kind`]: the least level that the area does not take. It is 0 if the ground
    /// costs anything.
    too_high: [Vec<u32>; Needs::KINDS],
}

impl Demand {
    fn new(areas: &[AreaGoal]) -> Self {
        let too_high = |kind, AreaGoal { goal, .. }: &AreaGoal| {
            let is_home = goal.cost(Needs { kind, least_level: 0 }) == Some(0);
            if is_home { goal.level + 1 } else { 0 }
        };
        Self {
            log_exp: areas.iter().map(|area| area.log_exp).collect(),
            too_high: std::array::from_fn(|kind| {
                areas.iter().map(|area| too_high(kind as u8, area)).collect()
            }),
        }
    }

    /// Adds a battle to `supply`, which has a count for each area.
    pub fn count(&self, log_exp: i32, needs: Needs, supply: &mut [u32]) {
        let areas = self.log_exp.iter().zip(&self.too_high[usize::from(needs.kind)]);
        for ((wanted, &too_high), count) in areas.zip(supply) {
            *count +=
                u32::from((wanted.abs_diff(log_exp) <= REACH) & (needs.least_level < too_high));
        }
    }
}
