//! The script's side of `patches/legaia/services.asm`.

use anyhow::{Context, Result, ensure};

use super::bytecode::{Counter, Is, Quantity, Script};
use crate::games::legaia::code::ironman;
use crate::games::legaia::code::run_rules::RunRules;
use crate::games::legaia::code_layout::CODE_LAYOUT;
use crate::games::link::{self, Blob};
use crate::plan::Stamp;
use crate::script::Program;

/// In the order of the assembly's table.
#[derive(Clone, Copy)]
pub enum Service {
    StoreByte,
    StoreHalf,
    RaisePool,
    LoadVariables,
    StoreVariable,
    StartClock,
    StopClock,
    KeepFastest,
    EraseSaves,
    ShareRecords,
}

const SERVICE: Counter = Counter(0);
const WHERE: Counter = Counter(1);
const WHAT: Counter = Counter(2);
pub const COUNTERS: usize = 4;
/// Long enough for a scene to fade in. Its own script may be using the counters for that, so a
/// director waits this long before it does anything.
pub const SETTLE_FRAMES: u16 = 40;

/// The offset of a halfword in the hook's own memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Variable(u8);

impl Variable {
    const CLOCK_FRAMES: [Self; 2] = [Self(0), Self(2)];
    /// Minutes and seconds.
    pub const CLOCK: [Self; 2] = [Self(4), Self(6)];
    const FASTEST_FRAMES: Self = Self(8);
    pub const FASTEST: [Self; 2] = [Self(12), Self(14)];
    /// This and the next two only ever rise. Players' cards hold them at these offsets.
    pub const RUNS: Self = Self(16);
    pub const CLEARS: Self = Self(18);
    pub const MOST_STAGES: Self = Self(20);
    /// Where the director goes on when it next starts.
    pub const RESUME: Self = Self(22);
    const FIRST_OF_MODE: usize = 24;
    const MAX_OF_MODE: usize = 32;

    pub fn named(program: &Program, name: &str) -> Result<Self> {
        let index = program.vars.iter().position(|var| var == name);
        Self::of_mode(index.with_context(|| format!("Legaia has no value `{name}`"))?)
    }

    fn of_mode(index: usize) -> Result<Self> {
        let most = Self::MAX_OF_MODE;
        ensure!(index < most, "Legaia has room for {most} variables");
        Ok(Self((Self::FIRST_OF_MODE + 2 * index) as u8))
    }

    /// What a new run sets to zero: all but the records.
    pub fn of_one_run(program: &Program) -> Result<Vec<Self>> {
        let own = [&Self::CLOCK_FRAMES[..], &Self::CLOCK, &[Self::RESUME]].concat();
        own.into_iter().map(Ok).chain((0..program.vars.len()).map(Self::of_mode)).collect()
    }
}

/// Gives the assembly its imports.
pub fn define_services(
    linker: &mut link::Linker,
    mode: &Program,
    rules: &RunRules,
    stamp: &Stamp,
) -> Result<()> {
    let last = Variable::of_mode(mode.vars.len().saturating_sub(1))?;
    linker.data(Blob::new("variables").aligned(4).bytes(vec![0; usize::from(last.0) + 2]));
    linker.define("call_flag", CODE_LAYOUT.flags.call.0);
    linker.define("settle_frames", SETTLE_FRAMES);
    linker.define("clock_frames", Variable::CLOCK_FRAMES[0].0);
    linker.define("clock_time", Variable::CLOCK[0].0);
    linker.define("fastest_frames", Variable::FASTEST_FRAMES.0);
    linker.define("fastest_time", Variable::FASTEST[0].0);
    // A service that no script can ask for stays off the disc.
    if !rules.own_save {
        linker.define("erase_both_cards", 0);
    }
    if rules.records {
        linker.data(ironman::path("records_path", stamp, "BEST"));
        linker.data(Blob::new("run_id").aligned(4).bytes(&stamp.result.0[..4]));
        linker.define("tallies", Variable::RUNS.0);
        linker.define("tallies_end", Variable::RESUME.0);
    } else {
        linker.define("share_records", 0);
    }
    Ok(())
}

impl Script {
    pub fn call(&mut self, service: Service) {
        self.set_counter(SERVICE, service as u16);
        self.set_flag(CODE_LAYOUT.flags.call);
    }

    pub fn call_with(&mut self, service: Service, place: u16, value: u16) {
        self.set_counter(WHERE, place);
        self.set_counter(WHAT, value);
        self.call(service);
    }

    /// Stores halfwords one after another, from `offset` in the game's state.
    pub fn store_halves(&mut self, offset: u16, values: &[u16]) {
        self.set_counter(SERVICE, Service::StoreHalf as u16);
        self.set_counter(WHERE, offset);
        for &value in values {
            self.set_counter(WHAT, value);
            self.set_flag(CODE_LAYOUT.flags.call);
        }
    }

    /// Fills the counters from 0 on.
    pub fn load(&mut self, variables: &[Variable]) {
        let offset = |index: usize| variables.get(index).map_or(0, |variable| variable.0);
        let pair = |first| u16::from_le_bytes([offset(first), offset(first + 1)]);
        self.call_with(Service::LoadVariables, pair(0), pair(2));
    }

    /// Loads one variable, to be compared.
    pub fn examine(&mut self, variable: Variable) -> Quantity {
        self.load(&[variable; COUNTERS]);
        Quantity::Counter(WHAT)
    }

    pub fn store(&mut self, variable: Variable, value: u16) {
        self.call_with(Service::StoreVariable, variable.0.into(), value);
    }

    /// Adds to a variable, which stays from 0 to `most`.
    pub fn add(&mut self, variable: Variable, amount: i16, most: u16) {
        let (fits, size) = (self.label(), amount.unsigned_abs());
        let value = self.examine(variable);
        // Step back from the limit first, since counters are signed and a test's operand is not.
        if amount < 0 {
            self.jump_if(value, Is::Above, size, fits);
            self.set_counter(WHAT, size);
        } else {
            self.jump_if(value, Is::Below, most.saturating_sub(size), fits);
            self.set_counter(WHAT, most.saturating_sub(size));
        }
        self.place(fits);
        self.add_to_counter(WHAT, amount);
        self.set_counter(WHERE, variable.0.into());
        self.call(Service::StoreVariable);
    }
}
