//! `rgpatch sample`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use super::progress::Progress;
use super::say;
use crate::games::{self, SampleSpec};
use crate::output::Transaction;
use crate::rules::GameId;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// legaia or ff1
    game: GameId,
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// As large as the retail image
    #[arg(long)]
    full_size: bool,
    /// Picks the invented content
    #[arg(long, value_name = "N", default_value_t = 0)]
    variant: u64,
    /// Replace a file that is already there
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let spec = SampleSpec { full_size: args.full_size, variant: args.variant };
    write(args.game, spec, &args.output, args.force)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn write(game: GameId, spec: SampleSpec, path: &Path, force: bool) -> Result<()> {
    let write_sample = games::back_end(game)?.write_sample;
    let progress = Progress::new(1, false);
    progress.step("writing the sample");
    let mut transaction = Transaction::new([] as [&Path; 0], force);
    transaction.add_streamed(path, |out| write_sample(spec, out))?;
    transaction.commit()?;
    drop(progress);
    say(format_args!(
        "Wrote {}, a sample laid out like {}. It does not boot.\n",
        path.display(),
        game.title()
    ));
    Ok(())
}
