//! The files that players have and the files that rgpatch writes.

mod failures;
mod fixtures;
mod forms;
mod layout;
mod limits;
mod outputs;
mod outside_patchers;
mod packing;
mod patches;
mod refusals;
mod rom_headers;
mod saves;
mod sources;
#[path = "../support/mod.rs"]
mod support;
mod texts;
mod transaction;
