//! A card for each enemy.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::Result;
use data_encoding::BASE64;

use super::markup::{Body, Text, Was};
use super::{Page, some_of};
use crate::games::{Game, Picture};
use crate::model::{Enemy, EnemyId, EnemyScript, World};
use crate::spoiler::Value;
use crate::spoiler::codecs::Codec;
use crate::spoiler::fields::{Key, Row, VisitFields};
use crate::spoiler::names::{Kind, Names};

/// Shown as the card's title, picture, spells and skills instead.
const UNLISTED: &[&str] = &["name", "picture", "palette", "script"];
const ZOOM: u32 = 2;

/// A style rule for each enemy that the image has a picture of, and those enemies.
pub(super) fn pictures(game: &dyn Game, world: &World) -> Result<(String, BTreeSet<EnemyId>)> {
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
    Ok((css, drawn))
}

fn png(picture: &Picture) -> Result<Vec<u8>> {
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

impl Page<'_> {
    /// The enemies' pictures on the battle screen's black.
    pub(super) fn stage(&self, body: &mut Body, enemies: impl IntoIterator<Item = EnemyId>) {
        let mut drawn = enemies.into_iter().filter(|id| self.drawn.contains(id)).peekable();
        if drawn.peek().is_some() {
            write!(body, "<div class=\"stage\">");
            drawn.for_each(|id| write!(body, "<i class=\"e{id}\"></i>"));
            write!(body, "</div>");
        }
    }

    pub(super) fn bestiary(&self) -> Body {
        let mut haunts = BTreeMap::<EnemyId, Vec<&str>>::new();
        for (formation, places) in self.haunts() {
            for group in &self.world.formations[formation].groups {
                haunts.entry(group.enemy).or_default().extend(&places);
            }
        }
        let mut body = Body::default();
        write!(body, "<div class=\"cards\">");
        for (id, new) in self.world.enemies.iter() {
            let old = self.base.enemies.get(id).unwrap_or(new);
            body.hit("article", "");
            self.stage(&mut body, [id]);
            let [now, before] = [new, old].map(|enemy| Value::from(&*enemy.name));
            write!(
                body,
                "<h3>{}</h3><dl class=\"stats\">",
                Was { now: &now, before: Some(&before) }
            );
            Enemy::fields(&mut Card { page: self, body: &mut body, old, new }, &self.world.limits);
            let (now, before) = (casts(new, &self.after), casts(old, &self.before));
            for ((label, now), before) in ["spells", "skills"].into_iter().zip(&now).zip(&before) {
                if !(is_blank(now) && is_blank(before)) {
                    body.fact(label, Was { now, before: Some(before) });
                }
            }
            write!(body, "</dl>");
            if let Some(places) = haunts.get(&id) {
                write!(body, "<p class=\"soft aside\">{}", Text(some_of(places.iter().copied())));
            }
            write!(body, "</article>");
        }
        write!(body, "</div>");
        body
    }
}

/// The spells and the skills that an enemy may use, in their order.
fn casts(enemy: &Enemy, names: &Names) -> [Value; 2] {
    let none = EnemyScript::default();
    let script = enemy.script.and_then(|id| names.world.enemy_scripts.get(id)).unwrap_or(&none);
    let lists = [
        (Kind::Spell, script.spell_chance, &script.spells),
        (Kind::Skill, script.skill_chance, &script.skills),
    ];
    lists.map(|(kind, chance, ids)| {
        ids.iter().filter(|_| chance > 0).map(|id| kind.show(id, names)).collect()
    })
}

fn is_blank(value: &Value) -> bool {
    matches!(value, Value::Nothing | Value::Flag(false)) || *value == Value::List(Vec::new())
}

struct Card<'a> {
    page: &'a Page<'a>,
    body: &'a mut Body,
    old: &'a Enemy,
    new: &'a Enemy,
}

impl VisitFields<Enemy> for Card<'_> {
    fn field<T: PartialEq>(
        &mut self,
        key: Key,
        codec: impl Codec<T>,
        get: impl Fn(&Enemy) -> Option<&T>,
        _: impl Fn(&mut Enemy) -> Option<&mut T>,
    ) {
        let Some(new) = get(self.new).filter(|_| !UNLISTED.contains(&key.id)) else { return };
        let now = codec.show(new, &self.page.after);
        let before =
            get(self.old).filter(|old| *old != new).map(|old| codec.show(old, &self.page.before));
        if before.is_some() || !is_blank(&now) {
            self.body.fact(key.label, Was { now: &now, before: before.as_ref() });
        }
    }
}
