//! Takes revival out of the item effect table.

use anyhow::Result;

use super::memory::Code;
use crate::games::legaia::bytes::bytes_of;
use crate::games::legaia::code_layout::CODE_LAYOUT;
use crate::games::legaia::items::{EffectRow, USABLE};
use crate::games::legaia::layout::{Address, LAYOUT, TableAt};
use crate::output::Edits;

impl Code<'_> {
    pub(in crate::games::legaia) fn effects(&self) -> Result<Vec<EffectRow>> {
        self.exe.table(TableAt { rows: CODE_LAYOUT.effects.rows, ..LAYOUT.exe.effects })
    }

    pub(super) fn no_revive_edits(&self) -> Result<Edits> {
        let known = &CODE_LAYOUT.effects;
        let addresses =
            (LAYOUT.exe.effects.address.0..).step_by(size_of::<EffectRow>()).map(Address);
        let mut edits = Edits::new();
        for (address, old) in addresses.zip(self.effects()?) {
            let mut new = old;
            if old.class == known.revives {
                new.flags &= !USABLE;
            }
            if old.passive == known.lost_grail {
                new.passive = known.no_passive;
            }
            if (new.flags, new.passive) != (old.flags, old.passive) {
                edits.write(self.exe.edit_address(address)?, bytes_of(&new)?, "no-revive")?;
            }
        }
        Ok(edits)
    }
}
