//! Finds the back end for an image, a name or a save file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{BackEnd, Likeness, SaveSlot, ff1, legaia};
use crate::image::{Image, save_file};
use crate::rules::GameId;

/// Every game.
pub const BACK_ENDS: &[BackEnd] = &[legaia::BACK_END, ff1::BACK_END];

/// Several times the largest memory card.
pub(crate) const MAX_SAVE_FILE_BYTES: u64 = 1 << 20;

pub fn back_end(game: GameId) -> Result<&'static BackEnd> {
    BACK_ENDS
        .iter()
        .find(|back_end| back_end.features.game == game)
        .with_context(|| format!("{game} has no back end"))
}

pub(crate) fn back_end_for(image: &Image) -> Result<&'static BackEnd> {
    most_like(image, BACK_ENDS)
        .context("it is not a game that rgpatch knows; `rgpatch list games` names them")
}

fn most_like<'a>(image: &Image, back_ends: &'a [BackEnd]) -> Option<&'a BackEnd> {
    [Likeness::Content, Likeness::Medium]
        .into_iter()
        .find_map(|wanted| back_ends.iter().find(|it| (it.likeness)(image) == wanted))
}

/// The saves in a file, or `None` when it is no game's kind of save file.
pub fn saves_in(path: &Path) -> Result<Option<(GameId, Vec<SaveSlot>)>> {
    read_saves(path, File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
}

/// As [`saves_in`], from a `file` that errors call `path`.
pub(crate) fn read_saves(path: &Path, file: impl Read) -> Result<Option<(GameId, Vec<SaveSlot>)>> {
    let shown = path.display();
    let mut bytes = Vec::new();
    let read = file.take(MAX_SAVE_FILE_BYTES + 1).read_to_end(&mut bytes);
    if read.with_context(|| format!("cannot read {shown}"))? as u64 > MAX_SAVE_FILE_BYTES {
        return Ok(None);
    }
    let unpacked = save_file::unpack(bytes, MAX_SAVE_FILE_BYTES);
    let Some(bytes) = unpacked.with_context(|| format!("cannot use {shown}"))? else {
        return Ok(None);
    };
    for back_end in BACK_ENDS {
        if let Some(saves) =
            (back_end.saves)(&bytes).with_context(|| format!("cannot use {shown}"))?
        {
            return Ok(Some((back_end.features.game, saves)));
        }
    }
    Ok(None)
}

/// The saves that were `found` in `path`, if they are of `game` and at least one.
pub(crate) fn own_saves(
    game: GameId,
    path: &Path,
    found: Option<(GameId, Vec<SaveSlot>)>,
) -> Result<Vec<SaveSlot>> {
    let shown = path.display();
    let (owner, saves) = found.with_context(|| {
        format!("{shown} is not a memory card or a battery file; give the emulator's in-game save file, not a save state or an archive")
    })?;
    ensure!(
        owner == game,
        "{shown} is a save file of {}, and the image is {}; give a save of the same game",
        owner.title(),
        game.title()
    );
    ensure!(!saves.is_empty(), "{shown} holds no save of {}; save in the game first", game.title());
    Ok(saves)
}

/// The one save of `game` in a file, or the one that `slot` names.
pub fn pick_save(game: GameId, path: &Path, slot: Option<u8>) -> Result<Vec<u8>> {
    let (shown, saves) = (path.display(), own_saves(game, path, saves_in(path)?)?);
    let listing = || {
        saves
            .iter()
            .map(|save| format!("\n  --slot {}  {}", save.slot, save.summary))
            .collect::<String>()
    };
    let save = match (slot, saves.as_slice()) {
        (None, [only]) => only,
        (None, _) => bail!("{shown} holds several saves; pick one:{}", listing()),
        (Some(slot), _) => saves.iter().find(|save| save.slot == slot).with_context(|| {
            format!("{shown} has no save in slot {slot}; pick one:{}", listing())
        })?,
    };
    if let Some(damage) = &save.damage {
        bail!(
            "the save in slot {} of {shown} is damaged ({damage}); use another save or a backup",
            save.slot
        );
    }
    Ok(save.bytes.clone())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::SampleSpec;

    #[test]
    fn two_games_of_one_console_are_told_apart_by_content() {
        let mut rom = Vec::new();
        (ff1::BACK_END.write_sample)(SampleSpec::default(), &mut rom).unwrap();
        let ours = Image::from_bytes(rom.clone()).unwrap();
        rom[16..].fill(0xEA);
        let other = Image::from_bytes(rom).unwrap();
        let second = |likeness| BackEnd { likeness, ..legaia::BACK_END };
        let found = |image, games: &[BackEnd]| most_like(image, games).unwrap().features.game;
        assert_eq!(found(&ours, &[second(|_| Likeness::Medium), ff1::BACK_END]), GameId::Ff1);
        assert_eq!(found(&other, &[ff1::BACK_END, second(|_| Likeness::Content)]), GameId::Legaia);
    }
}
