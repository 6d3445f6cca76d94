//! Generates battles: all the shared records are built anew, and then dealt to the areas.

mod compose;
mod deal;
mod goals;
mod records;

use std::sync::Arc;

use anyhow::Result;

use super::danger::Roster;
use super::survey::Survey;
use crate::model::{Scale, World};
use crate::passes::{Context, Pass};
use goals::Goals;

pub(super) struct NewBattles {
    survey: Arc<Survey>,
    goals: Goals,
}

impl NewBattles {
    pub fn new(base: &World, survey: Arc<Survey>, intensity: Scale) -> Self {
        Self { goals: Goals::new(base, &survey, intensity), survey }
    }
}

impl Pass for NewBattles {
    fn run(&self, world: &mut World, context: &mut Context<'_>) -> Result<()> {
        let key = context.key.named("formations");
        let roster = Roster::new(world, &self.survey);
        let battles = records::build(world, &roster, &self.goals, key.named("records"));
        deal::deal(world, &roster, &self.goals, battles, key.named("areas"));
        Ok(())
    }
}
