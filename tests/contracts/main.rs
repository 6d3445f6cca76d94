//! The Contracts mode. `generator` and `sample` need no game; the rest play the retail ROM by pad alone.

mod balance;
mod campaign;
mod company;
mod generator;
mod player;
mod power_on;
mod rules;
mod sample;
mod saves;
mod screens;
mod spending;
mod strategy;
#[path = "../support/mod.rs"]
mod support;
mod upkeep;

use rgpatch::rules::Pack;
use rgpatch::{Patcher, Run};

/// A run of Contracts. `rules` is as in [`support::rules`]; `files` go in a pack's `contracts/`.
fn try_run(patcher: &Patcher, rules: &str, files: &[(&str, &str)]) -> anyhow::Result<Run> {
    let mut rules = support::rules(&format!("mode = 'contracts'; {rules}"));
    if !files.is_empty() {
        let file = |(name, text): &(&str, &str)| {
            (format!("contracts/{name}.toml"), text.replace(';', "\n"))
        };
        rules.packs.push(Pack { name: "test".to_owned(), files: files.iter().map(file).collect() });
    }
    patcher.job(rules)?.run()
}
