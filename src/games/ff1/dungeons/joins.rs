//! Which tiles may meet, as the image's own floors show it.

use std::array::from_fn;

use super::manners::{BEYOND, FRONT, ROOM_WALLS, SIDES};
use crate::games::ff1::maps::{DOOR, LOCKED_DOOR, SPECIAL, TILE_KINDS};
use crate::games::ff1::terrain::floor_tile::{BLOCKS, CLOSES_ROOM};
use crate::games::ff1::terrain::{FLOOR_SIDE, Floor};

/// Tiles that look alike at their edges. Each tile of a built wall is a role of its own, under its
/// number, which is the same in every tileset.
#[derive(Clone, Copy)]
enum Role {
    Door = 0x40,
    Doorstep,
    Rock,
    Void,
    Indoors,
    Ground,
}

/// By tile.
pub struct Roles([u8; TILE_KINDS]);

impl Roles {
    pub fn new(floor: &Floor, is_indoors: impl Fn(u8) -> bool) -> Self {
        Self(from_fn(|tile| {
            let ([first, _], tile) = (floor.properties[tile], tile as u8);
            let is_built =
                ROOM_WALLS.contains(&tile) || tile == FRONT || SIDES.as_flattened().contains(&tile);
            let role = match first & SPECIAL {
                DOOR | LOCKED_DOOR => Role::Door,
                CLOSES_ROOM => Role::Doorstep,
                _ if first == BLOCKS && is_built => return tile,
                _ if first == BLOCKS && BEYOND.contains(&tile) => Role::Rock,
                _ if first == 0 && BEYOND.contains(&tile) => Role::Void,
                _ if is_indoors(tile) => Role::Indoors,
                _ => Role::Ground,
            };
            role as u8
        }))
    }

    /// Calls `meet` with each two tiles that differ: across (0) or down (1), and their roles.
    fn meetings(&self, tiles: &[u8], mut meet: impl FnMut(usize, usize, u8)) {
        let role = |tile: u8| self.0[usize::from(tile)];
        for (way, step) in [1, FLOOR_SIDE].into_iter().enumerate() {
            let pairs = tiles.chunks(FLOOR_SIDE).zip(tiles[step..].chunks(FLOOR_SIDE));
            for (row, next) in pairs.filter(|(row, next)| row != next) {
                let pairs = row.iter().zip(next).filter(|(a, b)| a != b);
                pairs.for_each(|(&a, &b)| meet(way, role(a).into(), role(b)));
            }
        }
    }
}

/// By direction and role, a bit for each role that may follow.
pub struct Joins([[u128; TILE_KINDS]; 2]);

impl Joins {
    /// Before anything is learnt, a role only meets itself.
    pub fn new() -> Self {
        Self([from_fn(|role| 1 << role); 2])
    }

    pub fn learn(&mut self, roles: &Roles, tiles: &[u8]) {
        roles.meetings(tiles, |way, first, second| self.0[way][first] |= 1 << second);
    }

    pub fn allow(&self, roles: &Roles, tiles: &[u8]) -> bool {
        let mut are_known = true;
        roles.meetings(tiles, |way, first, second| {
            are_known &= self.0[way][first] >> second & 1 == 1
        });
        are_known
    }
}
