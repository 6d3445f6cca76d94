//! From sparse edits to an image or a patch, in files that appear whole or not at all.
//!
//! Nothing here knows a game.

mod changes;
mod edits;
#[cfg(feature = "files")]
mod files;
mod format;
mod patch;
mod seal;

pub use changes::Changes;
pub use edits::Edits;
#[cfg(feature = "files")]
pub use files::*;
pub use format::Format;
pub use patch::{Fault as PatchFault, Patch};
pub(crate) use seal::is_sealed;
