//! Rules in their normal form, and in words.

use itertools::Itertools;

use super::spelling::Spelling;
use super::{Features, GameId, LOGIC_VERSION, Pace, Rule, Rules, Setting, Settings};
use crate::model::Scale;
use crate::text::capitalised;
use crate::text::fold;

impl Rules {
    /// Spells every id as it is looked up.
    pub(crate) fn fold_ids(&mut self) {
        for id in [&mut self.preset, &mut self.mode, &mut self.language].into_iter().flatten() {
            *id = fold(id);
        }
        self.modifiers = self.modifiers.iter().map(|(id, &value)| (fold(id), value)).collect();
    }

    /// The one spelling of these rules, so that rules that mean the same give the same bytes.
    /// `settings` is what they resolved to.
    pub(super) fn normalised(mut self, features: &Features, settings: &Settings) -> Self {
        self.fold_ids();
        for &rule in Rule::ALL {
            if self.default_of(rule, features.game).is_some_and(|it| self.get(rule) == [it]) {
                self.clear(rule);
            }
        }
        self.formations &= !self.enemizer;
        self.ironman &= !self.hardcore;
        let has_seed = self.seed.is_some();
        self.parts.take_if(|parts| parts.len() == if has_seed { features.parts.len() } else { 0 });
        if let Some(carry) = &mut self.new_game_plus {
            carry.keep.take_if(|keep| keep.len() == features.keeps.len());
        }
        self.tweaks.0.retain(|_, setting| *setting != Setting::Scale(Scale::ONE));
        self.modifiers.retain(|id, _| settings.modifiers.active(id));
        self
    }

    /// These rules as logic version `logic` took them. Version 1 had neither pace nor fixes.
    pub(super) fn taken_by(mut self, logic: u16) -> Self {
        if logic == 1 && self.is_seeded() {
            (self.pace, self.fixes) = (Some(Pace::Retail), Some(false));
        }
        self
    }

    /// The rules that give the game that these gave under logic version `logic`. Only a run of
    /// this version can be made again, or an earlier one in which nothing was drawn.
    pub(crate) fn for_same_game(self, logic: u16) -> anyhow::Result<Self> {
        anyhow::ensure!(
            logic == LOGIC_VERSION || logic < LOGIC_VERSION && self.seed.is_none(),
            "it is of logic version {logic}, and this release has {LOGIC_VERSION}, so its seed would give another game; \
             add a new --seed to play by its rules, or get that game from its patch or JSON spoiler with `rgpatch apply`"
        );
        Ok(self.taken_by(logic))
    }

    /// As (name, value), each rule that is given or that a run on `game` has on by default.
    pub fn lines(&self, game: GameId) -> Vec<(String, String)> {
        let (mut lines, mut repeated) = (Vec::new(), Vec::new());
        for &rule in Rule::ALL {
            let (given, default) = (self.get(rule), self.default_of(rule, game));
            let values =
                if given.is_empty() { Vec::from_iter(default.map(Into::into)) } else { given };
            let is_idle = |value: &str| rule.at_rest() == default && Some(value) == default;
            for value in values.into_iter().filter(|value| !is_idle(value)) {
                match value.rsplit_once('=').filter(|_| rule.declaration().kind.repeats()) {
                    Some((name, value)) => repeated.push((format!("{rule} {name}"), value.into())),
                    None => lines.push((rule.to_string(), value)),
                }
            }
            if let (Rule::NewGamePlus, Some(carry)) = (rule, &self.new_game_plus) {
                lines.extend(carry.keep.spell().into_iter().map(|keep| ("keep".into(), keep)));
            }
        }
        [lines, repeated].concat()
    }

    /// The run on one line, such as `Hard / NG+1 / Ironman / Seed RIM-0042`. It shows no race's seed.
    pub fn summary_line(&self, settings: &Settings) -> String {
        let mut words = Vec::new();
        words.extend(self.mode.as_deref().map(title_case));
        words.push(
            title_case(self.preset()) + if self.tweaks.is_empty() { "" } else { " (tweaked)" },
        );
        words.extend(settings.carried.map(|carried| format!("NG+{}", carried.cycle)));
        let switches = [
            (settings.hardcore, "Hardcore"),
            (settings.ironman && !settings.hardcore, "Ironman"),
            (!settings.shuffle.is_empty(), "Shuffle"),
            (settings.spellbook, "Spellbook"),
            (settings.dungeons, "Dungeons"),
            (settings.enemizer, "Enemizer"),
            (settings.formations && !settings.enemizer, "Formations"),
            // Named only where they are not the default, so that such a run does not read as retail.
            (self.pace == Some(Pace::Fast), "Fast pace"),
            (self.fixes == Some(true), "Fixes"),
        ];
        words.extend(switches.into_iter().filter(|(on, _)| *on).map(|(_, word)| word.to_owned()));
        match settings.modifiers.slots().iter().filter(|slot| slot.active).count() {
            0 => {}
            1 => words.push("1 modifier".to_owned()),
            count => words.push(format!("{count} modifiers")),
        }
        if self.race {
            words.push("Race".to_owned());
        } else {
            words.extend(self.seed.as_ref().map(|seed| format!("Seed {seed}")));
        }
        words.join(" / ")
    }
}

/// `boss-rush` as `Boss Rush`.
fn title_case(id: &str) -> String {
    id.split('-').map(capitalised).join(" ")
}
