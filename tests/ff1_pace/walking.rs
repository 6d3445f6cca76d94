//! The speed of steps, and what the screen shows during them.

use machines::ff1::{FinalFantasy, ram};
use machines::nes::{Console, Nes, Pad, Picture};

use crate::places::{CONERIA, FAST, WORLD_POSITION, film, indoors, outdoors, save_sheet};
use crate::play::{self, patched, started};

const VEHICLE: [u16; 2] = [0x42, 0x46];
const ON_FOOT: u8 = 1;
const CANOE: u8 = 2;
const SHIP: u8 = 4;
const STEP_RNG: u16 = 0xF5;
const TILE_PROPERTIES: u16 = 0x400;
const WAYS: [(Pad, isize, isize); 4] =
    [(Pad::LEFT, -1, 0), (Pad::UP, 0, -1), (Pad::RIGHT, 1, 0), (Pad::DOWN, 0, 1)];

/// Makes every square open ground on which nothing happens.
fn clear_the_ground(nes: &mut Console) {
    nes.poke_bytes(TILE_PROPERTIES, &[0; 256]);
}

/// Holds `pad` for three steps, and gives the frames from the end of each to the end of the next.
fn frames_a_step(mut nes: Console, pad: Pad) -> [u64; 2] {
    let mut ends = Vec::new();
    let position = |nes: &Console| nes.peek_bytes(WORLD_POSITION, 4);
    for _ in 0..100 {
        let before = position(&nes);
        nes.frame(pad).unwrap();
        ends.extend((position(&nes) != before).then_some(nes.frames()));
        if let [first, second, third] = ends[..] {
            return [second - first, third - second];
        }
    }
    panic!("the party did not get on");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_step_takes_eight_frames_and_four_with_b_or_by_ship() {
    let world = outdoors(&patched(FAST).1);
    let town = indoors(FAST, CONERIA, (16, 16));
    let gaits = [(&town, ON_FOOT, 8), (&world, ON_FOOT, 8), (&world, CANOE, 8), (&world, SHIP, 4)];
    for (place, vehicle, frames) in gaits {
        let mut nes = place.clone();
        clear_the_ground(&mut nes);
        VEHICLE.into_iter().for_each(|at| nes.poke(at, vehicle));
        for (way, ..) in WAYS {
            assert_eq!(frames_a_step(nes.clone(), way), [frames; 2], "vehicle {vehicle}");
            assert_eq!(frames_a_step(nes.clone(), way | Pad::B), [4; 2], "vehicle {vehicle}");
        }
    }
}

/// Whether `after` is `before` scrolled, in the lines that a television shows, but for the hero.
fn is_scrolled(before: &Picture, after: &Picture, (right, down): (isize, isize)) -> bool {
    let shown = |x: isize, y: isize| {
        let on_the_hero = (112..128).contains(&x) && (108..128).contains(&y);
        ((0..256).contains(&x) && (8..232).contains(&y) && !on_the_hero)
            .then(|| (y * 256 + x) as usize)
    };
    (0..240).flat_map(|y| (0..256).map(move |x| (x, y))).all(|(x, y)| {
        let both = shown(x, y).zip(shown(x + right, y + down));
        both.is_none_or(|(now, then)| after.pixels[now] == before.pixels[then])
    })
}

/// A torn frame, a late row or a dropped frame would each break the even scroll.
#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_frame_of_a_walk_and_a_dash_is_the_last_one_scrolled() {
    let with_clocks = format!("{FAST}; ironman = true; modifiers = {{ day-only = true }}");
    let places = [
        ("world", outdoors(&patched(FAST).1)),
        ("ironman", outdoors(&patched(&with_clocks).1)),
        ("town", indoors(FAST, CONERIA, (16, 16))),
    ];
    for (name, mut nes) in places {
        clear_the_ground(&mut nes);
        for (gait, pixels) in [(Pad::NONE, 2), (Pad::B, 4)] {
            for (way, right, down) in WAYS {
                let pictures = film(&mut nes, way | gait, 26);
                save_sheet(&pictures, &format!("{name}-{pixels}-{right}-{down}"));
                for (frame, pair) in pictures[3..].windows(2).enumerate() {
                    let scrolled = is_scrolled(&pair[0], &pair[1], (right * pixels, down * pixels));
                    assert!(scrolled, "{name}, {pixels} pixels to {right}, {down}: frame {frame}");
                }
                nes.wait(10).unwrap();
            }
        }
    }
}

/// The pictures of a walk, a step for each of `ways`.
fn film_steps(nes: &mut Console, ways: &[Pad], gait: Pad) -> Vec<Picture> {
    nes.poke_bytes(STEP_RNG, &[0; 3]);
    let mut pictures = Vec::new();
    for &way in ways {
        for (pad, stepping) in [(way | gait, true), (Pad::NONE, false)] {
            while (nes.peek(ram::STEP_SPEED) != 0) != stepping {
                pictures.extend(film(nes, pad, 1));
                assert!(pictures.len() < 1000, "the way is barred");
            }
        }
    }
    pictures
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_dash_through_doors_and_docks_shows_only_pictures_that_the_retail_pace_shows() {
    const SHIP_AT_CONERIA: [u8; 3] = [1, 152, 169];
    const TEMPLE: u8 = 0x0C;
    let [up, down] = [Pad::UP, Pad::DOWN];
    let at_the_dock = |rules: &str| {
        let mut nes = outdoors(&patched(rules).1);
        nes.poke_bytes(0x6000, &SHIP_AT_CONERIA);
        nes.wait(2).unwrap();
        nes
    };
    let at_a_door = |rules: &str| indoors(rules, TEMPLE, (20, 28));
    let sail = [vec![Pad::LEFT], vec![down; 6], vec![up; 4]].concat();
    let visit = [[up; 5], [down; 5]].concat();
    let paces = ["pace = 'retail'", FAST];
    let scenes = [("dock", paces.map(at_the_dock), sail), ("door", paces.map(at_a_door), visit)];
    for (name, [mut slow, mut fast], ways) in scenes {
        let retail = film_steps(&mut slow, &ways, Pad::NONE);
        let dashed = film_steps(&mut fast, &ways, Pad::B);
        save_sheet(&dashed, name);
        for (frame, picture) in dashed.iter().enumerate() {
            let is_known = retail.iter().any(|known| is_scrolled(known, picture, (0, 0)));
            assert!(is_known, "{name}: frame {frame}");
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn lava_costs_one_hp_a_step_at_any_gait_and_does_not_flash() {
    const DAMAGE_FLOOR: [u8; 2] = [0x0C, 0];
    let mut nes = indoors(FAST, CONERIA, (16, 16));
    nes.poke_bytes(TILE_PROPERTIES, &DAMAGE_FLOOR.repeat(128));
    let hp = nes.hero(0).hp;
    nes.walk(Pad::LEFT).unwrap();
    let pictures = film(&mut nes, Pad::LEFT | Pad::B, 12);
    nes.wait(10).unwrap();
    save_sheet(&pictures, "lava");
    assert!(pictures[3..].windows(2).all(|pair| is_scrolled(&pair[0], &pair[1], (-4, 0))));
    let steps = 16 - 7 - nes.peek(WORLD_POSITION + 2);
    assert!(steps >= 4);
    assert_eq!(nes.hero(0).hp, hp - u16::from(steps));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn walk_takes_one_step_at_either_pace() {
    for pace in ["retail", "fast"] {
        let (_, mut nes) = started(&format!("pace = '{pace}'"));
        let start = nes.peek(WORLD_POSITION);
        nes.walk(Pad::LEFT).unwrap();
        nes.walk(Pad::LEFT | Pad::B).unwrap();
        nes.wait(30).unwrap();
        assert_eq!(nes.peek(WORLD_POSITION), start - 2, "{pace}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_same_steps_meet_the_same_battles_at_any_pace() {
    let battles = |rules: &str, gait: Pad| {
        let (_, mut nes) = started(rules);
        nes.poke_bytes(STEP_RNG, &[0; 3]);
        play::leave_the_gate(&mut nes);
        let ways = [Pad::LEFT, Pad::RIGHT].into_iter().cycle().take(100);
        let met: Vec<_> = ways.map(|way| play::step(&mut nes, way | gait)).collect();
        assert_eq!(nes.peek(ram::STEP_SPEED), 0);
        met
    };
    let retail = battles("pace = 'retail'", Pad::NONE);
    assert!(retail.iter().any(Option::is_some));
    assert_eq!(battles(FAST, Pad::NONE), retail);
    assert_eq!(battles(FAST, Pad::B), retail);
}
