//! What is timed, and the targets.
//!
//! A job reads `in.*`, and `a.*` and `b.*`, two earlier runs. It writes only in `out/`.
//! Where there is no target, another tool's row shows what the bare work costs.

use std::process::Command;

#[derive(Clone, Copy)]
pub enum Target {
    TimesCopy(f64),
    Megabytes(f64),
    PeakMib(f64),
    SeedsPerSecond(f64),
}

pub struct Job {
    pub name: &'static str,
    /// `{seed}` is a fresh number, and `{seeds}` a fresh range.
    pub line: String,
    /// Its time is shown for each of this many seeds.
    pub seeds: u32,
    /// Runs in each round: more for the shortest jobs, and 0 for a slow one that runs once in all.
    pub repeats: u32,
    pub targets: Vec<Target>,
}

const MEMORY: Target = Target::PeakMib(64.0);
const HARD: &str = "rgpatch --seed {seed} --preset hard";
const SHUFFLES: &str = "--shuffle arts,gear-stats,spell-costs,elements,casino";

fn job(name: &'static str, line: impl Into<String>, targets: &[Target]) -> Job {
    Job { name, line: line.into(), seeds: 1, repeats: 1, targets: targets.to_vec() }
}

/// Another tool's job, if the tool is installed.
fn yardstick(name: &'static str, line: &str) -> Option<Job> {
    let tool = line.split(' ').next()?;
    Command::new(tool).arg("--help").output().ok().map(|_| job(name, line, &[]))
}

/// The commands that both games have, on images that end in `image`.
fn commands(image: &str, patch: &str) -> [Job; 6] {
    [
        job("diff", "rgpatch diff a.spoiler.json b.spoiler.json", &[MEMORY]),
        job("inspect", format!("rgpatch inspect in.{image}"), &[MEMORY]),
        job("verify", format!("rgpatch verify in.{image} a.{image}"), &[MEMORY]),
        job(
            "apply a patch",
            format!("rgpatch apply b.{patch} in.{image} out/game.{image}"),
            &[MEMORY],
        ),
        job(
            "apply a spoiler",
            format!("rgpatch apply a.spoiler.json in.{image} out/game.{image}"),
            &[MEMORY],
        ),
        job(
            "patch with the HTML spoiler",
            format!("{HARD} --spoiler json,txt,html in.{image} out/game.{patch}"),
            &[MEMORY],
        ),
    ]
}

pub fn legaia(with_peer: bool) -> Vec<Job> {
    use Target::{Megabytes, TimesCopy};
    let ppf = |name, rules| job(name, format!("{HARD} {rules} in.bin out/game.ppf"), &[MEMORY]);
    let once = |job| Job { repeats: 0, ..job };
    let unpack = |name, input| once(job(name, format!("{HARD} {input} out/game.bin"), &[MEMORY]));
    let apply =
        |name, patch| job(name, format!("rgpatch apply {patch} in.bin out/game.bin"), &[MEMORY]);
    let peer = "legaia-patcher randomize --input in.bin --seed {seed} --drops random --encounters random \
        --chests random --shops random --steals random --enemy-stat-scale 1.35 --patch out/game.ppf";
    let batch = "rgpatch batch --preset hard --seeds {seeds} --format ppf --out out in.bin";
    let mut jobs = vec![job("cp", "cp in.bin out/game.bin", &[])];
    jobs.extend(with_peer.then(|| job("legaia-patcher, PPF", peer, &[])));
    jobs.extend([
        job("full image", format!("{HARD} in.bin out/game.bin"), &[TimesCopy(1.5), MEMORY]),
        job(
            "PPF",
            format!("{HARD} in.bin out/game.ppf"),
            &[TimesCopy(0.6), Megabytes(2.0), MEMORY],
        ),
        job("BPS", format!("{HARD} in.bin out/game.bps"), &[TimesCopy(1.2), MEMORY]),
        job("xdelta", format!("{HARD} in.bin out/game.xdelta"), &[TimesCopy(1.2), MEMORY]),
        Job { seeds: 200, ..job("batch of 200 PPFs, each", batch, &[TimesCopy(0.15)]) },
        unpack("full image from a zip", "in.zip"),
    ]);
    jobs.extend(yardstick("unzip of that zip", "unzip -q in.zip -d out").map(once));
    let extract = "chdman extractcd -i in.chd -o out/game.cue -ob out/game.bin";
    if let Some(chdman) = yardstick("chdman extractcd of that CHD", extract) {
        jobs.extend([unpack("full image from a CHD", "in.chd"), once(chdman)]);
    }
    jobs.extend(commands("bin", "ppf"));
    jobs.extend([apply("apply a BPS", "b.bps"), apply("apply an xdelta", "b.xdelta")]);
    let yardsticks = [
        ("xdelta3, to apply that", "xdelta3 -d -s in.bin b.xdelta out/game.bin"),
        ("openssl sha256, as inspect must", "openssl sha256 in.bin"),
    ];
    jobs.extend(yardsticks.into_iter().filter_map(|(name, line)| yardstick(name, line)));
    jobs.extend([
        ppf("PPF with --enemizer", "--enemizer"),
        ppf("PPF with --mode boss-rush", "--mode boss-rush"),
        ppf("PPF with --hardcore", "--hardcore"),
        job(
            "PPF with every shuffle",
            format!("{HARD} {SHUFFLES} in.bin out/game.ppf"),
            &[TimesCopy(0.6), Megabytes(2.0), MEMORY],
        ),
        job(
            "full image with every shuffle",
            format!("{HARD} {SHUFFLES} in.bin out/game.bin"),
            &[TimesCopy(1.5), MEMORY],
        ),
    ]);
    jobs
}

pub fn ff1() -> Vec<Job> {
    let rom =
        |name, rules, targets| job(name, format!("{HARD} {rules} in.nes out/game.nes"), targets);
    let batch =
        "rgpatch batch --preset hard --enemizer --seeds {seeds} --format bps --out out in.nes";
    let mut jobs = vec![
        job("cp", "cp in.nes out/game.nes", &[]),
        job("start and exit", "rgpatch --version", &[]),
        rom("ROM", "", &[MEMORY]),
        rom("ROM with --enemizer", "--enemizer", &[Target::TimesCopy(5.0), MEMORY]),
        rom("ROM with --mode boss-rush", "--mode boss-rush", &[MEMORY]),
        rom("ROM with --mode contracts", "--mode contracts", &[MEMORY]),
        rom("ROM with --shuffle key-items,entrances", "--shuffle key-items,entrances", &[MEMORY]),
        rom("ROM with --rules league", "--rules league", &[MEMORY]),
        rom("ROM with --spellbook", "--spellbook", &[MEMORY]),
        rom("ROM with --rules sprint", "--rules sprint", &[MEMORY]),
        rom("ROM with --dungeons", "--dungeons", &[MEMORY]),
        rom("ROM with --rules roguelike", "--rules roguelike", &[MEMORY]),
        rom("ROM with --hardcore", "--hardcore", &[MEMORY]),
    ];
    jobs.extend(commands("nes", "bps"));
    jobs.iter_mut().for_each(|job| job.repeats = 5);
    let rate = [Target::SeedsPerSecond(740.0)];
    jobs.insert(
        4,
        Job { seeds: 1000, ..job("batch of 1,000 BPS with --enemizer, each", batch, &rate) },
    );
    for (name, rules) in [
        ("batch of 200 BPS with --rules league, each", "league"),
        ("batch of 200 BPS with --rules sprint, each", "sprint"),
        ("batch of 200 BPS with --rules roguelike, each", "roguelike"),
    ] {
        let line = format!(
            "rgpatch batch --rules {rules} --seeds {{seeds}} --format bps --out out in.nes"
        );
        jobs.push(Job { seeds: 200, ..job(name, line, &[]) });
    }
    jobs
}
