//! Compares two worlds, and hashes each change on the way to whatever keeps it.

use super::codecs::Codec;
use super::digest::Digest;
use super::fields::{self, Key, Row, VisitFields, VisitSections};
use super::names::Names;
use super::{Change, Entry, Pairs, Phrase, Section};
use crate::model::{Id, Table, World};

/// A field that differs. Each pair is the old, then the new.
pub(super) struct Found<'a, T, C> {
    /// Its position among those that [`Row::fields`] visits.
    pub position: usize,
    pub label: &'static str,
    pub codec: C,
    pub values: [&'a T; 2],
    pub names: &'a [Names<'a>; 2],
}

/// Is told of each section and row that has a change.
pub(super) trait Keep {
    fn open_section(&mut self, _key: &'static str) {}

    /// `section` is its position among those that [`fields::sections`] visits.
    fn open_row(&mut self, _section: usize, _id: u16, _title: impl FnOnce() -> Phrase) {}

    fn change<T>(&mut self, _found: Found<T, impl Codec<T>>) {}

    fn close_row(&mut self) {}
}

/// For the hash alone.
impl Keep for () {}

impl Keep for Pairs<Section> {
    fn open_section(&mut self, key: &'static str) {
        self.0.push((key.into(), Vec::new()));
    }

    fn open_row(&mut self, _: usize, id: u16, title: impl FnOnce() -> Phrase) {
        let (_, section) = self.0.last_mut().expect("a section is open");
        // An entry is likely to be about as long as the one before.
        let room = Vec::with_capacity(section.last().map_or(1, |last| last.changes.0.len()));
        section.push(Entry { id: Some(id), name: title(), changes: Pairs(room) });
    }

    fn change<T>(&mut self, found: Found<T, impl Codec<T>>) {
        let Found { label, codec, values: [old, new], names: [before, after], .. } = found;
        let entry = self.0.last_mut().and_then(|(_, it)| it.last_mut()).expect("a row is open");
        let change =
            Change { before: Some(codec.show(old, before)), after: codec.show(new, after) };
        entry.changes.0.push((label.into(), change));
    }
}

/// `names` are those of the original's world and of the changed one.
pub(super) fn compare(names: &[Names; 2], digest: &mut Digest, keep: &mut impl Keep) {
    fields::sections(&mut Recorder { names, digest, keep, section: 0, unopened: None });
}

struct Recorder<'a, K> {
    names: &'a [Names<'a>; 2],
    digest: &'a mut Digest,
    keep: &'a mut K,
    /// The position of the section in hand, and its key until it has a change.
    section: usize,
    unopened: Option<&'static str>,
}

impl<K: Keep> Recorder<'_, K> {
    /// `rows` are as (id, old, new).
    fn section<'r, R: Row + 'r>(
        &mut self,
        key: &'static str,
        rows: impl Iterator<Item = (u16, &'r R, &'r R)>,
    ) {
        let limits = &self.names[0].world.limits;
        self.unopened = Some(key);
        for (id, old, new) in rows {
            let mut row = Comparison { recorder: self, id, old, new, visited: 0, is_open: false };
            R::fields(&mut row, limits);
            if row.is_open {
                self.digest.text(key);
                self.digest.number(id);
                self.keep.close_row();
            }
        }
        self.section += 1;
    }

    #[inline(never)]
    fn open_row(&mut self, id: u16, old: &impl Row) {
        if let Some(key) = self.unopened.take() {
            self.keep.open_section(key);
        }
        self.keep.open_row(self.section, id, || old.title(id, self.names[0].world));
    }
}

impl<K: Keep> VisitSections for Recorder<'_, K> {
    fn table<I: Id, R: Row>(
        &mut self,
        key: &'static str,
        get: fn(&World) -> &Table<I, R>,
        _: fn(&mut World) -> &mut Table<I, R>,
    ) {
        let [before, after] = self.names;
        let rows = get(after.world).changed_from(get(before.world));
        self.section(key, rows.map(|(id, old, new)| (id.into(), old, new)));
    }

    fn world(&mut self, key: &'static str) {
        let [before, after] = self.names;
        self.section(key, std::iter::once((0, before.world, after.world)));
    }
}

struct Comparison<'a, 'b, K, R> {
    recorder: &'a mut Recorder<'b, K>,
    id: u16,
    old: &'a R,
    new: &'a R,
    visited: usize,
    is_open: bool,
}

impl<K: Keep, R: Row> VisitFields<R> for Comparison<'_, '_, K, R> {
    #[inline(always)]
    fn field<T: PartialEq>(
        &mut self,
        key: Key,
        codec: impl Codec<T>,
        get: impl Fn(&R) -> Option<&T>,
        _: impl Fn(&mut R) -> Option<&mut T>,
    ) {
        let position = self.visited;
        self.visited += 1;
        let Some((old, new)) = get(self.old).zip(get(self.new)).filter(|(old, new)| old != new)
        else {
            return;
        };
        if !std::mem::replace(&mut self.is_open, true) {
            self.recorder.open_row(self.id, self.old);
        }
        let Recorder { names, digest, keep, .. } = &mut *self.recorder;
        digest.text(key.id);
        codec.hash(new, digest);
        keep.change(Found { position, label: key.label, codec, values: [old, new], names });
    }
}
