//! Writes a changed route, and reads it back: who gives what, where the doors lead, and the
//! modifiers that shape a run. The code is in `patches/ff1/gifts/`.

mod doors;
mod givers;
mod hints;

use anyhow::Result;

use super::dialogue::{self, Dialogue};
use super::rom::Rom;
use super::terrain::Overworld;
use super::{at, code, dungeons, speeches, story, text};
use crate::games::link::{Blob, Linker};
use crate::model::{Square, Step, World};
use crate::output::Edits;
use crate::plan::Plan;
use crate::rules::{DEFAULT_MODE, Hook, Settings, Shuffle};

pub const BOTTLE: u8 = 0x0F;
pub const CANOE: u8 = 0x11;
// These four take the ids of the orbs, which are never found as items.
pub const BRIDGE: u8 = 0x12;
pub const SHIP: u8 = 0x13;
pub const CANAL: u8 = 0x14;
pub const SHARD: u8 = 0x15;
pub const NAMES: [(u8, &str); 4] =
    [(BRIDGE, "BRIDGE"), (SHIP, "SHIP"), (CANAL, "CANAL"), (SHARD, "SHARD")];

/// Where two staircases lead with `short-finale`, as staircase, map and square: from the black
/// orb to the LUTE's plate, and from under the plate to Chaos. All four ends are inside rooms.
pub const SHORT_FINALE: [(u8, u8, Square); 2] =
    [(0x01, 0x36, Square { x: 20, y: 20 }), (0x33, 0x3B, Square { x: 15, y: 20 })];

pub const WAY_AROUND: &str = "leave key-items and entrances out of --shuffle, and run without open-world, shard-hunt, short-finale and hints";

const ITEMS: &str = "ff1/gifts/items";
/// In the state of a new game: the title scene on the bridge has been shown.
const SCENE_SHOWN: u8 = 0x80;

/// How many shards open the last dungeon, in a shard hunt.
pub fn shards_needed(settings: &Settings) -> Option<u32> {
    settings.hooks.get(&Hook::ShardHunt).map(|value| value.apply(1))
}

pub fn add(
    rom: Rom,
    base: &World,
    plan: &Plan,
    route: &[Step],
    edits: &mut Edits,
    linker: &mut Linker,
) -> Result<()> {
    let Plan { world, settings, .. } = plan;
    if plan.rules.mode() != DEFAULT_MODE {
        return Ok(());
    }
    doors::write(rom, base, world, edits, linker)?;
    let Square { x, y } = world.vehicles[story::SHIP].start;
    rom.patch(edits, at::SHIP_START, &[x, y], "the ship")?;
    for (at, byte) in dungeons::store::finale_stairs(plan) {
        rom.patch(edits, at, &[byte], "short-finale")?;
    }
    if settings.has(Hook::OpenWorld) {
        rom.patch(edits, at::BRIDGE_IS_UP, &[1], "open-world")?;
    }

    let dialogue = Dialogue::read(rom)?;
    if givers::are_needed(base, plan) {
        add_items(rom, base, world, &dialogue, linker)?;
        givers::write(rom, plan, &dialogue, edits, linker)?;
    }
    if settings.shuffles(Shuffle::KeyItems) || settings.has(Hook::OpenWorld) {
        rom.patch(edits, at::BRIDGE_SCENE, &[SCENE_SHOWN], "the bridge's scene")?;
    }
    if settings.has(Hook::Hints) {
        hints::write(rom, plan, route, &dialogue, edits, linker)?;
    }
    let shards = shards_needed(settings);
    linker.define("shards_needed", shards.unwrap_or(u8::MAX.into()));
    if let Some(needed) = shards {
        add_shard_hunt(needed, &dialogue, edits, linker)?;
    }
    if settings.changes_route() {
        close_dead_ends(settings, &dialogue, edits, linker)?;
    }
    Ok(())
}

fn close_dead_ends(
    settings: &Settings,
    dialogue: &Dialogue,
    edits: &mut Edits,
    linker: &mut Linker,
) -> Result<()> {
    let is_short = settings.has(Hook::ShortFinale);
    let price = match shards_needed(settings) {
        Some(1) => "a SHARD".to_owned(),
        Some(count) => format!("{count} SHARDS"),
        None => "four lit ORBS".to_owned(),
    };
    let tools = if is_short { "\nand the LUTE" } else { ",\nthe LUTE and the KEY" };
    dialogue.replace(speeches::BLACK_ORB_ASKS, &format!("Bring {price}{tools}."), edits, linker)?;
    linker.define("needs_no_key", is_short);
    linker.add("ff1/gifts/dead_ends")
}

fn add_items(
    rom: Rom,
    base: &World,
    world: &World,
    dialogue: &Dialogue,
    linker: &mut Linker,
) -> Result<()> {
    let (start, len, retail) = at::SPARE_DIALOGUE;
    linker.add(ITEMS)?;
    code::reclaim(rom, linker, ITEMS, &[(start, len)], retail)?;
    for (item, name) in NAMES {
        let blob = Blob::new(format!("{}_name", name.to_lowercase())).in_space(dialogue::SPACE);
        // Whoever names the ship says where it is too, but a shop's list has no room for that.
        let is_told = item == SHIP && !givers::caravan_sells(world, SHIP);
        let more = if is_told { where_the_ship_waits(rom, base, world)? } else { String::new() };
        let blob = blob.bytes(text::encode(name)?).bytes(dialogue.pairs.encode(&more)?);
        linker.data(blob.bytes([text::END]));
    }
    Ok(())
}

fn where_the_ship_waits(rom: Rom, base: &World, world: &World) -> Result<String> {
    let door = doors::nearest(&Overworld::read(rom)?, world.vehicles[story::SHIP].start);
    let Some(door) = door.and_then(|door| world.entrances.get(door)) else {
        return Ok(String::new());
    };
    let words = speeches::SHIP_WAITS[usize::from(world.entrances != base.entrances)];
    Ok(words.replace('#', &door.name))
}

fn add_shard_hunt(
    needed: u32,
    dialogue: &Dialogue,
    edits: &mut Edits,
    linker: &mut Linker,
) -> Result<()> {
    let number = needed.to_string();
    let (line, words) = speeches::SHARDS_TAKEN;
    dialogue.replace(line, words, edits, linker)?;
    let label = Blob::new("shard_label").in_space(dialogue::SPACE).bytes(text::encode("SHARDS")?);
    let goal = label.bytes([text::END]).label("shard_goal").bytes([text::SLASH]);
    linker.data(goal.bytes(text::encode(&number)?).bytes([text::END]));
    linker.add("ff1/gifts/shard_hunt")
}

/// Fills in the gifts, the doors and the ship's square of a patched ROM.
pub fn read_back(original: Rom, patched: Rom, world: &mut World) -> Result<()> {
    let [x, y] = patched.read(at::SHIP_START)?;
    world.vehicles[story::SHIP].start = Square { x, y };
    givers::read_back(original, patched, world);
    doors::read_back(original, patched, world)
}
