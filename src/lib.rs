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

// Some of the code serves only a feature or the tests. A build with the tests reports the rest.
#![cfg_attr(not(all(feature = "cli", feature = "internals")), allow(dead_code, unused_imports))]

/// Imports names that are private to the crate, unless its own tests are being built.
macro_rules! internal {
    ($(use $($tree:tt)::+;)*) => {$(
        #[cfg(feature = "internals")]
        #[doc(hidden)]
        pub use $($tree)::+;
        #[cfg(not(feature = "internals"))]
        pub(crate) use $($tree)::+;
    )*};
}

mod binary;
#[cfg(feature = "cli")]
mod cli;
pub mod form;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod games;
#[cfg(not(feature = "internals"))]
mod games;
pub mod image;
pub mod model;
pub mod output;
pub mod passes;
pub mod pipeline;
pub mod plan;
pub mod random;
pub mod rules;
pub mod safety;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod script;
#[cfg(not(feature = "internals"))]
mod script;
pub mod spoiler;
mod text;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
#[cfg(feature = "files")]
pub use pipeline::Destination;
pub use pipeline::{Job, Patcher, Run};
pub use rules::Rules;

internal! {
    use games::ff1::contracts;
}
