//! Races: players get nothing that regenerates the game, and the organiser can.

use rgpatch::rules::GameId;
use serde_json::Value;

use crate::assert_has;
use crate::support::Folder;

const SEED: &str = "Finals-Game-Seven";

/// No file for the players, and nothing printed, has the seed or the spoiler's secret.
fn assert_hidden(folder: &Folder, printed: &str, spoiler: &str) {
    let rules = folder.parsed(spoiler)["rules"].take();
    let files = folder.names_in("players").into_iter();
    let files = files.flat_map(|name| {
        [String::from_utf8_lossy(&folder.read(&format!("players/{name}"))).into_owned(), name]
    });
    let value = SEED.parse::<rgpatch::rules::Seed>().unwrap().value().to_string();
    for text in files.chain([printed.to_owned()]) {
        for hidden in [rules["seed"].as_str().unwrap(), rules["secret"].as_str().unwrap(), &value] {
            assert!(!text.contains(hidden), "{hidden} leaks");
        }
    }
}

#[test]
fn only_the_organisers_spoiler_reproduces_a_race() {
    for &game in GameId::ALL {
        let folder = Folder::with_sample(game);
        let race = format!("--race --seed {SEED} --preset hard in");
        assert_has(&folder.refused(&format!("{race} a.bin")), &["--spoiler-dir"]);
        let printed = folder.ok(&format!("{race} players/a.bin --spoiler-dir secret --json"));
        assert_hidden(
            &folder,
            &(printed + &folder.ok("inspect --json players/a.bin")),
            "secret/a.spoiler.json",
        );
        let spoiler = folder.parsed("secret/a.spoiler.json");
        let code = spoiler["code"].as_str().unwrap();
        assert_eq!(rgpatch::rules::share_code::decode(code).unwrap().rules.seed, None);
        assert_has(&folder.refused(&format!("--rules {code} in b.bin")), &["race"]);

        let again = folder.json(&format!("{race} other/a.bin --spoiler-dir secret2 --json"));
        assert_ne!(again["result"], spoiler["result"]);

        let printed = folder.ok("apply secret/a.spoiler.json in players/b.bin");
        folder.assert_same("players/a.bin", "players/b.bin");
        assert_hidden(&folder, &printed, "secret/a.spoiler.json");
        folder.ok("verify in players/a.bin secret/a.spoiler.json");
    }
}

#[test]
fn a_batch_of_races_has_numbered_files_and_keeps_its_secrets_when_resumed() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.write("seeds", format!("{SEED}\nAnother-Seed\n"));
    let race = "batch --race --seeds-file seeds --out players in";
    assert_has(&folder.refused(&format!("{race} --format nes")), &["--spoiler-dir"]);
    assert_has(
        &folder.refused(&format!("{race} --format json --spoiler-dir secret")),
        &["players"],
    );
    assert_has(
        &folder.refused(&format!("{race} --format nes --spoiler-dir players/x")),
        &["inside"],
    );
    let command = format!("{race} --format nes --spoiler-dir secret");
    let printed = folder.ok(&command);
    assert_eq!(folder.names_in("players"), ["manifest.json", "race-1.nes", "race-2.nes"]);
    let spoilers = ["secret/race-1.spoiler.json", "secret/race-2.spoiler.json"];
    spoilers.iter().for_each(|spoiler| assert_hidden(&folder, &printed, spoiler));
    let [first, second] = spoilers.map(|name| folder.parsed(name)["rules"]["secret"].take());
    assert_ne!(first, second);

    let before = folder.contents();
    for lost in ["players/race-1.nes", "players/manifest.json", "secret/race-2.spoiler.txt"] {
        std::fs::remove_file(folder.path(lost)).unwrap();
        folder.ok(&command);
        assert!(folder.contents() == before, "{lost}");
    }
    // Another format, and one more spoiler, of the same games.
    folder.ok(&format!("{race} --format ips --spoiler-dir secret --spoiler all"));
    folder.ok("apply players/race-2.ips in 2.nes");
    assert!(folder.read("2.nes") == before["players/race-2.nes"]);
    assert!(folder.path("secret/race-2.spoiler.html").exists());
}

const BATCH: &str = "batch --race --format bps in";

fn with_a_race() -> Folder {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok(&format!("{BATCH} --seeds 1..3 --out players --spoiler-dir secret"));
    folder
}

/// Runs a command that must be refused without a change, and without advice that would lose one.
#[track_caller]
fn assert_refused(folder: &Folder, command: &str, cause: &str) {
    let before = folder.contents();
    for dry_run in ["", "--dry-run"] {
        let message = folder.refused(&format!("{command} {dry_run}"));
        assert!(message.contains(cause) && !message.contains("--force"), "{message}");
        assert!(folder.contents() == before, "{command}");
    }
}

#[test]
fn a_new_race_is_a_new_game_wherever_its_rules_come_from() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--race --seed 1 --spoiler-dir secret in players/old.bps");
    let old = folder.parsed("secret/old.spoiler.json");
    folder
        .write("race.toml", format!("seed = 1\nrace = true\nsecret = {}", old["rules"]["secret"]));
    let mut results = vec![old["result"].clone()];
    for rules in ["secret/old.spoiler.json", "secret/old.spoiler.json --race", "race.toml"] {
        let name = results.len();
        let out = format!("--spoiler-dir secret --json in players/{name}.bps");
        let result = folder.json(&format!("--rules {rules} {out}"))["result"].take();
        assert!(!results.contains(&result), "{rules}");
        results.push(result);
    }
    folder.ok(&format!("{BATCH} --rules race.toml --seeds 1 --out heats --spoiler-dir secret"));
    assert!(!results.contains(&folder.listed("heats/manifest.json", "result")[0]));
}

#[test]
fn a_race_in_another_folder_is_new_games_and_keeps_the_old_spoilers() {
    for force in ["", "--force"] {
        let folder = with_a_race();
        let before = folder.contents();
        let command = format!("{BATCH} --seeds 1..3 --out week2 --spoiler-dir secret");
        assert_has(&folder.ok(&format!("{command} {force}")), &["race-4 to race-6"]);
        let after = folder.contents();
        assert!(before.iter().all(|(name, bytes)| after[name] == *bytes));
        let old = folder.listed("players/manifest.json", "result");
        assert!(folder.listed("week2/manifest.json", "result").iter().all(|it| !old.contains(it)));
        folder.ok("apply week2/race-5.bps in 5.nes");
        folder.ok("verify in 5.nes secret/race-5.spoiler.json");
        assert_eq!(folder.json(&format!("{command} --json"))["kept"], 3);
    }
}

#[test]
fn more_seeds_join_a_race_under_the_next_numbers() {
    let folder = with_a_race();
    let batch = |seeds| {
        folder.json(&format!("{BATCH} --seeds {seeds} --out players --spoiler-dir secret --json"))
    };
    let first = folder.listed("players/manifest.json", "result");
    assert_eq!(batch("4..6")["made"], 3);
    assert_eq!(folder.listed("players/manifest.json", "result")[..3], first);
    assert_eq!(folder.parsed("secret/race-6.spoiler.json")["rules"]["seed"], "6");
    let before = folder.contents();
    assert_eq!([&batch("1..6")["kept"], &batch("3..4")["kept"]], [6, 2]);
    assert!(folder.contents() == before);
}

#[test]
fn shards_of_a_race_share_its_folders() {
    let folder = with_a_race();
    let command = format!("{BATCH} --seeds 1..4 --out week2 --spoiler-dir secret --json");
    for shard in ["1/2", "2/2"] {
        assert_eq!(folder.json(&format!("{command} --shard {shard}"))["made"], 2);
    }
    let games = folder.contents();
    assert_eq!(folder.json(&format!("{command} --shard 1/2"))["kept"], 2);
    folder.ok(&command);
    let mut now = folder.contents();
    now.remove("week2/manifest.json").unwrap();
    assert!(now == games);
}

#[test]
fn games_that_players_hold_are_never_rerolled_by_a_slip() {
    let folder = with_a_race();
    folder.ok(&format!("{BATCH} --seeds 1..3 --out other --spoiler-dir others"));
    folder.ok("--race --seed 1 --spoiler-dir secret in players/final.ppf");
    folder.ok("sample ff1 hack --variant 1");
    let again = "batch --format bps --seeds 1..3 --out players";
    for (command, cause) in [
        (format!("{again} --race --spoiler-dir secrte in"), "give the --spoiler-dir"),
        (format!("{again} --race --spoiler-dir others in"), "give the --spoiler-dir"),
        (format!("{again} --race --spoiler-dir secret --preset hard in"), "other rules"),
        (format!("{again} --race --spoiler-dir secret hack"), "another image"),
        (format!("{again} in"), "add --race"),
        ("--race --spoiler-dir secrte in players/final.ppf".into(), "may already hold"),
        ("--race --spoiler-dir secret in players/final.ppf".into(), "only copy"),
        ("--seed 2 --spoiler-dir secret in other/final.nes".into(), "only copy"),
    ] {
        assert_refused(&folder, &command, cause);
    }
    folder.edit("players/manifest.json", "players/manifest.json", |_| ());
    assert_refused(&folder, &format!("{again} --race --spoiler-dir secret in"), "move it away");
    std::fs::remove_file(folder.path("players/manifest.json")).unwrap();
    assert_refused(&folder, &format!("{again} --race --spoiler-dir x in"), "the --spoiler-dir");
}

#[test]
fn force_starts_a_race_anew_and_sets_the_old_secrets_aside() {
    let folder = with_a_race();
    let (game, spoiler) =
        (folder.read("players/race-1.bps"), folder.read("secret/race-1.spoiler.json"));
    let result = folder.parsed("secret/race-1.spoiler.json")["result"].take();
    let command = format!("{BATCH} --seeds 1..3 --out players --spoiler-dir secret");
    folder.ok(&format!("{command} --force"));
    assert!(folder.read("players/race-1.bps") != game);
    let aside = format!("secret/race-1.{}.spoiler.json", &result.as_str().unwrap()[..8]);
    assert!(folder.read(&aside) == spoiler);
    assert_eq!(folder.json(&format!("{command} --json"))["kept"], 3);
}

#[test]
fn a_failure_tells_the_players_nothing_and_leaves_their_manifest_alone() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.write("seeds", format!("{SEED}\n{SEED}\u{7}\nThird\n"));
    let command = format!("{BATCH} --seeds-file seeds --out players --spoiler-dir secret");
    assert_has(&folder.exits(1, &command), &["line 2", "control character"]);
    assert_hidden(&folder, "", "secret/race-1.spoiler.json");
    assert_eq!(folder.listed("players/manifest.json", "error")[1], "it could not be made");

    let manifest = folder.read("players/manifest.json");
    folder.write("seeds", format!("{SEED}\nSecond\nThird\n"));
    folder.write("players/race-3.bps", "damaged");
    let printed = folder.exits(1, &command);
    assert!(printed.contains("move it away") && !printed.contains("--force"), "{printed}");
    assert!(folder.read("players/manifest.json") == manifest);

    let second = folder.read("players/race-2.bps");
    std::fs::remove_file(folder.path("players/race-3.bps")).unwrap();
    folder.ok(&command);
    assert!(folder.read("players/race-2.bps") == second);
    assert_eq!(folder.listed("players/manifest.json", "name"), ["race-1", "race-2", "race-3"]);
    assert!(folder.listed("players/manifest.json", "error").iter().all(Value::is_null));
}

#[test]
fn a_races_summary_is_the_same_whatever_was_drawn() {
    let folder = Folder::with_sample(GameId::Legaia);
    let (mut reports, mut was_refitted) = (Vec::new(), false);
    for name in 0..3 {
        let race = "--race --loot any --preset nightmare --spoiler-dir secret --json in";
        let mut report = folder.json(&format!("{race} players/{name}.ppf"));
        for own in ["result", "words", "files"] {
            report[own].take();
        }
        reports.push(report);
        was_refitted |= folder.text(&format!("secret/{name}.spoiler.txt")).contains("refitted");
    }
    assert!(was_refitted, "the sample has a scene that is too tight");
    assert!(reports.iter().all(|it| *it == reports[0] && !it.to_string().contains("refitted")));
}

#[test]
fn one_command_releases_a_races_page() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--race --spoiler all --spoiler-dir secret in players/a.bps");
    folder.ok("apply secret/a.spoiler.json in public/a.html");
    assert_eq!(folder.names_in("public"), ["a.html"]);
    folder.assert_same("public/a.html", "secret/a.spoiler.html");
    folder.ok("apply secret/a.spoiler.json in players/a.bps --spoiler html");
    folder.assert_same("players/a.spoiler.html", "secret/a.spoiler.html");
    assert_refused(&folder, "--race --spoiler-dir secret in b.html", "cannot be a spoiler");
    assert_refused(&folder, "apply players/a.bps in b.html", "holds no spoiler");
}

#[test]
fn a_race_of_release_0_2_1_is_refused_and_loses_nothing() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.write("players/manifest.json", include_str!("fixtures/race-0.2.1/manifest.json"));
    let spoiler = include_str!("fixtures/race-0.2.1/race-1.spoiler.json");
    folder.write("secret/race-1.spoiler.json", spoiler);
    let result = folder.listed("players/manifest.json", "result");
    let command = format!("{BATCH} --parts gear --seeds 7 --out players --spoiler-dir secret");
    assert_refused(&folder, &command, "another --out");
    assert_eq!(folder.listed("players/manifest.json", "result"), result);
    assert_eq!(folder.text("secret/race-1.spoiler.json"), spoiler);
    let rebuilt = folder.json("apply secret/race-1.spoiler.json in a.bps --json");
    assert_eq!(rebuilt["result"], result[0]);
}
