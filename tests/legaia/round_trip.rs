//! What is planned is what the disc holds.

use rgpatch::Patcher;
use rgpatch::games::{SampleSpec, Verdict, back_end};
use rgpatch::image::Image;
use rgpatch::model::{Attacks, Enemy, EnemyId, Group, Stat, World};
use rgpatch::plan::Stamp;
use rgpatch::rules::{GameId, Part};

use crate::disc::{
    altered, assert_holds_plan, base, description, exe, monster_block, place, sample,
};
use crate::support::{Folder, run};

pub const RULES: [&str; 5] = [
    "seed = 1; preset = 'hard'",
    "seed = 2; preset = 'easy'; loot = 'any'",
    "preset = 'nightmare'",
    "seed = 3; enemizer = true; modifiers = { elite-chance = 0.3 }",
    "tweaks = { enemy-stats = 100, attack-count = 100, exp = 0, encounter-rate = 100, shop-prices = 100, healing = 100 }",
];

#[test]
fn every_kind_of_run_reads_back_and_touches_nothing_else() {
    for rules in RULES {
        assert_holds_plan(sample(), &run(sample(), rules));
    }
}

#[test]
fn so_do_runs_on_other_sample_discs() {
    let discs = std::env::var("RGPATCH_SWEEP").map_or(2, |count| count.parse().unwrap());
    for variant in 1..=discs {
        let mut bytes = Vec::new();
        let spec = SampleSpec { full_size: variant % 10 == 0, variant };
        (back_end(GameId::Legaia).unwrap().write_sample)(spec, &mut bytes).unwrap();
        let patcher = Patcher::new(Image::from_bytes(bytes).unwrap()).unwrap();
        assert_ne!(patcher.world().enemies, base().enemies);
        for extra in ["", "; enemizer = true"] {
            assert_holds_plan(
                &patcher,
                &run(&patcher, &format!("seed = {variant}; preset = 'hard'{extra}")),
            );
        }
    }
}

#[test]
fn descriptions_state_the_new_amounts_and_the_check_words() {
    let run = run(sample(), "tweaks = { healing = 1.5 }");
    let patched = sample().image().patched(&run.changes);
    assert_eq!(description(&patched, 0x78), "Gives back 1200HP.");
    assert_eq!(description(&patched, 0x7C), "Gives back 75MP.");
    assert_eq!(description(&patched, 0x79), "Gives back 9999HP.");
    let leaf = description(&patched, 0x77);
    let (amount, words) = leaf.split_once('|').unwrap();
    assert_eq!(
        (amount, words.to_uppercase()),
        ("Gives back 300HP.", run.spoiler.words.to_string())
    );
}

#[test]
fn the_check_words_keep_out_of_space_that_is_in_use() {
    let home = rgpatch::games::legaia::layout::Address(0x8007_B000);
    let patcher = Patcher::new(altered(|image, edits| {
        edits.write(exe(image).edit_address(home)?, [1], "a hack")
    }))
    .unwrap();
    let run = run(&patcher, "preset = 'easy'");
    assert_eq!(description(&patcher.image().patched(&run.changes), 0x77), "Gives back 300HP.");
    assert!(run.plan.notes.iter().any(|note| note.subject == "check words"));
}

#[test]
fn a_new_element_changes_the_badge_in_the_name() {
    let run = run(sample(), "seed = 3; enemizer = true");
    let patched = sample().image().patched(&run.changes);
    let mut badges = 0;
    for (id, _, new) in run
        .plan
        .world
        .enemies
        .changed_from(&base().enemies)
        .filter(|(_, old, new)| old.element != new.element)
    {
        let block = monster_block(&patched, id.0);
        if let [b'^', letter, ..] = block[block[0].into()..] {
            assert_eq!(letter, b"EDACBFGH"[usize::from(new.element.unwrap())]);
            badges += 1;
        }
    }
    assert!(badges > 10, "only {badges} badges changed");
}

/// Goes around the checker, as a back end must hold its own line.
fn write_error(change: impl FnOnce(&mut World)) -> String {
    let run = run(sample(), "preset = 'easy'");
    let (mut plan, game) = (run.plan, sample().game());
    change(&mut plan.world);
    let stamp = Stamp { result: run.spoiler.result(), run_block: Vec::new() };
    let packed =
        base().places.iter().try_for_each(|(place, _)| game.pack_place(&plan, place).map(drop));
    format!("{:#}", packed.and_then(|()| game.write(&plan, &[], &stamp)).unwrap_err())
}

#[test]
fn what_the_disc_cannot_hold_is_refused_and_never_wrapped() {
    fn first(world: &mut World) -> &mut Enemy {
        &mut world.enemies[EnemyId(1)]
    }
    let row = base().formations.iter().next().unwrap().0;
    let rate = base().rates.iter().find(|(_, rate)| rate.place == Some(place("garmel"))).unwrap().0;
    let fixed = base().chests.iter().find(|(_, chest)| chest.fixed.is_some()).unwrap().0;
    type Change<'a> = &'a dyn Fn(&mut World);
    let cases: [(&str, Change); 10] = [
        ("hp 65536 is over 65535", &|world| first(world).stats[Stat::Hp] = 65_536),
        ("that this game lacks", &|world| first(world).stats[Stat::Morale] = 1),
        ("no element 8", &|world| first(world).element = Some(8)),
        ("a new name must be", &|world| first(world).name = "A name far too long".into()),
        ("attack cost of 0", &|world| {
            first(world).attacks = Attacks::Budget { budget: 60, costs: vec![0] }
        }),
        ("from 1 to 4", &|world| {
            world.formations[row].groups = vec![Group { enemy: EnemyId(1), min: 5, max: 5 }]
        }),
        ("must stay 0", &|world| *world.rates[rate].values.last_mut().unwrap() = 9),
        ("must keep its item", &|world| world.chests[fixed].item = 0x99u8.into()),
        ("is over 65535", &|world| world.items[0x77u8.into()].price = 70_000),
        ("gain or lose its price", &|world| world.items[0x77u8.into()].price = 0),
    ];
    for (expected, change) in cases {
        let message = write_error(change);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_full_size_sample_passes_every_guard_and_takes_a_hard_seed_with_every_part() {
    let folder = Folder::new();
    folder.ok("sample legaia in.bin --full-size");
    let patcher = Patcher::open(folder.path("in.bin")).unwrap();

    // Only the retail build is held to the guards, so a run here would not show that one fails.
    let retail: toml::Table = include_str!("../../tables/legaia/retail.toml").parse().unwrap();
    let checks = patcher.game().self_checks();
    for guard in retail["guards"].as_array().unwrap() {
        let name = guard["check"]["name"].as_str().unwrap();
        let check = checks.iter().find(|check| check.name == name).unwrap();
        assert_eq!(check.outcome, Verdict::Passed, "{name}: {}", check.detail);
    }

    let run = run(&patcher, "seed = 'X'; preset = 'hard'");
    assert!(run.plan.settings.parts.iter().eq(Part::ALL));
    let (old, new) = (patcher.world(), &run.plan.world);
    assert!(old.shops != new.shops && old.chests != new.chests && old.formations != new.formations);
    assert_holds_plan(&patcher, &run);
}
