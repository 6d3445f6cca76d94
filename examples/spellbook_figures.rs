//! Prints the figures of `docs/spellbook.md`.
//!
//!     cargo run --release --example spellbook_figures -- ff1.nes

#![allow(dead_code)]

#[path = "../tests/enemizer/measure.rs"]
mod measure;
#[path = "../tests/enemizer/party.rs"]
mod party;
#[path = "../tests/enemizer/play.rs"]
mod play;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use measure::{mean, share};
use rayon::prelude::*;
use rgpatch::{Job, Patcher, Rules};

/// Each seed of the sweep follows one of these, in turn.
const SWEPT: [&str; 5] = [
    "spellbook = true",
    "spellbook = true\nenemizer = true",
    "spellbook = true\nenemizer = true\nboss-scripts = true\npreset = 'nightmare'",
    "spellbook = true\nformations = true\npreset = 'easy'",
    "spellbook = true\nmode = 'boss-rush'",
];
const SHUFFLED: [&str; 2] =
    ["shuffle = ['spell-levels']", "shuffle = ['spell-levels']\nenemizer = true"];

/// A count of 0 leaves a part out.
#[derive(Parser)]
struct Args {
    /// The retail Final Fantasy ROM
    rom: PathBuf,
    /// Seeds to plan, check and write, for each of the two rules
    #[arg(long, default_value_t = 100_000)]
    checked: u64,
    /// Seeds to play 10 trips a zone on, with the book and without
    #[arg(long, default_value_t = 30)]
    played: u64,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let patcher = Patcher::open(&args.rom)?;
    let mut failed = 0;
    if args.checked > 0 {
        failed = sweep(&patcher, &SWEPT, args.checked)? + sweep(&patcher, &SHUFFLED, args.checked)?;
    }
    if args.played > 0 {
        wipes(&patcher, args.played)?;
    }
    ensure!(failed == 0, "{failed} seeds failed");
    Ok(())
}

fn job<'a>(patcher: &'a Patcher, rules: &str) -> Result<Job<'a>> {
    patcher.job(toml::from_str::<Rules>(&format!("seed = 0\n{rules}"))?)
}

fn sweep(patcher: &Patcher, rules: &[&str], seeds: u64) -> Result<usize> {
    let jobs = rules.iter().map(|rules| job(patcher, rules)).collect::<Result<Vec<_>>>()?;
    let check = |seed: u64| jobs[seed as usize % jobs.len()].run_seed(seed.to_string().parse()?);
    let errors = (1..=seeds).into_par_iter().filter_map(|seed| Some((seed, check(seed).err()?)));
    let failed = errors.inspect(|(seed, error)| eprintln!("seed {seed}: {error:#}")).count();
    println!("{}: {failed} of {seeds} seeds failed", rules[0]);
    Ok(failed)
}

fn wipes(patcher: &Patcher, seeds: u64) -> Result<()> {
    let base = patcher.world();
    let levels = play::ZONES.map(|(_, level)| format!("Level {level}")).join(" | ");
    println!(
        "\n| Wiped % (HP lost %) | {levels} | All |\n|{}",
        "---|".repeat(play::ZONES.len() + 2)
    );
    for (enemizer, spellbook) in [(false, false), (false, true), (true, false), (true, true)] {
        let job =
            job(patcher, &format!("parts = []\nenemizer = {enemizer}\nspellbook = {spellbook}"))?;
        let played = (1..=seeds).into_par_iter().map(|seed| {
            let run = job.run_seed(seed.to_string().parse()?)?;
            let rom = patcher.image().patched(&run.changes).to_vec()?;
            Ok(play::trips(&rom, base, &run.plan.world, [10, 10], seed))
        });
        let played = played.collect::<Result<Vec<_>>>()?;
        let zones = (0..play::ZONES.len()).map(|zone| zone..zone + 1);
        let cells = zones.chain(std::iter::once(0..play::ZONES.len())).map(|zones| {
            let trips = || played.iter().flat_map(|all| all[zones.clone()].iter().flatten());
            let wiped = share(trips().map(|it| it.wiped));
            format!("{:.1} ({:.0})", wiped * 100.0, mean(trips().map(|it| it.hurt)) * 100.0)
        });
        let name = ["The game's enemies", "The enemizer"][usize::from(enemizer)];
        let book = if spellbook { ", with the book" } else { "" };
        println!("| {name}{book} | {} |", cells.collect::<Vec<_>>().join(" | "));
    }
    Ok(())
}
