//! What opens what: a game's world as regions, gates and tasks. Placement and the solver both read
//! this, and share nothing else.

use derive_more::{BitOr, BitOrAssign};

use super::{ChestId, EntranceId, GiverId, ItemId, Name, PlaceId, ShopId, Square, World};

/// An index into [`Logic::regions`].
pub type RegionIndex = usize;
/// An index into [`Logic::berths`].
pub type BerthIndex = usize;

/// The ways of an image under some rules. Where gifts lie, where doors lead and where vehicles
/// start is not here, but in the [`World`].
#[derive(Clone, Debug, Default)]
pub struct Logic {
    /// By bit of [`Facts`].
    pub facts: Vec<Fact>,
    pub regions: Vec<Region>,
    pub berths: Vec<Berth>,
    pub doors: Vec<Door>,
    pub tasks: Vec<Task>,
    pub start: RegionIndex,
    pub start_facts: Facts,
    /// By vehicle, where it appears unless [`World::vehicles`] says.
    pub parked: Vec<BerthIndex>,
    /// A cure that a shuffled route may put out of reach, and the shop at the start that then adds
    /// it to its stock.
    pub home_cure: Option<(ShopId, ItemId)>,
}

/// Something that a party holds or has done.
#[derive(Clone, Debug, Default)]
pub struct Fact {
    pub name: Name,
    /// The item that makes it true, and how many of that it takes.
    pub item: Option<(ItemId, u8)>,
}

/// A set of [`Logic::facts`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, BitOr, BitOrAssign)]
pub struct Facts(pub u64);

impl Facts {
    pub const NONE: Self = Self(0);

    pub const fn one(bit: u8) -> Self {
        Self(1 << bit)
    }

    pub fn covers(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Ground, water or air within which a party moves freely. A gate is a region of its own.
#[derive(Clone, Debug, Default)]
pub struct Region {
    pub place: Option<PlaceId>,
    /// What it takes to enter.
    pub needs: Facts,
    /// Any of these shuts it.
    pub barred_by: Facts,
    /// The level of party that its unavoidable fights suit.
    pub level: u8,
    /// The levels that a party can reach by fighting here.
    pub trains: Vec<u8>,
    pub ways: Vec<Way>,
}

/// A move in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way {
    pub to: RegionIndex,
    /// A way into this berth's medium boards the vehicle, which must be there. Any other way
    /// leaves the vehicle there.
    pub berth: Option<BerthIndex>,
}

/// Where a vehicle can be left.
#[derive(Clone, Debug, Default)]
pub struct Berth {
    /// An index into [`Logic::parked`], and the vehicle's id.
    pub vehicle: usize,
    /// The sea or the air.
    pub medium: RegionIndex,
    /// The squares on which the vehicle may be made to start.
    pub docks: Vec<Square>,
}

/// An entrance: its two regions outside, and the two inside its own town or dungeon. A threshold
/// leads to the arrival of the door that [`Entrance::leads_to`](super::Entrance) names, and that
/// door's departure leads to the doorstep.
#[derive(Clone, Debug)]
pub struct Door {
    pub id: EntranceId,
    pub square: Square,
    pub threshold: RegionIndex,
    pub doorstep: RegionIndex,
    pub arrival: RegionIndex,
    pub departure: RegionIndex,
    /// Why it must lead where it does.
    pub fixed: Option<&'static str>,
    /// Whether its dungeon can be left by another door.
    pub is_passage: bool,
}

/// Something that a party can do once.
#[derive(Clone, Debug, Default)]
pub struct Task {
    pub name: Name,
    pub site: Site,
    pub hiding: Hiding,
    pub place: Option<PlaceId>,
    pub square: Square,
    /// It can be done from any of these.
    pub at: Vec<RegionIndex>,
    pub needs: Facts,
    pub barred_by: Facts,
    pub uses_up: Facts,
    /// Apart from the gift at its site.
    pub gives: Facts,
    /// Where it puts the party, without its vehicles. Like the start, that region is no gate.
    pub moves_to: Option<RegionIndex>,
    /// The level of party that its fight suits.
    pub level: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Site {
    Chest(ChestId),
    Giver(GiverId),
    /// The first thing that this shop sells.
    Shop(ShopId),
    /// A step of the story, by the game's own number for it.
    Event(u16),
    #[default]
    Ending,
}

/// When a shuffle may put a key item at a site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hiding {
    Always,
    WithEveryChest,
    #[default]
    Never,
}

/// One task on the way through a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub name: Name,
    pub site: Site,
    pub place: Option<PlaceId>,
    /// On the map of its place.
    pub square: Square,
    /// The door to go in by, unless the task is out of doors.
    pub door: Option<EntranceId>,
    /// That door's square on the overworld, or else the task's.
    pub landmark: Square,
    pub gift: Option<ItemId>,
    /// What the task and the way to it take.
    pub needs: Vec<Name>,
    /// The level of party that the hardest fight on that way suits.
    pub level: u8,
    /// The steps that are needed come first, and end with the ending.
    pub is_needed: bool,
}

impl Logic {
    /// The hardest fight that a party of `level` may be asked to win.
    pub fn hardest_fight(level: u8) -> u8 {
        level.saturating_add(level / 2 + 3)
    }

    /// The bit of the fact that `item` counts towards, and how many it takes.
    pub fn fact_of(&self, item: ItemId) -> Option<(u8, u8)> {
        let count = |fact: &Fact| fact.item.filter(|(own, _)| *own == item).map(|(_, count)| count);
        (0..).zip(&self.facts).find_map(|(bit, fact)| Some((bit, count(fact)?)))
    }

    pub fn names(&self, facts: Facts) -> impl Iterator<Item = &Name> {
        let all = (0..).zip(&self.facts);
        all.filter(move |&(bit, _)| facts.covers(Facts::one(bit))).map(|(_, fact)| &fact.name)
    }

    /// Adds a region with no ways yet.
    pub fn add(&mut self, region: Region) -> RegionIndex {
        self.regions.push(region);
        self.regions.len() - 1
    }

    pub fn link(&mut self, from: RegionIndex, to: RegionIndex, berth: Option<BerthIndex>) {
        let (ways, way) = (&mut self.regions[from].ways, Way { to, berth });
        if from != to && !ways.contains(&way) {
            ways.push(way);
        }
    }
}

impl World {
    pub fn gift(&self, site: Site) -> Option<ItemId> {
        match site {
            Site::Chest(id) => self.chests.get(id).map(|chest| chest.item),
            Site::Giver(id) => self.givers.get(id)?.item,
            Site::Shop(id) => self.shops.get(id)?.stock.first().copied(),
            Site::Event(_) | Site::Ending => None,
        }
    }

    /// Only a giver can be left with nothing.
    pub fn set_gift(&mut self, site: Site, gift: Option<ItemId>) {
        match (site, gift) {
            (Site::Chest(id), Some(item)) => self.chests[id].item = item,
            (Site::Giver(id), _) => self.givers[id].item = gift,
            (Site::Shop(id), Some(item)) => self.shops[id].stock[0] = item,
            _ => {}
        }
    }
}
