//! Each Contract's terms, as `terms` in board.inc.

use anyhow::{Context, Result, ensure};

use super::rooms::lines;
use super::writer::{CampaignWriter, amount, padded};
use crate::games::ff1::contracts::campaign::Contract;
use crate::games::ff1::contracts::campaign::SLOTS;
use crate::games::ff1::layout::{Room, Text};
use crate::games::ff1::records::STARTING_CLASSES;
use crate::games::link::Blob;

const TERMS_LEN: usize = 0xE0;
/// All the Renown of a campaign must show in three digits.
const MOST_RENOWN: u32 = 999;

impl CampaignWriter<'_> {
    pub(super) fn board(&self) -> Result<Blob> {
        let contracts = &self.campaign.contracts;
        let renown: u32 = contracts.iter().map(|contract| u32::from(contract.renown)).sum();
        ensure!(renown <= MOST_RENOWN, "a campaign pays at most {MOST_RENOWN} Renown");
        let (mut board, mut first_market) = (Blob::new("contracts_board"), 0);
        for (index, contract) in contracts.iter().enumerate() {
            let terms = self.terms(contract, contracts.get(index + 1), first_market);
            board =
                board.bytes(terms.with_context(|| {
                    format!("campaign: {} {}", contract.region, contract.number)
                })?);
            first_market += contract.markets.len() as u8;
        }
        Ok(board)
    }

    fn terms(
        &self,
        contract: &Contract,
        next: Option<&Contract>,
        first_market: u8,
    ) -> Result<Vec<u8>> {
        let words = &self.words;
        let (muster, rounds) = contract.markets.split_last().context("it has no Muster")?;
        ensure!(
            muster.is_muster() && rounds.iter().all(|market| market.routes.len() == 3),
            "each Market has three routes, and the last, the Muster, has one"
        );
        let boss = muster.routes[0].enemies.first().context("its boss has no enemy")?;
        let levels = (contract.markets[0].level, muster.level);
        let brief = words.fill(
            "brief",
            &[
                ("from", &levels.0),
                ("to", &levels.1),
                ("boss", &boss.enemy.1),
                ("renown", &contract.renown),
            ],
        )?;
        let opens = match next {
            None => words.fill("opens-nothing", &[])?,
            Some(next) => words.fill(
                if next.region == contract.region { "opens" } else { "opens-region" },
                &[("region", &words.name(&next.region)), ("contract", &next.number)],
            )?,
        };
        let title = format!("{} {}", words.name(&contract.region), contract.number);
        let mut terms = vec![first_market];
        terms.extend(contract.renown.to_le_bytes());
        terms.extend(amount(contract.purse)?.to_le_bytes());
        terms.extend(self.kits(contract)?.as_flattened());
        terms.extend(padded(Text::plain(&title, Room(17, 1))?.bytes(), 32, "its title")?);
        terms.extend(padded(Text::plain(&brief, lines(3))?.bytes(), 96, "`brief`")?);
        terms.extend(Text::plain(&opens, lines(2))?.bytes());
        padded(terms, TERMS_LEN, "its entry on the board")
    }

    fn kits(&self, contract: &Contract) -> Result<[[u8; SLOTS.len()]; STARTING_CLASSES]> {
        ensure!(
            contract.kits.len() == STARTING_CLASSES,
            "it needs a kit for each of {STARTING_CLASSES} classes"
        );
        let mut kits = [[0; SLOTS.len()]; STARTING_CLASSES];
        for (kit, pieces) in kits.iter_mut().zip(&contract.kits) {
            for piece in pieces {
                let (number, slot) = self.gear_number(piece)?;
                kit[slot] = number;
            }
        }
        Ok(kits)
    }
}
