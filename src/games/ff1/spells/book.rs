//! A book in the making, and how it takes the place of the image's.

use std::ops::RangeInclusive;

use super::store::item_of;
use crate::games::ff1::limits::{SPELL_LEVELS, SPELLS_A_LEVEL};
use crate::model::{ItemRole, Name, Spell, SpellEffect, SpellId, World};
use crate::random::Stream;

pub const WHITE: usize = 0;
pub const BLACK: usize = 1;
/// The spells of one school at one level.
pub const SHELF_LEN: usize = SPELLS_A_LEVEL / 2;

/// A spell with its name and price. Its `item` is that of the image's spell that it is or stands
/// in for, if there is one.
#[derive(Clone)]
pub struct Page {
    pub spell: Spell,
    pub name: Name,
    pub price: u32,
}

/// One school's pages, by level from 0.
#[derive(Default)]
pub struct Shelves(pub [Vec<Page>; SPELL_LEVELS]);

impl Shelves {
    /// One of `levels` that holds fewer than `most` spells, or else the last of them.
    pub fn pick_level(
        &self,
        levels: RangeInclusive<usize>,
        most: usize,
        stream: &mut Stream,
    ) -> usize {
        let open: Vec<_> = levels.clone().filter(|&level| self.0[level].len() < most).collect();
        stream.pick(&open).copied().unwrap_or(*levels.end())
    }
}

/// The ids of a shelf.
pub fn places(school: usize, level: usize) -> [SpellId; SHELF_LEN] {
    std::array::from_fn(|at| SpellId((level * SPELLS_A_LEVEL + school * SHELF_LEN + at) as u16))
}

/// The image's spells of one school with their levels, lowest first.
pub fn school_of(base: &World, school: usize) -> impl Iterator<Item = (usize, Spell)> {
    (0..SPELL_LEVELS)
        .flat_map(move |level| places(school, level).map(|id| (level, base.spells[id])))
}

pub fn is_essential(base: &World, spell: &Spell) -> bool {
    base.safety.item(spell.item) == Some(ItemRole::Essential)
}

/// Writes a full school into `world`, and gives each page's `item` and its new id.
///
/// Each page takes the place on its shelf of the image's spell that it is most like. Shops, modes
/// and carried saves know a spell by its place, so they find one that serves the same need.
pub fn bind(
    base: &World,
    world: &mut World,
    school: usize,
    shelves: Shelves,
) -> Vec<(Spell, SpellId)> {
    let mut moves = Vec::with_capacity(SPELL_LEVELS * SHELF_LEN);
    for (level, mut pages) in shelves.0.into_iter().enumerate() {
        let mut open = places(school, level).to_vec();
        // A class that learns nothing of this level in any rank has no charges for it either.
        let olds = open.iter().map(|&id| base.spells[id]);
        let charged = olds.fold(0, |all, old| all | old.learners | old.promoted_learners);
        while let Some((place, page)) = most_alike(base, &open, &pages) {
            let (id, Page { spell, name, price }) = (open.remove(place), pages.remove(page));
            let item = item_of(id);
            world.spells[id] = Spell {
                item,
                learners: spell.learners & charged,
                promoted_learners: spell.promoted_learners & charged,
                ..spell
            };
            (world.items[item].name, world.items[item].price) = (name, price);
            moves.push((spell, id));
        }
    }
    moves
}

fn most_alike(base: &World, open: &[SpellId], pages: &[Page]) -> Option<(usize, usize)> {
    let pairs = (0..open.len()).flat_map(|place| (0..pages.len()).map(move |page| (place, page)));
    pairs.max_by_key(|&(place, page)| {
        let (old, new) = (&base.spells[open[place]], &pages[page].spell);
        let is_idle = |spell: &Spell| spell.effect == SpellEffect::Nothing;
        [
            old.item == new.item,
            old.effect == new.effect,
            is_idle(old) == is_idle(new),
            old.target.is_hostile() == new.target.is_hostile(),
            old.element == new.element,
        ]
    })
}
