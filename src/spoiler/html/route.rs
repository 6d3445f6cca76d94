//! The route, one closed step at a time, each drawn on the overworld.

use anyhow::Result;
use data_encoding::BASE64;
use maud::{Markup, PreEscaped, html};

use super::bestiary::png;
use super::markup::fact;
use crate::games::Game;
use crate::model::Square;
use crate::spoiler::RouteStep;

/// The style rule that holds the map, once for all steps.
pub(super) fn map(game: &dyn Game, route: &[RouteStep]) -> Result<Markup> {
    let Some(picture) = (!route.is_empty()).then(|| game.map_picture()).flatten() else {
        return Ok(html! {});
    };
    let png = BASE64.encode(&png(&picture)?);
    // It holds only base64.
    Ok(PreEscaped(format!(".map{{background-image:url(data:image/png;base64,{png})}}")))
}

/// A summary gives nothing away. A step shows the way so far, and never what comes after it.
pub(super) fn steps(route: &[RouteStep]) -> Markup {
    let needed = route.iter().take_while(|step| step.needed).count();
    html! {
        @for (index, step) in route.iter().enumerate() {
            details.hit {
                summary {
                    @if step.needed { "Step " (index + 1) } @else { "Optional " (index + 1 - needed) }
                }
                div.step {
                    div {
                        h3 { (step.task) }
                        dl { @for (name, value) in step.facts() { (fact(name, value)) } }
                    }
                    (drawing(if step.needed { &route[..index] } else { &[] }, step))
                }
            }
        }
    }
}

fn drawing(earlier: &[RouteStep], step: &RouteStep) -> Markup {
    let points = |steps: &mut dyn Iterator<Item = &RouteStep>| {
        let points = steps.map(|step| format!("{},{}", step.overworld.x, step.overworld.y));
        points.collect::<Vec<_>>().join(" ")
    };
    let Square { x, y } = step.overworld;
    html! {
        // Half a square up and left, so that a square's numbers name its middle.
        svg.map viewBox="-.5 -.5 256 256" role="img" aria-label={ "The overworld, marked at " (x) ", " (y) } {
            polyline.past points=(points(&mut earlier.iter())) {}
            polyline points=(points(&mut earlier.last().into_iter().chain([step]))) {}
            circle cx=(x) cy=(y) r="4" {}
        }
    }
}
