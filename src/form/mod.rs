//! A form over the table of rules, for the rules screen and the page. It edits the rules and asks
//! the library what they come to; a front end only shows its controls.

mod control;
mod controls;
mod start;

use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};

pub use control::{Choice, Control, ControlKind};
pub use start::Start;

use crate::games::{self, SaveSlot};
use crate::pipeline::{Job, Patcher};
use crate::rules::share_code::{self, Shared};
use crate::rules::{GameId, NewGamePlus, Pack, Rule, Rules, Seed, Settings};

pub struct Form {
    patcher: Rc<Patcher>,
    /// As the player has set them.
    rules: Rules,
    saves: Vec<SaveSlot>,
    starts: Vec<Start>,
    /// The last rules that the library accepted, in their normal form, and what they came to.
    accepted: Rules,
    settings: Settings,
    refusal: Option<String>,
    controls: Vec<Control>,
    /// On offer, so that a seed needs no typing.
    rolled_seed: Seed,
}

/// Whether `file` is a memory card or a battery file, of any game.
pub fn is_save_file(file: impl Read) -> bool {
    matches!(games::read_saves(Path::new(""), file), Ok(Some(_)))
}

impl Form {
    /// It starts with a seed, so that no choice at all gives a new game rather than a copy.
    pub fn new(patcher: Rc<Patcher>, packs: Vec<Pack>) -> Result<Self> {
        let rolled_seed = Seed::roll()?;
        let rules = Rules { seed: Some(rolled_seed.clone()), packs, ..Rules::default() };
        let settings = patcher.job(rules.clone())?.settings().clone();
        let mut form = Self {
            starts: Start::all(&patcher, &rules)?,
            patcher,
            settings,
            accepted: rules.clone(),
            rules,
            saves: Vec::new(),
            refusal: None,
            controls: Vec::new(),
            rolled_seed,
        };
        form.refresh()?;
        Ok(form)
    }

    /// The controls that this game and mode have a use for.
    pub fn controls(&self) -> &[Control] {
        &self.controls
    }

    /// The last rules that the library accepted, in their normal form.
    #[expect(clippy::misnamed_getters, reason = "refused choices never leave the form")]
    pub fn rules(&self) -> &Rules {
        &self.accepted
    }

    /// Why the library refuses the present choices.
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    pub fn game(&self) -> GameId {
        self.settings.game
    }

    pub fn summary_line(&self) -> String {
        self.accepted.summary_line(&self.settings)
    }

    pub fn code(&self) -> String {
        share_code::encode(self.settings.game, &self.accepted)
    }

    /// The job for the present choices, unless they are refused.
    pub fn job(&self) -> Result<Job<'_>> {
        self.patcher.job(if self.refusal.is_some() { &self.rules } else { &self.accepted }.clone())
    }

    /// The whole sets of rules that this image takes.
    pub fn starts(&self) -> &[Start] {
        &self.starts
    }

    /// Puts the rules of one of [`Self::starts`] in place of all choices but the seed and the race.
    pub fn start_from(&mut self, id: &str) -> Result<()> {
        let start = self.starts.iter().find(|start| start.id == id);
        self.load(start.context("this image has no rules of that name")?.seeded_as(&self.accepted))
    }

    /// Whether no choice but the seed and the race departs from `start`.
    pub fn is_at(&self, start: &Start) -> bool {
        self.refusal.is_none() && start.seeded_as(&self.accepted) == self.accepted
    }

    /// The rules that a player is likely to ask for: the present ones, then the other starts.
    pub fn likely_rules(&self) -> Vec<Rules> {
        let others = self.starts.iter().filter(|start| !self.is_at(start));
        std::iter::once(&self.accepted).chain(others.map(|start| &start.rules)).cloned().collect()
    }

    pub fn choose(&mut self, choice: &Choice) -> Result<()> {
        (choice.change)(&mut self.rules);
        self.refresh()
    }

    pub fn set_seed(&mut self, seed: Seed) -> Result<()> {
        self.rules.seed = Some(seed);
        self.refresh()
    }

    /// Lets the New Game+ control pick among the saves in `file`, which errors call `path`.
    pub fn offer_saves(&mut self, path: &Path, file: impl Read) -> Result<()> {
        self.saves = games::own_saves(self.settings.game, path, games::read_saves(path, file)?)?;
        self.rules.new_game_plus = None;
        self.refresh()
    }

    /// Puts the rules of a rules file in place of all choices. A refusal changes nothing.
    pub fn load(&mut self, mut rules: Rules) -> Result<()> {
        rules.fold_ids();
        self.try_rules(Rules { secret: None, ..rules })?;
        self.refresh()
    }

    /// As [`Self::load`], from a share code. A save that it needs must be on offer. If the code's
    /// very game cannot be made, its rules get a new seed, and the result says why.
    pub fn load_code(&mut self, shared: &Shared) -> Result<Option<&'static str>> {
        let (mut rules, caveat) = match shared.for_generating() {
            Ok(rules) => (rules, None),
            Err(_) => {
                let caveat = match shared.rules.race {
                    true => {
                        "This is a race's code, which holds no seed. Its rules have a new seed here, for practice. The race's own game comes from its organiser."
                    }
                    false => {
                        "This code is from another release, whose seeds gave other games. Its rules have a new seed here. The old game comes from its patch or JSON spoiler."
                    }
                };
                (Rules { seed: Some(Seed::roll()?), ..shared.for_new_seed()? }, Some(caveat))
            }
        };
        rules.packs.clone_from(&self.rules.packs);
        let carrying = |save: &SaveSlot| Rules {
            new_game_plus: Some(NewGamePlus {
                save: save.bytes.clone(),
                keep: shared.keep.clone(),
            }),
            ..rules.clone()
        };
        let check = |rules: &Rules| shared.check(self.settings.game, rules);
        let rules = match check(&rules) {
            Ok(()) => rules,
            Err(error) => {
                self.saves.iter().map(carrying).find(|it| check(it).is_ok()).ok_or(error)?
            }
        };
        self.load(rules).context("cannot use this share code").map(|()| caveat)
    }

    pub(crate) fn picked_save(&self) -> Option<&SaveSlot> {
        let carry = self.rules.new_game_plus.as_ref()?;
        self.saves.iter().find(|save| save.bytes == carry.save)
    }

    /// Asks the library what `rules` come to, and takes them if it does.
    fn try_rules(&mut self, rules: Rules) -> Result<()> {
        let job = self.patcher.job(rules.clone())?;
        (self.accepted, self.settings) = (job.rules().clone(), job.settings().clone());
        // The job rolls a seed when the rules need one. Show the one already on offer.
        if rules.seed.is_none() && self.accepted.seed.is_some() {
            self.accepted.seed = Some(self.rolled_seed.clone());
        }
        self.rules = rules;
        Ok(())
    }

    fn refresh(&mut self) -> Result<()> {
        let refusal = self.try_rules(self.rules.clone()).err();
        // A rule that only tunes another goes when that one does.
        let is_cured_without = |rule: &Rule| {
            let mut rules = self.rules.clone();
            rules.clear(*rule);
            rules != self.rules && self.try_rules(rules).is_ok()
        };
        let is_cured = refusal.is_some() && controls::TUNING.iter().any(is_cured_without);
        self.refusal = refusal.filter(|_| !is_cured).map(|error| format!("{error:#}"));
        self.controls = controls::of(self)?;
        Ok(())
    }
}
