//! A spoiler as text. Each line names its subject, so `grep` and `git diff` need no context.

use std::fmt::Write;

use super::phrase::printable;
use super::{Entry, Spoiler, seal};
use crate::rules::{Dial, GameId, Knob, Rule, Settings};

impl Spoiler {
    pub fn to_text(&self) -> String {
        let mut out = Lines(String::with_capacity(self.size_hint()));
        out.0.push_str("rgpatch spoiler\n");
        out.facts("Run", self.header());
        out.facts("Rules", self.rules.lines(self.game));
        out.facts("Settings", self.settings.lines().collect());
        out.block("Notes", &self.notes, |out, note| {
            out.line(|line| write!(line, "{}  {}: {}", note.kind, note.subject, note.reason));
        });
        out.block("Route", &Vec::from_iter((1..).zip(&self.route)), |out, (number, step)| {
            out.line(|line| {
                write!(
                    line,
                    "{number:>2}. {}{}",
                    step.task,
                    if step.needed { "" } else { " (optional)" }
                )?;
                step.facts().iter().try_for_each(|(name, value)| write!(line, "; {name} {value}"))
            });
        });
        for (key, section) in self.sections.0.iter().chain(&self.listings()) {
            out.block(&heading(key), section, Lines::entry);
        }
        seal::TEXT.close(out.0, self.rules.race)
    }

    /// What identifies the run, as (name, value).
    pub(super) fn header(&self) -> Vec<(&'static str, String)> {
        let build = if self.retail { "" } else { " (not the retail build)" };
        let mut lines = vec![
            ("game", format!("{}{build}", self.game.title())),
            ("check words", self.words.clone()),
            ("result", self.result.to_string()),
            ("share code", self.code.clone()),
            ("made by", format!("rgpatch {}, logic {}", self.release, self.logic)),
        ];
        if self.edited {
            lines.push((
                "edited",
                "by hand: the seed and the share code do not give this game".into(),
            ));
        }
        lines
    }
}

/// Headings, with indented lines under them.
struct Lines(String);

impl Lines {
    /// A block with no members is left out.
    fn block<T>(&mut self, heading: &str, members: &[T], write: impl Fn(&mut Self, &T)) {
        if !members.is_empty() {
            self.0.extend(["\n", &printable(heading), "\n"]);
        }
        members.iter().for_each(|member| write(self, member));
    }

    fn facts(&mut self, heading: &str, facts: Vec<(impl AsRef<str>, String)>) {
        self.block(heading, &facts, |out, (name, value)| {
            out.line(|line| write!(line, "{:<15} {value}", name.as_ref()));
        });
    }

    fn entry(&mut self, entry: &Entry) {
        if entry.changes.0.is_empty() {
            self.line(|line| line.write_str(&entry.name));
        }
        for (label, change) in entry.changes.iter() {
            self.line(|line| {
                line.extend([entry.name.clipped(), "  ", label, " "]);
                if let Some(before) = &change.before {
                    before.write(line)?;
                    line.push_str(" -> ");
                }
                change.after.write(line)
            });
        }
    }

    /// Names come from packs and images, so no line may keep a control character.
    fn line(&mut self, write: impl FnOnce(&mut String) -> std::fmt::Result) {
        self.0.push_str("  ");
        let start = self.0.len();
        write(&mut self.0).expect("a string takes any write");
        // With no early exit this is a few vector instructions.
        if self.0[start..].bytes().fold(false, |odd, byte| odd | !(b' '..=b'~').contains(&byte)) {
            let raw = self.0.split_off(start);
            self.0.push_str(&printable(&raw));
        }
        self.0.push('\n');
    }
}

/// `enemy-scripts` as `Enemy scripts`.
pub(super) fn heading(key: &str) -> String {
    crate::text::capitalised(&key.replace('-', " "))
}

/// What a rule or a setting is when a spoiler has no line for it, if it is anything.
pub(super) fn at_rest(name: &str) -> Option<String> {
    if let Some(knob) = Knob::ALL.iter().find(|knob| knob.name() == name) {
        return Some(knob.retail().to_string());
    }
    if let Some(&dial) = Dial::ALL.iter().find(|dial| dial.name() == name) {
        return Some(Settings::retail(GameId::ALL[0]).dial(dial).to_string());
    }
    match name.parse::<Rule>() {
        Ok(rule) => rule.at_rest().map(str::to_owned),
        Err(_) if name.contains(' ') => None,
        Err(_) => Some(if name == "keep" { "all" } else { "off" }.to_owned()),
    }
}
