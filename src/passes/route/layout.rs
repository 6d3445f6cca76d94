//! What can move, where it may go, and one way of laying it all out.

use std::sync::Arc;

use itertools::Itertools;

use crate::model::*;
use crate::rules::{Hook, Settings};

/// A key item, or something else that a giver hands over.
pub struct Thing {
    pub item: ItemId,
    pub gives: Facts,
    is_key: bool,
    home: usize,
}

#[derive(Clone, Copy)]
pub struct Dock {
    pub berth: BerthIndex,
    pub square: Square,
}

/// All that no seed changes. A site is the index of a task, and a door is its index too.
pub struct Board {
    pub logic: Arc<Logic>,
    pub things: Vec<Thing>,
    /// Where the image has things, those that the party now starts with too.
    pub homes: Vec<usize>,
    pub sites: Vec<usize>,
    /// The tasks that hold no gift.
    pub events: Vec<usize>,
    pub movable_doors: Vec<usize>,
    /// The item, and how many are needed.
    pub shards: Option<(ItemId, u8)>,
    /// The logic's, and the shards. Those are placed last, in chests that are known to be open.
    pub start_facts: Facts,
    /// By vehicle, then by door: the nearest dock of the door's own land.
    docks: Vec<Vec<Option<Dock>>>,
    /// By vehicle, the dock of the land where the game starts.
    home_docks: Vec<Option<Dock>>,
    /// By berth, the regions from which a vehicle that lies there is boarded.
    pub banks: Vec<Vec<RegionIndex>>,
}

#[derive(Clone)]
pub struct Layout {
    /// By thing.
    pub sites: Vec<usize>,
    /// By door, the door whose dungeon lies behind it.
    pub behind: Vec<usize>,
}

impl Board {
    pub fn new(base: &World, logic: Arc<Logic>, settings: &Settings) -> Self {
        let (mut things, mut homes, mut sites, mut events) = (vec![], vec![], vec![], vec![]);
        let mut start_facts = logic.start_facts;
        for (index, task) in logic.tasks.iter().enumerate() {
            let Some(item) = base.gift(task.site) else {
                events.push(index);
                continue;
            };
            let is_key = base.items[item].kind == ItemKind::Key;
            let is_home = is_key || matches!(task.site, Site::Giver(_));
            let gives = logic.fact_of(item).map_or(Facts::NONE, |(bit, _)| Facts::one(bit));
            homes.extend(is_home.then_some(index));
            if is_home && !start_facts.overlaps(gives) {
                things.push(Thing { item, gives, is_key, home: index });
            }
            let is_open = match task.hiding {
                Hiding::Always => true,
                Hiding::WithEveryChest => settings.has(Hook::EveryChest),
                Hiding::Never => false,
            };
            sites.extend(is_open.then_some(index));
        }
        // Shards are the key item that the image keeps nowhere.
        let items = (0..).zip(&logic.facts).filter_map(|(bit, fact)| Some((bit, fact.item?)));
        let is_nowhere =
            |item| homes.iter().all(|&at| base.gift(logic.tasks[at].site) != Some(item));
        let shards = items.filter(|(_, (item, _))| is_nowhere(*item)).last();
        let shards = shards.filter(|_| settings.has(Hook::ShardHunt));
        start_facts |= shards.map_or(Facts::NONE, |(bit, _)| Facts::one(bit));

        let mut banks = vec![Vec::new(); logic.berths.len()];
        for (from, region) in logic.regions.iter().enumerate() {
            let berths = region.ways.iter().filter_map(|way| way.berth);
            berths
                .filter(|&it| logic.berths[it].medium != from)
                .for_each(|it| banks[it].push(from));
        }
        let docks: Vec<Vec<_>> = (0..logic.parked.len())
            .map(|vehicle| {
                logic.doors.iter().map(|it| nearest_dock(&logic, &banks, vehicle, it)).collect()
            })
            .collect();
        let is_at_start =
            |door: &Door| logic.regions[door.doorstep].ways.iter().any(|it| it.to == logic.start);
        let first_door = logic.doors.iter().position(is_at_start);
        Self {
            movable_doors: logic.doors.iter().positions(|door| door.fixed.is_none()).collect(),
            home_docks: docks.iter().map(|by_door| by_door[first_door?]).collect(),
            shards: shards.map(|(_, shards)| shards),
            logic,
            things,
            homes,
            sites,
            events,
            start_facts,
            docks,
            banks,
        }
    }

    pub fn original(&self) -> Layout {
        Layout {
            sites: self.things.iter().map(|thing| thing.home).collect(),
            behind: (0..self.logic.doors.len()).collect(),
        }
    }

    /// Where a vehicle waits for a party that finds it behind `door`. `None` is the image's place.
    pub fn dock(&self, vehicle: usize, door: Option<usize>) -> Option<Dock> {
        door.and_then(|door| self.docks[vehicle][door]).or(self.home_docks[vehicle])
    }

    /// A party may come out of a passage with nothing, and must be able to go back in.
    fn suits(&self, door: usize, behind: usize) -> bool {
        let Logic { doors, regions, .. } = &*self.logic;
        let around = regions[doors[door].doorstep].ways.iter().map(|way| way.to);
        !doors[behind].is_passage
            || around.chain([doors[door].threshold]).all(|it| regions[it].needs == Facts::NONE)
    }

    /// A shop sells one thing at a key item's price.
    fn is_shop(&self, site: usize) -> bool {
        matches!(self.logic.tasks[site].site, Site::Shop(_))
    }
}

fn nearest_dock(
    logic: &Logic,
    banks: &[Vec<RegionIndex>],
    vehicle: usize,
    door: &Door,
) -> Option<Dock> {
    let lands = &logic.regions[door.doorstep].ways;
    let is_near = |berth: BerthIndex| lands.iter().any(|land| banks[berth].contains(&land.to));
    let berths =
        logic.berths.iter().enumerate().filter(|&(at, it)| it.vehicle == vehicle && is_near(at));
    let docks =
        berths.flat_map(|(berth, it)| it.docks.iter().map(move |&square| Dock { berth, square }));
    docks.min_by_key(|Dock { square, .. }| {
        u16::from(square.x.abs_diff(door.square.x)) + u16::from(square.y.abs_diff(door.square.y))
    })
}

impl Layout {
    /// Trades places with whatever is at `site`. Says whether that was allowed and changed anything.
    pub fn move_thing(&mut self, board: &Board, thing: usize, site: usize) -> bool {
        let (from, other) = (self.sites[thing], self.sites.iter().position(|&it| it == site));
        let fits = |thing: Option<usize>, site| {
            !board.is_shop(site) || thing.is_some_and(|it| board.things[it].is_key)
        };
        let is_allowed = from != site && fits(Some(thing), site) && fits(other, from);
        if is_allowed {
            self.sites[thing] = site;
            other.into_iter().for_each(|other| self.sites[other] = from);
        }
        is_allowed
    }

    /// Says whether that was allowed and changed anything.
    pub fn swap_doors(&mut self, board: &Board, door: usize, other: usize) -> bool {
        let is_allowed = door != other
            && board.suits(door, self.behind[other])
            && board.suits(other, self.behind[door]);
        if is_allowed {
            self.behind.swap(door, other);
        }
        is_allowed
    }
}
