//! A spoiler as one page that needs no network. Every section is closed until it is opened.

mod battles;
mod bestiary;
mod floors;
mod markup;
mod route;
mod spellbook;
mod treasure;

use std::collections::BTreeSet;

use anyhow::Result;
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::names::WorldNames;
use super::text::heading;
use super::{Entry, Section, Spoiler, seal};
use crate::games::Game;
use crate::model::{EnemyId, PlaceId, World};
use crate::plan::Plan;
use crate::rules::Settings;
use crate::text::first_few;
use markup::{fact, row, was};

/// Sections that the page shows in a form of its own.
const REDRAWN: &[&str] = &["floors", "spells", "enemies", "formations", "areas", "shops", "chests"];

const OF_THE_STORY: &[&str] = &["where", "chests", "shops", "formations", "areas"];

const LOADS_NOTHING: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The game before and after.
struct HtmlPage<'a> {
    game: &'a dyn Game,
    settings: &'a Settings,
    base: &'a World,
    world: &'a World,
    before: WorldNames<'a>,
    after: WorldNames<'a>,
    /// The enemies that have a picture's class in the style sheet.
    drawn: BTreeSet<EnemyId>,
}

impl Spoiler {
    /// `plan` is the one that this spoiler was made from, and `game` gives the pictures.
    #[doc(hidden)]
    pub fn to_html(&self, game: &dyn Game, plan: &Plan) -> Result<String> {
        let (base, world) = (game.world(), &plan.world);
        let (pictures, drawn) = bestiary::pictures(game, world)?;
        let page = HtmlPage {
            game,
            settings: &plan.settings,
            base,
            world,
            before: WorldNames::new(base),
            after: WorldNames::new(world),
            drawn,
        };
        let (title, summary) = (self.game.title(), self.rules.summary_line(&plan.settings));
        let document = html! {
            (DOCTYPE)
            html lang="en" {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(LOADS_NOTHING);
                title { (title) ": " (summary) }
                style { (PreEscaped(include_str!("page.css"))) (pictures) (route::map(game, &self.route)?) }
                header {
                    h1 { (title) " spoiler" }
                    p.lead { (summary) }
                    p.words { (self.words) }
                    dl {
                        @for (name, value) in self.header() {
                            @if name != "check words" { (fact(name, value)) }
                        }
                    }
                }
                form role="search" hidden {
                    input type="search" aria-label="Search" autocomplete="off"
                        placeholder="An item, an enemy or a place";
                    output { "Struck-out values are the original's." }
                }
                main { (self.page_sections(&page, plan)?) }
                script type="module" { (PreEscaped(include_str!("page.js"))) }
            }
            "\n"
        };
        Ok(seal::HTML.close(document.into_string(), self.rules.race))
    }

    fn page_sections(&self, page: &HtmlPage, plan: &Plan) -> Result<Markup> {
        let mut sections = vec![
            ("route", "Route".into(), route::steps(&self.route)),
            ("where", "Where is this item?".into(), page.whereabouts()),
            ("chests", "Chests".into(), page.chests()),
            ("floors", "Floors".into(), page.floors(plan)?),
            ("shops", "Shops".into(), page.shops()),
            ("spells", "Spellbook".into(), page.spellbook()),
            ("enemies", "Bestiary".into(), page.bestiary()),
            ("formations", "Formations".into(), page.formations()),
            ("areas", "Danger by area".into(), page.areas()?),
        ];
        let listings = self.listings();
        let plain = self.sections.0.iter().filter(|(key, _)| !REDRAWN.contains(&&**key));
        let plain = plain.map(|(key, section)| (&**key, heading(key), table(section)));
        let added = listings.iter().filter(|(key, _)| !REDRAWN.contains(&&**key));
        let added = added.map(|(key, section)| (&**key, heading(key), listing(section)));
        sections.extend(plain);
        if self.program.mode.is_some() {
            // What a mode adds is the game, and the story's places are never visited.
            sections.retain(|(id, ..)| !OF_THE_STORY.contains(id));
            sections.splice(0..0, added);
        } else {
            sections.extend(added);
        }
        let rules = html! {
            @for (name, value) in self.rules.lines(self.game) { (row(&name, value)) }
            @for (name, value) in self.settings.lines() { (row(name, value)) }
        };
        let notes = html! {
            @for note in &self.notes {
                (row(&note.subject, html! { b { (note.kind) } ": " (note.reason) }))
            }
        };
        sections.push(("rules", "Rules and settings".into(), rules));
        sections.push(("notes", "Protected, capped and skipped".into(), notes));
        Ok(html! { @for (id, title, body) in &sections { (markup::section(id, title, body)) } })
    }
}

fn table(section: &Section) -> Markup {
    html! {
        @for entry in section {
            (row(&entry.name, changes(entry)))
        }
    }
}

/// Each entry closed, as one stage or round is an answer of its own.
fn listing(section: &Section) -> Markup {
    html! {
        @for entry in section {
            details.hit { summary { (entry.name) } div { (changes(entry)) } }
        }
    }
}

fn changes(entry: &Entry) -> Markup {
    html! {
        dl {
            @for (label, change) in entry.changes.iter() {
                (fact(label, was(&change.after, change.before.as_ref())))
            }
        }
    }
}

impl HtmlPage<'_> {
    fn place(&self, place: Option<PlaceId>) -> &str {
        place
            .and_then(|place| self.world.places.get(place))
            .map_or("Elsewhere", |place| &place.name)
    }
}

/// The first few of `names`, each once, and how many more there are.
fn some_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    first_few(names.into_iter().unique(), 4, ", ")
}
