//! Every kind of attachment, as a spoiler stores it. A new kind is one more field here.

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::ff1::contracts::Campaign;
use super::ff1::dungeons::NewFloors;
use crate::plan::Attachments;

/// The keys of all their listings.
pub const LISTING_KEYS: &[&str] = &["contracts", "markets", "floors"];

#[derive(Deserialize, JsonSchema)]
pub struct StoredAttachments {
    /// Every Market and battle of the Contracts mode.
    campaign: Option<Campaign>,
    /// The floors that `--dungeons` drew.
    floors: Option<NewFloors>,
}

pub fn read_attachments<'de, D: Deserializer<'de>>(stored: D) -> Result<Attachments, D::Error> {
    // A flattened field hides its paths from the caller, so the message names them itself.
    let StoredAttachments { campaign, floors } =
        serde_path_to_error::deserialize(stored).map_err(D::Error::custom)?;
    let mut attachments = Attachments::default();
    campaign.into_iter().for_each(|campaign| attachments.insert(campaign));
    floors.into_iter().for_each(|floors| attachments.insert(floors));
    Ok(attachments)
}
