//! What a spell is worth to the party: the share of a battle's danger that one cast takes away.

use itertools::Itertools;

use super::roster::{Habits, PARTS, Party, Rating, Roster, seated};
use crate::games::ff1::limits::ailment::*;
use crate::games::ff1::limits::{LEAST_BOSS_HP, UNDEAD};
use crate::model::{
    Attacks, Enemy, EnemyRole, Group, Spell, SpellEffect, SpellTarget, Stat, World,
};

const WHOLE: u32 = 1000;
/// How many of a level's random battles a spell is tried in, beside its first boss.
const BATTLES: usize = 14;
/// A boss counts as so many battles.
const BOSS_WEIGHT: usize = 2;
/// The most chance, in thousandths, that one cast may have to take a boss out of its fight.
const MOST_CHANCE_ON_A_BOSS: u32 = 250;
/// By element: the thousandths of enemies' casts that have it.
const CAST_ELEMENTS: [u32; 8] = [200, 170, 80, 130, 300, 220, 220, 60];

/// The battles and the party of one level of spells.
pub struct Trial<'a> {
    party: Party,
    party_level: u32,
    battles: Vec<Vec<Foe<'a>>>,
    /// Those that a party may still have to fight once it has this level.
    bosses: Vec<&'a Enemy>,
}

#[derive(Clone)]
struct Foe<'a> {
    enemy: &'a Enemy,
    habits: Habits,
    halves: u32,
    rating: Rating,
    /// The thousandths of its threat that come from spells and skills.
    cast_share: u32,
}

/// The thousandths of an enemy's threat and toughness that a cast takes away.
#[derive(Clone, Copy, Default)]
struct Relief {
    threat: u32,
    toughness: u32,
}

impl<'a> Trial<'a> {
    /// One for each zone of `roster`, which rates `world`.
    pub fn of_each_level(roster: &Roster, base: &'a World, world: &'a World) -> Vec<Self> {
        let danger = &roster.survey.danger;
        let rolled = world.areas.values().flat_map(|area| &area.slots).map(|slot| slot.formation);
        let battles = rolled.sorted_unstable().dedup().map(|id| seated(world, id));
        let mut battles: Vec<_> =
            battles.map(|groups| (danger.level_for(roster.exp(&groups) / 2), groups)).collect();
        let listed =
            base.enemies.iter().filter(|it| base.safety.enemy(it.0) == Some(EnemyRole::Boss));
        let mut bosses = listed.sorted_by_key(|(_, boss)| boss.stats[Stat::Hp]).collect_vec();
        let trial = |(&party_level, least_hp): (&u32, u32)| {
            battles.sort_by_key(|(level, _)| level.abs_diff(party_level));
            bosses.retain(|(_, boss)| boss.stats[Stat::Hp] >= least_hp);
            let party = Party::at(danger, party_level);
            let foe = |group: &Group| {
                let (enemy, habits) = (&world.enemies[group.enemy], roster.habits(group.enemy));
                let rating = party.rate(enemy, &habits);
                let casts = party.rate(enemy, &habits.casts_alone()).threat;
                let cast_share = share(casts, rating.threat);
                Foe { enemy, habits, halves: group.halves() as u32, rating, cast_share }
            };
            let boss = bosses.first().map(|&(enemy, _)| vec![Group::exactly(enemy, 1)]);
            let random = battles.iter().take(BATTLES).map(|(_, groups)| groups);
            let all = random.chain(boss.iter().cycle().take(BOSS_WEIGHT));
            Self {
                party,
                party_level,
                battles: all.map(|groups| groups.iter().map(foe).collect()).collect(),
                bosses: bosses.iter().map(|&(_, boss)| boss).collect(),
            }
        };
        danger.zones.iter().zip(LEAST_BOSS_HP).map(trial).collect()
    }

    /// In thousandths. A player casts a spell where it tells, so this is its mean over the half of
    /// the battles in which it does most. Healing is worth the share of a hero's HP that it gives.
    pub fn worth(&self, spell: &Spell) -> u32 {
        let heroes = if spell.target.is_whole_side() { 3 } else { 1 };
        match spell.effect {
            SpellEffect::Heal => heroes * share(u32::from(spell.power) * 3 / 2, self.party.hp),
            SpellEffect::Restore => heroes * WHOLE,
            _ => {
                let mut all: Vec<_> =
                    self.battles.iter().map(|it| self.worth_in(spell, it)).collect();
                all.sort_unstable();
                let better = &all[all.len() / 2..];
                better.iter().sum::<u32>() / (better.len() as u32).max(1)
            }
        }
    }

    pub fn ends_a_boss_fight(&self, spell: &Spell) -> bool {
        self.bosses.iter().any(|boss| match spell.effect {
            SpellEffect::Damage | SpellEffect::DamageUndead => {
                damage(spell, boss) > boss.stats[Stat::Hp] * 3 / 4
            }
            _ => {
                spell.target.is_hostile()
                    && spell.ailments & (DEAD | STONE | STUN | CONFUSE) != 0
                    && lands(spell, boss) > MOST_CHANCE_ON_A_BOSS
            }
        })
    }

    /// A battle's danger is its threat times its toughness, as in [`Roster::danger`].
    fn worth_in(&self, spell: &Spell, foes: &[Foe]) -> u32 {
        let sum = |of: fn(&Rating) -> u32| -> u64 {
            foes.iter().map(|foe| u64::from(foe.halves) * u64::from(of(&foe.rating))).sum()
        };
        let threat = sum(|it| it.threat).max(1);
        let toughness = u64::from(PARTS) + sum(|it| it.toughness);
        let rounds_in_parts = (toughness / 2) as u32;
        let worth = |(less_threat, less_toughness): (u64, u64)| {
            let left = |less: u64, all: u64| u64::from(WHOLE).saturating_sub(less / all);
            WHOLE - (left(less_threat, threat) * left(less_toughness, toughness)) as u32 / WHOLE
        };
        let taken = foes.iter().map(|foe| {
            let relief = self.relief(spell, foe, rounds_in_parts);
            let halves =
                if spell.target == SpellTarget::OneFoe { foe.halves.min(2) } else { foe.halves };
            let part = |of: u32, share: u32| u64::from(halves) * u64::from(of) * u64::from(share);
            (part(foe.rating.threat, relief.threat), part(foe.rating.toughness, relief.toughness))
        });
        match spell.target {
            SpellTarget::OneFoe => taken.map(worth).max().unwrap_or(0),
            _ => worth(taken.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1))),
        }
    }

    fn relief(&self, spell: &Spell, foe: &Foe, rounds_in_parts: u32) -> Relief {
        let (enemy, power) = (foe.enemy, u32::from(spell.power));
        let hp = enemy.stats[Stat::Hp].max(1);
        let against = |party: Party, enemy: &Enemy| {
            let (old, new) = (foe.rating, party.rate(enemy, &foe.habits));
            Relief {
                threat: share(old.threat.saturating_sub(new.threat), old.threat),
                toughness: share(old.toughness.saturating_sub(new.toughness), old.toughness),
            }
        };
        let of_threat = |threat| Relief { threat, toughness: 0 };
        let gone = Relief { threat: WHOLE, toughness: WHOLE };
        // An enemy lives through about half of the battle.
        let loses_turns =
            |turns: u32| of_threat(share(turns * PARTS, (rounds_in_parts + PARTS) / 2));
        let party = self.party;
        let relief = match spell.effect {
            SpellEffect::Damage | SpellEffect::DamageUndead => {
                // Rolls run from two thirds of the mean to four thirds.
                let mean = damage(spell, enemy);
                let kills = share((4 * mean).saturating_sub(3 * hp), 2 * mean);
                return Relief { threat: kills * 3 / 4, toughness: share(mean, hp) };
            }
            SpellEffect::Inflict | SpellEffect::InflictWeak => match spell.ailments {
                ailments if ailments & (DEAD | STONE) != 0 => gone,
                ailments if ailments & STUN != 0 => loses_turns(6),
                ailments if ailments & CONFUSE != 0 => loses_turns(3),
                ailments if ailments & SLEEP != 0 => loses_turns((80 / hp).max(1)),
                ailments => {
                    let evasion = party.evasion + if ailments & DARK != 0 { 40 } else { 0 };
                    let blind = against(Party { evasion, ..party }, enemy).threat;
                    of_threat(blind + if ailments & MUTE != 0 { foe.cast_share } else { 0 })
                }
            },
            SpellEffect::Slow => {
                against(party, &Enemy { attacks: Attacks::Hits(1), ..enemy.clone() })
            }
            SpellEffect::Scare => {
                // It flees if its morale, less twice the leader's level, plus 0 to 50, is under 80.
                let flees = |fear: u32| {
                    share(
                        (80 + 2 * self.party_level + fear)
                            .saturating_sub(enemy.stats[Stat::Morale]),
                        51,
                    )
                };
                // An enemy that flees pays nothing.
                gone.times((flees(power) - flees(0)) * 2 / 3)
            }
            SpellEffect::EvadeDown => {
                let mut exposed = enemy.clone();
                exposed.stats[Stat::Evasion] = enemy.stats[Stat::Evasion].saturating_sub(power);
                against(party, &exposed)
            }
            SpellEffect::StripResistances => {
                Relief { threat: 0, toughness: 50 * enemy.traits.resistances.count_ones() }
            }
            SpellEffect::AbsorbUp => {
                against(Party { absorb: party.absorb + power, ..party }, enemy)
            }
            SpellEffect::EvadeUp => {
                against(Party { evasion: party.evasion + power, ..party }, enemy)
            }
            SpellEffect::DamageUp => {
                against(Party { damage: party.damage + power, ..party }, enemy)
            }
            SpellEffect::Haste => against(Party { hits: 2 * party.hits, ..party }, enemy),
            SpellEffect::Ward => {
                let warded = (0..8).filter(|bit| spell.wards >> bit & 1 == 1);
                let warded = warded.map(|bit| CAST_ELEMENTS[bit]).sum::<u32>().min(WHOLE);
                of_threat(foe.cast_share * 4 / 5).times(warded)
            }
            SpellEffect::Cure => {
                let touches = enemy.traits.touch & spell.ailments != 0;
                of_threat(foe.cast_share / 5 + if touches { 300 } else { 0 })
            }
            SpellEffect::Nothing | SpellEffect::Heal | SpellEffect::Restore => Relief::default(),
        };
        // Most blows fall on the front rank, and the front rank deals most.
        let reached = match spell.target {
            SpellTarget::AllFoes | SpellTarget::OneFoe => lands(spell, enemy),
            SpellTarget::AllAllies => WHOLE,
            SpellTarget::OneAlly => WHOLE / 2,
            SpellTarget::Caster => WHOLE / 4,
        };
        // On average half a round has passed before it takes hold.
        relief.times(reached).times(WHOLE - share(PARTS / 2, rounds_in_parts + PARTS))
    }
}

impl Relief {
    fn times(self, share: u32) -> Self {
        let part = |of: u32| of.min(WHOLE) * share / WHOLE;
        Self { threat: part(self.threat), toughness: part(self.toughness) }
    }
}

/// In thousandths, and no more than the whole.
fn share(part: u32, whole: u32) -> u32 {
    (u64::from(part) * u64::from(WHOLE) / u64::from(whole.max(1))).min(WHOLE.into()) as u32
}

/// The chance in thousandths.
fn lands(spell: &Spell, enemy: &Enemy) -> u32 {
    let has = |mask: u8| mask & spell.element != 0;
    let resists = has(enemy.traits.resistances);
    if spell.effect == SpellEffect::InflictWeak {
        return if resists || enemy.stats[Stat::Hp] > 300 { 0 } else { WHOLE };
    }
    let score = 148 * u32::from(!resists) + 40 * u32::from(has(enemy.traits.weaknesses));
    share((score + u32::from(spell.accuracy)).saturating_sub(enemy.stats[Stat::MagicDefence]), 200)
}

/// The mean.
fn damage(spell: &Spell, enemy: &Enemy) -> u32 {
    if spell.effect == SpellEffect::DamageUndead && enemy.traits.families & UNDEAD == 0 {
        return 0;
    }
    let has = |mask: u8| u32::from(mask & spell.element != 0);
    let quarters = (2 - has(enemy.traits.resistances)) * (2 + has(enemy.traits.weaknesses));
    u32::from(spell.power) * 3 * quarters * (WHOLE + lands(spell, enemy)) / (8 * WHOLE)
}
