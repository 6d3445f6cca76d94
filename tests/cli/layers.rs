//! The top-level modules of `src/` use each other in one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Uses = BTreeMap<String, BTreeSet<String>>;

fn source_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap_or_default(),
    }
}

/// The first name of each path that starts at the crate's root, in `crate::{a, b::c}` too.
fn roots_named(source: &str) -> BTreeSet<String> {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code: String = code.flat_map(|line| [line, " "]).collect();
    let name = |text: &str| {
        text.trim_start().chars().take_while(|&it| it.is_alphanumeric() || it == '_').collect()
    };
    let mut names = BTreeSet::new();
    for rest in code.split("crate::").skip(1) {
        names.insert(name(rest));
        let mut depth = 0;
        for (at, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (0, _) => break,
                (1, '{' | ',') => drop(names.insert(name(&rest[at + 1..]))),
                _ => {}
            }
        }
    }
    names
}

/// What is left once every module that uses no remaining one has been taken away.
fn tangle(mut uses: Uses) -> Uses {
    loop {
        let left: BTreeSet<_> = uses.keys().cloned().collect();
        for (module, used) in &mut uses {
            used.retain(|other| other != module && left.contains(other));
        }
        uses.retain(|_, used| !used.is_empty());
        if uses.len() == left.len() {
            return uses;
        }
    }
}

fn top_level_uses() -> Uses {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap();
    let module = |path: &Path| {
        let mut used = roots_named(&source_of(path));
        // The root passes these on from the pipeline.
        if ["Destination", "Job", "Patcher", "Run"].iter().any(|name| used.contains(*name)) {
            used.insert("pipeline".into());
        }
        (path.file_stem().unwrap().to_string_lossy().into_owned(), used)
    };
    entries.map(|entry| module(&entry.unwrap().path())).collect()
}

#[test]
fn top_level_modules_have_no_cycle() {
    let mut uses = top_level_uses();
    assert_eq!(tangle(uses.clone()), Uses::new());

    uses.get_mut("model").unwrap().extend(roots_named("use crate::{text::fold, spoiler::{A, B}};"));
    assert!(tangle(uses).contains_key("model"), "a planted cycle is found");
}

#[test]
fn shared_layers_know_no_game_and_the_checker_knows_no_pass() {
    let uses = top_level_uses();
    for module in ["model", "rules", "script", "plan", "passes", "safety", "image", "output"] {
        assert!(!uses[module].contains("games"), "{module} uses games");
    }
    assert!(!uses["safety"].contains("passes"));
    assert!(uses["passes"].is_disjoint(&["image".into(), "output".into()].into()));
}
