//! A synthetic disc with the game's layout and invented content. It does not boot.
//!
//! It holds each shape of data that is known to have broken a patcher of this game. The full-size
//! one also has the retail sizes, counts and compressibility, for benchmarks.

mod exe;
mod invent;
mod monsters;
mod recipe;
mod scenes;
mod scripts;

use std::io::Write;

use anyhow::Result;

use super::archive::{ArchiveTable, BOOT_ENTRIES, SECTOR, TABLE_SECTORS};
use super::code::sample::stamps;
use super::code::{EXE, in_overlay};
use super::layout::{Entry, LAYOUT};
use super::shuffles;
use crate::binary::encode;
use crate::games::SampleSpec;
use crate::image::{Content, DiscBuilder};
use crate::random::Key;
use recipe::{Recipe, SampleEntry};

const ARCHIVE_LBA: u32 = 242;
/// The retail sectors of the archive at which the first entry and the monsters start, and the last
/// entry ends.
const RETAIL_STARTS: [usize; 3] = [121, 29022, 59206];
const RETAIL_FILLER_BYTES: u32 = 36_975_078;
const RETAIL_SECTORS: u32 = 198_433;
/// The overlays, with their sizes in sectors.
const OVERLAYS: [(Entry, usize); 4] =
    [(Entry(897), 80), (Entry(898), 81), (Entry(899), 74), (Entry(925), 4)];

pub fn write(spec: SampleSpec, out: &mut dyn Write) -> Result<()> {
    let recipe =
        Recipe { key: Key::new(spec.variant, 0).named("legaia sample"), full_size: spec.full_size };
    let mut files = vec![SampleEntry::default(); LAYOUT.entries.count.into()];
    let (scenes, monsters) =
        rayon::join(|| scenes::write(recipe, &mut files), || monsters::archive(recipe));
    let names = scenes?;
    files[usize::from(LAYOUT.entries.monsters.0)] = SampleEntry::new(monsters?);
    for (entry, sectors) in OVERLAYS {
        files[usize::from(entry.0)] = SampleEntry::new(vec![0; sectors * SECTOR]);
    }
    let mut dice = invent::Dice::new(recipe.key.named("battle files"));
    let filler = |bytes: &mut Vec<u8>| dice.art(bytes, recipe.size(600, 40_000));
    for (entry, bytes) in shuffles::sample::battle_files(filler)? {
        files[usize::from(entry.0)] = SampleEntry::new(bytes);
    }
    let mut exe = exe::build(recipe)?;
    for (space, address, bytes) in stamps()?.into_iter().chain(shuffles::sample::stamps()?) {
        let (file, at) = match space {
            EXE => (&mut exe, exe::offset(address)?),
            _ => in_overlay(space, address)
                .map(|(entry, at)| (&mut files[usize::from(entry.0)].bytes, at))?,
        };
        file[at..][..bytes.len()].copy_from_slice(&bytes);
    }

    let noise = move |name: &'static str| {
        let mut noise = invent::Noise::new(recipe.key.named(name));
        move |_, data: &mut [u8]| noise.fill(data)
    };
    let boot = format!(
        "BOOT= cdrom:\\{};1\r\nTCB = 4\r\nEVENT = 10\r\nSTACK = 801FFFF0\r\n",
        LAYOUT.files.executable
    );
    let mut disc = DiscBuilder::new("RGPATCH_SAMPLE");
    disc.file("SYSTEM.CNF", Content::bytes(boot));
    disc.file(&LAYOUT.files.names, Content::bytes(names));
    disc.file_at(&LAYOUT.files.archive, ARCHIVE_LBA, archive(recipe, files)?);
    let (songs, song_sectors) = recipe.size((2, 4), (34, 1500));
    for song in 1..=songs {
        disc.file(&format!("XA/XA{song}.XA"), Content::form2(song_sectors, noise("audio")));
    }
    let (films, film_sectors) = recipe.size((1, 4), (6, 11_600));
    for film in 1..=films {
        disc.file(&format!("MOV/MV{film}.STR"), Content::form2(film_sectors, noise("video")));
    }
    disc.file(&LAYOUT.files.executable, Content::bytes(exe));
    let filler_bytes = recipe.size(8 * SECTOR as u32, RETAIL_FILLER_BYTES);
    disc.file(&LAYOUT.files.filler, Content::generated(filler_bytes, noise("filler")));
    disc.pad_to(recipe.size(0, RETAIL_SECTORS)).write(out)
}

/// `PROT.DAT`. Entries with nothing in them take the room that puts the rest where retail has them.
fn archive(recipe: Recipe, mut files: Vec<SampleEntry>) -> Result<Content<'static>> {
    let [first, monsters, end] = RETAIL_STARTS;
    let (before, after) = files.split_at_mut(LAYOUT.entries.monsters.0.into());
    for (run, room) in [(before, monsters - first), (after, end - monsters)] {
        let mut spare = room.saturating_sub(run.iter().map(|file| file.sectors).sum());
        let mut empty: Vec<_> = run.iter_mut().filter(|file| file.sectors == 0).collect();
        while let Some(file) = empty.pop() {
            file.sectors = recipe.size(1, (spare / (empty.len() + 1)).max(1));
            spare = spare.saturating_sub(file.sectors);
        }
    }
    let boot = [1, recipe.size(1, first - TABLE_SECTORS - 1)];
    let boot: [_; BOOT_ENTRIES as usize] =
        boot.map(|sectors| SampleEntry { bytes: Vec::new(), sectors });
    files.splice(0..0, boot);
    let mut starts = vec![TABLE_SECTORS as u32];
    for file in &files {
        starts.push(starts[starts.len() - 1] + file.sectors as u32);
    }
    let size = starts[starts.len() - 1] * SECTOR as u32;
    files.insert(
        0,
        SampleEntry { bytes: encode(&ArchiveTable { starts })?, sectors: TABLE_SECTORS },
    );

    let mut noise = invent::Noise::new(recipe.key.named("archive"));
    let mut files = files.into_iter();
    let (mut file, mut sector) = (SampleEntry::default(), 0);
    Ok(Content::generated(size, move |_, data| {
        if sector == file.sectors {
            (file, sector) = (files.next().unwrap_or_default(), 0);
        }
        match file.bytes.chunks(SECTOR).nth(sector) {
            Some(bytes) => data[..bytes.len()].copy_from_slice(bytes),
            None if recipe.full_size => noise.fill(data),
            None => {}
        }
        sector += 1;
    }))
}
