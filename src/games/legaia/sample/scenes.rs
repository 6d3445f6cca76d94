//! The sample's scenes, and the entries that carry them.

use std::fmt::Write;

use anyhow::Result;
use rayon::prelude::*;
use serde::Deserialize;

use super::exe::{self, BREAD, ERRAND_ITEMS, KEY_ITEMS};
use super::invent::{Dice, Noise};
use super::monsters;
use super::recipe::{Recipe, SampleEntry};
use super::scripts::SampleScript;
use crate::binary::encode;
use crate::games::legaia::archive::BOOT_ENTRIES;
use crate::games::legaia::carrier::{Asset, Bundle, MAN_TYPE, Tag};
use crate::games::legaia::code::sample::fortress_encounters;
use crate::games::legaia::encounters::{
    Condition, DEFAULT_CONDITION, EncounterRegion, EncounterRow, Encounters,
};
use crate::games::legaia::layout::LAYOUT;
use crate::games::legaia::lzs::{compress, compress_greedy};
use crate::games::legaia::man::Partition::{Actors, Events, Objects};
use crate::games::legaia::man::{ManBuilder, U24};
use crate::text::built_in;

/// The retail counts of bundles and streams that have a MAN.
const RETAIL_CARRIERS: (usize, usize) = (90, 13);
const BLOCK_ENTRIES: u16 = 7;
const ENTRY_RECORD_OF_OPENING: usize = 18;
/// Three ids that no shop sells fill the hidden slots.
const FILLERS: [u8; 3] = [1, 2, 3];
const HOME_STOCK: [u8; 10] = [0x22, 0x34, 0x59, 0xD6, 0x77, 0x7E, 0x88, 0x43, 0xC7, 0xC8];

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SceneKind {
    Town,
    Dungeon,
    Map,
    Opening,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Trap {
    /// Gimard among the random rows, Tetsu and others in rows that only scripts start, and a
    /// shopkeeper who has nothing to sell yet.
    HomeTown,
    /// Rim Elm's retail stock, which has no fillers, in the same script as a second shop.
    HomeShop,
    /// A shop of 17 ids, and one with a single filler.
    LongShop,
    /// Each kind of gift that needs care, and a row that a script starts and a region rolls.
    OddGifts,
    /// Packed with the shortest parse and full of repeats, so that most redraws overflow.
    Tight,
    /// Eight chests that each take a loaf.
    EatsBread,
    SellsBread,
    /// The fortress's first two groups of regions. It has no site, and the other scenes are drawn
    /// as if it were not there, so that spoilers made before it was added still fit the sample.
    StaleFlag,
}

#[derive(Clone, Deserialize)]
struct Spec {
    name: String,
    number: u16,
    kind: SceneKind,
    assets: u8,
    #[serde(default)]
    stream: bool,
    #[serde(default)]
    fights: Vec<(u8, u8)>,
    /// A mode needs room in its cutscenes.
    #[serde(default)]
    stage: bool,
    trap: Option<Trap>,
}

impl Spec {
    fn bundle_has_man(&self) -> bool {
        self.assets > 4
    }
}

fn specs(recipe: Recipe) -> Result<Vec<Spec>> {
    #[derive(Deserialize)]
    struct SceneList {
        scenes: Vec<Spec>,
    }
    let SceneList { mut scenes } = built_in!("tables/legaia/sample.toml").parse()?;
    for number in (30..LAYOUT.entries.scenes_end - BLOCK_ENTRIES).filter(|_| recipe.full_size) {
        let bundles = scenes.iter().filter(|spec| spec.bundle_has_man()).count();
        let streams = scenes.iter().filter(|spec| spec.stream).count();
        if (bundles, streams) != RETAIL_CARRIERS
            && scenes.iter().all(|spec| spec.number.abs_diff(number) >= BLOCK_ENTRIES)
        {
            let stream = streams < RETAIL_CARRIERS.1 && scenes.len().is_multiple_of(6);
            scenes.push(Spec {
                name: format!("area{number}"),
                number,
                kind: if scenes.len() % 3 == 1 { SceneKind::Town } else { SceneKind::Dungeon },
                assets: if stream { 4 } else { 6 + (number % 2) as u8 },
                stream,
                fights: Vec::new(),
                stage: false,
                trap: None,
            });
        }
    }
    scenes.sort_by_key(|spec| spec.number);
    Ok(scenes)
}

/// Fills the scenes' entries, and returns the text of `CDNAME.TXT`.
pub fn write(recipe: Recipe, files: &mut [SampleEntry]) -> Result<String> {
    let specs = specs(recipe)?;
    let (wares, ordinary) = (exe::wares(), monsters::ordinary());
    let story: Vec<_> = specs.iter().filter(|spec| spec.trap != Some(Trap::StaleFlag)).collect();
    let block = |spec: &Spec| {
        let index = story.partition_point(|earlier| earlier.number < spec.number);
        let key = recipe.key.named("scene").at(spec.number);
        let mut scene = SceneBuilder {
            recipe,
            spec,
            next: story[(index + 1) % story.len()],
            progress: index * 1000 / story.len(),
            wares: &wares,
            ordinary: &ordinary,
            dice: Dice::new(key),
            noise: Noise::new(key),
        };
        let man = scene.man()?;
        let bundle = scene.bundle(spec.bundle_has_man().then_some(&man))?;
        Ok([bundle, scene.stream(spec.stream.then_some(&man))?])
    };
    let blocks: Vec<_> = specs.par_iter().map(block).collect::<Result<_>>()?;
    let mut names = String::from("#define init_data 0\r\n");
    for (spec, block) in specs.iter().zip(blocks) {
        write!(names, "#define {} {}\r\n", spec.name, spec.number)?;
        for (file, bytes) in files[usize::from(spec.number) + 1..].iter_mut().zip(block) {
            *file = SampleEntry::new(bytes);
        }
    }
    write!(names, "#define battle_data {}\r\n", LAYOUT.entries.scenes_end + BOOT_ENTRIES)?;
    write!(names, "#define monster_data {}\r\n", LAYOUT.entries.monsters.0 + BOOT_ENTRIES)?;
    Ok(names)
}

struct SceneBuilder<'a> {
    recipe: Recipe,
    spec: &'a Spec,
    /// Where its door leads.
    next: &'a Spec,
    /// How far into the story it is, in thousandths.
    progress: usize,
    wares: &'a [u8],
    ordinary: &'a [u8],
    dice: Dice,
    noise: Noise,
}

impl SceneBuilder<'_> {
    fn asset(&mut self, full_len: usize) -> Vec<u8> {
        let mut bytes =
            vec![
                0;
                self.recipe.size(40, self.dice.between(full_len / 2, full_len)).next_multiple_of(4)
            ];
        self.noise.fill(&mut bytes);
        bytes
    }

    /// Each asset starts on the byte after the last, as in retail.
    fn bundle(&mut self, man: Option<&Vec<u8>>) -> Result<Vec<u8>> {
        let mut kinds: Vec<u8> = (1..)
            .filter(|&kind| kind != MAN_TYPE || man.is_some())
            .take(self.spec.assets.into())
            .collect();
        if self.spec.assets == 6 {
            kinds.swap(1, 2);
        }
        let mut bundle = Bundle { unpacked_total: 0, assets: Vec::new() };
        let mut body = Vec::new();
        for &kind in &kinds {
            let (size, packed) = match man.filter(|_| kind == MAN_TYPE) {
                Some(man) if self.spec.trap == Some(Trap::Tight) => (man.len(), compress(man)),
                Some(man) => (man.len(), compress_greedy(man)),
                None => {
                    let packed = self.asset(if kind < MAN_TYPE { 150_000 } else { 20_000 });
                    (packed.len(), packed)
                }
            };
            let offset = (Bundle::table_len(kinds.len()) + body.len()) as u32;
            bundle.assets.push(Asset { tag: Tag { size: U24::new(size)?, kind }, offset });
            bundle.unpacked_total += size as u32;
            body.extend(packed);
        }
        encode(&(bundle, body))
    }

    fn stream(&mut self, man: Option<&Vec<u8>>) -> Result<Vec<u8>> {
        let mut chunks = vec![(5, self.asset(9000)), (6, self.asset(9000)), (0, Vec::new())];
        chunks.splice(1..1, man.map(|man| (MAN_TYPE, man.clone())));
        let tagged =
            |(kind, bytes): (u8, Vec<u8>)| Ok((Tag { size: U24::new(bytes.len())?, kind }, bytes));
        encode(&chunks.into_iter().map(tagged).collect::<Result<Vec<_>>>()?)
    }

    fn ware(&mut self) -> u8 {
        exe::ware_at(self.wares, self.progress, &mut self.dice)
    }

    fn man(&mut self) -> Result<Vec<u8>> {
        let spec = self.spec;
        let (people, talk) = match spec.kind {
            SceneKind::Town => self.recipe.size((3, 300), (self.dice.between(25, 50), 1300)),
            SceneKind::Dungeon => self.recipe.size((2, 200), (self.dice.between(6, 24), 900)),
            SceneKind::Map | SceneKind::Opening => self.recipe.size((2, 200), (8, 600)),
        };
        let objects: Vec<_> = (0..people / 2)
            .map(|_| SampleScript::new(Objects, &mut self.dice).chatter(40).end())
            .collect();
        let mut actors = self.traders();
        for _ in 0..people {
            let len = self.dice.between(talk / 8, talk);
            actors.push(SampleScript::new(Actors, &mut self.dice).chatter(len).end());
        }
        self.dice.0.shuffle(&mut actors);
        let mut entry = SampleScript::new(Actors, &mut self.dice).field_music();
        if spec.kind == SceneKind::Opening {
            entry = entry.start_record(objects.len() + 1 + actors.len() + ENTRY_RECORD_OF_OPENING);
        }
        actors.insert(0, entry.end());

        let mut events = vec![
            SampleScript::new(Events, &mut self.dice).door(&self.next.name, self.next.number).end(),
        ];
        let extra_fights: &[u8] = match spec.trap {
            Some(Trap::HomeTown) => &[3, 4],
            Some(Trap::OddGifts) => &[1],
            _ => &[],
        };
        for &row in spec.fights.iter().map(|(row, _)| row).chain(extra_fights) {
            events.push(SampleScript::new(Events, &mut self.dice).chatter(200).battle(row).end());
        }
        let cutscenes =
            if spec.stage { (ENTRY_RECORD_OF_OPENING + 2).max(people / 2) } else { people / 2 };
        for _ in 0..cutscenes {
            events.push(
                SampleScript::new(Events, &mut self.dice).chatter(talk.clamp(260, 500)).end(),
            );
        }

        let mut man = ManBuilder { records: [objects, actors, events], ..ManBuilder::default() };
        man.sections[0] = self.encounters()?.to_bytes()?;
        self.dice.art(&mut man.sections[1], self.recipe.size(60, 900));
        man.sections[2] = format!("{}\0", self.dice.name()).into_bytes();
        self.dice.art(&mut man.sections[3], self.recipe.size(40, 400));
        if spec.kind == SceneKind::Map {
            self.dice.art(&mut man.trailer, 300);
        }
        // A stream's chunks are whole words.
        let mut bytes = man.build()?;
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        Ok(bytes)
    }

    /// Distinct wares, after `first`.
    fn stock(&mut self, first: &[u8], len: usize) -> Vec<u8> {
        let mut stock = first.to_vec();
        while stock.len() < len {
            let ware = self.ware();
            stock.extend((!stock.contains(&ware)).then_some(ware));
        }
        stock
    }

    /// The actors who give, take or sell something.
    fn traders(&mut self) -> Vec<Vec<u8>> {
        let mut shops = Vec::new();
        match self.spec.trap {
            Some(Trap::HomeTown) => {}
            Some(Trap::LongShop) => shops.extend([
                self.stock(&[0x77], 17),
                [self.stock(&[], 7), FILLERS[..1].into()].concat(),
            ]),
            Some(Trap::SellsBread) => shops.push([&[BREAD][..], &FILLERS].concat()),
            _ if self.spec.kind == SceneKind::Town => {
                let len = self.dice.between(9, 13);
                let fillers = if self.dice.one_in(2) { &FILLERS[..] } else { &[] };
                shops.push(
                    [&self.stock(&[0x77, 0x7C, 0x80, 0x7E, 0x89][..len / 2 - 1], len), fillers]
                        .concat(),
                );
            }
            _ => {}
        }
        let chests = match self.spec.kind {
            SceneKind::Town => self.dice.between(1, 4),
            SceneKind::Dungeon => self.dice.between(2, 7),
            SceneKind::Map | SceneKind::Opening => 0,
        };
        let mut items: Vec<_> = (0..chests).map(|_| self.ware()).collect();
        match self.spec.trap {
            Some(Trap::Tight) => items = vec![self.ware(); 6],
            Some(Trap::OddGifts) => {
                items.extend([*KEY_ITEMS.end(), ERRAND_ITEMS[0], ERRAND_ITEMS[1], 0x12])
            }
            _ => {}
        }
        let odd = self.stock(&ERRAND_ITEMS, 12).split_off(ERRAND_ITEMS.len());

        let mut actors = Vec::new();
        let mut add = |script: &dyn Fn(SampleScript) -> SampleScript| {
            actors.push(script(SampleScript::new(Actors, &mut self.dice)).end())
        };
        for (stock, title) in shops.iter().zip(["Market Stall", "Back Room"]) {
            add(&|script| {
                let mut script = script.chatter(60);
                if self.spec.trap == Some(Trap::HomeShop) {
                    script = script.shop(&HOME_STOCK, title);
                }
                script.shop(stock, title).chatter(30)
            });
        }
        if self.spec.trap == Some(Trap::HomeTown) {
            add(&|script| script.chatter(60).chatter(30));
        }
        items.into_iter().for_each(|item| add(&|script| script.chest(item)));
        match self.spec.trap {
            Some(Trap::EatsBread) => (0..8).for_each(|_| add(&|script| script.menu().take(BREAD))),
            Some(Trap::OddGifts) => {
                add(&|script| script.announce(odd[0]).announce(odd[1]).give(odd[0]).give(odd[1]));
                add(&|script| script.chest(odd[2]).chatter(80).chest(odd[2]));
                add(&|script| script.chatter(40).give(odd[3]));
                add(&|script| script.menu().chest(odd[4]));
                add(&|script| script.take(ERRAND_ITEMS[0]).chest(odd[5]));
                add(&|script| script.charge(500).chest(odd[6]));
                add(&|script| script.chest(odd[7]).unreadable().announce(odd[7]));
                add(&|script| script.unreadable().look_for(ERRAND_ITEMS[1]).chest(odd[8]));
                add(&|script| script.text(&[b"Have an Antidote."]).chest(0x7E));
            }
            _ => {}
        }
        actors
    }

    fn random_row(&mut self, species: &[u8]) -> EncounterRow {
        let (first, second) = (self.dice.pick(species), self.dice.pick(species));
        let can_pair =
            !(monsters::is_heavy(first) && monsters::is_heavy(second)) && self.dice.one_in(2);
        let mut seats = vec![first; self.dice.between(1, 3)];
        seats.extend(can_pair.then_some(second));
        EncounterRow::new(false, &seats)
    }

    fn encounters(&mut self) -> Result<Encounters> {
        let spec = self.spec;
        if spec.trap == Some(Trap::StaleFlag) {
            return fortress_encounters();
        }
        // Rows that a region rolls, how many each rolls, and how many regions there are.
        let (random, span, regions) = match (spec.kind, spec.trap) {
            (_, Some(Trap::HomeTown)) => (3, 3, 2),
            (SceneKind::Town, _) if spec.stage => (3, 3, 2),
            (SceneKind::Map, _) => (36, 4, 63),
            (SceneKind::Dungeon, _) => (8, 4, self.dice.between(3, 12)),
            _ => (0, 0, 0),
        };
        let species = if spec.kind == SceneKind::Map { 24 } else { 8 };
        let lowest = self.progress * (self.ordinary.len() - species) / 950;
        let pool = &self.ordinary[lowest.min(self.ordinary.len() - species)..][..species];
        let mut rows: Vec<_> = (0..random)
            .map(|row| self.random_row(&pool[row * (species - 5) / random..][..6]))
            .collect();
        match spec.trap {
            Some(Trap::HomeTown) => {
                let retail: [&[u8]; 7] =
                    [&[4], &[7], &[10], &[63, 62, 62, 62], &[79], &[10, 10], &[61, 61]];
                rows = retail.map(|monsters| EncounterRow::new(false, monsters)).into();
            }
            Some(Trap::Tight) => {
                rows =
                    (0..random).map(|row| EncounterRow::new(false, &[pool[row / 2]; 4])).collect()
            }
            _ => {}
        }
        for &(row, monster) in &spec.fights {
            let row = usize::from(row);
            rows.resize(rows.len().max(row + 1), EncounterRow::default());
            rows[row] = EncounterRow::new(row >= random, &[monster]);
        }

        let total = rows.len() as u8;
        let mut region = |rate, first_row, row_count| {
            let (x, z) = (self.dice.byte(0, 12) * 8, self.dice.byte(0, 12) * 8);
            EncounterRegion {
                tiles: [x, z, x + 24, z + 24],
                rate,
                unknown: 0,
                first_row,
                row_count,
                backdrop_and_warps: [spec.number as u8, 3, 40, 40],
            }
        };
        let first_row = |index: usize| (index * (random - span + 1) / regions) as u8;
        let mut regions: Vec<_> = (0..regions)
            .map(|index| region([12, 16, 20, 24][index % 4], first_row(index), span as u8))
            .collect();
        // Ground without battles lists every row, the story's too.
        regions.push(region(0, 0, total));
        let before_the_flag = regions.len() as i16 / 2;
        let conditions = vec![
            Condition { flag: 0x142, regions: before_the_flag },
            Condition { flag: DEFAULT_CONDITION, regions: regions.len() as i16 - before_the_flag },
        ];
        Ok(Encounters { rows, conditions, regions })
    }
}
