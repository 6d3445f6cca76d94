//! What a run says when it is done.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use indexmap::IndexMap;
use serde::Serialize;

use super::output_args::OutputArgs;
use super::{HEADING, print_json, say};
use crate::output::Format;
use crate::pipeline::Run;
use crate::plan::{Note, NoteKind};
use crate::rules::{GameId, Seed};

/// The result for scripts. It holds nothing that a race's players must not see.
#[derive(Serialize)]
struct Report<'a> {
    game: GameId,
    retail: bool,
    summary: String,
    seed: Option<&'a Seed>,
    code: &'a str,
    result: String,
    words: &'a str,
    edited: bool,
    /// How many entries each section of the spoiler has. Empty in a race.
    changed: IndexMap<&'a str, usize>,
    notes: Vec<&'a Note>,
    files: Vec<String>,
}

pub(super) fn report(
    run: &Run,
    files: &[PathBuf],
    seed_was_rolled: bool,
    options: &OutputArgs,
) -> Result<()> {
    let Run { plan, spoiler, .. } = run;
    let race = plan.rules.race;
    let report = Report {
        game: spoiler.game,
        retail: spoiler.retail,
        summary: plan.rules.summary_line(&plan.settings),
        seed: plan.rules.seed.as_ref().filter(|_| !race),
        code: &spoiler.code,
        result: spoiler.result().to_string(),
        words: &spoiler.words,
        edited: plan.edited,
        changed: spoiler.counts().filter(|_| !race).collect(),
        notes: plan.notes.iter().filter(|note| !race || is_the_same_for_every_seed(note)).collect(),
        files: files.iter().map(|path| path.display().to_string()).collect(),
    };
    if options.json {
        print_json(&report)?;
    }
    if let Some(seed) = report.seed.filter(|_| seed_was_rolled) {
        say(format_args!("Rolled the seed {seed}; add --seed {seed} to get this game again.\n"));
    }
    if !options.quiet {
        say(report.to_text(run.changes.is_identity(), options.dry_run)?);
        // The game is the last file that a run writes.
        if let [.., out] = files {
            for stale in run.stale_spoilers(out, files) {
                note(format_args!("{} is a spoiler of an earlier run", stale.display()));
            }
            Format::misnomer(out).into_iter().for_each(note);
        }
    }
    Ok(())
}

/// Any other note gives away something that was drawn.
fn is_the_same_for_every_seed(note: &Note) -> bool {
    match note.kind {
        NoteKind::Protected | NoteKind::Skipped | NoteKind::Caveat => true,
        NoteKind::Capped | NoteKind::Refitted => false,
    }
}

/// Adds a line to the summary.
pub(super) fn note(text: impl std::fmt::Display) {
    say(format_args!("  Note       {text}\n"));
}

impl Report<'_> {
    fn to_text(&self, is_identity: bool, is_dry_run: bool) -> Result<String> {
        let mut text = format!("{HEADING}{}: {}{HEADING:#}\n", self.game.title(), self.summary);
        let mut line = |label: &str, value: &str| writeln!(text, "  {label:<10} {value}");
        if !self.retail {
            line("Image", "not the retail build, but laid out like it")?;
        }
        if self.edited {
            line("Edited", "made from an edited spoiler; no seed yields it")?;
        }
        let counts: Vec<_> = self
            .changed
            .iter()
            .map(|(name, count)| format!("{} {count}", name.replace(['_', '-'], " ")))
            .collect();
        if is_identity {
            line("Changed", "nothing: no rule was given (try --seed X --preset hard)")?;
        } else if !counts.is_empty() {
            line("Changed", &counts.join(", "))?;
        }
        let of_kind = |kind| self.notes.iter().filter(move |note| note.kind == kind);
        for (kind, label) in [(NoteKind::Protected, "Protected"), (NoteKind::Capped, "Capped")] {
            let mut subjects = of_kind(kind).flat_map(|note| note.subject.split(", "));
            let first: Vec<_> = subjects.by_ref().take(3).collect();
            match subjects.count() {
                0 if first.is_empty() => {}
                0 => line(label, &first.join(", "))?,
                more => {
                    line(label, &format!("{} and {more} more (see the spoiler)", first.join(", ")))?
                }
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
                line(label, &format!("{}: {reason}", subjects.join(", ")))?;
            }
        }
        if !is_identity {
            line("Code", self.code)?;
            line("Words", self.words)?;
        }
        line(
            "Wrote",
            &if is_dry_run { "nothing (dry run)".to_owned() } else { self.files.join(", ") },
        )?;
        Ok(text)
    }
}
