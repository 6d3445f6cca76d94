//! Plays patched games in an emulator.

use machines::ff1::{Class, FinalFantasy, Outcome, Turn, ram, screen_text};
use machines::nes::{Fast, Nes};
use rgpatch::model::{Area, FormationId, Stat, Trigger, World};
use rgpatch::random::{Key, Stream};

use crate::measure::{area_exp, reachable};
use crate::party;

/// The most retail EXP a battle of each zone pays on average, and the level of its party.
pub const ZONES: [(f64, u8); 8] = [
    (100.0, 2),
    (300.0, 4),
    (600.0, 7),
    (1200.0, 10),
    (2200.0, 14),
    (3500.0, 18),
    (6000.0, 23),
    (f64::MAX, 27),
];
/// From this level on, retail wipes a party often enough to measure.
pub const LATE: u8 = 14;
/// How far a generated game's share of wiped trips may be from retail's.
pub const WIPE_TOLERANCE: f64 = 0.03;
/// A trip is this many battles with no rest and no running.
const TRIP: usize = 3;

pub fn on_the_map(rom: &[u8], classes: [Class; 4]) -> Fast {
    let mut nes = Fast::new(rom);
    nes.new_game(classes).unwrap();
    nes
}

/// Starts a battle and checks that the screen and the RAM hold what the plan says.
pub fn meet(start: &Fast, world: &World, id: FormationId, luck: u8) -> Result<Fast, String> {
    let mut nes = start.clone();
    nes.poke(ram::BATTLE_RNG, luck);
    nes.force_battle(id.0 as u8);
    nes.wait_for_commands().map_err(|freeze| format!("battle {id}: {freeze:?}"))?;
    let (seated, screen) = (nes.enemies(), screen_text(&nes));
    let battle = &world.formations[id];
    for enemy in &seated {
        let planned = &world.enemies[enemy.id.into()];
        let is_planned = battle.species().contains(&enemy.id.into())
            && u32::from(enemy.max_hp) == planned.stats[Stat::Hp]
            && u32::from(enemy.exp) == planned.stats[Stat::Exp]
            && screen.contains(&*planned.name);
        if !is_planned {
            return Err(format!("battle {id}: {enemy:?} is not {planned:?}\n{screen}"));
        }
    }
    // After an ambush, some may have fled before the first menu.
    let is_ambush = nes.party() != start.party() && battle.surprise > 0;
    for group in &battle.groups {
        let count = seated.iter().filter(|it| u16::from(it.id) == group.enemy.0).count() as u8;
        if count > group.max || (count < group.min && !is_ambush) {
            return Err(format!("battle {id}: {count} seated of {group:?}"));
        }
    }
    Ok(nes)
}

/// Fights every reachable battle to its end, and returns how many there were and what went wrong.
/// The party is all but unbeatable and hits softly at first, so that scripts get their turns.
pub fn fight_everything(rom: &[u8], world: &World) -> (usize, Vec<String>) {
    let mut start = on_the_map(rom, party::CLASSES);
    start.make_party_strong();
    let mut gentle = start.clone();
    for slot in 0..4 {
        gentle.edit_hero(slot, |hero| (hero.damage, hero.hit) = (90, 60));
    }
    let battles = reachable(world);
    let faults = battles.iter().filter_map(|&id| {
        let is_story = world.formations[id].trigger == Some(Trigger::Story);
        let fight = meet(if is_story { &start } else { &gentle }, world, id, id.0 as u8).and_then(
            |mut nes| {
                let report =
                    nes.fight_with(Turn::attack).map_err(|it| format!("battle {id}: {it:?}"))?;
                match report.outcome {
                    Outcome::Won => nes.wait_for_map().map_err(|it| format!("after {id}: {it:?}")),
                    _ => Ok(()),
                }
            },
        );
        fight.err()
    });
    (battles.len(), faults.collect())
}

/// Whether a new, unequipped party that only attacks wins the starting fight, for each of `luck`.
pub fn starting_fights(rom: &[u8], luck: impl Iterator<Item = u8>) -> Vec<bool> {
    let start = on_the_map(rom, party::CLASSES);
    let wins = luck.map(|luck| {
        let mut nes = start.clone();
        nes.poke(ram::BATTLE_RNG, luck);
        nes.force_battle(0);
        nes.fight_with(Turn::mash).unwrap().outcome == Outcome::Won
    });
    wins.collect()
}

/// How one trip ended.
pub struct Trip {
    pub wiped: bool,
    /// The share of the party's HP that was lost. Stone counts as dead.
    pub hurt: f64,
}

/// Trips in each of [`ZONES`], by an on-level party that the bot plays. `counts` is how many below
/// [`LATE`], and how many from there on. Seeds in a row take a zone's areas in turn, since a few
/// areas cause most wipes.
pub fn trips(
    rom: &[u8],
    base: &World,
    world: &World,
    counts: [usize; 2],
    seed: u64,
) -> Vec<Vec<Trip>> {
    let new_party = on_the_map(rom, party::CLASSES);
    let zone_of = |area: &Area| ZONES.iter().position(|zone| area_exp(base, area) <= zone.0);
    let zones = ZONES.iter().enumerate().map(|(zone, &(_, level))| {
        let count = counts[usize::from(level >= LATE)];
        let areas = base.areas.iter().filter(|(_, area)| zone_of(area) == Some(zone));
        let areas: Vec<_> = areas.map(|(id, _)| &world.areas[id]).collect();
        let mut start = new_party.clone();
        party::raise(&mut start, base, level);
        let mut stream = Key::new(seed, 0).at(level).stream();
        let areas = areas.iter().cycle().skip(seed as usize * count % areas.len());
        areas.take(count).map(|area| trip(start.clone(), area, &mut stream)).collect()
    });
    zones.collect()
}

fn trip(mut nes: Fast, area: &Area, stream: &mut Stream) -> Trip {
    let slots = area.slots.iter().flat_map(|slot| vec![slot.formation; slot.weight.into()]);
    let slots: Vec<_> = slots.collect();
    for _ in 0..TRIP {
        nes.poke(ram::BATTLE_RNG, stream.below(256) as u8);
        nes.force_battle(stream.pick(&slots).unwrap().0 as u8);
        if nes.fight().unwrap().outcome == Outcome::Wiped {
            return Trip { wiped: true, hurt: 1.0 };
        }
        nes.wait_for_map().unwrap();
    }
    const STONE: u8 = 2;
    let party = nes.party();
    let left: u16 = party.iter().filter(|hero| hero.ailments != STONE).map(|hero| hero.hp).sum();
    let full: u16 = party.iter().map(|hero| hero.max_hp).sum();
    Trip { wiped: false, hurt: 1.0 - f64::from(left) / f64::from(full) }
}
