//! A bot that plays a Final Fantasy ROM from power-on to the ending, by pad alone.
//!
//! It reads RAM and the ROM, and knows no route beforehand. `docs/bot.md` says how it plays.

mod atlas;
mod care;
mod combat;
mod controls;
mod menus;
mod odds;
mod outfit;
mod outlook;
mod plan;
mod player;
mod records;
mod scars;
mod shopping;
mod story;
mod survey;
mod travel;

use machines::{
    ff1::FinalFantasy,
    nes::{Nes, Picture},
};
use player::{Play, Player, Stop};

pub const FRAMES_A_MINUTE: u64 = 3600;
/// So many errands in a row without a battle or a step of the story mean that the bot is in a loop.
const MOST_IDLE_TURNS: u32 = 150;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The bot gives up after this much game time.
    pub most_frames: u64,

    /// Whether to note every errand and battle.
    pub journal: bool,
}

/// How a game went.
#[derive(Default)]
pub struct Summary {
    /// Why the ending was not reached.
    pub failure: Option<String>,
    /// From power-on, with the time that wipes lost.
    pub frames: u64,
    pub levels: [u8; 4],
    pub battles: u32,
    pub wipes: u32,
    /// The times that it gave up a crippled party for the last save.
    pub resets: u32,
    pub journal: Vec<String>,
    pub last_screen: Option<Picture>,
}

/// Frames as hours, minutes and seconds.
pub fn clock(frames: u64) -> String {
    let minutes = frames / FRAMES_A_MINUTE;
    format!("{}:{:02}:{:02}", minutes / 60, minutes % 60, frames / 60 % 60)
}

/// Plays an MMC1 ROM of 256 or 512 KiB, with or without its header.
pub fn play(rom: &[u8], options: Options) -> Summary {
    let mut player = match Player::new_game(rom, options) {
        Ok(player) => player,
        Err(freeze) => {
            return Summary {
                failure: Some(format!("no story began: {freeze}")),
                ..Summary::default()
            };
        }
    };
    let mut levels = [1; 4];
    let failure = match play_on(&mut player, &mut levels) {
        Err(Stop::Failed(why)) => Some(why),
        _ => None,
    };
    let (frames, last_screen) = (player.nes().frames(), Some(player.nes().clone().picture()));
    Summary { failure, frames, levels, last_screen, ..player.summary }
}

fn play_on(player: &mut Player, levels: &mut [u8; 4]) -> Play {
    let headway = |player: &Player| (player.summary.battles, story::progress(player.nes()));
    let (mut last, mut idle_turns) = (headway(player), 0);
    while idle_turns < MOST_IDLE_TURNS {
        *levels = player.nes().party().map(|hero| hero.level + 1);
        match player.take_turn() {
            Err(Stop::Wiped) => {
                player.summary.wipes += 1;
                player.reload()?;
            }
            Err(Stop::Reset) => {
                player.summary.resets += 1;
                player.reload()?;
            }
            other => other?,
        }
        let now = headway(player);
        idle_turns = if now == last { idle_turns + 1 } else { 0 };
        last = now;
    }
    Err(player.stuck("the bot made no headway"))
}
