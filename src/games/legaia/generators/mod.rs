//! Legaia's own passes. A monster keeps its model and its name, and each scene owns its battles.

mod lineups;
mod profiles;

use anyhow::Result;

use crate::model::World;
use crate::passes::{OwnPasses, elites};
use crate::rules::Settings;

pub fn passes(base: &World, settings: &Settings) -> Result<OwnPasses> {
    let mut own = OwnPasses::default();
    if settings.enemizer {
        own.before_parts.push(Box::new(profiles::Profiles::new(base)?));
    }
    if settings.formations {
        own.before_parts.push(Box::new(lineups::StandIns::new(base, settings.intensity)));
    }
    own.after_parts.extend(super::shuffles::passes(base, settings)?);
    own.after_parts.extend(elites::pass(base, settings, capitalise_elites));
    Ok(own)
}

fn capitalise_elites(world: &mut World) {
    for (_, enemy) in world.enemies.iter_mut().filter(|(_, enemy)| enemy.elite) {
        enemy.name = enemy.name.to_ascii_uppercase().into();
    }
}
