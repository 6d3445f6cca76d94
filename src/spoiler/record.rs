//! Two worlds to sections, hashing each change on the way.

use super::codecs::Codec;
use super::digest::Digest;
use super::fields::{self, Key, Row, VisitFields, VisitSections};
use super::names::{NameLists, Names};
use super::{Change, Entry, Label, Pairs, Section};
use crate::model::{Id, Table, World};

pub(super) fn sections(
    base: &World,
    names: &NameLists,
    world: &World,
    digest: &mut Digest,
) -> Vec<(Label, Section)> {
    let mut recorder = Recorder {
        before: Names::sharing(names, base, base),
        after: Names::sharing(names, base, world),
        digest,
        changes: Vec::new(),
        sections: Vec::new(),
    };
    fields::sections(&mut recorder);
    recorder.sections
}

struct Recorder<'a> {
    before: Names<'a>,
    after: Names<'a>,
    digest: &'a mut Digest,
    /// Of the entry in hand.
    changes: Vec<(Label, Change)>,
    sections: Vec<(Label, Section)>,
}

impl Recorder<'_> {
    fn entry<R: Row>(&mut self, section: &str, id: u16, old: &R, new: &R) -> Option<Entry> {
        let base = self.before.world;
        R::fields(&mut Comparison { recorder: self, old, new }, &base.limits);
        if self.changes.is_empty() {
            return None;
        }
        self.digest.text(section);
        self.digest.number(id);
        // The next entry is likely to be about as long.
        let room = Vec::with_capacity(self.changes.len());
        let changes = std::mem::replace(&mut self.changes, room);
        Some(Entry { id: Some(id), name: old.title(id, base), changes: Pairs(changes) })
    }
}

impl VisitSections for Recorder<'_> {
    fn table<K: Id, R: Row>(
        &mut self,
        key: &'static str,
        get: fn(&World) -> &Table<K, R>,
        _: fn(&mut World) -> &mut Table<K, R>,
    ) {
        let changed = get(self.after.world).changed_from(get(self.before.world));
        let entries = changed.filter_map(|(id, old, new)| self.entry(key, id.into(), old, new));
        let section = entries.collect();
        self.sections.push((key.into(), section));
    }

    fn world(&mut self, key: &'static str) {
        let entry = self.entry(key, 0, self.before.world, self.after.world);
        self.sections.push((key.into(), entry.into_iter().collect()));
    }
}

struct Comparison<'a, 'b, R> {
    recorder: &'a mut Recorder<'b>,
    old: &'a R,
    new: &'a R,
}

impl<R> VisitFields<R> for Comparison<'_, '_, R> {
    fn field<T: PartialEq>(
        &mut self,
        key: Key,
        codec: impl Codec<T>,
        get: impl Fn(&R) -> Option<&T>,
        _: impl Fn(&mut R) -> Option<&mut T>,
    ) {
        let Some((old, new)) = get(self.old).zip(get(self.new)).filter(|(old, new)| old != new)
        else {
            return;
        };
        let Recorder { before, after, digest, changes, .. } = &mut *self.recorder;
        digest.text(key.id);
        codec.hash(new, digest);
        let change =
            Change { before: Some(codec.show(old, before)), after: codec.show(new, after) };
        changes.push((key.label.into(), change));
    }
}
