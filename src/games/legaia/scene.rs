//! One scene's MAN: its sites, and how edits get back into its room.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::archive::{Archive, BlockNames};
use super::carrier::{self, Stored};
use super::encounters::Encounters;
use super::layout::{Entry, LAYOUT};
use super::lzs::{self, Editable};
use super::man::Man;
use super::packed::Room;
use super::survey::{Gift, SceneSurvey};
use crate::model::{Item, ItemId, Name, Table};
use crate::output::Edits;

const OWNER: &str = "a scene";
const PLACE_NAME_SECTION: usize = 2;

#[derive(Debug)]
enum SceneBytes {
    Packed(Editable),
    Plain(Vec<u8>),
}

#[derive(Debug)]
pub struct Scene {
    /// The name of its block in `CDNAME.TXT`.
    pub label: Name,
    pub room: Room,
    pub man: Man,
    /// `None` if the section is empty or has a shape that is not understood.
    pub encounters: Option<Encounters>,
    pub survey: SceneSurvey,
    content: SceneBytes,
}

/// Every scene, in entry order.
pub fn read_all(
    archive: &Archive,
    names: &BlockNames,
    items: &Table<ItemId, Item>,
) -> Result<Vec<Scene>> {
    let read = |entry| Scene::read(archive, names, items, Entry(entry)).transpose();
    (0..LAYOUT.entries.scenes_end).into_par_iter().filter_map(read).collect()
}

impl Scene {
    fn read(
        archive: &Archive,
        names: &BlockNames,
        items: &Table<ItemId, Item>,
        entry: Entry,
    ) -> Result<Option<Self>> {
        let Some((room, stored, man)) = carrier::find(archive, entry)? else { return Ok(None) };
        let encounters = Encounters::parse(&stored.bytes()[man.sections[0].clone()]).ok();
        let survey = SceneSurvey::of(stored.bytes(), &man, items);
        let content = match stored {
            Stored::Plain(bytes) => SceneBytes::Plain(bytes),
            Stored::Packed(stream) => {
                let gifts = survey.gifts.iter().flat_map(Gift::sites);
                let shops = survey.shops.iter().flat_map(|shop| shop.stock.clone());
                SceneBytes::Packed(Editable::new(
                    stream,
                    gifts.chain(shops).chain(man.sections[0].clone()),
                ))
            }
        };
        let label = names.of(entry).cloned().unwrap_or_else(|| entry.to_string().into());
        Ok(Some(Self { label, room, man, encounters, survey, content }))
    }

    /// The unpacked MAN.
    pub fn bytes(&self) -> &[u8] {
        match &self.content {
            SceneBytes::Packed(editable) => editable.stream().plain(),
            SceneBytes::Plain(bytes) => bytes,
        }
    }

    /// The length of its stream, if it is packed.
    pub fn packed_len(&self) -> Option<usize> {
        match &self.content {
            SceneBytes::Packed(editable) => Some(editable.stream().packed().len()),
            SceneBytes::Plain(_) => None,
        }
    }

    /// What the game calls the place, if the MAN says so in plain letters.
    pub fn place_name(&self) -> Option<Cow<'_, str>> {
        let section = &self.bytes()[self.man.sections[PLACE_NAME_SECTION].clone()];
        let name = section.split(|&byte| byte == 0).next()?.trim_ascii();
        let is_text = name.len() > 2 && name.iter().all(|byte| (b' '..=b'~').contains(byte));
        is_text.then(|| String::from_utf8_lossy(name))
    }

    /// This scene's MAN on another disc.
    pub fn bytes_in(&self, archive: &Archive) -> Result<(Vec<u8>, Man)> {
        let (_, stored, man) = carrier::find(archive, self.room.entry)?
            .with_context(|| format!("scene {} is no longer readable", self.label))?;
        ensure!(
            stored.bytes().len() == self.bytes().len(),
            "scene {} has another size",
            self.label
        );
        Ok((stored.bytes().to_vec(), man))
    }

    /// Writes a MAN that differs only at this scene's sites; `None` if it does not fit.
    pub fn write_sites(&self, archive: &Archive, new: &[u8]) -> Result<Option<Edits>> {
        let old = match &self.content {
            SceneBytes::Packed(old) => return self.room.splice(archive, old, new, OWNER),
            SceneBytes::Plain(old) => old,
        };
        // Small blocks keep untouched sectors out of the edits.
        const BLOCK: usize = 64;
        let blocks =
            (self.room.offset..).step_by(BLOCK).zip(old.chunks(BLOCK).zip(new.chunks(BLOCK)));
        let mut edits = Edits::new();
        for (at, (_, new)) in blocks.filter(|(_, (old, new))| old != new) {
            edits.write(archive.address(self.room.entry, at), new, OWNER)?;
        }
        Ok(Some(edits))
    }

    /// Writes any MAN of the same size; `None` if it does not fit.
    pub fn write_whole(&self, archive: &Archive, new: &[u8]) -> Result<Option<Edits>> {
        ensure!(new.len() == self.bytes().len(), "scene {} must keep its size", self.label);
        if let SceneBytes::Plain(_) = self.content {
            return self.write_sites(archive, new);
        }
        let packed = lzs::compress(new);
        let mut edits = Edits::new();
        edits.write(archive.address(self.room.entry, self.room.offset), &packed, OWNER)?;
        Ok((packed.len() <= self.room.len).then_some(edits))
    }
}
