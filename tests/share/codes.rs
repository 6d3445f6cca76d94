//! Share codes.

use rgpatch::rules::share_code::{decode, encode};
use rgpatch::rules::{GameId, Keep, Knob, Part, Rule, RuleKind, Rules};

use crate::assert_has;
use crate::support::{Folder, rules};

pub const PACK: &str = "id = 'mine'\nname = 'Mine'\nbase = 'more-experience'\n";

const EVERY_RULE: &str = "seed = 'Río 42'; parts = ['stats', 'gear']; loot = 'any'; preset = 'hard'; \
    enemizer = true; formations = true; intensity = 1.25; boss-scripts = true; mode = 'my-mode'; \
    language = 'es'; ironman = true; hardcore = true; tweaks = { exp = 2, no-escape = false }; \
    modifiers = { no-revive = true, mine = 0.5 }";

#[test]
fn stored_codes_mean_what_they_meant() {
    for (game, text, code) in [
        (GameId::Ff1, "seed = 42; preset = 'hard'", "RG1-040G2-AG50F-KX5P5-N"),
        (
            GameId::Legaia,
            EVERY_RULE,
            "RG1-04004-1TJRE-PPY81-M681M-411Z0-M1GG0-07DNW-JTVBF-CHJGJ-2860B-90Y1G-9003Y-428A0-026TT-BECQV-062GC-04K53-0N7",
        ),
    ] {
        let shared = decode(code).unwrap();
        assert_eq!((shared.logic, shared.game, shared.rules), (1, game, rules(text)));
    }
    let shared = decode("RG1-080G2-AGE00-7G08E-KJ0B0").unwrap();
    assert_eq!(
        (shared.logic, shared.rules),
        (2, rules("seed = 42; pace = 'retail'; fixes = false"))
    );
    // Codes hold these by position.
    let starts = |names: Vec<&str>, first: &str| assert!(names.join(" ").starts_with(first));
    starts(
        Part::ALL.iter().map(|it| it.name()).collect(),
        "encounters stats drops steals shops chests gear",
    );
    starts(
        Keep::ALL.iter().map(|it| it.name()).collect(),
        "levels equipment items magic arts gold",
    );
    starts(
        Knob::ALL.iter().map(|it| it.name()).collect(),
        "enemy-stats attack-count exp gold encounter-rate shop-prices healing ap-gain smart-monsters no-escape",
    );
}

#[test]
fn every_rule_survives_a_code() {
    for text in [
        "",
        "seed = '18446744073709551615'; parts = []",
        "seed = '007'",
        "seed = '0x2A'",
        EVERY_RULE,
    ] {
        let code = encode(GameId::Ff1, &rules(text));
        let retyped = format!(" {} \n", code.to_lowercase().replace('0', "o"));
        for code in [code, retyped] {
            assert_eq!(decode(&code).unwrap().for_generating().unwrap(), rules(text), "{code}");
        }
    }
}

/// This fails if a new rule's kind does not suit its field, or its tag or bit is taken.
#[test]
fn each_value_of_each_rule_in_the_table_has_a_code_of_its_own() {
    let mut codes = std::collections::BTreeSet::new();
    for &rule in Rule::ALL {
        let values = match rule.declaration().kind {
            RuleKind::Save | RuleKind::Packs | RuleKind::Secret => &[][..],
            RuleKind::Scale | RuleKind::Seed => &["7", "0.001"],
            RuleKind::Id(_) => &["hard", "mine"],
            RuleKind::Tweaks => &["exp=2", "no-escape=off"],
            RuleKind::Modifiers => &["no-revive=on", "mine=0.5"],
            kind => kind.names(),
        };
        for value in values.iter().filter(|value| Some(**value) != rule.at_rest()) {
            let mut rules = Rules::default();
            rules.set(rule, value).unwrap();
            assert_eq!(rules.get(rule), [*value]);
            let code = encode(GameId::Ff1, &rules);
            assert_eq!(decode(&code).unwrap().rules, rules, "{rule} {value}");
            assert!(codes.insert(code), "{rule} {value}");
        }
    }
}

#[test]
fn every_typo_swap_and_cut_is_caught() {
    let code = encode(GameId::Ff1, &rules("seed = 'RIM-0042'; preset = 'hard'"));
    let assert_caught = |typed: &[u8]| {
        let typed = str::from_utf8(typed).unwrap();
        if typed.replace('-', "") != code.replace('-', "") {
            assert_has(&decode(typed).unwrap_err().to_string(), &["typo"]);
        }
    };
    for at in "RG1-".len()..code.len() {
        for letter in *b"0123456789ABCDEFGHJKMNPQRSTVWXYZU-" {
            let mut typed = code.clone().into_bytes();
            typed[at] = letter;
            assert_caught(&typed);
        }
        let mut swapped = code.clone().into_bytes();
        swapped.swap(at, (at + 1).min(code.len() - 1));
        assert_caught(&swapped);
        assert_caught(&code.as_bytes()[..at]);
    }
}

#[test]
fn a_code_gives_the_same_game_and_names_what_it_lacks() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.write("pack/mine.toml", PACK);
    folder.write("renamed/mine.toml", PACK.replace('\n', "\r\n"));
    folder.write("changed/mine.toml", PACK.replace("Mine", "Other"));
    let report = folder
        .json("--seed X --preset hard --tweak exp=2 --pack pack --modifier mine --json in a.nes");
    let code = report["code"].as_str().unwrap();
    assert_eq!(
        folder.json(&format!("--rules {code} --pack renamed --json in b.nes"))["words"],
        report["words"]
    );
    folder.assert_same("a.nes", "b.nes");
    for flags in ["", "--pack changed"] {
        assert_has(
            &folder.refused(&format!("--rules {code} {flags} in c.nes")),
            &["needs the pack \"pack\""],
        );
    }
    let other_game = encode(GameId::Legaia, &rules("seed = 1"));
    assert_has(&folder.refused(&format!("--rules {other_game} in c.nes")), &["Legend of Legaia"]);
    assert_has(&folder.refused(&format!("--rules {code}A in c.nes")), &["typo"]);
    assert_has(&folder.refused("--rules RG2-AAAAA in c.nes"), &["format 2"]);
}

#[test]
fn a_code_of_another_logic_version_gives_its_rules_only_to_a_new_seed() {
    let code = "RG1-CC0G2-AG73S-5J6";
    let shared = decode(code).unwrap();
    assert_eq!((shared.logic, shared.rules), (99, rules("seed = 42")));
    let folder = Folder::with_sample(GameId::Ff1);
    for same_seed in ["", "--seed 42", "--seed 0x2A"] {
        let message = folder.refused(&format!("--rules {code} {same_seed} in a.nes"));
        assert_has(&message, &["logic version 99", "add a new --seed"]);
    }
    folder.ok(&format!("--rules {code} --seed 5 in a.nes"));
    folder.ok("--seed 5 in b.nes");
    folder.assert_same("a.nes", "b.nes");
}

#[test]
fn inspect_shows_every_rule_of_a_code_and_of_a_rom() {
    let folder = Folder::with_sample(GameId::Ff1);
    let code = encode(GameId::Ff1, &rules(EVERY_RULE));
    let expected = "seed=Río 42;parts=stats,gear;loot=any;preset=hard;enemizer=on;formations=on;\
        intensity=1.25;boss-scripts=on;mode=my-mode;language=es;ironman=on;hardcore=on;\
        tweak exp=2;tweak no-escape=off;modifier no-revive=on;modifier mine=0.5";
    assert_has(&folder.ok(&format!("inspect {code}")), &Vec::from_iter(expected.split(';')));
    let json = folder.json(&format!("inspect --json {code}"))["rules"].take();
    assert_eq!(serde_json::from_value::<Rules>(json).unwrap(), rules(EVERY_RULE));
    assert_has(&folder.ok("inspect RG1-CC0G2-AG73S-5J6"), &["Logic      99", "seed=42"]);
    assert_has(&folder.refused(&format!("inspect {code}A")), &["typo"]);

    folder.write("pack/mine.toml", PACK);
    let made = folder.json("--tweak exp=2 --tweak no-escape --pack pack --json in a.nes");
    assert_has(&folder.ok("inspect a.nes"), &["tweak exp=2", "tweak no-escape=on"]);
    assert_has(&folder.ok(&format!("inspect {}", made["code"].as_str().unwrap())), &["pack pack="]);
}

#[test]
fn a_code_with_a_later_releases_rule_shows_the_rest_and_makes_no_game() {
    // Logic 3, Final Fantasy, seed 42, preset hard, and then a record with the tag 99.
    let records = [3, 1, 1, 42, 5, 3, 99, 1];
    let checksum = crc_fast::checksum(crc_fast::CrcAlgorithm::Crc32Bzip2, &records) as u32;
    let symbols = "0123456789ABCDEFGHJKMNPQRSTVWXYZ".into();
    let crockford = data_encoding::Specification { symbols, ..Default::default() };
    let body =
        crockford.encoding().unwrap().encode(&[&records[..], &checksum.to_be_bytes()].concat());
    let folder = Folder::with_sample(GameId::Ff1);
    assert_has(
        &folder.ok(&format!("inspect RG1-{body}")),
        &["seed=42", "preset=hard", "more rules"],
    );
    assert_has(&folder.refused(&format!("--rules RG1-{body} --seed 5 in a.nes")), &["update"]);
}

#[test]
fn a_races_code_and_a_seed_make_a_practice_game() {
    let folder = Folder::with_sample(GameId::Ff1);
    let flags = "--preset hard --tweak exp=2 --parts chests";
    let race = folder.json(&format!("--race {flags} --spoiler-dir mine --json in race.bps"));
    let code = race["code"].as_str().unwrap();
    assert_has(&folder.ok(&format!("inspect {code}")), &["race=on", "tweak exp=2"]);
    assert_has(&folder.refused(&format!("--rules {code} in a.nes")), &["--seed for a practice"]);
    folder.ok(&format!("--rules {code} --seed 5 in a.nes"));
    folder.ok(&format!("batch --rules {code} --seeds 5..5 --format nes --out practice in"));
    folder.ok(&format!("{flags} --seed 5 in b.nes"));
    folder.assert_same("a.nes", "b.nes");
    folder.assert_same("a.nes", "practice/5.nes");
    let next = folder.json(&format!("--rules {code} --race --spoiler-dir mine --json in next.bps"));
    assert!(next["code"] == code && next["result"] != race["result"]);
}
