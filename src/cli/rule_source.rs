//! `--rules`: built-in rules, a rules file, a spoiler or a share code.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::games;
use crate::pipeline::Patcher;
use crate::rules::share_code::{self, Shared};
use crate::rules::{GameId, RuleSet, Rules, Seed};
use crate::spoiler::{self, Spoiler};
use crate::text::{self, Unknown};

/// Where rules came from, for what can be judged only once the flags have been added.
#[derive(Default)]
pub(super) enum RuleSource {
    #[default]
    Other,
    Code(Box<Shared>),
    /// A spoiler that no seal vouches for. Only the image can tell whether its content was edited.
    Unsealed(Box<Spoiler>),
    File {
        name: String,
        contents: String,
    },
}

/// `wants_new_game` says whether the other flags ask for another game than that of the given seed.
pub(super) fn read(
    name: &str,
    game: GameId,
    wants_new_game: impl Fn(Option<&Seed>) -> bool,
) -> Result<(Rules, RuleSource)> {
    let path = Path::new(name);
    if let Some(set) = RuleSet::find(name).filter(|_| !path.is_file()) {
        game.require(set.game, &format!("the rules {} are for", set.id))?;
        return Ok((set.rules()?, RuleSource::Other));
    }
    if !path.exists() && share_code::looks_like(name) {
        let shared = share_code::decode(name)?;
        let is_new = wants_new_game(shared.rules.seed.as_ref());
        let rules = if is_new { shared.for_new_seed() } else { shared.for_generating() };
        return Ok((rules?, RuleSource::Code(Box::new(shared))));
    }
    let contents = text::read(path, spoiler::MAX_BYTES)
        .context("--rules takes a name from `rgpatch list rules`, a rules file, a JSON spoiler or a share code")?;
    let is_json = contents.trim_start().starts_with('{');
    if is_json && contents.contains("\"rgpatch-spoiler\"") {
        return of_spoiler(&contents, game, wants_new_game)
            .with_context(|| format!("cannot use {name}"));
    }
    let rules = Rules::parse(name, &contents)?;
    Ok((rules, RuleSource::File { name: name.to_owned(), contents }))
}

fn of_spoiler(
    json: &str,
    game: GameId,
    wants_new_game: impl Fn(Option<&Seed>) -> bool,
) -> Result<(Rules, RuleSource)> {
    let spoiler = Spoiler::from_json(json)?;
    game.require(spoiler.game, "it is a spoiler of")?;
    let is_as_written = !spoiler.edited && spoiler::is_unedited(json.as_bytes());
    let origin = if is_as_written {
        RuleSource::Other
    } else {
        RuleSource::Unsealed(spoiler.clone().into())
    };
    let rules = match (wants_new_game(spoiler.rules.seed.as_ref()), spoiler.logic) {
        (false, logic) => spoiler.rules.for_same_game(logic),
        // Its maker could choose neither, so a new game gets the defaults, as from a rules file.
        (true, 1) => Ok(Rules { pace: None, fixes: None, ..spoiler.rules }),
        (true, _) => Ok(spoiler.rules),
    };
    Ok((rules?, origin))
}

impl RuleSource {
    /// Refuses a spoiler whose edits the run would drop.
    pub fn refuse_edits(&self, patcher: &Patcher) -> Result<()> {
        if let Self::Unsealed(spoiler) = self { patcher.refuse_edited(spoiler) } else { Ok(()) }
    }

    /// Checks the finished rules: that they have what a code needs, or that a file's names exist.
    pub fn check(&self, game: GameId, rules: &Rules) -> Result<()> {
        let (name, contents) = match self {
            Self::Other | Self::Unsealed(_) => return Ok(()),
            Self::Code(shared) => return shared.check(game, rules),
            Self::File { name, contents } => (name, contents),
        };
        let features = &games::back_end(game)?.features;
        let Err(error) = rules.clone().resolve(features) else { return Ok(()) };
        let line = error.downcast_ref::<Unknown>().and_then(|unknown| {
            let typo = text::fold(&unknown.typo);
            contents
                .lines()
                .map(text::fold)
                .position(|it| !it.starts_with('#') && it.contains(&typo))
        });
        match line {
            Some(index) => bail!("{name}, line {}: {error:#}", index + 1),
            None => Err(error),
        }
    }
}
