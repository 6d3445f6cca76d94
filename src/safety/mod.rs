//! The checker. It judges a finished world against the image's own, and shares no logic with
//! the passes: a mistake has to be made twice to reach a player.

mod battles;
mod enemies;
mod items;
mod records;
mod shape;
mod special_fights;

use std::fmt;

use crate::model::{EnemyId, EnemyRole, Table, World};
use crate::rules::Settings;

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Breach {
    /// The rule's name, as `docs/safety.md` lists it.
    pub rule: &'static str,
    /// The table of the [`World`] that holds the entry, and the entry's id.
    pub section: &'static str,
    pub id: u16,
    pub message: String,
}

/// The error of a plan that failed the checker.
#[derive(Clone, Debug)]
pub struct Unsafe(pub Vec<Breach>);

impl fmt::Display for Unsafe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 10;
        write!(f, "the plan breaks the safety rules, so nothing was written:")?;
        for Breach { rule, section, id, message } in self.0.iter().take(SHOWN) {
            write!(f, "\n  {section} {id}: {message} ({rule})")?;
        }
        match self.0.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more"),
        }
    }
}

impl std::error::Error for Unsafe {}

/// Checks `world`, planned from `base` under `settings`, against every rule.
pub fn check(base: &World, world: &World, settings: &Settings) -> Result<(), Unsafe> {
    let listed = base.safety.enemies.iter().filter(|(_, it)| it.role != EnemyRole::Guardian);
    let story_enemies =
        listed.filter_map(|(&id, _)| Some((id, &*base.enemies.get(id)?.name))).collect();
    let mut checker = Checker { base, world, settings, story_enemies, breaches: Vec::new() };
    checker.shape();
    // The other rules look ids up, so they need the shape to hold.
    if checker.breaches.is_empty() {
        checker.enemies();
        checker.battles();
        checker.records();
        checker.special_fights();
        checker.items();
    }
    checker.breaches.dedup();
    if checker.breaches.is_empty() { Ok(()) } else { Err(Unsafe(checker.breaches)) }
}

struct Checker<'a> {
    base: &'a World,
    world: &'a World,
    settings: &'a Settings,
    /// The names of the enemies that no random fight may gain or lose.
    story_enemies: Table<EnemyId, &'a str>,
    breaches: Vec<Breach>,
}

/// An entry of the world: its table's name and its id.
type Site = (&'static str, u16);

impl Checker<'_> {
    fn require(
        &mut self,
        holds: bool,
        rule: &'static str,
        site: Site,
        message: fmt::Arguments<'_>,
    ) {
        if !holds {
            self.breach(rule, site, message);
        }
    }

    /// Out of line, so that each of a plan's thousands of tests is only a branch.
    #[cold]
    fn breach(&mut self, rule: &'static str, (section, id): Site, message: fmt::Arguments<'_>) {
        self.breaches.push(Breach { rule, section, id, message: message.to_string() });
    }
}
