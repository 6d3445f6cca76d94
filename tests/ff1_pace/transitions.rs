//! The ways between screens, with real video timing.

use machines::ff1::{FinalFantasy, ram};
use machines::nes::{Console, Nes, Pad, Picture};

use crate::places::{CONERIA, FAST, film, indoors, outdoors, save_sheet};
use crate::play::patched;

const CASTLE: u8 = 8;
/// Just south of its staircase.
const FOOT_OF_THE_STAIRS: (u8, u8) = (12, 19);

/// The pictures until the map runs again.
fn film_to_the_map(nes: &mut Console) -> Vec<Picture> {
    let stopped_at = nes.peek(ram::MAP_FRAMES);
    let mut pictures = Vec::new();
    while nes.peek(ram::MAP_FRAMES) == stopped_at {
        pictures.extend(film(nes, Pad::NONE, 1));
        assert!(pictures.len() < 300);
    }
    pictures
}

/// The light in a picture, but for the sprites' part in it.
fn brightness(picture: &Picture) -> u32 {
    picture.pixels.as_flattened().iter().map(|&level| u32::from(level)).sum::<u32>() / 200_000
}

fn is_blank(picture: &Picture) -> bool {
    picture.pixels.iter().all(|pixel| *pixel == picture.pixels[0])
}

/// Once the light has begun to rise it never falls again, which it would in a flash.
fn dims_and_then_brightens(pictures: &[Picture]) -> bool {
    let levels: Vec<_> = pictures.iter().map(brightness).collect();
    let darkest = pictures.iter().position(is_blank);
    darkest.is_some_and(|at| levels[..at].iter().rev().is_sorted() && levels[at..].is_sorted())
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_staircase_takes_at_most_thirty_frames_even_when_it_saves() {
    for rules in [FAST.to_owned(), format!("{FAST}; ironman = true")] {
        let mut nes = indoors(&rules, CASTLE, FOOT_OF_THE_STAIRS);
        nes.walk(Pad::UP).unwrap();
        let pictures = film_to_the_map(&mut nes);
        save_sheet(&pictures, "staircase");
        println!("{rules}: {} frames", pictures.len());
        assert_ne!(nes.peek(ram::MAP), CASTLE);
        assert!(pictures.len() <= 30, "{rules}: {}", pictures.len());
        assert!(dims_and_then_brightens(&pictures));
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_menu_fades_in_and_out_without_a_flash() {
    for mut nes in [outdoors(&patched(FAST).1), indoors(FAST, CONERIA, (16, 16))] {
        let map = nes.picture();
        let opening = [film(&mut nes, Pad::START, 2), film(&mut nes, Pad::NONE, 22)].concat();
        let menu = film(&mut nes, Pad::NONE, 30).remove(29);
        assert!(opening[23] == menu && menu != map);
        assert!(dims_and_then_brightens(&opening));

        nes.hold(Pad::B, 2).unwrap();
        let closing = film_to_the_map(&mut nes);
        save_sheet(&[opening, closing.clone()].concat(), "menu");
        assert!(closing.len() <= 24 && dims_and_then_brightens(&closing), "{}", closing.len());
        assert!(film(&mut nes, Pad::NONE, 3)[2] == map);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn dialogue_opens_and_shuts_in_half_a_second_and_waits_to_be_read() {
    let mut nes = indoors(FAST, CONERIA, (16, 16));
    let map = nes.picture();
    let opening = [film(&mut nes, Pad::A, 2), film(&mut nes, Pad::NONE, 28)].concat();
    nes.wait(120).unwrap();
    let speech = nes.picture();
    assert!(speech != map);
    // The box is cut off by counting cycles, so its last lines waver, as in the retail game.
    assert!(opening[29].pixels[..256 * 100] == speech.pixels[..256 * 100]);

    let shutting = [film(&mut nes, Pad::A, 2), film(&mut nes, Pad::NONE, 6)].concat();
    assert!(shutting[7] == map);
    save_sheet(&[opening, shutting].concat(), "dialogue");
}
