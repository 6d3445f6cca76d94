//! The sample's enemies and battles. An enemy's id is also its rank in strength, and the
//! story's fights have the ids that the safety lists expect.

use anyhow::Result;

use super::builder::{FIRST_DUNGEON, START, Sample, invented_word, rank_of_map, story_enemy};
use crate::games::ff1::limits::{self, SKILL_COUNT};
use crate::games::ff1::maps::{FIRST_MAP_DOMAIN, GRID_SIDE, NORTH_RIVERS, SEA};
use crate::games::ff1::records::*;
use crate::games::ff1::{at, places};

/// From this enemy on, each fills the screen.
const FIRST_FIEND: u8 = 0x77;
const CHAOS: u8 = 0x7F;
/// Records from here on are the story's.
const ORDINARY_RECORDS: u8 = 0x73;
/// Story enemies that are also met at random.
const GUARDIANS: [u8; 4] = [0x32, 0x3C, 0x44, 0x67];
const WATER_FAMILY: u8 = 0x20;

pub(super) fn write(sample: &mut Sample) -> Result<()> {
    let names = (0..ENEMY_COUNT).map(|id| invented_word(id).to_uppercase());
    sample.put_names(at::ENEMY_NAME_POINTERS, at::ENEMY_NAMES, names)?;
    let mut scripts = 0..SCRIPT_COUNT as u8;
    for id in 0..ENEMY_COUNT as u8 {
        let script = (id >= 0x76 || (id > 16 && id % 3 == 2)).then(|| scripts.next()).flatten();
        if let Some(script) = script {
            let record = script_record(sample, id);
            sample.put(at::SCRIPTS + 16 * usize::from(script), &record)?;
        }
        let record = EnemyRecord { script: script.unwrap_or(NONE), ..enemy_record(sample, id) };
        sample.put(at::ENEMIES + 20 * usize::from(id), &record)?;
    }
    let records: Vec<_> = (0..FORMATION_RECORDS as u8).map(formation_record).collect();
    sample.put(at::FORMATIONS, &records)?;
    domains(sample)
}

fn enemy_record(sample: &mut Sample, id: u8) -> EnemyRecord {
    let rank = u16::from(id);
    let mut near = |value: u16| {
        sample.random.between(u32::from(value) * 9 / 10, u32::from(value) * 11 / 10) as u16
    };
    EnemyRecord {
        exp: near(8 + rank * rank / 3),
        gold: near(7 + rank * rank / 5),
        hp: near(9 + rank * if id >= FIRST_FIEND { 7 } else { 3 }),
        morale: 110 + id,
        evade: near(8 + rank / 2) as u8,
        absorb: near(3 + rank / 4) as u8,
        hits: 1 + u8::from(id % 7 == 6) * (id / 32),
        hit_rate: near(3 + rank / 2) as u8,
        damage: near(5 + rank / 2) as u8,
        critical: 1,
        touch: if id % 11 == 10 { 0x04 << (id % 3) } else { 0 },
        families: if id % 8 == 5 { WATER_FAMILY } else { 0 },
        magic_defence: 16 + id,
        weaknesses: 0x10 << (id % 4) & 0x70,
        resistances: if id % 5 == 4 { 0x01 << (id % 4) } else { 0 },
        ..EnemyRecord::default()
    }
}

fn script_record(sample: &mut Sample, enemy: u8) -> ScriptRecord {
    let mut record = ScriptRecord {
        spells: [NONE; 8],
        spells_end: NONE,
        skills: [NONE; 4],
        skills_end: NONE,
        ..ScriptRecord::default()
    };
    if enemy.is_multiple_of(2) || enemy >= FIRST_FIEND {
        record.spell_chance = 48;
        // The first black spell of a level, which is never one of those that idle in battle.
        record.spells[..4]
            .fill_with(|| 8 * sample.random.below(u32::from(enemy) / 20 + 1) as u8 + 4);
    }
    if enemy % 2 == 1 {
        record.skill_chance = 32;
        record.skills[0] = sample.random.below(SKILL_COUNT as u32) as u8;
    }
    record
}

fn page(enemy: u8) -> u8 {
    (u16::from(enemy) * u16::from(limits::PICTURES / 4) / u16::from(FIRST_FIEND)) as u8
}

fn is_ordinary(enemy: &u8) -> bool {
    GUARDIANS.contains(enemy) || places::STORY_FIGHTS.iter().all(|(_, _, boss)| boss != enemy)
}

fn formation_record(id: u8) -> FormationRecord {
    let boss = story_enemy(id);
    let flags = u8::from(boss.is_some() && id != places::WARMECH);
    if let Some(fiend) = boss.filter(|enemy| *enemy >= FIRST_FIEND) {
        let rank = (fiend - FIRST_FIEND) / 2;
        let layout = if fiend == CHAOS { FormationRecord::CHAOS } else { FormationRecord::FIEND };
        return FormationRecord {
            layout_and_page: layout << 4 | (limits::PICTURES / 4 + rank / 2),
            pictures: rank % 4,
            enemies: [fiend, 0, 0, 0],
            a_counts: [0x11, 0, 0, 0],
            palettes: [54 + 2 * rank, 55 + 2 * rank],
            surprise: 4,
            flags,
            b_counts: [0; 2],
        };
    }
    // Each ordinary record leads with the next ordinary enemy, and adds its neighbour on the page.
    let ordinary = || (0..FIRST_FIEND).filter(is_ordinary);
    let first = boss.or(ordinary().nth(id.into())).unwrap_or(FIRST_FIEND - 2);
    let mates = || ordinary().filter(|&other| page(other) == page(first) && other != first);
    let second = mates().find(|&other| other > first).or(mates().next()).unwrap_or(first);
    let is_large = |enemy: u8| enemy % 2 == 1;
    let layout = match (is_large(first), is_large(second)) {
        (false, false) => FormationRecord::NINE_SMALL,
        (true, true) => FormationRecord::FOUR_LARGE,
        _ => FormationRecord::MIXED,
    };
    let (a_counts, b_counts) = match boss {
        Some(_) => ([0x11, 0, 0, 0], [0, 0x12]),
        None if id == 0 => ([0x24, 0, 0, 0], [0x12, 0x01]),
        None => ([0x12, id % 2, 0, 0], [0x02, 0x12]),
    };
    FormationRecord {
        layout_and_page: layout << 4 | page(first),
        pictures: (first % 4) | (second % 4) << 2,
        enemies: [first, second, 0, 0],
        a_counts,
        palettes: [4 * page(first), 4 * page(first) + 1],
        surprise: 4,
        flags: flags | (first / 4 % 2) << 7 | (second / 4 % 2) << 6,
        b_counts,
    }
}

fn domains(sample: &mut Sample) -> Result<()> {
    let last = FIRST_MAP_DOMAIN + places::MAPS.len() as u8;
    for domain in 0..last {
        let rank = match domain {
            ..NORTH_RIVERS => {
                9 * ((domain % GRID_SIDE).abs_diff(START.0)
                    + (domain / GRID_SIDE).abs_diff(START.1))
            }
            NORTH_RIVERS..=SEA => 13 + 16 * (SEA - domain),
            _ => rank_of_map((domain - FIRST_MAP_DOMAIN).max(FIRST_DUNGEON)),
        };
        let mut slots: [u8; DOMAIN_SLOTS] = std::array::from_fn(|slot| {
            let record = (rank + slot as u8).min(ORDINARY_RECORDS - 1) * u8::from(rank > 0);
            let b_side = story_enemy(record).is_some() || (rank > 0 && sample.random.chance(500));
            record + if b_side { FORMATION_RECORDS as u8 } else { 0 }
        });
        if places::STORY_FIGHTS.iter().any(|&(formation, map, _)| {
            formation == places::WARMECH && FIRST_MAP_DOMAIN + map == domain
        }) {
            slots[6] = places::WARMECH;
        }
        sample.put(at::DOMAINS + DOMAIN_SLOTS * usize::from(domain), &slots)?;
    }
    let odds: Vec<u8> =
        (0..).zip([12, 12, 12, 12, 6, 6, 3, 1]).flat_map(|(slot, odds)| vec![slot; odds]).collect();
    sample.put_bytes(at::SLOT_ODDS, &odds);
    sample.put_bytes(at::MAP_RATES, &[9; places::MAPS.len()]);
    sample.put_bytes(at::LAND_RATE, &[11]);
    sample.put_bytes(at::SEA_RATE, &[4]);
    Ok(())
}
