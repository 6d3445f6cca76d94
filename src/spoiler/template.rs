//! All that a spoiler's sections can say which no seed changes, written out once for a batch.
//!
//! That is each entry's heading, and each change up to its new value: most of both files.

use super::codecs::Codec;
use super::fields::{self, Key, Row, VisitFields, VisitSections};
use super::names::{Names, Number};
use super::{Phrase, json_sections, text};
use crate::model::{Id, Table, World};

/// A row has a piece for its heading, and then one for each field that [`Row::fields`] visits.
pub(crate) struct Template {
    /// For each section, in order: the number of each row's first piece.
    pub(super) sections: Vec<Table<Number, usize>>,
    pub(super) json: Option<Pieces>,
    pub(super) text: Option<Pieces>,
}

impl Template {
    /// For the files that are asked for, of any world made from `base`.
    pub fn new(base: &World, json: bool, text: bool) -> Self {
        let mut drafter = Drafter {
            names: Names::new(base),
            sections: Vec::new(),
            json: Pieces::new(),
            text: Pieces::new(),
        };
        fields::sections(&mut drafter);
        Self {
            sections: drafter.sections,
            json: json.then_some(drafter.json),
            text: text.then_some(drafter.text),
        }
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
        // Copying a fixed width spares branches on the length, which cannot be predicted.
        match self.bytes[start..].first_chunk::<{ Self::USUAL_LEN }>() {
            Some(wide) if end - start <= wide.len() => {
                let len = out.len() + end - start;
                out.extend_from_slice(wide);
                out.truncate(len);
            }
            _ => out.extend_from_slice(&self.bytes[start..end]),
        }
    }
}

struct Drafter<'a> {
    names: Names<'a>,
    sections: Vec<Table<Number, usize>>,
    json: Pieces,
    text: Pieces,
}

impl Drafter<'_> {
    fn section<'r, R: Row + 'r>(&mut self, rows: impl Iterator<Item = (u16, &'r R)>) {
        let base = self.names.world;
        let firsts = rows.map(|(id, row)| {
            let (first, title) = (self.json.count(), row.title(id, base));
            self.json.add(|out| json_sections::open_entry(out, Some(id), &title));
            self.text.add(|_| ());
            R::fields(&mut RowDrafter { drafter: self, title, row }, &base.limits);
            (id.into(), first)
        });
        let firsts = firsts.collect();
        self.sections.push(firsts);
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

struct RowDrafter<'a, 'b, R> {
    drafter: &'a mut Drafter<'b>,
    title: Phrase,
    row: &'a R,
}

impl<R> VisitFields<R> for RowDrafter<'_, '_, R> {
    fn field<T: PartialEq>(
        &mut self,
        key: Key,
        codec: impl Codec<T>,
        get: impl Fn(&R) -> Option<&T>,
        _: impl Fn(&mut R) -> Option<&mut T>,
    ) {
        let Drafter { names, json, text, .. } = &mut *self.drafter;
        // A field that the row lacks never changes, and keeps its number all the same.
        let before = get(self.row).map(|field| codec.show(field, names));
        json.add(|out| json_sections::open_change(out, key.label, before.as_ref()));
        text.add(|out| text::open_change(out, &self.title, key.label, before.as_ref()));
    }
}
