//! The command that gives the same game as the screen's choices.

use std::path::{Path, PathBuf};

use super::state::Screen;
use crate::rules::{Rule, RuleKind};

pub(super) fn of(
    screen: &Screen,
    packs: &[PathBuf],
    spoilers: Option<&Path>,
    input: &Path,
) -> String {
    let form = &screen.form;
    let (rules, shown) = (form.rules(), |path: &Path| path.display().to_string());
    let mut words = vec!["rgpatch".to_owned()];
    for &rule in Rule::ALL {
        let kind = rule.declaration().kind;
        let values = match kind {
            RuleKind::Packs => packs.iter().map(|pack| shown(pack)).collect(),
            RuleKind::Save => {
                form.picked_save().and(screen.save_file.as_deref()).map(shown).into_iter().collect()
            }
            _ => rules.get(rule),
        };
        for value in values {
            match kind {
                RuleKind::Switch => words.push(format!("--{rule}={value}").replace("=on", "")),
                _ => words.extend([format!("--{rule}"), value]),
            }
        }
    }
    words.extend(form.picked_save().map(|save| format!("--slot={}", save.slot)));
    let lines = rules.lines(form.game()).into_iter();
    words
        .extend(lines.filter(|(name, _)| name == "keep").map(|(_, keep)| format!("--keep={keep}")));
    words.extend(spoilers.map(|folder| format!("--spoiler-dir={}", folder.display())));
    words.extend([shown(input), shown(&screen.output)]);
    let quoted = words.into_iter().map(|word| {
        let is_plain =
            word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_=,./:".contains(letter));
        if is_plain { word } else { shlex::try_quote(&word).map_or(word.clone(), Into::into) }
    });
    quoted.collect::<Vec<_>>().join(" ")
}
