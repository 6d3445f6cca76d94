//! Draws one seed's Contracts, Markets, routes and rules.

use anyhow::{Context as _, Result, ensure};
use strum::VariantArray;

use super::offers::Armoury;
use super::routes::{self, Wilds};
use crate::games::ff1::contracts::campaign::{
    Artifact, Campaign, Contract, FIGHTERS, MODE, MOST_COIN, Market, Piece, Route, Stock,
};
use crate::games::ff1::contracts::formula::Formula;
use crate::games::ff1::contracts::rule::{Command, Rule, Test};
use crate::games::ff1::contracts::shape::{Boss, ClauseTest, Shape};
use crate::games::ff1::danger::Roster;
use crate::games::ff1::survey::Survey;
use crate::model::{FormationId, Group, ItemId, Name, Scale, Stat, World};
use crate::passes::{Context, Pass};
use crate::plan::{Note, NoteKind};
use crate::random::{Key, Stream};
use crate::rules::{Dial, Hook, Knob, Settings};
use crate::script::Names;

/// Commands that a party can do without, and would miss.
const PRESERVED: [Command; 4] = [Command::Magic, Command::Magic, Command::Item, Command::Drink];
const LONGEST_DEADLINE: u32 = 20;
const MOST_HP: u32 = 999;

/// What does not depend on the seed.
pub struct Generator {
    pub shape: Shape,
    pub survey: Survey,
    pub armoury: Armoury,
    pub names: &'static Names,
}

/// One seed's generation.
struct Drawing<'a> {
    generator: &'a Generator,
    world: &'a World,
    settings: &'a Settings,
    wilds: Wilds<'a>,
    key: Key,
    /// Dealt in turn, so that a campaign holds every kind before any comes twice.
    artifacts: std::iter::Cycle<std::vec::IntoIter<Artifact>>,
}

impl Pass for Generator {
    fn run(&self, world: &mut World, context: &mut Context<'_>) -> Result<()> {
        let (shape, settings, key) = (&self.shape, context.settings, context.key.named(MODE));
        let mut artifacts = Artifact::VARIANTS.to_vec();
        key.named("artifacts").stream().shuffle(&mut artifacts);
        let wilds = Wilds::new(world, Roster::new(world, &self.survey), shape)?;
        let artifacts = artifacts.into_iter().cycle();
        let mut drawing = Drawing { generator: self, world, settings, wilds, key, artifacts };
        let mut contracts = Vec::new();
        for (index, region) in shape.regions.iter().enumerate() {
            for (number, boss) in region.bosses.iter().enumerate() {
                contracts.push(drawing.contract(index, number, boss)?);
            }
        }
        if settings.has(Hook::OneChapter) {
            contracts.truncate(shape.one_chapter.into());
        }
        let spell = |name| item(world, self.names.spell(name)?.into());
        let campaign = Campaign {
            promotion_level: shape.promotion_level,
            exp_to_level: shape.economy.exp_to_level,
            spells: shape.spells.iter().map(spell).collect::<Result<_>>()?,
            contracts,
        };
        context.notes.extend(caps(&campaign));
        context.attachments.insert(campaign);
        Ok(())
    }
}

/// Says how many prices and rewards stand at the most that the game can hold.
fn caps(campaign: &Campaign) -> impl Iterator<Item = Note> {
    let markets = || campaign.markets().map(|(.., market)| market);
    let prices = markets().flat_map(|it| {
        let gear = it.stock.iter().flat_map(Stock::offers).map(|offer| offer.price);
        [it.recruit_price, it.refresh_price, it.rest_price, it.potion_price].into_iter().chain(gear)
    });
    let rewards = markets().flat_map(|it| &it.routes).flat_map(|it| [it.coin, it.bonus, it.exp]);
    let is_capped = |amount: &u16| *amount == MOST_COIN;
    let counts = [
        ("prices", prices.filter(is_capped).count()),
        ("rewards", rewards.filter(is_capped).count()),
    ];
    counts.into_iter().filter(|(_, count)| *count > 0).map(|(what, count)| {
        let reason = format!("{count} do not fit, so each is {MOST_COIN}");
        Note::new(NoteKind::Capped, format_args!("Market {what}"), reason)
    })
}

fn item(world: &World, id: ItemId) -> Result<Piece> {
    Ok(Piece(
        id.0,
        world.items.get(id).with_context(|| format!("there is no item {id}"))?.name.clone(),
    ))
}

impl Drawing<'_> {
    /// `region` and `number` count from 0.
    fn contract(&mut self, region: usize, number: usize, boss: &Boss) -> Result<Contract> {
        let Generator { shape, armoury, .. } = self.generator;
        let settings = self.settings;
        let rounds = usize::from(shape.rounds);
        let formula = |round| Formula::new(shape, settings, region, number * (rounds + 1) + round);
        let key = self.key.at(region as u64).at(number as u64);
        let mut markets = Vec::new();
        for round in 0..rounds {
            let key = key.at(round as u64);
            let routes = self.routes(region, formula(round), key.named("routes"))?;
            markets.push(self.market(formula(round), shape.refreshes, routes, key)?);
        }
        let key = key.named("muster");
        let boss = self.boss(boss, formula(rounds), key.named("boss"))?;
        markets.push(self.market(formula(rounds), 0, vec![boss], key)?);
        Ok(Contract {
            region: shape.regions[region].name.clone(),
            number: number as u8 + 1,
            backdrop: shape.regions[region].backdrop,
            renown: Shape::renown(region as u16 + 1, number as u16 + 1),
            purse: formula(0).purse(),
            kits: armoury.kits(self.world, shape, formula(0).level()),
            markets,
        })
    }

    fn market(
        &self,
        formula: Formula,
        refreshes: u8,
        routes: Vec<Route>,
        key: Key,
    ) -> Result<Market> {
        let Generator { shape, armoury, .. } = self.generator;
        let economy = &shape.economy;
        let shelves = armoury.shelves(self.world, self.settings, shape, formula);
        let stock = |set: u8| shelves.stock(shape, key.named("stock").at(set));
        Ok(Market {
            level: formula.level(),
            recruit_price: formula.price(economy.recruit),
            refresh_price: formula.price(economy.refresh),
            rest_price: formula.price(economy.rest),
            potion_price: formula.price(economy.potion),
            credit: formula.price(economy.recruit * economy.credit),
            credit_cap: formula.price(economy.recruit * economy.credit_cap),
            stock: (0..=refreshes).map(stock).collect::<Result<_>>()?,
            routes,
        })
    }

    fn routes(&mut self, region: usize, formula: Formula, key: Key) -> Result<Vec<Route>> {
        let shape = &self.generator.shape;
        let mut stream = key.stream();
        let mut clauses = shape.regions[region].clauses.clone();
        stream.shuffle(&mut clauses);
        let lineups = self.wilds.lineups(
            region,
            formula.foes_level(),
            shape,
            self.settings.intensity,
            &mut stream,
        );
        let mut routes = Vec::new();
        for ((groups, risk), clause) in lineups.iter().zip(&shape.risks).zip(clauses.iter().cycle())
        {
            let is_riskiest = routes.len() + 1 == shape.risks.len();
            let has_artifact = is_riskiest && stream.chance(shape.artifact_chance.0);
            routes.push(Route {
                enemies: self.wilds.foes(groups),
                rule: Some(self.rule(clause, groups, formula.foes_level(), &mut stream)?),
                coin: formula.coin(risk.coin),
                bonus: formula.coin(risk.coin * shape.economy.obeying),
                exp: formula.exp(risk.exp),
                artifact: has_artifact.then(|| self.artifacts.next()).flatten(),
                rolls: stream.below(256) as u8,
            });
        }
        Ok(routes)
    }

    fn boss(&mut self, boss: &Boss, formula: Formula, key: Key) -> Result<Route> {
        let Generator { shape, names, .. } = self.generator;
        let formation = self.world.formations.get(FormationId::from(names.battle(&boss.battle)?));
        let mut groups = formation.map(|formation| formation.groups.clone()).unwrap_or_default();
        groups.truncate(routes::MOST_SPECIES);
        ensure!(!groups.is_empty(), "the boss battle {} has no enemy; name another", boss.battle);
        self.wilds.fit_seats(&mut groups);
        let mut stream = key.stream();
        let rule = |clause| self.rule(clause, &groups, formula.foes_level(), &mut stream);
        let exp: Scale = shape.economy.boss_exp * self.settings.dial(Dial::BossExp);
        Ok(Route {
            enemies: self.wilds.foes(&groups),
            rule: boss.clause.as_ref().map(rule).transpose()?,
            coin: 0,
            bonus: 0,
            exp: formula.exp(exp),
            artifact: self.artifacts.next(),
            rolls: stream.below(256) as u8,
        })
    }

    /// Turns a clause into one battle's rule.
    fn rule(&self, id: &Name, groups: &[Group], level: u8, stream: &mut Stream) -> Result<Rule> {
        let clause = self.generator.shape.clause(id)?;
        let toughness = self.settings.scale(Knob::EnemyStats);
        let every = match clause.every {
            Some([least, most]) => stream.between(least.into(), most.into()),
            None if clause.tests.is_empty() => {
                toughness.apply(self.wilds.rounds(groups, level)).clamp(2, LONGEST_DEADLINE)
            }
            None => 1,
        };
        let leader_hp = toughness.apply(self.world.enemies[groups[0].enemy].stats[Stat::Hp]);
        let hero_hp = self.generator.survey.danger.hp.at(level.into());
        let hit = |share: Option<Scale>| {
            share.map_or(0, |share| share.apply(hero_hp).min(MOST_HP) as u16)
        };
        Ok(Rule {
            clause: id.clone(),
            every: every as u8,
            tests: clause.tests.iter().map(|&test| settle(test, leader_hp, stream)).collect(),
            toll: hit(clause.toll),
            penalty: hit(clause.penalty),
        })
    }
}

fn settle(test: ClauseTest, leader_hp: u32, stream: &mut Stream) -> Test {
    let place = stream.between(1, FIGHTERS.into()) as u8;
    match test {
        ClauseTest::AllStand => Test::AllStand,
        ClauseTest::AllHealthy => Test::AllHealthy,
        ClauseTest::Holds => Test::Holds(place),
        ClauseTest::Repeat => Test::Repeat,
        ClauseTest::OneChanges => Test::OneChanges(place),
        ClauseTest::AllChange => Test::AllChange,
        ClauseTest::OneUnused => Test::Unused(*stream.pick(&PRESERVED).unwrap_or(&Command::Magic)),
        ClauseTest::Unused(command) => Test::Unused(command),
        ClauseTest::Used(command) => Test::Used(command),
        ClauseTest::Harm(share) => {
            let units = share.apply(leader_hp) / u32::from(Test::HARM_UNIT);
            Test::Harm(units.clamp(1, u8::MAX.into()) as u16 * Test::HARM_UNIT)
        }
    }
}
