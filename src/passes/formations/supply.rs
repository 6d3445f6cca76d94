//! Counts, for each area, the battles so far that it could use.

use super::DOUBLE;
use super::goals::{AreaGoal, Needs};

/// A battle supplies the areas whose EXP is within this of its own.
const REACH: u32 = DOUBLE as u32 * 5 / 8;

/// A column for each thing that is asked of an area, so that a battle is put to all of them with
/// no branch.
pub struct Demand {
    log_exp: Vec<i32>,
    /// By [`Needs::kind`]: the least level that the area does not take. It is 0 if the ground
    /// costs anything.
    too_high: [Vec<u32>; Needs::KINDS],
}

impl Demand {
    pub fn new(areas: &[AreaGoal]) -> Self {
        let too_high = |kind, AreaGoal { goal, .. }: &AreaGoal| {
            let is_home = goal.cost(Needs { kind, least_level: 0 }) == Some(0);
            if is_home { goal.level + 1 } else { 0 }
        };
        Self {
            log_exp: areas.iter().map(|area| area.log_exp).collect(),
            too_high: std::array::from_fn(|kind| {
                areas.iter().map(|area| too_high(kind as u8, area)).collect()
            }),
        }
    }

    /// Adds a battle to `supply`, which has a count for each area.
    pub fn count(&self, log_exp: i32, needs: Needs, supply: &mut [u32]) {
        let areas = self.log_exp.iter().zip(&self.too_high[usize::from(needs.kind)]);
        for ((wanted, &too_high), count) in areas.zip(supply) {
            *count +=
                u32::from((wanted.abs_diff(log_exp) <= REACH) & (needs.least_level < too_high));
        }
    }
}
