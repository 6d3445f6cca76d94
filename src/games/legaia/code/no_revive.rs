//! Takes revival out of the item effect table.

use anyhow::Result;

use super::memory::Code;
use crate::games::legaia::code_layout::CODE_LAYOUT;
use crate::games::legaia::items::{EffectRow, USABLE, write_rows};
use crate::games::legaia::layout::{LAYOUT, TableAt};
use crate::output::Edits;

impl Code<'_> {
    pub(super) fn effects(&self) -> Result<Vec<EffectRow>> {
        self.exe.table(TableAt { rows: CODE_LAYOUT.effects.rows, ..LAYOUT.exe.effects })
    }

    pub(super) fn write_no_revive(&self, edits: &mut Edits) -> Result<()> {
        let known = &CODE_LAYOUT.effects;
        let old = self.effects()?;
        let mut new = old.clone();
        for effect in &mut new {
            if effect.class == known.revives {
                effect.flags &= !USABLE;
            }
            if effect.passive == known.lost_grail {
                effect.passive = known.no_passive;
            }
        }
        write_rows(self.exe, LAYOUT.exe.effects, &old, &new, "no-revive", edits)
    }
}
