//! Says what the safety lists kept from the randomizer.

use indexmap::{IndexMap, IndexSet};

use crate::model::{Item, ItemKind, ItemRole, World};
use crate::plan::{Note, NoteKind};
use crate::rules::{Part, Settings, Shuffle};

/// One note for each reason, naming all that it protects.
pub(crate) fn protected(base: &World, settings: &Settings) -> Vec<Note> {
    let mut by_reason: IndexMap<&str, IndexSet<&str>> = IndexMap::new();
    let mut add = |reason, name| by_reason.entry(reason).or_default().insert(name);
    if settings.randomizes() {
        for (&id, protection) in &base.safety.enemies {
            if let Some(enemy) = base.enemies.get(id) {
                add(&protection.reason, &enemy.name);
            }
        }
        for (&id, protection) in &base.safety.items {
            let is_free = |item: &Item| {
                matches!(protection.role, ItemRole::Worth(_))
                    || item.kind == ItemKind::Key && settings.shuffles(Shuffle::KeyItems)
            };
            if let Some(item) = base.items.get(id).filter(|item| !is_free(item)) {
                add(&protection.reason, &item.name);
            }
        }
    }
    if settings.parts.contains(&Part::Chests) {
        for chest in base.chests.values() {
            let item = &base.items[chest.item];
            if let Some(reason) = chest.fixed {
                add(reason, &chest.name);
            } else if item.price == 0 && base.safety.item(chest.item).is_none() {
                add("no shop buys it, so it may be a quest item", &item.name);
            }
        }
    }
    let notes = by_reason.into_iter().map(|(reason, names)| {
        Note::new(NoteKind::Protected, Vec::from_iter(names).join(", "), reason)
    });
    notes.collect()
}
