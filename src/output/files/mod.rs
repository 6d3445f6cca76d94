//! Writes a run's files, so that they appear whole or not at all.

mod copy;
mod head_start;
mod output_path;
mod replace;
mod staged;
mod transaction;

pub(crate) use output_path::{
    Occupied, check_folder, folder_of, is_same_file, resolved, suits_windows,
};
pub use staged::clean_up_on_interrupt;
pub use transaction::{Pending, Replace, Transaction};
