//! `rgpatch trial`: an owner's check of an image, with a report that can be shared.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::{CHECK_FAILED, print};
use crate::games::Verdict;
use crate::pipeline::Patcher;
use crate::text::printable;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// The original disc or ROM, which is only read
    #[arg(value_name = "IN")]
    input: PathBuf,
}

/// The report names checks and counts them. The values that they found stay out of it, as those
/// are the game's; `inspect` shows them.
pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let patcher = Patcher::open(&args.input)?;
    let game = patcher.game();
    let (release, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    let build = if game.is_retail() { "the retail build" } else { "not the retail build" };
    let title = game.features().game.title();
    print(format_args!("rgpatch {release} on {system}: {title}, {build}\n"))?;

    let checks = game.self_checks();
    let with = |outcome| checks.iter().filter(move |check| check.outcome == outcome);
    let [passed, differing, mut failures] =
        [Verdict::Passed, Verdict::Differs, Verdict::Failed].map(|it| with(it).count());
    print(format_args!("Self-checks: {passed} passed, {differing} differ, {failures} failed\n"))?;
    for check in with(Verdict::Failed).chain(with(Verdict::Differs)) {
        print(format_args!("  {:<8} {}\n", check.outcome.to_string(), check.name))?;
    }

    print("Patched in memory and read back:\n")?;
    for rules in game.trial_rules() {
        print(match patcher.try_rules(rules) {
            Ok(0) => format!("  passed   {rules}\n"),
            Ok(refitted) => format!("  passed   {rules} (scenes refitted: {refitted})\n"),
            Err(error) => {
                failures += 1;
                let error = printable(&format!("{error:#}"));
                format!(
                    "  failed   {rules}\n           {}\n",
                    error.lines().next().unwrap_or_default()
                )
            }
        })?;
    }
    print(match failures {
        0 => "Nothing failed. This shows that the edits land; only playing shows what they do.\n",
        _ => "Something failed. Please paste this into a bug report.\n",
    })?;
    Ok(if failures == 0 { ExitCode::SUCCESS } else { CHECK_FAILED.into() })
}
