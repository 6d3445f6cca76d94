//! The overworld's doors. A door leads elsewhere by naming another entrance in its tiles, so the
//! tables of where each entrance arrives stay as they are.

use anyhow::{Context, Result};

use crate::games::ff1::at;
use crate::games::ff1::maps::TILE_KINDS;
use crate::games::ff1::rom::Rom;
use crate::games::ff1::terrain::{ENTRANCE, Overworld, Properties, entrance_of};
use crate::games::link::Linker;
use crate::model::{EntranceId, Square, World};
use crate::output::Edits;

/// The entrances at the ends of Titan's Tunnel, in the order of their exits.
const TUNNEL: [EntranceId; 2] = [EntranceId(25), EntranceId(26)];

pub fn write(
    rom: Rom,
    base: &World,
    world: &World,
    edits: &mut Edits,
    linker: &mut Linker,
) -> Result<()> {
    if world.entrances == base.entrances {
        return Ok(());
    }
    let overworld = Overworld::read(rom)?;
    let doors = overworld.properties.map(entrance_of);
    let old_backdrops = rom.bytes(at::BACKDROPS, TILE_KINDS);
    let (mut tiles, mut backdrops) = (overworld.properties, old_backdrops.to_vec());
    for (tile, door) in doors.into_iter().enumerate() {
        let Some(entrance) = door.and_then(|door| world.entrances.get(door)) else { continue };
        let old_tile = doors.iter().position(|&door| door == Some(entrance.leads_to));
        let old_tile = old_tile.with_context(|| format!("{} leads nowhere", entrance.name))?;
        tiles[tile][1] = ENTRANCE | entrance.leads_to.0 as u8;
        // Battles indoors take their backdrop from the door's tile.
        backdrops[tile] = old_backdrops[old_tile];
    }
    rom.write(edits, at::OVERWORLD_TILES, &tiles, "entrances")?;
    rom.patch(edits, at::BACKDROPS, &backdrops, "entrances")?;

    for (exit, end) in TUNNEL.into_iter().enumerate() {
        let door = world.entrances.iter().find(|(_, entrance)| entrance.leads_to == end);
        // A hack may have no such door.
        let Some(square) = door.and_then(|(door, _)| overworld.door(door)) else { continue };
        for (table, value) in at::EXITS.into_iter().zip([square.x, square.y]) {
            rom.patch(edits, table + exit, &[value], "exits")?;
        }
    }
    linker.add("ff1/exits")
}

/// The closest door within a screen or two of `square`.
pub fn nearest(overworld: &Overworld, square: Square) -> Option<EntranceId> {
    const REACH: i8 = 24;
    let offsets = (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| (x, y)));
    let doors = offsets.filter_map(|(x, y)| {
        let there =
            Square { x: square.x.wrapping_add_signed(x), y: square.y.wrapping_add_signed(y) };
        Some((x.abs() + y.abs(), overworld.entrance(Overworld::index(there))?))
    });
    doors.min().map(|(_, door)| door)
}

pub fn read_back(original: Rom, patched: Rom, world: &mut World) -> Result<()> {
    let doors = |rom: Rom| {
        rom.read::<[Properties; TILE_KINDS]>(at::OVERWORLD_TILES).map(|it| it.map(entrance_of))
    };
    for (was, is) in doors(original)?.into_iter().zip(doors(patched)?) {
        if let Some((door, leads_to)) = was.zip(is)
            && world.entrances.get(door).is_some()
        {
            world.entrances[door].leads_to = leads_to;
        }
    }
    Ok(())
}
