//! Chooses how many of each species stand in one battle.

use super::goals::{Goal, misfit};
use crate::games::ff1::danger::{Fighter, Needs, Roster};
use crate::model::{EnemyId, Group};
use crate::passes::search::{DOUBLE, log};
use crate::random::Stream;

pub const SLOTS: usize = 4;
/// By the size of the cast: how many sets of escorts are weighed, the empty one first.
const TRIES: [u32; SLOTS + 1] = [0, 1, 3, 4, 4];
/// What a second, third and fourth species are worth against a miss in strength.
const COMPANY: [i32; SLOTS + 1] = [0, 0, DOUBLE, DOUBLE * 9 / 8, DOUBLE * 10 / 8];

/// The species in a record's slots.
pub type Cast = [Option<Fighter>; SLOTS];

/// One generated side.
#[derive(Clone, Copy)]
pub struct Lineup {
    /// Those past `len` are empty.
    groups: [Group; SLOTS],
    len: usize,
    pub lead: EnemyId,
    pub needs: Needs,
}

impl Lineup {
    pub fn groups(&self) -> &[Group] {
        &self.groups[..self.len]
    }

    /// With the empty ones, which add nothing to a sum and spare it a branch on their number.
    pub fn all_slots(&self) -> &[Group; SLOTS] {
        &self.groups
    }

    /// Its species as one number, whatever their order.
    pub fn company(&self) -> u64 {
        let mut ids = self.groups.map(|it| if it.max == 0 { u16::MAX } else { it.enemy.0 });
        ids.sort_unstable();
        ids.into_iter().fold(0, |packed, id| packed << 16 | u64::from(id))
    }

    /// Whether a player would take the two for one battle.
    pub fn is_much_like(&self, other: &Self) -> bool {
        self.len == other.len
            && self.groups().iter().zip(other.groups()).all(|(mine, theirs)| {
                mine.enemy == theirs.enemy
                    && (mine.min + mine.max).abs_diff(theirs.min + theirs.max) <= 1
            })
    }

    /// `seated` has a group for each slot of `cast`, empty or not.
    fn new(cast: &Cast, lead: EnemyId, seated: [Group; SLOTS]) -> Self {
        let nobody = Group { enemy: lead, min: 0, max: 0 };
        let mut lineup = Self { groups: [nobody; SLOTS], len: 0, lead, needs: Needs::NONE };
        for (fighter, group) in cast.iter().zip(seated) {
            if let Some(fighter) = fighter.filter(|_| group.max > 0) {
                lineup.groups[lineup.len] = group;
                lineup.len += 1;
                lineup.needs = lineup.needs.with(fighter.needs);
            }
        }
        lineup
    }
}

/// A range whose mean is `halves / 2` as far as `room` allows, from 1 up.
fn range(halves: u64, room: u8) -> (u8, u8) {
    let halves = halves.clamp(2, 2 * u64::from(room)) as u8;
    let widest = (halves / 2).min(halves - 2).min(2 * room - halves).min(3);
    let spread = if (widest + halves).is_multiple_of(2) {
        widest
    } else {
        widest.saturating_sub(1).max(halves % 2)
    };
    ((halves - spread) / 2, (halves + spread) / 2)
}

/// The battle nearest to `goal` that `cast[lead]` can lead, and its [`misfit`]. Every group has at
/// least one member, and the fullest roll fits `seats`.
pub fn compose(
    roster: &Roster<'_>,
    cast: &Cast,
    lead: usize,
    seats: [u8; 2],
    goal: &Goal,
    stream: &mut Stream,
) -> Option<(i32, Lineup)> {
    let leader = cast[lead]?;
    let size = |fighter: &Fighter| usize::from(fighter.look.is_large());
    let (wanted_exp, wanted_danger) = (log(goal.exp), log(goal.danger));
    // An empty group adds nothing to a sum, and four of them need no branch to add up.
    let nobody = cast.map(|it| Group { enemy: it.unwrap_or(leader).id, min: 0, max: 0 });
    let mut best: Option<(i32, [Group; SLOTS])> = None;
    for attempt in 0..TRIES[cast.iter().flatten().count()] {
        let (mut room, mut seated, mut exp_left) = (seats, nobody, goal.exp);
        room[size(&leader)] -= 1;
        let escorts = cast.iter().enumerate().filter(|&(slot, _)| slot != lead && attempt > 0);
        for (slot, escort) in escorts.filter_map(|(slot, escort)| Some((slot, (*escort)?))) {
            let (room, exp) = (&mut room[size(&escort)], u64::from(escort.exp.max(1)));
            let is_welcome = goal.cost(escort.needs).is_some();
            if *room == 0 || !is_welcome || (attempt > 1 && stream.below(4) == 0) {
                continue;
            }
            let most = (exp_left * 2 / 3 / exp).clamp(2, u64::from(*room) + 1);
            let (min, max) = range(stream.between(2, most as u32).into(), *room);
            seated[slot] = Group { enemy: escort.id, min, max };
            *room -= max;
            exp_left = exp_left.saturating_sub(u64::from(min + max) * exp);
        }
        let exp = u64::from(leader.exp.max(1));
        let mut halves = (exp_left + exp / 2) / exp;
        // The count that pays the right EXP, then one nearer to the right danger.
        for _ in 0..2 {
            let (min, max) = range(halves, room[size(&leader)] + 1);
            seated[lead] = Group { enemy: leader.id, min, max };
            let species = seated.iter().filter(|group| group.max > 0).count();
            let danger_over = log(roster.danger(&seated, goal.zone)) - wanted_danger;
            let exp_over = log(roster.exp(&seated)) - wanted_exp;
            let cost = misfit(exp_over, danger_over) - COMPANY[species];
            if best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, seated));
            }
            if danger_over.abs() < DOUBLE / 2 {
                break;
            }
            halves = u64::from(min + max);
            halves = if danger_over > 0 { halves * 3 / 4 } else { halves * 5 / 4 + 1 };
        }
    }
    let (cost, seated) = best?;
    let lineup = Lineup::new(cast, leader.id, seated);
    Some((cost + COMPANY[lineup.len], lineup))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_has_the_asked_mean_and_fits_its_room() {
        for room in 1..=9 {
            for halves in 0..30 {
                let (min, max) = range(halves, room);
                assert!(1 <= min && min <= max && max <= room, "{halves} in {room}");
                assert_eq!(u64::from(min + max), halves.clamp(2, 2 * u64::from(room)));
            }
        }
    }
}
