//! An image patched in memory under several rules, to show that rgpatch understands it.

use anyhow::{Result, ensure};

use super::Patcher;
use crate::plan::NoteKind;

/// How one set of rules fared.
pub(crate) struct Trial {
    pub rules: &'static str,
    /// How many scenes had to be refitted, or the first line of what went wrong.
    pub outcome: Result<usize, String>,
}

impl Patcher {
    /// Nothing is written. Each trial is made when the iterator reaches it.
    pub(crate) fn trials(&self) -> impl ExactSizeIterator<Item = Trial> {
        let first_line = |error| format!("{error:#}").lines().next().unwrap_or_default().to_owned();
        let trial =
            move |&rules| Trial { rules, outcome: self.try_rules(rules).map_err(first_line) };
        self.game().trial_rules().iter().map(trial)
    }

    fn try_rules(&self, rules: &str) -> Result<usize> {
        let run = self.job(toml::from_str(&rules.replace(';', "\n"))?)?.run()?;
        let patched = self.image().patched(&run.changes);
        let checks = self.verify(&patched, Some(&run.spoiler))?;
        let failed: Vec<_> = checks.iter().filter(|it| !it.passed).map(|it| it.name).collect();
        ensure!(failed.is_empty(), "read back, it fails these checks: {}", failed.join(", "));
        self.game().compare_packed(&patched, &run.plan)?;
        Ok(run.plan.notes.iter().filter(|note| note.kind == NoteKind::Refitted).count())
    }
}
