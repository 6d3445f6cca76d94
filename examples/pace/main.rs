//! Counts the frames that battles, steps and stairs take in retail Final Fantasy and at the fast
//! pace, on the tetanes emulator. It fails if a target is missed.
//!
//!     cargo run --example pace -- ROM

mod table;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use rgpatch::Patcher;

#[derive(Parser)]
struct Args {
    /// The retail Final Fantasy ROM
    rom: PathBuf,
}

fn main() -> Result<()> {
    let patcher = Patcher::open(Args::parse().rom)?;
    let start = |rules: &str| -> Result<_> {
        let run = patcher.job(toml::from_str(rules)?)?.run()?;
        Ok(table::new_game(&patcher.image().patched(&run.changes).to_vec()?)?)
    };
    let (retail, fast) = (start("")?, start("pace = 'fast'\nfixes = true")?);

    println!("| Frames | Retail | Fast | Target |\n|---|---|---|---|");
    let mut missed = Vec::new();
    for row in table::ROWS {
        let (before, after) = ((row.measure)(&retail)?, (row.measure)(&fast)?);
        println!("| {} | {before} | {after} | {} |", row.name, row.target);
        if after > row.target {
            missed.push(row.name);
        }
    }
    ensure!(missed.is_empty(), "missed: {}", missed.join("; "));
    Ok(())
}
