//! A shuffle in which each thing may go only to some sites.

use crate::random::Key;

/// One round leaves too many things where they were, or one step away.
const ROUNDS: u8 = 3;

pub(crate) struct Site {
    /// What its draws are keyed by.
    pub id: u64,
    /// The indexes of the sites that it may trade with.
    pub partners: Vec<usize>,
}

/// Each site in turn trades what it holds with a partner. A trade is undone unless `is_fair` takes
/// the result at both sites, so there is no dead end, and nothing is lost or doubled.
pub(crate) fn trade<T>(
    sites: &[Site],
    held: &mut [T],
    key: Key,
    is_fair: impl Fn(&[T], usize) -> bool,
) {
    for round in 0..ROUNDS {
        for (index, site) in sites.iter().enumerate() {
            if let Some(&other) = key.at(site.id).at(round).stream().pick(&site.partners) {
                held.swap(index, other);
                if !(is_fair(held, index) && is_fair(held, other)) {
                    held.swap(index, other);
                }
            }
        }
    }
}
