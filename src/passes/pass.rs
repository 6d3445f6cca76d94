//! What a pass is, and what it is given.

use anyhow::Result;

use super::refit::{Refits, ScenePart};
use crate::model::{PlaceId, World};
use crate::plan::NoteKind;
use crate::plan::{Attachments, Note};
use crate::random::Key;
use crate::rules::Settings;
use crate::script::Program;

/// One step of planning. It is built once and run for every seed, so whatever does not depend
/// on the seed belongs in its constructor.
pub trait Pass: Send + Sync {
    fn run(&self, world: &mut World, context: &mut Context<'_>) -> Result<()>;
}

impl<F: Fn(&mut World, &mut Context<'_>) -> Result<()> + Send + Sync> Pass for F {
    fn run(&self, world: &mut World, context: &mut Context<'_>) -> Result<()> {
        self(world, context)
    }
}

/// What a pass may read, and where it reports.
pub struct Context<'a> {
    /// The game as the image holds it.
    pub base: &'a World,
    pub settings: &'a Settings,
    /// Name the pass and the site before drawing: `key.named("stats").at(enemy.0)`.
    pub key: Key,
    pub notes: Vec<Note>,
    pub(crate) attachments: Attachments,
    pub(crate) refits: &'a Refits,
    pub(crate) program: &'a Program,
}

impl Context<'_> {
    /// Tells the player of something that was not done as asked, or that they should know.
    pub fn note(&mut self, kind: NoteKind, subject: impl ToString, reason: impl ToString) {
        self.notes.push(Note::new(kind, subject, reason));
    }

    /// The key for draws that are stored in `place`: another one each time the place is redrawn to
    /// make it fit, and `None` once it has given `part` up.
    pub fn place_key(&self, place: Option<PlaceId>, part: ScenePart) -> Option<Key> {
        match place.and_then(|place| self.refits.get(&place)) {
            None => Some(self.key),
            Some(refit) if refit.given_up.contains(&part) => None,
            Some(refit) => Some(self.key.named("refit").at(refit.redraws)),
        }
    }
}

/// The passes that only one game has, by when they run.
#[derive(Default)]
pub struct OwnPasses {
    /// Generators, which go before the randomizer's parts.
    pub before_parts: Vec<Box<dyn Pass>>,
    /// These build on what the parts leave.
    pub after_parts: Vec<Box<dyn Pass>>,
    /// These see everything as drawn, but not yet scaled by the difficulty.
    pub before_scaling: Vec<Box<dyn Pass>>,
    /// Whether any of them puts text in the game, so that `--language` has an effect.
    pub shows_text: bool,
}
