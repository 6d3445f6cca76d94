//! `rgpatch inspect`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use indexmap::IndexMap;
use serde::Serialize;

use super::{CHECK_FAILED, HEADING, print, print_json};
use crate::games::{self, Outcome, SaveSlot, SelfCheck};
use crate::image::Image;
use crate::model::Scale;
use crate::pipeline::{Patcher, RunBlock};
use crate::rules::{GameId, Rules, share_code};
use crate::text::printable;

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// An image, patched or not, a memory card, a battery file or a share code
    #[arg(value_name = "FILE_OR_CODE")]
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    game: GameId,
    #[serde(flatten)]
    contents: Contents,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Contents {
    Code {
        logic: u16,
        rules: Box<Rules>,
        /// Every rule by name, with the defaults that were on and the files that it asks for.
        lines: IndexMap<String, String>,
        whole: bool,
    },
    Save {
        saves: Vec<SaveSlot>,
    },
    Image {
        size: u64,
        sha256: String,
        retail: bool,
        checks: Vec<SelfCheck>,
    },
    Patched {
        size: u64,
        sha256: String,
        run: Box<RunReport>,
        modifiers: IndexMap<String, ModifierReport>,
    },
}

#[derive(Serialize)]
struct RunReport {
    summary: String,
    logic: u16,
    result: String,
    words: String,
    edited: bool,
    cycle: u8,
    rules: Rules,
}

#[derive(Serialize)]
struct ModifierReport {
    key: u32,
    active: bool,
    value: Scale,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let report = examine(&args.file)?;
    if args.json {
        print_json(&report)?
    } else {
        print(report.to_text()?)?
    }
    let has_failed = matches!(&report.contents, Contents::Image { checks, .. } if checks.iter().any(|check| check.outcome == Outcome::Failed));
    Ok(if has_failed { CHECK_FAILED.into() } else { ExitCode::SUCCESS })
}

fn examine(path: &Path) -> Result<Report> {
    if let Some(code) = path.to_str().filter(|it| !path.exists() && share_code::looks_like(it)) {
        let shared = share_code::decode(code)?;
        let (logic, lines) = (shared.logic, shared.lines().into_iter().collect());
        let contents =
            Contents::Code { logic, lines, rules: shared.rules.into(), whole: shared.is_whole };
        return Ok(Report { game: shared.game, contents });
    }
    if let Some((game, saves)) = games::saves_in(path)? {
        return Ok(Report { game, contents: Contents::Save { saves } });
    }
    let image = Image::open(path)?;
    let game = games::back_end_for(&image)?.features.game;
    let size = image.size();
    let Some(block) = RunBlock::find(&image)? else {
        let patcher = Patcher::new(image)?;
        let (checks, sha256) =
            rayon::join(|| patcher.game().self_checks(), || patcher.image().sha256());
        return Ok(Report {
            game,
            contents: Contents::Image {
                size,
                sha256: sha256?,
                retail: patcher.game().is_retail(),
                checks,
            },
        });
    };
    let slots = block.settings.modifiers.slots().iter();
    let modifiers = slots
        .map(|slot| {
            (
                slot.id.clone(),
                ModifierReport { key: slot.key, active: slot.active, value: slot.value },
            )
        })
        .collect();
    let run = Box::new(RunReport {
        summary: block.summary_line(),
        logic: block.logic_version,
        result: block.result.to_string(),
        words: block.result.words().join(" "),
        edited: block.edited,
        cycle: block.settings.carried.map_or(0, |carried| carried.cycle),
        rules: block.rules,
    });
    Ok(Report {
        game,
        contents: Contents::Patched { size, sha256: image.sha256()?, run, modifiers },
    })
}

impl Report {
    fn to_text(&self) -> Result<String> {
        let what = match &self.contents {
            Contents::Code { .. } => "a share code",
            Contents::Save { .. } => "a save file",
            Contents::Image { retail: true, .. } => "the retail build",
            Contents::Image { .. } => "not the retail build, but laid out like it",
            Contents::Patched { .. } => "patched by rgpatch",
        };
        let mut text = String::new();
        if let Contents::Image { size, sha256, .. } | Contents::Patched { size, sha256, .. } =
            &self.contents
        {
            writeln!(text, "  Size       {size} bytes\n  SHA-256    {sha256}")?;
        }
        match &self.contents {
            Contents::Code { logic, lines, whole, .. } => {
                writeln!(text, "  Logic      {logic}")?;
                text.extend(lines.iter().map(|(name, value)| rule_line(name, value)));
                if !whole {
                    writeln!(
                        text,
                        "  It holds more rules than this release knows; update rgpatch."
                    )?;
                }
            }
            Contents::Save { saves } if saves.is_empty() => {
                writeln!(text, "  It holds no save of this game.")?
            }
            Contents::Save { saves } => {
                for SaveSlot { slot, summary, cycle, damage, .. } in saves {
                    let state = damage
                        .as_ref()
                        .map_or(format!("cycle {cycle}"), |damage| format!("damaged: {damage}"));
                    writeln!(text, "  --slot {slot:<3} {summary} ({state})")?;
                }
            }
            Contents::Image { checks, .. } => {
                for SelfCheck { name, outcome, detail } in checks {
                    writeln!(text, "  {outcome:<10} {name}: {detail}")?;
                }
            }
            Contents::Patched { run, modifiers, .. } => {
                let RunReport { summary, logic, result, words, edited, .. } = &**run;
                let edited = if *edited { " (from an edited spoiler)" } else { "" };
                writeln!(
                    text,
                    "  Run        {summary}{edited}\n  Logic      {logic}\n  Result     {result}\n  Words      {words}"
                )?;
                text.extend(
                    run.rules.lines(self.game).iter().map(|(name, it)| rule_line(name, it)),
                );
                for (id, modifier) in modifiers.iter().filter(|(_, modifier)| modifier.active) {
                    writeln!(text, "  Modifier   {id}={}", modifier.value)?;
                }
            }
        }
        Ok(format!("{HEADING}{}: {what}{HEADING:#}\n{}", self.game.title(), printable(&text)))
    }
}

fn rule_line(name: &str, value: &str) -> String {
    format!("  Rule       {name}={value}\n")
}
