//! Making a game, and handing its files to the page.

use std::hint::black_box;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use rgpatch::form::Form;
use rgpatch::image::{Image, Source};
use rgpatch::output::{Changes, Format, Patch, Stretch};
use rgpatch::pipeline::{RunBlock, SpoilerFormat};
use rgpatch::rules::Rules;
use rgpatch::{Patcher, Run};

use crate::dropped::Recipe;
use crate::host::{self, BlobReader, BlobWriter};

/// The last game that was made.
pub struct Made {
    patcher: Rc<Patcher>,
    /// What its files' names start with.
    stem: String,
    pub title: String,
    /// Another tool's patch gives none.
    pub words: Option<String>,
    pub lines: Vec<(&'static str, String)>,
    /// A patch gives none.
    pub run: Option<Rc<Run>>,
}

impl Recipe {
    pub fn apply(&self, patcher: &Rc<Patcher>, extension: &str) -> Result<Made> {
        match self {
            Self::Patch(path, patch) => Made::from_patch(patcher, path, patch),
            Self::Spoiler(path, spoiler) => {
                host::step("Checking");
                let run = patcher.rebuild(spoiler);
                let run = run.with_context(|| format!("cannot rebuild from {}", path.display()))?;
                Made::from_run(patcher, run.into(), extension)
            }
            _ => bail!("these rules do not fit yet; discard them"),
        }
    }
}

impl Made {
    /// Each run of a race has a new secret. So that a second click, or a second format, is not
    /// another race, the `last` one is delivered again until the rules change.
    pub fn from_form(
        patcher: &Rc<Patcher>,
        form: &Form,
        last: Option<&Self>,
        extension: &str,
    ) -> Result<Self> {
        host::step("Planning");
        let last = last.filter(|it| form.rules().race && Rc::ptr_eq(&it.patcher, patcher));
        let is_same =
            |run: &Rc<Run>| Rules { secret: None, ..run.plan.rules.clone() } == *form.rules();
        let run = match last.and_then(|it| it.run.clone()).filter(is_same) {
            Some(race) => race,
            None => form.job()?.run()?.into(),
        };
        let mut made = Self::from_run(patcher, run, extension)?;
        // Nothing else holds a race's secret, so the organiser gets this one without asking.
        if form.rules().race {
            made.deliver_spoiler(SpoilerFormat::Json)?;
            let advice = "Give the players the patch alone. Keep the JSON spoiler to yourself until the race is over: it holds the secret, and nothing else can make this game again. For another race, change the seed.";
            made.lines.insert(0, ("Race", advice.to_owned()));
        }
        Ok(made)
    }

    fn from_run(patcher: &Rc<Patcher>, run: Rc<Run>, extension: &str) -> Result<Self> {
        host::step("Writing");
        let (image, summary) = (patcher.image(), run.summary());
        let (stem, mut lines) = (stem(patcher, summary.words), summary.lines());
        match Format::from_extension(extension) {
            Format::Image => deliver_image(image, &stem, &splice(image, &run.changes)?)?,
            format => {
                deliver(&format!("{stem}.{extension}"), &format.encode(image, &run.changes)?);
                lines.extend(format.caveat(image).map(|caveat| ("Note", caveat.to_owned())));
            }
        }
        if let Some(save) = &run.save {
            deliver(&format!("{stem}.{}", save.extension), &save.bytes);
        }
        lines.push(match run.changes.is_identity() {
            true => ("Changed", "nothing: no rule was given".to_owned()),
            false => ("Code", summary.code.to_owned()),
        });
        let (title, words) = (summary.title(), Some(summary.words.to_owned()));
        Ok(Self { patcher: patcher.clone(), stem, title, words, lines, run: Some(run) })
    }

    fn from_patch(patcher: &Rc<Patcher>, path: &Path, patch: &Patch) -> Result<Self> {
        host::step("Patching");
        let image = patcher.image();
        let file = splice(image, &patch.changes(image)?)?;
        // Another tool's patch leaves no run block, and need not leave a game that rgpatch knows.
        let block = Image::from_source(file.clone()).and_then(|it| RunBlock::find(&it));
        let block = block.ok().flatten();
        let words = block.as_ref().map(|block| block.result.words().join(" "));
        let patch_name = path.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem(patcher, words.as_deref().unwrap_or(&patch_name));
        deliver_image(image, &stem, &file)?;
        let rules = block.as_ref().map_or_else(|| "patched".to_owned(), RunBlock::summary_line);
        let title = format!("{}: {rules}", patcher.features().game.title());
        let lines = vec![("Applied", format!("the {} patch {}", patch.format(), path.display()))];
        Ok(Self { patcher: patcher.clone(), stem, title, words, lines, run: None })
    }

    pub fn deliver_spoiler(&self, format: SpoilerFormat) -> Result<()> {
        let run = self.run.as_ref().context("a patch holds no spoiler")?;
        let text = run.spoiler_as(format, &self.patcher)?;
        deliver(&format!("{}.spoiler.{format}", self.stem), text.as_bytes());
        Ok(())
    }
}

/// Makes a game and throws it away. A browser compiles code when it first runs, and fetches
/// a disc's slices when they are first read, so the next game comes several times sooner.
pub fn rehearse(patcher: &Patcher, rules: Rules) -> Result<()> {
    let run = patcher.job(rules)?.run()?;
    black_box(run.summary().lines());
    // This format never reads a whole disc.
    BlobReader::holding(&Format::Ppf.encode(patcher.image(), &run.changes)?);
    Ok(())
}

/// Two games get two names, so they share no battery save. A browser changes no letter of such a
/// name, which the cue sheet repeats.
fn stem(patcher: &Patcher, words: &str) -> String {
    let words = words.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(8)).join("-");
    format!("{}-{}", patcher.features().game, words.to_ascii_lowercase())
}

fn deliver(name: &str, bytes: &[u8]) {
    host::deliver(name, &BlobReader::holding(bytes));
}

fn deliver_image(original: &Image, stem: &str, file: &BlobReader) -> Result<()> {
    let name = format!("{stem}.{}", original.extension());
    host::deliver(&name, file);
    if let Some(sheet) = original.cue_sheet(&name)? {
        deliver(&format!("{stem}.cue"), sheet.as_bytes());
    }
    Ok(())
}

fn splice(image: &Image, changes: &Changes) -> Result<BlobReader> {
    let writer = BlobWriter::new();
    changes.splice::<BlobReader>(image, |stretch| {
        match stretch {
            Stretch::Kept(file, range) => writer.copy(file, range.start as f64, range.end as f64),
            Stretch::New(bytes) => writer.write(bytes),
        }
        Ok(())
    })?;
    let file = writer.finish();
    // A run may need only sectors that were read earlier. If the player's file has moved or changed
    // since, this says so, where the download would fail without a reason.
    file.read_at(0, &mut [0][..file.size().min(1) as usize])?;
    Ok(file)
}
