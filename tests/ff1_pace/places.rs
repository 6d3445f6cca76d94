//! Starting somewhere on the console with real video timing.

use machines::ff1::{DEFAULT_PARTY, FinalFantasy, ram};
use machines::nes::{Console, Nes, Pad, Picture};

use crate::play::patched;

pub const FAST: &str = "pace = 'fast'";
pub const CONERIA: u8 = 0;
pub const WORLD_POSITION: u16 = 0x27;
pub const INDOOR_POSITION: u16 = 0x29;
/// Sixteen bytes for each of the map's 15 people.
pub const PEOPLE: u16 = 0x6F00;

/// The first overworld entrance's x, y and map, as offsets in a ROM file.
const ENTRANCE: [usize; 3] = [0x2C10, 0x2C30, 0x2C50];

pub fn outdoors(rom: &[u8]) -> Console {
    let mut nes = Console::new(rom);
    nes.new_game(DEFAULT_PARTY).unwrap();
    nes
}

/// On a square of a map that has been emptied of people.
pub fn indoors(rules: &str, map: u8, (x, y): (u8, u8)) -> Console {
    let (_, mut rom) = patched(rules);
    for (at, value) in ENTRANCE.into_iter().zip([x, y, map]) {
        rom[at] = value;
    }
    let mut nes = outdoors(&rom);
    nes.poke(ram::TILE_ACTION + 1, 0x80);
    nes.wait(10).unwrap();
    nes.wait_for_map().unwrap();
    nes.poke_bytes(PEOPLE, &[0; 0xF0]);
    nes.wait(2).unwrap();
    nes
}

/// The pictures of so many frames with `pad` held.
pub fn film(nes: &mut Console, pad: Pad, frames: usize) -> Vec<Picture> {
    let shoot = |_| {
        nes.frame(pad).unwrap();
        nes.picture()
    };
    (0..frames).map(shoot).collect()
}

/// Saves a contact sheet when `RGPATCH_SCREENS` names a folder.
pub fn save_sheet(pictures: &[Picture], name: &str) {
    if let Some(folder) = std::env::var_os("RGPATCH_SCREENS") {
        let path = std::path::Path::new(&folder).join(name).with_extension("png");
        Picture::sheet(pictures, 8).save_png(path).unwrap();
    }
}
