//! Gives each Region its own enemies, and builds battles of a wanted danger from them.

use anyhow::{Result, ensure};

use crate::games::ff1::contracts::campaign::{Foes, Piece, TOP_LEVEL};
use crate::games::ff1::contracts::shape::Shape;
use crate::games::ff1::danger::{Fighter, Roster};
use crate::games::ff1::limits;
use crate::games::ff1::survey::Habitat;
use crate::model::{Group, Scale, World};
use crate::random::Stream;

/// Two names with their counts fill a line of the Market.
pub const MOST_SPECIES: usize = 2;
/// An enemy belongs at the level where this many of it make a middling route.
const USUAL_PACK: u8 = 3;
const USUAL_DANGER: u64 = 250;
/// Battles weighed for each Market.
const TRIES: usize = 14;

pub struct Wilds<'a> {
    world: &'a World,
    roster: Roster<'a>,
    regions: Vec<Vec<Fighter>>,
}

/// How far apart two amounts are, as a ratio in thousandths.
fn misfit(found: u64, wanted: u64) -> u64 {
    found.max(wanted) * 1000 / found.min(wanted).max(1)
}

/// Those that pass `test`, unless none does.
fn those_or_all<'f>(
    fighters: impl Iterator<Item = &'f Fighter> + Clone,
    test: impl FnMut(&&Fighter) -> bool,
) -> Vec<Fighter> {
    let passing: Vec<_> = fighters.clone().filter(test).copied().collect();
    if passing.is_empty() { fighters.copied().collect() } else { passing }
}

impl<'a> Wilds<'a> {
    /// Each enemy goes to the Region whose levels it suits; a Region that would be left short
    /// takes its neighbours' nearest.
    pub fn new(world: &'a World, roster: Roster<'a>, shape: &Shape) -> Result<Self> {
        let mut wilds = Self { world, roster, regions: Vec::new() };
        let level_of = |fighter: &Fighter| {
            let pack = [Group::exactly(fighter.id, USUAL_PACK)];
            (1..TOP_LEVEL)
                .find(|&level| wilds.danger(&pack, level) <= USUAL_DANGER)
                .unwrap_or(TOP_LEVEL)
        };
        let mut ranked: Vec<_> =
            wilds.roster.fighters.iter().map(|it| (level_of(it), *it)).collect();
        ranked.sort_by_key(|(level, fighter)| (*level, fighter.exp, fighter.id));
        let regions = shape.regions.len();
        ensure!(ranked.len() >= regions, "this game has too few enemies for {regions} Regions");
        let least = (ranked.len() / regions / 2).max(1);
        let mut rest = &ranked[..];
        for region in 1..=regions {
            let top =
                usize::from(shape.first_level) + usize::from(shape.levels_per_region) * region;
            // The last Region also takes those that are a fair fight only alone.
            let top = if region == regions {
                top + usize::from(shape.levels_per_region) * 2
            } else {
                top
            };
            let suited = rest.partition_point(|(level, _)| usize::from(*level) <= top);
            let (own, later) =
                rest.split_at(suited.clamp(least, rest.len() - least * (regions - region)));
            let survey = wilds.roster.survey;
            let is_at_home = |fighter: &&Fighter| {
                shape.regions[region - 1].water
                    || survey.class(fighter.look).habitat != Habitat::Water
            };
            let own = those_or_all(own.iter().map(|(_, fighter)| fighter), is_at_home);
            wilds.regions.push(own);
            rest = later;
        }
        Ok(wilds)
    }

    /// The thousandths of its HP that a party of `level` should lose.
    fn danger(&self, groups: &[Group], level: u8) -> u64 {
        self.roster.share_lost(groups, level.into())
    }

    pub fn rounds(&self, groups: &[Group], level: u8) -> u32 {
        self.roster.rounds(groups, level.into())
    }

    pub fn foes(&self, groups: &[Group]) -> Vec<Foes> {
        let foes = |group: &Group| Foes {
            enemy: Piece(group.enemy.0, self.world.enemies[group.enemy].name.clone()),
            count: group.max,
        };
        groups.iter().map(foes).collect()
    }

    /// Fixes each group at its most, as far as the seats go.
    pub fn fit_seats(&self, groups: &mut Vec<Group>) {
        let mut seats = limits::seats_for(self.world, groups.iter());
        for group in groups.iter_mut() {
            let free = &mut seats[limits::size(self.world, group)];
            group.max = group.max.min(*free);
            group.min = group.max;
            *free -= group.max;
        }
        groups.retain(|group| group.max > 0);
    }

    /// A battle for each risk, least dangerous first, with different leaders where it can.
    pub fn lineups(
        &self,
        region: usize,
        level: u8,
        shape: &Shape,
        intensity: Scale,
        stream: &mut Stream,
    ) -> Vec<Vec<Group>> {
        // One cast of some spells ends a weaker party, whatever the averages say.
        let is_fair = |fighter: &&Fighter| fighter.needs.least_level <= level.into();
        let fighters = those_or_all(self.regions[region].iter(), is_fair);
        let mut casts = self.casts(&fighters, stream);
        let mut lineups = Vec::new();
        for risk in &shape.risks {
            let wanted = u64::from((risk.danger * shape.regions[region].danger * intensity).0);
            let weighed = casts.iter().enumerate().flat_map(|(at, &(leader, escort))| {
                self.counts(leader, escort).map(move |groups| (at, groups))
            });
            let best = weighed.min_by_key(|(at, groups)| {
                // Earlier casts are preferred, or the same few would always win.
                misfit(self.danger(groups, level), wanted) + 25 * *at as u64
            });
            if let Some((at, groups)) = best {
                lineups.push(groups.into_iter().filter(|group| group.max > 0).collect::<Vec<_>>());
                if casts.len() > 1 {
                    casts.remove(at);
                }
            }
        }
        lineups.sort_by_key(|groups| self.danger(groups, level));
        lineups
    }

    /// Leaders, most with an escort from their own page of pictures.
    fn casts<'f>(
        &self,
        fighters: &'f [Fighter],
        stream: &mut Stream,
    ) -> Vec<(&'f Fighter, Option<&'f Fighter>)> {
        let mut leaders: Vec<_> = fighters.iter().collect();
        stream.shuffle(&mut leaders);
        leaders.truncate(TRIES);
        let cast = |leader: &'f Fighter| {
            let can_escort =
                |other: &&Fighter| other.id != leader.id && other.look.page() == leader.look.page();
            let escorts: Vec<_> = fighters.iter().filter(can_escort).collect();
            (leader, stream.pick(&escorts).copied().filter(|_| stream.chance(700)))
        };
        leaders.into_iter().map(cast).collect()
    }

    /// Every way to seat a cast: the leader in any number, with one to three escorts.
    fn counts(
        &self,
        leader: &Fighter,
        escort: Option<&Fighter>,
    ) -> impl Iterator<Item = [Group; MOST_SPECIES]> {
        let size = |fighter: &Fighter| usize::from(fighter.look.is_large());
        let is_mixed = escort.is_some_and(|escort| size(escort) != size(leader));
        let seats = limits::seats(is_mixed);
        let escorts = escort.map_or(0..=0, |escort| 1..=seats[size(escort)].min(3));
        escorts.flat_map(move |escorts| {
            let room = seats[size(leader)] - if is_mixed { 0 } else { escorts };
            let escorts = Group::exactly(escort.unwrap_or(leader).id, escorts);
            (1..=room).map(move |count| [Group::exactly(leader.id, count), escorts])
        })
    }
}
