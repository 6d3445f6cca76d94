//! `--shuffle`, and the checker rules that only this game has.

use std::collections::BTreeSet;
use std::process::Command;

use rgpatch::Patcher;
use rgpatch::games::legaia::layout::{Address, Entry};
use rgpatch::games::legaia::lzs;
use rgpatch::image::Image;
use rgpatch::model::*;
use rgpatch::rules::{GameId, Settings};
use rgpatch::safety::Origin;

use crate::disc::{altered, archive, assert_holds_plan, base, exe, sample};
use crate::support::{Folder, path_from, rules, run};

const NAMES: [&str; 5] = ["arts", "gear-stats", "spell-costs", "elements", "casino"];

fn shuffled(seed: u32, names: &[&str]) -> String {
    format!("seed = {seed}; parts = []; shuffle = {names:?}")
}

fn tables_changed(new: &World) -> [bool; 5] {
    let old = base();
    [
        old.arts != new.arts,
        old.gear_stats != new.gear_stats,
        old.spell_costs != new.spell_costs,
        old.affinities != new.affinities,
        old.casino_prizes != new.casino_prizes,
    ]
}

fn sorted<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut values = Vec::from_iter(values);
    values.sort();
    values
}

/// A hero's whole unpacked battle file.
fn battle_file(image: &Image, hero: u16) -> Vec<u8> {
    let file = archive(image).read_all(Entry(863 + hero)).unwrap();
    lzs::decompress(&file[16..], u32::from_le_bytes(*file[12..].first_chunk().unwrap()) as usize)
        .unwrap()
}

#[test]
fn each_changes_its_own_table_alone_and_none_is_a_default() {
    assert_eq!(tables_changed(&run(sample(), "seed = 1").plan.world), [false; 5]);
    let all = run(sample(), &shuffled(1, &NAMES));
    assert_holds_plan(sample(), &all);
    for name in NAMES {
        let alone = run(sample(), &shuffled(1, &[name])).plan.world;
        assert_eq!(tables_changed(&alone), NAMES.map(|other| other == name));
        assert!(name != "casino" || alone.casino_prizes == all.plan.world.casino_prizes);
    }
}

#[test]
fn values_only_trade_places_and_what_must_stay_does() {
    let contents = |world: &World| {
        let gear =
            world.gear_stats.values().map(|it| (it.attack, it.upper_defence, it.lower_defence));
        let gifts = |hero| sorted(world.affinities.values().map(|it| it.cast_by[hero]));
        (
            sorted(world.arts.values().map(|art| (art.hero, art.inputs.clone()))),
            sorted(gear),
            sorted(world.spell_costs.values().map(|spell| spell.mp)),
            sorted(world.affinities.values().map(|it| sorted(it.against.clone()))),
            [0, 1, 2].map(gifts),
            sorted(world.casino_prizes.values().map(|prize| (prize.counter, prize.item))),
        )
    };
    let job = sample().job(rules(&shuffled(0, &NAMES))).unwrap();
    let (mut arts, mut prizes) = (BTreeSet::new(), BTreeSet::new());
    for seed in 1..=30 {
        let world = job.run_seed(seed.to_string().parse().unwrap()).unwrap().plan.world;
        assert!(contents(&world) == contents(base()), "seed {seed}");
        arts.extend(world.arts.changed_from(&base().arts).map(|it| it.0));
        prizes.extend(world.casino_prizes.changed_from(&base().casino_prizes).map(|it| it.0));
    }
    let stayed = base().arts.iter().filter(|(id, _)| !arts.contains(id));
    // Each hero's Hyper Art, the tutorial's art, and Gala's two that start alike.
    let expected = ["RRUD", "UDU", "LLDR", "UURL", "LDLU", "LDL"];
    assert_eq!(stayed.map(|(_, art)| &*art.inputs).collect::<Vec<_>>(), expected);
    let stayed = base().casino_prizes.iter().filter(|(id, _)| !prizes.contains(id));
    assert_eq!(stayed.map(|(_, prize)| prize.item.0).collect::<Vec<_>>(), [0xF0, 0xB2, 0xA5]);
}

#[test]
fn a_battle_takes_the_inputs_that_the_menu_shows() {
    let run = run(sample(), &shuffled(2, &["arts"]));
    let patched = sample().image().patched(&run.changes);
    let spelled = |inputs: &str| {
        inputs
            .bytes()
            .map(|it| b" LRDU".iter().position(|&x| x == it).unwrap() as u8)
            .chain([0])
            .collect::<Vec<_>>()
    };
    for hero in 0..3 {
        let old = battle_file(sample().image(), hero);
        let mut expected = old.clone();
        let moves = u32::from_le_bytes(*old[0x58..].first_chunk().unwrap()) as usize + 4;
        for (id, art) in base().arts.iter().filter(|(_, art)| art.hero.0 == hero) {
            let (was, is) = (spelled(&art.inputs), spelled(&run.plan.world.arts[id].inputs));
            for at in (moves..).step_by(0xD0).take(old[moves - 4].into()) {
                if old[at..].starts_with(&was) {
                    expected[at..][..is.len()].copy_from_slice(&is);
                }
            }
        }
        assert!(expected != old && battle_file(&patched, hero) == expected, "hero {hero}");
    }
}

#[test]
fn the_spoiler_rebuilds_them_and_verify_reads_them_back() {
    let folder = Folder::with_sample(GameId::Legaia);
    let summary = folder.ok(&format!("--seed 1 --shuffle {} in out.bin", NAMES.join(",")));
    assert!(summary.contains("Super Art"), "{summary}");
    assert!(folder.ok("verify in out.bin out.spoiler.json").contains("these very bytes"));
}

#[test]
fn a_disc_whose_table_is_not_sound_is_refused_that_shuffle_alone() {
    let hack = altered(|image, edits| {
        edits.write(exe(image).edit_address(Address(0x8007_5AD7))?, [0], "a hack")
    });
    let patcher = Patcher::new(hack).unwrap();
    let refusal = patcher.job(rules(&shuffled(1, &NAMES))).err().unwrap().to_string();
    assert!(refusal.contains("`spell-costs`") && refusal.contains("leave it out"), "{refusal}");
    run(&patcher, &shuffled(1, &["arts", "casino"]));
}

#[test]
fn each_of_the_games_own_checker_rules_can_be_broken() {
    fn art(inputs: &str) -> ArtId {
        base().arts.iter().find(|(_, art)| *art.inputs == *inputs).unwrap().0
    }
    fn stock(world: &mut World, old: u8, new: u8) {
        let shelves =
            world.shops.iter_mut().flat_map(|(_, shop)| shop.stock[..shop.visible].iter_mut());
        shelves.filter(|item| **item == old.into()).for_each(|item| *item = new.into());
    }
    let heavy = |id: u8| Group { enemy: id.into(), min: 1, max: 1 };
    let staple = base().shops.values().flat_map(|shop| &shop.stock[..shop.visible]);
    let staple = staple.copied().find(|&item| base().safety.item(item) == Some(ItemRole::Staple));
    let claw =
        base().items.iter().find(|(_, it)| it.gear.is_some_and(|gear| gear.strangers & 1 == 1));
    type Change<'a> = &'a dyn Fn(&mut World);
    let cases: [(&str, Change); 12] = [
        ("fixed-art", &|world| world.arts[art("UDU")].inputs = "DDR".into()),
        ("art-inputs", &|world| world.arts[art("DDR")].inputs = "LULU".into()),
        ("art-prefix", &|world| world.arts[art("DDR")].inputs = "RUL".into()),
        ("gear-stats", &|world| world.gear_stats[ItemId(0x22)].attack = 72),
        ("spell-cost", &|world| world.spell_costs[SpellCostId(0x81)].mp = 23),
        ("immunity", &|world| world.affinities[AffinityId(2)].against[1] = 0),
        ("kept-prize", &|world| world.casino_prizes[CasinoPrizeId(15)].item = ItemId(0x77)),
        ("staple-stock", &|world| stock(world, staple.unwrap().0 as u8, 0x99)),
        ("endless-treasure", &|world| stock(world, 0x22, 0x86)),
        ("endless-treasure", &|world| {
            world.enemies[EnemyId(10)].drop.as_mut().unwrap().item = ItemId(0x86)
        }),
        ("own-weapon", &|world| world.outfits[OutfitId(0)].item = Some(claw.unwrap().0)),
        ("heap-ceiling", &|world| {
            world.formations[FormationId(0)].groups = vec![heavy(1), heavy(5)]
        }),
    ];
    for (rule, change) in cases {
        let mut world = base().clone();
        change(&mut world);
        let settings = Settings::retail(GameId::Legaia);
        let breaches = sample().game().check(&world, &settings, Origin::NEW).expect_err(rule).0;
        assert!(breaches.iter().any(|breach| breach.rule == rule), "{rule}: {breaches:?}");
    }
}

#[test]
#[ignore = "needs RGPATCH_LEGAIA_PATCHER"]
fn legaia_patcher_lists_what_was_planned() {
    let folder = Folder::with_sample(GameId::Legaia);
    folder.ok(&format!("--seed 1 --shuffle {} in out.bin", NAMES.join(",")));
    let world = run(sample(), &shuffled(1, &NAMES)).plan.world;
    let listing = |command: &str| -> Vec<String> {
        let mut tool = Command::new(path_from("RGPATCH_LEGAIA_PATCHER"));
        let output = tool.args([command, "--input"]).arg(folder.path("out.bin")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8(output.stdout).unwrap();
        text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    };
    // Each row's words must be on one line, and the lines in the rows' order.
    let assert_lists = |command: &str, rows: Vec<Vec<String>>| {
        let listing = listing(command);
        let mut lines = listing.iter();
        for row in &rows {
            let is_listed = lines.any(|line| row.iter().all(|words| line.contains(words)));
            assert!(is_listed, "{row:?} in {listing:#?}");
        }
        println!("{command}: {} rows agree", rows.len());
    };

    let art = |art: &Art| {
        let name = art.name.split_once("'s ").unwrap().1;
        vec![name.into(), art.inputs.chars().map(String::from).collect::<Vec<_>>().join(" ")]
    };
    assert_lists("arts", world.arts.values().map(art).collect());
    let spell =
        |(id, it): (SpellCostId, &SpellCost)| vec![format!("{id} {} {} MP", it.name, it.mp)];
    assert_lists("spell-costs", world.spell_costs.iter().map(spell).collect());
    let prize =
        |it: &CasinoPrize| vec![format!("{} {} coins", world.items[it.item].name, it.coins)];
    assert_lists("casino", world.casino_prizes.values().map(prize).collect());
    let percents =
        |it: &Affinity| vec![it.against.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")];
    assert_lists("affinity", world.affinities.values().map(percents).collect());
    let gear = |it: &GearStats| {
        let stats = format!("ATK {} UDF {} LDF {}", it.attack, it.upper_defence, it.lower_defence);
        vec![it.name.to_string(), stats]
    };
    assert_lists("equip-bonuses", world.gear_stats.values().map(gear).collect());
}
