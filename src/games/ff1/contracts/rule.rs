//! The rule that a battle discloses.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words::Words;
use crate::model::Name;

/// It is judged at the end of `every` so many rounds, and obeyed if any of its tests passes.
/// With no test it is a deadline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// The clause's id.
    pub clause: Name,
    pub every: u8,
    pub tests: Vec<Test>,
    /// The HP that obeying costs the hero who holds the place.
    pub toll: u16,
    /// The HP that breaking costs every hero.
    pub penalty: u16,
}

/// A place is a hero's position in the party, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Test {
    /// Nobody is dead or stone.
    AllStand,
    /// Everyone stands, with half their HP or more.
    AllHealthy,
    /// The hero in this place stands.
    #[strum(to_string = "holds {0}")]
    Holds(u8),
    /// Every hero has the same command as in the last round.
    Repeat,
    /// The hero in this place has another command than in the last round.
    #[strum(to_string = "one-changes {0}")]
    OneChanges(u8),
    AllChange,
    /// Since the rule was last judged, nobody has picked this.
    #[strum(to_string = "unused {0}")]
    Unused(Command),
    #[strum(to_string = "used {0}")]
    Used(Command),
    /// Since the rule was last judged, the first enemy has lost this much HP; a multiple of 8.
    #[strum(to_string = "harm {0}")]
    Harm(u16),
}

/// An entry of the battle menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Command {
    Fight,
    Magic,
    Drink,
    Item,
}

impl Test {
    pub(crate) const HARM_UNIT: u16 = 8;

    fn describe(self, words: &Words) -> Result<String> {
        match self {
            Self::AllStand => words.fill("all-stand", &[]),
            Self::AllHealthy => words.fill("all-healthy", &[]),
            Self::Holds(place) => words.fill("holds", &[("place", &place)]),
            Self::Repeat => words.fill("repeat", &[]),
            Self::OneChanges(place) => words.fill("one-changes", &[("place", &place)]),
            Self::AllChange => words.fill("all-change", &[]),
            Self::Unused(command) => words.fill("unused", &[("command", &command)]),
            Self::Used(command) => words.fill("used", &[("command", &command)]),
            Self::Harm(hp) => words.fill("harm", &[("hp", &hp)]),
        }
    }
}

impl Rule {
    /// The rule as a player reads it: when, what, and the result of obeying and of breaking it.
    /// `bonus` is the coin for obeying.
    pub(crate) fn disclose(&self, bonus: u16, words: &Words) -> Result<String> {
        let Self { every, toll, penalty, .. } = self;
        let name = words.name(&self.clause);
        let timing = |key| words.fill(key, &[("rule", &name), ("rounds", every)]);
        let when = match (self.tests.is_empty(), every) {
            (true, _) => name.to_owned(),
            (_, 1) => timing("each-round")?,
            _ => timing("every")?,
        };
        let mut what = match self.tests[..] {
            [] => timing("deadline")?,
            [test] => words.fill("one-test", &[("test", &test.describe(words)?)])?,
            [test, other, ..] => words.fill(
                "two-tests",
                &[("test", &test.describe(words)?), ("other", &other.describe(words)?)],
            )?,
        };
        if let Some(initial) = what.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        let pays = bonus > 0;
        let obey = match (pays, *toll > 0) {
            (true, true) => "obey-toll",
            (true, false) => "obey",
            (false, true) => "obey-boss-toll",
            (false, false) => "obey-boss",
        };
        let breaking = match (pays, *penalty > 0) {
            (true, true) => "break-penalty",
            (false, true) => "break-boss",
            (_, false) => "break",
        };
        let result =
            |key| words.fill(key, &[("bonus", &bonus), ("toll", toll), ("penalty", penalty)]);
        Ok([when, what, result(obey)?, result(breaking)?].join("\n"))
    }
}
