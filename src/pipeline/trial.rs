//! An image patched in memory under several rules, to show that rgpatch understands it.

use anyhow::{Result, ensure};

use super::Patcher;
use crate::plan::NoteKind;

impl Patcher {
    /// Nothing is written. Gives the number of scenes that had to be refitted.
    pub(crate) fn try_rules(&self, rules: &str) -> Result<usize> {
        let run = self.job(toml::from_str(&rules.replace(';', "\n"))?)?.run()?;
        let patched = self.image().patched(&run.changes);
        let checks = self.verify(&patched, Some(&run.spoiler))?;
        let failed: Vec<_> = checks.iter().filter(|it| !it.passed).map(|it| it.name).collect();
        ensure!(failed.is_empty(), "read back, it fails these checks: {}", failed.join(", "));
        self.game().compare_packed(&patched, &run.plan)?;
        Ok(run.plan.notes.iter().filter(|note| note.kind == NoteKind::Refitted).count())
    }
}
