//! New Game+: what a new game takes from a save.
//!
//! The carried state becomes a list of RAM writes, which `patches/ff1/new_game_plus.asm` makes.

use anyhow::{Context, Result, ensure};

use super::records::*;
use super::rom::Rom;
use super::save::{Hero, Save};
use super::{at, text};
use crate::binary::encode;
use crate::games::link::{Blob, Linker};
use crate::model::{HeroId, ItemId, SpellId, World};
use crate::rules::{Carried, Keep, NewGamePlus};

/// Where the game keeps the state that a [`Save`] describes.
const LIVE_STATE: u16 = 0x6000;

pub struct Carry<'a> {
    request: &'a NewGamePlus,
    save: Save,
}

impl<'a> Carry<'a> {
    pub fn new(request: &'a NewGamePlus) -> Result<Self> {
        let save = Save::parse(&request.save).context("the save cannot be carried")?;
        Ok(Self { request, save })
    }

    pub fn carried(&self) -> Carried {
        let levels = self.save.heroes.iter().map(|hero| hero.level_less_one + 1);
        let top_level = levels.max().filter(|_| self.request.keeps(Keep::Levels));
        Carried { cycle: self.save.cycle.saturating_add(1), top_level: top_level.unwrap_or(1) }
    }

    /// Each hero's name, and the spells that the save gives them.
    pub fn spells(&self) -> impl Iterator<Item = (String, Vec<SpellId>)> {
        self.save.heroes.iter().zip(&self.save.magic).map(|(hero, magic)| {
            let known = (0..).zip(magic.spells).filter(|&(_, place)| place != 0);
            let ids = known.map(|(at, place): (u8, u8)| SpellId::from(at / 4 * 8 + place - 1));
            (text::decode(&hero.name), ids.collect())
        })
    }

    /// Whatever belongs to a hero brings the heroes along, with their classes and names.
    fn keeps_heroes(&self) -> bool {
        [Keep::Levels, Keep::Equipment, Keep::Magic]
            .into_iter()
            .any(|thing| self.request.keeps(thing))
    }

    /// Copies what is kept from `old` into `new`.
    fn copy(&self, old: &Save, new: &mut Save) {
        let keeps = |thing| self.request.keeps(thing);
        new.cycle = old.cycle;
        if keeps(Keep::Gold) {
            new.gold = old.gold;
        }
        if keeps(Keep::Items) {
            new.goods = old.goods;
        }
        for (old, new) in old.heroes.iter().zip(&mut new.heroes).filter(|_| self.keeps_heroes()) {
            let (weapons, armour) = if keeps(Keep::Equipment) {
                (old.weapons, old.armour)
            } else {
                (new.weapons, new.armour)
            };
            let grown = if keeps(Keep::Levels) { old } else { &*new };
            *new = Hero { class: old.class, name: old.name, weapons, armour, ..grown.clone() };
        }
        for (old, new) in old.magic.iter().zip(&mut new.magic) {
            if keeps(Keep::Magic) {
                new.spells = old.spells;
            }
            if keeps(Keep::Levels) {
                (new.charges, new.max_charges) = (old.max_charges, old.max_charges);
            }
        }
    }

    /// The save as the new run wants it: rested, and with stats that leave out the gear,
    /// which `patches/ff1/wear_gear.asm` adds again.
    fn prepared(&self, rom: Rom, world: &World) -> Result<Save> {
        let weapons: [WeaponRecord; GEAR_COUNT] = rom.read(at::WEAPONS)?;
        let armour: [ArmourRecord; GEAR_COUNT] = rom.read(at::ARMOUR)?;
        let worn =
            |number: &u8| (number & EQUIPPED != 0).then(|| usize::from(number & !EQUIPPED) - 1);
        let mut save = self.save.clone();
        save.cycle = self.carried().cycle;
        for hero in &mut save.heroes {
            (hero.ailment, hero.hp) = (0, hero.max_hp);
            // Bytes wrap here as they do in the game's own equipment screen.
            for weapon in hero.weapons.iter().filter_map(worn).map(|index| weapons[index]) {
                hero.damage = hero.damage.wrapping_sub(weapon.damage);
                hero.hit = hero.hit.wrapping_sub(weapon.hit);
            }
            for piece in hero.armour.iter().filter_map(worn).map(|index| armour[index]) {
                hero.evade = hero.evade.wrapping_add(piece.evade_penalty);
            }
            // Promotion goes with the levels. Without it, some gear can be carried but not worn.
            if !self.request.keeps(Keep::Levels) {
                hero.class %= STARTING_CLASSES as u8;
            }
            for (list, first) in
                [(&mut hero.weapons, FIRST_WEAPON), (&mut hero.armour, FIRST_ARMOUR)]
            {
                for number in list {
                    let gear = worn(number)
                        .and_then(|index| world.items[ItemId::from(first + index as u8)].gear);
                    if !gear.is_some_and(|gear| gear.fits(HeroId::from(hero.class))) {
                        *number &= !EQUIPPED;
                    }
                }
            }
        }
        Ok(save)
    }
}

pub fn add(carry: &Carry, rom: Rom, world: &World, linker: &mut Linker) -> Result<()> {
    if carry.keeps_heroes() {
        ensure!(
            world.party.is_empty(),
            "random-heroes and all-same-heroes deal a new party, and --new-game-plus brings the old one; drop the modifier, or use --keep items,gold"
        );
        linker.add("ff1/carried_heroes")?;
        linker.add("ff1/wear_gear")?;
    }
    // A byte is carried if it comes out the same over two opposite backgrounds.
    let old = carry.prepared(rom, world)?;
    let over = |background: u8| -> Result<Vec<u8>> {
        let mut new = Save::filled_with(background)?;
        carry.copy(&old, &mut new);
        encode(&new)
    };
    let (low, high) = (over(0x00)?, over(0xFF)?);
    let padding = encode(&Save::filled_with(0xFF)?)?;
    let carried: Vec<usize> =
        (0..low.len()).filter(|&at| low[at] == high[at] && padding[at] != 0).collect();

    let mut writes = Blob::new("carried_state");
    for run in carried.chunk_by(|at, next| at + 1 == *next) {
        let address = LIVE_STATE + run[0] as u16;
        writes = writes
            .bytes([run.len() as u8])
            .bytes(address.to_le_bytes())
            .bytes(&low[run[0]..][..run.len()]);
    }
    linker.data(writes.bytes([0]));
    linker.add("ff1/new_game_plus")
}
