//! Generates battles: all the shared records are built anew, and then dealt to the areas.

mod compose;
mod deal;
mod goals;
mod records;

use std::sync::Arc;

use super::danger::Roster;
use super::survey::Survey;
use crate::model::{Scale, World};
use crate::passes::{Context, Pass};
use goals::Goals;

pub fn pass(base: &World, survey: Arc<Survey>, intensity: Scale) -> Box<dyn Pass> {
    let goals = Goals::new(base, &survey, intensity);
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        let key = context.key.named("formations");
        let roster = Roster::new(world, &survey);
        let battles = records::build(world, &roster, &goals, key.named("records"));
        deal::deal(world, &roster, &goals, battles, key.named("areas"));
        Ok(())
    })
}
