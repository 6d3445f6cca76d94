//! What several passes ask of the image's battles.

use crate::model::{
    Area, AreaId, EnemyId, EnemyRole, Formation, FormationId, Slot, Stat, Table, Trigger, World,
};
use crate::model::{ItemId, ItemRole};

/// Whether an enemy may be met where the game did not put it.
pub fn roams(base: &World, id: EnemyId) -> bool {
    matches!(base.safety.enemy(id), None | Some(EnemyRole::Guardian))
}

pub fn holds_story_enemy(base: &World, formation: &Formation) -> bool {
    formation.groups.iter().any(|group| !roams(base, group.enemy))
}

/// Whether a battle must keep its enemies.
pub fn is_protected(base: &World, id: FormationId) -> bool {
    let formation = &base.formations[id];
    formation.trigger == Some(Trigger::Story)
        || base.safety.formation(id).is_some()
        || holds_story_enemy(base, formation)
}

/// How much of an area's weight may go to battles that cannot be fled: what the image gives them,
/// and a tenth of the whole.
pub fn most_trapped(base: &World, area: &Area) -> u64 {
    trapped(base, &area.slots) + area.slots.iter().map(|it| u64::from(it.weight)).sum::<u64>() / 10
}

/// The weight of the slots whose battles cannot be fled.
pub fn trapped<'a>(world: &World, slots: impl IntoIterator<Item = &'a Slot>) -> u64 {
    let slots = slots.into_iter().filter(|slot| world.formations[slot.formation].no_escape);
    slots.map(|slot| u64::from(slot.weight)).sum()
}

/// Twice the mean EXP of a battle, which is a whole number.
pub fn doubled_exp(world: &World, id: FormationId) -> u64 {
    let groups = world.formations[id].groups.iter();
    groups.map(|it| it.halves() * u64::from(world.enemies[it.enemy].stats[Stat::Exp])).sum()
}

/// Whether an item stays wherever it is found.
pub fn is_kept(base: &World, id: ItemId) -> bool {
    matches!(base.safety.item(id), Some(ItemRole::Kept | ItemRole::KeptAtPrice))
}

/// How much a monster hurts before it falls.
pub fn might(base: &World, id: EnemyId) -> u64 {
    let stats = &base.enemies[id].stats;
    u64::from(stats[Stat::Hp]) * u64::from(stats[Stat::Attack])
}

pub fn strength(base: &World, formation: &Formation) -> u64 {
    formation.groups.iter().map(|group| u64::from(group.max) * might(base, group.enemy)).sum()
}

/// For each row that may be redrawn, the strongest such row of the mildest region that rolls it.
pub fn ceilings(base: &World) -> Table<FormationId, u64> {
    let mut ceilings: Table<FormationId, u64> = Table::default();
    for area in base.areas.values() {
        let is_open = |it: &Formation| {
            it.trigger.is_none() && !it.groups.is_empty() && !holds_story_enemy(base, it)
        };
        let rows = area.slots.iter().map(|slot| slot.formation);
        let open_rows = rows.filter(|&id| is_open(&base.formations[id]));
        let strengths = open_rows.clone().map(|id| strength(base, &base.formations[id]));
        let strongest = strengths.max().unwrap_or(0);
        for id in open_rows {
            ceilings.insert(id, ceilings.get(id).map_or(strongest, |&other| other.min(strongest)));
        }
    }
    ceilings
}

/// For each area, weakest first: the mean [`strength`] of its battles in `base` and in `world`.
pub fn area_strengths(base: &World, world: &World) -> Vec<(AreaId, u64, u64)> {
    let mean = |world: &World, area: &Area| area.mean(|id| strength(world, &world.formations[id]));
    let both = |(id, area)| (id, mean(base, area), mean(world, &world.areas[id]));
    let mut areas: Vec<_> = base.areas.iter().map(both).collect();
    areas.sort_by_key(|&(_, was, _)| was);
    areas
}
