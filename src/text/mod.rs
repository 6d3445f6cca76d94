//! Reading what people write: text files, TOML, and names with typos.

mod file;
mod names;
mod toml_file;

pub(crate) use file::{open, read, read_from};
pub use names::Choices;
pub(crate) use names::{
    Named, Unknown, capitalised, first_few, fold, list, listed, named_enum, nearest, unknown,
};
pub use toml_file::TomlFile;
pub(crate) use toml_file::{built_in, parse_toml, printable, with_hint};
