//! A card for each formation, and each area's danger against the original's.

use std::collections::BTreeMap;

use anyhow::Result;

use super::markup::{Body, Text};
use super::{Page, some_of};
use crate::model::{Area, Formation, FormationId, Trigger};
use crate::spoiler::Value;
use crate::spoiler::codecs::{Codec, Counted};
use crate::spoiler::names::Names;

/// A change of less than this ratio is drawn as none.
const NOTABLE: f64 = 1.1;

fn lineup(formation: &Formation, names: &Names) -> Value {
    formation.groups.iter().map(|group| Counted.show(group, names)).collect()
}

impl Page<'_> {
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

    pub(super) fn formations(&self) -> Body {
        let mut body = Body::default();
        write!(body, "<div class=\"cards\">");
        for (id, places) in self.haunts() {
            let formation = &self.world.formations[id];
            body.hit("article", "");
            self.stage(&mut body, formation.groups.iter().map(|group| group.enemy));
            let now = lineup(formation, &self.after);
            write!(body, "<h3>{}</h3> <small>#{id}", Text(&now));
            let marks = [
                (formation.trigger == Some(Trigger::Story), "story"),
                (formation.trigger == Some(Trigger::Trap), "trap"),
                (formation.no_escape, "no escape"),
            ];
            marks.iter().filter(|(holds, _)| *holds).for_each(|(_, mark)| write!(body, ", {mark}"));
            write!(body, "</small>");
            let before = self.base.formations.get(id).map(|old| lineup(old, &self.before));
            before
                .filter(|before| *before != now)
                .into_iter()
                .for_each(|it| write!(body, "<br><s>{}</s>", Text(it)));
            write!(body, "<p class=\"soft aside\">{}</article>", Text(some_of(places)));
        }
        write!(body, "</div>");
        body
    }

    pub(super) fn areas(&self) -> Result<Body> {
        let dangers = self.game.area_dangers(self.world)?.into_iter();
        let ratios: Vec<_> =
            dangers.map(|(id, then, now)| (id, now.max(1) as f64 / then.max(1) as f64)).collect();
        // Doublings from the middle of the plot to its edge.
        let reach = ratios.iter().map(|(_, ratio)| ratio.log2().abs().ceil()).fold(1.0, f64::max);
        let mut body = Body::default();
        write!(
            body,
            "<p class=\"soft\">An estimate of an average battle's danger, against the same \
             area in the original. The earliest areas come first. Open one for its battles.</p>\
             <div class=\"axis soft\"><span></span><span><span>÷{edge}</span><span>same</span><span>×{edge}</span></span></div>",
            edge = reach.exp2()
        );
        for (id, ratio) in ratios {
            let area = &self.world.areas[id];
            let trend = if ratio > NOTABLE {
                "up"
            } else if ratio < 1.0 / NOTABLE {
                "down"
            } else {
                "soft"
            };
            let offset = 50.0 * ratio.log2() / reach;
            body.hit("details", "area");
            write!(
                body,
                "<summary><span>{}</span><span class=\"plot {trend}\"><i style=\"left:{:.1}%;width:{:.1}%\"></i></span>\
                 <span class=\"aside {trend}\">×{ratio:.2}</span></summary><div><dl>",
                Text(&area.name),
                50.0 + offset.min(0.0),
                offset.abs()
            );
            self.odds(&mut body, area);
            write!(body, "</dl></div></details>");
        }
        Ok(body)
    }

    fn odds(&self, body: &mut Body, area: &Area) {
        let mut weights = indexmap::IndexMap::<FormationId, u32>::new();
        area.slots
            .iter()
            .for_each(|slot| *weights.entry(slot.formation).or_default() += u32::from(slot.weight));
        weights.sort_by(|_, a, _, b| b.cmp(a));
        let total = weights.values().sum::<u32>().max(1);
        for (id, weight) in weights {
            let percent = (100 * weight + total / 2) / total;
            body.fact(
                format_args!("{percent}%"),
                Text(lineup(&self.world.formations[id], &self.after)),
            );
        }
    }
}
