//! What makes a row or a whole program valid, in any game.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::repeat;

use anyhow::{Context, Result, bail, ensure};

use super::{Event, Names, Piece, Program, Row, pieces, text};
use crate::rules::GameId;
use crate::text::unknown;

/// How deep routines may call each other: the games keep return addresses in very little room.
const MAX_CALL_DEPTH: usize = 6;
/// Far more than any mode needs. It bounds the time that a back end can spend on a program.
const MAX_ROWS: usize = 4096;

/// What the rows of one file may refer to.
pub(super) struct Scope<'a> {
    pub names: &'a Names,
    pub routines: BTreeSet<String>,
    pub texts: BTreeSet<String>,
    pub vars: BTreeSet<String>,
}

fn check_among(what: &str, used: Vec<&String>, valid: &BTreeSet<String>) -> Result<()> {
    match used.into_iter().find(|name| !valid.contains(*name)) {
        Some(name) => Err(unknown(what, name, valid.iter().map(String::as_str))),
        None => Ok(()),
    }
}

fn check_range(what: &str, value: usize, most: usize) -> Result<()> {
    ensure!((1..=most).contains(&value), "{what} must be from 1 to {most}, not {value}");
    Ok(())
}

impl Scope<'_> {
    pub(super) fn check_row(&self, row: &Row) -> Result<()> {
        check_among("routine", row.routines(), &self.routines)?;
        check_among("text", row.texts(), &self.texts)?;
        check_among("variable", row.vars(), &self.vars)?;
        let names = self.names;
        match row {
            Row::Battle { against } => names.battle(against).map(drop),
            Row::RaiseParty { level } => {
                check_range("the level", (*level).into(), names.max_level.into())
            }
            Row::Equip { gear } => gear.iter().try_for_each(|name| names.gear(name).map(drop)),
            Row::Teach { spells } => spells.iter().try_for_each(|name| names.spell(name).map(drop)),
            Row::Give { item, count } => {
                names.item(item)?;
                check_range("the count", (*count).into(), 99)
            }
            Row::Pay { gold } if *gold > names.max_gold => {
                bail!("the party can hold at most {} gold", names.max_gold)
            }
            Row::Shop { stock } => {
                stock.iter().try_for_each(|name| names.item(name).map(drop))?;
                check_range("the number of goods", stock.len(), names.max_stock)
            }
            Row::Menu { choices, .. } => {
                check_range("the number of choices", choices.len(), names.max_choices)
            }
            Row::Add { amount, .. } => {
                check_range("the size of the amount", amount.unsigned_abs().into(), 255)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_text(&self, words: &str) -> Result<()> {
        for piece in pieces(words)? {
            if let Piece::Value(name) = piece
                && !(text::VALUES.contains(&name) || self.vars.contains(name))
            {
                let vars = self.vars.iter().map(String::as_str);
                return Err(unknown("value", name, text::VALUES.into_iter().chain(vars)));
            }
        }
        Ok(())
    }
}

impl Program {
    /// Checks that the rows can neither overflow the game's stack nor run off their end.
    /// Back ends call it too, because a program may come from an edited spoiler.
    pub fn check(&self) -> Result<()> {
        let count = self.rows().count();
        ensure!(count <= MAX_ROWS, "a run may have {MAX_ROWS} rows, not {count}; leave some out");
        let played = self.rows().filter(|row| **row == Row::Stages {}).count();
        let from_new_game = self.rows_on(Event::NewGame).contains(&Row::Stages {});
        ensure!(
            played == usize::from(from_new_game),
            "`stages` can stand only once, among the `new-game` rows"
        );
        ensure!(
            from_new_game != self.stages.is_empty(),
            "a mode needs both a `stages` row and at least one `[[stage]]`, or neither"
        );
        for (event, rows) in &self.on {
            let refuses = rows.contains(&Row::Refuse {});
            ensure!(
                !refuses || *event == Event::BattleItem,
                "`refuse` can be bound only to `battle-item`, not `{event}`"
            );
        }
        self.check_depth()?;
        self.check_loops()?;
        if let Some(mode) = &self.mode {
            ensure!(
                self.never_returns(self.rows_on(Event::NewGame)),
                "the `new-game` rows of mode `{mode}` must finish with an `end` row"
            );
        }
        Ok(())
    }

    /// [`Self::check`], and the limits of each row in `game`.
    pub fn check_for(&self, game: GameId) -> Result<()> {
        let scope = Scope {
            names: Names::of(game),
            routines: self.routines.keys().cloned().collect(),
            texts: self.text.keys().cloned().collect(),
            vars: self.vars.iter().cloned().collect(),
        };
        for (title, rows) in self.sections() {
            let checked = rows.iter().try_for_each(|row| scope.check_row(row));
            checked.with_context(|| format!("in the rows {title}"))?;
        }
        self.check()
    }

    fn check_depth(&self) -> Result<()> {
        // A work list, not recursion: a chain of `goto`s can be as long as the file.
        let mut pending: Vec<_> = self.on.values().map(|rows| (&rows[..], 0)).collect();
        pending.extend(self.stages.iter().map(|stage| (&stage.rows[..], 1)));
        if !self.stages.is_empty() {
            pending.push((self.rows_on(Event::BetweenStages), 1));
        }
        let mut seen = BTreeSet::new();
        while let Some((rows, depth)) = pending.pop() {
            for (row, name) in rows.iter().flat_map(|row| repeat(row).zip(row.routines())) {
                // What a custom row does with a routine is its own business.
                let depth =
                    depth + usize::from(!matches!(row, Row::Goto { .. } | Row::Custom { .. }));
                let names = self.routines.keys().map(String::as_str);
                let rows =
                    self.routines.get(name).ok_or_else(|| unknown("routine", name, names))?;
                ensure!(
                    depth <= MAX_CALL_DEPTH,
                    "calls nest more than {MAX_CALL_DEPTH} deep at routine `{name}`; use `goto` for a loop"
                );
                pending.extend(seen.insert((name, depth)).then_some((&rows[..], depth)));
            }
        }
        Ok(())
    }

    /// Nothing but an `end` leaves a loop of `goto`s, so one that never waits would freeze the game.
    fn check_loops(&self) -> Result<()> {
        let jumps = self.routines.iter().filter_map(|(name, rows)| match first_exit(rows) {
            Some(Row::Goto { routine }) => Some((name, routine)),
            _ => None,
        });
        let (mut jumps, waiting) = (BTreeMap::from_iter(jumps), self.waiting_routines());
        while let Some(mut name) = jumps.keys().next().copied() {
            let mut path = Vec::new();
            while let Some(next) = jumps.remove(name) {
                path.push(name);
                name = next;
            }
            ensure!(
                !path.contains(&name) || waiting.contains(name),
                "routine `{name}` loops for ever without a `say`, `menu`, `battle` or `end` row"
            );
        }
        Ok(())
    }

    /// The routines that give the player a turn or end the run, or that run one that does.
    fn waiting_routines(&self) -> BTreeSet<&String> {
        use Row::{Battle, Custom, End, Menu, PartyMenu, Say, Shop};
        let (mut callers, mut pending) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (name, rows) in &self.routines {
            for row in rows {
                match row {
                    Say { .. } | Menu { .. } | Shop { .. } | PartyMenu {} => pending.push(name),
                    Battle { .. } | End { .. } | Custom { .. } => pending.push(name),
                    _ => row
                        .routines()
                        .into_iter()
                        .for_each(|to| callers.entry(to).or_default().push(name)),
                }
            }
        }
        let mut waiting = BTreeSet::new();
        while let Some(name) = pending.pop() {
            waiting.insert(name);
            pending.extend(callers.remove(name).into_iter().flatten());
        }
        waiting
    }

    /// A chain of `goto`s that comes back to a routine is a loop, which never returns either.
    fn never_returns<'a>(&'a self, mut rows: &'a [Row]) -> bool {
        let mut seen = BTreeSet::new();
        loop {
            match first_exit(rows).or(rows.last()) {
                Some(Row::Goto { routine }) if !seen.insert(routine) => return true,
                Some(Row::Goto { routine }) => {
                    rows = self.routines.get(routine).map_or(&[], Vec::as_slice)
                }
                Some(Row::End { .. } | Row::Custom { .. }) => return true,
                Some(Row::Menu { choices, .. }) => {
                    return choices.iter().all(|choice| choice.call.is_some());
                }
                _ => return false,
            }
        }
    }
}

fn first_exit(rows: &[Row]) -> Option<&Row> {
    rows.iter().find(|row| matches!(row, Row::End { .. } | Row::Goto { .. }))
}
