//! What each area and each trap should be like, judged from the image's own battles.

use std::hint::select_unpredictable;

use super::danger::Roster;
use super::supply::Demand;
use super::{DOUBLE, log};
use crate::model::{AreaId, FormationId, FormationRole, Group, Scale, Table, Terrain, World};
use crate::passes::enemizer::{Side, Survey};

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

/// What an enemy or a battle asks of the place where it is met.
#[derive(Clone, Copy)]
pub struct Needs {
    /// A sum of [`Self::STRANDS`] and [`Self::SWIMS`].
    pub kind: u8,
    /// The least level of party that should face its spells, skills and touch.
    pub least_level: u32,
}

impl Needs {
    pub const KINDS: usize = 4;
    /// Someone would look stranded on dry ground.
    const STRANDS: u8 = 1;
    /// Everyone is aquatic.
    const SWIMS: u8 = 2;
    /// Of an empty battle.
    pub const NONE: Self = Self { kind: Self::SWIMS, least_level: 0 };

    pub fn new(is_aquatic: bool, needs_water: bool, least_level: u32) -> Self {
        let kind = u8::from(is_aquatic) * Self::SWIMS + u8::from(needs_water) * Self::STRANDS;
        Self { kind, least_level }
    }

    /// Those of a battle that holds both.
    pub fn with(self, other: Self) -> Self {
        let (either, both) = (self.kind | other.kind, self.kind & other.kind);
        Self {
            kind: either & Self::STRANDS | both & Self::SWIMS,
            least_level: self.least_level.max(other.least_level),
        }
    }
}

pub struct AreaGoal {
    pub id: AreaId,
    /// The weighted mean of the open slots.
    pub goal: Goal,
    pub log_exp: i32,
    /// The [`log`] of the most dangerous open slot. The worst battle decides the wipes.
    pub worst: i32,
    pub is_gentle: bool,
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
        let mut areas: Vec<_> = areas.collect();
        areas.sort_by_key(|area| area.goal.exp);
        let traps = survey.open_records.iter().filter(|(_, side)| *side == Side::Trap);
        let traps = traps.map(|&(id, _)| {
            let groups = seated(base, survey, id);
            (id, mean_goal(base, &roster, &[(1, groups)], Terrain::Dungeon))
        });
        let mut surprises: Vec<u8> = base.formations.values().map(|it| it.surprise).collect();
        surprises.sort_unstable();
        let usual = surprises.chunk_by(u8::eq).max_by_key(|run| run.len());
        Self {
            demand: Demand::new(&areas),
            areas,
            traps: traps.collect(),
            usual_surprise: usual.map_or(0, |run| run[0]),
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
    let mut open_slots: Vec<_> = open.map(|(index, it)| (index, u64::from(it.weight))).collect();
    open_slots.sort_by_key(|&(_, weight)| weight);
    let battles: Vec<_> = (open_slots.iter())
        .map(|&(index, weight)| (weight, seated(base, survey, area.slots[index].formation)))
        .collect();
    let mut goal = mean_goal(base, roster, &battles, area.terrain);
    let worst = battles.iter().map(|(_, groups)| roster.danger(groups, goal.zone)).max()?;
    let scaled = |value: u64, scale: u64| (u128::from(value) * u128::from(scale) / 1000) as u64;
    // Danger grows with about the square of a battle's size, and EXP in step with it.
    let intensity = u64::from(intensity.0.min(100_000));
    goal.exp = scaled(goal.exp, (intensity * 1000).isqrt());
    goal.danger = scaled(goal.danger, intensity);
    Some(AreaGoal {
        id,
        goal,
        log_exp: log(goal.exp),
        worst: log(scaled(worst, intensity)),
        is_gentle: survey.danger.zones[goal.zone] <= LAST_GENTLE_LEVEL,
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

/// A battle's groups, less the enemies that find no seat.
pub fn seated(base: &World, survey: &Survey, id: FormationId) -> Vec<Group> {
    let mut groups = base.formations[id].groups.clone();
    let is_large = |group: &Group| base.enemies[group.enemy].look.is_some_and(|it| it.is_large());
    let is_mixed = groups.iter().any(is_large) && !groups.iter().all(is_large);
    let mut fewest = super::compose::seats(&survey.records, is_mixed);
    let mut most = fewest;
    for group in &mut groups {
        let size = usize::from(is_large(group));
        // The largest roll of one group may meet the smallest of those before it.
        group.min = group.min.min(fewest[size]);
        group.max = group.max.min((fewest[size] + most[size]).div_ceil(2)).max(group.min);
        fewest[size] -= group.min;
        most[size] = most[size].saturating_sub(group.max);
    }
    groups
}
