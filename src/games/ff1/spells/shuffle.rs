//! `--shuffle spell-levels`: the image's spells trade levels within their school.

use super::book::{self, BLACK, Page, SHELF_LEN, Shelves, WHITE};
use super::store::item_of;
use crate::games::ff1::limits::SPELL_LEVELS;
use crate::model::{Spell, SpellEffect, SpellId, World};
use crate::passes::{Context, Pass};
use crate::random::Stream;

pub fn pass(essentials_move: bool) -> Box<dyn Pass> {
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        let mut moves = Vec::new();
        for school in [WHITE, BLACK] {
            let stream = context.key.named("spell-levels").at(school as u64).stream();
            let shelves = deal(context.base, school, essentials_move, stream);
            moves.extend(book::bind(context.base, world, school, shelves));
        }
        let moved = |old: SpellId| {
            moves.iter().find(|(spell, _)| spell.item == item_of(old)).map_or(old, |&(_, new)| new)
        };
        for (_, script) in world.enemy_scripts.iter_mut() {
            script.spells.iter_mut().for_each(|spell| *spell = moved((*spell).into()).0 as u8);
        }
        world.gear_spells.iter_mut().for_each(|(_, gear)| gear.spell = moved(gear.spell));
        Ok(())
    })
}

fn deal(base: &World, school: usize, essentials_move: bool, mut stream: Stream) -> Shelves {
    let page = |spell: Spell| {
        let item = &base.items[spell.item];
        Page { spell, name: item.name.clone(), price: item.price }
    };
    let mut shelves = Shelves::default();
    let (essentials, mut rest): (Vec<_>, Vec<_>) =
        book::school_of(base, school).partition(|(_, spell)| book::is_essential(base, spell));
    for (own, spell) in essentials {
        let first = if essentials_move { 0 } else { own };
        let level = shelves.pick_level(first..=own, SHELF_LEN / 2, &mut stream);
        shelves.0[level].push(page(spell));
    }
    stream.shuffle(&mut rest);
    // Price and permissions follow a spell, so each level gets one that its buyers can pay for
    // and learn: an attack, where the school has one of that level or the one below.
    for (level, shelf) in shelves.0.iter_mut().enumerate().filter(|(_, it)| it.len() < SHELF_LEN) {
        let near = (0..rest.len()).filter(|&at| (rest[at].0..=rest[at].0 + 1).contains(&level));
        let anchor = near.max_by_key(|&at| rest[at].1.effect == SpellEffect::Damage);
        shelf.extend(anchor.map(|at| page(rest.remove(at).1)));
    }
    stream.shuffle(&mut rest);
    for level in 0..SPELL_LEVELS {
        let room = SHELF_LEN - shelves.0[level].len();
        shelves.0[level].extend(rest.drain(..room).map(|(_, spell)| page(spell)));
    }
    shelves
}
