//! Turns rows into `row_table` and their operands.
//!
//! A save holds row numbers, so the order and the count of what is emitted here are frozen.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};

use super::SCREENS;
use crate::games::ff1::layout::{Text, Value};
use crate::games::ff1::text;
use crate::games::link::{self, Blob};
use crate::plan::Plan;
use crate::rules::{GameId, Knob};
use crate::script::{Argument, Choice, Event, Name, Names, Program, Row};

/// As in ram.inc.
const MOST_VARS: usize = 34;
// The windows of menus.asm.
const SCREEN_ROWS: usize = 30;
const WINDOW_PADDING: usize = 4;
/// The columns of a window as wide as the screen.
pub const WIDE: usize = 27;
const TALLEST_TEXT: usize = 24;
const MENU_TEXT_ROWS: usize = 7;
const MENU_TEXT_MIDDLE: usize = 5;
const CHOICE_COLUMNS: usize = 12;
const LONGEST_STAGE_NAME: usize = 14;

/// The rows that end a mode's run, and leave it for the title screen.
const CLOSE_RUN: [&str; 2] = ["erase_save", "restart"];

pub fn add(plan: &Plan, routines: &BTreeSet<&str>, code: &mut link::Linker) -> Result<()> {
    let program = &plan.program;
    ensure!(
        program.vars.len() <= MOST_VARS,
        "Final Fantasy has room for {MOST_VARS} variables, not {}",
        program.vars.len()
    );
    for (index, var) in (0_u8..).zip(&program.vars) {
        code.define(format!("var_{}", var.replace('-', "_")), index);
    }
    define_inn_price(plan, code)?;
    let names = Names::of(GameId::Ff1);
    let mut compiler = Compiler { plan, program, names, code, rows: Vec::new(), texts: 0 };
    // Row 0, which also stands for "none" in a menu.
    compiler.list("nothing", &[])?;
    compiler.events()?;
    for &name in routines {
        compiler
            .list(&routine(name), &program.routines[name])
            .with_context(|| format!("in routine `{name}`"))?;
    }
    compiler.stage_names()?;
    compiler.finish()
}

fn inn_prices(program: &Program) -> BTreeSet<u16> {
    let price = |row: &Row| if let Row::Inn { price } = row { Some(*price) } else { None };
    program.rows().filter_map(price).collect()
}

/// A run counts its stays once, so all its inns are one.
fn define_inn_price(plan: &Plan, code: &mut link::Linker) -> Result<()> {
    let prices = inn_prices(&plan.program);
    ensure!(prices.len() <= 1, "every `inn` row of a run must have the same price");
    for price in prices {
        let scaled = plan.settings.scale(Knob::ShopPrices).apply(price.into());
        code.define("inn_price", scaled.clamp(1, u16::MAX.into()));
    }
    Ok(())
}

/// How to print `{name}`.
pub fn value(program: &Program, name: &str) -> Result<Value> {
    if let Some(index) = program.vars.iter().position(|var| var == name) {
        return Ok(Value { routine: "print_var".to_owned(), argument: index as u8, width: 3 });
    }
    let longest_name = program.stages.iter().map(|stage| stage.name.len()).max();
    let width = match (name, &program.mode) {
        ("gold", _) => Some(6),
        (_, None) => None,
        ("boss", _) => longest_name,
        ("stage", _) => longest_name.and(Some(2)),
        ("split" | "best-split", _) => longest_name.and(Some(7)),
        ("inn", _) => inn_prices(program).first().and(Some(6)),
        ("stages" | "won" | "most-stages", _) => Some(2),
        ("runs" | "clears", _) => Some(4),
        ("clock" | "fastest", _) => Some(8),
        _ => None,
    };
    let width = width.with_context(|| format!("`{{{name}}}` cannot be shown here"))?;
    Ok(Value { routine: format!("print_{}", name.replace('-', "_")), argument: 0, width })
}

/// The symbol of a routine's first row.
fn routine(name: &str) -> String {
    format!("routine {name}")
}

enum Operand {
    Byte(u8),
    /// The number of the row with this symbol.
    Row(String),
    /// The address and bank of this symbol.
    Far(String),
}

fn bytes(bytes: impl IntoIterator<Item = u8>) -> Vec<Operand> {
    bytes.into_iter().map(Operand::Byte).collect()
}

struct Compiler<'a> {
    plan: &'a Plan,
    program: &'a Program,
    names: &'a Names,
    code: &'a mut link::Linker,
    /// The kind of each row, as its routine is named after `row_`, and its operands.
    rows: Vec<(String, Vec<Operand>)>,
    texts: usize,
}

impl Compiler<'_> {
    fn emit(&mut self, kind: &str, operands: Vec<Operand>) {
        self.rows.push((kind.replace('-', "_"), operands));
    }

    fn start(&mut self, symbol: &str) {
        self.code.define(symbol, self.rows.len() as i64);
    }

    fn list(&mut self, symbol: &str, rows: &[Row]) -> Result<()> {
        self.start(symbol);
        rows.iter().try_for_each(|row| self.row(row))?;
        self.emit("return", Vec::new());
        Ok(())
    }

    fn events(&mut self) -> Result<()> {
        let on = |event| self.program.rows_on(event);
        // A wipe erases the save while the battle still shows; rows that need more wait for the fade.
        let at_once = on(Event::Wipe).iter().take_while(|row| **row == Row::EraseSave {}).count();
        let (wipe, defeat) = on(Event::Wipe).split_at(at_once);
        for (symbol, rows) in [("on_new_game", on(Event::NewGame)), ("on_defeat", defeat)] {
            if self.program.mode.is_none() {
                self.list(symbol, rows)?;
                continue;
            }
            // A mode has no story to return to.
            let body = format!("{symbol} rows");
            self.start(symbol);
            self.emit("call", vec![Operand::Row(body.clone())]);
            CLOSE_RUN.iter().for_each(|kind| self.emit(kind, Vec::new()));
            self.list(&body, rows)?;
        }
        self.list("on_wipe", wipe)?;
        self.list("on_between_stages", on(Event::BetweenStages))?;
        self.list("on_scene_entry", on(Event::SceneEntry))?;
        self.list("on_battle_round", on(Event::BattleRound))?;
        self.list("on_battle_item", on(Event::BattleItem))?;
        self.list("on_battle_end", on(Event::BattleEnd))
    }

    fn row(&mut self, row: &Row) -> Result<()> {
        let names = self.names;
        let ids = |list: &[Name], id: fn(&Names, &Name) -> Result<u8>| -> Result<Vec<u8>> {
            list.iter().map(|name| id(names, name)).collect()
        };
        let operands = match row {
            Row::Stages {} => return self.stages(),
            Row::OwnSave {} => return Ok(()),
            Row::End { outcome, text } => return self.end(&outcome.to_string(), text),
            Row::Record { what } => {
                self.emit(&format!("record-{what}"), Vec::new());
                return Ok(());
            }
            Row::Promote {} | Row::Rest {} | Row::PartyMenu {} | Row::Refuse {} => Vec::new(),
            Row::Autosave {} | Row::EraseSave {} | Row::Inn { .. } => Vec::new(),
            Row::WarnFallen { text } => {
                let follows_a_menu = self.rows.last().is_some_and(|(kind, _)| kind == "menu");
                ensure!(
                    follows_a_menu,
                    "a `warn-fallen` row goes back to a menu; put it right after one"
                );
                self.menu_text(text)?
            }
            Row::Outfit { .. } => {
                bail!("Final Fantasy has no `outfit` row; list the gear in an `equip` row")
            }
            Row::Battle { against } => self.battle(against)?,
            Row::RaiseParty { level } => bytes([*level]),
            Row::Equip { gear } => bytes(ids(gear, Names::gear)?.into_iter().chain([0])),
            Row::Teach { spells } => bytes(ids(spells, Names::spell)?.into_iter().chain([0])),
            Row::Give { item, count } => bytes([names.item(item)?, *count]),
            Row::Pay { gold } => bytes(gold.to_le_bytes().into_iter().take(3)),
            Row::Shop { stock } => {
                bytes([stock.len() as u8].into_iter().chain(ids(stock, Names::item)?))
            }
            Row::Say { text } => self.say(0, text)?,
            Row::Menu { text, choices } => self.menu(text, choices)?,
            Row::Call { routine: name } | Row::Goto { routine: name } => {
                vec![Operand::Row(routine(name))]
            }
            Row::Set { var, to } => bytes([self.var(var)?, *to]),
            Row::Add { var, amount } => {
                bytes([self.var(var)?].into_iter().chain(amount.to_le_bytes()))
            }
            Row::If { var, is, value, call } => {
                let accepted = (0..3).map(|bit| u8::from(is.accepts(bit.cmp(&1))) << bit).sum();
                let mut operands = bytes([self.var(var)?, *value, accepted]);
                operands.push(Operand::Row(routine(call)));
                operands
            }
            Row::Custom { args, .. } => self.arguments(args)?,
        };
        self.emit(row.kind(), operands);
        Ok(())
    }

    fn stages(&mut self) -> Result<()> {
        for (index, stage) in self.program.stages.iter().enumerate() {
            if index > 0 {
                self.emit("call", vec![Operand::Row("on_between_stages".to_owned())]);
            }
            self.emit("call", vec![Operand::Row("on_scene_entry".to_owned())]);
            let rows = stage.rows.iter().try_for_each(|row| self.row(row));
            rows.with_context(|| format!("in stage {}", stage.name))?;
            self.emit("stage_won", Vec::new());
        }
        Ok(())
    }

    fn end(&mut self, outcome: &str, text: &str) -> Result<()> {
        // The save goes first, so that a reset cannot reopen a run whose end has been seen.
        let [erase, restart] = CLOSE_RUN;
        if self.program.mode.is_some() {
            self.emit(erase, Vec::new());
        }
        let music = SCREENS.music.get(outcome).context("screens.toml lacks an ending's music")?;
        let operands = self.say(*music, text)?;
        self.emit("say", operands);
        self.emit(restart, Vec::new());
        Ok(())
    }

    fn battle(&self, against: &Name) -> Result<Vec<Operand>> {
        let id = self.names.battle(against)?;
        let formation = self.plan.world.formations.get(u16::from(id).into());
        ensure!(
            formation.is_some_and(|formation| formation.groups.iter().any(|group| group.min > 0)),
            "battle {against} can come up with no enemy, which freezes the game; pick another"
        );
        let is_battle =
            |name: &String| self.names.battle(&Name::Text(name.clone())).ok() == Some(id);
        let backdrop = SCREENS.backdrops.iter().find(|(name, _)| is_battle(name));
        Ok(bytes([backdrop.map_or(SCREENS.default_backdrop, |(_, tile)| *tile), id]))
    }

    fn say(&mut self, music: u8, key: &str) -> Result<Vec<Operand>> {
        let text = self.text(key, WIDE, TALLEST_TEXT)?;
        let height = text.height() + WINDOW_PADDING;
        let mut operands = bytes([music, ((SCREEN_ROWS - height) / 2) as u8, height as u8]);
        operands.push(self.store(&text));
        Ok(operands)
    }

    fn menu_text(&mut self, key: &str) -> Result<Vec<Operand>> {
        let text = self.text(key, WIDE, MENU_TEXT_ROWS)?;
        let first_row = MENU_TEXT_MIDDLE - text.height() / 2;
        Ok(vec![Operand::Byte(first_row as u8), self.store(&text)])
    }

    fn menu(&mut self, key: &str, choices: &[Choice]) -> Result<Vec<Operand>> {
        let mut lines = Vec::new();
        for choice in choices {
            self.text(&choice.text, CHOICE_COLUMNS, 1)?;
            // An empty line would take one row, and not two.
            lines.push(format!("{:1}", self.program.text[&choice.text].trim_end()));
        }
        let lines = Text::new(&lines.join("\n"), CHOICE_COLUMNS, |name| value(self.program, name))?;
        let mut operands = self.menu_text(key)?;
        operands.extend([self.store(&lines), Operand::Byte(choices.len() as u8)]);
        let target = |choice: &Choice| choice.call.as_deref().map_or("nothing".to_owned(), routine);
        operands.extend(choices.iter().map(|choice| Operand::Row(target(choice))));
        Ok(operands)
    }

    fn arguments(&mut self, arguments: &[Argument]) -> Result<Vec<Operand>> {
        let mut operands = Vec::new();
        for argument in arguments {
            match argument {
                Argument::Byte(byte) => operands.push(Operand::Byte(*byte)),
                Argument::Word(word) => operands.extend(bytes(word.to_le_bytes())),
                Argument::Var(name) => operands.push(Operand::Byte(self.var(name)?)),
                Argument::Routine(name) => operands.push(Operand::Row(routine(name))),
                Argument::Text(key) => {
                    let text = self.text(key, WIDE, TALLEST_TEXT)?;
                    operands.push(self.store(&text));
                }
            }
        }
        Ok(operands)
    }

    fn var(&self, name: &str) -> Result<u8> {
        let index = self.program.vars.iter().position(|var| var == name);
        index.map(|index| index as u8).with_context(|| format!("there is no variable `{name}`"))
    }

    fn text(&self, key: &str, columns: usize, rows: usize) -> Result<Text> {
        let words =
            self.program.text.get(key).with_context(|| format!("there is no text `{key}`"))?;
        let text = Text::new(words, columns, |name| value(self.program, name))
            .with_context(|| format!("in text `{key}`"))?;
        ensure!(
            text.height() <= rows,
            "text `{key}` is too long for its window, which holds {} lines of {columns} letters; shorten it",
            rows.div_ceil(2)
        );
        Ok(text)
    }

    fn store(&mut self, text: &Text) -> Operand {
        self.texts += 1;
        let symbol = format!("text {}", self.texts);
        self.code.data(text.append_to(Blob::new(&symbol)));
        Operand::Far(symbol)
    }

    fn stage_names(&mut self) -> Result<()> {
        let count = u8::try_from(self.program.stages.len())
            .context("a mode can have at most 255 stages")?;
        self.code.define("stage_count", count);
        let mut blob = Blob::new("stage_names");
        for stage in &self.program.stages {
            let name = text::encode(&stage.name)?;
            ensure!(
                name.len() <= LONGEST_STAGE_NAME,
                "the name {:?} is over {LONGEST_STAGE_NAME} letters; shorten it",
                stage.name
            );
            blob = blob.bytes(name).bytes([text::END]);
        }
        self.code.data(blob);
        Ok(())
    }

    fn finish(self) -> Result<()> {
        /// Few enough that a group of operands fits any bank.
        const ROWS_A_BLOB: usize = 64;
        let mut table = Blob::new("row_table");
        for (group, rows) in self.rows.chunks(ROWS_A_BLOB).enumerate() {
            let mut blob = Blob::new(format!("operands {group}"));
            for (index, (kind, operands)) in rows.iter().enumerate() {
                let label = format!("operands {group}.{index}");
                table = table.word(format!("row_{kind}")).word(&label).bank(&label);
                blob = operands.iter().fold(blob.label(label), |blob, operand| match operand {
                    Operand::Byte(byte) => blob.bytes([*byte]),
                    Operand::Row(symbol) => blob.word(symbol),
                    Operand::Far(symbol) => blob.word(symbol).bank(symbol),
                });
            }
            self.code.data(blob);
        }
        self.code.data(table);
        Ok(())
    }
}
