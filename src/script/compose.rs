//! Merges a run's mode, run rules, modifiers and pack bosses into one program.

use std::mem::take;
use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail, ensure};
use indexmap::IndexSet;

use super::check::Scope;
use super::condition::RunFacts;
use super::file::{BossFile, Conditions, ModifierFile, RawRow, ScriptFile, read_row};
use super::{Event, Names, Program, Row, Stage};
use crate::rules::{Mode, PackFolder, Rules, Settings};
use crate::text::{TomlFile, built_in};

/// The mode to which packs add bosses.
const BOSS_RUSH: &str = "boss-rush";
/// A pack boss is fought this many levels above the one it declares.
const PACK_BOSS_MARGIN: u8 = 2;

/// The checked program of resolved rules. It is empty, and nothing is parsed, for the plain story.
pub fn program(rules: &Rules, settings: &Settings) -> Result<Program> {
    let mode = Mode::find(rules.mode(), settings.game, &rules.packs)?;
    let mut composer = Composer {
        rules,
        settings,
        facts: &RunFacts::of(&mode.id, settings),
        program: Program::default(),
        cut_short: false,
        saved_events: Vec::new(),
    };
    if settings.ironman {
        let file = built_in!("patches/rules/ironman.toml");
        composer.add(&file, file.parse()?)?;
        composer.hold_back_saves();
    }
    if settings.hardcore {
        let file = built_in!("patches/rules/hardcore.toml");
        composer.add(&file, file.parse()?)?;
    }
    for file in &settings.modifier_rows {
        composer.add(file, file.parse::<ModifierFile>()?.into())?;
    }
    if let Some(file) = &mode.file {
        composer.add_mode(&mode, file)?;
    }
    composer.save_last();
    match &mode.file {
        Some(file) => composer.program.check().with_context(|| file.name.clone())?,
        None => composer.program.check()?,
    }
    Ok(composer.program)
}

struct Composer<'a> {
    rules: &'a Rules,
    settings: &'a Settings,
    facts: &'a RunFacts,
    program: Program,
    /// A stage's `last-if` held.
    cut_short: bool,
    /// The events that end in ironman's autosave.
    saved_events: Vec<Event>,
}

/// One file being read.
struct Reader<'a> {
    file: &'a TomlFile,
    scope: Scope<'a>,
    kinds: Vec<String>,
    facts: &'a RunFacts,
}

impl Reader<'_> {
    fn holds(&self, span: Range<usize>, conditions: &Conditions) -> Result<bool> {
        self.file.at(span, self.facts.all_hold(conditions.as_slice()))
    }

    fn checked(&self, span: Range<usize>, row: Row) -> Result<Row> {
        self.file.at(span, self.scope.check_row(&row)).map(|()| row)
    }

    /// The rows whose conditions hold.
    fn rows(&self, raw: Vec<RawRow>) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for raw in raw {
            let span = raw.span();
            let (row, requires) =
                self.file.at(raw.span(), read_row(raw.into_inner(), &self.kinds))?;
            let wanted = self.holds(span.clone(), &requires)?;
            // A row for another game uses that game's names, so it cannot be checked against these.
            if wanted || !requires.as_slice().iter().any(|text| text.contains("game.")) {
                rows.extend(Some(self.checked(span, row)?).filter(|_| wanted));
            }
        }
        Ok(rows)
    }
}

impl Composer<'_> {
    /// Takes out the autosaves so far, since a reset would undo any row that ran after one.
    fn hold_back_saves(&mut self) {
        for (&event, rows) in &mut self.program.on {
            if rows.pop_if(|row| *row == Row::Autosave {}).is_some() {
                self.saved_events.push(event);
            }
        }
    }

    /// Puts those autosaves back, after each event's other rows.
    fn save_last(&mut self) {
        for event in take(&mut self.saved_events) {
            let rows = self.program.on.entry(event).or_default();
            // A `goto` would skip the save, so it becomes the last call before it.
            let jump = rows.iter().enumerate().find_map(|(index, row)| match row {
                Row::Goto { routine } => Some((index, routine.clone())),
                _ => None,
            });
            if let Some((index, routine)) = jump {
                rows.truncate(index);
                rows.push(Row::Call { routine });
            }
            rows.push(Row::Autosave {});
        }
    }

    fn add_mode(&mut self, mode: &Mode, file: &TomlFile) -> Result<()> {
        let script: ScriptFile = file.parse()?;
        if let Some(kinds) = script.kinds.as_ref().filter(|_| mode.is_from_pack) {
            return file.at(kinds.span(), Err(anyhow!("only built-in modes can declare `kinds`")));
        }
        self.add(file, script)?;
        self.program.mode = Some(mode.id.clone());
        let bosses: Vec<_> = PackFolder::Bosses.files(&self.rules.packs).collect();
        if mode.id == BOSS_RUSH {
            self.add_pack_bosses(&bosses)?;
        } else if !bosses.is_empty() {
            self.program.notes.push(format!(
                "The packs' bosses are left out: only `{BOSS_RUSH}` adds them, and this is `{}`.",
                mode.id
            ));
        }
        Ok(())
    }

    fn add(&mut self, file: &TomlFile, script: ScriptFile) -> Result<()> {
        let ScriptFile { kinds, vars, on, stage, routines, mut text, .. } = script;
        let (name, language) = (&file.name, self.rules.language());
        let scope = Scope {
            names: Names::of(self.settings.game),
            routines: routines.keys().cloned().collect(),
            texts: text.values().take(1).flat_map(|table| table.keys().cloned()).collect(),
            vars: vars.iter().cloned().collect(),
        };
        let kinds = kinds.map(toml::Spanned::into_inner).unwrap_or_default();
        let reader = Reader { file, scope, kinds, facts: self.facts };
        let clash = |what: &str, key: &str| {
            anyhow!("{name}: another file of this run also defines {what} `{key}`; rename one")
        };

        let languages: Vec<_> = text.keys().cloned().collect();
        for (other, table) in &text {
            let keys = table.keys().cloned().collect();
            if let Some(key) = reader.scope.texts.symmetric_difference(&keys).next() {
                bail!("{name}: text `{key}` must be in both `{}` and `{other}`", languages[0]);
            }
            for words in table.values() {
                file.at(words.span(), reader.scope.check_text(words.get_ref()))?;
            }
        }
        ensure!(
            text.is_empty() || text.contains_key(language),
            "{name} has no text in language `{language}`; it has {}",
            languages.join(", ")
        );
        for (key, words) in text.remove(language).unwrap_or_default() {
            let words = words.get_ref().trim_end_matches('\n').to_owned();
            ensure!(self.program.text.insert(key.clone(), words).is_none(), clash("text", &key));
        }
        let all_vars: IndexSet<_> = take(&mut self.program.vars).into_iter().chain(vars).collect();
        self.program.vars = all_vars.into_iter().collect();
        for (event, rows) in on {
            let rows = reader.rows(rows)?;
            if !rows.is_empty() {
                self.program.on.entry(event).or_default().extend(rows);
            }
        }
        for (key, rows) in routines {
            let old = self.program.routines.insert(key.clone(), reader.rows(rows)?);
            ensure!(old.is_none(), clash("routine", &key));
        }
        for stage in stage {
            let (span, stage) = (stage.span(), stage.into_inner());
            let wanted = reader.holds(span.clone(), &stage.requires)? && !self.cut_short;
            let last = stage.last_if.map(|last| reader.holds(span, &last)).transpose()?;
            let rows = reader.rows(stage.rows)?;
            if wanted {
                self.program.stages.push(Stage { name: stage.name, rows });
                self.cut_short = last == Some(true);
            }
        }
        Ok(())
    }

    /// Appends the packs' bosses, easiest first.
    fn add_pack_bosses(&mut self, files: &[TomlFile]) -> Result<()> {
        let names = Names::of(self.settings.game);
        let mut bosses = Vec::new();
        for file in files {
            let boss: BossFile = file.parse()?;
            let mut note =
                |it: &str| self.program.notes.push(format!("Pack boss {} {it}.", boss.name));
            if boss.game != self.settings.game {
                note("is left out: it is for another game");
                continue;
            }
            let scope = Scope { names, routines: [].into(), texts: [].into(), vars: [].into() };
            let reader = Reader { file, scope, kinds: Vec::new(), facts: self.facts };
            let declared = *boss.level.get_ref();
            reader.checked(boss.level.span(), Row::RaiseParty { level: declared })?;
            let level = declared.saturating_add(PACK_BOSS_MARGIN).min(names.max_level);
            let mut rows = vec![Row::RaiseParty { level }];
            rows.extend(reader.rows(boss.rows)?);
            let against = boss.battle.get_ref().clone();
            rows.push(reader.checked(boss.battle.span(), Row::Battle { against })?);
            if let Some(purse) = boss.purse {
                rows.push(reader.checked(purse.span(), Row::Pay { gold: purse.into_inner() })?);
            }
            if self.cut_short {
                note("is left out: the run ends early");
                continue;
            }
            if level - declared < PACK_BOSS_MARGIN {
                note(&format!("is fought at the level cap, {level}"));
            }
            bosses.push((declared, Stage { name: boss.name, rows }));
        }
        bosses.sort_by(|a, b| (a.0, &a.1.name).cmp(&(b.0, &b.1.name)));
        self.program.stages.extend(bosses.into_iter().map(|(_, stage)| stage));
        Ok(())
    }
}
