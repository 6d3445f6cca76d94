//! `rgpatch batch`: many seeds from one command.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};

use super::output_args::OutputArgs;
use super::progress::Progress;
use super::rule_args::{Asked, RuleArgs};
use super::{CHECK_FAILED, ERROR, print_json, say};
use crate::output::Format;
use crate::pipeline::batch::{Batch, Seeds, Shard, Tally};
use crate::pipeline::{Patcher, SpoilerFormat};

#[derive(clap::Args, Debug)]
#[command(group = clap::ArgGroup::new("which").required(true))]
pub(super) struct Args {
    /// Your disc or ROM; it is never written to
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A range of seeds; both ends count
    #[arg(long, value_name = "FIRST..LAST", group = "which")]
    seeds: Option<Seeds>,
    /// A file with one seed on each line, or a CSV file with a column headed "seed"
    #[arg(long, value_name = "FILE", group = "which")]
    seeds_file: Option<PathBuf>,
    /// ppf, bps, ips or xdelta; bin or nes for images; json for spoilers alone
    #[arg(long, value_name = "EXT")]
    format: String,
    /// The folder for <seed>.<ext> and manifest.json
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Make every Nth seed, from the Ith; I runs from 1 to N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How many seeds to make at once [default: one a core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    options: OutputArgs,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let (options, started) = (&args.options, Instant::now());
    let listed = args.seeds_file.as_deref().map(Seeds::read).transpose()?;
    let seeds = listed.or(args.seeds).context("give --seeds or --seeds-file")?;
    let patcher = Patcher::open(&args.input)?;
    let Asked { rules, mut inputs, origin } = args.rules.read_for_batch(patcher.features().game)?;
    origin.refuse_edits(&patcher)?;
    inputs.extend(args.seeds_file);
    let mut destination = options.destination(args.out, inputs);
    let extension = args.format.trim_start_matches('.').to_owned();
    if extension.parse::<SpoilerFormat>().is_ok() && !options.names_spoilers() {
        destination.spoilers.clear();
    }
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let batch = Batch {
        rules,
        seeds,
        shard,
        extension,
        destination,
        threads: args.jobs,
        dry_run: options.dry_run,
    };

    let progress = Progress::new(batch.count() as u64, options.quiet);
    let tally = batch.run(&patcher, |record| {
        if let Some(error) = &record.error {
            let seed = record.seed.as_ref().unwrap_or(&record.name);
            progress
                .0
                .suspend(|| say(format_args!("{ERROR}error:{ERROR:#} seed {seed:?}: {error}\n")));
        }
        progress.0.inc(1);
    })?;
    drop(progress);

    if options.json {
        print_json(&tally)?;
    }
    if !options.quiet {
        say(summary(&batch, &tally, started));
        if let Some(caveat) = Format::from_extension(&batch.extension).caveat(patcher.image()) {
            say(format_args!("Note: {caveat}\n"));
        }
    }
    Ok(if tally.failed == 0 { ExitCode::SUCCESS } else { CHECK_FAILED.into() })
}

fn summary(batch: &Batch, tally: &Tally, started: Instant) -> String {
    let verb = if batch.dry_run { "Checked" } else { "Made" };
    let seconds = started.elapsed().as_secs_f32();
    let mut text = format!("{verb} {} of {} seeds in {seconds:.1} s", tally.made, batch.count());
    let others = [
        (tally.kept, "kept from an earlier run"),
        (tally.failed, "failed"),
        (tally.unlisted, "earlier seeds keep their files but are no longer in the manifest"),
        (tally.stale_spoilers, "spoilers of earlier runs are still beside the games"),
        (batch.seeds.skipped_lines, "of the file's lines were headings, comments or repeats"),
    ];
    for (count, what) in others.into_iter().filter(|&(count, _)| count > 0) {
        text += &format!("; {count} {what}");
    }
    if let Some([first, last]) = &tally.race {
        text += &format!(".\nThe race's games are named from {first} to {last}");
    }
    match &tally.manifest {
        Some(manifest) => {
            format!("{text}.\nTheir codes and check words are in {}\n", manifest.display())
        }
        None if batch.dry_run => format!("{text}. Nothing was written.\n"),
        None => format!("{text}.\nThe manifest stays as it was until no seed fails.\n"),
    }
}
