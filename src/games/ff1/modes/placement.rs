//! Which rows can run at which event. In a battle or on a map the game is in the middle of
//! something, and a row that took the screen or changed a hero there would wreck it.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use crate::script::{Event, Program, Row};

/// What some event can run.
#[derive(Default)]
pub struct Reachable<'a> {
    pub rows: Vec<&'a Row>,
    pub routines: BTreeSet<&'a str>,
}

/// Refuses a row that cannot work where it stands.
pub fn check(program: &Program) -> Result<Reachable<'_>> {
    let mut reachable = Reachable::default();
    for (&event, rows) in &program.on {
        let mut pending: Vec<&Row> = rows.iter().collect();
        let mut routines = BTreeSet::new();
        while let Some(row) = pending.pop() {
            if !fits(row, event, program.mode.is_some()) {
                let place = if program.mode.is_some() { "a mode" } else { "the story" };
                bail!(
                    "in {place} of Final Fantasy, a `{}` row cannot run on `{event}`; docs/rows.md lists the events that each row fits",
                    row.kind()
                );
            }
            if *row == (Row::Stages {}) {
                pending.extend(program.stages.iter().flat_map(|stage| &stage.rows));
            }
            let called = row.routines().into_iter().filter(|name| routines.insert(name.as_str()));
            pending.extend(called.filter_map(|name| program.routines.get(name)).flatten());
            reachable.rows.push(row);
        }
        reachable.routines.extend(routines);
    }
    Ok(reachable)
}

fn fits(row: &Row, event: Event, is_mode: bool) -> bool {
    use Event::*;
    let in_battle = matches!(event, BattleRound | BattleItem);
    match row {
        Row::Call { .. }
        | Row::Goto { .. }
        | Row::If { .. }
        | Row::Set { .. }
        | Row::Add { .. } => true,
        Row::Pay { .. } | Row::OwnSave {} | Row::EraseSave {} | Row::End { .. } => true,
        Row::Refuse {} => event == BattleItem,
        Row::Autosave {} => !matches!(event, BattleItem | Wipe) && (is_mode || event != NewGame),
        Row::Give { .. }
        | Row::Rest {}
        | Row::Promote {}
        | Row::RaiseParty { .. }
        | Row::Equip { .. }
        | Row::Outfit { .. }
        | Row::Teach { .. } => !in_battle,
        Row::Say { .. } | Row::Menu { .. } | Row::Shop { .. } => {
            !in_battle && (is_mode || event != SceneEntry)
        }
        Row::PartyMenu {} | Row::Inn { .. } | Row::WarnFallen { .. } => is_mode && !in_battle,
        Row::Battle { .. } | Row::Stages {} => is_mode && matches!(event, NewGame | BetweenStages),
        Row::Record { .. } | Row::Custom { .. } => is_mode,
    }
}
