//! What a battle should cost and pay, reckoned from the records with mean rolls.

use machines::{
    ff1::{
        Fighter, FinalFantasy, Fixes, Hero, Spell,
        tactics::{self, ALL_FOES, DEAD_OR_STONE, EXPOSURE, SELF, chance},
    },
    nes::Fast,
};

use crate::{
    outfit,
    records::{self, Foe, Formation, Gear},
    scars::Scars,
};

/// A battle that strains the party less than this is not worth a charge.
pub const LIGHT_STRAIN: f32 = 0.12;
const DEADLY_STRAIN: f32 = 1.2;
const HASTE: u8 = 0x0C;
const MOST_ROUNDS: u32 = 25;

/// What something should cost and pay.
#[derive(Clone, Copy, Debug, Default)]
pub struct Toll {
    pub frames: f32,
    pub hp: f32,
    /// Roughly the chance of a wipe.
    pub peril: f32,
    /// For each hero.
    pub exp: f32,
}

impl Toll {
    pub fn frames(frames: f32) -> Self {
        Self { frames, ..Self::default() }
    }

    pub fn plus(self, other: Self, times: f32) -> Self {
        Self {
            frames: self.frames + other.frames * times,
            hp: self.hp + other.hp * times,
            peril: self.peril + other.peril * times,
            exp: self.exp + other.exp * times,
        }
    }

    /// In frames, with the time that healing and wipes take.
    pub fn cost(self) -> f32 {
        self.frames + 2.0 * self.hp + 20_000.0 * self.peril
    }
}

/// One way through a battle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Course {
    pub rounds: f32,
    pub hp: f32,
    /// The share of the party's HP that it takes, leaning to the hero who suffers most.
    pub strain: f32,
    pub peril: f32,
    pub exp: f32,
}

impl Course {
    fn toll(self) -> Toll {
        Toll { frames: 100.0 + 220.0 * self.rounds, hp: self.hp, peril: self.peril, exp: self.exp }
    }
}

/// The heroes who stand, in their order.
pub struct Party {
    fighters: Vec<(f32, Fighter)>,
    fixes: Fixes,
    level_step: f32,
}

impl Party {
    pub fn new(nes: &Fast, fighters: [Fighter; 4], stands: impl Fn(&Hero) -> bool) -> Self {
        let mut fighters: Vec<_> = EXPOSURE
            .into_iter()
            .zip(fighters)
            .filter(|(_, fighter)| stands(&fighter.hero))
            .collect();
        let all: f32 = fighters.iter().map(|fighter| fighter.0).sum();
        fighters.iter_mut().for_each(|fighter| fighter.0 /= all);
        let level = fighters.iter().map(|fighter| fighter.1.hero.level).max().unwrap_or(0);
        Self { fighters, fixes: Fixes::read(nes), level_step: records::level_step(nes, level) }
    }

    /// The party on a map, as it would enter a battle.
    pub fn on_map(nes: &Fast) -> Self {
        let fighters = nes.party().map(|hero| {
            let weapon =
                hero.weapons.into_iter().find(|&slot| slot >= 0x80).map(|slot| slot & 0x7F);
            let bare_fists = weapon.is_none() && outfit::fights_bare(&hero);
            let charged = records::known_spells(&hero)
                .filter(|&(_, spell)| hero.charges[usize::from(spell / 8)] > 0);
            let casts = |item| Some((0, Gear::read(nes, item).casts?));
            Fighter {
                hits: (1 + hero.hit / 32) * if bare_fists { 2 } else { 1 },
                hasted: false,
                critical_rate: weapon.unwrap_or(0),
                weapon_family: 0,
                weapon_element: 0,
                spells: charged.map(|(_, spell)| Spell::read(nes, spell)).collect(),
                gear_spells: outfit::carried(&hero).filter_map(casts).collect(),
                hero,
            }
        });
        Self::new(nes, fighters, records::standing)
    }

    /// What one turn of a foe takes from each hero.
    fn wounds(&self, foe: &Foe) -> [f32; 4] {
        let mut wounds = [0.0; 4];
        let blows = 1.0 - foe.casts.iter().map(|cast| cast.0).sum::<f32>();
        for (wound, (exposure, fighter)) in wounds.iter_mut().zip(&self.fighters) {
            let (hero, enemy) = (&fighter.hero, &foe.enemy);
            let critical = chance(foe.critical_rate.into()) * 1.5 * f32::from(enemy.damage);
            let touch = chance(100.0 - f32::from(hero.magic_defence)) * ailing(enemy.touch, hero);
            let extra = f32::from(enemy.hits.max(1)) * (critical + 0.7 * touch);
            *wound = blows * exposure * (tactics::enemy_blow(enemy, fighter) + extra);
            for &(share, spell) in foe.casts.iter().filter(|cast| cast.1.aim < SELF) {
                let reach = if spell.aim == ALL_FOES { 1.0 } else { *exposure };
                *wound += share * reach * hexed(spell, hero);
            }
        }
        wounds
    }

    fn strain(&self, wounds: [f32; 4]) -> f32 {
        let max_hp = || self.fighters.iter().map(|fighter| f32::from(fighter.1.hero.max_hp));
        let worst = max_hp().zip(wounds).map(|(hp, wound)| wound / hp).fold(0.0, f32::max);
        // With fewer heroes, fewer must fall for a wipe.
        let thinned = (4.0 / self.fighters.len() as f32).sqrt();
        (0.75 * wounds.iter().sum::<f32>() / max_hp().sum::<f32>() + 0.25 * worst) * thinned
    }

    /// Each foe has its `turns`, and with each chance of `bad_luck` one round more than with the last.
    fn course(&self, wounds: &[[f32; 4]], turns: &[f32], bad_luck: &[f32]) -> Course {
        let mut course = Course::default();
        for (extra, &chance) in (0_u8..).zip(bad_luck) {
            let taken = |hero: usize| {
                wounds
                    .iter()
                    .zip(turns)
                    .map(|(each, turns)| each[hero] * (turns + f32::from(extra)))
                    .sum()
            };
            let taken: [f32; 4] = std::array::from_fn(taken);
            let strain = self.strain(taken);
            course.hp += chance * taken.iter().sum::<f32>();
            course.strain += chance * strain;
            // Past certain death it still grows, so that the less hopeless of two battles is known.
            let fall = (strain / DEADLY_STRAIN).powi(4);
            course.peril += chance * fall.min(1.0 + fall.ln_1p() / 4.0);
        }
        course
    }

    /// Fighting to the end, with the chance `ambush` that the foes have a free round.
    pub fn fight(&self, foes: &[Foe], ambush: f32, with_charges: bool) -> Course {
        let wounds: Vec<_> = foes.iter().map(|foe| self.wounds(foe)).collect();
        let mut moves: Vec<_> =
            self.fighters.iter().map(|(_, hero)| self.moves(hero, foes, with_charges)).collect();
        let mut charges: Vec<_> =
            self.fighters.iter().map(|fighter| fighter.1.hero.charges).collect();
        let mut left: Vec<f32> = foes.iter().map(|foe| foe.enemy.hp.into()).collect();
        let mut turns = vec![0.0; foes.len()];
        let mut hastes = self
            .fighters
            .iter()
            .filter(|fighter| {
                with_charges && fighter.1.spells.iter().any(|spell| spell.routine == HASTE)
            })
            .count()
            * 2;
        let mut rounds = 0;
        while rounds < MOST_ROUNDS && left.iter().any(|&hp| hp > 0.0) {
            let before = left.clone();
            for (moves, charges) in moves.iter().zip(&mut charges) {
                let Some(target) = left.iter().position(|&hp| hp > 0.0) else { break };
                let reached = |action: &Move| {
                    if action.reaches_all { 0..left.len() } else { target..target + 1 }
                };
                let worth = |action: &Move| -> f32 {
                    reached(action).map(|at| action.harm[at].min(left[at]).max(0.0)).sum()
                };
                let ready = moves
                    .iter()
                    .filter(|action| action.level.is_none_or(|level| charges[level] > 0));
                if let Some(best) = ready.rev().max_by(|a, b| worth(a).total_cmp(&worth(b))) {
                    reached(best).for_each(|at| left[at] -= best.harm[at]);
                    best.level.inspect(|&level| charges[level] -= 1);
                }
            }
            for (at, turns) in turns.iter_mut().enumerate().filter(|&(at, _)| before[at] > 0.0) {
                *turns += if left[at] > 0.0 { 1.0 } else { 0.65 };
            }
            if let Some(blows) = moves.get_mut(rounds as usize).filter(|_| hastes > 0) {
                blows[0].harm.iter_mut().for_each(|harm| *harm *= 1.8);
                hastes -= 1;
            }
            rounds += 1;
        }
        let exp: f32 = foes.iter().map(|foe| f32::from(foe.enemy.exp)).sum();
        let course = self.course(&wounds, &turns, &[1.0 - ambush, ambush]);
        Course { rounds: rounds as f32, exp: exp / self.fighters.len() as f32, ..course }
    }

    /// A hero's blows, then each spell that harms.
    fn moves(&self, fighter: &Fighter, foes: &[Foe], with_charges: bool) -> Vec<Move> {
        // Rolls below the mean cost a turn, and those above it are partly wasted.
        const SURE: f32 = 0.85;
        let harm = foes.iter().map(|foe| SURE * tactics::blow(fighter, &foe.enemy)).collect();
        let learnt = fighter.spells.iter().filter(|_| with_charges);
        let spells = learnt
            .map(|&spell| (spell, Some(usize::from(spell.number / 8))))
            .chain(fighter.gear_spells.iter().map(|&(_, spell)| (spell, None)));
        let casts = spells.filter(|(spell, _)| spell.aim < SELF).map(|(spell, level)| Move {
            harm: foes
                .iter()
                .map(|foe| SURE * tactics::spell_harm(spell, &foe.enemy, self.fixes))
                .collect(),
            reaches_all: spell.aim == ALL_FOES,
            level,
        });
        std::iter::once(Move { harm, reaches_all: false, level: None }).chain(casts).collect()
    }

    /// Everyone running until one gets away.
    pub fn flee(&self, foes: &[Foe], ambush: f32) -> Course {
        let luck = self.fighters.iter().map(|(_, Fighter { hero, .. })| {
            (f32::from(hero.stats[4]) / f32::from(hero.level + 17)).min(1.0)
        });
        let fails = luck.clone().map(|chance| 1.0 - chance).product::<f32>().min(0.9);
        let away_after =
            |rounds: i32| if rounds < 0 { 0.0 } else { fails.powi(rounds) * (1.0 - fails) };
        let mut bad_luck = [0, 1, 2, 3, 4, 5]
            .map(|rounds| (1.0 - ambush) * away_after(rounds) + ambush * away_after(rounds - 1));
        bad_luck[5] += 1.0 - bad_luck.iter().sum::<f32>();
        let turns = vec![1.0 / (1.0 + luck.sum::<f32>()); foes.len()];
        let wounds: Vec<_> = foes.iter().map(|foe| self.wounds(foe)).collect();
        Course { rounds: fails / (1.0 - fails), ..self.course(&wounds, &turns, &bad_luck) }
    }

    /// Whether to stand and fight when running is allowed.
    pub fn stands(&self, fight: Course, flee: Course, mood: Mood) -> bool {
        let pays =
            fight.exp > mood.least_pay * self.level_step * (fight.rounds + 8.0 * fight.strain);
        fight.strain < flee.strain
            || (flee.peril > 0.002 && fight.peril < flee.peril)
            || (pays && fight.strain < mood.most_strain)
    }

    /// A random battle, fought or fled as the bot would.
    fn meet(&self, formation: &Formation, mood: Mood) -> Toll {
        let foes = &formation.foes;
        let ambush = if formation.may_run { f32::from(formation.surprise) / 120.0 } else { 0.0 };
        let mut fight = self.fight(foes, ambush, false);
        if fight.strain > LIGHT_STRAIN {
            // Charges do not last a whole dungeon.
            let cast = self.fight(foes, ambush, true);
            fight.strain = 0.3 * fight.strain + 0.7 * cast.strain;
            fight.peril = 0.15 * fight.peril + 0.85 * cast.peril;
            fight.hp = fight.hp.midpoint(cast.hp);
            fight.rounds = cast.rounds;
        }
        let flee = self.flee(foes, ambush);
        let runs = formation.may_run && mood.can_run && !self.stands(fight, flee, mood);
        if runs { flee.toll() } else { fight.toll() }
    }
}

/// Something that a hero can do to the foes.
struct Move {
    harm: Vec<f32>,
    reaches_all: bool,
    /// The spell level whose charge it takes.
    level: Option<usize>,
}

/// How keen the bot is on a battle that it could run from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mood {
    pub can_run: bool,
    pub most_strain: f32,
    /// The share of a level that a round must earn.
    pub least_pay: f32,
}

/// An ailment, as the HP that it is as bad as.
fn ailing(ailments: u8, hero: &Hero) -> f32 {
    const STUN_OR_SLEEP: u8 = 0x30;
    let share = match ailments {
        0 => 0.0,
        _ if ailments & DEAD_OR_STONE != 0 => 1.8,
        _ if ailments & STUN_OR_SLEEP != 0 => 0.3,
        _ => 0.04,
    };
    share * f32::from(hero.max_hp)
}

fn hexed(spell: Spell, hero: &Hero) -> f32 {
    let resisted = spell.element & hero.resists != 0;
    let (base, scale) = if resisted { (0.0, 0.5) } else { (148.0, 1.0) };
    let lands = chance(base + f32::from(spell.accuracy) - f32::from(hero.magic_defence));
    match spell.routine {
        0x01 => 1.5 * f32::from(spell.power) * scale * (1.0 + lands),
        0x03 => lands * ailing(spell.power, hero),
        0x12 if !resisted && hero.max_hp <= 330 => ailing(spell.power, hero),
        _ => 0.0,
    }
}

/// The toll of every battle for the party as it stands.
pub struct Odds {
    /// By formation.
    pub battles: Vec<Toll>,
    /// Of a step, by domain.
    pub steps: Vec<Toll>,
}

impl Odds {
    pub fn reckon(nes: &Fast, formations: &[Formation], scars: &Scars, mood: Mood) -> Self {
        let (party, level) = (Party::on_map(nes), nes.hero(0).level);
        let battle = |(id, formation)| {
            let toll = party.meet(formation, mood);
            Toll { peril: toll.peril.max(scars.peril(id, level)), ..toll }
        };
        let battles: Vec<_> = (0..=u8::MAX).zip(formations).map(battle).collect();
        let step = |domain| {
            let rate = records::encounter_rate(nes, domain);
            records::domain(nes, domain).fold(Toll::default(), |sum, (formation, share)| {
                sum.plus(battles[usize::from(formation)], rate * share)
            })
        };
        Self { steps: (0..0x80).map(step).collect(), battles }
    }
}
