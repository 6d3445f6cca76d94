//! Battles, and where they are met.

use super::{AreaId, EnemyId, FormationId, Name, PlaceId};

/// One battle: a row of a Legaia scene, or one side of a Final Fantasy record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formation {
    /// The scene that owns the row, or a map where its story fight or trap tile lies.
    pub place: Option<PlaceId>,
    /// In seat order, with no empty group. A species may have several groups.
    pub groups: Vec<Group>,
    /// What starts it, apart from any area that rolls it.
    pub trigger: Option<Trigger>,
    pub no_escape: bool,
    pub surprise: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub enemy: EnemyId,
    pub min: u8,
    pub max: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// A script starts it, or the game marks it as scripted.
    Story,
    /// A tile starts it, and the story does not depend on who is there.
    Trap,
}

impl Formation {
    /// Each species once, in id order.
    pub fn species(&self) -> Vec<EnemyId> {
        let mut species: Vec<_> = self.groups.iter().map(|group| group.enemy).collect();
        species.sort_unstable();
        species.dedup();
        species
    }
}

impl Group {
    /// A group that always has `count` members.
    pub fn exactly(enemy: EnemyId, count: u8) -> Self {
        Self { enemy, min: count, max: count }
    }

    /// Twice its mean size, which is a whole number.
    pub fn halves(&self) -> u64 {
        u64::from(self.min) + u64::from(self.max)
    }
}

/// Ground that rolls random battles: a Legaia region with a rate above 0, or a Final Fantasy
/// domain with encounter tiles. Ground that never rolls one is not in the model.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub name: Name,
    pub place: Option<PlaceId>,
    pub terrain: Terrain,
    pub slots: Vec<Slot>,
    /// Other floors of its dungeon, or the areas that touch it.
    pub neighbours: Vec<AreaId>,
    /// Where a new party takes its first steps.
    pub is_start: bool,
}

impl Area {
    /// The mean of `measure` over its battles, each weighted by how often it comes.
    pub fn mean(&self, measure: impl Fn(FormationId) -> u64) -> u64 {
        let weight = |slot: &Slot| u128::from(slot.weight);
        let sum: u128 =
            self.slots.iter().map(|it| weight(it) * u128::from(measure(it.formation))).sum();
        (sum / self.slots.iter().map(weight).sum::<u128>().max(1)) as u64
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub formation: FormationId,
    pub weight: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terrain {
    #[default]
    Land,
    River,
    Sea,
    Dungeon,
}

/// How often battles come: one value for a map, or one for each region of a scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rate {
    pub name: Name,
    pub place: Option<PlaceId>,
    pub values: Vec<u8>,
}
