//! Has the bot play ROMs to the ending: `cargo run --release --example play -- game.nes ...`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use bot::{FRAMES_A_MINUTE, Options, clock};
use clap::Parser;
use rayon::prelude::*;

/// Plays Final Fantasy ROMs from power-on to the ending by pad alone, and prints how each went.
#[derive(Parser)]
struct Arguments {
    /// The ROMs to play, as rgpatch wrote them.
    #[arg(required = true)]
    roms: Vec<PathBuf>,
    /// Give up after this many hours of game time.
    #[arg(long, default_value_t = 40)]
    hours: u16,

    /// Write each game's errands and battles, and its last screen, to this folder. They spoil the seed.
    #[arg(long, value_name = "FOLDER")]
    journals: Option<PathBuf>,
}

/// Plays one ROM and prints its line. Gives the frames that it took, if it was finished.
fn play(path: &Path, arguments: &Arguments) -> Result<Option<u64>, Box<dyn std::error::Error>> {
    let rom = fs::read(path)?;
    let header = if rom.starts_with(b"NES\x1A") { 16 } else { 0 };
    if ![256 << 10, 512 << 10].map(|len| len + header).contains(&rom.len()) {
        return Err("this is not a Final Fantasy ROM of 256 or 512 KiB; give the .nes file that rgpatch wrote".into());
    }
    let most_frames = u64::from(arguments.hours) * 60 * FRAMES_A_MINUTE;
    let game = bot::play(&rom, Options { most_frames, journal: arguments.journals.is_some() });
    println!(
        "{}: {} {}, levels {}, {} battles, {} wipes, {} resets{}",
        path.display(),
        if game.failure.is_none() { "finished in" } else { "NOT finished after" },
        clock(game.frames),
        game.levels.map(|level| level.to_string()).join("/"),
        game.battles,
        game.wipes,
        game.resets,
        game.failure.as_ref().map(|why| format!(": {why}")).unwrap_or_default(),
    );
    if let (Some(folder), Some(name)) = (&arguments.journals, path.file_name()) {
        fs::create_dir_all(folder)?;
        fs::write(folder.join(name).with_extension("txt"), game.journal.join("\n") + "\n")?;
        game.last_screen
            .map(|screen| screen.save_png(folder.join(name).with_extension("png")))
            .transpose()?;
    }
    Ok(game.failure.is_none().then_some(game.frames))
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let finish = |path: &PathBuf| {
        play(path, &arguments).inspect_err(|error| eprintln!("{}: {error}", path.display())).ok()?
    };
    let mut times: Vec<_> = arguments.roms.par_iter().filter_map(finish).collect();
    times.sort_unstable();
    print!("{} of {} finished", times.len(), arguments.roms.len());
    if let [least, .., most] = times[..] {
        let median = times[(times.len() - 1) / 2].midpoint(times[times.len() / 2]);
        print!("; fastest {}, median {}, slowest {}", clock(least), clock(median), clock(most));
    }
    println!();
    if times.len() == arguments.roms.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
