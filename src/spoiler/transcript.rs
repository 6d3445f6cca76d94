//! A spoiler's sections written out as they are found, for a run that is only saved.
//!
//! Holding every entry until the files are written costs a batch about 4% of its time, in
//! allocations and cache misses. The entries go through the same writers either way.

use super::{Entry, json_sections, text};

/// What a spoiler keeps of its sections.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Detail {
    Entries,
    /// Only their part of these files. [`Spoiler::sections`](super::Spoiler) stays empty.
    Files {
        json: bool,
        text: bool,
    },
}

/// Room for the largest usual spoiler.
const USUAL_LEN: usize = 256 << 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Transcript {
    json: Option<Vec<u8>>,
    text: Option<Vec<u8>>,
    /// The section of the last entry.
    open: Option<&'static str>,
}

impl Transcript {
    pub fn new(json: bool, text: bool) -> Self {
        let room = || Vec::with_capacity(USUAL_LEN);
        Self { json: json.then(room), text: text.then(room), open: None }
    }

    pub fn add(&mut self, section: &'static str, entry: &Entry) {
        let last = self.open.replace(section);
        let is_new = last != Some(section);
        if let Some(out) = &mut self.json {
            if is_new {
                json_sections::open(out, section, last.is_none());
            }
            json_sections::write_entry(out, entry, is_new);
        }
        if let Some(out) = &mut self.text {
            if is_new {
                text::open(out, section);
            }
            text::write_entry(out, entry);
        }
    }

    pub fn write_json(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.json.as_ref().expect("the JSON was asked for"));
        json_sections::close(out, self.open.is_none());
    }

    pub fn write_text(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.text.as_ref().expect("the text was asked for"));
    }

    pub fn size_hint(&self) -> usize {
        [&self.json, &self.text].into_iter().flatten().map(Vec::len).max().unwrap_or(0)
    }
}
