//! `rgpatch diff`: how two spoilers' games differ.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::{UntilExit, print, print_json, say};
use crate::spoiler::{Diff, Spoiler};

const DIFFERENT: u8 = 1;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// A JSON spoiler
    #[arg(value_name = "A")]
    a: PathBuf,
    /// Another, of the same game
    #[arg(value_name = "B")]
    b: PathBuf,
    /// Compare these sections alone, such as rules, enemies, shops or chests; repeatable
    #[arg(long, value_name = "SECTION", value_delimiter = ',')]
    only: Vec<String>,
    /// Count each section's differences rather than list them
    #[arg(long)]
    stat: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let (a, b) = rayon::join(|| Spoiler::read(&args.a), || Spoiler::read(&args.b));
    let (a, b) = (UntilExit::new(a?), UntilExit::new(b?));
    let mut diff = UntilExit::new(Diff::new(&a, &b)?);
    if !args.only.is_empty() {
        diff.only(&args.only)?;
    }
    if args.json {
        #[derive(serde::Serialize)]
        struct Report<'a, T> {
            same: bool,
            remarks: &'a [String],
            sections: T,
        }
        let (same, remarks) = (diff.is_same(), &diff.remarks[..]);
        match args.stat {
            true => print_json(&Report { same, remarks, sections: diff.counts() })?,
            false => print_json(&Report { same, remarks, sections: &diff.sections })?,
        }
    } else {
        diff.remarks.iter().for_each(|remark| say(format_args!("Note: {remark}\n")));
        print(if args.stat { diff.to_stat() } else { diff.to_styled() })?;
    }
    Ok(if diff.is_same() { ExitCode::SUCCESS } else { DIFFERENT.into() })
}
