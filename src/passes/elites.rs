//! Marks species as elite until about the asked share of random battles hold one. Stats belong to
//! a species, so a single battle cannot be elite. The difficulty pass does the scaling.

use std::collections::BTreeSet;

use super::measures::is_protected;
use super::{Context, Pass};
use crate::model::{EnemyId, FormationId, Scale, Table, World};
use crate::plan::NoteKind;
use crate::rules::{Dial, Settings};

const SHORTFALL_WORTH_A_NOTE: Scale = Scale(20);

/// `None` unless the rules ask for elites. `rename` shows in their names what they are.
pub fn pass(base: &World, settings: &Settings, rename: fn(&mut World)) -> Option<Box<dyn Pass>> {
    if settings.dial(Dial::EliteChance) == Scale::ZERO {
        return None;
    }
    let protected: Vec<_> = base.formations.ids().filter(|&id| is_protected(base, id)).collect();
    Some(Box::new(move |world: &mut World, context: &mut Context<'_>| {
        mark(world, &protected, context);
        rename(world);
        Ok(())
    }))
}

/// For each species that may be elite, the random battles that hold it; and how many random
/// battles there are.
fn candidates(world: &World, protected: &[FormationId]) -> (Vec<(EnemyId, Vec<FormationId>)>, u32) {
    let rolled = |start_only: bool| -> BTreeSet<FormationId> {
        let areas = world.areas.values().filter(|area| area.is_start || !start_only);
        areas.flat_map(|area| &area.slots).map(|slot| slot.formation).collect()
    };
    let mut battles: Table<EnemyId, Vec<FormationId>> =
        world.enemies.ids().map(|id| (id, Vec::new())).collect();
    let random = rolled(false);
    for &id in &random {
        for enemy in world.formations[id].species() {
            battles[enemy].push(id);
        }
    }
    for &id in rolled(true).iter().chain(protected) {
        for group in &world.formations[id].groups {
            battles[group.enemy].clear();
        }
    }
    let open = world.enemies.ids().filter(|&id| world.safety.enemy(id).is_none());
    let open = open.map(|id| (id, std::mem::take(&mut battles[id])));
    (open.filter(|(_, battles)| !battles.is_empty()).collect(), random.len() as u32)
}

fn mark(world: &mut World, protected: &[FormationId], context: &mut Context<'_>) {
    let share = context.settings.dial(Dial::EliteChance);
    let (mut candidates, battles) = candidates(world, protected);
    let key = context.key.named("elites");
    candidates.sort_by_cached_key(|(id, _)| key.at(id.0).stream().below(u32::MAX));
    let wanted = share.apply(battles) as usize;
    let mut held = BTreeSet::new();
    for (id, battles) in candidates {
        let gained = battles.iter().filter(|battle| !held.contains(*battle)).count();
        if (held.len() + gained).abs_diff(wanted) < held.len().abs_diff(wanted) {
            held.extend(battles);
            world.enemies[id].elite = true;
        }
    }
    let reached = Scale::ratio(held.len() as u64, battles.into());
    if reached.0 + SHORTFALL_WORTH_A_NOTE.0 < share.0 {
        let reason = format_args!(
            "{reached} of random battles hold an elite: the rest hold only enemies of the \
                 starting area or of protected fights"
        );
        context.note(NoteKind::Capped, "elite-chance", reason);
    }
}
