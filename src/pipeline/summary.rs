//! What a run says of itself when it is done.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::Run;
use crate::plan::{Note, NoteKind};
use crate::rules::{GameId, Seed};
use crate::text::first_few;

/// It holds nothing that a race's players must not see.
#[derive(Serialize)]
pub struct Summary<'a> {
    game: GameId,
    retail: bool,
    summary: String,
    pub seed: Option<&'a Seed>,
    pub code: &'a str,
    result: String,
    pub words: &'a str,
    edited: bool,
    /// How many entries each section of the spoiler has. Empty in a race.
    changed: IndexMap<&'a str, usize>,
    notes: Vec<&'a Note>,
}

impl Run {
    pub fn summary(&self) -> Summary<'_> {
        let Self { plan, spoiler, .. } = self;
        let race = plan.rules.race;
        let is_public = |note: &&Note| !race || is_the_same_for_every_seed(note);
        Summary {
            game: spoiler.game,
            retail: spoiler.retail,
            summary: plan.rules.summary_line(&plan.settings),
            seed: plan.rules.seed.as_ref().filter(|_| !race),
            code: &spoiler.code,
            result: spoiler.result().to_string(),
            words: &spoiler.words,
            edited: plan.edited,
            changed: spoiler.counts().filter(|_| !race).collect(),
            notes: plan.notes.iter().filter(is_public).collect(),
        }
    }
}

/// Any other note gives away something that was drawn.
fn is_the_same_for_every_seed(note: &Note) -> bool {
    match note.kind {
        NoteKind::Protected | NoteKind::Skipped | NoteKind::Caveat => true,
        NoteKind::Capped | NoteKind::Refitted => false,
    }
}

impl Summary<'_> {
    /// The game and its rules, on one line.
    pub fn title(&self) -> String {
        format!("{}: {}", self.game.title(), self.summary)
    }

    /// What was changed, protected and skipped, as (label, text).
    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let mut lines = Vec::new();
        let mut line = |label, text: &str| lines.push((label, text.to_owned()));
        if !self.retail {
            line("Image", "not the retail build, but laid out like it");
        }
        if self.edited {
            line("Edited", "made from an edited spoiler; no seed yields it");
        }
        let count =
            |(name, count): (&&str, _)| format!("{} {count}", name.replace(['_', '-'], " "));
        if !self.changed.is_empty() {
            line("Changed", &self.changed.iter().map(count).join(", "));
        }
        let of_kind = |kind| self.notes.iter().filter(move |note| note.kind == kind);
        for (kind, label) in [(NoteKind::Protected, "Protected"), (NoteKind::Capped, "Capped")] {
            let subjects = Vec::from_iter(of_kind(kind).flat_map(|note| note.subject.split(", ")));
            if !subjects.is_empty() {
                let hint = if subjects.len() > 3 { " (see the spoiler)" } else { "" };
                line(label, &(first_few(subjects, 3, ", ") + hint));
            }
        }
        for (kind, label) in [
            (NoteKind::Skipped, "Skipped"),
            (NoteKind::Refitted, "Refitted"),
            (NoteKind::Caveat, "Note"),
        ] {
            let mut by_reason: IndexMap<&str, Vec<&str>> = IndexMap::new();
            for note in of_kind(kind) {
                by_reason.entry(&note.reason).or_default().push(&note.subject);
            }
            for (reason, subjects) in by_reason {
                line(label, &format!("{}: {reason}", subjects.join(", ")));
            }
        }
        lines
    }
}
