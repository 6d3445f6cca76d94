//! A spoiler back to a game. No pass runs and nothing is drawn, so any release gives its content.

use anyhow::{Context, Result, bail, ensure};

use super::{Job, Patcher, Run};
use crate::model::World;
use crate::plan::{Note, NoteKind, Original, Plan};
use crate::rules::{LOGIC_VERSION, Settings, share_code};
use crate::safety::Unsafe;
use crate::spoiler::{Diff, EntryPaths, InForce, Spoiler};

const OTHER_RULES: &str = "editing that changes none of the content listed below it; put it back, \
    and for other rules generate anew with `rgpatch --rules SPOILER` and the flags that you want";

impl Patcher {
    /// The game that `spoiler` describes. One that has been edited is marked so, and must pass the
    /// checker like any other plan.
    pub fn rebuild(&self, spoiler: &Spoiler) -> Result<Run> {
        let job = self.job_of(spoiler)?;
        if spoiler.logic == LOGIC_VERSION {
            let same_rules = spoiler.code == share_code::encode(spoiler.game, &spoiler.rules);
            ensure!(same_rules, "rules: it no longer agrees with \"code\", and {OTHER_RULES}");
            let same_settings = spoiler.settings == InForce::of(job.settings());
            ensure!(
                same_settings,
                "settings: it no longer follows from \"rules\", and {OTHER_RULES}"
            );
        }
        let (mut plan, paths) = self.plan_of(spoiler, &job)?;
        if !self.could_have_made(spoiler) {
            plan.original = self.original.clone();
            let reason =
                "the spoiler was made from another build, so only the listed content is the same";
            plan.notes.push(Note::new(NoteKind::Caveat, "this image", reason));
        }
        let mut run = self.build(plan).map_err(|error| locate(error, &paths))?;
        // A pass asks only for what the image can hold. A person may ask for anything.
        if run.plan.edited {
            let found = self.game().read_back(&self.image().patched(&run.changes))?;
            let diff = self.departures(&run, found)?;
            if let Some((key, [lost, ..])) = diff.sections.first().map(|(key, all)| (key, &all[..]))
            {
                let path = lost.id.and_then(|id| paths.get(&(key, id)).cloned());
                bail!(
                    "{}: the image cannot hold this change (asked for -> would be): {lost}; undo it, \
                     or the edit to whatever shares its bytes",
                    path.unwrap_or_else(|| format!("sections.{key}"))
                );
            }
        }
        // The seed yields this game only under the logic that drew it.
        run.spoiler.code.clone_from(&spoiler.code);
        Ok(run)
    }

    /// Refuses a spoiler that holds edits by hand, which a run from its rules would drop.
    pub fn refuse_edited(&self, spoiler: &Spoiler) -> Result<()> {
        let cure = format!(
            "`rgpatch apply SPOILER IN OUT` builds a spoiler's game with its edits, and `--rules {}` gives its rules without them",
            spoiler.code.escape_debug()
        );
        match self.job_of(spoiler).and_then(|job| self.plan_of(spoiler, &job)) {
            Ok((plan, _)) if !plan.edited => Ok(()),
            Ok(_) => {
                bail!("the spoiler was edited by hand, and --rules would drop the edits; {cure}")
            }
            Err(error) => {
                bail!("the spoiler was edited by hand, or is of another image ({error:#}); {cure}")
            }
        }
    }

    /// What this release makes of the spoiler's rules.
    fn job_of(&self, spoiler: &Spoiler) -> Result<Job<'_>> {
        self.features().game.require(spoiler.game, "the spoiler is for")?;
        Job::new(self, spoiler.rules.clone()).context("rules")
    }

    /// The plan that `spoiler` lists, marked as edited unless it has the spoiler's result hash.
    fn plan_of(&self, spoiler: &Spoiler, job: &Job) -> Result<(Plan, EntryPaths)> {
        spoiler.program.check().context("program")?;
        let (world, paths) = spoiler.restore(self.world())?;
        let mut plan = Plan {
            rules: spoiler.rules.clone(),
            settings: settle(spoiler, job.settings().clone())?,
            world,
            program: spoiler.program.clone(),
            attachments: spoiler.attachments.clone(),
            notes: spoiler.notes.clone(),
            edited: spoiler.edited,
            logic: spoiler.logic,
            original: spoiler.original.clone(),
        };
        plan.edited |= self.spoiler(&plan).result() != spoiler.result();
        // The hash leaves texts out, so that it is the same in every language.
        if spoiler.logic == LOGIC_VERSION && !plan.program.text.is_empty() {
            plan.edited |= job.program.text != plan.program.text;
        }
        Ok((plan, paths))
    }

    /// Whether `spoiler` was made from this image, as far as it says.
    pub(super) fn could_have_made(&self, spoiler: &Spoiler) -> bool {
        match &spoiler.original {
            Original::Unrecorded => spoiler.retail == self.is_retail(),
            original => *original == self.original,
        }
    }

    /// How `found`, read back from an image, differs from what `run` planned.
    pub(super) fn departures(&self, run: &Run, mut found: World) -> Result<Diff> {
        // No byte says that an enemy is elite.
        for (id, enemy) in found.enemies.iter_mut() {
            enemy.elite = run.plan.world.enemies.get(id).is_some_and(|planned| planned.elite);
        }
        let plan = Plan { world: found, ..run.plan.clone() };
        Diff::new(&run.spoiler, &self.spoiler(&plan))
    }
}

/// The settings to rebuild with, given what this release makes of the spoiler's rules.
fn settle(spoiler: &Spoiler, mut settings: Settings) -> Result<Settings> {
    if spoiler.settings == InForce::of(&settings) {
        return Ok(settings);
    }
    // A preset or a modifier may have meant something else then.
    settings.knobs.iter_mut().for_each(|(knob, setting)| *setting = knob.retail());
    for (&knob, &setting) in &spoiler.settings.knobs {
        knob.check(setting).context("settings.knobs")?;
        settings.knobs.insert(knob, setting);
    }
    settings.dials.clone_from(&spoiler.settings.dials);
    settings.hooks.clone_from(&spoiler.settings.hooks);
    Ok(settings)
}

/// Adds to each of the checker's breaches the path of its entry.
fn locate(mut error: anyhow::Error, paths: &EntryPaths) -> anyhow::Error {
    let breaches = error.downcast_mut::<Unsafe>().map(|Unsafe(breaches)| breaches);
    for breach in breaches.into_iter().flatten() {
        let key = breach.section.replace('_', "-");
        if let Some(path) = paths.get(&(&key, breach.id)) {
            breach.message += &format!(", at {path}");
        }
    }
    error
}
