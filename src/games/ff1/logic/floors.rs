//! Towns and dungeons, followed from each door through every staircase.

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Context, Result};

use super::{Chart, tasks};
use crate::games::ff1::maps::{
    BATTLE, CHEST, FIRST_MAP_DOMAIN, LOCKED_DOOR, RANDOM_BATTLE, SPECIAL,
};
use crate::games::ff1::story::{self, fact};
use crate::games::ff1::terrain::floor_tile::*;
use crate::games::ff1::terrain::{Classes, FLOOR_SIDE, Floor, MapObject, Properties, Tracts, WALL};
use crate::games::ff1::{at, gifts, places};
use crate::model::*;

/// What a square is to the logic. Squares that are alike and touch make one region.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ground {
    kind: Kind,
    needs: Facts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Wall,
    Plain,
    Trap(u8),
    Altar(u8),
    Chest(u8),
    Stairs(u8),
    Exit(u8),
    /// Returns by the stairs or the door that the party last took.
    Back,
}

impl Kind {
    fn is_open(self) -> bool {
        matches!(self, Self::Plain | Self::Trap(_) | Self::Altar(_))
    }
}

struct Map {
    tracts: Tracts,
    /// By class.
    grounds: Vec<Ground>,
    objects: Vec<MapObject>,
    /// Of its random battles.
    level: Option<u8>,
}

impl Map {
    fn ground(&self, square: usize) -> Ground {
        self.grounds[usize::from(self.tracts.class(square))]
    }
}

/// A region whose edges are still to be followed.
struct Frontier {
    region: RegionIndex,
    map: u8,
    /// Staircases from the door.
    depth: u8,
    edges: Vec<(usize, usize)>,
}

struct Indoors<'a, 'b> {
    chart: &'a mut Chart<'b>,
    maps: BTreeMap<u8, Map>,
    frontiers: VecDeque<Frontier>,
    /// By dungeon: the depth and the task of the last chest found on its deepest floor.
    deepest: BTreeMap<&'static str, (u8, usize)>,
}

pub fn chart(chart: &mut Chart) -> Result<()> {
    let (rom, doors) = (chart.rom, chart.logic.doors.clone());
    let (maps, deepest) = (BTreeMap::new(), BTreeMap::new());
    let mut indoors = Indoors { chart, maps, frontiers: VecDeque::new(), deepest };
    for door in doors {
        let [x, y, map] = at::ENTRANCES.map(|table| rom.byte(table + door.id.0.into()));
        let (regions, is_on_way_back) = indoors.arrive(map, Square { x, y }, 0)?;
        for region in regions {
            // A town is left by walking off its edge.
            let frontier = indoors.frontiers.iter().find(|it| it.region == region);
            let mut edges = frontier.into_iter().flat_map(|it| &it.edges);
            let is_back =
                |&(_, to): &(usize, usize)| indoors.maps[&map].ground(to).kind == Kind::Back;
            if is_on_way_back || edges.any(is_back) {
                indoors.chart.logic.link(region, door.departure, None);
            }
            indoors.chart.logic.link(door.arrival, region, None);
        }
    }
    while let Some(frontier) = indoors.frontiers.pop_front() {
        indoors.follow(&frontier)?;
    }
    indoors.add_talks();
    for (_, task) in indoors.deepest.into_values() {
        chart.logic.tasks[task].hiding = Hiding::Always;
    }
    Ok(())
}

impl Indoors<'_, '_> {
    fn ground_of(&self, [first, second]: Properties) -> Ground {
        let kind = match (first & TELEPORT, first & SPECIAL) {
            (_, 0) if first & BLOCKS != 0 => Kind::Wall,
            (STAIRS, _) => Kind::Stairs(second),
            (EXIT, _) => Kind::Exit(second),
            (BACK, _) => Kind::Back,
            (_, CHEST) => Kind::Chest(second),
            (_, BATTLE) if second < RANDOM_BATTLE => Kind::Trap(second),
            (_, altar @ EARTH_ALTAR..) => Kind::Altar((altar - EARTH_ALTAR) / 2),
            _ => Kind::Plain,
        };
        let needs = match first & SPECIAL {
            LOCKED_DOOR => Facts::one(fact::KEY),
            NEEDS_CROWN => Facts::one(fact::CROWN),
            NEEDS_CUBE => Facts::one(fact::CUBE),
            NEEDS_ORBS => self.chart.shape.finale_needs(),
            _ => Facts::NONE,
        };
        Ground { kind, needs }
    }

    fn read(&self, id: u8) -> Result<Map> {
        places::MAPS.get(usize::from(id)).with_context(|| format!("there is no map {id}"))?;
        let floor = Floor::read(self.chart.rom, id)?;
        // The wall comes first, so that its class is `WALL`.
        let mut grounds = vec![Ground { kind: Kind::Wall, needs: Facts::NONE }];
        let mut class_of = |ground: Ground| {
            grounds.iter().position(|&known| known == ground).unwrap_or_else(|| {
                grounds.push(ground);
                grounds.len() - 1
            }) as u8
        };
        let mut classes: Classes = [WALL; 256];
        for (class, tile) in classes.iter_mut().zip(floor.properties) {
            *class = class_of(self.ground_of(tile));
        }
        let mut tracts = Tracts::new(&floor, classes);
        let objects = MapObject::all(self.chart.rom, id);
        for object in &objects {
            let square = Floor::index(object.square);
            let under = self.ground_of(floor.at(square));
            let removal = match story::BLOCKERS.iter().find(|(own, _)| *own == object.id) {
                Some(&(_, bit)) => Some(Facts::one(bit)),
                None => (object.id == story::BLACK_ORB).then(|| self.chart.shape.finale_needs()),
            };
            match removal {
                Some(removal) if under.kind != Kind::Wall => {
                    tracts.reclass(
                        square,
                        class_of(Ground { needs: under.needs | removal, ..under }),
                    );
                }
                _ if object.stands && object.is_shown => tracts.reclass(square, WALL),
                _ => {}
            }
        }
        let level = self.chart.domain_level(FIRST_MAP_DOMAIN + id);
        // The first maps' numbers are the domains of the rivers and the sea.
        let is_own = self.chart.base.rates.get(id.into()).is_some();
        Ok(Map { tracts, grounds, objects, level: level.filter(|_| is_own) })
    }

    /// The regions in which a party that is put on `square` can start to walk, and whether that
    /// square leads back.
    fn arrive(&mut self, map: u8, square: Square, depth: u8) -> Result<(Vec<RegionIndex>, bool)> {
        if !self.maps.contains_key(&map) {
            self.maps.insert(map, self.read(map)?);
        }
        let square = Floor::index(square);
        let Ground { kind, needs } = self.maps[&map].ground(square);
        let is_free = kind.is_open() && needs == Facts::NONE;
        let squares = if is_free { &[square][..] } else { &Floor::around(square) };
        let regions = squares.iter().filter_map(|&square| self.region_at(map, square, depth));
        Ok((regions.collect(), kind == Kind::Back))
    }

    /// `None` where a party cannot stand.
    fn region_at(&mut self, id: u8, square: usize, depth: u8) -> Option<RegionIndex> {
        let map = self.maps.get_mut(&id)?;
        let Ground { kind, needs } = map.ground(square);
        if !kind.is_open() || map.tracts.region(square).is_some() {
            return map.tracts.region(square);
        }
        let trap = if let Kind::Trap(it) = kind { Some(self.chart.fight_level(it)) } else { None };
        let fights = map.level.into_iter().chain(trap);
        let region = self.chart.logic.add(Region {
            place: Some(id.into()),
            needs,
            level: fights.clone().max().unwrap_or(0),
            // What a party learns there, it cannot bring out.
            trains: fights.filter(|_| !story::FINALE.contains(&id)).collect(),
            ..Region::default()
        });
        let edges = map.tracts.fill::<FLOOR_SIDE>(square, region).edges;
        self.frontiers.push_back(Frontier { region, map: id, depth, edges });
        if let Kind::Altar(orb) = kind {
            let task = tasks::event(story::FIRST_ALTAR + u16::from(orb))?;
            self.chart.add_task(task, id.into(), Floor::square(square), region);
        }
        Some(region)
    }

    fn follow(&mut self, &Frontier { region, map, depth, ref edges }: &Frontier) -> Result<()> {
        for &(_, square) in edges {
            let Ground { kind, needs } = self.maps[&map].ground(square);
            let mut onward = Vec::new();
            match kind {
                Kind::Wall | Kind::Back => {}
                Kind::Plain | Kind::Trap(_) | Kind::Altar(_) => {
                    let next = self.region_at(map, square, depth);
                    next.into_iter().for_each(|next| self.chart.logic.link(region, next, None));
                }
                Kind::Chest(id) => self.add_chest(id, map, square, region, depth),
                Kind::Stairs(id) => {
                    let (regions, is_on_way_back) = self.take_stairs(id, depth)?;
                    for &next in regions.iter().filter(|_| is_on_way_back) {
                        self.chart.logic.link(next, region, None);
                    }
                    onward = regions;
                }
                Kind::Exit(id) => {
                    let own = story::EXIT_DOORS.get(usize::from(id)).map(|&it| it.into());
                    let door = self.chart.logic.doors.iter().find(|door| Some(door.id) == own);
                    onward.push(door.with_context(|| format!("exit {id} has no door"))?.departure);
                }
            }
            let (logic, mut from) = (&mut self.chart.logic, region);
            if needs != Facts::NONE && !onward.is_empty() {
                from = logic.add(Region { place: Some(map.into()), needs, ..Region::default() });
                logic.link(region, from, None);
            }
            onward.into_iter().for_each(|next| logic.link(from, next, None));
        }
        Ok(())
    }

    fn take_stairs(&mut self, id: u8, depth: u8) -> Result<(Vec<RegionIndex>, bool)> {
        let [x, y, map] = at::STAIRS.map(|table| self.chart.rom.byte(table + id.into()));
        let short =
            gifts::SHORT_FINALE.iter().find(|it| it.0 == id && self.chart.shape.short_finale);
        let (map, square) = short.map_or((map, Square { x, y }), |&(_, map, square)| (map, square));
        self.arrive(map, square, depth.saturating_add(1))
    }

    fn add_chest(&mut self, id: u8, map: u8, square: usize, region: RegionIndex, depth: u8) {
        let Some(task) = self.chart.chest(id, map) else { return };
        let (can_hide, known) = (task.hiding != Hiding::Never, self.chart.logic.tasks.len());
        let index = self.chart.add_task(task, map.into(), Floor::square(square), region);
        if index == known && can_hide && self.maps[&map].level.is_some() {
            let deepest = self.deepest.entry(places::MAPS[usize::from(map)].0).or_default();
            *deepest = (depth, index).max(*deepest);
        }
    }

    fn add_talks(&mut self) {
        // With shuffled doors the rescue leads back out by the door that the party came in by.
        let [x, y, castle] = at::STAIRS.map(|it| self.chart.rom.byte(it + story::RESCUED.1.into()));
        let home = self.maps.get(&castle).filter(|_| !self.chart.shape.entrances);
        let home = home.and_then(|map| map.tracts.region(Floor::index(Square { x, y })));
        for (&id, map) in &self.maps {
            for object in &map.objects {
                let Some(mut task) = self.chart.talk(object.id, id) else { continue };
                task.moves_to = home.filter(|_| object.id == story::RESCUED.0);
                let sides = Floor::around(Floor::index(object.square));
                for region in sides.into_iter().filter_map(|side| map.tracts.region(side)) {
                    self.chart.add_task(task.clone(), id.into(), object.square, region);
                }
            }
        }
    }
}
