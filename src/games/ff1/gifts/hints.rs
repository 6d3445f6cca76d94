//! The tables from which `patches/ff1/gifts/hints.asm` tells of a route's next step.

use anyhow::{Context, Result, ensure};
use indexmap::IndexSet;

use crate::games::ff1::dialogue::Dialogue;
use crate::games::ff1::rom::Rom;
use crate::games::ff1::{at, places, speeches, story, text};
use crate::games::link::{Blob, Kind, Linker};
use crate::model::{Site, Step, World};
use crate::output::Edits;
use crate::plan::Plan;
use crate::rules::Shuffle;

// As in game.inc and hints.asm.
const FLAGS: u16 = 0x6200;
const VISIBLE: u8 = 0x01;
const EVENT: u8 = 0x02;
const OPENED: u8 = 0x04;
const GIVEN: u8 = 0x08;
const COMPOSED: u16 = 0x6C00;
const COLUMNS: [&str; 8] = [
    "sign_lo",
    "sign_hi",
    "sign_mask",
    "sign_before",
    "step_place",
    "step_door",
    "step_target",
    "step_item",
];

/// Earth, fire, water and air.
const ORBS: [u16; 4] = [0x6035, 0x6032, 0x6033, 0x6034];
const AIRSHIP_IS_OUT: u16 = 0x6004;
const DOCTOR: u16 = 0x05;
const PRINCE: u16 = 0x06;
const UNNE: u16 = 0x0B;
const BAHAMUT: u16 = 0x0E;
const FAIRY: u16 = 0x13;

/// What shows in RAM that a step has been taken: an address, a mask, and the masked value before.
/// None ever changes back.
fn sign(site: Site) -> (u16, u8, u8) {
    match site {
        Site::Chest(chest) => (FLAGS + chest.0, OPENED, 0),
        Site::Giver(giver) => (FLAGS + giver.0, GIVEN, 0),
        Site::Shop(_) => (FLAGS, GIVEN, 0),
        Site::Event(story::AIRSHIP_RISES) => (AIRSHIP_IS_OUT, u8::MAX, 0),
        Site::Event(altar @ story::FIRST_ALTAR..) => {
            (ORBS[usize::from(altar - story::FIRST_ALTAR)], u8::MAX, 0)
        }
        Site::Event(DOCTOR) => (FLAGS + PRINCE, EVENT, 0),
        Site::Event(object @ (UNNE | BAHAMUT)) => (FLAGS + object, EVENT, 0),
        Site::Event(object) => (FLAGS + object, VISIBLE, VISIBLE),
        Site::Ending => (FLAGS, 0, 0),
    }
}

/// A step's place, its door unless that goes without saying, and whom or what to seek there.
fn words(step: &Step, world: &World) -> [Option<String>; 3] {
    let map = step.place.and_then(|place| places::MAPS.get(usize::from(place.0)));
    let (place, floor) = match step.site {
        Site::Shop(_) => ("the west desert", ""),
        Site::Event(story::AIRSHIP_RISES) => ("the south desert", ""),
        _ => map.copied().unwrap_or(("the overworld", "")),
    };
    let door = step.door.map(|door| &*world.entrances[door].name).filter(|door| *door != place);
    let target = match step.site {
        Site::Chest(_) if floor.is_empty() => "a chest".to_owned(),
        Site::Chest(_) => format!("a chest on {floor}"),
        Site::Giver(giver) if giver.0 == FAIRY => {
            "the Fairy, once you\nhave opened the BOTTLE".to_owned()
        }
        Site::Event(story::AIRSHIP_RISES) => "the airship with\nthe FLOATER".to_owned(),
        Site::Event(object) if object == u16::from(story::RESCUED.0) => "the Princess".to_owned(),
        _ if speeches::PROPER_NAMES.contains(&&*step.name) => step.name.to_string(),
        _ => format!("the {}", step.name),
    };
    [Some(place), door, Some(&target)].map(|words| words.map(|words| format!("{words}.")))
}

pub fn write(
    rom: Rom,
    plan: &Plan,
    route: &[Step],
    dialogue: &Dialogue,
    edits: &mut Edits,
    linker: &mut Linker,
) -> Result<()> {
    let ending = route.iter().position(|step| step.site == Site::Ending);
    let ending = ending.context("the solver knows no way through this game to give hints from; run without --modifier hints")?;
    ensure!(ending < usize::from(u8::MAX), "the route is too long for --modifier hints");

    let mut phrases = IndexSet::new();
    // Phrases count from 1, so that 0 is none.
    let mut number = |words: String| u8::try_from(phrases.insert_full(words).0 + 1);
    let openings = speeches::HINT_OPENINGS[usize::from(plan.settings.shuffles(Shuffle::Entrances))];
    for words in openings {
        number(words.to_owned())?;
    }
    linker.define("first_opening", 1);
    linker.define("ask_again", number(speeches::ASK_AGAIN.to_owned())?);
    let mut rows = Vec::new();
    for step in &route[..=ending] {
        let (address, mask, before) = sign(step.site);
        let [low, high] = address.to_le_bytes();
        let [place, door, target] =
            words(step, &plan.world).map(|it| it.map_or(Ok(0), &mut number));
        let item = step.gift.map_or(0, |item| item.0 as u8);
        rows.push([low, high, mask, before, place?, door?, target?, item]);
    }

    // Small pieces, which fit between the lines of dialogue.
    for (index, name) in COLUMNS.into_iter().enumerate() {
        linker.data(Blob::new(name).bytes(Vec::from_iter(rows.iter().map(|row| row[index]))));
    }
    let symbol = |index: usize| format!("hint phrase {index}");
    for (index, words) in phrases.iter().enumerate() {
        linker
            .data(Blob::new(symbol(index)).bytes(dialogue.pairs.encode(words)?).bytes([text::END]));
    }
    for (name, half) in [("phrase_lo", Kind::Lo), ("phrase_hi", Kind::Hi)] {
        let symbols = (0..phrases.len()).map(symbol);
        linker.data(symbols.fold(Blob::new(name), |table, phrase| table.field(half, phrase)));
    }
    dialogue.reclaim_lines_of(&speeches::DANCERS, linker);
    add_dancers(rom, edits, linker)?;
    linker.add("ff1/gifts/hints")
}

fn add_dancers(rom: Rom, edits: &mut Edits, linker: &mut Linker) -> Result<()> {
    let pictures = speeches::DANCERS.map(|object| at::OBJECT_PICTURES + object.into());
    for picture in pictures {
        rom.patch(edits, picture, &[rom.byte(pictures[0])], "hints")?;
    }
    linker.data(Blob::new("dancers").bytes(speeches::DANCERS));
    linker.define("dancer_count", speeches::DANCERS.len() as u8);
    linker.define("hint_line", speeches::HINT_LINE);
    let pointer = at::DIALOGUE_POINTERS + 2 * usize::from(speeches::HINT_LINE);
    rom.write(edits, pointer, &COMPOSED, "hints")
}
