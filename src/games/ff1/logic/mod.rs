//! Final Fantasy's logic. Flood fills of the image's maps find the regions and gates, and
//! `tables/ff1/story.rs` adds what the game holds as code.

mod floors;
mod overworld;
mod tasks;

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use super::gifts;
use super::rom::Rom;
use super::story::{self, fact};
use super::survey::{Danger, EnemizerData};
use crate::model::{AreaId, Fact, Facts, FormationId, Giver, ItemId, Logic, ShopId, Site, World};
use crate::passes::measures::doubled_exp;
use crate::rules::{Hook, Settings, Shuffle};

/// All of the settings that the logic depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape {
    changes_route: bool,
    key_items: bool,
    entrances: bool,
    open_world: bool,
    short_finale: bool,
    shards: Option<u8>,
}

impl Shape {
    fn of(settings: &Settings) -> Self {
        Self {
            changes_route: settings.changes_route(),
            key_items: settings.shuffles(Shuffle::KeyItems),
            entrances: settings.shuffles(Shuffle::Entrances),
            open_world: settings.has(Hook::OpenWorld),
            short_finale: settings.has(Hook::ShortFinale),
            shards: gifts::shards_needed(settings).map(|count| count.min(u8::MAX.into()) as u8),
        }
    }

    /// What the black orb asks for. On a changed route that is all that the last dungeon needs.
    fn finale_needs(self) -> Facts {
        let orbs = fact::ORBS.into_iter().filter(|_| self.shards.is_none());
        let others = [
            (fact::SHARD, self.shards.is_some()),
            (fact::LUTE, self.changes_route),
            (fact::KEY, self.changes_route && !self.short_finale),
        ];
        let needs = orbs.chain(others.into_iter().filter(|it| it.1).map(|it| it.0));
        needs.fold(Facts::NONE, |all, bit| all | Facts::one(bit))
    }
}

/// The logics of one image. Each is read when a run first needs it.
#[derive(Default)]
pub struct Logics(Mutex<Vec<(Shape, Arc<Logic>)>>);

impl Logics {
    pub fn get(&self, rom: Rom, base: &World, settings: &Settings) -> Result<Arc<Logic>> {
        let shape = Shape::of(settings);
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, logic)) = known.iter().find(|(own, _)| *own == shape) {
            return Ok(logic.clone());
        }
        let logic = read(rom, base, shape).context(
            "rgpatch cannot follow the maps of this ROM; use the retail one, or leave the route as it is",
        )?;
        Ok(known.push_mut((shape, Arc::new(logic))).1.clone())
    }
}

/// A logic under construction.
struct Chart<'a> {
    rom: Rom<'a>,
    base: &'a World,
    shape: Shape,
    danger: Danger,
    logic: Logic,
}

fn read(rom: Rom, base: &World, shape: Shape) -> Result<Logic> {
    let item = |id: u8| {
        let count = if id == fact::SHARD { shape.shards } else { Some(1) };
        let item = base.items.get(id.into());
        let name = item.map(|item| item.name.clone()).unwrap_or_default();
        Fact { name, item: count.filter(|_| item.is_some()).map(|it| (ItemId::from(id), it)) }
    };
    let events = story::EVENTS.map(|(_, name)| Fact { name: name.into(), item: None });
    let logic = Logic {
        facts: (0..fact::GARLAND).map(item).chain(events).collect(),
        start_facts: if shape.open_world { Facts::one(fact::BRIDGE) } else { Facts::NONE },
        home_cure: home_cure(rom, base).filter(|_| shape.key_items || shape.entrances),
        ..Logic::default()
    };
    let mut chart = Chart { rom, base, shape, danger: EnemizerData::load()?.danger, logic };
    overworld::chart(&mut chart)?;
    floors::chart(&mut chart)?;
    let found = Vec::from_iter(chart.logic.tasks.iter().map(|task| task.site));
    ensure!(found.contains(&Site::Ending), "no way leads to Chaos");
    for (id, Giver { name, .. }) in base.givers.iter() {
        ensure!(found.contains(&Site::Giver(id)), "no way leads to {name}");
    }
    Ok(chart.logic)
}

fn home_cure(rom: Rom, base: &World) -> Option<(ShopId, ItemId)> {
    let (shop, cure) = story::HOME_CURE;
    super::read::longer_list(rom, shop)?;
    base.shops.get(shop.into())?;
    Some((shop.into(), cure.into()))
}

impl Chart<'_> {
    fn fight_level(&self, formation: u8) -> u8 {
        self.danger.level_for(doubled_exp(self.base, FormationId::from(formation)) / 2) as u8
    }

    /// `None` where no random battle is rolled.
    fn domain_level(&self, domain: u8) -> Option<u8> {
        let area = self.base.areas.get(AreaId::from(domain))?;
        Some(self.danger.level_for(area.mean(|id| doubled_exp(self.base, id)) / 2) as u8)
    }
}
