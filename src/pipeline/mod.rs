//! The one way from an image to files: open, read, plan, check, write, save.

#[cfg(all(feature = "files", feature = "internals"))]
#[doc(hidden)]
pub mod batch;
#[cfg(all(feature = "files", not(feature = "internals")))]
pub(crate) mod batch;
mod job;
mod rebuild;
mod run_block;
#[cfg(feature = "files")]
mod save;
mod spoiler_format;
mod summary;
#[cfg(feature = "cli")]
mod trial;
mod verify;

use std::path::Path;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

pub use job::Job;
pub use run_block::RunBlock;
#[cfg(feature = "files")]
pub use save::{Destination, Saving};
pub use spoiler_format::SpoilerFormat;
pub use summary::Summary;
pub use verify::ImageCheck;

pub use crate::games::NewSave;
use crate::games::{self, Game};
use crate::image::Image;
use crate::model::{PlaceId, World};
use crate::output::{Changes, Edits};
use crate::plan::{Original, Plan, Stamp};
use crate::rules::{Features, Hook, Rules};
use crate::spoiler::{NameLists, RouteStep, Spoiler};

/// An image that has been recognised and read. It serves any number of runs, on any thread.
pub struct Patcher {
    image: Image,
    game: Box<dyn Game>,
    original: Original,
    names: NameLists,
}

/// A checked plan and the changes that carry it out. Nothing has been written yet.
pub struct Run {
    pub plan: Plan,
    pub spoiler: Spoiler,
    pub changes: Changes,
    pub save: Option<NewSave>,
}

impl Patcher {
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(Image::open(path.as_ref())?)
    }

    pub fn new(image: Image) -> Result<Self> {
        let name =
            image.paths().first().map_or("the image".into(), |path| path.display().to_string());
        Self::read(image).with_context(|| format!("cannot use {name}"))
    }

    fn read(image: Image) -> Result<Self> {
        if let Some(block) = RunBlock::find(&image)? {
            bail!(
                "rgpatch has already patched it ({}); start from your original dump",
                block.summary_line()
            );
        }
        let game = (games::back_end_for(&image)?.open)(&image)?;
        Ok(Self { image, original: game.original(), game, names: NameLists::default() })
    }

    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The game as the image holds it.
    pub fn world(&self) -> &World {
        self.game.world()
    }

    /// Which game this is, and what this image can honour.
    pub fn features(&self) -> Features {
        self.game.features()
    }

    /// Whether this is the retail build, rather than a compatible hack or a sample.
    pub fn is_retail(&self) -> bool {
        self.game.is_retail()
    }

    #[doc(hidden)]
    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// Checks the rules against this game, and does all the work that no seed changes.
    ///
    /// A race is always a new game, so any secret in `rules` is dropped. [`Self::rebuild`] gives an
    /// earlier race's game.
    pub fn job(&self, rules: Rules) -> Result<Job<'_>> {
        Job::new(self, Rules { secret: None, ..rules })
    }

    /// Checks and carries out a plan that was made elsewhere, such as a spoiler's.
    pub fn build(&self, plan: Plan) -> Result<Run> {
        let mut edits = Edits::new();
        let places = self.game.packed_places();
        if let Some(&place) = self.check_and_pack(&plan, &places, &mut edits)?.first() {
            bail!(
                "{} no longer fits its space in the image; undo some of the changes to it",
                plan.world.places[place].name
            );
        }
        self.write(plan, edits)
    }

    /// Adds the edits of the places that fit, and returns those that do not.
    fn check_and_pack(
        &self,
        plan: &Plan,
        places: &[PlaceId],
        edits: &mut Edits,
    ) -> Result<Vec<PlaceId>> {
        // Packing trusts the plan's ids and lengths, so the checker must see it first.
        self.game.check(&plan.world, &plan.settings, plan.origin())?;
        let mut misfits = Vec::new();
        // Starting the thread pool for nothing would slow a cartridge's run.
        if places.is_empty() {
            return Ok(misfits);
        }
        let packed: Vec<_> =
            places.par_iter().map(|&place| self.game.pack_place(plan, place)).collect();
        for (&place, packed) in places.iter().zip(packed) {
            match packed? {
                Some(packed) => edits.merge(packed)?,
                None => misfits.push(place),
            }
        }
        Ok(misfits)
    }

    /// How `plan` differs from this image, in names that are listed once for all its plans.
    fn spoiler(&self, plan: &Plan) -> Spoiler {
        Spoiler::with_names(self.game.world(), &self.names, plan, self.game.is_retail())
    }

    /// `plan` has passed the checker, and `edits` holds its places.
    fn write(&self, plan: Plan, mut edits: Edits) -> Result<Run> {
        let base = self.game.world();
        let mut spoiler = self.spoiler(&plan);
        let needs_route = plan.settings.changes_route() || plan.settings.has(Hook::Hints);
        let route = if needs_route { self.game.route(&plan)? } else { Vec::new() };
        if plan.settings.changes_route() {
            spoiler.route = route.iter().map(|step| RouteStep::new(step, &plan.world)).collect();
        }
        let mut save = None;
        // A pack that nothing is taken from is no rule.
        let asked = Rules { packs: Vec::new(), ..plan.rules.clone() };
        if asked != Rules::default() || plan.world != *base || !plan.program.is_empty() {
            let result = spoiler.result();
            let run_block = RunBlock::new(&plan, result, &self.original).to_bytes()?;
            let written = self.game.write(&plan, &route, &Stamp { result, run_block })?;
            edits.merge(written.edits)?;
            save = written.save;
        }
        let changes = Changes::new(&self.image, &edits)?;
        Ok(Run { plan, spoiler, changes, save })
    }
}
