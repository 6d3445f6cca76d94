//! From sparse edits to an image or a patch, in files that appear whole or not at all.
//!
//! Nothing here knows a game.

mod changes;
mod copy;
mod destination;
mod edits;
mod format;
mod head_start;
mod patch;
mod seal;
mod staged;
mod transaction;

pub use changes::Changes;
pub(crate) use destination::{Occupied, check_folder, folder_of, is_same_file, resolved};
pub use edits::Edits;
pub use format::Format;
pub use patch::{Fault as PatchFault, Patch};
pub(crate) use seal::is_sealed;
pub use staged::clean_up_on_interrupt;
pub use transaction::{Pending, Replace, Transaction};
