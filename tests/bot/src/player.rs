//! The bot's state, and what it does on a screen that it did not ask for.

use std::{fmt::Arguments, rc::Rc};

use machines::{
    ff1::{Class, FinalFantasy, ram},
    nes::{Fast, Freeze, Nes, Pad, Run},
};

use crate::{
    Options, Summary,
    atlas::{Atlas, Place},
    care,
    controls::{Controls, Screen},
    odds::{Mood, Odds},
    outlook::Outlook,
    records::{self, Formation},
    scars::Scars,
    story::Story,
    survey::{Reach, Site, Survey},
};

const PARTY: [Class; 4] = [Class::Fighter, Class::Fighter, Class::RedMage, Class::WhiteMage];
/// From the live state to its copy in the save.
const SAVE_OFFSET: u16 = 0x400;
const SAVE_MARK: (u16, u8) = (0x64FE, 0x55);
/// No scene of the game takes this long with a button tapped.
const LONGEST_SCENE: u32 = 30_000;

/// Why the bot drops what it is doing.
#[derive(Debug)]
pub enum Stop {
    Ending,
    /// The party fell, and the title screen is up.
    Wiped,
    /// The last save is a better place to be.
    Reset,
    Failed(String),
}

impl From<Freeze> for Stop {
    fn from(freeze: Freeze) -> Self {
        Self::Failed(format!("the game froze: {freeze}"))
    }
}

pub type Play<T = ()> = Result<T, Stop>;

pub struct Player {
    controls: Controls,
    options: Options,
    pub atlas: Rc<Atlas>,
    exits: Vec<Option<Place>>,
    formations: Vec<Formation>,
    /// The game saves by itself, and erases the save at a wipe.
    pub ironman: bool,
    saved_at: u64,
    pub scars: Scars,
    /// The reloads since the last save.
    pub retries: u8,

    /// The step of the story that the party is on its way to.
    pub aim: Option<Site>,
    /// The steps of the story that a trip has failed at, once for each failure.
    pub setbacks: Vec<Site>,
    pub hunting: bool,
    /// The HP that the rest of the errand should take.
    pub hp_ahead: f32,
    /// Set on the map, as a battle keeps spells in another form.
    pub mood: Mood,
    pub summary: Summary,
}

impl Player {
    pub fn new_game(rom: &[u8], options: Options) -> Run<Self> {
        let controls = Controls::new_game(rom, PARTY)?;
        let nes = controls.view();
        let story = Story::of(nes);
        Ok(Self {
            options,
            atlas: Rc::new(Atlas::read(nes)),
            exits: (0..16).map(|id| story.exit(id)).collect::<Run<_>>()?,
            formations: (0..=u8::MAX).map(|id| Formation::read(nes, id)).collect(),
            ironman: has_save(nes),
            saved_at: 0,
            scars: Scars::none(),
            retries: 0,

            aim: None,
            setbacks: Vec::new(),
            hunting: false,
            hp_ahead: 0.0,
            mood: Mood::default(),
            summary: Summary::default(),
            controls,
        })
    }

    pub fn nes(&self) -> &Fast {
        self.controls.view()
    }

    pub fn screen(&self) -> Screen {
        self.controls.screen()
    }

    pub fn frame(&mut self, pad: Pad) -> Play {
        if self.nes().frames() >= self.options.most_frames {
            return Err(self.stuck("the time ran out"));
        }
        Ok(self.controls.frame(pad)?)
    }

    pub fn stuck(&self, what: &str) -> Stop {
        Stop::Failed(format!("{what}, at {}", Place::of_party(self.nes())))
    }

    pub fn note(&mut self, what: Arguments) {
        if self.options.journal {
            let (nes, leader) = (self.nes(), self.nes().hero(0));
            let line = format!(
                "{} level {} gold {} potions {} at {}: {what}",
                crate::clock(nes.frames()),
                leader.level + 1,
                nes.gold(),
                nes.item_count(records::HEAL),
                Place::of_party(nes),
            );
            self.summary.journal.push(line);
        }
    }

    pub fn note_save(&mut self) {
        (self.saved_at, self.retries) = (self.nes().frames(), 0);
    }

    /// Frames played since the last save.
    pub fn unsaved(&self) -> u64 {
        if self.ironman { 0 } else { self.nes().frames() - self.saved_at }
    }

    pub fn take_stock(&mut self) {
        let most_strain = if self.ironman { 0.22 } else { 0.35 };
        let leader = self.nes().hero(0);
        let stocked = care::reserves(self.nes()) > self.hp_ahead + 2.0 * f32::from(leader.max_hp);
        self.mood = Mood {
            can_run: records::running_works(self.nes()),
            most_strain: if stocked || self.hunting { most_strain } else { most_strain / 2.0 },
            least_pay: if self.hunting { 0.0 } else { 0.012 },
        };
    }

    pub fn outlook(&mut self) -> Play<Outlook> {
        self.take_stock();
        let odds = Odds::reckon(self.nes(), &self.formations, &self.scars, self.mood);

        Ok(Outlook::new(self.nes(), &self.atlas, odds, self.exits.clone())?)
    }

    pub fn survey(&self, outlook: &Outlook, reach: Reach) -> Survey {
        // Below two calls, each staircase has pushed x, y, the room, the map, the tileset and a call.
        const FIRST_FLOOR: u16 = 0x1FB;
        let nes = self.nes();
        let entries = (self.controls.stack().start + 6..=FIRST_FLOOR).rev().step_by(7);
        let floor =
            |at: u16| Place::scrolled(Some(nes.peek(at - 3)), nes.peek(at), nes.peek(at - 1));
        let history: Vec<_> = entries.map(floor).collect();
        Survey::new(nes, &self.atlas, outlook, &history, reach)
    }

    /// Plays whatever has come up until the party can walk. Says whether there was a battle.
    pub fn settle(&mut self) -> Play<bool> {
        let standing = |nes: &Fast| nes.party().into_iter().filter(records::standing).count();
        let (mut fought, mut calm) = (false, false);
        if self.screen() == Screen::Map {
            return Ok(false);
        }
        // A battle can end before any order is asked for.
        let formation = self.nes().peek(ram::FORMATION);
        let (stood, level) = (standing(self.nes()), self.nes().hero(0).level);
        for _ in 0..LONGEST_SCENE {
            let screen = self.screen();
            match screen {
                Screen::Map if calm => {
                    if fought {
                        let fallen = stood.saturating_sub(standing(self.nes()));
                        self.scars.add(formation, level, fallen, false);
                    }
                    return Ok(fought);
                }
                Screen::Ending => return Err(Stop::Ending),
                Screen::Title => {
                    self.scars.add(formation, level, stood, true);
                    return Err(Stop::Wiped);
                }
                Screen::Orders => {
                    self.battle()?;
                    fought = true;
                }
                Screen::Busy if self.nes().frames().is_multiple_of(8) => self.frame(Pad::A)?,
                // A talk's battle or teleport begins a frame after the map is back.
                Screen::Busy | Screen::Map => self.frame(Pad::NONE)?,
                _ => self.press(Pad::B)?,
            }
            calm = screen == Screen::Map;
        }
        Err(self.stuck("the map did not come back"))
    }

    /// Whether there is a save of a whole party to go back to.
    pub fn can_reload(&self) -> bool {
        let saved_ailments = (0..4).map(|slot| self.nes().peek(ram::hero(slot) + SAVE_OFFSET + 1));
        !self.ironman
            && has_save(self.nes())
            && saved_ailments.into_iter().all(|ailments| ailments == 0)
    }

    /// Presses Reset and picks Continue. Without a save, the game then starts anew.
    pub fn reload(&mut self) -> Play {
        self.setbacks.extend(self.aim.take());
        if self.ironman {
            return Err(Stop::Failed("the party fell, and ironman erased the save".to_owned()));
        }
        let saved = has_save(self.nes());
        self.controls.resume(saved, PARTY)?;
        self.retries = self.retries.saturating_add(1);
        self.saved_at = self.nes().frames();
        Ok(())
    }
}

fn has_save(nes: &Fast) -> bool {
    nes.peek(SAVE_MARK.0) == SAVE_MARK.1
}
