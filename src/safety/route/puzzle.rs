//! A logic with a world's gifts, doors and vehicles filled in.

use super::Flaw;
use crate::model::*;

pub struct Puzzle<'a> {
    pub logic: &'a Logic,
    pub world: &'a World,
    /// By region, where a door leads from it.
    doorways: Vec<Option<RegionIndex>>,
    /// By vehicle, where it starts.
    pub parked: Vec<BerthIndex>,
    /// The tasks that can change anything. The rest are chests of plain loot.
    pub deeds: Vec<Deed<'a>>,
}

pub struct Deed<'a> {
    pub task: &'a Task,
    /// The bit of the fact that its gift counts towards, and how many that takes.
    pub gift: Option<(u8, u8)>,
}

impl Deed<'_> {
    /// All that it could make true.
    pub fn offers(&self) -> Facts {
        self.task.gives | self.gift.map_or(Facts::NONE, |(bit, _)| Facts::one(bit))
    }

    /// What it makes true, given the gifts `so_far` that count towards the same fact.
    pub fn gains(&self, so_far: usize) -> Facts {
        let is_enough = self.gift.is_some_and(|(_, needed)| so_far + 1 >= needed.into());
        if is_enough { self.offers() } else { self.task.gives }
    }

    pub fn is_ending(&self) -> bool {
        self.task.site == Site::Ending
    }
}

impl<'a> Puzzle<'a> {
    pub fn new(logic: &'a Logic, world: &'a World) -> Result<Self, Flaw> {
        let mut doorways = vec![None; logic.regions.len()];
        for door in &logic.doors {
            let leads_to = world.entrances.get(door.id).map_or(door.id, |it| it.leads_to);
            if let Some(inside) = logic.doors.iter().find(|other| other.id == leads_to) {
                doorways[door.threshold] = Some(inside.arrival);
                doorways[inside.departure] = Some(door.doorstep);
            }
        }
        let mut parked = logic.parked.clone();
        for (id, Vehicle { name, start }) in world.vehicles.iter() {
            let vehicle = usize::from(id.0);
            let is_there = |it: &Berth| it.vehicle == vehicle && it.docks.contains(start);
            let Some((own, berth)) =
                parked.get_mut(vehicle).zip(logic.berths.iter().position(is_there))
            else {
                let Square { x, y } = start;
                let message = format!("{name} starts at ({x}, {y}), which is not beside a dock");
                return Err(Flaw { rule: "vehicle-start", site: None, message });
            };
            *own = berth;
        }
        let deed = |task: &'a Task| Deed {
            task,
            gift: world.gift(task.site).and_then(|it| logic.fact_of(it)),
        };
        let matters = |deed: &Deed| {
            (deed.offers() | deed.task.uses_up) != Facts::NONE
                || deed.task.moves_to.is_some()
                || deed.is_ending()
        };
        let deeds = logic.tasks.iter().map(deed).filter(matters).collect();
        Ok(Self { logic, world, doorways, parked, deeds })
    }

    pub fn ways(&self, from: RegionIndex) -> impl Iterator<Item = Way> {
        let doorway = self.doorways[from].map(|to| Way { to, berth: None });
        self.logic.regions[from].ways.iter().copied().chain(doorway)
    }

    /// The berth at which `way` boards a vehicle, if it does.
    pub fn boards(&self, way: Way) -> Option<(usize, BerthIndex)> {
        let berth = &self.logic.berths[way.berth?];
        (berth.medium == way.to).then_some((berth.vehicle, way.berth?))
    }

    pub fn place(&self, region: RegionIndex) -> String {
        for door in &self.logic.doors {
            let Some(Entrance { name, .. }) = self.world.entrances.get(door.id) else { continue };
            if [door.threshold, door.doorstep].contains(&region) {
                return format!("the door of {name}");
            } else if [door.arrival, door.departure].contains(&region) {
                return name.to_string();
            }
        }
        let place = self.logic.regions[region].place.and_then(|it| self.world.places.get(it));
        place.map_or("an unnamed place", |place| &place.name).to_owned()
    }

    pub fn names(&self, facts: Facts) -> String {
        let names: Vec<_> = self.logic.names(facts).map(|name| &**name).collect();
        if names.is_empty() { "nothing".to_owned() } else { names.join(", ") }
    }
}
