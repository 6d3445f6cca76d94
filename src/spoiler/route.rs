//! The solver's way through a game, in names. It follows from the sections, so a rebuild ignores it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Phrase;
use crate::model::{Square, Step, World};

/// One thing to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RouteStep {
    /// A chest, a person, a fight or an altar.
    pub task: Phrase,
    pub place: Phrase,
    /// On the map of that place.
    pub square: Square,
    /// The door to go in by, named after what lies behind it in the unpatched game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub door: Option<Phrase>,
    /// The square of that door, or else of the task.
    pub overworld: Square,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gives: Option<Phrase>,
    /// The items and earlier steps that it takes, on the way there too.
    pub needs: Vec<Phrase>,
    /// The level of party that the hardest fight behind the door suits, or 0.
    pub level: u8,
    /// False for the steps after the ending, which a party may take or leave.
    pub needed: bool,
}

impl RouteStep {
    pub(crate) fn new(step: &Step, world: &World) -> Self {
        let place = step.place.and_then(|id| world.places.get(id));
        Self {
            task: Phrase::from(&*step.name),
            place: Phrase::from(place.map_or("", |place| &place.name)),
            square: step.square,
            door: step
                .door
                .and_then(|id| world.entrances.get(id))
                .map(|it| Phrase::from(&*it.name)),
            overworld: step.landmark,
            gives: step.gift.and_then(|id| world.items.get(id)).map(|it| Phrase::from(&*it.name)),
            needs: step.needs.iter().map(|name| Phrase::from(&**name)).collect(),
            level: step.level,
            needed: step.is_needed,
        }
    }

    /// What there is to say of it, as (name, value).
    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let at = |name: &str, Square { x, y }| format!("{name} ({x}, {y})");
        let needs: Vec<_> = self.needs.iter().map(|name| &**name).collect();
        let facts = [
            ("gives", self.gives.as_deref().map(str::to_owned)),
            ("in", Some(at(&self.place, self.square))),
            ("by the door of", self.door.as_deref().map(|door| at(door, self.overworld))),
            ("needs", (!needs.is_empty()).then(|| needs.join(", "))),
            ("level", (self.level > 0).then(|| self.level.to_string())),
        ];
        facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}
