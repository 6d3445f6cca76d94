//! Rules' values as text. Every front end reads and shows a value in the spelling of its flag.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use crc_fast::{CrcAlgorithm, Digest};

use super::knobs::{Knobs, Setting};
use super::new_game_plus::NewGamePlus;
use super::pack::Pack;
use super::seed::{Secret, Seed};
use crate::model::Scale;
use crate::text::{self, Named, fold};

pub(super) trait Spelling: Sized {
    /// Reads what one use of the flag gives.
    fn parse(_text: &str) -> Result<Self> {
        bail!("this rule comes from a file, and cannot be typed")
    }

    /// The value, once for each use of the flag.
    fn spell(&self) -> Vec<String>;

    /// Takes in a later use of the flag.
    fn add(&mut self, later: Self) {
        *self = later;
    }
}

macro_rules! spelled_as_displayed {
    ($($type:ty $(where $generic:ident: $bound:ident)?),*) => {$(
        impl$(<$generic: $bound>)? Spelling for $type {
            fn parse(text: &str) -> Result<Self> {
                text.parse()
            }

            fn spell(&self) -> Vec<String> {
                vec![self.to_string()]
            }
        }
    )*};
}
spelled_as_displayed!(Seed, Scale, T where T: Named);

impl<T: Spelling> Spelling for Option<T> {
    fn parse(text: &str) -> Result<Self> {
        T::parse(text).map(Some)
    }

    fn spell(&self) -> Vec<String> {
        self.iter().flat_map(T::spell).collect()
    }
}

impl Spelling for bool {
    fn parse(text: &str) -> Result<Self> {
        match fold(text).as_str() {
            "on" | "true" | "t" | "yes" | "y" | "1" => Ok(true),
            "off" | "false" | "f" | "no" | "n" | "0" => Ok(false),
            _ => bail!("a switch is on or off"),
        }
    }

    fn spell(&self) -> Vec<String> {
        vec![Setting::Gate(*self).to_string()]
    }
}

/// An id.
impl Spelling for String {
    fn parse(text: &str) -> Result<Self> {
        Ok(fold(text))
    }

    fn spell(&self) -> Vec<String> {
        vec![fold(self)]
    }
}

impl<T: Named> Spelling for BTreeSet<T> {
    fn parse(text: &str) -> Result<Self> {
        text::list(text)
    }

    fn spell(&self) -> Vec<String> {
        let names: Vec<_> = self.iter().map(T::to_string).collect();
        vec![if names.is_empty() { "none".to_owned() } else { names.join(",") }]
    }
}

/// `name=value`, or a name alone for `name=on`.
pub(super) fn assignment(text: &str) -> Result<(&str, Setting)> {
    let (name, value) = text.rsplit_once('=').unwrap_or((text, "on"));
    Ok((name, value.parse()?))
}

impl Spelling for Knobs {
    fn parse(text: &str) -> Result<Self> {
        let (knob, setting) = assignment(text)?;
        BTreeMap::from([(knob.parse()?, setting)]).try_into()
    }

    fn spell(&self) -> Vec<String> {
        self.iter().map(|(knob, setting)| format!("{knob}={setting}")).collect()
    }

    fn add(&mut self, later: Self) {
        self.0.extend(later.0);
    }
}

/// Modifiers.
impl Spelling for BTreeMap<String, Setting> {
    fn parse(text: &str) -> Result<Self> {
        assignment(text).map(|(id, setting)| Self::from([(fold(id), setting)]))
    }

    fn spell(&self) -> Vec<String> {
        self.iter().map(|(id, setting)| format!("{id}={setting}")).collect()
    }

    fn add(&mut self, later: Self) {
        self.extend(later);
    }
}

impl Spelling for NewGamePlus {
    fn spell(&self) -> Vec<String> {
        vec![format!("save {:08x}", fingerprint([&self.save[..]]))]
    }
}

impl Spelling for Vec<Pack> {
    fn spell(&self) -> Vec<String> {
        let line = |pack: &Pack| format!("{}=files {:08x}", pack.name, pack_fingerprint(pack));
        self.iter().map(line).collect()
    }
}

impl Spelling for Secret {
    fn spell(&self) -> Vec<String> {
        vec![format!("hidden ({:04x})", fingerprint([&self.0.to_le_bytes()[..]]) as u16)]
    }
}

/// Stands for something that is too large, or too private, to show.
pub(super) fn fingerprint<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> u32 {
    let mut digest = Digest::new(CrcAlgorithm::Crc32IsoHdlc);
    for part in parts {
        digest.update(&(part.len() as u32).to_le_bytes());
        digest.update(part);
    }
    digest.finalize() as u32
}

/// Of the files alone: whoever receives a pack may rename its folder.
pub(super) fn pack_fingerprint(pack: &Pack) -> u32 {
    fingerprint(pack.files.iter().flat_map(|(path, text)| [path.as_bytes(), text.as_bytes()]))
}
