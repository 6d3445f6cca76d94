//! How dangerous a battle is: the HP that a party of a given level can expect to lose in it.

mod compare;
mod needs;
mod roster;

pub use compare::area_dangers;
pub use needs::Needs;
pub use roster::{Fighter, Roster, seated};
