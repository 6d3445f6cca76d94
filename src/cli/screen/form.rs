//! The screen's state, and what each key does to it.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::controls::{self, Control, Field};
use crate::Patcher;
use crate::games::{self, SaveSlot};
use crate::rules::{Pack, Rule, Rules, Seed, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Start,
    Leave,
}

pub(super) struct Form<'a> {
    pub patcher: &'a Patcher,
    /// As the player has set them.
    pub rules: Rules,
    pub output: PathBuf,
    pub save_file: Option<PathBuf>,
    pub saves: Vec<SaveSlot>,
    /// The last rules that the library accepted, in their normal form, and what they came to.
    pub accepted: Rules,
    pub settings: Settings,
    /// Why the library refuses the present rules.
    pub refusal: Option<String>,
    pub controls: Vec<Control>,
    pub cursor: usize,
    /// The text being typed into the selected row.
    pub typing: Option<String>,
    /// Why the last key did nothing.
    pub complaint: Option<String>,
    /// Offered on the Seed row, so that a seed needs no typing.
    pub rolled_seed: Seed,
}

impl<'a> Form<'a> {
    /// It starts with a seed, so that Start alone gives a new game rather than a copy of the input.
    pub fn new(patcher: &'a Patcher, packs: Vec<Pack>, output: PathBuf) -> Result<Self> {
        let rolled_seed = Seed::roll()?;
        let rules = Rules { seed: Some(rolled_seed.clone()), packs, ..Rules::default() };
        let mut form = Self {
            patcher,
            settings: patcher.job(rules.clone())?.settings().clone(),
            accepted: rules.clone(),
            rules,
            output,
            save_file: None,
            saves: Vec::new(),
            refusal: None,
            controls: Vec::new(),
            cursor: 0,
            typing: None,
            complaint: None,
            rolled_seed,
        };
        form.refresh()?;
        Ok(form)
    }

    pub fn offer_saves(&mut self, path: PathBuf) -> Result<()> {
        self.saves = games::saves_of(self.settings.game, &path)?;
        self.save_file = Some(path);
        self.rules.new_game_plus = None;
        self.refresh()
    }

    pub fn picked_save(&self) -> Option<&SaveSlot> {
        let carry = self.rules.new_game_plus.as_ref()?;
        self.saves.iter().find(|save| save.bytes == carry.save)
    }

    pub fn selected(&self) -> &Control {
        &self.controls[self.cursor]
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Outcome> {
        if key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char('c') {
            return Some(Outcome::Leave);
        }
        let outcome = if self.typing.is_some() {
            self.type_key(key.code).map(|()| None)
        } else {
            self.move_key(key.code)
        };
        self.complaint = outcome.as_ref().err().map(|error| format!("{error:#}"));
        outcome.ok().flatten()
    }

    fn move_key(&mut self, key: KeyCode) -> Result<Option<Outcome>> {
        let count = self.controls.len();
        match key {
            KeyCode::Esc => return Ok(Some(Outcome::Leave)),
            KeyCode::Up => self.cursor = (self.cursor + count - 1) % count,
            KeyCode::Down => self.cursor = (self.cursor + 1) % count,
            KeyCode::Home => self.cursor = 0,
            KeyCode::End => self.cursor = count - 1,
            KeyCode::Left | KeyCode::Right => {
                let row = self.selected();
                if let Some(change) = if key == KeyCode::Left { &row.left } else { &row.right } {
                    change.clone()(&mut self.rules);
                    self.refresh()?;
                }
            }
            KeyCode::Enter if self.cursor == 0 => {
                return Ok(self.refusal.is_none().then_some(Outcome::Start));
            }
            KeyCode::Enter => match self.selected().field {
                Some(Field::Output) => self.typing = Some(self.output.display().to_string()),
                Some(_) => self.typing = Some(String::new()),
                None => self.cursor = 0,
            },
            _ => {}
        }
        Ok(None)
    }

    fn type_key(&mut self, key: KeyCode) -> Result<()> {
        let text = self.typing.get_or_insert_default();
        match key {
            KeyCode::Char(letter) => text.push(letter),
            KeyCode::Backspace => drop(text.pop()),
            KeyCode::Esc => self.typing = None,
            KeyCode::Enter => {
                let text = text.trim().to_owned();
                self.accept(&text)?;
                self.typing = None;
            }
            _ => {}
        }
        Ok(())
    }

    fn accept(&mut self, text: &str) -> Result<()> {
        match self.selected().field {
            Some(Field::Seed) if text.is_empty() => {}
            Some(Field::Seed) => self.rules.seed = Some(text.parse()?),
            Some(Field::SaveFile) if text.is_empty() => {}
            Some(Field::SaveFile) => self.offer_saves(text.into())?,
            Some(Field::Output) | None => {
                ensure!(!text.is_empty(), "type a file name");
                self.output = text.into();
            }
        }
        self.refresh()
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
        let label = self.controls.get(self.cursor).map(|row| row.label.clone());
        self.controls = controls::of(self)?;
        self.cursor =
            self.controls.iter().position(|row| Some(&row.label) == label.as_ref()).unwrap_or(0);
        Ok(())
    }
}
