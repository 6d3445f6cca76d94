//! `--spellbook` and `--shuffle spell-levels`: the books themselves, their checker rules, and play.

mod books;
mod breaches;
mod casting;
mod menus;
#[allow(unused)]
#[path = "../ff1_modes/play.rs"]
mod mode_play;
mod modes;
#[path = "../ff1/play.rs"]
mod play;
#[allow(dead_code)]
#[path = "../ff1_fixes/staging.rs"]
mod staging;
#[path = "../support/mod.rs"]
mod support;

use rgpatch::model::{Spell, SpellId, World};

const BOOK: &str = "spellbook = true";
const SHUFFLE: &str = "shuffle = ['spell-levels']";

fn name(world: &World, id: SpellId) -> &str {
    &world.items[world.spells[id].item].name
}

fn find(world: &World, wanted: impl Fn(&Spell) -> bool) -> SpellId {
    world.spells.iter().find(|(_, spell)| wanted(spell)).expect("no such spell").0
}
