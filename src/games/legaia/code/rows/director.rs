//! Writes one scene's share of a mode's steps.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::mem::offset_of;

use anyhow::{Context, Result, bail, ensure};

use super::arena::Arena;
use super::bytecode::{Is, Label, Quantity, Script};
use super::flow::{Progress, Step, StepGraph, StepId};
use super::services::{SETTLE_FRAMES, Service, Variable};
use super::text::{self, Line, Page};
use crate::games::legaia::code::memory::Code;
use crate::games::legaia::code_layout::CODE_LAYOUT;
use crate::games::legaia::saves::{Hero, PARTY, State, gear_index};
use crate::model::{GearSlot, HeroId, ItemId};
use crate::rules::GameId;
use crate::script::{Name, Names, Program, Row, Tally};

const MAX_TALLY: u16 = 999;
const SLOTS: [GearSlot; 4] = [GearSlot::Weapon, GearSlot::Body, GearSlot::Head, GearSlot::Feet];

/// Values of [`Variable::RESUME`]. A run starts at 0.
fn before(battle: StepId) -> u16 {
    2 * battle.0 + 1
}

fn after(battle: StepId) -> u16 {
    2 * battle.0 + 2
}

pub struct Director<'a> {
    code: &'a Code<'a>,
    carried: Option<&'a State>,
    script: Script,
    program: &'a Program,
    names: &'static Names,
    flow: &'a StepGraph<'a>,
    /// The run starts in the first.
    arenas: &'a [Arena],
    labels: Vec<Label>,
    /// Steps that a jump names.
    wanted: Vec<StepId>,
}

impl<'a> Director<'a> {
    pub fn new(
        code: &'a Code<'a>,
        program: &'a Program,
        flow: &'a StepGraph<'a>,
        arenas: &'a [Arena],
        carried: Option<&'a State>,
    ) -> Self {
        let mut script = Script::default();
        let labels = flow.steps.iter().map(|_| script.label()).collect();
        let names = Names::of(GameId::Legaia);
        Self { code, carried, script, program, names, flow, arenas, labels, wanted: Vec::new() }
    }

    /// For the scene that New Game enters: it clears the last run and leaves.
    pub fn opening(mut self) -> Result<Vec<u8>> {
        self.script.wait(SETTLE_FRAMES);
        for variable in Variable::of_one_run(self.program)? {
            self.script.store(variable, 0);
        }
        (0..PARTY).for_each(|hero| self.script.join(hero));
        self.script.change_scene(self.code.door(&self.arenas[0])?);
        self.script.finish()
    }

    pub fn scene(mut self, scene: usize) -> Result<Vec<u8>> {
        self.script.wait(SETTLE_FRAMES);
        self.script.clear_tint();
        let resume = self.script.examine(Variable::RESUME);
        let entry = |script: &mut Script, value: u16| {
            let label = script.label();
            script.jump_if(resume, Is::Below, value + 1, label);
            label
        };
        let start = (self.arenas[0].scene == scene).then(|| entry(&mut self.script, 0));
        let mut battles = Vec::new();
        for (id, step) in (0..).map(StepId).zip(&self.flow.steps) {
            if let Step::Battle { against, won, lost } = *step
                && self.arena(against)?.scene == scene
            {
                let entries = [before(id), after(id)].map(|value| entry(&mut self.script, value));
                battles.push((id, entries, won, lost));
            }
        }
        self.script.game_over();

        if let Some(start) = start {
            self.script.place(start);
            self.steps_from(self.flow.start, scene)?;
        }
        for (battle, [arrived, fought], won, lost) in battles {
            self.script.place(arrived);
            self.steps_from(battle, scene)?;
            self.script.place(fought);
            self.script.call(Service::StopClock);
            let won = self.label_of(won);
            self.script.jump_if_set(CODE_LAYOUT.flags.won_battle, won);
            self.steps_from(lost, scene)?;
        }
        while let Some(step) = self.wanted.pop() {
            if !self.script.is_placed(self.labels[usize::from(step.0)]) {
                self.steps_from(step, scene)?;
            }
        }
        self.script.finish()
    }

    fn arena(&self, against: &Name) -> Result<Arena> {
        let monster = self.names.battle(against)?;
        let arena = self.arenas.iter().find(|arena| arena.monster == monster);
        arena.copied().with_context(|| format!("battle {against} has no arena"))
    }

    fn label_of(&mut self, step: StepId) -> Label {
        self.wanted.push(step);
        self.labels[usize::from(step.0)]
    }

    /// Writes steps for as long as one runs on into the next.
    fn steps_from(&mut self, first: StepId, scene: usize) -> Result<()> {
        let mut next = Some(first);
        while let Some(id) = next {
            let label = self.labels[usize::from(id.0)];
            if self.script.is_placed(label) {
                // A loop of rows must let a frame pass, or it would hang the console.
                self.script.wait(1);
                self.script.jump(label);
                break;
            }
            self.script.place(label);
            next = self.step(id, scene)?;
        }
        Ok(())
    }

    fn step(&mut self, id: StepId, scene: usize) -> Result<Option<StepId>> {
        match self.flow.steps[usize::from(id.0)] {
            Step::Goto(next) => return Ok(Some(next)),
            Step::Do { row, at, next } => return self.row(row, at).map(|()| Some(next)),
            Step::If { var, is, value, then, otherwise } => {
                let (yes, no) = (self.script.label(), self.script.label());
                let landing = |order| if is.accepts(order) { yes } else { no };
                let [below, equal, above] = [Less, Equal, Greater].map(landing);
                let variable = self.script.examine(Variable::named(self.program, var)?);
                self.script.jump_if(variable, Is::Below, value.into(), below);
                self.script.jump_if(variable, Is::Above, value.into(), above);
                self.script.jump(equal);
                self.branch(yes, then);
                self.script.place(no);
                return Ok(Some(otherwise));
            }
            Step::Menu { text, at, ref choices } => self.menu(text, at, choices)?,
            Step::Battle { against, .. } => self.battle(id, self.arena(against)?, scene)?,
            Step::End { text, at } => {
                text.map_or(Ok(()), |text| self.say(&text::lines(self.program, text, at)?))?;
                self.script.game_over();
            }
        }
        Ok(None)
    }

    /// A landing for a short jump forward, which goes on to `step` wherever that is.
    fn branch(&mut self, landing: Label, step: StepId) {
        self.script.place(landing);
        self.script.wait(1);
        let target = self.label_of(step);
        self.script.jump(target);
    }

    fn battle(&mut self, id: StepId, arena: Arena, scene: usize) -> Result<()> {
        let script = &mut self.script;
        if arena.scene != scene {
            script.store(Variable::RESUME, before(id));
            script.change_scene(self.code.door(&arena)?);
            return Ok(());
        }
        script.store(Variable::RESUME, after(id));
        // The scene's own entry script may have set the party up for the story.
        (0..PARTY).for_each(|hero| script.join(hero));
        script.clear_flag(CODE_LAYOUT.flags.won_battle);
        script.set_flag(CODE_LAYOUT.flags.survive_wipe);
        script.call(Service::StartClock);
        script.battle(arena.row, arena.music);
        Ok(())
    }

    fn say(&mut self, lines: &[Line]) -> Result<()> {
        for page in text::pages(lines)? {
            self.load(&page);
            page.lines.iter().for_each(|line| self.script.line(line));
            // Any instruction closes the box. Without one, the next text would join it.
            self.script.wait(1);
        }
        Ok(())
    }

    fn load(&mut self, page: &Page) {
        if !page.shown.is_empty() {
            self.script.load(&page.shown);
        }
    }

    fn menu(&mut self, key: &str, at: Progress, choices: &[(&str, StepId)]) -> Result<()> {
        let mut lines = text::lines(self.program, key, at)?;
        let mut page = Page::default();
        page.add(&lines.pop().unwrap_or_default())?;
        self.say(&lines)?;
        for (key, _) in choices {
            let label = text::lines(self.program, key, at)?;
            ensure!(label.len() == 1, "text `{key}` is a choice, and must fit on one line");
            page.add(&label[0])?;
        }
        self.load(&page);
        let landings: Vec<_> = choices.iter().map(|_| self.script.label()).collect();
        let labels = page.lines.split_off(1);
        self.script.line(&page.lines[0]);
        match &labels[..] {
            // The game has no menu of one.
            [only] => self.script.line(only),
            [_, _] | [_, _, _] | [_, _, _, _] => {
                self.script.picker(&labels.into_iter().zip(landings.clone()).collect::<Vec<_>>());
            }
            _ => bail!("menu `{key}` must have one to four choices"),
        }
        landings
            .into_iter()
            .zip(choices)
            .for_each(|(landing, &(_, step))| self.branch(landing, step));
        Ok(())
    }

    fn row(&mut self, row: &Row, at: Progress) -> Result<()> {
        let (names, script) = (self.names, &mut self.script);
        match row {
            Row::RaiseParty { level } => self.raise_party(*level)?,
            Row::Outfit { worth } => self.outfit(*worth)?,
            Row::Give { item, count } => {
                let item = names.item(item)?;
                (0..*count).for_each(|_| script.give(item));
            }
            Row::Pay { gold } => script.pay(*gold),
            Row::Rest {} => (0..PARTY).for_each(|hero| script.heal(hero)),
            Row::Shop { stock } => {
                script
                    .shop(&stock.iter().map(|name| names.item(name)).collect::<Result<Vec<_>>>()?);
            }
            Row::Say { text } => self.say(&text::lines(self.program, text, at)?)?,
            Row::Record { what } => record(script, *what, at.won as u16),
            Row::Set { var, to } => script.store(Variable::named(self.program, var)?, (*to).into()),
            Row::Add { var, amount } => {
                script.add(Variable::named(self.program, var)?, *amount, u8::MAX.into());
            }
            Row::EraseSave {} => script.call(Service::EraseSaves),
            // The first is a hook. The plan's notes say that a mode does not save.
            Row::OwnSave {} | Row::Autosave {} => {}
            _ => bail!("Legaia has no `{}` row", row.kind()),
        }
        Ok(())
    }
}

fn record(script: &mut Script, what: Tally, won: u16) {
    if what == Tally::Run {
        // The card's count comes first, since this run adds to it.
        script.call(Service::ShareRecords);
        script.add(Variable::RUNS, 1, MAX_TALLY);
    } else {
        let known = script.label();
        let most = script.examine(Variable::MOST_STAGES);
        script.jump_if(most, Is::Above, won, known);
        script.store(Variable::MOST_STAGES, won);
        script.place(known);
    }
    if what == Tally::Clear {
        script.add(Variable::CLEARS, 1, MAX_TALLY);
        script.call(Service::KeepFastest);
    }
    script.call(Service::ShareRecords);
}

/// The rows that change heroes.
impl Director<'_> {
    fn raise_party(&mut self, level: u8) -> Result<()> {
        for hero in 0..PARTY {
            let grown = self.code.grown(hero.into(), level)?;
            let field = |offset| State::offset_in_hero(hero.into(), offset);
            let (script, stats) = (&mut self.script, grown.stats);
            let done = script.label();
            script.jump_if(
                Quantity::Level { hero },
                Is::Above,
                level.saturating_sub(1).into(),
                done,
            );
            let halves = |word: u32| [word as u16, (word >> 16) as u16];
            let exp = [halves(grown.exp), halves(grown.next_level_exp)];
            script.store_halves(field(offset_of!(Hero, exp)), exp.as_flattened());
            // The live stats, then the base ones, from which the game works them out again.
            let both = [&stats.fighting[..], &[stats.hp, stats.mp, stats.ap], &stats.fighting];
            script.store_halves(field(offset_of!(Hero, live)), &both.concat());
            script.call_with(Service::RaisePool, field(offset_of!(Hero, hp)), stats.hp);
            script.call_with(Service::RaisePool, field(offset_of!(Hero, mp)), stats.mp);
            script.call_with(Service::StoreByte, field(offset_of!(Hero, level)), level.into());
            script.place(done);
        }
        Ok(())
    }

    /// The strongest gear within `worth`, unless New Game+ brought better.
    fn outfit(&mut self, worth: u32) -> Result<()> {
        let items = &self.code.world.items;
        for (hero, slot) in (0..PARTY).flat_map(|hero| SLOTS.map(|slot| (HeroId::from(hero), slot)))
        {
            let index = gear_index(hero, slot)?;
            let carried = self.carried.map(|state| state.heroes[usize::from(hero.0)].gear[index]);
            let choices = items.iter().filter_map(|(id, item)| {
                let gear = item.gear.filter(|gear| gear.slot == slot && gear.fits(hero))?;
                let is_carried = carried.map(ItemId::from) == Some(id);
                let rank = (gear.suits(hero), gear.power, id);
                (is_carried || (1..=worth).contains(&item.price)).then_some(rank)
            });
            if let Some((.., best)) = choices.max() {
                let offset = State::offset_in_hero(hero, offset_of!(Hero, gear) + index);
                self.script.call_with(Service::StoreByte, offset, best.0);
            }
        }
        Ok(())
    }
}
