//! The six promises of `docs/architecture.md`.

use rgpatch::model::World;
use rgpatch::pipeline::RunBlock;
use rgpatch::plan::NoteKind;
use rgpatch::random::Key;
use rgpatch::rules::{GameId, Part};

use crate::support::{Folder, rgpatch, run, sample_patcher};

const HARD: &str = "seed = 'RIM-0042'; preset = 'hard'";

#[test]
fn no_rules_give_the_input_back() {
    for &game in GameId::ALL {
        let folder = Folder::with_sample(game);
        folder.write("pack/idle.toml", "id = 'idle'\nname = 'Idle'\nbase = 'no-revive'");
        for rules in [
            "",
            "--parts none --pack pack",
            "--preset NORMAL --mode story --tweak exp=1 --modifier global-xp=100%",
        ] {
            folder.ok(&format!("{rules} in out.bin"));
            assert!(folder.read("out.bin") == folder.read("in"), "{game} {rules}");
        }
        assert_eq!(folder.json("inspect --json out.bin")["kind"], "image");
    }
}

#[test]
fn draws_are_pinned() {
    let mut stream = Key::new(42, 0).named("chests").at(7u8).stream();
    let mut deck = [0, 1, 2, 3, 4, 5, 6, 7];
    let draws = [stream.below(1000), stream.below(u32::MAX), stream.between(800, 1250)];
    stream.shuffle(&mut deck);
    assert_eq!((draws, deck), ([745, 1_511_139_936, 933], [1, 7, 0, 3, 6, 4, 2, 5]));
}

#[test]
fn threads_spelling_and_output_options_change_no_byte() {
    for &game in GameId::ALL {
        let folder = Folder::with_sample(game);
        folder.ok("--seed 42 --preset hard in a.bin");
        rgpatch()
            .current_dir(folder.path(""))
            .env("RAYON_NUM_THREADS", "1")
            .args(["--seed", " 0x2A ", "--preset", "HARD", "--parts", "all", "--spoiler", "none"])
            .args(["--json", "--quiet", "--force", "in", "b.bin"])
            .assert()
            .success();
        folder.ok("--seed 43 --preset hard in c.bin");
        assert!(folder.read("a.bin") == folder.read("b.bin"), "{game}");
        assert!(folder.read("a.bin") != folder.read("c.bin"), "{game}");
    }
}

/// What one part decides, with the places in `skip` left out.
fn share_of(part: Part, world: &World, skip: &[String]) -> String {
    let kept = |place: Option<_>| {
        place.is_none_or(|id| !skip.iter().any(|name| **name == *world.places[id].name))
    };
    let enemies = world.enemies.values();
    match part {
        Part::Encounters => format!(
            "{:?}{:?}",
            world.areas,
            Vec::from_iter(world.formations.values().filter(|row| kept(row.place)))
        ),
        Part::Stats => format!("{:?}", Vec::from_iter(enemies.map(|enemy| enemy.stats))),
        Part::Drops => format!("{:?}", Vec::from_iter(enemies.map(|enemy| enemy.drop))),
        Part::Steals => format!("{:?}", Vec::from_iter(enemies.map(|enemy| enemy.steal))),
        Part::Shops => {
            format!("{:?}", Vec::from_iter(world.shops.values().filter(|shop| kept(shop.place))))
        }
        Part::Chests => format!(
            "{:?}",
            Vec::from_iter(world.chests.values().filter(|chest| kept(Some(chest.place))))
        ),
        Part::Gear => format!("{:?}", world.outfits),
    }
}

#[test]
fn a_part_is_the_same_alone_and_among_the_others() {
    for &game in GameId::ALL {
        let patcher = sample_patcher(game);
        let base = patcher.world();
        let all = run(patcher, "seed = 5").plan;
        for &part in patcher.features().parts {
            let alone = run(patcher, &format!("seed = 5; parts = ['{part}']")).plan;
            let refits =
                all.notes.iter().chain(&alone.notes).filter(|note| note.kind == NoteKind::Refitted);
            let skip: Vec<_> = refits.map(|note| note.subject.clone()).collect();
            assert!(
                share_of(part, &alone.world, &skip) == share_of(part, &all.world, &skip),
                "{game} {part}"
            );
            for &other in Part::ALL {
                let changed = share_of(other, &alone.world, &skip) != share_of(other, base, &skip);
                assert_eq!(changed, other == part, "{game}: {part} alone, {other}");
            }
        }
    }
}

#[test]
fn the_image_holds_the_plan_and_the_spoiler_rebuilds_the_image() {
    for &game in GameId::ALL {
        let patcher = sample_patcher(game);
        let run = run(patcher, HARD);
        let read_back = patcher.game().read_back(&patcher.image().patched(&run.changes)).unwrap();
        assert!(read_back == run.plan.world, "{game}");

        let folder = Folder::with_sample(game);
        folder.ok("--seed RIM-0042 --preset hard in deep/a.bin");
        assert_eq!(
            folder.text("deep/a.spoiler.json"),
            run.spoiler.to_json(),
            "no path or time is in it"
        );
        folder.ok("apply deep/a.spoiler.json in b.bin");
        assert!(folder.read("b.bin") == folder.read("deep/a.bin"), "{game}");
    }
}

#[test]
fn a_plan_that_fails_the_checker_is_never_written() {
    struct Vandal;

    impl rgpatch::passes::Pass for Vandal {
        fn run(
            &self,
            world: &mut World,
            _: &mut rgpatch::passes::Context<'_>,
        ) -> anyhow::Result<()> {
            let (id, _) = world.items.iter().find(|(_, item)| item.price > 0).unwrap();
            world.chests.iter_mut().for_each(|(_, chest)| chest.item = id);
            Ok(())
        }
    }

    for &game in GameId::ALL {
        let job = sample_patcher(game).job(rgpatch::Rules::default()).unwrap().with_pass(Vandal);
        let error = job.run().err().unwrap();
        assert!(error.is::<rgpatch::safety::Unsafe>(), "{game}: {error:#}");
    }
}

#[test]
fn only_unedited_files_of_our_own_are_replaced() {
    for &game in GameId::ALL {
        let folder = Folder::with_sample(game);
        let input = folder.read("in");
        folder.ok("--seed 1 in out.bin");
        folder.ok("--seed 2 in out.bin");
        assert!(folder.refused("--seed 3 --force in in").contains("input"));
        for name in ["out.spoiler.txt", "out.spoiler.json", "out.bin"] {
            let mut edited = folder.read(name);
            let middle = edited.len() / 2;
            edited[middle] ^= 1;
            folder.write(name, &edited);
            let message = folder.refused("--seed 3 in out.bin");
            assert!(message.contains(name) && message.contains("--force"), "{message}");
            assert!(folder.read(name) == edited);
            folder.ok("--seed 3 --force in out.bin");
        }
        assert!(folder.read("in") == input);
    }
}

#[test]
fn a_patched_image_knows_its_run_and_is_not_patched_again() {
    for &game in GameId::ALL {
        let folder = Folder::with_sample(game);
        let result = folder.json("--seed RIM-0042 --preset hard --json in out.bin");
        let run = &folder.json("inspect --json out.bin")["run"];
        assert_eq!(run["result"], result["result"]);
        assert_eq!(run["summary"], "Hard / Seed RIM-0042");
        let message = folder.refused("--seed 2 out.bin again.bin");
        assert!(message.contains("already patched") && message.contains("RIM-0042"), "{message}");
    }
}

#[test]
fn a_run_block_of_format_1_still_opens() {
    let body = br#"{"game":"ff1","rules":{"seed":"7","preset":"hard"},"knobs":{"exp":2.0}}"#;
    let slot = |key: u32, id: &[u8]| {
        [&key.to_le_bytes()[..], &1000u32.to_le_bytes(), &[1, id.len() as u8], id].concat()
    };
    let header = [&b"RGPATCH\x01\x01\x00"[..], &[9; 16], &[body.len() as u8, 0]].concat();
    let slots = [
        vec![2, 0],
        slot(0xE8B7_BE43, b"a"),
        slot(rgpatch::rules::ModifierSlot::key_of("no-revive"), b""),
    ]
    .concat();
    let block = RunBlock::from_bytes(&[&header[..], body, &slots, b"trailing"].concat()).unwrap();
    assert_eq!(block.summary_line(), "Hard / 2 modifiers / Seed 7");
    assert!(block.settings.modifiers.active("a") && block.settings.modifiers.active("no-revive"));
    assert_eq!(block.settings.scale(rgpatch::rules::Knob::Exp).0, 2000);
}
