//! The cheapest way from the party to everything that it can reach, by any vehicle.

use std::{cmp::Reverse, collections::BTreeMap, collections::BinaryHeap};

use machines::{
    ff1::FinalFantasy,
    nes::{Fast, Nes, Pad},
};

use crate::{
    atlas::{Atlas, DIRECTIONS, Floor, Place, Teleport},
    odds::Toll,
    outlook::Outlook,
    records::CARAVAN,
    story::{AIRSHIP, CANAL, CANOE, ORB_GATE, SHIP},
};

const STEP_FRAMES: f32 = 5.0;
const DOOR_FRAMES: f32 = 40.0;
const MENU_FRAMES: f32 = 200.0;
const CHIME: u8 = 0x0C;

/// Each is the bit of the terrain that bars it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vehicle {
    Foot = 1,
    Canoe = 2,
    Ship = 4,
    Airship = 8,
}

impl Vehicle {
    pub fn of_party(nes: &Fast) -> Self {
        let boarded = |vehicle: &Self| *vehicle as u8 == nes.peek(0x46);
        [Self::Canoe, Self::Ship, Self::Airship].into_iter().find(boarded).unwrap_or(Self::Foot)
    }
}

/// Where battles come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    Domain(u8),
    Trap(u8),
}

/// Something to go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    Person(u8),
    Chest(u8),
    Shop(u8),
    Altar(u8),
    /// Where the FLOATER works.
    Desert,
    Hunt(Ground),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Walk(Pad),
    /// Take off, or land.
    Fly,
    CastExit,
}

/// The party somewhere on its way.
#[derive(Clone, Copy)]
pub struct Stage {
    pub place: Place,
    pub vehicle: Vehicle,
    /// What led here.
    pub by: Move,
    pub toll: Toll,
    /// Beyond the gate of the last dungeon.
    pub sealed_in: bool,
    before: u32,
    /// The newest entry of the history that back tiles follow.
    way_back: u32,
    /// How much of the history that the party really has is left. Squares count apart for each.
    depth: u8,
    ship: Option<Place>,
    airship: Option<Place>,
}

/// An entry of that history.
#[derive(Clone, Copy)]
struct Return {
    place: Place,
    depth: u8,
    older: u32,
}

/// The square from which a site is used.
#[derive(Clone, Copy)]
pub struct Approach {
    pub stage: Stage,
    pub facing: Pad,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    World,
    /// The party's map, without leaving it.
    Floor,
}

pub struct Survey {
    stages: Vec<Stage>,
    pub sites: BTreeMap<Site, Approach>,
    pub reaches_overworld: bool,
}

impl Survey {
    /// `history` is the floors that the party came through, the oldest first.
    pub fn new(
        nes: &Fast,
        atlas: &Atlas,
        outlook: &Outlook,
        history: &[Place],
        reach: Reach,
    ) -> Self {
        let parked = |at: u16| {
            (nes.peek(at) != 0).then(|| Place::outdoors(nes.peek(at + 1), nes.peek(at + 2)))
        };
        let doors = std::iter::once(Place::on_overworld(nes)).chain(history.iter().copied());
        let returns = (0_u8..).zip(doors).map(|(at, place)| {
            let older = at.saturating_sub(1);
            Return { place, depth: older, older: older.into() }
        });
        let mut search = Search {
            atlas,
            outlook,
            reach,

            isthmus: parked(CANAL),
            has_canoe: nes.peek(CANOE) != 0,
            has_chime: nes.item_count(CHIME) != 0,
            returns: returns.collect(),
            best: vec![Vec::new(); 4 + (history.len() + 1) * 64],
            queue: BinaryHeap::new(),
            noted_domains: [false; _],
            survey: Self { stages: Vec::new(), sites: BTreeMap::new(), reaches_overworld: false },
        };
        let place = Place::of_party(nes);
        let start = Stage {
            place,
            vehicle: if place.map.is_some() { Vehicle::Foot } else { Vehicle::of_party(nes) },
            by: Move::Fly,
            toll: Toll::default(),
            sealed_in: false,
            before: 0,
            way_back: history.len() as u32,
            depth: history.len() as u8,
            ship: parked(SHIP),
            airship: parked(AIRSHIP),
        };
        search.offer(start);
        if outlook.can_exit && place.map.is_some() {
            let out = Stage { by: Move::CastExit, toll: Toll::frames(2.0 * MENU_FRAMES), ..start };
            search.leave(out, Place::on_overworld(nes));
        }
        search.run()
    }

    /// The stages up to an approach, without the one where the party stands.
    pub fn path(&self, approach: &Approach) -> Vec<Stage> {
        let start = |stage: &Stage| stage.toll.frames == 0.0;
        let back = |stage: &Stage| Some(self.stages[stage.before as usize]);
        let stages = std::iter::successors(Some(approach.stage), back);
        let mut path: Vec<_> = stages.take_while(|stage| !start(stage)).collect();
        path.reverse();
        path
    }
}

struct Search<'a> {
    atlas: &'a Atlas,
    outlook: &'a Outlook,
    reach: Reach,

    /// The land where the canal will be.
    isthmus: Option<Place>,
    has_canoe: bool,
    has_chime: bool,
    returns: Vec<Return>,
    /// The least cost of each square: a layer for each vehicle, and one for each map and depth.
    best: Vec<Vec<u32>>,
    queue: BinaryHeap<Reverse<u64>>,
    /// Spares a look at the sites on every step.
    noted_domains: [bool; 0x80],
    survey: Survey,
}

impl Search<'_> {
    fn run(mut self) -> Survey {
        while let Some(Reverse(entry)) = self.queue.pop() {
            let (cost, index) = ((entry >> 32) as u32, entry as u32);
            let stage = Stage { before: index, ..self.survey.stages[index as usize] };
            if *self.least_cost(&stage) < cost {
                continue;
            }
            if stage.place.map.is_some() {
                DIRECTIONS.into_iter().for_each(|direction| self.step_indoors(&stage, direction));
            } else {
                self.survey.reaches_overworld = true;
                self.use_airship(&stage);
                DIRECTIONS.into_iter().for_each(|direction| self.step_outdoors(&stage, direction));
            }
        }
        self.survey
    }

    fn least_cost(&mut self, stage: &Stage) -> &mut u32 {
        let (layer, side) = match stage.place.map {
            None => ((stage.vehicle as u8).trailing_zeros() as usize, 256),
            Some(map) => (4 + usize::from(stage.depth) * 64 + usize::from(map), 64),
        };
        let layer = &mut self.best[layer];
        layer.resize(side * side, u32::MAX);
        &mut layer[usize::from(stage.place.y) * side + usize::from(stage.place.x)]
    }

    fn offer(&mut self, stage: Stage) {
        let cost = stage.toll.cost() as u32;
        let least = self.least_cost(&stage);
        if cost < *least {
            *least = cost;
            self.queue.push(Reverse(u64::from(cost) << 32 | self.survey.stages.len() as u64));
            self.survey.stages.push(stage);
        }
    }

    fn note(&mut self, site: Site, from: &Stage, facing: Pad) {
        let stages = &self.survey.stages;
        let approach = || Approach { stage: stages[from.before as usize], facing };
        self.survey.sites.entry(site).or_insert_with(approach);
    }

    fn stepped(from: &Stage, direction: Pad) -> Stage {
        let toll = Toll { frames: from.toll.frames + STEP_FRAMES, ..from.toll };
        Stage { place: from.place.towards(direction), by: Move::Walk(direction), toll, ..*from }
    }

    /// Adds the battles of a step, and notes where pacing to and fro would meet them.
    fn cross(&mut self, from: &Stage, to: &mut Stage, ground: Ground, paced: bool) {
        to.toll = to.toll.plus(self.outlook.toll_of_step(ground), 1.0);
        let noted = match ground {
            Ground::Domain(id) => &mut self.noted_domains[usize::from(id)],
            Ground::Trap(_) => &mut false,
        };
        if let (true, false, Move::Walk(facing)) = (paced, *noted, to.by) {
            *noted = true;
            self.note(Site::Hunt(ground), from, facing);
        }
    }

    fn step_indoors(&mut self, from: &Stage, direction: Pad) {
        let mut to = Self::stepped(from, direction);
        let (floor, teleport) = self.atlas.square(to.place);
        let (underfoot, leaves) = self.atlas.square(from.place);
        if let Some(figure) = self.outlook.figure_at(to.place) {
            self.note(Site::Person(figure.person.id), from, direction);
            let Some(toll) = self.outlook.toll_to_pass(figure, underfoot) else { return };
            to.toll = to.toll.plus(toll, 1.0);
        }
        let steady = leaves.is_none() && teleport.is_none();
        match floor {
            Floor::Wall => return,
            Floor::Shop(id) => return self.note(Site::Shop(id), from, direction),
            Floor::Chest(id) => return self.note(Site::Chest(id), from, direction),
            Floor::Gate(gate) if !self.outlook.open_gates.contains(&gate) => return,
            Floor::Gate(gate) => to.sealed_in |= gate == ORB_GATE,
            Floor::Altar(orb) => self.note(Site::Altar(orb), from, direction),
            Floor::Harmful => to.toll.hp += 4.0,
            Floor::Encounters => {
                let domain = Ground::Domain(0x40 + to.place.map.unwrap_or(0));
                self.cross(from, &mut to, domain, steady && underfoot == floor);
            }
            Floor::Trap(formation) => {
                let paced = steady && matches!(underfoot, Floor::Plain | Floor::Encounters);
                self.cross(from, &mut to, Ground::Trap(formation), paced);
            }
            Floor::Plain | Floor::UseItem(_) => {}
        }
        match teleport {
            None => self.offer(to),
            Some(_) if self.reach == Reach::Floor => {}
            Some(Teleport::Stairs(arrival)) => self.enter(to, arrival),
            Some(Teleport::Back) => {
                let Return { place, depth, older } = self.returns[to.way_back as usize];
                to.toll.frames += DOOR_FRAMES;
                self.offer(Stage { place, depth, way_back: older, ..to });
            }
            Some(Teleport::Exit(id)) => {
                let history = std::iter::successors(Some(to.way_back), |&at| {
                    Some(self.returns[at as usize].older)
                });
                let door = history
                    .map(|at| self.returns[at as usize].place)
                    .find(|place| place.map.is_none());
                if let Some(place) = self.outlook.exits[usize::from(id % 16)].or(door) {
                    self.leave(to, place);
                }
            }
        }
    }

    fn enter(&mut self, mut at: Stage, arrival: Place) {
        self.returns.push(Return { place: at.place, depth: at.depth, older: at.way_back });
        at.toll.frames += DOOR_FRAMES;
        let depth = if at.place.map.is_some() { at.depth } else { 0 };
        self.offer(Stage { place: arrival, depth, way_back: self.returns.len() as u32 - 1, ..at });
    }

    fn leave(&mut self, mut at: Stage, place: Place) {
        at.toll.frames += DOOR_FRAMES;
        if self.reach == Reach::World {
            self.offer(Stage { place, depth: 0, sealed_in: false, ..at });
        }
    }

    fn use_airship(&mut self, from: &Stage) {
        let toll = from.toll.plus(Toll::frames(DOOR_FRAMES), 1.0);
        let to = Stage { by: Move::Fly, toll, ..*from };
        match from.vehicle {
            Vehicle::Foot if from.airship == Some(from.place) => {
                self.offer(Stage { vehicle: Vehicle::Airship, ..to });
            }
            Vehicle::Airship if self.atlas.terrain(from.place)[0] & Vehicle::Airship as u8 == 0 => {
                self.offer(Stage { vehicle: Vehicle::Foot, airship: Some(from.place), ..to });
            }
            _ => {}
        }
    }

    /// The game's rules for a step on the overworld, in the order in which it tries them.
    fn step_outdoors(&mut self, from: &Stage, direction: Pad) {
        const DOCK: u8 = 0x20;
        let mut to = Self::stepped(from, direction);
        if from.vehicle == Vehicle::Airship {
            return self.offer(to);
        }
        let [kind, action] = self.atlas.terrain(to.place);
        let bears = |vehicle: Vehicle| kind & vehicle as u8 == 0;
        if bears(from.vehicle) {
            return self.go_on(from, to, direction);
        }
        let (here, afloat) = (Some(to.place), from.vehicle == Vehicle::Ship);
        to.vehicle = match from.vehicle {
            Vehicle::Foot if self.outlook.bridges.contains(&to.place) => Vehicle::Foot,
            Vehicle::Canoe if bears(Vehicle::Foot) => Vehicle::Foot,
            _ if self.has_canoe && bears(Vehicle::Canoe) => Vehicle::Canoe,
            Vehicle::Ship if bears(Vehicle::Foot) && kind & DOCK != 0 => Vehicle::Foot,
            _ if !afloat && here == from.ship => Vehicle::Ship,
            _ => return,
        };
        if afloat {
            to.ship = Some(from.place);
        }
        if action < 0x80 {
            self.offer(to);
        }
    }

    /// A step that keeps the vehicle.
    fn go_on(&mut self, from: &Stage, mut to: Stage, direction: Pad) {
        let [kind, action] = self.atlas.terrain(to.place);
        match (from.vehicle, kind >> 6) {
            (Vehicle::Ship, _) if Some(to.place) == self.isthmus => return,
            (Vehicle::Foot, 1) if !self.has_chime => return,
            (Vehicle::Foot, 2) if self.outlook.caravan_is_open => {
                return self.note(Site::Shop(CARAVAN), from, direction);
            }
            _ => {}
        }
        if from.vehicle == Vehicle::Foot && self.atlas.terrain(from.place)[0] >> 6 == 3 {
            self.note(Site::Desert, from, direction);
        }
        if action >= 0x80 {
            // From one square of a town to the next, the party could end up hemmed in by them.
            if self.atlas.terrain(from.place)[1] < 0x80 {
                self.enter(to, self.atlas.entrances[usize::from(action & 0x1F)]);
            }
            return;
        }
        if let Some(domain) = self.domain(to.place) {
            let paced = self.domain(from.place) == Some(domain);
            self.cross(from, &mut to, Ground::Domain(domain), paced);
        }
        self.offer(to);
    }

    fn domain(&self, place: Place) -> Option<u8> {
        match self.atlas.terrain(place)[1] & 0xC3 {
            0x40 => Some(place.y >> 5 << 3 | place.x >> 5),
            0x42 => Some(0x42),
            0x41 | 0x43 => Some(0x40 | place.y >> 7),
            _ => None,
        }
    }
}
