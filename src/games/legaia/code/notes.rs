//! What a player should know about the code side of a plan.

use super::ap_gain::ApGain;
use super::memory::Code;
use super::run_rules::RunRules;
use crate::model::Scale;
use crate::plan::{Note, NoteKind, Plan};
use crate::rules::{Hook, Keep, Knob};

const NOT_PLAYED: &str = "not yet played on a retail disc; `rgpatch inspect` checks yours";

impl Code<'_> {
    pub fn notes(&self, plan: &Plan) -> Vec<Note> {
        let (settings, program) = (&plan.settings, &plan.program);
        // A program that Legaia cannot run is refused when it is written.
        let rules = RunRules::of(program).unwrap_or_default();
        let mode = program.mode.as_deref();
        let mut notes = Vec::new();
        let mut caveat = |applies: bool, subject: &str, reason: &str| {
            notes.extend(applies.then(|| Note::new(NoteKind::Caveat, subject, reason)));
        };
        for knob in [Knob::ApGain, Knob::SmartMonsters, Knob::NoEscape] {
            caveat(
                settings.knobs.get(&knob).is_some_and(|&setting| setting != knob.retail()),
                knob.name(),
                NOT_PLAYED,
            );
        }
        caveat(settings.has(Hook::NoBossTimer), Hook::NoBossTimer.name(), NOT_PLAYED);
        caveat(plan.world.outfits != self.world.outfits, "gear", NOT_PLAYED);
        caveat(mode.is_some(), mode.unwrap_or_default(), NOT_PLAYED);
        caveat(
            self.has_timed_battle(program).unwrap_or_default(),
            mode.unwrap_or_default(),
            "Koru has no round limit here, though the count on screen runs on",
        );
        caveat(
            mode == Some("boss-rush") && settings.scale(Knob::EnemyStats) > Scale::ONE,
            "boss-rush",
            "its party has no magic and cannot train, so by our estimate it cannot beat stronger bosses",
        );
        caveat(
            rules.records,
            "records",
            "they take one block of the card in slot 1; without it they last until a reset",
        );
        caveat(rules.own_save, "ironman", NOT_PLAYED);
        caveat(
            rules.autosave && mode.is_none(),
            "ironman",
            "saves by itself only on entering a world map; each save needs one free block on the card",
        );
        caveat(
            rules.autosave && mode.is_some(),
            "ironman",
            "a mode is not saved on this game, so a reset ends the run",
        );
        caveat(
            rules.own_save,
            "ironman",
            "one save on each memory card; a card that is out during a wipe keeps its save",
        );
        caveat(rules.no_items, "hardcore", NOT_PLAYED);
        caveat(
            settings.has(Hook::NoRevive),
            "no-revive",
            "stops revival items and the Lost Grail; spells, inns and rests work as before",
        );
        caveat(settings.carried.is_some(), "New Game+", NOT_PLAYED);
        caveat(
            settings.carried.is_some(),
            "New Game+",
            "put the new memory card in and choose Continue; New Game carries nothing",
        );
        caveat(
            plan.rules.carries(Keep::Equipment) && plan.world.outfits != self.world.outfits,
            "starting gear",
            "what the save wears takes its place",
        );
        let ap = ApGain::scaled(settings.scale(Knob::ApGain));
        if ap.capped() != ap {
            notes.push(Note::new(
                NoteKind::Capped,
                Knob::ApGain,
                format!("held to {}", ap.capped()),
            ));
        }
        if settings.fixes {
            notes.extend(self.unfixed_notes());
        }
        notes.extend(self.carry_notes(plan));
        notes
    }
}
