//! The screen's state, and what each key does to it.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::form::{Choice, Control, ControlKind, Form};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Start,
    Leave,
}

/// A line of the screen.
#[derive(Clone, Copy)]
pub(super) enum Line<'a> {
    Start,
    Control(&'a Control),
    Output,
}

impl<'a> Line<'a> {
    pub fn label(self) -> &'a str {
        match self {
            Self::Start => "Start",
            Self::Control(control) => &control.label,
            Self::Output => "Output",
        }
    }

    /// The choice that Left or Right leads to. Either flips a toggle.
    pub fn beside(self, key: KeyCode) -> Option<&'a Choice> {
        let Self::Control(Control { kind, choices, chosen, .. }) = self else { return None };
        match (kind, key) {
            (ControlKind::Toggle, _) => choices.get(1 - chosen),
            (_, KeyCode::Left) => choices[..*chosen].last(),
            _ => choices.get(chosen + 1),
        }
    }

    fn kind(self) -> Option<ControlKind> {
        if let Self::Control(control) = self { Some(control.kind) } else { None }
    }
}

pub(super) struct Screen {
    pub form: Form,
    pub output: PathBuf,
    pub save_file: Option<PathBuf>,
    pub cursor: usize,
    /// The text being typed into the selected line.
    pub typing: Option<String>,
    /// Why the last key did nothing.
    pub complaint: Option<String>,
}

impl Screen {
    pub fn new(form: Form, output: PathBuf) -> Self {
        Self { form, output, save_file: None, cursor: 0, typing: None, complaint: None }
    }

    pub fn offer_saves(&mut self, path: PathBuf) -> Result<()> {
        self.form.offer_saves(&path, text::open(&path)?)?;
        self.save_file = Some(path);
        Ok(())
    }

    pub fn lines(&self) -> Vec<Line<'_>> {
        let controls = self.form.controls().iter().map(Line::Control);
        [Line::Start].into_iter().chain(controls).chain([Line::Output]).collect()
    }

    pub fn selected(&self) -> Line<'_> {
        self.lines()[self.cursor]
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
        let count = self.lines().len();
        match key {
            KeyCode::Esc => return Ok(Some(Outcome::Leave)),
            KeyCode::Up => self.cursor = (self.cursor + count - 1) % count,
            KeyCode::Down => self.cursor = (self.cursor + 1) % count,
            KeyCode::Home => self.cursor = 0,
            KeyCode::End => self.cursor = count - 1,
            KeyCode::Left | KeyCode::Right => {
                if let Some(choice) = self.selected().beside(key).cloned() {
                    self.change(|screen| screen.form.choose(&choice))?;
                }
            }
            KeyCode::Enter => match (self.selected(), self.selected().kind()) {
                (Line::Start, _) => {
                    return Ok(self.form.refusal().is_none().then_some(Outcome::Start));
                }
                (Line::Output, _) => self.typing = Some(self.output.display().to_string()),
                (_, Some(ControlKind::Seed | ControlKind::Save)) => {
                    self.typing = Some(String::new())
                }
                _ => self.cursor = 0,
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
                self.change(|screen| screen.accept(&text))?;
                self.typing = None;
            }
            _ => {}
        }
        Ok(())
    }

    fn accept(&mut self, text: &str) -> Result<()> {
        match self.selected().kind() {
            Some(_) if text.is_empty() => {}
            Some(ControlKind::Save) => self.offer_saves(text.into())?,
            Some(_) => self.form.set_seed(text.parse()?)?,
            None => {
                ensure!(!text.is_empty(), "type a file name");
                self.output = text.into();
            }
        }
        Ok(())
    }

    /// Keeps the cursor on its line while others come and go.
    fn change(&mut self, change: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let label = self.selected().label().to_owned();
        let outcome = change(self);
        self.cursor = self.lines().iter().position(|line| line.label() == label).unwrap_or(0);
        outcome
    }
}
