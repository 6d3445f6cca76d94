//! The games: bytes to the model and back.

mod attachments;
pub mod ff1;
mod game;
pub mod legaia;
pub mod link;
mod lookup;

pub use attachments::*;
pub use game::*;
pub use lookup::*;
