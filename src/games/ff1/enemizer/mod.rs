//! The enemizer. It puts a new species in each ordinary enemy slot.

mod draft;
mod looks;
mod names;
mod perks;
mod spells;

use std::sync::Arc;

use enum_map::EnumMap;

use super::survey::{Freedom, Survey};
use crate::model::{Attacks, Enemy, EnemyId, Stat, World};
use crate::passes::{Context, Pass};
use crate::rules::Dial;
use draft::Draft;
pub use names::mark_elites;

type Stats = EnumMap<Stat, u32>;

/// The stats that come from class and level. The others start from the slot's own.
const BY_LEVEL: [Stat; 4] = [Stat::Attack, Stat::Defence, Stat::Accuracy, Stat::Evasion];
/// How many of the image's enemies, nearest in level, set what is usual for a level.
const PEERS: usize = 13;

pub(super) fn pass(base: &World, survey: Arc<Survey>) -> Box<dyn Pass> {
    let ordinary = survey.slots.iter().filter(|(_, slot)| slot.roams);
    let mut ranked: Vec<_> = ordinary.map(|(id, slot)| (slot.level, id)).collect();
    ranked.sort_by_key(|&(level, id)| (level, base.enemies[id].stats[Stat::Exp]));
    let open = survey.slots.iter().filter(|(_, slot)| slot.freedom != Freedom::Nothing);
    let mut slots: Vec<_> = open.map(|(id, _)| (id, usual_stats(base, &ranked, id))).collect();
    // Aquatic ones first and then by level: the order in which their choice of pictures widens.
    slots.sort_by_key(|&(id, _)| {
        (!survey.is_aquatic(id, &base.enemies[id]), survey.slots[id].level)
    });
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        draw(&survey, &slots, world, context);
        Ok(())
    })
}

/// A slot's own stats, with those that come from level set to its peers' median.
fn usual_stats(base: &World, ranked: &[(u32, EnemyId)], id: EnemyId) -> Stats {
    let mut stats = base.enemies[id].stats;
    let Some(rank) = ranked.iter().position(|&(_, peer)| peer == id) else { return stats };
    // The window narrows at both ends, or the weakest would be raised and the strongest lowered.
    let reach = (PEERS / 2).min(rank.max(1)).min((ranked.len() - 1 - rank).max(2));
    let peers = &ranked[rank.saturating_sub(reach)..(rank + reach + 1).min(ranked.len())];
    for stat in BY_LEVEL {
        let value = |enemy: &Enemy| match (stat, &enemy.attacks) {
            // As one hit. Armour stops part of each, so an extra hit is worth about a third.
            (Stat::Attack, &Attacks::Hits(hits)) => {
                enemy.stats[stat] * (2 + u32::from(hits.max(1))) / 3
            }
            _ => enemy.stats[stat],
        };
        let mut values: Vec<u32> = peers.iter().map(|&(_, id)| value(&base.enemies[id])).collect();
        values.sort_unstable();
        stats[stat] = values[values.len() / 2];
    }
    stats[Stat::Critical] = 1;
    stats
}

/// `slots` are those that get a new look, each with its usual stats.
fn draw(survey: &Survey, slots: &[(EnemyId, Stats)], world: &mut World, context: &Context<'_>) {
    let base = context.base;
    let key = context.key.named("enemizer");
    let mut drafts = Vec::with_capacity(slots.len());
    for &(id, usual) in slots {
        let (slot, mut enemy) = (survey.slots[id], base.enemies[id].clone());
        let Some(look) = enemy.look else { continue };
        if slot.freedom == Freedom::Everything {
            enemy.stats = usual;
        }
        drafts.push(Draft {
            id,
            level: slot.level,
            freedom: slot.freedom,
            look,
            enemy,
            extra_hits: 0,
            graze: false,
            caster: false,
            variant: None,
            has_rare_perk: false,
            stream: key.at(id.0).stream(),
        });
    }
    looks::deal_pictures(&mut drafts, base, survey, key.named("pictures").stream());
    for draft in drafts.iter_mut().filter(|draft| draft.is_new()) {
        draft.take_class(base, survey);
    }
    let rarity = context.settings.dial(Dial::RarePerkChance);
    perks::give(&mut drafts, base, survey, rarity, key.named("perks").stream());
    looks::deal_palettes(&mut drafts, base, survey, key.named("palettes"));
    names::give(&mut drafts, base, survey);
    spells::give_lists(&mut drafts, base, survey);
    for mut draft in drafts {
        if draft.is_new() {
            draft.finish(base, survey);
        }
        world.enemies[draft.id] = Enemy { look: Some(draft.look), ..draft.enemy };
    }
    spells::redraw(world, survey, context.settings.boss_scripts, key.named("spells"));
}
