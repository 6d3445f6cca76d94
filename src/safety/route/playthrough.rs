//! One party's way through, on the assumption that it can undo any step and loses nothing. Where
//! even that party is stuck, every party is.

use super::Flaw;
use super::puzzle::{Deed, Puzzle};
use crate::model::{Facts, Logic, RegionIndex, Step};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Levels {
    /// The party faces no fight far above the level that the open regions train it to.
    Count,
    DoNotCount,
}

/// The first way found to a region.
#[derive(Clone, Copy, Default)]
struct Trail {
    /// An index into the logic's doors.
    door: Option<usize>,
    needs: Facts,
    /// Of its hardest fight since the door.
    level: u8,
}

struct Party<'a> {
    puzzle: &'a Puzzle<'a>,
    facts: Facts,
    level: u8,
    trails: Vec<Option<Trail>>,
    /// Regions that it has stood before.
    ahead: Vec<(RegionIndex, Trail)>,
    /// Levels above its own that open regions train to.
    lessons: Vec<u8>,
    /// By fact, the gifts that it has collected.
    gifts: [usize; u64::BITS as usize],
}

impl<'a> Party<'a> {
    fn new(puzzle: &'a Puzzle<'a>, levels: Levels) -> Self {
        let mut party = Self {
            puzzle,
            facts: puzzle.logic.start_facts,
            level: if levels == Levels::Count { 1 } else { u8::MAX },
            trails: vec![None; puzzle.logic.regions.len()],
            ahead: vec![(puzzle.logic.start, Trail::default())],
            lessons: Vec::new(),
            gifts: [0; _],
        };
        party.explore();
        party
    }

    fn explore(&mut self) {
        loop {
            let mut next = 0;
            while let Some(&(region, trail)) = self.ahead.get(next) {
                let own = &self.puzzle.logic.regions[region];
                if self.trails[region].is_some() {
                    self.ahead.swap_remove(next);
                } else if self.facts.covers(own.needs)
                    && own.level <= Logic::hardest_fight(self.level)
                {
                    self.ahead.swap_remove(next);
                    self.enter(region, trail);
                } else {
                    next += 1;
                }
            }
            let hardest = Logic::hardest_fight(self.level);
            let lessons = self.lessons.extract_if(.., |lesson| *lesson <= hardest);
            match lessons.max().filter(|&best| best > self.level) {
                Some(best) => self.level = best,
                None => return,
            }
        }
    }

    fn enter(&mut self, region: RegionIndex, mut trail: Trail) {
        let (puzzle, own) = (self.puzzle, &self.puzzle.logic.regions[region]);
        // Doors join the overworld to other places, and have its place themselves.
        if own.place == puzzle.logic.regions[puzzle.logic.start].place {
            let mut doors = puzzle.logic.doors.iter().enumerate();
            match doors.find(|(_, door)| region == door.threshold || region == door.doorstep) {
                Some((index, door)) if region == door.threshold => trail.door = Some(index),
                Some(_) => (trail.door, trail.level) = (None, 0),
                None => {}
            }
        }
        trail.needs |= own.needs;
        trail.level = trail.level.max(own.level);
        self.trails[region] = Some(trail);
        self.lessons.extend(own.trains.iter().filter(|&&lesson| lesson > self.level));
        for way in puzzle.ways(region).filter(|way| self.trails[way.to].is_none()) {
            // A vehicle gets to any other berth only with the party on board.
            if puzzle.boards(way).is_none_or(|(vehicle, berth)| puzzle.parked[vehicle] == berth) {
                self.ahead.push((way.to, trail));
            }
        }
    }

    /// The way to a deed, if the party has found one.
    fn trail_to(&self, deed: &Deed) -> Option<Trail> {
        let trail = deed.task.at.iter().find_map(|&region| self.trails[region])?;
        let (needs, level) = (trail.needs | deed.task.needs, trail.level.max(deed.task.level));
        Some(Trail { needs, level, ..trail })
    }

    fn can_do(&self, deed: &Deed) -> bool {
        self.facts.covers(deed.task.needs)
            && deed.task.level <= Logic::hardest_fight(self.level)
            && deed.task.at.iter().any(|&region| self.trails[region].is_some())
    }

    fn perform(&mut self, deed: &Deed) {
        let mut none = 0;
        let so_far = deed.gift.map_or(&mut none, |(bit, _)| &mut self.gifts[usize::from(bit)]);
        self.facts |= deed.gains(*so_far);
        *so_far += 1;
        self.ahead.extend(deed.task.moves_to.map(|to| (to, Trail::default())));
    }

    /// Does all that it can of `deeds`, and leaves the others. Returns what it did, in order.
    fn do_all<'d>(&mut self, deeds: &mut Vec<&'d Deed<'d>>) -> Vec<&'d Deed<'d>> {
        let mut done = Vec::with_capacity(deeds.len());
        loop {
            let first = done.len();
            done.extend(deeds.extract_if(.., |deed| self.can_do(deed)));
            if done.len() == first {
                return done;
            }
            done[first..].iter().for_each(|deed| self.perform(deed));
            self.explore();
        }
    }
}

/// The facts that a party can get without doing `skipped`.
pub fn facts_without(puzzle: &Puzzle, skipped: Option<&Deed>) -> Facts {
    let is_kept = |deed: &&Deed| skipped.is_none_or(|it| !std::ptr::eq(it, *deed));
    let mut party = Party::new(puzzle, Levels::DoNotCount);
    party.do_all(&mut puzzle.deeds.iter().filter(is_kept).collect());
    party.facts
}

/// Says what stops the party if it cannot finish.
pub fn finish(puzzle: &Puzzle, levels: Levels) -> Result<(), Flaw> {
    let (mut party, mut left) = (Party::new(puzzle, levels), Vec::from_iter(&puzzle.deeds));
    if party.do_all(&mut left).iter().any(|deed| deed.is_ending()) {
        return Ok(());
    }
    let regions = party.ahead.iter().map(|&(region, _)| {
        let own = &puzzle.logic.regions[region];
        (puzzle.place(region), own.needs, own.level)
    });
    let found = left.iter().filter(|deed| party.trail_to(deed).is_some());
    let obstacles =
        regions.chain(found.map(|it| (it.task.name.to_string(), it.task.needs, it.task.level)));
    if levels == Levels::Count {
        let fights = obstacles.filter(|&(_, needs, _)| party.facts.covers(needs));
        let (name, _, level) = fights.min_by_key(|&(.., level)| level).unwrap_or_default();
        let message = format!(
            "the way on needs a fight for level {level} or more ({name}), and the areas open by then train a party to level {}",
            party.level
        );
        return Err(Flaw { rule: "overmatched", site: None, message });
    }
    let wanted = obstacles.fold(Facts::NONE, |all, (_, needs, _)| all | needs).without(party.facts);
    let holders = left.iter().filter(|deed| deed.gift.is_some() && deed.offers().overlaps(wanted));
    let message = format!(
        "the ending cannot be reached: a party can get {}, and every way on needs some of {}",
        puzzle.names(party.facts),
        puzzle.names(wanted)
    );
    Err(Flaw { rule: "no-way-through", site: holders.map(|deed| deed.task.site).next(), message })
}

pub fn steps(puzzle: &Puzzle) -> Vec<Step> {
    let play = |levels, deeds: &[_]| Party::new(puzzle, levels).do_all(&mut deeds.to_vec());
    let wins = |done: &[&Deed]| done.iter().any(|deed| deed.is_ending());
    let all = Vec::from_iter(&puzzle.deeds);
    let mut tries = [Levels::Count, Levels::DoNotCount].into_iter().map(|it| (it, play(it, &all)));
    let Some((levels, mut needed)) = tries.find(|(_, done)| wins(done)) else { return Vec::new() };
    // Latest first, so that of two ways the earlier one is kept.
    let mut spare = Vec::new();
    for index in (0..needed.len()).rev() {
        let deed = needed.remove(index);
        if wins(&play(levels, &needed)) {
            spare.insert(0, deed)
        } else {
            needed.insert(index, deed)
        }
    }
    let (mut party, mut steps) = (Party::new(puzzle, levels), Vec::new());
    for (mut deeds, is_needed) in [(needed, true), (spare, false)] {
        let mut door = None;
        // All that can be done behind one door, and then whatever is easiest.
        let effort = |party: &Party, deed: &Deed, door| {
            let trail = party.trail_to(deed).filter(|_| party.can_do(deed))?;
            Some(((trail.door != door, trail.level), trail))
        };
        while let Some((index, (_, trail))) = (deeds.iter().enumerate())
            .filter_map(|(index, deed)| Some((index, effort(&party, deed, door)?)))
            .min_by_key(|&(_, (effort, _))| effort)
        {
            let deed = deeds.remove(index);
            steps.push(step(puzzle, deed, trail, is_needed));
            party.perform(deed);
            party.explore();
            door = trail.door;
        }
    }
    steps
}

fn step(puzzle: &Puzzle, &Deed { task, .. }: &Deed, trail: Trail, is_needed: bool) -> Step {
    let door = trail.door.map(|index| &puzzle.logic.doors[index]);
    Step {
        name: task.name.clone(),
        site: task.site,
        place: task.place,
        square: task.square,
        door: door.map(|door| door.id),
        landmark: door.map_or(task.square, |door| door.square),
        gift: puzzle.world.gift(task.site),
        needs: puzzle.logic.names(trail.needs.without(puzzle.logic.start_facts)).cloned().collect(),
        level: trail.level,
        is_needed,
    }
}
