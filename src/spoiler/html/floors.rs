//! Generated floors, drawn in the image's own tiles, with their chests and stairs numbered.

use std::fmt::Write;

use anyhow::Result;
use data_encoding::BASE64;
use indexmap::IndexMap;
use maud::{Markup, html};

use super::HtmlPage;
use super::bestiary::png;
use super::markup::fact;
use super::treasure::shown;
use crate::games::{FloorPicture, Landmark};
use crate::model::Square;
use crate::plan::Plan;

impl HtmlPage<'_> {
    pub(super) fn floors(&self, plan: &Plan) -> Result<Markup> {
        Ok(html! {
            @for (number, floor) in self.game.floor_pictures(plan).iter().enumerate() {
                details.hit { summary { (floor.name) } (self.floor(number, floor)?) }
            }
        })
    }

    fn floor(&self, number: usize, floor: &FloorPicture) -> Result<Markup> {
        // Chests that open together, and holes that lead to one place, share a number.
        let mut landmarks = IndexMap::<_, Vec<_>>::new();
        floor.landmarks.iter().for_each(|(at, it)| landmarks.entry(it).or_default().push(*at));
        let words = |landmark: &Landmark| match landmark {
            Landmark::Named(name) => html! { (name) },
            Landmark::Chest(id) => html! {
                "Chest" @if let Some(it) = self.world.chests.get(*id) { ": " (shown(self.world, it.item)) }
            },
        };
        Ok(html! {
            div.floor {
                svg viewBox={ "0 0 " (floor.side) " " (floor.side) } role="img" aria-label=(floor.name) {
                    @for (tile, picture) in &floor.patterns {
                        @let id = format!("t{number}-{tile}");
                        pattern id=(id) width="1" height="1" patternUnits="userSpaceOnUse" {
                            image width="1" height="1"
                                href={ "data:image/png;base64," (BASE64.encode(&png(picture)?)) } {}
                        }
                        path d=(outline(floor, *tile)?) fill={ "url(#" (id) ")" } {}
                    }
                    @for (label, squares) in (1..).zip(landmarks.values()) {
                        @for Square { x, y } in squares { text x={ (x) ".5" } y=(y) { (label) } }
                    }
                }
                dl {
                    @for (label, landmark) in (1..).zip(landmarks.keys()) {
                        (fact(&label.to_string(), words(landmark)))
                    }
                }
            }
        })
    }
}

/// A path around each run of `tile`.
fn outline(floor: &FloorPicture, tile: u8) -> Result<String> {
    let mut path = String::new();
    for (y, row) in floor.tiles.chunks(floor.side).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] == tile {
                write!(path, "M{x} {y}h{}v1H{x}z", run.len())?;
            }
            x += run.len();
        }
    }
    Ok(path)
}
