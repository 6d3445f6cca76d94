//! One change to an enemy: a class, a variant or a perk.

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::games::ff1::limits::{AILMENTS, ELEMENTS, FAMILIES};
use crate::model::{EnemyId, Traits, World};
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
    pub touch: Ailments,
    pub families: Families,
    pub resists: Elements,
    pub weak: Elements,
}

/// Bits that the table gives by name. `LIST` says which of [`LISTS`] has the names.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Mask<const LIST: usize> {
    pub bits: u8,
}

const LISTS: [&str; 3] = [AILMENTS, FAMILIES, ELEMENTS];
type Ailments = Mask<0>;
pub type Families = Mask<1>;
type Elements = Mask<2>;

impl<const LIST: usize> TryFrom<Vec<String>> for Mask<LIST> {
    type Error = anyhow::Error;

    fn try_from(names: Vec<String>) -> Result<Self> {
        names.iter().try_fold(Self::default(), |Self { bits }, name| {
            let bit = LISTS[LIST].split(' ').position(|word| word == name);
            Ok(Self { bits: bits | 1 << bit.with_context(|| format!("no trait is {name:?}"))? })
        })
    }
}

impl Change {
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
