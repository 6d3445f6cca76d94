//! A small linker for both games: objects from `patches/` and generated data in,
//! guarded writes into free space out. See `docs/assembly.md`.

mod blob;
mod object;
mod place;
mod program;

pub use blob::Blob;
pub use object::*;
pub use place::{NoRoom, Region};
pub use program::{HookSection, Linked, Program, Write};
