//! What the pipeline needs of a game.

use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;

use crate::image::Image;
use crate::model::{AreaId, ChestId, EnemyId, Logic, Look, PlaceId, Square, Step, World};
use crate::output::Edits;
use crate::passes::{OwnPasses, measures};
use crate::plan::{Note, Original, Plan, Stamp};
use crate::rules::{Carried, Features, NewGamePlus, Rules, Settings};
use crate::safety::{self, Breach, Check, Origin, Unsafe};
use crate::script::Program;

/// An unpatched image, recognised and read. One serves every seed of a batch, on many threads.
pub trait Game: Send + Sync {
    /// What this image can honour: the game's features, less any that a failed self-check turned off.
    fn features(&self) -> Features;

    /// The game as the image holds it.
    fn world(&self) -> &World;

    /// The game's own generators that these rules ask for. It refuses rules that they cannot follow.
    fn passes(&self, rules: &Rules, settings: &Settings, program: &Program) -> Result<OwnPasses>;

    /// What opens what under these settings, in a game whose route can change.
    fn logic(&self, _settings: &Settings) -> Result<Option<Arc<Logic>>> {
        Ok(None)
    }

    /// The solver's way through `plan`. It is empty if there is none, or no logic.
    fn route(&self, _plan: &Plan) -> Result<Vec<Step>> {
        Ok(Vec::new())
    }

    /// The checker rules that only this game has.
    fn own_checks(&self) -> &'static [Check] {
        &[]
    }

    /// Judges a finished world by the general checker rules and by the game's own.
    fn check(&self, world: &World, settings: &Settings, origin: Origin) -> Result<(), Unsafe> {
        let logic = if settings.changes_route() { self.logic(settings) } else { Ok(None) };
        let logic = logic.map_err(|cause| {
            let message = format!("{cause:#}");
            Unsafe(vec![Breach { rule: "no-way-through", section: "route", id: 0, message }])
        })?;
        safety::check(self.world(), world, logic.as_deref(), settings, origin, self.own_checks())
    }

    /// For each area, easiest first: its mean danger in the image and in `world`. Only the ratio of
    /// the two means anything.
    fn area_dangers(&self, world: &World, _: &Settings) -> Result<Vec<(AreaId, u64, u64)>> {
        Ok(measures::area_strengths(self.world(), world))
    }

    /// Whether this is the retail build, rather than a compatible hack or a sample.
    fn is_retail(&self) -> bool;

    /// What tells this image from any other build of the game. Every run asks once, so a disc
    /// answers for the parts that rgpatch reads.
    fn original(&self) -> Original;

    /// Every self-check, for `inspect`.
    fn self_checks(&self) -> Vec<SelfCheck>;

    /// What a player should know about this plan on this image.
    fn notes(&self, plan: &Plan) -> Vec<Note>;

    /// The places that have to fit a space of their own.
    fn packed_places(&self) -> Vec<PlaceId> {
        Vec::new()
    }

    /// The edits to one of those, or `None` when it does not fit. The planner calls this in
    /// parallel, and redraws the places that do not.
    fn pack_place(&self, _plan: &Plan, _place: PlaceId) -> Result<Option<Edits>> {
        Ok(Some(Edits::default()))
    }

    /// Every edit that [`Game::pack_place`] does not make, and the run block. It refuses, and never
    /// drops or wraps, a change that the game cannot hold: a plan can come from an edited spoiler.
    /// `route` is the solver's, if the plan changes the route or gives hints.
    fn write(&self, plan: &Plan, route: &[Step], stamp: &Stamp) -> Result<Written>;

    /// Reads the sites of [`Game::world`] from a patched image, under the same ids.
    /// For any plan, reading back what was written gives the plan's world.
    fn read_back(&self, patched: &Image) -> Result<World>;

    /// Judges what a patched image holds beside its world, such as new floors.
    fn check_written(&self, _patched: &Image, _: &Settings) -> Result<()> {
        Ok(())
    }

    /// The rules that `rgpatch trial` patches with, as rules files with `;` for line breaks.
    fn trial_rules(&self) -> &'static [&'static str] {
        &[
            "seed = 1; preset = 'hard'",
            "seed = 2; enemizer = true",
            "mode = 'boss-rush'; ironman = true",
        ]
    }

    /// Unpacks in full all that is stored packed, and finds any byte that `plan` does not account for.
    fn compare_packed(&self, _patched: &Image, _plan: &Plan) -> Result<()> {
        Ok(())
    }

    /// How an enemy looks in battle, drawn from the image, if this game's pictures can be read.
    fn picture(&self, _enemy: EnemyId, _look: Look) -> Option<Picture> {
        None
    }

    /// The overworld, 256 squares to a side, in a game that has a route to draw on it.
    fn map_picture(&self) -> Option<Picture> {
        None
    }

    /// The floors that `plan` has drawn anew.
    fn floor_pictures(&self, _plan: &Plan) -> Vec<FloorPicture> {
        Vec::new()
    }

    /// Checks a save and says what carrying it means.
    fn carry(&self, new_game_plus: &NewGamePlus) -> Result<Carried>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Row by row, each an index into `colours`.
    pub pixels: Vec<u8>,
    /// Red, green and blue.
    pub colours: Vec<[u8; 3]>,
}

#[derive(Debug)]
pub struct FloorPicture {
    pub name: String,
    /// In squares.
    pub side: usize,
    /// Row by row.
    pub tiles: Vec<u8>,
    /// How each of those tiles looks.
    pub patterns: Vec<(u8, Picture)>,
    pub landmarks: Vec<(Square, Landmark)>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Landmark {
    Chest(ChestId),
    Named(String),
}

#[derive(Debug, Default)]
pub struct Written {
    pub edits: Edits,
    /// A new save that goes beside the image.
    pub save: Option<NewSave>,
}

#[derive(Debug)]
pub struct NewSave {
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SelfCheck {
    pub name: String,
    pub outcome: Verdict,
    /// What was found, and what was expected if that differs.
    pub detail: String,
}

impl SelfCheck {
    /// A check that passed with a detail, or failed with an error.
    pub(crate) fn of(name: impl Into<String>, found: Result<String>) -> Self {
        let (outcome, detail) = match found {
            Ok(detail) => (Verdict::Passed, detail),
            Err(error) => (Verdict::Failed, format!("{error:#}")),
        };
        Self { name: name.into(), outcome, detail }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Passed,
    /// Whatever depends on it is turned off or refused.
    Failed,
    /// Not the retail value, and nothing depends on it.
    Differs,
}

/// One save on a memory card or in a battery file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SaveSlot {
    /// As `--slot` names it, from 1.
    pub slot: u8,
    /// The party, its levels and where it is, on one line.
    pub summary: String,
    pub cycle: u8,
    /// Why it cannot be carried.
    pub damage: Option<String>,
    /// The save alone, without the rest of the file.
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

/// Which synthetic image to write.
#[derive(Clone, Copy, Debug, Default)]
pub struct SampleSpec {
    /// As large as the retail image.
    pub full_size: bool,
    /// Picks the invented content.
    pub variant: u64,
}

/// What an image has in common with a game. The game that it is most like gets to open it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    Nothing,
    /// It is for the same console, so this game can best say why it is refused.
    Medium,
    Content,
}

/// A game's entry points. A new game is one more of these in [`BACK_ENDS`](super::BACK_ENDS).
pub struct BackEnd {
    pub features: Features,
    pub likeness: fn(&Image) -> Likeness,
    /// Recognises and reads an unpatched image, or says what it is instead.
    pub open: fn(&Image) -> Result<Box<dyn Game>>,
    /// The bytes from the start of a patched image's run block on. They may run past its end.
    pub run_block: fn(&Image) -> Result<Option<Vec<u8>>>,
    /// The saves in a file, or `None` when it is not this game's kind of save file.
    pub saves: fn(&[u8]) -> Result<Option<Vec<SaveSlot>>>,
    pub write_sample: fn(SampleSpec, &mut dyn std::io::Write) -> Result<()>,
}
