//! Compares two worlds. Each difference becomes part of an entry and of the result hash.

use super::codecs::Codec;
use super::digest::ResultHasher;
use super::fields::{self, FieldKey, GetTable, Recorded, SetTable, VisitFields, VisitSections};
use super::names::WorldNames;
use super::{Change, Entry, Label, Pairs, Section};
use crate::model::Id;

/// `names` are those of the original's world and of the changed one.
pub(super) fn compare(names: &[WorldNames; 2], digest: &mut ResultHasher) -> Pairs<Section> {
    let mut recorder = Recorder { names, digest, sections: Vec::new(), changes: Vec::new() };
    fields::sections(&mut recorder);
    Pairs(recorder.sections)
}

struct Recorder<'a> {
    names: &'a [WorldNames<'a>; 2],
    digest: &'a mut ResultHasher,
    sections: Vec<(Label, Section)>,
    /// The changes of the row in hand. Each entry then takes one allocation, of the right size.
    changes: Vec<(Label, Change)>,
}

impl VisitSections for Recorder<'_> {
    fn table<K: Id, R: Recorded>(
        &mut self,
        key: &'static str,
        get: GetTable<K, R>,
        _: SetTable<K, R>,
    ) {
        let [base, world] = self.names.each_ref().map(|names| names.world);
        let mut section = Section::new();
        for (id, old, new) in get(world).changed_from(&get(base)) {
            let id: u16 = id.into();
            R::fields(&mut RowComparer { recorder: self, old, new }, &base.limits);
            if !self.changes.is_empty() {
                self.digest.text(key);
                self.digest.number(id);
                let changes = Pairs(self.changes.split_off(0));
                section.push(Entry { id: Some(id), name: old.title(id, base), changes });
            }
        }
        if !section.is_empty() {
            self.sections.push((key.into(), section));
        }
    }
}

struct RowComparer<'a, 'b, R> {
    recorder: &'a mut Recorder<'b>,
    old: &'a R,
    new: &'a R,
}

impl<R> VisitFields<R> for RowComparer<'_, '_, R> {
    fn field<T: PartialEq>(
        &mut self,
        key: FieldKey,
        codec: impl Codec<T>,
        get: impl Fn(&R) -> Option<&T>,
        _: impl Fn(&mut R) -> Option<&mut T>,
    ) {
        let Some((old, new)) = get(self.old).zip(get(self.new)).filter(|(old, new)| old != new)
        else {
            return;
        };
        let Recorder { names: [before, after], digest, changes, .. } = &mut *self.recorder;
        digest.text(key.id);
        codec.hash(new, digest);
        let change =
            Change { before: Some(codec.show(old, before)), after: codec.show(new, after) };
        changes.push((key.label.into(), change));
    }
}
