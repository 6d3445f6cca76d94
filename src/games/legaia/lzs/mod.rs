//! The game's LZSS: a flag byte, then eight tokens, each a literal or a copy from a 4 KiB ring.
//!
//! A stream has no header and no terminator; the caller knows the unpacked size.

mod decode;
mod encode;
mod splice;
#[cfg(test)]
mod tests;
mod token;

pub use decode::{LzsStream, decompress};
pub use encode::{compress, compress_greedy};
pub use splice::{Editable, Splice, SplicePart};
