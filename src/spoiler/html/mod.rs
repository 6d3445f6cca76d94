//! A spoiler as one page that needs no network. Every section is closed until it is opened.

mod battles;
mod bestiary;
mod markup;
mod treasure;

use std::collections::BTreeSet;

use anyhow::Result;

use super::names::Names;
use super::text::heading;
use super::{Section, Spoiler, seal};
use crate::games::Game;
use crate::model::{EnemyId, PlaceId, World};
use crate::plan::Plan;
use markup::{Body, Text, Was};

/// Sections that the page shows in a form of its own.
const REDRAWN: &[&str] = &["enemies", "formations", "areas", "shops", "chests"];

const OF_THE_STORY: &[&str] = &["where", "chests", "shops", "formations", "areas"];

/// The game before and after.
struct Page<'a> {
    game: &'a dyn Game,
    base: &'a World,
    world: &'a World,
    before: Names<'a>,
    after: Names<'a>,
    /// The enemies that have a picture's class in the style sheet.
    drawn: BTreeSet<EnemyId>,
}

impl Spoiler {
    /// `plan` is the one that this spoiler was made from, and `game` gives the pictures.
    pub fn to_html(&self, game: &dyn Game, plan: &Plan) -> Result<String> {
        let (base, world) = (game.world(), &plan.world);
        let (pictures, drawn) = bestiary::pictures(game, world)?;
        let page =
            Page { game, base, world, before: Names::new(base), after: Names::new(world), drawn };
        let (title, summary) = (self.game.title(), Text(self.rules.summary_line(&plan.settings)));
        let mut out = Body::default();
        write!(
            out,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; \
             img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n\
             <title>{title}: {summary}</title>\n<style>\n{}{pictures}</style>\n\
             <header><h1>{title} spoiler</h1><p class=\"lead\">{summary}<p class=\"words\">{}<dl>",
            include_str!("page.css"),
            Text(&self.words),
        );
        let header = self.header().into_iter().filter(|(name, _)| *name != "check words");
        header.for_each(|(name, value)| out.fact(name, Text(value)));
        write!(
            out,
            "</dl></header>\n<form role=\"search\" hidden><input type=\"search\" aria-label=\"Search\" \
             placeholder=\"An item, an enemy or a place\" autocomplete=\"off\">\
             <output>Struck-out values are the original's.</output></form>\n<main>"
        );
        let mut sections = vec![
            ("where", "Where is this item?".into(), page.whereabouts()),
            ("chests", "Chests".into(), page.chests()),
            ("shops", "Shops".into(), page.shops()),
            ("enemies", "Bestiary".into(), page.bestiary()),
            ("formations", "Formations".into(), page.formations()),
            ("areas", "Danger by area".into(), page.areas()?),
        ];
        let listings = self.listings();
        let plain = self.sections.0.iter().filter(|(key, _)| !REDRAWN.contains(&&**key));
        let plain = plain.map(|(key, section)| (&**key, heading(key), table(section)));
        let added = listings.iter().map(|(key, section)| (&**key, heading(key), listing(section)));
        sections.extend(plain);
        if self.program.mode.is_some() {
            // What a mode adds is the game, and the story's places are never visited.
            sections.retain(|(id, ..)| !OF_THE_STORY.contains(id));
            sections.splice(0..0, added);
        } else {
            sections.extend(added);
        }
        sections.push(("rules", "Rules and settings".into(), self.rules_body()));
        sections.push(("notes", "Protected, capped and skipped".into(), self.notes_body()));
        for (id, title, Body { html, hits }) in
            sections.into_iter().filter(|(.., body)| body.hits > 0)
        {
            write!(
                out,
                "\n<details id=\"{}\"><summary><h2>{}</h2><span class=\"count\">{hits}</span></summary><div>{html}</div></details>",
                Text(id),
                Text(title)
            );
        }
        write!(
            out,
            "\n</main>\n<script type=\"module\">\n{}</script>\n</html>\n",
            include_str!("page.js")
        );
        Ok(seal::HTML.close(out.html, self.rules.race))
    }

    fn rules_body(&self) -> Body {
        let mut body = Body::default();
        let settings = self.settings.lines().map(|(name, value)| (name.to_owned(), value));
        for (name, value) in self.rules.lines(self.game).into_iter().chain(settings) {
            body.row(name, |body| write!(body, "{}", Text(value)));
        }
        body
    }

    fn notes_body(&self) -> Body {
        let mut body = Body::default();
        for note in &self.notes {
            body.row(&note.subject, |body| {
                write!(body, "<b>{}</b>: {}", note.kind, Text(&note.reason))
            });
        }
        body
    }
}

fn table(section: &Section) -> Body {
    let mut body = Body::default();
    for entry in section {
        body.row(&entry.name, |body| {
            write!(body, "<dl>");
            for (label, change) in entry.changes.iter() {
                body.fact(label, Was { now: &change.after, before: change.before.as_ref() });
            }
            write!(body, "</dl>");
        });
    }
    body
}

/// Each entry closed, as one stage or round is an answer of its own.
fn listing(section: &Section) -> Body {
    let mut body = Body::default();
    for entry in section {
        body.hit("details", "");
        write!(body, "<summary>{}</summary><div><dl>", Text(&entry.name));
        entry.changes.iter().for_each(|(label, change)| body.fact(label, Text(&change.after)));
        write!(body, "</dl></div></details>");
    }
    body
}

impl Page<'_> {
    fn place(&self, place: Option<PlaceId>) -> &str {
        place
            .and_then(|place| self.world.places.get(place))
            .map_or("Elsewhere", |place| &place.name)
    }
}

/// The first few of `names`, each once, and how many more there are.
fn some_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 4;
    let names: indexmap::IndexSet<_> = names.into_iter().collect();
    let shown = names.iter().copied().take(SHOWN).collect::<Vec<_>>().join(", ");
    match names.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
