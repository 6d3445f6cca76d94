//! Fighting or fleeing a battle.

use machines::{
    ff1::{Bot, Command, Enemy, FinalFantasy, Hero, Order, Report, Turn, cursor_shown, ram},
    nes::{Fast, Nes, Pad},
};

use crate::{
    controls::PRESS_FRAMES,
    odds::{LIGHT_STRAIN, Mood, Party},
    player::{Play, Player},
    records::Foe,
    shopping,
};

/// The battle's own copy of its formation's byte of flags.
const FORMATION_FLAGS: u16 = 0x6D84 + 13;
/// An hour: a battle that long is one that neither side can win.
const LONGEST_BATTLE: u64 = 216_000;

/// How a round is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stance {
    Flee,
    /// Spend no charge and no potion.
    Spare,
    AllOut,
}

fn stance(nes: &Fast, turn: &Turn, mood: Mood) -> Stance {
    let party = Party::new(nes, turn.battle.party.clone(), Hero::standing);
    let foe = |enemy: &Enemy| Foe { enemy: enemy.clone(), ..Foe::read(nes, enemy.id) };
    let foes: Vec<_> = turn.battle.enemies.iter().map(foe).collect();
    let health = (1.0 - shopping::hp_lost(&nes.party())).max(0.1);
    let mood = Mood { most_strain: mood.most_strain * health, ..mood };
    let light = party.fight(&foes, 0.0, false);
    let spares = light.strain <= LIGHT_STRAIN * health;
    let fight = if spares { light } else { party.fight(&foes, 0.0, true) };
    let may_run = mood.can_run && nes.peek(FORMATION_FLAGS) & 1 == 0;
    match () {
        () if may_run && !party.stands(fight, party.flee(&foes, 0.0), mood) => Stance::Flee,
        () if spares => Stance::Spare,
        () => Stance::AllOut,
    }
}

impl Player {
    /// Plays the battle that is asking for its first order.
    pub fn battle(&mut self) -> Play {
        let (mut bot, mood) = (Bot::default(), self.mood);
        let mut chosen = (0, Stance::Spare);

        let deadline = self.nes().frames() + LONGEST_BATTLE;

        let report = loop {
            let nes = self.nes();
            let pad = bot.pad(nes, &mut |turn| {
                if chosen.0 != turn.round {
                    chosen = (turn.round, stance(nes, turn, mood));
                }
                let free = |command| matches!(command, Command::Fight | Command::Item);
                match chosen.1 {
                    Stance::Flee => Order::Run,
                    Stance::Spare => turn.best_of(free).unwrap_or_else(|| turn.attack()),
                    Stance::AllOut => turn.best(),
                }
            });
            if let Some(report) = bot.report() {
                break report;
            } else if nes.frames() > deadline {
                return Err(self.stuck("a battle did not end"));
            }
            if !cursor_shown(nes) || bot.outcome().is_some() {
                self.frame(if nes.frames().is_multiple_of(4) { Pad::SELECT } else { Pad::NONE })?;
            } else {
                self.frame(pad)?;
                // The battle's own bot rests for two more.
                let pause = if pad == Pad::NONE { 0 } else { PRESS_FRAMES - 3 };
                (0..pause).try_for_each(|_| self.frame(Pad::NONE))?;
            }
        };
        self.summary.battles += 1;
        let (formation, Report { outcome, rounds, .. }) = (self.nes().peek(ram::FORMATION), report);
        self.note(format_args!(
            "  battle {formation:02X}: {outcome:?} in round {rounds}, {:?}",
            chosen.1
        ));
        Ok(())
    }
}
