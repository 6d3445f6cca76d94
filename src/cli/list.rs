//! `rgpatch list`.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use indexmap::IndexMap;

use super::{HEADING, print, print_json};
use crate::games::BACK_ENDS;
use crate::rules::{AllowedValue, GameId, Rule, RuleSet, Rules};
use crate::text::named_enum;

named_enum! {
    Topic, "list" {
        Games,
        Rules,
        Presets,
        Knobs,
        Parts,
        Shuffles,
        Modifiers,
        Modes,
    }
}

#[derive(clap::Args, Debug)]
pub(super) struct Args {
    /// games, rules, presets, knobs, parts, shuffles, modifiers or modes
    what: Topic,
    /// Only this game's: legaia or ff1
    game: Option<GameId>,
    /// Also list what this pack brings; repeatable
    #[arg(long, value_name = "DIR")]
    pack: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let rules = Rules { packs: super::rule_args::read_packs(&args.pack)?.0, ..Rules::default() };
    let games = BACK_ENDS.iter().map(|back_end| &back_end.features);
    let (mut lists, mut text) = (IndexMap::new(), String::new());
    for features in games.filter(|features| args.game.is_none_or(|game| game == features.game)) {
        let (game, title) = (features.game, features.game.title());
        let offers = match args.what {
            Topic::Games => vec![AllowedValue::new(game, title)],
            Topic::Rules => RuleSet::all(game)
                .iter()
                .map(|set| AllowedValue::new(set.id, set.description))
                .collect(),
            Topic::Presets => rules.offers(Rule::Preset, features)?,
            Topic::Knobs => rules.offers(Rule::Tweak, features)?,
            Topic::Parts => rules.offers(Rule::Parts, features)?,
            Topic::Shuffles => rules.offers(Rule::Shuffle, features)?,
            Topic::Modifiers => rules.offers(Rule::Modifier, features)?,
            Topic::Modes => rules.offers(Rule::Mode, features)?,
        };
        if args.what != Topic::Games {
            writeln!(text, "{HEADING}{title} ({game}){HEADING:#}")?;
        }
        for AllowedValue { id, description } in &offers {
            writeln!(text, "  {id:<22} {description}")?;
        }
        lists.insert(game.name(), offers);
    }
    if args.json { print_json(&lists) } else { print(text) }.map(|()| ExitCode::SUCCESS)
}
