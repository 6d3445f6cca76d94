//! Prints the figures of `docs/enemizer.md`.
//!
//!     cargo run --release --example enemizer_figures -- ff1.nes [--legaia DISC] [--sheet OUT.png]

#[path = "../tests/enemizer/measure.rs"]
mod measure;
#[path = "../tests/enemizer/party.rs"]
mod party;
#[path = "../tests/enemizer/play.rs"]
mod play;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::Parser;
use machines::ff1::FinalFantasy;
use machines::nes::{Nes, Picture};
use measure::{Figures, mean, share};
use rayon::prelude::*;
use rgpatch::model::World;
use rgpatch::rules::GameId;
use rgpatch::{Job, Patcher, Rules};

const PRESETS: [&str; 4] = ["easy", "normal", "hard", "nightmare"];
const GENERATORS: [&str; 2] = ["enemizer", "formations"];
/// The table's `aims` were fitted on lower seeds.
const FIRST_PLAYED: u64 = 1001;
/// A seed's trips in each early zone, and in each late one.
const TRIPS: [usize; 2] = [3, 15];

/// A count of 0 leaves a part out.
#[derive(Parser)]
struct Args {
    /// The retail Final Fantasy ROM
    rom: PathBuf,
    /// Seeds to measure variety and EXP on, for each generator
    #[arg(long, default_value_t = 10_000)]
    measured: u64,
    /// Seeds to plan, check and write, across the presets
    #[arg(long, default_value_t = 100_000)]
    checked: u64,
    /// Seeds whose every battle is fought
    #[arg(long, default_value_t = 10)]
    fought: u64,
    /// Seeds to play trips on, for each generator
    #[arg(long, default_value_t = 100)]
    played: u64,
    /// Play the trips with the game's bugs left in
    #[arg(long)]
    unfixed: bool,
    /// A Legaia disc, such as the one that `rgpatch sample legaia` writes
    #[arg(long)]
    legaia: Option<PathBuf>,
    #[arg(long, default_value_t = 10_000)]
    legaia_seeds: u64,
    /// Where to save screenshots of 20 generated battles
    #[arg(long)]
    sheet: Option<PathBuf>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let patcher = Patcher::open(&args.rom)?;
    if args.measured > 0 {
        variety(&patcher, args.measured)?;
    }
    if let Some(path) = &args.sheet {
        screenshots(&patcher)?.save_png(path)?;
    }
    let mut faults = 0;
    if args.checked > 0 {
        faults += sweep(&patcher, args.checked)?;
    }
    if args.fought > 0 {
        faults += fights(&patcher, args.fought)?;
    }
    if args.played > 0 {
        faults += wipes(&patcher, args.played, &format!("fixes = {}", !args.unfixed))?;
    }
    if let Some(disc) = &args.legaia {
        faults += sweep(&Patcher::open(disc)?, args.legaia_seeds)?;
    }
    ensure!(faults == 0, "{faults} faults");
    Ok(())
}

fn job<'a>(patcher: &'a Patcher, rules: &str) -> Result<Job<'a>> {
    patcher.job(toml::from_str::<Rules>(&format!("seed = 0\n{rules}"))?)
}

/// A seed's ROM and world, with no part of the randomizer but what `rules` turn on.
fn game(patcher: &Patcher, rules: &str, seed: u64) -> Result<(Vec<u8>, World)> {
    let run = job(patcher, &format!("parts = []\n{rules}"))?.run_seed(seed.to_string().parse()?)?;
    Ok((patcher.image().patched(&run.changes).to_vec()?, run.plan.world))
}

fn variety(patcher: &Patcher, seeds: u64) -> Result<()> {
    let base = patcher.world();
    println!(
        "| Mean (worst seed) | Battles a domain | Fewest | Sets of species | Enemies met | Mixed % | EXP near % | Seeds off target |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let row = |name: &str, all: &[Figures]| {
        let cell = |figure: fn(&Figures) -> f64| {
            let worst = all.iter().map(figure).fold(f64::MAX, f64::min);
            format!("{:.1} ({worst:.1})", mean(all.iter().map(figure)))
        };
        let cells = [
            cell(|it| it.variety),
            cell(|it| it.least_variety as f64),
            cell(|it| it.companies),
            cell(|it| it.enemies_met as f64),
            cell(|it| it.mixed * 100.0),
            cell(|it| it.exp_near * 100.0),
        ];
        let misses = all.iter().filter(|it| !it.meets_the_targets()).count();
        println!("| {name} | {} | {misses} of {} |", cells.join(" | "), all.len());
    };
    row("retail", &[Figures::of(base, base)]);
    for generator in GENERATORS {
        let job = job(patcher, &format!("parts = []\n{generator} = true"))?;
        let figures = (1..=seeds).into_par_iter().map(|seed| {
            Ok(Figures::of(base, &job.run_seed(seed.to_string().parse()?)?.plan.world))
        });
        row(generator, &figures.collect::<Result<Vec<_>>>()?);
    }
    Ok(())
}

/// Counts the seeds that fail, break a rule or leave an enemy out of the game.
fn sweep(patcher: &Patcher, seeds: u64) -> Result<usize> {
    let jobs = PRESETS.map(|preset| job(patcher, &format!("enemizer = true\npreset = '{preset}'")));
    let jobs = jobs.into_iter().collect::<Result<Vec<_>>>()?;
    let base = patcher.world();
    let check = |seed: u64| -> Result<()> {
        let world =
            jobs[seed as usize % jobs.len()].run_seed(seed.to_string().parse()?)?.plan.world;
        if patcher.features().game == GameId::Ff1 {
            let met = measure::enemies_met(&world);
            ensure!(met == base.enemies.len(), "only {met} enemies can be met");
        }
        Ok(())
    };
    let failed = (1..=seeds).into_par_iter().filter(|&seed| {
        check(seed).inspect_err(|error| eprintln!("seed {seed}: {error:#}")).is_err()
    });
    let failed = failed.count();
    println!("\n{}: {failed} of {seeds} seeds failed", patcher.features().game.title());
    Ok(failed)
}

fn fights(patcher: &Patcher, seeds: u64) -> Result<usize> {
    let (mut battles, mut faults) = (0, 0);
    for seed in 1..=seeds {
        let (rom, world) = game(patcher, "enemizer = true", seed)?;
        let (count, found) = play::fight_everything(&rom, &world);
        found.iter().for_each(|fault| eprintln!("seed {seed}: {fault}"));
        (battles, faults) = (battles + count, faults + found.len());
    }
    println!("{faults} of {battles} battles froze or differed from the plan, over {seeds} seeds");
    Ok(faults)
}

/// Counts the late zones in which a generator's wipe rate is too far from that of retail's battles.
fn wipes(patcher: &Patcher, seeds: u64, rules: &str) -> Result<usize> {
    let base = patcher.world();
    let levels = play::ZONES.map(|(_, level)| format!("Level {level}")).join(" | ");
    println!("\n| Wiped % (HP lost %) | {levels} | Starting fight won % |");
    println!("|{}", "---|".repeat(play::ZONES.len() + 2));
    let row = |name: &str, rules: &str| -> Result<Vec<f64>> {
        let played = (FIRST_PLAYED..FIRST_PLAYED + seeds).into_par_iter().map(|seed| {
            let (rom, world) = game(patcher, rules, seed)?;
            let luck = (0..3).map(|fight| (seed * 3 + fight) as u8);
            Ok((play::trips(&rom, base, &world, TRIPS, seed), play::starting_fights(&rom, luck)))
        });
        let played = played.collect::<Result<Vec<_>>>()?;
        let zones = (0..play::ZONES.len()).map(|zone| {
            let trips = || played.iter().flat_map(|(zones, _)| &zones[zone]);
            let (wiped, hurt) =
                (share(trips().map(|it| it.wiped)), mean(trips().map(|it| it.hurt)));
            (wiped, format!("{:.1} ({:.0})", wiped * 100.0, hurt * 100.0))
        });
        let (wiped, cells): (Vec<_>, Vec<_>) = zones.unzip();
        let won = share(played.iter().flat_map(|(_, wins)| wins).copied());
        println!("| {name} | {} | {:.1} |", cells.join(" | "), won * 100.0);
        Ok(wiped)
    };
    let (retail, mut misses) = (row("retail", rules)?, 0);
    for generator in GENERATORS {
        let wiped = row(generator, &format!("{generator} = true\n{rules}"))?;
        let late = (0..play::ZONES.len()).filter(|&zone| play::ZONES[zone].1 >= play::LATE);
        misses += late.filter(|&it| (wiped[it] - retail[it]).abs() > play::WIPE_TOLERANCE).count();
    }
    println!(
        "{misses} late wipe rates are over {} points from retail's",
        play::WIPE_TOLERANCE * 100.0
    );
    Ok(misses)
}

fn screenshots(patcher: &Patcher) -> Result<Picture> {
    let (rom, world) = game(patcher, "enemizer = true", 1)?;
    let mut start = play::on_the_map(&rom, party::CLASSES);
    start.make_party_strong();
    let rolled = measure::rolled(&world);
    let screens = rolled.iter().step_by(rolled.len() / 20).take(20).map(|&id| {
        let groups = world.formations[id].groups.iter().map(|group| {
            let enemy = &world.enemies[group.enemy];
            format!("{} {}-{}", enemy.name, group.min, group.max)
        });
        println!("{id}: {}", groups.collect::<Vec<_>>().join(", "));
        Ok(play::meet(&start, &world, id, 0).map_err(|fault| anyhow!(fault))?.picture())
    });
    Ok(Picture::sheet(&screens.collect::<Result<Vec<_>>>()?, 5))
}
