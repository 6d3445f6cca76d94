//! Deals pictures and palettes.

use super::draft::Draft;
use crate::games::ff1::limits;
use crate::games::ff1::survey::{Freedom, Habitat, Survey};
use crate::model::{Look, World};
use crate::random::{Key, Stream};

/// A record holds two palettes, so enemies can mix only as far as they share them.
const PALETTES_PER_PAGE: usize = 4;

fn kept_looks<'a>(base: &'a World, survey: &'a Survey) -> impl Iterator<Item = Look> + 'a {
    let kept = survey.slots.iter().filter(|(_, slot)| slot.freedom == Freedom::Nothing);
    kept.filter_map(|(id, _)| base.enemies[id].look)
}

/// Gives each slot the least used picture that suits it. A slot keeps its size, because its HP
/// and EXP were set for a battle of nine or of four.
pub(super) fn deal_pictures(
    drafts: &mut [Draft<'_>],
    base: &World,
    survey: &Survey,
    mut stream: Stream,
) {
    let mut uses = [0u8; 256];
    for look in kept_looks(base, survey) {
        uses[usize::from(look.picture)] += 1;
    }
    let mut pictures: Vec<u8> = (0..limits::PICTURES).collect();
    stream.shuffle(&mut pictures);
    for draft in drafts {
        let is_aquatic = survey.is_aquatic(draft.id, &draft.enemy);
        let suits = |look: &Look| {
            let class = survey.class(*look);
            look.is_large() == draft.look.is_large()
                && match draft.freedom {
                    Freedom::Look => class.kind == survey.bestiary.small_boss_kind,
                    _ if class.change.level > draft.level => false,
                    // It keeps its traits, so it must not look undead or aquatic.
                    Freedom::LookAndName => {
                        class.habitat == Habitat::Land && class.change.weak.bits == 0
                    }
                    _ if is_aquatic => class.habitat != Habitat::Land,
                    _ => class.habitat != Habitat::Water,
                }
        };
        let (early, late) = pictures.split_at(stream.below(pictures.len() as u32) as usize);
        let looks = late.iter().chain(early).map(|&picture| Look { picture, ..draft.look });
        // Counting is cheaper than judging, so only a picture that would win is judged.
        let (mut least_used, mut least) = (draft.look, u16::MAX);
        for look in looks {
            let count = uses[usize::from(look.picture)].into();
            if count < least && suits(&look) {
                (least_used, least) = (look, count);
            }
        }
        draft.look = least_used;
        uses[usize::from(draft.look.picture)] += 1;
    }
}

/// No two enemies look alike. A variant wears its own colours; the others on a page share a few
/// palettes, those near in level the same one.
pub(super) fn deal_palettes(drafts: &mut [Draft<'_>], base: &World, survey: &Survey, key: Key) {
    let kept: Vec<Look> = kept_looks(base, survey).collect();
    let mut order: Vec<usize> = (0..drafts.len()).collect();
    order.sort_by_key(|&index| (drafts[index].look.page(), drafts[index].level));
    let pages: Vec<_> =
        order.chunk_by(|&a, &b| drafts[a].look.page() == drafts[b].look.page()).collect();
    let all = &survey.bestiary.palettes;
    for page in pages {
        let number = drafts[page[0]].look.page();
        let mut taken: Vec<_> = kept.iter().copied().filter(|look| look.page() == number).collect();
        let mut stream = key.at(number).stream();
        let shared = [(); PALETTES_PER_PAGE].map(|()| stream.pick(all).copied());
        for (rank, &index) in page.iter().enumerate() {
            let draft = &mut drafts[index];
            let own = draft.variant.map_or(&[][..], |variant| &variant.palettes);
            let own =
                own.iter().cycle().skip(stream.below(own.len() as u32) as usize).take(own.len());
            let first_shared = rank * PALETTES_PER_PAGE / page.len();
            let shared = shared.iter().flatten().cycle().skip(first_shared).take(PALETTES_PER_PAGE);
            let mut looks =
                own.chain(shared).chain(all).map(|&palette| Look { palette, ..draft.look });
            draft.look = looks.find(|look| !taken.contains(look)).unwrap_or(draft.look);
            taken.push(draft.look);
        }
    }
}
