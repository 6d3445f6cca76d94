//! What a run says when it is done.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::output_args::OutputArgs;
use super::{HEADING, print_json, say};
use crate::output::Format;
use crate::pipeline::{Run, Summary};

/// The result for scripts.
#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    files: Vec<String>,
}

pub(super) fn report(
    run: &Run,
    files: &[PathBuf],
    seed_was_rolled: bool,
    options: &OutputArgs,
) -> Result<()> {
    let report = Report {
        summary: run.summary(),
        files: files.iter().map(|path| path.display().to_string()).collect(),
    };
    if options.json {
        print_json(&report)?;
    }
    if let Some(seed) = report.summary.seed.filter(|_| seed_was_rolled) {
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

/// Adds a line to the summary.
pub(super) fn note(text: impl std::fmt::Display) {
    say(format_args!("  Note       {text}\n"));
}

impl Report<'_> {
    fn to_text(&self, is_identity: bool, is_dry_run: bool) -> Result<String> {
        let Self { summary, files } = self;
        let mut text = format!("{HEADING}{}{HEADING:#}\n", summary.title());
        let mut line = |label: &str, value: &str| writeln!(text, "  {label:<10} {value}");
        summary.lines().iter().try_for_each(|(label, value)| line(label, value))?;
        if is_identity {
            line("Changed", "nothing: no rule was given (try --seed X --preset hard)")?;
        } else {
            line("Code", summary.code)?;
            line("Words", summary.words)?;
        }
        line("Wrote", &if is_dry_run { "nothing (dry run)".to_owned() } else { files.join(", ") })?;
        Ok(text)
    }
}
