//! Builds small logics by hand.

use rgpatch::model::*;
use rgpatch::safety::{Flaw, Proof, solve};

pub const NONE: Facts = Facts::NONE;
pub const A: Facts = Facts::one(0);
pub const B: Facts = Facts::one(1);
pub const C: Facts = Facts::one(2);
pub const START: RegionIndex = 0;

#[derive(Clone, Debug)]
pub struct Toy {
    pub logic: Logic,
    pub world: World,
}

impl Toy {
    /// One region, and facts named A to E.
    pub fn new() -> Self {
        let facts = ["A", "B", "C", "D", "E"].map(|name| Fact { name: name.into(), item: None });
        let logic =
            Logic { facts: facts.into(), regions: vec![Region::default()], ..Logic::default() };
        Self { logic, world: World::default() }
    }

    pub fn region(&mut self, needs: Facts) -> RegionIndex {
        self.logic.add(Region { needs, ..Region::default() })
    }

    pub fn join(&mut self, one: RegionIndex, other: RegionIndex) {
        self.logic.link(one, other, None);
        self.logic.link(other, one, None);
    }

    /// A new region, with a way there from `from` and a way back.
    pub fn beyond(&mut self, from: RegionIndex, needs: Facts) -> RegionIndex {
        let region = self.region(needs);
        self.join(from, region);
        region
    }

    /// A vehicle that can be left at each of `shores`, and starts at the first. Returns its medium.
    pub fn vehicle(&mut self, needs: Facts, shores: &[RegionIndex]) -> RegionIndex {
        let (medium, vehicle) = (self.region(needs), self.logic.parked.len());
        self.logic.parked.push(self.logic.berths.len());
        for &shore in shores {
            let berth = Some(self.logic.berths.len());
            self.logic.berths.push(Berth { vehicle, medium, docks: Vec::new() });
            self.logic.link(shore, medium, berth);
            self.logic.link(medium, shore, berth);
        }
        medium
    }

    pub fn task(&mut self, at: RegionIndex, needs: Facts, gives: Facts) -> &mut Task {
        let number = self.logic.tasks.len() as u16;
        let (name, site) = (format!("task {number}").into(), Site::Event(number));
        self.logic.tasks.push_mut(Task {
            name,
            site,
            at: vec![at],
            needs,
            gives,
            ..Task::default()
        })
    }

    pub fn ending(&mut self, at: RegionIndex, needs: Facts) -> &mut Task {
        let task = self.task(at, needs, NONE);
        task.site = Site::Ending;
        task
    }

    pub fn solve(&self) -> Result<Proof, Flaw> {
        solve(&self.logic, &self.world)
    }
}
