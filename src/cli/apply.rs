//! `rgpatch apply`: a patch or a spoiler to a game.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;

use super::output_args::OutputArgs;
use super::progress::Progress;
use super::{UntilExit, print_json, say, summary};
use crate::image::Image;
use crate::output::{Format, Patch, Transaction, is_same_file};
use crate::pipeline::{Destination, Patcher, RunBlock};
use crate::spoiler::{NotJson, Spoiler};

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// A PPF, BPS, IPS or xdelta patch, or a JSON spoiler, edited or not
    #[arg(value_name = "PATCH_OR_SPOILER")]
    source: PathBuf,
    /// Your disc or ROM; it is never written to
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The patched image; from a spoiler, it may also be a patch, or a .html or .txt spoiler
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    options: OutputArgs,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let destination = args.options.destination(args.output.clone(), vec![args.source.clone()]);
    if is_patch(&args.source)? {
        patch(&args, &destination)?;
    } else {
        let spoiler = Spoiler::read(&args.source).map_err(|error| {
            // Bytes that are not text fail as input and output.
            if !(error.is::<NotJson>() || error.is::<std::io::Error>()) {
                return error;
            }
            anyhow!(
                "{} is not a PPF, BPS, IPS or xdelta patch, nor a JSON spoiler; give the patch or the \
                 .spoiler.json file first, then the game",
                args.source.display()
            )
        })?;
        rebuild(&args, &UntilExit::new(spoiler), destination)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn is_patch(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(8).read_to_end(&mut start));
    read.with_context(|| format!("cannot open {}", path.display()))?;
    Ok(Format::of_patch(&start).is_some())
}

fn patch(args: &Args, destination: &Destination) -> Result<()> {
    let options = &args.options;
    ensure!(
        destination.spoiler_alone().is_none(),
        "a patch holds no spoiler; end the output's name in .bin or .nes, or give the .spoiler.json file in place of the patch"
    );
    ensure!(
        destination.spoiler_dir.is_none()
            && (destination.spoilers.is_empty() || !options.names_spoilers()),
        "a patch holds no spoiler; leave out --spoiler and --spoiler-dir"
    );
    let progress = Progress::new(2, options.quiet);
    progress.step("opening");
    let (patch, image) = (Patch::open(&args.source)?, Image::open(&args.input)?);
    progress.step("patching");
    if options.dry_run {
        let mut rehearsal = Transaction::dry_run(&destination.inputs, destination.force);
        rehearsal.apply(&image, &patch, &destination.path)?;
    }
    // Only applying a patch shows that it fits, so a dry run does so out of sight.
    let scratch = options.dry_run.then(tempfile::tempdir).transpose()?;
    let path =
        scratch.as_ref().map_or(destination.path.clone(), |folder| folder.path().join("out"));
    let mut transaction = Transaction::new(&destination.inputs, destination.force);
    transaction.apply(&image, &patch, &path)?;
    let mut files = transaction.commit()?;
    drop(progress);
    // Another tool's patch leaves no run block, and need not leave a game that rgpatch knows.
    let block = Image::open(&path).and_then(|patched| RunBlock::find(&patched)).ok().flatten();
    let words = block.as_ref().map(|block| block.result.words().join(" "));
    files.retain(|_| !options.dry_run);
    let files: Vec<_> = files.iter().map(|path| path.display().to_string()).collect();
    if options.json {
        let result = block.as_ref().map(|block| block.result.to_string());
        let summary = block.as_ref().map(RunBlock::summary_line);
        print_json(
            &json!({ "format": patch.format().to_string(), "summary": summary, "result": result, "words": words, "files": files }),
        )?;
    }
    if !options.quiet {
        match options.dry_run {
            true => say(format_args!("The {} patch fits. Nothing was written.\n", patch.format())),
            false => say(format_args!(
                "Applied the {} patch and wrote {}\n",
                patch.format(),
                files.join(", ")
            )),
        }
        if let Some((block, words)) = block.zip(words) {
            say(format_args!("{}; check words {words}\n", block.summary_line()));
        }
        Format::misnomer(&path).into_iter().for_each(summary::note);
    }
    Ok(())
}

fn rebuild(args: &Args, spoiler: &Spoiler, mut destination: Destination) -> Result<()> {
    let options = &args.options;
    if spoiler.rules.race && destination.spoiler_dir.is_none() && !options.names_spoilers() {
        destination.spoilers.clear();
    }
    // Rebuilding `out.bin` from `out.spoiler.json` leaves that spoiler as it is.
    let is_source = |format| is_same_file(&destination.spoiler_path(format), &args.source);
    let spoilers = destination.spoilers.iter().copied();
    destination.spoilers = spoilers.filter(|&format| !is_source(format)).collect();
    destination.race_spoiler_is_kept = true;
    let progress = Progress::new(3, options.quiet);
    progress.step("reading");
    let patcher = UntilExit::new(Patcher::open(&args.input)?);
    let saving = destination.start(patcher.image(), options.dry_run)?;
    progress.step("checking");
    let run = patcher
        .rebuild(spoiler)
        .map(UntilExit::new)
        .with_context(|| format!("cannot rebuild from {}", args.source.display()))?;
    progress.step("writing");
    let files = saving.finish(&patcher, &run)?;
    drop(progress);
    summary::report(&run, &files, false, options)
}
