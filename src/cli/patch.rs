//! The main job: `rgpatch [RULES] IN OUT`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::output_args::OutputArgs;
use super::progress::Progress;
use super::rule_args::{Asked, RuleArgs};
use super::{UntilExit, summary};
use crate::games;
use crate::image::Image;
use crate::output::Format;
use crate::pipeline::Patcher;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// Your disc (.bin, .cue, .chd, .ecm, .zip) or ROM (.nes, .zip); it is never written to
    #[arg(value_name = "IN", required = true)]
    input: Option<PathBuf>,
    /// The patched image; a patch if it ends in .ppf, .bps, .ips or .xdelta; a spoiler alone if it
    /// ends in .json, .txt or .html
    #[arg(value_name = "OUT", required = true)]
    output: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    options: OutputArgs,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let (input, output) = args.input.zip(args.output).context("give IN and OUT")?;
    patch(&input, output, &args.options, |game| args.rules.read(game))
}

/// Patches `input` with the rules that `ask` gives for its game, and reports.
pub(super) fn patch(
    input: &Path,
    output: PathBuf,
    options: &OutputArgs,
    ask: impl FnOnce(crate::rules::GameId) -> Result<Asked>,
) -> Result<ExitCode> {
    let progress = Progress::new(4, options.quiet);
    progress.step("opening");
    let image = Image::open(input)?;
    let Asked { rules, inputs, origin } = ask(games::back_end_for(&image)?.features.game)?;
    let destination = options.destination(output, inputs);
    if rules.race {
        destination.check_for_race()?;
    }
    let format = Format::from_path(&destination.path);
    format.check(&image)?;
    // Begun before the game is read, so that the copy overlaps all other work.
    let saving = destination.start(&image, options.dry_run);
    progress.step("reading");
    let patcher = UntilExit::new(Patcher::new(image)?);
    origin.refuse_edits(&patcher)?;
    let saving = saving?;
    progress.step("planning");
    let seed_was_given = rules.seed.is_some();
    let job = UntilExit::new(patcher.job(rules)?);
    let run = UntilExit::new(job.run()?);
    progress.step("writing");
    let files = saving.finish(&patcher, &run)?;
    drop(progress);
    summary::report(&run, &files, !seed_was_given, options)?;
    if let Some(caveat) = format.caveat(patcher.image()).filter(|_| !options.quiet) {
        summary::note(caveat);
    }
    Ok(ExitCode::SUCCESS)
}
