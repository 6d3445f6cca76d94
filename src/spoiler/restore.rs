//! Sections back to a world. Each refusal starts with the path of the entry at fault.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::codecs::Codec;
use super::fields::{self, FieldKey, GetTable, Recorded, SetTable, VisitFields, VisitSections};
use super::names::WorldNames;
use super::phrase::printable;
use super::{Entry, Phrase, Spoiler};
use crate::model::{Id, Table, World};
use crate::text;

/// By section and id, where each entry is in the JSON.
pub(crate) type EntryPaths = BTreeMap<(&'static str, u16), String>;

impl Spoiler {
    /// `base` with every change that the spoiler lists. The checker has not seen it.
    pub fn world(&self, base: &World) -> Result<World> {
        self.restore(base).map(|(world, _)| world)
    }

    pub(crate) fn restore(&self, base: &World) -> Result<(World, EntryPaths)> {
        let keys = fields::section_keys();
        if let Some((key, _)) = self.sections.iter().find(|(key, _)| !keys.contains(key)) {
            return Err(text::unknown("section", key, keys).context(format!("sections.{key}")));
        }
        let mut restorer = Restorer {
            spoiler: self,
            before: WorldNames::new(base),
            world: base.clone(),
            paths: EntryPaths::new(),
            outcome: Ok(()),
        };
        fields::sections(&mut restorer);
        restorer.outcome.map(|()| (restorer.world, restorer.paths))
    }

    /// The id of the row that `entry` means.
    fn identify<K: Id>(&self, entry: &Entry, titles: &Table<K, Phrase>) -> Result<K> {
        let name = entry.name.trim();
        let is_named = |title: &Phrase| title.is_like(name);
        if let Some(id) = entry.id.map(K::from) {
            let title = titles.get(id).with_context(|| {
                format!("this image has no id {id} here; check the id, and that the spoiler was made from this image")
            })?;
            // Another release may have had another name for a place.
            let is_ours = self.release == env!("CARGO_PKG_VERSION");
            ensure!(
                name.is_empty() || is_named(title) || !is_ours,
                "id {id} is \"{title}\" in this image; leave \"name\" as it was, and check that the spoiler was made from this image"
            );
            return Ok(id);
        }
        let ids: Vec<_> =
            titles.iter().filter(|(_, title)| is_named(title)).map(|(id, _)| id).collect();
        match (&ids[..], text::nearest(name, titles.values().map(|title| &**title))) {
            (&[id], _) => Ok(id),
            ([], Some(near)) => bail!("nothing here is called {name:?}; did you mean {near:?}?"),
            ([], None) => {
                bail!("nothing here is called {name:?}; give a name from the game, or an \"id\"")
            }
            (ids, _) => {
                let ids: Vec<_> = ids.iter().map(K::to_string).collect();
                bail!("several are called {name:?}; add an \"id\", one of {}", ids.join(", "))
            }
        }
    }
}

/// Where an entry is in the JSON, as `jq` writes it, and its name.
fn path(section: &str, index: usize, entry: &Entry) -> String {
    match &*entry.name {
        "" => format!("sections.{section}[{index}]"),
        name => format!("sections.{section}[{index}] ({})", printable(name)),
    }
}

struct Restorer<'a> {
    spoiler: &'a Spoiler,
    before: WorldNames<'a>,
    world: World,
    paths: EntryPaths,
    outcome: Result<()>,
}

impl VisitSections for Restorer<'_> {
    fn table<K: Id, R: Recorded>(
        &mut self,
        key: &'static str,
        get: GetTable<K, R>,
        set: SetTable<K, R>,
    ) {
        let Some(section) = self.spoiler.sections.get(key).filter(|_| self.outcome.is_ok()) else {
            return;
        };
        let (base, mut rows) = (self.before.world, get(&self.world).into_owned());
        let titles: Table<K, _> =
            rows.iter().map(|(id, row)| (id, row.title(id.into(), base))).collect();
        let after = WorldNames::new(&self.world);
        let mut change = |at: usize, entry: &Entry| {
            let id = self.spoiler.identify(entry, &titles)?;
            let is_first = self.paths.insert((key, id.into()), path(key, at, entry)).is_none();
            ensure!(is_first, "id {id} is listed twice; put its changes in one entry");
            let mut editor = Editor {
                entry,
                row: &mut rows[id],
                names: [&self.before, &after],
                keys: Vec::new(),
                outcome: Ok(()),
            };
            R::fields(&mut editor, &base.limits);
            editor.finish()
        };
        let mut entries = section.iter().enumerate();
        self.outcome = entries
            .try_for_each(|(at, entry)| change(at, entry).with_context(|| path(key, at, entry)));
        set(&mut self.world, rows);
    }
}

struct Editor<'a, R> {
    entry: &'a Entry,
    row: &'a mut R,
    /// Of the unpatched world, and of the world so far.
    names: [&'a WorldNames<'a>; 2],
    /// The fields that this row has.
    keys: Vec<FieldKey>,
    outcome: Result<()>,
}

impl FieldKey {
    fn matches(self, written: &str) -> bool {
        written.eq_ignore_ascii_case(self.label) || written.eq_ignore_ascii_case(self.id)
    }
}

impl<R> Editor<'_, R> {
    fn finish(self) -> Result<()> {
        let is_known = |written: &str| self.keys.iter().any(|key| key.matches(written));
        match self.entry.changes.iter().find(|(written, _)| !is_known(written)) {
            Some((typo, _)) => {
                Err(text::unknown("field", typo, self.keys.iter().map(|key| key.label)))
            }
            None => self.outcome,
        }
    }

    fn change<T: PartialEq>(
        &self,
        key: FieldKey,
        codec: impl Codec<T>,
        old: &T,
    ) -> Result<Option<T>> {
        let [before, after] = self.names;
        let mut given = self.entry.changes.iter().filter(|(written, _)| key.matches(written));
        let Some((written, change)) = given.next() else { return Ok(None) };
        if let Some((again, _)) = given.next() {
            bail!("changes.{written} and changes.{again} are one field; keep one");
        }
        if let Some(claimed) = &change.before
            && codec.read(claimed, Some(old), before).ok().as_ref() != Some(old)
        {
            return Err(anyhow!(
                "changes.{written}.before is {claimed}, and this image has {}; change only \"after\", \
                 and check that the spoiler was made from this image",
                codec.show(old, before)
            ));
        }
        let new = codec.read(&change.after, Some(old), after);
        new.map(Some).with_context(|| format!("changes.{written}.after"))
    }
}

impl<R> VisitFields<R> for Editor<'_, R> {
    fn field<T: PartialEq>(
        &mut self,
        key: FieldKey,
        codec: impl Codec<T>,
        get: impl Fn(&R) -> Option<&T>,
        get_mut: impl Fn(&mut R) -> Option<&mut T>,
    ) {
        let Some(old) = get(self.row) else { return };
        self.keys.push(key);
        match (self.change(key, codec, old), get_mut(self.row)) {
            (Ok(Some(new)), Some(field)) => *field = new,
            (Err(error), _) if self.outcome.is_ok() => self.outcome = Err(error),
            _ => {}
        }
    }
}
