//! A campaign as a spoiler lists it for people to read.

use super::campaign::{Campaign, Contract, Market, Route};
use super::rule::{Rule, Test};
use crate::plan::{Attachment, Fact, Listed, Listing};

impl Attachment for Campaign {
    fn key(&self) -> &'static str {
        "campaign"
    }

    fn listings(&self) -> Vec<Listing> {
        vec![
            Listing { key: "contracts", entries: self.contracts.iter().map(terms).collect() },
            Listing { key: "markets", entries: self.markets().map(market).collect() },
        ]
    }
}

fn terms(contract: &Contract) -> Listed {
    let terms = [("renown", contract.renown), ("founding purse", contract.purse)];
    let facts = terms.map(|(label, number)| (label.to_owned(), Fact::Number(number.into())));
    (title(contract), facts.into())
}

fn market((contract, round, market): (&Contract, usize, &Market)) -> Listed {
    let when = if market.is_muster() { "muster".to_owned() } else { format!("round {round}") };
    let prices = format!(
        "recruit {} (level {}), refresh {}, rest {}, potion {}, credit {} up to {}",
        market.recruit_price,
        market.level,
        market.refresh_price,
        market.rest_price,
        market.potion_price,
        market.credit,
        market.credit_cap
    );
    let mut facts = vec![("prices".to_owned(), Fact::Text(prices))];
    for (risk, own) in market.routes.iter().enumerate() {
        let label = if market.is_muster() { "boss".to_owned() } else { format!("risk {risk}") };
        facts.push((format!("{label}:"), Fact::Text(route(own))));
    }
    for (refreshes, stock) in market.stock.iter().enumerate() {
        let label =
            if refreshes == 0 { "offers:".to_owned() } else { format!("refresh {refreshes}:") };
        let recruits = stock.recruits.iter().map(|it| format!("{} the {}", it.name, it.class));
        let gear = stock.equipment.iter().map(|it| format!("{} for {}", it.gear.1, it.price));
        facts.push((label, Fact::List(recruits.chain(gear).collect())));
    }
    (format!("{} {when}", title(contract)), facts)
}

fn title(contract: &Contract) -> String {
    // Every Market repeats it, and an edited spoiler can give a name of any length.
    format!("{:.200} {}", contract.region, contract.number)
}

fn route(route: &Route) -> String {
    let enemies: Vec<_> =
        route.enemies.iter().map(|foes| format!("{} {}", foes.count, foes.enemy.1)).collect();
    let pay = format!("{} coin and {} for obeying, {} EXP", route.coin, route.bonus, route.exp);
    let extras =
        [route.artifact.map(|artifact| artifact.to_string()), route.rule.as_ref().map(rule)];
    [enemies.join(" and "), pay]
        .into_iter()
        .chain(extras.into_iter().flatten())
        .collect::<Vec<_>>()
        .join("; ")
}

fn rule(Rule { clause, every, tests, toll, penalty }: &Rule) -> String {
    if tests.is_empty() {
        return format!("{clause} (win by round {every}, penalty {penalty})");
    }
    let tests: Vec<_> = tests.iter().map(Test::to_string).collect();
    format!("{clause} (every {every}: {}, toll {toll}, penalty {penalty})", tests.join(" or "))
}
