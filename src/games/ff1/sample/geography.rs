//! The sample's overworld and floors. Their shapes are invented, and their gates are the game's.

use anyhow::Result;

use super::builder::{FIRST_DUNGEON, Sample, TOWNS, rank_of_map};
use crate::games::ff1::maps::*;
use crate::games::ff1::rom::Address;
use crate::games::ff1::terrain::floor_tile::*;
use crate::games::ff1::terrain::overworld_tile as outside;
use crate::games::ff1::terrain::{ENTRANCE, Floor, MapObject, Overworld, Properties, pack};
use crate::games::ff1::{at, gifts, places, story};
use crate::model::Square;

const fn square(x: u8, y: u8) -> Square {
    Square { x, y }
}

/// By entrance: its square, and its floors in order.
const DOORS: [(Square, &[u8]); 30] = [
    // An island in the north-west that only the airship reaches has the doors with y = 5.
    (square(4, 5), &[16]),
    // The first land lies between the straits at y = 151 and y = 201.
    (square(140, 165), &[0]),
    // The bridge leads north from there.
    (square(208, 145), &[1]),
    // Then come a land with a dock, and in it an island behind the canal at y = 70.
    (square(140, 90), &[2]),
    (square(30, 70), &[3]),
    (square(34, 70), &[4]),
    (square(6, 5), &[5]),
    (square(8, 5), &[6, 46, 45, 44, 43, 42]),
    (square(10, 5), &[7]),
    (square(140, 160), &[8, 24]),
    (square(144, 88), &[9]),
    (square(110, 60), &[10]),
    // The lands at the top and the bottom have no dock, and take the canoe.
    (square(120, 20), &[11, 25, 26]),
    (square(110, 158), &[12, 52, 53, 54, 55, 56, 57, 58, 59]),
    (square(38, 70), &[13, 29, 30, 31, 32]),
    (square(160, 220), &[14, 33, 34, 35, 36]),
    (square(180, 230), &[15, 37, 38]),
    (square(12, 5), &[16]),
    (square(14, 5), &[17, 39]),
    (square(16, 5), &[18]),
    (square(80, 50), &[19]),
    (square(165, 115), &[20]),
    // An island that the tunnel leads to.
    (square(6, 13), &[21]),
    (square(100, 85), &[22, 27, 28]),
    (square(18, 5), &[23, 40, 41, 47, 48, 49, 50, 51]),
    (square(42, 70), &[TUNNEL]),
    (square(10, 13), &[TUNNEL]),
    (square(20, 5), &[16]),
    (square(22, 5), &[16]),
    (square(24, 5), &[16]),
];
const CHIME_DOOR: u8 = 24;
const CARDIA: u8 = 16;
const TUNNEL: u8 = 60;

/// A floor is one corridor in this row, with the way back at its west end.
const CORRIDOR: u8 = 20;
const EAST_END: u8 = 24;
/// Map and object. Those that stand on the stairs come last.
#[rustfmt::skip]
const OBJECTS: [(u8, u8); 15] = [
    (12, 0x02), (12, 0x03), (9, 0x05), (3, 0x0B), (30, 0x0C), (TUNNEL, 0x14), (39, 0x0E),
    (32, 0x1B), (36, 0x1C), (42, 0x1D), (51, 0x1E),
    (6, 0x10), (30, 0x16), (54, 0x17), (12, story::BLACK_ORB),
];
const ON_STAIRS: usize = 4;
/// Map, and the special of a tile across its corridor.
const GATES: [(u8, u8); 4] =
    [(19, LOCKED_DOOR), (25, NEEDS_CROWN), (47, NEEDS_CUBE), (55, LOCKED_DOOR)];
/// The last floors of the earth, fire, water and air dungeons.
const ALTARS: [u8; 4] = [32, 36, 42, 51];

/// The staircase down to `map`. Two have the numbers that the short finale changes.
fn stairs_to(map: u8) -> u8 {
    let [(to_finale, ..), (under_plate, ..)] = gifts::SHORT_FINALE;
    match map {
        52 => to_finale,
        55 => under_plate,
        _ if map == under_plate => 55,
        _ => map,
    }
}

impl Sample {
    /// Land in every domain but the corners', with sea and a river in most rows.
    pub fn overworld(&mut self) -> Result<()> {
        use outside::*;
        let ground = NO_CANOE | NO_SHIP;
        let mut tiles: Vec<Properties> = vec![
            [NO_WALKING | NO_CANOE | NO_LANDING, FIGHT | SEA_WATER],
            [ground, FIGHT],
            [NO_WALKING | NO_SHIP | NO_LANDING, FIGHT | 1],
            [ground, 0],
            [ground | NO_LANDING | DOCK, 0],
            [ground | CARAVAN, 0],
            [ground | NO_LANDING | DESERT, 0],
        ];
        let [sea, land, river, island, dock, caravan, desert] = [0, 1, 2, 3, 4, 5, 6];
        let mut map = vec![sea; OVERWORLD_SIDE * OVERWORLD_SIDE];
        let mut paint = |tile: u8, Square { x, y }: Square, width: usize, height: u8| {
            for y in y..=y + (height - 1) {
                map[Overworld::index(square(x, y))..][..width].fill(tile);
            }
        };
        for y in (0..=u8::MAX).filter(|y| [40, 101, 151, 201].iter().all(|it| y.abs_diff(*it) > 1))
        {
            let shore = if (32..224).contains(&y) { 8 } else { 40 };
            paint(river, square(shore, y), 1, 1);
            paint(land, square(shore + 1, y), 255 - 2 * usize::from(shore), 1);
        }
        paint(land, square(152, 150), 1, 2);
        paint(sea, square(24, 68), 24, 5);
        paint(sea, square(0, 70), 24, 1);
        paint(land, square(26, 69), 20, 3);
        paint(island, square(2, 4), 28, 3);
        paint(island, square(4, 12), 9, 3);
        paint(caravan, square(27, 5), 1, 1);
        paint(desert, square(198, 234), 5, 3);
        for pier in [square(140, 153), square(210, 149), square(140, 99), square(26, 70)] {
            paint(dock, pier, 1, 1);
        }
        for (id, (at, _)) in (0..).zip(DOORS) {
            paint(tiles.len() as u8, at, 1, 1);
            let special = if id == CHIME_DOOR { NEEDS_CHIME } else { 0 };
            tiles.push([ground | NO_LANDING | special, ENTRANCE | id]);
        }
        self.put(at::OVERWORLD_TILES, &tiles)?;
        self.put_bytes(at::SHIP_START, &[210, 150]);
        self.put_bytes(at::AIRSHIP_START, &[200, 235]);
        self.put_bytes(at::BRIDGE, &[152, 152]);
        self.put_bytes(at::CANAL, &[16, 70]);
        // Blue, green, light blue, and sand for the rest.
        self.put_bytes(
            at::OVERWORLD_PALETTE,
            &[[0x12; 4], [0x1A; 4], [0x21; 4], [0x37; 4]].concat(),
        );
        self.put_bytes(at::OVERWORLD_ATTRIBUTES, &Vec::from_iter((0..128).map(|it| it.min(3))));
        let rows = map.chunks(OVERWORLD_SIDE).map(pack);
        self.put_lists(at::OVERWORLD_ROWS, at::OVERWORLD_ROWS + 2 * OVERWORLD_SIDE, rows)
    }

    /// Towns with a door to each kind of shop; dungeons with chests, and some with a trap.
    pub fn maps(&mut self) -> Result<()> {
        let mut tilesets = vec![vec![[BLOCKS, 0]]; 8];
        let mut packed = Vec::new();
        let first_map = 2 * places::MAPS.len();
        for id in 0..places::MAPS.len() as u8 {
            let (tileset, mut map) = (&mut tilesets[usize::from(id % 8)], vec![0; MAP_AREA]);
            for (at, tile) in floor(id) {
                let known = tileset.iter().position(|&known| known == tile);
                map[Floor::index(at)] = known.unwrap_or(tileset.len()) as u8;
                tileset.extend(known.is_none().then_some(tile));
            }
            self.put(at::MAP_TILESETS + id.into(), &(id % 8))?;
            self.put(at::MAP_POINTERS + 2 * usize::from(id), &((first_map + packed.len()) as u16))?;
            packed.extend(pack(&map));
            self.objects(id);
        }
        self.put_bytes(at::MAP_POINTERS + first_map, &packed);
        for (index, tileset) in tilesets.iter().enumerate() {
            self.put(at::MAP_TILES + index * 2 * TILE_KINDS, tileset)?;
        }
        self.teleports();
        Ok(())
    }

    fn objects(&mut self, map: u8) {
        let (in_corridor, on_stairs) = OBJECTS.split_at(OBJECTS.len() - ON_STAIRS);
        let givers = story::GIVERS.map(|(object, _, map, _)| (map, object));
        let chaos = (*story::FINALE.end(), story::CHAOS);
        let all = in_corridor.iter().chain(&givers).chain([&chaos]);
        let standing =
            (4..).step_by(2).zip(all.filter(|it| it.0 == map)).map(|(x, &(_, object))| {
                let is_in_the_way = story::BLOCKERS.iter().any(|it| it.0 == object);
                (object, square(x, CORRIDOR + u8::from(!is_in_the_way)))
            });
        let last =
            on_stairs.iter().filter(|it| it.0 == map).map(|it| (it.1, square(EAST_END, CORRIDOR)));
        for (index, (object, Square { x, y })) in standing.chain(last).enumerate() {
            let entry = at::MAP_OBJECTS + MapObject::LIST_LEN * usize::from(map) + 3 * index;
            self.put_bytes(entry, &[object, x | MapObject::STANDS, y]);
            self.put_bytes(at::OBJECT_FLAGS + object.into(), &[1]);
        }
    }

    fn teleports(&mut self) {
        let mut set = |tables: [Address; 3], id: u8, values: [u8; 3]| {
            for (table, value) in tables.into_iter().zip(values) {
                self.put_bytes(table + id.into(), &[value]);
            }
        };
        for (id, (_, floors)) in (0..).zip(DOORS) {
            let x = if id == story::EXIT_DOORS[1] { EAST_END } else { 0 };
            let y = if floors[0] == CARDIA { cardia_row(id) } else { CORRIDOR };
            set(at::ENTRANCES, id, [x, y, floors[0]]);
            floors[1..].iter().for_each(|&map| set(at::STAIRS, stairs_to(map), [0, CORRIDOR, map]));
        }
        set(at::STAIRS, story::RESCUED.1, [1, CORRIDOR, 24]);
    }
}

/// Each of Cardia's doors leads to a cave of its own, and the first to the corridor.
fn cardia_row(door: u8) -> u8 {
    if door == 0 { CORRIDOR } else { 2 * door }
}

/// All of a floor that is not wall. A later entry replaces an earlier one.
fn floor(id: u8) -> Vec<(Square, Properties)> {
    let mut alcoves = Vec::new();
    if id < TOWNS {
        alcoves.extend((0..7).map(|kind| [DOOR, 10 * kind + id + 1]));
    } else if id >= FIRST_DUNGEON {
        alcoves.push([BATTLE, RANDOM_BATTLE]);
        alcoves.extend((1..=4).map(|number| [CHEST, 4 * (id - FIRST_DUNGEON) + number]));
        alcoves.extend(id.is_multiple_of(3).then_some([BATTLE, rank_of_map(id)]));
        let story = places::STORY_FIGHTS.iter().filter(|(formation, map, _)| {
            *map == id && *formation < 0x77 && *formation != places::WARMECH
        });
        alcoves.extend(story.map(|(formation, ..)| [BATTLE, *formation]));
    }
    let mut corridor = vec![[0, 0]; usize::from(EAST_END) + 1];
    let (first, last) = (0, usize::from(EAST_END));
    corridor[first] = [BACK, 0];
    GATES.iter().filter(|it| it.0 == id).for_each(|it| corridor[2] = [it.1, 0]);
    let mut pairs = DOORS.iter().flat_map(|(_, floors)| floors.windows(2));
    if let Some(&[_, next]) = pairs.find(|pair| pair[0] == id) {
        corridor[last] = [STAIRS, stairs_to(next)];
    }
    for (orb, _) in (0..).zip(ALTARS).filter(|&(_, map)| map == id) {
        (corridor[last - 1], corridor[last]) = ([EARTH_ALTAR + 2 * orb, 0], [EXIT, 5 + orb]);
    }
    if id == TUNNEL {
        (corridor[first], corridor[last]) = ([EXIT, 0], [EXIT, 1]);
    }
    let row = |x: u8, y: u8, tiles: Vec<Properties>| (x..).map(move |x| square(x, y)).zip(tiles);
    let caves =
        (0..).zip(DOORS).filter(|(door, it)| id == CARDIA && it.1 == [CARDIA] && *door != 0);
    let caves = caves.flat_map(|(door, _)| row(0, cardia_row(door), vec![[BACK, 0], [0, 0]]));
    row(0, CORRIDOR, corridor).chain(row(10, CORRIDOR - 1, alcoves)).chain(caves).collect()
}
