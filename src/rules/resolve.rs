//! Turns rules into one game's settings. A rule that would do nothing is an error or is listed.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};

use super::pack::MAX_BYTES;
use super::{
    Dial, Features, GameId, Hook, Knob, Loot, Mode, Modifier, Pack, Part, Preset, Rule, Rules,
    Seed, Setting, Settings, Shuffle,
};
use crate::model::Scale;
use crate::text;

/// Rules as one game takes them.
#[derive(Clone, Debug)]
pub struct Resolved {
    /// In their normal form, with a seed if one had to be rolled.
    pub rules: Rules,
    /// `carried` is left for the game to fill in.
    pub settings: Settings,
    /// What was left out, as (name, reason).
    pub skipped: Vec<(&'static str, String)>,
}

/// What the ids in some rules stand for, read from the built-in files and the packs.
#[derive(Clone, Debug)]
pub struct Definitions {
    pub mode: Mode,
    pub preset: Preset,
    /// Those that are off too.
    pub modifiers: Vec<Modifier>,
}

impl Definitions {
    pub fn of(rules: &Rules, game: GameId) -> Result<Self> {
        Pack::check_size(&rules.packs)?;
        Ok(Self {
            mode: Mode::find(rules.mode(), game, &rules.packs)?,
            preset: Preset::find(rules.preset(), &rules.packs)?,
            modifiers: Modifier::all(&rules.packs)?,
        })
    }
}

impl Rules {
    #[doc(hidden)]
    pub fn resolve(self, features: &Features) -> Result<Resolved> {
        let definitions = Definitions::of(&self, features.game)?;
        self.resolve_with(features, &definitions)
    }

    /// [`Self::resolve`] for a form, which tries many rules and should read the files only once.
    pub(crate) fn resolve_with(
        self,
        features: &Features,
        definitions: &Definitions,
    ) -> Result<Resolved> {
        let settings = Settings::retail(features.game);
        let mut resolver = Resolver { rules: self, features, settings, skipped: Vec::new() };
        resolver.preset(&definitions.preset);
        resolver.modifiers(&definitions.modifiers)?;
        resolver.tweaks()?;
        resolver.seed_and_switches(&definitions.mode)?;
        resolver.parts()?;
        resolver.refuse_idle_rules()?;
        resolver.spells()?;
        resolver.drop_what_is_ignored(&definitions.mode)?;
        let Resolver { rules, settings, skipped, .. } = resolver;
        Ok(Resolved { rules: rules.normalised(features, &settings), settings, skipped })
    }
}

struct Resolver<'a> {
    rules: Rules,
    features: &'a Features,
    settings: Settings,
    skipped: Vec<(&'static str, String)>,
}

impl Resolver<'_> {
    /// Why this image lacks something, if it does.
    fn lacks(&self, has_it: impl Fn(&Features) -> bool) -> Option<String> {
        let reason = match self.features.intact.is_some_and(&has_it) {
            true => "a self-check of this image failed and turned it off (see `rgpatch inspect`)",
            false => &format!("{} does not have it", self.features.game.title()),
        };
        (!has_it(self.features)).then(|| reason.to_owned())
    }

    fn require(&self, flag: std::fmt::Arguments, has_it: impl Fn(&Features) -> bool) -> Result<()> {
        let Some(reason) = self.lacks(has_it) else { return Ok(()) };
        bail!(
            "{flag} cannot be used: {reason}. Leave it out; `rgpatch list` shows what each game has"
        )
    }

    fn preset(&mut self, preset: &Preset) {
        self.settings.hard = preset.hard;
        for &knob in Knob::ALL {
            let setting = preset.knobs.get(knob).unwrap_or(knob.retail());
            match self.lacks(|features| features.knobs.contains(&knob)) {
                None => drop(self.settings.knobs.insert(knob, setting)),
                Some(reason) if setting != knob.retail() => {
                    self.skipped.push((knob.name(), reason))
                }
                Some(_) => {}
            }
        }
    }

    fn turn(&mut self, knob: Knob, tweak: Setting) {
        self.settings.knobs.entry(knob).and_modify(|setting| *setting = setting.tweaked(tweak));
    }

    fn tweaks(&mut self) -> Result<()> {
        for (knob, tweak) in self.rules.tweaks.clone().iter() {
            self.require(format_args!("--tweak {knob}"), |it| it.knobs.contains(&knob))?;
            self.turn(knob, tweak);
        }
        Ok(())
    }

    fn modifiers(&mut self, all: &[Modifier]) -> Result<()> {
        let mut asked = BTreeMap::new();
        for (name, &setting) in &self.rules.modifiers {
            let (id, ids) = (text::fold(name), all.iter().map(|modifier| &*modifier.id));
            let modifier = all.iter().find(|modifier| modifier.id == id);
            let modifier = modifier.ok_or_else(|| text::unknown("modifier", name, ids))?;
            self.require(format_args!("--modifier {id}"), |features| modifier.suits(features))?;
            asked.insert(id, setting);
        }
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
            self.settings.modifiers.0.push(slot);
        }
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
                !matches!(hook, Hook::BossAwakens | Hook::ShardHunt) || is_count,
                "{hook} takes a whole number up to 255, not {value}"
            );
            let held = self.settings.hooks.entry(hook).or_insert(value);
            *held = value.max(*held);
        }
        let rows = &mut self.settings.modifier_rows;
        rows.extend(modifier.behaviour.rows.clone());
        // Each clone of a modifier runs its file again.
        ensure!(
            rows.iter().map(|file| file.text.len()).sum::<usize>() <= MAX_BYTES,
            "the files of the modifiers that are on add up to over {MAX_BYTES} bytes; turn some off"
        );
        Ok(())
    }

    /// The seed comes first, because some rules' defaults depend on whether there is one.
    fn seed_and_switches(&mut self, mode: &Mode) -> Result<()> {
        let Self { rules, settings, .. } = self;
        let needs_seed = mode.seeded
            || Rule::ALL.iter().any(|&rule| rule.declaration().draws && rules.turns_on(rule))
            || settings.dial(Dial::EliteChance) > Scale::ZERO
            || settings.has(Hook::ShardHunt)
            || settings.has(Hook::RandomHeroes)
            || settings.has(Hook::AllSameHeroes);
        if needs_seed && rules.seed.is_none() {
            rules.seed = Some(Seed::roll()?);
        }
        let switches = rules.switches(settings.game);
        let Settings { knobs, dials, hooks, hard, modifiers, modifier_rows, .. } = settings.clone();
        *settings = Settings { knobs, dials, hooks, hard, modifiers, modifier_rows, ..switches };
        Ok(())
    }

    fn parts(&mut self) -> Result<()> {
        let default =
            BTreeSet::from_iter(Part::ALL.iter().filter(|_| self.rules.seed.is_some()).copied());
        for &part in self.rules.parts.as_ref().unwrap_or(&default) {
            let has_it = |features: &Features| features.parts.contains(&part);
            if self.rules.parts.is_some() {
                self.require(format_args!("--parts {part}"), has_it)?;
            }
            let replaced = match part {
                Part::Encounters if self.settings.formations => {
                    Some("generated formations replace it")
                }
                Part::Stats if self.settings.enemizer => Some("the enemizer replaces it"),
                _ => None,
            };
            match self.lacks(has_it).or(replaced.map(Into::into)) {
                Some(reason) => self.skipped.push((part.name(), reason)),
                None => drop(self.settings.parts.insert(part)),
            }
        }
        Ok(())
    }

    fn spells(&mut self) -> Result<()> {
        let settings = &mut self.settings;
        ensure!(
            settings.fixes || !(settings.spellbook || settings.shuffles(Shuffle::SpellLevels)),
            "--spellbook and --shuffle spell-levels need the fixes, without which several spells do nothing; leave out --fixes=off"
        );
        if settings.spellbook && settings.shuffle.remove(&Shuffle::SpellLevels) {
            self.skipped.push((Shuffle::SpellLevels.name(), "the spellbook replaces it".into()));
        }
        Ok(())
    }

    fn drop_what_is_ignored(&mut self, mode: &Mode) -> Result<()> {
        ensure!(
            self.rules.new_game_plus.is_none() || !mode.ignores(Rule::NewGamePlus.name()),
            "{} starts from nothing, so --new-game-plus cannot be used with it; leave one out",
            mode.name
        );
        let Settings { knobs, parts, shuffle, hooks, dials, formations, enemizer, .. } =
            &mut self.settings;
        let mut dropped = Vec::new();
        for name in mode.ignored() {
            let held = knobs.extract_if(.., |knob, _| knob.name() == name);
            dropped.extend(held.filter(|(knob, setting)| *setting != knob.retail()).map(|_| name));
            dropped.extend(parts.extract_if(.., |part| part.name() == name).map(|_| name));
            dropped.extend(shuffle.extract_if(.., |it| it.name() == name).map(|_| name));
            dropped.extend(hooks.extract_if(.., |hook, _| hook.name() == name).map(|_| name));
            dropped.extend(dials.extract_if(.., |dial, _| dial.name() == name).map(|_| name));
            // The enemizer needs its formations in any mode.
            if name == Rule::Formations.name() && !*enemizer && std::mem::take(formations) {
                dropped.push(name);
            }
        }
        // Every other mode uses the maps' space for its own code.
        if mode.file.is_some() && std::mem::take(&mut self.settings.dungeons) {
            dropped.push(Rule::Dungeons.name());
        }
        let has_idle_loot = self.settings.loot != Loot::Near && !self.settings.draws_items();
        dropped.extend(has_idle_loot.then_some(Rule::Loot.name()));
        let reason = format!("{} does not use it", mode.name);
        self.skipped.extend(dropped.into_iter().map(|name| (name, reason.clone())));
        Ok(())
    }

    fn refuse_idle_rules(&self) -> Result<()> {
        let Self { rules, settings, .. } = self;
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
        for &rule in Rule::ALL.iter().filter(|&&rule| rules.turns_on(rule)) {
            let games = rule.declaration().games;
            self.require(format_args!("--{rule}"), |features| games.contains(&features.game))?;
        }
        for shuffle in &rules.shuffle {
            self.require(format_args!("--shuffle {shuffle}"), |it| it.game == shuffle.game())?;
        }
        ensure!(
            !settings.dials.contains_key(&Dial::RarePerkChance) || settings.enemizer,
            "rare-perk-chance tunes the enemizer; add --enemizer"
        );
        ensure!(
            !settings.has(Hook::EveryChest) || settings.shuffles(Shuffle::KeyItems),
            "every-chest says where shuffled key items can be; add --shuffle key-items"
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
            self.require(format_args!("--keep {keep}"), |features| features.keeps.contains(keep))?;
        }
        Ok(())
    }
}
