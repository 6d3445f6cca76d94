//! Sections back to a world. Each refusal starts with the path of the entry at fault.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::codecs::Codec;
use super::fields::{self, FieldKey, Recorded, VisitFields, VisitSections};
use super::names::WorldNames;
use super::phrase::printable;
use super::{Entry, Phrase, Spoiler};
use crate::model::{Id, Table, World};
use crate::text;

/// By section and id, each entry's position in its section.
pub(crate) type Positions = BTreeMap<(&'static str, u16), usize>;

impl Spoiler {
    /// `base` with every change that the spoiler lists. The checker has not seen it.
    pub fn world(&self, base: &World) -> Result<World> {
        self.restore(base).map(|(world, _)| world)
    }

    pub(crate) fn restore(&self, base: &World) -> Result<(World, Positions)> {
        let mut restorer = Restorer {
            spoiler: self,
            before: WorldNames::new(base),
            world: base.clone(),
            keys: Vec::new(),
            positions: Positions::new(),
            outcome: Ok(()),
        };
        fields::sections(&mut restorer);
        let Restorer { world, keys, positions, outcome, .. } = restorer;
        match self.sections.iter().find(|(key, _)| !keys.contains(key)) {
            Some((key, _)) => {
                Err(text::unknown("section", key, keys).context(format!("sections.{key}")))
            }
            None => outcome.map(|()| (world, positions)),
        }
    }

    /// Where the entry with this id is in the JSON, if it has one.
    pub(crate) fn path(&self, positions: &Positions, key: &str, id: u16) -> Option<String> {
        let index = *positions.get(&(key, id))?;
        Some(path(key, index, &self.sections.get(key)?[index]))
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
    /// Every section that exists.
    keys: Vec<&'static str>,
    positions: Positions,
    outcome: Result<()>,
}

impl Restorer<'_> {
    /// Changes `rows` as section `key` says.
    fn rows<K: Id, R: Recorded>(&mut self, key: &'static str, rows: &mut Table<K, R>) {
        self.keys.push(key);
        let Some(section) = self.spoiler.sections.get(key).filter(|_| self.outcome.is_ok()) else {
            return;
        };
        let base = self.before.world;
        let titles: Table<K, _> =
            rows.iter().map(|(id, row)| (id, row.title(id.into(), base))).collect();
        let after = WorldNames::new(&self.world);
        let mut positions = Positions::new();
        let mut change = |at: usize, entry: &Entry| {
            let id = self.identify(entry, &titles)?;
            let is_first = positions.insert((key, id.into()), at).is_none();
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
        self.positions.append(&mut positions);
    }

    fn identify<K: Id>(&self, entry: &Entry, titles: &Table<K, Phrase>) -> Result<K> {
        let name = entry.name.trim();
        let is_named = |title: &Phrase| title.is_like(name);
        if let Some(id) = entry.id.map(K::from) {
            let title = titles.get(id).with_context(|| {
                format!("this image has no id {id} here; check the id, and that the spoiler was made from this image")
            })?;
            // Another release may have had another name for a place.
            let is_ours = self.spoiler.release == env!("CARGO_PKG_VERSION");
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

impl VisitSections for Restorer<'_> {
    fn table<K: Id, R: Recorded>(
        &mut self,
        key: &'static str,
        get: fn(&World) -> &Table<K, R>,
        get_mut: fn(&mut World) -> &mut Table<K, R>,
    ) {
        let mut rows = get(&self.world).clone();
        self.rows(key, &mut rows);
        *get_mut(&mut self.world) = rows;
    }

    fn world(&mut self, key: &'static str) {
        let only = crate::model::PlaceId(0);
        let mut rows = Table::from_iter([(only, self.world.clone())]);
        self.rows(key, &mut rows);
        std::mem::swap(&mut self.world, &mut rows[only]);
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
