//! Rates each enemy against the party of each zone, and adds the ratings up to a battle's.

use super::menace::Menace;
use super::needs::Needs;
use crate::games::ff1::limits;
use crate::games::ff1::survey::{Danger, Effect, Habitat, Survey};
use crate::model::{Attacks, Enemy, EnemyId, FormationId, Group, Look, SpellId, Stat, World};
use crate::passes::search::log;

/// Threat counts HP in these parts, and toughness counts rounds in them.
pub(super) const PARTS: u32 = 64;
/// A hit lands when a roll below this is at most `BASE_HIT + accuracy - evasion`.
const HIT_ROLL: u32 = 200;
const BASE_HIT: u32 = 168;
/// A spell's or a skill's chance is out of this.
const SCRIPT_ROLL: u32 = 129;

/// One enemy against the party of one zone.
#[derive(Clone, Copy, Default)]
pub(super) struct Rating {
    /// What it takes from the party in a round.
    pub threat: u32,
    /// How long the party needs to kill it.
    pub toughness: u32,
}

/// An enemy that generated battles may hold.
#[derive(Clone, Copy)]
pub struct Fighter {
    pub id: EnemyId,
    pub look: Look,
    pub exp: u32,
    pub log_exp: i32,
    pub needs: Needs,
}

/// A world's enemies, rated for every zone.
pub struct Roster<'a> {
    pub survey: &'a Survey,
    pub fighters: Vec<Fighter>,
    /// By enemy id.
    exp: Vec<u32>,
    habits: Vec<Habits>,
    /// By enemy id, then by zone.
    ratings: Vec<Rating>,
}

impl<'a> Roster<'a> {
    pub fn new(world: &World, survey: &'a Survey) -> Self {
        let danger = &survey.danger;
        let parties: Vec<_> = danger.zones.iter().map(|&level| Party::at(danger, level)).collect();
        let ailments = world.limits.vocabulary.ailments.iter();
        let ailments: Vec<u32> =
            ailments.map(|name| danger.ailments.get(&**name).copied().unwrap_or(0)).collect();
        let spells = spell_effects(world, survey);
        let ids = world.enemies.span();
        let mut roster = Self {
            survey,
            fighters: Vec::with_capacity(ids),
            exp: vec![0; ids],
            habits: vec![Habits::default(); ids],
            ratings: vec![Rating::default(); ids * parties.len()],
        };
        for (id, enemy) in world.enemies.iter() {
            let (index, exp) = (usize::from(id.0), enemy.stats[Stat::Exp]);
            roster.exp[index] = exp;
            let habits = Habits::of(enemy, world, danger, &ailments, &spells);
            roster.habits[index] = habits;
            for (rating, party) in roster.ratings[index * parties.len()..].iter_mut().zip(&parties)
            {
                *rating = party.rate(enemy, &habits);
            }
            if let Some(look) = enemy.look.filter(|_| survey.slots[id].roams) {
                let is_aquatic = survey.is_aquatic(id, enemy);
                let needs_water = survey.class(look).habitat == Habitat::Water;
                roster.fighters.push(Fighter {
                    id,
                    look,
                    exp,
                    log_exp: log(exp.into()),
                    needs: Needs::new(is_aquatic, needs_water, habits.least_level),
                });
            }
        }
        roster
    }

    pub(super) fn habits(&self, id: EnemyId) -> Habits {
        self.habits[usize::from(id.0)]
    }

    /// Twice the mean EXP of a battle, which is a whole number.
    pub fn exp(&self, groups: &[Group]) -> u64 {
        groups
            .iter()
            .map(|group| group.halves() * u64::from(self.exp[usize::from(group.enemy.0)]))
            .sum()
    }

    /// Enemies fall one by one, so each fights for about half the battle. Only the ratio of two
    /// results for one zone means anything.
    pub fn danger(&self, groups: &[Group], zone: usize) -> u64 {
        self.danger_with_ambush(groups, 0, zone)
    }

    /// A surprise rate is about the percentage of battles in which all of them get a free round.
    pub fn danger_with_ambush(&self, groups: &[Group], surprise: u8, zone: usize) -> u64 {
        let (threat, toughness) = self.totals(groups, zone);
        let ambush = u64::from(4 * PARTS * u32::from(surprise.min(100)) / 100);
        threat.saturating_mul(toughness + ambush).min(u64::MAX >> 24)
    }

    /// The danger of one of a world's own battles.
    pub fn danger_of(&self, world: &World, id: FormationId, zone: usize) -> u64 {
        self.danger_with_ambush(&seated(world, id), world.formations[id].surprise, zone)
    }

    /// The thousandths of its HP that the zone's party can expect to lose.
    pub fn share_lost(&self, groups: &[Group], zone: usize) -> u64 {
        let danger = &self.survey.danger;
        let party_hp = 4 * u64::from(danger.hp.at(danger.zones[zone])).max(1);
        self.danger(groups, zone) * 1000 / (2 * u64::from(2 * PARTS).pow(2) * party_hp)
    }

    /// The rounds that the zone's party needs to win.
    pub fn rounds(&self, groups: &[Group], zone: usize) -> u32 {
        (self.totals(groups, zone).1 / u64::from(2 * PARTS)).clamp(1, u8::MAX.into()) as u32
    }

    /// Threat and toughness, each doubled.
    fn totals(&self, groups: &[Group], zone: usize) -> (u64, u64) {
        let (mut threat, mut toughness) = (0, u64::from(PARTS));
        for group in groups {
            let rating =
                self.ratings[usize::from(group.enemy.0) * self.survey.danger.zones.len() + zone];
            threat += group.halves() * u64::from(rating.threat);
            toughness += group.halves() * u64::from(rating.toughness);
        }
        (threat, toughness)
    }
}

/// By spell. The table knows the image's spells, so another counts as the one that it is most like.
fn spell_effects<'a>(world: &World, survey: &'a Survey) -> Vec<Option<&'a Effect>> {
    let effect = |id: SpellId| {
        let changed = world.spells.get(id).filter(|&spell| survey.spells.get(id) != Some(spell));
        let like = changed.and_then(|new| {
            let menace = Menace::of(new);
            survey.spells.iter().min_by_key(|(_, old)| Menace::of(old).distance(menace))
        });
        survey.danger.spell(like.map_or(id, |(id, _)| id).0 as u8)
    };
    (0..limits::SPELL_COUNT as u16).map(SpellId).map(effect).collect()
}

/// A battle's groups, less the enemies that find no seat.
pub fn seated(base: &World, id: FormationId) -> Vec<Group> {
    let mut groups = base.formations[id].groups.clone();
    let mut fewest = limits::seats_for(base, groups.iter());
    let mut most = fewest;
    for group in &mut groups {
        let size = limits::size(base, group);
        // The largest roll of one group may meet the smallest of those before it.
        group.min = group.min.min(fewest[size]);
        group.max = group.max.min((fewest[size] + most[size]).div_ceil(2)).max(group.min);
        fewest[size] -= group.min;
        most[size] = most[size].saturating_sub(group.max);
    }
    groups
}

/// What an enemy does with its turns, whoever it faces.
#[derive(Clone, Copy, Default)]
pub(super) struct Habits {
    /// Turns in [`SCRIPT_ROLL`] spent on plain attacks.
    attacks: u32,
    /// Harm of its casts over [`SCRIPT_ROLL`] turns: in HP, and in percent of a hero's HP.
    cast_hp: u32,
    cast_share: u32,
    /// Harm of its touch, in percent of a hero's HP.
    touch_share: u32,
    least_level: u32,
}

impl Habits {
    fn of(
        enemy: &Enemy,
        world: &World,
        danger: &Danger,
        ailments: &[u32],
        spells: &[Option<&Effect>],
    ) -> Self {
        let touches =
            ailments.iter().enumerate().filter(|(bit, _)| enemy.traits.touch >> bit & 1 == 1);
        let touch_share = touches.map(|(_, share)| share).sum();
        let least_level = if touch_share >= 100 { danger.deadly_touch_level } else { 0 };
        let mut habits =
            Self { attacks: SCRIPT_ROLL, cast_hp: 0, cast_share: 0, touch_share, least_level };
        if let Some(script) = enemy.script.and_then(|id| world.enemy_scripts.get(id)) {
            habits.add_casts(
                script.spell_chance,
                script.spells.iter().map(|&id| *spells.get(usize::from(id))?),
            );
            habits.add_casts(script.skill_chance, script.skills.iter().map(|&id| danger.skill(id)));
        }
        habits
    }

    pub fn casts_alone(self) -> Self {
        Self { attacks: 0, ..self }
    }

    /// A list is walked in order and battles are short, so each entry counts for two thirds of
    /// the one before.
    fn add_casts<'a>(&mut self, chance: u8, list: impl Iterator<Item = Option<&'a Effect>>) {
        let turns = self.attacks * u32::from(chance).min(SCRIPT_ROLL) / SCRIPT_ROLL;
        self.attacks -= turns;
        let (mut hp, mut share, mut weights, mut weight) = (0, 0, 0, 81);
        for effect in list {
            if let Some(effect) = effect {
                if chance > 0 {
                    self.least_level = self.least_level.max(effect.level);
                }
                hp += effect.hp * weight;
                share += effect.share * weight;
            }
            weights += weight;
            weight = weight * 2 / 3;
        }
        self.cast_hp += turns * hp / weights.max(1);
        self.cast_share += turns * share / weights.max(1);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Party {
    pub hp: u32,
    pub absorb: u32,
    pub evasion: u32,
    pub damage: u32,
    pub hits: u32,
    pub fixes: bool,
}

impl Party {
    pub fn at(danger: &Danger, level: u32) -> Self {
        Self {
            hp: danger.hp.at(level),
            absorb: danger.absorb.at(level),
            evasion: danger.evasion.at(level),
            damage: danger.damage.at(level),
            hits: danger.party_hits.at(level),
            fixes: danger.fixes,
        }
    }

    pub fn rate(&self, enemy: &Enemy, habits: &Habits) -> Rating {
        let stat = |stat| enemy.stats[stat].min(u16::MAX.into());
        let hits = match enemy.attacks {
            Attacks::Hits(hits) => u32::from(hits.max(1)),
            Attacks::Budget { .. } => 1,
        };
        // A roll is one to two times the damage. The back row wears little, so part always tells.
        let roll = stat(Stat::Attack) * 3 / 2;
        let through = roll.saturating_sub(self.absorb).max(roll / 4).max(1);
        let lands = (BASE_HIT + stat(Stat::Accuracy)).saturating_sub(self.evasion).min(HIT_ROLL);
        let blows = hits * (through * lands + roll * stat(Stat::Critical).min(HIT_ROLL));
        // A swing that counts has about two chances in five to pass on the touch. Only hits count,
        // but for a bug that also counts each miss after the first hit.
        let (mut counted, mut all_missed) = (0, HIT_ROLL);
        for _ in 0..hits {
            all_missed = all_missed * (HIT_ROLL - lands) / HIT_ROLL;
            counted += if self.fixes { lands } else { HIT_ROLL - all_missed };
        }
        let touch = habits.touch_share * self.hp * (counted * 2 / 5).min(HIT_ROLL) / 100;
        let melee = u64::from(blows + touch) * u64::from(habits.attacks) / u64::from(HIT_ROLL);
        let casts = u64::from(habits.cast_hp + habits.cast_share * self.hp / 100);
        let threat = (melee + casts) * u64::from(PARTS) / u64::from(SCRIPT_ROLL);

        // Critical hits and spells get past any armour.
        let own_roll = self.damage * 3 / 2;
        let own_through = own_roll.saturating_sub(stat(Stat::Defence)).max(own_roll / 4);
        let own_lands = (BASE_HIT + 2 * self.damage).saturating_sub(stat(Stat::Evasion));
        let per_round = self.hits * own_through * own_lands.clamp(HIT_ROLL / 4, HIT_ROLL);
        // The last blow on each enemy is partly wasted.
        let toughness = stat(Stat::Hp) * HIT_ROLL * PARTS / per_round.max(1) + PARTS / 5;
        Rating { threat: threat.min(u32::MAX.into()) as u32, toughness }
    }
}
