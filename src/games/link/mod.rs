//! A small linker for both games: objects from `patches/` and generated data in,
//! guarded writes into free space out. See `docs/assembly.md`.

mod blob;
mod linker;
mod object;
mod place;

pub use blob::Blob;
pub use linker::{HookSection, Linked, Linker, Write};
pub use object::*;
pub use place::{FreeRange, NoRoom};
