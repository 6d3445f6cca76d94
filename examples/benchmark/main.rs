//! Makes a release build of `rgpatch` and times it on both games, beside `cp` of the same file.
//!
//!     cargo run --example benchmark -- [--ff1 ROM] [--legaia-patcher PATH]
//!
//! The discs and seeds are new on every run, so nothing can be tuned to them. Each figure is the
//! median of all rounds. A round runs every job once, `cp` too, so that a change in the machine's
//! speed touches them alike. Peak memory needs GNU time, and the CHD row needs `chdman`.
//! A row for any other tool that is not installed is left out.

mod jobs;
mod measure;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use jobs::{Job, Target};
use measure::{Bench, Figures};

#[derive(Parser)]
struct Args {
    /// A Final Fantasy ROM [default: a sample]
    #[arg(long, value_name = "ROM")]
    ff1: Option<PathBuf>,
    /// The patcher of AndrewAltimit/legend-of-legaia-re, to time beside ours
    #[arg(long, value_name = "PATH")]
    legaia_patcher: Option<PathBuf>,
    /// The binary to time [default: a fresh release build]
    #[arg(long, value_name = "PATH")]
    rgpatch: Option<PathBuf>,
    /// How many full-size discs to generate
    #[arg(long, default_value_t = 3)]
    discs: u32,
    /// Rounds on each disc
    #[arg(long, default_value_t = 3)]
    rounds: u32,
    /// Only the jobs whose name contains this
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// Where to work; it needs about 2 GB [default: the system's temporary folder]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

fn main() -> Result<ExitCode> {
    let args = Args::parse();
    let folder = tempfile::tempdir_in(args.dir.clone().unwrap_or_else(std::env::temp_dir))?;
    let rgpatch = args
        .rgpatch
        .as_deref()
        .map_or_else(release_build, |path| Ok(std::path::absolute(path)?))?;
    let peer = args.legaia_patcher.as_deref().map(std::path::absolute).transpose()?;
    let bench = Bench::new(folder.path(), rgpatch, peer.clone());
    let chosen = |mut jobs: Vec<Job>| {
        let mut index = 0..;
        jobs.retain(|job| index.next() == Some(0) || job.name.contains(&args.only));
        jobs
    };

    let legaia = chosen(jobs::legaia(peer.is_some()));
    let mut disc_figures = vec![Figures::default(); legaia.len()];
    for disc in 0..args.discs {
        eprintln!("disc {} of {}", disc + 1, args.discs);
        bench.prepare(&format!(
            "rgpatch sample legaia in.bin --full-size --force --variant {}",
            getrandom::u32()?
        ))?;
        bench.prepare("rgpatch --seed {seed} --preset hard --force in.bin a.bin")?;
        for patch in ["b.ppf", "b.bps", "b.xdelta"] {
            bench.prepare(&format!(
                "rgpatch --seed {{seed}} --preset hard --force in.bin {patch}"
            ))?;
        }
        if disc == 0 {
            archives(&bench, &legaia, folder.path())?;
        }
        bench.settle()?;
        for round in 0..args.rounds {
            bench.round(&legaia, &mut disc_figures, disc == 0 && round == 0)?;
        }
    }

    eprintln!("Final Fantasy");
    match &args.ff1 {
        Some(rom) => {
            _ = std::fs::copy(rom, folder.path().join("in.nes")).context("cannot read the ROM")?
        }
        None => bench.prepare("rgpatch sample ff1 in.nes")?,
    }
    bench.prepare("rgpatch --seed {seed} --preset hard --enemizer --force in.nes a.nes")?;
    bench.prepare("rgpatch --seed {seed} --preset hard --enemizer --force in.nes b.bps")?;
    let ff1 = chosen(jobs::ff1());
    let mut rom_figures = vec![Figures::default(); ff1.len()];
    for round in 0..args.discs * args.rounds {
        bench.round(&ff1, &mut rom_figures, round == 0)?;
    }

    let cores = std::thread::available_parallelism()?;
    println!(
        "{} {}, {cores} cores, warm cache, --preset hard\n",
        std::env::consts::OS,
        std::env::consts::ARCH
    );
    let disc = format!("Legend of Legaia, {} full-size samples", args.discs);
    let rom = if args.ff1.is_some() { "Final Fantasy" } else { "Final Fantasy, a sample" };
    let met = [table(&disc, &legaia, &disc_figures), table(rom, &ff1, &rom_figures)];
    Ok(if met == [true; 2] { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Cargo builds an example without the package's binary.
fn release_build() -> Result<PathBuf> {
    let build = Command::new(env!("CARGO"))
        .args(["build", "--release", "--bin", "rgpatch"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status()?;
    ensure!(build.success(), "the release build failed");
    let example = std::env::current_exe()?;
    let target = example.ancestors().nth(3).context("the example is not in a target folder")?;
    Ok(target.join("release").join("rgpatch").with_extension(std::env::consts::EXE_EXTENSION))
}

/// Packs the first disc in each container that a job reads.
fn archives(bench: &Bench, jobs: &[Job], folder: &Path) -> Result<()> {
    let reads = |name| jobs.iter().any(|job| job.line.contains(name));
    if reads("in.zip") {
        let mut zip = zip::ZipWriter::new(File::create(folder.join("in.zip"))?);
        zip.start_file(
            "game.bin",
            zip::write::SimpleFileOptions::default().compression_level(Some(2)),
        )?;
        std::io::copy(&mut File::open(folder.join("in.bin"))?, &mut zip)?;
        zip.finish()?;
    }
    if reads("in.chd") {
        std::fs::write(
            folder.join("in.cue"),
            "FILE \"in.bin\" BINARY\n  TRACK 01 MODE2/2352\n    INDEX 01 00:00:00\n",
        )?;
        bench.prepare("chdman createcd -c cdzl -i in.cue -o in.chd")?;
    }
    Ok(())
}

/// Prints one game's table, and says whether every target was met. The first job is `cp`.
fn table(title: &str, jobs: &[Job], figures: &[Figures]) -> bool {
    const MIB: f64 = 1024.0 * 1024.0;
    println!("| {title} | Time | x cp | Peak memory | Target | Met |\n|---|--:|--:|--:|---|---|");
    let copy = figures[0].median();
    let mut all_met = true;
    for (job, figures) in jobs.iter().zip(figures) {
        if let Some(error) = &figures.error {
            println!("| {} | | | | | failed: {error} |", job.name);
            all_met = false;
            continue;
        }
        let seconds = figures.median() / f64::from(job.seeds);
        let (ratio, megabytes) = (seconds / copy, figures.largest_output as f64 / 1e6);
        let peak = figures.peak_bytes.map(|bytes| bytes as f64 / MIB);
        let judge = |target: &Target| match *target {
            Target::TimesCopy(most) => (format!("{most}x"), Some(ratio <= most)),
            Target::Megabytes(most) => {
                (format!("{most} MB (is {megabytes:.2})"), Some(megabytes <= most))
            }
            Target::PeakMib(most) => (format!("{most} MiB"), peak.map(|peak| peak <= most)),
            Target::SeedsPerSecond(least) => {
                (format!("{least}/s (is {:.0})", 1.0 / seconds), Some(1.0 / seconds >= least))
            }
        };
        let (targets, verdicts): (Vec<_>, Vec<_>) = job.targets.iter().map(judge).unzip();
        let words: Vec<_> = verdicts
            .iter()
            .map(|met| met.map_or("unmeasured", |met| if met { "yes" } else { "NO" }))
            .collect();
        all_met &= !verdicts.contains(&Some(false));
        let peak = peak.map_or(String::new(), |peak| format!("{peak:.0} MiB"));
        println!(
            "| {} | {:.1} ms | {ratio:.2} | {peak} | {} | {} |",
            job.name,
            seconds * 1e3,
            targets.join(", "),
            words.join(", ")
        );
    }
    println!();
    all_met
}
