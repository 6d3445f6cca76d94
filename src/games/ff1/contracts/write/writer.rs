//! What every table of a campaign is made from.

use anyhow::{Context, Result, ensure};

use crate::games::ff1::contracts::campaign::{Campaign, MOST_COIN, Piece};
use crate::games::ff1::contracts::words::Words;
use crate::games::ff1::rom::Rom;
use crate::games::link::Blob;
use crate::model::{Item, ItemId, World};

pub struct CampaignWriter<'a> {
    pub rom: Rom<'a>,
    pub world: &'a World,
    pub campaign: &'a Campaign,
    pub words: Words,
}

impl CampaignWriter<'_> {
    /// The item that `piece` stands for.
    pub fn item(&self, piece: &Piece) -> Result<&Item> {
        let item = self.world.items.get(ItemId(piece.0)).filter(|item| item.name == piece.1);
        item.with_context(|| {
            format!("item {} is not {:?}; give the id and the name of one item", piece.0, piece.1)
        })
    }
}

/// An amount that the screens and the purse can hold.
pub fn amount(value: u16) -> Result<u16> {
    ensure!(value <= MOST_COIN, "{value} is over {MOST_COIN}, the most for coin, prices and EXP");
    Ok(value)
}

/// `bytes`, filled up with zeros to the `len` that the game reads.
pub fn padded(mut bytes: Vec<u8>, len: usize, what: &str) -> Result<Vec<u8>> {
    ensure!(bytes.len() <= len, "{what} takes {} bytes of {len}; shorten its text", bytes.len());
    bytes.resize(len, 0);
    Ok(bytes)
}

/// A table of addresses with their banks, for `find_listed`. An entry with no label is zeros.
pub fn listed(name: &str, labels: impl IntoIterator<Item = Option<String>>) -> Blob {
    labels.into_iter().fold(Blob::new(name), |table, label| match label {
        Some(label) => table.word(&label).bank(label),
        None => table.bytes([0; 3]),
    })
}
