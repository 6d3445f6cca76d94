//! Every class at every level, grown by the game's own tables with each roll at its mean.

use anyhow::{Result, ensure};
use binrw::binwrite;

use super::gear::NAME_LEN;
use super::writer::{CampaignWriter, amount};
use crate::binary;
use crate::games::ff1::at;
use crate::games::ff1::contracts::campaign::TOP_LEVEL;
use crate::games::ff1::limits::SPELL_COUNT;
use crate::games::ff1::limits::SPELL_LEVELS;
use crate::games::ff1::records::{ClassRecord, FIRST_SPELL, ITEM_COUNT, STARTING_CLASSES};
use crate::games::ff1::text::{END, SPACE};
use crate::games::link::Blob;
use crate::model::ItemKind;

/// What each of the first Artifacts adds to: an offset in [`Growth`], and how much.
pub const ARTIFACTS: [(u8, u8); 5] = [(8, 3), (9, 6), (10, 3), (11, 8), (13, 12)];

const SPELLS_KNOWN: u32 = 3;
/// Classes below this one start with no magic.
const RED_MAGE: usize = 3;
const STARTING_CHARGES: u8 = 2;
const MOST_CHARGES: u8 = 9;
const MOST_CHARGES_OF_A_WARRIOR: u8 = 4;
const LARGE_HP_GAIN: (u8, u16) = (0x20, 22);
/// A stat that is not sure to grow does so one time in four.
const LUCK_PERIOD: usize = 4;
const LEVEL_STRIDE: usize = 256;

/// As `hero` in layout.inc.
#[binwrite]
#[derive(Clone, Copy, Default)]
struct Growth {
    class: u8,
    max_hp: u16,
    /// Strength, agility, intelligence, vitality, luck.
    stats: [u8; 5],
    damage: u8,
    hit: u8,
    absorb: u8,
    evade: u8,
    resists: u8,
    magic_defence: u8,
    next_exp: u16,
    charges: [u8; SPELL_LEVELS],
    spells: [u8; SPELL_LEVELS],
}

impl Growth {
    fn gain_level(&mut self, writer: &CampaignWriter, level: u8) {
        let (class, level) = (usize::from(self.class), usize::from(level));
        let base_class = class % STARTING_CLASSES;
        let row = at::LEVEL_UPS + 2 * (base_class * usize::from(TOP_LEVEL - 1) + level - 2);
        let [gains, new_charges] = [0, 1].map(|byte| writer.rom.byte(row + byte));
        let grow = |stat: &mut u8, by: u8, most: u8| *stat = stat.saturating_add(by).min(most);
        grow(&mut self.hit, writer.rom.byte(at::HIT_GAINS + class), 200);
        grow(&mut self.magic_defence, writer.rom.byte(at::MAGIC_DEFENCE_GAINS + class), 200);
        let large = if gains & LARGE_HP_GAIN.0 == 0 { 0 } else { LARGE_HP_GAIN.1 };
        self.max_hp = (self.max_hp + u16::from(self.stats[3] / 4 + 1) + large).min(999);
        let [strength, agility, ..] = self.stats;
        for (index, stat) in self.stats.iter_mut().enumerate() {
            let grows = gains & 0x10 >> index != 0 || (level + index) % LUCK_PERIOD == 0;
            grow(stat, grows.into(), 99);
        }
        grow(&mut self.damage, (self.stats[0] / 2).saturating_sub(strength / 2), 200);
        grow(&mut self.evade, self.stats[1].saturating_sub(agility), 200);
        let most = match (base_class < RED_MAGE, class < STARTING_CLASSES) {
            (true, true) => 0,
            (true, false) => MOST_CHARGES_OF_A_WARRIOR,
            (false, _) => MOST_CHARGES,
        };
        for (index, charges) in self.charges.iter_mut().enumerate() {
            grow(charges, new_charges >> index & 1, most);
        }
    }

    /// `wanted` holds spell numbers, best first.
    fn learn(&mut self, writer: &CampaignWriter, wanted: &[u8]) {
        self.spells = [0; SPELL_LEVELS];
        for &spell in wanted {
            let (level, index) = (usize::from(spell / 8), spell % 8);
            let bans =
                writer.rom.byte(at::SPELL_BANS + usize::from(self.class) * SPELL_LEVELS + level);
            let has_room =
                self.charges[level] > 0 && self.spells[level].count_ones() < SPELLS_KNOWN;
            if has_room && bans & 0x80 >> index == 0 {
                self.spells[level] |= 1 << index;
            }
        }
    }
}

impl CampaignWriter<'_> {
    /// A page for each level, with a record for each starting class.
    pub(super) fn growth(&self) -> Result<Blob> {
        let campaign = self.campaign;
        let mut wanted = Vec::new();
        for spell in &campaign.spells {
            ensure!(
                matches!(self.item(spell)?.kind, ItemKind::Spell { .. }),
                "{} is not a spell",
                spell.1
            );
            wanted.push(spell.0 as u8 - FIRST_SPELL);
        }
        let classes: [ClassRecord; STARTING_CLASSES] = self.rom.read(at::CLASSES)?;
        let mut heroes: [Growth; STARTING_CLASSES] = std::array::from_fn(|class| {
            let ClassRecord { hp, stats, damage, hit, evade, magic_defence, .. } = classes[class];
            let mut charges = [0; SPELL_LEVELS];
            charges[0] = if class < RED_MAGE { 0 } else { STARTING_CHARGES };
            Growth {
                class: class as u8,
                max_hp: hp.into(),
                stats,
                damage,
                hit,
                evade,
                magic_defence,
                charges,
                ..Growth::default()
            }
        });
        let [base, gain] = campaign.exp_to_level;
        ensure!(base > 0, "a level must take some EXP");
        let mut table = Vec::new();
        for level in 1..=TOP_LEVEL {
            for (class, hero) in heroes.iter_mut().enumerate() {
                let promotion =
                    if level >= campaign.promotion_level { STARTING_CLASSES } else { 0 };
                hero.class = (class + promotion) as u8;
                if level > 1 {
                    hero.gain_level(self, level);
                }
                hero.next_exp = amount(base.saturating_add(gain.saturating_mul(level.into())))?;
                hero.learn(self, &wanted);
            }
            table.extend(binary::encode(&heroes)?);
            table.resize(usize::from(level) * LEVEL_STRIDE, 0);
        }
        Ok(Blob::new("contracts_growth").bytes(table))
    }

    /// The game's own name for an item, a spell or a class, icon and all, in `len` tiles.
    pub(super) fn tiles_of(&self, id: u8, len: usize) -> Vec<u8> {
        let name = self.rom.follow(at::ITEM_NAME_POINTERS, id.into());
        let name = self.rom.bytes(name, len).iter().copied();
        name.take_while(|&tile| tile != END).chain(std::iter::repeat(SPACE)).take(len).collect()
    }

    pub(super) fn names_and_artifacts(&self) -> Blob {
        let names = |first: u8, count: u8, len| {
            (0..count).flat_map(|at| self.tiles_of(first + at, len)).collect::<Vec<_>>()
        };
        Blob::new("contracts_class_names")
            .bytes(names(ITEM_COUNT as u8, 2 * STARTING_CLASSES as u8, NAME_LEN))
            .table("contracts_spell_names", names(FIRST_SPELL, SPELL_COUNT as u8, 4))
            .table("contracts_artifact_stat", ARTIFACTS.map(|(stat, _)| stat))
            .table("contracts_artifact_amount", ARTIFACTS.map(|(_, amount)| amount))
    }
}
