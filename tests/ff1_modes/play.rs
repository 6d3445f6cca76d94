//! Patching the retail ROM, and playing its new screens by pad.

use std::ops::Range;

use machines::ff1::{
    Class, DEFAULT_PARTY, FinalFantasy, Hero, Outcome, Report, screen_text, shows,
};
use machines::nes::{Fast, Nes, Pad};
use rgpatch::rules::Pack;
use rgpatch::{Patcher, Rules};

use crate::support;

pub const BOSS_RUSH: &str = "mode = 'boss-rush'";
pub const IRONMAN: &str = "ironman = true";
/// The save, as offsets in a battery file.
pub const SAVE: Range<usize> = 0x400..0x800;
pub const HEAL: u8 = 0x19;

/// Makes two tests of each function, which takes the rules of ironman at one pace.
macro_rules! at_both_paces {
    ($($test:ident,)*) => {$(
        mod $test {
            #[test]
            #[ignore = "needs RGPATCH_FF1_ROM"]
            fn at_retail_pace() {
                super::$test("ironman = true; pace = 'retail'");
            }

            #[test]
            #[ignore = "needs RGPATCH_FF1_ROM"]
            fn at_fast_pace() {
                super::$test("ironman = true; pace = 'fast'");
            }
        }
    )*};
}
pub(crate) use at_both_paces;

/// The lines of the intermission.
#[derive(Clone, Copy)]
pub enum Line {
    NextBattle,
    Rest,
    Shop,
    PartyMenu,
    GiveUp,
}

/// `rules`, with a pack of these paths and texts.
pub fn with_pack(rules: &str, files: &[(&str, &str)]) -> Rules {
    let files = files.iter().map(|(path, text)| (path.to_string(), text.to_string())).collect();
    Rules { packs: vec![Pack { name: "pack".to_owned(), files }], ..support::rules(rules) }
}

pub fn patch(patcher: &Patcher, rules: Rules) -> anyhow::Result<Vec<u8>> {
    Ok(support::patched_bytes(patcher, &patcher.job(rules)?.run()?))
}

pub fn rom(rules: &str) -> Vec<u8> {
    patch(support::retail_ff1(), support::rules(rules)).unwrap()
}

/// A story on the overworld, with the default party.
pub fn story(rules: &str) -> Fast {
    let mut nes = Fast::new(&rom(rules));
    nes.new_game(DEFAULT_PARTY).unwrap();
    nes
}

/// A Boss Rush whose first battle is starting.
pub fn boss_rush(rules: &str, party: [Class; 4]) -> Fast {
    begin(&rom(&format!("{BOSS_RUSH}; {rules}")), party)
}

pub fn begin(rom: &[u8], party: [Class; 4]) -> Fast {
    let mut nes = Fast::new(rom);
    nes.start_new_game(party).unwrap();
    nes.see("BOSS RUSH").press(Pad::A);
    nes
}

pub trait Play {
    /// Waits for a text, and then until its screen heeds the pad.
    fn see(&mut self, text: &str) -> &mut Self;
    /// Taps a button and waits a little, but not past the start of a battle.
    fn press(&mut self, pad: Pad) -> &mut Self;
    /// Picks a line of the menu on screen, whose cursor is on the first.
    fn pick(&mut self, line: usize) -> &mut Self;
    fn intermission(&mut self, line: Line) -> &mut Self;
    /// Goes on to the next battle, after a rest if the party is worn and can pay for one.
    fn go_on(&mut self) -> &mut Self;
    fn win(&mut self) -> Report;
    /// Rests if need be and wins each battle up to stage `last`, the first being under way.
    fn win_stages(&mut self, last: usize);
    /// Cuts the power and picks CONTINUE.
    fn resume(&mut self) -> &mut Self;
    /// The same, up to an instruction of the battle code.
    fn resume_until(&mut self, address: u16) -> &mut Self;
    /// The same, up to the next prompt for orders. Until then, the battery shows the old battle.
    fn resume_battle(&mut self) -> &mut Self;
    /// From power-on, picks NEW GAME and agrees to replace the save.
    fn replace_save(&mut self, party: [Class; 4]);
    /// What follows `label` on its line of the screen.
    fn value(&self, label: &str) -> String;
    /// Whether the battery holds a save that the retail game would try to load.
    fn has_save(&self) -> bool;
}

impl Play for Fast {
    fn see(&mut self, text: &str) -> &mut Self {
        let seen = self.wait_until(text, 3000, |nes| shows(nes, text));
        seen.unwrap_or_else(|freeze| panic!("{freeze}\n{}", screen_text(self)));
        self.wait(40).unwrap();
        self
    }

    fn press(&mut self, pad: Pad) -> &mut Self {
        self.hold(pad, 4).unwrap();
        self.set_pad(Pad::NONE);
        let end = self.frames() + 20;
        self.step_until(21, |nes| nes.frames() == end || nes.is_at(0x0C, 0x9327)).unwrap();
        self
    }

    fn pick(&mut self, line: usize) -> &mut Self {
        (0..line).fold(self, |nes, _| nes.press(Pad::DOWN)).press(Pad::A)
    }

    fn intermission(&mut self, line: Line) -> &mut Self {
        self.see("Next battle").pick(line as usize)
    }

    fn go_on(&mut self) -> &mut Self {
        let party = self.see("Next battle").party();
        let sum = |of: fn(&Hero) -> u32| party.iter().map(of).sum::<u32>();
        let hp = (sum(|it| it.hp.into()), sum(|it| it.max_hp.into()));
        let is_worn = party.iter().any(|hero| !hero.standing()) || 4 * hp.0 < 3 * hp.1;
        let is_last = self.value("Next  ") == "Chaos" && hp.0 < hp.1;
        if (is_worn || is_last) && self.value("Rest").parse::<u32>().unwrap() <= self.gold() {
            self.intermission(Line::Rest);
        }
        let warns = self.party().iter().any(|hero| matches!(hero.ailments, 1 | 2));
        self.intermission(Line::NextBattle);
        if warns { self.see("Fight on").pick(1) } else { self }
    }

    fn win(&mut self) -> Report {
        let report = self.fight().unwrap();
        assert_eq!(report.outcome, Outcome::Won, "against {:02X?}", self.enemies());
        report
    }

    fn win_stages(&mut self, last: usize) {
        self.win();
        for _ in 1..last {
            self.go_on().win();
        }
    }

    fn resume(&mut self) -> &mut Self {
        self.power_cycle();
        self.continue_game().unwrap();
        self
    }

    fn resume_until(&mut self, address: u16) -> &mut Self {
        self.power_cycle();
        self.to_title().unwrap();
        self.fastest_messages().unwrap();
        // At the fast pace, a battle is under way before a whole tap is over.
        self.hold(Pad::A, 4).unwrap();
        self.set_pad(Pad::NONE);
        self.step_until(10_000, |nes| nes.is_at(0x0C, address)).unwrap();
        self
    }

    fn resume_battle(&mut self) -> &mut Self {
        self.resume_until(0x9420).wait_for_commands().unwrap();
        self
    }

    fn replace_save(&mut self, party: [Class; 4]) {
        self.to_title().unwrap();
        self.fastest_messages().unwrap();
        self.pick(1).see("There is a saved game").pick(1);
        self.choose_party(party).unwrap();
    }

    fn value(&self, label: &str) -> String {
        let screen = screen_text(self);
        let (_, rest) = screen.split_once(label).unwrap_or_else(|| panic!("no {label}:\n{screen}"));
        rest.lines().next().unwrap().trim().split("   ").next().unwrap().to_owned()
    }

    fn has_save(&self) -> bool {
        self.peek_bytes(0x64FE, 2) == [0x55, 0xAA]
    }
}
