//! The checker. It judges a finished world against the image's own, and shares no logic with
//! the passes: a mistake has to be made twice to reach a player.

mod battles;
mod checker;
mod enemies;
mod income;
mod items;
mod route;
mod shape;
mod special_fights;

use crate::model::{EnemyRole, Logic, World};
use crate::rules::Settings;
use crate::text;
pub use checker::{Breach, Origin};
pub(crate) use checker::{Check, Checker};
pub use route::{Flaw, Proof, route, solve};

const GENERAL: &[Check] = &[
    Check::since(1, |checker| checker.enemies()),
    Check::since(1, |checker| checker.battles()),
    Check::since(1, |checker| checker.special_fights()),
    Check::since(1, |checker| checker.items()),
    Check::since(2, |checker| checker.ways_of_escape()),
    Check::since(2, |checker| checker.route()).and_every_edit(),
    Check::since(2, income::required_purchases).and_every_edit(),
];

/// The error of a plan that failed the checker.
#[derive(Clone, Debug, derive_more::Display, derive_more::Error)]
#[display("the plan breaks the safety rules, so nothing was written:{}", text::listed(_0))]
pub struct Unsafe(#[error(ignore)] pub Vec<Breach>);

/// Checks `world`, planned from `base` under `settings`, against the general rules and a game's `own`.
pub(crate) fn check(
    base: &World,
    world: &World,
    logic: Option<&Logic>,
    settings: &Settings,
    origin: Origin,
    own: &[Check],
) -> Result<(), Unsafe> {
    let listed = base.safety.enemies.iter().filter(|(_, it)| it.role != EnemyRole::Guardian);
    let story_enemies =
        listed.filter_map(|(&id, _)| Some((id, &*base.enemies.get(id)?.name))).collect();
    let mut checker = Checker { base, world, logic, settings, story_enemies, breaches: Vec::new() };
    checker.shape();
    // The other rules look ids up, so they need the shape to hold.
    if checker.breaches.is_empty() {
        for check in GENERAL.iter().chain(own).filter(|check| check.binds(origin)) {
            (check.run)(&mut checker);
        }
    }
    checker.breaches.dedup();
    if checker.breaches.is_empty() { Ok(()) } else { Err(Unsafe(checker.breaches)) }
}
