//! Scenes as the model sees them: places with formations, areas, rates, chests and shops.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::encounters::{EncounterRow, Encounters, SEATS};
use super::layout::MEANINGS;
use super::man::Man;
use super::scene::Scene;
use super::script::op;
use crate::model::{
    Area, Chest, ChestId, EnemyRole, Formation, FormationId, Group, Holds, ItemId, Name, Place,
    PlaceId, Rate, RateId, Shop, ShopId, Slot, Terrain, Trigger, World,
};

/// A scene, with the ids that its sites have in the model.
#[derive(Debug)]
pub struct LinkedScene {
    pub scene: Scene,
    /// By row. A row that is empty or names a monster that the disc lacks has none.
    formations: Vec<Option<FormationId>>,
    rate: Option<RateId>,
    chests: Vec<ChestId>,
    shops: Vec<ShopId>,
}

const TOO_MANY: &str = "the disc's scenes hold more than 65,536 things of one kind";

impl LinkedScene {
    pub fn place_id(scene: &Scene) -> PlaceId {
        PlaceId(scene.room.entry.0)
    }

    /// `shares_label` tells apart the carriers of one block.
    pub fn place(scene: &Scene, shares_label: bool) -> Place {
        let label = if shares_label {
            format!("{}, {}", scene.label, scene.room.entry)
        } else {
            scene.label.to_string()
        };
        let name =
            scene.place_name().map_or_else(|| label.clone(), |name| format!("{name} ({label})"));
        Place { name: name.into(), key: scene.label.clone() }
    }

    /// Adds the scene's sites to a world that has its place, enemies and items.
    pub fn new(scene: Scene, world: &mut World) -> Result<Self> {
        let place = Self::place_id(&scene);
        let name = world.places[place].name.clone();
        let bytes = scene.bytes();
        let gifts = &scene.survey.gifts;
        let chests = gifts.iter().enumerate().map(|(index, gift)| {
            let name = match gifts[..index].iter().filter(|other| other.actor == gift.actor).count()
            {
                0 => format!("{name} actor {}", gift.actor),
                earlier => format!("{name} actor {}, item {}", gift.actor, earlier + 1),
            };
            world.chests.push(Chest {
                name: name.into(),
                place,
                item: bytes[gift.gives[0]].into(),
                fixed: gift.fixed,
            })
        });
        let chests = chests.collect::<Option<_>>().context(TOO_MANY)?;
        let shops = scene.survey.shops.iter().map(|site| {
            world.shops.push(Shop {
                name: site.title.clone(),
                place: Some(place),
                holds: Holds::Anything,
                stock: stock(&bytes[site.stock.clone()]),
                visible: site.visible,
            })
        });
        let shops = shops.collect::<Option<_>>().context(TOO_MANY)?;
        let mut linked = Self { scene, formations: Vec::new(), rate: None, chests, shops };
        linked.add_encounters(&name, world).context(TOO_MANY)?;
        Ok(linked)
    }

    fn add_encounters(&mut self, name: &Name, world: &mut World) -> Option<()> {
        let Scene { encounters: Some(encounters), label, survey, .. } = &self.scene else {
            return Some(());
        };
        let place = Some(Self::place_id(&self.scene));
        let live = encounters.regions.iter().filter(|region| region.rate > 0);
        let rolled: BTreeSet<_> =
            live.map(|region| (region.rows().start, region.rows().end)).collect();

        for (row, index) in encounters.rows.iter().zip(0u8..) {
            let monsters = row.monsters();
            if monsters.is_empty()
                || monsters.iter().any(|&id| world.enemies.get(id.into()).is_none())
            {
                self.formations.push(None);
                continue;
            }
            let is_story_monster = |id: &u8| {
                let role = world.safety.enemy((*id).into());
                MEANINGS.story_monsters.contains(id)
                    || !matches!(role, None | Some(EnemyRole::Tutorial))
            };
            // The flag alone is no test: several mandatory fights lack it.
            let is_story = row.scripted != 0
                || survey.fought.contains(&index)
                || monsters.iter().any(is_story_monster)
                || !rolled.iter().any(|&(first, end)| (first..end).contains(&index.into()));
            let trigger = is_story.then_some(Trigger::Story);
            let formation = Formation {
                place,
                groups: groups(row),
                trigger,
                no_escape: row.scripted != 0,
                surprise: 0,
            };
            self.formations.push(Some(world.formations.push(formation)?));
        }

        // Regions that roll the same rows are one area.
        for &(first, end) in &rolled {
            let rows = self.formations.iter().take(end).skip(first).flatten();
            let slots: Vec<_> = rows.map(|&formation| Slot { formation, weight: 1 }).collect();
            if !slots.is_empty() {
                world.areas.push(Area {
                    name: format!("{name} rows {first}-{}", end - 1).into(),
                    place,
                    terrain: if MEANINGS.world_maps.contains(label) {
                        Terrain::Land
                    } else {
                        Terrain::Dungeon
                    },
                    slots,
                    neighbours: Vec::new(),
                    is_start: MEANINGS.start_scenes.contains(label),
                })?;
            }
        }
        if !rolled.is_empty() {
            self.rate = Some(world.rates.push(Rate {
                name: name.clone(),
                place,
                values: rates(encounters),
            })?);
        }
        Some(())
    }

    /// The formation of each row that has one.
    pub fn formations(&self) -> impl Iterator<Item = (usize, FormationId)> {
        self.formations.iter().enumerate().filter_map(|(row, id)| Some((row, (*id)?)))
    }

    /// The MAN that holds `new`, or `None` if that is the one on the disc.
    pub fn encode(&self, base: &World, new: &World) -> Result<Option<Vec<u8>>> {
        let scene = &self.scene;
        let mut man = None;
        let mut set = |at: usize, bytes: &[u8]| {
            man.get_or_insert_with(|| scene.bytes().to_vec())[at..at + bytes.len()]
                .copy_from_slice(bytes);
        };
        let item_byte = |id: ItemId| {
            base.items.get(id).map(|_| id.0 as u8).with_context(|| format!("there is no item {id}"))
        };

        for (gift, &id) in scene.survey.gifts.iter().zip(&self.chests) {
            let (old, item) = (&base.chests[id], new.chests[id].item);
            if item != old.item {
                ensure!(
                    old.fixed.is_none(),
                    "{} must keep its item: {}",
                    old.name,
                    old.fixed.unwrap_or_default()
                );
                let item = item_byte(item)?;
                gift.sites().for_each(|at| set(at, &[item]));
            }
        }
        for (site, &id) in scene.survey.shops.iter().zip(&self.shops) {
            let (old, stock) = (&base.shops[id], &new.shops[id].stock);
            if *stock != old.stock {
                ensure!(
                    stock.len() == site.stock.len(),
                    "{} has {} slots",
                    old.name,
                    site.stock.len()
                );
                set(
                    site.stock.start,
                    &stock.iter().map(|&item| item_byte(item)).collect::<Result<Vec<_>>>()?,
                );
            }
        }
        if let Some(encounters) = self.encode_encounters(base, new)? {
            set(scene.man.sections[0].start, &encounters.to_bytes()?);
        }
        Ok(man)
    }

    fn encode_encounters(&self, base: &World, new: &World) -> Result<Option<Encounters>> {
        let Some(old) = &self.scene.encounters else { return Ok(None) };
        let mut encounters = old.clone();
        for (index, id) in self.formations() {
            let (old, new) = (&base.formations[id], &new.formations[id]);
            if old != new {
                let seats = new
                    .groups
                    .iter()
                    .flat_map(|group| std::iter::repeat_n(group.enemy, group.max.into()));
                let monsters: Option<Vec<u8>> =
                    seats.map(|id| base.enemies.get(id).map(|_| id.0 as u8)).collect();
                let is_plain = new.groups.iter().all(|group| group.min == group.max)
                    && (new.no_escape, new.surprise) == (old.no_escape, old.surprise);
                let monsters =
                    monsters.filter(|monsters| is_plain && (1..=SEATS).contains(&monsters.len()));
                encounters.rows[index].seat(&monsters.with_context(|| {
                    format!("row {index} can only change to a fixed number of the game's monsters, from 1 to {SEATS}")
                })?);
            }
        }
        if let Some(id) = self.rate {
            let values = &new.rates[id].values;
            ensure!(
                values.len() == encounters.regions.len(),
                "it has {} encounter rates",
                encounters.regions.len()
            );
            for (region, &rate) in encounters.regions.iter_mut().zip(values) {
                ensure!(
                    region.rate > 0 || rate == 0,
                    "a region without battles may list story fights, so its rate must stay 0"
                );
                region.rate = rate;
            }
        }
        Ok((encounters != *old).then_some(encounters))
    }

    /// Takes this scene's sites into `world` from a patched MAN.
    pub fn read_back(&self, bytes: &[u8], man: &Man, world: &mut World) -> Result<()> {
        let survey = &self.scene.survey;
        for (gift, &id) in survey.gifts.iter().zip(&self.chests) {
            let item = bytes[gift.gives[0]];
            let chest = &mut world.chests[id];
            ensure!(
                gift.sites().all(|at| bytes[at] == item),
                "{} names one item and gives another",
                chest.name
            );
            chest.item = item.into();
        }
        for (site, &id) in survey.shops.iter().zip(&self.shops) {
            // A mode may have put its own script where a shop was.
            if bytes[site.at] == op::SCREEN
                && bytes[site.at..site.stock.start] == self.scene.bytes()[site.at..site.stock.start]
            {
                world.shops[id].stock = stock(&bytes[site.stock.clone()]);
            }
        }
        if self.scene.encounters.is_some() {
            let encounters = Encounters::parse(&bytes[man.sections[0].clone()])?;
            for (index, id) in self.formations() {
                let row =
                    encounters.rows.get(index).with_context(|| format!("row {index} is gone"))?;
                let formation = &mut world.formations[id];
                (formation.groups, formation.no_escape) = (groups(row), row.scripted != 0);
            }
            if let Some(id) = self.rate {
                world.rates[id].values = rates(&encounters);
            }
        }
        Ok(())
    }
}

fn groups(row: &EncounterRow) -> Vec<Group> {
    let group = |seats: &[u8]| Group::exactly(seats[0].into(), seats.len() as u8);
    row.monsters().chunk_by(u8::eq).map(group).collect()
}

fn rates(encounters: &Encounters) -> Vec<u8> {
    encounters.regions.iter().map(|region| region.rate).collect()
}

fn stock(ids: &[u8]) -> Vec<ItemId> {
    ids.iter().map(|&id| id.into()).collect()
}
