//! Links new code into the ROM, which grows to 512 KiB only when it must.

use anyhow::{Result, ensure};

use super::rom::{Address, BANK_LEN, FIXED_BANK, ROM_LEN, Rom};
use super::{chains, free_space};
use crate::games::link::{FreeRange, Guard, Linked, Linker, NoRoom, objects_of};
use crate::output::Edits;

/// The linker's name for each bank that code can go in.
const SPACES: [&str; 31] = [
    "00", "01", "02", "03", "04", "05", "06", "07", "08", "09", "0A", "0B", "0C", "0D", "0E", "0F",
    "10", "11", "12", "13", "14", "15", "16", "17", "18", "19", "1A", "1B", "1C", "1D", "1E",
];

/// Free bytes from `start` on, for [`Linker::reclaim`].
pub fn region(start: Address, len: u16) -> FreeRange {
    let resident = start.bank() == FIXED_BANK;
    FreeRange {
        space: SPACES[usize::from(start.bank())],
        address: start.0,
        len: len.into(),
        general: !resident,
        resident,
    }
}

/// Frees the game's code in `ranges`, which the object `owner` replaces, for sections that ask
/// for those banks. Long runs of code are guarded by `retail`, the CRC-32 of all their bytes.
pub(super) fn reclaim(
    rom: Rom,
    linker: &mut Linker,
    owner: &'static str,
    ranges: &[(Address, u16)],
    retail: u32,
) -> Result<()> {
    let bytes: Vec<_> = ranges.iter().map(|&(start, len)| rom.bytes(start, len.into())).collect();
    if !is_blank_or(&bytes.concat(), retail) {
        let detail = format!("the routines from {} on have been changed", ranges[0].0);
        anyhow::bail!("{}; {}", GuardMismatch { owner, detail }, super::hooks::way_around(owner));
    }
    for &(start, len) in ranges {
        linker.reclaim(FreeRange { general: false, ..region(start, len) });
    }
    Ok(())
}

/// Links the code and adds it to `edits`, which must hold every other edit of the run,
/// because a grown ROM gets a second copy of the finished fixed bank.
/// The last `reserved` bytes of the main free range are left alone.
pub fn link(rom: Rom, mut linker: Linker, reserved: u16, edits: &mut Edits) -> Result<Linked> {
    linker.add_dependencies()?;
    chains::add(&mut linker)?;
    // The stub frees part of the fixed bank's space, so it comes with anything placed there.
    if linker.asks_for(SPACES[usize::from(FIXED_BANK)]) {
        linker.add("ff1/far")?;
    }

    let mut regions = free_regions(rom, reserved)?;
    let mut grown = false;
    let linked = match link_with(&linker, "ff1/swap_256", &regions) {
        Err(error) if error.is::<NoRoom>() && linker.has("ff1/far") => {
            grown = true;
            let upper = FIXED_BANK + 1..SPACES.len() as u8;
            regions.extend(upper.map(|bank| region(Address::new(bank, 0x8000), BANK_LEN as u16)));
            link_with(&linker, "ff1/swap_512", &regions)
        }
        result => result,
    }
    .map_err(|error| blame_taken_scraps(rom, error))?;

    for (owner, guard) in &linked.guards {
        check_guard(rom, owner, guard)?;
    }
    for write in &linked.writes {
        edits.write(Address(write.address).offset() as u64, &write.bytes, write.owner)?;
    }
    if grown {
        let mut fixed = rom.0[ROM_LEN - BANK_LEN..ROM_LEN].to_vec();
        edits.apply_to((ROM_LEN - BANK_LEN) as u64, &mut fixed);
        edits.grow(2 * ROM_LEN as u64);
        edits.write((2 * ROM_LEN - BANK_LEN) as u64, fixed, "the upper half's fixed bank")?;
    }
    Ok(linked)
}

fn link_with(linker: &Linker, bank_switch: &str, regions: &[FreeRange]) -> Result<Linked> {
    let mut linker = linker.clone();
    if linker.has("ff1/far") {
        linker.add(bank_switch)?;
    }
    linker.link(regions)
}

/// The image's bytes are not the ones that a piece of new code was written for.
#[derive(Debug, derive_more::Display, derive_more::Error)]
#[display("this ROM's code differs where patches/{owner}.asm needs it: {detail}")]
pub struct GuardMismatch {
    /// The object, such as `ff1/no_escape`.
    pub owner: &'static str,
    pub(super) detail: String,
}

/// Compares the guards of the named objects with the ROM.
pub(super) fn check_objects(rom: Rom, names: &[&str]) -> Result<(), GuardMismatch> {
    objects_of("ff1").filter(|object| names.contains(&object.name)).try_for_each(|object| {
        object.all_guards().try_for_each(|guard| check_guard(rom, object.name, &guard))
    })
}

fn check_guard(rom: Rom, owner: &'static str, guard: &Guard) -> Result<(), GuardMismatch> {
    let at = Address(guard.address);
    let found = rom.bytes(at, guard.bytes.len());
    if found == guard.bytes {
        return Ok(());
    }
    Err(GuardMismatch {
        owner,
        detail: format!("expected {:02X?} at {at}, found {found:02X?}", guard.bytes),
    })
}

fn free_regions(rom: Rom, reserved: u16) -> Result<Vec<FreeRange>> {
    let (start, len) = main_free_range(rom);
    ensure!(
        len >= reserved,
        "this hack has filled the free space at {}, which rgpatch needs; use the retail ROM",
        free_space::MAIN.0
    );
    let mut regions = vec![region(start, len - reserved)];
    for scrap @ (start, len, _) in free_space::SCRAPS {
        if is_unused(rom, scrap) {
            regions.push(FreeRange { general: false, ..region(start, len) });
        }
    }
    Ok(regions)
}

fn is_unused(rom: Rom, (start, len, retail): (Address, u16, u32)) -> bool {
    is_blank_or(rom.bytes(start, len.into()), retail)
}

fn is_blank_or(bytes: &[u8], crc: u32) -> bool {
    bytes.iter().all(|byte| *byte == bytes[0]) || crc_fast::crc32_iso_hdlc(bytes) == crc
}

/// Where a hack's own code is why a bank is full, says so.
fn blame_taken_scraps(rom: Rom, error: anyhow::Error) -> anyhow::Error {
    let Some(&NoRoom { owner, space, .. }) = error.downcast_ref() else { return error };
    let in_space = |start: Address| Some(SPACES[usize::from(start.bank())]) == space;
    match free_space::SCRAPS.into_iter().find(|&scrap| in_space(scrap.0) && !is_unused(rom, scrap))
    {
        Some((start, ..)) => {
            GuardMismatch { owner, detail: format!("the free bytes at {start} are taken") }.into()
        }
        None => error,
    }
}

/// Whether the ROM has the original bytes and the room for the far-call stub.
pub(super) fn takes_hooks(rom: Rom) -> bool {
    let stub = ["ff1/far", "ff1/swap_256"];
    let links = || {
        let mut linker = Linker::new();
        linker.add("ff1/floor_history")?;
        link(rom, linker, 0, &mut Edits::new())
    };
    match free_space::SCRAPS.into_iter().all(|scrap| is_unused(rom, scrap)) {
        true => check_objects(rom, &stub).is_ok(),
        false => links().is_ok(),
    }
}

/// The main range, less what a hack's longer maps have taken of it.
pub(super) fn main_free_range(rom: Rom) -> (Address, u16) {
    /// A map can end in zeros.
    const MARGIN: usize = 16;
    let (start, len) = free_space::MAIN;
    let last_used = rom.bytes(start, len.into()).iter().rposition(|byte| *byte != 0);
    let taken = last_used.map_or(0, |last| (last + MARGIN).min(len.into()));
    (start + taken, len - taken as u16)
}
