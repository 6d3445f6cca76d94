//! The command line. One short file a command; the work itself is the library's.

mod apply;
mod batch;
mod completions;
mod demo;
mod diff;
mod inspect;
mod list;
mod output_args;
mod patch;
mod progress;
mod rule_args;
mod rule_source;
mod sample;
mod screen;
mod summary;
mod trial;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::{Result, anyhow};
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::safety::Unsafe;

const CHECK_FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Memory that a command needs to its end. The system frees it at once, where dropping it piece by
/// piece takes a twentieth of a cartridge's run.
type UntilExit<T> = std::mem::ManuallyDrop<T>;

const HEADING: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default();
const ERROR: Style = AnsiColor::Red.on_default().bold();

/// Patch your own Legend of Legaia disc or Final Fantasy ROM: randomizer, enemizer, difficulty
/// and modes.
#[derive(Parser, Debug)]
#[command(
    name = "rgpatch",
    bin_name = "rgpatch",
    version,
    arg_required_else_help = true,
    args_override_self = true
)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    patch: patch::Args,
}

#[derive(Subcommand, Debug)]
#[command(defer = true)]
enum Command {
    /// Pick the rules on a screen in the terminal, then write the game
    New(screen::Args),
    /// Write a sample disc, patch it and show the summary; needs no game
    Demo(demo::Args),
    /// Write a synthetic image with a game's layout and invented content; it does not boot
    Sample(sample::Args),
    /// Generate many seeds, on all cores
    Batch(Box<batch::Args>),
    /// Apply a patch, or rebuild a game from its spoiler, edited or not
    Apply(apply::Args),
    /// Compare two spoilers by meaning; exits 0 if the games are the same, 1 if not
    Diff(diff::Args),
    /// Check a patched image from scratch: its sectors, the safety rules, and a spoiler if given
    Verify(verify::Args),
    /// Patch an image in memory under several rules, and report whether each reads back
    Trial(trial::Args),
    /// Say what an image, a save or a share code is, with its self-checks or its rules
    Inspect(inspect::Args),
    /// List the games, presets, knobs, parts, modifiers or modes
    List(list::Args),
    /// Print shell completions
    Completions(completions::Args),
    /// Print the man page
    Man,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    // `rgpatch help` explains every flag; `--help` is the part that fits a screen.
    let wants_overview = std::env::args_os().nth(1).is_none_or(|first| first != "help");
    let mut definition = Cli::command();
    if wants_overview {
        let overview = include_str!("overview.txt").replace("{flags}", &flag_lines(&definition));
        definition = definition.override_help(overview);
    }
    let cli = match definition.try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches))
    {
        Ok(cli) => cli,
        // clap takes a third file name for a command.
        Err(error)
            if error.kind() == ErrorKind::ArgumentConflict
                && error.get(ContextKind::InvalidSubcommand).is_some() =>
        {
            return report(&anyhow!(
                "there is more here than IN and OUT; quote a name that holds spaces, write a switch as --ironman=off, and put a command before any flag"
            ));
        }
        Err(error) => error.exit(),
    };
    crate::output::clean_up_on_interrupt();
    run(cli).unwrap_or_else(|error| report(&error))
}

/// Every flag after its heading, in lines of at most 80 columns.
fn flag_lines(command: &clap::Command) -> String {
    let mut groups = indexmap::IndexMap::<_, Vec<String>>::new();
    for arg in command.get_arguments() {
        let Some((heading, name)) = arg.get_help_heading().zip(arg.get_long()) else { continue };
        let takes_value = arg.get_action().takes_values() && !arg.is_require_equals_set();
        let flag = match arg.get_value_names().filter(|_| takes_value) {
            Some([value]) => format!("  --{name} {value}"),
            _ => format!("  --{name}"),
        };
        let lines = groups.entry(heading).or_insert_with(|| vec![format!("{heading:10}")]);
        match lines.last_mut().filter(|line| line.len() + flag.len() <= 80) {
            Some(line) => *line += &flag,
            None => lines.push(format!("{:10}{flag}", "")),
        }
    }
    groups.into_values().flatten().map(|line| line + "\n").collect()
}

fn run(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        None => patch::run(cli.patch),
        Some(Command::New(args)) => screen::run(args),
        Some(Command::Demo(args)) => demo::run(args),
        Some(Command::Sample(args)) => sample::run(&args),
        Some(Command::Batch(args)) => batch::run(*args),
        Some(Command::Apply(args)) => apply::run(args),
        Some(Command::Diff(args)) => diff::run(&args),
        Some(Command::Verify(args)) => verify::run(args),
        Some(Command::Trial(args)) => trial::run(&args),
        Some(Command::Inspect(args)) => inspect::run(&args),
        Some(Command::List(args)) => list::run(&args),
        Some(Command::Completions(args)) => completions::run(&args),
        Some(Command::Man) => completions::man(),
    }
}

fn report(error: &anyhow::Error) -> ExitCode {
    // An error may quote a name from someone else's file.
    let message = crate::text::printable(&format!("{error:#}"));
    say(format_args!("{ERROR}error:{ERROR:#} {message}\n"));
    ExitCode::from(if error.is::<Unsafe>() { CHECK_FAILED } else { BAD_INPUT })
}

/// Writes a result to standard output, with its styles only if that takes them.
/// A reader that has gone away is not an error.
fn print(text: impl std::fmt::Display) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot write to standard output"))
        }
        _ => Ok(()),
    }
}

fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string_pretty(value)? + "\n")
}

/// Writes a message to standard error. If that fails there is nowhere left to say so.
fn say(text: impl std::fmt::Display) {
    let _ = anstream::stderr().lock().write_all(text.to_string().as_bytes());
}
