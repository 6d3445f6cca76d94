//! `rgpatch verify`: a patched image checked from scratch.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::progress::Progress;
use super::{CHECK_FAILED, ERROR, GOOD, print, print_json};
use crate::image::Image;
use crate::pipeline::Patcher;
use crate::spoiler::Spoiler;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// The original disc or ROM
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The image that was made from it
    #[arg(value_name = "PATCHED")]
    patched: PathBuf,
    /// A JSON spoiler that the image must agree with
    #[arg(value_name = "SPOILER")]
    spoiler: Option<PathBuf>,
    /// The same as SPOILER
    #[arg(long = "spoiler", value_name = "FILE", conflicts_with = "spoiler")]
    spoiler_flag: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print only the checks that fail
    #[arg(long, short)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let spoiler = args.spoiler.or(args.spoiler_flag).as_deref().map(Spoiler::read).transpose()?;
    let progress = Progress::new(2, args.quiet);
    progress.step("reading");
    let patcher = Patcher::open(&args.input)?;
    let patched = Image::open(&args.patched)?;
    progress.step("checking");
    let checks = patcher.verify(&patched, spoiler.as_ref())?;
    drop(progress);
    let passed = checks.iter().all(|check| check.passed);
    if args.json {
        print_json(&json!({ "passed": passed, "checks": checks }))?;
    } else {
        for check in checks.iter().filter(|check| !(check.passed && args.quiet)) {
            let (style, verdict) = if check.passed { (GOOD, "ok") } else { (ERROR, "FAILED") };
            let detail = check.detail.replace('\n', &format!("\n{:14}", ""));
            print(format_args!("{style}{verdict:<6}{style:#} {:<8} {detail}\n", check.name))?;
        }
    }
    Ok(if passed { ExitCode::SUCCESS } else { CHECK_FAILED.into() })
}
