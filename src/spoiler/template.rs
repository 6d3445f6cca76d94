//! All that a spoiler's sections can say which no seed changes, written out once for a batch.
//!
//! That is each entry's heading, and each change up to its new value: most of both files.

use super::codecs::Codec;
use super::fields::{self, Key, Row, VisitFields, VisitSections};
use super::form::{Json, Prose};
use super::names::{Names, Number};
use super::put::Put;
use super::{Phrase, json_sections, text};
use crate::model::{Id, Table, World};

/// A row has a piece for its heading, and then one for each field that [`Row::fields`] visits.
pub(crate) struct Template {
    /// For each section, in order: the number of each row's first piece.
    pub(super) sections: Vec<Table<Number, usize>>,
    pub(super) json: Pieces,
    pub(super) text: Pieces,
}

impl Template {
    /// For any world made from `base`.
    pub fn new(base: &World) -> Self {
        let mut template = Self { sections: Vec::new(), json: Pieces::new(), text: Pieces::new() };
        fields::sections(&mut Drafter { names: &Names::new(base), template: &mut template });
        template
    }
}

/// Texts laid end to end.
pub(super) struct Pieces {
    bytes: Vec<u8>,
    /// Where each starts, and then where the last ends.
    bounds: Vec<usize>,
}

impl Pieces {
    /// Holds all but the pieces with long lists.
    const USUAL_LEN: usize = 64;

    fn new() -> Self {
        Self { bytes: Vec::new(), bounds: vec![0] }
    }

    fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    fn add(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.bounds.push(self.bytes.len());
    }

    #[inline]
    pub fn write(&self, number: usize, out: &mut Vec<u8>) {
        let (start, end) = (self.bounds[number], self.bounds[number + 1]);
        match self.bytes[start..].first_chunk::<{ Self::USUAL_LEN }>() {
            Some(wide) if end - start <= wide.len() => out.put_start(wide, end - start),
            _ => out.extend_from_slice(&self.bytes[start..end]),
        }
    }
}

struct Drafter<'a> {
    names: &'a Names<'a>,
    template: &'a mut Template,
}

impl Drafter<'_> {
    fn section<'r, R: Row + 'r>(&mut self, rows: impl Iterator<Item = (u16, &'r R)>) {
        let Self { names, template } = self;
        let firsts = rows.map(|(id, row)| {
            let (first, title) = (template.json.count(), row.title(id, names.world));
            template.json.add(|out| json_sections::open_entry(out, Some(id), &title));
            template.text.add(|_| ());
            R::fields(&mut RowDrafter { names, template, title, row }, &names.world.limits);
            (id.into(), first)
        });
        let firsts = firsts.collect();
        template.sections.push(firsts);
    }
}

impl VisitSections for Drafter<'_> {
    fn table<K: Id, R: Row>(
        &mut self,
        _: &'static str,
        get: fn(&World) -> &Table<K, R>,
        _: fn(&mut World) -> &mut Table<K, R>,
    ) {
        self.section(get(self.names.world).iter().map(|(id, row)| (id.into(), row)));
    }

    fn world(&mut self, _: &'static str) {
        self.section(std::iter::once((0, self.names.world)));
    }
}

struct RowDrafter<'a, R> {
    names: &'a Names<'a>,
    template: &'a mut Template,
    title: Phrase,
    row: &'a R,
}

impl<R> VisitFields<R> for RowDrafter<'_, R> {
    fn field<T: PartialEq>(
        &mut self,
        key: Key,
        codec: impl Codec<T>,
        get: impl Fn(&R) -> Option<&T>,
        _: impl Fn(&mut R) -> Option<&mut T>,
    ) {
        let (names, Template { json, text, .. }) = (self.names, &mut *self.template);
        // A field that the row lacks never changes, and keeps its number all the same.
        let old = get(self.row);
        let as_json = old.map(|old| |out: &mut _| codec.put::<Json>(old, names, out));
        let as_text = old.map(|old| |out: &mut _| codec.put::<Prose>(old, names, out));
        json.add(|out| json_sections::open_change(out, key.label, as_json));
        text.add(|out| text::open_change(out, &self.title, key.label, as_text));
    }
}
