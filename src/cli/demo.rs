//! `rgpatch demo`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::output_args::OutputArgs;
use super::rule_args::Asked;
use super::{patch, sample, say};
use crate::games::SampleSpec;
use crate::rules::{GameId, Rules};

const SEED: &str = "RIM-0042";
const PRESET: &str = "hard";

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// Where the files go
    #[arg(value_name = "DIR", default_value = "rgpatch-demo")]
    folder: PathBuf,
}

pub(super) fn run(Args { folder }: Args) -> Result<ExitCode> {
    let (input, output) = (folder.join("sample.bin"), folder.join("out.bin"));
    sample::write(GameId::Legaia, SampleSpec::default(), &input, false)?;
    say(format_args!(
        "\n$ rgpatch --seed {SEED} --preset {PRESET} {} {}\n",
        input.display(),
        output.display()
    ));
    let rules =
        Rules { seed: Some(SEED.parse()?), preset: Some(PRESET.to_owned()), ..Rules::default() };
    patch::patch(&input, output, &OutputArgs::default(), |_| {
        Ok(Asked { rules, inputs: Vec::new(), origin: Default::default() })
    })
}
