//! Encounters where all areas share one table: an area's slots are redrawn from its surroundings.

use crate::model::{Area, FormationId, FormationRole, Terrain, World};
use crate::passes::measures::{doubled_exp, holds_story_enemy};
use crate::passes::{Context, Pass};

pub(super) fn pass(base: &World) -> Box<dyn Pass> {
    let areas = base.areas.iter().filter(|(_, area)| !area.is_start);
    let areas: Vec<_> = areas.map(|(id, area)| (id, choices(base, area))).collect();
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        for (id, choices) in &areas {
            // Dealt rather than picked, so that an area repeats a battle only when it must.
            let mut deck = choices.clone();
            context.key.named("encounters").at(id.0).stream().shuffle(&mut deck);
            let open_slots = world.areas[*id]
                .slots
                .iter_mut()
                .filter(|slot| can_move(context.base, slot.formation));
            for (slot, &formation) in open_slots.zip(deck.iter().cycle()) {
                slot.formation = formation;
            }
        }
        Ok(())
    })
}

fn can_move(base: &World, id: FormationId) -> bool {
    base.safety.formation(id) != Some(FormationRole::Barred)
        && !holds_story_enemy(base, &base.formations[id])
}

fn choices(base: &World, area: &Area) -> Vec<FormationId> {
    let mean_exp = |area: &Area| area.mean(|id| doubled_exp(base, id));
    let own_exp = mean_exp(area);
    let is_alike = |other: &&Area| {
        let exp = mean_exp(other);
        let is_close = own_exp.max(exp) * 2 <= own_exp.min(exp) * 3;
        other.terrain == area.terrain && (area.terrain == Terrain::Dungeon || is_close)
    };
    let surroundings = area.neighbours.iter().filter_map(|&id| base.areas.get(id)).filter(is_alike);
    let slots = surroundings.chain([area]).flat_map(|area| &area.slots);
    let mut choices: Vec<_> =
        slots.map(|slot| slot.formation).filter(|&id| can_move(base, id)).collect();
    choices.sort_unstable();
    choices.dedup();
    choices
}
