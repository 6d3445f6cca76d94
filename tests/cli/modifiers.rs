//! Modifiers and packs.

use rgpatch::model::{EnemyRole, Scale, Stat};
use rgpatch::rules::GameId::{self, Ff1};
use rgpatch::rules::{Features, Knob, Modifier, ModifierSlot, Pack, Rules, Setting};

use crate::support::{Folder, run, sample_patcher};

fn with_example_pack() -> Folder {
    let folder = Folder::with_sample(Ff1);
    let (pack, _) =
        Pack::read(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pack").as_ref()).unwrap();
    for (path, text) in pack.files {
        folder.write(&format!("pack/{path}"), text);
    }
    folder
}

#[test]
fn every_built_in_modifier_changes_the_game() {
    let mut used = std::collections::BTreeSet::new();
    for &game in GameId::ALL {
        let patcher = sample_patcher(game);
        let features = patcher.features();
        for modifier in
            Modifier::all(&[]).unwrap().iter().filter(|modifier| modifier.suits(&features))
        {
            let id = &modifier.id;
            let others = match id.as_str() {
                "rare-perk-chance" => "enemizer = true",
                "elite-difficulty" => "modifiers.elite-chance = 0.3",
                "every-chest" => "shuffle = ['key-items']",
                "one-chapter" => "mode = 'boss-rush'",
                _ => "",
            };
            let value = modifier
                .scalar
                .map_or("true".to_owned(), |scalar| scalar.max.min(Scale(3000)).to_string());
            let [off, on] = [String::new(), format!("modifiers.{id} = {value}")]
                .map(|rule| run(patcher, &format!("seed = 1; parts = []; {others}; {rule}")).plan);
            assert!(
                on.world != off.world || on.settings.hooks != off.settings.hooks,
                "{game} {id}"
            );
            used.insert(id.clone());
        }
    }
    assert_eq!(used.len(), 25);
}

#[test]
fn scalars_multiply_with_the_preset_and_each_other() {
    let patcher = sample_patcher(Ff1);
    let plan = run(patcher, "preset = 'easy'; modifiers = { more-experience = true, global-xp = 0.5, boss-difficulty = 2, difficulty-xp = 2 }").plan;
    assert_eq!(plan.settings.scale(Knob::Exp), Scale(1500));
    let base = patcher.world();
    for (role, hp, exp) in [(Some(EnemyRole::Boss), 1500, 3000), (None, 750, 1500)] {
        let (id, old) = base
            .enemies
            .iter()
            .find(|&(id, enemy)| base.safety.enemy(id) == role && enemy.stats[Stat::Exp] < 2000)
            .unwrap();
        let new = &plan.world.enemies[id].stats;
        assert_eq!(
            [new[Stat::Hp], new[Stat::Exp]],
            [Scale(hp).apply(old.stats[Stat::Hp]), Scale(exp).apply(old.stats[Stat::Exp])]
        );
    }
}

#[test]
fn the_library_and_inspect_show_every_slot() {
    let state = run(sample_patcher(Ff1), "modifiers = { no-minimap = true, shop-costs = 2 }")
        .plan
        .settings
        .modifiers;
    assert!(state.active("No-Minimap") && state.active("shop-costs") && !state.active("global-xp"));
    assert_eq!(
        [state.value("shop-costs"), state.value("global-xp"), state.value("other")],
        [Some(Scale(2000)), Some(Scale::ONE), None]
    );

    let folder = Folder::with_sample(Ff1);
    folder.ok("--modifier no-minimap --modifier shop-costs=2 in out.nes");
    let listed = &folder.json("inspect --json out.nes")["modifiers"];
    assert_eq!(listed.as_object().unwrap().len(), state.names().count());
    assert_eq!(
        listed["shop-costs"],
        serde_json::json!({"key": ModifierSlot::key_of("shop-costs"), "active": true, "value": 2.0})
    );
    assert_eq!(listed["no-revive"]["active"], false);
    assert_eq!(ModifierSlot::key_of("123456789"), 0xCBF4_3926);
}

#[test]
fn the_example_pack_works_and_its_spoiler_needs_no_pack() {
    let folder = with_example_pack();
    let flags = "--pack pack --preset gauntlet --modifier long-night --modifier windfall --modifier head-start";
    folder.ok(&format!("{flags} in story.nes"));
    let spoiler: serde_json::Value =
        serde_json::from_slice(&folder.read("story.spoiler.json")).unwrap();
    assert_eq!(spoiler["settings"]["hooks"]["night-only"], 1.0);
    assert_eq!(spoiler["settings"]["knobs"]["gold"], 2.0);
    assert_eq!(folder.json("inspect --json story.nes")["modifiers"]["long-night"]["active"], true);
    folder.ok("--pack pack --mode boss-rush in rush.nes");
    assert!(folder.text("rush.spoiler.txt").contains("Phantom"));
    assert!(folder.ok("list modifiers --pack pack").contains("long-night"));

    std::fs::remove_dir_all(folder.path("pack")).unwrap();
    for name in ["story", "rush"] {
        folder.ok(&format!("apply {name}.spoiler.json in again.nes"));
        assert!(folder.read("again.nes") == folder.read(&format!("{name}.nes")), "{name}");
    }
}

#[test]
fn a_clone_can_swap_its_effect() {
    let folder = Folder::with_sample(Ff1);
    folder.write("pack/Mine.TOML", "\u{FEFF}id = 'Mine'\r\nname = 'Mine'\r\nbase = 'no-revive'\r\neffect = 'more-experience'\r\n");
    folder.ok("--pack pack --modifier mine in out.nes");
    let spoiler: serde_json::Value =
        serde_json::from_slice(&folder.read("out.spoiler.json")).unwrap();
    assert_eq!(spoiler["settings"]["knobs"], serde_json::json!({"exp": 2.0}));
    assert!(spoiler["settings"]["hooks"]["no-revive"].is_null());
}

#[test]
fn a_conflict_names_both_even_through_a_clone() {
    let folder = with_example_pack();
    for pair in [
        ["all-same-heroes", "random-heroes"],
        ["day-only", "long-night"],
        ["night-only", "short-days"],
    ] {
        let message = folder.refused(&format!(
            "--pack pack --modifier {} --modifier {} in out.nes",
            pair[1], pair[0]
        ));
        assert!(message.contains(&pair.join(" and ")), "{message}");
    }
}

#[test]
fn a_faulty_definition_is_refused_by_file() {
    let effect = "effects.knobs.exp = 2";
    let cases = [
        (format!("id = 'no-revive'\n{effect}"), "is also the id of"),
        // These two words have the same CRC-32.
        (format!("id = 'buckeroo'\n{effect}"), "same CRC-32 key as `buckeroo`"),
        ("id = 'a'\nbase = 'a'".to_owned(), "clones itself"),
        (
            "id = 'a'\nbase = 'no-reviv'".to_owned(),
            "line 3: there is no modifier \"no-reviv\"; did you mean `no-revive`",
        ),
        ("id = 'a'\nefects.hooks = []".to_owned(), "did you mean `effects`"),
        ("id = 'a'".to_owned(), "does nothing"),
        (format!("id = '../a'\n{effect}"), "letters, digits and hyphens"),
    ];
    let folder = Folder::with_sample(Ff1);
    folder.write("pack/z.toml", format!("name = 'Z'\nid = 'plumless'\n{effect}"));
    for (text, cause) in cases {
        folder.write("pack/a.toml", format!("name = 'A'\n{text}"));
        let message = folder.refused("--pack pack in out.nes");
        assert!(message.contains("pack/a.toml") && message.contains(cause), "{message}");
    }
}

#[cfg(unix)]
#[test]
fn a_pack_reads_nothing_outside_its_folder() {
    let folder = with_example_pack();
    folder.write("private.toml", "hidden = 1");
    std::os::unix::fs::symlink(folder.path("private.toml"), folder.path("pack/link.toml")).unwrap();
    assert!(folder.refused("--pack pack in out.nes").contains("link.toml links outside the pack"));
}

#[test]
fn a_packs_own_effects_meet_the_same_limits_as_the_built_in_ones() {
    let folder = Folder::with_sample(Ff1);
    let scalar = "scalar = { default = 1, min = 0, max = 999 }";
    for (effects, flags, cause) in [
        ("effects.hooks = ['night-only']", "a --modifier day-only", "a and day-only conflict"),
        (&format!("effects.hooks = ['boss-awakens']\n{scalar}"), "a=300", "up to 255"),
        (&format!("effects.knobs.enemy-stats = 1\n{scalar}"), "a=0", "out of range"),
    ] {
        folder.write("pack/a.toml", format!("id = 'a'\nname = 'A'\n{effects}"));
        let message = folder.refused(&format!("--pack pack --modifier {flags} in out.nes"));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_pack_given_by_flag_replaces_a_spoilers_copy() {
    let folder = with_example_pack();
    folder.ok("--pack pack --modifier windfall in a.nes");
    let path = "pack/modifiers/windfall.toml";
    folder.write(path, folder.text(path).replace("gold = 2", "gold = 3"));
    folder.ok("--rules a.spoiler.json --pack pack in b.nes");
    assert!(folder.text("b.spoiler.json").contains("gold = 3"));
}

#[test]
fn a_packs_control_characters_reach_neither_the_terminal_nor_a_spoiler() {
    let folder = Folder::with_sample(Ff1);
    let name = r#"name = "a\u001b]0;b\u0007\u009b2J\r""#;
    let description = name.replace("name", "description");
    folder.write("pack/a.toml", format!("id = 'a'\n{name}\n{description}\nbase = 'no-revive'"));
    folder.write("pack/presets/p.toml", format!("id = 'p'\n{description}"));
    folder.write("pack/bosses/b.toml", format!("{name}\ngame = 'legaia'\nbattle = 1\nlevel = 9"));
    folder.write("typo/a.toml", r#""\u001b[2J" = 1"#);
    let mut shown = Vec::new();
    for (line, code) in [
        ("list modifiers --pack pack", 0),
        ("list presets --pack pack", 0),
        ("--pack pack --mode boss-rush --spoiler all in out.nes", 0),
        ("--pack typo in out.nes", 2),
    ] {
        // Colours are forced, as on a terminal, so that nothing strips what the pack sends.
        let mut command = crate::support::rgpatch();
        command.current_dir(folder.path("")).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
        let output = command.args(line.split(' ')).assert().code(code).get_output().clone();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        shown.push(
            ["1", "31", "0"].iter().fold(text, |text, it| text.replace(&format!("\x1B[{it}m"), "")),
        );
    }
    shown.extend(["txt", "html"].map(|kind| folder.text(&format!("out.spoiler.{kind}"))));
    for text in shown {
        assert!(text.contains('\u{FFFD}'), "{text}");
        assert!(!text.contains(['\x1B', '\x07', '\u{9B}', '\r']), "{text:?}");
    }
}

#[test]
fn clones_share_what_they_clone_and_cannot_multiply_it() {
    let padding = "x".repeat(1 << 20);
    let rows = "on.new-game = [{ do = 'pay', gold = 1 }]";
    let mut files = vec![format!("id = 'm0'\nname = 'M'\ndescription = '{padding}'\n{rows}")];
    // Both keys name the level below, so that building each clone anew takes 2^8 steps.
    files.extend((1..900).map(|n: usize| {
        format!("id = 'm{n}'\nname = 'M'\nbase = 'm{0}'\neffect = 'm{0}'", (n - 1).min(7))
    }));
    let files = (0..).zip(files).map(|(n, text)| (format!("{n}.toml"), text)).collect();
    let packs = vec![Pack { name: "pack".into(), files }];
    let all = Modifier::all(&packs).unwrap();
    assert!(all.len() > 900 && all.iter().all(|modifier| modifier.description.len() <= 1000));

    let job = |packs: &[Pack], on: usize| {
        let modifiers = (0..on).map(|n| (format!("m{n}"), Setting::Gate(true))).collect();
        sample_patcher(Ff1).job(Rules { packs: packs.to_vec(), modifiers, ..Rules::default() })
    };
    let two = job(&packs, 2).unwrap();
    let files = &two.settings().modifier_rows;
    assert!(std::sync::Arc::ptr_eq(&files[0], &files[1]));
    for (refused, cure) in
        [(job(&packs, 9), "turn some off"), (job(&[&packs[..]; 2].concat(), 0), "in all")]
    {
        let message = format!("{:#}", refused.err().unwrap());
        assert!(message.contains(cure), "{message}");
    }
}

#[test]
fn a_chain_of_clones_has_a_limit_in_whatever_order_it_is_read() {
    for (length, is_allowed) in [(8, true), (9, false)] {
        for ids in ["abcdefghi", "ihgfedcba"] {
            let ids: Vec<_> = ids.chars().take(length).map(String::from).collect();
            let bases = ["no-revive"].into_iter().chain(ids.iter().map(String::as_str));
            let file = |(id, base)| {
                (format!("{id}.toml"), format!("id = '{id}'\nname = 'M'\nbase = '{base}'"))
            };
            let pack =
                Pack { name: "pack".into(), files: ids.iter().zip(bases).map(file).collect() };
            assert_eq!(Modifier::all(&[pack]).is_ok(), is_allowed, "{ids:?}");
        }
    }
}

#[test]
fn a_rules_file_over_the_limit_is_refused_unparsed() {
    let folder = Folder::with_sample(Ff1);
    for (start, size) in [("seed = [", 2 << 20), ("{\"seed\": [", 2 << 20), ("seed = [", 30 << 20)]
    {
        folder.write("rules", start.to_owned() + &"1,".repeat(size / 2));
        assert!(folder.refused("--rules rules in out.nes").contains("over the limit"));
    }
}

#[test]
fn what_a_failed_self_check_turned_off_is_not_said_to_be_missing_from_the_game() {
    let intact = &*Box::leak(Box::new(sample_patcher(Ff1).features()));
    let features = Features { parts: &[], knobs: &[], intact: Some(intact), ..*intact };
    let resolve = |text| crate::support::rules(text).resolve(&features);
    let skipped = resolve("seed = 1; preset = 'nightmare'").unwrap().skipped;
    let reason = |name| &skipped.iter().find(|(own, _)| *own == name).unwrap().1;
    assert!(reason("shops").contains("self-check") && reason("exp").contains("self-check"));
    assert_eq!(reason("steals"), "Final Fantasy does not have it");
    for asked in ["parts = ['shops']", "tweaks.exp = 2", "modifiers.global-xp = 2"] {
        let message = resolve(asked).unwrap_err().to_string();
        assert!(message.contains("self-check") && !message.contains("does not have"), "{message}");
    }
}
