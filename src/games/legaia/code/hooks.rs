//! Picks the objects of `patches/legaia/` that a plan needs, and links them.

use anyhow::{Result, anyhow};
use itertools::Itertools;

use super::ap_gain::ApGain;
use super::memory::Code;
use super::run_rules::RunRules;
use super::{ironman, rows};
use crate::games::legaia::layout::Address;
use crate::games::link::Linker;
use crate::model::{EnemyRole, Scale};
use crate::output::Edits;
use crate::plan::{Plan, Stamp};
use crate::rules::{Hook, Knob, Setting};
use crate::script::{self};

/// A linker, and for each of its objects how to do without it.
#[derive(Default)]
struct Chosen {
    linker: Linker,
    cures: Vec<(&'static str, String)>,
}

impl Chosen {
    fn add(&mut self, object: &'static str, cure: impl Into<String>) -> Result<()> {
        self.cures.push((object, cure.into()));
        self.linker.add(object)
    }

    fn refusal(&self, cause: &anyhow::Error, concerns: impl Fn(&str) -> bool) -> anyhow::Error {
        let cures = self.cures.iter().filter(|(object, _)| concerns(object));
        let cures = cures.map(|(_, cure)| cure).dedup().join(", and ");
        anyhow!("this disc cannot take these rules: {cause:#}; {cures}")
    }
}

const NO_ESCAPE: &str = "legaia/no_escape";
const NO_BOSS_TIMER: &str = "legaia/no_boss_timer";
const NO_MODE: &str = "leave out --mode";
const NO_IRONMAN: &str = "leave out --ironman and --hardcore";

impl Code<'_> {
    pub(super) fn hook_edits(&self, plan: &Plan, stamp: &Stamp, rules: &RunRules) -> Result<Edits> {
        let chosen = self.choose(plan, stamp, rules)?;
        let mut edits = Edits::new();
        if chosen.linker.is_empty() {
            return Ok(edits);
        }
        let mut regions = self.free_regions();
        let linked = chosen.linker.clone().link(&regions).or_else(|_| {
            regions.extend(self.unused_routine());
            chosen.linker.clone().link(&regions)
        });
        let linked = linked.map_err(|error| {
            let cause = anyhow!("its code has too little unused space ({error})");
            chosen.refusal(&cause, takes_space)
        })?;
        for (object, guard) in linked.guards {
            let checked = self.check_guard(guard);
            checked.map_err(|cause| chosen.refusal(&cause, |other| other == object))?;
        }
        for write in linked.writes {
            let at = self.edit_address(write.space, Address(write.address))?;
            edits.write(at, write.bytes, write.owner)?;
        }
        Ok(edits)
    }

    pub(super) fn has_timed_battle(&self, program: &script::Program) -> Result<bool> {
        let is_timed =
            |&monster: &u8| self.world.safety.enemy(monster.into()) == Some(EnemyRole::TimedBoss);
        Ok(rows::monsters_of(program)?.iter().any(is_timed))
    }

    fn choose(&self, plan: &Plan, stamp: &Stamp, rules: &RunRules) -> Result<Chosen> {
        let settings = &plan.settings;
        let mut chosen = Chosen::default();
        let ap = ApGain::scaled(settings.scale(Knob::ApGain)).capped();
        if ap != ApGain::RETAIL {
            let cure = format!("use --tweak ap-gain={}", neutral_tweak(plan, Knob::ApGain));
            chosen.add("legaia/ap_gain", cure)?;
            ap.define(&mut chosen.linker);
        }
        if settings.gate(Knob::NoEscape) {
            chosen.add(NO_ESCAPE, "use --tweak no-escape=off")?;
        }
        if settings.gate(Knob::SmartMonsters) {
            chosen.add("legaia/smart_monsters", "use --tweak smart-monsters=off")?;
        }
        if settings.has(Hook::NoBossTimer) {
            chosen.add(NO_BOSS_TIMER, "leave out --modifier no-boss-timer")?;
        }
        if let Some(changes) = self.new_game_changes(plan)? {
            let cure = "leave `gear` out of --parts, and any modifier that gives gold or items";
            chosen.add("legaia/new_game", cure)?;
            chosen.linker.data(changes);
        }
        if rules.own_save {
            ironman::save_paths(stamp).into_iter().for_each(|path| chosen.linker.data(path));
        }
        // A mode never reaches a world map or a save point.
        if rules.own_save && plan.program.mode.is_none() {
            chosen.add("legaia/one_save", NO_IRONMAN)?;
            if rules.autosave {
                chosen.add("legaia/autosave", NO_IRONMAN)?;
            }
        }
        if rules.erases {
            chosen.add("legaia/erase_on_wipe", NO_IRONMAN)?;
        }
        if plan.program.mode.is_some() {
            // To a script, running away looks like winning.
            chosen.add(NO_ESCAPE, NO_MODE)?;
            // A mode's party has no magic, and needs several times the rounds that the limit gives.
            if self.has_timed_battle(&plan.program)? {
                chosen.add(NO_BOSS_TIMER, NO_MODE)?;
            }
            chosen.add("legaia/services", NO_MODE)?;
            rows::define_services(&mut chosen.linker, &plan.program, rules, stamp)?;
        }
        if settings.fixes {
            for object in self.fitting_fixes() {
                chosen.add(object, "use --fixes=off")?;
            }
        }
        Ok(chosen)
    }
}

fn takes_space(name: &str) -> bool {
    let mut objects = crate::games::link::objects_of("legaia").filter(|object| object.name == name);
    objects.any(|object| object.sections.iter().any(|section| section.place.guard().is_none()))
}

/// The tweak that brings a scale back to 1. A tweak multiplies the preset's scale.
fn neutral_tweak(plan: &Plan, knob: Knob) -> Scale {
    let tweak = match plan.rules.tweaks.get(knob) {
        Some(Setting::Scale(tweak)) => tweak,
        _ => Scale::ONE,
    };
    Scale::ratio(tweak.0.into(), plan.settings.scale(knob).0.into())
}
