//! A campaign as a spoiler lists it for people to read.

use std::sync::LazyLock;

use super::campaign::{Campaign, Contract, Market, Offer, Route};
use super::words::Words;
use crate::plan::{Attachment, Detail, Listed, Listing};
use crate::rules::DEFAULT_LANGUAGE;

/// A spoiler is in English, whatever the game's language.
static WORDS: LazyLock<Words> =
    LazyLock::new(|| Words::load(DEFAULT_LANGUAGE, &[]).expect("it is built in"));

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
    let facts = terms.map(|(label, number)| (label.to_owned(), Detail::Number(number.into())));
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
    let mut facts = vec![("prices".to_owned(), Detail::Text(prices))];
    for (risk, own) in market.routes.iter().enumerate() {
        let label = if market.is_muster() { "boss".to_owned() } else { format!("risk {risk}") };
        facts.push((format!("{label}:"), Detail::Text(route(own))));
    }
    for (refreshes, stock) in market.stock.iter().enumerate() {
        let label =
            if refreshes == 0 { "offers:".to_owned() } else { format!("refresh {refreshes}:") };
        let recruits = stock.recruits.iter().map(|it| format!("{} the {}", it.name, it.class));
        let offer = |it: &Offer| format!("{} for {}", it.gear.1, it.price);
        let gear = stock.equipment.iter().map(offer);
        let spares = stock.spares.iter().map(|it| format!("spare {}", offer(it)));
        facts.push((label, Detail::List(recruits.chain(gear).chain(spares).collect())));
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
    let pay = format!("{} coin, {} EXP", route.coin, route.exp);
    let artifact =
        route.artifact.and_then(|it| WORDS.list("artifact-names").ok()?.get(it as usize));
    let rule = route.rule.as_ref().and_then(|rule| rule.disclose(route.bonus, &WORDS).ok());
    let rule = rule.map(|lines| lines.replacen('\n', ": ", 1).replace('\n', " "));
    let parts = [Some(enemies.join(" and ")), Some(pay), artifact.cloned(), rule];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
