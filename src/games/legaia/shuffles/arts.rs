//! The two copies of each art's inputs: the arrows that menus show, and what a battle matches.

use anyhow::{Context, Result, ensure};
use binrw::binrw;
use rayon::prelude::*;

use super::{PLACES, PlayTables};
use crate::binary::decode;
use crate::games::legaia::items::{name_at, write_rows};
use crate::games::legaia::layout::{Address, Entry, MEANINGS};
use crate::games::legaia::lzs::{Editable, LzsStream};
use crate::games::legaia::packed::Room;
use crate::model::{Art, ArtId, HeroId, Table, World};
use crate::output::Edits;

/// In the order of their numbers in a battle file, from 1, with the arrow that shows each.
pub const DIRECTIONS: [(u8, [u8; 2]); 4] =
    [(b'L', [0x81, 0xA9]), (b'R', [0x81, 0xA8]), (b'D', [0x81, 0xAB]), (b'U', [0x81, 0xAA])];
pub const LAST_ROW: u8 = 99;
/// In an unpacked battle file: the offset of the number of moves, which the moves follow.
pub const MOVES_AT: usize = 0x58;
pub const MOVE_BYTES: usize = 0xD0;
const MAX_MOVES: usize = 128;
const MAX_INPUTS: usize = 9;
const MAX_FILE_BYTES: usize = 0x40000;
const OWNER: &str = "the arts";

const TUTORIAL: &str = "the tutorial asks for its inputs";
const TAUGHT: &str = "a book or the story teaches its inputs";
const OVERLAPS: &str = "its inputs start another art's, or start with them";

#[binrw]
#[derive(Clone, Default, PartialEq, Eq)]
pub struct ArtRow {
    pub hero: u8,
    /// 0 for the Miracle Art.
    pub number: u8,
    pub ap: u8,
    pub unknown: [u8; 5],
    /// A count, then two bytes for each arrow or marker. Heroes share these.
    pub arrows: Address,
    pub name: Address,
    pub description: Address,
}

/// How a battle file starts. Its first, packed part follows.
#[binrw]
pub struct BattleFileHead {
    pub packed_end: u32,
    pub palettes: [u32; 2],
    pub size: u32,
}

pub const HEAD_BYTES: usize = 16;

/// A hero's battle file, unpacked as far as its moves.
struct Moves {
    room: Room,
    stream: LzsStream,
    starts: Vec<usize>,
}

/// Inputs as a battle file has them, with their terminator.
pub fn numbers(inputs: &str) -> Vec<u8> {
    let number = |letter| (1..).zip(DIRECTIONS).find(|(_, it)| it.0 == letter).map(|it| it.0);
    inputs.bytes().filter_map(number).chain([0]).collect()
}

impl Moves {
    /// Where the moves of an art are. One that has several strengths has several.
    fn of(&self, art: &Art) -> Result<Vec<usize>> {
        let wanted = numbers(&art.inputs);
        let starts = self.starts.iter().copied();
        let found: Vec<_> =
            starts.filter(|&at| self.stream.plain()[at..].starts_with(&wanted)).collect();
        ensure!(
            !found.is_empty(),
            "{} has no move with the inputs of {}",
            self.room.entry,
            art.name
        );
        Ok(found)
    }
}

impl PlayTables<'_> {
    fn art_rows(self) -> Result<Vec<ArtRow>> {
        let mut rows: Vec<ArtRow> = self.exe.table(PLACES.arts.table)?;
        rows.truncate(
            rows.iter().position(|row| row.hero == LAST_ROW).context("its table has no end")?,
        );
        Ok(rows)
    }

    fn inputs(self, row: &ArtRow) -> Result<String> {
        let count = self.exe.bytes(row.arrows, 1)?[0];
        let signs = &self.exe.bytes(row.arrows, 1 + 2 * usize::from(count))?[1..];
        let letter =
            |sign: &[u8]| DIRECTIONS.iter().find(|it| it.1 == sign).map(|it| char::from(it.0));
        Ok(signs.chunks(2).filter_map(letter).collect())
    }

    /// All but the Miracle Arts, by their row.
    pub(super) fn arts(self) -> Result<Table<ArtId, Art>> {
        let known = &PLACES.arts;
        let mut arts = Table::default();
        for (id, row) in (0u16..).zip(self.art_rows()?).filter(|(_, row)| row.number != 0) {
            let inputs = self.inputs(&row)?;
            let hero = MEANINGS.heroes.get(usize::from(row.hero));
            let named = hero.zip(name_at(self.exe, row.name));
            let named = named.filter(|_| (1..=MAX_INPUTS).contains(&inputs.len()));
            let (hero, name) = named.with_context(|| format!("row {id} of its table is no art"))?;
            let fixed = match usize::from(row.ap) {
                _ if row.hero == 0 && inputs == known.tutorial_inputs => Some(TUTORIAL),
                ap if ap > known.ap_per_input * inputs.len() => Some(TAUGHT),
                _ => None,
            };
            let name = format!("{hero}'s {name}").into();
            arts.insert(
                ArtId(id),
                Art { name, hero: row.hero.into(), inputs: inputs.into(), fixed },
            );
        }
        ensure!(
            arts.values().any(|art| art.fixed == Some(TUTORIAL)),
            "it lacks the tutorial's art"
        );

        // Which of two such arts is made depends on their order, so neither may change hands.
        let all = arts.clone();
        for (id, art) in arts.iter_mut().filter(|(_, art)| art.fixed.is_none()) {
            let mut others = all.iter().filter(|&(other, it)| other != id && it.hero == art.hero);
            let overlaps = |other: &Art| {
                other.inputs.starts_with(&*art.inputs) || art.inputs.starts_with(&*other.inputs)
            };
            art.fixed = others.any(|(_, other)| overlaps(other)).then_some(OVERLAPS);
        }
        Ok(arts)
    }

    fn moves(self, hero: HeroId) -> Result<Moves> {
        let entry = Entry(PLACES.arts.first_battle_file + hero.0);
        let head: BattleFileHead = decode(&self.archive.read(entry, 0, HEAD_BYTES)?)?;
        let (end, size) = (head.packed_end as usize, head.size as usize);
        let damaged = || format!("{entry} is not a hero's battle file");
        ensure!(
            size <= MAX_FILE_BYTES && (HEAD_BYTES..=self.archive.size(entry)).contains(&end),
            damaged()
        );
        let room = Room { entry, offset: HEAD_BYTES, len: end - HEAD_BYTES };
        let mut stream = LzsStream::new(size);
        let mut word = |at: usize| -> Result<usize> {
            ensure!(at < size, damaged());
            room.unpack(self.archive, &mut stream, at + 4)?;
            let bytes =
                stream.plain().get(at..).and_then(<[u8]>::first_chunk).with_context(damaged)?;
            Ok(u32::from_le_bytes(*bytes) as usize)
        };
        let count_at = word(MOVES_AT)?;
        let count = word(count_at)?;
        ensure!(count <= MAX_MOVES, damaged());
        let moves = count_at + 4..count_at + 4 + count * MOVE_BYTES;
        room.unpack(self.archive, &mut stream, moves.end + Editable::REACH)?;
        ensure!(stream.plain().len() >= moves.end, damaged());
        Ok(Moves { room, stream, starts: moves.step_by(MOVE_BYTES).collect() })
    }

    pub(super) fn check_battle_files(self, world: &World) -> Result<String> {
        let mut found = 0;
        for hero in world.heroes.ids() {
            let moves = self.moves(hero)?;
            for art in world.arts.values().filter(|art| art.hero == hero && art.fixed.is_none()) {
                found += moves.of(art).map(|_| 1)?;
            }
        }
        Ok(format!("{found} of {} arts can trade inputs", world.arts.len()))
    }

    /// A battle on `patched` must match what its menus show.
    pub(super) fn compare_battle_files(
        self,
        patched: Self,
        base: &World,
        new: &World,
    ) -> Result<()> {
        for hero in heroes_changed(base, new) {
            let (old_moves, new_moves) = (self.moves(hero)?, patched.moves(hero)?);
            for (id, old) in
                base.arts.iter().filter(|(_, it)| it.hero == hero && it.fixed.is_none())
            {
                let shown = new.arts.get(id).with_context(|| format!("{} is gone", old.name))?;
                let agrees = new_moves.of(shown).ok() == Some(old_moves.of(old)?);
                ensure!(agrees, "{} shows inputs that a battle does not take for it", old.name);
            }
        }
        Ok(())
    }

    pub(super) fn write_arts(self, base: &World, new: &World, edits: &mut Edits) -> Result<()> {
        let heroes = heroes_changed(base, new);
        if heroes.is_empty() {
            return Ok(());
        }
        let old_rows = self.art_rows()?;
        let mut rows = old_rows.clone();
        for (id, old, art) in new.arts.changed_from(&base.arts) {
            let has_them =
                |it: &Art| it.inputs == art.inputs && it.inputs.len() == old.inputs.len();
            let source = base.arts.iter().find(|(_, it)| has_them(it));
            let (source, _) =
                source.with_context(|| format!("{} cannot have those inputs", old.name))?;
            rows[usize::from(id.0)].arrows = old_rows[usize::from(source.0)].arrows;
        }
        write_rows(self.exe, PLACES.arts.table, &old_rows, &rows, OWNER, edits)?;

        let files = heroes.into_par_iter().map(|hero| self.write_moves(hero, base, new));
        let files = files.collect::<Result<Vec<_>>>().context("writing --shuffle arts")?;
        files.into_iter().try_for_each(|file| edits.merge(file))
    }

    fn write_moves(self, hero: HeroId, base: &World, new: &World) -> Result<Edits> {
        let moves = self.moves(hero)?;
        let (mut plain, mut sites) = (moves.stream.plain().to_vec(), Vec::new());
        for (_, old, art) in
            new.arts.changed_from(&base.arts).filter(|(_, old, _)| old.hero == hero)
        {
            let inputs = numbers(&art.inputs);
            for at in moves.of(old)? {
                plain[at..][..inputs.len()].copy_from_slice(&inputs);
                sites.extend(at..at + inputs.len());
            }
        }
        let Moves { room, stream, .. } = moves;
        let edits = room.splice(self.archive, &Editable::new(stream, sites), &plain, OWNER)?;
        edits.with_context(|| format!("{} no longer fits its space; try another seed", room.entry))
    }
}

fn heroes_changed(base: &World, new: &World) -> Vec<HeroId> {
    let has_changes =
        |hero: &HeroId| new.arts.changed_from(&base.arts).any(|it| it.1.hero == *hero);
    base.heroes.ids().filter(has_changes).collect()
}
