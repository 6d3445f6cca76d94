//! A spoiler as text. Each line names its subject, so `grep` and `git diff` need no context.

use std::fmt::Write;

use super::{Entry, Spoiler, seal};
use crate::rules::share_code::{fingerprint, pack_fingerprint};
use crate::rules::{
    DEFAULT_LANGUAGE, DEFAULT_MODE, DEFAULT_PRESET, Dial, GameId, Knob, Loot, Rules, Settings,
};

impl Spoiler {
    pub fn to_text(&self) -> String {
        let mut out = Lines(String::with_capacity(self.size_hint()));
        out.0.push_str("rgpatch spoiler\n");
        out.facts("Run", self.header());
        out.facts("Rules", rule_lines(&self.rules));
        out.facts("Settings", self.settings.lines().collect());
        out.block("Notes", &self.notes, |out, note| {
            out.line(|line| write!(line, "{}  {}: {}", note.kind, note.subject, note.reason));
        });
        for (key, section) in self.sections.0.iter().chain(&self.listings()) {
            out.block(&heading(key), section, Lines::entry);
        }
        seal::TEXT.close(out.0, self.rules.race)
    }

    /// What identifies the run, as (name, value).
    pub(super) fn header(&self) -> Vec<(&'static str, String)> {
        let build = if self.retail { "" } else { " (not the retail build)" };
        let mut lines = vec![
            ("game", format!("{}{build}", self.game.title())),
            ("check words", self.words.clone()),
            ("result", self.result.to_string()),
            ("share code", self.code.clone()),
            ("made by", format!("rgpatch {}, logic {}", self.release, self.logic)),
        ];
        if self.edited {
            lines.push((
                "edited",
                "by hand: the seed and the share code do not give this game".into(),
            ));
        }
        lines
    }
}

/// Headings, with indented lines under them.
struct Lines(String);

impl Lines {
    /// A block with no members is left out.
    fn block<T>(&mut self, heading: &str, members: &[T], write: impl Fn(&mut Self, &T)) {
        if !members.is_empty() {
            self.0.extend(["\n", heading, "\n"]);
        }
        members.iter().for_each(|member| write(self, member));
    }

    fn facts(&mut self, heading: &str, facts: Vec<(impl AsRef<str>, String)>) {
        self.block(heading, &facts, |out, (name, value)| {
            out.line(|line| write!(line, "{:<15} {value}", name.as_ref()));
        });
    }

    fn entry(&mut self, entry: &Entry) {
        if entry.changes.0.is_empty() {
            self.line(|line| line.write_str(&entry.name));
        }
        for (label, change) in entry.changes.iter() {
            self.line(|line| {
                line.extend([&entry.name, "  ", label, " "]);
                if let Some(before) = &change.before {
                    before.write(line)?;
                    line.push_str(" -> ");
                }
                change.after.write(line)
            });
        }
    }

    fn line(&mut self, write: impl FnOnce(&mut String) -> std::fmt::Result) {
        self.0.push_str("  ");
        write(&mut self.0).expect("a string takes any write");
        self.0.push('\n');
    }
}

/// `enemy-scripts` as `Enemy scripts`.
pub(super) fn heading(key: &str) -> String {
    let mut letters = key.chars().map(|letter| if letter == '-' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The rules that are off their defaults, as (name, value).
pub(super) fn rule_lines(rules: &Rules) -> Vec<(String, String)> {
    let names = |names: Vec<&str>| if names.is_empty() { "none".into() } else { names.join(",") };
    let chosen = |name: &str, default| Some(crate::text::fold(name)).filter(|name| name != default);
    let flag = |on: bool| on.then(|| "on".to_owned());
    let carried = rules.new_game_plus.as_ref();
    let keep = carried.and_then(|carried| carried.keep.as_ref());
    let single = [
        ("seed", rules.seed.as_ref().map(ToString::to_string)),
        ("parts", rules.parts.as_ref().map(|all| names(all.iter().map(|p| p.name()).collect()))),
        ("loot", (rules.loot != Loot::default()).then(|| rules.loot.to_string())),
        ("preset", chosen(rules.preset(), DEFAULT_PRESET)),
        ("enemizer", flag(rules.enemizer)),
        ("formations", flag(rules.formations)),
        ("intensity", (rules.intensity != Default::default()).then(|| rules.intensity.to_string())),
        ("boss-scripts", flag(rules.boss_scripts)),
        ("mode", chosen(rules.mode(), DEFAULT_MODE)),
        ("language", chosen(rules.language(), DEFAULT_LANGUAGE)),
        ("ironman", flag(rules.ironman)),
        ("hardcore", flag(rules.hardcore)),
        ("new-game-plus", carried.map(|it| format!("save {:08x}", fingerprint([&it.save[..]])))),
        ("keep", keep.map(|all| names(all.iter().map(|thing| thing.name()).collect()))),
        ("race", flag(rules.race)),
        (
            "secret",
            rules.secret.map(|it| {
                format!("hidden ({:04x})", fingerprint([&it.0.to_le_bytes()[..]]) as u16)
            }),
        ),
    ];
    let single = single.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    let tweaks = rules.tweaks.iter().map(|(knob, to)| (format!("tweak {knob}"), to.to_string()));
    let modifiers =
        rules.modifiers.iter().map(|(id, to)| (format!("modifier {id}"), to.to_string()));
    let packs = rules.packs.iter().map(|pack| {
        let print = pack_fingerprint(pack);
        (format!("pack {}", pack.name.escape_debug()), format!("files {print:08x}"))
    });
    single.chain(tweaks).chain(modifiers).chain(packs).collect()
}

/// What a rule or a setting is when a spoiler has no line for it, if it is anything.
pub(super) fn at_rest(name: &str) -> Option<String> {
    if let Some(knob) = Knob::ALL.iter().find(|knob| knob.name() == name) {
        return Some(knob.retail().to_string());
    }
    if let Some(&dial) = Dial::ALL.iter().find(|dial| dial.name() == name) {
        return Some(Settings::retail(GameId::ALL[0]).dial(dial).to_string());
    }
    let value = match name {
        "seed" | "secret" | "new-game-plus" => return None,
        _ if name.contains(' ') => return None,
        "parts" | "keep" => "all",
        "loot" => Loot::default().name(),
        "preset" => DEFAULT_PRESET,
        "intensity" => "1",
        "mode" => DEFAULT_MODE,
        "language" => DEFAULT_LANGUAGE,
        _ => "off",
    };
    Some(value.to_owned())
}
