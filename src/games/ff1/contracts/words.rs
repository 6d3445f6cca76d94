//! The texts of one language.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::rules::{Pack, PackFolder};
use crate::script::{Piece, pieces};
use crate::text::{TomlFile, built_in};
use crate::text::{fold, unknown};

/// The one file of a pack's `contracts` folder that is not a language.
pub(super) const SHAPE_FILE: &str = "campaign";

/// Texts of 0.2.1 whose screens are gone. A pack may still hold them.
const RETIRED: &str = "classes countdown fighter hand-out ironman-end levelled lost no-wearer purse \
    recovery sheet sure wearer";

/// The files of packs' `contracts` folders, each after its name's stem.
pub(super) fn pack_files(packs: &[Pack]) -> impl Iterator<Item = (String, TomlFile)> {
    PackFolder::Contracts.files(packs).map(|file| {
        let name = file.name.rsplit('/').next().unwrap_or_default();
        (fold(name.rsplit_once('.').map_or(name, |(stem, _)| stem)), file)
    })
}

#[derive(Debug, Default, Deserialize)]
pub(crate) struct Words {
    /// Of Regions and clauses, by id.
    #[serde(default)]
    names: BTreeMap<String, String>,
    /// The built-in texts that a pack has replaced.
    #[serde(skip)]
    replaced: BTreeMap<String, Texts>,
    #[serde(flatten)]
    texts: BTreeMap<String, Texts>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "a text or a list of texts")]
enum Texts {
    One(String),
    List(Vec<String>),
}

impl Texts {
    fn as_slice(&self) -> &[String] {
        match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::List(texts) => texts,
        }
    }
}

impl Words {
    /// A built-in table, with what packs' `contracts/<language>.toml` change. A language that only
    /// a pack has starts from English.
    pub fn load(language: &str, packs: &[Pack]) -> Result<Self> {
        let language = fold(language);
        let tables: Vec<_> = pack_files(packs).filter(|(stem, _)| stem != SHAPE_FILE).collect();
        let codes = ["en", "es"].into_iter().chain(tables.iter().map(|(stem, _)| &**stem));
        ensure!(codes.clone().any(|code| code == language), unknown("language", &language, codes));
        let mut words: Self = match &*language {
            "es" => built_in!("patches/contracts/es.toml").load(),
            _ => built_in!("patches/contracts/en.toml").load(),
        };
        for (_, file) in tables.iter().filter(|(stem, _)| *stem == language) {
            words.change(file.parse()?).with_context(|| file.name.clone())?;
        }
        Ok(words)
    }

    fn change(&mut self, changes: Self) -> Result<()> {
        self.names.extend(changes.names);
        let is_in_use = |(key, _): &(String, Texts)| RETIRED.split(' ').all(|old| old != key);
        for (key, texts) in changes.texts.into_iter().filter(is_in_use) {
            let wanted = self.list(&key)?.len();
            ensure!(texts.as_slice().len() == wanted, "`{key}` must hold {wanted} texts");
            if let Some(old) = self.texts.insert(key.clone(), texts) {
                self.replaced.entry(key).or_insert(old);
            }
        }
        Ok(())
    }

    pub fn list(&self, key: &str) -> Result<&[String]> {
        let texts = self.texts.get(key).map(Texts::as_slice);
        texts.ok_or_else(|| unknown("text", key, self.texts.keys().map(String::as_str)))
    }

    /// The entries of the list `key` whose bits are set in `mask`.
    pub fn named_bits(&self, key: &str, mask: u8) -> Result<Vec<&str>> {
        let named = self.list(key)?.iter().zip(0..u8::BITS).filter(|(_, bit)| mask >> bit & 1 == 1);
        Ok(named.map(|(name, _)| name.as_str()).collect())
    }

    pub fn replaced(&self, key: &str) -> Option<&[String]> {
        self.replaced.get(key).map(Texts::as_slice)
    }

    pub fn name<'a>(&'a self, id: &'a str) -> &'a str {
        self.names.get(id).map_or(id, String::as_str)
    }

    /// The text `key`, with its `{values}` filled in.
    pub fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> Result<String> {
        Self::fill_in(&self.list(key)?[0], values).with_context(|| format!("text `{key}`"))
    }

    /// Fields with a width, which the game fills in, are left as they are.
    pub fn fill_in(text: &str, values: &[(&str, &dyn Display)]) -> Result<String> {
        let mut filled = String::with_capacity(text.len());
        for piece in pieces(text)? {
            match piece {
                Piece::Words(words) => filled.push_str(words),
                Piece::Value(field) if field.contains([':', '~']) => write!(filled, "{{{field}}}")?,
                Piece::Value(name) => match values.iter().find(|(known, _)| *known == name) {
                    Some((_, value)) => write!(filled, "{value}")?,
                    None => bail!("it cannot show {{{name}}}; see the same text in English"),
                },
            }
        }
        Ok(filled)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_the_same_texts_and_names() {
        let outline = |code| {
            let words = Words::load(code, &[]).unwrap();
            let lists =
                words.texts.iter().map(|(key, texts)| (key.clone(), texts.as_slice().len()));
            (lists.collect::<Vec<_>>(), words.names.into_keys().collect::<Vec<_>>())
        };
        assert_eq!(outline("en"), outline("es"));
    }
}
