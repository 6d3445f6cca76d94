//! Final Fantasy's own checker rules. Like the general ones, they share no logic with the passes.

pub mod floors;
mod records;
mod spells;

use crate::safety::Check;

pub const CHECKS: &[Check] = &[
    Check::since(1, records::single_enemies),
    Check::since(1, records::names),
    Check::since(1, records::scripts),
    Check::since(1, records::records),
    Check::since(2, spells::spells).and_every_edit(),
];
