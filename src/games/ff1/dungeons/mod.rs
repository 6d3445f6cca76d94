//! `--dungeons`: new floors that play the same part in the story as the image's.

mod cut;
mod joins;
mod layout;
#[path = "../../../../tables/ff1/manners.rs"]
mod manners;
mod paint;
mod pieces;
mod rooms;
mod shapes;
pub mod show;
mod squares;
pub mod store;
mod survey;

use std::cmp::Reverse;

use anyhow::Result;
use data_encoding::HEXLOWER;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::joins::{Joins, Roles};
use self::pieces::Pieces;
use super::rom::Rom;
use super::terrain::{Floor, MapObject};
use super::{pictures, places};
use crate::model::{Square, World};
use crate::passes::{Context, Pass};
use crate::plan::{Note, NoteKind, Plan};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct NewFloors(Vec<NewFloor>);

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewFloor {
    map: u8,
    /// In hexadecimal, packed as the game stores a map.
    tiles: String,
    /// Where each door and then each staircase that leads here arrives, in the order of their ids.
    /// On two floors, the last is where the short finale would arrive.
    arrivals: Vec<Square>,
    /// Where each object of the map's list starts.
    objects: Vec<Square>,
}

fn new_floors(plan: &Plan) -> &[NewFloor] {
    plan.attachments.get().map_or(&[], |NewFloors(floors)| floors)
}

fn name(map: u8) -> String {
    let known = places::MAPS.get(usize::from(map));
    known
        .map_or(format!("map {map}"), |(place, floor)| format!("{place} {floor}").trim_end().into())
}

fn kept(kind: NoteKind, map: u8, reason: &str) -> Note {
    Note::new(kind, name(map), format!("--dungeons leaves this floor, as {reason}"))
}

struct Source {
    map: u8,
    /// What the floor takes in the image.
    bytes: usize,
    pieces: Pieces,
    roles: Roles,
}

struct Dungeons {
    /// The largest first, as they leave the most bytes to the others.
    sources: Vec<Source>,
    joins: Joins,
    spare_bytes: usize,
    notes: Vec<Note>,
}

pub fn pass(rom: Rom) -> Result<Box<dyn Pass>> {
    let (mut sources, mut joins, mut notes) = (Vec::new(), Joins::new(), Vec::new());
    for &(map, manner) in manners::GENERATED {
        let floor = Floor::read(rom, map)?;
        let roles = Roles::new(&floor, |tile| pictures::is_indoor_tile(rom, map, tile));
        joins.learn(&roles, &floor.tiles);
        match cut::cut(&floor, MapObject::all(rom, map), &store::arrivals(rom, map), manner) {
            Some(pieces) => {
                let bytes = store::packed(rom, map)?.1.len();
                sources.push(Source { map, bytes, pieces, roles })
            }
            None => notes.push(kept(
                NoteKind::Skipped,
                map,
                "this image's does not come apart into rooms and open ground",
            )),
        }
    }
    sources.sort_by_key(|source| Reverse(source.bytes));
    Ok(Box::new(Dungeons { sources, joins, spare_bytes: store::spare_bytes(rom)?, notes }))
}

impl Pass for Dungeons {
    fn run(&self, _: &mut World, context: &mut Context<'_>) -> Result<()> {
        context.notes.extend_from_slice(&self.notes);
        let (mut floors, mut saved) = (Vec::new(), self.spare_bytes);
        for &Source { map, bytes, ref pieces, ref roles } in &self.sources {
            let key = context.key.named("dungeons").at(map);
            let joins = |tiles: &[u8]| self.joins.allow(roles, tiles);
            let Some(new) = paint::floor(pieces, key, (bytes, saved), joins) else {
                context.notes.push(kept(NoteKind::Refitted, map, "no new one fitted its space"));
                continue;
            };
            saved = saved + bytes - new.packed.len();
            let tiles = HEXLOWER.encode(&new.packed);
            floors.push(NewFloor { map, tiles, arrivals: new.arrivals, objects: new.objects });
        }
        floors.sort_by_key(|floor| manners::GENERATED.iter().position(|it| it.0 == floor.map));
        context.attachments.insert(NewFloors(floors));
        Ok(())
    }
}
