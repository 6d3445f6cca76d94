//! The tables of `data/gamedata`. They come from walkthroughs, and have names but no ids.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::support::path_from;

pub const HEROES: [&str; 3] = ["Vahn", "Noa", "Gala"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Ware {
    pub key: String,
    pub name: String,
    pub price: u16,
    pub category: String,
    pub attack: u8,
    pub udf: u8,
    pub ldf: u8,
    pub slot: String,
    #[serde(alias = "equip_best")]
    pub equip: String,
    pub equip_others: Vec<String>,
}

/// As a battle shows it: ATK is 5/4 of the record's, the defences twice, and gold 5/16.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Enemy {
    pub name: String,
    pub boss: bool,
    pub hp: u16,
    pub atk: u16,
    pub udf: u16,
    pub ldf: u16,
    pub agl: u16,
    pub exp: u32,
    pub gold: u32,
    pub drop: String,
    pub steal: String,
}

#[derive(Deserialize)]
pub struct Shop {
    pub town: String,
    pub inventory: Vec<String>,
}

#[derive(Deserialize)]
pub struct Boss {
    pub name: String,
    /// Such as "11" or "6-7". The Muscle Dome's have none.
    pub recommended_level: Option<String>,
}

/// The rows called `key` of `file`.toml.
pub fn rows<Row: DeserializeOwned>(file: &str, key: &str) -> Vec<Row> {
    let path = path_from("RGPATCH_LEGAIA_GAMEDATA").join(format!("{file}.toml"));
    let mut table: toml::Table = std::fs::read_to_string(path).unwrap().parse().unwrap();
    table.remove(key).unwrap().try_into().unwrap()
}
