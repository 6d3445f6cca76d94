//! The sample's items, shops, heroes and treasure.

use anyhow::Result;

use crate::binary::{Encode, encode};
use crate::games::ff1::dialogue::LINE_COUNT;
use crate::games::ff1::gifts::BOTTLE;
use crate::games::ff1::limits::SKILL_COUNT;
use crate::games::ff1::maps::DOMAIN_SIDE;
use crate::games::ff1::records::*;
use crate::games::ff1::rom::Address;
use crate::games::ff1::story::fact;
use crate::games::ff1::{at, places, speeches, text};
use crate::random::Stream;

/// The domain where the party starts.
pub(super) const START: (u8, u8) = (4, 5);
pub(super) const TOWNS: u8 = 6;
/// Maps below this roll no battles.
pub(super) const FIRST_DUNGEON: u8 = 12;
/// The chests that hold key items, on the floors where the game has those.
const KEY_CHESTS: [(usize, u8); 7] = [
    (32, fact::TNT),
    (60, fact::TAIL),
    (66, fact::CROWN),
    (74, fact::RUBY),
    (102, fact::FLOATER),
    (138, fact::SLAB),
    (146, fact::ADAMANT),
];

/// The program ROM under construction.
pub(super) struct Sample {
    pub prg: Vec<u8>,
    pub random: Stream,
}

/// A different word of five letters for each number below 1,000.
pub(super) fn invented_word(number: usize) -> String {
    let scattered = number * 387 % 1000;
    let letter =
        |letters: &str, index: usize| char::from(letters.as_bytes()[index % letters.len()]);
    let (first, second, third) = (scattered / 100, scattered / 10, scattered);
    [
        letter("BDGKMNPSTV", first),
        letter("aeiou", second),
        letter("lrmdgbnvkz", second),
        letter("aeiou", first + third),
        letter("bdklmnprsx", third),
    ]
    .iter()
    .collect()
}

impl Sample {
    pub fn put(&mut self, at: Address, value: &impl Encode) -> Result<()> {
        self.put_bytes(at, &encode(value)?);
        Ok(())
    }

    pub fn put_bytes(&mut self, at: Address, bytes: &[u8]) {
        self.prg[at.offset()..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Lays `lists` end to end from `start`, and a pointer to each at `pointers`.
    pub fn put_lists(
        &mut self,
        pointers: Address,
        start: Address,
        lists: impl Iterator<Item = Vec<u8>>,
    ) -> Result<()> {
        let mut next = start;
        for (index, list) in lists.enumerate() {
            self.put(pointers + 2 * index, &next.cpu())?;
            self.put_bytes(next, &list);
            next = next + list.len();
        }
        Ok(())
    }

    pub fn put_names(
        &mut self,
        pointers: Address,
        start: Address,
        names: impl Iterator<Item = String>,
    ) -> Result<()> {
        let names: Vec<_> = names
            .map(|name| Ok([text::encode(&name)?, vec![text::END]].concat()))
            .collect::<Result<_>>()?;
        self.put_lists(pointers, start, names.into_iter())
    }

    pub fn items(&mut self) -> Result<()> {
        let rising = |rank: u8| 5 + u16::from(rank).pow(3);
        let mut prices: [u16; ITEM_COUNT] = std::array::from_fn(|id| match id as u8 {
            BOTTLE => 48_000,
            ..FIRST_GOODS => 0,
            id @ FIRST_GOODS..FIRST_WEAPON => 50 + 30 * u16::from(id - FIRST_GOODS),
            id @ FIRST_WEAPON..FIRST_ARMOUR => rising(id - FIRST_WEAPON),
            id @ FIRST_ARMOUR..FIRST_GOLD => rising(id - FIRST_ARMOUR),
            id @ FIRST_GOLD..FIRST_SPELL => 12 + 14 * u16::from(id - FIRST_GOLD).pow(2),
            id @ FIRST_SPELL.. => 110 * u16::from((id - FIRST_SPELL) / 8 + 1).pow(3),
        });
        // The armour that the safety list reprices.
        for id in [0x52, 0x53, 0x63] {
            prices[id] = 2;
        }
        self.put(at::PRICES, &prices)?;
        let names = (0..=u8::MAX).map(|id| match id {
            FIRST_GOLD..FIRST_SPELL => format!("{} G", prices[usize::from(id)]),
            _ => invented_word(200 + usize::from(id)),
        });
        self.put_names(at::ITEM_NAME_POINTERS, at::ITEM_NAMES, names)?;
        let skills = (0..SKILL_COUNT).map(|id| invented_word(500 + id).to_uppercase());
        self.put_names(at::SKILL_NAME_POINTERS, at::SKILL_NAME_POINTERS + 2 * SKILL_COUNT, skills)?;

        for index in 0..GEAR_COUNT {
            let rank = index as u8;
            let weapon = WeaponRecord { hit: rank, damage: 5 + rank, ..WeaponRecord::default() };
            let piece = ArmourRecord {
                evade_penalty: rank % 5,
                absorb: 1 + rank / (1 + rank % 4),
                ..ArmourRecord::default()
            };
            self.put(at::WEAPONS + 8 * index, &weapon)?;
            self.put(at::ARMOUR + 4 * index, &piece)?;
            self.put(at::ARMOUR_SLOTS + index, &(rank % 4))?;
            for table in [at::WEAPON_BANS, at::ARMOUR_BANS] {
                // Anyone can wear the cheapest gear; the rest is closed to some class until promotion.
                let bans: u16 =
                    if index < 4 { 0 } else { 0x800 >> self.random.below(STARTING_CLASSES as u32) };
                self.put(table + 2 * index, &bans)?;
            }
        }
        for (amount, (address, ..)) in [28, 14, 28, 56, 112].into_iter().zip(at::REMEDIES) {
            self.put_bytes(address, &[amount]);
        }
        Ok(())
    }

    pub fn shops(&mut self) -> Result<()> {
        let lists = (0..=ShopKind::CARAVAN).map(|id| {
            let town = id.wrapping_sub(1) % 10;
            let list =
                |first: u8, len: u8| (first..first + len).chain((len < 5).then_some(0)).collect();
            match ShopKind::of(id).filter(|_| town < TOWNS) {
                _ if id == ShopKind::CARAVAN => vec![BOTTLE, 0],
                Some(ShopKind::Weapon) => list(FIRST_WEAPON + 5 * town, 5 - town % 2),
                Some(ShopKind::Armour) => list(FIRST_ARMOUR + 2 * town, 4),
                Some(ShopKind::WhiteMagic) => list(FIRST_SPELL + 8 * town, 4),
                Some(ShopKind::BlackMagic) => list(FIRST_SPELL + 8 * town + 4, 4),
                Some(ShopKind::Clinic | ShopKind::Inn) => {
                    (35 * u16::from(town + 1)).to_le_bytes().to_vec()
                }
                Some(ShopKind::Item) => list(FIRST_GOODS + town % 3, 4),
                None => Vec::new(),
            }
        });
        self.put_lists(at::SHOP_POINTERS, at::SHOP_LISTS, lists)
    }

    pub fn heroes(&mut self) -> Result<()> {
        for class in 0..STARTING_CLASSES as u8 {
            let stats = std::array::from_fn(|_| self.random.between(4, 18) as u8);
            let record = ClassRecord {
                class,
                hp: 36 - 2 * class,
                stats,
                damage: stats[0] / 2,
                hit: 6,
                evade: 48 + stats[1],
                magic_defence: 14,
                ..ClassRecord::default()
            };
            self.put(at::CLASSES + 16 * usize::from(class), &record)?;
        }
        self.put_bytes(at::CLASS_STEP, &[1]);
        self.put(at::START_POSITION, &[START.0, START.1].map(|cell| cell * DOMAIN_SIDE as u8))
    }

    /// The story's lines, which come first, and the givers' are long.
    pub fn dialogue(&mut self) -> Result<()> {
        let is_long =
            |id| speeches::GIVERS.iter().any(|it| usize::from(it.giving) == id) || id < 0x30;
        let words = |id| vec![invented_word(600 + id); if is_long(id) { 16 } else { 4 }].join(" ");
        self.put_names(at::DIALOGUE_POINTERS, at::DIALOGUE, (0..LINE_COUNT).map(words))
    }

    pub fn treasure(&mut self) -> Result<()> {
        for chest in 1..=u8::MAX {
            let item = match chest % 32 {
                0 => FIRST_GOLD + chest / 32,
                _ => self.random.between(FIRST_GOODS.into(), u32::from(FIRST_SPELL) - 1) as u8,
            };
            self.put(at::TREASURE + chest.into(), &item)?;
        }
        for (chest, item) in KEY_CHESTS {
            self.put(at::TREASURE + chest, &item)?;
        }
        Ok(())
    }
}

pub(super) fn story_enemy(record: u8) -> Option<u8> {
    places::STORY_FIGHTS
        .iter()
        .find(|(formation, ..)| *formation == record)
        .map(|(_, _, enemy)| *enemy)
}

/// A formation that suits a dungeon floor: deeper maps have higher ids.
pub(super) fn rank_of_map(map: u8) -> u8 {
    let rank = 10 + 2 * (map - FIRST_DUNGEON);
    rank + u8::from(story_enemy(rank).is_some())
}
