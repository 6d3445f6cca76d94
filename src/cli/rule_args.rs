//! The rule flags, made from the table of rules. They become [`Rules`] here and nowhere else.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

use super::rule_source::{self, RuleSource};
use crate::games;
use crate::rules::{
    Declaration, DefaultValue, GameId, Keep, NewGamePlus, Pack, Rule, RuleGroup, RuleKind, Rules,
    Seed,
};
use crate::text::{self, Named};

#[derive(Args, Debug, Default)]
pub(super) struct RuleArgs {
    #[command(flatten)]
    flags: Flags,
    /// What to carry: levels,equipment,items,magic,arts,gold, or none [default: all]
    #[arg(long, value_name = "LIST", value_parser = list::<Keep>, help_heading = RuleGroup::Modes.title())]
    keep: Option<List<Keep>>,
    /// Which of the file's saves to carry, as `rgpatch inspect` numbers them
    #[arg(long, value_name = "N", requires = "new-game-plus", help_heading = RuleGroup::Modes.title())]
    slot: Option<u8>,
    /// Start from built-in rules (league), a rules file, a JSON spoiler or a share code; other flags override it
    #[arg(long, value_name = "FILE_OR_CODE", help_heading = RuleGroup::More.title())]
    rules: Option<String>,
}

/// Each use of a rule's flag, with its value.
#[derive(Debug, Default)]
struct Flags(Vec<(Rule, OsString)>);

impl Args for Flags {
    fn augment_args(command: Command) -> Command {
        let mut rules = Rule::ALL.to_vec();
        rules.sort_by_key(|rule| rule.declaration().group);
        command.args(rules.into_iter().filter_map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let uses = |&rule: &Rule| {
            let values = matches.try_get_raw(rule.name()).ok().flatten().into_iter().flatten();
            values.map(move |value| (rule, value.to_owned()))
        };
        Ok(Self(Rule::ALL.iter().flat_map(uses).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

fn flag(rule: Rule) -> Option<Arg> {
    let Declaration { kind, group, default, .. } = rule.declaration();
    let arg = Arg::new(rule.name()).long(rule.name()).help_heading(group.title());
    let arg = arg.value_parser(move |text: &str| Rules::default().set(rule, text));
    let mut help = rule.description().to_owned();
    let arg = match kind {
        // `--flag=off` turns it off again, over a default or what `--rules` brought.
        RuleKind::Switch => {
            arg.value_name("off").num_args(0..=1).require_equals(true).default_missing_value("on")
        }
        // clap keeps only static names. This runs once for each such flag and command.
        RuleKind::OneOf(choices) => arg.value_name(&*choices.names.join("|").leak()),
        RuleKind::AnyOf(choices) => {
            help += &format!(": {}, or none", choices.names.join(","));
            arg.value_name("LIST")
        }
        RuleKind::Scale => arg.value_name("SCALE"),
        RuleKind::Id(word) => arg.value_name(word),
        RuleKind::Seed => arg.value_name("TEXT").allow_negative_numbers(true),
        RuleKind::Tweaks => arg.value_name("KNOB=VALUE"),
        RuleKind::Modifiers => arg.value_name("ID[=VALUE]"),
        RuleKind::Save => arg.value_name("SAVE").value_parser(value_parser!(PathBuf)),
        RuleKind::Packs => arg.value_name("DIR").value_parser(value_parser!(PathBuf)),
        RuleKind::Secret => return None,
    };
    help += &match default {
        _ if kind.repeats() => "; repeatable".to_owned(),
        DefaultValue::Unset | DefaultValue::Always("off") => String::new(),
        DefaultValue::Always(value) => format!(" [default: {value}]"),
        DefaultValue::SeededOr(value, otherwise) => {
            format!(" [default: {value} with a seed or a mode, else {otherwise}]")
        }
    };
    Some(arg.help(help).action(if kind.repeats() { ArgAction::Append } else { ArgAction::Set }))
}

/// Rules, and the files that they were read from, which no output may replace.
pub(super) struct Asked {
    pub rules: Rules,
    pub inputs: Vec<PathBuf>,
    pub origin: RuleSource,
}

impl RuleArgs {
    fn given(&self, wanted: Rule) -> impl Iterator<Item = &OsString> {
        self.flags.0.iter().filter(move |(rule, _)| *rule == wanted).map(|(_, value)| value)
    }

    /// The rules for a batch, which brings its own seeds.
    pub fn read_for_batch(self, game: GameId) -> Result<Asked> {
        ensure!(
            self.given(Rule::Seed).next().is_none(),
            "a batch takes its seeds from --seeds or --seeds-file; leave --seed out"
        );
        self.combine(game, true)
    }

    pub fn read(self, game: GameId) -> Result<Asked> {
        self.combine(game, false)
    }

    /// Applies the flags whose values are text.
    fn apply(&self, mut rules: Rules) -> Result<Rules> {
        for (rule, value) in &self.flags.0 {
            if !matches!(rule.declaration().kind, RuleKind::Save | RuleKind::Packs) {
                rules.set(*rule, &value.to_string_lossy())?;
            }
        }
        Ok(rules)
    }

    fn combine(self, game: GameId, is_batch: bool) -> Result<Asked> {
        let Rules { seed, race, .. } = self.apply(Rules::default())?;
        let wants_new_game = |old: Option<&Seed>| {
            is_batch
                || race
                || seed.as_ref().is_some_and(|it| Some(it.value()) != old.map(Seed::value))
        };
        let source =
            self.rules.as_deref().map(|name| rule_source::read(name, game, wants_new_game));
        let (mut rules, origin) = source.transpose()?.unwrap_or_default();
        rules.fold_ids();
        let mut inputs = self.add_files(&mut rules, &origin, game)?;
        inputs.extend(self.rules.iter().map(PathBuf::from).filter(|path| path.is_file()));
        // A secret belongs to one game, which only `apply` makes again.
        let rules = self.apply(Rules { secret: None, ..rules })?;
        let is_turned_off = |rule| self.given(rule).next().is_some() && rules.get(rule).is_empty();
        ensure!(
            !(rules.hardcore && is_turned_off(Rule::Ironman)),
            "hardcore is ironman too; add --hardcore=off"
        );
        ensure!(
            !(rules.enemizer && is_turned_off(Rule::Formations)),
            "the enemizer needs generated formations; add --enemizer=off"
        );
        origin.check(game, &rules)?;
        Ok(Asked { rules, inputs, origin })
    }

    /// Adds the packs and the save, and returns the files that they were read from.
    fn add_files(
        &self,
        rules: &mut Rules,
        origin: &RuleSource,
        game: GameId,
    ) -> Result<Vec<PathBuf>> {
        let (packs, mut inputs) =
            read_packs(&Vec::from_iter(self.given(Rule::Pack).map(Into::into)))?;
        rules.packs.retain(|inherited| packs.iter().all(|pack| pack.name != inherited.name));
        for pack in packs {
            rules.packs.retain(|other| other.files != pack.files);
            rules.packs.push(pack);
        }
        if let Some(path) = self.given(Rule::NewGamePlus).last() {
            let save = games::pick_save(game, inputs.push_mut(path.into()), self.slot)?;
            let keep = match origin {
                RuleSource::Code(shared) => shared.keep.clone(),
                _ => rules.new_game_plus.take().and_then(|carry| carry.keep),
            };
            rules.new_game_plus = Some(NewGamePlus { save, keep });
        }
        if let Some(List(keep)) = &self.keep {
            let needs_save = "--keep says what a save carries; add --new-game-plus SAVE";
            rules.new_game_plus.as_mut().context(needs_save)?.keep.clone_from(keep);
        }
        Ok(inputs)
    }
}

/// The packs in `folders`, and the files that they were read from.
pub(super) fn read_packs(folders: &[PathBuf]) -> Result<(Vec<Pack>, Vec<PathBuf>)> {
    let (packs, files): (_, Vec<_>) =
        folders.iter().map(|folder| Pack::read(folder)).collect::<Result<_>>()?;
    Ok((packs, files.concat()))
}

/// Names with commas between them. `all` is `None`, and `none` is the empty set.
#[derive(Clone, Debug)]
pub(super) struct List<T>(pub Option<BTreeSet<T>>);

pub(super) fn list<T: Named>(names: &str) -> Result<List<T>> {
    (text::fold(names) != "all").then(|| text::list(names)).transpose().map(List)
}
