//! What a plan changes in Legaia's code and scripts, as against its tables.

mod ap_gain;
mod carry;
mod checks;
mod fixes;
mod growth;
mod hardcore;
mod hooks;
mod ironman;
mod memory;
mod new_game;
mod no_revive;
mod notes;
mod rows;
mod run_rules;
pub mod sample;

use anyhow::{Result, ensure};

pub use fixes::mend_scene;
pub use memory::{BATTLE, Code, EXE, MENU, SceneScript, in_overlay};
pub use new_game::read_outfits;

use crate::output::Edits;
use crate::plan::{Plan, Stamp};
use crate::rules::Hook;
use run_rules::RunRules;

impl Code<'_> {
    /// Every edit to code. A mode's scripts come from [`Self::rewrite_scene`].
    pub fn edits(&self, plan: &Plan, stamp: &Stamp) -> Result<Edits> {
        ensure!(
            plan.program.mode.is_some() || !plan.settings.has(Hook::OneChapter),
            "on Legend of Legaia, one-chapter ends Boss Rush at Zeto; add --mode boss-rush"
        );
        let rules = RunRules::of(&plan.program)?;
        let mut edits = self.hook_edits(plan, stamp, &rules)?;
        if rules.own_save {
            self.write_prefix(stamp, &mut edits)?;
        }
        if rules.no_items {
            self.write_item_ban(&mut edits)?;
        }
        if plan.settings.has(Hook::NoRevive) {
            self.write_no_revive(&mut edits)?;
        }
        Ok(edits)
    }
}
