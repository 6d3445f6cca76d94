//! Packs: folders of data files that add modifiers, presets, modes and bosses.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::text::{self, TomlFile};

const MAX_ENTRIES: usize = 1000;
const MAX_DEPTH: usize = 4;
/// Of all the TOML in a run's packs.
pub(super) const MAX_BYTES: usize = 4 << 20;

/// What a pack's file holds, told by its top folder. A file anywhere else is a modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackFolder {
    Modifiers,
    Presets,
    Modes,
    Bosses,
    Contracts,
}

impl PackFolder {
    /// The files of this kind in all of `packs`.
    pub(crate) fn files(self, packs: &[Pack]) -> impl Iterator<Item = TomlFile> {
        packs.iter().flat_map(move |pack| {
            let files = pack.files.iter().filter(move |(path, _)| Self::of(path) == self);
            files.map(|(path, text)| TomlFile {
                name: text::printable(&format!("{}/{path}", pack.name)).into(),
                text: text.clone().into(),
            })
        })
    }

    fn of(path: &str) -> Self {
        match path.split_once('/').map(|(top, _)| top.to_lowercase()).as_deref() {
            Some("presets") => Self::Presets,
            Some("modes") => Self::Modes,
            Some("bosses") => Self::Bosses,
            Some("contracts") => Self::Contracts,
            _ => Self::Modifiers,
        }
    }
}

/// An id from a definition file, folded. Ids are typed in commands and stored in run blocks.
pub(super) fn checked_id(file: &TomlFile, id: &str) -> Result<String> {
    let folded = text::fold(id);
    let is_plain = folded.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    ensure!(
        is_plain && (1..=40).contains(&folded.len()) && !folded.starts_with('-'),
        "{}: the id {id:?} must be 1 to 40 letters, digits and hyphens, such as `my-rule`",
        file.name
    );
    Ok(folded)
}

/// A pack's text. It is part of the rules, so a spoiler rebuilds its game without the folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    pub name: String,
    /// The text of each `.toml` file, by its path inside the pack.
    pub files: BTreeMap<String, String>,
}

impl Pack {
    /// Reads every `.toml` file under `folder`. Also returns their paths, which are a run's inputs.
    pub fn read(folder: &Path) -> Result<(Self, Vec<PathBuf>)> {
        let read = |root: PathBuf| {
            ensure!(
                root.is_dir(),
                "it is not a folder; give the folder that holds its .toml files"
            );
            let name = root.file_name().unwrap_or_default().to_string_lossy().into_owned();
            scan(&root).map(|(files, paths)| (Self { name, files }, paths))
        };
        let pack = folder.canonicalize().map_err(Into::into).and_then(read);
        pack.with_context(|| format!("cannot use the pack {}", folder.display()))
    }

    /// Refuses packs that are too large together. Those inside a spoiler or a rules file, and
    /// those that a program builds, have met no other limit.
    pub(super) fn check_size(packs: &[Self]) -> Result<()> {
        let sizes: Vec<_> =
            packs.iter().flat_map(|it| it.files.values().map(String::len)).collect();
        ensure!(
            sizes.len() <= MAX_ENTRIES && sizes.iter().sum::<usize>() <= MAX_BYTES,
            "a run's packs may hold {MAX_ENTRIES} files and {MAX_BYTES} bytes in all; leave some out"
        );
        Ok(())
    }
}

/// The `.toml` files under `root`, by their paths inside it. Also returns their real paths.
fn scan(root: &Path) -> Result<(BTreeMap<String, String>, Vec<PathBuf>)> {
    let (mut files, mut paths) = (BTreeMap::new(), Vec::new());
    let (mut folders, mut entries, mut bytes) = (vec![(root.to_owned(), String::new())], 0, 0);
    while let Some((folder, prefix)) = folders.pop() {
        let depth = prefix.matches('/').count();
        ensure!(depth <= MAX_DEPTH, "{prefix} is over {MAX_DEPTH} folders deep; move its files up");
        for entry in fs::read_dir(folder)? {
            entries += 1;
            ensure!(
                entries <= MAX_ENTRIES,
                "it holds over {MAX_ENTRIES} files; keep only the pack's own"
            );
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            // Hidden names cover .git, editors' lock files and macOS's ._ files.
            if name.starts_with('.') || !(name.to_lowercase().ends_with(".toml") || path.is_dir()) {
                continue;
            }
            let inner = format!("{prefix}{name}");
            let path = path.canonicalize().with_context(|| format!("cannot open {inner}"))?;
            ensure!(path.starts_with(root), "{inner} links outside the pack; copy it in instead");
            if path.is_dir() {
                folders.push((path, inner + "/"));
                continue;
            }
            ensure!(path.is_file(), "{inner} is not an ordinary file; remove it");
            let text = text::read(paths.push_mut(path), MAX_BYTES as u64)?;
            bytes += text.len();
            ensure!(
                bytes <= MAX_BYTES,
                "its files add up to over {MAX_BYTES} bytes; leave some out"
            );
            files.insert(inner, text);
        }
    }
    ensure!(!files.is_empty(), "it holds no .toml file; check the folder's name");
    Ok((files, paths))
}
