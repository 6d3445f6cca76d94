//! Who casts, and what.

use super::draft::Draft;
use crate::games::ff1::survey::{Effect, Freedom, SpellList, Survey};
use crate::model::{EnemyScript, World};
use crate::random::{Key, Stream};

const TIERS: usize = 6;
/// Of an enemy that had only skills. The spell is rolled first, so more would crowd them out.
const GAINED_SPELL_CHANCE: u8 = 24;
/// Of 128. Enemies that only ever stun could hold the last hero in a battle that never ends.
const MOST_SKILL_CHANCE: u8 = 96;

/// Gives each caster that has no script the list that suits its level.
pub(super) fn give_lists(drafts: &mut [Draft<'_>], base: &World, survey: &Survey) {
    let script_of = |list: &SpellList| base.enemies.get(list.like)?.script;
    let mut casters: Vec<_> =
        drafts.iter_mut().filter(|draft| draft.caster && draft.enemy.script.is_none()).collect();
    casters.sort_by_key(|draft| std::cmp::Reverse(draft.level));
    let mut strongest = Some(&survey.bestiary.strongest_list);
    for draft in casters {
        let lists = strongest.take().into_iter().chain(survey.bestiary.lists.iter().rev());
        draft.enemy.script = lists.filter(|list| list.level <= draft.level).find_map(script_of);
    }
}

/// Replaces each spell within its tier, and gives spells to scripts that have only skills.
pub(super) fn redraw(world: &mut World, survey: &Survey, bosses_too: bool, key: Key) {
    let mut tiers: [Vec<u8>; TIERS] = Default::default();
    for effect in survey.danger.spells.iter().filter(|effect| effect.tier != 0) {
        tiers[usize::from(effect.tier)].extend(&effect.ids);
    }
    let mut of_bosses = Vec::new();
    let mut never_gain = Vec::new();
    for (id, enemy) in world.enemies.iter() {
        if survey.slots[id].freedom != Freedom::Everything {
            of_bosses.extend(enemy.script);
        }
        if survey.bestiary.never_gains_spells.contains(&id) {
            never_gain.extend(enemy.script);
        }
    }
    for (id, script) in world.enemy_scripts.iter_mut() {
        if bosses_too || !of_bosses.contains(&id) {
            let may_gain = !never_gain.contains(&id);
            redraw_script(script, survey, &tiers, may_gain, key.at(id.0).stream());
        }
    }
}

fn redraw_script(
    script: &mut EnemyScript,
    survey: &Survey,
    tiers: &[Vec<u8>; TIERS],
    may_gain: bool,
    mut stream: Stream,
) {
    script.skill_chance = script.skill_chance.min(MOST_SKILL_CHANCE);
    let mut draw =
        |effect: Option<&Effect>| stream.pick(&tiers[usize::from(effect?.tier)]).copied();
    if script.spell_chance != 0 {
        for spell in &mut script.spells {
            *spell = draw(survey.danger.spell(*spell)).unwrap_or(*spell);
        }
    } else if may_gain && script.skill_chance != 0 {
        let spells = script.skills.iter().filter_map(|&skill| draw(survey.danger.skill(skill)));
        script.spells = spells.collect();
        if !script.spells.is_empty() {
            script.spell_chance = GAINED_SPELL_CHANCE.min(script.skill_chance);
        }
    }
}
