//! Finds what the maps really place: encounter ground, traps, chests and shop doors.

use std::hint::select_unpredictable;

use anyhow::{Result, ensure};

use super::records::ShopKind;
use super::rom::Rom;
use super::{at, places};

pub const TILE_KINDS: usize = 128;
pub const MAP_AREA: usize = 64 * 64;
pub const OVERWORLD_SIDE: usize = 256;
/// The overworld's land is an 8 x 8 grid of domains.
pub const DOMAIN_SIDE: usize = 32;
pub const GRID_SIDE: u8 = 8;
pub const NORTH_RIVERS: u8 = 0x40;
pub const SOUTH_RIVERS: u8 = 0x41;
pub const SEA: u8 = 0x42;
/// A map's domain is this plus its id. The first three are towns, which never roll one.
pub const FIRST_MAP_DOMAIN: u8 = 0x40;

pub const END_OF_TILES: u8 = 0xFF;
/// Set on a tile that a count follows.
pub const REPEATED: u8 = 0x80;

// A map tile's first property byte.
pub const SPECIAL: u8 = 0x1E;
pub const DOOR: u8 = 0x02;
pub const LOCKED_DOOR: u8 = 0x04;
pub const CHEST: u8 = 0x08;
pub const BATTLE: u8 = 0x0A;
/// A battle tile's second byte, from here up; below, it is a fixed formation.
pub const RANDOM_BATTLE: u8 = 0x80;

// An overworld tile's second property byte.
const TELEPORT_OR_FIGHT: u8 = 0xC0;
pub const FIGHT: u8 = 0x40;
const WATER: u8 = 0x03;
pub const SEA_WATER: u8 = 0x02;

/// What one map places. Each list is sorted.
#[derive(Default)]
pub struct Map {
    pub rolls_battles: bool,
    pub traps: Vec<u8>,
    pub chests: Vec<u8>,
    pub shops: Vec<u8>,
}

pub fn survey(rom: Rom) -> Result<Vec<Map>> {
    let pointers: [u16; places::MAPS.len()] = rom.read(at::MAP_POINTERS)?;
    let tilesets: [[[u8; 2]; TILE_KINDS]; 8] = rom.read(at::MAP_TILES)?;
    let mut maps = Vec::new();
    for (id, pointer) in pointers.into_iter().enumerate() {
        let mut placed = [false; TILE_KINDS];
        let packed = &rom.from(at::MAP_POINTERS)[pointer.into()..];
        let whole = unpack(packed, MAP_AREA, |tile, _, _| placed[tile] = true);
        let tileset = tilesets.get(usize::from(rom.byte(at::MAP_TILESETS + id))).filter(|_| whole);
        ensure!(tileset.is_some(), "map {id} does not unpack");
        let mut map = Map::default();
        for (&[kind, value], _) in
            tileset.into_iter().flatten().zip(placed).filter(|(_, placed)| *placed)
        {
            match kind & SPECIAL {
                BATTLE if value >= RANDOM_BATTLE => map.rolls_battles = true,
                BATTLE => map.traps.push(value),
                CHEST => map.chests.push(value),
                DOOR | LOCKED_DOOR if ShopKind::of(value).is_some() => map.shops.push(value),
                _ => {}
            }
        }
        for list in [&mut map.traps, &mut map.chests, &mut map.shops] {
            list.sort_unstable();
            list.dedup();
        }
        maps.push(map);
    }
    Ok(maps)
}

/// By domain, whether the overworld has ground that rolls it.
pub fn overworld_domains(rom: Rom) -> Result<[bool; SEA as usize + 1]> {
    let rows: [u16; OVERWORLD_SIDE] = rom.read(at::OVERWORLD_ROWS)?;
    let tiles: [[u8; 2]; TILE_KINDS] = rom.read(at::OVERWORLD_TILES)?;
    // A row's findings are one bit for each column of land domains, and one for each water.
    const LAND: u16 = (1 << GRID_SIDE) - 1;
    const ON_SEA: u16 = 1 << GRID_SIDE;
    const ON_RIVER: u16 = ON_SEA << 1;
    let finds = tiles.map(|[_, ground]| match ground & WATER {
        _ if ground & TELEPORT_OR_FIGHT != FIGHT => 0,
        0 => LAND,
        SEA_WATER => ON_SEA,
        _ => ON_RIVER,
    });
    let mut rolled = [false; SEA as usize + 1];
    for (y, pointer) in rows.into_iter().enumerate() {
        let packed = rom.from(at::OVERWORLD_ROWS.with_cpu(pointer));
        let mut found = 0;
        let whole = unpack(packed, OVERWORLD_SIDE, |tile, x, count| {
            let columns = (2 << ((x + count - 1) / DOMAIN_SIDE)) - (1 << (x / DOMAIN_SIDE));
            found |= finds[tile] & (columns | !LAND);
        });
        ensure!(whole, "row {y} of the overworld does not unpack");
        let rivers = if y < OVERWORLD_SIDE / 2 { NORTH_RIVERS } else { SOUTH_RIVERS };
        let land = (0..GRID_SIDE).map(|column| (land_domain(0, y) + column, 1 << column));
        for (domain, bit) in land.chain([(SEA, ON_SEA), (rivers, ON_RIVER)]) {
            rolled[usize::from(domain)] |= found & bit != 0;
        }
    }
    Ok(rolled)
}

pub fn land_domain(x: usize, y: usize) -> u8 {
    (y / DOMAIN_SIDE) as u8 * GRID_SIDE + (x / DOMAIN_SIDE) as u8
}

/// Gives `run` the tile, start and length of each run. Says whether they make `len` tiles.
pub fn unpack(packed: &[u8], len: usize, mut run: impl FnMut(usize, usize, usize)) -> bool {
    let (mut at, mut done) = (0, 0);
    while let Some(&byte) = packed.get(at).filter(|byte| **byte != END_OF_TILES) {
        // A count of zero means 256.
        let repeats = packed.get(at + 1).map_or(0, |count| count.wrapping_sub(1));
        // Single and repeated tiles alternate at random, so neither takes a branch.
        let is_repeated = byte >= REPEATED;
        let count = 1 + usize::from(select_unpredictable(is_repeated, repeats, 0));
        if done + count > len {
            return false;
        }
        run(usize::from(byte & !REPEATED), done, count);
        at += 1 + usize::from(is_repeated);
        done += count;
    }
    done == len
}
