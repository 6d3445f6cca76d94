//! Names as people type them: in any letter case, and with typos.

use derive_more::{Display, Error};
use itertools::Itertools;

/// No built-in list is longer than this. A pack's may be, and would flood an error.
const MOST_LISTED: usize = 200;

/// The valid name most like `typo`, if any is much like it.
pub(crate) fn nearest<'a>(typo: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typo: String = typo.chars().take(64).collect::<String>().to_lowercase();
    let scored =
        names.into_iter().map(|name| (strsim::jaro_winkler(&typo, &name.to_lowercase()), name));
    scored
        .filter(|(score, _)| *score > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// The error for a name that is not among `names`. `kind` is singular, such as "preset".
pub(crate) fn unknown<'a>(
    kind: &str,
    typo: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> anyhow::Error {
    let names: Vec<_> = names.into_iter().collect();
    let hint =
        nearest(typo, names.iter().copied()).map(|name| format!("did you mean `{name}`? The"));
    let message = format!(
        "there is no {kind} {typo:?}; {} choices are: {}",
        hint.as_deref().unwrap_or("the"),
        names[..names.len().min(MOST_LISTED)].join(", ")
    );
    Unknown { typo: typo.to_owned(), message }.into()
}

/// The error that [`unknown`] gives. It keeps the typo, so that a caller can find its line.
#[derive(Debug, Display, Error)]
#[display("{message}")]
pub(crate) struct Unknown {
    pub typo: String,
    message: String,
}

/// A rule's name as it is looked up: letter case, outer spaces and `_` for `-` do not count.
pub(crate) fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace('_', "-")
}

/// `text` with a capital as its first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The first `shown` of `all`, and how many more there are.
pub(crate) fn first_few(
    all: impl IntoIterator<Item: std::fmt::Display>,
    shown: usize,
    between: &str,
) -> String {
    let mut all = all.into_iter();
    let first = all.by_ref().take(shown).join(between);
    match all.count() {
        0 => first,
        more => format!("{first}{}and {more} more", between.trim_start_matches(',')),
    }
}

/// Faults, each on a new line. Past ten they are only counted.
pub(crate) fn listed(faults: impl IntoIterator<Item: std::fmt::Display>) -> String {
    format!("\n  {}", first_few(faults, 10, "\n  "))
}

/// Names with commas between them, or `none`.
pub(crate) fn list<T: Named>(text: &str) -> anyhow::Result<std::collections::BTreeSet<T>> {
    let names = text.trim().trim_end_matches(',').split(',');
    names.filter(|_| fold(text) != "none").map(str::parse).collect()
}

/// An enum that [`named_enum`] declared.
pub(crate) trait Named:
    std::str::FromStr<Err = anyhow::Error> + std::fmt::Display + Ord
{
}

/// The names of an enum's values, and what each means, in the order of their declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    pub names: &'static [&'static str],
    pub descriptions: &'static [&'static str],
}

/// Declares an enum that people name in rules: parsed with [`fold`], refused with [`unknown`].
/// A value may be followed by `=` and its description for players.
macro_rules! named_enum {
    ($(#[$doc:meta])* $name:ident, $kind:literal {
        $($(#[$variant_doc:meta])* $variant:ident $(= $description:literal)?,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, schemars::JsonSchema)]
        #[derive(strum::Display, strum::VariantNames)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }

        #[allow(dead_code, reason = "a private enum may need only some of these")]
        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            pub const CHOICES: $crate::text::Choices = $crate::text::Choices {
                names: <Self as strum::VariantNames>::VARIANTS,
                descriptions: &[$(concat!($($description)?)),*],
            };

            pub fn name(self) -> &'static str {
                Self::CHOICES.names[self as usize]
            }

            pub fn description(self) -> &'static str {
                Self::CHOICES.descriptions[self as usize].trim()
            }
        }

        impl $crate::text::Named for $name {}

        impl std::str::FromStr for $name {
            type Err = anyhow::Error;

            fn from_str(text: &str) -> anyhow::Result<Self> {
                let folded = $crate::text::fold(text);
                let found = Self::ALL.iter().find(|value| value.name() == folded);
                let names = Self::CHOICES.names.iter().copied();
                found.copied().ok_or_else(|| $crate::text::unknown($kind, text, names))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use named_enum;
