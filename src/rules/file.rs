//! Rules files, in TOML or JSON.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use super::Rules;
use crate::text;

/// Parsing takes many times a file's size in memory, and real rules files are under 1 KiB.
const MAX_BYTES: usize = 1 << 20;

impl Rules {
    /// Reads a rules `file` that errors call `path`.
    pub fn read_from(path: &Path, file: impl Read) -> Result<Self> {
        Self::parse(&path.display().to_string(), &text::read_from(path, file, MAX_BYTES as u64)?)
    }

    pub(crate) fn parse(name: &str, contents: &str) -> Result<Self> {
        ensure!(
            !contents.trim().is_empty(),
            "{name} is empty; save your rules in it, or leave out --rules"
        );
        ensure!(
            contents.len() <= MAX_BYTES,
            "{name} is over the limit of {MAX_BYTES} bytes for a rules file; check that it is the file you meant"
        );
        match contents.trim_start().starts_with('{') {
            true => serde_json::from_str(contents)
                .map_err(|error| anyhow!("{name}: {}", text::with_hint(&error.to_string()))),
            false => text::parse_toml(name, contents),
        }
    }
}
