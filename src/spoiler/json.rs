//! A spoiler as JSON: one entry a line, so that it suits editors and line diffs as well as parsers.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::ser::{Formatter, Serializer};

use super::{Defaults, FORMAT_VERSION, Spoiler, migrations, seal, survey};
use crate::text;

/// Room for the largest packs, and several times the largest list of changes.
pub(crate) const MAX_BYTES: u64 = 12 << 20;

/// The file is of another kind altogether, rather than a spoiler with a fault.
#[derive(Debug, derive_more::Display)]
#[display("it is not JSON; give the file that ends in .spoiler.json")]
pub(crate) struct NotJson;

impl Spoiler {
    pub fn to_json(&self) -> String {
        let mut json = Vec::with_capacity(self.size_hint());
        let mut serializer = Serializer::with_formatter(&mut json, OneEntryALine::default());
        self.serialize(&mut serializer).expect("every key is text, and memory takes any write");
        // The seal is the object's last member, and closes it again.
        json.truncate(json.len() - "\n}".len());
        seal::JSON.close(String::from_utf8(json).expect("JSON is text"), self.rules.race)
    }

    /// Reads a JSON spoiler of any release, edited or not.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_from(path, text::open(path)?)
    }

    /// As [`Spoiler::read`], from a `file` that errors call `path`.
    pub fn read_from(path: &Path, file: impl io::Read) -> Result<Self> {
        let json = text::read_from(path, file, MAX_BYTES)?;
        Self::from_json(&json).with_context(|| format!("cannot use the spoiler {}", path.display()))
    }

    pub fn from_json(json: &str) -> Result<Self> {
        let json = json.trim_start();
        ensure!(json.starts_with('{'), NotJson);
        ensure!(
            json.len() as u64 <= MAX_BYTES,
            "it is over the limit of {MAX_BYTES} bytes for a spoiler; check that it is the file you meant"
        );
        survey::check(json)?;
        let text = || serde_json::Deserializer::from_str(json);
        let mut spoiler: Self = match parse::<_, FormatNumber>(&mut text())?.format {
            None => bail!("it has no \"rgpatch-spoiler\" field; give a spoiler that rgpatch wrote"),
            Some(FORMAT_VERSION) => parse(&mut text())?,
            Some(older @ ..FORMAT_VERSION) => {
                parse(migrations::SPOILER.apply(older as u8, json.as_bytes())?)?
            }
            Some(newer) => bail!(
                "it is of format {newer}, and this release reads up to {FORMAT_VERSION}; update rgpatch"
            ),
        };
        spoiler.defaults.pin(&mut spoiler.rules, spoiler.game)?;
        spoiler.defaults = Defaults::of(&spoiler.rules, spoiler.game);
        Ok(Self { format: FORMAT_VERSION, seal: String::new(), schema: String::new(), ..spoiler })
    }

    /// The JSON Schema that every spoiler follows.
    pub fn schema() -> String {
        let mut schema = schemars::schema_for!(Self).to_value();
        schema.sort_all_objects();
        format!("{schema:#}\n")
    }

    pub(super) fn size_hint(&self) -> usize {
        let entries: usize = self.sections.iter().map(|(_, section)| section.len()).sum();
        4096 + 160 * self.notes.len() + 320 * entries
    }
}

#[derive(Deserialize)]
struct FormatNumber {
    #[serde(rename = "rgpatch-spoiler")]
    format: Option<u16>,
}

/// An error gives the path, and the line too if `json` is text.
fn parse<'a, D, T>(json: D) -> Result<T>
where
    D: Deserializer<'a, Error = serde_json::Error>,
    T: Deserialize<'a>,
{
    serde_path_to_error::deserialize(json).map_err(|error| {
        let message = text::with_hint(&error.inner().to_string());
        match error.path().iter().len() {
            0 => anyhow!(message),
            _ => anyhow!("{}: {message}", error.path()),
        }
    })
}

/// Containers nested deeper than this stay on one line.
const LAST_BROKEN_DEPTH: usize = 3;

#[derive(Default)]
struct OneEntryALine {
    depth: usize,
    is_empty: bool,
}

impl OneEntryALine {
    #[inline]
    fn open<W: ?Sized + Write>(&mut self, out: &mut W, bracket: u8) -> io::Result<()> {
        self.depth += 1;
        self.is_empty = true;
        out.write_all(&[bracket])
    }

    #[inline]
    fn member<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.is_empty = false;
        match (self.depth > LAST_BROKEN_DEPTH, first) {
            (true, true) => Ok(()),
            (true, false) => out.write_all(b", "),
            (false, _) => out.write_all(&b",\n      "[usize::from(first)..2 + 2 * self.depth]),
        }
    }

    #[inline]
    fn close<W: ?Sized + Write>(&mut self, out: &mut W, bracket: u8) -> io::Result<()> {
        self.depth -= 1;
        if !std::mem::take(&mut self.is_empty) && self.depth < LAST_BROKEN_DEPTH {
            out.write_all(&b"\n    "[..1 + 2 * self.depth])?;
        }
        out.write_all(&[bracket])
    }
}

impl Formatter for OneEntryALine {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b'[')
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.member(out, first)
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b']')
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b'{')
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.member(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b'}')
    }
}
