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
pub use format::Format;
pub(crate) use seal::is_sealed;

internal! {
    use edits::Edits;
    use patch::{Fault as PatchFault, Patch};
}
#[cfg(feature = "files")]
internal! {
    use files::*;
}
