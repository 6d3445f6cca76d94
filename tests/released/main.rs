//! What users stored with earlier releases must open in this one.
//!
//! Each numbered folder holds files that that release wrote. They are frozen: a change that fails
//! here breaks files that users have kept, and needs a migration rather than new fixtures.

mod saves;
mod spoilers;
#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};

use support::{Folder, path_from};

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.2.1").join(path)
}

/// A folder that holds the retail Final Fantasy ROM, named `in`.
fn with_retail_ff1() -> Folder {
    let folder = Folder::new();
    folder.write("in", std::fs::read(path_from("RGPATCH_FF1_ROM")).unwrap());
    folder
}

impl Folder {
    fn add_fixture(&self, path: &str, name: &str) {
        self.write(name, std::fs::read(fixture(path)).unwrap());
    }
}
