//! The rows that become hooks, as against those that become scripts.

use anyhow::{Result, bail, ensure};

use crate::script::{Event, Program, Row};

#[derive(Debug, Default)]
pub struct RunRules {
    /// Saves carry the run's prefix, and a new one replaces the last.
    pub own_save: bool,
    pub erases: bool,
    pub no_items: bool,
    /// The story saves by itself on entering a world map.
    pub autosave: bool,
    /// Records are kept, in a file of their own.
    pub records: bool,
}

impl RunRules {
    /// Refuses a row that is bound where Legaia has nothing to run it.
    pub fn of(program: &Program) -> Result<Self> {
        let has = |wanted: Row| program.rows().any(|row| *row == wanted);
        let rules = Self {
            own_save: has(Row::OwnSave {}),
            erases: has(Row::EraseSave {}),
            no_items: has(Row::Refuse {}),
            autosave: has(Row::Autosave {}),
            records: program.rows().any(|row| matches!(row, Row::Record { .. })),
        };
        ensure!(
            rules.own_save || !rules.erases,
            "`erase-save` would erase ordinary saves; add an `own-save` row, or use --ironman"
        );
        let is_story = program.mode.is_none();
        for (&event, rows) in &program.on {
            for row in rows {
                match (event, row) {
                    (_, Row::OwnSave {} | Row::Autosave {})
                    | (Event::BattleItem, Row::Refuse {})
                    | (Event::Wipe, Row::EraseSave {})
                    | (Event::NewGame, Row::Pay { .. } | Row::Give { .. }) => {}
                    (Event::BattleItem | Event::BattleRound, _) => {
                        bail!(
                            "Legaia runs no script in battle, so `{row}` cannot be bound to `{event}`"
                        )
                    }
                    _ if is_story => bail!(
                        "in Legaia's story, `{row}` cannot be bound to `{event}`; \
                         add requires = \"game.ff1\" to the row, or play a --mode"
                    ),
                    _ => {}
                }
            }
        }
        Ok(rules)
    }
}
