//! Planning: one set of rules on one game, for any number of seeds.

use anyhow::{Result, ensure};

use super::{Patcher, Run};
use crate::output::Edits;
use crate::passes::{self, Context, Pass, Refits};
use crate::plan::{Attachments, Note, NoteKind, Plan};
use crate::random::Key;
use crate::rules::{LOGIC_VERSION, Resolved, Rules, Secret, Seed, Settings};
use crate::script::{self, Program};

pub struct Job<'a> {
    patcher: &'a Patcher,
    rules: Rules,
    settings: Settings,
    pub(super) program: Program,
    /// The notes that every seed shares.
    notes: Vec<Note>,
    drawing: Vec<Box<dyn Pass + 'a>>,
    finishing: Vec<Box<dyn Pass>>,
}

impl<'a> Job<'a> {
    pub(super) fn new(patcher: &'a Patcher, rules: Rules) -> Result<Self> {
        let game = patcher.game();
        let Resolved { rules, mut settings, skipped } = rules.resolve(&game.features())?;
        let skip = |(name, reason)| Note::new(NoteKind::Skipped, name, reason);
        let mut notes: Vec<_> = skipped.into_iter().map(skip).collect();
        settings.carried = rules.new_game_plus.as_ref().map(|save| game.carry(save)).transpose()?;
        let program = script::program(&rules, &settings)?;
        let mut own = game.passes(&rules, &settings, &program)?;
        if settings.changes_route()
            && let Some(logic) = game.logic(&settings)?
        {
            own.after_parts.push(passes::route::pass(game.world(), logic, &settings)?);
        }
        ensure!(
            rules.language.is_none() || !program.text.is_empty() || own.shows_text,
            "--language is for the text that a mode puts in the game, and this run has none; add --mode, or leave it out"
        );
        notes.extend(
            program.notes.iter().map(|note| Note::new(NoteKind::Skipped, "script rows", note)),
        );
        notes.extend(passes::protected(game.world(), &settings));
        let [drawing, finishing] = passes::in_order(game.world(), &settings, own);
        Ok(Self { patcher, rules, settings, program, notes, drawing, finishing })
    }

    /// The rules in their normal form, with a seed if one had to be rolled.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Adds a pass of your own. It runs after the randomizer and before the difficulty, and the
    /// checker judges its work like any other's. A share code cannot hold it; a spoiler does.
    #[must_use]
    pub fn with_pass(mut self, pass: impl Pass + 'a) -> Self {
        self.drawing.push(Box::new(pass));
        self
    }

    pub fn run(&self) -> Result<Run> {
        self.run_rules(self.rules.clone())
    }

    /// Runs another seed. The job's rules must have had one, as that turns the randomizer on.
    pub fn run_seed(&self, seed: Seed) -> Result<Run> {
        ensure!(self.rules.seed.is_some(), "this job has no seed to replace; give its rules one");
        self.run_rules(Rules { seed: Some(seed), ..self.rules.clone() })
    }

    fn run_rules(&self, mut rules: Rules) -> Result<Run> {
        if rules.race && rules.secret.is_none() {
            rules.secret = Some(Secret::roll()?);
        }
        let game = self.patcher.game();
        let base = game.world();
        let mut plan = Plan {
            rules,
            settings: self.settings.clone(),
            world: base.clone(),
            program: self.program.clone(),
            attachments: Attachments::default(),
            notes: Vec::new(),
            edited: false,
            logic: LOGIC_VERSION,
            original: self.patcher.original.clone(),
        };
        let mut refits = Refits::new();
        let mut edits = Edits::new();
        let mut unpacked = game.packed_places();
        // Draws are keyed by site, so a place that fitted is the same in every later round.
        loop {
            self.apply_passes(&mut plan, &refits)?;
            unpacked = self.patcher.check_and_pack(&plan, &unpacked, &mut edits)?;
            if unpacked.is_empty() {
                break;
            }
            for &place in &unpacked {
                let can_retreat =
                    refits.entry(place).or_default().retreat(place, base, &plan.world);
                ensure!(
                    can_retreat,
                    "the script rows do not fit the space of {}; shorten the mode's rows or text",
                    base.places[place].name
                );
            }
            plan.world = base.clone();
        }
        plan.notes
            .extend(refits.iter().map(|(&place, refit)| refit.note(&base.places[place].name)));
        plan.notes.extend(game.notes(&plan));
        self.patcher.write(plan, edits)
    }

    fn apply_passes(&self, plan: &mut Plan, refits: &Refits) -> Result<()> {
        let seed = plan.rules.seed.as_ref().map_or(0, Seed::value);
        let mut context = Context {
            base: self.patcher.world(),
            settings: &self.settings,
            key: Key::new(seed, plan.rules.secret.map_or(0, |secret| secret.0)),
            notes: self.notes.clone(),
            attachments: Attachments::default(),
            refits,
            program: &self.program,
        };
        let finishing = self.finishing.iter().map(|pass| &**pass);
        for pass in self.drawing.iter().map(|pass| &**pass).chain(finishing) {
            pass.run(&mut plan.world, &mut context)?;
        }
        (plan.notes, plan.attachments) = (context.notes, context.attachments);
        Ok(())
    }
}
