//! The output flags.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::rule_args::{List, list};
use crate::pipeline::{Destination, SpoilerFormat};

#[derive(clap::Args, Debug, Default)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// Spoilers to write: json,txt,html, or none [default: json,txt]
    #[arg(long, value_name = "LIST", value_parser = list::<SpoilerFormat>)]
    spoiler: Option<List<SpoilerFormat>>,
    /// Put the spoilers in this folder rather than beside the output
    #[arg(long, value_name = "DIR")]
    spoiler_dir: Option<PathBuf>,
    /// Leave the block check out of a PPF, for appliers that misread it
    #[arg(long)]
    no_block_check: bool,
    /// Plan and check, but write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Also replace files that rgpatch did not write, or that were edited; never an input
    #[arg(long)]
    force: bool,
    /// Print the result as JSON on standard output
    #[arg(long)]
    pub json: bool,
    /// Print no summary and no progress
    #[arg(long, short)]
    pub quiet: bool,
}

impl OutputArgs {
    /// Whether `--spoiler` was given.
    pub fn names_spoilers(&self) -> bool {
        self.spoiler.is_some()
    }

    pub fn destination(&self, path: PathBuf, inputs: Vec<PathBuf>) -> Destination {
        let default = Destination::new(path);
        let spoilers = match &self.spoiler {
            None if default.spoiler_alone().is_some() => BTreeSet::new(),
            None => default.spoilers.clone(),
            Some(List(None)) => SpoilerFormat::ALL.iter().copied().collect(),
            Some(List(Some(formats))) => formats.clone(),
        };
        Destination {
            spoilers,
            spoiler_dir: self.spoiler_dir.clone(),
            force: self.force,
            block_check: !self.no_block_check,
            inputs,
            ..default
        }
    }
}
