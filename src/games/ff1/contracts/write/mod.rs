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
use crate::games::link::{Blob, Linker};
use crate::plan::Plan;
use crate::rules::Hook;
use writer::{CampaignWriter, listed};

pub fn add(rom: Rom, plan: &Plan, linker: &mut Linker) -> Result<()> {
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
    linker.add("ff1/contracts/rows")?;
    linker.add("ff1/contracts/contracts")?;
    linker.define("contracts_count", contracts as u8);
    linker.define("contracts_ironman", plan.settings.ironman || plan.settings.hardcore);
    linker.define("contracts_no_revive", plan.settings.has(Hook::NoRevive));
    writer.add_interface(linker)?;
    linker.data(writer.growth()?);
    linker.data(writer.names_and_artifacts());
    linker.data(writer.gear_tables()?);
    writer.add_gear_cards(linker)?;
    linker.data(writer.board()?);
    add_markets(&writer, linker)?;
    writer.add_foes(linker)
}

fn add_markets(writer: &CampaignWriter, linker: &mut Linker) -> Result<()> {
    let mut labels = Vec::new();
    for (index, contract) in writer.campaign.contracts.iter().enumerate() {
        for round in 0..contract.markets.len() {
            let record = writer.market(index, round).with_context(|| {
                format!("campaign: {} {}, round {}", contract.region, contract.number, round + 1)
            })?;
            let label = format!("contracts_market_{}", labels.len());
            linker.data(Blob::new(&label).bytes(record));
            labels.push(Some(label));
        }
    }
    linker.data(listed("contracts_markets", labels));
    Ok(())
}
