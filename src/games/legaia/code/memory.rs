//! The game's code on the disc, by the addresses at which it runs.

use anyhow::{Context, Result, ensure};

use crate::games::legaia::archive::{Archive, BlockNames};
use crate::games::legaia::code_layout::{CODE_LAYOUT, Span, UnusedRoutine};
use crate::games::legaia::exe::Exe;
use crate::games::legaia::layout::{Address, Entry};
use crate::games::link::{FreeRange, Guard};
use crate::model::World;

/// An unpatched disc, as its code side sees it.
pub struct Code<'a> {
    pub exe: &'a Exe,
    pub archive: &'a Archive,
    pub names: &'a BlockNames,
    pub world: &'a World,
    /// In the order of the archive.
    pub scenes: Vec<SceneScript<'a>>,
}

/// A scene's name and its unpacked MAN.
#[derive(Clone, Copy)]
pub struct SceneScript<'a> {
    pub name: &'a str,
    pub man: &'a [u8],
}

/// The spaces that Rust names. Overlays share addresses, so an address needs its space.
pub const EXE: &str = "exe";
pub const BATTLE: &str = "battle";
pub const FIELD: &str = "field";
pub const MENU: &str = "menu";

/// The entry and offset of an address in an overlay.
pub fn in_overlay(space: &str, address: Address) -> Result<(Entry, usize)> {
    let overlay =
        CODE_LAYOUT.overlays.get(space).with_context(|| format!("no overlay `{space}`"))?;
    let offset = address.0.checked_sub(overlay.address.0);
    Ok((overlay.entry, offset.with_context(|| format!("{address} is not in `{space}`"))? as usize))
}

/// Bytes as the 32-bit words that listings show.
pub fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word))
}

impl Code<'_> {
    /// The bytes of each overlay that can be read. A hook reports one that it needs and cannot.
    pub fn overlays(&self) -> Vec<Vec<u8>> {
        CODE_LAYOUT
            .overlays
            .values()
            .filter_map(|it| self.archive.read_all(it.entry).ok())
            .collect()
    }

    pub(super) fn read(&self, space: &str, address: Address, len: usize) -> Result<Vec<u8>> {
        if space == EXE {
            return Ok(self.exe.bytes(address, len)?.to_vec());
        }
        let (entry, offset) = in_overlay(space, address)?;
        self.archive.read(entry, offset, len)
    }

    pub(super) fn edit_address(&self, space: &str, address: Address) -> Result<u64> {
        if space == EXE {
            return self.exe.edit_address(address);
        }
        let (entry, offset) = in_overlay(space, address)?;
        Ok(self.archive.address(entry, offset))
    }

    pub(super) fn check_guard(&self, guard: Guard) -> Result<()> {
        let Guard { space, address, bytes } = guard;
        let found = self.read(space, Address(address), bytes.len())?;
        for (at, (found, expected)) in (address..).step_by(4).zip(words(&found).zip(words(bytes))) {
            ensure!(
                found == expected,
                "the code at {space}:{at:08X} is {found:08X}, expected {expected:08X}"
            );
        }
        Ok(())
    }

    /// The padding, less any that another patch has taken.
    pub(super) fn free_regions(&self) -> Vec<FreeRange> {
        let unused = padding().filter(|&(space, span)| {
            let bytes = self.read(space, span.address, span.len as usize);
            bytes.is_ok_and(|bytes| bytes.iter().all(|&byte| byte == 0))
        });
        unused.map(region).collect()
    }

    pub(super) fn unused_routine(&self) -> Option<FreeRange> {
        let UnusedRoutine { span, starts } = CODE_LAYOUT.unused_routine;
        let found = self.exe.bytes(span.address, span.len as usize).ok()?;
        words(found).take(starts.len()).eq(starts).then(|| region((EXE, span)))
    }
}

/// Any hook may name code in an overlay; its source says why that overlay is loaded then.
fn region((space, Span { address, len }): (&'static str, Span)) -> FreeRange {
    FreeRange { space, address: address.0, len, general: space == EXE, resident: true }
}

/// The runs of zeros that hooks may take on a retail disc.
pub(super) fn padding() -> impl Iterator<Item = (&'static str, Span)> {
    let in_overlays = [(FIELD, CODE_LAYOUT.free_in_field), (MENU, CODE_LAYOUT.free_in_menu)];
    CODE_LAYOUT.free.iter().map(|&span| (EXE, span)).chain(in_overlays)
}
