//! One change to an enemy: a class, a variant or a perk.

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::model::{EnemyId, Name, Traits, Vocabulary, World};
use crate::passes::stat_changes::Percentages;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Change {
    /// The least level at which it may be given.
    pub level: u32,
    pub stats: Percentages,
    /// Extra hits.
    pub hits: u8,
    /// Its hits do next to no damage: the touch is the threat.
    pub graze: bool,
    pub caster: bool,
    /// An enemy of the image whose resistances and weaknesses replace its own.
    pub like: Option<EnemyId>,
    pub touch: Mask,
    pub families: Mask,
    pub resists: Mask,
    pub weak: Mask,
}

/// Bits that the table gives by name.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Mask {
    names: Vec<String>,
    #[serde(skip)]
    pub bits: u8,
}

impl Mask {
    pub fn resolve(&mut self, words: &[Name]) -> Result<()> {
        for name in &self.names {
            let bit = words.iter().position(|word| word.eq_ignore_ascii_case(name));
            self.bits |= 1 << bit.with_context(|| format!("the game has no trait {name:?}"))?;
        }
        Ok(())
    }
}

impl Change {
    pub fn resolve(&mut self, words: &Vocabulary) -> Result<()> {
        self.touch.resolve(&words.ailments)?;
        self.families.resolve(&words.families)?;
        self.resists.resolve(&words.elements)?;
        self.weak.resolve(&words.elements)
    }

    /// Takes on the traits that all of a kind share.
    pub fn inherit(&mut self, kind: &Self) {
        self.families.bits |= kind.families.bits;
        self.resists.bits |= kind.resists.bits;
        self.weak.bits |= kind.weak.bits;
    }

    /// `traits` after this change. A touch replaces the old one; a resistance and a weakness to
    /// one element replace each other.
    pub fn traits(&self, mut traits: Traits, base: &World) -> Traits {
        if let Some(model) = self.like.and_then(|id| base.enemies.get(id)) {
            traits.resistances = model.traits.resistances;
            traits.weaknesses = model.traits.weaknesses;
        }
        Traits {
            touch: if self.touch.bits == 0 { traits.touch } else { self.touch.bits },
            families: traits.families | self.families.bits,
            resistances: traits.resistances & !self.weak.bits | self.resists.bits,
            weaknesses: traits.weaknesses & !self.resists.bits | self.weak.bits,
        }
    }
}
