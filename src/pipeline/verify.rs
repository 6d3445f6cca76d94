//! A patched image judged from its bytes alone, by a reading that shares nothing with the run
//! that wrote it.

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::{Patcher, RunBlock};
use crate::image::{Image, Medium};
use crate::model::World;
use crate::output;
use crate::plan::Original;
use crate::rules::Settings;
use crate::safety::{Origin, Unsafe};
use crate::spoiler::Spoiler;
use crate::text::listed;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ImageCheck {
    pub name: &'static str,
    pub passed: bool,
    pub detail: String,
}

impl ImageCheck {
    fn new(name: &'static str, outcome: Result<String>) -> Self {
        let passed = outcome.is_ok();
        Self { name, passed, detail: outcome.unwrap_or_else(|error| format!("{error:#}")) }
    }
}

impl Patcher {
    /// Checks `patched` against this image, and against `spoiler` if there is one. An error means
    /// that the files do not belong together at all.
    pub fn verify(&self, patched: &Image, spoiler: Option<&Spoiler>) -> Result<Vec<ImageCheck>> {
        let game = self.features().game;
        let other = crate::games::back_end_for(patched)?.features.game;
        for (what, theirs) in
            [("patched image", Some(other)), ("spoiler", spoiler.map(|it| it.game))]
        {
            if let Some(theirs) = theirs.filter(|&theirs| theirs != game) {
                bail!(
                    "the original is {} and the {what} is {}; give files of one game",
                    game.title(),
                    theirs.title()
                );
            }
        }
        let mut checks = Vec::new();
        checks.extend(self.sectors(patched).map(|outcome| ImageCheck::new("sectors", outcome)));
        let block = RunBlock::find(patched);
        let (run, bytes) = match &block {
            Ok(Some(block)) => (Ok(describe(block)), self.parentage(block).and(self.seal(patched))),
            Ok(None) => match first_difference(self.image(), patched)? {
                None => {
                    (Ok("none: it is the original".into()), Ok("the same as the original's".into()))
                }
                Some(place) => (
                    Err(anyhow::anyhow!("it holds no run block, so rgpatch did not make it")),
                    Err(anyhow::anyhow!("it differs from the original, first in {place}")),
                ),
            },
            Err(error) => (Err(anyhow::anyhow!("{error:#}")), self.seal(patched)),
        };
        checks.extend([ImageCheck::new("run", run), ImageCheck::new("bytes", bytes)]);
        let block = block.ok().flatten();
        let settings =
            block.as_ref().map_or_else(|| Settings::retail(game), |block| block.settings.clone());
        let origin = block
            .as_ref()
            .map_or(Origin::NEW, |it| Origin { logic: it.logic_version, edited: it.edited });
        match self.game().read_back(patched).context("its tables cannot be read") {
            Err(error) => checks.push(ImageCheck::new("safety", Err(error))),
            Ok(world) => {
                let safety = self.safety(patched, &world, &settings, origin);
                checks.push(ImageCheck::new("safety", safety));
                checks.extend(spoiler.map(|it| {
                    ImageCheck::new("spoiler", self.agreement(it, patched, world, block.as_ref()))
                }));
            }
        }
        Ok(checks)
    }

    fn sectors(&self, patched: &Image) -> Option<Result<String>> {
        let (Medium::Disc(original), Medium::Disc(disc)) =
            (self.image().medium(), patched.medium())
        else {
            return None;
        };
        let check = || {
            let count = disc.sectors();
            ensure!(
                count == original.sectors(),
                "it has {count} sectors and the original {}",
                original.sectors()
            );
            let mut damaged = disc.damaged_sectors()?;
            let inherited =
                if damaged.is_empty() { Vec::new() } else { original.damaged_sectors()? };
            let total = damaged.len();
            damaged.retain(|lba| inherited.binary_search(lba).is_err());
            let lines =
                damaged.iter().map(|&lba| format!("sector {lba}, in {}", disc.place_of(lba)));
            ensure!(damaged.is_empty(), "EDC or ECC is wrong:{}", listed(lines));
            Ok(match total {
                0 => format!("all {count} have the right EDC and ECC"),
                _ => format!("{count} checked; {total} are damaged in the original too"),
            })
        };
        Some(check())
    }

    /// A ROM's seal covers the patched bytes alone, so it cannot tell what they were made from.
    fn parentage(&self, block: &RunBlock) -> Result<()> {
        ensure!(
            [&self.original, &Original::Unrecorded].contains(&&block.original),
            "it was made from another original, such as a hack; patch this original again, or give the one that was used"
        );
        Ok(())
    }

    fn seal(&self, patched: &Image) -> Result<String> {
        ensure!(
            output::is_sealed(self.image(), patched),
            "they are not the ones that rgpatch wrote: it was changed since, or made from another original"
        );
        Ok("as rgpatch wrote them".into())
    }

    fn safety(
        &self,
        patched: &Image,
        world: &World,
        settings: &Settings,
        origin: Origin,
    ) -> Result<String> {
        let checked = self.game.check(world, settings, origin).map_err(anyhow::Error::from);
        let Err(error) = checked.and_then(|()| self.game.check_written(patched, settings)) else {
            return Ok("every rule holds".into());
        };
        let Unsafe(breaches) = error.downcast()?;
        bail!("rules are broken:{}", listed(breaches))
    }

    fn agreement(
        &self,
        spoiler: &Spoiler,
        patched: &Image,
        found: World,
        block: Option<&RunBlock>,
    ) -> Result<String> {
        // Only its spoiler says what an image of an earlier release was made from.
        ensure!(
            self.could_have_made(spoiler) || block.is_some_and(|it| it.original == self.original),
            "it was made from another original, such as a hack; give the one that was used"
        );
        let run = self.rebuild(spoiler)?;
        let diff = self.departures(&run, found)?;
        let lines = diff.sections.values().flatten();
        ensure!(diff.is_same(), "the image differs (spoiler -> image):{}", listed(lines));
        ensure!(
            block.is_none_or(|block| block.result == run.spoiler.result()),
            "the tables agree, but the image is of other rules: its check words are not {}",
            run.spoiler.words
        );
        if spoiler.release != env!("CARGO_PKG_VERSION") {
            return Ok(format!(
                "the content agrees; only rgpatch {} could compare every byte",
                spoiler.release
            ));
        }
        match first_difference(&self.image().patched(&run.changes), patched)? {
            Some(place) => {
                bail!("the content agrees, but the bytes differ from a rebuild, first in {place}")
            }
            None => Ok("it rebuilds these very bytes".into()),
        }
    }
}

fn describe(block: &RunBlock) -> String {
    let edited = if block.edited { ", from an edited spoiler" } else { "" };
    format!("{}; check words {}{edited}", block.summary_line(), block.result.words().join(" "))
}

/// Where the games first differ. A ROM's header is no part of the game.
fn first_difference(a: &Image, b: &Image) -> Result<Option<String>> {
    let differs =
        |a: &[u8], b: &[u8]| (a != b).then(|| a.iter().zip(b).take_while(|(a, b)| a == b).count());
    if let (Medium::Cartridge(a), Medium::Cartridge(b)) = (a.medium(), b.medium()) {
        return Ok(differs(a.prg(), b.prg()).map(|at| format!("PRG byte {at:#x}")));
    }
    if a.size() != b.size() {
        return Ok(Some("its size".into()));
    }
    let (mut first, mut theirs) = (None, Vec::new());
    a.bytes().stream(0..a.size(), |at, ours| {
        if first.is_none() {
            theirs.resize(ours.len(), 0);
            b.bytes().read_into(at, &mut theirs)?;
            first = differs(ours, &theirs).map(|offset| at + offset as u64);
        }
        Ok(())
    })?;
    Ok(first.map(|at| format!("sector {}", at / crate::image::sector::RAW_LEN as u64)))
}
