//! Generates a Contracts campaign. It judges enemies as drawn but not yet scaled, so that a preset
//! makes the same battles harder rather than smaller.

mod drawing;
mod offers;
mod routes;

use anyhow::{Result, bail, ensure};

use super::campaign::{MODE, TOP_LEVEL};
use super::shape::Shape;
use super::words::Words;
use crate::games::ff1::survey::Survey;
use crate::model::World;
use crate::passes::Pass;
use crate::rules::{Rules, Settings};
use crate::script::{Event, Names, Program, Row};
use drawing::Generator;
use offers::Armoury;

/// Contracts has no maps or stages, and settles its battles by itself.
const NEVER_FIRED: [Event; 4] =
    [Event::BetweenStages, Event::SceneEntry, Event::BattleEnd, Event::Wipe];
const NEEDS_ITEMS: &str = "whose battle rules and Market count on DRINK and ITEM";

/// `None` unless the run's mode is Contracts.
pub fn pass(
    base: &World,
    rules: &Rules,
    settings: &Settings,
    program: &Program,
) -> Result<Option<Box<dyn Pass>>> {
    if program.mode.as_deref() != Some(MODE) {
        return Ok(None);
    }
    refuse_what_cannot_work(settings, program)?;
    Words::load(rules.language(), &rules.packs)?;
    Ok(Some(Box::new(Generator {
        shape: Shape::load(&rules.packs)?,
        survey: Survey::new(base, settings, Some((0..=TOP_LEVEL.into()).collect()))?,
        armoury: Armoury::new(base),
        names: Names::of(settings.game),
    })))
}

fn refuse_what_cannot_work(settings: &Settings, program: &Program) -> Result<()> {
    ensure!(
        !settings.hardcore,
        "--hardcore cannot be used in Contracts, {NEEDS_ITEMS}; use --ironman instead"
    );
    for event in NEVER_FIRED {
        ensure!(
            program.rows_on(event).is_empty(),
            "a modifier's rows on `{event}` cannot work in Contracts, which never fires that event; leave one out"
        );
    }
    for row in program.rows() {
        if let Some(reason) = why_not(row) {
            bail!(
                "a modifier's `{}` row cannot work in Contracts, {reason}; leave one out",
                row.kind()
            );
        }
    }
    Ok(())
}

fn why_not(row: &Row) -> Option<&'static str> {
    use Row::*;
    match row {
        Battle { .. }
        | RaiseParty { .. }
        | Promote {}
        | Equip { .. }
        | Outfit { .. }
        | Teach { .. }
        | Rest {}
        | Inn { .. }
        | WarnFallen { .. }
        | PartyMenu {} => Some("which has its own heroes and battles"),
        End { .. } | EraseSave {} => Some("as it would erase the Records with the save"),
        Refuse {} => Some(NEEDS_ITEMS),
        _ => None,
    }
}
