//! The rule that a battle discloses.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::words::Words;
use crate::model::Name;
use crate::script::{Piece, pieces};
use crate::text::capitalised;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Test {
    /// Nobody is dead or stone.
    AllStand,
    /// Everyone stands, with half their HP or more.
    AllHealthy,
    /// The hero in this place stands.
    Holds(u8),
    /// Every hero has the same command as in the last round.
    Repeat,
    /// The hero in this place has another command than in the last round.
    OneChanges(u8),
    AllChange,
    /// Since the rule was last judged, nobody has picked this.
    Unused(Command),
    Used(Command),
    /// Since the rule was last judged, the first enemy has lost this much HP; a multiple of 8.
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

    /// `prefix` picks the long or the short wording.
    fn describe(self, prefix: &str, words: &Words) -> Result<String> {
        let key = format!("{prefix}{}", <&str>::from(self));
        match self {
            Self::Holds(place) | Self::OneChanges(place) => words.fill(&key, &[("place", &place)]),
            Self::Unused(it) | Self::Used(it) => words.fill(&key, &[("command", &it)]),
            Self::Harm(hp) => words.fill(&key, &[("hp", &hp)]),
            _ => words.fill(&key, &[]),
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
        let what = capitalised(&self.demand("", words)?);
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

    /// The rule in a line of `columns` at most, less what the game's countdown takes.
    pub(crate) fn banner(&self, columns: usize, words: &Words) -> Result<String> {
        let width = |piece: &Piece| match piece {
            Piece::Words(words) => words.len(),
            Piece::Value(_) => self.every.to_string().len(),
        };
        let countdown = pieces(&words.list("rounds-left")?[0])?;
        let countdown: usize = countdown.iter().filter(|_| self.every > 1).map(width).sum();
        let (name, demand) = (words.name(&self.clause), self.demand("short-", words)?);
        let forms = [format!("{name} - {demand}"), capitalised(&demand)];
        let fitting = forms.into_iter().find(|form| form.len() + countdown <= columns);
        Ok(fitting.unwrap_or_else(|| name.to_owned()))
    }

    /// What obeying takes.
    fn demand(&self, prefix: &str, words: &Words) -> Result<String> {
        let key = |key| format!("{prefix}{key}");
        let describe = |test: Test| test.describe(prefix, words);
        match self.tests[..] {
            [] => words.fill(
                &key("deadline"),
                &[("rule", &words.name(&self.clause)), ("rounds", &self.every)],
            ),
            [test] => words.fill(&key("one-test"), &[("test", &describe(test)?)]),
            [Test::Used(first), Test::Used(second)] => {
                let command = words.fill("either", &[("first", &first), ("second", &second)])?;
                let test = words.fill(&key("used"), &[("command", &command)])?;
                words.fill(&key("one-test"), &[("test", &test)])
            }
            [test, other, ..] => words.fill(
                &key("two-tests"),
                &[("test", &describe(test)?), ("other", &describe(other)?)],
            ),
        }
    }
}
