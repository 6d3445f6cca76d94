//! The overworld's lands, rivers and seas, and the doors, docks and bridges between them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use super::{Chart, tasks};
use crate::games::ff1::at;
use crate::games::ff1::maps::{self, FIGHT, NORTH_RIVERS, OVERWORLD_SIDE, SOUTH_RIVERS};
use crate::games::ff1::read::OVERWORLD;
use crate::games::ff1::story::{self, fact};
use crate::games::ff1::terrain::overworld_tile::*;
use crate::games::ff1::terrain::{Classes, Overworld, Tract, Tracts, WALL, entrance_of};
use crate::model::*;

// The classes of square.
const LAND: u8 = 1;
const RIVER: u8 = 2;
const SEA: u8 = 3;
const DOOR: u8 = 4;
const CANAL: u8 = 5;

const AIRSHIP: usize = 1;

struct Outdoors<'a, 'b> {
    chart: &'a mut Chart<'b>,
    map: Overworld,
    tracts: Tracts,
    /// Each land where the airship can come down.
    fields: Vec<RegionIndex>,
}

pub fn chart(chart: &mut Chart) -> Result<()> {
    let (rom, map) = (chart.rom, Overworld::read(chart.rom)?);
    let mut classes: Classes = [WALL; 256];
    for (class, tile) in classes.iter_mut().zip(map.properties) {
        let grounds = [(NO_WALKING, LAND), (NO_CANOE, RIVER), (NO_SHIP, SEA)];
        let ground = grounds.into_iter().find(|(barred, _)| tile[0] & barred == 0);
        *class = if entrance_of(tile).is_some() { DOOR } else { ground.map_or(WALL, |it| it.1) };
    }
    let index =
        |address| rom.read(address).map(|[x, y]: [u8; 2]| Overworld::index(Square { x, y }));
    let mut tracts = Tracts::new(&map, classes);
    tracts.reclass(index(at::CANAL)?, CANAL);
    let mut outdoors = Outdoors { chart, map, tracts, fields: Vec::new() };
    let shores = outdoors.fill();
    outdoors.add_doors(&shores);
    outdoors.add_bridge(index(at::BRIDGE)?, Facts::one(fact::BRIDGE), Facts::NONE);
    // The canal takes the place of a strip of land, which a changed route keeps as a bridge.
    let is_kept = outdoors.chart.shape.changes_route;
    let dug = if is_kept { Facts::NONE } else { Facts::one(fact::CANAL) };
    outdoors.add_bridge(index(at::CANAL)?, Facts::NONE, dug);
    let [x, y] = rom.read::<[u8; 2]>(at::START_POSITION)?.map(|scroll| scroll.wrapping_add(7));
    let start = outdoors.land_at(Overworld::index(Square { x, y }));
    outdoors.chart.logic.start = start.context("a new game does not start on land")?;
    let ship = outdoors.add_moorings(&shores, index(at::SHIP_START)?)?;
    let airship = outdoors.add_airfields(index(at::AIRSHIP_START)?)?;
    chart.logic.parked = vec![ship, airship];
    Ok(())
}

impl Outdoors<'_, '_> {
    fn add(&mut self, needs: Facts) -> RegionIndex {
        self.chart.logic.add(Region { place: Some(OVERWORLD), needs, ..Region::default() })
    }

    fn land_at(&self, square: usize) -> Option<RegionIndex> {
        self.tracts.region(square).filter(|_| self.tracts.class(square) == LAND)
    }

    /// Makes a region of every tract, and returns each pair of squares at which two classes meet.
    fn fill(&mut self) -> Vec<(usize, usize)> {
        let mut shores = Vec::new();
        for square in 0..self.map.tiles.len() {
            let class = self.tracts.class(square);
            if matches!(class, WALL | DOOR) || self.tracts.region(square).is_some() {
                continue;
            }
            let region = self.add(match class {
                RIVER => Facts::one(fact::CANOE),
                SEA => Facts::one(fact::SHIP),
                CANAL => Facts::one(fact::SHIP) | Facts::one(fact::CANAL),
                _ => Facts::NONE,
            });
            let tract = self.tracts.fill::<OVERWORLD_SIDE>(square, region);
            let domains = match class {
                LAND => self.survey_land(region, &tract),
                RIVER if square < self.map.tiles.len() / 2 => BTreeSet::from([NORTH_RIVERS]),
                RIVER => BTreeSet::from([SOUTH_RIVERS]),
                _ => BTreeSet::from([maps::SEA]),
            };
            let levels = domains.into_iter().filter_map(|it| self.chart.domain_level(it));
            self.chart.logic.regions[region].trains = levels.collect();
            shores.extend(tract.edges);
        }
        for &(from, to) in &shores {
            let classes = (self.tracts.class(from), self.tracts.class(to));
            if let (LAND, RIVER) | (RIVER, LAND) | (SEA, CANAL) | (CANAL, SEA) = classes
                && let Some((from, to)) = self.tracts.region(from).zip(self.tracts.region(to))
            {
                self.chart.logic.link(from, to, None);
            }
        }
        shores
    }

    /// Notes what a land holds, and returns the domains of its random battles.
    fn survey_land(&mut self, region: RegionIndex, tract: &Tract) -> BTreeSet<u8> {
        let (mut domains, mut is_field, mut caravan, mut desert) = (0u64, false, None, None);
        for &square in &tract.squares {
            let [first, second] = self.map.at(square);
            let domain = maps::land_domain(square % OVERWORLD_SIDE, square / OVERWORLD_SIDE);
            domains |= u64::from(second & FIGHT != 0) << domain;
            is_field |= first & NO_LANDING == 0;
            match first & SPECIAL {
                CARAVAN => caravan = Some(square),
                DESERT => desert = Some(square),
                _ => {}
            }
        }
        self.fields.extend(is_field.then_some(region));
        let needs = Facts::one(fact::FLOATER);
        let rise = || tasks::event(story::AIRSHIP_RISES).map(|task| Task { needs, ..task });
        let found = [
            caravan.and_then(|it| Some((it, self.chart.caravan()?))),
            desert.zip(desert.and_then(|_| rise())),
        ];
        for (square, task) in found.into_iter().flatten() {
            self.chart.add_task(task, OVERWORLD, Overworld::square(square), region);
        }
        (0..NORTH_RIVERS).filter(|domain| domains >> domain & 1 == 1).collect()
    }

    fn add_doors(&mut self, shores: &[(usize, usize)]) {
        let mut doors = BTreeMap::<EntranceId, Vec<(usize, RegionIndex)>>::new();
        for &(from, to) in shores {
            let outside = self.tracts.region(from);
            if let (LAND | RIVER, Some((id, outside))) =
                (self.tracts.class(from), self.map.entrance(to).zip(outside))
            {
                doors.entry(id).or_default().push((to, outside));
            }
        }
        doors.retain(|&id, _| self.chart.base.entrances.get(id).is_some());
        for (id, sides) in doors {
            let (square, _) = sides[sides.len() / 2];
            let [tile, _] = self.map.at(square);
            let mut needs = Facts::NONE;
            if tile & SPECIAL == NEEDS_CHIME {
                needs |= Facts::one(fact::CHIME);
            }
            if tile & NO_WALKING != 0 {
                needs |= Facts::one(fact::CANOE);
            }
            let threshold = self.add(needs);
            let [doorstep, arrival, departure] = [(); 3].map(|()| self.add(Facts::NONE));
            for (_, outside) in sides {
                self.chart.logic.link(outside, threshold, None);
                self.chart.logic.link(doorstep, outside, None);
            }
            self.chart.logic.doors.push(Door {
                id,
                square: Overworld::square(square),
                threshold,
                doorstep,
                arrival,
                departure,
                fixed: (id == story::FIXED_DOOR.0.into()).then_some(story::FIXED_DOOR.1),
                is_passage: story::EXIT_DOORS[..2].iter().any(|&end| id == end.into()),
            });
        }
    }

    fn add_bridge(&mut self, square: usize, needs: Facts, barred_by: Facts) {
        let bridge = self.add(needs);
        self.chart.logic.regions[bridge].barred_by = barred_by;
        for side in Overworld::around(square) {
            if let Some(land) = self.land_at(side) {
                self.chart.logic.link(land, bridge, None);
                self.chart.logic.link(bridge, land, None);
            }
        }
    }

    /// The ship is left at a dock or in a river's mouth, and boarded from any side. Squares that
    /// touch the same regions are one berth. Returns the berth at `start`.
    fn add_moorings(&mut self, shores: &[(usize, usize)], start: usize) -> Result<BerthIndex> {
        let Self { chart, map, tracts, .. } = self;
        let is_dock = |at: usize| tracts.class(at) == LAND && map.at(at)[0] & DOCK != 0;
        let is_landing = |at: usize| tracts.class(at) == RIVER || is_dock(at);
        let (mut known, mut first) = (BTreeMap::new(), None);
        let moorings = shores.iter().filter(|&&(at, to)| tracts.class(at) == SEA && is_landing(to));
        for square in BTreeSet::from_iter(moorings.map(|&(at, _)| at)) {
            let Some(medium) = tracts.region(square) else { continue };
            let sides = Overworld::around(square);
            let regions = |is_wanted: &dyn Fn(usize) -> bool| -> BTreeSet<_> {
                sides
                    .into_iter()
                    .filter(|&at| is_wanted(at))
                    .filter_map(|at| tracts.region(at))
                    .collect()
            };
            let (landings, banks) =
                (regions(&is_landing), regions(&|at| matches!(tracts.class(at), LAND | RIVER)));
            let logic = &mut chart.logic;
            let berth =
                *known.entry((medium, landings.clone(), banks.clone())).or_insert_with(|| {
                    logic.berths.push(Berth {
                        vehicle: story::SHIP.0.into(),
                        medium,
                        docks: Vec::new(),
                    });
                    logic.berths.len() - 1
                });
            landings.into_iter().for_each(|to| logic.link(medium, to, Some(berth)));
            banks.into_iter().for_each(|from| logic.link(from, medium, Some(berth)));
            if sides.into_iter().any(is_dock) {
                logic.berths[berth].docks.push(Overworld::square(square));
                first = first.or((square == start).then_some(berth));
            }
        }
        first.context("the ship does not start at a dock")
    }

    /// Returns the berth at `start`.
    fn add_airfields(&mut self, start: usize) -> Result<BerthIndex> {
        let medium = self.add(Facts::one(fact::AIRSHIP));
        let start = self.land_at(start).filter(|land| self.fields.contains(land));
        let (logic, mut first) = (&mut self.chart.logic, None);
        for &land in &self.fields {
            // Most are islets with nothing on them, from which the only way is up again.
            let has_task = logic.tasks.iter().any(|task| task.at.contains(&land));
            if has_task || !logic.regions[land].ways.is_empty() {
                let berth = logic.berths.len();
                logic.berths.push(Berth { vehicle: AIRSHIP, medium, docks: Vec::new() });
                logic.link(medium, land, Some(berth));
                logic.link(land, medium, Some(berth));
                first = first.or((Some(land) == start).then_some(berth));
            }
        }
        first.context("the airship does not rise where it could land again")
    }
}
