//! How far a party gets in a layout if it takes all that it can.

use super::layout::{Board, Dock, Layout};
use crate::model::{Facts, Logic, RegionIndex};

/// How a region was reached.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Seen {
    No,
    /// The party has stood before it without what it takes.
    Shut,
    Yes,
}

pub struct Reach {
    seen: Vec<Seen>,
    /// By region, the door that it lies behind.
    doors: Vec<Option<u8>>,
    facts: Facts,
    level: u8,
    /// Bit n is set if some open ground trains a party to level n.
    training: u128,
    /// The tasks still to do, and what each gives.
    left: Vec<(usize, Facts)>,
    /// By vehicle, where it was put when the party found it.
    pub docks: Vec<Option<Dock>>,
}

impl Reach {
    pub fn of(board: &Board, layout: &Layout) -> Self {
        let logic = &*board.logic;
        let things = layout.sites.iter().zip(&board.things).map(|(&at, thing)| (at, thing.gives));
        let events = board.events.iter().map(|&at| (at, logic.tasks[at].gives));
        let mut reach = Self {
            seen: vec![Seen::No; logic.regions.len()],
            doors: vec![None; logic.regions.len()],
            facts: board.start_facts,
            level: 1,
            training: 0,
            left: things.chain(events).collect(),
            docks: vec![None; logic.parked.len()],
        };
        let mut through = vec![None; logic.regions.len()];
        for (index, (door, &behind)) in logic.doors.iter().zip(&layout.behind).enumerate() {
            through[door.threshold] = Some((logic.doors[behind].arrival, Some(index as u8)));
            through[logic.doors[behind].departure] = Some((door.doorstep, None));
        }
        let (mut open, mut shut) = (Vec::with_capacity(64), vec![logic.start]);
        loop {
            let before = (reach.facts, reach.level);
            shut.retain(|&region| {
                !reach.admits(logic, region) || {
                    open.push(region);
                    false
                }
            });
            let has_moved = !open.is_empty();
            while let Some(region) = open.pop() {
                reach.enter(logic, region);
                let walks = logic.regions[region].ways.iter().filter(|way| {
                    // A vehicle is first boarded where it starts, which `embark` sees to.
                    way.berth.is_none_or(|berth| logic.berths[berth].medium == region)
                });
                let door = reach.doors[region];
                for (to, door) in walks.map(|way| (way.to, door)).chain(through[region]) {
                    if reach.meet(to, door) {
                        if reach.admits(logic, to) { open.push(to) } else { shut.push(to) }
                    }
                }
            }
            reach.train();
            let left = reach.left.len();
            reach.do_tasks(board, &mut shut);
            let has_embarked = reach.embark(board, &mut shut);
            if !(has_moved || has_embarked)
                && left == reach.left.len()
                && before == (reach.facts, reach.level)
            {
                return reach;
            }
        }
    }

    /// Says whether the region is new.
    fn meet(&mut self, region: RegionIndex, door: Option<u8>) -> bool {
        let is_new = self.seen[region] == Seen::No;
        if is_new {
            (self.seen[region], self.doors[region]) = (Seen::Shut, door);
        }
        is_new
    }

    fn can_face(&self, needs: Facts, level: u8) -> bool {
        self.facts.covers(needs) && level <= Logic::hardest_fight(self.level)
    }

    fn admits(&self, logic: &Logic, region: RegionIndex) -> bool {
        self.can_face(logic.regions[region].needs, logic.regions[region].level)
    }

    fn enter(&mut self, logic: &Logic, region: RegionIndex) {
        self.seen[region] = Seen::Yes;
        logic.regions[region].trains.iter().for_each(|&it| self.training |= 1 << it.min(127));
    }

    fn train(&mut self) {
        let hardest = Logic::hardest_fight(self.level).min(127);
        let within_reach = self.training & (u128::MAX >> (127 - hardest));
        self.level = self.level.max(within_reach.checked_ilog2().unwrap_or(0) as u8);
    }

    fn do_tasks(&mut self, board: &Board, shut: &mut Vec<RegionIndex>) {
        let (logic, mut left) = (&*board.logic, std::mem::take(&mut self.left));
        left.retain(|&(index, gives)| {
            let Some(at) = self.stand(board, index) else { return true };
            for (vehicle, &berth) in logic.parked.iter().enumerate() {
                if gives.overlaps(logic.regions[logic.berths[berth].medium].needs) {
                    self.docks[vehicle] = board.dock(vehicle, self.doors[at].map(usize::from));
                }
            }
            shut.extend(logic.tasks[index].moves_to.filter(|&to| self.meet(to, None)));
            self.facts |= gives;
            false
        });
        self.left = left;
    }

    /// Says whether a vehicle came within reach.
    fn embark(&mut self, board: &Board, shut: &mut Vec<RegionIndex>) -> bool {
        let (logic, waiting) = (&*board.logic, shut.len());
        for (vehicle, &own) in logic.parked.iter().enumerate() {
            let berth = self.docks[vehicle].map_or(own, |dock| dock.berth);
            let medium = logic.berths[berth].medium;
            let can_board =
                self.admits(logic, medium) && board.banks[berth].iter().any(|&it| self.has(it));
            if can_board && self.meet(medium, None) {
                shut.push(medium);
            }
        }
        shut.len() > waiting
    }

    /// The region from which the party can do a task.
    fn stand(&self, board: &Board, task: usize) -> Option<RegionIndex> {
        let task = &board.logic.tasks[task];
        task.at.iter().copied().find(|&at| self.has(at) && self.can_face(task.needs, task.level))
    }

    pub fn can_do(&self, board: &Board, task: usize) -> bool {
        self.stand(board, task).is_some()
    }

    pub fn has(&self, region: RegionIndex) -> bool {
        self.seen[region] == Seen::Yes
    }

    /// How many things and events stay out of reach.
    pub fn left(&self) -> usize {
        self.left.len()
    }

    pub fn is_complete(&self) -> bool {
        self.left.is_empty()
    }

    pub fn missed<'a>(&self, board: &'a Board) -> Vec<&'a str> {
        self.left.iter().map(|&(task, _)| &*board.logic.tasks[task].name).collect()
    }
}
