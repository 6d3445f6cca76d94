//! Seeds as things to share, through the binary: spoilers, codes, batches, diffs and races.

mod batch;
mod codes;
mod diff;
mod docs;
mod earlier;
mod edited;
mod html;
mod migrations;
mod race;
mod rebuild;
mod seeds_file;
mod stored;
#[path = "../support/mod.rs"]
mod support;
mod verify;

use std::collections::BTreeMap;

use serde_json::Value;
use support::Folder;

impl Folder {
    fn parsed(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    /// Saves a changed copy of a JSON file, laid out as another tool would.
    fn edit(&self, from: &str, to: &str, change: impl FnOnce(&mut Value)) {
        let mut json = self.parsed(from);
        change(&mut json);
        self.write(to, format!("{json:#}"));
    }

    /// The names in a subfolder, sorted.
    fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Every file here and in the subfolders, by its path.
    fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        let paths = self.names().into_iter().flat_map(|name| match self.path(&name).is_dir() {
            true => self.names_in(&name).iter().map(|file| format!("{name}/{file}")).collect(),
            false => vec![name],
        });
        paths.map(|path| (path.clone(), self.read(&path))).collect()
    }

    /// One field of each of a manifest's seeds.
    fn listed(&self, manifest: &str, field: &str) -> Vec<Value> {
        let seeds = self.parsed(manifest)["seeds"].take();
        seeds.as_array().unwrap().iter().map(|record| record[field].clone()).collect()
    }

    #[track_caller]
    fn assert_same(&self, a: &str, b: &str) {
        assert!(self.read(a) == self.read(b), "{a} and {b} differ");
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in: {text}");
    }
}

/// Text as Windows PowerShell saves it.
fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}
