//! What the pace is judged by, in frames. Each measure starts from a new game on the overworld.

use machines::ff1::{DEFAULT_PARTY, FinalFantasy, ram};
use machines::nes::{Console, Freeze, Nes, Pad, Run};

const ROLLS: u8 = 12;
const LONGEST: u64 = 60_000;
const WORLD_X: u16 = 0x27;
const MARSH_CAVE: u8 = 0x80 | 0x17;
/// The action of a tile that leads to another floor, and which staircase it is.
const STAIRS: [u8; 2] = [0x80, 2];

pub struct Row {
    pub name: &'static str,
    pub target: u64,
    pub measure: fn(&Console) -> Run<u64>,
}

pub const ROWS: [Row; 4] = [
    Row { name: "The starting Imps", target: 500, measure: |nes| mean_battle(nes, 0x00, 20) },
    Row { name: "Garland", target: 445, measure: |nes| mean_battle(nes, 0x7F, 25) },
    Row { name: "One step, at the fastest gait", target: 4, measure: step },
    Row { name: "A staircase", target: 30, measure: staircase },
];

/// A new game with the default party, and the message speed left as the title screen has it.
pub fn new_game(rom: &[u8]) -> Run<Console> {
    let mut nes = Console::new(rom);
    nes.to_title()?;
    nes.tap(Pad::DOWN)?;
    nes.tap(Pad::A)?;
    nes.choose_party(DEFAULT_PARTY)?;
    nes.wait_for_map()?;
    Ok(nes)
}

/// From the step that meets `formation` to the map again, with A pressed two frames in four.
/// The heroes have 200 HP and a hit rate of 31. The rolls start evenly apart in the game's table.
fn mean_battle(start: &Console, formation: u8, damage: u8) -> Run<u64> {
    let mut total = 0;
    for roll in 0..ROLLS {
        let mut nes = start.clone();
        for slot in 0..4 {
            nes.edit_hero(slot, |hero| {
                (hero.hp, hero.max_hp, hero.hit, hero.damage) = (200, 200, 31, damage);
            });
        }
        nes.poke(ram::BATTLE_RNG, roll * (u8::MAX / ROLLS));
        nes.begin_step(Pad::LEFT)?;
        nes.force_battle(formation);
        until_the_map_is_back(&mut nes, |frame| if frame % 4 < 2 { Pad::A } else { Pad::NONE })?;
        total += nes.frames() - start.frames();
    }
    Ok(total.div_ceil(ROLLS.into()))
}

/// From the end of one step to the end of the next, with B held.
fn step(start: &Console) -> Run<u64> {
    let mut nes = start.clone();
    let mut arrival = || {
        let from = nes.peek(WORLD_X);
        hold_until(&mut nes, |_| Pad::LEFT | Pad::B, |nes| nes.peek(WORLD_X) != from)?;
        Ok(nes.frames())
    };
    let first = arrival()?;
    Ok(arrival()? - first)
}

/// From standing on the stairs to walking on the next floor.
fn staircase(start: &Console) -> Run<u64> {
    let mut nes = start.clone();
    nes.poke(ram::TILE_ACTION + 1, MARSH_CAVE);
    until_the_map_is_back(&mut nes, |_| Pad::NONE)?;
    let before = nes.frames();
    nes.poke_bytes(ram::TILE_ACTION, &STAIRS);
    until_the_map_is_back(&mut nes, |_| Pad::NONE)?;
    Ok(nes.frames() - before)
}

/// Runs until the map's frame counter has stopped, and has moved again.
fn until_the_map_is_back(nes: &mut Console, pad: impl Fn(u64) -> Pad) -> Run {
    let (mut last, mut stopped) = (nes.peek(ram::MAP_FRAMES), false);
    hold_until(nes, pad, |nes| {
        let now = nes.peek(ram::MAP_FRAMES);
        let moved = std::mem::replace(&mut last, now) != now;
        stopped |= !moved;
        stopped && moved
    })
}

fn hold_until(
    nes: &mut Console,
    pad: impl Fn(u64) -> Pad,
    mut done: impl FnMut(&Console) -> bool,
) -> Run {
    for frame in 0..LONGEST {
        nes.frame(pad(frame))?;
        if done(nes) {
            return Ok(());
        }
    }
    Err(Freeze::Timeout { waiting_for: "the map".to_owned(), frames: LONGEST })
}
