//! An offline patcher for Legend of Legaia (PS1) and Final Fantasy (NES).
//!
//! ```no_run
//! use rgpatch::{Destination, Patcher, Rules};
//!
//! let patcher = Patcher::open("legaia.cue")?;
//! let rules = Rules { seed: Some("RIM-0042".parse()?), preset: Some("hard".into()), ..Rules::default() };
//! let run = patcher.job(rules)?.run()?;
//! println!("{}", run.spoiler.to_text());
//! Destination::new("out.bin").save(&patcher, &run)?;
//! # anyhow::Ok(())
//! ```
//!
//! To add a pass of your own, implement [`passes::Pass`] on the [`model`] and give it to
//! [`Job::with_pass`]. What these pages do not show is internal, and changes freely.
//!
//! Two Cargo features are on by default: `files` saves runs through `Destination`, and `cli` is the
//! command line. Without them the library builds for `wasm32-unknown-unknown`.

// Some of the code serves only a feature. The default build still reports what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod games;
#[doc(hidden)]
pub mod image;
pub mod model;
#[doc(hidden)]
pub mod output;
pub mod passes;
pub mod pipeline;
pub mod plan;
pub mod random;
pub mod rules;
pub mod safety;
#[doc(hidden)]
pub mod script;
pub mod spoiler;
mod text;

pub use games::ff1::contracts;
#[cfg(feature = "files")]
pub use pipeline::Destination;
pub use pipeline::{Job, Patcher, Run};
pub use rules::Rules;
