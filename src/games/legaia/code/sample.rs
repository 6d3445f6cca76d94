//! What the sample disc must hold for every hook and mode to go in.

use anyhow::Result;

use super::growth::{Growth, LEVEL_STEPS, StatGrowth};
use super::hardcore::{ANDI, Immediate, LW};
use super::ironman::save_prefix;
use super::memory::{BATTLE, EXE, MENU};
use crate::binary::{decode, encode};
use crate::games::legaia::code_layout::CODE_LAYOUT;
use crate::games::legaia::encounters::{Condition, DEFAULT_CONDITION, EncounterRegion, Encounters};
use crate::games::legaia::layout::Address;
use crate::games::link::{Object, objects_of};

/// Bytes, after the space and the address at which they run.
pub type Planted = (&'static str, Address, Vec<u8>);

/// The guard words, the shapes that are searched for, and invented growth tables.
pub fn stamps() -> Result<Vec<Planted>> {
    let guards = objects_of("legaia").flat_map(Object::all_guards);
    let mut stamps: Vec<_> =
        guards.map(|guard| (guard.space, Address(guard.address), guard.bytes.to_vec())).collect();

    let routine = &CODE_LAYOUT.unused_routine;
    stamps.push((EXE, routine.span.address, encode(&routine.starts)?));

    // Each test uses another register, to show that they are read from the disc.
    let ban = &CODE_LAYOUT.item_ban;
    for (window, target) in ban.tests.iter().zip(2..) {
        let load = Immediate { opcode: LW, source: 2, target, operand: ban.tested.0 as u16 };
        let test = Immediate { opcode: ANDI, source: target, target, operand: ban.bit };
        stamps.push((BATTLE, window.address, [load.encode(), [0; 4], test.encode()].concat()));
    }

    let saves = &CODE_LAYOUT.saves;
    let (own, japanese) = (save_prefix(None), &saves.japanese_product);
    let prefixes = format!("{own:\0<24}{japanese}{}-\0", saves.retail_tag);
    stamps.push((MENU, saves.prefix_at, prefixes.into_bytes()));

    let heroes = &CODE_LAYOUT.heroes;
    let growth = |hero: u16| {
        let ends = [5000 - 400 * hero, 700 + 100 * hero, 250, 520, 480, 460, 500, 440];
        Growth(ends.map(|end| StatGrowth { start: 20, end, jitter: 1, curve: hero as u8 }))
    };
    stamps.push((EXE, heroes.growth.address, encode(&[0, 1, 2].map(growth))?));
    let even_share = (heroes.curve_total as usize / LEVEL_STEPS) as u8;
    stamps.push((EXE, heroes.curves.address, vec![even_share; LEVEL_STEPS * heroes.curves.rows]));

    Ok(stamps)
}

/// The groups of regions that `--fixes` mends: the stale flag's, then a pocket and the whole map.
pub fn fortress_encounters() -> Result<Encounters> {
    let known = &CODE_LAYOUT.fortress;
    let quiet: EncounterRegion = decode(&known.quiet_region)?;
    let whole = EncounterRegion { backdrop_and_warps: [0xA0, 3, 40, 40], ..quiet.clone() };
    let pocket = EncounterRegion { tiles: [0, 80, 30, 120], ..whole.clone() };
    let groups = [(known.stale_flag, 1), (known.later_flag, 2), (DEFAULT_CONDITION, 1)];
    Ok(Encounters {
        rows: Vec::new(),
        conditions: groups.map(|(flag, regions)| Condition { flag, regions }).into(),
        regions: vec![quiet, pocket.clone(), whole, pocket],
    })
}
