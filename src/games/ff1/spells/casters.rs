//! Gives enemies and gear their spells from a generated book.

use crate::games::ff1::danger::{Menace, Trial};
use crate::model::{Spell, SpellEffect, SpellId, SpellTarget, World};
use crate::passes::search::log;
use crate::random::Key;

/// An enemy may get any spell whose harm is within this percentage of its old spell's.
const TIER_WIDTH: u32 = 12;
/// Gear that casts is found late, so it is judged at this level of spells, from 0.
const GEAR_LEVEL: usize = 4;

/// Each entry of a script, a boss's too, becomes a spell that harms the party alike and as much.
pub fn teach_enemies(base: &World, world: &mut World, key: Key) {
    let book: Vec<_> = world.spells.iter().map(|(id, spell)| (id, Menace::of(spell))).collect();
    for (id, script) in world.enemy_scripts.iter_mut() {
        for number in &mut script.spells {
            let Some(old) = base.spells.get((*number).into()).map(Menace::of) else { continue };
            let tier: Vec<_> =
                book.iter().filter(|(_, new)| new.is_within(old, TIER_WIDTH)).collect();
            // By spell, so that a script which repeats one still does.
            let drawn = key.at(id.0).at(*number).stream().pick(&tier).copied();
            let new = drawn.or_else(|| book.iter().min_by_key(|(_, new)| new.distance(old)));
            *number = new.map_or(*number, |(id, _)| id.0 as u8);
        }
    }
}

/// Gear asks for no target, so it gets a spell that needs none. Of those near the old one's worth,
/// it takes one of the same effect and element first, so that a healing staff still heals.
pub fn enchant_gear(base: &World, world: &mut World, trials: &[Trial]) {
    let scale = |spell: &Spell| log(u64::from(trials[GEAR_LEVEL].worth(spell)) + 1);
    let doubling = log(2).abs_diff(log(1));
    let untargeted = world
        .spells
        .iter()
        .filter(|(_, spell)| spell.target.is_whole_side() || spell.target == SpellTarget::Caster);
    // A trial takes the caster for a mage. In a fighter's hands, free haste is worth far more.
    let usable = untargeted.filter(|(_, spell)| {
        spell.effect != SpellEffect::Haste && trials[GEAR_LEVEL].worth(spell) > 0
    });
    let book: Vec<(SpellId, &Spell, i32)> = usable.map(|(id, it)| (id, it, scale(it))).collect();
    for (_, gear) in world.gear_spells.iter_mut() {
        let old = &base.spells[gear.spell];
        let worth = scale(old);
        let nearest = book.iter().min_by_key(|(_, new, its)| {
            its.abs_diff(worth)
                + u32::from(new.effect != old.effect) * 2 * doubling
                + u32::from(new.ailments != old.ailments) * doubling / 2
                + u32::from(new.element != old.element) * doubling / 4
        });
        gear.spell = nearest.map_or(gear.spell, |&(id, ..)| id);
    }
}
