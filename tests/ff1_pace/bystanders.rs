//! Who steps aside, and who never does.

use machines::ff1::FinalFantasy;
use machines::nes::{Fast, Nes, Pad};

use crate::places::{CONERIA, FAST, INDOOR_POSITION, PEOPLE};
use crate::play::{enter, started};

const TILE_PROPERTIES: u16 = 0x400;
const MAP_TILES: u16 = 0x7000;
const START: (u8, u8) = (20, 20);
const TOWNSMAN: u8 = 0x39;
const STANDS_STILL: u8 = 0x40;
/// Ground, a wall and a doorway, which only the party may stand in.
const TILES: [(char, u8); 3] = [('.', 0), ('#', 1), ('d', 0x15)];

/// The party on the second square of the middle row of `rows`, and somebody just east of it.
fn meeting(rows: [&str; 3], id: u8, flags: u8) -> Fast {
    let (_, mut nes) = started(FAST);
    enter(&mut nes, CONERIA, START);
    nes.poke_bytes(MAP_TILES, &[1; 64 * 64]);
    for (tile, (sign, properties)) in (0..).zip(TILES) {
        nes.poke_bytes(TILE_PROPERTIES + 2 * u16::from(tile), &[properties, 0]);
        for (y, row) in (u16::from(START.1) - 1..).zip(rows) {
            let squares = (u16::from(START.0) - 1..).zip(row.chars());
            for (x, _) in squares.filter(|(_, found)| *found == sign) {
                nes.poke(MAP_TILES + y * 64 + x, tile);
            }
        }
    }
    let (x, y) = (START.0 + 1, START.1);
    nes.poke_bytes(PEOPLE + 16, &[0; 0xE0]);
    nes.poke_bytes(PEOPLE, &[id, flags, x, y, x, y, 0, 0, 0, 0, id, 3, 0, 0]);
    nes
}

/// Holds `pad`, while the person never feels like wandering off.
fn push(nes: &mut Fast, pad: Pad, frames: u32) {
    for _ in 0..frames {
        nes.poke(PEOPLE + 11, 3);
        nes.frame(pad).unwrap();
    }
}

/// From the start: the party's squares east, and the person's east and south.
fn places(nes: &Fast) -> [i8; 3] {
    let found = [nes.peek(INDOOR_POSITION) + 7, nes.peek(PEOPLE + 2), nes.peek(PEOPLE + 3)];
    [found[0] - START.0, found[1].wrapping_sub(START.0), found[2].wrapping_sub(START.1)]
        .map(u8::cast_signed)
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_bystander_steps_aside_or_changes_places_or_backs_off() {
    for (rows, after) in [
        (["##.##", "#...#", "#####"], [2, 1, -1]),
        (["#####", "#...#", "##.##"], [2, 1, 1]),
        (["#####", "#...#", "#####"], [2, 0, 0]),
        (["#####", "#d..#", "#####"], [2, 1, 0]),
        (["#####", "#d.##", "#####"], [0, 1, 0]),
    ] {
        for gait in [Pad::NONE, Pad::B] {
            let mut nes = meeting(rows, TOWNSMAN, 0);
            push(&mut nes, Pad::RIGHT | gait, 80);
            assert_eq!(places(&nes), after, "{rows:?}");
            assert_eq!(nes.peek_bytes(PEOPLE + 6, 4), [0; 4], "he has not come to rest");
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_dead_end_can_be_left_past_whoever_gave_way() {
    let mut nes = meeting(["#####", "...##", "#####"], TOWNSMAN, 0);
    push(&mut nes, Pad::RIGHT, 60);
    assert_eq!(places(&nes), [1, 0, 0]);
    push(&mut nes, Pad::LEFT, 60);
    assert_eq!(nes.peek(INDOOR_POSITION) + 7, START.0 - 1);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_tap_only_turns_to_face_a_bystander() {
    let mut nes = meeting(["....."; 3], TOWNSMAN, 0);
    push(&mut nes, Pad::RIGHT, 10);
    push(&mut nes, Pad::NONE, 20);
    assert_eq!(places(&nes), [0, 1, 0]);
    nes.tap(Pad::A).unwrap();
    nes.wait(60).unwrap();
    assert!(nes.wait_for_map().is_err(), "the dialogue did not open");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn guards_blockers_and_givers_stand_their_ground() {
    const UNNE: u8 = 0x0B;
    const ROBOT: u8 = 0x11;
    const TITAN: u8 = 0x14;
    for (id, flags) in [(TOWNSMAN, STANDS_STILL), (TITAN, STANDS_STILL), (UNNE, 0), (ROBOT, 0)] {
        let mut nes = meeting(["....."; 3], id, flags);
        push(&mut nes, Pad::RIGHT | Pad::B, 300);
        assert_eq!(places(&nes), [0, 1, 0], "{id:02X}");
    }
}
