//! Which modifiers a run has on, and at what value.

use crate::model::Scale;

/// One modifier's state. A toggle's value is 1 or 0.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct ModifierSlot {
    pub id: String,
    /// The CRC-32 of the id.
    pub key: u32,
    pub value: Scale,
    /// A toggle that is on, or a scalar that is off its default.
    pub active: bool,
}

impl ModifierSlot {
    pub fn new(id: &str, value: Scale, active: bool) -> Self {
        Self { id: id.to_owned(), key: Self::key_of(id), value, active }
    }

    pub fn key_of(id: &str) -> u32 {
        crc_fast::crc32_iso_hdlc(id.as_bytes())
    }
}

/// A slot for every modifier that the run's game has, in id order.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct ModifierState(pub(crate) Vec<ModifierSlot>);

impl ModifierState {
    /// Whether a toggle is on, or a scalar is off its default.
    pub fn active(&self, name: &str) -> bool {
        self.slot(name).is_some_and(|slot| slot.active)
    }

    /// A scalar's value; 1 or 0 for a toggle; `None` for a name that the run does not know.
    pub fn value(&self, name: &str) -> Option<Scale> {
        self.slot(name).map(|slot| slot.value)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|slot| slot.id.as_str())
    }

    pub fn slots(&self) -> &[ModifierSlot] {
        &self.0
    }

    fn slot(&self, name: &str) -> Option<&ModifierSlot> {
        let key = ModifierSlot::key_of(&crate::text::fold(name));
        self.0.iter().find(|slot| slot.key == key)
    }
}
