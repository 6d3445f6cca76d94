//! Visits every state that a party can get into, and looks for one from which it cannot finish.

use indexmap::IndexSet;

use super::Flaw;
use super::puzzle::Puzzle;
use crate::model::{BerthIndex, Facts, RegionIndex};

/// A route with more states than this is refused as unproven.
const MOST_STATES: usize = 100_000;

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    region: RegionIndex,
    facts: Facts,
    /// A bit for each deed.
    done: u128,
    /// By vehicle. `None` while the party rides it.
    parked: Vec<Option<BerthIndex>>,
}

pub fn every_state(puzzle: &Puzzle, doubt: &str) -> Result<(), Flaw> {
    let flaw = |message| Flaw { rule: "dead-end", site: None, message };
    let unproven =
        || flaw(format!("{doubt}, and there are too many states to prove that harmless"));
    if puzzle.deeds.len() > u128::BITS as usize {
        return Err(unproven());
    }
    let mut states = IndexSet::from([State {
        region: puzzle.logic.start,
        facts: puzzle.logic.start_facts,
        done: 0,
        parked: puzzle.parked.iter().copied().map(Some).collect(),
    }]);
    let (mut sources, mut winners) = (vec![Vec::new()], Vec::new());
    let mut index = 0;
    while let Some(state) = states.get_index(index) {
        let (successors, can_end) = successors(puzzle, state);
        winners.extend(can_end.then_some(index));
        for next in successors {
            let (next, _) = states.insert_full(next);
            sources.resize_with(states.len(), Vec::new);
            sources[next].push(index);
        }
        if states.len() > MOST_STATES {
            return Err(unproven());
        }
        index += 1;
    }
    let mut can_win = vec![false; states.len()];
    while let Some(index) = winners.pop() {
        if !std::mem::replace(&mut can_win[index], true) {
            winners.append(&mut sources[index]);
        }
    }
    match states.iter().zip(can_win).find(|(_, can_win)| !can_win) {
        None => Ok(()),
        Some((lost, _)) => Err(flaw(format!(
            "a party at {} with {} can no longer finish ({doubt})",
            puzzle.place(lost.region),
            puzzle.names(lost.facts)
        ))),
    }
}

/// Also says whether the party can end the game where it stands. It is free to walk away instead.
fn successors(puzzle: &Puzzle, state: &State) -> (Vec<State>, bool) {
    let allows = |needs, barred_by| state.facts.covers(needs) && !state.facts.overlaps(barred_by);
    let (mut all, mut can_end) = (Vec::new(), false);
    for way in puzzle.ways(state.region) {
        let to = &puzzle.logic.regions[way.to];
        let mut next = State { region: way.to, ..state.clone() };
        match (puzzle.boards(way), way.berth) {
            (Some((vehicle, berth)), _) if next.parked[vehicle].take() != Some(berth) => continue,
            (None, Some(berth)) => next.parked[puzzle.logic.berths[berth].vehicle] = Some(berth),
            _ => {}
        }
        all.extend(allows(to.needs, to.barred_by).then_some(next));
    }
    let is_done = |index: usize| state.done >> index & 1 == 1;
    for (index, deed) in puzzle.deeds.iter().enumerate() {
        let task = deed.task;
        if is_done(index) || !task.at.contains(&state.region) || !allows(task.needs, task.barred_by)
        {
            continue;
        }
        if deed.is_ending() {
            can_end = true;
            continue;
        }
        let alike =
            puzzle.deeds.iter().enumerate().filter(|&(at, it)| is_done(at) && it.gift == deed.gift);
        all.push(State {
            region: task.moves_to.unwrap_or(state.region),
            facts: state.facts.without(task.uses_up) | deed.gains(alike.count()),
            done: state.done | 1 << index,
            parked: state.parked.clone(),
        });
    }
    (all, can_end)
}
