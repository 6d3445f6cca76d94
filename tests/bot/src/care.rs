//! Healing, curing and saving between battles.

use machines::{
    ff1::{FinalFantasy, Hero},
    nes::Fast,
};

use crate::{
    player::{Play, Player},
    records::{self, CABIN, DEAD, HEAL, HOUSE, MenuUse, POISONED, PURE, SOFT, STONE, TENT},
    shopping,
};

/// The share of their HP that heroes are kept at on the way, and before a set battle.
pub const FIT_TO_WALK: f32 = 0.7;
pub const FIT_TO_FIGHT: f32 = 0.93;
const FIT_WITH_PLENTY: f32 = 0.82;
/// Below this many potions, charges go first.
const FEW_POTIONS: u8 = 15;

/// A spell that a hero could cast from the menu now.
#[derive(Clone, Copy)]
pub struct MenuSpell {
    pub caster: u8,
    /// In the caster's list.
    pub place: u8,
    pub effect: MenuUse,
    charges: u8,
    /// More than half of its level's charges are left, and none is needed to raise the dead.
    spare: bool,
}

pub fn menu_spells(nes: &Fast) -> impl Iterator<Item = MenuSpell> {
    let mut spells = Vec::new();
    for (caster, hero) in (0..).zip(nes.party()).filter(|(_, hero)| records::standing(hero)) {
        let known: Vec<_> = records::known_spells(&hero)
            .filter_map(|(place, spell)| Some((place, MenuUse::of(nes, spell)?)))
            .collect();
        for &(place, effect) in &known {
            let level = usize::from(place / 4);
            let raises = known
                .iter()
                .any(|other| other.0 / 4 == place / 4 && other.1 == MenuUse::Cure(DEAD));
            let charges = hero.charges[level];
            let spare = !raises && charges > hero.max_charges[level] / 2;
            spells.extend((charges > 0).then_some(MenuSpell {
                caster,
                place,
                effect,
                charges,
                spare,
            }));
        }
    }
    spells.into_iter()
}

/// The HP that potions and charges could restore.
pub fn reserves(nes: &Fast) -> f32 {
    let mut by_level = [0.0_f32; 32];
    for spell in menu_spells(nes) {
        let each = match spell.effect {
            MenuUse::Heal(hp) => hp,
            MenuUse::HealAll(hp) => 2.0 * hp,
            _ => 0.0,
        };
        let level = &mut by_level[usize::from(spell.caster * 8 + spell.place / 4)];
        *level = level.max(each * f32::from(spell.charges));
    }
    0.6 * by_level.iter().sum::<f32>() + f32::from(nes.item_count(HEAL)) * records::potion_hp(nes)
}

enum Remedy {
    Item(u8),
    Spell(MenuSpell),
}

fn cure(nes: &Fast, hero: &Hero) -> Option<Remedy> {
    let potion = match hero.ailments {
        STONE => Some(SOFT),
        POISONED => Some(PURE),
        _ => None,
    };
    let spell = || menu_spells(nes).find(|spell| spell.effect == MenuUse::Cure(hero.ailments));
    potion
        .filter(|&item| nes.item_count(item) > 0)
        .map(Remedy::Item)
        .or_else(|| spell().map(Remedy::Spell))
}

fn heal(nes: &Fast, party: &[Hero; 4], hero: &Hero, fit: f32) -> Option<Remedy> {
    let lacks =
        |hero: &Hero| if records::standing(hero) { f32::from(hero.max_hp - hero.hp) } else { 0.0 };
    let potion = records::potion_hp(nes);
    let share = f32::from(hero.hp) / f32::from(hero.max_hp);
    if share >= fit || lacks(hero) < 1.0 || (share > 0.55 && lacks(hero) < 0.4 * potion) {
        return None;
    }
    let potions = nes.item_count(HEAL);
    let restores = |spell: &MenuSpell| match spell.effect {
        MenuUse::Heal(hp) => hp.min(lacks(hero)) - 0.3 * hp,
        MenuUse::HealAll(hp) => party.iter().map(|hero| hp.min(lacks(hero))).sum::<f32>() - hp,
        _ => 0.0,
    };
    let usable = |spell: &MenuSpell| {
        restores(spell) > 0.0
            && (spell.spare || potions == 0 || (potions < FEW_POTIONS && spell.place < 12))
    };
    let spell = menu_spells(nes).filter(usable).max_by(|a, b| restores(a).total_cmp(&restores(b)));
    spell.map(Remedy::Spell).or((potions > 0).then_some(Remedy::Item(HEAL)))
}

impl Player {
    /// Raises, cures and heals as far as the party's means go.
    pub fn tend(&mut self, fit: f32) -> Play {
        let plenty = reserves(self.nes()) > 6.0 * f32::from(self.nes().hero(0).max_hp);
        let mut goal = if plenty { fit.max(FIT_WITH_PLENTY) } else { fit };
        for _ in 0..400 {
            let (nes, party) = (self.nes(), self.nes().party());
            let mut heroes: Vec<_> = (0..).zip(&party).collect();
            heroes.sort_by_key(|(_, hero)| u32::from(hero.hp) * 100 / u32::from(hero.max_hp));
            let cures = heroes.iter().filter_map(|&(slot, hero)| Some((slot, cure(nes, hero)?)));
            let heals = heroes
                .iter()
                .filter_map(|&(slot, hero)| Some((slot, heal(nes, &party, hero, goal)?)));
            match cures.chain(heals).next() {
                Some((target, Remedy::Item(item))) => self.use_item(item, target)?,
                Some((target, Remedy::Spell(spell))) => {
                    self.cast(spell.caster, spell.place, target)?
                }
                None => {
                    self.take_stock();
                    return self.close_menu();
                }
            }
            // The menu is open anyway.
            goal = goal.max(FIT_WITH_PLENTY);
        }
        Err(self.stuck("a remedy had no effect"))
    }

    /// On the overworld: saves if more than `patience` frames are at stake, and refills spent charges
    /// if `danger` lies ahead.
    pub fn camp(&mut self, patience: u64, danger: bool) -> Play {
        let party = self.nes().party();
        let drained = danger && shopping::charges_spent(&party) > 0.3;
        let at_stake =
            !self.ironman && self.unsaved() > patience && party.iter().all(records::standing);
        let shelters =
            [(HOUSE, drained), (TENT, at_stake), (CABIN, at_stake), (HOUSE, at_stake && danger)];
        if let Some((item, _)) =
            shelters.into_iter().find(|&(item, due)| due && self.nes().item_count(item) > 0)
        {
            self.use_item(item, 0)?;
            self.note_save();
        }
        self.close_menu()
    }
}
