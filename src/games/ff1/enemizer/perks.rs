//! Rare perks, variants and minor perks.

use super::draft::Draft;
use crate::games::ff1::survey::{Change, Survey};
use crate::model::{Scale, World};
use crate::random::Stream;

/// In a thousand, before `rare-perk-chance`.
const VARIANT_CHANCE: u32 = 330;
/// In a thousand, for each of a species' chances at a minor perk.
const MINOR_CHANCES: [u32; 2] = [650, 300];

pub(super) fn give<'a>(
    drafts: &mut [Draft<'a>],
    base: &World,
    survey: &'a Survey,
    rarity: Scale,
    mut stream: Stream,
) {
    let bestiary = &survey.bestiary;
    let allows = |draft: &Draft<'_>, change: &Change| {
        let traits = draft.enemy.traits;
        let is_settled = traits.families & bestiary.settled_family.bits != 0;
        draft.is_new()
            && change.level <= draft.level
            && (!is_settled || change.traits(traits, base).weaknesses == traits.weaknesses)
    };
    for perk in &bestiary.rare_perks {
        let holders = rarity.0 / 1000 + u32::from(stream.chance(rarity.0 % 1000));
        let mut open: Vec<_> =
            drafts.iter_mut().filter(|draft| !draft.has_rare_perk && allows(draft, perk)).collect();
        for _ in 0..holders.min(open.len() as u32) {
            let draft = open.swap_remove(stream.below(open.len() as u32) as usize);
            draft.take(perk, base);
            draft.has_rare_perk = true;
        }
    }
    let mut given: Vec<(u8, &str)> = Vec::new();
    for draft in drafts.iter_mut().filter(|draft| draft.is_new() && !draft.has_rare_perk) {
        let picture = draft.look.picture;
        let wants_variant = draft.stream.chance(rarity.apply(VARIANT_CHANCE));
        let variant = draft.stream.pick(&bestiary.variants).filter(|variant| {
            wants_variant
                && variant.kinds.contains(&survey.class(draft.look).kind)
                && allows(draft, &variant.change)
                && !given.contains(&(picture, &variant.prefix))
        });
        if let Some(variant) = variant {
            given.push((picture, &variant.prefix));
            draft.take(&variant.change, base);
            draft.variant = Some(variant);
            continue;
        }
        let mut last = None;
        for chance in MINOR_CHANCES {
            let index = draft.stream.below(bestiary.minor_perks.len() as u32) as usize;
            let Some(perk) = bestiary.minor_perks.get(index) else { break };
            let is_new = last.replace(index) != Some(index) && adds_something(draft, perk);
            if draft.stream.chance(chance) && is_new && allows(draft, perk) {
                draft.take(perk, base);
            }
        }
    }
}

/// A minor perk neither repeats nor undoes what the class gave, or its EXP would be unearned.
fn adds_something(draft: &Draft<'_>, perk: &Change) -> bool {
    let traits = draft.enemy.traits;
    (perk.resists.bits | perk.weak.bits) & (traits.resistances | traits.weaknesses) == 0
        && (perk.touch.bits == 0 || traits.touch == 0)
}
