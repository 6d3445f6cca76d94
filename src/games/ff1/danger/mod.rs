//! How dangerous a battle is: the HP that a party of a given level can expect to lose in it.

mod compare;
mod menace;
mod needs;
mod roster;
mod trial;

pub use compare::area_dangers;
pub use menace::Menace;
pub use needs::Needs;
pub use roster::{Fighter, Roster, seated};
pub use trial::Trial;
