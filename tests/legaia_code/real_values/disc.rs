//! Writes the real items, enemies and shops over the sample's. Formations, chests, attack costs and
//! chances stay invented, as the tables have none.

use std::collections::BTreeMap;

use rgpatch::Patcher;
use rgpatch::games::legaia::layout::{Address, Entry};
use rgpatch::games::legaia::lzs;
use rgpatch::games::legaia::man::ManBuilder;
use rgpatch::model::EnemyId;
use rgpatch::output::Edits;

use super::gamedata::{Enemy, HEROES, Shop, Ware, rows};
use crate::disc::{Disc, sample, sample_after};

const ITEMS: u32 = 0x8007_4368;
const EQUIPMENT: u32 = 0x8007_4F68;
const EFFECTS: u32 = 0x8007_52C0;
const STEALS: u32 = 0x8007_7828;
const GROWTH: u32 = 0x8007_6918;
const NAMES: u32 = 0x8001_8000;
const MONSTERS: Entry = Entry(867);
const SLOT: usize = 0x14000;
/// The sample has no scene in this entry or the next hundred.
const FIRST_SHOP: u16 = 420;

/// Key, id, effect class and tier of the items that rgpatch or these tests tell apart.
const KNOWN_ITEMS: [(&str, u8, u8, u8); 14] = [
    ("healing_shroom", 0x76, 0, 0),
    ("healing_leaf", 0x77, 0, 0),
    ("healing_flower", 0x78, 0, 1),
    ("healing_berry", 0x79, 0, 2),
    ("healing_bloom", 0x7A, 1, 0),
    ("healing_fruit", 0x7B, 1, 1),
    ("magic_leaf", 0x7C, 2, 0),
    ("magic_fruit", 0x7D, 2, 1),
    ("antidote", 0x7E, 8, 0),
    ("medicine", 0x7F, 3, 0),
    ("phoenix", 0x80, 4, 0),
    ("door_of_light", 0x88, 128, 0),
    ("door_of_wind", 0x89, 129, 0),
    ("soru_bread", 0xB2, 0, 2),
];
const WEAPON_IDS: [&[u8]; 3] = [
    &[0x22, 0x23, 0x24, 0x25, 0x26, 0x27, 0x1B],
    &[0x28, 0x29, 0x2A, 0x2B, 0x2C, 0x2D, 0x1C, 0x1D, 0x1E],
    &[0x2E, 0x2F, 0x30, 0x31, 0x32, 0x33, 0x20],
];
/// The bosses whose ids are on record. The others take the rest of the listed bosses' ids.
const KNOWN_ENEMIES: [(&str, u8); 9] = [
    ("Gimard", 10),
    ("Caruban", 73),
    ("Zeto", 75),
    ("Songi (1st)", 76),
    ("Tetsu (Training)", 79),
    ("Dohati", 138),
    ("Xain", 139),
    ("Cort", 180),
    ("Koru", 182),
];
const BOSS_IDS: [u8; 20] = [
    77, 125, 136, 162, 163, 164, 165, 166, 167, 169, 170, 171, 172, 173, 174, 175, 179, 181, 183,
    184,
];

/// What a level adds to MP, AGL, ATK, UDF, LDF, SPD and INT. Only Noa's gains from level 2 to 3 are
/// on record (legend-of-legaia-re, docs/subsystems/level-up.md), so they stand for all.
pub const GAINS: [u16; 7] = [5, 2, 4, 4, 3, 4, 3];
/// The same for each hero's HP, from that project's capture of the party at level 23.
pub const HP_GAINS: [u16; 3] = [50, 47, 53];

pub struct RealDisc {
    pub patcher: Patcher,
    pub enemies: BTreeMap<String, EnemyId>,
    pub wares: BTreeMap<u8, Ware>,
}

struct Writer {
    disc: Disc,
    edits: Edits,
    wares: BTreeMap<u8, Ware>,
}

impl RealDisc {
    /// The sample's invented shops go with their scenes, unless a mode needs those.
    pub fn new(keeps_towns: bool) -> Self {
        let disc = Disc::of(sample().image());
        let mut writer = Writer { disc, edits: Edits::new(), wares: wares() };
        writer.items();
        writer.growth();
        writer.shops(keeps_towns);
        let enemies = writer.enemies();
        Self { patcher: sample_after(&writer.edits), enemies, wares: writer.wares }
    }
}

fn hero(name: &str) -> Option<usize> {
    HEROES.iter().position(|hero| *hero == name)
}

/// Every priced ware, under an id of its kind.
fn wares() -> BTreeMap<u8, Ware> {
    let mut weapon_ids = WEAPON_IDS.map(|ids| ids.iter().copied());
    let mut armour_ids = 0x34..0x6B;
    let mut other_ids = (0x6C..0xFD).filter(|id| KNOWN_ITEMS.iter().all(|known| known.1 != *id));
    let files = [
        ("weapons", "weapon"),
        ("armor", "armor"),
        ("items", "item"),
        ("accessories", "accessory"),
    ];
    let priced = files.into_iter().flat_map(|(file, key)| rows::<Ware>(file, key));
    let with_id = |ware: Ware| {
        let id = match KNOWN_ITEMS.iter().find(|known| known.0 == ware.key) {
            Some(known) => Some(known.1),
            // The table gives one club to Vahn; the game's descriptions give all to Gala.
            None if ware.key.ends_with("_club") => weapon_ids[2].next(),
            None if ware.attack > 0 => weapon_ids[hero(&ware.equip).unwrap()].next(),
            None if ware.udf > 0 => armour_ids.next(),
            None => other_ids.next(),
        };
        (id.unwrap(), ware)
    };
    priced.filter(|ware| ware.price > 0).map(with_id).collect()
}

impl Writer {
    fn in_exe(&mut self, address: u32, bytes: Vec<u8>) {
        let at = self.disc.exe.edit_address(Address(address)).unwrap();
        self.edits.write(at, bytes, "real values").unwrap();
    }

    fn in_entry(&mut self, entry: Entry, offset: usize, bytes: Vec<u8>) {
        self.edits.write(self.disc.archive.address(entry, offset), bytes, "real values").unwrap();
    }

    fn id(&self, key: &str) -> Option<u8> {
        // The shops' table spells one key in the plural.
        let is_it = |ware: &Ware| ware.key == key || key.strip_suffix('s') == Some(&ware.key);
        self.wares.iter().find(|(_, ware)| is_it(ware)).map(|(&id, _)| id)
    }

    fn items(&mut self) {
        let (mut items, mut names) = (Vec::new(), Vec::new());
        let (mut gear, mut effects) = (Vec::new(), vec![[0, 0, 0x80, 0x41]]);
        let unpriced = Ware { name: "Keepsake".into(), ..Ware::default() };
        for id in 0..=u8::MAX {
            let ware = self.wares.get(&id).unwrap_or(&unpriced);
            let known = KNOWN_ITEMS.iter().find(|known| known.1 == id).map(|it| (it.2, it.3));
            let effect = known.or((ware.category == "permanent_stat").then_some((6, 0)));
            let (kind, row) = if ware.attack > 0 || ware.udf > 0 {
                // The one piece that the table gives to nobody is Gala's.
                let wearers = ware.equip_others.iter().chain([&ware.equip]);
                let wearers = wearers.map(|name| 1 << hero(name).unwrap_or(2)).sum();
                let slot = ["armor", "helmet", "", "shoes"].iter().position(|it| *it == ware.slot);
                let slot = 0x20 * slot.unwrap() as u8;
                gear.push([0, ware.attack, ware.udf, ware.ldf, 0, 0x40, wearers, slot]);
                (1, gear.len() - 1)
            } else {
                effects.extend(effect.map(|(class, tier)| [class, tier, 0x86, 0x41]));
                (2, effect.map_or(0, |_| effects.len() - 1))
            };
            let name = NAMES + names.len() as u32;
            names.extend(ware.name.bytes().chain([0]));
            items.extend([kind, row as u8].into_iter().chain(ware.price.to_le_bytes()));
            items.extend([name, name].into_iter().flat_map(u32::to_le_bytes));
        }
        self.in_exe(ITEMS, items);
        self.in_exe(NAMES, names);
        self.in_exe(EQUIPMENT, gear.concat());
        self.in_exe(EFFECTS, effects.concat());
    }

    fn growth(&mut self) {
        for (hero, hp) in (0..).zip(HP_GAINS) {
            let stat = |gain: u16| [[0; 2], (gain * 98).to_le_bytes(), [0; 2]].concat();
            self.in_exe(
                GROWTH + 0x3C * hero,
                [hp].into_iter().chain(GAINS).flat_map(stat).collect(),
            );
        }
    }

    /// Each shop becomes a scene of its own, and has its town's name for a title.
    fn shops(&mut self, keeps_towns: bool) {
        let shops = sample().world().shops.values().filter(|_| !keeps_towns);
        let towns: std::collections::BTreeSet<_> = shops.filter_map(|shop| shop.place).collect();
        towns.into_iter().for_each(|town| self.in_entry(Entry(town.0), 0, vec![0; 16]));
        for (entry, shop) in (FIRST_SHOP..).zip(rows::<Shop>("shops", "shop")) {
            let ids: Vec<_> = shop.inventory.iter().map(|key| self.id(key).expect(key)).collect();
            let title = &shop.town.as_bytes()[..shop.town.len().min(18)];
            let count = ids.len() as u8 + 3;
            let record =
                [&[0, 0, 0, 0, 0, 0x49, 0, 0, count], &ids[..], &[1, 2, 3], title, &[0, 0x21]];
            let records = [Vec::new(), vec![record.concat()], Vec::new()];
            let mut man = ManBuilder { records, ..ManBuilder::default() }.build().unwrap();
            man.resize(man.len().next_multiple_of(4), 0);
            let tag = (3 << 24 | man.len() as u32).to_le_bytes();
            self.in_entry(Entry(entry), 0, [&tag[..], &man].concat());
        }
    }

    /// Ordinary enemies take the sample's ids weakest first, as its scenes expect.
    fn enemies(&mut self) -> BTreeMap<String, EnemyId> {
        let mut enemies = rows::<Enemy>("enemies", "enemy");
        enemies.sort_by_key(|enemy| enemy.exp);
        let is_taken =
            |id: &u8| BOSS_IDS.contains(id) || KNOWN_ENEMIES.iter().any(|it| it.1 == *id);
        let (mut boss_ids, mut other_ids) =
            (BOSS_IDS.into_iter(), (1..=186).filter(|id| !is_taken(id)));
        let mut ids = BTreeMap::new();
        for enemy in enemies {
            let known = KNOWN_ENEMIES.iter().find(|known| known.0 == enemy.name).map(|it| it.1);
            let id = known.or_else(|| if enemy.boss { boss_ids.next() } else { other_ids.next() });
            self.enemy(id.unwrap(), &enemy);
            ids.insert(enemy.name, id.unwrap().into());
        }
        ids
    }

    fn enemy(&mut self, id: u8, enemy: &Enemy) {
        let at = usize::from(id - 1) * SLOT;
        let slot = self.disc.archive.read(MONSTERS, at, SLOT).unwrap();
        let size = u32::from_le_bytes(*slot.first_chunk().unwrap());
        let mut block = lzs::decompress(&slot[4..], size as usize).unwrap();
        let gold = (enemy.gold * 16).div_ceil(5).min(u16::MAX.into()) as u16;
        let stats =
            [enemy.hp, enemy.agl, 0, (enemy.atk * 4).div_ceil(5), enemy.udf / 2, enemy.ldf / 2];
        block[0x0C..0x18].copy_from_slice(stats.map(u16::to_le_bytes).as_flattened());
        block[0x44..0x46].copy_from_slice(&gold.to_le_bytes());
        block[0x48..0x4A].copy_from_slice(&self.id(&enemy.drop).map_or([0; 2], |item| [item, 10]));
        self.in_entry(MONSTERS, at + 4, lzs::compress_greedy(&block));
        let steal = self.id(&enemy.steal).map_or([0; 2], |item| [30, item]);
        self.in_exe(STEALS + 2 * u32::from(id), steal.into());
    }
}
