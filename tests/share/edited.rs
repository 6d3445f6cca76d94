//! An edited spoiler is a hand-made seed.

use rgpatch::image::Image;
use rgpatch::model::{EnemyId, ItemKind, Stat, World};
use rgpatch::rules::GameId;
use serde_json::{Value, json};

use crate::assert_has;
use crate::support::{Folder, sample_patcher};

fn base() -> &'static World {
    sample_patcher(GameId::Ff1).world()
}

/// An ordinary enemy whose name no other has.
fn ordinary(world: &World) -> (EnemyId, &str) {
    let is_unique = |name: &str| {
        world.enemies.values().filter(|it| it.name.eq_ignore_ascii_case(name)).count() == 1
    };
    let mut enemies = world.enemies.iter().map(|(id, enemy)| (id, &*enemy.name));
    enemies.find(|&(id, name)| world.safety.enemy(id).is_none() && is_unique(name)).unwrap()
}

#[test]
fn an_entry_written_by_hand_reaches_the_game_and_marks_it() {
    for &game in GameId::ALL {
        let (folder, patcher) = (Folder::with_sample(game), sample_patcher(game));
        let (id, name) = ordinary(patcher.world());
        let original = folder.json("--seed 1 --parts shops --json in a.bin");
        folder.edit("a.spoiler.json", "a.spoiler.json", |json| {
            json["sections"]["enemies"] = json!([{"name": name, "changes": {"hp": {"after": 77}}}]);
        });
        let mine = folder.read("a.spoiler.json");
        let report = folder.json("apply a.spoiler.json in a.bin --json");
        assert_eq!(report["edited"], true);
        assert_ne!(report["result"], original["result"]);
        assert_eq!(folder.read("a.spoiler.json"), mine);
        assert_has(&folder.text("a.spoiler.txt"), &["by hand", "-> 77"]);

        let world = patcher.game().read_back(&Image::open(&folder.path("a.bin")).unwrap()).unwrap();
        assert_eq!(world.enemies[id].stats[Stat::Hp], 77);
        assert_has(&folder.ok("verify in a.bin a.spoiler.json"), &["edited spoiler"]);

        // The mark outlives a second rebuild, and no seed is said to give this game.
        folder.ok("apply a.spoiler.json in b.bin");
        folder.ok("apply b.spoiler.json in c.bin");
        folder.assert_same("a.bin", "c.bin");
        assert_has(&folder.refused("--rules b.spoiler.json in d.bin"), &["edited"]);
    }
}

#[test]
fn a_lost_key_item_is_refused_with_the_path_of_its_entry() {
    let (folder, base) = (Folder::with_sample(GameId::Ff1), base());
    let (id, chest) =
        base.chests.iter().find(|(_, it)| base.items[it.item].kind == ItemKind::Key).unwrap();
    let (goods, _) = base.items.iter().find(|(_, item)| item.kind == ItemKind::Weapon).unwrap();
    folder.ok("--seed 1 in a.nes");
    let mut index = 0;
    folder.edit("a.spoiler.json", "mine.json", |json| {
        let chests = json["sections"]["chests"].as_array_mut().unwrap();
        index = chests.len();
        chests.push(json!({"id": id, "name": chest.name, "changes": {"item": {"after": goods}}}));
    });
    let before = folder.names();
    let message = folder.exits(1, "apply mine.json in b.nes");
    assert_has(&message, &[&format!("sections.chests[{index}] ({})", chest.name)]);
    assert_eq!(folder.names(), before);
}

#[test]
fn each_slip_is_refused_with_its_path_and_cure() {
    let (folder, base) = (Folder::with_sample(GameId::Ff1), base());
    let (id, _) = ordinary(base);
    let (chest, _) = base.chests.iter().next().unwrap();
    let (shop, _) = base.shops.iter().next().unwrap();
    let item = &base.items.values().find(|item| item.kind == ItemKind::Weapon).unwrap().name;
    folder.ok("--seed 1 in a.nes");
    let enemy = |changes: Value| json!({"enemies": [{"id": id, "changes": changes}]});
    let cases = [
        (enemy(json!({"moral": {"after": 1}})), vec!["sections.enemies[0]", "did you mean"]),
        (enemy(json!({"hp": {"after": -1}})), vec!["sections.enemies[0].changes.hp.after", "line"]),
        (enemy(json!({"hp": {"after": 1.5}})), vec!["changes.hp.after", "whole number"]),
        (enemy(json!({"hp": {"after": "9"}})), vec!["changes.hp.after", "without quotes"]),
        (enemy(json!({"hp": {"before": 9}})), vec!["changes.hp", "missing field `after`"]),
        (
            enemy(json!({"hp": {"before": 60000, "after": 1}})),
            vec!["changes.hp.before", "this image has"],
        ),
        (enemy(json!({"hp": {"after": 1}, "HP": {"after": 2}})), vec!["one field"]),
        (enemy(json!({"hits": {"after": 256}})), vec!["changes.hits.after", "the most is 255"]),
        (enemy(json!({"touch": {"after": ["#9"]}})), vec!["changes.touch.after"]),
        (
            json!({"enemies": [{"id": 999, "changes": {}}]}),
            vec!["sections.enemies[0]", "no id 999"],
        ),
        (json!({"enemies": [{"id": id, "name": "Other", "changes": {}}]}), vec!["leave \"name\""]),
        (
            json!({"enemies": [{"id": id, "changes": {}}, {"id": id, "changes": {}}]}),
            vec!["enemies[1]", "twice"],
        ),
        (json!({"chest": []}), vec!["sections.chest", "did you mean `chests`"]),
        (
            json!({"chests": [{"id": chest, "changes": {"item": {"after": format!("{item}x")}}}]}),
            vec!["sections.chests[0]", "changes.item.after", "did you mean"],
        ),
        (
            json!({"shops": [{"id": shop, "changes": {"stock": {"after": []}}}]}),
            vec!["room for exactly"],
        ),
        (
            json!({"formations": [{"id": 1, "changes": {"enemies": {"after": ["3-1 #1"]}}}]}),
            vec!["2-4 WOLF"],
        ),
    ];
    for (sections, expected) in cases {
        folder.edit("a.spoiler.json", "mine.json", |json| json["sections"] = sections);
        assert_has(&folder.refused("apply mine.json in b.nes"), &expected);
    }
    folder.edit("a.spoiler.json", "mine.json", |json| {
        json["sections"] = enemy(json!({"hp": {"after": 40000}}))
    });
    assert_has(&folder.exits(1, "apply mine.json in b.nes"), &["sections.enemies[0]"]);
}

#[test]
fn an_edit_that_would_do_nothing_is_refused() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--seed 1 --preset hard in a.nes");
    folder.edit("a.spoiler.json", "rules.json", |json| json["rules"]["preset"] = "easy".into());
    folder.edit("a.spoiler.json", "knob.json", |json| json["settings"]["knobs"]["exp"] = 2.into());
    for name in ["rules", "knob"] {
        assert_has(&folder.refused(&format!("apply {name}.json in b.nes")), &["--rules SPOILER"]);
    }
}

/// Swaps values between fields, so that most of them are of the wrong kind or size.
#[test]
fn no_edit_panics_or_is_half_applied() {
    for &game in GameId::ALL {
        let patcher = sample_patcher(game);
        let spoiler =
            crate::support::run(patcher, "seed = 1; enemizer = true; preset = 'hard'").spoiler;
        let mut draws = rgpatch::random::Key::new(1, 0).stream();
        let mut built = 0;
        for _ in 0..60 {
            let mut edited = spoiler.clone();
            let mut pick = |count: usize| draws.below(count as u32) as usize;
            let sections = &mut edited.sections.0;
            let index = pick(sections.len());
            let section = &mut sections[index].1;
            let donor = &section[pick(section.len())].changes.0;
            let value = donor[pick(donor.len())].1.after.clone();
            let index = pick(section.len());
            let changes = &mut section[index].changes.0;
            let index = pick(changes.len());
            changes[index].1.after = value;
            if let Ok(run) = patcher.rebuild(&edited) {
                let checks =
                    patcher.verify(&patcher.image().patched(&run.changes), Some(&edited)).unwrap();
                assert!(checks.iter().all(|check| check.passed), "{checks:#?}");
                built += 1;
            }
            if built == 8 {
                break;
            }
        }
        assert!(built == 8, "{game}: only {built} edits were accepted");
    }
}

#[test]
fn a_change_that_the_image_cannot_hold_is_refused() {
    let folder = Folder::with_sample(GameId::Ff1);
    let (item, _) = base().items.iter().find(|(_, item)| item.kind == ItemKind::Weapon).unwrap();
    folder.ok("--seed 1 --parts gear in a.nes");
    folder.edit("a.spoiler.json", "mine.json", |json| {
        json["sections"] =
            json!({"items": [{"id": item, "changes": {"name": {"after": "Spoon"}}}]});
    });
    assert_has(&folder.refused("apply mine.json in b.nes"), &["sections.items[0]", "cannot hold"]);
}

#[test]
fn rules_from_an_edited_spoiler_are_refused_rather_than_drop_the_edits() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--seed 1 --mode contracts --enemizer in a.nes");
    let code = folder.parsed("a.spoiler.json")["code"].as_str().unwrap().to_owned();
    let edits: [fn(&mut Value); 5] = [
        |json| json["sections"]["enemies"] = json!([]),
        |json| json["sections"]["enemeis"] = json!([]),
        |json| json["settings"]["knobs"]["exp"] = 2.into(),
        |json| json["program"]["vars"] = json!(["mine"]),
        |json| json["campaign"]["contracts"][0]["purse"] = 1.into(),
    ];
    for edit in edits {
        folder.edit("a.spoiler.json", "mine.json", edit);
        for command in [
            "--rules mine.json in b.nes",
            "batch --rules mine.json --seeds 2..3 --format bps --out many in",
        ] {
            assert_has(&folder.refused(command), &["edited by hand", "rgpatch apply", &code]);
        }
    }

    // A file that was only saved again has lost its seal and nothing else.
    folder.edit("a.spoiler.json", "sorted.json", Value::sort_all_objects);
    folder.ok("--rules sorted.json in b.nes");
    folder.assert_same("a.nes", "b.nes");
    folder.edit("a.spoiler.json", "seed.json", |json| json["rules"]["seed"] = "2".into());
    assert_eq!(folder.json("--rules seed.json --json in c.nes")["seed"], "2");
}
