//! A spoiler as text. Each line names its subject, so `grep` and `git diff` need no context.

use std::io::Write;

use super::form::Prose;
use super::put::Put;
use super::{Entry, File, Label, Phrase, Section, Spoiler, seal};
use crate::rules::share_code::{fingerprint, pack_fingerprint};
use crate::rules::{
    DEFAULT_LANGUAGE, DEFAULT_MODE, DEFAULT_PRESET, Dial, GameId, Knob, Loot, Rules, Settings,
};

impl Spoiler {
    pub fn to_text(&self) -> String {
        self.text_file().into_text()
    }

    pub(crate) fn text_file(&self) -> File<'_> {
        let mut out = Vec::with_capacity(self.size_hint());
        out.put("rgpatch spoiler\n\n");
        let mut lines = |heading: &str, lines: Vec<(String, String)>| {
            if !lines.is_empty() {
                out.put(heading);
            }
            for (name, value) in lines {
                let _ = writeln!(out, "  {name:<15} {value}");
            }
        };
        let owned = |(name, value): (&str, String)| (name.to_owned(), value);
        lines("Run\n", self.header().into_iter().map(owned).collect());
        lines("\nRules\n", rule_lines(&self.rules));
        lines("\nSettings\n", self.settings.lines().map(owned).collect());
        if !self.notes.is_empty() {
            out.put("\nNotes\n");
        }
        for note in &self.notes {
            let _ = writeln!(out, "  {}  {}: {}", note.kind, note.subject, note.reason);
        }
        let mut file = File { head: out, ..File::default() };
        match &self.transcript {
            Some(it) => file.middle = it.text.as_ref().expect("the text was wanted"),
            None => write_sections(&mut file.head, &self.sections.0),
        }
        write_sections(&mut file.tail, &self.listings());
        seal::TEXT.close(file, self.rules.race)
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

fn write_sections(out: &mut Vec<u8>, sections: &[(Label, Section)]) {
    for (key, section) in sections.iter().filter(|(_, section)| !section.is_empty()) {
        open(out, key);
        section.iter().for_each(|entry| write_entry(out, entry));
    }
}

pub(super) fn open(out: &mut Vec<u8>, key: &str) {
    let _ = writeln!(out, "\n{}", heading(key));
}

fn write_entry(out: &mut Vec<u8>, entry: &Entry) {
    if entry.changes.0.is_empty() {
        let _ = writeln!(out, "  {}", entry.name);
    }
    for (label, change) in entry.changes.iter() {
        let before = change.before.as_ref().map(|it| |out: &mut _| it.put::<Prose>(out));
        open_change(out, &entry.name, label, before);
        change.after.put::<Prose>(out);
        close_change(out);
    }
}

/// All of a change's line but its new value.
#[inline(always)]
pub(super) fn open_change(
    out: &mut Vec<u8>,
    name: &Phrase,
    label: &str,
    before: Option<impl FnOnce(&mut Vec<u8>)>,
) {
    out.put("  ");
    name.write(out);
    out.put("  ");
    out.put(label);
    out.put(" ");
    if let Some(before) = before {
        before(out);
        out.put(" -> ");
    }
}

pub(super) fn close_change(out: &mut Vec<u8>) {
    out.put("\n");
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
