//! Legend of Legaia's data: on sample discs, beside `legaia-patcher`, and on a retail disc.

mod disc;
mod fitting;
mod refusals;
mod retail;
mod round_trip;
mod second_opinion;
mod shuffles;
#[path = "../support/mod.rs"]
mod support;
mod traps;
mod trial;
