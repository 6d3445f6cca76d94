//! New floors as a spoiler shows them.

use std::collections::BTreeSet;

use super::{NewFloor, NewFloors, name, new_floors, store};
use crate::games::ff1::maps::{CHEST, SPECIAL};
use crate::games::ff1::rom::Rom;
use crate::games::ff1::terrain::floor_tile::{BACK, EXIT, STAIRS, TELEPORT};
use crate::games::ff1::terrain::{FLOOR_SIDE, Floor, MapObject};
use crate::games::ff1::{at, pictures, story};
use crate::games::{FloorPicture, Landmark};
use crate::model::{Square, Step};
use crate::plan::{Attachment, Detail, Listing, Plan};
use crate::random::fnv1a;

impl Attachment for NewFloors {
    fn key(&self) -> &'static str {
        "floors"
    }

    fn listings(&self) -> Vec<Listing> {
        let squares = |all: &[Square]| {
            Detail::List(all.iter().map(|Square { x, y }| format!("({x}, {y})")).collect())
        };
        let entry = |floor: &NewFloor| {
            let checksum = format!("{:016x}", fnv1a(floor.tiles.as_bytes()));
            let mut facts = vec![
                ("layout".to_owned(), Detail::Text(checksum)),
                ("arrivals".to_owned(), squares(&floor.arrivals)),
            ];
            facts.extend(
                (!floor.objects.is_empty()).then(|| ("objects".into(), squares(&floor.objects))),
            );
            (name(floor.map), facts)
        };
        vec![Listing { key: "floors", entries: self.0.iter().map(entry).collect() }]
    }
}

/// Where the object or the tile that the image has on `square` is now.
fn moved(rom: Rom, new: &NewFloor, square: Square) -> Option<Square> {
    let old = Floor::read(rom, new.map).ok()?;
    let object = MapObject::all(rom, new.map).iter().position(|it| it.square == square);
    if let Some(number) = object.filter(|_| old.at(Floor::index(square))[0] & SPECIAL != CHEST) {
        return new.objects.get(number).copied();
    }
    let tile = old.tiles[Floor::index(square)];
    new.unpacked().ok()?.iter().position(|&it| it == tile).map(Floor::square)
}

/// The solver knows only the image's floors.
pub fn on_new_floors(rom: Rom, plan: &Plan, mut steps: Vec<Step>) -> Vec<Step> {
    for step in &mut steps {
        let floor = new_floors(plan).iter().find(|it| step.place == Some(it.map.into()));
        step.square = floor.and_then(|it| moved(rom, it, step.square)).unwrap_or(step.square);
    }
    steps
}

pub fn floor_pictures(rom: Rom, plan: &Plan) -> Vec<FloorPicture> {
    new_floors(plan).iter().filter_map(|new| picture(rom, plan, new)).collect()
}

fn picture(rom: Rom, plan: &Plan, new: &NewFloor) -> Option<FloorPicture> {
    let floor = Floor { tiles: new.unpacked().ok()?, ..Floor::read(rom, new.map).ok()? };
    let finale = store::finale_stairs(plan);
    let byte = |at| finale.iter().find(|it| it.0 == at).map_or(rom.byte(at), |it| it.1);
    let landmark = |at: usize| {
        let [first, second] = floor.at(at);
        let words = match first & TELEPORT {
            STAIRS => format!("To {}", name(byte(at::STAIRS[2] + second.into()))),
            BACK => "Back".into(),
            EXIT => "Out".into(),
            _ if first & SPECIAL == CHEST => return Some(Landmark::Chest(second.into())),
            _ => return None,
        };
        Some(Landmark::Named(words))
    };
    let tiles = (0..floor.tiles.len()).filter_map(|at| Some((Floor::square(at), landmark(at)?)));
    let objects = MapObject::all(rom, new.map).into_iter().zip(&new.objects);
    let people = objects.filter_map(|(object, &square)| {
        let givers = story::GIVERS.map(|(id, name, ..)| (u16::from(id), name));
        let known = story::EVENTS.iter().chain(&givers).find(|it| it.0 == u16::from(object.id))?;
        Some((square, Landmark::Named(known.1.into())))
    });
    let arrivals = new.arrivals.iter().filter(|&&it| landmark(Floor::index(it)).is_none());
    let arrivals = arrivals.map(|&square| (square, Landmark::Named("Arrival".into())));
    let landmarks = tiles.chain(people).chain(arrivals).collect();
    let kinds = BTreeSet::from_iter(floor.tiles.iter().copied()).into_iter();
    let patterns = kinds.map(|tile| (tile, pictures::floor_tile(rom, new.map, tile))).collect();
    Some(FloorPicture {
        name: name(new.map),
        side: FLOOR_SIDE,
        tiles: floor.tiles,
        patterns,
        landmarks,
    })
}
