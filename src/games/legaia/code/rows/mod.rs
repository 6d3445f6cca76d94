//! Compiles a mode's rows to field scripts.
//!
//! Each battle is fought in the scene that the story fights it in. There, every cutscene and door
//! gives way to one script, the *director*, which the scene starts on entry and after each battle.
//! It holds the rows that can run between a battle in its scene and the next battle anywhere.

mod arena;
mod bytecode;
mod director;
mod flow;
mod scene;
mod services;
mod text;

use anyhow::{Context, Result, ensure};

pub(super) use services::define_services;

use crate::games::legaia::code::memory::Code;
use crate::games::legaia::code::run_rules::RunRules;
use crate::games::legaia::code_layout::CODE_LAYOUT;
use crate::games::legaia::saves::State;
use crate::plan::Plan;
use crate::rules::GameId;
use crate::script::{Names, Program, Row};
use director::Director;
use flow::StepGraph;

/// The monster that each of a program's battles names.
pub(super) fn monsters_of(program: &Program) -> Result<Vec<u8>> {
    let monster = |row: &Row| match row {
        Row::Battle { against } => Some(Names::of(GameId::Legaia).battle(against)),
        _ => None,
    };
    program.rows().filter_map(monster).collect()
}

impl Code<'_> {
    /// What the plan's mode makes of `man`, which is scene `index` with its other edits made.
    /// `None` if it leaves the scene alone. The size stays, and so does the place of every byte
    /// outside the cutscenes and the record table.
    pub fn rewrite_scene(&self, index: usize, man: &[u8], plan: &Plan) -> Result<Option<Vec<u8>>> {
        let Some(mode) = &plan.program.mode else { return Ok(None) };
        let start = plan.rules.new_game_plus.as_ref().map(|carry| self.carried_state(carry, plan));
        self.direct_scene(index, man, &plan.program, start.transpose()?.as_ref())
            .with_context(|| format!("--mode {mode} cannot go on this disc"))
    }

    /// `carried` is the save that the run starts from, if any.
    pub(super) fn direct_scene(
        &self,
        index: usize,
        man: &[u8],
        program: &Program,
        carried: Option<&State>,
    ) -> Result<Option<Vec<u8>>> {
        let name = self.scenes[index].name;
        let opening = &CODE_LAYOUT.opening.scene;
        ensure!(self.scenes.iter().any(|scene| scene.name == opening), "it has no scene {opening}");
        let arenas = monsters_of(program)?.into_iter().map(|monster| self.arena(monster));
        let mut arenas = arenas.collect::<Result<Vec<_>>>()?;
        if arenas.is_empty() {
            // The rows still need a scene to run in.
            arenas.push(self.arena(CODE_LAYOUT.arenas[0].monster)?);
        }
        let is_opening = name == opening;
        if !is_opening && arenas.iter().all(|arena| arena.scene != index) {
            return Ok(None);
        }
        program.check()?;
        RunRules::of(program)?;
        let flow = StepGraph::of(program)?;
        let director = Director::new(self, program, &flow, &arenas, carried);
        let script = if is_opening { director.opening()? } else { director.scene(index)? };
        scene::install(man, &script).with_context(|| format!("scene {name}")).map(Some)
    }
}
