//! Builds the records. Each has a lead for its A side and one for its B side, from one page of
//! pictures; the two escort each other, so two palettes always suffice.

use super::compose::{Cast, Lineup, compose};
use super::goals::{AreaGoal, Goal, Goals, Ground, misfit};
use crate::games::ff1::danger::{Fighter, Roster};
use crate::games::ff1::limits;
use crate::games::ff1::survey::Side;
use crate::model::{EnemyId, FormationId, Group, Look, World};
use crate::passes::search::{DOUBLE, Noise, around, cheapest, log};
use crate::random::{Key, Stream};

/// Free records held back from debuts, for the areas that are left short of battles.
const HELD_BACK: usize = 20;
/// How many leads may be tried for a trap, which has no other battles to average with.
const TRAP_TRIES: u32 = 10;
const TRAP_TOLERANCE: i32 = DOUBLE / 2;
/// How many leads or areas, on each side of the wanted EXP, are weighed for one choice.
const REACH: usize = 6;
/// Above any sum of other costs.
const LAST_RESORT: i32 = 1000 * DOUBLE;

pub struct Battle {
    pub id: FormationId,
    pub lineup: Lineup,
}

struct Builder<'a> {
    roster: &'a Roster<'a>,
    goals: &'a Goals,
    /// The roster's fighters, poorest first, and by page of pictures.
    ranked: Vec<Fighter>,
    pages: Vec<Vec<Fighter>>,
    /// By enemy id: how many battles hold it.
    uses: Vec<i32>,
    /// How many fighters no battle holds yet.
    unplaced: usize,
    /// For each of [`Goals::areas`]: how many battles suit it.
    supply: Vec<u32>,
    battles: Vec<Battle>,
}

/// A record that has its A side and lacks its B side.
struct Record {
    cast: Cast,
    seats: [u8; 2],
    goal: Goal,
    miss: i32,
    a_side: Lineup,
}

/// Rewrites every open record, and returns the battles that areas may roll.
pub fn build(world: &mut World, roster: &Roster<'_>, goals: &Goals, key: Key) -> Vec<Battle> {
    let (uses, supply) = (vec![0; world.enemies.span()], vec![0; goals.areas.len()]);
    let mut pages = vec![Vec::new(); usize::from(limits::PICTURES).div_ceil(4)];
    for fighter in &roster.fighters {
        pages[usize::from(fighter.look.page())].push(*fighter);
    }
    let mut ranked = roster.fighters.clone();
    ranked.sort_unstable_by_key(|fighter| (fighter.exp, fighter.id));
    let battles = Vec::with_capacity(2 * roster.survey.open_records.len());
    let unplaced = roster.fighters.len();
    let mut builder = Builder { roster, goals, ranked, pages, uses, unplaced, supply, battles };
    let of_kind = |kind| {
        let records = roster.survey.open_records.iter().filter(move |(_, side)| *side == kind);
        records.map(|&(id, _)| (id, key.at(id.0).stream()))
    };
    for (id, mut stream) in of_kind(Side::Special) {
        let resident = world.formations[id].groups[0].enemy;
        let b_side =
            world.enemies[resident].look.and_then(|look| builder.beside(look, &mut stream));
        builder.store(world, limits::b_side(id), b_side);
    }
    for (id, mut stream) in of_kind(Side::Trap) {
        if let Some(record) = builder.trap_record(&goals.traps[id], &mut stream) {
            builder.store_record(world, id, &record, &mut stream);
        }
    }
    let mut left = of_kind(Side::Free).count();
    for (id, mut stream) in of_kind(Side::Free) {
        if let Some((lead, record)) = builder.free_record(left, &mut stream) {
            builder.store_record(world, id, &record, &mut stream);
            let surprise = roster.survey.class(lead.look).ambush.unwrap_or(goals.usual_surprise);
            for side in [id, limits::b_side(id)] {
                world.formations[side].no_escape = false;
                world.formations[side].surprise = surprise;
            }
        }
        left -= 1;
    }
    builder.battles
}

impl Builder<'_> {
    fn uses(&self, id: EnemyId) -> i32 {
        self.uses[usize::from(id.0)]
    }

    fn page_mates(&self, look: Look) -> impl Iterator<Item = &Fighter> {
        self.pages[usize::from(look.page())].iter()
    }

    /// The first record that is near enough to `goal`, or else the nearest.
    fn trap_record(&self, goal: &Goal, stream: &mut Stream) -> Option<Record> {
        let mut best: Option<Record> = None;
        for _ in 0..TRAP_TRIES {
            let record = self.record(self.lead_for(goal, stream)?, goal, false, stream)?;
            if record.miss <= TRAP_TOLERANCE {
                return Some(record);
            }
            best = best.filter(|best| best.miss <= record.miss).or(Some(record));
        }
        best
    }

    /// Enemies in no battle yet come first; then the area that has the fewest battles to draw on.
    fn free_record(&mut self, left: usize, stream: &mut Stream) -> Option<(Fighter, Record)> {
        let unplaced = self.roster.fighters.iter().filter(|fighter| self.uses(fighter.id) == 0);
        let count = self.unplaced;
        let (lead, goal) = match unplaced.take(count).nth(stream.below(count as u32) as usize) {
            Some(&lead) => (lead, self.home(&lead, stream)?),
            None => {
                let noise = Noise::new(stream);
                let areas = 0..self.supply.len();
                let index = cheapest(areas, |it| {
                    self.supply[it] as i32 * DOUBLE + noise.of(it as u16, DOUBLE)
                })?;
                // Counted even if the record misses, or an area past reach would take them all.
                self.supply[index] += 1;
                let goal = varied(self.goals.areas[index].goal, stream);
                (self.lead_for(&goal, stream)?, goal)
            }
        };
        // Two unplaced enemies of one page always fit one record, so pairing them from here on
        // places them all.
        let must_pair = left <= (count + self.pages.len()) / 2 + HELD_BACK;
        Some((lead, self.record(lead, &goal, must_pair, stream)?))
    }

    /// The goal of an area whose EXP a fair pack of `fighter` would pay.
    fn home(&self, fighter: &Fighter, stream: &mut Stream) -> Option<Goal> {
        let halves =
            if fighter.look.is_large() { stream.between(3, 7) } else { stream.between(5, 13) };
        let worth = log(u64::from(fighter.exp) * u64::from(halves));
        let areas = &self.goals.areas;
        let middle = areas.partition_point(|area| area.log_exp < worth);
        let ground = |area: &AreaGoal| area.goal.cost(fighter.needs);
        let near = around(areas, middle, REACH, |area| ground(area).is_some());
        let best = cheapest(near, |(index, area)| {
            (area.log_exp - worth).abs() + ground(area).unwrap_or(0) + self.supply[index] as i32
        });
        let area = best.map(|(_, area)| area).or(areas.get(middle)).or(areas.last())?;
        Some(varied(area.goal, stream))
    }

    /// A seldom used enemy of which a fair pack comes near `goal`.
    fn lead_for(&self, goal: &Goal, stream: &mut Stream) -> Option<Fighter> {
        let noise = Noise::new(stream);
        let (wanted_exp, wanted_danger) = (log(goal.exp), log(goal.danger));
        let share = goal.exp / u64::from(stream.between(3, 10));
        let middle = self.ranked.partition_point(|fighter| u64::from(fighter.exp) < share);
        let ground = |fighter: &Fighter| goal.cost(fighter.needs);
        let near = around(&self.ranked, middle, REACH, |fighter| ground(fighter).is_some());
        let best = cheapest(near.map(|(_, fighter)| fighter), |fighter| {
            let most = if fighter.look.is_large() { 7 } else { 14 };
            let halves = (goal.exp / u64::from(fighter.exp.max(1))).clamp(2, most) as u8;
            let pack = [Group { enemy: fighter.id, min: halves / 2, max: halves.div_ceil(2) }];
            let danger_over = log(self.roster.danger(&pack, goal.zone)) - wanted_danger;
            misfit(log(self.roster.exp(&pack)) - wanted_exp, danger_over)
                + ground(fighter).unwrap_or(0)
                + self.uses(fighter.id) * DOUBLE / 6
                + noise.of(fighter.id.0, DOUBLE)
        });
        best.or(self.ranked.get(middle)).or(self.ranked.last()).copied()
    }

    fn record(
        &self,
        lead: Fighter,
        goal: &Goal,
        must_pair: bool,
        stream: &mut Stream,
    ) -> Option<Record> {
        let noise = Noise::new(stream);
        let company_cost = |mate: &Fighter| {
            let suits = goal.cost(mate.needs);
            (mate.log_exp - lead.log_exp).abs() / 2
                + suits.unwrap_or(2 * DOUBLE)
                + self.uses(mate.id).min(6) * DOUBLE / 6
                + noise.of(mate.id.0, DOUBLE)
        };
        let mates = || self.page_mates(lead.look).filter(|mate| mate.id != lead.id);
        let differs_in_size = |mate: &Fighter| mate.look.is_large() != lead.look.is_large();
        let partner_cost = |mate: &Fighter| {
            company_cost(mate)
                + i32::from(differs_in_size(mate)) * DOUBLE / 3
                + i32::from(must_pair & (self.uses(mate.id) > 0)) * LAST_RESORT
        };
        let partner = *cheapest(mates(), partner_cost).unwrap_or(&lead);
        let is_mixed = differs_in_size(&partner);
        let mut cast: Cast = [Some(lead), Some(partner).filter(|it| it.id != lead.id), None, None];
        for slot in 2..cast.len() {
            let fits = |mate: &&Fighter| {
                let palettes = [lead.look.palette, partner.look.palette];
                // In a battle of both sizes the game paints slot 2 with slot 1's palette.
                let has_palette = match slot {
                    2 if is_mixed => mate.look.palette == palettes[1],
                    2 => palettes.contains(&mate.look.palette),
                    _ => palettes.contains(&mate.look.palette) || palettes[0] == palettes[1],
                };
                has_palette
                    && (is_mixed || !differs_in_size(mate))
                    && !cast.iter().flatten().any(|member| member.id == mate.id)
            };
            cast[slot] = cheapest(mates().filter(fits), company_cost).copied();
        }
        let seats = limits::seats(is_mixed);
        let (miss, a_side) = compose(self.roster, &cast, 0, seats, goal, stream)?;
        Some(Record { cast, seats, goal: *goal, miss, a_side })
    }

    /// The partner's battle, or the lead's second if its page holds no one else.
    fn b_side(&self, record: &Record, stream: &mut Stream) -> Option<Lineup> {
        let [lead, partner, ..] = record.cast;
        let (slot, leader) = (usize::from(partner.is_some()), partner.or(lead)?);
        // Few enemies swim, so both sides of a water record go to the water when they can.
        let goal = match record.goal.ground {
            Ground::Water if record.goal.cost(leader.needs).is_some() => {
                varied(record.goal, stream)
            }
            _ => self.home(&leader, stream).unwrap_or(record.goal),
        };
        let mut side =
            |cast| Some(compose(self.roster, &cast, slot, record.seats, &goal, stream)?.1);
        let together = side([lead, partner, None, None])?;
        if partner.is_some() && together.is_much_like(&record.a_side) {
            return side([None, partner, None, None]);
        }
        Some(together)
    }

    /// An ordinary battle for the B side of a special fight whose enemy looks like `resident`.
    fn beside(&self, resident: Look, stream: &mut Stream) -> Option<Lineup> {
        let noise = Noise::new(stream);
        let mates =
            || self.page_mates(resident).filter(|it| it.look.is_large() == resident.is_large());
        let cost = |mate: &&Fighter| self.uses(mate.id) * DOUBLE + noise.of(mate.id.0, DOUBLE);
        let lead = *mates().min_by_key(cost)?;
        let palettes = [resident.palette, lead.look.palette];
        let escorts = mates().filter(|it| it.id != lead.id && palettes.contains(&it.look.palette));
        let cast = [Some(lead), escorts.min_by_key(cost).copied(), None, None];
        let seats = limits::seats(false);
        let goal = self.home(&lead, stream)?;
        compose(self.roster, &cast, 0, seats, &goal, stream).map(|(_, lineup)| lineup)
    }

    fn store_record(
        &mut self,
        world: &mut World,
        id: FormationId,
        record: &Record,
        stream: &mut Stream,
    ) {
        self.store(world, id, Some(record.a_side));
        let b_side = self.b_side(record, stream);
        self.store(world, limits::b_side(id), b_side);
    }

    fn store(&mut self, world: &mut World, id: FormationId, lineup: Option<Lineup>) {
        let groups = &mut world.formations[id].groups;
        groups.clear();
        let Some(lineup) = lineup else { return };
        groups.extend_from_slice(lineup.groups());
        for group in lineup.groups() {
            let uses = &mut self.uses[usize::from(group.enemy.0)];
            self.unplaced -= usize::from(*uses == 0);
            *uses += 1;
        }
        let exp = log(self.roster.exp(lineup.all_slots()));
        self.goals.demand.count(exp, lineup.needs, &mut self.supply);
        self.battles.push(Battle { id, lineup });
    }
}

/// A goal a little above or below, so that an area has lighter and heavier battles.
fn varied(goal: Goal, stream: &mut Stream) -> Goal {
    let percent = u64::from(stream.between(75, 125));
    Goal { exp: goal.exp * percent / 100, danger: goal.danger * percent / 100, ..goal }
}
