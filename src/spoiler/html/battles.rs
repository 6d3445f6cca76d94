//! A card for each formation, and each area's danger against the original's.

use std::collections::BTreeMap;

use anyhow::Result;
use indexmap::IndexMap;
use maud::{Markup, html};

use super::{HtmlPage, some_of};
use crate::model::{Area, Formation, FormationId, Trigger};
use crate::spoiler::Value;
use crate::spoiler::codecs::{Codec, Counted};
use crate::spoiler::names::WorldNames;

/// A change of less than this ratio is drawn as none.
const NOTABLE: f64 = 1.1;

fn lineup(formation: &Formation, names: &WorldNames) -> Value {
    formation.groups.iter().map(|group| Counted.show(group, names)).collect()
}

impl HtmlPage<'_> {
    /// Where each formation that can be met is met.
    pub(super) fn haunts(&self) -> BTreeMap<FormationId, Vec<&str>> {
        let mut haunts = BTreeMap::<_, Vec<&str>>::new();
        for (id, formation) in self.world.formations.iter().filter(|(_, it)| it.trigger.is_some()) {
            haunts.entry(id).or_default().push(self.place(formation.place));
        }
        for area in self.world.areas.values() {
            area.slots
                .iter()
                .for_each(|slot| haunts.entry(slot.formation).or_default().push(&area.name));
        }
        haunts
    }

    pub(super) fn formations(&self) -> Markup {
        html! { div.cards { @for (id, places) in self.haunts() { (self.formation(id, places)) } } }
    }

    fn formation(&self, id: FormationId, places: Vec<&str>) -> Markup {
        let formation = &self.world.formations[id];
        let now = lineup(formation, &self.after);
        let before = self.base.formations.get(id).map(|old| lineup(old, &self.before));
        html! {
            article.hit {
                (self.stage(formation.groups.iter().map(|group| group.enemy)))
                h3 { (now) } " "
                small {
                    "#" (id)
                    @if formation.trigger == Some(Trigger::Story) { ", story" }
                    @if formation.trigger == Some(Trigger::Trap) { ", trap" }
                    @if formation.no_escape { ", no escape" }
                }
                @if let Some(before) = before.filter(|before| *before != now) { br; s { (before) } }
                p.soft.aside { (some_of(places)) }
            }
        }
    }

    pub(super) fn areas(&self) -> Result<Markup> {
        let dangers = self.game.area_dangers(self.world, self.settings)?.into_iter();
        let ratios: Vec<_> =
            dangers.map(|(id, then, now)| (id, now.max(1) as f64 / then.max(1) as f64)).collect();
        // Doublings from the middle of the plot to its edge.
        let reach = ratios.iter().map(|(_, ratio)| ratio.log2().abs().ceil()).fold(1.0, f64::max);
        Ok(html! {
            p.soft {
                "An estimate of an average battle's danger, against the same area in the original. "
                "The earliest areas come first. Open one for its battles."
            }
            div.axis.soft {
                span {}
                span { span { "÷" (reach.exp2()) } span { "same" } span { "×" (reach.exp2()) } }
            }
            @for (id, ratio) in ratios { (self.area(&self.world.areas[id], ratio, reach)) }
        })
    }

    fn area(&self, area: &Area, ratio: f64, reach: f64) -> Markup {
        let trend = match ratio {
            _ if ratio > NOTABLE => "up",
            _ if ratio < 1.0 / NOTABLE => "down",
            _ => "soft",
        };
        let offset = 50.0 * ratio.log2() / reach;
        let bar = format!("left:{:.1}%;width:{:.1}%", 50.0 + offset.min(0.0), offset.abs());
        html! {
            details.hit.area {
                summary {
                    span { (area.name) }
                    span.plot.(trend) { i style=(bar) {} }
                    span.aside.(trend) { (format!("×{ratio:.2}")) }
                }
                div { dl { (self.odds(area)) } }
            }
        }
    }

    fn odds(&self, area: &Area) -> Markup {
        let mut weights = IndexMap::<FormationId, u32>::new();
        for slot in &area.slots {
            *weights.entry(slot.formation).or_default() += u32::from(slot.weight);
        }
        weights.sort_by(|_, a, _, b| b.cmp(a));
        let total = weights.values().sum::<u32>().max(1);
        html! {
            @for (id, weight) in weights {
                dt { ((100 * weight + total / 2) / total) "%" }
                dd { (lineup(&self.world.formations[id], &self.after)) }
            }
        }
    }
}
