//! The offline page's WebAssembly module, a thin front on the library. `page/worker.js` calls the
//! methods of [`Session`], and shows nothing but what [`Session::view`] returns.

mod dropped;
mod host;
mod made;
mod view;

use std::rc::Rc;
use std::vec;

use anyhow::{Context, Result};
use rgpatch::Patcher;
use rgpatch::form::{Control, ControlKind, Form};
use rgpatch::image::Image;
use rgpatch::output::Format;
use rgpatch::rules::{Rules, Seed, share_code};
use wasm_bindgen::prelude::*;

use dropped::{Dropped, FileKind, Recipe};
use host::BlobReader;
use made::Made;

/// An error reaches JavaScript as its text, with its causes.
pub struct Refusal(anyhow::Error);

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        Self(error)
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(error): Refusal) -> Self {
        format!("{error:#}").into()
    }
}

type Outcome = Result<(), Refusal>;

struct Game {
    patcher: Rc<Patcher>,
    form: Form,
    /// The rules of the games that are still to be rehearsed, once they have been listed.
    rehearsals: Option<vec::IntoIter<Rules>>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    game: Option<Game>,
    /// What stands in for the form: a patch, a spoiler, or rules that the form has yet to take.
    recipe: Option<Recipe>,
    /// A save file that came before the game.
    save_file: Option<BlobReader>,
    /// What the player should know about the rules that were loaded.
    caveat: Option<&'static str>,
    made: Option<Made>,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        std::panic::set_hook(Box::new(|panic| host::note_panic(&panic.to_string())));
        Self::default()
    }

    /// All that the page shows, as JSON.
    pub fn view(&self) -> String {
        view::of(self).to_string()
    }

    /// Takes files of any kinds, in any order.
    pub fn add_files(&mut self, files: Vec<BlobReader>) -> Outcome {
        host::step("Reading");
        let dropped = Dropped::sort(files)?;
        // One bad file must not lose the others, or Patch would make some other game.
        let recipe = dropped.recipe().inspect_err(|_| self.recipe = Some(Recipe::Unreadable));
        let recipe = recipe.map(|it| self.recipe = it.or(self.recipe.take()));
        if let Some(file) = dropped.of_kind(FileKind::Save).last() {
            self.save_file = Some(file.clone());
        }
        self.open_game(&dropped).and(recipe)?;
        Ok(self.fill_form()?)
    }

    /// Takes a file that the player says is a save.
    pub fn add_save(&mut self, file: BlobReader) -> Outcome {
        self.save_file = Some(file);
        Ok(self.fill_form()?)
    }

    pub fn add_code(&mut self, code: &str) -> Outcome {
        self.recipe = Some(Recipe::Code(share_code::decode(code)?.into()));
        Ok(self.fill_form()?)
    }

    pub fn discard_recipe(&mut self) {
        self.recipe = None;
    }

    /// Both are named as in the view, so that a click on a stale view cannot pick something else.
    pub fn choose(&mut self, control: &str, choice: &str) -> Outcome {
        let form = self.form()?;
        let control = form.controls().iter().find(|it| view::key(it) == control);
        let choice = control.and_then(|it| it.choices.iter().find(|it| it.label == choice));
        let choice = choice.context("that choice no longer goes with the other rules")?.clone();
        Ok(form.choose(&choice)?)
    }

    pub fn start_from(&mut self, id: &str) -> Outcome {
        self.caveat = None;
        Ok(self.form()?.start_from(id)?)
    }

    pub fn set_seed(&mut self, text: &str) -> Outcome {
        if text.trim().is_empty() {
            return Ok(pick(self.form()?, ControlKind::Seed, |_| 0)?);
        }
        Ok(self.form()?.set_seed(text.parse()?)?)
    }

    pub fn roll_seed(&mut self) -> Outcome {
        Ok(self.form()?.set_seed(Seed::roll()?)?)
    }

    /// Makes the game, and delivers it in the format that `extension` names.
    pub fn patch(&mut self, extension: &str) -> Outcome {
        let Game { patcher, form, .. } = self.game.as_ref().context(NO_GAME)?;
        self.made = Some(match &self.recipe {
            Some(recipe) => recipe.apply(patcher, extension)?,
            None => Made::from_form(patcher, form, self.made.as_ref(), extension)?,
        });
        Ok(())
    }

    /// Does a short part of the work that would slow [`Self::patch`], and says whether more is left.
    /// It changes nothing in the view. An error is left for Patch to meet and explain.
    pub fn prepare(&mut self, extension: &str) -> bool {
        let Some(Game { patcher, form, rehearsals }) = &mut self.game else { return false };
        if self.recipe.is_none()
            && let Some(rules) =
                rehearsals.get_or_insert_with(|| form.likely_rules().into_iter()).next()
        {
            made::rehearse(patcher, rules).ok();
            return true;
        }
        // The list of formats is next to Patch, so its choice comes too late to wait for. BPS is
        // what a race gives, and what its players apply.
        let format = match Format::from_extension(extension) {
            Format::Image => Format::Bps,
            chosen => chosen,
        };
        // One part of a CHD takes long enough to unpack that a click would wait for it.
        let image = patcher.image();
        image.lies_in::<BlobReader>() && matches!(format.prepare_parts(image, 1), Ok(false))
    }

    /// Delivers a spoiler of the last game that was made.
    pub fn spoiler(&self, format: &str) -> Outcome {
        Ok(self.made.as_ref().context("make a game first")?.deliver_spoiler(format.parse()?)?)
    }
}

const NO_GAME: &str = "choose your game first";

impl Session {
    fn form(&mut self) -> Result<&mut Form> {
        Ok(&mut self.game.as_mut().context(NO_GAME)?.form)
    }

    /// Opens the game among `dropped`, if there is one. Another copy of the open game keeps the rules.
    fn open_game(&mut self, dropped: &Dropped) -> Result<()> {
        let Some(path) = dropped.game()? else { return Ok(()) };
        let patcher = Rc::new(Patcher::new(Image::open_in(dropped, &path)?)?);
        let mut form = Form::new(patcher.clone(), Vec::new())?;
        if let Some(first) = form.starts().first().map(|start| start.id.clone()) {
            form.start_from(&first)?;
        }
        let earlier = self.game.take().filter(|it| it.form.game() == form.game());
        match earlier.map(|it| it.form.rules().clone()) {
            None => self.caveat = None,
            Some(rules) if form.load(rules.clone()).is_err() => {
                self.recipe.get_or_insert(Recipe::Earlier(rules.into()));
            }
            Some(_) => {}
        }
        self.game = Some(Game { patcher, form, rehearsals: None });
        host::opened(dropped.of_kind(FileKind::Game).cloned().collect());
        Ok(())
    }

    /// Gives the form the save and the rules that wait for it. Rules that it refuses keep waiting,
    /// so that Patch cannot make another game in their place.
    fn fill_form(&mut self) -> Result<()> {
        let Some(Game { form, .. }) = &mut self.game else { return Ok(()) };
        if let Some(file) = self.save_file.take() {
            form.offer_saves(&file.path(), file.stream())?;
            pick(form, ControlKind::Save, |saves| saves.choices.len().min(2) - 1)?;
        }
        self.caveat = match &self.recipe {
            Some(Recipe::Code(shared)) => form.load_code(shared)?,
            Some(Recipe::Rules(path, rules)) => {
                let loaded = form.load((**rules).clone());
                loaded.with_context(|| format!("cannot use {}", path.display())).map(|()| None)?
            }
            Some(Recipe::Earlier(rules)) => form.load((**rules).clone()).map(|()| None)?,
            _ => return Ok(()),
        };
        self.recipe = None;
        Ok(())
    }
}

/// Makes a choice on the control of this kind, if the form has one.
fn pick(form: &mut Form, kind: ControlKind, index: impl Fn(&Control) -> usize) -> Result<()> {
    let control = form.controls().iter().find(|control| control.kind == kind);
    let choice = control.map(|control| control.choices[index(control)].clone());
    choice.map_or(Ok(()), |choice| form.choose(&choice))
}
