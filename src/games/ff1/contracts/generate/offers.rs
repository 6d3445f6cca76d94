//! Recruits and equipment.

use std::ops::Range;

use anyhow::{Context, Result};

use crate::games::ff1::contracts::campaign::SLOTS;
use crate::games::ff1::contracts::campaign::{
    MOST_PIECES, Offer, Piece, Recruit, Stock, TOP_LEVEL,
};
use crate::games::ff1::contracts::formula::Formula;
use crate::games::ff1::contracts::shape::Shape;
use crate::model::{Gear, GearSlot, HeroId, ItemRole, Name, Scale, World};
use crate::random::Key;
use crate::rules::{Hook, Settings};

/// What promotion adds to a class.
const PROMOTION: u16 = 6;
/// From this level his fists beat any weapon.
const BLACK_BELT: HeroId = HeroId(2);
const FISTS_LEVEL: u8 = 5;
/// Gear is offered this many levels before its own, until a class could have had better this many
/// levels ago.
const LEAD: u8 = 4;
const LAG: u8 = 5;
/// The slots that the pieces of a set draw from, in turn.
const SHELVES: [Range<usize>; 4] = [0..1, 1..2, 2..5, 0..5];

struct Ware {
    piece: Piece,
    gear: Gear,
    level: u8,
    /// How it compares with the best of its slot up to its level.
    merit: Scale,
}

/// All the game's gear, dearest first.
pub struct Armoury(Vec<Ware>);

/// What one Market may offer.
pub struct Shelves<'a> {
    classes: Vec<&'a Name>,
    /// Each with its slot and its price. Those that are worth offering come first.
    wares: Vec<(GearSlot, &'a Piece, u16)>,
    worthwhile: usize,
}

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
                    merit: Scale::ONE,
                },
            ))
        });
        let mut wares: Vec<_> = wares.collect();
        wares.sort_by_key(|(worth, _)| std::cmp::Reverse(*worth));
        for at in 0..wares.len() {
            let (worth, Ware { gear, level, .. }) = wares[at];
            let rivals =
                wares.iter().filter(|(_, it)| it.gear.slot == gear.slot && it.level <= level);
            let (dearest, strongest) = rivals.fold((1, 1), |(dearest, strongest), (worth, it)| {
                (dearest.max(*worth), strongest.max(it.gear.power))
            });
            // The game's own price stands for all but power: who can wear it, and what it resists.
            let parts = 3 * Scale::ratio(gear.power.into(), strongest.into()).0
                + Scale::ratio(worth.into(), dearest.into()).0;
            wares[at].1.merit = Scale(parts / 4);
        }
        Self(wares.into_iter().map(|(_, ware)| ware).collect())
    }

    /// The strongest gear of `level` that `class` can wear in `slot`.
    fn best(&self, class: HeroId, slot: GearSlot, level: u8) -> Option<&Ware> {
        let fits = |it: &&Ware| it.gear.slot == slot && it.level <= level && it.gear.fits(class);
        self.0.iter().filter(fits).max_by_key(|ware| ware.gear.power)
    }

    /// For each class, its strongest gear of `level`.
    pub fn kits(&self, world: &World, shape: &Shape, level: u8) -> Vec<Vec<Piece>> {
        let kit = |(class, _)| {
            let is_unarmed = class == BLACK_BELT && level >= FISTS_LEVEL;
            let best = |&slot: &GearSlot| self.best(class_at(class, shape, level), slot, level);
            let wares = SLOTS.iter().skip(is_unarmed.into()).filter_map(best);
            wares.map(|ware| ware.piece.clone()).collect()
        };
        world.heroes.iter().map(kit).collect()
    }

    pub fn shelves<'a>(
        &'a self,
        world: &'a World,
        settings: &Settings,
        shape: &Shape,
        formula: Formula,
    ) -> Shelves<'a> {
        let classes: Vec<_> = match world.party.first() {
            Some(&class) if settings.has(Hook::AllSameHeroes) => vec![class],
            _ => world.heroes.iter().map(|(class, _)| class).collect(),
        };
        let (level, past) = (formula.level(), formula.level().saturating_sub(LAG).max(1));
        let outgrown = |&class: &HeroId| {
            let class = class_at(class, shape, level);
            (class, SLOTS.map(|slot| self.best(class, slot, past).map_or(0, |it| it.gear.power)))
        };
        let outgrown: Vec<_> = classes.iter().map(outgrown).collect();
        let is_worthwhile = |ware: &&Ware| {
            let slot = SLOTS.iter().position(|slot| *slot == ware.gear.slot).unwrap_or_default();
            let is_new = ware.level > past;
            ware.level <= level + LEAD
                && outgrown.iter().any(|(class, powers)| {
                    // A dear piece of little power, such as a Ribbon, is good for something else.
                    let is_better = ware.gear.power > powers[slot] || is_new && slot > 1;
                    ware.gear.fits(*class) && is_better
                })
        };
        let (mut wares, mut rest): (Vec<_>, Vec<_>) = self.0.iter().partition(is_worthwhile);
        let worthwhile = wares.len();
        rest.sort_by_key(|ware| ware.level.abs_diff(level));
        wares.extend(rest.into_iter().take(SHELVES.len()));
        let priced = |ware: &'a Ware| {
            let share = match ware.gear.slot {
                GearSlot::Weapon | GearSlot::Body => shape.economy.weapon_or_body,
                _ => shape.economy.other_armour,
            };
            let price = formula.at_level(ware.level).price(share * ware.merit);
            (ware.gear.slot, &ware.piece, price.max(1))
        };
        Shelves {
            classes: classes.iter().map(|&class| &world.heroes[class]).collect(),
            wares: wares.into_iter().map(priced).collect(),
            worthwhile,
        }
    }
}

impl Shelves<'_> {
    pub fn stock(&self, shape: &Shape, key: Key) -> Result<Stock> {
        let mut stream = key.stream();
        let mut classes = self.classes.clone();
        stream.shuffle(&mut classes);
        // A stride through the names keeps the three apart without a shuffle of them all.
        let names = shape.recruits.len() as u32;
        let (first, stride) = (stream.below(names), stream.between(1, (names - 1) / 2));
        let recruits = std::array::from_fn(|at| Recruit {
            name: shape.recruits[((first + at as u32 * stride) % names) as usize].clone(),
            class: classes[at % classes.len()].clone(),
        });

        let (worthwhile, fillers) = self.wares.split_at(self.worthwhile);
        let mut left = worthwhile.to_vec();
        stream.shuffle(&mut left);
        let mut pieces = Vec::new();
        for shelf in SHELVES.iter().cycle().take(MOST_PIECES.min(left.len())) {
            let on_shelf = left.iter().position(|(slot, ..)| SLOTS[shelf.clone()].contains(slot));
            pieces.push(left.swap_remove(on_shelf.unwrap_or(0)));
        }
        pieces.extend(fillers.iter().take(SHELVES.len().saturating_sub(pieces.len())));
        let offer = |(_, gear, price): (_, &Piece, _)| Offer { gear: gear.clone(), price };
        let mut equipment: Vec<_> = pieces.into_iter().map(offer).collect();
        let spares = equipment.split_off(SHELVES.len().min(equipment.len()));
        let equipment =
            equipment.try_into().ok().context("this game has too little gear for a Market")?;
        Ok(Stock { recruits, equipment, spares })
    }
}
