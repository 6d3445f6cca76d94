//! Encounters where all areas share one table: an area's slots are redrawn from its surroundings.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::model::{Area, FormationId, FormationRole, Slot, Terrain, World};
use crate::passes::measures::{doubled_exp, holds_story_enemy, most_trapped, trapped};
use crate::passes::{Context, Pass};

pub(super) fn pass(base: &World) -> Box<dyn Pass> {
    let areas = base.areas.iter().filter(|(_, area)| !area.is_start);
    let areas: Vec<_> = areas.map(|(id, area)| (id, choices(base, area))).collect();
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        for (id, choices) in &areas {
            // Dealt rather than picked, so that an area repeats a battle only when it must.
            let mut deck = choices.clone();
            context.key.named("encounters").at(id.0).stream().shuffle(&mut deck);
            let (base, area) = (context.base, &mut world.areas[*id]);
            let is_open = |slot: &Slot| can_move(base, slot.formation);
            let kept = trapped(base, area.slots.iter().filter(|slot| !is_open(slot)));
            let mut room = most_trapped(base, area) - kept;
            let mut next = deck.iter().cycle();
            for slot in area.slots.iter_mut().filter(|slot| is_open(slot)) {
                let cost = |formation| trapped(base, [&Slot { formation, ..*slot }]);
                // Only an area whose own battles are all inescapable has no other, and it has room.
                let dealt = next.by_ref().take(deck.len()).find(|&&it| cost(it) <= room);
                if let Some(&formation) = dealt {
                    room -= cost(formation);
                    slot.formation = formation;
                }
            }
            if odds(area) == odds(&base.areas[*id]) {
                area.slots.clone_from(&base.areas[*id].slots);
            }
        }
        Ok(())
    })
}

/// Each battle's weight. An area with the same odds has only changed its order.
fn odds(area: &Area) -> BTreeMap<FormationId, u32> {
    let mut odds = BTreeMap::new();
    for slot in &area.slots {
        *odds.entry(slot.formation).or_default() += u32::from(slot.weight);
    }
    odds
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
    slots.map(|slot| slot.formation).filter(|&id| can_move(base, id)).sorted().dedup().collect()
}
