//! A spoiler's sections written out as they are found, for a run that is only saved.

use super::codecs::Codec;
use super::form::{Json, Prose};
use super::record::{Found, Keep};
use super::template::{Pieces, Template};
use super::{Phrase, json_sections, text};

/// Room for the largest usual spoiler.
const USUAL_LEN: usize = 256 << 10;

/// The sections' part of each file that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Transcript {
    pub json: Option<Vec<u8>>,
    pub text: Option<Vec<u8>>,
}

impl Transcript {
    pub fn size_hint(&self) -> usize {
        [&self.json, &self.text].into_iter().flatten().map(Vec::len).max().unwrap_or(0)
    }
}

/// Fills a [`Template`] in.
pub(super) struct Transcriber<'a> {
    template: &'a Template,
    json: Option<(&'a Pieces, Vec<u8>)>,
    text: Option<(&'a Pieces, Vec<u8>)>,
    sections_seen: usize,
    /// A section is opened by its first entry.
    unopened: Option<&'static str>,
    is_empty: bool,
    /// The first piece of the row in hand.
    row: usize,
}

impl<'a> Transcriber<'a> {
    pub fn new(template: &'a Template) -> Self {
        let [json, text] = [&template.json, &template.text]
            .map(|pieces| Some((pieces.as_ref()?, Vec::with_capacity(USUAL_LEN))));
        Self { template, json, text, sections_seen: 0, unopened: None, is_empty: true, row: 0 }
    }

    pub fn finish(self) -> Transcript {
        let [mut json, text] = [self.json, self.text].map(|file| file.map(|(_, out)| out));
        json.iter_mut().for_each(|out| json_sections::close(out, self.is_empty));
        Transcript { json, text }
    }

    #[cold]
    fn open_section(&mut self, key: &str) {
        let is_first = std::mem::take(&mut self.is_empty);
        self.json.iter_mut().for_each(|(_, out)| json_sections::open(out, key, is_first));
        self.text.iter_mut().for_each(|(_, out)| text::open(out, key));
    }
}

impl Keep for Transcriber<'_> {
    fn section(&mut self, key: &'static str) {
        self.sections_seen += 1;
        self.unopened = Some(key);
    }

    fn open_row(&mut self, id: u16, _: impl FnOnce() -> Phrase) {
        if let Some(key) = self.unopened.take() {
            self.open_section(key);
        }
        self.row = self.template.sections[self.sections_seen - 1][id.into()];
        if let Some((pieces, out)) = &mut self.json {
            pieces.write(self.row, out);
        }
    }

    fn change<T>(&mut self, found: Found<T, impl Codec<T>>) {
        let Found { position, codec, values: [_, new], names: [_, names], .. } = found;
        let piece = self.row + 1 + position;
        if let Some((pieces, out)) = &mut self.json {
            pieces.write(piece, out);
            codec.put::<Json>(new, names, out);
            json_sections::close_change(out);
        }
        if let Some((pieces, out)) = &mut self.text {
            pieces.write(piece, out);
            codec.put::<Prose>(new, names, out);
            text::close_change(out);
        }
    }

    fn close_row(&mut self) {
        if let Some((_, out)) = &mut self.json {
            json_sections::close_entry(out);
        }
    }
}
