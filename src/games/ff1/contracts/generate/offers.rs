//! Recruits and equipment.

use anyhow::{Context, Result};

use crate::games::ff1::contracts::campaign::{Offer, Piece, Recruit, Stock, TOP_LEVEL};
use crate::games::ff1::contracts::formula::Formula;
use crate::games::ff1::contracts::shape::Shape;
use crate::model::{Gear, GearSlot, HeroId, ItemRole, World};
use crate::random::Key;
use crate::rules::{Hook, Settings};

/// What promotion adds to a class.
const PROMOTION: u16 = 6;
/// From this level his fists beat any weapon.
const BLACK_BELT: HeroId = HeroId(2);
const FISTS_LEVEL: u8 = 5;
/// Gear is offered this many levels before its own.
const LEAD: u8 = 2;
/// Weapons, body armour and the rest: the slots that each offer draws from, and among how many of
/// the dearest pieces so far.
const SHELVES: [(&[GearSlot], usize); 4] = [
    (&[GearSlot::Weapon], 9),
    (&[GearSlot::Body], 5),
    (&[GearSlot::Shield, GearSlot::Head, GearSlot::Hands], 9),
    (&[GearSlot::Weapon, GearSlot::Body, GearSlot::Shield, GearSlot::Head, GearSlot::Hands], 24),
];

struct Ware {
    piece: Piece,
    gear: Gear,
    level: u8,
}

/// All the game's gear, dearest first.
pub struct Armoury(Vec<Ware>);

/// The level at which the story's party can afford gear of this price.
fn level_for(worth: u32) -> u8 {
    let affords = |level: u32| 80 + level.pow(3) * 11 / 5;
    (1..TOP_LEVEL).find(|&level| affords(level.into()) >= worth).unwrap_or(TOP_LEVEL)
}

fn class_at(class: HeroId, shape: &Shape, level: u8) -> HeroId {
    HeroId(class.0 + if level >= shape.promotion_level { PROMOTION } else { 0 })
}

impl Armoury {
    pub fn new(base: &World) -> Self {
        let wares = base.items.iter().filter_map(|(id, item)| {
            let worth = match base.safety.item(id) {
                Some(ItemRole::Worth(worth)) => worth,
                _ => item.price,
            };
            Some((
                worth,
                Ware {
                    piece: Piece(id.0, item.name.clone()),
                    gear: item.gear?,
                    level: level_for(worth),
                },
            ))
        });
        let mut wares: Vec<_> = wares.collect();
        wares.sort_by_key(|(worth, _)| std::cmp::Reverse(*worth));
        Self(wares.into_iter().map(|(_, ware)| ware).collect())
    }

    /// For each class, the strongest gear of `level` in each slot.
    pub fn kits(&self, world: &World, shape: &Shape, level: u8) -> Vec<Vec<Piece>> {
        let kit = |(class, _)| {
            let is_unarmed = class == BLACK_BELT && level >= FISTS_LEVEL;
            let class = class_at(class, shape, level);
            let best = |&slot: &GearSlot| {
                let fits = |ware: &&Ware| {
                    ware.gear.slot == slot && ware.level <= level && ware.gear.fits(class)
                };
                Some(self.0.iter().filter(fits).max_by_key(|ware| ware.gear.power)?.piece.clone())
            };
            SHELVES[SHELVES.len() - 1].0.iter().skip(is_unarmed.into()).filter_map(best).collect()
        };
        world.heroes.iter().map(kit).collect()
    }

    pub fn stock(
        &self,
        world: &World,
        settings: &Settings,
        shape: &Shape,
        formula: Formula,
        key: Key,
    ) -> Result<Stock> {
        let mut stream = key.stream();
        let mut classes: Vec<_> = match world.party.first() {
            Some(&class) if settings.has(Hook::AllSameHeroes) => vec![class],
            _ => world.heroes.iter().map(|(class, _)| class).collect(),
        };
        stream.shuffle(&mut classes);
        // A stride through the names keeps the three apart without a shuffle of them all.
        let names = shape.recruits.len() as u32;
        let (first, stride) = (stream.below(names), stream.between(1, (names - 1) / 2));
        let recruits = std::array::from_fn(|at| Recruit {
            name: shape.recruits[((first + at as u32 * stride) % names) as usize].clone(),
            class: world.heroes[classes[at % classes.len()]].clone(),
        });

        let level = formula.level() + LEAD;
        let is_useful = |ware: &&Ware| {
            classes.iter().any(|&class| ware.gear.fits(class_at(class, shape, level)))
        };
        let mut equipment: Vec<Offer> = Vec::new();
        for (slots, depth) in SHELVES {
            let is_new = |ware: &&Ware| equipment.iter().all(|offer| offer.gear != ware.piece);
            let on_shelf = |ware: &&Ware| ware.level <= level && slots.contains(&ware.gear.slot);
            let shelf: Vec<_> = self
                .0
                .iter()
                .filter(on_shelf)
                .filter(is_useful)
                .filter(is_new)
                .take(depth)
                .collect();
            let ware = stream.pick(&shelf).copied().or_else(|| self.0.iter().rfind(is_new));
            let ware = ware.context("this game has too little gear for a Market")?;
            let share = match ware.gear.slot {
                GearSlot::Weapon | GearSlot::Body => shape.economy.weapon_or_body,
                _ => shape.economy.other_armour,
            };
            equipment.push(Offer {
                gear: ware.piece.clone(),
                price: formula.at_level(ware.level).price(share),
            });
        }
        Ok(Stock { recruits, equipment: equipment.try_into().ok().context("a shelf is missing")? })
    }
}
