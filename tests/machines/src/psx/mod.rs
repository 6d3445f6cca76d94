//! As much of a PlayStation, and of Legend of Legaia on it, as its hooks and scripts need.

mod card;
mod console;
mod cpu;
mod field;
mod instruction;
mod ram;

pub use card::{BLOCK, Card, Flaw};
pub use console::Console;
pub use cpu::{Cpu, Fault, reg};
pub use field::{Field, Prompt, Scenes, address};
pub use instruction::{Act, Interpreter};
pub use ram::Ram;
