//! Deals the battles to the areas. A battle may serve many areas, so each can have eight.

use std::cell::Cell;

use super::goals::{AreaGoal, Goals, misfit};
use super::records::Battle;
use crate::games::ff1::danger::Roster;
use crate::model::{Formation, World};
use crate::passes::measures::trapped;
use crate::passes::search::{DOUBLE, Noise, around, log};
use crate::random::Key;

/// How many battles, nearest in EXP, an area chooses from.
const SHORTLIST: usize = 24;
/// An area's first picks all differ, however badly they fit.
const ALWAYS_DISTINCT: usize = 5;
const REPEAT: i32 = 3 * DOUBLE;
const SAME_LEAD: i32 = DOUBLE / 3;
const SAME_SPECIES: i32 = DOUBLE;
/// An area that misses its EXP or lacks danger is dealt again, with this extra weight on what it missed.
const STRESS: Stress = Stress { exp: 4, danger: 1 };
const MOST_DEALS: usize = 3;
const NEVER: i32 = 1000 * DOUBLE;

/// With its [`log`].
type LoggedDanger = (u64, i32);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Stress {
    exp: i32,
    danger: i32,
}

/// The row of the shortlist that an open slot takes.
#[derive(Clone, Copy)]
struct Pick {
    row: usize,
    weight: u64,
}

struct Dealt {
    battle: Battle,
    exp: u64,
    log_exp: i32,
    company: u64,
    no_escape: bool,
    surprise: u8,
    /// Its danger in the zone that was last asked about. Areas come in about the order of zones.
    danger: Cell<Option<(usize, LoggedDanger)>>,
    uses: i32,
}

/// The battles that one area chooses from, a column for each field: the hottest loop of a seed
/// runs down them.
#[derive(Clone, Default)]
struct Shortlist {
    len: usize,
    index: [usize; SHORTLIST],
    exp: [u64; SHORTLIST],
    danger: [u64; SHORTLIST],
    log_exp: [i32; SHORTLIST],
    log_danger: [i32; SHORTLIST],
    lead: [i32; SHORTLIST],
    company: [i32; SHORTLIST],
    /// The part of the cost that does not depend on what the area still lacks.
    cost: [i32; SHORTLIST],
    taken: [bool; SHORTLIST],
    no_escape: [bool; SHORTLIST],
}

pub fn deal(world: &mut World, roster: &Roster<'_>, goals: &Goals, battles: Vec<Battle>, key: Key) {
    let battles = battles.into_iter().map(|battle| {
        let exp = roster.exp(battle.lineup.all_slots());
        let Formation { no_escape, surprise, .. } = world.formations[battle.id];
        Dealt {
            company: battle.lineup.company(),
            battle,
            exp,
            log_exp: log(exp),
            no_escape,
            surprise,
            danger: Cell::new(None),
            uses: 0,
        }
    });
    let mut battles: Vec<_> = battles.collect();
    battles.sort_by_cached_key(|dealt| (dealt.exp, dealt.company, dealt.battle.id));
    battles.dedup_by_key(|dealt| (dealt.exp, dealt.company));
    if battles.is_empty() {
        return;
    }
    for area in &goals.areas {
        let noise = Noise::new(&mut key.at(area.id.0).stream());
        let (list, mut stress) = (Shortlist::new(&battles, roster, area, noise), Stress::default());
        let mut picks = Vec::new();
        for _ in 0..MOST_DEALS {
            picks = list.clone().pick(area, stress);
            list.promote_the_dangerous(&mut picks, area);
            let before = stress;
            if !list.pays_its_exp(&picks, area) {
                stress.exp = STRESS.exp;
            }
            if list.lacks_danger(&picks, area) {
                stress.danger = STRESS.danger;
            }
            if stress == before {
                break;
            }
        }
        for (&(slot, _), pick) in area.open_slots.iter().zip(picks) {
            let dealt = &mut battles[list.index[pick.row]];
            dealt.uses += 1;
            world.areas[area.id].slots[slot].formation = dealt.battle.id;
        }
    }
    place_the_unmet(world, roster, goals, &battles);
}

impl Dealt {
    fn cost_at(&self, area: &AreaGoal) -> Option<i32> {
        area.goal.cost(self.battle.lineup.needs)
    }

    /// Its danger in `area`, and what it costs there besides missing the area's means.
    fn judged(&self, roster: &Roster<'_>, area: &AreaGoal) -> (LoggedDanger, i32) {
        let zone = area.goal.zone;
        let known = self.danger.get().filter(|&(known, _)| known == zone);
        let (_, danger @ (_, log_danger)) = known.unwrap_or_else(|| {
            let danger =
                roster.danger_with_ambush(self.battle.lineup.all_slots(), self.surprise, zone);
            (zone, (danger, log(danger)))
        });
        self.danger.set(Some((zone, danger)));
        let shunned = if area.is_gentle { 4 * DOUBLE } else { DOUBLE / 4 };
        let cost = self.cost_at(area).unwrap_or(NEVER)
            + (log_danger - area.worst).max(0) * 3
            + i32::from(self.no_escape) * shunned;
        (danger, cost)
    }
}

impl Shortlist {
    /// The battles that suit the area and are nearest in EXP; any at all if none suits it.
    fn new(battles: &[Dealt], roster: &Roster<'_>, area: &AreaGoal, noise: Noise) -> Self {
        let mut list = Self { cost: [4 * NEVER; SHORTLIST], ..Self::default() };
        let middle = battles.partition_point(|dealt| dealt.exp < area.goal.exp);
        let none_suits = battles.iter().all(|dealt| dealt.cost_at(area).is_none());
        let suits = |dealt: &Dealt| none_suits || dealt.cost_at(area).is_some();
        around(battles, middle, SHORTLIST / 2, suits).for_each(|(index, dealt)| {
            let (row, (danger, cost)) = (list.len, dealt.judged(roster, area));
            list.index[row] = index;
            (list.danger[row], list.log_danger[row]) = danger;
            (list.exp[row], list.log_exp[row]) = (dealt.exp, dealt.log_exp);
            list.no_escape[row] = dealt.no_escape;
            list.lead[row] = dealt.battle.lineup.lead.0.into();
            // Two sets of species that fold to one number are merely kept apart.
            list.company[row] = (dealt.company % i32::MAX as u64) as i32;
            list.cost[row] =
                cost + dealt.uses.min(8) * DOUBLE / 6 + noise.of(dealt.battle.id.0, DOUBLE / 2);
            list.len += 1;
        });
        list
    }

    /// Fills the rare slots first. Each pick aims at what the picks so far leave lacking, so the
    /// common slots bring the means back to the goal.
    fn pick(mut self, area: &AreaGoal, stress: Stress) -> Vec<Pick> {
        let goal = area.goal;
        let mut weight_left: u64 = area.open_slots.iter().map(|(_, weight)| weight).sum();
        let (weights, mut exp_paid) = (weight_left, 0);
        let mut danger_left = goal.danger.saturating_mul(weight_left);
        let mut trapped_left = area.most_trapped_open;
        let mut picks = Vec::with_capacity(area.open_slots.len());
        for (count, &(_, weight)) in area.open_slots.iter().enumerate() {
            // Later slots weigh no less, so what has no room now never will.
            for row in (0..self.len).filter(|&row| self.no_escape[row] && weight > trapped_left) {
                self.cost[row] = 3 * NEVER;
            }
            let aim = |left: u64, mean: u64| log((left / weight_left.max(1)).max(mean / 2));
            let repeat = if count < ALWAYS_DISTINCT { NEVER } else { REPEAT };
            let exp = aim((goal.exp * weights).saturating_sub(exp_paid), goal.exp);
            let row = self.cheapest(exp, aim(danger_left, goal.danger), repeat, stress);
            self.take(row);
            picks.push(Pick { row, weight });
            trapped_left = trapped_left.saturating_sub(weight * u64::from(self.no_escape[row]));
            exp_paid += self.exp[row] * weight;
            danger_left = danger_left.saturating_sub(self.danger[row] * weight);
            weight_left -= weight;
        }
        picks
    }

    fn pays_its_exp(&self, picks: &[Pick], area: &AreaGoal) -> bool {
        mean(picks, &self.exp).abs_diff(area.goal.exp) <= area.goal.exp / 4
    }

    fn lacks_danger(&self, picks: &[Pick], area: &AreaGoal) -> bool {
        mean(picks, &self.danger) * 3 < area.goal.danger * 2
    }

    /// Where few battles are dangerous enough, the rare slots have taken them. They trade places
    /// with milder ones in common slots, as far as the area's EXP allows.
    fn promote_the_dangerous(&self, picks: &mut [Pick], area: &AreaGoal) {
        for common in (0..picks.len()).rev() {
            if !self.lacks_danger(picks, area) {
                return;
            }
            for rare in 0..common {
                let (up, down) = (picks[rare].row, picks[common].row);
                if self.danger[up] > self.danger[down] && !self.no_escape[up] {
                    (picks[rare].row, picks[common].row) = (down, up);
                    if !self.pays_its_exp(picks, area) {
                        (picks[rare].row, picks[common].row) = (up, down);
                    }
                }
            }
        }
    }

    fn cheapest(&self, exp: i32, danger: i32, repeat: i32, stress: Stress) -> usize {
        const ROWS: i32 = SHORTLIST.next_power_of_two() as i32;
        let mut least = i32::MAX;
        for row in 0..SHORTLIST {
            let cost = misfit(self.log_exp[row] - exp, self.log_danger[row] - danger)
                + (self.log_exp[row] - exp).abs() * stress.exp
                + (danger - self.log_danger[row]).max(0) * stress.danger
                + self.cost[row]
                + if self.taken[row] { repeat } else { 0 };
            // The row rides in the low bits, so that the loop has no branch.
            least = least.min(cost * ROWS + row as i32);
        }
        (least % ROWS) as usize
    }

    fn take(&mut self, taken: usize) {
        self.taken[taken] = true;
        let (lead, company) = (self.lead[taken], self.company[taken]);
        for row in 0..SHORTLIST {
            self.cost[row] += i32::from(self.lead[row] == lead) * SAME_LEAD
                + i32::from(self.company[row] == company) * SAME_SPECIES;
        }
    }
}

/// The weighted mean of a column of the shortlist.
fn mean(picks: &[Pick], column: &[u64; SHORTLIST]) -> u64 {
    let weights: u64 = picks.iter().map(|pick| pick.weight).sum();
    picks.iter().map(|pick| pick.weight * column[pick.row]).sum::<u64>() / weights.max(1)
}

/// Gives each enemy that no area took the rarest slot, of the area that suits it best, whose
/// battle is not the last to hold some other enemy. There are far more slots than enemies.
fn place_the_unmet(world: &mut World, roster: &Roster<'_>, goals: &Goals, battles: &[Dealt]) {
    let mut met = vec![0i32; world.enemies.span()];
    let count = |met: &mut [i32], world: &World, id, change| {
        for group in &world.formations[id].groups {
            met[usize::from(group.enemy.0)] += change;
        }
    };
    for slot in world.areas.values().flat_map(|area| &area.slots) {
        count(&mut met, world, slot.formation, 1);
    }
    for fighter in &roster.fighters {
        if met[usize::from(fighter.id.0)] > 0 {
            continue;
        }
        let holds =
            |dealt: &&Dealt| dealt.battle.lineup.groups().iter().any(|it| it.enemy == fighter.id);
        let mut best = None;
        let mut least = i32::MAX;
        for dealt in battles.iter().filter(holds) {
            for area in &goals.areas {
                let ((_, log_danger), cost) = dealt.judged(roster, area);
                let danger_over = log_danger - log(area.goal.danger);
                let cost = cost + misfit(dealt.log_exp - area.log_exp, danger_over);
                let is_spare = |&&(slot, weight): &&(usize, u64)| {
                    let slots = &world.areas[area.id].slots;
                    let has_room = || trapped(world, slots) + weight <= area.most_trapped;
                    let groups = &world.formations[slots[slot].formation].groups;
                    groups.iter().all(|group| met[usize::from(group.enemy.0)] > 1)
                        && (!dealt.no_escape || has_room())
                };
                if cost < least
                    && let Some(&(slot, weight)) = area.open_slots.iter().find(is_spare)
                    && cost + (weight as i32) * DOUBLE / 8 < least
                {
                    least = cost + (weight as i32) * DOUBLE / 8;
                    best = Some((area.id, slot, dealt.battle.id));
                }
            }
        }
        if let Some((area, slot, battle)) = best {
            let old = std::mem::replace(&mut world.areas[area].slots[slot].formation, battle);
            count(&mut met, world, old, -1);
            count(&mut met, world, battle, 1);
        }
    }
}
