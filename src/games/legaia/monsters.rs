//! The monster archive: one packed block for each monster, in slots of one size.
//!
//! A block is a record, a name, a model, the actions with their animations, and textures. It is
//! unpacked only as far as its last action.

use std::io::Cursor;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use binrw::{BinRead, binrw};
use itertools::Itertools;
use rayon::prelude::*;

use super::archive::{Archive, SECTOR};
use super::layout::{LAYOUT, MEANINGS};
use super::lzs::{Editable, LzsStream};
use super::packed::Room;
use crate::binary::{decode, encode};
use crate::model::{Attacks, Enemy, Name, Stat};
use crate::output::Edits;

pub const SLOT_BYTES: usize = 0x14000;
pub const RECORD_BYTES: usize = 0x4C;
/// Where an action keeps its cost, after the tag that starts it.
pub const ACTION_COST: usize = 0x74;
/// The actions that the AI may pick as an attack.
pub const ATTACK_TAGS: std::ops::RangeInclusive<u8> = 0x0C..=0x1F;
pub const NEVER: u8 = 0xFF;
const MAX_BLOCK_BYTES: usize = 0xA0000;
const MAX_NAME_BYTES: usize = 32;
const BADGE_LEAD: u8 = b'^';

#[binrw]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MonsterRecord {
    pub name_at: u32,
    pub model_at: u32,
    /// Everything before the textures stays in battle memory.
    pub textures_at: u32,
    pub hp: u16,
    /// What it can spend on attacks in one round.
    pub agility: u16,
    pub mp: u16,
    pub attack: u16,
    pub upper_defence: u16,
    pub lower_defence: u16,
    pub intelligence: u16,
    pub speed: u16,
    pub animation_group: u8,
    pub element: u8,
    pub unknown: u8,
    pub size_class: u8,
    pub wide_texture: u8,
    pub spells: [u8; 3],
    pub zeros: [u8; 26],
    pub seru: u8,
    pub capture_percent: u8,
    pub more_zeros: [u8; 4],
    pub gold: u16,
    pub exp: u16,
    pub drop_item: u8,
    pub drop_percent: u8,
    /// The offset of each follows the record.
    pub action_count: u8,
    pub padding: u8,
}

impl MonsterRecord {
    fn stats(&mut self) -> [(Stat, &mut u16); 9] {
        [
            (Stat::Hp, &mut self.hp),
            (Stat::Mp, &mut self.mp),
            (Stat::Attack, &mut self.attack),
            (Stat::Defence, &mut self.upper_defence),
            (Stat::LowerDefence, &mut self.lower_defence),
            (Stat::Intelligence, &mut self.intelligence),
            (Stat::Speed, &mut self.speed),
            (Stat::Exp, &mut self.exp),
            (Stat::Gold, &mut self.gold),
        ]
    }
}

#[derive(Debug)]
pub struct Monster {
    pub id: u8,
    pub record: MonsterRecord,
    room: Room,
    block: Editable,
    /// The letter after the `^` that shows its element beside its name.
    badge: Option<usize>,
    name: Range<usize>,
    /// The cost of each attack that it can afford.
    costs: Vec<usize>,
    /// The cost of each attack that it cannot.
    spare_costs: Vec<usize>,
}

pub fn read_all(archive: &Archive) -> Result<Vec<Monster>> {
    let slots = archive.size(LAYOUT.entries.monsters) / SLOT_BYTES;
    let ids = 1..=u8::try_from(slots).unwrap_or(u8::MAX);
    ids.into_par_iter().filter_map(|id| Monster::read(archive, id).transpose()).collect()
}

/// Whether the two differ in anything that a monster's own block holds.
pub fn record_differs(old: &Enemy, new: &Enemy) -> bool {
    *old != Enemy { steal: old.steal, elite: old.elite, ..new.clone() }
}

/// The room of a slot's stream, and its first sector unpacked. `None` for a filler slot.
pub fn open_slot(archive: &Archive, id: u8) -> Result<Option<(Room, LzsStream)>> {
    let (entry, slot) = (LAYOUT.entries.monsters, (usize::from(id) - 1) * SLOT_BYTES);
    let mut first = archive.read(entry, slot, SECTOR)?;
    let size = decode::<u32>(&first)? as usize;
    if !(RECORD_BYTES..=MAX_BLOCK_BYTES).contains(&size) {
        return Ok(None);
    }
    let lead = size_of::<u32>();
    first.drain(..lead);
    let mut stream = LzsStream::new(size);
    stream.feed(first);
    Ok(Some((Room { entry, offset: slot + lead, len: SLOT_BYTES - lead }, stream)))
}

impl Monster {
    fn read(archive: &Archive, id: u8) -> Result<Option<Self>> {
        let Some((room, mut stream)) = open_slot(archive, id)? else { return Ok(None) };
        let mut cursor = Cursor::new(stream.plain());
        let record = MonsterRecord::read_le(&mut cursor)?;
        let actions = (0..record.action_count).map_while(|_| u32::read_le(&mut cursor).ok());
        let actions = actions.map(|at| at as usize).filter(|&at| at < MAX_BLOCK_BYTES);
        let actions = actions.sorted_unstable().dedup().collect_vec();

        let name_at = record.name_at as usize;
        if !(RECORD_BYTES..MAX_BLOCK_BYTES).contains(&name_at) {
            return Ok(None);
        }
        room.unpack(archive, &mut stream, name_at + MAX_NAME_BYTES + 1)?;
        let Some((badge, name)) = find_name(stream.plain(), name_at) else { return Ok(None) };

        let last_cost = actions.last().map_or(0, |at| at + ACTION_COST);
        stream.reserve(last_cost);
        room.unpack(archive, &mut stream, last_cost + 1)?;
        let plain = stream.plain();
        let (costs, spare_costs): (Vec<_>, Vec<_>) = actions
            .into_iter()
            .filter(|&at| {
                at >= name.end && plain.get(at).is_some_and(|tag| ATTACK_TAGS.contains(tag))
            })
            .map(|at| at + ACTION_COST)
            .filter(|&at| plain.get(at).is_some_and(|cost| ![0, NEVER].contains(cost)))
            .partition(|&at| u16::from(plain[at]) <= record.agility);

        let all_costs = || costs.iter().chain(&spare_costs).copied();
        let editable = || (0..RECORD_BYTES).chain(name_at..name.end).chain(all_costs());
        room.unpack(archive, &mut stream, editable().max().unwrap_or(0) + Editable::REACH)?;
        let block = Editable::new(stream, editable());
        Ok(Some(Self { id, record, room, block, badge, name, costs, spare_costs }))
    }

    /// The block as far as it is unpacked.
    pub fn block(&self) -> &[u8] {
        self.block.stream().plain()
    }

    /// The block as far as its last attack. Unlike [`Self::block`], its length is the disc's alone.
    pub fn description(&self) -> &[u8] {
        let ends = self.costs.iter().chain(&self.spare_costs).map(|at| at + 1);
        &self.block()[..ends.fold(self.name.end, usize::max)]
    }

    /// The same part of this monster's block on another disc.
    pub fn block_in(&self, archive: &Archive) -> Result<Vec<u8>> {
        let len = self.block().len();
        let mut block = self.unpack(archive, len)?;
        ensure!(block.len() >= len, "monster {} is cut short", self.id);
        block.truncate(len);
        Ok(block)
    }

    /// At least `len` bytes of its block on a disc, or all that there are.
    fn unpack(&self, archive: &Archive, len: usize) -> Result<Vec<u8>> {
        let gone = || format!("monster {} is no longer readable", self.id);
        let (room, mut stream) = open_slot(archive, self.id)?.with_context(gone)?;
        stream.reserve(len.min(MAX_BLOCK_BYTES));
        room.unpack(archive, &mut stream, len)?;
        Ok(stream.plain().to_vec())
    }

    /// Unpacks the whole block from both discs, which may differ only where it is edited.
    pub fn compare_rest(&self, original: &Archive, patched: &Archive) -> Result<()> {
        let [old, new] = [original, patched].map(|archive| self.unpack(archive, usize::MAX));
        let (old, mut new) = (old?, new?);
        ensure!(old.len() == new.len(), "monster {} has another size", self.id);
        let costs = self.costs.iter().chain(&self.spare_costs).copied();
        let sites = (0..RECORD_BYTES).chain(self.name.clone()).chain(self.badge).chain(costs);
        sites.for_each(|at| new[at] = old[at]);
        ensure!(old == new, "monster {} has changed outside its record", self.id);
        Ok(())
    }

    /// What `block`, which has this monster's layout, says. Prizes are left to the caller.
    pub fn enemy(&self, block: &[u8]) -> Result<(Enemy, MonsterRecord)> {
        let mut record: MonsterRecord = decode(block)?;
        let mut enemy = Enemy {
            name: Name::from(String::from_utf8_lossy(&block[self.name.clone()])),
            attacks: Attacks::Budget {
                budget: record.agility,
                costs: self.costs.iter().map(|&at| block[at]).collect(),
            },
            heap_cost: record.textures_at,
            element: Some(record.element),
            ..Enemy::default()
        };
        for (stat, value) in record.stats() {
            enemy.stats[stat] = (*value).into();
        }
        Ok((enemy, record))
    }

    /// The block that holds `new`, with `drop` as its item and chance if that changes.
    fn encode(&self, new: &Enemy, drop: Option<[u8; 2]>) -> Result<Vec<u8>> {
        let mut block = self.block().to_vec();
        let mut record = self.record.clone();
        for (stat, field) in record.stats() {
            let (name, value): (&str, _) = (stat.into(), new.stats[stat]);
            *field = value
                .try_into()
                .ok()
                .with_context(|| format!("{name} {value} is over {}", u16::MAX))?;
        }
        if let Some(drop) = drop {
            [record.drop_item, record.drop_percent] = drop;
        }
        if let Some(element) = new.element.filter(|&element| element != record.element) {
            let known = MEANINGS.elements.get(usize::from(element));
            let letter = known.with_context(|| format!("there is no element {element}"))?.badge;
            record.element = element;
            if let Some(at) = self.badge {
                block[at] = letter as u8;
            }
        }
        if let Attacks::Budget { budget, costs } = &new.attacks {
            record.agility = *budget;
            for (&at, &cost) in self.costs.iter().zip(costs) {
                let is_affordable = cost != NEVER && (1..=*budget).contains(&cost.into());
                ensure!(
                    is_affordable,
                    "an attack cost of {cost} is not between 1 and its AGL, {budget}"
                );
                block[at] = cost;
            }
            // A larger budget must not unlock an attack that the monster was never meant to use.
            for &at in &self.spare_costs {
                if u16::from(block[at]) <= *budget {
                    block[at] = NEVER;
                }
            }
        }
        let name = new.name.as_bytes();
        if name != &block[self.name.clone()] {
            ensure!(
                name.len() == self.name.len()
                    && name.iter().all(|&byte| is_printable(byte) && !b"^|".contains(&byte)),
                "a new name must be {} plain ASCII characters, like the old",
                self.name.len()
            );
            block[self.name.clone()].copy_from_slice(name);
        }
        block[..RECORD_BYTES].copy_from_slice(&encode(&record)?);

        let (held, _) = self.enemy(&block)?;
        let held = Enemy { drop: new.drop, steal: new.steal, elite: new.elite, ..held };
        ensure!(held == *new, "it has a stat, trait, script or look that this game lacks");
        Ok(block)
    }

    pub fn write(&self, archive: &Archive, new: &Enemy, drop: Option<[u8; 2]>) -> Result<Edits> {
        let edits =
            self.room.splice(archive, &self.block, &self.encode(new, drop)?, "a monster")?;
        edits.context("its block no longer fits its slot, or is damaged; try another seed")
    }
}

fn is_printable(byte: u8) -> bool {
    (b' '..=b'~').contains(&byte)
}

/// The badge letter and the visible part of the name at `at`, if one is there.
fn find_name(block: &[u8], at: usize) -> Option<(Option<usize>, Range<usize>)> {
    let text = block.get(at..)?;
    let len = text.iter().take(MAX_NAME_BYTES + 1).position(|&byte| !is_printable(byte))?;
    let (badge, rest) = match &text[..len] {
        [BADGE_LEAD, _, rest @ ..] => (Some(at + 1), rest),
        whole => (None, whole),
    };
    let start = at + len - rest.trim_ascii_start().len();
    // The game tells some namesakes apart by a suffix such as " $2", which it does not show.
    let shown = match rest.trim_ascii() {
        [shown @ .., b' ', b'$', b'0'..=b'9'] => shown,
        whole => whole,
    };
    let name = start..start + shown.len();
    (text[len] == 0 && !name.is_empty()).then_some((badge, name))
}
