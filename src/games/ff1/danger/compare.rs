//! Compares a run's areas with the image's own, by the measure that the generator aims with.

use anyhow::Result;

use super::roster::{Roster, seated};
use crate::games::ff1::survey::Survey;
use crate::model::{AreaId, World};
use crate::rules::Settings;

/// Each area is judged for a party of the level that its EXP in `base` suggests.
pub fn area_dangers(
    base: &World,
    world: &World,
    settings: &Settings,
) -> Result<Vec<(AreaId, u64, u64)>> {
    let survey = Survey::new(base, settings, None)?;
    let [before, after] = [base, world].map(|world| Roster::new(world, &survey));
    let exp = |id: AreaId| base.areas[id].mean(|battle| before.exp(&seated(base, battle)));
    let mut areas: Vec<_> = base.areas.ids().collect();
    areas.sort_by_cached_key(|&id| exp(id));
    let dangers = areas.into_iter().map(|id| {
        let zone = survey.danger.zone_for(survey.danger.level_for(exp(id) / 2));
        let [was, is] = [(base, &before), (world, &after)].map(|(world, roster)| {
            world.areas[id].mean(|battle| roster.danger_of(world, battle, zone))
        });
        (id, was, is)
    });
    Ok(dangers.collect())
}
