//! The table of `patches/legaia/new_game.asm`: how a plan's New Game differs from the retail one.

use anyhow::{Context, Result};

use super::memory::{Code, words};
use crate::binary::encode;
use crate::games::legaia::exe::Exe;
use crate::games::legaia::layout::Address;
use crate::games::legaia::saves::State;
use crate::games::link::{Blob, objects_of};
use crate::model::{ItemId, World};
use crate::plan::Plan;
use crate::rules::GameId;
use crate::script::{Event, Names, Row};

const JAL: u32 = 3;

impl Code<'_> {
    /// `None` if New Game stays as it is.
    pub(super) fn new_game_changes(&self, plan: &Plan) -> Result<Option<Blob>> {
        if plan.world.outfits == self.world.outfits && plan.program.is_empty() {
            return Ok(None);
        }
        let (retail, mut state) = (encode(&State::new_game(self.exe)?)?, self.new_game(plan)?);
        let dressed = encode(&state)?;
        give_gifts(&mut state, plan)?;
        let (outfits, gifts) = (runs(&retail, &dressed), runs(&dressed, &encode(&state)?));
        if outfits.is_empty() && gifts.is_empty() {
            return Ok(None);
        }
        let table = Blob::new("new_game_changes").bytes([u8::try_from(outfits.len())?]);
        Ok(Some(table.bytes(outfits).bytes(gifts).bytes([0])))
    }

    /// What New Game makes under this plan.
    pub(super) fn new_game(&self, plan: &Plan) -> Result<State> {
        let mut state = State::new_game(self.exe)?;
        for outfit in plan.world.outfits.values() {
            if let Some(item) = outfit.item {
                *state.worn_mut(outfit.hero, outfit.slot)? = u8::try_from(item.0)?;
            }
        }
        Ok(state)
    }
}

/// Carries out the story's `new-game` rows. A mode's script runs its own.
pub(super) fn give_gifts(state: &mut State, plan: &Plan) -> Result<()> {
    let program = &plan.program;
    for row in program.rows_on(Event::NewGame).iter().filter(|_| program.mode.is_none()) {
        match row {
            Row::Pay { gold } => state.add_gold(*gold),
            Row::Give { item, count } => {
                state.add_item(Names::of(GameId::Legaia).item(item)?, *count)
            }
            _ => {}
        }
    }
    Ok(())
}

/// The bytes of `new` that differ from `old`, in the hook's format.
fn runs(old: &[u8], new: &[u8]) -> Vec<u8> {
    let changed: Vec<usize> = (0..new.len()).filter(|&at| old[at] != new[at]).collect();
    let stretches = changed.chunk_by(|at, next| at + 1 == *next);
    let mut table = Vec::new();
    for run in stretches.flat_map(|stretch| stretch.chunks(u8::MAX.into())) {
        table.push(run.len() as u8);
        table.extend((run[0] as u16).to_le_bytes());
        table.extend(&new[run[0]..][..run.len()]);
    }
    table
}

/// Sets `world`'s outfits to those that the executable's New Game puts on.
pub fn read_outfits(exe: &Exe, world: &mut World) -> Result<()> {
    let mut bytes = encode(&State::new_game(exe)?)?;
    let mut table = outfit_runs(exe)?;
    while let [len, low, high, rest @ ..] = table {
        let at = usize::from(u16::from_le_bytes([*low, *high]));
        let run = rest.split_at_checked((*len).into());
        let ((run, rest), target) = run
            .zip(bytes.get_mut(at..at + usize::from(*len)))
            .context("the table of starting gear is damaged")?;
        target.copy_from_slice(run);
        table = rest;
    }
    let mut state = State::parse(&bytes)?;
    for (_, outfit) in world.outfits.iter_mut() {
        let item = *state.worn_mut(outfit.hero, outfit.slot)?;
        outfit.item = (item != 0).then(|| ItemId::from(item));
    }
    Ok(())
}

/// Follows the hook's call to its routine, whose first two instructions hold the table's address.
fn outfit_runs(exe: &Exe) -> Result<&[u8]> {
    let object = objects_of("legaia").find(|object| object.name == "legaia/new_game");
    let site = object.into_iter().flat_map(|object| object.sections);
    let site = site.filter_map(|section| section.place.guard()).next();
    let site = site.context("the New Game hook has no site")?.address;
    let word = |at: u32| exe.bytes(Address(at), 4).map(|bytes| words(bytes).sum::<u32>());
    let call = word(site)?;
    if call >> 26 != JAL {
        return Ok(&[]);
    }
    let routine = site & 0xF000_0000 | call << 6 >> 4;
    let table = (word(routine)? << 16).wrapping_add_signed((word(routine + 4)? as i16).into());
    let len = exe.bytes(Address(table), 1)?[0];
    exe.bytes(Address(table + 1), len.into())
}
