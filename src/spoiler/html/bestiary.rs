//! A card for each enemy.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::Result;
use data_encoding::BASE64;
use maud::{Markup, PreEscaped, html};

use super::markup::{fact, was};
use super::{HtmlPage, some_of};
use crate::games::{Game, Picture};
use crate::model::{Enemy, EnemyId, EnemyScript, World};
use crate::spoiler::Value;
use crate::spoiler::codecs::Codec;
use crate::spoiler::fields::{FieldKey, Recorded, VisitFields};
use crate::spoiler::names::{IdKind, WorldNames};

/// Shown as the card's title, picture, spells and skills instead.
const UNLISTED: &[&str] = &["name", "picture", "palette", "script"];
const ZOOM: u32 = 2;

/// A style rule for each enemy that the image has a picture of, and those enemies.
pub(super) fn pictures(game: &dyn Game, world: &World) -> Result<(Markup, BTreeSet<EnemyId>)> {
    let (mut css, mut drawn) = (String::new(), BTreeSet::new());
    for (id, enemy) in world.enemies.iter() {
        if let Some(picture) = enemy.look.and_then(|look| game.picture(id, look)) {
            let (width, height) = (picture.width * ZOOM, picture.height * ZOOM);
            let png = BASE64.encode(&png(&picture)?);
            writeln!(
                css,
                ".e{id}{{width:{width}px;height:{height}px;background-image:url(data:image/png;base64,{png})}}"
            )?;
            drawn.insert(id);
        }
    }
    // It holds only numbers and base64.
    Ok((PreEscaped(css), drawn))
}

pub(super) fn png(picture: &Picture) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width, picture.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(picture.colours.as_flattened());
    encoder.set_compression(png::Compression::Fast);
    // Filters predict shades, and these bytes are indexes.
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header()?.write_image_data(&picture.pixels)?;
    Ok(bytes)
}

impl HtmlPage<'_> {
    /// The enemies' pictures on the battle screen's black.
    pub(super) fn stage(&self, enemies: impl IntoIterator<Item = EnemyId>) -> Markup {
        let drawn: Vec<_> = enemies.into_iter().filter(|id| self.drawn.contains(id)).collect();
        html! { @if !drawn.is_empty() { div.stage { @for id in drawn { i.{ "e" (id) } {} } } } }
    }

    pub(super) fn bestiary(&self) -> Markup {
        let mut haunts = BTreeMap::<EnemyId, Vec<&str>>::new();
        for (formation, places) in self.haunts() {
            for group in &self.world.formations[formation].groups {
                haunts.entry(group.enemy).or_default().extend(&places);
            }
        }
        html! {
            div.cards {
                @for (id, enemy) in self.world.enemies.iter() {
                    (self.card(id, enemy, haunts.remove(&id)))
                }
            }
        }
    }

    fn card(&self, id: EnemyId, new: &Enemy, places: Option<Vec<&str>>) -> Markup {
        let old = self.base.enemies.get(id).unwrap_or(new);
        let mut card = Card { page: self, facts: Vec::new(), old, new };
        Enemy::fields(&mut card, &self.world.limits);
        let (now, before) = (casts(new, &self.after), casts(old, &self.before));
        for ((label, now), before) in ["spells", "skills"].into_iter().zip(&now).zip(&before) {
            if !(is_blank(now) && is_blank(before)) {
                card.facts.push(fact(label, was(now, Some(before))));
            }
        }
        let [name, old_name] = [new, old].map(|enemy| Value::from(&*enemy.name));
        html! {
            article.hit {
                (self.stage([id]))
                h3 { (was(&name, Some(&old_name))) }
                dl.stats { @for fact in card.facts { (fact) } }
                @if let Some(places) = places { p.soft.aside { (some_of(places)) } }
            }
        }
    }
}

/// The spells and the skills that an enemy may use, in their order.
fn casts(enemy: &Enemy, names: &WorldNames) -> [Value; 2] {
    let none = EnemyScript::default();
    let script = enemy.script.and_then(|id| names.world.enemy_scripts.get(id)).unwrap_or(&none);
    let lists = [
        (IdKind::Spell, script.spell_chance, &script.spells),
        (IdKind::Skill, script.skill_chance, &script.skills),
    ];
    lists.map(|(kind, chance, ids)| {
        ids.iter().filter(|_| chance > 0).map(|id| kind.show(id, names)).collect()
    })
}

fn is_blank(value: &Value) -> bool {
    matches!(value, Value::Nothing | Value::Flag(false)) || *value == Value::List(Vec::new())
}

struct Card<'a> {
    page: &'a HtmlPage<'a>,
    facts: Vec<Markup>,
    old: &'a Enemy,
    new: &'a Enemy,
}

impl VisitFields<Enemy> for Card<'_> {
    fn field<T: PartialEq>(
        &mut self,
        key: FieldKey,
        codec: impl Codec<T>,
        get: impl Fn(&Enemy) -> Option<&T>,
        _: impl Fn(&mut Enemy) -> Option<&mut T>,
    ) {
        let Some(new) = get(self.new).filter(|_| !UNLISTED.contains(&key.id)) else { return };
        let now = codec.show(new, &self.page.after);
        let before =
            get(self.old).filter(|old| *old != new).map(|old| codec.show(old, &self.page.before));
        if before.is_some() || !is_blank(&now) {
            self.facts.push(fact(key.label, was(&now, before.as_ref())));
        }
    }
}
