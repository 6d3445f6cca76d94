//! Turns the hooks of a run into the tables that `patches/ff1/hooks.asm` walks.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::rom::{Address, FIXED_BANK};
use crate::games::link::{Blob, Guard, HookSection, Kind, Linker, When};

const JSR: u8 = 0x20;
const JMP: u8 = 0x4C;
const RTS: u8 = 0x60;
const NOP: u8 = 0xEA;
const JSR_LEN: usize = 3;

// As in hooks.asm.
const DISPLACED: u8 = 0x80;
const LAST: u8 = 0x40;
const JUMPED: u8 = 0x20;
const SITES_BANK: u8 = 0xFF;

/// One call in a chain.
struct ChainStep {
    routine: Routine,
    flags: u8,
}

enum Routine {
    Linked(String),
    /// The game's own, called with the site's bank mapped.
    Original([u8; 2]),
}

/// Sends every hooked site to the chain runner, and adds the runner's tables.
pub(super) fn add(linker: &mut Linker) -> Result<()> {
    let mut sites: BTreeMap<Guard, Vec<HookSection>> = BTreeMap::new();
    for hook in linker.hooks() {
        sites.entry(hook.site).or_default().push(hook);
    }
    if sites.is_empty() {
        return Ok(());
    }
    let (mut steps, mut first_steps) = (Vec::new(), Vec::new());
    for (site, hooks) in &mut sites {
        ensure!(
            site.bytes.len() >= JSR_LEN,
            "{} hooks fewer bytes than a call takes",
            hooks[0].owner
        );
        let call = Blob::new(format!("site {:X}", site.address))
            .over(*site)
            .bytes([JSR])
            .word("hook_entry");
        linker.data(call.bytes(vec![NOP; site.bytes.len() - JSR_LEN]));
        first_steps.push(steps.len() as u8);
        steps.extend(chain(linker, site, hooks));
    }
    ensure!(steps.len() <= 256, "the chosen rules need more than 256 hook steps");

    // A `jsr` pushes the address of its own last byte.
    let pushed = sites.keys().map(|site| (Address(site.address) + (JSR_LEN - 1)).cpu());
    let (low, high): (Vec<_>, Vec<_>) = pushed.map(|at| (at as u8, (at >> 8) as u8)).unzip();
    let banks = sites.keys().map(|site| match Address(site.address).bank() {
        FIXED_BANK => SITES_BANK,
        bank => bank,
    });
    let mut tables = Blob::new("site_lo")
        .bytes(low)
        .table("site_hi", high)
        .table("site_bank", Vec::from_iter(banks))
        .table("site_first_step", first_steps);
    let columns = [("step_lo", Kind::Lo), ("step_hi", Kind::Hi), ("step_bank", Kind::Bank)];
    for (column, (label, kind)) in columns.into_iter().enumerate() {
        tables = steps.iter().fold(tables.label(label), |tables, step| match &step.routine {
            Routine::Linked(symbol) => tables.field(kind, symbol),
            Routine::Original([low, high]) => tables.bytes([[*low, *high, SITES_BANK][column]]),
        });
    }
    linker.data(tables.table("step_flags", Vec::from_iter(steps.iter().map(|step| step.flags))));
    linker.add("ff1/hooks")
}

fn chain(linker: &mut Linker, site: &Guard, hooks: &mut [HookSection]) -> Vec<ChainStep> {
    hooks.sort_by_key(|hook| (hook.when, hook.order, hook.owner));
    let displaced = match *site.bytes {
        [JSR | JMP, low, high] => Routine::Original([low, high]),
        _ => {
            let name = format!("displaced {:X}", site.address);
            linker.data(Blob::new(&name).bytes(site.bytes).bytes([RTS]));
            Routine::Linked(name)
        }
    };
    let step =
        |hook: &HookSection| ChainStep { routine: Routine::Linked(hook.symbol.clone()), flags: 0 };
    let mut steps: Vec<ChainStep> = hooks.iter().map(step).collect();
    let before = hooks.partition_point(|hook| hook.when == When::Before);
    steps.insert(before, ChainStep { routine: displaced, flags: DISPLACED });
    steps[hooks.len()].flags |= if site.bytes[0] == JMP { LAST | JUMPED } else { LAST };
    steps
}
