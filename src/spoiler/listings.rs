//! What a run adds to the game, as sections for people to read. JSON holds the things themselves.

use super::{Change, Entry, Label, Pairs, Phrase, Section, Spoiler, Value};
use crate::plan::{Detail, Listing};
use crate::script::Program;

pub(super) const KEYS: &[&str] = &["rows", "text"];

impl Spoiler {
    /// Sections with no "before". Some may be empty.
    pub(super) fn listings(&self) -> Vec<(Label, Section)> {
        let own = KEYS.iter().map(|&key| key.into()).zip([rows, text].map(|it| it(&self.program)));
        own.chain(self.attachments.iter().flat_map(|it| it.listings()).map(attached)).collect()
    }
}

fn attached(Listing { key, entries }: Listing) -> (Label, Section) {
    let value = |(label, fact)| match fact {
        Detail::Number(number) => (label, number.into()),
        Detail::Text(text) => (label, text.into()),
        Detail::List(texts) => (label, texts.into_iter().collect()),
    };
    let entry = |(name, facts): (String, Vec<_>)| Entry::listed(name, facts.into_iter().map(value));
    (key.into(), entries.into_iter().map(entry).collect())
}

fn rows(program: &Program) -> Section {
    let numbered = |(number, row): (u32, _)| (format!("{number}."), Value::from(format!("{row}")));
    let entry = |(title, rows)| Entry::listed(title, (1..).zip(rows).map(numbered));
    program.sections().map(entry).collect()
}

fn text(program: &Program) -> Section {
    let entry = |(key, text): (&String, &String)| {
        Entry::listed(key.as_str(), [("says", text.replace('\n', " / ").into())])
    };
    program.text.iter().map(entry).collect()
}

impl Entry {
    /// An entry for something new. A diff pairs such entries by name.
    pub(crate) fn listed<L: Into<Label>>(
        name: impl Into<Phrase>,
        facts: impl IntoIterator<Item = (L, Value)>,
    ) -> Self {
        let change = |(label, after): (L, _)| (label.into(), Change { before: None, after });
        Self {
            id: None,
            name: name.into(),
            changes: Pairs(facts.into_iter().map(change).collect()),
        }
    }
}
