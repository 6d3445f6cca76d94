//! Modes: what each says about itself. The script language reads their rows.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use indexmap::IndexSet;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{DEFAULT_MODE, Dial, GameId, Hook, Knob, Pack, PackFolder, Part, Rule, Shuffle};
use crate::text::{TomlFile, built_in, fold, unknown};

/// Game, id and file. The ids are repeated here so that a run parses only its own mode.
fn built_in_files() -> [(GameId, &'static str, TomlFile); 3] {
    [
        (GameId::Ff1, "boss-rush", built_in!("patches/modes/ff1/boss-rush.toml")),
        (GameId::Ff1, "contracts", built_in!("patches/modes/ff1/contracts.toml")),
        (GameId::Legaia, "boss-rush", built_in!("patches/modes/legaia/boss-rush.toml")),
    ]
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Mode {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// The id of the game that it is for.
    game: String,
    /// Whether its content is drawn from the seed.
    #[serde(default)]
    pub seeded: bool,
    #[serde(default)]
    ignores: IndexSet<Ignored>,
    #[serde(default)]
    text: BTreeMap<String, IgnoredAny>,
    /// The story has none.
    #[serde(skip)]
    pub(crate) file: Option<TomlFile>,
    #[serde(skip)]
    pub(crate) is_from_pack: bool,
}

/// The name of a knob, part, shuffle, hook, dial or rule that changes nothing in a mode.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
struct Ignored(#[serde(skip)] &'static str);

impl TryFrom<String> for Ignored {
    type Error = anyhow::Error;

    fn try_from(name: String) -> Result<Self> {
        let lists = [Knob::CHOICES, Part::CHOICES, Shuffle::CHOICES, Hook::CHOICES, Dial::CHOICES];
        let rules = [Rule::Formations, Rule::NewGamePlus].map(Rule::name);
        let all = lists.iter().flat_map(|list| list.names).chain(&rules).copied();
        let found = all.clone().find(|own| *own == fold(&name));
        found.map(Self).ok_or_else(|| unknown("rule to ignore", &name, all))
    }
}

impl Mode {
    /// The modes of a game: the story, the built-in ones, then those of packs.
    pub fn all(game: GameId, packs: &[Pack]) -> Result<Vec<Self>> {
        Self::matching(game, packs, |_| true)
    }

    pub fn find(name: &str, game: GameId, packs: &[Pack]) -> Result<Self> {
        let id = fold(name);
        if id == DEFAULT_MODE {
            return Ok(Self::story());
        }
        let named = |game| Self::matching(game, packs, |own| own == id);
        let mut found = named(game)?.into_iter();
        match (found.next(), found.next()) {
            (Some(mode), None) => return Ok(mode),
            (Some(Self { file: Some(a), .. }), Some(Self { file: Some(b), .. })) => {
                bail!("{} and {} both define mode `{id}`; change one `id`", a.name, b.name)
            }
            _ => {}
        }
        for &other in GameId::ALL {
            if !named(other)?.is_empty() {
                bail!("mode `{id}` is for {other} only, and this image is {game}");
            }
        }
        Err(unknown("mode", &id, Self::all(game, packs)?.iter().map(|mode| &*mode.id)))
    }

    fn story() -> Self {
        let (name, description) = ("Story".to_owned(), "The game's own story.".to_owned());
        Self { id: DEFAULT_MODE.to_owned(), name, description, ..Self::default() }
    }

    fn matching(game: GameId, packs: &[Pack], wanted: impl Fn(&str) -> bool) -> Result<Vec<Self>> {
        let built_in = built_in_files().into_iter().filter(|it| it.0 == game && wanted(it.1));
        let from_packs = PackFolder::Modes.files(packs).map(|file| (file, true));
        let mut modes = Vec::from_iter(wanted(DEFAULT_MODE).then(Self::story));
        for (file, is_from_pack) in built_in.map(|(.., file)| (file, false)).chain(from_packs) {
            let mode: Self = file.parse()?;
            let id = fold(&mode.id);
            if fold(&mode.game) == game.name() && wanted(&id) {
                modes.push(Self { id, file: Some(file), is_from_pack, ..mode });
            }
        }
        Ok(modes)
    }

    /// The names of what changes nothing in it.
    pub fn ignored(&self) -> impl Iterator<Item = &'static str> {
        self.ignores.iter().map(|ignored| ignored.0)
    }

    pub fn ignores(&self, name: &str) -> bool {
        self.ignored().any(|ignored| ignored == name)
    }

    /// The codes of the languages that it has text in.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.text.keys().map(String::as_str)
    }
}
