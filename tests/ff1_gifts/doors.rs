//! Shuffled doors, and every way back out of them.

use machines::ff1::{FinalFantasy, ram};
use machines::nes::{Fast, Nes, Pad};
use rgpatch::Run;

use crate::party::*;
use crate::play::{face, give, patched, squares, started, taps};

const ENTRANCES: &str = "shuffle = ['entrances', 'key-items']";
const CHIME: u8 = 0x0C;
const CANOE: u16 = 0x6012;
const STAIRS: u8 = 0x80;
const GO_BACK: u8 = 0x40;
const TUNNEL: [u8; 2] = [25, 26];
/// Each entrance behind which there is an exit tile, and that tile's floor.
const EXITS: [(u8, u8); 7] =
    [(7, 0x2A), (9, 0x08), (12, 0x0B), (14, 0x20), (15, 0x24), (16, 0x0F), (24, 0x33)];

/// Every square of the overworld whose two property bytes pass `wanted`.
pub fn squares_of(nes: &Fast, wanted: impl Fn([u8; 2]) -> bool) -> Vec<(u8, u8)> {
    let mut found = Vec::new();
    for y in 0..=255 {
        let word = |bank, at: u16| [nes.rom(bank, at), nes.rom(bank, at + 1)];
        let (mut at, mut x) = (u16::from_le_bytes(word(1, 0x8000 + 2 * u16::from(y))), 0);
        while x < 256 {
            let [tile, count] = word(1, at);
            let count = if tile < 0x80 { 1 } else { u16::from(count.wrapping_sub(1)) + 1 };
            if wanted(word(0, 0x8000 + 2 * u16::from(tile & 0x7F))) {
                found.extend((x..x + count).map(|x| (x as u8, y)));
            }
            (at, x) = (at + 1 + u16::from(tile >> 7), x + count);
        }
    }
    found
}

struct World {
    run: Run,
    outside: Fast,
    retail: Fast,
    /// Squares that a party can walk or paddle on, other than doors.
    open: Vec<(u8, u8)>,
}

impl World {
    fn new(rules: &str) -> Self {
        let (run, mut outside) = started(&format!("{ENTRANCES}; {rules}"));
        give(&mut outside, CHIME, 1);
        outside.poke(CANOE, 1);
        let retail = Fast::new(&patched("").1);
        let open = squares_of(&retail, |[kind, value]| kind & 3 != 3 && value < 0x80);
        assert!(run.plan.world.entrances.iter().any(|(door, it)| it.leads_to != door));
        Self { run, outside, retail, open }
    }

    /// The squares of the door behind which `entrance` now lies.
    fn door_to(&self, entrance: u8) -> Vec<(u8, u8)> {
        let mut doors = self.run.plan.world.entrances.iter();
        let (door, _) = doors.find(|(_, it)| it.leads_to.0 == u16::from(entrance)).unwrap();
        squares_of(&self.retail, |[_, value]| value == 0x80 | door.0 as u8)
    }

    /// Walks in by pad. Also gives the square of the door.
    fn walk_into(&self, entrance: u8) -> (Fast, (u8, u8)) {
        let ways = self.door_to(entrance).into_iter().flat_map(|door @ (x, y)| {
            let sides = [(x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y)];
            sides
                .into_iter()
                .zip([Pad::UP, Pad::DOWN, Pad::LEFT, Pad::RIGHT])
                .map(move |way| (door, way))
        });
        let (door, (side, pad)) = { ways }.find(|(_, (side, _))| self.open.contains(side)).unwrap();
        let mut nes = self.outside.clone();
        stand_outdoors(&mut nes, side);
        if squares_of(&self.retail, |[kind, _]| kind & 3 == 1).contains(&side) {
            nes.poke(0x42, 2);
            nes.poke(0x46, 2);
        }
        nes.walk(pad).unwrap();
        settle(&mut nes);
        let table = |at: u16| self.retail.rom(0, at + u16::from(entrance));
        assert!(is_indoors(&nes), "{entrance}");
        assert_eq!(nes.peek(ram::MAP), table(0xAC40), "{entrance}");
        assert_eq!(position(&nes, INDOOR_POSITION), (table(0xAC00), table(0xAC20)));
        (nes, door)
    }
}

fn is_indoors(nes: &Fast) -> bool {
    nes.peek(ram::MAP_FLAGS) & 1 == 1
}

fn settle(nes: &mut Fast) {
    nes.wait(30).unwrap();
    nes.wait_for_map().unwrap();
}

fn assert_outside_at(nes: &Fast, door: (u8, u8)) {
    assert_eq!((is_indoors(nes), position(nes, WORLD_POSITION)), (false, door));
}

/// Takes a staircase that has been rerouted to `map`.
fn descend(nes: &mut Fast, map: u8) {
    nes.load(0, 0xAD80, &[map]);
    nes.poke_bytes(ram::TILE_ACTION, &[STAIRS, 0]);
    settle(nes);
}

/// Steps onto an exit tile of this floor.
fn take_exit(nes: &mut Fast, wanted: impl Fn(u8) -> bool) {
    nes.poke_bytes(0x6F00, &[0; 0xF0]);
    face(nes, squares(nes, |[kind, exit]| kind & 0xC0 == 0xC0 && wanted(exit))[0]);
    nes.walk(Pad::UP).unwrap();
    nes.wait(600).unwrap();
    nes.wait_for_map().unwrap();
}

fn cast(nes: &mut Fast, spell: u8) {
    let (magic, level) = (ram::hero_magic(0), u16::from(spell / 8));
    nes.poke(magic + 4 * level, spell % 8 + 1);
    nes.poke(magic + 0x20 + level, 1);
    taps(nes, &[Pad::START, Pad::NONE, Pad::DOWN, Pad::A, Pad::A, Pad::A, Pad::A]);
    settle(nes);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn each_door_leads_where_the_plan_says_and_back() {
    const WARP: u8 = 0x26;
    const EXIT: u8 = 0x29;
    for (seed, pace) in PACES.into_iter().enumerate() {
        let world = World::new(&format!("seed = {seed}; {pace}"));
        for entrance in 0..30 {
            let (inside, door) = world.walk_into(entrance);
            let mut nes = inside.clone();
            nes.poke(ram::TILE_ACTION, GO_BACK);
            settle(&mut nes);
            assert_outside_at(&nes, door);
            for spell in [WARP, EXIT] {
                let mut nes = inside.clone();
                cast(&mut nes, spell);
                assert_outside_at(&nes, door);
            }
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn each_exit_follows_its_door_also_after_an_ironman_reset() {
    for (seed, pace) in PACES.into_iter().enumerate() {
        let world = World::new(&format!("seed = {seed}; ironman = true; {pace}"));
        for (entrance, floor) in EXITS {
            let (mut nes, door) = world.walk_into(entrance);
            descend(&mut nes, floor);
            let mut resumed = nes.clone();
            resumed.power_cycle();
            resumed.continue_game().unwrap();
            resumed.wait_for_map().unwrap();
            for mut nes in [nes, resumed] {
                take_exit(&mut nes, |_| true);
                assert_outside_at(&nes, door);
            }
        }
        for (entrance, (exit, end)) in
            TUNNEL.into_iter().flat_map(|it| [(it, (0, 25)), (it, (1, 26))])
        {
            let (mut nes, _) = world.walk_into(entrance);
            take_exit(&mut nes, |id| id == exit);
            assert!(
                !is_indoors(&nes) && world.door_to(end).contains(&position(&nes, WORLD_POSITION))
            );
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn after_the_rescue_the_party_leaves_by_the_temples_door() {
    const TEMPLE: u8 = 13;
    let world = World::new("seed = 2");
    let (mut nes, door) = world.walk_into(TEMPLE);
    crate::play::talk_to(&mut nes, (20, 18));
    settle(&mut nes);
    assert_eq!(nes.peek(ram::MAP), 0x18);
    descend(&mut nes, 0x08);
    take_exit(&mut nes, |_| true);
    assert_outside_at(&nes, door);
}
