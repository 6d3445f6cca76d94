//! Maps read straight from a ROM's bytes.

use std::collections::{BTreeSet, VecDeque};

const HEADER: usize = 16;
const POINTERS: usize = HEADER + 0x10000;

pub fn unpack(packed: &[u8]) -> Vec<u8> {
    let (mut tiles, mut bytes) = (Vec::new(), packed.iter().copied());
    while let Some(byte) = bytes.next().filter(|&byte| byte != 0xFF) {
        let more = if byte < 0x80 { 0 } else { bytes.next().unwrap().wrapping_sub(1) };
        tiles.extend(std::iter::repeat_n(byte & 0x7F, 1 + usize::from(more)));
    }
    tiles
}

pub fn tiles(rom: &[u8], map: u8) -> Vec<u8> {
    let pointer = &rom[POINTERS + 2 * usize::from(map)..];
    unpack(&rom[POINTERS + usize::from(u16::from_le_bytes([pointer[0], pointer[1]]))..])
}

pub fn properties(rom: &[u8], map: u8, tile: u8) -> [u8; 2] {
    let tileset = usize::from(rom[HEADER + 0x2CC0 + usize::from(map)]);
    let at = HEADER + 0x800 + 256 * tileset + 2 * usize::from(tile);
    [rom[at], rom[at + 1]]
}

/// The squares at which doors, and then staircases, arrive.
pub fn arrivals(rom: &[u8], map: u8) -> Vec<usize> {
    let entries = (0..30).map(|id| (0x2C00 + id, 32)).chain((0..64).map(|id| (0x2D00 + id, 64)));
    let entries =
        entries.map(|(at, len)| [0, 1, 2].map(|it| usize::from(rom[HEADER + at + it * len])));
    entries.filter(|it| it[2] == usize::from(map)).map(|[x, y, _]| 64 * y + x).collect()
}

pub fn around(at: usize) -> [usize; 4] {
    [at & !63 | (at + 1) & 63, at & !63 | (at + 63) & 63, (at + 64) % 4096, (at + 4032) % 4096]
}

/// Each staircase or exit that the first arrival leads to, and the shortest walk there.
pub fn walks(rom: &[u8], map: u8) -> Vec<([u8; 2], u32)> {
    let (tiles, start) = (tiles(rom, map), arrivals(rom, map)[0]);
    let (mut seen, mut waiting) = (vec![false; 4096], VecDeque::from([(start, 0)]));
    let mut walks = Vec::new();
    while let Some((at, steps)) = waiting.pop_front() {
        let tile @ [kind, _] = properties(rom, map, tiles[at]);
        if std::mem::replace(&mut seen[at], true) || kind & 0x1F == 1 || kind & 0x1E == 8 {
            continue;
        }
        if at == start || kind < 0x40 {
            waiting.extend(around(at).map(|next| (next, steps + 1)));
        } else if kind >= 0x80 && walks.iter().all(|&(known, _)| known != tile) {
            walks.push((tile, steps));
        }
    }
    walks.sort_unstable();
    walks
}

/// The most squares that a block of five by five cuts off from every door, doorstep, chest, teleport and person.
pub fn largest_empty_dead_end(rom: &[u8], map: u8) -> usize {
    let kinds = Vec::from_iter(tiles(rom, map).into_iter().map(|it| properties(rom, map, it)[0]));
    let flood = |mut waiting: Vec<usize>, is_blocked: &dyn Fn(usize) -> bool| {
        let (mut seen, mut found) = ([false; 4096], Vec::new());
        while let Some(at) = waiting.pop() {
            if kinds[at] & 0x1F != 1 && !std::mem::replace(&mut seen[at], true) && !is_blocked(at) {
                found.push(at);
                waiting.extend(around(at));
            }
        }
        found
    };
    let ground = flood(arrivals(rom, map), &|_| false);
    let people = rom[HEADER + 0x3400 + 48 * usize::from(map)..][..45].chunks(3);
    let people = people.filter(|it| it[0] != 0 && it[1] & 0x40 != 0);
    let mut things =
        Vec::from_iter(people.map(|it| 64 * usize::from(it[2]) + usize::from(it[1] & 63)));
    things.extend(
        ground.iter().filter(|&&at| kinds[at] >= 0x40 || matches!(kinds[at] & 0x1E, 2..=8)),
    );
    things.extend(arrivals(rom, map));
    let cut_off = |&middle: &usize| {
        let is_near = |at: usize, by| {
            (at % 64).abs_diff(middle % 64).max((at / 64).abs_diff(middle / 64)) <= by
        };
        if things.iter().any(|&at| is_near(at, 2)) {
            return 0;
        }
        let outside = ground.iter().filter(|&&at| !is_near(at, 2)).count();
        outside.saturating_sub(flood(things.clone(), &|at| is_near(at, 2)).len())
    };
    ground.iter().filter(|&at| at % 2 == 0 && at / 64 % 2 == 0).map(cut_off).max().unwrap_or(0)
}

/// The chests that a party can open without stepping on a trap.
pub fn unguarded_chests(rom: &[u8], map: u8) -> BTreeSet<u8> {
    let (tiles, mut waiting) = (tiles(rom, map), arrivals(rom, map));
    let (starts, mut seen, mut chests) = (waiting.clone(), [false; 4096], BTreeSet::new());
    while let Some(at) = waiting.pop() {
        let [kind, value] = properties(rom, map, tiles[at]);
        let stops = kind & 0x1F == 1 || kind >= 0x40 || (kind & 0x1E == 0x0A && value < 0x80);
        if kind & 0x1E == 8 {
            chests.insert(value);
        } else if !std::mem::replace(&mut seen[at], true) && (!stops || starts.contains(&at)) {
            waiting.extend(around(at));
        }
    }
    chests
}
