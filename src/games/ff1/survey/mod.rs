//! What the generators know before any seed: `tables/ff1/enemizer.toml`, and what the image says.

mod change;
mod slots;
mod table;

pub use change::Change;
pub use slots::{Freedom, Side, Survey};
pub use table::{Danger, Effect, EnemizerData, Habitat, SpellList, Variant};
