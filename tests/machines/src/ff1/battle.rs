//! What a player knows during a battle, and what a hero can be told.

use super::{Enemy, FinalFantasy, Fixes, Hero, Spell, ram};
use crate::nes::Nes;

/// An entry of the command menu, in its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Fight,
    Magic,
    Drink,
    Item,
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Potion {
    Heal,
    Pure,
}

/// What one hero does in one round. A target is an enemy's slot or a hero's, as the order needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Fight {
        target: u8,
    },
    Cast {
        spell: u8,
        target: u8,
    },
    Drink {
        potion: Potion,
        target: u8,
    },
    /// Slots 0 to 3 are the hero's weapons, 4 to 7 the armour.
    Item {
        slot: u8,
    },
    Run,
}

impl Order {
    pub fn command(self) -> Command {
        match self {
            Self::Fight { .. } => Command::Fight,
            Self::Cast { .. } => Command::Magic,
            Self::Drink { .. } => Command::Drink,
            Self::Item { .. } => Command::Item,
            Self::Run => Command::Run,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Wiped,
    Ran,
}

/// A hero in battle, with the stats that spells may have changed.
#[derive(Clone, Debug)]
pub struct Fighter {
    pub hero: Hero,
    pub hits: u8,
    pub hasted: bool,
    pub critical_rate: u8,
    /// What the weapon is strong against. Both are zero without fixes.
    pub weapon_family: u8,
    pub weapon_element: u8,
    /// The spells that have a charge left.
    pub spells: Vec<Spell>,
    /// What the gear in each slot casts.
    pub gear_spells: Vec<(u8, Spell)>,
}

/// A battle as it stands while orders are given.
#[derive(Clone, Debug)]
pub struct Battle {
    pub party: [Fighter; 4],
    pub enemies: Vec<Enemy>,
    pub heal_potions: u8,
    pub potion: Spell,
    pub fixes: Fixes,
}

impl Battle {
    pub fn read(nes: &impl Nes) -> Self {
        Self {
            party: std::array::from_fn(|slot| Fighter::read(nes, slot)),
            enemies: nes.enemies(),
            heal_potions: nes.peek(ram::BATTLE_POTIONS),
            potion: Spell::read(nes, Spell::HEAL_POTION),
            fixes: Fixes::read(nes),
        }
    }
}

impl Fighter {
    fn read(nes: &impl Nes, slot: usize) -> Self {
        let stat = |offset: u16| nes.peek(ram::fighter(slot) + offset);
        let mut hero = nes.hero(slot);
        (hero.hit, hero.evade, hero.absorb, hero.damage) = (stat(5), stat(7), stat(8), stat(9));
        hero.resists = stat(10);
        let spell = |number_plus_one: u8| Some(Spell::read(nes, number_plus_one.checked_sub(1)?));
        let spells = (0..hero.spells.len())
            .filter(|at| at % 4 < 3 && hero.charges[at / 4] > 0)
            .filter_map(|at| spell(hero.spells[at]));
        let weapons = hero.weapons.map(|id| (id, ram::WEAPON_TABLE, 8));
        let armour = hero.armour.map(|id| (id, ram::ARMOUR_TABLE, 4));
        let gear = (0..).zip(weapons.into_iter().chain(armour));
        let gear_spells = gear.filter_map(|(slot, (id, table, size))| {
            let record = table + u16::from((id & 0x7F).checked_sub(1)?) * size;
            Some((slot, spell(nes.rom(ram::BATTLE_BANK, record + 3))?))
        });
        Self {
            hits: stat(12).saturating_mul(stat(11)).max(1),
            hasted: stat(11) > 1,
            critical_rate: stat(15),
            weapon_family: stat(13),
            weapon_element: stat(14),
            spells: spells.collect(),
            gear_spells: gear_spells.collect(),
            hero,
        }
    }
}

/// Whether a battle is waiting for an order.
pub fn cursor_shown(nes: &impl Nes) -> bool {
    nes.peek(ram::DRAW_FLAGS) & 0x10 != 0
}
