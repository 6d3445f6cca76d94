//! What becomes of a scene that no longer fits its space.

use std::collections::BTreeMap;

use crate::model::{PlaceId, World};
use crate::plan::{Note, NoteKind};

const MAX_REDRAWS: u8 = 6;

/// What a scene stores, in the order that it is given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ScenePart {
    Shops,
    Chests,
    Encounters,
    EncounterRate,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Refit {
    pub redraws: u8,
    pub given_up: Vec<ScenePart>,
}

pub(crate) type Refits = BTreeMap<PlaceId, Refit>;

impl Refit {
    /// Takes the next step for a place that did not fit as `world` has it.
    /// Returns false when there is nothing left to give up.
    pub fn retreat(&mut self, place: PlaceId, base: &World, world: &World) -> bool {
        use ScenePart::*;
        let here = Some(place);
        let is_changed = |part| match part {
            Shops => world.shops.changed_from(&base.shops).any(|it| it.1.place == here),
            Chests => world.chests.changed_from(&base.chests).any(|it| it.1.place == place),
            Encounters => {
                world.formations.changed_from(&base.formations).any(|it| it.1.place == here)
            }
            EncounterRate => world.rates.changed_from(&base.rates).any(|it| it.1.place == here),
        };
        let parts = [Shops, Chests, Encounters, EncounterRate];
        let next =
            parts.into_iter().find(|part| is_changed(*part) && !self.given_up.contains(part));
        match next {
            None => return false,
            Some(part) if part == EncounterRate || self.redraws == MAX_REDRAWS => {
                self.given_up.push(part)
            }
            Some(_) => self.redraws += 1,
        }
        true
    }

    pub fn note(&self, place: &str) -> Note {
        let parts: Vec<_> = self.given_up.iter().map(ToString::to_string).collect();
        let reason = if parts.is_empty() {
            format!("it did not fit its space until redraw {}", self.redraws)
        } else {
            format!("it did not fit its space, so it keeps its original {}", parts.join(", "))
        };
        Note::new(NoteKind::Refitted, place, reason)
    }
}
