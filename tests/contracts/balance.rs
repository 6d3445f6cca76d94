//! How bots fare. `RGPATCH_CONTRACTS_SEEDS`, as in `101-124`, sets the seeds that they play,
//! `RGPATCH_CONTRACTS_RULES` the rules, and `RGPATCH_CONTRACTS_SHAPE` what a pack changes.
//! `--nocapture` shows the figures.

use std::ops::RangeInclusive;

use machines::ff1::{DEFAULT_PARTY, Turn};
use machines::nes::{Nes, Pad};
use rayon::prelude::*;

use crate::company::Phase;
use crate::player::{Hub, PARTY, Player};
use crate::spending::{Ledger, PLANS};

fn asked(name: &str) -> Option<String> {
    std::env::var(format!("RGPATCH_CONTRACTS_{name}")).ok()
}

fn seeds(usual: RangeInclusive<u32>) -> RangeInclusive<u32> {
    asked("SEEDS").map_or(usual, |seeds| {
        let (first, last) = seeds.split_once('-').unwrap();
        first.parse().unwrap()..=last.parse().unwrap()
    })
}

struct Career {
    plan: &'static str,
    closed: u8,
    unspent: u32,
    spent: u32,
    frames: u64,
}

/// Plays one company as far as it gets, under the plan that the seed picks.
fn career(seed: u32, rules: &str) -> Career {
    let plan = PLANS[seed as usize % PLANS.len()];
    let shape = asked("SHAPE").unwrap_or_default();
    let mut player = Player::start_with(&format!("seed = {seed}; {rules}"), &shape, plan.party);
    player.plan = plan;
    let (start, mut defeats, mut risks) = (player.nes.frames(), Vec::new(), [0; 3]);
    player.play_until(|player| {
        let company = player.company();
        if company.phase == Phase::Debrief {
            risks[company.risk] += u32::from(!player.market().is_muster());
            if company.outcome != 0 {
                let foes = &player.route().enemies[0];
                let (market, risk) = (company.market, company.risk);
                defeats.push(format!("{market}: {} {} at {risk}", foes.count, foes.enemy.1));
            }
        }
        false
    });
    let (company, Ledger { spent, hires, pieces, rests, reliefs, .. }) =
        (player.company(), player.ledger);
    let level = company.roll().map(|(_, member)| member.level).max().unwrap_or(0);
    println!(
        "seed {seed}, {}: {} closed, level {level}, {} coin left of {spent} spent on {hires} hires, {pieces} pieces and {rests} rests, {reliefs} reliefs, risks {risks:?}, defeats {defeats:?}",
        plan.name, company.cleared, company.coin
    );
    Career {
        plan: plan.name,
        closed: company.cleared,
        unspent: company.coin.into(),
        spent,
        frames: player.nes.frames() - start,
    }
}

/// The careers that closed every Contract.
fn winners(rules: &str, seeds: RangeInclusive<u32>) -> Vec<Career> {
    let mut careers: Vec<_> = seeds.clone().into_par_iter().map(|it| career(it, rules)).collect();
    let closed: u32 = careers.iter().map(|it| u32::from(it.closed)).sum();
    let sum = |of: fn(&Career) -> u32| careers.iter().map(of).sum::<u32>();
    let left = 100 * sum(|it| it.unspent) / sum(|it| it.unspent + it.spent).max(1);
    careers.retain(|it| it.closed == 8);
    let unspent = careers.iter().map(|it| 100 * it.unspent / (it.unspent + it.spent)).max();
    let seconds =
        careers.iter().map(|it| it.frames / 60 / 8).sum::<u64>().checked_div(careers.len() as u64);
    let wins =
        PLANS.map(|plan| (plan.name, careers.iter().filter(|it| it.plan == plan.name).count()));
    println!(
        "{rules}: {} of {} closed all eight, {closed} closed in all, by plan {wins:?}; {left}% of all coin unspent, and at most {}% of a winner's; a mean of {} s a Contract",
        careers.len(),
        seeds.count(),
        unspent.unwrap_or(0),
        seconds.unwrap_or(0)
    );
    careers
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_careful_bot_mostly_wins_and_spends_what_it_earns() {
    let (rules, seeds) = (asked("RULES"), seeds(1..=8));
    let winners = winners(rules.as_deref().unwrap_or(""), seeds.clone());
    assert!(rules.is_some() || 2 * winners.len() >= seeds.count());
    assert!(rules.is_some() || winners.iter().all(|it| 4 * it.unspent < it.spent));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn no_preset_or_bestiary_freezes_a_campaign() {
    assert!(!winners("preset = 'easy'; enemizer = true", 1..=2).is_empty());
    winners("preset = 'nightmare'; pace = 'retail'", 1..=2);
}

/// Whether a bot that only picks FIGHT, buys only Rest and takes `risks` in turn closes a Contract.
fn careless_closes_one(seed: u32, risks: &[usize]) -> bool {
    let party = [PARTY, DEFAULT_PARTY][seed as usize % 2];
    let shape = asked("SHAPE").unwrap_or_default();
    let mut player = Player::start_with(&format!("seed = {seed}"), &shape, party);
    loop {
        let company = player.company();
        match company.phase {
            Phase::Closed => return true,
            Phase::Debrief => player.press(Pad::A),
            Phase::Market if company.fighters().count() > 0 => {
                player.open(Hub::Rest);
                let risk = risks[company.market % risks.len()];
                player.set_out(if player.market().is_muster() { 0 } else { risk });
                player.fight(Turn::mash);
            }
            _ => return false,
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn fighting_and_resting_alone_seldom_closes_the_first_contract() {
    for risks in [&[1][..], &[1, 2], &[2]] {
        let seeds = seeds(1..=12);
        let closed = seeds.clone().into_par_iter().filter(|it| careless_closes_one(*it, risks));
        let (closed, played) = (closed.count(), seeds.count());
        println!("risks {risks:?}: the careless bot closed the first in {closed} of {played}");
        assert!(asked("SHAPE").is_some() || 3 * closed < played);
    }
}
