//! `--fixes` on Final Fantasy. Each test plays a bug with fixes off, and the same with them on.

mod blows;
mod combined;
mod party;
#[path = "../ff1/play.rs"]
mod play;
mod rounds;
mod spells;
mod staging;
#[path = "../support/mod.rs"]
mod support;
mod tactics;
