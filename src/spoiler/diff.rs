//! Two spoilers compared by meaning: how the games that they describe differ.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::fmt;

use anstyle::{AnsiColor, Style};
use anyhow::{Result, ensure};
use indexmap::IndexMap;
use serde::Serialize;

use super::phrase::printable;
use super::text::{at_rest, heading};
use super::{Change, Entry, Label, Pairs, Phrase, Section, Spoiler, Value, fields, listings};
use crate::rules::{Rules, Seed};
use crate::text;

const HEADING: Style = Style::new().bold();
const A: Style = AnsiColor::Red.on_default();
const B: Style = AnsiColor::Green.on_default();

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diff {
    /// How the files differ in ways that are not differences of the games.
    pub remarks: Vec<String>,
    /// Rules first, then each section in the spoilers' order. Equal games have none.
    pub sections: IndexMap<Label, Vec<Difference>>,
}

/// One field of one thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u16>,
    pub name: Phrase,
    /// Empty for a rule or a setting, which has just the one value.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub field: Label,
    /// Absent where that spoiler does not have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub a: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub b: Option<Value>,
}

/// `Lich  HP 400 -> 540`. The alternate form has ANSI colours.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = [&self.a, &self.b]
            .map(|value| value.as_ref().map_or("(not set)".into(), Value::to_string));
        let [red, green] = if f.alternate() { [A, B] } else { [Style::new(); 2] };
        let gap = if self.field.is_empty() { "" } else { " " };
        let [name, field] = [&*self.name, &self.field].map(printable);
        write!(f, "{name}  {field}{gap}{red}{a}{red:#} -> {green}{b}{green:#}")
    }
}

/// One line for each difference, under its section's heading. The alternate form has ANSI colours.
impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bold = if f.alternate() { HEADING } else { Style::new() };
        for (index, (key, differences)) in self.sections.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            writeln!(f, "{gap}{bold}{}{bold:#}", printable(&heading(key)))?;
            for difference in differences {
                f.write_str("  ")?;
                difference.fmt(f)?;
                f.write_str("\n")?;
            }
        }
        Ok(())
    }
}

impl Diff {
    pub fn new(a: &Spoiler, b: &Spoiler) -> Result<Self> {
        ensure!(
            a.game == b.game,
            "the first spoiler is for {} and the second for {}; give two of one game",
            a.game.title(),
            b.game.title()
        );
        let mut sections: IndexMap<Label, [Vec<&Entry>; 2]> =
            Self::known_sections().map(|key| (key.into(), Default::default())).collect();
        let sides =
            [a, b].map(|spoiler| (spoiler.rules_and_settings(), spoiler, spoiler.listings()));
        for (side, (head, spoiler, listings)) in sides.iter().enumerate() {
            for (key, section) in head.iter().chain(&spoiler.sections.0).chain(listings) {
                sections.entry(key.clone()).or_default()[side].extend(section);
            }
        }
        let compared = sections.into_iter().map(|(key, sides)| (key, compare(&sides)));
        let sections = compared.filter(|(_, differences)| !differences.is_empty()).collect();
        Ok(Self { remarks: remarks(a, b), sections })
    }

    fn known_sections() -> impl Iterator<Item = &'static str> {
        ["rules", "settings"]
            .into_iter()
            .chain(fields::section_keys())
            .chain(listings::KEYS.iter().chain(crate::games::LISTING_KEYS).copied())
    }

    /// Keeps the named sections alone.
    pub fn only(&mut self, names: &[impl AsRef<str>]) -> Result<()> {
        let names: Vec<_> = names.iter().map(|name| text::fold(name.as_ref())).collect();
        for name in &names {
            if !Self::known_sections().any(|key| key == name)
                && !self.sections.contains_key(&**name)
            {
                return Err(text::unknown("section", name, Self::known_sections()));
            }
        }
        self.sections.retain(|key, _| names.iter().any(|name| name == key));
        Ok(())
    }

    pub fn is_same(&self) -> bool {
        self.sections.is_empty()
    }

    /// By section, how many things differ and in how many fields.
    pub fn counts(&self) -> IndexMap<&str, Count> {
        let count = |all: &[Difference]| Count {
            entries: all.chunk_by(|x, y| (x.id, &x.name) == (y.id, &y.name)).count(),
            fields: all.len(),
        };
        self.sections.iter().map(|(key, all)| (key.as_ref(), count(all))).collect()
    }

    /// One line for each difference, with ANSI colours.
    pub fn to_styled(&self) -> String {
        format!("{self:#}")
    }

    /// The same without colours.
    pub fn to_text(&self) -> String {
        self.to_string()
    }

    /// One line for each section.
    pub fn to_stat(&self) -> String {
        let line = |(key, count): (&str, Count)| {
            format!(
                "{:<14} {:>5} differ, in {:>5} fields\n",
                printable(key),
                count.entries,
                count.fields
            )
        };
        self.counts().into_iter().map(line).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Count {
    pub entries: usize,
    pub fields: usize,
}

fn remarks(a: &Spoiler, b: &Spoiler) -> Vec<String> {
    let mut remarks = Vec::new();
    if a.logic != b.logic {
        remarks.push(format!(
            "the logic versions differ ({} and {}), so one seed need not give one game",
            a.logic, b.logic
        ));
    }
    if a.retail != b.retail {
        remarks
            .push("only one is of the retail build, so what neither lists may differ too".into());
    }
    remarks
}

impl Spoiler {
    fn rules_and_settings(&self) -> [(Label, Section); 2] {
        let line = |(name, value): (String, String)| {
            let change = Change { before: at_rest(&name).map(Value::from), after: value.into() };
            Entry { id: None, name: name.into(), changes: Pairs(vec![("".into(), change)]) }
        };
        let seed = self.rules.seed.as_ref().map(Seed::canonical);
        let rules =
            Rules { seed, ..self.rules.clone() }.lines(self.game).into_iter().map(line).collect();
        let settings = self.settings.lines().map(|(name, to)| line((name.into(), to))).collect();
        [("rules".into(), rules), ("settings".into(), settings)]
    }
}

/// Entries pair by id. Those with none pair by name, and keep their order.
fn compare(sides: &[Vec<&Entry>; 2]) -> Vec<Difference> {
    let all = || sides.iter().flatten();
    let ids: LazyCell<BTreeMap<_, _>, _> =
        LazyCell::new(|| all().filter_map(|e| Some((e.name.to_lowercase(), e.id?))).collect());
    type Fields<'a> = IndexMap<String, (&'a Label, [Option<&'a Change>; 2])>;
    let mut things: IndexMap<Result<u16, &Phrase>, (&Phrase, Fields)> = IndexMap::new();
    for (side, entry) in
        sides.iter().enumerate().flat_map(|(side, s)| s.iter().map(move |e| (side, e)))
    {
        let id = entry.id.or_else(|| ids.get(&entry.name.to_lowercase()).copied());
        let (_, fields) =
            things.entry(id.ok_or(&entry.name)).or_insert((&entry.name, Fields::new()));
        for (label, change) in &entry.changes.0 {
            fields.entry(label.to_lowercase()).or_insert((label, [None; 2])).1[side] = Some(change);
        }
    }
    things.sort_by(|x, _, y, _| x.ok().cmp(&y.ok()));
    let mut differences = Vec::new();
    for (key, (name, fields)) in things {
        for (field, [a, b]) in fields.into_values() {
            // What one spoiler does not list is still as the other says that it was before.
            let value = |own: Option<&Change>, other: Option<&Change>| match own {
                Some(change) => Some(change.after.clone()),
                None => other?.before.clone(),
            };
            let (a, b) = (value(a, b), value(b, a));
            if a != b {
                differences.push(Difference {
                    id: key.ok(),
                    name: name.clipped().into(),
                    field: field.clone(),
                    a,
                    b,
                });
            }
        }
    }
    differences
}
