//! Works the screens of Contracts with the pad. It reads RAM and never writes it.

use std::sync::Arc;

use machines::ff1::{Class, FinalFantasy, Order, Report, Turn, decode};
use machines::nes::{Fast, Nes, Pad};
use rgpatch::Run;
use rgpatch::contracts::{Campaign, Market, Offer, Route, Stock};

use crate::company::{Company, Phase};
use crate::spending::{Ledger, PLANS, Plan};
use crate::support;

pub const PARTY: [Class; 4] = [Class::Fighter, Class::Fighter, Class::RedMage, Class::WhiteMage];

pub const LISTENING: u16 = 0x0373;
const CHOICE: u16 = 0x038A;
const ENTRIES: u16 = 0x038B;
/// The game's copy of what is in video memory.
const SHOWN: u16 = 0x0400;
const PATIENCE: u64 = 600;

/// The entries of a Market's first screen, and from `Artifacts` on those under More.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hub {
    SetOut,
    Recruits,
    Equipment,
    Refresh,
    Rest,
    Potion,
    Company,
    Artifacts,
    Records,
    Disband,
}

#[derive(Clone)]
pub struct Player<N = Fast> {
    pub nes: N,
    pub run: Arc<Run>,
    pub plan: Plan,
    pub ledger: Ledger,
}

impl Player {
    /// At the first Market of a new game. `shape` is a pack's campaign.toml, or empty.
    pub fn start(rules: &str, shape: &str) -> Self {
        Self::start_with(rules, shape, PARTY)
    }

    pub fn start_with(rules: &str, shape: &str, party: [Class; 4]) -> Self {
        let mut player = Self::power_on(rules, shape, Fast::new);
        player.reach_board(party);
        player.pick(0);
        player
    }
}

impl<N: Nes> Player<N> {
    pub fn new(nes: N, run: Arc<Run>) -> Self {
        Self { nes, run, plan: PLANS[0], ledger: Ledger::default() }
    }

    pub fn power_on(rules: &str, shape: &str, machine: fn(&[u8]) -> N) -> Self {
        let patcher = support::retail_ff1();
        let files = [("campaign", shape)];
        let run = crate::try_run(patcher, rules, &files[..usize::from(!shape.is_empty())]).unwrap();
        Self::new(machine(&support::patched_bytes(patcher, &run)), Arc::new(run))
    }

    pub fn reach_board(&mut self, party: [Class; 4]) {
        self.nes.start_new_game(party).unwrap();
        self.wait();
    }

    /// Cuts the power, and picks NEW GAME over the save.
    pub fn found_another(&mut self) {
        self.nes.power_cycle();
        self.nes.to_title().unwrap();
        self.nes.fastest_messages().unwrap();
        for (pad, pause) in [(Pad::DOWN, 0), (Pad::A, 60), (Pad::DOWN, 0), (Pad::A, 20)] {
            self.nes.tap(pad).unwrap();
            self.nes.wait(pause).unwrap();
        }
        self.nes.choose_party(PARTY).unwrap();
        self.wait();
    }

    /// Cuts the power, and continues as far as the next screen or battle menu.
    pub fn reboot(&mut self) {
        self.nes.power_cycle();
        self.nes.continue_game().unwrap();
        let (mut in_battle, deadline) = (false, self.nes.frames() + 20_000);
        // The cursor's flag is in battery RAM, so it means something only once it comes on.
        while !self.is_listening() && !in_battle {
            assert!(self.nes.frames() < deadline, "the game did not come back");
            let before = self.nes.peek(machines::ff1::ram::DRAW_FLAGS) & 0x10;
            // A wipe's message waits for any button, and this one does nothing elsewhere.
            self.nes.frame(Pad::SELECT).unwrap();
            in_battle = self.nes.peek(machines::ff1::ram::DRAW_FLAGS) & 0x10 > before;
        }
    }

    pub fn campaign(&self) -> &Campaign {
        self.run.plan.attachments.get().unwrap()
    }

    pub fn company(&self) -> Company {
        Company::read(&self.nes)
    }

    /// What the spoiler says of the Market that the company is at.
    pub fn market(&self) -> Market {
        self.campaign().markets().nth(self.company().market).unwrap().2.clone()
    }

    pub fn stock(&self) -> Stock {
        self.market().stock[self.company().refreshes].clone()
    }

    /// The pieces that the Market shows.
    pub fn offers(&self) -> Vec<Offer> {
        let (stock, passed_over) = (self.stock(), self.company().passed_over);
        let shown = stock.offers().enumerate().filter(|(at, _)| passed_over >> at & 1 == 0);
        shown.map(|(_, offer)| offer.clone()).take(4).collect()
    }

    pub fn route(&self) -> Route {
        self.market().routes[self.company().risk].clone()
    }

    pub fn is_listening(&self) -> bool {
        self.nes.peek(LISTENING) == 1
    }

    /// Waits for a screen.
    pub fn wait(&mut self) {
        self.nes.wait_until("a screen", PATIENCE, |nes| nes.peek(LISTENING) == 1).unwrap();
    }

    pub fn line(&self, row: u16) -> String {
        decode(&self.nes.peek_bytes(SHOWN + 32 * row, 32))
    }

    /// Every word on the screen, with one space between each two.
    pub fn text(&self) -> String {
        let lines: Vec<_> = (1..29).map(|row| self.line(row)).collect();
        lines.join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn sees(&self, words: &str) {
        assert!(self.text().contains(words), "{words:?} is not in {:?}", self.text());
    }

    /// Holds a button until the screen takes it.
    pub fn push(&mut self, pad: Pad) {
        self.nes.wait(1).unwrap();
        for _ in 0..PATIENCE {
            if !self.is_listening() {
                return;
            }
            self.nes.frame(pad).unwrap();
        }
        panic!("the screen ignores the pad: {}", self.text());
    }

    pub fn press(&mut self, pad: Pad) {
        self.push(pad);
        self.wait();
    }

    pub fn point_at(&mut self, entry: usize) {
        let entries = usize::from(self.nes.peek(ENTRIES));
        assert!(entry < entries, "no entry {entry}: {}", self.text());
        while usize::from(self.nes.peek(CHOICE)) != entry {
            let down = (entry + entries - usize::from(self.nes.peek(CHOICE))) % entries;
            self.press(if 2 * down <= entries { Pad::DOWN } else { Pad::UP });
        }
    }

    pub fn pick(&mut self, entry: usize) {
        self.point_at(entry);
        self.press(Pad::A);
    }

    pub fn open(&mut self, entry: Hub) {
        const MORE: usize = Hub::Artifacts as usize;
        self.pick(MORE.min(entry as usize));
        if let Some(further) = (entry as usize).checked_sub(MORE) {
            self.pick(further);
        }
    }

    pub fn back(&mut self) {
        self.press(Pad::B);
    }

    fn is_asking(&self) -> bool {
        self.nes.peek(ENTRIES) == 2 && self.line(25).trim() == "No"
    }

    /// Hires a recruit, if that is allowed.
    pub fn hire(&mut self, recruit: usize) {
        self.open(Hub::Recruits);
        self.pick(recruit);
        if self.is_asking() {
            self.press(Pad::A);
        }
        self.back();
    }

    /// Buys an offer for the member in `place`, or for the stash.
    pub fn buy(&mut self, offer: usize, place: Option<usize>) {
        let before =
            self.company().roll().filter(|(at, _)| place.is_none_or(|it| *at < it)).count();
        self.open(Hub::Equipment);
        self.pick(offer);
        self.pick(before);
        assert!(self.is_asking(), "{}", self.text());
        self.press(Pad::A);
        self.back();
    }

    /// Sells up to `most` pieces from the stash, best first. False if it holds none.
    pub fn sell(&mut self, most: u32) -> bool {
        let pieces: u32 = self.company().stash.into_iter().map(u32::from).sum();
        if pieces > 0 {
            self.open(Hub::Equipment);
            self.pick(self.offers().len());
            (0..2 * pieces.min(most)).for_each(|_| self.press(Pad::A));
            (0..1 + u32::from(pieces > most)).for_each(|_| self.back());
        }
        pieces > 0
    }

    pub fn swap(&mut self, from: usize, to: usize) {
        self.open(Hub::Company);
        self.pick(from);
        self.pick(0);
        self.pick(to);
        self.back();
    }

    pub fn best_gear(&mut self, place: usize) {
        self.open(Hub::Company);
        self.pick(place);
        self.pick(6);
        self.back();
        self.back();
    }

    /// Takes a route, as far as the battle's first menu.
    pub fn set_out(&mut self, risk: usize) {
        self.open(Hub::SetOut);
        self.pick(risk);
        self.push(Pad::A);
        self.nes.wait(20).unwrap();
        self.nes.wait_for_commands().unwrap();
        assert_eq!(self.company().phase, Phase::Battle);
    }

    /// Fights, as far as the report.
    pub fn fight(&mut self, decide: impl FnMut(&Turn) -> Order) -> Report {
        let report = self.nes.fight_with(decide).unwrap();
        self.wait();
        assert_eq!(self.company().phase, Phase::Debrief);
        report
    }

    /// HP and maximum HP of the first four, as the first screen of a Market shows them.
    pub fn health(&self) -> Vec<(u32, u32)> {
        let read = |(place, _)| {
            let line = self.line(5 + 3 * place as u16);
            let (hp, max) = line[22..30].split_once('/').unwrap();
            (hp.trim().parse().unwrap(), max.trim().parse().unwrap())
        };
        self.company().fighters().map(read).collect()
    }
}
