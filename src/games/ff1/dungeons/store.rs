//! Where the ROM keeps floors, arrivals and objects. New ones go into a copy of it first, and the
//! checker judges what that copy holds.

use anyhow::{Context, Result, ensure};
use data_encoding::HEXLOWER_PERMISSIVE;

use super::{NewFloor, NewFloors, manners, name, new_floors};
use crate::games::ff1::checks::floors::Map;
use crate::games::ff1::maps::{END_OF_TILES, MAP_AREA, REPEATED};
use crate::games::ff1::rom::{Address, Rom};
use crate::games::ff1::terrain::{FLOOR_SIDE, Floor, MapObject, pack, unpack_into};
use crate::games::ff1::{at, free_space, gifts, places, story};
use crate::model::Square;
use crate::output::Edits;
use crate::plan::Plan;
use crate::rules::Hook;
use crate::safety::{Breach, Unsafe};

const STAIRCASES: usize = 64;
const OWNER: &str = "dungeons";

/// Where the x, the y and the map of each arrival on `map` are kept.
fn arrival_entries(rom: Rom, map: u8) -> impl Iterator<Item = [Address; 3]> {
    let tables = [(at::ENTRANCES, story::ENTRANCES.len()), (at::STAIRS, STAIRCASES)];
    let entries =
        tables.into_iter().flat_map(|(table, len)| (0..len).map(move |id| table.map(|it| it + id)));
    entries.filter(move |entry| rom.byte(entry[2]) == map)
}

fn square_at(rom: Rom, [x, y, _]: [Address; 3]) -> Square {
    Square { x: rom.byte(x), y: rom.byte(y) }
}

/// Where the short finale arrives on the image's `map`, if it does.
fn landing(map: u8) -> Option<Square> {
    gifts::SHORT_FINALE.iter().find(|it| it.1 == map).map(|it| it.2)
}

/// Where the x and the y of each object of `map` are kept.
fn object_entries(rom: Rom, map: u8) -> Vec<[Address; 2]> {
    let list = at::MAP_OBJECTS + MapObject::LIST_LEN * usize::from(map);
    let entries = (0..MapObject::LIST_LEN - 3).step_by(3).map(|start| list + start);
    entries.filter(|&entry| rom.byte(entry) != 0).map(|entry| [entry + 1, entry + 2]).collect()
}

pub(super) fn arrivals(rom: Rom, map: u8) -> Vec<Square> {
    arrival_entries(rom, map).map(|entry| square_at(rom, entry)).chain(landing(map)).collect()
}

/// The bytes that lead the short finale's staircases to the floors of `plan`, if it has that rule.
pub fn finale_stairs(plan: &Plan) -> Vec<(Address, u8)> {
    let all = gifts::SHORT_FINALE.into_iter().filter(|_| plan.settings.has(Hook::ShortFinale));
    let bytes = all.flat_map(|(stairs, map, square)| {
        let new = new_floors(plan).iter().find(|floor| floor.map == map);
        let Square { x, y } = *new.and_then(|floor| floor.arrivals.last()).unwrap_or(&square);
        at::STAIRS.map(|table| table + stairs.into()).into_iter().zip([x, y, map])
    });
    bytes.collect()
}

/// A floor's offset from the table of pointers, and its bytes.
pub(super) fn packed(rom: Rom<'_>, map: u8) -> Result<(usize, &[u8])> {
    let start = usize::from(rom.read::<u16>(at::MAP_POINTERS + 2 * usize::from(map))?);
    let (bytes, mut len) = (&rom.from(at::MAP_POINTERS)[start..], 0);
    loop {
        match *bytes.get(len).with_context(|| format!("map {map} does not end"))? {
            END_OF_TILES => return Ok((start, &bytes[..=len])),
            tile => len += 1 + usize::from(tile >= REPEATED),
        }
    }
}

/// Zeros between the last map and the space for code. The retail ROM has none.
pub(super) fn spare_bytes(rom: Rom) -> Result<usize> {
    let mut end = 0;
    for map in 0..places::MAPS.len() as u8 {
        end = packed(rom, map).map(|(start, bytes)| end.max(start + bytes.len()))?;
    }
    let rest = rom.0.get(at::MAP_POINTERS.offset() + end..free_space::MAIN.0.offset());
    Ok(rest.filter(|rest| rest.iter().all(|&byte| byte == 0)).map_or(0, <[u8]>::len))
}

impl NewFloor {
    pub(super) fn unpacked(&self) -> Result<Vec<u8>> {
        let packed = HEXLOWER_PERMISSIVE.decode(self.tiles.as_bytes()).unwrap_or_default();
        let mut tiles = vec![0; MAP_AREA];
        ensure!(
            unpack_into(&mut tiles, &packed),
            "floors: the tiles of {} do not unpack to 64 rows of 64; undo the edit",
            name(self.map)
        );
        Ok(tiles)
    }
}

/// Packs the maps from the first new floor to the last again, in the bytes that they had.
fn store_tiles(rom: Rom, floors: &[NewFloor], copy: &mut [u8], edits: &mut Edits) -> Result<()> {
    let maps = (0..places::MAPS.len() as u8).map(|map| Ok((packed(rom, map)?, map)));
    let mut maps = maps.collect::<Result<Vec<_>>>()?;
    maps.sort_by_key(|&((start, _), _)| start);
    let new = |map: u8| floors.iter().find(|floor| floor.map == map);
    let starts = maps.iter().filter(|it| new(it.1).is_some()).map(|&((start, _), _)| start);
    let Some((first, last)) = starts.clone().min().zip(starts.max()) else { return Ok(()) };
    // To make use of spare bytes, every later map has to move.
    let spare = spare_bytes(rom)?;
    let last = if spare == 0 { last } else { usize::MAX };
    let (mut bytes, mut end) = (Vec::new(), first);
    for &((start, old), map) in maps.iter().filter(|it| (first..=last).contains(&it.0.0)) {
        ensure!(start == end, "this hack has moved its maps; leave out --dungeons");
        end += old.len();
        let pointer = at::MAP_POINTERS + 2 * usize::from(map);
        let offset = ((first + bytes.len()) as u16).to_le_bytes();
        copy[pointer.offset()..][..2].copy_from_slice(&offset);
        match new(map) {
            Some(floor) => bytes.extend(pack(&floor.unpacked()?)),
            None => bytes.extend(old),
        }
    }
    ensure!(
        first + bytes.len() <= end + spare,
        "floors: they take {} bytes more than the ROM has for them; undo some of the edits",
        first + bytes.len() - end - spare
    );
    let table = at::MAP_POINTERS.offset();
    copy[table + first..][..bytes.len()].copy_from_slice(&bytes);
    rom.patch(edits, at::MAP_POINTERS, &copy[table..][..2 * maps.len()], OWNER)?;
    edits.write((table + first) as u64, &bytes, OWNER)
}

/// Floods the dungeons of `patched`, from the bytes that the game reads, beside the original's.
pub fn check(original: Rom, patched: Rom) -> Result<()> {
    let mut breaches = Vec::new();
    for &(map, _) in manners::GENERATED {
        // A staircase that has been led here stands in for the short finale's.
        let was = |entry: [Address; 3]| match landing(map) {
            Some(square) if original.byte(entry[2]) != map => square,
            _ => square_at(original, entry),
        };
        let entries = arrival_entries(patched, map);
        let (now, then) = entries.map(|entry| (square_at(patched, entry), was(entry))).unzip();
        let old = Map::new(Floor::read(original, map)?, MapObject::all(original, map), then);
        // Other rules change which battle a trap starts, and not where it lies.
        let floor = Floor { properties: old.floor.properties, ..Floor::read(patched, map)? };
        let new = Map::new(floor, MapObject::all(patched, map), now);
        if let Some((rule, fault)) = new.fault(&old) {
            let message = format!("{}: {fault}", name(map));
            breaches.push(Breach { rule, section: "floors", id: map.into(), message });
        }
    }
    if breaches.is_empty() { Ok(()) } else { Err(Unsafe(breaches).into()) }
}

pub fn write(rom: Rom, plan: &Plan, edits: &mut Edits) -> Result<()> {
    let Some(NewFloors(floors)) = plan.attachments.get() else { return Ok(()) };
    ensure!(plan.settings.dungeons, "floors: only a story with --dungeons can have them");
    let finale = finale_stairs(plan);
    let mut copy = rom.0.to_vec();
    for (number, NewFloor { map, arrivals, objects, .. }) in floors.iter().enumerate() {
        ensure!(
            manners::GENERATED.iter().any(|it| it.0 == *map)
                && floors[..number].iter().all(|it| it.map != *map),
            "floors: {} is listed twice, or is not one that can be drawn anew",
            name(*map)
        );
        let arrivals_at = arrival_entries(rom, *map).map(|[x, y, _]| [x, y]).collect();
        for (what, squares, entries, more) in [
            ("arrivals", arrivals, arrivals_at, usize::from(landing(*map).is_some())),
            ("objects", objects, object_entries(rom, *map), 0),
        ] {
            let is_on_floor = |it: &Square| usize::from(it.x.max(it.y)) < FLOOR_SIDE;
            ensure!(
                squares.len() == entries.len() + more && squares.iter().all(is_on_floor),
                "floors: {} needs {} {what}, each with an x and a y below {FLOOR_SIDE}",
                name(*map),
                entries.len() + more
            );
            for (&Square { x, y }, entry) in squares.iter().zip(entries) {
                for (at, value) in entry.into_iter().zip([x, y]) {
                    // An object's x has flags above it.
                    let byte = rom.byte(at) & !(FLOOR_SIDE as u8 - 1) | value;
                    copy[at.offset()] = byte;
                    if finale.iter().all(|it| it.0 != at) {
                        rom.patch(edits, at, &[byte], OWNER)?;
                    }
                }
            }
        }
    }
    finale.iter().for_each(|&(at, byte)| copy[at.offset()] = byte);
    store_tiles(rom, floors, &mut copy, edits)?;
    check(rom, Rom(&copy))
}
