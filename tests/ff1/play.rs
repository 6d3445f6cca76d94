//! Getting about in a running game. Places are reached by pokes; what happens there is by pad.
//! Several test binaries share this file, and each uses a part.
#![allow(dead_code)]

use machines::ff1::{DEFAULT_PARTY, FinalFantasy, Outcome, decode, ram, screen_text, shows};
use machines::nes::{Fast, Nes, Pad};
use rgpatch::Run;

use crate::support::{patched_bytes, retail_ff1, run};

pub const TENT: u8 = 0x16;
pub const HEAL: u8 = 0x19;
const INDOOR_POSITION: u16 = 0x29;
const FACING: u16 = 0x33;
const ENTERING_SHOP: u16 = 0x50;
const SHOP: u16 = 0x51;
const JINGLE: u16 = 0x7D;
const TILE_PROPERTIES: u16 = 0x400;
const MAP_TILES: u16 = 0x7000;
/// The first overworld entrance's x, y and map, in bank 0.
const ENTRANCE: [u16; 3] = [0xAC00, 0xAC20, 0xAC40];

/// The retail ROM under `rules`.
pub fn patched(rules: &str) -> (Run, Vec<u8>) {
    let run = run(retail_ff1(), rules);
    let rom = patched_bytes(retail_ff1(), &run);
    (run, rom)
}

/// A new game with the default party, standing on the overworld.
pub fn started(rules: &str) -> (Run, Fast) {
    let (run, rom) = patched(rules);
    let mut nes = Fast::new(&rom);
    nes.new_game(DEFAULT_PARTY).unwrap();
    (run, nes)
}

/// Saves the screen when `RGPATCH_SCREENS` names a folder.
pub fn screenshot(nes: &mut impl Nes, name: &str) {
    if let Some(folder) = std::env::var_os("RGPATCH_SCREENS") {
        nes.picture()
            .save_png(std::path::Path::new(&folder).join(name).with_extension("png"))
            .unwrap();
    }
}

pub fn taps(nes: &mut impl Nes, pads: &[Pad]) {
    for &pad in pads {
        nes.tap(pad).unwrap();
        nes.wait(60).unwrap();
    }
}

/// From the overworld, by rerouting an entrance in this machine's copy of the ROM.
pub fn enter(nes: &mut Fast, map: u8, (x, y): (u8, u8)) {
    for (table, value) in ENTRANCE.into_iter().zip([x, y, map]) {
        nes.load(0, table, &[value]);
    }
    nes.poke(ram::TILE_ACTION + 1, 0x80);
    nes.wait(30).unwrap();
    nes.wait_for_map().unwrap();
    assert_eq!(nes.peek(ram::MAP), map);
}

/// Every square of the current map whose two property bytes pass `wanted`.
pub fn squares(nes: &Fast, wanted: impl Fn([u8; 2]) -> bool) -> Vec<(u8, u8)> {
    let properties =
        |square: u16| nes.peek_word(TILE_PROPERTIES + 2 * u16::from(nes.peek(MAP_TILES + square)));
    let found = (0..64 * 64).filter(|&square| wanted(properties(square).to_le_bytes()));
    found.map(|square| ((square % 64) as u8, (square / 64) as u8)).collect()
}

/// Stands just south of a square, facing it.
pub fn face(nes: &mut Fast, (x, y): (u8, u8)) {
    nes.poke_bytes(INDOOR_POSITION, &[x.wrapping_sub(7) % 64, y.wrapping_sub(6) % 64]);
    nes.poke(FACING, 8);
}

pub fn on_one_line<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// Presses A before a square, and gives what the dialogue box says.
pub fn talk_to(nes: &mut Fast, square: (u8, u8)) -> String {
    face(nes, square);
    taps(nes, &[Pad::A, Pad::NONE]);
    // The box is drawn on the name table that is off the screen, and shown by switching over.
    nes.step_until(2, |nes| nes.is_at(0x0F, 0xD6AE)).unwrap();
    let lines: Vec<_> = nes.tiles()[4..12].iter().map(|row| decode(&row[4..28])).collect();
    nes.tap(Pad::A).unwrap();
    nes.wait_until("the end of the jingle", 600, |nes| nes.peek(JINGLE) == 0).unwrap();
    nes.wait(60).unwrap();
    on_one_line(lines.iter().map(String::as_str))
}

pub fn open_shop(nes: &mut Fast, shop: u16) {
    nes.poke(SHOP, shop as u8);
    nes.poke(ENTERING_SHOP, 1);
    nes.wait(200).unwrap();
}

pub fn give(nes: &mut impl Nes, item: u8, count: u8) {
    nes.poke(ram::ITEMS + u16::from(item), count);
}

/// On the overworld, with no key item: pitches a tent, saves, and returns the battery file.
pub fn save_in_a_tent(nes: &mut Fast) -> Vec<u8> {
    give(nes, TENT, nes.item_count(TENT) + 1);
    taps(nes, &[Pad::START, Pad::A, Pad::A, Pad::A, Pad::A]);
    nes.battery()
}

/// Starts a battle and wins it against enemies poked down to 1 HP.
pub fn rout(nes: &mut Fast, formation: u8) {
    nes.force_battle(formation);
    nes.wait_for_commands().unwrap();
    for enemy in nes.enemies() {
        nes.set_enemy_hp(enemy.slot, 1);
    }
    assert_eq!(nes.fight_with(|turn| turn.attack()).unwrap().outcome, Outcome::Won);
}

/// Takes one step. Returns the battle that it rolled, which is called off.
pub fn step(nes: &mut Fast, direction: Pad) -> Option<u8> {
    nes.begin_step(direction).unwrap();
    let indoors = nes.peek(ram::MAP_FLAGS) & 1 == 1;
    let (flag, battle) =
        if indoors { (ram::TILE_ACTION, 0x20) } else { (ram::TILE_ACTION + 1, 0x40) };
    let rolled = nes.peek(flag) & battle != 0;
    if rolled {
        nes.poke(flag, 0);
    }
    nes.wait(19).unwrap();
    rolled.then(|| nes.peek(ram::FORMATION))
}

/// Paces left and right, and returns the battles rolled.
pub fn pace(nes: &mut Fast, steps: usize) -> Vec<u8> {
    (0..steps).filter_map(|count| step(nes, [Pad::LEFT, Pad::RIGHT][count % 2])).collect()
}

/// From the start to ground that rolls battles.
pub fn leave_the_gate(nes: &mut Fast) {
    for _ in 0..4 {
        step(nes, Pad::LEFT);
    }
}

/// From the overworld to two squares of a dungeon floor that roll battles.
pub fn enter_dungeon(nes: &mut Fast, map: u8) {
    let mut scout = nes.clone();
    enter(&mut scout, map, (0, 0));
    let ground = squares(&scout, |properties| properties == [0x0A, 0x80]);
    let start = ground.iter().find(|&&(x, y)| x > 0 && ground.contains(&(x - 1, y)));
    enter(nes, map, *start.unwrap());
}

/// The game takes gear out of the stats on entering each screen, and adds it again on leaving.
pub fn visit_the_equipment_screens(nes: &mut Fast) {
    taps(nes, &[Pad::START]);
    for row in [2, 3] {
        taps(nes, &[vec![Pad::DOWN; row], vec![Pad::A, Pad::NONE]].concat());
        assert!(shows(nes, "EQUIP"), "{}", screen_text(nes));
        taps(nes, &[Pad::B]);
    }
    taps(nes, &[Pad::B]);
    nes.wait_for_map().unwrap();
}
