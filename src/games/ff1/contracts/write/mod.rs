//! Writes a Contracts campaign as the tables that `patches/ff1/contracts/` reads.
//! A campaign can come from an edited spoiler, so whatever the game cannot hold is refused here.

mod board;
mod foes;
mod formation;
mod gear;
mod heroes;
mod market;
mod rooms;
mod stage;
mod text;
mod writer;

use anyhow::{Context, Result, ensure};

use super::campaign::{Campaign, MODE, MOST_CONTRACTS, MOST_MARKETS};
use super::words::Words;
use crate::games::ff1::rom::Rom;
use crate::games::link::{Blob, Program};
use crate::plan::Plan;
use crate::rules::Hook;
use writer::{CampaignWriter, listed};

pub fn add(rom: Rom, plan: &Plan, program: &mut Program) -> Result<()> {
    let campaign = plan.attachments.get::<Campaign>();
    ensure!(
        campaign.is_some() == (plan.program.mode.as_deref() == Some(MODE)),
        "a `campaign` goes with the {MODE} mode, and only with it; put back what was changed"
    );
    let Some(campaign) = campaign else { return Ok(()) };
    let words = Words::load(plan.rules.language(), &plan.rules.packs)?;
    let writer = CampaignWriter { rom, world: &plan.world, campaign, words };
    let contracts = campaign.contracts.len();
    ensure!(
        (1..=MOST_CONTRACTS).contains(&contracts) && campaign.markets().count() <= MOST_MARKETS,
        "a campaign holds 1 to {MOST_CONTRACTS} Contracts and at most {MOST_MARKETS} Markets"
    );
    program.add("ff1/contracts/rows")?;
    program.add("ff1/contracts/contracts")?;
    program.define("contracts_count", contracts as u8);
    program.define("contracts_ironman", plan.settings.ironman || plan.settings.hardcore);
    program.define("contracts_no_revive", plan.settings.has(Hook::NoRevive));
    writer.add_interface(program)?;
    program.data(writer.growth()?);
    program.data(writer.names_and_artifacts());
    program.data(writer.gear_tables()?);
    writer.add_gear_cards(program)?;
    program.data(writer.board()?);
    add_markets(&writer, program)?;
    writer.add_foes(program)
}

fn add_markets(writer: &CampaignWriter, program: &mut Program) -> Result<()> {
    let mut labels = Vec::new();
    for (index, contract) in writer.campaign.contracts.iter().enumerate() {
        for round in 0..contract.markets.len() {
            let record = writer.market(index, round).with_context(|| {
                format!("campaign: {} {}, round {}", contract.region, contract.number, round + 1)
            })?;
            let label = format!("contracts_market_{}", labels.len());
            program.data(Blob::new(&label).bytes(record));
            labels.push(Some(label));
        }
    }
    program.data(listed("contracts_markets", labels));
    Ok(())
}
