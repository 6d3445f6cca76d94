//! The game's state: what a save holds, and how it lies in RAM.

use anyhow::{Context, Result, bail, ensure};
use binrw::{BinRead, binrw};
use itertools::Itertools;

use super::card::BLOCK;
use crate::binary::{decode, encode};
use crate::games::legaia::code_layout::CODE_LAYOUT;
use crate::games::legaia::exe::Exe;
use crate::games::legaia::layout::LAYOUT;
use crate::model::{GearSlot, HeroId};

/// Vahn, Noa and Gala. The fourth record is the wolf's.
pub const PARTY: u8 = 3;
pub const MAX_STACK: u8 = 99;
const MAX_LEVEL: u8 = 99;
const MAX_GOLD: u32 = 9_999_999;
const FULL_AP: u16 = 100;
const HEROES_AT: usize = 0x5C8;
const MAGIC: &[u8] = b"SC";
const CHECKSUM_AT: usize = BLOCK - 4;
const CYCLE_VERSION: u8 = 1;

/// Fields whose meaning is unknown are padding: zero, as in a new game.
#[binrw]
#[derive(Clone)]
pub struct State {
    /// The title and icon that the console's own card screen shows.
    pub card_header: [u8; 0x200],
    #[brw(pad_size_to = 0x200)]
    pub summary: SaveSummary,
    pub scene_number: u16,
    #[brw(pad_before = 6, pad_after = 0x18)]
    pub scene: [u8; 8],
    pub position: [u32; 2],
    pub play_frames: u32,
    #[brw(pad_after = 4)]
    pub set_at_boot: u32,
    #[brw(pad_after = 0x10)]
    pub volumes: [u32; 2],
    #[brw(pad_after = 2)]
    pub party_size: u8,
    pub leader: u8,
    pub members: [u8; 4],
    #[brw(pad_after = 8)]
    pub gold: u32,
    pub options: Options,
    #[brw(pad_after = 0x28)]
    pub buttons: [u32; 4],
    pub heroes: [Hero; 4],
    pub flags: [u8; 512],
    pub bag: [Stack; 256],
}

/// What the game's list of saves shows.
#[binrw]
#[derive(Clone)]
pub struct SaveSummary {
    pub place: [u8; 0x24],
    pub play_time: u32,
    #[brw(pad_after = 3)]
    pub party_size: u8,
    pub members: [u8; 4],
    pub levels: [u8; 4],
    pub mp: [u16; 4],
    pub hp: [u16; 4],
    pub max_mp: [u16; 4],
    pub max_hp: [u16; 4],
    pub names: [[u8; 12]; 3],
}

#[binrw]
#[derive(Clone)]
pub struct Options(#[brw(pad_after = 0x18)] [u8; 4], #[brw(pad_after = 0xEC)] [u8; 12], [u8; 20]);

/// Laid out as in RAM, so that `offset_of!` gives the game's offsets.
#[binrw]
#[derive(Clone)]
#[repr(C)]
pub struct Hero {
    pub exp: u32,
    pub next_level_exp: u32,
    pub spell_exp: [u32; 36],
    abilities: [u8; 0x6C],
    pub hp: Pool,
    pub mp: Pool,
    pub ap: Pool,
    pub live: [u16; 6],
    pub base: HeroStats,
    status: u16,
    pub level: u8,
    pub beside_level: [u8; 11],
    pub spell_count: u8,
    pub spells: [u8; 36],
    pub spell_levels: [u8; 36],
    pub art_count: u8,
    pub arts: [u8; 16],
    /// Body, head, two arms, feet and three accessories.
    pub gear: [u8; 8],
    unknown: [u8; 0x109],
    pub name: [u8; 9],
    in_battle: [u8; 0x164],
}

#[binrw]
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Pool {
    pub max: u16,
    pub now: u16,
}

#[binrw]
#[derive(Clone, Copy)]
#[repr(C)]
pub struct HeroStats {
    pub hp: u16,
    pub mp: u16,
    pub ap: u16,
    /// AGL, ATK, UDF, LDF, SPD and INT.
    pub fighting: [u16; 6],
}

#[binrw]
#[derive(Clone, Copy, Default)]
pub struct Stack {
    pub item: u8,
    pub count: u8,
}

/// A row of the executable's table of new heroes.
#[derive(BinRead)]
struct Template {
    hp: u16,
    mp: u16,
    fighting: [u16; 6],
    #[br(pad_after = 1)]
    name: [u8; 9],
}

/// Where a slot is in [`Hero::gear`].
pub fn gear_index(hero: HeroId, slot: GearSlot) -> Result<usize> {
    let weapon = CODE_LAYOUT.heroes.weapon_slots.get(usize::from(hero.0));
    let weapon = *weapon.with_context(|| format!("hero {hero} wears no gear"))?;
    Ok(match slot {
        GearSlot::Body => 0,
        GearSlot::Head => 1,
        GearSlot::Weapon => weapon,
        GearSlot::Feet => 4,
        GearSlot::Shield | GearSlot::Hands => bail!("Legaia has no {slot} slot"),
    })
}

impl Hero {
    /// Rested, and with no gear counted in: the game adds that by itself.
    pub fn set_stats(&mut self, stats: HeroStats) {
        self.base = stats;
        self.live = stats.fighting;
        self.hp = Pool { max: stats.hp, now: stats.hp };
        self.mp = Pool { max: stats.mp, now: stats.mp };
        self.ap = Pool { max: stats.ap, now: 0 };
    }

    fn is_possible(&self) -> bool {
        (1..=MAX_LEVEL).contains(&self.level)
            && self.base.hp > 0
            && usize::from(self.spell_count) <= self.spells.len()
            && usize::from(self.art_count) <= self.arts.len()
    }
}

impl State {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        decode(bytes)
    }

    /// What the retail New Game makes, short of entering the first scene.
    pub fn new_game(exe: &Exe) -> Result<Self> {
        let mut state = Self::parse(&[0; BLOCK])?;
        let templates: Vec<Template> = exe.table(LAYOUT.exe.party)?;
        let starts = templates.into_iter().zip(CODE_LAYOUT.heroes.first_thresholds);
        for (hero, (Template { hp, mp, fighting, name }, threshold)) in
            state.heroes.iter_mut().zip(starts)
        {
            hero.set_stats(HeroStats { hp, mp, ap: FULL_AP, fighting });
            (hero.level, hero.beside_level[0]) = (1, 1);
            (hero.name, hero.next_level_exp) = (name, threshold);
        }
        let start = &CODE_LAYOUT.start;
        (state.party_size, state.members) = (PARTY, [0, 1, 2, 3]);
        (state.gold, state.volumes, state.buttons) = (start.gold, start.volumes, start.buttons);
        (state.position, state.set_at_boot) = (CODE_LAYOUT.opening.position, 1);
        state.add_item(start.item[0], start.item[1]);
        Ok(state)
    }

    /// Refuses what the game would call damaged, and what it could not have written.
    pub fn from_block(block: &[u8]) -> Result<Self> {
        ensure!(block.len() == BLOCK, "it is cut short");
        ensure!(block.starts_with(MAGIC), "it does not start as a save does");
        ensure!(block[CHECKSUM_AT..] == checksum(block), "its checksum is wrong");
        let state = Self::parse(block)?;
        ensure!(state.party().iter().all(Hero::is_possible), "a hero's record is impossible");
        Ok(state)
    }

    pub fn to_block(&self) -> Result<Vec<u8>> {
        let mut block = encode(self)?;
        block.resize(CHECKSUM_AT, 0);
        block.extend(checksum(&block));
        Ok(block)
    }

    pub fn party(&self) -> &[Hero] {
        &self.heroes[..PARTY.into()]
    }

    /// Where the field at `offset` of a hero's record is in the state.
    pub fn offset_in_hero(hero: HeroId, offset: usize) -> u16 {
        (HEROES_AT + usize::from(hero.0) * size_of::<Hero>() + offset) as u16
    }

    pub fn worn_mut(&mut self, hero: HeroId, slot: GearSlot) -> Result<&mut u8> {
        let index = gear_index(hero, slot)?;
        Ok(&mut self.heroes[usize::from(hero.0)].gear[index])
    }

    pub fn add_gold(&mut self, gold: u32) {
        self.gold = self.gold.saturating_add(gold).min(MAX_GOLD);
    }

    pub fn add_item(&mut self, item: u8, count: u8) {
        if let Some(stack) = self.bag.iter_mut().find(|stack| [item, 0].contains(&stack.item)) {
            *stack = Stack { item, count: stack.count.saturating_add(count).min(MAX_STACK) };
        }
    }

    /// The cycle lies in spare story flags, which the game's own saves keep. 0 for a first run.
    pub fn cycle(&self) -> u8 {
        match self.flags[cycle_at()..] {
            [cycle, CYCLE_VERSION, ..] => cycle,
            _ => 0,
        }
    }

    pub fn set_cycle(&mut self, cycle: u8) {
        self.flags[cycle_at()..][..2].copy_from_slice(&[cycle, CYCLE_VERSION]);
    }

    /// The party, its gold, the place and the play time, on one line.
    pub fn describe(&self) -> String {
        let members = self.members.iter().take(self.party_size.into());
        let heroes = members.filter_map(|&member| self.heroes.get(usize::from(member)));
        let heroes = heroes.map(|it| format!("{} level {}", text(&it.name), it.level)).join(", ");
        let minutes = self.play_frames / (60 * 60);
        let (gold, place) = (self.gold, text(&self.summary.place));
        format!("{heroes}; {gold} gold; {place}; {}:{:02}", minutes / 60, minutes % 60)
    }
}

fn cycle_at() -> usize {
    usize::from(CODE_LAYOUT.flags.cycle.0 / 8)
}

fn text(bytes: &[u8]) -> String {
    let letters = bytes.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte));
    letters.filter(|letter| (' '..='~').contains(letter)).collect()
}

/// The wrapping sum of the words before it.
fn checksum(block: &[u8]) -> [u8; 4] {
    let words = block[..CHECKSUM_AT].as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
    words.fold(0, u32::wrapping_add).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;

    #[test]
    fn a_record_lies_as_the_game_has_it() {
        let offsets = [
            offset_of!(Hero, hp),
            offset_of!(Hero, live),
            offset_of!(Hero, base),
            offset_of!(Hero, level),
            offset_of!(Hero, spell_count),
            offset_of!(Hero, art_count),
            offset_of!(Hero, gear),
            offset_of!(Hero, name),
            size_of::<Hero>(),
        ];
        assert_eq!(offsets, [0x104, 0x110, 0x11C, 0x130, 0x13C, 0x185, 0x196, 0x2A7, 0x414]);
    }

    #[test]
    fn the_state_lies_as_the_game_has_it() {
        let mut state = State::parse(&[0; BLOCK]).unwrap();
        (state.scene[0], state.gold, state.buttons[0]) = (1, 2, 3);
        (state.heroes[0].exp, state.flags[0], state.bag[0].item) = (4, 5, 6);
        state.summary.names[0][0] = 7;
        let bytes = encode(&state).unwrap();
        let marks = [0x408, 0x45C, 0x590, HEROES_AT, 0x1618, 0x1818, 0x254].map(|at| bytes[at]);
        assert_eq!((marks, bytes.len()), ([1, 2, 3, 4, 5, 6, 7], 0x1A18));
    }
}
