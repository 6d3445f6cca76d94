//! A changed book of spells, level by level.

use indexmap::IndexMap;
use maud::{Markup, html};

use super::markup::{group, row};
use super::{HtmlPage, some_of};
use crate::model::{ItemKind, Spell, SpellId};
use crate::spoiler::codecs::{Bits, Codec};
use crate::spoiler::names::IdKind;
use crate::spoiler::spells::does;

const SCHOOLS: [&str; 2] = ["white", "black"];

impl HtmlPage<'_> {
    pub(super) fn spellbook(&self) -> Markup {
        let mut shelves = IndexMap::<String, Vec<Markup>>::new();
        for (id, spell) in
            self.world.spells.iter().filter(|_| self.world.spells != self.base.spells)
        {
            if let ItemKind::Spell { school, level } = self.world.items[spell.item].kind {
                let title =
                    format!("Level {level} {}", SCHOOLS[usize::from(school) % SCHOOLS.len()]);
                shelves.entry(title).or_default().push(self.spell(id, spell));
            }
        }
        html! {
            @if self.settings.spellbook {
                p.soft {
                    "Capitals reach a whole side (FIR3), one capital one target (Fir3), and none the "
                    "caster (def1). A digit is the level. Other endings are elements: Fire, Ice, "
                    "Earth, Poison, Time, Death, B for lightning, M for status, X for none."
                }
            }
            @for (title, spells) in &shelves { (group(title, html! { @for spell in spells { (spell) } })) }
        }
    }

    fn spell(&self, id: SpellId, spell: &Spell) -> Markup {
        let (world, item) = (self.world, &self.world.items[spell.item]);
        let classes = |mask: u8| Bits(IdKind::Hero).show(&mask, &self.after);
        let promoted = spell.promoted_learners & !spell.learners;
        let gear = world.gear_spells.values().filter(|gear| gear.spell == id).map(|it| &*it.name);
        let enemies = world.enemies.values().filter(|enemy| {
            let script = enemy.script.and_then(|script| world.enemy_scripts.get(script));
            script.is_some_and(|it| {
                it.spell_chance > 0 && it.spells.iter().any(|&it| id == it.into())
            })
        });
        let casters = some_of(gear.chain(enemies.map(|enemy| &*enemy.name)));
        let details = html! {
            (does(spell, &self.after))
            br;
            small {
                (item.price) " gold"
                @if spell.learners != 0 { " · " (classes(spell.learners)) }
                @if promoted != 0 { " · once promoted: " (classes(promoted)) }
                @if !casters.is_empty() { " · cast by " (casters) }
            }
        };
        row(&item.name, details)
    }
}
