//! Shows that no single step turns a winnable state into a lost one.
//!
//! A step is safe if it loses nothing that matters, and the party can then either return to where
//! it was, with its vehicles where they were, or go straight to the ending. It must be able to do
//! so with the least that any party there can hold.

use std::collections::VecDeque;

use super::playthrough::facts_without;
use super::puzzle::Puzzle;
use crate::model::{Facts, RegionIndex, Way};

/// The first step that this argument cannot vouch for, in words.
pub fn doubt(puzzle: &Puzzle) -> Option<String> {
    let obtainable = facts_without(puzzle, None);
    loss(puzzle, obtainable).or_else(|| one_way(puzzle, obtainable))
}

/// Something that a party can use up or shut for good.
fn loss(puzzle: &Puzzle, obtainable: Facts) -> Option<String> {
    let regions = &puzzle.logic.regions;
    if let Some(shut) = regions.iter().position(|it| it.barred_by.overlaps(obtainable)) {
        let facts = puzzle.names(regions[shut].barred_by);
        return Some(format!("{facts} shuts a way in {}", puzzle.place(shut)));
    }
    let gates = regions.iter().fold(Facts::NONE, |all, region| all | region.needs);
    puzzle.deeds.iter().find_map(|deed| {
        let (task, name) = (deed.task, &deed.task.name);
        if task.barred_by != Facts::NONE
            && facts_without(puzzle, Some(deed)).overlaps(task.barred_by)
        {
            return Some(format!(
                "{} can come first, and shuts {name}",
                puzzle.names(task.barred_by)
            ));
        }
        let mut others = puzzle.deeds.iter().filter(|other| !std::ptr::eq(*other, deed));
        let is_missed = task.uses_up != Facts::NONE
            && (gates.overlaps(task.uses_up)
                || others.any(|it| it.task.needs.overlaps(task.uses_up)));
        is_missed.then(|| {
            format!("{name} uses up {}, which is needed again", puzzle.names(task.uses_up))
        })
    })
}

/// A move that a party may be unable to undo.
fn one_way(puzzle: &Puzzle, obtainable: Facts) -> Option<String> {
    let mut walker = Walker {
        puzzle,
        visits: vec![0; puzzle.logic.regions.len()],
        visit: 0,
        queue: VecDeque::new(),
    };
    for (from, holdings) in least_held(puzzle, obtainable).into_iter().enumerate() {
        for held in holdings {
            for (way, needs) in moves(puzzle, from, obtainable) {
                if !walker.recovers(from, way, held | needs) {
                    let (from, to) = (puzzle.place(from), puzzle.place(way.to));
                    return Some(format!(
                        "a party may be unable to undo a move from {from} to {to}"
                    ));
                }
            }
        }
    }
    None
}

/// Each way out of a region that some party could take, and what it takes.
fn moves(
    puzzle: &Puzzle,
    from: RegionIndex,
    obtainable: Facts,
) -> impl Iterator<Item = (Way, Facts)> {
    let walks = puzzle
        .ways(from)
        .map(|way| (way, puzzle.logic.regions[way.to].needs | landing_needs(puzzle, way)));
    let warps = puzzle.deeds.iter().filter_map(move |deed| {
        let to = deed.task.moves_to.filter(|_| deed.task.at.contains(&from))?;
        Some((Way { to, berth: None }, deed.task.needs))
    });
    walks.chain(warps).filter(move |&(_, needs)| obtainable.covers(needs))
}

/// A party that boards a vehicle anywhere but at its start once landed there, and has what that took.
fn landing_needs(puzzle: &Puzzle, way: Way) -> Facts {
    let is_moved = |&(vehicle, berth): &(usize, _)| puzzle.parked[vehicle] != berth;
    let Some((_, berth)) = puzzle.boards(way).filter(is_moved) else { return Facts::NONE };
    let landings = puzzle.ways(way.to).filter(|landing| landing.berth == Some(berth));
    Facts(landings.fold(u64::MAX, |common, it| common & puzzle.logic.regions[it.to].needs.0))
}

/// For each region, sets of facts such that any party there holds all of one set. No gate needs
/// what can be used up, or `loss` would have said so.
fn least_held(puzzle: &Puzzle, obtainable: Facts) -> Vec<Vec<Facts>> {
    let mut least = vec![Vec::<Facts>::new(); puzzle.logic.regions.len()];
    let mut queue = VecDeque::from([(puzzle.logic.start, puzzle.logic.start_facts)]);
    while let Some((region, held)) = queue.pop_front() {
        if least[region].iter().any(|&known| held.covers(known)) {
            continue;
        }
        least[region].retain(|known| !known.covers(held));
        least[region].push(held);
        queue.extend(moves(puzzle, region, obtainable).map(|(way, needs)| (way.to, held | needs)));
    }
    least
}

struct Walker<'a> {
    puzzle: &'a Puzzle<'a>,
    /// By region, the last visit that reached it.
    visits: Vec<u32>,
    visit: u32,
    queue: VecDeque<RegionIndex>,
}

impl Walker<'_> {
    /// Whether a party that has taken `taken` with only `held` can get back to `from`, or finish.
    /// It may use no berth but the one that it has just used.
    fn recovers(&mut self, from: RegionIndex, taken: Way, held: Facts) -> bool {
        let Self { puzzle, visits, visit, queue } = self;
        *visit += 1;
        visits[taken.to] = *visit;
        queue.clear();
        queue.push_back(taken.to);
        while let Some(region) = queue.pop_front() {
            for Way { to, berth } in puzzle.ways(region) {
                let is_open = (berth.is_none() || berth == taken.berth)
                    && held.covers(puzzle.logic.regions[to].needs);
                if is_open && to == from {
                    return true;
                }
                if is_open && std::mem::replace(&mut visits[to], *visit) != *visit {
                    queue.push_back(to);
                }
            }
        }
        let mut endings =
            puzzle.deeds.iter().filter(|it| it.is_ending() && held.covers(it.task.needs));
        from == taken.to || endings.any(|deed| deed.task.at.iter().any(|&at| visits[at] == *visit))
    }
}
