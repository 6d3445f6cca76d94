//! Choosing an order, as a careful player would.
//!
//! Every option is worth some HP: the damage that the party will not take because of it.

use super::{Battle, Command, Enemy, Fixes, Order, Potion, Spell, battle::Fighter};

const UNDEAD: u8 = 0x08;
pub const DEAD_OR_STONE: u8 = 0x03;
const STUN_OR_CONFUSE: u8 = 0x90;
const SLEEP: u8 = 0x20;
const MUTE: u8 = 0x40;
pub const ALL_FOES: u8 = 0x01;
pub const SELF: u8 = 0x04;
pub const ALL_ALLIES: u8 = 0x08;
/// How often enemies pick each place in the party.
pub const EXPOSURE: [f32; 4] = [0.5, 0.25, 0.125, 0.125];
/// A charge or a potion must do this much better than a free action.
const THRIFT: f32 = 0.8;

/// One hero's moment to be given an order.
#[derive(Clone, Debug)]
pub struct Turn {
    /// From 1.
    pub round: u32,
    pub hero: usize,
    pub battle: Battle,
    /// Every order so far in this battle: round, hero, order.
    pub orders: Vec<(u32, usize, Order)>,
    /// Commands that the game has turned down in this battle.
    pub refused: Vec<Command>,
}

impl Turn {
    /// The best order: a blow, a spell, a piece of gear or a potion. Never to run.
    pub fn best(&self) -> Order {
        self.best_of(|_| true).unwrap_or_else(|| self.attack())
    }

    /// A blow at the best target.
    pub fn attack(&self) -> Order {
        self.best_of(|command| command == Command::Fight).unwrap_or_else(|| self.mash())
    }

    /// What tapping A does: a blow at the first enemy.
    pub fn mash(&self) -> Order {
        let target = self.battle.enemies.first().map_or(0, |enemy| enemy.slot);
        Order::Fight { target }
    }

    /// The best order among the commands that `allowed` accepts, if the hero has any.
    pub fn best_of(&self, allowed: impl Fn(Command) -> bool) -> Option<Order> {
        let forecast = Forecast::new(self);
        self.options()
            .filter(|order| allowed(order.command()) && !self.refused.contains(&order.command()))
            .map(|order| (forecast.worth(order), order))
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .map(|(_, order)| order)
    }

    /// The order that this hero was given in the round before.
    pub fn previous(&self) -> Option<Order> {
        let before = |&&(round, hero, _): &&(u32, usize, Order)| {
            (round + 1, hero) == (self.round, self.hero)
        };
        self.orders.iter().find(before).map(|&(.., order)| order)
    }

    fn options(&self) -> impl Iterator<Item = Order> {
        let battle = &self.battle;
        let me = &battle.party[self.hero];
        let foes = || battle.enemies.iter().map(|enemy| enemy.slot);
        let friends = || (0..4).filter(|&slot| battle.party[usize::from(slot)].hero.standing());
        let mut options: Vec<_> = foes().map(|target| Order::Fight { target }).collect();
        if me.hero.ailments & MUTE == 0 {
            for spell in &me.spells {
                let cast = |target| Order::Cast { spell: spell.number, target };
                match spell.aim {
                    0x02 => options.extend(foes().map(cast)),
                    0x10 => options.extend(friends().map(cast)),
                    _ => options.push(cast(self.hero as u8)),
                }
            }
            options.extend(me.gear_spells.iter().map(|&(slot, _)| Order::Item { slot }));
            if battle.heal_potions > 0 {
                options
                    .extend(friends().map(|target| Order::Drink { potion: Potion::Heal, target }));
            }
        }
        options.into_iter()
    }
}

/// The battle as it should stand once the orders already given this round have been carried out.
struct Forecast<'a> {
    turn: &'a Turn,
    enemy_hp: Vec<f32>,
    hero_hp: [f32; 4],
    hasted: [bool; 4],
    /// What each enemy does to the party in a round.
    threats: Vec<f32>,
    rounds_left: f32,
}

impl<'a> Forecast<'a> {
    fn new(turn: &'a Turn) -> Self {
        let Battle { party, enemies, .. } = &turn.battle;
        let standing = || party.iter().filter(|fighter| fighter.hero.standing());
        let rounds_for = |enemy: &Enemy| {
            f32::from(enemy.hp)
                / standing().map(|fighter| blow(fighter, enemy)).sum::<f32>().max(10.0)
        };
        let mut forecast = Self {
            turn,
            enemy_hp: enemies.iter().map(|enemy| enemy.hp.into()).collect(),
            hero_hp: party.each_ref().map(|fighter| fighter.hero.hp.into()),
            hasted: party.each_ref().map(|fighter| fighter.hasted),
            threats: enemies.iter().map(|enemy| threat(enemy, party)).collect(),
            rounds_left: enemies.iter().map(rounds_for).sum::<f32>().clamp(1.0, 8.0),
        };
        for &(_, hero, order) in turn.orders.iter().filter(|given| given.0 == turn.round) {
            forecast.expect(hero, order);
        }
        forecast
    }

    /// The spell that an order casts, and its target.
    fn spell(&self, hero: usize, order: Order) -> Option<(Spell, u8)> {
        let battle = &self.turn.battle;
        let fighter = &battle.party[hero];
        match order {
            Order::Cast { spell, target } => {
                Some((*fighter.spells.iter().find(|known| known.number == spell)?, target))
            }
            Order::Item { slot } => {
                let &(_, spell) = fighter.gear_spells.iter().find(|gear| gear.0 == slot)?;
                let first_foe = battle.enemies.first()?.slot;
                Some((spell, if spell.aim < SELF { first_foe } else { hero as u8 }))
            }
            Order::Drink { potion: Potion::Heal, target } => Some((battle.potion, target)),
            _ => None,
        }
    }

    /// The HP that an order should take from an enemy.
    fn harm(&self, hero: usize, order: Order, enemy: &Enemy) -> f32 {
        if order == (Order::Fight { target: enemy.slot }) {
            return blow(&self.turn.battle.party[hero], enemy);
        }
        let fixes = self.turn.battle.fixes;
        self.hex(hero, order, enemy).map_or(0.0, |spell| spell_harm(spell, enemy, fixes))
    }

    /// The hostile spell that an order casts on `enemy`.
    fn hex(&self, hero: usize, order: Order, enemy: &Enemy) -> Option<Spell> {
        let (spell, target) = self.spell(hero, order)?;
        (spell.aim == ALL_FOES || (spell.aim < SELF && target == enemy.slot)).then_some(spell)
    }

    /// The HP that the party should take from an enemy later, because an order weakens it now.
    fn opening(&self, order: Order, enemy: &Enemy) -> f32 {
        let Battle { party, fixes, enemies, .. } = &self.turn.battle;
        let Some(spell) = self.hex(self.turn.hero, order, enemy) else { return 0.0 };
        let mut weakened = enemy.clone();
        match spell.routine {
            0x0E if fixes.evade_spells => weakened.evade = enemy.evade.saturating_sub(spell.power),
            0x11 if fixes.enemy_resists => weakened.resists = 0,
            _ => return 0.0,
        }
        let best = |fighter: &Fighter, enemy: &Enemy| {
            let spells = fighter.spells.iter().map(|&spell| spell_harm(spell, enemy, *fixes));
            spells.fold(blow(fighter, enemy), f32::max)
        };
        let standing = party.iter().filter(|fighter| fighter.hero.standing());
        let gain: f32 =
            standing.map(|fighter| best(fighter, &weakened) - best(fighter, enemy)).sum();
        lands(spell, enemy) * gain * (self.rounds_left - 1.0) / enemies.len() as f32 * 0.8
    }

    /// The helpful spell that an order casts on `friend`.
    fn help(&self, hero: usize, order: Order, friend: usize) -> Option<Spell> {
        let (spell, target) = self.spell(hero, order)?;
        let reached =
            spell.aim == ALL_ALLIES || (spell.aim >= SELF && usize::from(target) == friend);
        (reached && self.turn.battle.party[friend].hero.standing()).then_some(spell)
    }

    fn expect(&mut self, hero: usize, order: Order) {
        for (at, enemy) in self.turn.battle.enemies.iter().enumerate() {
            // Counting on less than the mean leaves fewer enemies on their last legs.
            self.enemy_hp[at] -= 0.85 * self.harm(hero, order, enemy);
        }
        for friend in 0..4 {
            if let Some(spell) = self.help(hero, order, friend) {
                self.hero_hp[friend] += healing(spell);
                self.hasted[friend] |= spell.routine == 0x0C;
            }
        }
    }

    /// What taking `harm` HP from an enemy saves the party.
    fn worth_of_harm(&self, at: usize, harm: f32) -> f32 {
        let left = self.enemy_hp[at];
        let whole = f32::from(self.turn.battle.enemies[at].hp).max(1.0);
        let share = match () {
            () if left <= 0.0 => 0.02 * (harm / whole).min(1.0),
            () if harm >= left => 0.3 + left / whole,
            () => harm / whole,
        };
        share * self.threats[at] * self.rounds_left
    }

    fn worth_of_help(&self, spell: Spell, friend: usize) -> f32 {
        let battle = &self.turn.battle;
        let fighter = &battle.party[friend];
        let hero = &fighter.hero;
        let (hp, max_hp) = (self.hero_hp[friend], f32::from(hero.max_hp));
        let threat: f32 = self.threats.iter().sum();
        let later = self.rounds_left - 1.0;
        let blows = |of: &Fighter| {
            let each = battle.enemies.iter().map(|enemy| enemy_blow(enemy, of));
            each.sum::<f32>() * EXPOSURE[friend]
        };
        let harder_blows = |gain: &dyn Fn(&Enemy) -> f32| {
            let worth = |(at, enemy)| self.worth_of_harm(at, gain(enemy));
            battle.enemies.iter().enumerate().map(worth).fold(0.0, f32::max) * later * 0.8
        };
        let mut buffed = fighter.clone();
        match spell.routine {
            0x06 | 0x07 | 0x0F => {
                let healed = healing(spell).min(max_hp - hp).max(0.0);
                let worst = battle.enemies.iter().map(|enemy| enemy_blow(enemy, fighter));
                let danger = worst.fold(threat * 0.3, f32::max) * 1.5;
                let urgency = match () {
                    () if hp < danger || hp < 0.25 * max_hp => 2.0,
                    () if hp < 0.5 * max_hp => 0.9,
                    () => 0.3,
                };
                return healed * urgency * later.clamp(0.3, 1.0);
            }
            0x0C if !self.hasted[friend] => return harder_blows(&|enemy| blow(fighter, enemy)),
            0x0B | 0x0D if battle.fixes.damage_spells => {
                buffed.hero.damage = hero.damage.saturating_add(spell.power);
                return harder_blows(&|enemy| blow(&buffed, enemy) - blow(fighter, enemy));
            }
            0x09 => buffed.hero.absorb = hero.absorb.saturating_add(spell.power),
            0x10 => buffed.hero.evade = hero.evade.saturating_add(spell.power),
            _ => {}
        }
        (blows(fighter) - blows(&buffed)) * later * 0.7
    }

    fn worth(&self, order: Order) -> f32 {
        let hero = self.turn.hero;
        let enemies = self.turn.battle.enemies.iter().enumerate();
        let harm = |enemy| self.harm(hero, order, enemy) + self.opening(order, enemy);
        let harm: f32 = enemies.map(|(at, enemy)| self.worth_of_harm(at, harm(enemy))).sum();
        let help: f32 = (0..4)
            .filter_map(|friend| Some(self.worth_of_help(self.help(hero, order, friend)?, friend)))
            .sum();
        let spends = matches!(order, Order::Cast { .. } | Order::Drink { .. });
        (harm + help) * if spends { THRIFT } else { 1.0 }
    }
}

/// The game rolls 0 to 200 against a score.
pub fn chance(score: f32) -> f32 {
    (score / 200.0).clamp(0.0, 1.0)
}

/// The mean damage of one swing, which rolls one to two times `damage`.
pub fn swing(damage: u8, hit: u8, absorb: u8, evade: u8) -> f32 {
    let through = |times: f32| (f32::from(damage) * times - f32::from(absorb)).max(1.0);
    let lands = chance((168.0 + f32::from(hit)).min(255.0) - f32::from(evade));
    lands * (through(1.17) + through(1.5) + through(1.83)) / 3.0
}

/// The mean damage of a hero's turn of blows.
pub fn blow(fighter: &Fighter, enemy: &Enemy) -> f32 {
    let hero = &fighter.hero;
    let suits = fighter.weapon_family & enemy.family | fighter.weapon_element & enemy.weaknesses;
    let (damage, hit) = match suits {
        0 => (hero.damage, hero.hit),
        _ => (hero.damage.saturating_add(4), hero.hit.saturating_add(40)),
    };
    let critical = chance(fighter.critical_rate.into()) * 1.5 * f32::from(damage);
    f32::from(fighter.hits) * (swing(damage, hit, enemy.absorb, enemy.evade) + critical)
}

/// The mean damage of an enemy's turn of blows.
pub fn enemy_blow(enemy: &Enemy, fighter: &Fighter) -> f32 {
    f32::from(enemy.hits.max(1))
        * swing(enemy.damage, enemy.hit_rate, fighter.hero.absorb, fighter.hero.evade)
}

fn threat(enemy: &Enemy, party: &[Fighter; 4]) -> f32 {
    let blows: f32 =
        party.iter().zip(EXPOSURE).map(|(fighter, share)| share * enemy_blow(enemy, fighter)).sum();
    let mean_hp = party.iter().map(|fighter| f32::from(fighter.hero.max_hp)).sum::<f32>() / 4.0;
    let touch = match enemy.touch {
        0 => 0.0,
        touch if touch & DEAD_OR_STONE != 0 => 0.3,
        _ => 0.05,
    };
    2.0 + blows + mean_hp * (touch + if enemy.has_script { 0.25 } else { 0.0 })
}

/// The score that a spell starts with against an enemy, and what its damage is multiplied by.
fn affinity(spell: Spell, enemy: &Enemy) -> (f32, f32) {
    match () {
        () if spell.element & enemy.resists != 0 => (0.0, 0.5),
        () if spell.element & enemy.weaknesses != 0 => (188.0, 1.5),
        () => (148.0, 1.0),
    }
}

fn lands(spell: Spell, enemy: &Enemy) -> f32 {
    chance(affinity(spell, enemy).0 + f32::from(spell.accuracy) - f32::from(enemy.magic_defence))
}

/// The HP that a spell should take from an enemy; an ailment counts as a share of them.
pub fn spell_harm(spell: Spell, enemy: &Enemy, fixes: Fixes) -> f32 {
    let (lands, scale) = (lands(spell, enemy), affinity(spell, enemy).1);
    let damage = 1.5 * f32::from(spell.power) * scale * (1.0 + lands);
    let hp = f32::from(enemy.hp);
    match spell.routine {
        0x01 => damage,
        0x02 if enemy.family & UNDEAD != 0 => damage,
        0x03 if spell.power & DEAD_OR_STONE != 0 => lands * hp * 0.9,
        0x03 if spell.power & STUN_OR_CONFUSE & !enemy.ailments != 0 => lands * hp * 0.3,
        0x03 if fixes.sleep && spell.power & SLEEP & !enemy.ailments != 0 => {
            let sleeps_on = f32::from(81_u16.saturating_sub(enemy.max_hp)) / 81.0;
            lands * hp * 0.3 * sleeps_on
        }
        _ => 0.0,
    }
}

/// The mean HP that a spell restores to each hero whom it reaches.
pub fn healing(spell: Spell) -> f32 {
    match spell.routine {
        0x06 | 0x07 => 1.5 * f32::from(spell.power),
        0x0F => 999.0,
        _ => 0.0,
    }
}
