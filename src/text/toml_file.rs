//! TOML files, and errors that point into them.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::names::nearest;

/// Each `{`, `[` and `.` can open a table, which costs the parser over 1 KiB of memory.
const MAX_BRACKETS: usize = 100_000;

/// A data file that is built in or comes from a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TomlFile {
    /// The name to give in errors.
    pub name: Cow<'static, str>,
    pub text: Cow<'static, str>,
}

/// The [`TomlFile`] at a path in the repository, compiled in.
macro_rules! built_in {
    ($path:literal) => {{
        let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path));
        $crate::text::TomlFile { name: $path.into(), text: text.into() }
    }};
}
pub(crate) use built_in;

impl TomlFile {
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        parse_toml(&self.name, &self.text)
    }

    /// As [`Self::parse`], for a file that is compiled in, and so is known to be valid.
    pub(crate) fn load<T: DeserializeOwned>(&self) -> T {
        toml::from_str(&self.text).expect("a built-in file is valid")
    }

    /// Puts this file's name and the line of `span` in front of an error.
    pub(crate) fn at<T>(&self, span: Range<usize>, result: Result<T>) -> Result<T> {
        result.map_err(|error| {
            anyhow!("{}, line {}: {error:#}", self.name, line_at(&self.text, span.start))
        })
    }
}

/// Parses TOML. An error names the file, the line and, for a typo, the nearest valid name.
/// Every key and string is made [`printable`], because a pack may come from a stranger.
pub(crate) fn parse_toml<T: DeserializeOwned>(file: &str, text: &str) -> Result<T> {
    let brackets = text.bytes().filter(|byte| b"{[.".contains(byte)).count();
    ensure!(
        brackets <= MAX_BRACKETS,
        "{file} is over the limit of {MAX_BRACKETS} brackets and dots; check that it is the file you meant"
    );
    let parsed = DeTable::parse(text).and_then(|mut table| {
        clean_table(table.get_mut());
        T::deserialize(toml::Deserializer::from(table))
    });
    parsed.map_err(|error| {
        let start = error.span().map_or(0, |span| span.start);
        anyhow!("{file}, line {}: {}", line_at(text, start), with_hint(error.message()))
    })
}

fn clean_table(table: &mut DeTable<'_>) {
    table.iter_mut().for_each(|(_, value)| clean_value(value.get_mut()));
    if table.keys().any(|key| key.get_ref().contains(is_unprintable)) {
        for (key, value) in std::mem::take(table) {
            table.insert(Spanned::new(key.span(), printable(key.get_ref()).into()), value);
        }
    }
}

fn clean_value(value: &mut DeValue<'_>) {
    match value {
        DeValue::String(text) if text.contains(is_unprintable) => *text = printable(text).into(),
        DeValue::Array(values) => values.iter_mut().for_each(|value| clean_value(value.get_mut())),
        DeValue::Table(table) => clean_table(table),
        _ => {}
    }
}

fn is_unprintable(letter: char) -> bool {
    letter.is_control() && !matches!(letter, '\n' | '\t')
}

/// `text` with plain line ends, and U+FFFD for each character that could steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace("\r\n", "\n").replace(is_unprintable, "\u{FFFD}")
}

/// The line, from 1, that holds byte `offset`.
fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Adds the nearest valid name to serde's "unknown field `a`, expected one of `b`, `c`".
pub(crate) fn with_hint(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let typo = quoted.next().filter(|_| message.starts_with("unknown "));
    match typo.and_then(|typo| nearest(typo, quoted)) {
        Some(name) => format!("{message}; did you mean `{name}`?"),
        None => message.to_owned(),
    }
}
