//! The session as the page shows it.

use rgpatch::form::{Control, Form};
use rgpatch::output::Format;
use rgpatch::pipeline::SpoilerFormat;
use serde_json::{Value, json};

use crate::dropped::Recipe;
use crate::made::Made;
use crate::{Game, Session};

/// The first that fits the image is a race's default: BPS checks the whole original.
const PATCHES: [&str; 4] = ["bps", "xdelta", "ppf", "ips"];

pub fn of(session: &Session) -> Value {
    let Session { game, recipe, save_file, caveat, made } = session;
    let shown_form = game.as_ref().filter(|_| recipe.is_none()).map(|game| &game.form);
    let is_ready = match recipe {
        Some(Recipe::Patch(..) | Recipe::Spoiler(..)) => game.is_some(),
        _ => shown_form.is_some_and(|form| form.refusal().is_none()),
    };
    json!({
        "game": game.as_ref().map(|it| self::game(it, !matches!(recipe, Some(Recipe::Patch(..))))),
        "saveFile": save_file.as_ref().map(|file| file.path().display().to_string()),
        "recipe": recipe.as_ref().map(self::recipe),
        "form": shown_form.map(|it| form(it, *caveat)),
        "isReady": is_ready,
        "made": made.as_ref().map(self::made),
    })
}

pub fn key(control: &Control) -> String {
    format!("{}/{}", control.rule, control.label)
}

fn game(Game { patcher, .. }: &Game, offers_patches: bool) -> Value {
    let image = patcher.image();
    let mut formats = vec![(image.extension(), format!("The game (.{})", image.extension()))];
    for extension in PATCHES.into_iter().filter(|_| offers_patches) {
        let format = Format::from_extension(extension);
        if format.check(image).is_ok() {
            formats.push((extension, format!("A patch to share (.{extension})")));
        }
    }
    json!({
        "title": patcher.features().game.title(),
        "file": image.paths().first().map(|path| path.display().to_string()),
        "isRetail": patcher.is_retail(),
        "formats": formats,
    })
}

fn recipe(recipe: &Recipe) -> Value {
    let (title, lines) = match recipe {
        Recipe::Code(shared) => {
            (format!("A share code for {}", shared.game.title()), shared.lines())
        }
        Recipe::Rules(path, _) => (format!("The rules file {}", path.display()), Vec::new()),
        Recipe::Earlier(_) => ("The rules that you had chosen".to_owned(), Vec::new()),
        Recipe::Unreadable => ("A file that could not be used".to_owned(), Vec::new()),
        Recipe::Patch(path, patch) => {
            (format!("The {} patch {}", patch.format(), path.display()), Vec::new())
        }
        Recipe::Spoiler(path, spoiler) => {
            (format!("The spoiler {}, for {}", path.display(), spoiler.game.title()), Vec::new())
        }
    };
    json!({ "title": title, "lines": lines })
}

fn form(form: &Form, caveat: Option<&str>) -> Value {
    let group_of = |control: &Control| control.rule.declaration().group;
    let groups = form.controls().chunk_by(|it, next| group_of(it) == group_of(next)).map(|all| {
        let controls = Vec::from_iter(all.iter().map(control));
        json!({ "title": group_of(&all[0]).title(), "controls": controls })
    });
    let starts = form.starts().iter().map(|start| {
        json!({
            "id": start.id,
            "label": in_words(&start.id),
            "explanation": start.description,
            "isChosen": form.is_at(start),
        })
    });
    json!({
        "starts": Vec::from_iter(starts),
        "summary": form.summary_line(),
        "code": form.code(),
        "isRace": form.rules().race,
        "refusal": form.refusal(),
        "caveat": caveat,
        "groups": Vec::from_iter(groups),
    })
}

fn control(control: &Control) -> Value {
    json!({
        "key": key(control),
        "kind": control.kind,
        "label": in_words(&control.label),
        "explanation": control.explanation,
        "isIndented": control.indented,
        "choices": Vec::from_iter(control.choices.iter().map(|choice| &choice.label)),
        "chosen": control.chosen,
    })
}

/// `boss-rush` as `Boss rush`. A label that is no id is left as it is.
fn in_words(label: &str) -> String {
    match label.split_at_checked(1) {
        Some((first, rest)) if first != first.to_uppercase() => {
            first.to_uppercase() + &rest.replace('-', " ")
        }
        _ => label.to_owned(),
    }
}

fn made(Made { title, words, lines, run, .. }: &Made) -> Value {
    let spoilers = SpoilerFormat::ALL.iter().filter(|_| run.is_some()).map(ToString::to_string);
    json!({ "title": title, "words": words, "lines": lines, "spoilers": Vec::from_iter(spoilers) })
}
