//! Names each new species after its class, within the room that the game has for names.

use std::collections::HashSet;

use super::draft::Draft;
use crate::games::ff1::limits::{NAME_BYTES, NAME_LETTERS};
use crate::games::ff1::survey::{Freedom, Survey};
use crate::model::{Name, World};

/// What is set aside for each name still to come: five letters and a terminator.
const RESERVE: usize = 6;
const LETTERS: usize = NAME_LETTERS as usize;

/// The bytes that a name takes when it shares none with another.
fn name_cost(name: &str) -> usize {
    (name.len() + 1).min(LETTERS)
}

fn room_beside(names: &HashSet<Name>) -> usize {
    usize::from(NAME_BYTES).saturating_sub(names.iter().map(|name| name_cost(name)).sum())
}

/// Puts a mark after each elite's name, where there is room.
pub fn mark_elites(world: &mut World) {
    let names: Vec<Name> = world.enemies.values().map(|enemy| enemy.name.clone()).collect();
    let mut room = room_beside(&names.iter().cloned().collect());
    for (_, enemy) in world.enemies.iter_mut().filter(|(_, enemy)| enemy.elite) {
        let marked = format!("{}!", enemy.name);
        let is_shared = names.iter().filter(|&name| *name == enemy.name).count() > 1;
        let freed = if is_shared { 0 } else { name_cost(&enemy.name) };
        let left = (room + freed).checked_sub(name_cost(&marked));
        if let Some(left) = left.filter(|_| marked.len() <= LETTERS) {
            (room, enemy.name) = (left, marked.into());
        }
    }
}

pub(super) fn give(drafts: &mut [Draft<'_>], base: &World, survey: &Survey) {
    let kept = survey.slots.iter().filter(|(_, slot)| slot.freedom < Freedom::LookAndName);
    let mut taken: HashSet<Name> = kept.map(|(id, _)| base.enemies[id].name.clone()).collect();
    let mut room = room_beside(&taken);
    let mut unnamed: Vec<_> =
        drafts.iter_mut().filter(|draft| draft.freedom >= Freedom::LookAndName).collect();
    // Variants have the longest names, so they choose while there is most room.
    unnamed.sort_by_key(|draft| draft.variant.is_none());
    let mut name = String::new();
    for (left, draft) in (0..unnamed.len()).rev().zip(unnamed) {
        let allowance = room.saturating_sub(left * RESERVE).max(RESERVE);
        let longest = if allowance >= LETTERS { LETTERS } else { allowance - 1 };
        let prefix = draft.variant.map_or("", |variant| &variant.prefix);
        let stems = &survey.class(draft.look).names;
        let (early, late) = stems.split_at(draft.stream.below(stems.len() as u32) as usize);
        let mut stems = late.iter().chain(early).map(String::as_str);
        let first = stems.clone().next().unwrap_or_default();
        let found = stems.any(|stem| {
            name.clear();
            name.extend([prefix, stem]);
            name.len() <= longest && !taken.contains(name.as_str())
        });
        if !found {
            name = numbered(&[prefix, first].concat(), longest, &taken);
        }
        room = room.saturating_sub(name_cost(&name));
        draft.enemy.name = name.as_str().into();
        taken.insert(draft.enemy.name.clone());
    }
}

/// For a class that has run out of names. One of the numbers is free, as there are more of them
/// than names.
fn numbered(stem: &str, longest: usize, taken: &HashSet<Name>) -> String {
    let names = (2..taken.len() + 3).map(|number| {
        let number = number.to_string();
        format!("{stem:.0$}{number}", longest - number.len())
    });
    names.into_iter().find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}
