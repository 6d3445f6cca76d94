//! Reading what people write: text files, and names with typos.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::DeserializeOwned;

/// Reads a text file of at most `limit` bytes. A BOM picks UTF-16; all else is UTF-8.
pub(crate) fn read(path: &Path, limit: u64) -> Result<String> {
    let shown = path.display();
    let file = File::open(path).with_context(|| format!("cannot open {shown}"))?;
    let mut text = String::new();
    let mut decoder = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(file)
        .take(limit + 1);
    let outcome = decoder.read_to_string(&mut text);
    ensure!(
        decoder.limit() > 0,
        "{shown} is over the limit of {limit} bytes for this kind of file; check that it is the file you meant"
    );
    outcome.with_context(|| {
        format!("cannot read {shown} as text; it must be a file saved as UTF-8")
    })?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

/// Parses TOML. An error names the file, the line and, for a typo, the nearest valid name.
pub(crate) fn parse_toml<T: DeserializeOwned>(file: &str, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let start = error.span().map_or(0, |span| span.start);
        anyhow!("{file}, line {}: {}", line_at(text, start), with_hint(error.message()))
    })
}

/// The line, from 1, that holds byte `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Adds the nearest valid name to serde's "unknown field `a`, expected one of `b`, `c`".
pub(crate) fn with_hint(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let typo = quoted.next().filter(|_| message.starts_with("unknown "));
    match typo.and_then(|typo| nearest(typo, quoted)) {
        Some(name) => format!("{message}; did you mean `{name}`?"),
        None => message.to_owned(),
    }
}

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
        names.join(", ")
    );
    Unknown { typo: typo.to_owned(), message }.into()
}

/// The error that [`unknown`] gives. It keeps the typo, so that a caller can find its line.
#[derive(Debug)]
pub(crate) struct Unknown {
    pub typo: String,
    message: String,
}

impl std::fmt::Display for Unknown {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Unknown {}

/// A rule's name as it is looked up: letter case, outer spaces and `_` for `-` do not count.
pub(crate) fn fold(name: &str) -> String {
    name.trim().to_lowercase().replace('_', "-")
}

/// Declares an enum that people name in rules: parsed with [`fold`], refused with [`unknown`].
macro_rules! named_enum {
    ($(#[$doc:meta])* $name:ident, $kind:literal { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, schemars::JsonSchema)]
        #[derive(strum::Display, strum::IntoStaticStr, strum::VariantArray)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }

        impl $name {
            pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

            pub fn name(self) -> &'static str {
                self.into()
            }
        }

        impl std::str::FromStr for $name {
            type Err = anyhow::Error;

            fn from_str(text: &str) -> anyhow::Result<Self> {
                let folded = $crate::text::fold(text);
                let found = Self::ALL.iter().find(|value| value.name() == folded);
                let names = Self::ALL.iter().map(|value| value.name());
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
