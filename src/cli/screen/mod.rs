//! `rgpatch new`: the rules screen, which shows a [`Form`] in the terminal.

mod command_line;
mod state;
#[cfg(test)]
mod tests;
mod view;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

use anyhow::{Result, ensure};
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use super::output_args::OutputArgs;
use super::rule_args::read_packs;
use super::{print, say, summary};
use crate::Patcher;
use crate::form::Form;
use state::{Outcome, Screen};

/// Where a race's spoilers go if `--spoiler-dir` does not say.
const RACE_SPOILERS: &str = "organiser";

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// Your disc or ROM; it is never written to
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Where the game goes; the screen can change it [default: IN's name with -patched]
    #[arg(value_name = "OUT")]
    output: Option<PathBuf>,
    /// AllowedValue the saves of this memory card or battery file; the screen can change it
    #[arg(long, value_name = "SAVE")]
    new_game_plus: Option<PathBuf>,
    /// AllowedValue what this pack brings; repeatable
    #[arg(long, value_name = "DIR")]
    pack: Vec<PathBuf>,
    #[command(flatten)]
    options: OutputArgs,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let patcher = Rc::new(Patcher::open(&args.input)?);
    let has_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
    ensure!(
        has_terminal,
        "the rules screen needs a terminal; in a script, give the rules as flags (see --help)"
    );
    let (packs, mut inputs) = read_packs(&args.pack)?;
    let output = args.output.unwrap_or_else(|| {
        let extension = patcher.image().extension();
        let stem = args.input.file_stem().unwrap_or_default().to_string_lossy();
        format!("{stem}-patched.{extension}").into()
    });
    let mut screen = Screen::new(Form::new(patcher.clone(), packs)?, output);
    if let Some(path) = args.new_game_plus {
        screen.offer_saves(path)?;
    }
    if ratatui::run(|terminal| interact(terminal, &mut screen))? == Outcome::Leave {
        say("Nothing was written.\n");
        return Ok(ExitCode::SUCCESS);
    }
    let job = screen.form.job()?;
    inputs.extend(screen.save_file.clone());
    let mut destination = args.options.destination(screen.output.clone(), inputs);
    if job.rules().race {
        destination.spoiler_dir.get_or_insert(RACE_SPOILERS.into());
    }
    // First, so that the choices are not lost if the files cannot be written.
    let spoiler_dir = destination.spoiler_dir.as_deref();
    print(command_line::of(&screen, &args.pack, spoiler_dir, &args.input) + "\n")?;
    let run = job.run()?;
    let files = destination.start(patcher.image(), args.options.dry_run)?.finish(&patcher, &run)?;
    summary::report(&run, &files, false, &args.options)?;
    Ok(ExitCode::SUCCESS)
}

fn interact(terminal: &mut ratatui::DefaultTerminal, screen: &mut Screen) -> Result<Outcome> {
    loop {
        terminal.draw(|frame| view::draw(frame, screen))?;
        // Windows also reports releases.
        if let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
            && let Some(outcome) = screen.press(key)
        {
            return Ok(outcome);
        }
    }
}
