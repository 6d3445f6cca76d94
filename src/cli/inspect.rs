//! `rgpatch inspect`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::{CHECK_FAILED, HEADING, print, print_json};
use crate::games::{self, SaveSlot, SelfCheck, Verdict};
use crate::image::Image;
use crate::pipeline::{Patcher, RunBlock};
use crate::rules::share_code::{self, Shared};
use crate::rules::{GameId, ModifierSlot};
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

/// What was found, for people and for scripts.
struct Report {
    game: GameId,
    what: &'static str,
    /// As (label, text).
    lines: Vec<(String, String)>,
    json: Value,
    has_failed: bool,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let Report { game, what, lines, json, has_failed } = examine(&args.file)?;
    if args.json {
        print_json(&json)?;
    } else {
        let text: String =
            lines.iter().map(|(label, it)| format!("  {label:<10} {it}\n")).collect();
        print(format!("{HEADING}{}: {what}{HEADING:#}\n{}", game.title(), printable(&text)))?;
    }
    Ok(if has_failed { CHECK_FAILED.into() } else { ExitCode::SUCCESS })
}

fn examine(path: &Path) -> Result<Report> {
    if let Some(code) = path.to_str().filter(|it| !path.exists() && share_code::looks_like(it)) {
        return Ok(of_code(&share_code::decode(code)?));
    }
    if let Some((game, saves)) = games::saves_in(path)? {
        return Ok(of_saves(game, &saves));
    }
    let image = Image::open(path)?;
    match RunBlock::find(&image)? {
        Some(block) => of_patched(&image, &block),
        None => of_original(&Patcher::new(image)?),
    }
}

impl Report {
    fn new(game: GameId, kind: &str, what: &'static str) -> Self {
        Self {
            game,
            what,
            lines: Vec::new(),
            json: json!({"game": game, "kind": kind}),
            has_failed: false,
        }
    }

    fn line(&mut self, label: impl ToString, text: impl ToString) {
        self.lines.push((label.to_string(), text.to_string()));
    }

    fn rules(&mut self, rules: &[(String, String)]) {
        rules.iter().for_each(|(name, value)| self.line("Rule", format!("{name}={value}")));
    }

    fn image(&mut self, size: u64, sha256: String) {
        self.line("Size", format!("{size} bytes"));
        self.line("SHA-256", &sha256);
        (self.json["size"], self.json["sha256"]) = (size.into(), sha256.into());
    }
}

fn of_code(shared: &Shared) -> Report {
    let (mut report, lines) = (Report::new(shared.game, "code", "a share code"), shared.lines());
    report.line("Logic", shared.logic);
    report.rules(&lines);
    if !shared.is_whole {
        report.line("Note", "it holds more rules than this release knows; update rgpatch");
    }
    report.json["logic"] = shared.logic.into();
    report.json["rules"] = json!(shared.rules);
    report.json["lines"] = lines.into_iter().collect();
    report.json["whole"] = shared.is_whole.into();
    report
}

fn of_saves(game: GameId, saves: &[SaveSlot]) -> Report {
    let mut report = Report::new(game, "save", "a save file");
    for SaveSlot { slot, summary, cycle, damage, .. } in saves {
        let state = damage.as_ref().map_or(format!("cycle {cycle}"), |it| format!("damaged: {it}"));
        report.line(format!("--slot {slot}"), format!("{summary} ({state})"));
    }
    if saves.is_empty() {
        report.line("Note", "it holds no save of this game");
    }
    report.json["saves"] = json!(saves);
    report
}

fn of_original(patcher: &Patcher) -> Result<Report> {
    let (game, image) = (patcher.game(), patcher.image());
    let (checks, sha256) = rayon::join(|| game.self_checks(), || image.sha256());
    let is_retail = game.is_retail();
    let what =
        if is_retail { "the retail build" } else { "not the retail build, but laid out like it" };
    let mut report = Report::new(game.features().game, "image", what);
    report.image(image.size(), sha256?);
    for SelfCheck { name, outcome, detail } in &checks {
        report.line(outcome, format!("{name}: {detail}"));
        report.has_failed |= *outcome == Verdict::Failed;
    }
    (report.json["retail"], report.json["checks"]) = (is_retail.into(), json!(checks));
    Ok(report)
}

fn of_patched(image: &Image, block: &RunBlock) -> Result<Report> {
    let RunBlock { logic_version, result, rules, settings, edited, .. } = block;
    let (summary, words) = (block.summary_line(), result.words().join(" "));
    let mut report = Report::new(settings.game, "patched", "patched by rgpatch");
    report.image(image.size(), image.sha256()?);
    report.line("Run", summary.clone() + if *edited { " (from an edited spoiler)" } else { "" });
    report.line("Logic", logic_version);
    report.line("Result", result);
    report.line("Words", &words);
    report.rules(&rules.lines(settings.game));
    report.json["run"] = json!({
        "summary": summary, "logic": logic_version, "result": result.to_string(), "words": words,
        "edited": edited, "cycle": settings.carried.map_or(0, |carried| carried.cycle), "rules": rules,
    });
    for ModifierSlot { id, key, value, active } in settings.modifiers.slots() {
        report.json["modifiers"][id] = json!({"key": key, "active": active, "value": value});
        if *active {
            report.line("Modifier", format!("{id}={value}"));
        }
    }
    Ok(report)
}
