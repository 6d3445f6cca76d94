//! Turns rules into one game's settings. A rule that would do nothing is an error or a note.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};

use super::{
    Dial, Features, GameId, Hook, Knob, Lever, Loot, Modifier, ModifierState, Part, Preset, Rules,
    Setting, Settings,
};
use crate::model::Scale;
use crate::plan::{Note, NoteKind};
use crate::script::ModeInfo;
use crate::text;

/// Settings, with what was left out of them and why.
#[derive(Clone, Debug)]
pub struct Resolved {
    /// `carried` is left for the game to fill in.
    pub settings: Settings,
    pub notes: Vec<Note>,
    /// Whether a seed must be rolled if the rules give none.
    pub needs_seed: bool,
}

impl Rules {
    /// The settings that follow from the rules alone, with no preset, pack or game data.
    pub(crate) fn switches(&self, game: GameId) -> Settings {
        Settings {
            loot: self.loot,
            enemizer: self.enemizer,
            formations: self.formations || self.enemizer,
            intensity: self.intensity,
            boss_scripts: self.boss_scripts,
            ironman: self.ironman || self.hardcore,
            hardcore: self.hardcore,
            pace: self.pace.unwrap_or(super::Pace::Retail),
            fixes: self.fixes.unwrap_or(false),
            ..Settings::retail(game)
        }
    }

    pub fn resolve(&self, features: &Features, mode: &ModeInfo) -> Result<Resolved> {
        let preset = Preset::find(self.preset(), &self.packs)?;
        let mut resolver = Resolver {
            rules: self,
            features,
            notes: Vec::new(),
            settings: Settings { hard: preset.hard, ..self.switches(features.game) },
        };
        resolver.preset(&preset);
        resolver.modifiers()?;
        resolver.tweaks()?;
        let needs_seed = mode.seeded || resolver.needs_seed();
        resolver.parts(needs_seed || self.seed.is_some())?;
        resolver.refuse_idle_rules()?;
        resolver.drop_what_is_ignored(mode)?;
        Ok(Resolved { settings: resolver.settings, notes: resolver.notes, needs_seed })
    }
}

struct Resolver<'a> {
    rules: &'a Rules,
    features: &'a Features,
    settings: Settings,
    notes: Vec<Note>,
}

impl Resolver<'_> {
    fn lacks(&self) -> String {
        format!("{} does not have it", self.features.game.title())
    }

    fn refuse_unless(&self, has_it: bool, rule: std::fmt::Arguments<'_>) -> Result<()> {
        ensure!(
            has_it,
            "{rule} cannot be used: {}. Leave it out; `rgpatch list` shows what each game has",
            self.lacks()
        );
        Ok(())
    }

    fn preset(&mut self, preset: &Preset) {
        for &knob in Knob::ALL {
            let setting = preset.knobs.get(knob).unwrap_or(knob.retail());
            if self.features.knobs.contains(&knob) {
                self.settings.knobs.insert(knob, setting);
            } else if setting != knob.retail() {
                self.notes.push(Note::new(NoteKind::Skipped, knob, self.lacks()));
            }
        }
    }

    fn turn(&mut self, knob: Knob, tweak: Setting) {
        self.settings.knobs.entry(knob).and_modify(|setting| *setting = setting.tweaked(tweak));
    }

    fn tweaks(&mut self) -> Result<()> {
        for (knob, tweak) in self.rules.tweaks.iter() {
            self.refuse_unless(
                self.features.knobs.contains(&knob),
                format_args!("--tweak {knob}"),
            )?;
            self.turn(knob, tweak);
        }
        Ok(())
    }

    fn modifiers(&mut self) -> Result<()> {
        let all = Modifier::all(&self.rules.packs)?;
        let mut asked = BTreeMap::new();
        for (name, &setting) in &self.rules.modifiers {
            let id = text::fold(name);
            let Some(modifier) = all.iter().find(|modifier| modifier.id == id) else {
                return Err(text::unknown(
                    "modifier",
                    name,
                    all.iter().map(|modifier| &*modifier.id),
                ));
            };
            self.refuse_unless(modifier.suits(self.features), format_args!("--modifier {id}"))?;
            asked.insert(id, setting);
        }
        let mut slots = Vec::new();
        let mut active: Vec<&Modifier> = Vec::new();
        for modifier in all.iter().filter(|modifier| modifier.suits(self.features)) {
            let slot = modifier.slot(asked.get(&modifier.id).copied())?;
            if slot.active {
                if let Some(other) = active.iter().find(|other| other.conflicts_with(modifier)) {
                    bail!("the modifiers {} and {} conflict; turn one off", other.id, modifier.id);
                }
                active.push(modifier);
                self.apply(modifier, slot.value)
                    .with_context(|| format!("cannot use the modifier {}", modifier.id))?;
            }
            slots.push(slot);
        }
        self.settings.modifiers = ModifierState(slots);
        Ok(())
    }

    fn apply(&mut self, modifier: &Modifier, value: Scale) -> Result<()> {
        let effects = &modifier.behaviour.effects;
        for (knob, setting) in effects.knobs.iter() {
            let scaled = if let Setting::Scale(scale) = setting {
                Setting::Scale(scale * value)
            } else {
                setting
            };
            knob.check(scaled)?;
            self.turn(knob, scaled);
        }
        for (&dial, &scale) in &effects.dials {
            let total = self.settings.dials.entry(dial).or_default();
            *total = *total * scale * value;
            let scales_stats = matches!(dial, Dial::BossStats | Dial::EliteStats);
            ensure!(
                !scales_stats || *total > Scale::ZERO,
                "{dial} cannot be 0; give a scale above it"
            );
        }
        for &hook in &effects.hooks {
            let is_count = value.0.is_multiple_of(Scale::ONE.0) && value.apply(1) <= u8::MAX.into();
            ensure!(
                hook != Hook::BossAwakens || is_count,
                "{hook} takes a whole number up to 255, not {value}"
            );
            let held = self.settings.hooks.entry(hook).or_insert(value);
            *held = value.max(*held);
        }
        self.settings.modifier_rows.extend(modifier.behaviour.rows.clone());
        Ok(())
    }

    fn needs_seed(&self) -> bool {
        let Self { rules, settings, .. } = self;
        rules.race
            || rules.loot != Loot::Near
            || rules.parts.as_ref().is_some_and(|parts| !parts.is_empty())
            || settings.formations
            || settings.boss_scripts
            || settings.dial(Dial::EliteChance) > Scale::ZERO
            || settings.has(Hook::RandomHeroes)
            || settings.has(Hook::AllSameHeroes)
    }

    fn parts(&mut self, has_seed: bool) -> Result<()> {
        let default: BTreeSet<Part> = Part::ALL.iter().copied().filter(|_| has_seed).collect();
        for &part in self.rules.parts.as_ref().unwrap_or(&default) {
            let has_it = self.features.parts.contains(&part);
            self.refuse_unless(
                has_it || self.rules.parts.is_none(),
                format_args!("--parts {part}"),
            )?;
            let skipped = match part {
                _ if !has_it => self.lacks(),
                Part::Encounters if self.settings.formations => {
                    "generated formations replace it".to_owned()
                }
                Part::Stats if self.settings.enemizer => "the enemizer replaces it".to_owned(),
                _ => {
                    self.settings.parts.insert(part);
                    continue;
                }
            };
            self.notes.push(Note::new(NoteKind::Skipped, part, skipped));
        }
        Ok(())
    }

    fn drop_what_is_ignored(&mut self, mode: &ModeInfo) -> Result<()> {
        let settings = &mut self.settings;
        let mut dropped = Vec::new();
        for &lever in &mode.ignores {
            let (name, was_on) = match lever {
                Lever::Knob(knob) => (
                    knob.name(),
                    settings.knobs.remove(&knob).is_some_and(|setting| setting != knob.retail()),
                ),
                Lever::Part(part) => (part.name(), settings.parts.remove(&part)),
                Lever::Hook(hook) => (hook.name(), settings.hooks.remove(&hook).is_some()),
                Lever::Dial(dial) => (dial.name(), settings.dials.remove(&dial).is_some()),
                Lever::Formations => (
                    "formations",
                    std::mem::replace(&mut settings.formations, settings.enemizer)
                        != settings.enemizer,
                ),
                Lever::NewGamePlus => {
                    ensure!(
                        self.rules.new_game_plus.is_none(),
                        "{} starts from nothing, so --new-game-plus cannot be used with it; leave one out",
                        mode.name
                    );
                    continue;
                }
            };
            dropped.extend(was_on.then_some(name));
        }
        dropped.extend((settings.loot != Loot::Near && !settings.draws_items()).then_some("loot"));
        let reason = format!("{} does not use it", mode.name);
        self.notes
            .extend(dropped.into_iter().map(|name| Note::new(NoteKind::Skipped, name, &reason)));
        Ok(())
    }

    fn refuse_idle_rules(&self) -> Result<()> {
        let Self { rules, settings, features, .. } = self;
        ensure!(
            rules.loot == Loot::Near || settings.draws_items(),
            "--loot needs a part that draws items; add shops or chests to --parts"
        );
        ensure!(
            rules.intensity == Scale::ONE || settings.formations,
            "--intensity scales generated formations; add --formations or --enemizer"
        );
        let intensities = Rules::INTENSITIES;
        ensure!(
            intensities.contains(&rules.intensity),
            "--intensity {} is out of range; give a scale from {} to {}",
            rules.intensity,
            intensities.start(),
            intensities.end()
        );
        self.refuse_unless(
            features.boss_scripts || !rules.boss_scripts,
            format_args!("--boss-scripts"),
        )?;
        ensure!(
            !settings.dials.contains_key(&Dial::RarePerkChance) || settings.enemizer,
            "rare-perk-chance tunes the enemizer; add --enemizer"
        );
        let has_elites = settings.dial(Dial::EliteChance) > Scale::ZERO;
        ensure!(
            !settings.dials.contains_key(&Dial::EliteStats) || has_elites,
            "elite-difficulty needs elites; add --modifier elite-chance=0.2"
        );
        ensure!(
            rules.secret.is_none() || rules.race,
            "the rules hold a race's secret but are not a race; remove `secret` or set `race`"
        );
        for keep in rules.new_game_plus.iter().flat_map(|carry| carry.keep.iter().flatten()) {
            self.refuse_unless(features.keeps.contains(keep), format_args!("--keep {keep}"))?;
        }
        Ok(())
    }
}
