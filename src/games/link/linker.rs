//! Collects objects, data and values, and links them.

use std::borrow::Cow;
use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::place::{self, Parcel};
use super::{
    Blob, FreeRange, Guard, Kind, OBJECTS, Object, Placing, Relocation, Target, When, objects_of,
};

/// Collects the code that one run adds to a game.
#[derive(Clone, Debug, Default)]
pub struct Linker {
    objects: Vec<&'static Object>,
    blobs: Vec<Blob>,
    values: Vec<(String, i64)>,
    reclaimed: Vec<FreeRange>,
}

/// A hook section, for the back end to chain.
#[derive(Clone, Debug)]
pub struct HookSection {
    pub site: Guard,
    pub when: When,
    pub order: u8,
    pub owner: &'static str,
    /// A symbol for its first instruction.
    pub symbol: String,
}

/// Bytes for the image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Write {
    pub owner: &'static str,
    pub space: &'static str,
    pub address: u32,
    pub bytes: Vec<u8>,
}

/// Linked code. Compare `guards` with the image before making any of the `writes`.
#[derive(Debug)]
pub struct Linked {
    pub writes: Vec<Write>,
    /// Each with the name of its object.
    pub guards: Vec<(&'static str, Guard)>,
    symbols: HashMap<String, i64>,
}

impl Linked {
    /// The address of an exported label, or a defined value.
    pub fn symbol(&self, name: &str) -> Option<u32> {
        self.symbols.get(name).map(|&value| value as u32)
    }
}

/// A section of an object, or a blob.
struct Piece<'a> {
    /// Index of the first piece of its object.
    unit: usize,
    owner: &'static str,
    place: Placing,
    align: u32,
    bytes: &'a [u8],
    relocations: Cow<'a, [Relocation<'a>]>,
}

/// A value, counted from the start of a piece if it has one.
type Symbol = (Option<usize>, i64);

impl Linker {
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the object `name`, such as `"ff1/no_escape"`. Adding it twice changes nothing.
    pub fn add(&mut self, name: &str) -> Result<()> {
        let object = OBJECTS.iter().find(|object| object.name == name);
        let object = object.with_context(|| format!("there is no patches/{name}.asm"))?;
        if !self.has(name) {
            self.objects.push(object);
        }
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.objects.iter().any(|object| object.name == name)
    }

    /// Gives an imported symbol a plain value.
    pub fn define(&mut self, name: impl Into<String>, value: impl Into<i64>) {
        self.values.push((name.into(), value.into()));
    }

    pub fn data(&mut self, blob: Blob) {
        self.blobs.push(blob);
    }

    /// Offers bytes that this run leaves unused. They are tried ahead of other regions.
    pub fn reclaim(&mut self, region: FreeRange) {
        self.reclaimed.push(region);
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty() && self.blobs.is_empty()
    }

    /// Whether any section is to go in the free regions of `space`.
    pub fn asks_for(&self, space: &str) -> bool {
        self.pieces()
            .iter()
            .any(|piece| matches!(piece.place, Placing::In(asked) if asked == space))
    }

    /// Adds each object that is the only one of its game to export a symbol still missing.
    pub fn add_dependencies(&mut self) -> Result<()> {
        loop {
            let wanted = self.dependencies();
            if wanted.is_empty() {
                return Ok(());
            }
            wanted.into_iter().try_for_each(|name| self.add(name))?;
        }
    }

    /// The objects that those added so far need directly.
    fn dependencies(&self) -> Vec<&'static str> {
        let Some(game) = self.objects.first().and_then(|first| first.name.split('/').next()) else {
            return Vec::new();
        };
        let mut known: HashSet<_> = self.definitions().map(|(name, _)| name).collect();
        let pieces = self.pieces();
        let exporter = |relocation: &Relocation| {
            let Target::Symbol(name) = relocation.target else { return None };
            if known.contains(name) {
                return None;
            }
            known.insert(name.to_owned().into());
            let mut exporters = objects_of(game)
                .filter(|object| object.exports.iter().any(|export| export.name == name));
            exporters.next().filter(|_| exporters.next().is_none()).map(|object| object.name)
        };
        pieces.iter().flat_map(|piece| &*piece.relocations).filter_map(exporter).collect()
    }

    /// The hook sections of the objects added so far.
    pub fn hooks(&self) -> Vec<HookSection> {
        let mut hooks = Vec::new();
        for &Object { name: owner, sections, .. } in self.objects.iter().copied() {
            for (index, section) in sections.iter().enumerate() {
                if let Placing::Hook { site, when, order } = section.place {
                    let symbol = section_symbol(owner, index);
                    hooks.push(HookSection { site, when, order, owner, symbol });
                }
            }
        }
        hooks
    }

    /// Places everything in `regions` and fills in every reference.
    /// Fails with [`super::NoRoom`] if more regions would help.
    pub fn link(mut self, regions: &[FreeRange]) -> Result<Linked> {
        self.add_dependencies()?;
        // The result must not depend on the order in which features asked for objects.
        self.objects.sort_by_key(|object| object.name);
        let pieces = self.pieces();
        let mut symbols = HashMap::default();
        for (name, symbol) in self.definitions() {
            if let Some(first) = symbols.insert(name.clone(), symbol) {
                ensure!(first == symbol, "the symbol `{name}` is defined twice");
            }
        }
        let mut fields = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            for relocation in &*piece.relocations {
                let symbol = match relocation.target {
                    Target::Section(section) => (Some(piece.unit + section), 0),
                    Target::Symbol(name) => *symbols
                        .get(name)
                        .with_context(|| format!("{} needs the symbol `{name}`", piece.owner))?,
                };
                fields.push((index, relocation, symbol));
            }
        }

        // A section that takes the bank of a label can reach it anywhere; else they are neighbours.
        let references = |banks: bool| {
            let chosen = fields
                .iter()
                .filter(move |(_, relocation, _)| (relocation.kind == Kind::Bank) == banks);
            chosen.filter_map(|(from, relocation, (to, offset))| {
                Some((*from, (*to)?, offset + i64::from(relocation.addend)))
            })
        };
        let far: BTreeSet<_> = references(true).collect();
        let near = references(false).filter(|it| it.0 != it.1 && !far.contains(it));
        let near: BTreeSet<_> = near.map(|(from, to, _)| (from, to)).dedup().collect();
        let mut items = pieces.iter().map(Piece::item).collect::<Result<Vec<_>>>()?;
        place::place(&mut items, &near, &[&self.reclaimed, regions].concat())?;

        let mut writes = Vec::new();
        for (piece, item) in pieces.iter().zip(&items) {
            let (space, address) =
                item.space.zip(item.address).context("a section was not placed")?;
            writes.push(Write { owner: piece.owner, space, address, bytes: piece.bytes.to_vec() });
        }
        let starts: Vec<i64> = writes.iter().map(|write| write.address.into()).collect();
        let value = |(piece, offset): Symbol| piece.map_or(0, |piece| starts[piece]) + offset;
        for (index, relocation, symbol) in fields {
            let field = &mut writes[index].bytes[relocation.offset..];
            relocation
                .kind
                .fill(field, value(symbol) + i64::from(relocation.addend))
                .with_context(|| {
                    format!("linking {:?} into {}", relocation.target, pieces[index].owner)
                })?;
        }
        writes.retain(|write| !write.bytes.is_empty());

        let of_objects = self
            .objects
            .iter()
            .flat_map(|object| object.all_guards().map(|guard| (object.name, guard)));
        let of_blobs = self.blobs.iter().filter_map(|blob| Some((GENERATED, blob.place.guard()?)));
        Ok(Linked {
            writes,
            guards: of_objects.chain(of_blobs).collect(),
            symbols: symbols.into_iter().map(|(name, it)| (name.into(), value(it))).collect(),
        })
    }

    fn pieces(&self) -> Vec<Piece<'_>> {
        let mut pieces = Vec::new();
        for object in &self.objects {
            let unit = pieces.len();
            pieces.extend(object.sections.iter().map(|section| Piece {
                unit,
                owner: object.name,
                place: section.place,
                align: section.align,
                bytes: section.bytes,
                relocations: section.relocations.into(),
            }));
        }
        for blob in &self.blobs {
            let relocations = blob.fields.iter().map(|&(offset, kind, ref symbol)| Relocation {
                offset,
                kind,
                target: Target::Symbol(symbol),
                addend: 0,
            });
            pieces.push(Piece {
                unit: pieces.len(),
                owner: GENERATED,
                place: blob.place,
                align: blob.align,
                bytes: &blob.bytes,
                relocations: relocations.collect(),
            });
        }
        pieces
    }

    /// Every symbol, with pieces numbered as in [`Self::pieces`].
    fn definitions(&self) -> impl Iterator<Item = (Cow<'_, str>, Symbol)> {
        let mut symbols: Vec<_> =
            self.values.iter().map(|(name, value)| (name.into(), (None, *value))).collect();
        let mut label =
            |name, piece, offset: u32| symbols.push((name, (Some(piece), offset.into())));
        let mut unit = 0;
        for object in &self.objects {
            for export in object.exports {
                label(export.name.into(), unit + export.section, export.offset);
            }
            for (index, section) in object.sections.iter().enumerate() {
                if matches!(section.place, Placing::Hook { .. }) {
                    label(section_symbol(object.name, index).into(), unit + index, 0);
                }
            }
            unit += object.sections.len();
        }
        for (piece, blob) in (unit..).zip(&self.blobs) {
            blob.labels.iter().for_each(|(name, offset)| label(name.into(), piece, *offset));
        }
        symbols.into_iter()
    }
}

/// The owner of every blob.
const GENERATED: &str = "generated tables";

fn section_symbol(object: &str, index: usize) -> String {
    format!("{object}#{index}")
}

impl Piece<'_> {
    fn item(&self) -> Result<Parcel> {
        let (space, address) = match self.place {
            Placing::Anywhere | Placing::Hook { .. } => (None, None),
            Placing::In(space) => (Some(space), None),
            Placing::Over(site) if self.bytes.len() > site.bytes.len() => {
                bail!("{} overwrites more than it guards at {:X}", self.owner, site.address)
            }
            Placing::Over(site) => (Some(site.space), Some(site.address)),
        };
        Ok(Parcel {
            owner: self.owner,
            space,
            address,
            len: self.bytes.len() as u32,
            align: self.align,
        })
    }
}
