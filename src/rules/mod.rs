//! What a run is asked to do. [`Rules`] is the request, for any game; [`Settings`] is what it
//! comes to on one game.
//!
//! A [`Rule`] is one thing that a player can ask for. Presets and modifiers work through three
//! smaller things: a [`Knob`] is a difficulty setting that players can also tweak, a [`Dial`] is a
//! scale that only modifiers set, and a [`Hook`] is behaviour that a modifier switches on.

mod describe;
mod file;
mod knobs;
mod mode;
mod modifier;
mod modifier_state;
mod names;
mod new_game_plus;
mod offers;
mod pack;
mod preset;
mod resolve;
mod rule_set;
mod seed;
mod settings;
pub mod share_code;
mod spelling;
mod table;

pub use knobs::{Knobs, Setting};
pub use modifier_state::{ModifierSlot, ModifierState};
pub use names::*;
pub use new_game_plus::NewGamePlus;
pub use offers::AllowedValue;
pub use pack::{Pack, PackFolder};
pub use rule_set::RuleSet;
pub use seed::{Secret, Seed};
pub use settings::{Carried, Features, Settings};
pub use table::*;

pub use crate::text::{Choices, TomlFile};

internal! {
    use mode::Mode;
    use modifier::{Modifier, Scalar};
    use preset::Preset;
    use resolve::{Definitions, Resolved};
}

/// Raised by any change to what a seed yields. Spoilers, share codes and run blocks carry it.
pub const LOGIC_VERSION: u16 = 2;
