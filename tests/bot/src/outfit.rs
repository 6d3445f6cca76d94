//! Who should carry and wear what. Worth is in points: about a hundredth of the party's strength.

use machines::{
    ff1::{
        Hero, Spell,
        tactics::{self, ALL_ALLIES, ALL_FOES, SELF},
    },
    nes::Fast,
};

use crate::records::{FIRST_ARMOUR, FIRST_WEAPON, Gear};

pub const WORN: u8 = 0x80;
/// How much each place in the party needs armour.
const NEED: [f32; 4] = [0.42, 0.26, 0.16, 0.16];

/// Weapons and armour each have four slots a hero, and a screen of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rack {
    Weapons,
    Armour,
}

impl Rack {
    pub const BOTH: [Self; 2] = [Self::Weapons, Self::Armour];

    pub fn of(item: u8) -> Self {
        if item < FIRST_ARMOUR { Self::Weapons } else { Self::Armour }
    }

    pub fn slots(self, hero: &Hero) -> [u8; 4] {
        if self == Self::Weapons { hero.weapons } else { hero.armour }
    }

    /// What a slot's number is short of its item's id.
    fn offset(self) -> u8 {
        if self == Self::Weapons { FIRST_WEAPON - 1 } else { FIRST_ARMOUR - 1 }
    }

    fn items(self, hero: &Hero) -> impl Iterator<Item = u8> + use<> {
        let filled = self.slots(hero).into_iter().filter(|&slot| slot != 0);
        filled.map(move |slot| (slot & !WORN) + self.offset())
    }

    pub fn pool(self, party: &[Hero; 4]) -> Vec<u8> {
        party.iter().flat_map(|hero| self.items(hero)).collect()
    }
}

pub fn carried(hero: &Hero) -> impl Iterator<Item = u8> + use<> {
    Rack::Weapons.items(hero).chain(Rack::Armour.items(hero))
}

pub fn fights_bare(hero: &Hero) -> bool {
    hero.class % 6 == 2
}

/// What a party of this level deals in a round.
fn usual_round(level: u8) -> f32 {
    50.0 + 12.0 * f32::from(level)
}

fn wielding(nes: &Fast, hero: &Hero, weapon: Option<u8>) -> f32 {
    let gear = |item: Option<u8>| item.map(|item| Gear::read(nes, item)).unwrap_or_default();
    let held = hero.weapons.into_iter().find(|&slot| slot & WORN != 0);
    let held = gear(held.map(|slot| (slot & !WORN) + Rack::Weapons.offset()));
    let hit = hero.hit.saturating_sub(held.hit).saturating_add(gear(weapon).hit);
    let (damage, fists) = match weapon {
        None if fights_bare(hero) => (2 * (hero.level + 1), 2.0),
        _ => ((hero.stats[0] / 2).saturating_add(gear(weapon).damage), 1.0),
    };
    let critical = tactics::chance(weapon.map_or(0, |item| item - FIRST_WEAPON).into());
    let swing = tactics::swing(damage, hit, hero.level, 20 + hero.level);
    // Between two counts of hits, a point of hit rate still brings the next one nearer.
    let hits = f32::from(1 + hit / 32).midpoint(0.5 + f32::from(hit) / 32.0) * fists;
    let busy = if hero.class % 6 >= 3 { 0.6 } else { 1.0 };
    busy * hits * (swing + critical * 1.5 * f32::from(damage)) * 70.0 / usual_round(hero.level)
}

fn wearing(gear: &Gear, hero: &Hero, slot: usize) -> f32 {
    let guard = f32::from(gear.absorb) * 100.0 / (25.0 + 2.0 * f32::from(hero.level));
    NEED[slot] * (guard - 0.25 * f32::from(gear.weight)) + 1.5 * gear.resists.count_ones() as f32
}

/// What a spell is worth in battle to a party of this level.
pub fn casting(spell: Spell, level: u8) -> f32 {
    let power = f32::from(spell.power);
    let foes = if spell.aim == ALL_FOES { 2.5 } else { 1.0 };
    let friends = if spell.aim == ALL_ALLIES { 2.5 } else { 1.0 };
    let worth = match spell.routine {
        0x01 => 20.0 * power * foes / usual_round(level),
        0x02 => 6.0 * power * foes / usual_round(level),
        0x03 if spell.power & tactics::DEAD_OR_STONE != 0 => foes,
        0x06 | 0x07 => 25.0 * power * friends / usual_round(level),
        0x0C | 0x0F => 10.0,
        0x0B | 0x0D if spell.aim > SELF => power * friends / 3.0,
        0x09 if spell.aim > SELF => power * friends / 6.0,
        0x10 if spell.aim > SELF => power * friends / 25.0,
        _ => 0.0,
    };
    worth.min(20.0)
}

/// The best use of some pieces.
pub struct Outfit {
    /// What each hero's slots should hold, as the game writes it, in any order.
    pub slots: [Vec<u8>; 4],
    pub worth: f32,
}

impl Outfit {
    /// The front ranks pick first. Of the rest, what casts goes to the back ranks, and nothing else is kept.
    pub fn best(nes: &Fast, party: &[Hero; 4], rack: Rack, pool: &[u8]) -> Self {
        let mut pool: Vec<_> = pool.iter().map(|&item| (item, Gear::read(nes, item))).collect();
        pool.sort_by_key(|piece| piece.0);
        let mut outfit = Self { slots: Default::default(), worth: 0.0 };
        let cast = |gear: &Gear| gear.casts.map_or(0.0, |spell| casting(spell, party[0].level));
        for (slot, hero) in party.iter().enumerate() {
            for part in 0..if rack == Rack::Weapons { 1 } else { 4 } {
                let worth = |&(item, gear): &(u8, Gear)| match rack {
                    Rack::Weapons => wielding(nes, hero, Some(item)) - wielding(nes, hero, None),
                    Rack::Armour => wearing(&gear, hero, slot),
                };
                let fitting = pool
                    .iter()
                    .enumerate()
                    .filter(|(_, (_, gear))| gear.part == part && gear.fits(hero));
                let best = fitting
                    .map(|(at, piece)| (at, worth(piece)))
                    .max_by(|a, b| a.1.total_cmp(&b.1));
                if let Some((at, worth)) = best.filter(|best| best.1 > 0.0) {
                    outfit.slots[slot].push((pool.remove(at).0 - rack.offset()) | WORN);
                    outfit.worth += worth;
                }
            }
        }
        pool.retain(|(_, gear)| cast(gear) > 0.0);
        pool.sort_by(|a, b| cast(&b.1).total_cmp(&cast(&a.1)));
        for ((item, gear), (slot, share)) in
            pool.iter().zip([(3, 1.0), (2, 0.7), (3, 0.3), (2, 0.2)])
        {
            if let Some(slot) =
                [slot, 5 - slot].into_iter().find(|&slot| outfit.slots[slot].len() < 4)
            {
                outfit.slots[slot].push(item - rack.offset());
                outfit.worth += share * cast(gear);
            }
        }
        outfit
    }

    /// The best outfit of the party's own pieces that leaves a slot free.
    pub fn with_room(nes: &Fast, party: &[Hero; 4], rack: Rack) -> Self {
        let pool = rack.pool(party);
        let all = Self::best(nes, party, rack, &pool);
        if all.slots.iter().any(|slots| slots.len() < 4) {
            return all;
        }
        let without = |at| Self::best(nes, party, rack, &[&pool[..at], &pool[at + 1..]].concat());
        (0..pool.len()).map(without).max_by(|a, b| a.worth.total_cmp(&b.worth)).unwrap_or(all)
    }

    pub fn is_worn(&self, party: &[Hero; 4], rack: Rack) -> bool {
        let sorted = |slots: &[u8]| {
            let mut slots: Vec<_> = slots.iter().copied().filter(|&slot| slot != 0).collect();
            slots.sort_unstable();
            slots
        };
        party
            .iter()
            .zip(&self.slots)
            .all(|(hero, slots)| sorted(&rack.slots(hero)) == sorted(slots))
    }
}

/// What one more piece adds to a party that also has `bought`.
pub fn gain(nes: &Fast, party: &[Hero; 4], bought: &[u8], item: u8) -> f32 {
    let rack = Rack::of(item);
    let mut pool = rack.pool(party);
    pool.extend(bought.iter().filter(|&&other| Rack::of(other) == rack));
    let before = Outfit::best(nes, party, rack, &pool).worth;
    pool.push(item);
    Outfit::best(nes, party, rack, &pool).worth - before
}
