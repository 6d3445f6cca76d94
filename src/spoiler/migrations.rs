//! Brings the JSON of a stored spoiler or run block up to this release's format.
//!
//! Each migration is one small function, and takes a file from one format to the next. To change
//! a format, add a function to the end of its list: the format's number follows. A migration never
//! changes once it is released, so it uses literals and nothing of today's types.

use serde_json::{Map, Value, json};

use crate::rules::GameId;

type Migration = fn(&mut Map<String, Value>);

/// The migrations of one kind of file. The first takes format 1 to format 2.
#[derive(Clone, Copy)]
pub(crate) struct Migrations(&'static [Migration]);

pub(crate) const SPOILER: Migrations = Migrations(&[record_the_first_defaults]);
pub(crate) const RUN_BLOCK: Migrations = Migrations(&[record_the_first_defaults]);

impl Migrations {
    /// The format that this release writes.
    pub const fn format(self) -> u8 {
        self.0.len() as u8 + 1
    }

    /// Parses `json`, an object of an earlier `format`, and gives it in today's.
    pub fn apply(self, format: u8, json: &[u8]) -> serde_json::Result<Value> {
        let mut stored = serde_json::from_slice(json)?;
        let pending = self.0.iter().skip(usize::from(format.saturating_sub(1)));
        pending.for_each(|migration| migration(&mut stored));
        Ok(Value::Object(stored))
    }
}

/// 1 to 2. Format 1 did not say what an absent `parts` or `keep` stood for, and its games had the
/// retail pace and the retail bugs.
fn record_the_first_defaults(stored: &mut Map<String, Value>) {
    let (parts, keep) = first_parts_and_keep(stored.get("game").and_then(Value::as_str));
    let defaults = json!({"parts": parts, "keep": keep, "pace": "retail", "fixes": "off"});
    stored.insert("defaults".into(), defaults);
}

fn first_parts_and_keep(game: Option<&str>) -> (&'static str, &'static str) {
    match game {
        Some("ff1") => ("encounters,stats,shops,chests,gear", "levels,equipment,items,magic,gold"),
        _ => (
            "encounters,stats,drops,steals,shops,chests,gear",
            "levels,equipment,items,magic,arts,gold",
        ),
    }
}

/// All that New Game+ could carry in format 1. The result hash names no things for this set.
pub(super) fn first_keep(game: GameId) -> impl Iterator<Item = &'static str> {
    first_parts_and_keep(Some(game.name())).1.split(',')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_goes_through_the_migrations_after_its_own_format_in_order() {
        const LATER: Migrations = Migrations(&[record_the_first_defaults, |stored| {
            drop(stored.insert("dummy".into(), stored["defaults"]["pace"].clone()))
        }]);
        let dummy =
            |format, json: &str| LATER.apply(format, json.as_bytes()).unwrap()["dummy"].take();
        assert_eq!(LATER.format(), 3);
        assert_eq!(dummy(1, "{}"), "retail");
        assert_eq!(dummy(2, r#"{"defaults": {"pace": "fast"}}"#), "fast");
        assert_eq!(dummy(3, r#"{"dummy": "kept"}"#), "kept");
    }
}
