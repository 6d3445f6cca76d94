//! What a checker rule is, and what it is given.

use std::fmt::Arguments;

use crate::model::{EnemyId, Id, Logic, Table, World};
use crate::rules::{LOGIC_VERSION, Settings};

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, derive_more::Display)]
#[display("{section} {id}: {message} ({rule})")]
pub struct Breach {
    /// The rule's name, as `docs/safety.md` lists it.
    pub rule: &'static str,
    /// The table of the [`World`] that holds the entry, and the entry's id.
    pub section: &'static str,
    pub id: u16,
    pub message: String,
}

/// Where a plan comes from, which decides the rules that bind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The logic version that drew it.
    pub logic: u16,
    /// Whether someone changed its spoiler.
    pub edited: bool,
}

impl Origin {
    /// A plan that this release has just drawn.
    pub const NEW: Self = Self { logic: LOGIC_VERSION, edited: false };
}

/// Rules that one logic version introduced. A later rule gets a check of its own, so that it does
/// not refuse the games that players already hold.
pub struct Check {
    since: u16,
    binds_every_edit: bool,
    pub(super) run: fn(&mut Checker),
}

impl Check {
    pub const fn since(logic: u16, run: fn(&mut Checker)) -> Self {
        Self { since: logic, binds_every_edit: false, run }
    }

    /// For a rule without which a game cannot be finished. It also binds an older plan once that
    /// is edited, as the edit makes a new game.
    #[must_use]
    pub const fn and_every_edit(self) -> Self {
        Self { binds_every_edit: true, ..self }
    }

    pub(super) fn binds(&self, origin: Origin) -> bool {
        self.since <= origin.logic.max(1) || (origin.edited && self.binds_every_edit)
    }
}

pub struct Checker<'a> {
    pub base: &'a World,
    pub world: &'a World,
    /// In a run that changes the route.
    pub(super) logic: Option<&'a Logic>,
    pub settings: &'a Settings,
    /// The names of the enemies that no random fight may gain or lose.
    pub(super) story_enemies: Table<EnemyId, &'a str>,
    pub(super) breaches: Vec<Breach>,
}

impl Checker<'_> {
    /// Reports the entry `id` as breaking `rule`, unless it `holds`.
    pub fn require<K: Id>(&mut self, holds: bool, rule: &'static str, id: K, message: Arguments) {
        if !holds {
            self.breach(rule, K::TABLE, id.into(), message);
        }
    }

    /// Out of line, so that each of a plan's thousands of tests is only a branch.
    #[cold]
    pub fn breach(&mut self, rule: &'static str, section: &'static str, id: u16, why: Arguments) {
        self.breaches.push(Breach { rule, section, id, message: why.to_string() });
    }
}
