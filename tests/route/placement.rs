//! What placement does with the sample. Every run here has also passed the solver.

use std::collections::{BTreeMap, BTreeSet};

use rgpatch::model::*;
use rgpatch::rules::GameId;
use rgpatch::safety::{Proof, solve};
use rgpatch::{Patcher, Run};

use crate::support::{rules, sample_patcher};

pub const SHAPES: [&str; 7] = [
    "shuffle = ['key-items']",
    "shuffle = ['entrances']",
    "shuffle = ['key-items', 'entrances']",
    "shuffle = ['key-items', 'entrances']; modifiers = { every-chest = true, shard-hunt = 32 }",
    "shuffle = ['key-items']; modifiers = { open-world = true, short-finale = true, shard-hunt = 1 }",
    "shuffle = ['entrances']; modifiers = { open-world = true }",
    "modifiers = { open-world = true, short-finale = true, shard-hunt = 8 }",
];

pub fn runs(patcher: &Patcher, asked: &str, seeds: u32) -> Vec<Run> {
    let job = patcher.job(rules(&format!("seed = 0; parts = []; {asked}"))).unwrap();
    let run = |seed: u32| job.run_seed(seed.to_string().parse().unwrap());
    (0..seeds)
        .map(|seed| run(seed).unwrap_or_else(|error| panic!("{asked}, {seed}: {error:#}")))
        .collect()
}

/// Each shape gives routes that induction proves, that read back, and that differ from seed to seed.
pub fn every_shape_holds(patcher: &Patcher, seeds: u32) {
    for asked in SHAPES {
        let runs = runs(patcher, asked, seeds);
        for Run { plan, changes, .. } in &runs {
            let logic = patcher.game().logic(&plan.settings).unwrap().unwrap();
            assert_eq!(solve(&logic, &plan.world), Ok(Proof::Induction), "{asked}");
            let found = patcher.game().read_back(&patcher.image().patched(changes)).unwrap();
            assert!(found == plan.world, "{asked}");
        }
        let routes = BTreeSet::from_iter(runs.iter().map(|it| format!("{:?}", it.spoiler.route)));
        assert_eq!(routes.len(), runs.len(), "{asked}");
    }
}

fn sample() -> &'static Patcher {
    sample_patcher(GameId::Ff1)
}

fn gifts(world: &World) -> Vec<ItemId> {
    let givers = world.givers.values().filter_map(|giver| giver.item);
    let chests = world.chests.values().map(|chest| chest.item);
    let mut all: Vec<_> = givers.chain(chests).chain(world.gift(Site::Shop(ShopId(70)))).collect();
    all.sort();
    all
}

/// The chests that hold a key item in any of `runs`.
fn key_chests(runs: &[Run]) -> BTreeSet<ChestId> {
    let worlds = runs.iter().map(|run| &run.plan.world);
    let held = worlds.flat_map(|world| {
        world.chests.iter().filter(|(_, chest)| world.items[chest.item].kind == ItemKind::Key)
    });
    held.map(|(id, _)| id).collect()
}

#[test]
fn every_shape_gives_a_new_sound_route_each_seed() {
    every_shape_holds(sample(), 3);
}

#[test]
fn a_shuffle_moves_only_what_it_names_and_loses_no_loot() {
    let base = sample().world();
    for Run { plan, .. } in runs(sample(), SHAPES[0], 3) {
        assert_eq!((&plan.world.entrances, gifts(&plan.world)), (&base.entrances, gifts(base)));
    }
    for Run { plan, .. } in runs(sample(), SHAPES[1], 3) {
        assert_eq!((&plan.world.givers, &plan.world.chests), (&base.givers, &base.chests));
    }
    let world = &runs(sample(), "", 1)[0].plan.world;
    assert_eq!((&world.givers, &world.entrances), (&base.givers, &base.entrances));
}

#[test]
fn key_items_keep_to_their_own_chests_and_one_more_of_each_dungeon_unless_every_chest_is_open() {
    let base = sample().world();
    let is_own = |id: &ChestId| base.items[base.chests[*id].item].kind == ItemKind::Key;
    let most_in_a_dungeon = |chests: BTreeSet<ChestId>| {
        let mut counts = BTreeMap::<_, usize>::new();
        for id in chests.iter().filter(|id| !is_own(id)) {
            let place = &base.places[base.chests[*id].place].name;
            assert!(!place.starts_with("Past Temple"), "{place}");
            let is_floor = |word: &&str| word.contains(|it: char| it.is_ascii_digit());
            let dungeon: String = place.split(' ').filter(|word| !is_floor(word)).collect();
            *counts.entry(dungeon).or_default() += 1;
        }
        counts.into_values().max()
    };
    assert_eq!(most_in_a_dungeon(key_chests(&runs(sample(), SHAPES[0], 8))), Some(1));
    let open = format!("{}; modifiers = {{ every-chest = true }}", SHAPES[0]);
    assert!(most_in_a_dungeon(key_chests(&runs(sample(), &open, 8))) > Some(3));
}

#[test]
fn a_hunt_hides_spare_shards_and_its_route_takes_just_enough() {
    for Run { plan, spoiler, .. } in runs(sample(), SHAPES[6], 2) {
        assert_eq!(gifts(&plan.world).iter().filter(|item| item.0 == 0x15).count(), 32);
        let needed = spoiler.route.iter().filter(|step| step.needed);
        assert_eq!(needed.filter(|step| step.gives.as_deref() == Some("SHARD")).count(), 8);
        assert_eq!(plan.world.givers[GiverId(1)].item, None, "the bridge is up already");
    }
}

#[test]
fn rules_that_could_do_nothing_are_refused_or_skipped() {
    let refusal =
        |game, asked| format!("{:#}", sample_patcher(game).job(rules(asked)).err().unwrap());
    assert!(
        refusal(GameId::Ff1, "modifiers = { every-chest = true }").contains("--shuffle key-items")
    );
    assert!(refusal(GameId::Legaia, SHAPES[0]).contains("--shuffle key-items cannot be used"));
    let run = &runs(sample(), &format!("mode = 'boss-rush'; {}", SHAPES[2]), 1)[0];
    assert!(run.spoiler.route.is_empty() && run.spoiler.sections.get("givers").is_none());
    assert!(run.spoiler.notes.iter().any(|note| note.subject == "key-items"));
}
