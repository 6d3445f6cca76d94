//! One Market, as `market` and `route` in layout.inc. The game copies it to RAM whole.

use anyhow::{Context, Result, ensure};
use binrw::binwrite;

use super::rooms::{DISCLOSURE, NAME, ROUTE, TITLE};
use super::writer::{CampaignWriter, amount};
use crate::binary;
use crate::games::ff1::contracts::campaign::{
    FIGHTERS, MOST_PIECES, MOST_REFRESHES, NAME_LETTERS, Route, Stock, TOP_LEVEL,
};
use crate::games::ff1::contracts::rule::{Command, Rule, Test};
use crate::games::ff1::layout::{Room, Text};
use crate::games::ff1::records::FormationRecord;
use crate::games::ff1::text::encode;

const IN_RAM: u16 = 0x7400;
const ROOM_IN_RAM: usize = 0x600;
/// The length of a [`MarketRecord`], which its texts follow.
const RECORD_LEN: usize = 319;
const EVERY_PLACE: u8 = 0x0F;
const MAP_TILES: u8 = 128;

#[binwrite]
#[derive(Default)]
struct MarketRecord {
    level: u8,
    /// Recruit, refresh, rest, potion, credit for each of the fallen, and its cap.
    prices: [u16; 6],
    contract: u8,
    route_count: u8,
    refreshes: u8,
    backdrop_tile: u8,
    title: u16,
    stock: [StockRecord; MOST_REFRESHES + 1],
    routes: [RouteRecord; 3],
}

#[binwrite]
#[derive(Default)]
struct StockRecord {
    /// Class, from 1, and name.
    recruits: [(u8, [u8; NAME_LETTERS]); 3],
    /// Gear and price.
    equipment: [(u8, u16); MOST_PIECES],
}

#[binwrite]
#[derive(Default)]
struct RouteRecord {
    formation: FormationRecord,
    rolls: u8,
    /// Coin, bonus and EXP.
    rewards: [u16; 3],
    artifact: u8,
    rule: RuleRecord,
    summary: u16,
    disclosure: u16,
    rule_name: u16,
    banner: u16,
    stage: u16,
    foes_row: u8,
    /// Enemy and count.
    foes: [[u8; 2]; 2],
}

#[binwrite]
#[derive(Default)]
struct RuleRecord {
    period: u8,
    /// Kind and operand, as in rules.inc. Kind 0 never passes.
    tests: [[u8; 2]; 2],
    toll: u16,
    penalty: u16,
}

/// The texts and pictures that follow a record.
#[derive(Default)]
struct Texts(Vec<u8>);

impl Texts {
    /// Returns the text's address.
    fn add(&mut self, text: &str, room: Room) -> Result<u16> {
        Ok(self.add_bytes(&Text::plain(text, room)?.bytes()))
    }

    fn add_bytes(&mut self, bytes: &[u8]) -> u16 {
        let address = IN_RAM + (RECORD_LEN + self.0.len()) as u16;
        self.0.extend(bytes);
        address
    }
}

impl CampaignWriter<'_> {
    /// Both count from 0.
    pub(super) fn market(&self, index: usize, round: usize) -> Result<Vec<u8>> {
        let contract = &self.campaign.contracts[index];
        let market = &contract.markets[round];
        ensure!((1..=TOP_LEVEL).contains(&market.level), "a level is 1 to {TOP_LEVEL}");
        ensure!(
            (1..=MOST_REFRESHES + 1).contains(&market.stock.len()),
            "it needs its stock, and at most {MOST_REFRESHES} refreshes"
        );
        let title = self.words.fill(
            if market.is_muster() { "muster-title" } else { "market-title" },
            &[
                ("region", &self.words.name(&contract.region)),
                ("contract", &contract.number),
                ("round", &(round + 1)),
                ("rounds", &(contract.markets.len() - 1)),
            ],
        )?;
        ensure!(contract.backdrop < MAP_TILES, "a backdrop is a map tile, below {MAP_TILES}");
        let prices = [
            market.recruit_price,
            market.refresh_price,
            market.rest_price,
            market.potion_price,
            market.credit,
            market.credit_cap,
        ];
        prices.into_iter().try_for_each(|price| amount(price).map(drop))?;
        let mut texts = Texts::default();
        let mut record = MarketRecord {
            level: market.level,
            prices,
            contract: index as u8,
            route_count: market.routes.len() as u8,
            refreshes: market.stock.len() as u8 - 1,
            backdrop_tile: contract.backdrop,
            title: texts.add(&title, TITLE)?,
            ..MarketRecord::default()
        };
        for (slot, stock) in record.stock.iter_mut().zip(&market.stock) {
            *slot = self.stock(stock)?;
        }
        for (risk, (slot, route)) in record.routes.iter_mut().zip(&market.routes).enumerate() {
            *slot = self.route(route, (!market.is_muster()).then_some(risk), &mut texts)?;
        }
        let bytes = [binary::encode(&record)?, texts.0].concat();
        ensure!(
            bytes.len() <= ROOM_IN_RAM,
            "its routes' texts are {} letters too long; shorten them",
            bytes.len() - ROOM_IN_RAM
        );
        Ok(bytes)
    }

    fn stock(&self, stock: &Stock) -> Result<StockRecord> {
        let mut record = StockRecord::default();
        for (slot, recruit) in record.recruits.iter_mut().zip(&stock.recruits) {
            let class = self.world.heroes.iter().find(|(_, name)| **name == recruit.class);
            let (class, _) =
                class.with_context(|| format!("{:?} is not a starting class", recruit.class))?;
            let name = encode(&format!("{:NAME_LETTERS$}", recruit.name))?.try_into().ok();
            *slot = (
                class.0 as u8 + 1,
                name.with_context(|| format!("{:?} is over {NAME_LETTERS} letters", recruit.name))?,
            );
        }
        ensure!(stock.offers().count() <= MOST_PIECES, "a set holds at most {MOST_PIECES} pieces");
        for (slot, offer) in record.equipment.iter_mut().zip(stock.offers()) {
            *slot = (self.gear_number(&offer.gear)?.0, amount(offer.price)?);
        }
        Ok(record)
    }

    /// A boss has no risk.
    fn route(&self, route: &Route, risk: Option<usize>, texts: &mut Texts) -> Result<RouteRecord> {
        let words = &self.words;
        let (heading, prize) = if risk.is_some() {
            ("route", "route-artifact")
        } else {
            ("boss-route", "boss-artifact")
        };
        let heading = words.fill(
            heading,
            &[("risk", &risk.unwrap_or(0)), ("coin", &route.coin), ("exp", &route.exp)],
        )?;
        // Large rewards take the gaps between them.
        let heading = if heading.len() > ROUTE.0 { heading.replace("  ", " ") } else { heading };
        let enemies: Vec<_> =
            route.enemies.iter().map(|foes| format!("{} {}", foes.count, foes.enemy.1)).collect();
        let summary = format!("{heading}\n  {}", enemies.join("  "));
        let (mut disclosure, banner) = match &route.rule {
            Some(rule) => (rule.disclose(route.bonus, words)?, rule.banner(TITLE.0, words)?),
            None => (words.fill("no-rule", &[])?, String::new()),
        };
        if let Some(artifact) = route.artifact {
            let name = &words.list("artifact-names")?[artifact as usize];
            disclosure = format!("{disclosure}\n{}", words.fill(prize, &[("artifact", name)])?);
        }
        let formation = self.formation(&route.enemies, risk.is_none())?;
        let looks = route.enemies.iter().map(|foes| self.look(foes));
        let stage = self.stage(&formation, &looks.collect::<Result<Vec<_>>>()?);
        let foes =
            |at: usize| route.enemies.get(at).map_or([0; 2], |it| [it.enemy.0 as u8, it.count]);
        Ok(RouteRecord {
            formation,
            rolls: route.rolls,
            rewards: [amount(route.coin)?, amount(route.bonus)?, amount(route.exp)?],
            artifact: route.artifact.map_or(0, |artifact| artifact as u8 + 1),
            rule: route.rule.as_ref().map(rule).transpose()?.unwrap_or_default(),
            summary: texts.add(&summary, ROUTE)?,
            disclosure: texts.add(&disclosure, DISCLOSURE)?,
            rule_name: texts
                .add(route.rule.as_ref().map_or("", |rule| words.name(&rule.clause)), NAME)?,
            banner: texts.add(&banner, TITLE)?,
            stage: texts.add_bytes(&stage.bytes),
            foes_row: stage.free_row,
            foes: [0, 1].map(foes),
        })
    }
}

fn rule(rule: &Rule) -> Result<RuleRecord> {
    ensure!(
        (1..100).contains(&rule.every) && rule.tests.len() <= 2,
        "a rule is judged every 1 to 99 rounds, by two tests at most"
    );
    ensure!(
        rule.toll == 0 || matches!(rule.tests[..], [Test::Holds(_)]),
        "only a rule whose one test is `holds` has a toll"
    );
    let mut tests = [[0; 2]; 2];
    for (slot, &wanted) in tests.iter_mut().zip(&rule.tests) {
        *slot = test(wanted)?;
    }
    Ok(RuleRecord { period: rule.every, tests, toll: rule.toll, penalty: rule.penalty })
}

fn test(test: Test) -> Result<[u8; 2]> {
    let index = |place: u8| {
        place.checked_sub(1).filter(|index| *index < FIGHTERS).context("a place is 1 to 4")
    };
    let bit = |command| match command {
        Command::Fight => 0x04,
        Command::Drink => 0x08,
        Command::Item => 0x10,
        Command::Magic => 0x40,
    };
    Ok(match test {
        Test::AllStand => [1, 0],
        Test::AllHealthy => [2, 0],
        Test::Holds(place) => [3, index(place)?],
        Test::Repeat => [4, EVERY_PLACE],
        Test::OneChanges(place) => [5, 1 << index(place)?],
        Test::AllChange => [5, EVERY_PLACE],
        Test::Unused(command) => [6, bit(command)],
        Test::Used(command) => [7, bit(command)],
        Test::Harm(hp) => {
            let units =
                u8::try_from(hp / Test::HARM_UNIT).ok().filter(|_| hp % Test::HARM_UNIT == 0);
            [8, units.context("harm is a multiple of 8, up to 2040")?]
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_start_where_the_record_ends() {
        assert_eq!(binary::encode(&MarketRecord::default()).unwrap().len(), RECORD_LEN);
    }
}
