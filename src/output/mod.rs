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
mod splice;

pub use changes::Changes;
pub use format::Format;
pub use patch::Patch;
pub(crate) use seal::is_sealed;
pub use splice::Stretch;

internal! {
    use edits::Edits;
    use patch::{Fault as PatchFault};
}
#[cfg(feature = "files")]
internal! {
    use files::*;
}
