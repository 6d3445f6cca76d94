//! Two worlds to entries, hashing each change on the way.

use super::codecs::Codec;
use super::digest::Digest;
use super::fields::{self, Key, Row, VisitFields, VisitSections};
use super::names::{NameLists, Names};
use super::{Change, Entry, Pairs, Phrase};
use crate::model::{Id, Table, World};

/// Takes each entry with its section's key, in order. It may keep the entry's changes.
type Each<'a> = &'a mut dyn FnMut(&'static str, &mut Entry);

pub(super) fn entries(
    base: &World,
    names: &NameLists,
    world: &World,
    digest: &mut Digest,
    each: Each,
) {
    fields::sections(&mut Recorder {
        before: Names::sharing(names, base, base),
        after: Names::sharing(names, base, world),
        digest,
        entry: Entry { id: None, name: Phrase::default(), changes: Pairs(Vec::new()) },
        each,
    });
}

struct Recorder<'a> {
    before: Names<'a>,
    after: Names<'a>,
    digest: &'a mut Digest,
    /// The one in hand.
    entry: Entry,
    each: Each<'a>,
}

impl Recorder<'_> {
    fn row<R: Row>(&mut self, section: &'static str, id: u16, old: &R, new: &R) {
        let base = self.before.world;
        R::fields(&mut Comparison { recorder: self, old, new }, &base.limits);
        if self.entry.changes.0.is_empty() {
            return;
        }
        self.digest.text(section);
        self.digest.number(id);
        (self.entry.id, self.entry.name) = (Some(id), old.title(id, base));
        (self.each)(section, &mut self.entry);
        self.entry.changes.0.clear();
    }
}

impl VisitSections for Recorder<'_> {
    fn table<K: Id, R: Row>(
        &mut self,
        key: &'static str,
        get: fn(&World) -> &Table<K, R>,
        _: fn(&mut World) -> &mut Table<K, R>,
    ) {
        for (id, old, new) in get(self.after.world).changed_from(get(self.before.world)) {
            self.row(key, id.into(), old, new);
        }
    }

    fn world(&mut self, key: &'static str) {
        self.row(key, 0, self.before.world, self.after.world);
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
        let Recorder { before, after, digest, entry, .. } = &mut *self.recorder;
        digest.text(key.id);
        codec.hash(new, digest);
        let change =
            Change { before: Some(codec.show(old, before)), after: codec.show(new, after) };
        entry.changes.0.push((key.label.into(), change));
    }
}
