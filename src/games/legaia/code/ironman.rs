//! A run's private file names. The routines that write and erase the files are in `patches/legaia/`.

use anyhow::{Context, Result, ensure};

use super::memory::{Code, MENU, in_overlay};
use crate::games::legaia::code_layout::CODE_LAYOUT;
use crate::games::link::Blob;
use crate::output::Edits;
use crate::plan::Stamp;

const TAG_LETTERS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A save's file name, less its two digits: the run's own, or with no run the retail game's.
pub fn save_prefix(run: Option<&Stamp>) -> String {
    let tag = run.map_or_else(|| CODE_LAYOUT.saves.retail_tag.clone(), |stamp| tag(stamp.result.0));
    format!("{}{tag}-", CODE_LAYOUT.saves.product)
}

/// Three letters or digits, and never the retail ones.
fn tag(id: [u8; 16]) -> String {
    let base = TAG_LETTERS.len() as u128;
    let spell = |number: u128| -> String {
        let letter = |place| char::from(TAG_LETTERS[(number / base.pow(place) % base) as usize]);
        (0..3).map(letter).collect()
    };
    let number = u128::from_le_bytes(id);
    let tag = spell(number);
    if tag == CODE_LAYOUT.saves.retail_tag { spell(number ^ 1) } else { tag }
}

/// Where the hooks spell out the name of a save, and the name of an autosave that is not whole yet.
pub fn save_paths(stamp: &Stamp) -> [Blob; 2] {
    [path("save_path", stamp, "-00"), path("draft_path", stamp, "NEW")]
}

/// The path of one of a run's files. The game lists those whose `ending` starts with a hyphen.
pub fn path(symbol: &str, stamp: &Stamp, ending: &str) -> Blob {
    let (product, tag) = (&CODE_LAYOUT.saves.product, tag(stamp.result.0));
    Blob::new(symbol).bytes(format!("bu00:{product}{tag}{ending}\0"))
}

impl Code<'_> {
    pub(super) fn write_prefix(&self, stamp: &Stamp, edits: &mut Edits) -> Result<()> {
        let sites = self.tag_sites();
        let sites =
            sites.context("this disc cannot take --ironman or --hardcore; leave them out")?;
        let tag = tag(stamp.result.0);
        sites.into_iter().try_for_each(|at| edits.write(at, &tag, "the ironman save prefix"))
    }

    /// Where the save screen spells the retail tag, in edit space.
    pub(super) fn tag_sites(&self) -> Result<Vec<u64>> {
        let saves = &CODE_LAYOUT.saves;
        let (entry, known) = in_overlay(MENU, saves.prefix_at)?;
        let menu = self.archive.read_all(entry)?;
        let prefix = save_prefix(None);
        ensure!(
            menu.get(known..).is_some_and(|rest| rest.starts_with(prefix.as_bytes())),
            "the save screen does not hold {prefix} at {}",
            saves.prefix_at
        );
        let names = [&saves.product, &saves.japanese_product]
            .map(|product| format!("{product}{}", saves.retail_tag).into_bytes());
        let copies = names.iter().flat_map(|name| memchr::memmem::find_iter(&menu, name));
        Ok(copies.map(|offset| self.archive.address(entry, offset + saves.product.len())).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Players' cards hold these names, so a run must keep its tag in every release.
    #[test]
    fn tags_are_frozen() {
        assert_eq!(tag(*b"0123456789abcdef"), "0CO");
    }

    #[test]
    fn no_run_gets_the_retail_tag() {
        let tags: std::collections::BTreeSet<_> =
            (0..36u128.pow(3)).map(|number| tag(number.to_le_bytes())).collect();
        assert_eq!(tags.len(), 36usize.pow(3) - 1);
        assert!(!tags.contains("PRO"));
    }
}
