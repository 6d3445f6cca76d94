//! A program as a graph of steps. Scripts have no stack, so each call gets its own copy of a routine.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use crate::script::{Comparison, Event, Name, Program, Row};

const MAX_STEPS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StepId(pub u16);

/// How far the run has come. Stages are played in order, so it is known when compiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    /// The stage at hand or next to come, from 0.
    pub stage: usize,
    pub won: usize,
}

pub enum Step<'a> {
    Do { row: &'a Row, at: Progress, next: StepId },
    Goto(StepId),
    If { var: &'a str, is: Comparison, value: u8, then: StepId, otherwise: StepId },
    Menu { text: &'a str, at: Progress, choices: Vec<(&'a str, StepId)> },
    Battle { against: &'a Name, won: StepId, lost: StepId },
    End { text: Option<&'a str>, at: Progress },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Body<'a> {
    Routine(&'a str),
    Event(Event),
    Stage(usize),
}

/// A body, and the step that follows it.
type Call<'a> = (Body<'a>, Progress, StepId);

pub struct StepGraph<'a> {
    pub steps: Vec<Step<'a>>,
    pub start: StepId,
    program: &'a Program,
    entries: BTreeMap<Call<'a>, StepId>,
    pending: Vec<(Call<'a>, StepId)>,
}

/// Where rows that run out go: the title screen.
const TITLE: StepId = StepId(0);

impl<'a> StepGraph<'a> {
    pub fn of(program: &'a Program) -> Result<Self> {
        let at = Progress { stage: 0, won: 0 };
        let steps = vec![Step::End { text: None, at }];
        let mut flow =
            Self { steps, start: TITLE, program, entries: BTreeMap::new(), pending: Vec::new() };
        flow.start = flow.call(Body::Event(Event::NewGame), at, TITLE)?;
        while let Some(((body, at, after), entry)) = flow.pending.pop() {
            let first = flow.rows(flow.rows_of(body)?, at, after)?;
            flow.steps[usize::from(entry.0)] = Step::Goto(first);
        }
        Ok(flow)
    }

    fn rows_of(&self, body: Body<'a>) -> Result<&'a [Row]> {
        Ok(match body {
            Body::Event(event) => self.program.rows_on(event),
            Body::Stage(index) => &self.program.stages[index].rows,
            Body::Routine(name) => {
                self.program.routines.get(name).with_context(|| format!("no routine `{name}`"))?
            }
        })
    }

    fn push(&mut self, step: Step<'a>) -> Result<StepId> {
        ensure!(
            self.steps.len() < MAX_STEPS,
            "its rows come to more than {MAX_STEPS} steps; use fewer stages or calls"
        );
        self.steps.push(step);
        Ok(StepId(self.steps.len() as u16 - 1))
    }

    /// The first step of `body`. Its rows are filled in later, so that a loop can name it.
    fn call(&mut self, body: Body<'a>, at: Progress, after: StepId) -> Result<StepId> {
        if self.rows_of(body)?.is_empty() {
            return Ok(after);
        }
        if let Some(&entry) = self.entries.get(&(body, at, after)) {
            return Ok(entry);
        }
        let entry = self.push(Step::Goto(TITLE))?;
        self.entries.insert((body, at, after), entry);
        self.pending.push(((body, at, after), entry));
        Ok(entry)
    }

    /// Works backwards, so that each step knows the next.
    fn rows(&mut self, rows: &'a [Row], before: Progress, after: StepId) -> Result<StepId> {
        let stages = self.program.stages.len();
        let played = rows.iter().position(|row| *row == Row::Stages {});
        let mut next = after;
        for (index, row) in rows.iter().enumerate().rev() {
            let at = match played {
                Some(played) if index > played => Progress { stage: stages - 1, won: stages },
                _ => before,
            };
            next = match row {
                Row::Stages {} => self.stages(next)?,
                Row::Call { routine } => self.call(Body::Routine(routine), at, next)?,
                Row::Goto { routine } => self.call(Body::Routine(routine), at, after)?,
                Row::If { var, is, value, call } => {
                    let then = self.call(Body::Routine(call), at, next)?;
                    self.push(Step::If { var, is: *is, value: *value, then, otherwise: next })?
                }
                Row::Menu { text, choices } => {
                    let menu = self.push(Step::Goto(next))?;
                    let mut targets = Vec::new();
                    for choice in choices {
                        let routine = choice.call.as_deref().map(Body::Routine);
                        let target = routine.map_or(Ok(next), |body| self.call(body, at, menu))?;
                        targets.push((choice.text.as_str(), target));
                    }
                    self.steps[usize::from(menu.0)] = Step::Menu { text, at, choices: targets };
                    menu
                }
                Row::Battle { against } => {
                    let won = self.call(Body::Event(Event::BattleEnd), at, next)?;
                    let lost = self.call(Body::Event(Event::Wipe), at, TITLE)?;
                    self.push(Step::Battle { against, won, lost })?
                }
                Row::End { text, .. } => self.push(Step::End { text: Some(text), at })?,
                _ => self.push(Step::Do { row, at, next })?,
            };
        }
        Ok(next)
    }

    fn stages(&mut self, after: StepId) -> Result<StepId> {
        let mut next = after;
        for stage in (0..self.program.stages.len()).rev() {
            let at = Progress { stage, won: stage };
            next = self.call(Body::Stage(stage), at, next)?;
            next = self.call(Body::Event(Event::SceneEntry), at, next)?;
            if stage > 0 {
                next = self.call(Body::Event(Event::BetweenStages), at, next)?;
            }
        }
        Ok(next)
    }
}
