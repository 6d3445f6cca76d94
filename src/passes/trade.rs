//! A shuffle in which each thing may go only to some sites.

use crate::random::Key;

/// One round leaves too many things where they were, or one step away.
const ROUNDS: u8 = 3;

/// For each site: what its draws are keyed by, and the indexes of the sites that it may trade with.
pub(crate) struct Trades(Vec<(u16, Vec<usize>)>);

impl Trades {
    pub fn new<S>(
        sites: &[S],
        id: impl Fn(&S) -> u16,
        are_partners: impl Fn(&S, &S) -> bool,
    ) -> Self {
        let partners = |own| (0..sites.len()).filter(|&at| are_partners(own, &sites[at])).collect();
        Self(sites.iter().map(|site| (id(site), partners(site))).collect())
    }

    pub fn are_partners(&self, site: usize, other: usize) -> bool {
        self.0[site].1.contains(&other)
    }

    /// Each site in turn trades what it holds with a partner. A trade is undone unless `is_fair`
    /// takes the result at both sites, so there is no dead end, and nothing is lost or doubled.
    pub fn shuffle<T>(&self, held: &mut [T], key: Key, is_fair: impl Fn(&[T], usize) -> bool) {
        for round in 0..ROUNDS {
            for (index, (id, partners)) in self.0.iter().enumerate() {
                if let Some(&other) = key.at(*id).at(round).stream().pick(partners) {
                    held.swap(index, other);
                    if !(is_fair(held, index) && is_fair(held, other)) {
                        held.swap(index, other);
                    }
                }
            }
        }
    }
}
