//! `legaia-patcher`, from AndrewAltimit/legend-of-legaia-re, has read real discs. What it lists in
//! our input and our output must be what our spoiler says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use rgpatch::Patcher;
use rgpatch::games::legaia::layout::Entry;
use rgpatch::model::{ItemId, PlaceId, Prize, Stat, World};
use serde_json::{Value, json};

use crate::disc::archive;
use crate::support::{Folder, path_from, rgpatch};

#[test]
#[ignore = "needs RGPATCH_LEGAIA_PATCHER"]
fn it_agrees_with_the_spoiler_on_a_full_size_sample() {
    let folder = Folder::new();
    folder.ok("sample legaia in.bin --full-size --variant 7");
    let missed = compare(&folder.path("in.bin"), &folder);
    // The sample has each kind, so each explanation has been put to the test.
    assert_eq!(
        missed.keys().copied().collect::<Vec<_>>(),
        [FIVE_ASSETS, AFTER_MENU, STREAM_SHOP, LONG_SHOP]
    );
}

/// Its walker mis-sizes a few instructions that no sample has, so misses are printed, not judged.
#[test]
#[ignore = "needs RGPATCH_LEGAIA_BIN and RGPATCH_LEGAIA_PATCHER"]
fn it_agrees_with_the_spoiler_on_the_retail_disc() {
    compare(&path_from("RGPATCH_LEGAIA_BIN"), &Folder::new());
}

const FIVE_ASSETS: &str = "chests and shops in a bundle of five assets";
const AFTER_MENU: &str = "gifts after a menu";
const LONG_SHOP: &str = "shops of more than 16 ids";
const STREAM_SHOP: &str = "shops in a stream";
const UNEXPLAINED: &str = "unexplained";

/// Patches `input` in `folder` and compares. Returns how many of our sites it missed, by reason.
fn compare(input: &Path, folder: &Folder) -> BTreeMap<&'static str, usize> {
    let output = folder.path("out.bin");
    rgpatch()
        .args(["--seed", "second opinion", "--preset", "hard"])
        .args([input, &output])
        .assert()
        .success();
    let patcher = Patcher::open(input).unwrap();
    let mut comparison = Comparison {
        images: [input, &output],
        world: patcher.world(),
        patcher: &patcher,
        spoiler: serde_json::from_slice(&folder.read("out.spoiler.json")).unwrap(),
        missed: BTreeMap::new(),
    };
    comparison.monsters();
    comparison.prizes("drop");
    comparison.prizes("steal");
    comparison.chests();
    comparison.shops();
    println!("not listed by legaia-patcher: {:?}", comparison.missed);
    comparison.missed
}

struct Comparison<'a> {
    images: [&'a Path; 2],
    patcher: &'a Patcher,
    world: &'a World,
    spoiler: Value,
    missed: BTreeMap<&'static str, usize>,
}

/// The numbers among the words of a line.
fn numbers(line: &str) -> Vec<u16> {
    line.split([' ', ']', '%']).filter_map(|word| word.parse::<u16>().ok()).collect()
}

impl Comparison<'_> {
    /// A listing of the input and of the output.
    fn listings(&self, command: &str) -> [String; 2] {
        self.images.map(|image| {
            let output = Command::new(path_from("RGPATCH_LEGAIA_PATCHER"))
                .args([command, "--input"])
                .arg(image)
                .output()
                .unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            String::from_utf8(output.stdout).unwrap()
        })
    }

    /// A value before and after, by the spoiler. One that it does not mention is `unchanged`.
    fn told(&self, section: &str, id: u16, field: &str, unchanged: Value) -> [Value; 2] {
        let entry = self.spoiler["sections"][section]
            .as_array()
            .unwrap()
            .iter()
            .find(|entry| entry["id"] == id);
        let change = entry.and_then(|entry| entry["changes"].get(field));
        ["before", "after"].map(|side| change.map_or(&unchanged, |change| &change[side]).clone())
    }

    fn name(&self, item: impl Into<ItemId>) -> &str {
        &self.world.items[item.into()].name
    }

    fn monsters(&self) {
        let columns = [
            Stat::Hp,
            Stat::Mp,
            Stat::Attack,
            Stat::Defence,
            Stat::LowerDefence,
            Stat::Intelligence,
            Stat::Speed,
        ];
        let labels = ["HP", "MP", "ATK", "UDF", "LDF", "INT", "SPD"];
        for (side, listing) in self.listings("monster-stats").iter().enumerate() {
            let lines: Vec<_> =
                listing.lines().filter(|line| numbers(line).len() > columns.len()).collect();
            assert_eq!(lines.len(), self.world.enemies.len());
            for (line, (id, enemy)) in lines.into_iter().zip(self.world.enemies.iter()) {
                let listed = numbers(line);
                assert!(listed[0] == id.0 && line.contains(&*enemy.name), "{line}");
                for ((stat, label), &value) in
                    columns.into_iter().zip(labels).zip(&listed[listed.len() - columns.len()..])
                {
                    assert_eq!(
                        self.told("enemies", id.0, label, json!(enemy.stats[stat]))[side],
                        value,
                        "{label}: {line}"
                    );
                }
            }
        }
        println!("{} monsters agree", self.world.enemies.len());
    }

    fn prizes(&self, kind: &str) {
        let show = |prize: Prize| json!(format!("{}% {}", prize.percent, self.name(prize.item)));
        for (side, listing) in self.listings(&format!("{kind}s")).iter().enumerate() {
            let lines = listing.lines().filter(|line| line.starts_with("monster")).map(numbers);
            let listed: BTreeMap<_, _> = lines
                .map(|line| {
                    (line[0], Prize { item: line[1].into(), percent: line[line.len() - 1] as u8 })
                })
                // It also lists rows of the steal table that belong to no monster.
                .filter(|(id, prize)| {
                    self.world.enemies.get((*id).into()).is_some() && prize.percent > 0
                })
                .filter(|(_, prize)| self.world.items.get(prize.item).is_some())
                .collect();
            for (id, enemy) in self.world.enemies.iter() {
                let original = if kind == "drop" { enemy.drop } else { enemy.steal };
                let told = self.told("enemies", id.0, kind, original.map_or(Value::Null, show));
                assert_eq!(
                    told[side],
                    listed.get(&id.0).copied().map_or(Value::Null, show),
                    "the {kind} of monster {id}"
                );
            }
            println!("{} {kind}s agree", listed.len());
        }
    }

    /// Each heading's entry with the item names under it, before and after.
    fn blocks(&self, command: &str) -> Vec<(PlaceId, [Vec<Value>; 2])> {
        let [before, after] = self.listings(command).map(|listing| {
            let blocks = listing.split("[entry").skip(1).map(|block| {
                let items = block.lines().skip(1).take_while(|line| line.contains("(0x"));
                (
                    PlaceId(numbers(block)[0]),
                    items.map(|line| json!(self.name(numbers(line)[0]))).collect::<Vec<_>>(),
                )
            });
            blocks.collect::<Vec<_>>()
        });
        assert_eq!(before.len(), after.len());
        let paired = before
            .into_iter()
            .zip(after)
            .inspect(|(old, new)| assert_eq!((old.0, old.1.len()), (new.0, new.1.len())));
        paired.map(|((place, before), (_, after))| (place, [before, after])).collect()
    }

    /// The number that starts a bundle, or `None` for a stream.
    fn assets(&self, place: PlaceId) -> Option<u8> {
        let start = archive(self.patcher.image()).read(Entry(place.0), 0, 4).unwrap();
        (start[1..] == [0; 3]).then_some(start[0])
    }

    fn chests(&mut self) {
        let mut listed = BTreeSet::new();
        let mut sites = 0;
        for (place, [before, after]) in self.blocks("chests") {
            sites += before.len();
            listed.extend(
                before
                    .iter()
                    .zip(&after)
                    .map(|(old, new)| (place, old.to_string(), new.to_string())),
            );
        }
        let mut told = BTreeSet::new();
        for (id, chest) in self.world.chests.iter() {
            let [old, new] = self.told("chests", id.0, "item", json!(self.name(chest.item)));
            let swap = (chest.place, old.to_string(), new.to_string());
            if !listed.contains(&swap) {
                let reason = match chest.fixed {
                    _ if self.assets(chest.place) == Some(5) => FIVE_ASSETS,
                    Some(reason) if reason.contains("after a choice") => AFTER_MENU,
                    _ => UNEXPLAINED,
                };
                *self.missed.entry(reason).or_default() += 1;
            }
            told.insert(swap);
        }
        // A give that our walk does not reach is one that we do not change.
        let surprises: Vec<_> =
            listed.difference(&told).filter(|(_, old, new)| old != new).collect();
        assert!(surprises.is_empty(), "the spoiler lacks {surprises:?}");
        self.missed
            .extend(listed.difference(&told).next().map(|_| ("gives that only it finds", 1)));
        println!("{sites} chest sites agree");
    }

    fn shops(&mut self) {
        let mut listed = self.blocks("shops");
        println!("{} shops are listed", listed.len());
        for (id, shop) in self.world.shops.iter() {
            let place = shop.place.unwrap();
            let original = shop.stock.iter().map(|&item| self.name(item)).collect();
            let told = (
                place,
                self.told("shops", id.0, "stock", original)
                    .map(|stock| stock.as_array().unwrap().clone()),
            );
            if let Some(index) = listed.iter().position(|theirs| *theirs == told) {
                listed.remove(index);
                continue;
            }
            let reason = match self.assets(place) {
                None => STREAM_SHOP,
                Some(5) => FIVE_ASSETS,
                _ if shop.visible + 3 > 16 => LONG_SHOP,
                _ => UNEXPLAINED,
            };
            *self.missed.entry(reason).or_default() += 1;
        }
        assert!(listed.is_empty(), "the spoiler lacks {listed:?}");
    }
}
