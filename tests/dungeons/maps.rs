//! Maps read straight from a ROM's bytes.

use std::collections::VecDeque;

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
