//! The save that New Game+ carries.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::names::Keep;

/// A save to carry into a new run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGamePlus {
    /// The one save that was picked, in base64.
    #[serde(with = "base64_bytes")]
    #[schemars(with = "String")]
    pub save: Vec<u8>,
    /// Absent: all that the game has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keep: Option<BTreeSet<Keep>>,
}

impl NewGamePlus {
    pub fn keeps(&self, thing: Keep) -> bool {
        self.keep.as_ref().is_none_or(|keep| keep.contains(&thing))
    }
}

mod base64_bytes {
    use data_encoding::BASE64;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        BASE64
            .decode(String::deserialize(deserializer)?.as_bytes())
            .map_err(serde::de::Error::custom)
    }
}
