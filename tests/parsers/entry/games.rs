//! Whole runs on a damaged image, save or spoiler. These are too large to mutate blindly, so an
//! input is a list of changes to a sound one.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::Result;
use rgpatch::games::legaia::exe::Exe;
use rgpatch::games::legaia::saves::State;
use rgpatch::image::sector::DATA_LEN;
use rgpatch::image::{Disc, Image, Medium};
use rgpatch::output::{Changes, Edits};
use rgpatch::rules::{GameId, NewGamePlus};
use rgpatch::spoiler::{Diff, Spoiler};
use rgpatch::{Patcher, Rules};

use super::{Parser, rules, sample};

pub const GAMES: &[Parser] = &[
    Parser { name: "ff1-rom", run: |input| play(GameId::Ff1, input), seeds: harmless },
    Parser { name: "legaia-disc", run: |input| play(GameId::Legaia, input), seeds: harmless },
    Parser { name: "ff1-save", run: |input| carry(GameId::Ff1, ff1_save(input)), seeds: harmless },
    Parser {
        name: "legaia-save",
        run: |input| carry(GameId::Legaia, legaia_save(input)?),
        seeds: harmless,
    },
    Parser { name: "ff1-spoiler", run: |input| rebuild(GameId::Ff1, input), seeds: harmless },
    Parser { name: "legaia-spoiler", run: |input| rebuild(GameId::Legaia, input), seeds: harmless },
];

const RULES: &str = "seed = 1; preset = 'hard'; enemizer = true";
/// Final Fantasy's other generators, which read its maps and spells.
const FF1_RULES: &str = "; dungeons = true; spellbook = true; shuffle = ['key-items', 'entrances']";

/// A change is three bytes of place and one of value. A zero value changes nothing.
fn changes(input: &[u8], places: usize) -> impl Iterator<Item = (usize, u8)> {
    let place = move |&[a, b, c, value]: &[u8; 4]| {
        (u32::from_le_bytes([a, b, c, 0]) as usize % places, value)
    };
    input.as_chunks().0.iter().map(place).filter(|(_, value)| *value != 0)
}

fn harmless() -> Vec<Vec<u8>> {
    vec![(1..=4).flat_map(|place| [place * 37, place * 59, place * 11, 0]).collect()]
}

fn legaia_disc() -> &'static Disc {
    let Medium::Disc(disc) = sample(GameId::Legaia).image().medium() else { unreachable!() };
    disc
}

/// Each sample's content in edit space, and the start of each of its lines that is not blank.
static CONTENT: LazyLock<[(Vec<u8>, Vec<usize>); 2]> = LazyLock::new(|| {
    [GameId::Legaia, GameId::Ff1].map(|game| {
        let image = sample(game).image();
        let bytes = match image.medium() {
            Medium::Cartridge(cartridge) => cartridge.prg().to_vec(),
            Medium::Disc(disc) => {
                let mut bytes = vec![0; disc.sectors() as usize * DATA_LEN];
                for file in disc.files() {
                    let data = disc.read_all(file).unwrap_or_default();
                    bytes[file.address(0) as usize..][..data.len()].copy_from_slice(&data);
                }
                bytes
            }
        };
        let lines =
            (0..bytes.len()).step_by(LINE).filter(|&at| bytes[at..][..LINE] != [0; LINE]).collect();
        (bytes, lines)
    })
});
const LINE: usize = 16;

fn play(game: GameId, input: &[u8]) -> Result<()> {
    let (content, lines) = &CONTENT[game as usize];
    let mut edits = Edits::new();
    for (place, flip) in changes(input, lines.len() * LINE).collect::<BTreeMap<_, _>>() {
        let at = lines[place / LINE] + place % LINE;
        edits.write(at as u64, [content[at] ^ flip], "damage")?;
    }
    let sound: &Image = sample(game).image();
    let damaged = sound.patched(&Changes::new(sound, &edits)?);
    let _ = sample(game).game().read_back(&damaged);
    let patcher = Patcher::new(damaged)?;
    patcher.game().self_checks();
    patcher.job(rules(RULES))?.run()?;
    if game == GameId::Ff1 {
        patcher.job(rules(&format!("{RULES}{FF1_RULES}")))?.run()?;
    }
    Ok(())
}

fn damage(mut bytes: Vec<u8>, input: &[u8]) -> Vec<u8> {
    for (at, flip) in changes(input, bytes.len()) {
        bytes[at] ^= flip;
    }
    bytes
}

pub fn ff1_save(input: &[u8]) -> Vec<u8> {
    const CHECKSUM: usize = 0xFD;
    let mut save = vec![0; 0x400];
    save[0xFE..0x100].copy_from_slice(&[0x55, 0xAA]);
    for hero in save[0x100..0x200].chunks_mut(0x40) {
        hero[2..14].copy_from_slice(&[0x8A, 0x8A, 0x8A, 0x8A, 0, 0, 0, 0, 30, 0, 30, 0]);
    }
    let mut save = damage(save, input);
    save[CHECKSUM] = 0;
    // The game adds with carry, which is a sum modulo 255.
    save[CHECKSUM] = (255 - save.iter().map(|&byte| u32::from(byte)).sum::<u32>() % 255) as u8;
    save
}

pub fn legaia_save(input: &[u8]) -> Result<Vec<u8>> {
    let mut sound = State::new_game(&Exe::open(legaia_disc())?)?.to_block()?;
    sound[..2].copy_from_slice(b"SC");
    State::parse(&damage(sound, input))?.to_block()
}

fn carry(game: GameId, save: Vec<u8>) -> Result<()> {
    let new_game_plus = Some(NewGamePlus { save, keep: None });
    sample(game).job(Rules { new_game_plus, ..Rules::default() })?.run().map(drop)
}

static SPOILERS: LazyLock<[(Spoiler, String); 2]> = LazyLock::new(|| {
    [(GameId::Legaia, ""), (GameId::Ff1, &format!("; ironman = true{FF1_RULES}"))].map(
        |(game, more)| {
            let spoiler =
                sample(game).job(rules(&format!("{RULES}{more}"))).unwrap().run().unwrap().spoiler;
            let json = spoiler.to_json();
            (spoiler, json)
        },
    )
});

/// A change gives one of the JSON's numbers or strings another value.
fn rebuild(game: GameId, input: &[u8]) -> Result<()> {
    let (sound, json) = &SPOILERS[game as usize];
    let mut document = serde_json::from_str(json)?;
    let mut leaves = Vec::new();
    collect_leaves(&mut document, &mut leaves);
    for (at, value) in changes(input, leaves.len()) {
        const ODD: [i64; 8] = [0, 1, -1, 255, 256, 65_535, 65_536, 1 << 32];
        *leaves[at] = match value {
            1..=8 => ODD[usize::from(value) - 1].into(),
            9..=63 if leaves[at].is_number() => (value - 9).into(),
            9..=63 => format!("#{}", value - 9).into(),
            // A name that exists, in the wrong place.
            _ => leaves[(at + usize::from(value) - 63) % leaves.len()].clone(),
        };
    }
    let edited = Spoiler::from_json(&document.to_string())?;
    edited.to_text();
    Diff::new(sound, &edited)?.to_styled();
    sample(game).rebuild(&edited).map(drop)
}

fn collect_leaves<'a>(
    value: &'a mut serde_json::Value,
    leaves: &mut Vec<&'a mut serde_json::Value>,
) {
    match value {
        serde_json::Value::Array(items) => {
            items.iter_mut().for_each(|item| collect_leaves(item, leaves))
        }
        serde_json::Value::Object(fields) => {
            fields.values_mut().for_each(|field| collect_leaves(field, leaves))
        }
        leaf => leaves.push(leaf),
    }
}
