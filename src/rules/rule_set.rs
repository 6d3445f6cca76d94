//! Built-in rules files, which `--rules` takes by name. They are in `tables/rules/`, in a folder
//! for each game. A file's first line is a comment that describes it.

use anyhow::Result;
use include_dir::{Dir, include_dir};

use super::{GameId, Rules};
use crate::text;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tables/rules");

/// Rules that come with rgpatch, under a name.
#[derive(Clone, Copy, Debug)]
pub struct RuleSet {
    pub id: &'static str,
    pub description: &'static str,
    pub game: GameId,
    /// The rules file.
    pub text: &'static str,
}

impl RuleSet {
    /// One game's, in the order of their ids.
    pub fn all(game: GameId) -> Vec<Self> {
        let files = BUILT_IN.get_dir(game.name()).into_iter().flat_map(Dir::files);
        let sets = files.filter_map(|file| {
            let (id, text) = (file.path().file_stem()?.to_str()?, file.contents_utf8()?);
            Some(Self { id, description: text.lines().next()?.strip_prefix("# ")?, game, text })
        });
        sets.collect()
    }

    /// The set of that name, of any game.
    pub fn find(name: &str) -> Option<Self> {
        let id = text::fold(name);
        GameId::ALL.iter().flat_map(|&game| Self::all(game)).find(|set| set.id == id)
    }

    pub fn rules(&self) -> Result<Rules> {
        text::parse_toml(&format!("the built-in rules {}", self.id), self.text)
    }
}
